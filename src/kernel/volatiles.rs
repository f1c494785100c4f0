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
    /// `hit_by` sorts lanes by the category of the last hit, and `last_hit` has the health that it took.
    hit_by: [Lanes<S>; ATTACKS.len()],
    pub last_hit: Column,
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
            last_hit: Column::ZERO,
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
        lanes.leave(&mut self.hit_by);
        self.hit_by[usize::from(category == Category::Special)] |= lanes;
        self.last_hit.copy(lanes, removed);
    }

    #[inline(always)]
    pub fn forget_hit(&mut self, lanes: Lanes<S>) {
        lanes.leave(&mut self.hit_by);
        self.last_hit.set(lanes, 0);
    }

    pub fn last_hit_in(&self, lane: usize) -> Option<(i32, Category)> {
        let category = ATTACKS.into_iter().find(|&category| self.hit_by(category).contains(lane))?;
        Some((self.last_hit.get(lane).into(), category))
    }
}
