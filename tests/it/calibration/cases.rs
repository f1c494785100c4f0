//! These votes have a known true effect, and are repeated over many seeds. The test runs a few, and
//! `benches/calibration.rs` many.
//!
//! In each duel Hitmonlee has 1 health and one turn, and wins only if Double Kick's crits add 2 damage or more. That
//! takes the one crit roll under `once`, and both under `per-hit`. So its score is a crit chance, or that squared.

use std::path::{Path, PathBuf};

use asbsim::{Options, Verdict};

pub struct Case {
    pub name: &'static str,
    /// These are the crit chances under NO and under YES, in percent.
    chances: [f64; 2],
    is_per_hit_under_yes: bool,
    matchups: usize,
}

#[derive(Debug)]
pub struct Calibration {
    pub true_delta: f64,
    /// In this share of votes, every interval held the truth.
    pub coverage: f64,
    /// This share of votes had a verdict of either kind of shift. No case's true effect is beyond the margin.
    pub false_shifts: f64,
    pub mean_battles: f64,
}

/// `margin` is in points.
pub fn cases(margin: f64) -> [Case; 6] {
    let case = |name, chances, is_per_hit_under_yes, matchups| Case { name, chances, is_per_hit_under_yes, matchups };
    [
        case("no effect, flips both ways", [25.0, 50.0], true, 1),
        case("on the margin, flips both ways", [25.0 - margin, 50.0], true, 1),
        case("on the margin, flips one way", [20.0, 20.0 + margin], false, 1),
        case("rare flips", [20.0, 20.0 + margin / 50.0], false, 1),
        case("10 matchups on the margin", [20.0, 20.0 + margin], false, 10),
        case("10 matchups with rare flips", [20.0, 20.0 + margin / 10.0], false, 10),
    ]
}

fn duel(foe: usize) -> String {
    format!(
        "rules = 'tcod'
         a = {{ species = 'Hitmonlee', moves = ['Double Kick'], policy = 'random', health = 1 }}
         b = {{ species = 'Machamp', name = 'Foe {foe}', moves = ['Aerial Ace'], policy = 'random', health = 9 }}"
    )
}

impl Case {
    fn true_delta(&self) -> f64 {
        let [no, yes] = self.chances.map(|percent| percent / 100.0);
        (if self.is_per_hit_under_yes { yes * yes } else { yes }) - no
    }

    fn write_slate(&self, folder: &Path, margin: f64) -> PathBuf {
        let files: Vec<String> = (0..self.matchups).map(|foe| format!("duel-{foe}.toml")).collect();
        files.iter().enumerate().for_each(|(foe, file)| std::fs::write(folder.join(file), duel(foe)).unwrap());
        let ([no, yes], rule) = (self.chances, if self.is_per_hit_under_yes { "per-hit" } else { "once" });
        let slate = format!(
            "rules = 'tcod'
             margin = {margin}
             scenarios = {files:?}
             [[item]]
             id = 'case'
             no = {{ crit.domains = [{no:.4}] }}
             yes = {{ crit.domains = [{yes:.4}], crit.multi_hit = '{rule}' }}"
        );
        std::fs::write(folder.join("slate.toml"), slate).unwrap();
        folder.join("slate.toml")
    }

    /// Each vote stops by itself, as a user's would.
    pub fn calibrate(&self, margin: f64, votes: u64) -> Calibration {
        let folder = tempfile::tempdir().unwrap();
        let (slate, true_delta) = (self.write_slate(folder.path(), margin), self.true_delta());
        let (mut covered, mut shifts, mut battles) = (0, 0, 0);
        for seed in 0..votes {
            let report = asbsim::vote(&slate, &Options::default().seed(seed)).unwrap();
            let item = &report.items[0];
            let holds_truth = |shift: &asbsim::Shift| {
                let truth = if shift.side == "Hitmonlee" { true_delta } else { -true_delta };
                (shift.delta.low..=shift.delta.high).contains(&truth)
            };
            covered += u64::from(item.matchups.iter().chain(&item.sides).all(holds_truth));
            shifts += u64::from(matches!(item.verdict, Verdict::Shifts | Verdict::ShiftsSomeMatchups));
            battles += report.battles;
        }
        let share = |count: u64| count as f64 / votes as f64;
        Calibration { true_delta, coverage: share(covered), false_shifts: share(shifts), mean_battles: share(battles) }
    }
}
