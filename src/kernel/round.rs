//! Orders by the round involve who orders first, the forecast that a policy is read over, and substitutions.

use super::orders::{OrderGroup, Sight};
use super::*;
use crate::battle::MAX_ACTIONS_PER_ROUND;
use crate::matchup::Substitution;
use crate::scenario::policy::Trigger;

pub(super) struct RoundOrders<S: Simd> {
    /// The orders are kept by Pokémon and place in the round.
    orders: [[Vec<OrderGroup<S>>; MAX_ACTIONS_PER_ROUND]; 2],
    /// In these lanes the second Pokémon's side orders first in this round.
    reversed: Lanes<S>,
    substituted: [Lanes<S>; 2],
    /// The battles wait here while a forecast plays on a copy of them.
    spare: Option<Box<State<S>>>,
}

impl<S: Simd> RoundOrders<S> {
    pub fn new(none: Lanes<S>) -> Self {
        Self { orders: Default::default(), reversed: none, substituted: [none; 2], spare: None }
    }

    #[inline(always)]
    pub fn of(&self, who: Id, place: u8) -> &[OrderGroup<S>] {
        &self.orders[who.index() % 2][usize::from(place)]
    }

    #[inline(always)]
    pub fn clear(&mut self, who: Id, place: u8) {
        self.orders[who.index() % 2][usize::from(place)].clear();
    }

    #[inline(always)]
    pub fn add(&mut self, who: Id, place: u8, group: OrderGroup<S>) {
        if group.lanes.any() {
            self.orders[who.index() % 2][usize::from(place)].push(group);
        }
    }

    fn replace(&mut self, who: Id, place: u8, group: OrderGroup<S>) {
        self.orders[who.index()][usize::from(place)].iter_mut().for_each(|earlier| earlier.lanes -= group.lanes);
        self.add(who, place, group);
    }

    #[inline(always)]
    pub fn ordering_first(&self, lanes: Lanes<S>, who: Id) -> Lanes<S> {
        lanes.by(self.reversed, who == Id(1))
    }
}

impl<'m, S: Simd> Kernel<'m, S> {
    /// The toss is kept the other way round, since every round begins by turning it over.
    pub(super) fn toss_for_first_orders(&mut self, lanes: Lanes<S>) {
        let first_wins = self.where_heads(lanes, Roller::apart(Id(0)), Purpose::FirstOrders);
        self.round_orders.reversed = (self.round_orders.reversed - lanes) | first_wins;
    }

    /// Commits a round's orders as it opens, and makes the substitutions that come before each action.
    #[simd]
    pub(super) fn prepare_round_orders(&mut self, lanes: Lanes<S>) {
        if self.place == 0 {
            self.round_orders.orders.as_flattened_mut().iter_mut().for_each(Vec::clear);
            (self.round_orders.reversed, self.round_orders.substituted) =
                (lanes - self.round_orders.reversed, [lanes.none(); 2]);
            self.commit(lanes, Sight::Blind);
            self.commit(lanes, Sight::SeesFoesOrder);
        }
        // The later side goes first, so that an attack substitution answers the order that will really be used.
        for is_first in [false, true] {
            for who in BOTH {
                self.substitute(lanes.by(self.round_orders.ordering_first(lanes, who), is_first), who, is_first);
            }
        }
    }

    /// Commits the orders of whoever is first in each lane, or second, reading each off a forecast of those before it.
    #[simd]
    fn commit(&mut self, lanes: Lanes<S>, sight: Sight) {
        let deciders = BOTH.map(|who| lanes.by(self.round_orders.ordering_first(lanes, who), sight == Sight::Blind));
        let looks_ahead = |who: Id| self.combatant(who).reacts();
        let forecast = deciders[0].only_if(looks_ahead(Id(0))) | deciders[1].only_if(looks_ahead(Id(1)));
        let mut real = self.round_orders.spare.take().unwrap_or_else(|| self.state.clone());
        real.copy_from(&self.state, self.coverage);
        for place in 0..self.rules.battle.actions_per_round {
            self.place = place;
            self.await_orders(lanes);
            for (who, lanes) in BOTH.into_iter().zip(deciders) {
                if sight == Sight::SeesFoesOrder {
                    self.lay_out(lanes, foe_of(who));
                }
                self.read_policy(lanes, Roller::of(who).at(1 + place), sight);
                self.lay_out(lanes, who);
            }
            if forecast.any() && place + 1 < self.rules.battle.actions_per_round {
                self.forecast_action(forecast, deciders[0], sight);
            }
        }
        (self.round_orders.spare, self.place) = (Some(std::mem::replace(&mut self.state, real)), 0);
    }

    /// Nobody faints in a forecast.
    /// The side that orders first plays it alone, which is the first Pokémon `where_first`.
    #[simd]
    fn forecast_action(&mut self, lanes: Lanes<S>, where_first: Lanes<S>, sight: Sight) {
        let before = self.state.sides.each_ref().map(|side| side.health);
        self.is_forecast = true;
        let sequence = match sight {
            Sight::Blind => [(lanes & where_first, Id(0)), (lanes - where_first, Id(1)), (lanes.none(), Id(0))],
            Sight::SeesFoesOrder => self.turn_sequence(lanes),
        };
        for (lanes, user) in sequence.into_iter().filter(|(lanes, _)| lanes.any()) {
            self.take_turn(lanes, user);
        }
        self.end_action(lanes, false);
        self.is_forecast = false;
        for (side, before) in self.state.sides.iter_mut().zip(&before) {
            side.health.copy(side.health.at_most(lanes, 0), before);
            side.energy.set(side.energy.at_most(lanes, 0), 1);
        }
    }

    /// Makes the round's one attack or chance substitution. A KO substitution has no use in a duel.
    #[inline(always)]
    fn substitute(&mut self, lanes: Lanes<S>, who: Id, is_first: bool) {
        let combatant = self.combatant(who);
        let fits = |substitution: &&Substitution| {
            !substitution.is_ko() && substitution.positions[usize::from(!is_first)] && !substitution.against.is_empty()
        };
        let Some(substitution) = combatant.substitutions.iter().find(fits) else { return };
        let lanes = self.triggered(lanes - self.round_orders.substituted[who.index()], who, substitution);
        self.round_orders.substituted[who.index()] |= lanes;
        let last = self.rules.battle.actions_per_round - 1;
        for (place, choice) in (self.place..=last).zip(&substitution.choices) {
            let (index, line) = (choice.order.index, choice.order.line);
            if place < last || self.move_of(who, index).parts.is_none() {
                self.round_orders.replace(who, place, OrderGroup { lanes, index, line });
            }
        }
    }

    fn triggered(&self, lanes: Lanes<S>, who: Id, substitution: &Substitution) -> Lanes<S> {
        let mut watched = BOTH.into_iter().filter(|&other| substitution.against.contains(other));
        match &substitution.trigger {
            Trigger::FoeOrders(name) => {
                let orders = watched.by_ref().flat_map(|other| {
                    let is_named = move |group: &&OrderGroup<S>| self.combatant(other).includes_move(group.index, name);
                    self.round_orders.of(other, self.place).iter().filter(is_named)
                });
                lanes & orders.fold(lanes.none(), |found, group| found | group.lanes)
            }
            // The orders that are still laid out are the last action's.
            Trigger::Result { of, effect, succeeds } if self.place > 0 => {
                let used = self.ordered(lanes, who, |index| self.combatant(who).includes_move(index, of));
                used.by(if *effect { self.side(who).effect_succeeded } else { self.side(who).succeeded }, *succeeds)
            }
            Trigger::Result { .. } | Trigger::Faints(..) => lanes.none(),
        }
    }
}
