//! A policy's conditions are answered for many lanes at once.

use super::orders::Sight;
use super::*;
use crate::matchup::formula::Crits;
use crate::scenario::policy::{Band, Fact, Gauge, Subject, Test};

impl<'m, S: Simd> Kernel<'m, S> {
    /// Returns where a test of the line that orders `attempt` is met.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn meeting(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, test: &Test, sight: Sight) -> Lanes<S> {
        let (user, foe) = (attempt.user, attempt.target);
        let of = |subject: &Subject| if *subject == Subject::Me { user } else { foe };
        let is_so = match &test.fact {
            Fact::Gauge(subject, gauge, band) => self.gauge_within(lanes, of(subject), *gauge, *band),
            Fact::Under(subject, conditions) => self.side(of(subject)).has_any(lanes, *conditions),
            Fact::Covered(subject, cover) => self.side(of(subject)).behind(lanes, *cover),
            Fact::Hazard(..) | Fact::Room(_) => lanes.none(),
            Fact::Is(subject, name) => lanes.only_if(self.combatant(of(subject)).label == *name),
            Fact::LastMove(subject, name) => {
                let (moves, last) = (&self.combatant(of(subject)).moves, &self.side(of(subject)).last_move);
                let named = (0..).zip(moves).filter(|(_, compiled)| compiled.name == *name);
                named.fold(lanes.none(), |found, (index, _)| found | last.equal(lanes, index))
            }
            Fact::Faster(subject) => self.by_speed(lanes, of(subject))[0],
            Fact::Weather(weather) => self.state.with_weather(lanes, *weather),
            Fact::Action(band) => lanes.only_if(band.holds(i32::from(self.place) + 1)),
            Fact::Round(band) => self.state.round.within(lanes, band.shifted(-1)),
            Fact::OrdersFirst => self.round_orders.ordering_first(lanes, user),
            Fact::FoeOrders(_) if sight == Sight::Blind => return lanes.none(),
            Fact::FoeOrders(kind) => self.ordered(lanes, foe, |index| self.combatant(foe).is_of_kind(index, kind)),
            Fact::KnocksOut => self.knocked_out(lanes, attempt),
            Fact::Affordable => self.affording(lanes, attempt),
            Fact::Works => self.working(lanes, attempt),
        };
        lanes.by(is_so, test.holds)
    }

    #[inline(always)]
    fn gauge_within(&self, lanes: Lanes<S>, who: Id, gauge: Gauge, band: Band) -> Lanes<S> {
        let side = self.side(who);
        let column = match gauge {
            Gauge::Health => &side.health,
            Gauge::Energy => &side.energy,
            Gauge::Stage(stat) => &side.stages[stat as usize],
            Gauge::Turns => &side.turns,
            Gauge::Chills => &side.chills,
            Gauge::Recoveries => &side.recoveries,
            Gauge::Switches => &Column::ZERO,
        };
        column.within(lanes, band)
    }

    #[simd]
    fn knocked_out(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut left = self.side(attempt.target).health;
        match attempt.compiled.parts {
            Some(parts) => {
                for index in parts {
                    self.deal_sure_damage(lanes, self.attempt(attempt.user, index), &mut left);
                }
            }
            None if attempt.compiled.is_attack => self.deal_sure_damage(lanes, attempt, &mut left),
            None => {}
        }
        left.at_most(lanes - self.side(attempt.target).has(lanes, Condition::Substitute), 0)
    }

    /// Takes from `health` the damage of the fewest hits without a crit.
    #[inline(always)]
    fn deal_sure_damage(&mut self, mut rest: Lanes<S>, attempt: Attempt<'m>, health: &mut Column) {
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            health.lower(lanes, self.damage(lanes, &moment, attempt.compiled.fewest_hits, Crits::NONE));
        }
    }

    #[simd]
    fn affording(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let (repeating, mut rest, mut affording) = (self.repeating(lanes, attempt), lanes, lanes.none());
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            let cost = self.cost(lanes, &moment, *attempt.compiled.hits.range().end());
            let energy = &self.side(attempt.user).energy;
            affording |= energy.above(lanes - repeating, cost);
            if (lanes & repeating).any() {
                affording |= energy.above(lanes & repeating, cost + self.mechanics.repeat_cost);
            }
        }
        affording
    }

    #[simd]
    fn working(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut rest =
            lanes - self.at_limit(lanes, attempt) - self.taunted(lanes, attempt) - self.out_of_pp(lanes, attempt);
        if let Some(parts) = attempt.compiled.parts {
            return parts.into_iter().fold(rest, |lanes, index| self.working(lanes, self.attempt(attempt.user, index)));
        }
        if !attempt.compiled.is_attack {
            rest = self.would_take_effect(rest, attempt);
        }
        let mut working = lanes.none();
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            let is_possible = self.is_possible(lanes, &moment) || attempt.compiled.data.answers_a_hit();
            working |= lanes.only_if(is_possible && !self.odds(lanes, &moment).immune);
        }
        working
    }
}
