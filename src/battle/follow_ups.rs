//! A move that is released can still fail or be taken, and has follow-ups that go by whether it landed.

use super::*;
use crate::dex::{Effect, MoveModifier};

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Launches a move with all that comes before and after it. Returns whether it landed.
    pub(super) fn release(&mut self, mut attempt: Attempt<'m>) -> bool {
        let data = &*attempt.compiled.data;
        if !data.powers.is_empty() {
            attempt = attempt.with_power_roll(self.pick(attempt.roller(), Purpose::Power, data.powers.len()) as u8);
        }
        let cue = Cue::of(attempt, Side::User);
        let has_target = self.on_field().contains(attempt.target()) || !self.targets(attempt).is_empty();
        let is_caller = data.does(|effect| matches!(effect, Effect::Call(_) | Effect::CallNamed(_)));
        let is_stopped = self.fire(Hook::Fails, cue) || (has_target && self.is_taken_as_it_is_tried(cue, is_caller));
        if is_stopped {
            self.fail(attempt, Failure::NoEffect);
        }
        let landed = !is_stopped && self.send(attempt);
        if !is_stopped {
            self.follow_up(attempt, landed, has_target);
        }
        if self.matchup.reach.needs_records && !(is_caller && landed) {
            self.remember_move(attempt, landed);
        }
        if landed {
            self.fire(Hook::Landing, cue);
        }
        self.fire(Hook::Moved, cue);
        landed
    }

    /// A move that fails of itself is neither tried nor snatched.
    fn is_taken_as_it_is_tried(&mut self, cue: Cue<'m>, is_caller: bool) -> bool {
        let attempt = cue.attempt;
        if !(self.hears(Hook::Trying) || self.hears(Hook::Snatches)) || !self.is_possible(attempt) {
            return false;
        }
        if !is_caller && attempt.route() != Route::Taken {
            self.fire(Hook::Trying, cue);
        }
        self.hears(Hook::Snatches) && self.is_snatched(attempt)
    }

    fn send(&mut self, attempt: Attempt<'m>) -> bool {
        if attempt.compiled.data.has(MoveModifier::Delayed) {
            let is_sent = self.targets(attempt).iter().any(|target| self.delay(attempt.at(target)));
            self.note_result(attempt, is_sent);
            return is_sent;
        }
        let breaks = self.meets_trait(attempt, Side::User, Hook::IgnoresAbilities);
        let outer = std::mem::replace(&mut self.state.field.breaker, breaks.then_some(attempt.user()));
        let landed = self.launch(attempt);
        self.state.field.breaker = outer;
        landed
    }

    fn follow_up(&mut self, attempt: Attempt<'m>, landed: bool, has_target: bool) {
        let (user, compiled) = (attempt.user(), attempt.compiled);
        for modifier in &compiled.data.modifiers {
            match *modifier {
                MoveModifier::Recharge if landed && compiled.terms.spends_action => {
                    self.volatiles_mut(user).busy = Busy::Recharging
                }
                MoveModifier::Crash(share) if !landed && has_target => {
                    self.hurt(user, Cause::Crash, self.combatant(user).profile.health_share(share))
                }
                MoveModifier::Explodes => self.hurt(user, Cause::OwnMove, self.fighter(user).health),
                _ => {}
            }
        }
    }
}
