//! The judge compares this engine with Pokémon Showdown's, on the situations that `data/tools/judge` has played there.
//!
//! Those need Node.js, so the test is ignored unless `benches/judge` runs it.

mod facts;
mod situation;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::BufRead;

use rayon::prelude::*;

use super::record::Log;
use crate::battle::*;
use crate::matchup::{Chance, Id, Matchup, MoveIndex, Order};
use crate::scenario::MAX_SLOTS;
use facts::{Fact, Facts};
use situation::{Action, Luck, Situation};

/// With this lot, every tie between two targets goes to the second, as Showdown's forced rolls have it.
const LAST_TARGETS: u32 = 1 + 6 + 36 + 216;

struct Forced {
    luck: Luck,
    /// Metronome picks the moves that it picked on Showdown.
    calls: VecDeque<u32>,
    has_tied: bool,
}

impl Dice for Forced {
    fn next_action(&mut self, _slots: usize) {}

    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        chance.to_f64()
            > match roll.purpose {
                Purpose::Accuracy => self.luck.accuracy,
                Purpose::Crit => self.luck.crit,
                _ => self.luck.effect,
            }
    }

    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        self.has_tied |= matches!(roll.purpose, Purpose::SpeedTie | Purpose::EventTie);
        match roll.purpose {
            Purpose::TargetTie => LAST_TARGETS,
            Purpose::CalledMove if choices > 100 => self.calls.pop_front().unwrap_or(0),
            _ => choices / 2,
        }
    }
}

type Judged<'m, 's, 'd> = Battle<'m, &'d mut dyn Dice, &'d mut dyn Observer, Teams<'s>, true>;

fn orders_of(battle: &Judged<'_, '_, '_>, action: &Action) -> [Order; MAX_SLOTS] {
    let mut orders = [Order::default(); MAX_SLOTS];
    for given in action.orders.iter().filter(|given| battle.on_field().contains(Id(given.who))) {
        let (who, target) = (Id(given.who), Id(given.target));
        let combatant = battle.combatant(who);
        orders[battle.slot_of(who)] = match &given.name {
            Some(name) => Order::of_move(combatant.version_of(name).unwrap_or(combatant.chill), target),
            None => Order::switch_to(target),
        };
    }
    orders
}

/// Plays to the end of an action, and returns false if the battle ends first. A team's bench holds one Pokémon.
fn play_action(battle: &mut Judged<'_, '_, '_>, action: &Action) -> bool {
    loop {
        let reply = match battle.decision() {
            Decision::Nobody => Reply::Nothing,
            Decision::Orders => Reply::Orders(orders_of(battle, action)),
            _ => Reply::Orders(std::array::from_fn(|slot| {
                let legal = if slot < battle.slots().len() { battle.legal_orders(slot) } else { Vec::new() };
                legal.first().copied().unwrap_or_default()
            })),
        };
        if battle.step(reply).is_break() {
            return false;
        }
        if battle.decision() == Decision::Nobody {
            return true;
        }
    }
}

fn metronome_calls(matchup: &Matchup, action: &Action) -> VecDeque<u32> {
    let Some(Fact::Text(moves)) = action.facts.get("moves") else { return VecDeque::new() };
    let uses: Vec<(&str, &str)> = moves.split("; ").filter_map(|it| it.split_once(' ')).collect();
    let place = |pair: &[(&str, &str)]| {
        let moves = matchup.fighters[pair[0].0.parse::<usize>().ok()?].moves.iter().enumerate();
        let mut pool = moves.filter(|(place, it)| it.original == MoveIndex::at(*place) && it.data.is_in_metronome());
        pool.position(|(_, it)| *it.data.name == *pair[1].1).map(|place| place as u32)
    };
    uses.windows(2).filter(|pair| pair[0].1 == "Metronome").filter_map(place).collect()
}

/// Returns how many actions agreed, or else the first that did not. Showdown breaks a tie of speeds its own way, so
/// one ends the comparison.
fn compare(situation: &Situation, matchup: &Matchup) -> Result<usize, String> {
    let mut state = OwnedState::start(matchup);
    for (number, action) in situation.actions.iter().enumerate() {
        let mut dice = Forced { luck: situation.luck, calls: metronome_calls(matchup, action), has_tied: false };
        let mut log = Log::default();
        let mut battle: Judged<'_, '_, '_> = Battle::new(Position::new(matchup, state.lend()), &mut dice, &mut log);
        let goes_on = play_action(&mut battle, action);
        let mut ours = facts::of_state(&battle.position);
        state = battle.state.with_parts(battle.state.slots, battle.fighters().to_vec(), battle.state.counters.to_vec());
        ours.append(&mut facts::of_events(matchup, &log.0));
        if dice.has_tied {
            return Ok(number);
        }
        let differences =
            if goes_on { facts::differences(&action.facts, &ours) } else { vec!["ours ended".to_owned()] };
        if !differences.is_empty() {
            return Err(format!("action {number}: {}\n    {}", differences.join(" | "), situation.sketch(number)));
        }
        carry_over_health(&action.facts, &mut state);
    }
    Ok(situation.actions.len())
}

/// Rounding must not add up from action to action.
fn carry_over_health(theirs: &Facts, state: &mut OwnedState) {
    for (who, fighter) in state.fighters.iter_mut().enumerate() {
        if let Some(Fact::Number(health)) = theirs.get(&format!("health {who}")) {
            fighter.health = *health as i32;
        }
    }
}

struct Verdict {
    subject: String,
    compared: Result<usize, String>,
    cut_by: Option<String>,
    /// The situation is for an ability or an item, and fails without it.
    depends_on_subject: Option<bool>,
}

fn judge(line: &str) -> Verdict {
    let situation: Situation = serde_json::from_str(line).expect("the script writes situations");
    let played = std::panic::catch_unwind(|| compare(&situation, &situation.matchup()));
    let compared = played.unwrap_or_else(|_| Err("panicked".to_owned()));
    let idle = compared.is_ok().then(|| situation.with_idle_subject()).flatten();
    let depends_on_subject = idle.map(|matchup| compare(&situation, &matchup).is_err());
    let name = format!("{} (generation {}, seed {})", situation.subject, situation.generation, situation.seed);
    let compared = compared.map_err(|fault| format!("{name} {fault}"));
    Verdict { subject: situation.subject, compared, cut_by: situation.cut, depends_on_subject }
}

#[test]
#[ignore = "it needs the situations that `benches/judge` has Showdown play"]
fn showdown_agrees() {
    let file =
        std::fs::File::open(std::env::var("ASBSIM_SITUATIONS").expect("a file of situations")).expect("the file");
    let lines = std::io::BufReader::new(file).lines().map(|line| line.expect("text"));
    let verdicts: Vec<Verdict> = lines.collect::<Vec<_>>().par_iter().map(|line| judge(line)).collect();
    let faults: Vec<&String> = verdicts.iter().filter_map(|it| it.compared.as_ref().err()).collect();
    faults.iter().for_each(|fault| println!("{fault}"));
    let actions: usize =
        verdicts.iter().filter_map(|it| it.compared.as_ref().ok()).map(|it| it.saturating_sub(1)).sum();
    println!("{} situations, {actions} actions compared, {} disagree", verdicts.len(), faults.len());
    let mut cuts = BTreeMap::<&str, usize>::new();
    verdicts.iter().filter_map(|it| it.cut_by.as_deref()).for_each(|name| *cuts.entry(name).or_default() += 1);
    println!("Cut short by a listed difference: {cuts:?}");
    let with =
        |wanted| verdicts.iter().filter(|it| it.depends_on_subject == Some(wanted)).map(|it| &*it.subject).collect();
    let (shown, unshown): (BTreeSet<&str>, BTreeSet<&str>) = (with(true), with(false));
    println!("{} abilities and items were seen to work, and these were not: {:?}", shown.len(), &unshown - &shown);
    assert!(faults.is_empty() && actions > verdicts.len());
}
