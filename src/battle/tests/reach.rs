//! These tests hold the promises of keys.toml, which let a vote call a proposal unexercised without playing it.

use proptest::prelude::*;

use super::arbitrary::{Case, any_case, check, common_case};
use super::record::{first_difference, happenings};
use crate::matchup::Matchup;
use crate::rules::tests::variations;
use crate::rules::{KeyId, Schema};
use crate::scenario::tests::try_changed;

const BATTLES: std::ops::Range<u64> = 0..8;

/// Changes all the chosen keys at once, each to one of its variations.
fn changes(case: &Case, choice: usize, chosen: impl Fn(KeyId) -> bool) -> Vec<(KeyId, String)> {
    let vary = |(place, id): (usize, KeyId)| {
        let flags = variations(&case.scenario.league.set, id);
        flags.get((choice / (1 + place % 7)) % flags.len().max(1)).map(|flag| (id, flag.clone()))
    };
    Schema::get().keys().map(|(id, _)| id).filter(|&id| chosen(id)).enumerate().filter_map(vary).collect()
}

/// Fails if changing keys that are idle on both sides of the change alters a battle, and names the culprits.
fn assert_idle(case: &Case, choice: usize, is_idle: impl Fn(&Matchup, KeyId) -> bool) -> Result<(), TestCaseError> {
    let base = case.matchup();
    let mut changes = changes(case, choice, |id| is_idle(&base, id));
    let changed = loop {
        let flags: Vec<String> = changes.iter().map(|(_, flag)| flag.clone()).collect();
        let changed = case.with(&flags).ok_or(TestCaseError::reject("the values do not fit each other"))?;
        changes.retain(|(id, _)| is_idle(&changed, *id));
        if changes.len() == flags.len() {
            break changed;
        }
    };
    let expected = happenings(&base, BATTLES);
    let differs = |other: &Matchup| first_difference(&expected, &happenings(other, BATTLES));
    let Some(difference) = differs(&changed) else { return Ok(()) };
    changes.retain(|(_, flag)| case.with(std::slice::from_ref(flag)).is_some_and(|alone| differs(&alone).is_some()));
    Err(TestCaseError::fail(format!("{changes:?} changed {difference}")))
}

#[test]
fn a_key_whose_mechanism_is_out_of_reach_changes_no_battle() {
    check(200, (prop_oneof![3 => any_case(), 1 => common_case()], 0..5040_usize), |(case, choice)| {
        assert_idle(&case, choice, |matchup, id| id.key().needs.is_some_and(|need| !matchup.reach.all.meets(need)))
    });
}

#[test]
fn a_key_that_is_not_in_force_changes_no_battle() {
    check(150, (any_case(), 0..5040_usize), |(case, choice)| {
        // The test is about the rules, so the orders must not be derived from them.
        let text = case.text.replace("'built-in'", "'random'").replace("'strongest'", "'random'");
        let case = Case { scenario: try_changed(&text, &case.flags).unwrap().0, text, ..case };
        assert_idle(&case, choice, |matchup, id| !matchup.league.set.is_in_force(id))
    });
}

#[test]
fn a_battle_never_reads_a_compiled_key() {
    check(150, (any_case(), 0..5040_usize), |(case, choice)| {
        let flags: Vec<String> =
            changes(&case, choice, |id| id.key().compiled).into_iter().map(|(_, flag)| flag).collect();
        let other = case.with(&flags).ok_or(TestCaseError::reject("the values do not fit each other"))?;
        let matchup = case.matchup();
        prop_assume!(!matchup.reach.compiles_in_battle());
        let under_other_rules = Matchup { league: other.league, ..matchup.clone() };
        prop_assert_eq!(
            first_difference(&happenings(&matchup, BATTLES), &happenings(&under_other_rules, BATTLES)),
            None
        );
        Ok(())
    });
}
