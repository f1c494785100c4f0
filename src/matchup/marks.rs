//! A battle keeps all its marks in one short list, in order, so that equal states compare equal.

use super::Id;
use crate::dex::{MarkId, Site};

/// A seat says where a Pokémon stands, which is what decides the marks that bear on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub id: Id,
    pub slot: u8,
    pub team: u8,
}

impl Seat {
    /// Returns the number under which the site's marks are kept.
    pub fn number(self, site: Site) -> u8 {
        match site {
            Site::Pokemon => self.id.0,
            Site::Slot => self.slot,
            Site::Side => self.team,
            Site::Field | Site::Terrain => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub id: MarkId,
    pub site: Site,
    /// The holder is a Pokémon, a slot or a team, as the site says.
    pub holder: u8,
    pub source: Id,
    /// The mark has this many actions left, or is endless at 0.
    pub left: u8,
    pub level: u8,
}

impl Mark {
    const UNUSED: Self = Self { id: MarkId(0), site: Site::Pokemon, holder: 0, source: Id(0), left: 0, level: 0 };

    pub fn bears_on(&self, seat: Seat) -> bool {
        self.holder == seat.number(self.site)
    }

    fn key(&self) -> (MarkId, u8) {
        (self.id, self.holder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    count: u8,
    list: [Mark; Self::MAX],
}

impl Default for Marks {
    fn default() -> Self {
        Self { count: 0, list: [Mark::UNUSED; Self::MAX] }
    }
}

impl Marks {
    /// While a battle has this many, whatever would give another has no effect.
    pub const MAX: usize = 16;

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_full(&self) -> bool {
        usize::from(self.count) == Self::MAX
    }

    pub fn iter(&self) -> impl Iterator<Item = Mark> {
        self.list[..self.count.into()].iter().copied()
    }

    pub fn find(&self, id: MarkId, seat: Seat) -> Option<Mark> {
        self.iter().find(|mark| mark.id == id && mark.bears_on(seat))
    }

    /// Adds a mark, or replaces the same one of the same holder.
    pub fn put(&mut self, mark: Mark) {
        self.remove(mark);
        if !self.is_full() {
            let place = self.iter().take_while(|earlier| earlier.key() < mark.key()).count();
            self.list.copy_within(place..Self::MAX - 1, place + 1);
            (self.list[place], self.count) = (mark, self.count + 1);
        }
    }

    /// Returns whether the mark was there.
    pub fn remove(&mut self, mark: Mark) -> bool {
        let Some(place) = self.iter().position(|known| known.key() == mark.key()) else { return false };
        self.list.copy_within(place + 1.., place);
        (self.list[Self::MAX - 1], self.count) = (Mark::UNUSED, self.count - 1);
        true
    }
}
