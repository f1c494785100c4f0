//! `asbsim exact`, as its user meets it.

mod support;

use support::{DUEL, Desk};

const RACE: &str = r#"rules = "tcod"
a = { species = "Starmie", health = 1, moves = ["Hydro Pump"], script = ["Hydro Pump"] }
b = { species = "Slowbro", health = 1, moves = ["Surf"], script = ["Surf"] }
"#;

const SLEEP: &str = r#"rules = "tcod"
a = { species = "Milotic", moves = ["Hypnosis", "Surf"], script = ["Hypnosis", "Surf", "Surf", "Surf", "Surf"] }
b = { species = "Tauros", moves = ["Strength"], script = ["Strength"] }
"#;

/// It has enough states to be shared among threads.
const BUSY: &str = r#"rules = "tcod"
a = { species = "Ampharos", moves = ["Discharge"], script = ["Discharge"] }
b = { species = "Persian", moves = ["Slash", "Body Slam"], script = ["Slash", "Body Slam"] }
"#;

fn figure(desk: &Desk, folder: &str, column: &str) -> f64 {
    desk.rows(&format!("{folder}/win_rates.csv"))[0][column].parse().unwrap()
}

#[test]
fn a_duel_that_hangs_on_one_roll_has_that_rolls_odds() {
    let desk = Desk::with(&[("race.toml", RACE)]);
    let summary = desk.output("exact race.toml");
    assert!(summary.contains("80.00%") && summary.contains("Every outcome of the dice was followed."), "{summary}");
    assert!((figure(&desk, "results/race-exact", "a_win_rate") - 0.8).abs() < 1e-9);
    assert_eq!(figure(&desk, "results/race-exact", "error_bound"), 0.0);
    assert_eq!(desk.rows("results/race-exact/lengths.csv")[0]["probability"], "1.000000000000");
    assert!(desk.files("results/race-exact").contains_key("manifest.json"));
}

#[test]
fn the_files_are_the_same_bytes_at_any_thread_count() {
    let desk = Desk::with(&[("busy.toml", BUSY)]);
    let [one, three] = [1, 3].map(|threads| {
        assert_eq!(desk.output(&format!("exact busy.toml --quiet --threads {threads} --out out{threads}")), "");
        let mut files = desk.files(&format!("out{threads}"));
        files.remove("manifest.json");
        files
    });
    assert!(figure(&desk, "out1", "peak_states") > 2048.0);
    assert_eq!(one, three);
}

#[test]
fn a_run_lands_on_the_exact_odds_of_a_changed_rule() {
    let desk = Desk::with(&[("sleep.toml", SLEEP)]);
    desk.output("exact sleep.toml --out before");
    desk.output("exact sleep.toml --set sleep.decay=20 --out after");
    desk.output("run sleep.toml --set sleep.decay=20 --battles 50k --out sampled");
    let [before, after, sampled] = ["before", "after", "sampled"].map(|folder| figure(&desk, folder, "a_win_rate"));
    assert!((sampled - after).abs() < 0.009 && (before - after).abs() > 0.02, "{before} {after} {sampled}");
}

#[test]
fn a_duel_past_the_limit_stops_writes_nothing_and_points_to_run() {
    let desk = Desk::with(&[("duel.toml", DUEL)]);
    let refusal = desk.refusal("exact duel.toml --max-states 1k --set sleep.decay=10");
    assert!(refusal.contains("over 1,000 live states"), "{refusal}");
    assert!(refusal.contains("asbsim run duel.toml --set sleep.decay=10"), "{refusal}");
    assert_eq!(desk.files(".").len(), 1);
}

#[test]
fn teams_and_rosters_are_refused() {
    let desk = Desk::with(&[]);
    assert!(desk.refusal("exact doubles").contains("one Pokémon against one, and this battle has"));
    assert!(desk.refusal("exact round-robin").contains("this is a roster of"));
}

#[test]
fn an_error_allowance_must_be_small() {
    assert!(Desk::with(&[]).refusal("exact sleep-decay --max-error 0.5").contains("from 0 to 0.01"));
}
