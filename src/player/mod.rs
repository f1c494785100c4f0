//! The built-in player gives orders to the Pokémon that have none of their own.
//!
//! Its orders are an ordinary list of condition → order, derived from the matchup under the rules in force. It sees a
//! duel as a race (`race`), prices each effect in turns of that race (`evaluator`), and writes a line for each move
//! that pays (`strategy`, `situations`, `tactics`).

mod evaluator;
mod quick;
mod race;
mod situations;
mod strategy;
mod tactics;
#[cfg(test)]
mod tests;
mod transplant;

use std::sync::Arc;

use quick::Player;
use race::Memo;

use crate::matchup::{Draft, Matchup};
use crate::rules::League;
use crate::scenario::Pairing;
use crate::scenario::policy::{Play, Policy};

/// Compiles a pairing, and gives every Pokémon its orders.
pub fn prepare(league: &Arc<League>, pairing: &Pairing) -> Matchup {
    let mut draft = Draft::new(league, pairing);
    derive_lists(&mut draft);
    draft.finish()
}

/// Compiles a pairing in which the Pokémon that have no orders of their own await them from outside.
pub fn leave_open(league: &Arc<League>, pairing: &Pairing) -> Matchup {
    let mut draft = Draft::new(league, pairing);
    for (id, build) in draft.matchup().ids().zip(pairing.builds()) {
        if build.play.policy == Policy::BuiltIn {
            draft.leave_open(id);
        }
    }
    derive_lists(&mut draft);
    draft.finish()
}

/// Turns the built-in player and the strongest attack into lists.
fn derive_lists(draft: &mut Draft<'_>) {
    let memo = Memo::default();
    if draft.matchup().fighters.len() > 2 {
        for id in draft.matchup().ids() {
            draft.set_prospects(id, Player::new(draft.matchup(), id, &memo).prospects());
        }
    }
    for id in draft.matchup().ids() {
        let (player, written) = (Player::new(draft.matchup(), id, &memo), &draft.matchup().fighter(id).play);
        let derived = match written.policy {
            Policy::BuiltIn if !draft.matchup().fighter(id).is_open => player.play(),
            Policy::Strongest => player.strongest(),
            _ => continue,
        };
        let substitutions =
            if written.substitutions.is_empty() { derived.substitutions } else { written.substitutions.clone() };
        draft.set_play(id, Play { policy: derived.policy, substitutions });
    }
}
