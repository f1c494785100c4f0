//! A substitution replaces the rest of a round's committed orders when its trigger is met.

use super::*;
use crate::matchup::{Choice, Substitution};
use crate::scenario::policy::Trigger;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// An order with no condition goes at the named target, or else at the foe with the least health.
    #[inline(always)]
    pub fn aimed(&self, user: Id, choice: Choice) -> Order {
        if L::DUEL || choice.order.kind == OrderKind::Switch {
            return choice.order;
        }
        let weakest = self.weakest(user, choice.targets.and(self.state.active));
        Order { target: weakest.unwrap_or(self.any_foe(user)), ..choice.order }
    }

    fn is_triggered(&self, who: Id, substitution: &Substitution) -> bool {
        let (place, foes) = (self.state.place, self.state.active.and(substitution.against));
        match &substitution.trigger {
            Trigger::FoeOrders(name) => {
                let is_named = |foe: Id, order: Order| {
                    order.kind == OrderKind::Move && self.combatant(foe).includes_move(order.index, name)
                };
                foes.iter().any(|foe| self.committed_order(foe).is_some_and(|order| is_named(foe, order)))
            }
            Trigger::Result { of, effect, succeeds } => self.volatiles(who).result.is_some_and(|result| {
                let succeeded = if *effect { result.effect_succeeded } else { result.succeeded };
                place > 0
                    && !foes.is_empty()
                    && self.combatant(who).includes_move(result.index, of)
                    && succeeded == *succeeds
            }),
            Trigger::Faints(_, action) => {
                let is_met = !self.state.just_fainted.and(substitution.watched).is_empty()
                    && action.is_none_or(|action| action == place);
                place > 0 && is_met && !foes.is_empty()
            }
        }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// The later sides go first, so that an attack substitution answers the order that will really be used.
    pub(super) fn substitute(&mut self) {
        let has_any = self.on_field().iter().any(|who| !self.combatant(who).substitutions.is_empty());
        for position in (0..self.teams()).rev().take_while(|_| has_any) {
            for who in self.members(self.state.ordering[position]).iter() {
                (0..2).for_each(|kind| self.try_substitution(who, kind));
            }
        }
        self.state.just_fainted = Ids::default();
    }

    /// `kind` is a place in `Commitment::substitutions`. A slot makes one substitution of each kind in a round.
    fn try_substitution(&mut self, who: Id, kind: usize) {
        let Some(mut commitment) = self.commitment(who) else { return };
        let Some(index) = commitment.substitutions[kind].take() else { return };
        let substitution = &self.combatant(who).substitutions[usize::from(index)];
        if !self.is_triggered(who, substitution) {
            return;
        }
        self.see(Event::Substituted { who, line: substitution.choices[0].order.line });
        self.slot_mut(who).committed.iter_mut().flatten().for_each(|later| later.substitutions[kind] = None);
        let last = usize::from(self.rules.battle.actions_per_round) - 1;
        for (place, &choice) in (self.state.place.into()..=last).zip(&substitution.choices) {
            let order = self.aimed(who, choice);
            if place < last || order.kind != OrderKind::Move || self.move_of(who, order.index).parts.is_none() {
                self.slot_mut(who).committed[place] = Some(Commitment { order, ..commitment });
            }
        }
    }
}
