//! These votes are on small duels under strong play. The truth is the change under perfect play, from `asbsim exact`.

use std::path::Path;
use std::process::Command;

use asbsim::{Options, Verdict};

const SETS: [(&str, [&str; 2]); 9] = [
    ("Hariyama", ["Dynamic Punch", "Fake Out"]),
    ("Starmie", ["Hydro Pump", "Thunder Wave"]),
    ("Arcanine", ["Fire Blast", "Extreme Speed"]),
    ("Roserade", ["Sludge Bomb", "Sleep Powder"]),
    ("Sandslash", ["Slash", "Swords Dance"]),
    ("Lanturn", ["Thunder", "Confuse Ray"]),
    ("Mamoswine", ["Icicle Crash", "Ice Shard"]),
    ("Kangaskhan", ["Mega Punch", "Sucker Punch"]),
    ("Sableye", ["Shadow Claw", "Will-O-Wisp"]),
];
/// The first is a hair, which must never be a shift.
const CHANGES: [&str; 4] = ["crit.domains=[5.05]", "crit.domains=[25]", "damage.divisor=8", "chill.restores=3"];
const NO: &str = "crit.domains=[5]";

#[derive(Debug, Default)]
pub struct Calibration {
    pub votes: u32,
    /// This many intervals held the change under perfect play.
    pub covered: u32,
    /// This many verdicts were shifts where that change is within the margin, and this many of those were on the hair.
    pub false_shifts: u32,
    pub shifts_of_a_hair: u32,
}

fn duel(number: usize) -> String {
    let side = |key: &str, (species, moves): (&str, [&str; 2]), health: usize| {
        format!(
            "{key} = {{ species = '{species}', moves = {moves:?}, health = {health}, energy = {} }}\n",
            20 + number % 9
        )
    };
    let (first, second) = (number % SETS.len(), (number + 1 + number / SETS.len() % (SETS.len() - 1)) % SETS.len());
    let sides = side("a", SETS[first], 18 + number * 5 % 11) + &side("b", SETS[second], 18 + number * 7 % 11);
    format!("rules = 'tcod'\nset = {{ battle.max_rounds = 2, {NO} }}\n{sides}")
}

fn perfect_score(folder: &Path, change: &str) -> f64 {
    let arguments = ["exact", "duel.toml", "--play", "optimal", "--set", change, "--quiet", "--out", "exact"];
    let output = Command::new(env!("CARGO_BIN_EXE_asbsim")).current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut rows = csv::Reader::from_path(folder.join("exact/win_rates.csv")).unwrap();
    let row: std::collections::BTreeMap<String, String> = rows.deserialize().next().unwrap().unwrap();
    row["a_score"].parse().unwrap()
}

pub fn calibrate(duels: usize) -> Calibration {
    let (folder, mut found) = (tempfile::tempdir().unwrap(), Calibration::default());
    let items =
        CHANGES.iter().enumerate().map(|(id, change)| format!("[[item]]\nid = 'c{id}'\nyes = {{ {change} }}\n"));
    let (slate, text) = (folder.path().join("slate.toml"), "rules = 'tcod'\nscenarios = ['duel.toml']\n".to_owned());
    std::fs::write(&slate, text + &items.collect::<String>()).unwrap();
    for number in 0..duels {
        std::fs::write(folder.path().join("duel.toml"), duel(number)).unwrap();
        let report = asbsim::vote(&slate, &Options::default().seed(number as u64)).unwrap();
        let under_no = perfect_score(folder.path(), NO);
        for (item, change) in report.items.iter().zip(CHANGES) {
            let (truth, delta) = (perfect_score(folder.path(), change) - under_no, item.matchups[0].delta);
            let is_false_shift = item.verdict == Verdict::Shifts && truth.abs() <= 0.01;
            found.votes += 1;
            // The solver's figures have nine decimals.
            found.covered += u32::from((delta.low - 1e-8..=delta.high + 1e-8).contains(&truth));
            found.false_shifts += u32::from(is_false_shift);
            found.shifts_of_a_hair += u32::from(is_false_shift && change == CHANGES[0]);
        }
    }
    found
}
