//! The kernel's volatiles are what only the rare mechanisms touch.
//! The fields mean what the general engine's `Volatiles` says.

use fearless_simd::Simd;
use strum::EnumCount;

use super::column::Column;
use super::lanes::Lanes;
use crate::dex::{Category, Guard, Hideout};

pub const ATTACKS: [Category; 2] = [Category::Physical, Category::Special];

#[derive(Clone, Copy)]
pub struct Volatiles<S: Simd> {
    pub guards: [Lanes<S>; Guard::COUNT],
    pub guards_running: Column,
    pub hideouts: [Lanes<S>; Hideout::COUNT],
    pub charging: Lanes<S>,
    pub rampaging: Lanes<S>,
    /// The Pokémon charges or rampages with this move.
    pub busy_with: Column,
    /// A rampage has this many turns left, and 0 means that there is none.
    pub rampage_turns: Column,
    /// Each category has the lanes that it has hit, and the health that its last hit took.
    hit_by: [Lanes<S>; ATTACKS.len()],
    last_hits: [Column; ATTACKS.len()],
    pub was_special: Lanes<S>,
    pub moves_asleep: Lanes<S>,
}

impl<S: Simd> Volatiles<S> {
    pub fn empty(none: Lanes<S>) -> Self {
        Self {
            guards: [none; _],
            guards_running: Column::ZERO,
            hideouts: [none; _],
            charging: none,
            rampaging: none,
            busy_with: Column::ZERO,
            rampage_turns: Column::ZERO,
            hit_by: [none; _],
            last_hits: [Column::ZERO; _],
            was_special: none,
            moves_asleep: none,
        }
    }

    #[inline(always)]
    pub fn renew(&mut self, lanes: Lanes<S>) {
        self.expose(lanes);
        self.forget_hit(lanes);
        self.charging -= lanes;
        self.rampaging -= lanes;
        self.guards_running.set(lanes, 0);
        self.rampage_turns.set(lanes, 0);
    }

    #[inline(always)]
    pub fn drop_guard(&mut self, lanes: Lanes<S>) {
        lanes.leave(&mut self.guards);
    }

    /// Ends the Pokémon's guard and its hiding.
    #[inline(always)]
    pub fn expose(&mut self, lanes: Lanes<S>) {
        self.drop_guard(lanes);
        lanes.leave(&mut self.hideouts);
    }

    #[inline(always)]
    pub fn hit_by(&self, category: Category) -> Lanes<S> {
        self.hit_by[usize::from(category == Category::Special)]
    }

    #[inline(always)]
    pub fn note_hit(&mut self, lanes: Lanes<S>, category: Category, removed: &Column) {
        let is_special = category == Category::Special;
        self.hit_by[usize::from(is_special)] |= lanes;
        self.last_hits[usize::from(is_special)].copy(lanes, removed);
        self.was_special = (self.was_special - lanes) | lanes.only_if(is_special);
    }

    #[inline(always)]
    pub fn forget_hit(&mut self, lanes: Lanes<S>) {
        lanes.leave(&mut self.hit_by);
        self.was_special -= lanes;
        for last_hit in &mut self.last_hits {
            last_hit.set(lanes, 0);
        }
    }

    #[inline(always)]
    pub fn last_hit(&self, category: Category) -> &Column {
        &self.last_hits[usize::from(category == Category::Special)]
    }

    /// Returns a lane's last hit of a category, or of either.
    pub fn hit_in(&self, lane: usize, of: Option<Category>) -> Option<(i32, Category)> {
        let is_special = self.was_special.contains(lane);
        let category = of.unwrap_or(ATTACKS[usize::from(is_special)]);
        self.hit_by(category).contains(lane).then(|| (self.last_hit(category).get(lane).into(), category))
    }

    #[inline(always)]
    pub fn hiding(&self, lanes: Lanes<S>, hideout: Option<Hideout>) -> Lanes<S> {
        let mut hiding = lanes.none();
        for (place, hidden) in self.hideouts.iter().enumerate() {
            hiding |= hidden.only_if(hideout.is_none_or(|hideout| hideout as usize == place));
        }
        hiding
    }
}
