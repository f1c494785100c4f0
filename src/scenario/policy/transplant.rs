//! A policy can be carried over to other rules, which may forbid some of its orders.

use super::{Command, Line, Order, Play, Policy, Substitution};
use crate::rules::{League, OrderTiming, SwitchMethod};

impl Play {
    /// Returns a listed policy without the orders that a league forbids, and with each of the others passed through
    /// `renew`.
    pub fn permitted_by(&self, league: &League, renew: impl Fn(&Order) -> Order) -> Self {
        let rules = &league.rules;
        let is_banned = |name: &str| league.dex.moves.get(name).is_some_and(|data| data.entry.standing.is_banned);
        let is_allowed = |order: &Order| match order.command {
            _ if order.command.moves().iter().any(|choice| is_banned(&choice.data.name)) => false,
            Command::Move(_) => true,
            Command::Combination(..) => rules.combinations.allowed,
            Command::Switch(_) => rules.switching.method != SwitchMethod::None,
        };
        let lines = self
            .lines()
            .iter()
            .filter(|line| is_allowed(&line.order))
            .map(|line| Line { order: renew(&line.order), ..line.clone() });
        let has_substitutions = rules.orders.substitutions && rules.orders.timing == OrderTiming::Round;
        let substitutions =
            self.substitutions.iter().filter(|made| has_substitutions && made.orders.iter().all(is_allowed));
        let substitutions =
            substitutions.map(|made| Substitution { orders: made.orders.iter().map(&renew).collect(), ..made.clone() });
        Self { policy: Policy::Listed(lines.collect()), substitutions: substitutions.collect() }
    }
}
