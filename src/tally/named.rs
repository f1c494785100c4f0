//! One Pokémon's counts are kept by name here, so that they can be pooled over matchups.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Histogram, Merge, MoveCounts, Tally, merge_fields};
use crate::battle::{Cause, EndedBy};
use crate::dex::Condition;
use crate::files::names::{Named, named_enum};
use crate::matchup::{Id, Matchup};

named_enum! {
    pub enum Direction { Dealt, Taken }
}

/// An episode is one spell of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Episode {
    /// The holder began this many turns under the condition.
    pub turns: u16,
    pub turns_lost: u16,
}

impl Episode {
    /// Numbers the pairs in order, without gaps, since no more turns are lost than taken.
    #[inline(always)]
    pub fn code(self) -> usize {
        let turns = usize::from(self.turns);
        turns * (turns + 1) / 2 + usize::from(self.turns_lost)
    }

    pub fn from_code(code: usize) -> Self {
        let turns = ((8 * code + 1).isqrt() - 1) / 2;
        Self { turns: turns as u16, turns_lost: (code - turns * (turns + 1) / 2) as u16 }
    }
}

/// A `LineCount` identifies a policy line or a substitution.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineCount {
    /// Lines count from 1.
    /// The number is `None` where the quick player's lines are pooled by their order, since they differ by matchup.
    pub number: Option<usize>,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PokemonTally {
    pub moves: BTreeMap<Arc<str>, MoveCounts>,
    /// The damage of single uses is counted by source.
    pub per_use: BTreeMap<(Direction, Arc<str>), Histogram>,
    pub per_battle: [Histogram; 2],
    pub episodes: BTreeMap<(Condition, EndedBy), Histogram>,
    pub lines: BTreeMap<LineCount, u64>,
    pub turns: u64,
}
merge_fields!(PokemonTally: moves, per_use, per_battle, episodes, lines, turns);

impl PokemonTally {
    pub fn new(matchup: &Matchup, tally: &Tally, who: Id, is_pooled: bool) -> Self {
        let (combatant, own) = (matchup.fighter(who), &tally.fighters[who.index()]);
        let mut named = Self {
            per_battle: [&own.dealt, &own.taken].map(|it| it.iter().collect()),
            turns: own.turns,
            ..Self::default()
        };
        for (index, (compiled, of_move)) in combatant.moves.iter().zip(&own.moves).enumerate() {
            if index < combatant.listed_moves || of_move.counts.uses() > 0 {
                named.moves.entry(compiled.label.clone()).or_default().absorb(&of_move.counts);
            }
            of_move
                .damage
                .iter()
                .for_each(|damage| named.add_damage(Direction::Dealt, || compiled.label.clone(), damage));
        }
        for (attacker, theirs) in matchup.fighters.iter().zip(&tally.fighters) {
            for (compiled, of_move) in attacker.moves.iter().zip(&theirs.moves) {
                named.add_damage(Direction::Taken, || compiled.label.clone(), &of_move.damage[who.index()]);
            }
        }
        Cause::every().for_each(|cause| {
            named.add_damage(Direction::Taken, || cause.to_string().into(), &own.hurt[cause as usize])
        });
        for (condition, ended_by) in
            Condition::every().flat_map(|condition| EndedBy::every().map(move |ended_by| (condition, ended_by)))
        {
            let episodes = &own.episodes[condition as usize][ended_by as usize];
            named.episodes.extend((episodes.count() > 0).then(|| ((condition, ended_by), episodes.iter().collect())));
        }
        named.add_lines(matchup, who, &own.lines[1..], is_pooled && combatant.is_built_in);
        named
    }

    fn add_damage(&mut self, direction: Direction, source: impl Fn() -> Arc<str>, damage: &Histogram) {
        if damage.count() > 0 {
            self.per_use.entry((direction, source())).or_default().absorb(damage);
        }
    }

    fn add_lines(&mut self, matchup: &Matchup, who: Id, fired: &[u64], by_order: bool) {
        let play = &matchup.fighter(who).play;
        let lines =
            play.lines().iter().map(|line| if by_order { line.order.command.to_string() } else { line.to_string() });
        let substitutions = play
            .substitutions
            .iter()
            .map(|made| if by_order { "substitution".to_owned() } else { format!("substitution: {made}") });
        // A strategy could declare hundreds of substitutions, so only those that it made are listed.
        let is_listed = |fired: u64| fired > 0 || !matchup.fighter(who).declares_substitutions();
        for ((number, text), fired) in (1..).zip(lines.chain(substitutions)).zip(fired).filter(|it| is_listed(*it.1)) {
            *self.lines.entry(LineCount { number: Some(number).filter(|_| !by_order), text }).or_default() += fired;
        }
    }

    /// Returns the turns, and the turns lost, of the episodes that ran their course.
    pub fn whole_episodes(&self, condition: Condition) -> [Histogram; 2] {
        let mut histograms = [Histogram::default(), Histogram::default()];
        for (_, episode, count) in self.episodes_of(condition).filter(|(ended_by, ..)| !ended_by.cuts_short()) {
            histograms[0].add(episode.turns.into(), count);
            histograms[1].add(episode.turns_lost.into(), count);
        }
        histograms
    }

    /// Lists each kind of episode of one condition, with its count.
    pub fn episodes_of(&self, condition: Condition) -> impl Iterator<Item = (EndedBy, Episode, u64)> + Clone {
        let kinds = self.episodes.iter().filter(move |((held, _), _)| *held == condition);
        kinds.flat_map(|(&(_, ended_by), codes)| {
            codes.iter().map(move |(code, count)| (ended_by, Episode::from_code(code), count))
        })
    }
}
