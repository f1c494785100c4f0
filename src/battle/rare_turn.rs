//! A turn with rare mechanisms handles moves that are barred, out of PP, combined, or spread over several actions.

use super::state::{Busy, HitsTaken, TurnResult};
use super::*;
use crate::dex::{Condition, MoveModifier};
use crate::matchup::Strength;
use crate::rules::{AtZeroEnergy, FlinchLasts, Wear};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub(super) fn ordered_attempt(&self, user: Id, order: Order) -> Attempt<'m> {
        self.attempt(user, order.index, if L::DUEL { Id(user.0 ^ 1) } else { self.occupant_for(user, order.target) })
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn take_rare_turn(&mut self, user: Id, order: Order) {
        let order = self.forced_instead_of(user, order).unwrap_or(order);
        let attempt = self.ordered_attempt(user, order);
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
        // A rampage that is stopped on its last turn has still run its course, unless its user has fallen asleep.
        let has_run_out = matches!(busy, Busy::Rampaging(_, 1)) && attempt.compiled.data.has(MoveModifier::Rampage);
        if has_run_out && !self.fighter(user).has(Condition::Sleep) {
            self.impose(user, Condition::Confusion, Strength::Strong);
        }
        if self.matchup.reach.needs_records {
            self.remember_turn(attempt, has_moved);
        }
        self.close_turn(user);
    }

    fn open_turn(&mut self, attempt: Attempt<'m>) -> (Busy, u8) {
        self.end_if_held(attempt.user(), Condition::DestinyBond, EndedBy::WoreOff);
        self.fire_in(Hook::Turn, attempt, Side::User);
        let volatiles = self.volatiles_mut(attempt.user());
        volatiles.result = Some(TurnResult { index: attempt.index(), succeeded: false, effect_succeeded: false });
        (volatiles.guard, volatiles.hideout, volatiles.just_flinched, volatiles.queue) = (None, None, false, 0);
        let opened = (std::mem::take(&mut volatiles.busy), volatiles.guards_running);
        self.is_excused = opened.0 == Busy::Recharging;
        opened
    }

    fn close_turn(&mut self, user: Id) {
        if std::mem::take(&mut self.volatiles_mut(user).moves_asleep) && self.fighter(user).has(Condition::Sleep) {
            self.wear(user, Condition::Sleep, Wear::LostTurn);
        }
        let volatiles = self.volatiles_mut(user);
        (volatiles.turns, volatiles.hits) = (volatiles.turns + 1, HitsTaken::NONE);
        if self.rules.flinch.lasts == FlinchLasts::NextTurn {
            self.end_if_held(user, Condition::Flinch, EndedBy::WoreOff);
        }
        self.roll_residuals(user);
        if self.matchup.reach.updates() {
            self.update_all();
        }
    }

    /// Returns whether the move was begun.
    fn use_any_move(&mut self, attempt: Attempt<'m>, order: Order, busy: Busy) -> bool {
        let is_charged = matches!(busy, Busy::Charging(_));
        // A move that is charged or repeats has been begun already, so no limit or Torment can bar it.
        let is_binding =
            |bar: &Bar| busy == Busy::Free || !matches!(bar, Bar::Limit | Bar::Condition(Condition::Torment));
        if self.may_be_barred(attempt)
            && let Some(bar) = self.bar(attempt).filter(is_binding)
        {
            self.see(Event::Barred(attempt.user(), bar));
            // The lost turn stands between two uses, or else a script could never move again.
            self.volatiles_mut(attempt.user()).last_move.take_if(|_| bar == Bar::Condition(Condition::Torment));
            return false;
        }
        if is_charged {
            let hits = self.roll_hits(attempt);
            self.volatiles_mut(attempt.user()).paid_for = None;
            self.release(attempt.with_hits(hits));
            return true;
        }
        if !self.has_pp(attempt) {
            self.strike_without_pp(attempt);
            return true;
        }
        let Some(attempt) = self.pay_for(attempt) else { return false };
        self.count_use(attempt);
        if attempt.compiled.is_plain && !self.matchup.reach.surrounds_moves() {
            let landed = self.launch(attempt);
            if self.matchup.reach.needs_records {
                self.remember_move(attempt, landed);
            }
        } else {
            self.lock_move(attempt);
            self.carry_out(attempt, order, busy);
        }
        true
    }

    /// Carries out a move that has been paid for.
    pub(super) fn carry_out(&mut self, attempt: Attempt<'m>, order: Order, busy: Busy) {
        let (user, compiled) = (attempt.user(), attempt.compiled);
        if let Some(parts) = compiled.parts {
            for (number, index) in (0..).zip(parts) {
                self.use_within(attempt, index, number);
            }
            self.volatiles_mut(user).busy = Busy::Recharging;
        } else if self.begins_charging(attempt) {
            (self.volatiles_mut(user).busy, self.volatiles_mut(user).hideout) =
                (Busy::Charging(order), compiled.hideout());
            self.is_excused = true;
            self.see(Event::Charges(user));
            if self.matchup.reach.needs_records {
                self.remember_move(attempt, false);
            }
        } else if self.release(attempt) {
            self.go_on_repeating(attempt, order, busy);
        }
    }

    /// What a move does as it charges is done even where it then strikes in the same action.
    fn begins_charging(&mut self, attempt: Attempt<'m>) -> bool {
        let (compiled, cue) = (attempt.compiled, Cue::of(attempt, Side::User));
        if !compiled.data.modifiers.iter().any(|modifier| matches!(modifier, MoveModifier::Charge(..))) {
            return false;
        }
        self.fire(Hook::Charging, cue);
        compiled.terms.spends_action && self.moment(attempt).must_charge() && !self.fire(Hook::SkipsCharge, cue)
    }

    /// Uses a move as part of another, which has been paid for.
    fn use_within(&mut self, outer: Attempt<'_>, index: MoveIndex, number: u32) {
        if self.fighter(outer.user()).health > 0 {
            let inner = self.attempt(outer.user(), index, outer.target()).in_part((number + 1) * PARTS_PER_MOVE);
            let inner = inner.with_hits(self.roll_hits(inner));
            self.announce(inner);
            self.release(inner);
        }
    }

    /// Holds the user to a move that repeats, which has just landed.
    fn go_on_repeating(&mut self, attempt: Attempt<'_>, order: Order, busy: Busy) {
        let (user, compiled) = (attempt.user(), attempt.compiled);
        let turns = match (busy, compiled.repeats()) {
            (Busy::Rampaging(_, turns), _) | (_, Some(turns)) => turns,
            _ if compiled.data.has(MoveModifier::Rampage) => {
                self.pick_from(Roller::of(user), Purpose::Rampage, &self.rules.durations.rampage)
            }
            _ => return,
        };
        if turns > 1 {
            self.volatiles_mut(user).busy = Busy::Rampaging(order, turns - 1);
        } else if busy == Busy::Free {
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
        if self.rules.pp.enabled {
            self.take_pp(attempt);
        }
        let is_chill = attempt.index() == self.combatant(attempt.user()).chill;
        let fighter = self.fighter_mut(attempt.user());
        fighter.chills = fighter.chills.saturating_add(is_chill.into());
        fighter.recoveries = fighter.recoveries.saturating_add(attempt.compiled.is_recovery().into());
    }
}
