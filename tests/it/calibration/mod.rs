//! The vote's intervals and verdicts keep their promises on cases of known truth.

mod cases;
mod perfect_play;
mod sampling;

const MARGIN: f64 = 10.0;
const VOTES: u64 = 60;

#[test]
fn intervals_cover_the_truth_and_shifts_are_seldom_false() {
    for case in cases::cases(MARGIN) {
        let found = case.calibrate(MARGIN, VOTES);
        let context =
            format!("{}, truly {}, at {} battles: {found:?}", case.name, found.true_delta, found.mean_battles);
        assert!(found.coverage >= 0.95, "{context}");
        assert!(found.false_shifts <= 0.05, "{context}");
    }
}

#[test]
fn intervals_under_strong_play_cover_the_change_under_perfect_play() {
    let found = perfect_play::calibrate(1);
    assert!(found.covered == found.votes && found.false_shifts + found.shifts_of_a_hair == 0, "{found:?}");
}

#[test]
fn intervals_on_a_sample_of_opponents_cover_the_whole_round_robin() {
    for change in sampling::CHANGES {
        let found = sampling::calibrate(change, 5, 64);
        assert!(found.pokemon.min(found.kinds).min(found.spread) >= 0.8, "{change}: {found:?}");
    }
}
