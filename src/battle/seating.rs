//! A seating has each Pokémon's slot. One on the bench rolls with the slot that it last stood in, or else with its
//! trainer's first.

use crate::matchup::Id;
use crate::scenario::{MAX_FIGHTERS, MAX_SLOTS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Seating([Seat; MAX_FIGHTERS.next_power_of_two()]);

/// Only `exact` hashes states, and those are of duels, so two seats are enough.
impl std::hash::Hash for Seating {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u16(u16::from_le_bytes([self.0[0] as u8, self.0[1] as u8]));
    }
}

/// As an enum, a slot's number is known to be in bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Seat {
    #[default]
    First,
    Second,
    Third,
    Fourth,
}

impl Seating {
    #[inline(always)]
    pub fn slot_of(&self, who: Id) -> usize {
        self.0[who.index() % self.0.len()] as usize
    }

    pub fn seat(&mut self, who: Id, slot: usize) {
        const SEATS: [Seat; MAX_SLOTS] = [Seat::First, Seat::Second, Seat::Third, Seat::Fourth];
        self.0[who.index()] = SEATS[slot];
    }
}
