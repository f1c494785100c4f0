//! An action and a round end with residual damage, regeneration, upkeep and the countdown of durations.

use enumset::enum_set;

use super::state::HitsTaken;
use super::*;
use crate::dex::Condition::{self, *};
use crate::dex::{Conditions, Hideout, Weather};
use crate::matchup::Strength;
use crate::rules::{FlinchLasts, ResidualTiming, ToxicTiming, Wear};

const SUFFERED: Conditions = enum_set!(Burn | Poison | Toxic | Flinch);
const TIMED: Conditions = enum_set!(
    Binding | AquaRing | Taunt | Torment | Encore | Disable | HealBlock | Drowsiness | PerishSong | MagnetRise | Roost
);

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns a percentage of full health a round. Where no entry can change it, that is known beforehand.
    fn regeneration(&self, who: Id) -> u8 {
        let asked = || self.ask(self.idle_attempt(who, who), Query::Sum(Hook::Regenerates)).floor().min(100) as u8;
        self.combatant(who).regeneration.unwrap_or_else(asked)
    }

    fn spread_percent(&self, who: Id, percent: u8) -> i32 {
        amounts::spread(self.rules, self.combatant(who).profile.health_percent(percent), self.state.place)
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Ends an action, and returns whether anyone may have fainted.
    #[inline(always)]
    pub(super) fn end_action(&mut self, ends_round: bool) -> bool {
        if self.hears(Hook::Residual) {
            self.fire_by_speed(Hook::Residual, self.on_field());
        }
        let mut held = Conditions::empty();
        self.for_each_active(|battle, who| held |= battle.fighter(who).conditions);
        let suffers = !held.is_disjoint(SUFFERED);
        if suffers {
            self.for_each_active(|battle, who| battle.suffer_statuses(who, ends_round));
        }
        if RARE {
            self.end_rare_action(ends_round);
        }
        if ends_round && self.mechanics.rounds_matter {
            self.for_each_active(Self::end_round);
        }
        suffers || RARE
    }

    #[inline(never)]
    fn end_round(&mut self, who: Id) {
        self.wear_each(who, self.mechanics.worn_each_round, Wear::Round);
        if self.rules.stages.decay && !self.fighter(who).stages.is_zero() {
            self.decay_stages(who);
        }
    }

    #[inline(never)]
    fn suffer_statuses(&mut self, who: Id, ends_round: bool) {
        let rules = self.rules;
        for (condition, cause, graded) in
            [(Burn, Cause::Burn, &rules.burn.graded), (Poison, Cause::Poison, &rules.poison)]
        {
            if self.fighter(who).has(condition) {
                let level = self.fighter(who).level(condition);
                self.hurt(who, cause, amounts::graded_damage(rules, graded, level, self.state.place));
            }
        }
        if self.fighter(who).has(Toxic) {
            self.suffer_toxic(who, ends_round);
        }
        if rules.flinch.lasts == FlinchLasts::Action {
            self.end_if_held(who, Flinch, EndedBy::WoreOff);
        }
    }

    fn suffer_toxic(&mut self, who: Id, ends_round: bool) {
        if self.rules.toxic.timing == ToxicTiming::PerAction {
            self.hurt(who, Cause::Toxic, self.fighter(who).level(Toxic).into());
        }
        if ends_round {
            self.end_toxic_round(who);
        }
    }

    fn end_toxic_round(&mut self, who: Id) {
        let (rules, level) = (&self.rules.toxic, self.fighter(who).level(Toxic));
        if rules.timing != ToxicTiming::PerAction {
            self.hurt(who, Cause::Toxic, level.into());
        }
        let next = amounts::next_toxic_level(self.rules, level);
        self.fighter_mut(who).set_level(Toxic, next);
    }

    /// Rolls residual damage at the end of the holder's own turn, unless its move has ended the fight.
    pub(super) fn roll_residuals(&mut self, who: Id) {
        let rules = self.rules;
        let is_over = |battle: &Self| {
            battle.fighter(who).is_out() || battle.active_foes(who).iter().all(|foe| battle.fighter(foe).is_out())
        };
        if !self.fighter(who).has_any(Burn | Poison | Curse) || is_over(self) {
            return;
        }
        let timings = [
            (Burn, Cause::Burn, rules.burn.graded.timing),
            (Poison, Cause::Poison, rules.poison.timing),
            (Curse, Cause::Curse, rules.residual.curse_timing),
        ];
        for (condition, cause, timing) in timings {
            if timing == ResidualTiming::Dice && self.fighter(who).has(condition) {
                let is_first = self.fighter_mut(who).rolled_before.insert(condition);
                let damage = self.die(
                    Roller::of(who).at(condition as u8),
                    Purpose::ResidualDie,
                    rules.residual.dice[usize::from(!is_first)],
                );
                self.hurt(who, cause, damage.into());
            }
        }
    }

    #[inline(always)]
    fn end_rare_action(&mut self, ends_round: bool) {
        let field = &self.state.field;
        let is_busy =
            field.running > 0 || !field.marks.is_empty() || self.hears(Hook::Regenerates) || self.hears(Hook::Suffers);
        if is_busy || self.on_field().iter().any(|who| self.fighter(who).has_any(!Condition::COMMON)) {
            self.run_lasting_effects(ends_round);
        }
        if self.hears(Hook::ActionEnd) || self.matchup.reach.updates() {
            self.answer_end_of_action();
        }
        // Without priority a guard could never come before a faster foe's move, so it lasts until its holder's next
        // turn.
        if self.rules.battle.priority {
            self.for_each_active(|battle, who| {
                (battle.volatiles_mut(who).guard, battle.volatiles_mut(who).hits) = (None, HitsTaken::NONE)
            });
        }
        if ends_round && self.rules.damage_cap.is_some() {
            self.renew_damage_cap();
        }
    }

    #[inline(never)]
    fn answer_end_of_action(&mut self) {
        self.update_all();
        if self.hears(Hook::ActionEnd) {
            self.fire_by_speed(Hook::ActionEnd, self.on_field());
            self.update_all();
        }
    }

    pub(super) fn renew_damage_cap(&mut self) {
        self.state.fighters.as_mut().iter_mut().for_each(|fighter| fighter.lost_this_round = 0);
    }

    /// Ends a round whose last action is already over, since its residual damage left nobody to fight.
    pub(super) fn end_round_afterwards(&mut self) {
        self.for_each_active(|battle, who| {
            if battle.fighter(who).has(Toxic) {
                battle.end_toxic_round(who);
            }
            battle.end_round(who);
        });
        self.renew_damage_cap();
    }

    /// All damage comes before any healing, so that nobody's place on the field matters.
    #[inline(never)]
    fn run_lasting_effects(&mut self, ends_round: bool) {
        let mut sapped = [0; MAX_SLOTS];
        self.for_each_active(|battle, who| {
            let taken = battle.suffer_lasting_effects(who);
            battle.pass_on_sap(who, taken, &mut sapped);
        });
        self.for_each_active(|battle, who| battle.regenerate(who, sapped[battle.slot_of(who)]));
        self.for_each_active(Self::count_down);
        if !self.state.field.marks.is_empty() {
            self.count_down_marks();
        }
        if self.state.field.running > 0 {
            self.maintain_field(ends_round);
        }
    }

    /// Sap that an entry sours or scales is passed on at once, and the rest waits for the healing.
    fn pass_on_sap(&mut self, from: Id, taken: i32, sapped: &mut [i32; MAX_SLOTS]) {
        let slot = usize::from(self.volatiles(from).seeder_slot);
        match self.slots()[slot].occupant {
            Some(seeder) if taken > 0 && (self.hears(Hook::SoursDrain) || self.hears(Hook::DrainFactor)) => {
                self.drain(seeder, from, taken)
            }
            _ => sapped[slot] += taken,
        }
    }

    /// Returns the health that Leech Seed took.
    fn suffer_lasting_effects(&mut self, who: Id) -> i32 {
        if self.hears(Hook::Suffers) {
            self.suffer_from_entries(who);
        }
        let is_stormy = matches!(self.state.field.weather, Some(Weather::Sandstorm | Weather::Hail));
        if !is_stormy && !self.fighter(who).has_any(Curse | Nightmare | Binding | LeechSeed) {
            return 0;
        }
        let (rules, types) = (&self.rules.residual, self.types(who));
        let is_sheltered = matches!(self.volatiles(who).hideout, Some(Hideout::Underground | Hideout::Underwater));
        let weather = self.weather(who).filter(|weather| weather.harms(types) && !is_sheltered);
        let harms = [
            (Cause::Curse, rules.curse, self.fighter(who).has(Curse) && rules.curse_timing != ResidualTiming::Dice),
            (Cause::Nightmare, rules.nightmare, self.fighter(who).has(Nightmare)),
            (Cause::Binding, rules.binding, self.fighter(who).has(Binding)),
            (Cause::Sandstorm, rules.weather, weather == Some(Weather::Sandstorm)),
            (Cause::Hail, rules.weather, weather == Some(Weather::Hail)),
        ];
        for (cause, percent, _) in harms.into_iter().filter(|(.., applies)| *applies) {
            self.hurt(who, cause, self.spread_percent(who, percent));
        }
        let before = self.fighter(who).health;
        let has_seeder = self.slots()[usize::from(self.volatiles(who).seeder_slot)].occupant.is_some();
        if self.fighter(who).has(LeechSeed) && (L::DUEL || has_seeder) {
            self.hurt(who, Cause::LeechSeed, self.spread_percent(who, rules.leech_seed));
        }
        before - self.fighter(who).health
    }

    fn suffer_from_entries(&mut self, who: Id) {
        for found in self.answers(Hook::Suffers, self.idle_cue(who, who)) {
            let percent = found.clause.number().floor() as u8;
            self.hurt(
                who,
                Cause::of(found.origin, true),
                if percent > 0 { self.spread_percent(who, percent) } else { 0 },
            );
        }
    }

    fn regenerate(&mut self, who: Id, sapped: i32) {
        if !(1..self.combatant(who).profile.full_health).contains(&self.fighter(who).health) {
            return;
        }
        let ring = if self.fighter(who).has(AquaRing) { self.rules.residual.aqua_ring } else { 0 };
        let regained = [ring, self.regeneration(who)]
            .into_iter()
            .filter(|&percent| percent > 0)
            .map(|percent| self.spread_percent(who, percent));
        self.heal(who, sapped + regained.sum::<i32>());
    }

    fn count_down(&mut self, who: Id) {
        for condition in self.fighter(who).conditions & TIMED {
            let is_paid = match condition {
                Binding => self.pays_upkeep(self.volatiles(who).binder, self.rules.binding.upkeep),
                AquaRing => self.pays_upkeep(who, self.rules.screens.upkeep),
                _ => true,
            };
            match self.fighter(who).level(condition) {
                i16::MAX if is_paid => {}
                left @ 2.. if is_paid => self.fighter_mut(who).set_level(condition, left - 1),
                _ => self.expire(who, condition),
            }
        }
    }

    fn expire(&mut self, who: Id, condition: Condition) {
        self.end(who, condition, EndedBy::WoreOff);
        match condition {
            Drowsiness => self.impose(who, Sleep, Strength::Strong),
            PerishSong => self.hurt(who, Cause::PerishSong, self.fighter(who).health),
            _ => {}
        }
    }
}
