//! These tests check the counts, the odds and the warnings of whole runs.

use super::*;
use crate::scenario::tests::{scenario, text_of};
use crate::system::on_threads;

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
        assert!(run(rules, &MIRROR, 40_000, 1).matchups.first().sides[0].1.abs_diff(20_000) < 500, "{rules}");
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

#[test]
fn a_run_that_is_stopped_stored_and_taken_up_at_any_point_counts_the_same() {
    let scenario =
        scenario(&text_of("tcod", "singles", &["Mew: Mega Kick | health = 20", "Mew: Thunder | health = 20"]));
    let run = Run::new(&scenario, Effort { precision: Some(0.01), ..Effort::default() }, Detail::PerMatchup);
    let whole = run.play(&(), None).unwrap();
    for checks_before_stop in [9, 14, 23] {
        let (mut counts, mut attempts) = (RunCounts::default(), 0);
        while !run.is_complete(&counts) {
            let asked = std::sync::atomic::AtomicU32::new(0);
            let must_stop = &|| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= checks_before_stop;
            let control = RunControl { cancel: crate::files::Cancel(must_stop), ..RunControl::uninterrupted(&()) };
            on_threads(Some(2), || run.advance(&mut counts, control, None)).unwrap();
            counts = serde_json::from_str(&serde_json::to_string(&counts).unwrap()).unwrap();
            attempts += 1;
        }
        let resumed = run.results(&counts);
        assert!(attempts > 1 && run.fits(&counts) && resumed.matchups.iter().eq(whole.matchups.iter()));
        assert!(resumed.pokemon == whole.pokemon && resumed.outcomes == whole.outcomes);
        assert_eq!((resumed.mechanisms, &resumed.engines), (whole.mechanisms, &whole.engines));
    }
}
