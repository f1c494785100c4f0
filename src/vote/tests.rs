//! These tests cover verdicts from intervals, and which matchups a rule change is known to leave alone.

use std::sync::Arc;

use super::sensitivity;
use super::verdict::{Exercise, Verdict, Zone, pairs_needed};
use crate::error::Findings;
use crate::matchup::{EquivalenceKey, Matchup};
use crate::player;
use crate::rules::{Changes, Origin, Schema, Setting};
use crate::scenario::{Forbidden, ScenarioFile};
use crate::stats::Interval;
use crate::tally::{Record, Records};

fn interval(low: f64, high: f64) -> Interval {
    Interval { estimate: (low + high) / 2.0, low, high }
}

#[test]
fn only_a_whole_interval_is_inside_or_beyond_the_margin() {
    let zones = [(1.1, 3.0), (-3.0, -1.1), (-1.0, 1.0), (0.9, 3.0), (-0.5, 1.1)]
        .map(|(low, high)| Zone::of(interval(low, high), 1.0));
    assert_eq!(zones, [Zone::Shifted, Zone::Shifted, Zone::Inside, Zone::Open, Zone::Open]);
}

#[test]
fn verdicts_follow_from_the_zones() {
    use Exercise::Met;
    use Zone::*;
    assert_eq!(Verdict::of(&[Shifted, Inside], &[Open], Met), Verdict::Shifts);
    assert_eq!(Verdict::of(&[Open, Inside], &[Shifted, Open], Met), Verdict::ShiftsSomeMatchups);
    assert_eq!(Verdict::of(&[Inside], &[Inside, Open], Met), Verdict::Inconclusive);
    assert_eq!(Verdict::of(&[Inside], &[Inside, Inside], Met), Verdict::Negligible);
    assert_eq!(Verdict::of(&[Inside], &[Inside], Exercise::None), Verdict::NotExercised);
    assert_eq!(Verdict::of(&[Inside], &[Inside], Exercise::Available), Verdict::NotWorthUsing);
}

#[test]
fn the_battles_needed_grow_with_the_square_of_the_narrowing() {
    assert_eq!(pairs_needed([(interval(-0.5, 1.5), 100, 0.0)].into_iter(), 1.0), Some(400));
    assert_eq!(
        pairs_needed([(interval(-0.5, 1.5), 100, 0.0), (interval(0.0, 4.0), 1000, 0.0)].into_iter(), 1.0),
        Some(16_000)
    );
    assert_eq!(pairs_needed([(interval(0.0, 2.0), 100, 0.0)].into_iter(), 1.0), None);
    // The search's luck takes 0.3 of a half-width of 0.5, and no battle lessens it.
    assert_eq!(pairs_needed([(interval(-0.5, 1.5), 100, 0.3)].into_iter(), 1.0), Some(569));
    assert_eq!(pairs_needed([(interval(-0.5, 1.5), 100, 0.6)].into_iter(), 1.0), None);
}

fn records(matchup: &Matchup) -> Vec<Record> {
    let mut records = Records::new(matchup);
    crate::engine::Engine::Auto.record(matchup, 1, 0..30, &mut records);
    records.battles
}

/// Every key is moved under every league, on duels from the shipped roster.
#[test]
fn matchups_with_the_same_equivalence_key_play_the_same_battles() {
    let (mut same, mut different) = (0, 0);
    let roster = crate::files::Files::default().read_one("round-robin".as_ref()).and_then(ScenarioFile::parse).unwrap();
    for (league, (id, _)) in crate::rules::BUILT_IN.into_iter().enumerate() {
        let base = crate::rules::RuleSet::built_in(id, roster.place()).unwrap();
        let read = |set: crate::rules::RuleSet| {
            roster.under(Arc::new(set.finish(&mut Findings::default())?), Forbidden::Skip, &mut Findings::default())
        };
        let before = read(base.clone()).unwrap();
        for (number, (key, _)) in Schema::get().keys().enumerate().filter(|&(_, (key, _))| base.is_in_force(key)) {
            let Some(value) = sensitivity::alternatives(key, &base.setting(key).value).pop() else { continue };
            let setting = Setting { value, origin: Origin::Assumed, place: roster.place().clone() };
            let Some(after) = read(base.with(&Changes::single(key, setting))) else { continue };
            let index = (number * 131 + league * 197) % before.lineups.count();
            let [no, yes] = [&before, &after].map(|scenario| {
                let matchup = player::prepare(&scenario.league, &scenario.lineups.pairing(index));
                (EquivalenceKey::of(&matchup), matchup)
            });
            if no.0.plays_like(&yes.0) {
                assert_eq!(records(&no.1), records(&yes.1), "{} in {:?}", key.key().name, no.1.team_labels);
            }
            *if no.0.plays_like(&yes.0) { &mut same } else { &mut different } += 1;
        }
    }
    assert!(same > 200 && different > 100, "{same} the same, {different} not");
}
