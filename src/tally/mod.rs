//! A tally has integer counts of what happened in battles.
//! They merge by addition, in any order, and do not grow with battles.

mod histogram;
mod named;
mod outcomes;
mod record;
mod recorder;
pub mod stored;
#[cfg(test)]
mod tests;
mod uses;

pub use histogram::Histogram;
pub use named::{Direction, Episode, LineCount, PokemonTally};
pub use outcomes::{BattleRow, Outcomes};
pub use record::{Fingerprint, Record, RecordMaker, Records, Witness};
pub use recorder::Recorder;
use strum::EnumCount;
pub use uses::{NamedUses, Uses};

use crate::battle::{Cause, EndedBy};
use crate::dex::{Condition, Hits};
use crate::matchup::{Combatant, Matchup};

pub trait Merge {
    fn absorb(&mut self, other: &Self);
}

impl Merge for u64 {
    fn absorb(&mut self, other: &Self) {
        *self += other;
    }
}

impl Merge for i64 {
    fn absorb(&mut self, other: &Self) {
        *self += other;
    }
}

impl<T: Merge> Merge for [T] {
    fn absorb(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.absorb(other));
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn absorb(&mut self, other: &Self) {
        self[..].absorb(other);
    }
}

impl<K: Ord + Clone, T: Merge + Clone> Merge for std::collections::BTreeMap<K, T> {
    fn absorb(&mut self, other: &Self) {
        for (key, value) in other {
            match self.get_mut(key) {
                Some(own) => own.absorb(value),
                None => drop(self.insert(key.clone(), value.clone())),
            }
        }
    }
}

/// Implements `Merge` field by field. The pattern fails to compile when a field is left out.
macro_rules! merge_fields {
    ($type:ident: $($field:ident),+) => {
        impl $crate::tally::Merge for $type {
            fn absorb(&mut self, other: &Self) {
                let Self { $($field),+ } = other;
                $(self.$field.absorb($field);)+
            }
        }
    };
}
pub(crate) use merge_fields;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveCounts {
    /// Uses are counted by their number of hits.
    pub by_hits: [u64; 16],
    pub misses: u64,
    /// A failure is a use that met an immunity, was blocked or had no effect.
    pub failures: u64,
    /// Landed uses are counted by their number of critical hits.
    pub by_crits: [u64; 16],
}
merge_fields!(MoveCounts: by_hits, misses, failures, by_crits);

const _: () = assert!(Hits::MAX < 16);

impl MoveCounts {
    pub fn uses(&self) -> u64 {
        self.by_hits.iter().sum()
    }

    pub fn crits(&self) -> u64 {
        self.by_crits[1..].iter().sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveTally {
    pub counts: MoveCounts,
    /// Damage is counted by target.
    pub damage: Vec<Histogram>,
}
merge_fields!(MoveTally: counts, damage);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterTally {
    pub moves: Vec<MoveTally>,
    pub hurt: [Histogram; Cause::COUNT],
    /// `dealt` and `taken` count the totals of whole battles.
    pub dealt: Histogram,
    pub taken: Histogram,
    /// Each histogram holds `Episode::code`s.
    pub episodes: [[Histogram; EndedBy::COUNT]; Condition::COUNT],
    /// Firings are counted by policy line from 1, and then by substitution.
    pub lines: Vec<u64>,
    pub turns: u64,
}
merge_fields!(FighterTally: moves, hurt, dealt, taken, episodes, lines, turns);

/// A tally has one matchup's counts, by index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub outcomes: Outcomes,
    pub fighters: Vec<FighterTally>,
}
merge_fields!(Tally: outcomes, fighters);

impl Tally {
    pub fn new(matchup: &Matchup) -> Self {
        let of_move =
            MoveTally { counts: MoveCounts::default(), damage: vec![Histogram::default(); matchup.fighters.len()] };
        let of_fighter = |fighter: &Combatant| FighterTally {
            moves: vec![of_move.clone(); fighter.moves.len()],
            hurt: Default::default(),
            dealt: Histogram::default(),
            taken: Histogram::default(),
            episodes: Default::default(),
            lines: vec![0; 1 + fighter.play.lines().len() + fighter.play.substitutions.len()],
            turns: 0,
        };
        Self { outcomes: Outcomes::default(), fighters: matchup.fighters.iter().map(of_fighter).collect() }
    }
}
