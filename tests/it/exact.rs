//! These tests run `asbsim exact` as its user does.

use crate::support::{DUEL, Sandbox};

const RACE: &str = r#"rules = "tcod"
a = { species = "Starmie", health = 1, moves = ["Hydro Pump"], script = ["Hydro Pump"] }
b = { species = "Slowbro", health = 1, moves = ["Surf"], script = ["Surf"] }
"#;

const SLEEP: &str = r#"rules = "tcod"
a = { species = "Milotic", moves = ["Hypnosis", "Surf"], script = ["Hypnosis", "Surf", "Surf", "Surf", "Surf"] }
b = { species = "Tauros", moves = ["Strength"], script = ["Strength"] }
"#;

/// This duel has enough states to be shared among threads.
const BUSY: &str = r#"rules = "tcod"
a = { species = "Ampharos", moves = ["Discharge"], script = ["Discharge"] }
b = { species = "Persian", moves = ["Slash", "Body Slam"], script = ["Slash", "Body Slam"] }
"#;

fn figure(sandbox: &Sandbox, folder: &str, column: &str) -> f64 {
    sandbox.rows(&format!("{folder}/win_rates.csv"))[0][column].parse().unwrap()
}

#[test]
fn a_duel_that_hangs_on_one_roll_has_that_rolls_odds() {
    let sandbox = Sandbox::with(&[("race.toml", RACE)]);
    let summary = sandbox.output("exact race.toml");
    assert!(summary.contains("80.00%") && summary.contains("Every outcome of the dice was followed."), "{summary}");
    assert!((figure(&sandbox, "results/race-exact", "a_win_rate") - 0.8).abs() < 1e-9);
    assert_eq!(figure(&sandbox, "results/race-exact", "error_bound"), 0.0);
    assert_eq!(sandbox.rows("results/race-exact/lengths.csv")[0]["probability"], "1.000000000000");
    assert!(sandbox.files("results/race-exact").contains_key("manifest.json"));
}

#[test]
fn the_files_are_the_same_bytes_at_any_thread_count() {
    let sandbox = Sandbox::with(&[("busy.toml", BUSY)]);
    let [one, three] = [1, 3].map(|threads| {
        assert_eq!(sandbox.output(&format!("exact busy.toml --quiet --threads {threads} --out out{threads}")), "");
        let mut files = sandbox.files(&format!("out{threads}"));
        files.remove("manifest.json");
        files
    });
    assert!(figure(&sandbox, "out1", "peak_states") > 2048.0);
    assert_eq!(one, three);
}

#[test]
fn a_run_lands_on_the_exact_odds_of_a_changed_rule() {
    let sandbox = Sandbox::with(&[("sleep.toml", SLEEP)]);
    sandbox.output("exact sleep.toml --out before");
    sandbox.output("exact sleep.toml --set sleep.decay=20 --out after");
    sandbox.output("run sleep.toml --set sleep.decay=20 --battles 50k --out sampled");
    let [before, after, sampled] = ["before", "after", "sampled"].map(|folder| figure(&sandbox, folder, "a_win_rate"));
    assert!((sampled - after).abs() < 0.009 && (before - after).abs() > 0.02, "{before} {after} {sampled}");
}

#[test]
fn a_duel_past_the_limit_stops_writes_nothing_and_points_to_run() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    let refusal = sandbox.refusal("exact duel.toml --max-states 1k --set sleep.decay=10");
    assert!(refusal.contains("over 1,000 live states"), "{refusal}");
    assert!(refusal.contains("asbsim run duel.toml --set sleep.decay=10"), "{refusal}");
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn teams_and_rosters_are_refused() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.refusal("exact doubles").contains("one Pokémon against one, and this battle has"));
    assert!(sandbox.refusal("exact round-robin").contains("this is a roster of"));
}

#[test]
fn an_error_allowance_must_be_small() {
    assert!(Sandbox::with(&[]).refusal("exact sleep-decay --max-error 0.5").contains("from 0 to 0.01"));
}

/// Perfect play gives Absol 0.919219, by backward induction in a separate implementation of the rules.
const SMALL: &str = r#"rules = "tcod"
set = { battle.max_rounds = 3 }
a = { species = "Absol", moves = ["Night Slash", "Swords Dance"], health = 25, energy = 31 }
b = { species = "Slowbro", moves = ["Surf", "Thunder Wave"], health = 25, energy = 22 }
"#;

#[test]
fn perfect_play_gives_the_same_bytes_on_any_threads_and_says_whose_it_is() {
    let sandbox = Sandbox::with(&[("small.toml", SMALL)]);
    let summary = sandbox.output("exact small.toml --play optimal --threads 1 --out one");
    assert!(summary.contains("With perfect play by Absol and Slowbro, Absol scores 91.92%."), "{summary}");
    assert!((figure(&sandbox, "one", "a_score") - 0.919219).abs() < 1e-6);
    sandbox.output("exact small.toml --play optimal --threads 3 --out three");
    assert_eq!(sandbox.files("one")["win_rates.csv"], sandbox.files("three")["win_rates.csv"]);
}

#[test]
fn perfect_play_is_refused_where_it_would_be_too_large_or_leave_out_substitutions() {
    let sandbox = Sandbox::with(&[("small.toml", SMALL)]);
    assert!(sandbox.refusal("exact small.toml --play optimal --max-states 50").contains("too large for perfect play"));
    let flags = "--set orders.timing=round --set orders.substitutions=true";
    assert!(sandbox.refusal(&format!("exact small.toml --play optimal {flags}")).contains("substitutions"));
}
