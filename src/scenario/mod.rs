//! A scenario says who fights, under which rules, and with what orders.

mod bans;
mod build;
mod choice;
mod described;
mod endowment;
mod file;
mod level;
mod lineup;
mod packed;
mod paste;
pub mod policy;
mod roster;
mod sample;
mod shortlist;
mod sides;
#[cfg(test)]
pub mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use bans::Loss;
pub use build::{Build, KEYS as SET_KEYS, MAX_MOVES, Start, read_name};
pub use choice::{MoveChoice, split_option};
pub use described::Filter;
pub use file::ScenarioFile;
pub use level::PlayLevel;
pub use lineup::{Format, Lineups, MAX_FIGHTERS, MAX_SLOTS, Pairing, Replacement};
pub use roster::{COLUMNS as ROSTER_COLUMNS, is_paste};
pub use sample::{Draw, Opponents, Pair, Sample};
pub use shortlist::Shortlist;

use crate::files::Source;
use crate::rules::League;

pub const BATTLES: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub const SEEDS: RangeInclusive<u64> = 0..=u64::MAX;
pub const DEFAULT_SEED: u64 = 1;

/// This says what becomes of an order that the rules in force do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    Refuse,
    /// The order is left out with a warning. One side of a vote on combinations must play without them.
    Skip,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub title: Option<String>,
    pub league: Arc<League>,
    pub battles: Option<u64>,
    pub seed: Option<u64>,
    pub play: Option<PlayLevel>,
    pub lineups: Lineups,
    /// Manifests list these files, from which the scenario was read.
    pub files: Vec<Arc<Source>>,
}

impl Scenario {
    /// Lets go of the files and the roster where another reading of the same scenario has equal ones.
    pub fn share_with(&mut self, other: &Self) {
        for (own, other) in self.files.iter_mut().zip(&other.files) {
            if (&own.location, &own.text) == (&other.location, &other.text) {
                *own = other.clone();
            }
        }
        if self.lineups.builds() == other.lineups.builds() {
            self.lineups = other.lineups.clone();
        }
    }

    /// Says whether the level of play matters, which it does to a Pokémon that has no orders of its own.
    pub fn has_own_player(&self) -> bool {
        self.lineups.builds().iter().any(|build| build.play.policy == policy::Policy::BuiltIn)
    }
}
