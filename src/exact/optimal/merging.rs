//! Perfect play merges more states than a run of fixed orders needs to, since every order leaves another energy.

use crate::battle::{Canonicalizer, DuelState};
use crate::matchup::{Combatant, CompiledPolicy, Matchup};

pub struct Merger {
    canonicalizer: Canonicalizer,
    /// Each side pays at most this in one action. `None` is a duel in which that is not known.
    most_paid: Option<[i32; 2]>,
    longest: i32,
}

impl Merger {
    pub fn of(matchup: &Matchup) -> Self {
        let battle = &matchup.league.rules.battle;
        // A list can ask about energy, and only a plain move's cost is sure to be its table's.
        let is_simple = |it: &Combatant| {
            !matches!(it.policy, CompiledPolicy::Listed(_) | CompiledPolicy::Searched(_))
                && it.moves.iter().all(|compiled| compiled.is_plain || compiled.parts.is_some())
        };
        let most_paid = |side: usize| {
            let Combatant { moves, self_hit, .. } = &matchup.fighters[side];
            let costs = moves.iter().chain([self_hit]).flat_map(|compiled| compiled.costs);
            i32::from(costs.max().unwrap_or(0)) + matchup.mechanics.repeat_cost
        };
        Self {
            canonicalizer: Canonicalizer::of(matchup),
            most_paid: matchup.fighters.iter().all(is_simple).then(|| [0, 1].map(most_paid)),
            longest: i32::from(battle.max_rounds) * i32::from(battle.actions_per_round),
        }
    }

    /// Makes a state canonical, and drops the energy that could not be spent before the timeout.
    pub fn merge(&self, state: &mut DuelState) {
        self.canonicalizer.canonicalize(state);
        let actions_left = self.longest - i32::from(state.actions);
        for (fighter, most) in state.fighters.iter_mut().zip(self.most_paid.into_iter().flatten()) {
            fighter.energy = fighter.energy.min(actions_left * most + 1);
        }
    }
}
