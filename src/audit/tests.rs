//! These tests hold audits to figures worked from the leagues' guides, and to sampled battles.

use super::*;
use crate::dex::Condition::*;
use crate::error::{Findings, Place};
use crate::rules::{Changes, RuleSet};
use crate::run::{Detail, Effort, Run};
use crate::scenario::tests::scenario;

fn league(id: &str, changes: &[&str]) -> Arc<League> {
    let (mut findings, changes) =
        (Findings::default(), changes.iter().map(|&change| change.to_owned()).collect::<Vec<_>>());
    let set = RuleSet::built_in(id, &Place::named("test")).unwrap().with(&Changes::from_flags(&changes, &mut findings));
    let league = set.finish(&mut findings);
    Arc::new(findings.conclude(league).unwrap().0)
}

fn follow(league: &Arc<League>, status: Condition, hit: u16) -> EpisodeStats {
    Trial::new(league).follow(Case { status, source: Infliction::Strong, hit })
}

#[track_caller]
fn assert_is(stats: &EpisodeStats, measure: Measure, expected: f64) {
    let figure = stats.figure(measure);
    assert!(
        matches!(figure, Figure::Is(value) if (value - expected).abs() < 5e-5),
        "{measure} is {figure:?}, not {expected}"
    );
}

fn failures(league: &Arc<League>) -> Vec<String> {
    let checks = check(league, &league.set.guidelines);
    let failed = checks.iter().filter(|check| !check.holds());
    failed.map(|check| format!("{} {} {}", check.guideline.id, check.damage, check.standing())).collect()
}

#[test]
fn sleep_costs_the_turns_worked_from_the_guide_across_each_band_of_damage() {
    let tcod = league("tcod", &[]);
    for (hits, lost) in [([6, 10], 2.9391), ([11, 15], 2.5104), ([16, 99], 2.2188)] {
        hits.into_iter().for_each(|hit| assert_is(&follow(&tcod, Sleep, hit), Measure::TurnsLost, lost));
    }
    assert_eq!(follow(&tcod, Sleep, 5), follow(&tcod, Sleep, 0));
}

#[test]
fn confusion_has_the_rolls_and_self_hits_worked_from_the_guide() {
    for (hit, rolls, self_hits) in [(6, 4, 1.1), (10, 4, 1.1), (11, 3, 0.9), (15, 3, 0.9)] {
        let stats = follow(&league("tcod", &[]), Confusion, hit);
        assert_eq!(stats.turns.keys().collect::<Vec<_>>(), [&rolls]);
        assert_is(&stats, Measure::TurnsLost, self_hits);
    }
}

#[test]
fn paralysis_lasts_a_geometric_wait_at_each_of_its_thirteen_levels() {
    let turns: f64 = (1..=25).step_by(2).map(|percent| 100.0 / f64::from(100 - percent)).sum();
    let stats = follow(&league("tcod", &[]), Paralysis, 0);
    assert_is(&stats, Measure::Turns, turns);
    assert_is(&stats, Measure::Recovery, 25.0 / (turns / 3.0));
}

#[test]
fn counted_statuses_and_rolled_damage_are_followed_too() {
    let (cap, d20) = (league("cap", &[]), league("d20", &[]));
    assert_is(&follow(&cap, Sleep, 18), Measure::TurnsLost, 4.0 / 3.0);
    assert_is(&follow(&cap, Paralysis, 0), Measure::Recovery, 5.0);
    assert_is(&follow(&d20, Confusion, 0), Measure::TurnsLost, 1.25);
    assert_is(&follow(&d20, Burn, 0), Measure::RoundDamage, 2.5);
}

#[test]
fn every_distribution_sums_to_one() {
    for (id, _) in crate::rules::BUILT_IN {
        let league = league(id, &[]);
        for (_, stats) in
            Audit::new(&league, &league.set.guidelines).statuses.iter().flat_map(|episodes| &episodes.by_damage)
        {
            for distribution in [&stats.turns, &stats.turns_lost] {
                assert!((distribution.values().sum::<f64>() + stats.outlasts() - 1.0).abs() < 1e-12, "{id}");
            }
        }
    }
}

#[test]
fn frail_pokemon_and_short_battles_do_not_cut_a_status_short() {
    let frail = league("tcod", &["health.start=1", "energy.start=1", "battle.max_rounds=1"]);
    assert_eq!(follow(&frail, Confusion, 0), follow(&league("tcod", &[]), Confusion, 0));
}

#[test]
fn a_status_that_never_ends_has_only_a_floor_for_its_mean() {
    let stats = follow(&league("tcod", &["sleep.decay=0"]), Sleep, 0);
    assert_eq!((stats.figure(Measure::TurnsLost), stats.outlasts()), (Figure::AtLeast(300.0), 1.0));
    assert_is(&stats, Measure::Recovery, 0.0);
    let tcod = league("tcod", &[]);
    let standing = |value| {
        Check { guideline: &tcod.set.guidelines.list[0], damage: Damage::None, figure: Figure::AtLeast(value) }
            .standing()
    };
    assert_eq!([2.0, 3.5, 9.0].map(standing), [Standing::Undecided, Standing::Undecided, Standing::TooHigh]);
}

#[test]
fn the_sampler_finds_the_same_sleep_in_real_battles() {
    let scenario = scenario(
        r#"
        rules = "tcod"
        set = { crit.domains = [0, 0, 0, 0, 0] }
        a = { species = "Jolteon", status = "sleep", moves = ["Chill"], script = ["Chill"] }
        b = { species = "Machamp", moves = ["Strength"], script = ["Strength"] }
        "#,
    );
    let effort = Effort { battles: Some(50_000), ..Effort::default() };
    let results = Run::new(&scenario, effort, Detail::default()).play(&(), None).unwrap();
    let (stats, sleeper) = (follow(&scenario.league, Sleep, 8), results.pokemon.values().next().unwrap());
    for (sampled, exact) in sleeper.whole_episodes(Sleep).iter().zip([&stats.turns, &stats.turns_lost]) {
        assert_eq!(sampled.count(), 50_000);
        for (value, count) in sampled.iter() {
            let expected = exact[&(value as u16)] * 50_000.0;
            assert!(
                (count as f64 - expected).abs() < 4.0 * expected.sqrt(),
                "{value} came {count} times, not {expected}"
            );
        }
    }
}

#[test]
fn tcod_falls_short_on_sleep_and_on_failures_under_medium_damage() {
    let short =
        ["sleep-length light", "sleep-length medium", "confusion-failures medium", "attraction-failures medium"];
    assert_eq!(failures(&league("tcod", &[])), short.map(|check| format!("{check} too-low")));
    assert_eq!(failures(&league("refcalc", &[])), failures(&league("tcod", &[])));
}

#[test]
fn a_proposal_is_judged_by_its_worst_effect() {
    let tcod = league("tcod", &[]);
    let shift =
        |changes: &[&str]| Proposal::new("", "", [&tcod, &league("tcod", changes)], &tcod.set.guidelines).shift();
    assert_eq!(shift(&["crit.bonus_cap=5"]), Shift::Untouched);
    assert_eq!(shift(&["paralysis.recovery=1.8"]), Shift::Keeps);
    assert_eq!(shift(&["confusion.decay=1"]), Shift::Mends);
    assert_eq!(shift(&["sleep.decay=10"]), Shift::StillFails);
    assert_eq!(shift(&["confusion.decay=1", "paralysis.recovery=3"]), Shift::Breaks);
}

fn search<'g>(league: &'g League, key: &str) -> Search<'g> {
    Search::new(Parameter::read(key, &league.set, &Place::named("test")).unwrap(), &league.set, &league.set.guidelines)
}

/// Under medium hits the rolls are 50, 35 − d and 20 − 2d, which make one self-hit while d is at most 5/3.
#[test]
fn a_search_finds_the_edge_to_a_hundredth_and_its_mend_works() {
    let tcod = league("tcod", &[]);
    let search = search(&tcod, "confusion.decay");
    let all = search.moved().concat();
    assert_eq!(search.ranges(&all), [0..=166]);
    let mend = search.parameter.change(search.mend(&all).unwrap());
    assert_eq!(mend, "confusion.decay=1");
    assert!(failures(&league("tcod", &[&mend])).iter().all(|failure| !failure.starts_with("confusion")));
}

#[test]
fn no_decay_alone_mends_sleep_under_medium_hits() {
    let tcod = league("tcod", &[]);
    let search = search(&tcod, "sleep.decay");
    assert_eq!(search.moved(), [[0, 1]]);
    assert_eq!((search.ranges(&[0]), search.mend(&[0, 1])), (vec![0..=444], None));
    assert_eq!(search.closest(1).map(|(step, _)| step), Some(0));
}

#[test]
fn a_search_of_a_list_item_skips_the_values_that_the_list_forbids() {
    let tcod = league("tcod", &[]);
    let search = search(&tcod, "relief.cutoffs[2]");
    assert_eq!(search.tried().map(|(step, _)| step).collect::<Vec<_>>(), (6..=14).collect::<Vec<_>>());
    assert_eq!(search.parameter.change(13), "relief.cutoffs=[5,13,15]");
}
