//! The course of a battle: its start, each action, the order of turns, and its end.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::*;
use crate::dex::{Condition, Cover, Room, Stat};
use crate::matchup::{Deed, Order, Strength};
use crate::rules::TurnOrder;

/// How a turn's place is decided: by priority, and then by speed or initiative.
pub(super) type Pace = (i8, u64);

impl<D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'_, D, O, N, RARE> {
    #[inline(always)]
    fn draw(&mut self) {
        self.dice.next_action(if Self::DUEL { 2 } else { self.matchup.slots() });
    }

    #[inline(always)]
    pub(super) fn begin(&mut self) {
        self.draw();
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

    #[inline(always)]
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
        let mut user = first;
        loop {
            // Naming the user compiles a common turn once for each side, with every index known.
            match user {
                Id(0) if !RARE => self.take_turn(Id(0), orders[0], user == first),
                _ if !RARE => self.take_turn(Id(1), orders[1], user == first),
                _ => self.take_turn(user, orders[Self::position(user)], user == first),
            }
            self.check_faints()?;
            if user != first {
                return Continue(());
            }
            user = Id(user.0 ^ 1);
        }
    }

    #[inline(always)]
    pub(super) fn first_of_two(&mut self, orders: [Order; 2]) -> Id {
        Id(match self.pace(Id(0), orders[0]).cmp(&self.pace(Id(1), orders[1])) {
            Ordering::Greater => 0,
            Ordering::Less => 1,
            Ordering::Equal => self.tie_lot(Id(0), 2) as u8,
        })
    }

    /// A coin flipped anew each action, or the one that settled the initiative.
    pub(super) fn tie_lot(&mut self, who: Id, choices: usize) -> usize {
        if self.goes_by_initiative() {
            usize::from(self.state.lot) % choices
        } else {
            self.pick(Roller::of(who), Purpose::SpeedTie, choices)
        }
    }

    #[inline(always)]
    fn goes_by_initiative(&self) -> bool {
        RARE && self.rules.battle.order == TurnOrder::Initiative
    }

    #[inline(always)]
    pub(super) fn pace(&self, who: Id, order: Order) -> Pace {
        let priority = match order.deed {
            Deed::Switch if RARE => self.rules.switching.priority,
            Deed::Idle if RARE => 0,
            _ => self.combatant(who).moves[usize::from(order.index)].priority,
        };
        (priority, self.quickness(who))
    }

    /// The higher moves first, priority aside.
    #[inline(always)]
    pub(super) fn quickness(&self, who: Id) -> u64 {
        let quickness =
            if self.goes_by_initiative() { self.fighter(who).rare.initiative.into() } else { self.speed(who) };
        if RARE && self.has_room(Room::Trick) { u64::MAX - quickness } else { quickness }
    }

    #[inline(always)]
    pub(super) fn speed(&self, who: Id) -> u64 {
        let fighter = self.fighter(who);
        let paralysis = fighter.has(Condition::Paralysis).then(|| fighter.level(Condition::Paralysis));
        let speed = self.mechanics.speed(self.combatant(who).profile.speed, fighter.stages[Stat::Spe], paralysis);
        if RARE && self.has_cover(who, Cover::Tailwind) { speed * 2 } else { speed }
    }

    pub(super) fn roll_initiative(&mut self) {
        if self.goes_by_initiative() {
            self.for_each_active(Self::roll_own_initiative);
            let first = self.state.active.iter().next().unwrap_or_default();
            self.state.lot =
                self.pick(Roller::apart(first), Purpose::SpeedTie, (1..=self.matchup.slots()).product()) as u8;
        }
    }

    pub(super) fn roll_own_initiative(&mut self, who: Id) {
        if self.goes_by_initiative() {
            // A dungeon's next fight can begin in the action in which this Pokémon entered.
            let roller = Roller::apart(who).at(self.state.fainted.len() as u8);
            let modifier = self.combatant(who).profile.stats.get(Stat::Spe) / self.rules.d20.modifier_step;
            self.fighter_mut(who).rare.initiative =
                u16::from(self.die(roller, Purpose::Initiative, self.rules.d20.die)) + modifier;
        }
    }

    #[inline(always)]
    pub(super) fn check_faints(&mut self) -> ControlFlow<Outcome> {
        if !Self::DUEL {
            return self.remove_fainted();
        }
        let left = [Id(0), Id(1)].map(|who| (self.fighter(who).health, self.fighter(who).energy));
        let Some(outcome) = Outcome::of_duel(left, self.state.actions) else { return Continue(()) };
        self.for_each_active(|battle, who| {
            if battle.fighter(who).is_out() {
                battle.see(Event::Fainted(who));
            }
        });
        Break(outcome)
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
