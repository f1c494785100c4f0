//! The mechanics are the rules that every turn reads, as integer tables.

use super::Chance;
use crate::dex::{Condition, Conditions, Stages};
use crate::files::names::Named;
use crate::ratio::{self, Ratio};
use crate::rules::{Again, GateModel, GateRules, METER_STEPS, ParalysisRules, Rules, Wear, rung};
use crate::scenario::policy::Band;

/// A gate is a status that is rolled at the start of a turn. Its level is a meter, or a count of turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gate {
    /// Only a counted status has a fixed chance, since a meter's level is its chance.
    pub fixed_chance: Option<Chance>,
    /// A meter starts at the first level from a weak source, and at the second from a strong one.
    pub start: [i16; 2],
    /// The level loses this much after each kind of event.
    wear: [i16; 4],
    pub ends_on_pass: bool,
    pub rises_again: bool,
    /// A status that lingers is still held at level 0, until its holder's next gate.
    pub lingers: bool,
}

fn meter(percent: Ratio) -> i16 {
    (percent * METER_STEPS).floor() as i16
}

impl Gate {
    fn new(rules: &GateRules) -> Self {
        let mut wear = [0; 4];
        if rules.model == GateModel::Counted {
            wear[rules.wears as usize] = 1;
            return Self {
                fixed_chance: Some(Chance::percent(rules.chance)),
                wear,
                lingers: rules.wears == Wear::LostTurn,
                ..Self::default()
            };
        }
        wear[rules.wears as usize] = meter(rules.decay);
        let start = [rules.weak_start.unwrap_or(rules.start), rules.start].map(meter);
        Self {
            start,
            wear,
            ends_on_pass: rules.ends_on_pass,
            rises_again: rules.again == Again::Higher,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn chance(&self, level: i16) -> Chance {
        match self.fixed_chance {
            Some(chance) => chance,
            None => Chance::of_meter(level),
        }
    }

    #[inline(always)]
    pub fn wear(&self, after: Wear) -> i16 {
        self.wear[after as usize]
    }
}

/// This limit keeps speeds within 64 bits. Only five or more factors with unrelated denominators are rounded by it.
const FINEST_SPEED_STEP: i64 = 1 << 34;
/// This number is a multiple of every denominator of the games' stage factors.
const STAGE_DENOMINATOR: u64 = 840;

/// This table has the games' factors for stages -6 to 6 over that denominator, padded so that any index is inside.
const STAGE_SPEEDS: [u64; 16] = {
    let (mut speeds, mut index) = ([0; 16], 0);
    while index <= 12 {
        speeds[index] = if index < 6 {
            STAGE_DENOMINATOR * 2 / (8 - index as u64)
        } else {
            STAGE_DENOMINATOR * (index as u64 - 4) / 2
        };
        index += 1;
    }
    speeds
};

/// A slowing is a factor on speed, over a denominator that all of a rule set's share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slowing(u64);

impl Slowing {
    /// Returns speed times a constant, which keeps every factor exact.
    #[inline(always)]
    pub fn speed(self, base: u16, stage: i8) -> u64 {
        u64::from(base) * STAGE_SPEEDS[(stage + Stages::LIMIT) as usize % STAGE_SPEEDS.len()] * self.0
    }
}

/// A severity is a band of levels of paralysis that slow alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Severity {
    pub levels: Band,
    pub slowing: Slowing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mechanics {
    /// The gates are indexed by condition. A flinch has no roll, so its entry is unused.
    pub gates: [Gate; 6],
    pub relieved: Conditions,
    /// These gates wear down on every turn, reached or not, and the next ones at each end of round.
    pub worn_each_turn: Conditions,
    pub worn_each_round: Conditions,
    /// Relief is indexed by damage, and the last entry stands for all above it.
    relief: Vec<i16>,
    /// A move of two to five hits picks evenly among these counts.
    pub hit_counts: Vec<u8>,
    /// The severities of paralysis run from the lightest. The last has no highest level.
    pub severities: Vec<Severity>,
    pub healthy: Severity,
    pub repeat_cost: i32,
    /// Something wears down or decays at each end of round.
    pub rounds_matter: bool,
}

/// A counted paralysis has the severity of its fixed chance throughout.
fn severities(rules: &ParalysisRules, healthy_speed: i64) -> Vec<Severity> {
    let factor = |index: usize| Slowing((rules.speed[index.min(rules.speed.len() - 1)] * healthy_speed).floor() as u64);
    let tops = rules.severity_cutoffs.iter().map(|&percent| meter(percent));
    if rules.gate.model == GateModel::Counted {
        let lighter = tops.take_while(|&top| Chance::of_meter(top) < Chance::percent(rules.gate.chance));
        return vec![Severity { levels: Band::ANY, slowing: factor(lighter.count()) }];
    }
    let mut low = i32::MIN;
    let band = |high: i32| Band { low: std::mem::replace(&mut low, high.saturating_add(1)), high };
    tops.map(i32::from)
        .chain([i32::MAX])
        .map(band)
        .zip((0..).map(factor))
        .map(|(levels, slowing)| Severity { levels, slowing })
        .collect()
}

impl Mechanics {
    pub fn new(rules: &Rules) -> Self {
        let gates_where = |test: fn(&GateRules) -> bool| {
            Condition::every().filter(|&condition| rules.gate(condition).is_some_and(test)).collect()
        };
        let mut conditions = Condition::every();
        let (relief, paralysis) = (&rules.relief, &rules.paralysis);
        let healthy_speed = ratio::common_denominator(&paralysis.speed).min(FINEST_SPEED_STEP);
        Self {
            gates: std::array::from_fn(|_| {
                conditions.next().and_then(|condition| rules.gate(condition)).map(Gate::new).unwrap_or_default()
            }),
            relieved: gates_where(|gate| gate.relief && gate.model == GateModel::Meter),
            worn_each_turn: gates_where(|gate| gate.wears == Wear::Turn),
            worn_each_round: gates_where(|gate| gate.wears == Wear::Round),
            relief: (0..=relief.cutoffs.last().map_or(0, |last| last + 1))
                .map(|damage| meter(rung(&relief.cutoffs, &relief.amounts, damage)))
                .collect(),
            hit_counts: (2..)
                .zip(rules.multi_hit.weights)
                .flat_map(|(hits, weight)| std::iter::repeat_n(hits, weight.into()))
                .collect(),
            severities: severities(paralysis, healthy_speed),
            healthy: Severity { levels: Band::ANY, slowing: Slowing(healthy_speed as u64) },
            rounds_matter: rules.stages.decay || !gates_where(|gate| gate.wears == Wear::Round).is_empty(),
            repeat_cost: if rules.uses_energy() { rules.energy.repeat_cost.into() } else { 0 },
        }
    }

    #[inline(always)]
    pub fn gate(&self, condition: Condition) -> &Gate {
        &self.gates[condition as usize]
    }

    #[inline(always)]
    pub fn relief(&self, damage: i32) -> i16 {
        self.relief[(damage as usize).min(self.relief.len() - 1)]
    }

    #[inline(always)]
    pub fn severity(&self, paralysis: Option<i16>) -> Severity {
        let found = paralysis.and_then(|level| self.severities.iter().find(|it| i32::from(level) <= it.levels.high));
        *found.unwrap_or(&self.healthy)
    }

    pub fn mean_hits(&self) -> f64 {
        self.hit_counts.iter().map(|&hits| f64::from(hits)).sum::<f64>() / self.hit_counts.len() as f64
    }
}
