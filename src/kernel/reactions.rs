//! A reaction is a clause with effects that answers a move: one that has hit its holder, or one that the holder blocks.

use smallvec::SmallVec;

use super::moments::Question;
use super::*;
use crate::battle::{Cause, ClauseAddress};
use crate::dex::{Clause, Effect, Hook, Predicate, Recipient};
use crate::matchup::Strength;
use crate::matchup::formula::{Found, Origin};

#[derive(Clone)]
pub struct Reaction {
    pub clause: Clause,
    origin: Origin,
    place: u8,
    steps: Vec<Step>,
}

impl Reaction {
    /// Says whether a clause is a reaction that the kernel plays.
    pub fn fits(clause: &Clause) -> bool {
        let is_played = |effect: &Effect| match *effect {
            Effect::Inflict(Recipient::User | Recipient::Foe, condition) => Condition::COMMON.contains(condition),
            Effect::InflictOneOf(conditions) => conditions.is_subset(Condition::COMMON),
            Effect::Stages(Recipient::User | Recipient::Foe, _)
            | Effect::Hurt(Recipient::User | Recipient::Foe, _)
            | Effect::Heal(Recipient::User, _) => true,
            _ => false,
        };
        (clause.hook == Hook::Hit || (clause.hook == Hook::Blocks && clause.chance.is_none()))
            && clause.scope == Recipient::User
            && !clause.effects.is_empty()
            && clause.effects.iter().all(is_played)
    }

    pub fn new(Found { origin, clause, place }: Found<'_>, rules: &Rules) -> Self {
        let step = |&effect: &Effect| Step {
            effect,
            on_target: effect.subject() == Recipient::Foe,
            when: Predicate::ALWAYS,
            chance: None,
            percent: None,
            strength: Strength::of(clause.chance, rules),
        };
        Self { clause: clause.clone(), origin, place, steps: clause.effects.iter().map(step).collect() }
    }
}

impl<'m, S: Simd> Kernel<'m, S> {
    /// Lets a move's target answer it. Every predicate is asked before any effect is applied.
    #[simd]
    pub(super) fn react(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, hook: Hook) {
        let mut answering = SmallVec::<[_; 2]>::new();
        for (number, reaction) in (0..).zip(&self.perks(attempt.target).reactions) {
            if reaction.clause.hook == hook {
                answering.push((reaction, self.where_true(lanes, attempt, Question::IsAnswered(number))));
            }
        }
        for (reaction, lanes) in answering {
            if lanes.any() {
                self.run_clause(lanes, attempt, reaction);
            }
        }
    }

    #[simd]
    fn run_clause(&mut self, mut lanes: Lanes<S>, answered: Attempt<'m>, reaction: &'m Reaction) {
        let (Reaction { clause, origin, place, steps }, holder) = (reaction, answered.target);
        // The attempt only names the holder and its foe.
        let idle = self.attempt(holder, self.combatant(holder).chill);
        if clause.chance.is_some() {
            let mut acting = lanes.none();
            for step in steps {
                acting |= self.would_act(lanes, idle, step, *origin);
            }
            lanes = acting;
        }
        for is_pending in [false, true] {
            let (found, foe_slot) = (Found { origin: *origin, clause, place: *place }, answered.user.index());
            let address = ClauseAddress { found, foe_slot, pending: is_pending.into(), depth: self.depth + 1 };
            let roller = address.roller(holder, answered.part);
            let chance = clause.chance.map_or(Chance::ALWAYS, Chance::percent);
            let lanes = self.chance(lanes.by(self.side(holder).pending, is_pending), roller, Purpose::Trigger, chance);
            for (index, step) in (0..).zip(steps) {
                self.apply_reaction(lanes, idle, step, *origin, roller.at(index));
            }
        }
    }

    #[simd]
    fn would_act(&self, lanes: Lanes<S>, idle: Attempt<'m>, step: &Step, origin: Origin) -> Lanes<S> {
        let who = idle.holder(step);
        let there = if step.on_target { self.side(who).standing(lanes) } else { lanes };
        match step.effect {
            Effect::Hurt(..) if self.perks(who).harmless.contains(Cause::of(origin, !step.on_target)) => lanes.none(),
            Effect::Hurt(..) => self.side(who).health.above(there, 0),
            _ => self.would_change(there, idle, step),
        }
    }

    #[simd]
    fn apply_reaction(&mut self, lanes: Lanes<S>, idle: Attempt<'m>, step: &Step, origin: Origin, roller: Roller) {
        let who = idle.holder(step);
        let (alive, profile) = (self.side(who).health.above(lanes, 0), &self.combatant(who).profile);
        match step.effect {
            _ if !alive.any() => {}
            Effect::Inflict(_, condition) => _ = self.inflict(alive, roller, who, condition, step.strength),
            Effect::Stages(_, change) => _ = self.change_stages(alive, idle.user, who, change, false),
            Effect::InflictOneOf(conditions) => {
                self.inflict_one_of(self.would_act(lanes, idle, step, origin), roller, conditions, step);
            }
            Effect::Heal(_, share) => self.heal(alive, who, profile.health_share(share)),
            Effect::Hurt(_, share) => {
                let lanes = self.would_act(lanes, idle, step, origin);
                self.hurt(lanes, who, Cause::of(origin, !step.on_target), profile.health_share(share));
            }
            _ => unreachable!("`Reaction::fits` lets in no other effect"),
        }
    }
}
