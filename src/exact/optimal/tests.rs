//! Perfect play is held to outside figures, to games worked out by hand, and to what no policy can beat.

use super::super::{Limits, Solver};
use super::*;
use crate::player;
use crate::scenario::tests::{scenario, text_of};

const LIMITS: Limits = Limits { states: 1_000_000, error: 0.0 };

/// Returns the first side's score, with perfect play by each side whose policy is `built-in`.
fn perfect_score(rules: &str, a: &str, b: &str) -> f64 {
    let scenario = scenario(&text_of(rules, "singles", &[a, b]));
    let matchup = player::leave_open(&scenario.league, &scenario.lineups.pairing(0));
    let play = PerfectPlay::solve(&matchup, LIMITS.states, &|_| {}).unwrap();
    let played = Solver::new(&matchup, LIMITS).unwrap().following(&play).solve(|_| {}).unwrap().score();
    // Playing the orders forward must give the score that working backward promised.
    let mut promised = 0.0;
    play.dice().follow(|dice| {
        let mut state = Stepper::<true>(&matchup).begin(&mut *dice);
        play.merger.merge(&mut state);
        promised += dice.probability() * play.layers[0].scores[play.layers[0].states.find(&state).unwrap()];
    });
    assert!((played - promised).abs() < 1e-9, "{played} is played, and {promised} promised");
    played
}

fn open(set: &str) -> String {
    format!("{set} | policy = 'built-in'")
}

/// The figures come from backward induction in a separate implementation of the rules.
#[test]
fn it_gives_the_scores_of_a_separate_solver() {
    let cases = [
        (
            "cap; battle.max_rounds = 2",
            "Lapras: Hydro Pump, Ice Shard | health = 43 | energy = 40",
            "Donphan: Earthquake, Screech | health = 52 | energy = 40",
            0.640000,
        ),
        (
            "tcod; battle.max_rounds = 3",
            "Machamp: Cross Chop, Bulk Up | health = 33 | energy = 24",
            "Kingdra: Hydro Pump, Focus Energy | health = 27 | energy = 28",
            0.404687,
        ),
        (
            "tcod; battle.max_rounds = 3",
            "Scizor: X-Scissor, Iron Defense | health = 24 | energy = 28",
            "Lapras: Surf, Ice Shard | health = 24 | energy = 37",
            0.097500,
        ),
        (
            "tcod; battle.max_rounds = 3",
            "Scizor: X-Scissor, Iron Defense | health = 43 | energy = 35",
            "Slowbro: Surf, Thunder Wave | health = 43 | energy = 27",
            0.854665,
        ),
    ];
    for (rules, a, b, expected) in cases {
        let found = perfect_score(rules, &open(a), &open(b));
        assert!((found - expected).abs() < 1e-6, "{a} against {b} gives {found}");
    }
}

/// Wobbuffet wins if it answers the right attack, so all hangs on one guess at which comes.
const GUESSER: &str = "Wobbuffet: Counter, Mirror Coat | health = 10";
const ATTACKER: &str = "Mew: Pound, Water Gun | health = 2";

#[test]
fn a_guess_is_blind_where_orders_are_given_at_once() {
    let rules = "tcod; crit.domains = [0]; battle.actions_per_round = 1; battle.max_rounds = 1";
    // A right guess wins and a wrong one leaves a timeout, so the attacker does best to Chill.
    assert_eq!(perfect_score(rules, &open(GUESSER), &open(ATTACKER)), 0.5);
    // Against an attacker who must attack, each guess is right half the time.
    assert_eq!(perfect_score(rules, &open(GUESSER), &format!("{ATTACKER} | policy = 'random'")), 0.75);
}

#[test]
fn the_side_that_orders_second_answers_what_it_has_seen() {
    let rules =
        "tcod; crit.domains = [0]; battle.actions_per_round = 1; battle.max_rounds = 1; orders.timing = 'round'";
    // It orders second in half the battles, and then always guesses right.
    assert_eq!(perfect_score(rules, &open(GUESSER), &format!("{ATTACKER} | policy = 'random'")), 0.875);
}

#[test]
fn no_policy_does_better_than_perfect_play_against_it() {
    let (a, b) = ("Machamp: Stone Edge, Bulk Up | health = 18", "Gengar: Sludge Bomb, Hypnosis | health = 18");
    for rules in ["tcod; battle.max_rounds = 1", "cap; battle.max_rounds = 1; combinations.allowed = true"] {
        let value = perfect_score(rules, &open(a), &open(b));
        for policy in ["random", "strongest"] {
            let against = |set: &str| format!("{set} | policy = '{policy}'");
            assert!(perfect_score(rules, &open(a), &against(b)) > value - 1e-9, "{rules}: {policy}");
            assert!(perfect_score(rules, &against(a), &open(b)) < value + 1e-9, "{rules}: {policy}");
        }
    }
}

#[test]
fn a_duel_with_too_many_states_is_refused() {
    let scenario = scenario(&text_of(
        "tcod; battle.max_rounds = 3",
        "singles",
        &[&open("Mew: Surf, Psychic"), &open("Lapras: Surf, Sing")],
    ));
    let matchup = player::leave_open(&scenario.league, &scenario.lineups.pairing(0));
    assert!(matches!(PerfectPlay::solve(&matchup, 500, &|_| {}), Err(TooLarge { action: 2..=5 })));
}
