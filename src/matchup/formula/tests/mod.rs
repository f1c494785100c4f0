//! These tests hold the formulas to the leagues' worked numbers, and to figures worked out from their texts.

mod damage;
mod energy;

use super::{Crits, DamageRolls, Use};
use crate::battle::tests::record::compile;
use crate::scenario::tests::{scenario, text_of};

/// Asks about the first move of `user` against `target`, as the two start. Both are in the notation of `text_of`.
fn ask<T>(rules: &str, user: &str, target: &str, question: impl Fn(&Use<'_>, u8) -> T) -> T {
    let target =
        format!("{}: Chill | {}", target.split(" | ").next().unwrap(), target.split_once(" | ").unwrap_or_default().1);
    let matchup = compile(&scenario(&text_of(rules, "singles", &[user, &target])));
    let (user, target) = (&matchup.fighters[0], &matchup.fighters[1]);
    let compiled = &user.moves[0];
    let mut now = Use::fresh(&matchup.league, &compiled.data, compiled.terms, &user.profile, &target.profile);
    (now.user.stages, now.target.stages) = (user.start.stages, target.start.stages);
    question(&now, *compiled.hits.range().end())
}

fn damage(rules: &str, user: &str, target: &str) -> u16 {
    ask(rules, user, target, |now, hits| now.damage(DamageRolls::plain(hits)))
}

fn crit_damage(rules: &str, user: &str, target: &str) -> u16 {
    ask(rules, user, target, |now, hits| now.damage(DamageRolls { crits: Crits::first(1), ..DamageRolls::plain(hits) }))
}

/// A move of two to five hits is taken at five.
fn energy(rules: &str, user: &str) -> u16 {
    ask(rules, user, "Castform", |now, hits| now.energy(hits))
}
