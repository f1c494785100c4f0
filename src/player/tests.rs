//! These tests cover the quick player.

use proptest::prelude::*;

use crate::battle::tests::arbitrary::{any_case, check};
use crate::battle::tests::record::{first_difference, happenings, records};
use crate::battle::{Ending, Event, Failure, Verdict};
use crate::matchup::tests::matchup;
use crate::matchup::{Combatant, Id, Matchup};

const LEAGUES: [&str; 4] = ["tcod", "refcalc", "cap", "d20"];

fn against(rules: &str, own: &str, foe: &str) -> Matchup {
    matchup(rules, &[&format!("{own} | policy = 'built-in'"), foe])
}

/// Returns the moves that the first Pokémon used in each of some battles.
fn uses(matchup: &Matchup) -> Vec<Vec<String>> {
    let name = |event| match event {
        Event::Used { user: Id(0), index, .. } => Some(matchup.fighters[0].moves[usize::from(index)].label.to_string()),
        _ => None,
    };
    records(matchup, 0..40).into_iter().map(|(_, events)| events.into_iter().filter_map(name).collect()).collect()
}

fn ever_uses(matchup: &Matchup, name: &str) -> bool {
    uses(matchup).concat().iter().any(|used| used.contains(name))
}

#[test]
fn it_takes_a_sure_knockout_over_a_stronger_or_cleverer_move() {
    for rules in LEAGUES {
        let matchup =
            against(rules, "Glalie: Swords Dance, Spore, Zap Cannon, Aerial Ace", "Castform: Pound | health = 2");
        assert!(uses(&matchup).iter().all(|used| used.first().is_none_or(|first| first == "Aerial Ace")), "{rules}");
    }
}

#[test]
fn it_does_not_exhaust_itself_where_its_forecast_holds() {
    for rules in ["tcod", "refcalc", "cap"] {
        let matchup = against(
            rules,
            "Glalie: Hyper Beam, Bullet Seed, Reflect, Protect | ability = 'No Guard'",
            "Castform: Chill | max_health = 400",
        );
        let lost = records(&matchup, 0..100).into_iter().filter(|(outcome, _)| outcome.verdict != Verdict::Won(0));
        assert_eq!(lost.filter(|(outcome, _)| outcome.ending == Ending::Energy).count(), 0, "{rules}");
    }
}

#[test]
fn it_wastes_no_turn_on_an_immunity_or_a_status_already_held() {
    for rules in LEAGUES {
        let own = "Jolteon: Thunderbolt, Thunder Wave, Will-O-Wisp, Spore, Pound";
        let matchup = against(rules, own, "Golem: Rock Throw | status = 'burn' | ability = 'Insomnia'");
        let wasted = |event: &Event| {
            matches!(event, Event::Failed { user: Id(0), why: Failure::Immune | Failure::NoEffect, .. })
        };
        assert!(!records(&matchup, 0..40).iter().flat_map(|(_, events)| events).any(wasted), "{rules}");
    }
}

#[test]
fn it_alternates_equal_attacks_under_a_repeat_cost() {
    let used = uses(&against("cap", "Glalie: Strength, Dragon Claw", "Castform: Chill | max_health = 300"));
    assert!(used.iter().all(|used| used[..6].windows(2).all(|pair| pair[0] != pair[1])), "{:?}", used[0]);
}

#[test]
fn it_uses_status_boosts_healing_and_combinations_where_they_pay() {
    assert!(ever_uses(&against("tcod", "Glalie: Spore, Strength", "Castform: Surf"), "Spore"));
    assert!(ever_uses(&against("tcod", "Glalie: Swords Dance, Pound", "Castform: Water Gun"), "Swords Dance"));
    assert!(ever_uses(&against("d20", "Glalie: Recover, Pound", "Castform: Tackle"), "Recover"));
    assert!(ever_uses(
        &against("cap; combinations.allowed = true", "Glalie: Strength, Surf", "Castform: Surf | health = 18"),
        " + "
    ));
    assert!(!ever_uses(&against("cap", "Glalie: Strength, Surf", "Castform: Surf | health = 18"), " + "));
}

#[test]
fn it_makes_substitutions_only_where_the_rules_allow_them() {
    let made =
        |rules| against(rules, "Glalie: Strength, Counter", "Castform: Strength").fighters[0].play.substitutions.len();
    assert!(made("cap; orders.substitutions = true") > 0);
    assert_eq!(made("cap"), 0);
}

fn printed(fighter: &Combatant) -> String {
    let list = |key: &str, items: Vec<String>| match items.is_empty() {
        true => String::new(),
        false => format!("{key} = {}\n", toml::Value::from(items)),
    };
    let lines = list("policy", fighter.play.lines().iter().map(ToString::to_string).collect());
    let substitutions = list("substitutions", fighter.play.substitutions.iter().map(ToString::to_string).collect());
    if fighter.is_built_in { lines + &substitutions } else { "policy = 'random'".to_owned() }
}

#[test]
fn its_printed_policy_reads_back_and_plays_the_same_battles() {
    check(200, any_case(), |case| {
        let derived = case.matchup();
        let mut policies = derived.fighters.iter().map(printed);
        let lines = case
            .text
            .lines()
            .map(|line| if line.starts_with("policy = ") { policies.next().unwrap() } else { line.to_owned() });
        let text = lines.collect::<Vec<_>>().join("\n");
        let read = crate::scenario::tests::try_changed(&text, &case.flags)
            .map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        let written = crate::battle::tests::record::compile(&read.0);
        prop_assert_eq!(first_difference(&happenings(&derived, 0..6), &happenings(&written, 0..6)), None);
        Ok(())
    });
}
