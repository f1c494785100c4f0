//! The player gives orders to the Pokémon that have none of their own: strategies where a search has found some, and
//! else the quick player's lists.
//!
//! Such a list is an ordinary one of condition → order, derived from the matchup under the rules in force. The quick
//! player sees a duel as a race (`race`), prices each effect in turns of that race (`evaluator`), and writes a line for
//! each move that pays (`strategy`, `situations`, `tactics`).

mod casting;
mod evaluator;
mod quick;
mod race;
mod repertoire;
mod situations;
mod strategy;
mod tactics;
#[cfg(test)]
mod tests;
mod transplant;

use std::sync::Arc;

pub use casting::Casting;
use quick::Player;
use race::Memo;

use crate::matchup::{Draft, Matchup, Strategy};
use crate::network::Network;
use crate::rules::League;
use crate::scenario::policy::{Play, Policy};
use crate::scenario::{Build, Pairing, Shortlist};

/// Compiles a pairing for quick play.
pub fn prepare(league: &Arc<League>, pairing: &Pairing) -> Matchup {
    let is_pooled =
        |build: &Build| build.has_whole_pool && build.needs_shortlist() && build.play.policy == Policy::BuiltIn;
    if !pairing.builds().any(|build| is_pooled(build)) {
        return prepare_with(league, pairing, &[]);
    }
    // Every move that a Pokémon knows slows its battles, so it keeps only those that its list orders.
    let open = pairing
        .with_builds(|_, build| if is_pooled(build) { build.for_shortlisting(&league.dex) } else { build.clone() });
    let mut draft = Draft::new(league, &open);
    derive_lists(&mut draft);
    let shortened = pairing.with_builds(|index, build| {
        let (mut shortlist, play) = (Shortlist::default(), &draft.matchup().fighters[index].play);
        shortlist.fill(play.orders().flat_map(|order| order.command.moves()).map(|it| &it.label), Shortlist::ROOM);
        if is_pooled(build) { build.shortlisted(&shortlist) } else { build.clone() }
    });
    prepare_with(league, &shortened, &[])
}

/// Compiles a pairing in which the Pokémon without orders of their own follow their team's network, if it has one.
pub fn prepare_with(league: &Arc<League>, pairing: &Pairing, networks: &[Option<Arc<Network>>]) -> Matchup {
    let mut draft = Draft::new(league, pairing);
    if networks.iter().any(Option::is_some) {
        let casting = Casting::of(pairing);
        for (id, build) in draft.matchup().ids().zip(pairing.builds()) {
            draft.set_kind(id, casting.kind(id));
            let network = &networks[usize::from(draft.matchup().fighter(id).team)];
            if let (Some(network), Policy::BuiltIn) = (network, &build.play.policy) {
                repertoire::equip(&mut draft, id, network);
            }
        }
    }
    derive_lists(&mut draft);
    draft.finish()
}

/// Compiles a pairing in which a coach gives every order, and only listed moves.
pub fn for_coach(league: &Arc<League>, pairing: &Pairing) -> Matchup {
    let mut draft = Draft::new(league, pairing);
    for id in draft.matchup().ids() {
        draft.set_strategy(id, Strategy { network: Arc::default(), substitutes: None }, &[]);
    }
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

/// Turns every policy that is still to be derived into a list.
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
            Policy::BuiltIn | Policy::Quick if !draft.matchup().fighter(id).may_order_anything() => player.play(),
            Policy::Strongest => player.strongest(),
            _ => continue,
        };
        let substitutions =
            if written.substitutions.is_empty() { derived.substitutions } else { written.substitutions.clone() };
        draft.set_play(id, Play { policy: derived.policy, substitutions });
    }
}
