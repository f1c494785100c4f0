//! The course of the battles: filling free lanes, each action, the order of turns, and the end.

use std::cmp::Ordering;

use super::*;
use crate::battle::{Ending, Outcome, Verdict};
use crate::dex::Stat;
use crate::matchup::Strength;

impl<'m, S: Simd, O: Observer> Kernel<'m, S, O> {
    #[simd]
    pub(super) fn play(all: Lanes<S>, block: &Block<'m>, observer: O) -> O {
        let mut kernel = Self::new(all.none(), block, observer);
        let mut waiting = block.battles.clone().enumerate();
        loop {
            let filled = (all - kernel.live).filter(|lane| {
                let Some((place, battle)) = waiting.next() else { return false };
                kernel.dice.seed(lane, battle);
                kernel.places[lane] = place;
                true
            });
            kernel.place = 0;
            if filled.any() {
                kernel.begin(filled);
            }
            if !kernel.live.any() {
                return kernel.observer;
            }
            kernel.play_round(kernel.live);
        }
    }

    #[simd]
    fn begin(&mut self, lanes: Lanes<S>) {
        self.live |= lanes;
        self.observer.begin(lanes);
        self.dice.next_action(lanes);
        self.state.round.set(lanes, 0);
        self.state.weathers.iter_mut().for_each(|weather| *weather -= lanes);
        for who in BOTH {
            let (combatant, rules) = (self.combatant(who), self.rules);
            self.side_mut(who).renew(lanes, combatant, rules);
        }
        for who in BOTH {
            for condition in self.combatant(who).start.conditions {
                self.inflict(lanes, Roller::apart(who).at(condition as u8), who, condition, Strength::Strong);
            }
        }
        if self.matchup.plans_rounds {
            self.toss_for_first_orders(lanes);
        }
        for who in BOTH {
            if !self.perks(who).daunts.is_zero() {
                self.change_stages(lanes, foe_of(who), self.perks(who).daunts, false);
            }
        }
    }

    #[simd]
    fn play_round(&mut self, lanes: Lanes<S>) {
        let battle = &self.rules.battle;
        for place in 0..battle.actions_per_round {
            self.place = place;
            if self.live.any() {
                self.play_action(self.live, place + 1 == battle.actions_per_round);
            }
        }
        let out_of_time = self.state.round.above(self.live, i32::from(battle.max_rounds) - 2);
        if out_of_time.any() {
            self.finish(out_of_time);
        }
        self.state.round.add(lanes & self.live, 1);
    }

    #[simd]
    fn play_action(&mut self, lanes: Lanes<S>, ends_round: bool) {
        self.dice.next_action(lanes);
        self.give_orders(lanes);
        for (lanes, user) in self.turn_sequence(lanes) {
            let lanes = lanes & self.live;
            if lanes.any() {
                self.take_turn(lanes, user);
                self.check_faints(lanes);
            }
        }
        if self.end_action(self.live, ends_round) {
            self.check_faints(self.live);
        }
    }

    /// Three passes serve both orders of turns.
    #[simd]
    pub(super) fn turn_sequence(&self, lanes: Lanes<S>) -> [(Lanes<S>, Id); 3] {
        let leads = self.first_leads(lanes);
        [(leads, Id(0)), (lanes, Id(1)), (lanes - leads, Id(0))]
    }

    /// Where the first Pokémon moves first.
    #[inline(always)]
    fn first_leads(&self, lanes: Lanes<S>) -> Lanes<S> {
        let [mut leads, level] = self.by_priority(lanes);
        let [faster, tied] = self.by_speed(level, Id(0));
        if tied.any() {
            leads |= self.roll(tied, Roller::of(Id(0)), Purpose::SpeedTie).picks_up_to(&mut { tied }, 0, 2);
        }
        leads | faster
    }

    /// Where the first Pokémon's order has the higher priority, and where the two have the same.
    #[inline(always)]
    fn by_priority(&self, lanes: Lanes<S>) -> [Lanes<S>; 2] {
        if !self.coverage.has_priorities {
            return [lanes.none(), lanes];
        }
        let mut found = [lanes.none(); 2];
        for (own, &ordered) in self.cast[0].moves.iter().zip(&self.orders[0]).filter(|(_, ordered)| ordered.any()) {
            for (other, &also_ordered) in self.cast[1].moves.iter().zip(&self.orders[1]) {
                sort_into(&mut found, lanes & ordered & also_ordered, own.priority.cmp(&other.priority));
            }
        }
        found
    }

    /// Where a Pokémon is faster than its foe, and where the two are as fast.
    #[simd]
    pub(super) fn by_speed(&self, lanes: Lanes<S>, who: Id) -> [Lanes<S>; 2] {
        let (mut found, mut rest) = ([lanes.none(); 2], lanes);
        while let Some((own, mut lanes)) = self.next_speed(&mut rest, who) {
            while let Some((other, lanes)) = self.next_speed(&mut lanes, foe_of(who)) {
                sort_into(&mut found, lanes, own.cmp(&other));
            }
        }
        found
    }

    /// Takes out of `rest` some lanes in which a Pokémon has the same speed.
    #[inline(always)]
    fn next_speed(&self, rest: &mut Lanes<S>, who: Id) -> Option<(u64, Lanes<S>)> {
        if !rest.any() {
            return None;
        }
        let (side, lane) = (self.side(who), rest.first());
        let (stage, paralyzed) = (side.stage_in(lane, Stat::Spe), side.has(*rest, Condition::Paralysis));
        let paralysis = paralyzed.contains(lane).then_some(side.level(Condition::Paralysis).get(lane));
        let mut lanes = match paralysis {
            Some(level) => side.level(Condition::Paralysis).within(paralyzed, self.mechanics.as_severe_as(level)),
            None => *rest - paralyzed,
        };
        if side.ever_staged[Stat::Spe as usize] {
            lanes = side.stages[Stat::Spe as usize].equal(lanes, stage.into());
        }
        Some((self.mechanics.speed(self.combatant(who).profile.speed, stage, paralysis), rest.take(lanes)))
    }

    #[inline(always)]
    fn check_faints(&mut self, lanes: Lanes<S>) {
        let over = lanes - self.side(Id(1)).standing(self.side(Id(0)).standing(lanes));
        if over.any() {
            self.finish(over);
        }
    }

    /// Ends battles in which someone has fainted, or else time has run out.
    #[simd]
    fn finish(&mut self, lanes: Lanes<S>) {
        self.live -= lanes;
        for who in BOTH {
            let standing = self.side(who).standing(lanes);
            self.see(lanes - standing, Event::Fainted(who));
            for condition in self.side(who).ever_held {
                let held = self.side(who).has(lanes, condition);
                self.observer.cut_short(held - standing, who, condition, EndedBy::Faint);
                self.observer.cut_short(held & standing, who, condition, EndedBy::BattleEnd);
            }
        }
        for lane in lanes {
            let left =
                self.state.sides.each_ref().map(|side| (side.health.get(lane).into(), side.energy.get(lane).into()));
            let rounds = self.state.round.get(lane) as u16;
            let actions = rounds * u16::from(self.rules.battle.actions_per_round) + u16::from(self.place) + 1;
            let timeout = Outcome { verdict: Verdict::Timeout, ending: Ending::Timeout, actions };
            let row = BattleRow::of_teams(Outcome::of_duel(left, actions).unwrap_or(timeout), (0..).zip(left));
            self.observer.finish(lane, self.places[lane], &row);
        }
    }
}

#[inline(always)]
fn sort_into<S: Simd>([ahead, level]: &mut [Lanes<S>; 2], lanes: Lanes<S>, ordering: Ordering) {
    *ahead |= lanes.only_if(ordering.is_gt());
    *level |= lanes.only_if(ordering.is_eq());
}
