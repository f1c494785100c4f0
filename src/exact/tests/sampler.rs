//! These tests check the sampler against `exact`.
//! Both play the same rules, so any difference between them lies in the dice.

use std::collections::HashMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::battle::{Dice, Purpose, Roll, Stream};
use crate::matchup::Chance;
use crate::run::{Detail, Effort, Run};
use crate::tally::BattleRow;
use crate::trainer::play_one;

const BATTLES: u64 = 100_000;
/// Fair dice would fail a comparison this seldom.
const LEVEL: f64 = 1e-4;

const DUELS: [&str; 6] = [
    SLEEP,
    // This duel rolls for every purpose of a common turn, with a speed tie and random orders.
    r#"rules = "tcod"
       a = { species = "Tauros", health = 20, moves = ["Tail Slap", "Thunder Wave", "Rock Slide"], policy = "random" }
       b = { species = "Gengar", health = 6, moves = ["Confuse Ray", "Thunder"], policy = "random" }
       [set]
       battle.max_rounds = 1"#,
    r#"rules = "tcod"
       a = { species = "Togekiss", gender = "M", health = 40, status = ["paralysis", "confusion"], moves = ["Air Slash"] }
       b = { species = "Miltank", gender = "F", health = 40, moves = ["Attract", "Headbutt"], script = ["Attract", "Headbutt"] }
       set = { battle.max_rounds = 2 }"#,
    r#"rules = "cap"
       set = { crit.multi_hit = "per-hit" }
       a = { species = "Breloom", health = 50, moves = ["Bullet Seed"], script = ["Bullet Seed"] }
       b = { species = "Mienshao", health = 60, moves = ["Triple Kick"], script = ["Triple Kick"] }"#,
    r#"rules = "cap"
       a = { species = "Gardevoir", health = 45, moves = ["Hypnosis", "Psychic"] }
       b = { species = "Snorlax", health = 45, moves = ["Body Slam", "Protect"], policy = "random" }
       set = { battle.max_rounds = 2 }"#,
    r#"rules = "d20"
       a = { species = "Tauros", health = 50, status = "burn", moves = ["Strength"], script = ["Strength"] }
       b = { species = "Milotic", health = 40, moves = ["Surf"], script = ["Surf"] }
       set = { battle.max_rounds = 4 }"#,
];

fn end_of(row: &BattleRow) -> End {
    End { outcome: row.outcome, winner_health: row.winner().map_or(0, |side| row.health[side]) }
}

/// Returns the end of each battle of a real run.
fn run(text: &str) -> Vec<End> {
    let (scenario, mut ends) = (scenario(text), Vec::new());
    let run = Run::new(
        &scenario,
        Effort {
            battles: Some(BATTLES),
            seed: Some(11),
            play: Some(crate::scenario::PlayLevel::Quick),
            ..Effort::default()
        },
        Detail::default(),
    );
    let mut keep = |_: usize, _: &Matchup, _, rows: &[BattleRow]| {
        ends.extend(rows.iter().map(end_of));
        Ok(())
    };
    run.play(&(), Some(&mut keep)).unwrap();
    ends
}

/// Returns the p-value of Pearson's test on one view of the ends. Cells that expect under 10 battles are pooled.
fn fit<K: Eq + std::hash::Hash>(solution: &Solution, sample: &[End], view: impl Fn(&End) -> K) -> f64 {
    let mut cells: HashMap<K, [f64; 2]> = HashMap::new();
    solution.ends.iter().for_each(|(end, share)| cells.entry(view(end)).or_default()[0] += share * sample.len() as f64);
    sample.iter().for_each(|end| cells.entry(view(end)).or_default()[1] += 1.0);
    if cells.values().any(|[expected, _]| *expected == 0.0) {
        return 0.0;
    }
    let (mut cells, rare): (Vec<_>, Vec<_>) = cells.into_values().partition(|[expected, _]| *expected >= 10.0);
    cells.sort_by(|a, b| a[0].total_cmp(&b[0]));
    cells[0] = rare.iter().fold(cells[0], |sum, cell| [sum[0] + cell[0], sum[1] + cell[1]]);
    let statistic = cells.iter().map(|[expected, seen]| (seen - expected).powi(2) / expected).sum();
    ChiSquared::new(cells.len() as f64 - 1.0).expect("the view has two cells or more").sf(statistic)
}

#[test]
fn runs_agree_with_exact_on_wins_lengths_and_the_joint_distribution_of_ends() {
    for text in DUELS {
        let (solution, sample) = (solve(&matchup(text), Limits { error: 1e-10, ..EVERYTHING }).unwrap(), run(text));
        let wins = fit(&solution, &sample, |end| end.outcome.verdict);
        let lengths = fit(&solution, &sample, |end| end.outcome.actions);
        let joint = fit(&solution, &sample, |end| *end);
        assert!(wins.min(lengths).min(joint) > LEVEL, "p is {wins}, {lengths} and {joint} for {text}");
    }
}

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// Every uncertain chance is a twentieth too small.
    Biased,
    /// Both sides read one slot's rolls.
    SharedBetweenSides,
    /// Every chance of a turn reads the accuracy roll.
    SharedWithinTurn,
}

struct Faulty<D>(D, Fault);

impl<D: Dice> Dice for Faulty<D> {
    fn next_action(&mut self, slots: usize) {
        self.0.next_action(slots);
    }

    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        match self.1 {
            _ if chance.foregone().is_some() => self.0.chance(roll, chance),
            Fault::Biased => self.0.chance(roll, chance.and(Chance::percent(95))),
            Fault::SharedBetweenSides => self.0.chance(Roll { slot: 0, ..roll }, chance),
            Fault::SharedWithinTurn => self.0.chance(Roll { purpose: Purpose::Accuracy, index: 0, ..roll }, chance),
        }
    }

    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        self.0.pick(roll, choices)
    }
}

#[test]
fn the_comparison_catches_biased_and_correlated_dice() {
    let (matchup, solution) = (matchup(DUELS[3]), solved(DUELS[3]));
    for fault in [Fault::Biased, Fault::SharedBetweenSides, Fault::SharedWithinTurn] {
        let play = |battle| {
            let (outcome, fighters) =
                play_one(&matchup, &mut Faulty(Stream::new(11, matchup.key).dice(battle), fault), &mut ());
            End::new(outcome, &[fighters[0], fighters[1]])
        };
        let sample: Vec<End> = (0..BATTLES).map(play).collect();
        assert!(fit(&solution, &sample, |end| *end) < LEVEL, "{fault:?} passed");
    }
}
