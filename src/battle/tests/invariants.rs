//! These tests check what holds in every battle, whoever fights and under whatever rules.

use std::collections::HashSet;

use proptest::prelude::*;

use super::arbitrary::{any_case, check, common_case};
use super::record::{Record, compile, first_difference, records};
use crate::battle::*;
use crate::matchup::{Extent, Matchup};
use crate::scenario::tests::{scenario, text_of};
use crate::trainer::play_one;

/// A bookkeeper holds each state of a battle against the bounds, and against what the events so far account for.
pub struct Bookkeeper<'m> {
    matchup: &'m Matchup,
    fainted: HashSet<Id>,
    before: Option<Vec<Fighter>>,
}

impl<'m> Bookkeeper<'m> {
    pub fn new(matchup: &'m Matchup) -> Self {
        Self { matchup, fainted: HashSet::new(), before: None }
    }
}

impl Observer for Bookkeeper<'_> {
    fn see(&mut self, event: Event, fighters: &[Fighter]) {
        let before = self.before.replace(fighters.to_vec()).unwrap_or(fighters.to_vec());
        for (who, (now, before)) in self.matchup.ids().zip(fighters.iter().zip(&before)) {
            let profile = &self.matchup.fighter(who).profile;
            assert!((0..=profile.full_health).contains(&now.health), "{event:?} leaves {} health", now.health);
            assert!((0..=profile.full_energy).contains(&now.energy), "{event:?} leaves {} energy", now.energy);
            assert!(now.stages.changes().all(|(_, stage)| stage.abs() <= self.matchup.league.rules.stages.limit));
            assert!(accounts_for_health(event, who, before.health, now.health), "{event:?}: {before:?} to {now:?}");
            assert!(!self.fainted.contains(&who) || now.is_out(), "{event:?} revives {who:?}");
        }
        match event {
            Event::Fainted(who) => assert!(self.fainted.insert(who), "{who:?} faints twice"),
            Event::TurnBegins(who) | Event::Entered(who) => assert!(!fighters[who.index()].is_out(), "{event:?}"),
            Event::Gained(who, condition) => assert!(!before[who.index()].has(condition), "{event:?} twice"),
            _ => {}
        }
    }
}

fn accounts_for_health(event: Event, whose: Id, before: i32, now: i32) -> bool {
    match event {
        Event::Struck { target, damage, on_substitute: false, .. } if target == whose => {
            now == (before - damage).max(0) || (now == 1 && damage >= before)
        }
        Event::Hurt { who, damage, .. } if who == whose => now == (before - damage).max(0),
        Event::Healed { who, health } if who == whose => now == before + health,
        _ => now == before,
    }
}

#[test]
fn health_energy_and_stages_stay_in_bounds_and_the_verdict_fits_who_is_left() {
    check(300, any_case(), |case| {
        let matchup = case.matchup();
        for number in 0..6 {
            let mut books = Bookkeeper::new(&matchup);
            let (outcome, fighters) = play_one(&matchup, &mut Stream::new(1, matchup.key).dice(number), &mut books);
            let left = matchup.ids().filter(|who| !fighters[who.index()].is_out());
            let teams: HashSet<u8> = left.map(|who| matchup.fighter(who).team).collect();
            match outcome.verdict {
                Verdict::Won(team) => prop_assert_eq!(teams, HashSet::from([team])),
                Verdict::Draw => prop_assert!(teams.is_empty()),
                Verdict::Timeout => prop_assert!(teams.len() > 1),
            }
        }
        Ok(())
    });
}

fn assert_addresses_are_distinct(matchup: &Matchup) -> Result<(), TestCaseError> {
    for (_, events) in records(matchup, 0..10) {
        for action in events.split(|event| matches!(event, Event::ActionBegins { .. })) {
            let mut used = HashSet::new();
            for event in action {
                if let Event::Rolled { roll, .. } | Event::Picked { roll, .. } = event {
                    prop_assert!(roll.index < 16 && used.insert(*roll), "{roll:?} twice in {action:?}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn no_roll_address_is_used_twice_in_an_action() {
    check(300, any_case(), |case| assert_addresses_are_distinct(&case.matchup()));
}

#[test]
fn a_pokemon_that_is_to_switch_in_does_not_share_its_partners_random_orders() {
    let leaver = "Ditto: Pound | policy = 'switch to Spinda; else Pound'";
    let side = format!("Mew: Pound, Surf | policy = 'random' / {leaver} / Spinda: Pound, Surf | policy = 'random'");
    let text = text_of("cap; switching.method = 'command'", "doubles", &[&side, "Glalie: Chill / Castform: Chill"]);
    assert_addresses_are_distinct(&compile(&scenario(&text))).unwrap();
}

#[test]
fn a_battle_is_the_same_alone_as_after_others() {
    check(60, any_case(), |case| {
        let matchup = case.matchup();
        prop_assert_eq!(first_difference(&records(&matchup, 0..6)[5..], &records(&matchup, 5..6)), None);
        Ok(())
    });
}

fn without_leads(mut records: Vec<Record>) -> Vec<Record> {
    records.iter_mut().for_each(|(_, events)| events.retain(|event| !matches!(event, Event::Leads(_))));
    records
}

#[test]
fn a_common_duel_plays_the_same_with_the_rare_mechanisms_compiled_in() {
    let common = common_case().prop_filter("a common duel", |case| case.matchup().extent == Extent::CommonDuel);
    check(150, common, |case| {
        let general = Matchup { extent: Extent::Duel, ..case.matchup() };
        let [common, general] = [case.matchup(), general].map(|matchup| without_leads(records(&matchup, 0..20)));
        prop_assert_eq!(first_difference(&common, &general), None);
        Ok(())
    });
}

#[test]
fn a_duel_plays_the_same_in_the_layout_of_teams() {
    let duel = any_case().prop_filter("a duel", |case| case.scenario.lineups.pairing(0).builds().count() == 2);
    let mirror =
        |rules| compile(&scenario(&text_of(rules, "singles", &["Mew: Pound, Sucker Punch | policy = 'built-in'"; 2])));
    let difference = |matchup: Matchup| {
        let [own, of_teams] =
            [Extent::Duel, Extent::Teams].map(|extent| records(&Matchup { extent, ..matchup.clone() }, 0..10));
        first_difference(&own, &of_teams)
    };
    assert_eq!(["tcod", "cap", "d20"].map(mirror).map(difference), [None, None, None], "speeds are tied in a mirror");
    check(150, duel, |case| {
        prop_assert_eq!(difference(case.matchup()), None);
        Ok(())
    });
}

#[test]
fn the_tables_give_what_the_formulas_give() {
    check(300, prop_oneof![any_case(), common_case()], |case| {
        let mut tabled = case.matchup();
        tabled.extent = tabled.extent.max(Extent::Duel);
        let mut computed = tabled.clone();
        for fighter in &mut computed.fighters {
            for compiled in fighter.moves.iter_mut().chain([&mut fighter.self_hit]) {
                *compiled = compiled.clone().without_tables();
            }
        }
        prop_assert_eq!(first_difference(&records(&tabled, 0..8), &records(&computed, 0..8)), None);
        Ok(())
    });
}
