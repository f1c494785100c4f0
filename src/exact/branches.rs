//! These dice fall every way in turn. A step of a battle is played once for each path through its rolls.

use crate::battle::{Dice, Purpose, Roll};
use crate::dex::Condition;
use crate::matchup::{Chance, Matchup};
use crate::rules::GateModel;

/// A fork is a roll on the path being followed.
#[derive(Clone, Copy)]
struct Fork {
    taken: usize,
    ways: usize,
}

/// A merged table serves a pick from a table in which some entries are equal.
struct MergedTable {
    purpose: Purpose,
    choices: usize,
    /// Each way is the first entry of one value, and the probability of that value.
    ways: Vec<(u32, f64)>,
}

pub struct Branches {
    merged: Vec<MergedTable>,
    path: Vec<Fork>,
    depth: usize,
    probability: f64,
}

/// Lists the tables that the engine picks from, each under the purpose of its roll.
fn tables(matchup: &Matchup) -> Vec<(Purpose, &[u8])> {
    let rules = &matchup.league.rules;
    let counted = Condition::GATES.iter().filter_map(|status| rules.gate(status));
    let counted = counted.filter(|gate| gate.model == GateModel::Counted);
    let others = [(Purpose::Hits, &matchup.mechanics.hit_counts[..]), (Purpose::Rampage, &rules.durations.rampage[..])];
    counted.map(|gate| (Purpose::Duration, &gate.turns[..])).chain(others).collect()
}

impl MergedTable {
    /// A roll does not say which table it is for, so two entries are one only if they are in every table that fits.
    fn new(purpose: Purpose, choices: usize, tables: &[(Purpose, &[u8])]) -> Self {
        let fitting = || tables.iter().filter(|(own, table)| *own == purpose && table.len() == choices);
        let equals =
            |entry: usize| (0..choices).filter(move |&other| fitting().all(|(_, table)| table[other] == table[entry]));
        let firsts = (0..choices).filter(|&entry| equals(entry).next() == Some(entry));
        let ways = firsts.map(|entry| (entry as u32, equals(entry).count() as f64 / choices as f64)).collect();
        Self { purpose, choices, ways }
    }
}

impl Branches {
    pub fn new(matchup: &Matchup) -> Self {
        let tables = tables(matchup);
        let merged = tables.iter().map(|(purpose, table)| MergedTable::new(*purpose, table.len(), &tables)).collect();
        Self { merged, ..Self::unmerged() }
    }

    /// Makes dice that follow equal entries of a table one by one.
    pub fn unmerged() -> Self {
        Self { merged: Vec::new(), path: Vec::new(), depth: 0, probability: 1.0 }
    }

    /// Calls `step` once for each path. The step must roll the same again when the earlier rolls fell the same.
    #[inline(always)]
    pub fn follow(&mut self, mut step: impl FnMut(&mut Self)) {
        loop {
            (self.depth, self.probability) = (0, 1.0);
            step(self);
            while self.path.pop_if(|fork| fork.taken + 1 == fork.ways).is_some() {}
            match self.path.last_mut() {
                Some(fork) => fork.taken += 1,
                None => return,
            }
        }
    }

    /// Returns the probability of the rolls so far on this path.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    #[inline(always)]
    fn fork(&mut self, ways: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push(Fork { taken: 0, ways });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken
    }
}

impl Dice for Branches {
    fn next_action(&mut self, _slots: usize) {}

    #[inline(always)]
    fn chance(&mut self, _: Roll, chance: Chance) -> bool {
        chance.foregone().unwrap_or_else(|| {
            let succeeds = self.fork(2) == 0;
            self.probability *= if succeeds { chance.to_f64() } else { 1.0 - chance.to_f64() };
            succeeds
        })
    }

    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        let choices = choices.max(1) as usize;
        let table = self.merged.iter().position(|merged| merged.purpose == roll.purpose && merged.choices == choices);
        let taken = self.fork(table.map_or(choices, |table| self.merged[table].ways.len()));
        let (picked, probability) =
            table.map_or((taken as u32, 1.0 / choices as f64), |table| self.merged[table].ways[taken]);
        self.probability *= probability;
        picked
    }

    fn draw(&mut self, _: Roll, shares: &[u32]) -> usize {
        let mut drawable = shares.iter().enumerate().filter(|&(_, &share)| share > 0);
        let taken = self.fork(drawable.clone().count());
        let (place, &share) = drawable.nth(taken).expect("a fork has one way for each share");
        self.probability *= f64::from(share) / f64::from(shares.iter().sum::<u32>());
        place
    }
}
