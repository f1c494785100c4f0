//! An attack that has landed deals its damage, which can set off further effects.

use super::*;
use crate::dex::{Category, Condition, Cover, Guard, MoveModifier};
use crate::expression::Term;
use crate::matchup::TableIndex;
use crate::matchup::formula::{Crits, DamageRolls, Finds};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns the damage without a crit, and with the least roll.
    #[inline(always)]
    pub(super) fn sure_damage(&self, attempt: Attempt<'_>) -> i32 {
        let rolls = DamageRolls::plain(attempt.hits());
        self.tabled_damage(attempt, rolls.hits, 0).unwrap_or_else(|| self.computed_damage(attempt, rolls))
    }

    #[inline(always)]
    fn tabled_damage(&self, attempt: Attempt<'_>, hits: u8, crits: u8) -> Option<i32> {
        let (user, compiled) = (self.fighter(attempt.user()), attempt.compiled);
        let table = match !RARE || self.is_tabled(attempt) {
            true => &compiled.against[attempt.target().index()].table,
            false => self.table_on_field(attempt)?,
        };
        let at = TableIndex {
            burn: user.level(Condition::Burn) as u8,
            attack_stage: user.stages[compiled.stats.0],
            defence_stage: self.fighter(attempt.target()).stages[compiled.stats.1],
        };
        table.get(at, hits, crits).map(i32::from)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Deals all hits as one total. Returns the health removed, which drain and recoil go by.
    #[inline(always)]
    pub(super) fn strike(&mut self, attempt: Attempt<'m>, crits: Crits, on_substitute: bool) -> i32 {
        if RARE && !attempt.compiled.data.modifiers.is_empty() {
            self.before_strike(attempt, on_substitute);
        }
        self.fire_in(Hook::Striking, attempt, Side::User);
        let (rolls, crits) = (DamageRolls { crits, ..DamageRolls::plain(attempt.hits()) }, crits.count());
        let damage =
            self.tabled_damage(attempt, rolls.hits, crits).unwrap_or_else(|| self.untabled_damage(attempt, rolls));
        let is_usual = !RARE
            || self.matchup.reach.followed.is_disjoint(Hook::Power | Hook::DamageTaken) && !self.hears(Hook::Shields);
        let (thaws, backlash) = match attempt.compiled {
            compiled if !RARE || compiled.is_fixed => (compiled.thaws, compiled.backlash),
            _ => self.thawing_and_backlash(attempt),
        };
        let removed = match is_usual {
            true => self.deal(attempt, damage, crits, on_substitute),
            false => self.deal_among_perks(attempt, damage, crits, on_substitute),
        };
        if thaws && !on_substitute {
            self.end_if_held(attempt.target(), Condition::Freeze, EndedBy::Cured);
        }
        if RARE && let Some(share) = backlash.filter(|_| removed > 0) {
            self.hurt(attempt.user(), Cause::Item, amounts::share_of(removed, share));
        }
        removed
    }

    #[inline(never)]
    fn thawing_and_backlash(&self, attempt: Attempt<'m>) -> (bool, Option<crate::ratio::Ratio>) {
        let may_lash = self.may_answer(Hook::Backlash, attempt, Side::User);
        let backlash = may_lash.then(|| self.ask(attempt, Query::Sum(Hook::Backlash))).filter(|it| *it > 0.into());
        (self.is_so(attempt, Query::Thaws), backlash)
    }

    #[inline(never)]
    fn before_strike(&mut self, attempt: Attempt<'m>, on_substitute: bool) {
        if attempt.compiled.data.has(MoveModifier::BreaksScreens) {
            self.end_covers(attempt.target(), &Cover::SCREENS);
        }
        if attempt.compiled.data.has(MoveModifier::StealsStages) && !on_substitute {
            self.steal_stages(attempt.user(), attempt.target());
        }
    }

    /// A shield takes the first of the hits. What has scaled the damage has its effects afterwards.
    #[inline(never)]
    fn deal_among_perks(&mut self, attempt: Attempt<'m>, damage: i32, crits: u8, on_substitute: bool) -> i32 {
        let cues = [Side::User, Side::Target].map(|side| Cue::of(attempt, side));
        let followed = |hook, cue| -> Finds<'m> {
            let finds =
                if attempt.compiled.data.fixed_damage().is_none() { self.answers(hook, cue) } else { Finds::new() };
            finds.into_iter().filter(|found| !found.clause.effects.is_empty()).collect()
        };
        let finds = [followed(Hook::Power, cues[0]), followed(Hook::DamageTaken, cues[1])];
        let (is_shielded, hits) = (!on_substitute && self.fire(Hook::Shields, cues[1]), i32::from(attempt.hits()));
        let removed =
            self.deal(attempt, if is_shielded { damage * (hits - 1) / hits } else { damage }, crits, on_substitute);
        finds.iter().zip(cues).for_each(|(finds, cue)| _ = self.run(finds, cue));
        removed
    }

    /// Returns whether a hit that would faint its target leaves it 1 health. No trait outlasts a second hit.
    fn is_spared(&mut self, attempt: Attempt<'m>) -> bool {
        self.volatiles(attempt.target()).guard == Some(Guard::Endure)
            || attempt.compiled.data.has(MoveModifier::Spares)
            || (attempt.hits() == 1 && self.fire_in(Hook::Survives, attempt, Side::Target))
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, attempt: Attempt<'m>, damage: i32, crits: u8, on_substitute: bool) -> i32 {
        let (user, index, target) = attempt.names();
        if RARE && on_substitute {
            let held = i32::from(self.fighter(target).level(Condition::Substitute));
            self.fighter_mut(target).set_level(Condition::Substitute, (held - damage).max(0) as i16);
            self.see(Event::Struck { user, index, target, damage, crits, on_substitute });
            if damage >= held {
                self.end(target, Condition::Substitute, EndedBy::Cured);
            }
            return damage.min(held);
        }
        let damage = if RARE { self.within_cap(target, damage) } else { damage };
        let spared = RARE && damage >= self.fighter(target).health && self.is_spared(attempt);
        let removed = self.lose_health(target, if spared { self.fighter(target).health - 1 } else { damage });
        self.see(Event::Struck { user, index, target, damage, crits, on_substitute });
        if RARE {
            self.after_hit(attempt, damage, removed, spared);
        }
        self.relieve(target, damage);
        removed
    }

    fn after_hit(&mut self, attempt: Attempt<'_>, damage: i32, removed: i32, spared: bool) {
        let (user, _, target) = attempt.names();
        let is_from_foe = self.combatant(target).foes.contains(user) && attempt.route() != Route::Delayed;
        self.note_hit(attempt, removed, is_from_foe);
        if spared {
            self.see(Event::Endured(target));
            if self.volatiles(target).guard == Some(Guard::Endure) {
                self.pay_for_guarding(target, damage - removed);
            }
        }
        if is_from_foe && self.fighter(target).health <= 0 && self.fighter(target).has(Condition::DestinyBond) {
            self.hurt(user, Cause::DestinyBond, self.fighter(user).health);
        }
    }

    /// Counter and its kin answer only a foe's hit.
    #[inline(always)]
    fn note_hit(&mut self, attempt: Attempt<'_>, removed: i32, is_from_foe: bool) {
        let (slot, data) = (self.slot_of(attempt.user()) as u8, &attempt.compiled.data);
        let category =
            if data.has(MoveModifier::HigherAttack) { self.moment(attempt).category() } else { data.category };
        let hits = &mut self.volatiles_mut(attempt.target()).hits;
        hits.slots |= 1 << slot;
        if is_from_foe {
            hits.was_special = category == Category::Special;
            hits.from_foes[usize::from(hits.was_special)] = Some((removed as i16, slot));
        }
        if self.matchup.reach.needs_records {
            let fighter = self.fighter_mut(attempt.target());
            fighter.hits_taken = (fighter.hits_taken + attempt.hits()).min(9);
        }
    }

    /// Returns the damage of one hit without a crit.
    #[inline(always)]
    pub(super) fn plain_damage(&mut self, attempt: Attempt<'_>) -> i32 {
        self.tabled_damage(attempt, 1, 0).unwrap_or_else(|| self.untabled_damage(attempt, DamageRolls::plain(1)))
    }

    /// Works out damage by the formula, and rolls the floor die if the defence stops it all.
    #[inline(always)]
    fn untabled_damage(&mut self, attempt: Attempt<'_>, mut rolls: DamageRolls) -> i32 {
        if RARE && attempt.compiled.reads.contains(Term::Die) && self.is_so(attempt, Query::NeedsFloorRoll(rolls)) {
            rolls.floor_roll = self.die(attempt.roller(), Purpose::FloorDie, self.rules.d20.floor_die);
        }
        self.computed_damage(attempt, rolls)
    }
}
