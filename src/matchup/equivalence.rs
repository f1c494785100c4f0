//! An equivalence key is a matchup without what no battle of it can reach.
//! It tells whether two rule sets can differ there.

use std::sync::Arc;

use super::{Combatant, Matchup};
use crate::dex::Condition;
use crate::rules::{League, Mechanisms};
use crate::scenario::policy::{Line, Play};

pub struct EquivalenceKey {
    league: Arc<League>,
    fighters: Vec<Combatant>,
    mechanisms: Mechanisms,
    reads_compiled_keys: bool,
}

impl EquivalenceKey {
    pub fn of(matchup: &Matchup) -> Self {
        let mut fighters = matchup.fighters.clone();
        for fighter in &mut fighters {
            let (usable, blank) = (fighter.usable_moves(), fighter.moves[usize::from(fighter.chill)].clone());
            fighter
                .moves
                .iter_mut()
                .zip(usable)
                .filter(|(_, is_usable)| !is_usable)
                .for_each(|(unused, _)| *unused = blank.clone());
            (fighter.play, fighter.is_built_in) = (Play::default(), false);
        }
        let reach = &matchup.ordered_reach;
        for (who, fighter) in matchup.ids().zip(&mut fighters) {
            if !reach.can_suffer(who, Condition::Confusion) {
                fighter.self_hit = fighter.moves[usize::from(fighter.chill)].clone();
            }
        }
        Self {
            league: matchup.league.clone(),
            fighters,
            mechanisms: reach.all,
            reads_compiled_keys: reach.compiles_in_battle(),
        }
    }

    /// Returns true only if every battle is the same under both. False may merely mean that this cannot be shown.
    pub fn plays_like(&self, other: &Self) -> bool {
        let (mine, theirs, mechanisms) = (&self.league.set, &other.league.set, self.mechanisms.and(other.mechanisms));
        let is_compiled_away = !self.reads_compiled_keys && !other.reads_compiled_keys;
        let is_unread = |id: crate::rules::KeyId| {
            let is_out_of_reach = id.key().needs.is_some_and(|need| !mechanisms.meets(need));
            ((id.key().compiled && is_compiled_away) || is_out_of_reach)
                && !mine.is_named_by_a_formula(id)
                && !theirs.is_named_by_a_formula(id)
        };
        mine.differences(theirs).all(is_unread) && self.fighters == other.fighters
    }
}

impl Matchup {
    /// Returns whether a derived or searched policy is another in `other`.
    /// What the user wrote is the user's own choice.
    pub fn differs_in_policy(&self, other: &Self) -> bool {
        let words = |fighter: &Combatant| {
            let lines = fighter.play.lines().iter().map(Line::to_string);
            lines.chain(fighter.play.substitutions.iter().map(ToString::to_string)).collect::<Vec<_>>()
        };
        self.fighters.iter().zip(&other.fighters).any(|(mine, theirs)| match (mine.strategy(), theirs.strategy()) {
            (Some(mine), Some(theirs)) => mine.network != theirs.network,
            _ => mine.play != theirs.play && words(mine) != words(theirs),
        })
    }
}
