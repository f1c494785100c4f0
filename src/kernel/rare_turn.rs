//! The rare parts of a turn handle moves that are combined, called, spread over several actions, or hard on their user.

use super::moments::Question;
use super::state::NO_MOVE;
use super::turn::HitCounts;
use super::*;
use crate::battle::{Cause, PARTS_PER_MOVE};
use crate::dex::MoveModifier;
use crate::matchup::Strength;
use crate::rules::Wear;

impl<'m, S: Simd> Kernel<'m, S> {
    #[simd]
    pub(super) fn take_rare_turn(&mut self, lanes: Lanes<S>, user: Id) {
        let volatiles = self.volatiles_mut(user);
        volatiles.expose(lanes);
        let rampaging = volatiles.rampaging.take(lanes);
        volatiles.rampage_turns.set(lanes - rampaging, 0);
        let (mut guards_added, running_out) = (volatiles.guards_running, volatiles.rampage_turns.equal(rampaging, 1));

        self.take_common_turn(lanes, user);
        self.tire(running_out - self.side(user).has(running_out, Condition::Sleep), user);

        let volatiles = self.volatiles_mut(user);
        guards_added.subtract(lanes, &volatiles.guards_running);
        volatiles.guards_running.set(guards_added.equal(lanes, 0), 0);
        volatiles.forget_hit(lanes);
        let moved_asleep = volatiles.moves_asleep.take(lanes);
        self.wear_each(moved_asleep, user, Condition::Sleep.into(), Wear::LostTurn);
    }

    /// Plays the second action of a move that was paid for in the first.
    #[simd]
    pub(super) fn release_charge(&mut self, mut lanes: Lanes<S>, attempt: Attempt<'m>) {
        self.side_mut(attempt.user).paid_for.set(lanes, NO_MOVE);
        lanes -= self.bar_taunted(lanes, attempt);
        let mut hit_counts = HitCounts::new();
        self.roll_hits(lanes, attempt, &mut hit_counts);
        self.release(lanes, attempt, &hit_counts);
    }

    #[simd]
    pub(super) fn use_rare_move(&mut self, mut lanes: Lanes<S>, attempt: Attempt<'m>, hit_counts: &HitCounts<S>) {
        let Attempt { user, compiled, .. } = attempt;
        if let Some(parts) = compiled.parts {
            return self.use_combination(lanes, user, parts);
        }
        if compiled.terms.spends_action {
            let charging = self.where_true(lanes, attempt, Question::MustCharge);
            self.charge(lanes.take(charging), attempt);
        }
        let landed = self.release(lanes, attempt, hit_counts);
        if compiled.data.has(MoveModifier::Rampage) {
            self.rampage(landed, attempt);
        }
    }

    #[inline(always)]
    fn use_combination(&mut self, lanes: Lanes<S>, user: Id, parts: [MoveIndex; 2]) {
        for (number, index) in (1..).zip(parts) {
            let attempt = Attempt { part: number * PARTS_PER_MOVE, ..self.attempt(user, index) };
            let lanes = self.side(user).health.above(lanes, 0);
            let mut hit_counts = HitCounts::new();
            self.roll_hits(lanes, attempt, &mut hit_counts);
            self.announce(attempt, &hit_counts);
            self.release(lanes, attempt, &hit_counts);
        }
        self.side_mut(user).recharging |= lanes;
    }

    #[inline(always)]
    fn charge(&mut self, lanes: Lanes<S>, Attempt { user, index, compiled, .. }: Attempt<'m>) {
        let volatiles = self.volatiles_mut(user);
        volatiles.charging |= lanes;
        volatiles.busy_with.set(lanes, index.0.into());
        if let Some(hideout) = compiled.hideout() {
            volatiles.hideouts[hideout as usize] |= lanes;
        }
        self.see(lanes, Event::Charges(user));
    }

    #[inline(always)]
    fn rampage(&mut self, lanes: Lanes<S>, Attempt { user, index, .. }: Attempt<'m>) {
        let beginning = self.volatiles(user).rampage_turns.equal(lanes, 0);
        let lengths = self.pick_from(beginning, Roller::of(user), Purpose::Rampage, &self.rules.durations.rampage);
        let side = self.side_mut(user);
        for (turns, lanes) in lengths.iter() {
            side.volatiles.rampage_turns.set(lanes, turns.into());
        }
        let over = side.volatiles.rampage_turns.wear_down(lanes, 1);
        side.recharging -= lanes - over;
        side.volatiles.rampaging |= lanes - over;
        side.volatiles.busy_with.set(lanes, index.0.into());
        self.tire(over & beginning, user);
    }

    #[inline(always)]
    fn tire(&mut self, lanes: Lanes<S>, user: Id) {
        if lanes.any() {
            let roller = Roller::apart(user).at(Condition::Confusion as u8);
            self.inflict(lanes, roller, user, Condition::Confusion, Strength::Strong);
        }
    }

    /// Does what follows a move whether it lands or not.
    #[simd]
    pub(super) fn after_release(&mut self, lanes: Lanes<S>, landed: Lanes<S>, attempt: Attempt<'m>) {
        let Attempt { user, compiled, .. } = attempt;
        for modifier in &compiled.data.modifiers {
            match *modifier {
                MoveModifier::Recharge if compiled.terms.spends_action => self.side_mut(user).recharging |= landed,
                MoveModifier::Crash(share) => {
                    self.hurt(lanes - landed, user, Cause::Crash, self.combatant(user).profile.health_share(share));
                }
                MoveModifier::Explodes => {
                    let mut rest = lanes;
                    while let Some((health, lanes)) = self.side(user).health.next_group(&mut rest) {
                        self.hurt(lanes, user, Cause::OwnMove, health.into());
                    }
                }
                _ => {}
            }
        }
    }

    /// Calls a random move, as Sleep Talk does. The called move is paid for as well.
    #[simd]
    pub(super) fn call_move(&mut self, lanes: Lanes<S>, caller: Attempt<'m>, roller: Roller) {
        let callable: Vec<u8> = self.combatant(caller.user).callable_moves().map(|index| index.0 as u8).collect();
        let of_caller = (self.removed, self.sheltered, self.depth);
        self.depth += 1;
        for (index, lanes) in self.pick_from(lanes, roller, Purpose::CalledMove, &callable).iter() {
            let called = Attempt {
                part: caller.part + 3 * PARTS_PER_MOVE,
                ..self.attempt(caller.user, MoveIndex(index.into()))
            };
            let mut hit_counts = HitCounts::new();
            self.pay_for(lanes, called, &mut hit_counts);
            self.release(lanes, called, &hit_counts);
        }
        (self.removed, self.sheltered, self.depth) = of_caller;
    }
}
