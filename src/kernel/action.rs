//! The kernel fills its free lanes with new battles, plays each action, and counts the battles that end.

use super::*;
use crate::battle::{Ending, Outcome, Verdict};
use crate::matchup::Strength;
use crate::rules::TurnOrder;

impl<'m, S: Simd> Kernel<'m, S> {
    #[simd]
    pub(super) fn play(all: Lanes<S>, block: &Block<'m>, observer: Observer<'m>) {
        let mut kernel = Self::new(all.none(), block, observer);
        let (first, mut begun) = (block.battles.start, 0);
        loop {
            let filled = (all - kernel.live).lowest((block.battles.end - first) as usize - begun);
            filled.for_each_sparse(|lane| {
                kernel.dice.seed(lane, first + begun as u64);
                kernel.places[lane] = begun;
                begun += 1;
            });
            kernel.place = 0;
            if filled.any() {
                kernel.begin(filled);
            }
            if !kernel.live.any() {
                return;
            }
            kernel.play_round(kernel.live);
        }
    }

    #[simd]
    fn begin(&mut self, lanes: Lanes<S>) {
        self.live |= lanes;
        self.actions.set(lanes, 0);
        self.state.round.set(lanes, 0);
        lanes.leave(&mut self.state.weathers);
        for who in BOTH {
            let (combatant, rules, coverage) = (self.combatant(who), self.rules, self.coverage);
            self.side_mut(who).renew(lanes, combatant, rules, coverage);
        }
        for who in BOTH {
            for condition in self.combatant(who).start.conditions {
                self.inflict(lanes, Roller::apart(who).at(condition as u8), who, condition, Strength::Strong);
            }
        }
        if self.rules.battle.order == TurnOrder::Initiative {
            self.roll_initiative(lanes);
        }
        if self.matchup.commits_rounds {
            self.toss_for_first_orders(lanes);
        }
        for who in BOTH {
            if !self.perks(who).entry_stages.is_zero() {
                self.change_stages(lanes, who, foe_of(who), self.perks(who).entry_stages, false);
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
        // Rounds count from 0, so the lanes taken out here have just played their last.
        self.live -= self.state.round.above(self.live, i32::from(battle.max_rounds) - 2);
        self.state.round.add(self.live, 1);
        if (lanes - self.live).any() {
            self.finish(lanes - self.live);
        }
    }

    #[simd]
    fn play_action(&mut self, lanes: Lanes<S>, ends_round: bool) {
        self.dice.next_action(lanes.token());
        self.actions.add(lanes, 1);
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

    #[inline(always)]
    fn check_faints(&mut self, lanes: Lanes<S>) {
        let [first, second] = &self.state.sides;
        self.live -=
            lanes - Column::all_positive(lanes, [&first.health, &first.energy, &second.health, &second.energy]);
    }

    /// Counts the battles that are over.
    /// Their lanes lie as they were left until the round ends, so once a round is enough.
    #[simd]
    fn finish(&mut self, lanes: Lanes<S>) {
        for who in BOTH {
            let standing = self.side(who).standing(lanes);
            self.see(lanes - standing, Event::Fainted(who));
            for condition in self.side(who).ever_held {
                let held = self.side(who).has(lanes, condition);
                self.observer.cut_short(held - standing, who, condition, EndedBy::Faint);
                self.observer.cut_short(held & standing, who, condition, EndedBy::BattleEnd);
            }
        }
        lanes.for_each_sparse(|lane| {
            let left =
                self.state.sides.each_ref().map(|side| (side.health.get(lane).into(), side.energy.get(lane).into()));
            let actions = self.actions.get(lane) as u16;
            let timeout = Outcome { verdict: Verdict::Timeout, ending: Ending::Timeout, actions };
            let row = BattleRow::of_teams(Outcome::of_duel(left, actions).unwrap_or(timeout), (0..).zip(left));
            self.observer.finish(lane, self.places[lane], &row);
        });
    }
}
