//! A battle runs from its start through one action after another to its end.

use std::ops::ControlFlow::{Break, Continue};

use super::decision::Phase;
use super::*;
use crate::dex::Condition;
use crate::matchup::Strength;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns the order that a Pokémon already has for this action: a forced one, or else the committed one.
    /// Under Encore it may still be ordered to switch.
    #[inline(always)]
    pub fn settled_order(&self, who: Id) -> Option<Order> {
        if !RARE {
            return None;
        }
        let may_leave = || self.volatiles(who).busy == Busy::Free && !self.legal_switches(who).is_empty();
        self.forced_order(who).filter(|_| !may_leave()).or_else(|| self.committed_order(who))
    }

    #[inline(always)]
    pub fn is_last_action(&self) -> bool {
        self.state.place + 1 == self.rules.battle.actions_per_round
    }

    pub(super) fn outcome(&self, verdict: Verdict, last_out: Ids) -> Outcome {
        let by_health = last_out.iter().filter(|&who| self.fighter(who).health <= 0).count();
        Outcome { verdict, ending: Ending::of(by_health, last_out.len()), actions: self.state.actions }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    fn draw(&mut self) {
        self.dice.next_action(self.slots().len());
    }

    /// Performs `step` at the start of a battle.
    #[inline]
    pub fn begin(&mut self) {
        self.draw();
        if RARE {
            self.send_out_leads();
            if !L::DUEL && self.matchup.format.is_multiple() && !self.matchup.reach.hooks.is_empty() {
                self.roll_target_lot();
            }
        }
        // Trace and its kin must wait until everyone has entered, so no starting condition sets them off.
        if RARE && self.matchup.reach.perks_can_change {
            self.depth = triggers::MAX_DEPTH;
        }
        for who in self.matchup.ids() {
            for condition in self.combatant(who).start.conditions {
                self.impose(who, condition, Strength::Strong);
            }
        }
        if RARE {
            self.depth = 0;
            self.roll_initiative();
            self.toss_for_first_orders();
            self.greet(self.on_field());
        }
        self.state.phase = Phase::BetweenActions;
    }

    /// Inflicts a status that is no move's doing.
    pub fn impose(&mut self, who: Id, condition: Condition, strength: Strength) {
        self.inflict(Roller::apart(who).at(condition as u8), who, condition, strength);
    }

    /// Performs `step` between two actions. A common duel's client calls it by name, which spares the dispatch.
    #[inline(always)]
    pub fn open_action(&mut self) {
        self.draw();
        self.state.actions += 1;
        if !L::DUEL && self.matchup.format.is_multiple() {
            self.roll_target_lot();
        }
        self.see(Event::ActionBegins { round: self.state.round, place: self.state.place });
        if RARE && self.matchup.reach.needs_records {
            self.forget_last_action();
        }
        self.await_orders();
        if RARE && self.state.place == 0 && (self.matchup.commits_rounds || self.has_switch_phase()) {
            self.open_round();
        } else {
            self.ask_for_orders();
        }
    }

    #[inline(always)]
    pub(super) fn await_orders(&mut self) {
        self.state.pending = self.on_field();
        if RARE {
            self.slots_mut().iter_mut().for_each(|slot| slot.order = Order::default());
        }
    }

    #[inline(always)]
    pub(super) fn ask_for_orders(&mut self) {
        self.see(Event::TurnsBegin(self.state.place));
        if RARE && self.matchup.commits_rounds {
            self.substitute();
        }
        self.state.phase = Phase::Orders;
    }

    /// Performs `step` for an action's orders. A common duel's client calls it by name, which spares the dispatch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn play_orders(&mut self, orders: [Order; MAX_SLOTS]) -> Flow {
        if RARE {
            self.for_each_active(|battle, who| {
                let order = battle.settled_order(who).unwrap_or(orders[battle.slot_of(who)]);
                battle.slot_mut(who).order = battle.carried_out(who, order);
            });
            if self.hears(Hook::Ordering) {
                self.for_each_active(Self::prepare_order);
            }
        }
        if !L::DUEL {
            let sequence = self.turn_sequence();
            return self.team_turns(sequence);
        }
        self.duel_turns([0, 1].map(|slot| if RARE { self.slots()[slot].order } else { orders[slot] }))?;
        let ends_round = self.is_last_action();
        if self.end_action(ends_round) {
            self.check_faints()?;
        }
        self.advance_clock(ends_round)
    }

    #[inline(always)]
    fn duel_turns(&mut self, orders: [Order; 2]) -> Flow {
        let first = self.first_of_two(orders);
        // Naming the user compiles a common turn for each side and each place, with every index known.
        match first {
            Id(0) if !RARE => self.two_turns(Id(0), orders),
            _ if !RARE => self.two_turns(Id(1), orders),
            _ => self.two_turns(first, orders),
        }
    }

    #[inline(always)]
    fn two_turns(&mut self, first: Id, orders: [Order; 2]) -> Flow {
        self.take_turn(first, orders[first.index() % 2], true);
        self.check_faints()?;
        let second = Id(first.0 ^ 1);
        // The first turn can bring the second Pokémon down from the sky, which costs it its own.
        if !RARE || self.state.pending.contains(second) {
            self.take_turn(second, orders[second.index() % 2], false);
        }
        self.check_faints()
    }

    #[inline(always)]
    pub(super) fn check_faints(&mut self) -> Flow {
        match self.may_be_over {
            false => Continue(()),
            true if L::DUEL => self.end_duel(),
            true => self.remove_fainted(),
        }
    }

    /// A Chill can save a Pokémon that has just paid its last energy for it, so the duel may go on.
    #[cold]
    fn end_duel(&mut self) -> Flow {
        self.for_each_active(|battle, who| {
            if battle.fighter(who).is_out() {
                battle.see(Event::Fainted(who));
            }
        });
        let left = [Id(0), Id(1)].map(|who| (self.fighter(who).health, self.fighter(who).energy));
        Outcome::of_duel(left, self.state.actions).map_or(Continue(()), Break)
    }

    #[inline(always)]
    pub(super) fn advance_clock(&mut self, ends_round: bool) -> Flow {
        let state = &mut self.position.state;
        state.phase = Phase::BetweenActions;
        if !ends_round {
            state.place += 1;
            return Continue(());
        }
        (state.round, state.place) = (state.round + 1, 0);
        if state.round - state.fight_began < self.position.rules.battle.max_rounds {
            return Continue(());
        }
        Break(Outcome { verdict: Verdict::Timeout, ending: Ending::Timeout, actions: state.actions })
    }
}
