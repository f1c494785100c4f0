//! These strategies make random duels that the kernel covers: any of its moves, any kind of policy, and any rule
//! values.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::battle::tests::arbitrary::{Case, Perks, cases, is_common, moves_where, set_with, with_tables};
use crate::battle::tests::record::compile;
use crate::battle::tests::written;
use crate::dex::MoveData;
use crate::kernel::Coverage;
use crate::scenario::tests::{text_of, try_scenario};

/// `MOVE` stands for one of the set's own.
const CONDITIONS: [&str; 30] = [
    "it works",
    "it works",
    "it knocks out",
    "I can afford it",
    "my health is under 60",
    "the foe's health is over 45",
    "my energy is at most 70",
    "my attack stage is under 1",
    "the foe's speed stage is 0",
    "my turns are over 2",
    "my Chills are 0",
    "my recoveries are under 2",
    "my switches are 0",
    "I am statused",
    "the foe is not asleep",
    "the foe is not confused",
    "the foe is seeded",
    "I have no Reflect",
    "I have no substitute",
    "the foe is not taunted",
    "the foe has Spikes",
    "I am faster",
    "I am slower",
    "my last move is not MOVE",
    "the weather is clear",
    "the weather is rain",
    "the action is 2",
    "the round is under 3",
    "I order first",
    "the foe orders an attack",
];

const SUBSTITUTIONS: [&str; 5] = [
    "MOVE if MOVE fails",
    "MOVE then MOVE if MOVE succeeds when ordering second",
    "MOVE if the effect of MOVE fails",
    "MOVE if the effect of MOVE succeeds",
    "MOVE then MOVE if the foe orders Chill",
];

/// These moves need each other to do much, so they must often meet.
const INTERLOCKED: [&str; 22] = [
    "Rest",
    "Sleep Talk",
    "Snore",
    "Spore",
    "Protect",
    "Endure",
    "King's Shield",
    "Spiky Shield",
    "Feint",
    "Counter",
    "Metal Burst",
    "Assurance",
    "Fly",
    "Thunder",
    "Outrage",
    "High Jump Kick",
    "Substitute",
    "Taunt",
    "Geomancy",
    "Safeguard",
    "Flare Blitz",
    "Giga Drain",
];

/// The kernel plays these in a turn, or they bear on those that it does. Most others it only folds into its tables.
const PLAYED_ABILITIES: [&str; 18] = [
    "Intimidate",
    "Sturdy",
    "Early Bird",
    "Insomnia",
    "Guts",
    "Sheer Force",
    "Mold Breaker",
    "Infiltrator",
    "Clear Body",
    "Rock Head",
    "Magic Guard",
    "Static",
    "Cute Charm",
    "Effect Spore",
    "Aftermath",
    "Weak Armor",
    "Water Absorb",
    "Sap Sipper",
];

/// Asks the kernel itself, so that a move that is added to its list is tested from then on.
fn covered_moves(keep: impl Fn(&MoveData) -> bool) -> Vec<String> {
    let is_covered = |name: &String| {
        let text = text_of("tcod", "singles", &[&format!("Mew: {name}"), "Ditto: Pound"]);
        try_scenario(&text).is_ok_and(|(scenario, _)| Coverage::of(&compile(&scenario)).is_some())
    };
    moves_where(keep).into_iter().filter(is_covered).collect()
}

/// Returns lines with a move of the set in each place of `MOVE`.
fn filled(lines: Vec<String>, moves: &[String], picks: &[Index]) -> Vec<String> {
    let mut names = picks.iter().cycle().map(|pick| pick.get(moves).as_str());
    let mut fill = |line: String| {
        line.split("MOVE").map(str::to_owned).reduce(|head, tail| head + names.next().unwrap() + &tail).unwrap()
    };
    lines.into_iter().map(&mut fill).collect()
}

#[derive(Clone, Copy)]
pub enum Players {
    Any,
    /// A strategy can take the built-in player's place.
    MostlyBuiltIn,
}

fn orders(players: Players) -> impl Strategy<Value = String> {
    // Plain attacks are most of the moves, so the others are drawn more often than their share.
    let [plain, status, unusual] =
        [covered_moves(is_common), covered_moves(|data| !data.is_attack()), covered_moves(|data| !is_common(data))];
    let lasting = covered_moves(|data| !is_common(data) && !data.is_attack());
    let any_move = prop_oneof![select(plain), select(status), select(unusual), select(lasting)];
    let interlocked = select(&INTERLOCKED[..]).prop_map(str::to_owned);
    let moves = prop_oneof![vec(any_move.clone(), 1..6), vec(prop_oneof![1 => any_move, 2 => interlocked], 1..6)];
    let line = vec(select(&CONDITIONS[..]), 1..3).prop_map(|tests| format!("MOVE if {}", tests.join(" and ")));
    let substitutions = vec(select(&SUBSTITUTIONS[..]).prop_map(str::to_owned), 0..2);
    let kinds =
        select(if matches!(players, Players::Any) { &[0, 1, 2, 3, 4, 5, 6, 7][..] } else { &[0, 1, 3, 3, 3, 3, 3, 5] });
    (moves, kinds, vec(line, 1..5), substitutions, vec(any::<Index>(), 7)).prop_map(
        |(moves, kind, mut lines, substitutions, picks)| {
            lines.push("else MOVE".to_owned());
            let [lines, substitutions] = [lines, substitutions].map(|lines| filled(lines, &moves, &picks));
            let policy = match kind {
                0 => String::new(),
                1 | 2 => " | policy = 'random'".to_owned(),
                3 | 4 => " | policy = 'built-in'".to_owned(),
                5 | 6 => format!(" | policy = {lines:?}"),
                _ => format!(" | policy = {lines:?} | substitutions = {substitutions:?}"),
            };
            moves.join(", ") + &policy
        },
    )
}

pub fn covered_case() -> impl Strategy<Value = Case> {
    duels(Players::Any).prop_filter("the kernel covers it", |case| Coverage::of(&case.matchup()).is_some())
}

pub fn duels(players: Players) -> impl Strategy<Value = Case> {
    let leagues =
        vec!["tcod", "refcalc", "cap", "d20", "cap; orders.substitutions = true; combinations.allowed = true"];
    let duel = |perks| (Just("singles"), vec(set_with(orders(players), perks).boxed(), 2));
    let played = Perks::Named(
        &PLAYED_ABILITIES,
        &["Leftovers", "Life Orb", "Lum Berry", "Chesto Berry", "Rocky Helmet", "Mental Herb"],
    );
    let written = with_tables(leagues.clone(), duel(Perks::Named(&written::ABILITIES, &written::ITEMS)));
    prop_oneof![2 => cases(leagues.clone(), duel(Perks::Any), 2), 2 => cases(leagues, duel(played), 2), 1 => written]
}
