//! The course of a battle: its start, each action, and its end.

use std::ops::ControlFlow::{self, Break, Continue};

use super::*;
use crate::matchup::{Order, Strength};

impl<D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'_, D, O, N, RARE> {
    #[inline(always)]
    fn draw(&mut self) {
        self.dice.next_action(if Self::DUEL { 2 } else { self.matchup.slots() });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin(&mut self) {
        self.draw();
        self.note_speeds();
        if RARE {
            self.send_out_leads();
        }
        for who in self.matchup.ids() {
            for condition in self.combatant(who).start.conditions {
                self.inflict(Roller::apart(who).at(condition as u8), who, condition, Strength::Strong);
            }
        }
        if RARE {
            self.roll_initiative();
            self.toss_for_first_orders();
            self.for_each_active(Self::daunt);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn play_action(&mut self) -> ControlFlow<Outcome> {
        self.draw();
        self.state.actions += 1;
        self.see(Event::ActionBegins { round: self.state.round, place: self.state.place });
        if RARE {
            self.prepare_orders()?;
        }
        self.see(Event::TurnsBegin(self.state.place));
        if RARE && self.matchup.plans_rounds {
            self.substitute();
        }
        let mut ends_round = self.state.place + 1 == self.rules.battle.actions_per_round;
        if Self::DUEL {
            self.duel_turns()?;
        } else {
            self.team_turns()?;
            ends_round |= self.cuts_round_short();
        }
        if (Self::DUEL || !self.is_between_fights()) && self.end_action(ends_round) {
            self.check_faints()?;
        }
        if !Self::DUEL {
            if !ends_round && self.cuts_round_short() {
                ends_round = true;
                self.cut_round_after_residuals()?;
            }
            self.replace_fainted(ends_round)?;
        }
        self.advance_clock(ends_round)
    }

    #[inline(always)]
    fn duel_turns(&mut self) -> ControlFlow<Outcome> {
        let orders = [self.order_for(Id(0)), self.order_for(Id(1))];
        if RARE {
            self.state.orders[..2].copy_from_slice(&orders);
        }
        let first = self.first_of_two(orders);
        // Naming the user compiles a common turn for each side and each place, with every index known.
        match first {
            Id(0) if !RARE => self.two_turns(Id(0), orders),
            _ if !RARE => self.two_turns(Id(1), orders),
            _ => self.two_turns(first, orders),
        }
    }

    #[inline(always)]
    fn two_turns(&mut self, first: Id, orders: [Order; 2]) -> ControlFlow<Outcome> {
        self.take_turn(first, orders[Self::position(first)], true);
        self.check_faints()?;
        let second = Id(first.0 ^ 1);
        self.take_turn(second, orders[Self::position(second)], false);
        self.check_faints()
    }

    #[inline(always)]
    pub(super) fn check_faints(&mut self) -> ControlFlow<Outcome> {
        match self.may_be_over {
            false => Continue(()),
            true if Self::DUEL => self.end_duel(),
            true => self.remove_fainted(),
        }
    }

    /// A Chill can save a Pokémon that has just paid its last energy for it, so the duel may go on.
    #[cold]
    fn end_duel(&mut self) -> ControlFlow<Outcome> {
        self.for_each_active(|battle, who| {
            if battle.fighter(who).is_out() {
                battle.see(Event::Fainted(who));
            }
        });
        let left = [Id(0), Id(1)].map(|who| (self.fighter(who).health, self.fighter(who).energy));
        Outcome::of_duel(left, self.state.actions).map_or(Continue(()), Break)
    }

    pub(super) fn outcome(&self, verdict: Verdict, last_out: Ids) -> Outcome {
        let by_health = last_out.iter().filter(|&who| self.fighter(who).health <= 0).count();
        Outcome { verdict, ending: Ending::of(by_health, last_out.len()), actions: self.state.actions }
    }

    #[inline(always)]
    pub(super) fn advance_clock(&mut self, ends_round: bool) -> ControlFlow<Outcome> {
        if !ends_round {
            self.state.place += 1;
            return Continue(());
        }
        (self.state.round, self.state.place) = (self.state.round + 1, 0);
        if self.state.round - self.state.fight_began < self.rules.battle.max_rounds {
            return Continue(());
        }
        Break(Outcome { verdict: Verdict::Timeout, ending: Ending::Timeout, actions: self.state.actions })
    }
}
