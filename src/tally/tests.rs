//! These tests check that counts add up, and merge in any order.

use std::ops::Range;

use proptest::prelude::*;

use super::*;
use crate::battle::tests::arbitrary::{any_case, check};
use crate::battle::tests::record::compile;
use crate::engine::Engine;
use crate::matchup::Id;
use crate::scenario::tests::{scenario, text_of};

fn count(matchup: &Matchup, battles: Range<u64>) -> Tally {
    let mut tally = Tally::new(matchup);
    Engine::General.count(matchup, 1, battles, &mut tally, None);
    tally
}

#[test]
fn battles_counted_apart_merge_in_any_order_to_the_same_as_counted_together() {
    check(100, (any_case(), Just((0..8).collect::<Vec<u64>>()).prop_shuffle()), |(case, order)| {
        let matchup = case.matchup();
        let mut merged = Tally::new(&matchup);
        order.into_iter().for_each(|number| merged.absorb(&count(&matchup, number..number + 1)));
        prop_assert!(merged == count(&matchup, 0..8));
        Ok(())
    });
}

#[test]
fn outcomes_add_up_to_the_battles_and_single_uses_to_the_battles_totals() {
    check(200, any_case(), |case| {
        let matchup = case.matchup();
        let tally = count(&matchup, 0..12);
        let outcomes = &tally.outcomes;
        let wins: u64 = (0..matchup.team_labels.len()).map(|team| outcomes.wins_of(team)).sum();
        prop_assert_eq!((wins + outcomes.all_draws() + outcomes.timeouts, outcomes.battles()), (12, 12));
        prop_assert_eq!(outcomes.winner_health.iter().map(Histogram::count).sum::<u64>(), wins);
        for named in matchup.ids().map(|who| PokemonTally::new(&matchup, &tally, who, false)) {
            for direction in [Direction::Dealt, Direction::Taken] {
                let uses =
                    named.per_use.iter().filter(|((way, _), _)| *way == direction).map(|(_, damage)| damage.sum());
                let battles = &named.per_battle[direction as usize];
                prop_assert_eq!((uses.sum::<u128>(), 12), (battles.sum(), battles.count()));
            }
        }
        Ok(())
    });
}

fn first_of(rules: &str, a: &str, b: &str, battles: u64) -> PokemonTally {
    let matchup = compile(&scenario(&text_of(rules, "singles", &[a, b])));
    PokemonTally::new(&matchup, &count(&matchup, 0..battles), Id(0), false)
}

#[test]
fn every_use_of_an_attack_is_a_miss_a_failure_or_one_figure_of_damage() {
    let named = first_of("tcod", "Glalie: Fury Attack", "Castform: Protect, Pound", 200);
    let (counts, landed) =
        (&named.moves["Fury Attack"], named.per_use[&(Direction::Dealt, "Fury Attack".into())].count());
    assert!(
        counts.misses > 0
            && counts.failures > 0
            && counts.crits() > 0
            && counts.by_hits[2..=5].iter().all(|&uses| uses > 0)
    );
    assert_eq!(counts.uses(), counts.misses + counts.failures + landed);
}

#[test]
fn damage_is_counted_as_calculated_with_its_overkill() {
    let named = first_of("tcod; crit.domains = [0]", "Glalie: Surf", "Castform: Chill | health = 10", 3);
    assert_eq!(named.per_use[&(Direction::Dealt, "Surf".into())].iter().collect::<Vec<_>>(), [(9, 6)]);
    assert_eq!(named.per_battle[Direction::Dealt as usize].iter().collect::<Vec<_>>(), [(18, 3)]);
}

#[test]
fn an_episode_cut_short_says_so_and_stays_out_of_the_whole_ones() {
    let asleep = |health| {
        first_of(
            "cap; sleep.turns = [2]",
            &format!("Castform: Pound | status = 'sleep' | health = {health}"),
            "Glalie: Dragon Rage",
            1,
        )
    };
    let episodes = |named: &PokemonTally| named.episodes_of(Condition::Sleep).collect::<Vec<_>>();
    assert_eq!(episodes(&asleep(20)), [(EndedBy::WoreOff, Episode { turns: 3, turns_lost: 2 }, 1)]);
    assert_eq!(episodes(&asleep(8)), [(EndedBy::Faint, Episode { turns: 1, turns_lost: 1 }, 1)]);
    assert_eq!(asleep(8).whole_episodes(Condition::Sleep)[0].count(), 0);
}

#[test]
fn an_episodes_code_and_a_histograms_rare_values_lose_nothing() {
    for episode in [(0, 0), (1, 1), (70, 3), (36_000, 36_000)].map(|(turns, turns_lost)| Episode { turns, turns_lost })
    {
        let mut histogram = Histogram::default();
        histogram.record(episode.code());
        assert_eq!(
            histogram.iter().map(|(code, count)| (Episode::from_code(code), count)).collect::<Vec<_>>(),
            [(episode, 1)]
        );
    }
}
