//! These tests cover orders by the round, substitutions and combinations.

use super::prelude::*;

const SUBSTITUTIONS: &str = "cap; orders.substitutions = true";
const COMBINATIONS: &str = "cap; combinations.allowed = true";

/// Pits Glalie against Castform. `first` is the side that orders first in the first round.
fn ordered(rules: &str, first: u32, a: &str, b: &str) -> TestBattle {
    TestBattle::begin(
        rules,
        "singles",
        &[&format!("Glalie: {a}"), &format!("Castform: {b}")],
        &[pick(FirstOrders, first, 2)],
    )
}

#[test]
fn the_sides_alternate_and_only_the_second_sees_the_others_orders() {
    let answering = "Pound, Growl | policy = 'Growl if the foe orders Surf; else Pound'";
    let mut battle = ordered("cap", 0, answering, "Water Gun, Surf, Water Gun");
    let used = battle.series(|battle| battle.used(A));
    assert_eq!(used, ["Pound", "Pound", "Pound", "Pound", "Growl", "Pound", "Pound", "Pound"]);
    assert_eq!(ordered("cap", 1, answering, "Surf").pass(1).used(A), "Growl");
}

#[test]
fn committed_orders_follow_the_forecast_and_not_the_dice() {
    let hypnotist = "Hypnosis, Pound | policy = 'Hypnosis if the foe is not asleep; else Pound'";
    let mut battle = ordered("cap", 0, hypnotist, "Chill");
    assert_eq!(battle.act(&[no(Accuracy, 60)]).pass(1).used(A), "Pound");

    let burner = "Scald, Pound | policy = 'Scald if the foe is not burned; else Pound'";
    let mut battle = ordered("cap", 0, burner, "Chill");
    assert_eq!(battle.act(&[yes(Secondary, 30)]).act(&[no(Secondary, 30)]).used(A), "Scald");
}

#[test]
fn the_forecast_counts_energy_and_the_repeat_cost() {
    let careful = "Strength | energy = 20 | policy = 'Strength if I can afford it; else Chill'";
    assert_eq!(ordered("cap", 0, careful, "Chill").series(|battle| battle.energy(A)), [14, 4, 16]);
}

#[test]
fn an_attack_substitution_fires_once_a_round_and_only_when_ordering_first() {
    let a = "Pound | moves = ['Pound', 'Growl'] | substitutions = 'Growl if the foe orders Surf'";
    let used = ordered(SUBSTITUTIONS, 0, a, "Chill, Surf, Surf").series(|battle| battle.used(A));
    assert_eq!(used, ["Pound", "Growl", "Pound", "Pound", "Pound", "Pound", "Pound", "Growl"]);
}

#[test]
fn a_substitution_may_cover_consecutive_actions_within_the_round() {
    let a = "Pound | moves = ['Pound', 'Growl', 'Leer'] | substitutions = 'Growl then Leer if the foe orders Surf'";
    assert_eq!(
        ordered(SUBSTITUTIONS, 0, a, "Surf, Chill, Chill").series(|battle| battle.used(A)),
        ["Growl", "Leer", "Pound"]
    );
    let used = ordered(SUBSTITUTIONS, 0, a, "Chill, Chill, Surf").series(|battle| battle.used(A));
    assert_eq!(used, ["Pound", "Pound", "Growl", "Pound"]);
}

#[test]
fn a_chance_substitution_follows_a_result_and_never_opens_a_round() {
    let a = "Mega Kick, Pound, Mega Kick | moves = ['Mega Kick', 'Pound', 'Growl'] | substitutions = 'Growl if Mega Kick misses'";
    for first in 0..2 {
        assert_eq!(ordered(SUBSTITUTIONS, first, a, "Chill").act(&[no(Accuracy, 75)]).pass(1).used(A), "Growl");
        let mut battle = ordered(SUBSTITUTIONS, first, a, "Chill");
        assert_eq!(battle.act(&[yes(Accuracy, 75)]).pass(1).used(A), "Pound");
        assert_eq!(battle.act(&[no(Accuracy, 75)]).act(&[no(Accuracy, 75)]).used(A), "Mega Kick");
    }
}

#[test]
fn a_chance_substitution_can_watch_a_secondary_effect() {
    let a =
        "Scald, Pound | moves = ['Scald', 'Pound', 'Growl'] | substitutions = 'Growl if the effect of Scald succeeds'";
    assert_eq!(ordered(SUBSTITUTIONS, 0, a, "Chill").act(&[yes(Secondary, 30)]).pass(1).used(A), "Growl");
    assert_eq!(ordered(SUBSTITUTIONS, 0, a, "Chill").act(&[no(Secondary, 30)]).pass(1).used(A), "Pound");
}

#[test]
fn a_ko_substitution_needs_its_foe_to_faint_on_its_action() {
    for (trigger, second) in [
        ("Spinda faints", "Growl"),
        ("Spinda faints on action 1", "Growl"),
        ("Spinda faints on action 2", "Pound"),
        ("Castform faints", "Pound"),
    ] {
        let a =
            format!("Glalie: Pound | moves = ['Pound', 'Growl'] | substitutions = 'Growl if {trigger}' / Ditto: Chill");
        let mut battle = TestBattle::begin(
            SUBSTITUTIONS,
            "doubles",
            &[&a, "Castform: Chill / Spinda: Chill | health = 1"],
            &[pick(FirstOrders, 1, 2)],
        );
        assert_eq!(battle.pass(2).used(A), second, "{trigger}");
    }
}

#[test]
fn a_combination_deals_both_moves_late_for_a_fifth_more_and_loses_the_next_turn() {
    let mut battle = spar(COMBINATIONS, "Strength + Water Gun, Pound, Pound", "Chill");
    // The combination costs ceil((6 + 3) × 1.2).
    assert_eq!((battle.pass(1).lost(B), battle.paid(A), battle.turn_order()), (8 + 4, 11, vec![B, A]));
    assert_eq!(battle.series(|battle| (battle.lost(B), battle.paid(A))), [(0, 0), (4, 3)]);
}

#[test]
fn a_combinations_type_brings_stab_and_its_complexity_scales_damage() {
    let mut battle = spar(COMBINATIONS, "Strength + Water Gun as Ice, Chill, Chill", "Chill");
    assert_eq!((battle.pass(1).lost(B), battle.paid(A)), (11 + 7, 9));
    let halved = format!("{COMBINATIONS}; combinations.complexity_factor = 0.5");
    assert_eq!(spar(&halved, "Strength + Water Gun, Chill, Chill", "Chill").pass(1).lost(B), 6);
}

#[test]
fn a_combination_is_priced_by_its_target_and_its_users_health_as_each_half_would_be() {
    for half in ["Low Kick", "Heavy Slam", "Flail", "Water Spout"] {
        let paid = |order: &str| {
            duel(COMBINATIONS, &format!("Mew: {order}, Chill, Chill | health = 9"), "Snorlax: Chill").pass(1).paid(A)
        };
        let joint = (paid(half) + paid("Pound")) * 6;
        assert_eq!(paid(&format!("Pound + {half}")), (joint + 4) / 5, "{half}");
    }
}

#[test]
fn a_combination_that_a_gate_stops_loses_no_further_turn() {
    let mut battle = spar(COMBINATIONS, "Chill", "Surf + Water Gun, Water Gun, Chill | status = 'paralysis'");
    assert_eq!(battle.act(&[yes(Gate, 25)]).act(&[no(Gate, 25)]).lost(A), 4);
}

#[test]
fn of_substitutions_written_against_different_foes_only_the_first_is_made_in_a_round() {
    let made = "['Growl if Pound misses against Castform', 'Leer if Pound hits against Spinda']";
    let a = format!("Glalie: Pound | moves = ['Pound', 'Growl', 'Leer'] | substitutions = {made} / Ditto: Chill");
    let sides = [&a, "Castform: Chill | health = 1 / Spinda: Chill"];
    let mut battle = TestBattle::begin(SUBSTITUTIONS, "doubles", &sides, &[pick(FirstOrders, 0, 2)]);
    assert_eq!(battle.series(|battle| battle.used(A)), ["Pound", "Pound", "Pound", "Pound", "Leer"]);
}

#[test]
fn the_second_half_of_a_combination_does_not_strike_a_fainted_target() {
    let mut battle = spar(COMBINATIONS, "Strength + Water Gun, Chill, Chill", "Chill | health = 8");
    assert_eq!(battle.pass(1).seen(|event| matches!(event, Event::Struck { .. }).then_some(())).len(), 1);
}
