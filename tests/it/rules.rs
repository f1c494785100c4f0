//! These tests run `asbsim rules`, `dex` and `policy`, through the real binary.

use crate::support::{DUEL, Sandbox};

#[test]
fn the_four_rule_sets_are_listed() {
    let list = Sandbox::with(&[]).output("rules list");
    assert!(["tcod", "refcalc", "cap", "d20"].iter().all(|id| list.contains(id)));
}

#[test]
fn show_can_keep_to_the_assumed_values() {
    let sandbox = Sandbox::with(&[]);
    let (all, assumed) = (sandbox.output("rules show tcod"), sandbox.output("rules show tcod --assumed"));
    assert!(all.contains("sleep.decay") && all.contains("freeze.decay"));
    assert!(!assumed.contains("sleep.decay") && assumed.contains("freeze.decay"));
}

#[test]
fn diff_shows_only_what_a_file_changes() {
    let diff = Sandbox::with(&[("own.toml", "extends = 'tcod'\nsleep.decay = 12")]).output("rules diff tcod own.toml");
    let changes: Vec<Vec<&str>> =
        diff.lines().filter(|line| !line.contains("Key")).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(changes, [["sleep.decay", "5", "12"]]);
}

#[test]
fn dex_counts_and_lists_its_coverage_and_looks_things_up() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.output("dex").contains("621"));
    assert!(sandbox.output("dex --list unmodelled").contains("Ally Switch"));
    assert!(!sandbox.output("dex --list modelled").contains("Ally Switch"));
    assert!(sandbox.output("dex machamp").contains("130"));
    assert!(sandbox.refusal("dex machmap").contains("Machamp"));
}

#[test]
fn the_quick_players_printed_policy_can_be_pasted_into_its_scenario() {
    let head = DUEL.strip_suffix("policy = \"random\"\n").unwrap();
    let built_in = Sandbox::with(&[("duel.toml", head)]);
    let printed = built_in.output("policy duel.toml");
    let pasted = Sandbox::with(&[("duel.toml", &format!("{head}{}", &printed[printed.find("# Machamp").unwrap()..]))]);
    let [one, other] = [built_in, pasted].map(|sandbox| {
        sandbox.output("run duel.toml --play quick --out out");
        sandbox.rows("out/damage.csv")
    });
    assert_eq!(one, other);
}
