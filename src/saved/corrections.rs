//! Release 0.1.0 played some mechanisms wrongly. These functions say whether one can reach a scenario, and err toward yes.

use std::sync::Arc;

use crate::dex::{Condition, Dex, Effect, MoveData, MoveEffect, MoveFlag, TableKind, Type};
use crate::files::names::Named;
use crate::scenario::{Build, Lineups, Scenario};

/// Returns the words that complete "asbsim 0.1.0 played these battles and", unless it played the matchups of these
/// sets as they are now.
pub fn since_first_release(scenario: &Scenario, builds: &[&Arc<Build>]) -> Option<String> {
    if let Lineups::One(pairing) = &scenario.lineups {
        if pairing.format.is_multiple() {
            return Some("broke ties between targets by seat, where they now go by lot".to_owned());
        }
        if pairing.builds().count() > 2 {
            return Some("had other rules for what a switch resets".to_owned());
        }
    }
    let tables = TableKind::every().map(|kind| scenario.league.set.named(&format!("tables.{kind}")).value.layers());
    if tables.into_iter().any(|layers| layers.len() > 1) {
        return Some("kept only the last of several tables, where they now add up".to_owned());
    }
    let games = Dex::of_generation(scenario.league.rules.generation);
    // A table's power now takes the place of fixed damage, and leaves the move plain.
    let is_plain = |data: &MoveData| is_plain(data) && games.moves.get(&data.name).is_none_or(|it| is_plain(it));
    let can_freeze = builds.iter().any(|build| build.start.conditions.contains(Condition::Freeze))
        || builds.iter().flat_map(|build| moves_of(build)).any(freezes);
    let changed = builds.iter().find_map(|build| {
        let perks = build.abilities.iter().chain(&build.item).filter(|it| !it.clauses.is_empty()).map(|it| &it.name);
        let moves = moves_of(build).filter(|data| !is_plain(data) || (can_freeze && thaws(data)));
        perks.chain(moves.map(|data| &data.name)).next()
    });
    changed.map(|name| format!("may have differed from the games on {name}"))
}

fn moves_of(build: &Build) -> impl Iterator<Item = &MoveData> {
    let ordered = build.play.orders().flat_map(|order| order.command.moves());
    build.moves.iter().chain(ordered).map(|choice| &*choice.data)
}

/// A plain move only deals damage, gives a common condition, changes stages, drains, recoils or chills.
fn is_plain(data: &MoveData) -> bool {
    let is_plain_effect = |it: &MoveEffect| match it.effect {
        _ if !it.when.is_always() => false,
        Effect::Inflict(_, condition) => Condition::COMMON.contains(condition),
        effect => matches!(effect, Effect::Stages(..) | Effect::Drain(_) | Effect::Recoil(_) | Effect::Chill),
    };
    let is_special = !data.modifiers.is_empty() || !data.powers.is_empty();
    !is_special && data.entry.clauses.is_empty() && data.effects.iter().all(is_plain_effect)
}

fn freezes(data: &MoveData) -> bool {
    data.effects.iter().any(|it| matches!(it.effect, Effect::Inflict(_, Condition::Freeze)))
}

fn thaws(data: &MoveData) -> bool {
    data.kind == Type::Fire || data.flags.contains(MoveFlag::Defrost) || data.flags.contains(MoveFlag::Thaws)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::tests::{scenario, text_of};

    #[test]
    fn only_plain_duels_are_taken_to_play_as_they_did() {
        for (own, foe, reason) in [
            ("Jynx: Lovely Kiss, Psybeam", "Rapidash: Flame Wheel | item = 'Poke Ball'", None),
            ("Jynx: Ice Beam", "Rapidash: Flame Wheel", Some("Flame Wheel")),
            ("Jynx: Hyper Beam", "Rapidash: Stomp", Some("Hyper Beam")),
            ("Jynx: Pound", "Rapidash: Pound | ability = 'Flame Body'", Some("Flame Body")),
            ("Jynx: Pound / Mew: Pound", "Rapidash: Pound", Some("switch")),
        ] {
            let scenario = scenario(&text_of("tcod", "singles", &[own, foe]));
            let found = since_first_release(&scenario, &scenario.lineups.builds());
            assert_eq!(found.is_some(), reason.is_some(), "{own}: {found:?}");
            assert!(found.zip(reason).is_none_or(|(found, reason)| found.contains(reason)), "{own}");
        }
    }
}
