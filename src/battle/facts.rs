//! Answers a policy's conditions.

use super::orders::Sight;
use super::*;
use crate::dex::Condition;
use crate::matchup::{Order, OrderKind};
use crate::scenario::policy::{Fact, Gauge, OrderPattern, Subject, Test};

impl<'m, D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'m, D, O, N, RARE> {
    #[inline(always)]
    pub(super) fn meets(&self, user: Id, foe: Id, order: Order, test: &Test, sight: Sight) -> bool {
        let of = |subject: &Subject| if *subject == Subject::Me { user } else { foe };
        let attempt = || self.attempt(user, order.index, if Self::DUEL { foe } else { order.target });
        let is_move = !RARE || order.kind == OrderKind::Move;
        let is_so = match &test.fact {
            Fact::Gauge(subject, gauge, band) => band.holds(self.gauge(of(subject), *gauge)),
            Fact::Under(subject, conditions) => self.fighter(of(subject)).has_any(*conditions),
            Fact::Covered(subject, cover) => self.has_cover(of(subject), *cover),
            Fact::Hazard(subject, hazard) => self.territory(of(subject)).hazards[*hazard as usize] > 0,
            Fact::Is(subject, name) => self.combatant(of(subject)).label == *name,
            Fact::LastMove(subject, name) => {
                self.fighter(of(subject)).last_move.is_some_and(|index| self.move_of(of(subject), index).name == *name)
            }
            Fact::Faster(Subject::Me) => self.quickness(user) > self.quickness(foe),
            Fact::Faster(Subject::Foe) => self.quickness(foe) > self.quickness(user),
            Fact::Weather(weather) => self.state.field.weather == *weather,
            Fact::Room(room) => self.has_room(*room),
            Fact::Action(band) => band.holds(i32::from(self.state.place) + 1),
            Fact::Round(band) => band.holds(i32::from(self.state.round) + 1),
            Fact::OrdersFirst => self.state.ordering[0] == self.combatant(user).team,
            Fact::FoeOrders(_) if !sight.known.contains(foe) => return false,
            Fact::FoeOrders(kind) => self.is_order_of_kind(foe, self.state.orders[self.slot(foe)], kind),
            Fact::KnocksOut => is_move && self.knocks_out(attempt()),
            Fact::Affordable => !is_move || self.can_afford(attempt()),
            Fact::Works => !is_move || self.would_work(attempt()),
        };
        is_so == test.holds
    }

    pub(super) fn move_of(&self, who: Id, index: u8) -> &'m Move {
        &self.combatant(who).moves[usize::from(index)]
    }

    #[inline(always)]
    fn gauge(&self, who: Id, gauge: Gauge) -> i32 {
        let fighter = self.fighter(who);
        match gauge {
            Gauge::Health => fighter.health,
            Gauge::Energy => fighter.energy,
            Gauge::Stage(stat) => fighter.stages[stat].into(),
            Gauge::Turns => fighter.rare.stay.turns.into(),
            Gauge::Chills => fighter.rare.chills.into(),
            Gauge::Recoveries => fighter.rare.recoveries.into(),
            Gauge::Switches => fighter.rare.switches.into(),
        }
    }

    pub(super) fn is_order_of_kind(&self, who: Id, order: Order, kind: &OrderPattern) -> bool {
        order.kind == OrderKind::Move && self.combatant(who).is_of_kind(order.index, kind)
    }

    #[inline(always)]
    fn knocks_out(&self, attempt: Attempt<'m>) -> bool {
        let damage = match attempt.compiled.parts {
            Some(parts) if RARE => {
                parts.into_iter().map(|index| self.sure_damage(self.attempt(attempt.user, index, attempt.target))).sum()
            }
            _ if attempt.compiled.is_attack => self.sure_damage(attempt),
            _ => 0,
        };
        let target = self.fighter(attempt.target);
        damage >= target.health
            && (!RARE || (target.health <= self.room_under_cap(attempt.target) && !target.has(Condition::Substitute)))
    }

    #[inline(always)]
    fn can_afford(&self, attempt: Attempt<'_>) -> bool {
        self.cost(Attempt { hits: *attempt.compiled.hits.range().end(), ..attempt }) < self.fighter(attempt.user).energy
    }

    fn would_work(&self, attempt: Attempt<'m>) -> bool {
        let compiled = attempt.compiled;
        if RARE && (self.bar(attempt).is_some() || !self.has_pp(attempt)) {
            return false;
        }
        if RARE && let Some(parts) = compiled.parts {
            return parts.into_iter().all(|index| self.would_work(self.attempt(attempt.user, index, attempt.target)));
        }
        let is_possible = self.is_possible(attempt) || compiled.answers_a_hit();
        let is_immune = if !RARE || self.is_tabled(attempt) {
            compiled.against[attempt.target.index()].odds.immune
        } else {
            self.computed_odds(attempt).immune
        };
        is_possible && !is_immune && (compiled.is_attack || self.would_take_effect(attempt))
    }
}
