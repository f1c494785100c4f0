//! `asbsim rules`, `dex` and `policy`, through the real binary.

mod support;

use support::{DUEL, Desk};

#[test]
fn the_four_rule_sets_are_listed() {
    let list = Desk::with(&[]).output("rules list");
    assert!(["tcod", "refcalc", "cap", "d20"].iter().all(|id| list.contains(id)));
}

#[test]
fn show_can_keep_to_the_assumed_values() {
    let desk = Desk::with(&[]);
    let (all, assumed) = (desk.output("rules show tcod"), desk.output("rules show tcod --assumed"));
    assert!(all.contains("sleep.decay") && all.contains("freeze.decay"));
    assert!(!assumed.contains("sleep.decay") && assumed.contains("freeze.decay"));
}

#[test]
fn diff_shows_only_what_a_file_changes() {
    let diff = Desk::with(&[("own.toml", "extends = 'tcod'\nsleep.decay = 12")]).output("rules diff tcod own.toml");
    let changes: Vec<Vec<&str>> =
        diff.lines().filter(|line| !line.contains("Key")).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(changes, [["sleep.decay", "5", "12"]]);
}

#[test]
fn dex_counts_and_lists_its_coverage_and_looks_things_up() {
    let desk = Desk::with(&[]);
    assert!(desk.output("dex").contains("621"));
    assert!(desk.output("dex --list unmodelled").contains("Transform"));
    assert!(!desk.output("dex --list modelled").contains("Transform"));
    assert!(desk.output("dex machamp").contains("130"));
    assert!(desk.refusal("dex machmap").contains("Machamp"));
}

#[test]
fn the_built_in_players_printed_policy_can_be_pasted_into_its_scenario() {
    let head = DUEL.strip_suffix("policy = \"random\"\n").unwrap();
    let built_in = Desk::with(&[("duel.toml", head)]);
    let printed = built_in.output("policy duel.toml");
    let pasted = Desk::with(&[("duel.toml", &format!("{head}{}", &printed[printed.find("# Machamp").unwrap()..]))]);
    let [one, other] = [built_in, pasted].map(|desk| {
        desk.output("run duel.toml --out out");
        desk.rows("out/damage.csv")
    });
    assert_eq!(one, other);
}
