//! The vote's intervals and verdicts keep their promises on cases of known truth.

mod cases;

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
