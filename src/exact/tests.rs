mod merging;
mod sampler;

use super::*;
use crate::battle::Verdict;
use crate::player;
use crate::scenario::tests::scenario;

const EVERYTHING: Limits = Limits { states: usize::MAX, error: 0.0 };

fn matchup(text: &str) -> Matchup {
    let scenario = scenario(text);
    player::prepare(&scenario.league, &scenario.lineups.pairing(0))
}

fn solve(matchup: &Matchup, limits: Limits) -> Result<Solution, TooManyStates> {
    Solver::new(matchup, limits).expect("it is a duel").solve(|_| {})
}

fn solved(text: &str) -> Solution {
    solve(&matchup(text), EVERYTHING).expect("there is no limit")
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-8, "{found} is not {expected}");
}

const SLEEP: &str = r#"
    rules = "tcod"
    a = { species = "Milotic", moves = ["Hypnosis", "Surf"], script = ["Hypnosis", "Surf", "Surf", "Surf", "Surf"] }
    b = { species = "Tauros", moves = ["Strength"], script = ["Strength"] }
"#;

#[test]
fn a_race_to_the_first_hit_has_the_odds_of_a_geometric_series() {
    let solution = solved(
        r#"
        rules = "tcod"
        set = { energy.start = 5000 }
        a = { species = "Starmie", health = 1, moves = ["Hydro Pump"], script = ["Hydro Pump"] }
        b = { species = "Slowbro", health = 1, moves = ["Hydro Pump"], script = ["Hydro Pump"] }
        "#,
    );
    let both_miss = 0.2 * 0.2;
    assert_near(solution.of(Verdict::Won(0)), 0.8 / (1.0 - both_miss));
    assert_near(solution.mean_actions(), 1.0 / (1.0 - both_miss));
    assert_near(solution.lengths()[&2], both_miss * (1.0 - both_miss));
}

#[test]
fn a_mirror_match_is_even_and_its_probabilities_sum_to_one() {
    let side = r#"{ species = "Tauros", health = 20, moves = ["Strength", "Rock Slide"], policy = "random" }"#;
    let solution = solved(&format!("rules = 'tcod'\nset.battle.max_rounds = 2\na = {side}\nb = {side}"));
    assert_near(solution.of(Verdict::Won(0)), solution.of(Verdict::Won(1)));
    assert_near(solution.probability(|_| true), 1.0);
}

#[test]
fn a_duel_that_nobody_can_win_times_out_for_certain() {
    let side = r#"{ species = "Tauros", moves = ["Chill"], script = ["Chill"] }"#;
    let solution = solved(&format!("rules = 'tcod'\na = {side}\nb = {side}"));
    assert_eq!((solution.of(Verdict::Timeout), solution.mean_actions()), (1.0, 300.0));
}

/// The figures come from 14 million battles on two separate implementations of the rules.
#[test]
fn the_sleep_duel_agrees_with_other_implementations() {
    let solution = solved(SLEEP);
    assert!((solution.of(Verdict::Won(0)) - 0.617172).abs() < 0.0005);
    assert!((solution.mean_actions() - 11.99688).abs() < 0.001);
}

#[test]
fn pruning_stays_within_its_allowance_and_its_bounds_cover_the_truth() {
    let (whole, pruned) = (solved(SLEEP), solve(&matchup(SLEEP), Limits { error: 0.01, ..EVERYTHING }).unwrap());
    assert_eq!(whole.pruned, 0.0);
    assert!(pruned.pruned > 0.001 && pruned.pruned <= 0.01 && pruned.peak_states < whole.peak_states);
    assert_near(pruned.probability(|_| true) + pruned.pruned, 1.0);
    for verdict in [Verdict::Won(0), Verdict::Won(1)] {
        assert!((0.0..=pruned.pruned).contains(&(whole.of(verdict) - pruned.of(verdict))));
    }
    assert!((whole.mean_actions() - pruned.mean_actions()).abs() <= pruned.mean_actions_error());
}

#[test]
fn the_limit_on_live_states_stops_a_duel_exactly_when_it_is_passed() {
    let (matchup, peak) = (matchup(SLEEP), solved(SLEEP).peak_states);
    assert!(solve(&matchup, Limits { states: peak, ..EVERYTHING }).is_ok());
    let outgrown = solve(&matchup, Limits { states: peak - 1, ..EVERYTHING }).unwrap_err();
    assert!(outgrown.action > 1 && outgrown.undecided > 0.0);
}

#[test]
fn equal_hit_counts_are_one_path_and_a_sure_hit_is_no_fork() {
    let matchup = matchup(
        r#"
        rules = "tcod"
        set = { crit.domains = [0, 0, 0, 0, 0] }
        a = { species = "Breloom", moves = ["Bullet Seed"], script = ["Bullet Seed"] }
        b = { species = "Snorlax", moves = ["Chill"], script = ["Chill"] }
        "#,
    );
    let (stepper, mut dice, mut paths) = (Stepper::<true>(&matchup), Branches::new(&matchup), Vec::new());
    dice.follow(|dice| {
        let mut state = stepper.begin(&mut *dice);
        assert!(stepper.play_action(&mut state, &mut *dice, ()).is_continue());
        paths.push(dice.probability());
    });
    assert_eq!(paths, [1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0, 1.0 / 6.0]);
}
