//! These are the mechanisms of the dungeon game: initiative, PP, and the dice for hits, floors and residual damage.

use super::moments::{Moment, Question};
use super::strike::Blows;
use super::*;
use crate::battle::{Cause, Dice as _, Likely};
use crate::dex::{Category, Stat};
use crate::matchup::formula::Crits;
use crate::rules::{FlinchLasts, ResidualTiming};

/// Initiative is rolled as a battle begins, and then only compared.
pub(super) struct Initiative<S: Simd> {
    /// Each Pokémon has the lanes in which its own is the higher.
    pub higher: [Lanes<S>; 2],
    /// In these lanes a tie goes to the first Pokémon.
    pub first_on_a_tie: Lanes<S>,
}

/// This is one move's PP.
#[derive(Clone, Copy)]
pub struct Pp<S: Simd> {
    pub left: Column,
    pub spent: Lanes<S>,
}

impl<'m, S: Simd> Kernel<'m, S> {
    #[simd]
    pub(super) fn roll_initiative(&mut self, lanes: Lanes<S>) {
        let (d20, dice) = (&self.rules.d20, &*self.dice);
        let pick = |lane, who, purpose, choices| dice.pick_in(lane, address(Roller::apart(who), purpose), choices);
        let bonuses = BOTH.map(|who| self.combatant(who).profile.stats.get(Stat::Spe) / d20.modifier_step);
        let of = |lane, who: Id| pick(lane, who, Purpose::Initiative, d20.die) + u32::from(bonuses[who.index()]);
        let first_is_higher = lanes.filter(|lane| of(lane, Id(0)) > of(lane, Id(1)));
        let tied = (lanes - first_is_higher).filter(|lane| of(lane, Id(0)) == of(lane, Id(1)));
        let heads = tied.filter(|lane| pick(lane, Id(0), Purpose::SpeedTie, 2) == 0);
        let Initiative { higher: [first, second], first_on_a_tie } = &mut self.initiative;
        for (set, new) in [(first, first_is_higher), (second, lanes - first_is_higher - tied), (first_on_a_tie, heads)]
        {
            *set = (*set - lanes) | new;
        }
    }

    /// Returns where one die lands a move, and where it is a crit.
    #[simd]
    pub(super) fn roll_die_to_hit(&self, lanes: Lanes<S>, roller: Roller, (hit, crit): (u8, u8)) -> [Lanes<S>; 2] {
        let (roll, die) = (address(roller, Purpose::Accuracy), self.rules.d20.die);
        if self.is_forecast {
            let face = Likely.pick(roll, die.into()) as u8 + 1;
            return [lanes.only_if(face >= hit), lanes.only_if(face >= hit && face >= crit)];
        }
        let below = |face: u8| Chance::of_picks(usize::from(face - 1), die.into());
        let [missed, uncritical] = self.dice.under(lanes, roll, [below(hit), below(crit)]);
        [lanes - missed, lanes - missed - uncritical]
    }

    /// Deals the damage of hits that the defence has stopped.
    #[simd]
    pub(super) fn deal_by_floor_die(
        &mut self,
        lanes: Lanes<S>,
        moment: &Moment<'m>,
        (hits, crits): (u8, Crits),
        blows: &mut Blows<S>,
    ) {
        for (picked, lanes) in
            self.pick(lanes, moment.attempt.roller(), Purpose::FloorDie, self.rules.d20.floor_die).iter()
        {
            let damage = self.ask(lanes, moment, Question::Damage(hits, crits, picked + 1));
            self.take_blow(lanes, moment.attempt, (hits, crits), damage, blows);
        }
    }

    #[inline(always)]
    fn pp_of(&self, Attempt { user, index, compiled, .. }: Attempt<'m>) -> Option<usize> {
        (self.rules.pp.enabled && index != self.combatant(user).chill).then_some(compiled.original.into())
    }

    #[inline(always)]
    pub(super) fn out_of_pp(&self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        match self.pp_of(attempt) {
            Some(place) => lanes & self.side(attempt.user).pp[place].spent,
            None => lanes.none(),
        }
    }

    /// Takes a move's PP, and returns where it had any. Elsewhere it deals a plain blow.
    #[simd]
    pub(super) fn take_pp(&mut self, mut lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let spent = lanes.take(self.out_of_pp(lanes, attempt));
        if spent.any() {
            self.strike_without_pp(spent, attempt);
        }
        if let Some(place) = self.pp_of(attempt) {
            let pp = &mut self.side_mut(attempt.user).pp[place];
            pp.spent |= pp.left.wear_down(lanes, 1);
        }
        lanes
    }

    #[simd]
    fn strike_without_pp(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) {
        let (Attempt { user, index, target, compiled, .. }, hits) = (attempt, attempt.compiled.fewest_hits);
        self.see(lanes, Event::Used { user, index, target, hits, name: compiled.name.id() });
        self.see(lanes, Event::OutOfPp(user));
        self.side_mut(user).last_move.set(lanes, index.0.into());
        (self.removed, self.sheltered) =
            (self.side(target).health, self.side(target).has(lanes, Condition::Substitute));
        let mut blows = Blows::new(lanes.none());
        for (picked, lanes) in self.pick(lanes, attempt.roller(), Purpose::FloorDie, self.rules.pp.spent_die).iter() {
            self.take_blow(lanes, attempt, (hits, Crits::NONE), i32::from(picked) + 1, &mut blows);
        }
        self.settle(lanes, target, &blows);
        let side = &mut self.state.sides[target.index() % 2];
        self.removed.subtract(lanes, &side.health);
        let category = if compiled.data.category == Category::Special { Category::Special } else { Category::Physical };
        side.volatiles.note_hit(lanes - self.sheltered, category, &self.removed);
    }

    /// Ends a flinch that has lasted until this turn, and rolls residual damage unless the fight is over.
    #[simd]
    pub(super) fn close_turn_with_dice(&mut self, lanes: Lanes<S>, who: Id) {
        let rules = self.rules;
        if rules.flinch.lasts == FlinchLasts::NextTurn {
            self.end(lanes, who, Condition::Flinch, EndedBy::WoreOff);
        }
        let held = self.side(who).has_any(lanes, Condition::Burn | Condition::Poison | Condition::Curse);
        if !held.any() {
            return;
        }
        let fighting = self.side(foe_of(who)).standing(self.side(who).standing(held));
        let timings = [
            (Condition::Burn, Cause::Burn, rules.burn.graded.timing),
            (Condition::Poison, Cause::Poison, rules.poison.timing),
            (Condition::Curse, Cause::Curse, rules.residual.curse_timing),
        ];
        for (condition, cause, timing) in timings {
            let suffering = self.side(who).has(fighting, condition).only_if(timing == ResidualTiming::Dice);
            let first = self.side_mut(who).unrolled[condition as usize].take(suffering);
            for (lanes, faces) in [first, suffering - first].into_iter().zip(rules.residual.dice) {
                let roller = Roller::of(who).at(condition as u8);
                for (picked, lanes) in self.pick(lanes, roller, Purpose::ResidualDie, faces).iter() {
                    self.hurt(lanes, who, cause, i32::from(picked) + 1);
                }
            }
        }
    }
}
