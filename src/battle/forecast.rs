//! A forecast is the cheap look ahead over which a policy gives a round's orders.
//!
//! It plays on a copy of the battle, in which every order hits and nothing less likely than even happens.

use super::*;

pub struct Forecast<'f, 'm, L: Layout, const RARE: bool>(&'f mut Battle<'m, Likely, (), L, RARE>);

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    pub fn forecast(&self, work: impl for<'c> FnOnce(Forecast<'_, 'm, L::Copied<'c>, RARE>)) {
        self.branch(Likely, (), |battle| work(Forecast(battle)));
    }
}

impl<'m, L: Layout, const RARE: bool> Forecast<'_, 'm, L, RARE> {
    pub fn position(&self) -> &Position<'m, L, RARE> {
        self.0
    }

    /// Goes to an action of the round, lays out the orders already committed for it, and returns whose they are.
    #[inline(always)]
    pub fn open_action(&mut self, place: u8) -> Ids {
        self.0.state.place = place;
        self.0.await_orders();
        let mut known = Ids::default();
        for who in self.0.on_field().iter() {
            if let Some(order) = self.0.committed_order(who) {
                self.assume(who, order);
                known.insert(who);
            }
        }
        known
    }

    #[inline(always)]
    pub fn assume(&mut self, who: Id, order: Order) {
        self.0.slot_mut(who).order = self.0.forced_instead_of(who, order).unwrap_or(order);
    }

    /// Plays the assumed orders. Nobody faints, since the later orders matter only if nobody does.
    pub fn play_action(&mut self) {
        let battle = &mut *self.0;
        let mut health = [0; MAX_SLOTS];
        battle.for_each_active(|battle, who| health[battle.slot_of(who)] = battle.fighter(who).health);
        let is_ordered = |who: Id| battle.slot(who).order.kind != OrderKind::Idle;
        let are_all_ordered = !battle.is_duel() || battle.on_field().iter().all(is_ordered);
        // A duel's foe that does nothing may as well come second, which spares working out the order.
        let alone = [Some(Id(is_ordered(Id(1)).into())), None, None, None];
        for who in if are_all_ordered { battle.turn_sequence() } else { alone }.into_iter().flatten() {
            if battle.on_field().contains(who) {
                battle.take_turn(who, battle.slot(who).order, false);
            }
        }
        battle.end_action(false);
        battle.for_each_active(|battle, who| {
            let before = health[battle.slot_of(who)];
            let fighter = battle.fighter_mut(who);
            (fighter.health, fighter.energy) =
                (if fighter.health > 0 { fighter.health } else { before }, fighter.energy.max(1));
        });
    }
}
