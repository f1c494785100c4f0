//! Outcomes count how battles came out.

use strum::EnumCount;

use super::{Histogram, merge_fields};
use crate::battle::{Ending, Fighter, Outcome, Verdict};
use crate::matchup::Matchup;
use crate::scenario::MAX_SLOTS;

/// A row is one battle in brief, with each team's Pokémon summed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleRow {
    pub outcome: Outcome,
    /// Health and energy are what is left to the Pokémon that have not fainted.
    pub health: [i32; MAX_SLOTS],
    pub energy: [i32; MAX_SLOTS],
    pub fainted: [u8; MAX_SLOTS],
}

impl BattleRow {
    #[inline(always)]
    pub fn new(matchup: &Matchup, outcome: Outcome, fighters: &[Fighter]) -> Self {
        let teams = matchup.fighters.iter().map(|combatant| combatant.team);
        Self::of_teams(outcome, teams.zip(fighters.iter().map(|fighter| (fighter.health, fighter.energy))))
    }

    /// Makes a row from each Pokémon's team, and the health and energy that it has left.
    #[inline(always)]
    pub fn of_teams(outcome: Outcome, pokemon: impl Iterator<Item = (u8, (i32, i32))>) -> Self {
        let mut row = Self { outcome, health: [0; MAX_SLOTS], energy: [0; MAX_SLOTS], fainted: [0; MAX_SLOTS] };
        for (team, (health, energy)) in pokemon {
            let team = usize::from(team) % MAX_SLOTS;
            if health <= 0 || energy <= 0 {
                row.fainted[team] += 1;
            } else {
                row.health[team] += health;
                row.energy[team] += energy;
            }
        }
        row
    }

    pub fn winner(&self) -> Option<usize> {
        if let Verdict::Won(team) = self.outcome.verdict { Some(team.into()) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    /// Wins are counted by winning team, and then by how the last loser fell.
    pub wins: [[u64; Ending::COUNT]; MAX_SLOTS],
    pub draws: [u64; Ending::COUNT],
    pub timeouts: u64,
    pub lengths: Histogram,
    /// The winner's health is counted by winning team.
    pub winner_health: [Histogram; MAX_SLOTS],
    /// Each team has a histogram of how many of its Pokémon fainted.
    pub fainted: [Histogram; MAX_SLOTS],
}
merge_fields!(Outcomes: wins, draws, timeouts, lengths, winner_health, fainted);

impl Outcomes {
    #[inline(always)]
    pub fn record(&mut self, row: &BattleRow, teams: usize) {
        let ending = row.outcome.ending as usize;
        match row.outcome.verdict {
            Verdict::Won(team) => {
                let team = usize::from(team) % MAX_SLOTS;
                self.wins[team][ending] += 1;
                self.winner_health[team].record(row.health[team] as usize);
            }
            Verdict::Draw => self.draws[ending] += 1,
            Verdict::Timeout => self.timeouts += 1,
        }
        self.lengths.record(row.outcome.actions.into());
        self.fainted
            .iter_mut()
            .zip(row.fainted)
            .take(teams)
            .for_each(|(histogram, fainted)| histogram.record(fainted.into()));
    }

    /// Returns the same battles with the first two teams swapped.
    pub fn flipped(&self) -> Self {
        let mut flipped = self.clone();
        flipped.wins.swap(0, 1);
        flipped.winner_health.swap(0, 1);
        flipped.fainted.swap(0, 1);
        flipped
    }

    pub fn battles(&self) -> u64 {
        self.lengths.count()
    }

    pub fn wins_of(&self, team: usize) -> u64 {
        self.wins[team].iter().sum()
    }

    pub fn all_draws(&self) -> u64 {
        self.draws.iter().sum()
    }

    pub fn ended_by(&self, ending: Ending) -> u64 {
        let decided: u64 = self.wins.iter().chain([&self.draws]).map(|counts| counts[ending as usize]).sum();
        if ending == Ending::Timeout { self.timeouts } else { decided }
    }
}
