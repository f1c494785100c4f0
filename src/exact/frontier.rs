//! A frontier holds the states in which a duel may stand after some number of actions, each with its probability.
//!
//! A `State` is too large to keep by the million. Most of it takes few values, so each distinct part is kept once and a
//! state is 24 bytes that point to its parts. Parts are compared whole, so this loses nothing.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::battle::{DuelState, Fighter, Slot, State};
use crate::matchup::DUEL_COUNTERS;

/// This map keeps the order of insertion, so that sums come out the same to the last bit.
pub type Odds<K> = IndexMap<K, f64, FxBuildHasher>;

/// A pool holds the distinct values of one part of a state.
struct Pool<T> {
    values: IndexSet<T, FxBuildHasher>,
    /// The latest value is tried first, since neighbouring paths mostly agree and comparing is cheaper than hashing.
    latest: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { values: IndexSet::default(), latest: 0 }
    }
}

impl<T: Copy + Eq + Hash> Pool<T> {
    #[inline(always)]
    fn number(&mut self, value: &T) -> u32 {
        if self.values.get_index(self.latest) != Some(value) {
            self.latest = self.values.get_index_of(value).unwrap_or_else(|| self.values.insert_full(*value).0);
        }
        self.latest as u32
    }

    fn find(&self, value: &T) -> Option<u32> {
        self.values.get_index_of(value).map(|number| number as u32)
    }

    /// Adds another pool's values, and returns their numbers in this one.
    fn adopt(&mut self, other: &Self) -> Vec<u32> {
        other.values.iter().map(|value| self.number(value)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PackedFighter {
    health: u16,
    energy: u16,
    rest: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed {
    fighters: [PackedFighter; 2],
    counters: u32,
    board: u32,
}

#[derive(Default)]
pub struct Frontier {
    states: Odds<Packed>,
    /// The pooled fighters lack their health and energy.
    fighters: [Pool<(Fighter, Slot)>; 2],
    counters: Pool<[u8; DUEL_COUNTERS]>,
    boards: Pool<State<(), (), ()>>,
}

impl Frontier {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    pub fn probability(&self) -> f64 {
        self.states.values().sum()
    }

    /// Adds a state, and takes it apart in place, which spares a copy.
    #[inline(always)]
    pub fn add(&mut self, state: &mut DuelState, probability: f64) {
        let gauge =
            |value: &mut i32| u16::try_from(std::mem::take(value)).expect("the rules' limits keep it from 1 to 65,535");
        let fighters = [0, 1].map(|side| {
            let fighter = &mut state.fighters[side];
            let (health, energy) = (gauge(&mut fighter.health), gauge(&mut fighter.energy));
            PackedFighter { health, energy, rest: self.fighters[side].number(&(*fighter, state.slots[side])) }
        });
        let (counters, board) =
            (self.counters.number(&state.counters), self.boards.number(&state.with_parts((), (), ())));
        *self.states.entry(Packed { fighters, counters, board }).or_default() += probability;
    }

    /// Returns the index of a state, if it is here.
    pub fn find(&self, state: &DuelState) -> Option<usize> {
        let [first, second] = [0, 1].map(|side| {
            let mut fighter = state.fighters[side];
            let (health, energy) = (std::mem::take(&mut fighter.health), std::mem::take(&mut fighter.energy));
            let rest = self.fighters[side].find(&(fighter, state.slots[side]))?;
            Some(PackedFighter { health: health.try_into().ok()?, energy: energy.try_into().ok()?, rest })
        });
        let (counters, board) =
            (self.counters.find(&state.counters)?, self.boards.find(&state.with_parts((), (), ()))?);
        self.states.get_index_of(&Packed { fighters: [first?, second?], counters, board })
    }

    pub fn get(&self, index: usize) -> (DuelState, f64) {
        let (packed, probability) = self.states.get_index(index).expect("the index is below the length");
        let [(a, slot_a), (b, slot_b)] = [0, 1].map(|side| {
            let PackedFighter { health, energy, rest } = packed.fighters[side];
            let (mut fighter, slot) = self.fighters[side].values[rest as usize];
            (fighter.health, fighter.energy) = (health.into(), energy.into());
            (fighter, slot)
        });
        let (counters, board) =
            (self.counters.values[packed.counters as usize], self.boards.values[packed.board as usize]);
        (board.with_parts([slot_a, slot_b], [a, b], counters), *probability)
    }

    pub fn absorb(&mut self, other: &Self) {
        let rests = [0, 1].map(|side| self.fighters[side].adopt(&other.fighters[side]));
        let (all_counters, boards) = (self.counters.adopt(&other.counters), self.boards.adopt(&other.boards));
        for (Packed { fighters, counters, board }, probability) in &other.states {
            let fighters =
                [0, 1].map(|side| PackedFighter { rest: rests[side][fighters[side].rest as usize], ..fighters[side] });
            let (counters, board) = (all_counters[*counters as usize], boards[*board as usize]);
            *self.states.entry(Packed { fighters, counters, board }).or_default() += probability;
        }
    }

    /// Drops the least likely states, of `allowance` in all at most. Returns the probability dropped.
    pub fn prune(&mut self, allowance: f64) -> f64 {
        // A positive float's leading bits rise with it, and these give four bands to each power of two.
        let band = |probability: f64| (probability.to_bits() >> 50) as usize;
        let mut bands = vec![0.0; band(2.0)];
        self.states.values().for_each(|&probability| bands[band(probability)] += probability);
        let (mut dropped, mut first_kept) = (0.0, 0);
        while first_kept < bands.len() && dropped + bands[first_kept] <= allowance {
            (dropped, first_kept) = (dropped + bands[first_kept], first_kept + 1);
        }
        if dropped > 0.0 {
            self.states.retain(|_, probability| band(*probability) >= first_kept);
        }
        dropped
    }
}
