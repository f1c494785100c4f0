//! Orders by the round: who orders first, the forecast that a policy is read over, and substitutions.

use std::ops::ControlFlow::{self, Continue};

use super::orders::Sight;
use super::state::RoundOrders;
use super::*;
use crate::matchup::{Order, Reserve, Tactics};
use crate::rules::{OrderTiming, SwitchMethod};
use crate::scenario::policy::{OrderPattern, Trigger};

impl<'m, D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'m, D, O, N, RARE> {
    fn has_switch_phase(&self) -> bool {
        !Self::DUEL && self.rules.switching.method == SwitchMethod::Phase
    }

    pub(super) fn teams(&self) -> usize {
        if Self::DUEL { 2 } else { self.matchup.team_labels.len() }
    }

    pub(super) fn toss_for_first_orders(&mut self) {
        if self.matchup.plans_rounds || self.has_switch_phase() {
            self.state.first_to_order = self.pick(Roller::apart(Id(0)), Purpose::FirstOrders, self.teams()) as u8;
        }
    }

    /// What comes before an action's orders are read.
    #[inline(always)]
    pub(super) fn prepare_orders(&mut self) -> ControlFlow<Outcome> {
        self.await_orders();
        if self.state.place == 0 && (self.matchup.plans_rounds || self.has_switch_phase()) {
            self.open_round()?;
        }
        Continue(())
    }

    #[inline(always)]
    fn await_orders(&mut self) {
        (self.state.pending, self.state.orders) = (self.state.active, Default::default());
    }

    #[inline(never)]
    fn open_round(&mut self) -> ControlFlow<Outcome> {
        let first = usize::from(self.state.first_to_order) + usize::from(self.state.round);
        self.state.ordering = std::array::from_fn(|position| ((first + position) % self.teams()) as u8);
        if !Self::DUEL {
            let mut standing_first = self.state.ordering;
            standing_first[..self.teams()].sort_by_key(|&team| self.members(team).is_empty());
            self.state.ordering = standing_first;
        }
        if self.has_switch_phase() {
            self.switch_phase()?;
            self.await_orders();
        }
        if self.rules.orders.timing == OrderTiming::Round {
            self.see(Event::Ordering(self.state.ordering));
        }
        if self.matchup.plans_rounds {
            self.state.plans = [RoundOrders { facing: self.state.active, ..RoundOrders::default() }; MAX_SLOTS];
            (0..self.teams()).for_each(|position| self.plan(self.state.ordering[position]));
        }
        Continue(())
    }

    /// A team's Pokémon on the field.
    #[inline(always)]
    pub(super) fn members(&self, team: u8) -> Ids {
        if Self::DUEL {
            return Ids::only_if(true, Id(team));
        }
        self.state.active.iter().filter(|&who| self.combatant(who).team == team).collect()
    }

    /// Commits a team's orders, reading each action's off a forecast of the ones before it.
    fn plan(&mut self, team: u8) {
        let Self { matchup, rules, mechanics, cast, state, .. } = *self;
        let mut forecast = Battle::<Likely, (), N, RARE> {
            matchup,
            rules,
            mechanics,
            cast,
            state,
            race: Default::default(),
            may_be_over: false,
            dice: Likely,
            observer: (),
        };
        let looks_ahead =
            self.members(team).iter().any(|who| matches!(self.combatant(who).tactics, Tactics::Listed(_)));
        for place in 0..rules.battle.actions_per_round {
            forecast.state.place = place;
            let sight = Sight { known: forecast.reveal_orders(), in_switch_phase: false };
            for who in forecast.members(team).iter() {
                let order = match self.combatant(who).tactics {
                    Tactics::Random => self.read_policy(self.planner(who).at(1 + place), sight),
                    _ => forecast.read_policy(Roller::of(who), sight),
                };
                let slot = forecast.slot(who);
                self.state.plans[slot].orders[usize::from(place)] = Some((who, order));
                forecast.state.orders[slot] = forecast.forced_order(who).unwrap_or(order);
                self.see(Event::Planned { who, place, order });
            }
            if looks_ahead && place + 1 < rules.battle.actions_per_round {
                forecast.forecast_action();
            }
        }
    }

    /// One that has come in only in the forecast has no slot of its own to roll with yet.
    fn planner(&self, who: Id) -> Roller {
        if self.state.active.contains(who) { Roller::of(who) } else { Roller::apart(who) }
    }

    /// Lays out the orders already committed for this action, and returns whose they are.
    #[inline(always)]
    fn reveal_orders(&mut self) -> Ids {
        self.await_orders();
        let mut known = Ids::default();
        for who in self.on_field().iter() {
            if let Some(order) = self.committed_order(who) {
                self.state.orders[self.slot(who)] = self.forced_order(who).unwrap_or(order);
                known.insert(who);
            }
        }
        known
    }

    /// Plays an action of a forecast. Nobody faints in it, since the later orders matter only if nobody does.
    fn forecast_action(&mut self) {
        let mut health = [0; MAX_SLOTS];
        self.for_each_active(|battle, who| health[battle.slot(who)] = battle.fighter(who).health);
        let is_ordered =
            |battle: &Self, who: Id| battle.state.orders[battle.slot(who)].kind != crate::matchup::OrderKind::Idle;
        let are_all_ordered = !Self::DUEL || self.on_field().iter().all(|who| is_ordered(self, who));
        // A duel's foe that does nothing may as well come second, which spares working out the order.
        let alone = [Some(Id(is_ordered(self, Id(1)).into())), None, None, None];
        for who in if are_all_ordered { self.turn_sequence() } else { alone }.into_iter().flatten() {
            if self.on_field().contains(who) {
                self.take_turn(who, self.state.orders[self.slot(who)], false);
            }
        }
        self.end_action(false);
        self.for_each_active(|battle, who| {
            let before = health[battle.slot(who)];
            let fighter = battle.fighter_mut(who);
            (fighter.health, fighter.energy) =
                (if fighter.health > 0 { fighter.health } else { before }, fighter.energy.max(1));
        });
    }

    /// The order committed for this action, unless it was meant for another Pokémon.
    #[inline(always)]
    pub(super) fn committed_order(&self, who: Id) -> Option<Order> {
        let (owner, order) = self.state.plans[self.slot(who)].orders[usize::from(self.state.place)]?;
        (owner == who).then_some(order)
    }

    /// The later sides go first, so that an attack substitution answers the order that will really be used.
    pub(super) fn substitute(&mut self) {
        let has_any = self.on_field().iter().any(|who| !self.combatant(who).reserves.is_empty());
        for position in (0..self.teams()).rev().take_while(|_| has_any) {
            for who in self.members(self.state.ordering[position]).iter() {
                for reserve in self.reserves_made(who, position).into_iter().flatten() {
                    self.try_reserve(who, reserve);
                }
            }
        }
        self.state.just_fainted = Ids::default();
    }

    /// The round's one attack or chance substitution, and its one KO substitution: the first of each kind that was
    /// written for this place in the ordering and for a foe who was on the field.
    fn reserves_made(&self, who: Id, position: usize) -> [Option<&'m Reserve>; 2] {
        let facing = self.state.plans[self.slot(who)].facing;
        let fits = |reserve: &&Reserve| {
            reserve.positions[usize::from(position > 0)] && !facing.and(reserve.against).is_empty()
        };
        let mut written = self.combatant(who).reserves.iter().filter(fits);
        [written.clone().find(|reserve| !reserve.is_ko()), written.find(|reserve| reserve.is_ko())]
    }

    fn try_reserve(&mut self, who: Id, reserve: &Reserve) {
        let (slot, place) = (self.slot(who), usize::from(self.state.place));
        let is_ko = reserve.is_ko();
        let is_spent = if is_ko { self.state.plans[slot].ko_substituted } else { self.state.plans[slot].substituted };
        if is_spent || self.committed_order(who).is_none() || !self.is_triggered(who, reserve) {
            return;
        }
        self.see(Event::Substituted { who, line: reserve.choices[0].order.line });
        let last = usize::from(self.rules.battle.actions_per_round) - 1;
        for (place, &choice) in (place..=last).zip(&reserve.choices) {
            let order = self.aimed(who, choice);
            if place < last || !self.is_order_of_kind(who, order, &OrderPattern::Combination) {
                self.state.plans[slot].orders[place] = Some((who, order));
            }
        }
        let plan = &mut self.state.plans[slot];
        *if is_ko { &mut plan.ko_substituted } else { &mut plan.substituted } = true;
    }

    fn is_triggered(&self, who: Id, reserve: &Reserve) -> bool {
        let (place, foes) = (self.state.place, self.state.active.and(reserve.against));
        match &reserve.trigger {
            Trigger::FoeOrders(name) => {
                let is_named = |foe: Id, order: Order| {
                    order.kind == crate::matchup::OrderKind::Move
                        && self.combatant(foe).includes_move(order.index, name)
                };
                foes.iter().any(|foe| self.committed_order(foe).is_some_and(|order| is_named(foe, order)))
            }
            Trigger::Result { of, effect, succeeds } => self.stay(who).result.is_some_and(|result| {
                let succeeded = if *effect { result.effect_succeeded } else { result.succeeded };
                place > 0
                    && !foes.is_empty()
                    && self.combatant(who).includes_move(result.index, of)
                    && succeeded == *succeeds
            }),
            Trigger::Faints(_, action) => {
                let is_met = !self.state.just_fainted.and(reserve.watched).is_empty()
                    && action.is_none_or(|action| action == place);
                place > 0 && is_met && !foes.is_empty()
            }
        }
    }
}
