//! Any effect can be applied here, for a move or for an entry: to whom it goes, whether it would change anything, and
//! what it does.

use super::state::Exit;
use super::*;
use crate::dex::{Bequest, Condition, Cover, Effect, Predicate, Recipient};
use crate::matchup::Strength;
use crate::rules::GateModel;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    pub(super) fn recipients(&self, act: &Act<'m>, recipient: Recipient, when: &Predicate) -> Ids {
        let (user, field) = (self.combatant(act.user), self.on_field());
        let ids = match recipient {
            Recipient::User => Ids::only(act.user),
            Recipient::Foe => Ids::only(act.foe),
            Recipient::Team => user.allies.without(self.state.fainted),
            Recipient::All => field,
            Recipient::Foes => field.and(user.foes),
            Recipient::Side => field.and(user.allies),
            Recipient::Allies => field.and(user.allies).without(Ids::only(act.user)),
            Recipient::Others => field.without(Ids::only(act.user)),
            Recipient::FoeAllies => field.and(self.combatant(act.foe).allies).without(Ids::only(act.foe)),
        };
        if when.is_always() || !when.asks_of_each() {
            return ids;
        }
        ids.iter().filter(|&who| self.idle(act.user, who).meets_each(when)).collect()
    }

    /// A Pokémon that is off the field or has fainted can only be cured, or lose its item.
    pub(super) fn would_change(&self, act: &Act<'m>, effect: Effect, who: Id) -> bool {
        let is_there = self.on_field().contains(who) && (who == act.user || !self.fighter(who).is_out());
        (is_there
            || matches!(effect, Effect::Cure(..) | Effect::Heal(..) | Effect::Item(_))
            || !self.on_field().contains(act.user))
            && self.has_room_for_effect(act, effect, who)
    }

    fn has_room_for_effect(&self, act: &Act<'m>, effect: Effect, who: Id) -> bool {
        let (Act { user, foe, .. }, fighter) = (*act, self.fighter(who));
        match effect {
            Effect::Inflict(_, condition) => self.is_open_to(user, who, condition),
            Effect::InflictOneOf(conditions) => conditions.iter().any(|it| self.is_open_to(user, who, it)),
            Effect::InflictGained => act.cue.occasion.gained.is_some_and(|it| self.is_open_to(user, who, it)),
            Effect::PassStatus => self.status_to_pass(user, who).is_some(),
            Effect::TrapBack => self.is_open_to(who, user, Condition::Trap),
            Effect::Chill => fighter.energy < self.combatant(who).profile.full_energy,
            Effect::Drain(_) | Effect::Recoil(_) => false,
            Effect::Cure(_, conditions) => fighter.has_any(conditions),
            Effect::Heal(..) | Effect::HealFully(_) | Effect::HealAsFoe(_) => self.can_heal(who),
            Effect::Absorb(_) => self.can_heal(who) && act.cue.occasion.removed > 0,
            Effect::Hurt(..) | Effect::ReturnHit => {
                fighter.health > 0 && self.harm(who, Cause::of(act.origin, who == act.user), 2) > 0
            }
            Effect::Rest => {
                self.can_heal(who) && !fighter.has(Condition::Sleep) && !self.is_immune(who, who, Condition::Sleep)
            }
            Effect::PainSplit => fighter.health != self.fighter(user).health,
            Effect::Substitute(_) => {
                !fighter.has(Condition::Substitute)
                    && self.ask(act.cue.attempt, Query::SubstituteHealth) < fighter.health.into()
            }
            Effect::Cover(cover) => !self.has_cover(who, cover),
            Effect::Hazard(hazard) => self.has_room_for(self.opponent(act), hazard),
            Effect::Weather(weather) => self.state.field.weather != Some(weather),
            Effect::ClearHazards(recipient) => {
                self.recipients(act, recipient, &Predicate::ALWAYS).iter().any(|who| self.has_hazards(who))
            }
            Effect::ClearCovers => Cover::CLEARED.iter().any(|&it| self.has_cover(foe, it)) || self.has_veil(foe),
            Effect::ClearScreens => self.on_field().iter().any(|who| self.has_screen(who)),
            Effect::AddType(kind) => !self.types(who).contains(kind),
            Effect::SetType(kind) => self.types(who) != kind,
            Effect::Call(_) | Effect::CallNamed(_) => !self.callable(act.cue.attempt, effect).is_empty(),
            Effect::Mimic { .. } => self.move_to_mimic(user, who).is_some(),
            Effect::SwitchOut(_) => self.can_be_replaced(who) && !fighter.is_out(),
            Effect::ForceOut => self.can_be_replaced(who) && !self.has_trait(who, Hook::Anchored),
            Effect::Mark(_, mark) | Effect::MarkBestStat(mark) => self.can_mark(who, mark),
            Effect::Unmark(_, mark) => self.state.field.marks.find(mark, self.seat(who)).is_some(),
            Effect::EndTerrain => self.terrain().is_some(),
            Effect::Item(change) => self.can_change_item(act, change, who),
            Effect::Ability(change) => self.new_abilities(act, change, who).is_some(),
            Effect::Shape(change) => self.can_change_shape(act, change, who),
            Effect::Spend => !fighter.has_spent,
            Effect::DrainPp(_) => self.pp_to_drain(who).is_some(),
            Effect::MoveNext(_) | Effect::MoveLast(_) => self.state.pending.contains(who) && self.slots().len() > 2,
            Effect::BringDown(_) => self.is_aloft(who),
            Effect::LoseHealth(_) | Effect::Guard(_) | Effect::Room(_) | Effect::SwapSides | Effect::ReleaseAttack => {
                true
            }
            _ => self.can_change_stages(act, effect, who),
        }
    }

    /// A hazard is never laid on the user's own side, even by a hit on an ally.
    fn opponent(&self, act: &Act<'m>) -> Id {
        if self.combatant(act.user).foes.contains(act.foe) { act.foe } else { self.any_foe(act.user) }
    }

    fn status_to_pass(&self, user: Id, target: Id) -> Option<Condition> {
        (self.fighter(user).conditions & Condition::MAJOR).iter().find(|&it| self.is_open_to(user, target, it))
    }
}

impl Cause {
    /// Returns the cause of the damage that an entry deals, to its own Pokémon or to another.
    pub fn of(origin: Origin, is_own: bool) -> Self {
        match origin {
            Origin::Ability(..) | Origin::Type(..) => Self::Ability,
            Origin::Item(_) if is_own => Self::Item,
            Origin::Item(_) => Self::FoeItem,
            Origin::Move if is_own => Self::Crash,
            Origin::Move | Origin::Mark(_) => Self::Condition,
        }
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Returns whether the effect did anything to anyone.
    #[inline(never)]
    pub(super) fn apply_effect(&mut self, act: &Act<'m>, effect: Effect, when: &Predicate, roller: Roller) -> bool {
        let mut applied = false;
        for (number, who) in (0..).zip(self.recipients(act, effect.subject(), when).iter()) {
            // A stage that is kept, or a status that is aggravated, still has something to say.
            let is_tried = matches!(effect, Effect::Stages(..) | Effect::Inflict(Recipient::User | Recipient::Foe, _));
            let is_there = self.on_field().contains(who) && self.fighter(who).health > 0;
            if if is_tried { is_there } else { self.would_change(act, effect, who) } {
                let roller = Roller { part: roller.part.wrapping_add(number * PARTS_PER_MOVE), ..roller };
                applied |= self.apply_to(who, act, effect, roller);
                // What lies on a side or the field is laid once, however many stand there.
                if matches!(effect, Effect::Mark(_, mark) if self.is_shared(mark)) {
                    break;
                }
            }
        }
        applied
    }

    fn apply_to(&mut self, who: Id, act: &Act<'m>, effect: Effect, roller: Roller) -> bool {
        let Act { user, strength, .. } = *act;
        match effect {
            Effect::Inflict(_, condition) => return self.inflict(roller, who, condition, strength),
            Effect::InflictOneOf(conditions) => {
                let picked = conditions.iter().nth(self.pick(roller, Purpose::WhichStatus, conditions.len()));
                return picked.is_some_and(|condition| self.inflict(roller, who, condition, strength));
            }
            Effect::InflictGained => {
                return act.cue.occasion.gained.is_some_and(|it| self.inflict(roller, who, it, strength));
            }
            Effect::TrapBack => {
                return self.inflict(Roller { who, ..roller.within(0) }, user, Condition::Trap, strength);
            }
            Effect::Guard(guard) => return self.raise_guard(roller, guard, act.cue.attempt),
            Effect::PassStatus => self.pass_status(roller, who),
            Effect::Cure(_, conditions) => self.end_each(who, conditions, EndedBy::Cured),
            Effect::Rest => self.rest(roller),
            Effect::Chill => {
                return self.rules.uses_energy() && {
                    self.chill(who);
                    true
                };
            }
            Effect::AddType(kind) => {
                self.set_types(who, self.volatiles(who).new_types.unwrap_or(self.combatant(who).profile.types) | kind)
            }
            Effect::SetType(kind) => self.set_types(who, kind.into()),
            Effect::Call(_) | Effect::CallNamed(_) => return self.call_move(act.cue.attempt, effect, roller),
            Effect::Mimic { .. } => self.mimic(act.cue.attempt),
            Effect::SwitchOut(bequest) => self.send_out(who, bequest),
            Effect::ForceOut => {
                let bench = self.bench(who);
                self.volatiles_mut(who).leaving =
                    self.decider().pick_among(roller, Purpose::Dragged, bench).map(Exit::Dragged)
            }
            Effect::Item(change) => self.change_item(act, change, who),
            Effect::Ability(change) => self.change_abilities(act, change, who),
            Effect::Shape(change) => self.change_shape(act, change, roller),
            Effect::Spend => self.fighter_mut(who).has_spent = true,
            Effect::DrainPp(points) => self.drain_pp(who, points),
            Effect::MoveNext(_) | Effect::MoveLast(_) => self.requeue(who, matches!(effect, Effect::MoveNext(_))),
            Effect::BringDown(_) => self.bring_down(who),
            Effect::ReleaseAttack => self.release_delayed(act),
            _ => {
                return self.change_health(who, act, effect)
                    || self.change_field(who, act, effect)
                    || self.change_stages_by(act, effect, who, roller);
            }
        }
        true
    }

    /// Returns false for an effect of another kind, as the next method does.
    fn change_health(&mut self, who: Id, act: &Act<'m>, effect: Effect) -> bool {
        let (profile, removed) = (&self.combatant(who).profile, act.cue.occasion.removed);
        match effect {
            // A league's fixed amount for Recover is for moves, and a berry or an ability heals its plain share.
            Effect::Heal(_, share) if act.origin == Origin::Move => self.heal(who, profile.healing(share, self.rules)),
            Effect::Heal(_, share) => self.heal(who, profile.health_share(share)),
            Effect::HealFully(_) => self.heal(who, i32::MAX),
            Effect::HealAsFoe(share) => self.heal(who, self.combatant(act.foe).profile.healing(share, self.rules)),
            Effect::Absorb(share) => self.heal(who, amounts::share_of(removed, share)),
            Effect::Hurt(_, share) => {
                self.hurt(who, Cause::of(act.origin, who == act.user), profile.health_share(share))
            }
            Effect::ReturnHit => self.hurt(who, Cause::of(act.origin, who == act.user), removed),
            Effect::LoseHealth(share) => self.hurt(who, Cause::OwnMove, profile.health_share(share)),
            Effect::PainSplit => self.split_pain(act.user, act.foe),
            Effect::Substitute(_) => {
                let health = self.moment(act.cue.attempt).substitute_health();
                self.hurt(who, Cause::OwnMove, health);
                self.take_hold(who, Condition::Substitute, health as i16);
                self.end_if_held(who, Condition::Binding, EndedBy::Cured);
            }
            _ => return false,
        }
        true
    }

    fn change_field(&mut self, who: Id, act: &Act<'m>, effect: Effect) -> bool {
        let Act { user, foe, .. } = *act;
        match effect {
            Effect::Cover(cover) => self.raise_cover(who, cover),
            Effect::Hazard(hazard) => self.lay_hazard(self.opponent(act), hazard),
            Effect::Weather(weather) => self.set_weather(who, weather),
            Effect::Room(room) => self.toggle_room(who, room),
            Effect::ClearHazards(recipient) => {
                self.recipients(act, recipient, &Predicate::ALWAYS).iter().for_each(|who| self.clear_hazards(who))
            }
            Effect::ClearCovers => self.end_covers(foe, &Cover::CLEARED),
            Effect::ClearScreens => self.for_each_active(|battle, who| battle.end_covers(who, &Cover::SCREENS)),
            Effect::SwapSides => self.swap_sides(user, self.any_foe(user)),
            Effect::Mark(_, mark) => self.mark(who, mark, user, None),
            Effect::MarkBestStat(mark) => self.mark(who, mark, user, Some(self.best_staged_stat(who) as u8 + 1)),
            Effect::Unmark(_, mark) => self.unmark(who, mark),
            Effect::EndTerrain => self.terrain().into_iter().for_each(|terrain| self.drop_mark(terrain)),
            _ => return false,
        }
        true
    }

    /// Where two Pokémon would leave by choice for one hit, only the later does.
    fn send_out(&mut self, who: Id, bequest: Bequest) {
        self.for_each_active(|battle, other| {
            battle.volatiles_mut(other).leaving.take_if(|exit| matches!(exit, Exit::Chosen(_)));
        });
        self.volatiles_mut(who).leaving.get_or_insert(Exit::Chosen(bequest));
    }

    fn pass_status(&mut self, roller: Roller, target: Id) {
        if let Some(status) = self.status_to_pass(roller.who, target) {
            self.inflict(roller, target, status, Strength::Strong);
            self.end_if_held(roller.who, status, EndedBy::Cured);
        }
    }

    fn rest(&mut self, roller: Roller) {
        let who = roller.who;
        self.end_each(who, Condition::MAJOR, EndedBy::Cured);
        self.heal(who, i32::MAX);
        if self.rules.sleep.model == GateModel::Counted {
            self.take_hold(who, Condition::Sleep, self.rules.recovery.rest_turns.into());
            self.update(who);
        } else {
            self.inflict(roller, who, Condition::Sleep, Strength::Strong);
        }
    }
}
