//! A turn with rare mechanisms handles moves that are barred, out of PP, combined, or spread over several actions.

use super::state::{Busy, TurnResult};
use super::*;
use crate::dex::{Condition, MoveModifier};
use crate::matchup::Strength;
use crate::rules::{AtZeroEnergy, FlinchLasts, Wear};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Returns the order of a Pokémon that has no say in it.
    #[inline(always)]
    pub(super) fn forced_order(&self, user: Id) -> Option<Order> {
        let is_free = matches!(self.volatiles(user).busy, Busy::Free) && !self.fighter(user).has(Condition::Encore);
        if is_free { None } else { Some(self.order_of_busy_or_encored(user)) }
    }

    #[inline(never)]
    fn order_of_busy_or_encored(&self, user: Id) -> Order {
        let at_any_foe = |index| Order::of_move(index, self.any_foe(user));
        match self.volatiles(user).busy {
            Busy::Recharging => at_any_foe(self.combatant(user).chill),
            Busy::Charging(order) | Busy::Rampaging(order, _) => Order { line: 0, ..order },
            Busy::Free => at_any_foe(self.volatiles(user).encored),
        }
    }

    /// Returns what keeps a Pokémon from even beginning a move. Such a turn costs nothing.
    pub(super) fn bar(&self, attempt: Attempt<'_>) -> Option<Bar> {
        let (fighter, combatant, compiled) =
            (self.fighter(attempt.user), self.combatant(attempt.user), attempt.compiled);
        let is_spent = |limit: Option<u8>, uses: u8| limit.is_some_and(|limit| uses >= limit);
        if attempt.index == combatant.chill {
            let limit = self.rules.chill.limit.filter(|_| self.rules.uses_energy());
            return is_spent(limit, fighter.chills).then_some(Bar::Limit);
        }
        if is_spent(self.rules.recovery.limit, fighter.recoveries) && compiled.is_recovery() {
            return Some(Bar::Limit);
        }
        let is_same = |index: MoveIndex| combatant.moves[usize::from(index)].original == compiled.original;
        let bars = |condition: &Condition| match condition {
            Condition::Taunt => !compiled.is_attack,
            Condition::Torment => self.volatiles(attempt.user).paid_for.is_some_and(is_same),
            _ => is_same(self.volatiles(attempt.user).disabled),
        };
        (fighter.conditions & (Condition::Taunt | Condition::Torment | Condition::Disable))
            .iter()
            .find(bars)
            .map(Bar::Condition)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn take_rare_turn(&mut self, user: Id, order: Order) {
        let order = self.forced_order(user).unwrap_or(order);
        let attempt = self.attempt(
            user,
            order.index,
            if L::DUEL { Id(user.0 ^ 1) } else { self.occupant_for(user, order.target) },
        );
        let (busy, guards_running) = self.open_turn(attempt);
        if busy == Busy::Recharging {
            self.see(Event::Recharges(user));
            self.wear_each(user, self.mechanics.worn_each_turn, Wear::Turn);
        }
        let has_moved =
            busy != Busy::Recharging && self.passes_gates(attempt) && self.use_any_move(attempt, order, busy);
        if !has_moved {
            self.volatiles_mut(user).paid_for = None;
        }
        if self.volatiles(user).guards_running == guards_running {
            self.volatiles_mut(user).guards_running = 0;
        }
        self.close_turn(user);
    }

    fn open_turn(&mut self, attempt: Attempt<'_>) -> (Busy, u8) {
        self.end_if_held(attempt.user, Condition::DestinyBond, EndedBy::WoreOff);
        let volatiles = self.volatiles_mut(attempt.user);
        volatiles.result = Some(TurnResult { index: attempt.index, succeeded: false, effect_succeeded: false });
        (volatiles.guard, volatiles.hideout, volatiles.just_flinched) = (None, None, false);
        (std::mem::take(&mut volatiles.busy), volatiles.guards_running)
    }

    fn close_turn(&mut self, user: Id) {
        if std::mem::take(&mut self.volatiles_mut(user).moves_asleep) && self.fighter(user).has(Condition::Sleep) {
            self.wear(user, Condition::Sleep, Wear::LostTurn);
        }
        let volatiles = self.volatiles_mut(user);
        (volatiles.turns, volatiles.last_hit) = (volatiles.turns + 1, None);
        if self.rules.flinch.lasts == FlinchLasts::NextTurn {
            self.end_if_held(user, Condition::Flinch, EndedBy::WoreOff);
        }
        self.roll_residuals(user);
    }

    /// Returns whether the move was begun.
    fn use_any_move(&mut self, attempt: Attempt<'m>, order: Order, busy: Busy) -> bool {
        if let Busy::Charging(_) = busy {
            let hits = self.roll_hits(attempt);
            self.volatiles_mut(attempt.user).paid_for = None;
            self.release(Attempt { hits, ..attempt });
            return true;
        }
        if let Some(bar) = self.bar(attempt) {
            self.see(Event::Barred(attempt.user, bar));
            return false;
        }
        if !self.has_pp(attempt) {
            self.strike_without_pp(attempt);
            return true;
        }
        let Some(attempt) = self.pay_for(attempt) else { return false };
        self.count_use(attempt);
        if attempt.compiled.is_plain {
            self.launch(attempt);
        } else {
            self.use_rare_move(attempt, order, busy);
        }
        true
    }

    fn use_rare_move(&mut self, attempt: Attempt<'m>, order: Order, busy: Busy) {
        let (user, compiled) = (attempt.user, attempt.compiled);
        if let Some(parts) = compiled.parts {
            for (number, index) in (0..).zip(parts) {
                self.use_within(attempt, index, number);
            }
            self.volatiles_mut(user).busy = Busy::Recharging;
        } else if compiled.terms.spends_action && self.moment(attempt).must_charge() {
            (self.volatiles_mut(user).busy, self.volatiles_mut(user).hideout) =
                (Busy::Charging(order), compiled.hideout());
            self.see(Event::Charges(user));
        } else {
            self.release(attempt);
            if compiled.data.has(MoveModifier::Rampage) {
                self.rampage(user, order, busy);
            }
        }
    }

    /// Launches a move, and does what follows whether it lands or not.
    fn release(&mut self, attempt: Attempt<'m>) {
        let (user, landed) = (attempt.user, self.launch(attempt));
        for modifier in &attempt.compiled.data.modifiers {
            match *modifier {
                MoveModifier::Recharge if attempt.compiled.terms.spends_action => {
                    self.volatiles_mut(user).busy = Busy::Recharging
                }
                MoveModifier::Crash(share) if !landed => {
                    self.hurt(user, Cause::Crash, self.combatant(user).profile.health_share(share))
                }
                MoveModifier::Explodes => self.hurt(user, Cause::OwnMove, self.fighter(user).health),
                _ => {}
            }
        }
    }

    /// Uses a move as part of another, which has been paid for.
    fn use_within(&mut self, outer: Attempt<'_>, index: MoveIndex, number: u8) {
        if self.fighter(outer.user).health > 0 {
            let inner =
                Attempt { part: (number + 1) * PARTS_PER_MOVE, ..self.attempt(outer.user, index, outer.target) };
            let inner = Attempt { hits: self.roll_hits(inner), ..inner };
            self.announce(inner);
            self.release(inner);
        }
    }

    /// Calls a random move, as Sleep Talk does. The called move is paid for as well.
    pub(super) fn call_move(&mut self, caller: Attempt<'_>, roller: Roller) {
        let mut callable = self.combatant(caller.user).callable_moves();
        let Some(index) = callable.nth(self.pick(roller, Purpose::CalledMove, callable.clone().count())) else {
            return;
        };
        let called =
            Attempt { part: caller.part + 3 * PARTS_PER_MOVE, ..self.attempt(caller.user, index, caller.target) };
        if let Some(called) = self.pay_for(called) {
            self.release(called);
        }
    }

    fn rampage(&mut self, user: Id, order: Order, busy: Busy) {
        let turns = match busy {
            Busy::Rampaging(_, turns) => turns,
            _ => self.pick_from(Roller::of(user), Purpose::Rampage, &self.rules.durations.rampage),
        };
        if turns > 1 {
            self.volatiles_mut(user).busy = Busy::Rampaging(order, turns - 1);
        } else {
            self.impose(user, Condition::Confusion, Strength::Strong);
        }
    }

    pub(super) fn falters(&mut self, user: Id, cost: i32) -> bool {
        let falters = self.rules.energy.at_zero == AtZeroEnergy::Falter && cost >= self.fighter(user).energy;
        if falters {
            self.see(Event::Barred(user, Bar::Energy));
        }
        falters
    }

    fn count_use(&mut self, attempt: Attempt<'_>) {
        self.take_pp(attempt);
        let is_chill = attempt.index == self.combatant(attempt.user).chill;
        let fighter = self.fighter_mut(attempt.user);
        fighter.chills = fighter.chills.saturating_add(is_chill.into());
        fighter.recoveries = fighter.recoveries.saturating_add(attempt.compiled.is_recovery().into());
    }
}
