//! A move's effects are applied after it lands.

use super::state::Exit;
use super::*;
use crate::dex::{Condition, Cover, Effect, Predicate, Recipient, Stages};
use crate::matchup::{Step, Strength};
use crate::rules::GateModel;

#[derive(Clone, Copy)]
pub(super) struct HitResult {
    /// The hit removed this much health.
    pub removed: i32,
    /// A hit on a substitute does not reach the target.
    pub reaches_target: bool,
    pub is_first: bool,
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    fn is_due(&self, attempt: Attempt<'_>, step: &Step, hit: HitResult) -> bool {
        let is_reached = if step.on_target {
            !self.fighter(attempt.target).is_out() && (!RARE || hit.reaches_target)
        } else {
            !RARE || hit.is_first || matches!(step.effect, Effect::Drain(_) | Effect::Recoil(_))
        };
        is_reached && (!RARE || step.when == Predicate::ALWAYS || self.moment(attempt).meets(step.when))
    }

    fn affected(&self, attempt: Attempt<'_>, recipient: Recipient) -> Ids {
        match recipient {
            Recipient::User => Ids::only(attempt.user),
            Recipient::Foe => Ids::only(attempt.target),
            Recipient::Team => self.combatant(attempt.user).allies.without(self.state.fainted),
            Recipient::All => self.state.active,
        }
    }

    /// Returns whether a status move's effects would change anything.
    #[inline(always)]
    pub(super) fn would_take_effect(&self, attempt: Attempt<'_>) -> bool {
        let hit = HitResult { removed: 0, reaches_target: !(RARE && self.meets_substitute(attempt)), is_first: true };
        match &attempt.compiled.steps[..] {
            [step @ Step { effect: Effect::Inflict(Recipient::Foe, condition), .. }] if !RARE => {
                self.is_due(attempt, step, hit) && self.is_open_to(attempt.user, attempt.target, *condition)
            }
            _ => self.would_any_step_take_effect(attempt, hit),
        }
    }

    #[inline(never)]
    fn would_any_step_take_effect(&self, attempt: Attempt<'_>, hit: HitResult) -> bool {
        let mut due = attempt
            .compiled
            .steps
            .iter()
            .filter(|step| self.is_due(attempt, step, hit) && !matches!(step.effect, Effect::LoseHealth(_)));
        due.any(|step| {
            self.affected(attempt, step.effect.subject()).iter().any(|who| self.would_change(attempt, step.effect, who))
        })
    }

    fn would_change(&self, attempt: Attempt<'_>, effect: Effect, who: Id) -> bool {
        let (user, fighter) = (attempt.user, self.fighter(who));
        match effect {
            Effect::Inflict(_, condition) => self.is_open_to(user, who, condition),
            Effect::InflictOneOf(conditions) => {
                conditions.iter().any(|condition| self.is_open_to(user, who, condition))
            }
            Effect::Stages(_, change) => !self.possible_change(user, who, change).is_zero(),
            Effect::Chill => fighter.energy < self.combatant(who).profile.full_energy,
            Effect::Drain(_) | Effect::Recoil(_) => false,
            Effect::Cure(_, conditions) => fighter.has_any(conditions),
            Effect::Heal(..) => self.can_heal(who),
            Effect::Rest => {
                self.can_heal(who)
                    && !fighter.has(Condition::Sleep)
                    && !self.perks(who).immune.contains(Condition::Sleep)
            }
            Effect::PainSplit => fighter.health != self.fighter(user).health,
            Effect::Substitute(_) => {
                !fighter.has(Condition::Substitute) && fighter.health > self.moment(attempt).substitute_health()
            }
            Effect::Cover(cover) => !self.has_cover(who, cover),
            Effect::Hazard(hazard) => self.has_room_for(attempt.target, hazard),
            Effect::Weather(weather) => self.state.field.weather != Some(weather),
            Effect::ClearHazards(recipient) => {
                self.affected(attempt, recipient).iter().any(|who| self.has_hazards(who))
            }
            Effect::ClearCovers => Cover::CLEARED.iter().any(|&cover| self.has_cover(attempt.target, cover)),
            Effect::ResetStages(_) | Effect::InvertStages => !fighter.stages.is_zero(),
            Effect::CopyStages | Effect::SwapStages(_) => {
                self.fighter(user).stages != self.fighter(attempt.target).stages
            }
            Effect::AddType(kind) => !self.types(who).contains(kind),
            Effect::SetType(kind) => self.types(who) != kind,
            Effect::RemoveItem => fighter.has_item,
            Effect::CallMove => self.combatant(user).callable_moves().next().is_some(),
            Effect::SwitchOut | Effect::ForceOut => self.can_be_replaced(who),
            Effect::LoseHealth(_) | Effect::Guard(_) | Effect::Room(_) => true,
        }
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Returns whether any effect did something.
    #[inline(always)]
    pub(super) fn apply_steps(&mut self, attempt: Attempt<'m>, hit: HitResult) -> bool {
        match &attempt.compiled.steps[..] {
            [] => true,
            [step] if !RARE => self.apply_step(attempt, step, 0, hit),
            _ if !RARE => self.apply_several_steps(attempt.user, attempt.index, hit.removed),
            _ => self.apply_each_step(attempt, hit),
        }
    }

    /// Taking plain numbers lets a common turn keep its attempt in registers.
    #[inline(never)]
    fn apply_several_steps(&mut self, user: Id, index: MoveIndex, removed: i32) -> bool {
        self.apply_each_step(
            self.attempt(user, index, Id(user.0 ^ 1)),
            HitResult { removed, reaches_target: true, is_first: true },
        )
    }

    #[inline(always)]
    fn apply_each_step(&mut self, attempt: Attempt<'m>, hit: HitResult) -> bool {
        let mut has_effect = false;
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            if has_effect || !attempt.compiled.is_price(index) {
                has_effect |= self.apply_step(attempt, step, index, hit);
            }
        }
        has_effect
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_step(&mut self, attempt: Attempt<'m>, step: &Step, index: u8, hit: HitResult) -> bool {
        let roller = attempt.roller().at(index);
        if !self.is_due(attempt, step, hit)
            || step.chance.is_some_and(|chance| !self.chance(roller, Purpose::Secondary, chance))
        {
            return false;
        }
        let applied = self.apply(attempt, step, roller, hit);
        if RARE
            && step.chance.is_some()
            && let Some(result) = &mut self.volatiles_mut(attempt.user).result
        {
            result.effect_succeeded |= applied;
        }
        applied
    }

    #[inline(always)]
    fn apply(&mut self, attempt: Attempt<'m>, step: &Step, roller: Roller, hit: HitResult) -> bool {
        let Attempt { user, target, .. } = attempt;
        let holder = if step.on_target { target } else { user };
        match step.effect {
            Effect::Inflict(Recipient::User | Recipient::Foe, condition) => {
                return self.inflict_by_move(roller, holder, condition, step.strength);
            }
            Effect::Stages(Recipient::User | Recipient::Foe, change) => {
                return self.change_stages(user, holder, change, attempt.compiled.is_attack);
            }
            Effect::Drain(share) if hit.removed > 0 => self.heal(user, amounts::share_of(hit.removed, share)),
            Effect::Recoil(share) if hit.removed > 0 => {
                self.hurt(user, Cause::Recoil, amounts::share_of(hit.removed, share))
            }
            Effect::Chill if self.rules.uses_energy() => self.chill(user),
            _ => return RARE && self.apply_rare(attempt, step, roller),
        }
        true
    }

    #[inline(never)]
    fn apply_rare(&mut self, attempt: Attempt<'m>, step: &Step, roller: Roller) -> bool {
        let mut applied = false;
        for (number, who) in (0..).zip(self.affected(attempt, step.effect.subject()).iter()) {
            if self.would_change(attempt, step.effect, who) {
                applied |=
                    self.apply_to(who, attempt, step, Roller { part: roller.part + number * PARTS_PER_MOVE, ..roller });
            }
        }
        applied
    }

    fn apply_to(&mut self, who: Id, attempt: Attempt<'m>, step: &Step, roller: Roller) -> bool {
        let (user, target, profile) = (attempt.user, attempt.target, &self.combatant(who).profile);
        match step.effect {
            Effect::Inflict(_, condition) => {
                return self.state.active.contains(who) && self.inflict(roller, who, condition, step.strength);
            }
            Effect::InflictOneOf(conditions) => {
                let picked = conditions.iter().nth(self.pick(roller, Purpose::WhichStatus, conditions.len()));
                return picked.is_some_and(|condition| self.inflict(roller, who, condition, step.strength));
            }
            Effect::Stages(_, change) => {
                return self.state.active.contains(who)
                    && self.change_stages(user, who, change, attempt.compiled.is_attack);
            }
            Effect::Guard(guard) => return self.raise_guard(roller, guard),
            Effect::Cure(_, conditions) => self.end_each(who, conditions, EndedBy::Cured),
            Effect::Heal(_, share) => self.heal(who, profile.healing(share, self.rules)),
            Effect::LoseHealth(share) => self.hurt(who, Cause::OwnMove, profile.health_share(share)),
            Effect::Rest => self.rest(roller),
            Effect::PainSplit => self.split_pain(user, target),
            Effect::Substitute(_) => {
                let health = self.moment(attempt).substitute_health();
                self.hurt(who, Cause::OwnMove, health);
                self.take_hold(who, Condition::Substitute, health as i16);
            }
            Effect::Cover(cover) => self.raise_cover(who, cover),
            Effect::Hazard(hazard) => self.lay_hazard(target, hazard),
            Effect::Weather(weather) => self.set_weather(who, weather),
            Effect::Room(room) => self.toggle_room(who, room),
            Effect::ClearHazards(recipient) => {
                self.affected(attempt, recipient).iter().for_each(|who| self.clear_hazards(who))
            }
            Effect::ClearCovers => self.end_covers(target, &Cover::CLEARED),
            Effect::ResetStages(_) => self.set_stages(who, Stages::default()),
            Effect::CopyStages => self.set_stages(user, self.fighter(target).stages),
            Effect::InvertStages => self.set_stages(who, self.fighter(who).stages.map(|stage| -stage)),
            Effect::SwapStages(marked) => self.swap_stages(user, target, marked),
            Effect::AddType(kind) => self.set_types(who, self.volatiles(who).new_types.unwrap_or(profile.types) | kind),
            Effect::SetType(kind) => self.set_types(who, kind.into()),
            Effect::RemoveItem => self.remove_item(who),
            Effect::CallMove => self.call_move(attempt, roller),
            Effect::SwitchOut => self.volatiles_mut(who).leaving = Some(Exit::Chosen),
            Effect::ForceOut => {
                let bench = self.bench(who);
                self.volatiles_mut(who).leaving =
                    self.decider().pick_among(roller, Purpose::Dragged, bench).map(Exit::Dragged)
            }
            Effect::Drain(_) | Effect::Recoil(_) | Effect::Chill => return false,
        }
        true
    }

    fn rest(&mut self, roller: Roller) {
        let who = roller.who;
        self.end_each(who, Condition::MAJOR, EndedBy::Cured);
        self.heal(who, i32::MAX);
        if self.rules.sleep.model == GateModel::Counted {
            self.take_hold(who, Condition::Sleep, self.rules.recovery.rest_turns.into());
            self.eat_berry(who, Condition::Sleep);
        } else {
            self.inflict(roller, who, Condition::Sleep, Strength::Strong);
        }
    }

    fn swap_stages(&mut self, user: Id, target: Id, marked: Stages) {
        let (mut mine, mut theirs) = (self.fighter(user).stages, self.fighter(target).stages);
        marked.changes().for_each(|(stat, _)| std::mem::swap(&mut mine[stat], &mut theirs[stat]));
        self.set_stages(user, mine);
        self.set_stages(target, theirs);
    }

    fn set_types(&mut self, who: Id, types: crate::dex::Types) {
        self.volatiles_mut(who).new_types = Some(types);
        self.see(Event::TypesChanged(who, types));
    }
}
