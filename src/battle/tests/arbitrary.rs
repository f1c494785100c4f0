//! These strategies make random scenarios over every playable move, ability, item, format, league and rule value.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::record::compile;
use super::written;
use crate::dex::{Condition, Dex, Effect, MoveData, MoveModifier};
use crate::error::Place;
use crate::matchup::Matchup;
use crate::rules::tests::variations;
use crate::rules::{BUILT_IN, RuleSet, Schema};
use crate::scenario::Scenario;
use crate::scenario::tests::{text_of, try_changed};

const SWITCHES: [&str; 8] = [
    "combinations.allowed=true",
    "orders.substitutions=true",
    "orders.timing=round",
    "switching.method=command",
    "crit.multi_hit=per-hit",
    "damage_cap=40",
    "chill.limit=2",
    "battle.priority=false",
];

#[derive(Clone)]
pub struct Case {
    pub text: String,
    pub flags: Vec<String>,
    pub scenario: Scenario,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}", self.flags, self.text)
    }
}

impl Case {
    pub fn matchup(&self) -> Matchup {
        compile(&self.scenario)
    }

    /// Compiles the same sides under further changes, if they are still legal there.
    pub fn with(&self, more: &[String]) -> Option<Matchup> {
        try_changed(&self.text, &[&self.flags[..], more].concat()).ok().map(|(scenario, _)| compile(&scenario))
    }
}

/// Checks the same cases on every run. `ASBSIM_TEST_SCALE=50` tries fifty times as many.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let scale = std::env::var("ASBSIM_TEST_SCALE").map_or(1, |scale| scale.parse().expect("a whole number"));
    let (cases, max_local_rejects) = (cases * scale, Config::default().max_local_rejects * scale);
    let config =
        Config { cases, max_local_rejects, failure_persistence: None, max_shrink_iters: 300, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    runner.run(&strategy, test).unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn moves_where(keep: impl Fn(&MoveData) -> bool) -> Vec<String> {
    let dex = Dex::of_generation(6);
    let playable = dex.moves.iter().filter(|data| data.is_usable() && keep(data));
    playable
        .map(|data| format!("{}{}", data.name, if data.has(MoveModifier::ChosenType) { " [Ice]" } else { "" }))
        .collect()
}

pub fn is_common(data: &MoveData) -> bool {
    let is_rare = |effect| match effect {
        Effect::Inflict(_, condition) => !Condition::COMMON.contains(condition),
        Effect::Stages(..) | Effect::Drain(_) | Effect::Recoil(_) | Effect::Chill => false,
        _ => true,
    };
    data.modifiers.is_empty() && !data.does(is_rare)
}

/// Gives one of these values for a key of a set, or nothing.
fn perhaps(key: &'static str, values: Vec<String>) -> BoxedStrategy<String> {
    perhaps_at(0.3, key, values)
}

fn perhaps_at(odds: f64, key: &'static str, values: Vec<String>) -> BoxedStrategy<String> {
    let line = move |value: Option<String>| value.map(|value| format!(" | {key} = {value}")).unwrap_or_default();
    proptest::option::weighted(odds, select(values)).prop_map(line).boxed()
}

/// This says which abilities and items a set may draw.
#[derive(Clone, Copy)]
pub enum Perks {
    Folded,
    Any,
    Named(&'static [&'static str], &'static [&'static str]),
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(|name| serde_json::json!(name).to_string()).collect()
}

/// Gives a set in the notation of `text_of`.
fn set(moves: BoxedStrategy<String>, perks: Perks) -> impl Strategy<Value = String> {
    let policy = select(vec!["random", "random", "random", "built-in", "built-in", "strongest"]);
    set_with(
        (vec(moves, 1..6), policy).prop_map(|(moves, policy)| format!("{} | policy = '{policy}'", moves.join(", "))),
        perks,
    )
}

/// `orders` gives the part after the species.
pub fn set_with(orders: impl Strategy<Value = String>, perks: Perks) -> impl Strategy<Value = String> {
    let dex = Dex::of_generation(6);
    let (abilities, items) = match perks {
        Perks::Folded => (quoted(["Sniper", "Skill Link"]), quoted(["Scope Lens", "Silk Scarf", "Charcoal"])),
        Perks::Any => {
            let acting = dex.items.iter().filter(|item| !item.clauses.is_empty());
            (quoted(dex.abilities.names()), quoted(acting.map(|item| &*item.name)))
        }
        Perks::Named(abilities, items) => (quoted(abilities.iter().copied()), quoted(items.iter().copied())),
    };
    let extras = vec![
        perhaps_at(0.6, "ability", abilities),
        perhaps_at(0.5, "item", items),
        perhaps("nature", quoted(dex.natures.names())),
        perhaps("status", quoted(["sleep", "confusion", "attraction", "focus-energy"])),
        perhaps("stages", vec!["{ atk = 1, spe = -1 }".into(), "{ spd = -1, evasion = 1 }".into()]),
        perhaps("exp", vec!["9".into()]),
    ];
    let species = select(dex.species.names().map(str::to_owned).collect::<Vec<_>>());
    (species, orders, select(vec!['M', 'F']), extras).prop_map(|(species, orders, gender, extras)| {
        format!("{species}: {orders} | gender = '{gender}'{}", extras.concat())
    })
}

pub fn cases(
    leagues: Vec<&'static str>,
    lineups: impl Strategy<Value = (&'static str, Vec<String>)>,
    switches: usize,
) -> impl Strategy<Value = Case> {
    let keys: Vec<_> = Schema::get().keys().map(|(id, _)| id).collect();
    let changes = vec((select(keys), any::<Index>()), 0..8);
    let parts = (select(leagues), lineups, subsequence(&SWITCHES[..], 0..=switches), changes);
    parts.prop_filter_map("the values must fit each other", |(league, (format, sides), switches, changes)| {
        let rules = RuleSet::built_in(league, &Place::named("test")).ok()?;
        let varied = changes.iter().filter_map(|(id, choice)| {
            Some(variations(rules, *id)).filter(|flags| !flags.is_empty()).map(|flags| choice.get(&flags).clone())
        });
        let flags: Vec<String> = switches.into_iter().map(str::to_owned).chain(varied).collect();
        let text = text_of(league, format, &sides.iter().map(String::as_str).collect::<Vec<_>>());
        let (scenario, _) = try_changed(&text, &flags).ok()?;
        Some(Case { text, flags, scenario })
    })
}

/// Gives a case whose sets may have the entries of `written::tables`.
pub fn with_tables(
    leagues: Vec<&'static str>,
    lineups: impl Strategy<Value = (&'static str, Vec<String>)>,
) -> impl Strategy<Value = Case> {
    let tables = ["abilities", "items", "moves"].map(|table| format!("tables.{table}={table}.csv"));
    let parts = (select(leagues), lineups, subsequence(&SWITCHES[..], 0..=2), written::tables());
    parts.prop_filter_map("the entries must fit the sets", move |(league, (format, sides), switches, rows)| {
        let flags: Vec<String> = switches.into_iter().map(str::to_owned).chain(tables.clone()).collect();
        let text = text_of(league, format, &sides.iter().map(String::as_str).collect::<Vec<_>>()) + &rows;
        let (scenario, _) = try_changed(&text, &flags).ok()?;
        Some(Case { text, flags, scenario })
    })
}

pub fn any_case() -> impl Strategy<Value = Case> {
    // Most moves are plain attacks, so the others are drawn more often than their share.
    let moves = prop_oneof![select(moves_where(is_common)), select(moves_where(|data| !is_common(data)))];
    let own_moves = prop_oneof![moves.clone(), select(&written::MOVES[..]).prop_map(str::to_owned)];
    let own = set(own_moves.boxed(), Perks::Named(&written::ABILITIES, &written::ITEMS));
    let leagues = BUILT_IN.map(|(id, _)| id).to_vec();
    prop_oneof![
        3 => cases(leagues.clone(), lineups(set(moves.boxed(), Perks::Any).boxed()), 3),
        1 => with_tables(leagues, lineups(own.boxed())),
    ]
}

fn lineups(set: BoxedStrategy<String>) -> impl Strategy<Value = (&'static str, Vec<String>)> {
    let duel = ("singles", 2, 1, 1);
    let shapes = vec![
        duel,
        duel,
        duel,
        duel,
        ("singles", 2, 1, 3),
        ("doubles", 2, 2, 3),
        ("tag", 4, 1, 2),
        ("melee", 3, 1, 2),
        ("melee", 4, 1, 2),
        ("dungeon", 2, 1, 3),
    ];
    select(shapes).prop_flat_map(move |(format, sides, least, most)| {
        (Just(format), vec(vec(set.clone(), least..=most).prop_map(|team| team.join(" / ")), sides))
    })
}

/// Gives duels that mostly need none of the rare mechanisms.
pub fn common_case() -> impl Strategy<Value = Case> {
    let set = set(select(moves_where(is_common)).boxed(), Perks::Folded);
    cases(vec!["tcod", "refcalc", "cap"], (Just("singles"), vec(set, 2)), 0)
}
