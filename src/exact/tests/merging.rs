//! Neither canonical states nor the merging of equal rolls may change any probability.

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::dex::Dex;
use crate::scenario::tests::try_scenario;

/// Returns the peak of live states with merging, and without.
fn assert_merging_changes_nothing(text: &str) -> [usize; 2] {
    let matchup = matchup(text);
    let merged = solve(&matchup, EVERYTHING).unwrap();
    let plain = Solver { canonicalizer: None, ..Solver::new(&matchup, EVERYTHING).unwrap() }.solve(|_| {}).unwrap();
    assert_eq!(merged.ends.len(), plain.ends.len(), "{text}");
    for (end, probability) in &plain.ends {
        let found = merged.ends.get(end).copied().unwrap_or_default();
        assert!((found / probability - 1.0).abs() < 1e-9, "{end:?} is {found}, not {probability}, in {text}");
    }
    [merged.peak_states, plain.peak_states]
}

/// Writes a short duel in which the first side's records hang on the dice.
fn duel(rules: &str, set: &str, a: &str, b: &str) -> String {
    let set = ["battle.max_rounds = 2", "crit.domains = [0, 0, 0, 0, 0]", set].join("\n");
    let health = if rules == "cap" { 45 } else { 25 };
    let a = format!("species = 'Machamp'\nhealth = {health}\n{a}");
    format!("rules = '{rules}'\n[set]\n{set}\n[a]\n{a}\n[b]\nspecies = 'Slowbro'\nhealth = {health}\n{b}")
}

fn random(moves: &str) -> String {
    format!("moves = [{moves}]\npolicy = 'random'")
}

#[test]
fn canonical_states_merge() {
    // The limit calls for the rare mechanisms.
    // A common duel does not even note the last move, which nothing here asks for.
    let text = duel("tcod", "chill.limit = 9", &random("'Strength', 'Cut'"), &random("'Surf', 'Waterfall'"));
    let [merged, plain] = assert_merging_changes_nothing(&text);
    assert!(merged < plain, "{merged} of {plain}");
}

#[test]
fn a_last_move_is_kept_for_policies_and_moves_that_read_it() {
    let a = random("'Strength', 'Chill'");
    let reader = "moves = ['Surf']\npolicy = [\"Surf if the foe's last move is Strength\", 'else Chill']";
    assert_merging_changes_nothing(&duel("tcod", "", reader, &a));
    assert_merging_changes_nothing(&duel(
        "tcod",
        "",
        "moves = ['Strength']\npolicy = ['Chill if my last move is Strength', 'else Strength']",
        &a,
    ));
    for reader in ["'Encore', 'Strength'", "'Disable', 'Strength'", "'Torment', 'Strength'"] {
        assert_merging_changes_nothing(&duel("tcod", "", &random(reader), &random("'Surf', 'Chill'")));
    }
}

#[test]
fn counts_of_chills_and_recoveries_are_kept_under_a_limit_or_a_policy() {
    let (a, b) = (random("'Strength', 'Chill'") + "\nenergy = 10", random("'Surf', 'Recover'"));
    assert_merging_changes_nothing(&duel("tcod", "chill.limit = 1\nrecovery.limit = 1", &a, &b));
    for count in ["chills", "recoveries"] {
        let reader =
            format!("moves = ['Strength']\npolicy = [\"Strength if the foe's {count} is over 0\", 'else Chill']");
        assert_merging_changes_nothing(&duel("tcod", "", &reader, &random("'Surf', 'Recover', 'Chill'")));
    }
}

#[test]
fn repeat_costs_and_stage_holds_are_kept_under_cap() {
    let a = random("'Strength', 'Bulk Up'") + "\nenergy = 45";
    assert_merging_changes_nothing(&duel("cap", "", &a, &random("'Surf', 'Growl'")));
}

#[test]
fn commitments_and_results_are_kept_for_substitutions() {
    let a = "moves = ['Hypnosis', 'Strength']\npolicy = ['Hypnosis if the action is 1', 'else Strength']\n\
             substitutions = ['Hypnosis if Hypnosis fails']";
    assert_merging_changes_nothing(&duel("cap", "orders.substitutions = true", a, &random("'Surf', 'Psychic'")));
}

#[test]
fn a_last_hit_is_kept_for_a_counter_that_comes_in_the_next_action() {
    let (a, b) = (random("'Counter', 'Strength'"), random("'Strength', 'Surf'"));
    assert_merging_changes_nothing(&duel("tcod", "battle.priority = false", &a, &b));
}

#[test]
fn only_the_order_of_initiative_matters() {
    let (a, b) = (random("'Strength', 'Trick Room'"), random("'Surf'"));
    let [merged, plain] =
        assert_merging_changes_nothing(&duel("tcod", "battle.order = 'initiative'\nd20.die = 6", &a, &b));
    assert!(merged * 10 < plain, "{merged} of {plain}");
}

#[test]
fn lengths_are_merged_only_where_every_table_agrees() {
    let set = "sleep.turns = [1, 1, 2]\nconfusion.turns = [1, 3, 3]";
    assert_merging_changes_nothing(&duel("cap", set, &random("'Spore', 'Confuse Ray', 'Strength'"), &random("'Surf'")));
}

#[test]
fn merging_changes_nothing_for_moves_drawn_from_the_whole_dex() {
    let (dex, mut rng, mut duels) = (Dex::of_generation(6), Pcg64Mcg::new(7), 0);
    let names: Vec<&str> = dex.moves.names().collect();
    for rules in ["tcod", "cap", "refcalc"].iter().cycle().take(240) {
        let mut draw = || format!("{:?}", names.choose(&mut rng).unwrap());
        let (a, b) = (random(&format!("{}, {}", draw(), draw())), format!("moves = [{}, 'Strength']", draw()));
        let text = duel(rules, "battle.actions_per_round = 2", &a, &b);
        if try_scenario(&text).is_ok() {
            assert_merging_changes_nothing(&text);
            duels += 1;
        }
    }
    assert!(duels > 60, "only {duels} duels had modelled moves");
}
