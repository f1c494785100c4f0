//! Whole runs: their counts, their odds and their warnings.

use super::*;
use crate::scenario::tests::{scenario, text_of};

fn run(rules: &str, sides: &[&str], battles: u64, seed: u64) -> RunResults {
    let scenario = scenario(&text_of(rules, "singles", sides));
    let effort = Effort { battles: Some(battles), seed: Some(seed), ..Effort::default() };
    Run::new(&scenario, effort, Detail::PerMatchup).play(&(), None).unwrap()
}

const MIRROR: [&str; 2] = ["Mew: Pound | health = 1"; 2];

#[test]
fn exactly_the_battles_asked_for_are_played() {
    for battles in [1, crate::stats::BLOCK - 1, 2 * crate::stats::BLOCK + 1] {
        assert_eq!(run("tcod", &MIRROR, battles, 1).battles(), battles);
    }
}

#[test]
fn a_speed_tie_and_a_tie_of_initiative_favour_neither_side() {
    for rules in ["tcod", "cap", "d20; d20.die = 2; d20.to_hit = 1"] {
        // Five standard deviations are 500.
        assert!(run(rules, &MIRROR, 40_000, 1).matchups[0].sides[0].1.abs_diff(20_000) < 500, "{rules}");
    }
}

#[test]
fn a_seed_repeats_its_run_and_the_next_seed_does_not() {
    let results = |seed| run("tcod", &["Mew: Mega Kick", "Mew: Thunder"], 2000, seed).pokemon;
    assert!(results(5) == results(5) && results(5) != results(6));
}

#[test]
fn lines_are_counted_and_one_that_never_fired_is_warned_of() {
    let policy = "Glalie: Surf, Growl | policy = 'Growl if the foe is asleep; else Surf'";
    let results = run("tcod; crit.domains = [0]", &[policy, "Castform: Chill | health = 20"], 10, 1);
    let lines = &results.pokemon.iter().find(|((label, _), _)| label == "Glalie").unwrap().1.lines;
    assert_eq!(lines.values().copied().collect::<Vec<_>>(), [0, 30]);
    assert!(
        results.warnings.iter().any(|warning| warning.to_string().contains("Growl if the foe is asleep")),
        "{:?}",
        results.warnings
    );
}
