//! The recorder observes a run, and turns events into counts.

use strum::EnumCount;

use super::{BattleRow, Episode, FighterTally, MoveTally, Outcomes};
use crate::battle::{EndedBy, Event, Fighter, Observer, Outcome};
use crate::dex::Condition;
use crate::matchup::{Id, Matchup, MoveIndex};

/// `Running` holds what is being counted for one Pokémon in the battle under way.
#[derive(Clone, Copy, Default)]
struct Running {
    turns: u32,
    /// Each held condition has the value of `turns` when it took hold, and the turns that it has cost.
    episodes: [(u16, u16); Condition::COUNT],
    dealt: usize,
    taken: usize,
}

/// `F` is the Pokémon's tallies: an array for a duel, which spares every event a bounds check, or else a slice.
pub struct Recorder<'t, F: ?Sized, const N: usize> {
    fighters: &'t mut F,
    outcomes: &'t mut Outcomes,
    running: [Running; N],
}

impl<'t, F: AsMut<[FighterTally]> + ?Sized, const N: usize> Recorder<'t, F, N> {
    pub fn new(fighters: &'t mut F, outcomes: &'t mut Outcomes) -> Self {
        Self { fighters, outcomes, running: [Running::default(); N] }
    }

    #[inline(always)]
    fn running(&mut self, who: Id) -> &mut Running {
        &mut self.running[who.index() % N]
    }

    #[inline(always)]
    fn fighter(&mut self, who: Id) -> &mut FighterTally {
        &mut self.fighters.as_mut()[who.index()]
    }

    #[inline(always)]
    fn of_move(&mut self, user: Id, index: MoveIndex) -> &mut MoveTally {
        &mut self.fighter(user).moves[usize::from(index)]
    }

    #[inline(always)]
    fn end_episode(&mut self, who: Id, condition: Condition, ended_by: EndedBy) {
        let running = self.running(who);
        let (began, turns_lost) = running.episodes[condition as usize];
        let episode = Episode { turns: running.turns as u16 - began, turns_lost };
        self.fighter(who).episodes[condition as usize][ended_by as usize].record(episode.code());
    }

    /// Closes the battle's counts.
    #[inline(always)]
    pub fn finish(&mut self, matchup: &Matchup, outcome: Outcome, fighters: &[Fighter]) -> BattleRow {
        for (who, fighter) in (0..).map(Id).zip(fighters) {
            for condition in fighter.conditions {
                self.end_episode(who, condition, if fighter.is_out() { EndedBy::Faint } else { EndedBy::BattleEnd });
            }
            let Running { turns, dealt, taken, .. } = *self.running(who);
            let tally = self.fighter(who);
            tally.dealt.record(dealt);
            tally.taken.record(taken);
            tally.turns += u64::from(turns);
        }
        let row = BattleRow::new(matchup, outcome, fighters);
        self.outcomes.record(&row, matchup.team_labels.len());
        row
    }
}

impl<F: AsMut<[FighterTally]> + ?Sized, const N: usize> Observer for Recorder<'_, F, N> {
    #[inline(always)]
    fn see(&mut self, event: Event, _: &[Fighter]) {
        match event {
            Event::TurnBegins(who) => self.running(who).turns += 1,
            Event::TurnLost(who, condition) => self.running(who).episodes[condition as usize].1 += 1,
            Event::Gained(who, condition) => {
                let running = self.running(who);
                running.episodes[condition as usize] = (running.turns as u16, 0);
            }
            Event::Ended(who, condition, ended_by) => self.end_episode(who, condition, ended_by),
            Event::LineFired { who, line } => self.fighter(who).lines[usize::from(line)] += 1,
            Event::Used { user, index, hits, .. } => {
                self.of_move(user, index).counts.by_hits[usize::from(hits) % 16] += 1
            }
            Event::Missed { user, index, .. } => self.of_move(user, index).counts.misses += 1,
            Event::Failed { user, index, .. } => self.of_move(user, index).counts.failures += 1,
            Event::Struck { user, index, target, damage, crits, .. } => {
                self.running(user).dealt += damage as usize;
                self.running(target).taken += damage as usize;
                let tally = self.of_move(user, index);
                tally.counts.by_crits[usize::from(crits) % 16] += 1;
                tally.damage[target.index()].record(damage as usize);
            }
            Event::Hurt { who, cause, damage } => {
                self.running(who).taken += damage as usize;
                self.fighter(who).hurt[cause as usize].record(damage as usize);
            }
            _ => {}
        }
    }
}
