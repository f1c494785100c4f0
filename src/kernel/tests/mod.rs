//! These tests hold the kernel against the general engine, and its vector arithmetic against plain numbers.

mod arbitrary;
mod arithmetic;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;
use proptest::prelude::*;

use self::arbitrary::Players;
use super::{Block, Counter, Coverage, Observer, Recording};
use crate::battle::Stream;
use crate::battle::tests::arbitrary::{Case, check};
use crate::battle::tests::record::compile;
use crate::dex::Dex;
use crate::engine::{Engine, EnginePath};
use crate::matchup::Matchup;
use crate::network::{Descent, Feature, Head, Input, Network};
use crate::player;
use crate::scenario::tests::{scenario, text_of};
use crate::tally::{Records, Tally};

fn matchup(rules: &str, sides: [&str; 2]) -> Matchup {
    compile(&scenario(&text_of(rules, "singles", &sides)))
}

/// Lists the instruction sets that this processor has. Some may be the same.
fn levels() -> impl Iterator<Item = Level> {
    #[cfg(target_arch = "x86_64")]
    let middle = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    [Level::new(), Level::baseline()].into_iter().chain(middle)
}

/// Compares every count, every row and every event, the last by the fingerprints.
fn assert_same_on(level: Level, matchup: &Matchup, battles: Range<u64>) -> Result<(), TestCaseError> {
    let (mut expected, mut expected_rows) = (Tally::new(matchup), Vec::new());
    Engine::General.count(matchup, 3, battles.clone(), &mut expected, Some(&mut expected_rows));
    let [mut expected_records, mut records] = [(); 2].map(|()| Records::new(matchup));
    Engine::General.record(matchup, 3, battles.clone(), &mut expected_records);

    let coverage = &Coverage::of(matchup).expect("the kernel covers it");
    let (block, mut tally) =
        (Block { matchup, coverage, stream: Stream::new(3, matchup.key), battles }, Tally::new(matchup));
    let (mut rows, mut recording) = (vec![None; expected_rows.len()], Recording::new(matchup, expected_rows.len()));
    block.play_on(level, Observer::Counter(Counter::new(&mut tally, &mut rows)));
    block.play_on(level, Observer::Recording(&mut recording));
    recording.add_to(&mut records);
    prop_assert_eq!(records.uses, expected_records.uses);
    let (rows, records, expected_records) =
        (Vec::from_iter(rows.into_iter().flatten()), records.battles, expected_records.battles);

    prop_assert_eq!((rows.len(), records.len()), (expected_rows.len(), expected_rows.len()));
    for (place, pair) in rows.iter().zip(&records).enumerate() {
        prop_assert_eq!(pair, (&expected_rows[place], &expected_records[place]), "battle {}", place);
    }
    prop_assert!(tally == expected, "the tallies differ");
    Ok(())
}

#[test]
fn the_kernel_gives_the_general_engines_results_for_any_duel_that_it_covers() {
    check(900, arbitrary::covered_case(), |case| assert_same_on(Level::new(), &case.matchup(), 1..40));
}

/// Gives every feature and every move a weight, so that any difference in what a strategy sees changes its mix.
fn erratic_network() -> Arc<Network> {
    let inputs: Vec<_> = (0..16_000).map(|feature| Input { feature: Feature(feature), value: 1.0 }).collect();
    let mut descent = Descent::new(Network::default());
    descent.admit(&inputs, &(0..4000).map(Head).collect::<Vec<_>>());
    Arc::new(descent.network.softened(8.0))
}

#[test]
fn a_strategy_sees_on_the_kernel_what_it_sees_on_the_general_engine() {
    let network = Some(erratic_network());
    let with_strategies = move |case: Case| {
        let (league, pairing) = (&case.scenario.league, case.scenario.lineups.pairing(0));
        let matchup = player::prepare_with(league, &pairing, &[network.clone(), network.clone()]);
        (matchup.has_strategies() && Coverage::of(&matchup).is_some()).then_some(matchup)
    };
    let cases = arbitrary::duels(Players::MostlyBuiltIn)
        .prop_filter("the kernel covers it", |it| with_strategies(it.clone()).is_some());
    check(400, cases, |case| assert_same_on(Level::new(), &with_strategies(case).unwrap(), 1..40));
}

#[test]
fn the_mixes_that_are_kept_serve_later_battles_alike() {
    let (network, moves) =
        (Some(erratic_network()), "Hypnosis, Scald, Swords Dance, Reflect, Substitute, Fly | policy = 'built-in'");
    for rules in ["tcod", "cap"] {
        let scenario = scenario(&text_of(rules, "singles", &[&format!("Mew: {moves}"), &format!("Jynx: {moves}")]));
        let matchup =
            player::prepare_with(&scenario.league, &scenario.lineups.pairing(0), &[network.clone(), network.clone()]);
        assert_same_on(Level::new(), &matchup, 0..4000).unwrap();
    }
}

#[test]
fn a_refilled_lane_keeps_nothing_of_its_last_battle() {
    check(40, arbitrary::covered_case(), |case| assert_same_on(Level::new(), &case.matchup(), 7..1200));
}

#[test]
fn every_instruction_set_gives_the_same_results() {
    for level in levels() {
        check(40, arbitrary::covered_case(), |case| assert_same_on(level, &case.matchup(), 1..700));
    }
}

/// A hook of the formulas can bear on a turn too, as Mold Breaker does on Sturdy and Infiltrator on Safeguard.
#[test]
fn every_ability_that_the_kernel_takes_meets_its_mechanisms_as_in_the_general_engine() {
    let moves = "Surf, Double-Edge, Toxic, Growl, Safeguard, Substitute, Taunt | policy = 'random'";
    let foes = ["'Sturdy' | max_health = 8", "['Clear Body', 'Water Absorb', 'Static', 'Rock Head']", "'Pickup'"];
    let mut taken = 0;
    for ability in Dex::of_generation(6).abilities.names() {
        for foe in foes {
            let sides =
                [format!("Mew: {moves} | ability = \"{ability}\""), format!("Ditto: {moves} | ability = {foe}")];
            let matchup = matchup("tcod", sides.each_ref().map(String::as_str));
            if Coverage::of(&matchup).is_some() {
                assert_same_on(Level::new(), &matchup, 0..24).unwrap_or_else(|error| panic!("{sides:?}: {error}"));
                taken += 1;
            }
        }
    }
    assert!(taken > 500, "the kernel took only {taken}");
}

#[test]
fn recoil_comes_last_even_where_only_an_unordered_move_could_answer_a_hit() {
    let sides = ["Mew: Flare Blitz, Rage | policy = 'else Flare Blitz'", "Ditto: Pound"];
    assert_same_on(Level::new(), &matchup("tcod", sides), 0..50).unwrap();
}

#[test]
fn damage_totals_hold_beyond_16_bits() {
    let rules = "tcod; health.start = 5000; energy.start = 5000; damage.divisor = 1; battle.max_rounds = 400; costs.healing_share = 0";
    let matchup = matchup(rules, ["Mew: Surf, Chill, Recover", "Ditto: Recover, Surf, Chill"]);
    let mut tally = Tally::new(&matchup);
    Engine::Auto.count(&matchup, 1, 0..10, &mut tally, None);
    assert!(tally.fighters[0].taken.iter().all(|(total, _)| total > 1 << 15), "the case must pass 16 bits");
    assert_same_on(Level::new(), &matchup, 0..600).unwrap();
}

#[test]
fn a_rest_of_no_turns_costs_none() {
    for wears in ["lost-turn", "turn"] {
        let rules = format!("cap; recovery.rest_turns = 0; sleep.wears = '{wears}'");
        assert_same_on(Level::new(), &matchup(&rules, ["Snorlax: Rest, Tackle", "Mew: Surf"]), 0..50).unwrap();
    }
}

#[test]
fn a_chill_that_a_league_has_made_an_attack_keeps_its_limit() {
    let rules = "tcod; chill.limit = 1; move.Chill.category = 'physical'; move.Chill.power = 40";
    let (matchup, battles) = (matchup(rules, ["Mew: Chill", "Ditto: Pound"]), 0..20);
    let mut tally = Tally::new(&matchup);
    Engine::General.count(&matchup, 1, battles.clone(), &mut tally, None);
    assert_eq!(tally.fighters[0].moves[0].counts.uses(), 20);
    assert_same_on(Level::new(), &matchup, battles).unwrap();
}

#[test]
fn pp_runs_out_alike_under_every_timing_of_orders() {
    let sides = [
        "Machamp: Cross Chop, Counter, Endure, Will-O-Wisp | policy = 'random' | max_health = 900",
        "Onix: Fake Out, Curse, Thrash, Mirror Coat | policy = 'Thrash if it works; else Mirror Coat' | max_health = 900",
    ];
    for rules in ["d20", "cap; pp.enabled = true; energy.start = 5000; damage.divisor = 100"] {
        assert_same_on(Level::new(), &matchup(rules, sides), 0..600).unwrap();
    }
}

#[test]
fn a_combination_is_priced_as_the_turn_begins() {
    let rules = "tcod; combinations.allowed = true";
    for half in ["Low Kick", "Flail", "Water Spout", "Weather Ball"] {
        let sides = [&*format!("Vaporeon: Rain Dance, Pound + {half}, Chill"), "Snorlax: Slash, Roost, Sunny Day"];
        assert_same_on(Level::new(), &matchup(rules, sides), 0..50).unwrap();
    }
}

/// Compares the engines with a league's own moves, and returns the energy that side a has left in the first battle.
fn assert_same_with_table(table: &str, rules: &str, sides: [&str; 2]) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.csv");
    std::fs::write(&path, format!("move,type,category,power,target,effects\n{table}")).unwrap();
    let (matchup, mut rows) = (matchup(&format!("{rules}; tables.moves = '{}'", path.display()), sides), Vec::new());
    assert_same_on(Level::new(), &matchup, 0..50).unwrap();
    Engine::Auto.count(&matchup, 1, 0..1, &mut Tally::new(&matchup), Some(&mut rows));
    rows[0].energy[0]
}

#[test]
fn a_move_that_an_attack_calls_does_not_touch_a_fainted_foe() {
    let table = "Summon,Normal,physical,999,foe,call-move\nFumes,Poison,status,,foe-side,foe poison";
    assert_same_with_table(table, "tcod", ["Mew: Summon | moves = ['Summon', 'Fumes']", "Ditto: Pound | health = 1"]);
}

#[test]
fn the_moves_that_half_of_a_combination_calls_are_played_in_full() {
    let sides = ["Mew: Pound + Summon, Chill, Chill | moves = ['Pound', 'Summon', 'Reflect']", "Ditto: Slash"];
    assert_same_with_table("Summon,Normal,physical,10,foe,call-move", "cap; combinations.allowed = true", sides);
}

#[test]
fn a_fainted_pokemon_eats_no_berry() {
    let duels = [
        ["Dragonite: Outrage | item = 'Lum Berry' | health = 25", "Ferrothorn: Harden | ability = 'Iron Barbs'"],
        ["Mew: Pound | item = 'Lum Berry'", "Tyranitar: Yawn, Sandstorm, Crunch, Leech Seed | policy = 'random'"],
    ];
    for sides in duels {
        assert_same_on(Level::new(), &matchup("tcod", sides), 0..3000).unwrap();
    }
}

#[test]
fn a_step_with_a_predicate_needs_room_and_a_holder_with_health() {
    for effects in [
        "chill if self-unhurt",
        "lose-health 1; self atk+1 unless any-weather",
        "lose-health 1; self burn unless any-weather",
    ] {
        assert_same_with_table(&format!("Try,Normal,status,,self,{effects}"), "cap", ["Mew: Try", "Machamp: Pound"]);
    }
}

#[test]
fn a_cost_that_goes_by_the_target_is_the_targets() {
    let left = |effects: &str| {
        let (table, rules) = (format!("Preen,Normal,status,,self,{effects}"), "tcod; battle.max_rounds = 1");
        assert_same_with_table(&table, rules, ["Machamp: Preen | gender = 'M'", "Jolteon: Sandstorm | gender = 'F'"])
    };
    assert_eq!(left("self atk+2 if opposite-gender; self def+1"), left("self atk+2; self def+1"));
    assert!(left("self atk+2; self def+1") < left("self def+1"));
}

#[test]
fn the_headline_mechanics_go_to_the_kernel_under_every_policy_in_every_league() {
    let moves = "Hypnosis, Thunder Wave, Confuse Ray, Slash, Fury Attack, Swords Dance, Toxic, Will-O-Wisp";
    let written = " | policy = 'Hypnosis if the foe is not asleep; else Slash'";
    for rules in ["tcod", "refcalc", "cap", "d20"] {
        for policy in ["", " | policy = 'random'", " | policy = 'built-in'", " | policy = 'strongest'", written] {
            let matchup = matchup(rules, [&format!("Mew: {moves}{policy}"), &format!("Ditto: {moves}{policy}")]);
            assert_eq!(Engine::Auto.path(&matchup), EnginePath::Vector, "{rules}{policy}");
            assert_eq!(Engine::General.path(&matchup), EnginePath::General);
            assert_same_on(Level::new(), &matchup, 0..100).unwrap();
        }
    }
}

#[test]
fn anything_off_the_list_goes_to_the_general_engine_unless_no_order_leads_to_it() {
    let path = |rules, a| Engine::Auto.path(&matchup(rules, [a, "Ditto: Pound"]));
    let off_the_list = [
        ("tcod", "Mew: Encore"),
        ("tcod", "Mew: Knock Off"),
        ("tcod", "Mew: Pound / Mewtwo: Pound"),
        ("tcod; damage_cap = 40", "Mew: Pound"),
        ("d20; combinations.allowed = true; battle.actions_per_round = 3", "Mew: Pound + Pound, Chill, Chill"),
    ];
    assert_eq!(off_the_list.map(|(rules, a)| path(rules, a)), [EnginePath::General; 5]);
    assert_eq!(path("tcod", "Mew: Pound, Encore | policy = 'else Pound'"), EnginePath::Vector);
}
