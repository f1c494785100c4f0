//! This benchmark measures coverage and false `shifts` over many seeded votes of known truth: `cargo bench --bench
//! calibration [VOTES]`.

#[path = "../tests/it/calibration/cases.rs"]
mod cases;
#[path = "../tests/it/calibration/perfect_play.rs"]
mod perfect_play;
#[path = "../tests/it/calibration/sampling.rs"]
mod sampling;

const MARGIN: f64 = 1.0;
const USUAL_VOTES: u64 = 1000;

const SMALL_DUELS: usize = 36;

const SAMPLED_VOTES: u64 = 100;

fn main() {
    for change in sampling::CHANGES {
        let sampling::Coverage { pokemon, kinds, spread } = sampling::calibrate(change, SAMPLED_VOTES, 500);
        println!(
            "{change}, on 8 opponents of 39: coverage {pokemon} for Pokémon, {kinds} for kinds, {spread} for the spread"
        );
    }
    let perfect_play::Calibration { votes, covered, false_shifts, shifts_of_a_hair } =
        perfect_play::calibrate(SMALL_DUELS);
    println!(
        "{votes} votes on {SMALL_DUELS} small duels under strong play: {covered} held the change under perfect play"
    );
    println!("{false_shifts} were false shifts, and {shifts_of_a_hair} of those on a hair\n");
    let votes = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(USUAL_VOTES);
    println!("{votes} votes a case, at a margin of {MARGIN} point and the default precision");
    println!("{:<34}{:>12}{:>10}{:>14}{:>10}", "case", "true points", "coverage", "false shifts", "battles");
    for case in cases::cases(MARGIN) {
        let found = case.calibrate(MARGIN, votes);
        let [truth, coverage, shifts] =
            [found.true_delta, found.coverage, found.false_shifts].map(|share| share * 100.0);
        println!("{:<34}{truth:>12.2}{coverage:>9.1}%{shifts:>13.1}%{:>10.0}", case.name, found.mean_battles);
    }
}
