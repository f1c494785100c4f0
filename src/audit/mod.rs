//! An audit holds a rule set against guidelines, by following each status exactly.

mod course;
mod proposal;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use course::{Case, Trial};
pub use course::{EpisodeStats, Figure, MOST_TURNS};
pub use proposal::{Proposal, Shift};
pub use search::{Parameter, Search};

use crate::dex::Condition;
use crate::files::names::{Named, named_enum};
use crate::rules::{Damage, Guideline, Guidelines, Infliction, League, Measure};

/// The dice hold a chance to 1 in 2³², so a figure that should sit on a bound can miss it by a hair.
const TOLERANCE: f64 = 1e-6;

named_enum! {
    /// A standing is where a figure stands against its guideline.
    pub enum Standing {
        Holds,
        TooLow,
        TooHigh,
        /// The status can outlast the turns that are followed, and those do not settle it.
        Undecided,
    }
}

/// A check measures one guideline under one level of damage.
#[derive(Clone, Copy, Debug)]
pub struct Check<'g> {
    pub guideline: &'g Guideline,
    pub damage: Damage,
    pub figure: Figure,
}

impl Check<'_> {
    pub fn standing(&self) -> Standing {
        let (value, Guideline { min, max, .. }) = (self.figure.value(), self.guideline);
        let is_low = min.is_some_and(|min| value < min.to_f64() - TOLERANCE);
        match self.figure {
            _ if max.is_some_and(|max| value > max.to_f64() + TOLERANCE) => Standing::TooHigh,
            Figure::AtLeast(_) if is_low || max.is_some() => Standing::Undecided,
            _ if is_low => Standing::TooLow,
            _ => Standing::Holds,
        }
    }

    pub fn holds(&self) -> bool {
        self.standing() == Standing::Holds
    }

    /// Returns how far the figure is outside the guideline.
    pub fn miss(&self) -> f64 {
        let (value, Guideline { min, max, .. }) = (self.figure.value(), self.guideline);
        min.map_or(0.0, |min| min.to_f64() - value).max(max.map_or(0.0, |max| value - max.to_f64())).max(0.0)
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        (self.figure.value() - other.figure.value()).abs() > TOLERANCE || self.standing() != other.standing()
    }
}

/// Groups the checks by guideline, whose checks are adjacent.
pub fn by_guideline<'c, 'g>(checks: &'c [Check<'g>]) -> impl Iterator<Item = &'c [Check<'g>]> {
    checks.chunk_by(|a, b| a.guideline.id == b.guideline.id)
}

/// Checks every guideline under each of its levels of damage.
pub fn check<'g>(league: &Arc<League>, guidelines: &'g Guidelines) -> Vec<Check<'g>> {
    let (trial, mut episodes) = (Trial::new(league), BTreeMap::new());
    let wanted =
        guidelines.list.iter().flat_map(|guideline| guideline.damage.iter().map(move |&damage| (guideline, damage)));
    let measured = |(guideline, damage): (&'g Guideline, Damage)| {
        let case = Case { status: guideline.status, source: guideline.source, hit: guidelines.hit(damage) };
        let figure = episodes.entry(case).or_insert_with(|| trial.follow(case)).figure(guideline.measure);
        Check { guideline, damage, figure }
    };
    wanted.map(measured).collect()
}

/// These are the episodes of a status that costs turns, from one kind of source.
#[derive(Clone, Debug)]
pub struct StatusEpisodes {
    pub status: Condition,
    pub source: Infliction,
    pub by_damage: Vec<(Damage, EpisodeStats)>,
}

impl StatusEpisodes {
    pub fn ignores_damage(&self) -> bool {
        self.by_damage.iter().all(|(_, stats)| *stats == self.by_damage[0].1)
    }
}

pub struct Audit<'g> {
    pub league: Arc<League>,
    pub guidelines: &'g Guidelines,
    /// A weak source is here only where it differs from a strong one.
    pub statuses: Vec<StatusEpisodes>,
    pub checks: Vec<Check<'g>>,
}

impl<'g> Audit<'g> {
    pub fn new(league: &Arc<League>, guidelines: &'g Guidelines) -> Self {
        let trial = Trial::new(league);
        let follow = |status, source| {
            let under = |damage| (damage, trial.follow(Case { status, source, hit: guidelines.hit(damage) }));
            StatusEpisodes { status, source, by_damage: Damage::every().map(under).collect() }
        };
        let from_each_source = |status| {
            let (strong, weak) = (follow(status, Infliction::Strong), follow(status, Infliction::Weak));
            let weak = (weak.by_damage != strong.by_damage).then_some(weak);
            std::iter::once(strong).chain(weak)
        };
        let statuses = Measure::Turns.statuses().iter().flat_map(from_each_source).collect();
        Self { league: league.clone(), guidelines, statuses, checks: check(league, guidelines) }
    }
}
