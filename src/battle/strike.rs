//! An attack that has landed deals its damage, which can set off further effects.

use super::*;
use crate::dex::{Condition, Guard, MoveModifier};
use crate::matchup::TableIndex;
use crate::matchup::formula::{Crits, DamageRolls};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns whether a hit that would faint its target leaves it 1 health.
    fn is_spared(&self, attempt: Attempt<'_>) -> bool {
        let target = attempt.target;
        let is_unhurt = self.fighter(target).health == self.combatant(target).profile.full_health;
        let survives_at_full_health = self.perks(target).survives_at_full_health && is_unhurt && attempt.hits == 1;
        survives_at_full_health
            || self.volatiles(target).guard == Some(Guard::Endure)
            || attempt.compiled.data.has(MoveModifier::Spares)
    }

    /// Returns the damage without a crit, and with the least roll.
    #[inline(always)]
    pub(super) fn sure_damage(&self, attempt: Attempt<'_>) -> i32 {
        let rolls = DamageRolls::plain(attempt.hits);
        self.tabled_damage(attempt, rolls.hits, 0).unwrap_or_else(|| self.computed_damage(attempt, rolls))
    }

    #[inline(always)]
    fn tabled_damage(&self, attempt: Attempt<'_>, hits: u8, crits: u8) -> Option<i32> {
        if RARE && !self.is_tabled(attempt) {
            return None;
        }
        let (user, compiled) = (self.fighter(attempt.user), attempt.compiled);
        let at = TableIndex {
            burn: user.level(Condition::Burn) as u8,
            attack_stage: user.stages[compiled.stats.0],
            defence_stage: self.fighter(attempt.target).stages[compiled.stats.1],
        };
        compiled.against[attempt.target.index()].table.get(at, hits, crits).map(i32::from)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Deals all hits as one total. Returns the health removed, which drain and recoil go by.
    #[inline(always)]
    pub(super) fn strike(&mut self, attempt: Attempt<'m>, crits: Crits, on_substitute: bool) -> i32 {
        let (rolls, crits) = (DamageRolls { crits, ..DamageRolls::plain(attempt.hits) }, crits.count());
        let damage =
            self.tabled_damage(attempt, rolls.hits, crits).unwrap_or_else(|| self.untabled_damage(attempt, rolls));
        if RARE && attempt.compiled.data.has(MoveModifier::BreaksScreens) {
            self.end_covers(attempt.target, &[crate::dex::Cover::Reflect, crate::dex::Cover::LightScreen]);
        }
        let removed = self.deal(attempt, damage, crits, on_substitute);
        if attempt.compiled.thaws && !on_substitute {
            self.end_if_held(attempt.target, Condition::Freeze, EndedBy::Cured);
        }
        if RARE && let Some(share) = self.perks(attempt.user).backlash.filter(|_| removed > 0) {
            self.hurt(attempt.user, Cause::Item, amounts::share_of(removed, share));
        }
        removed
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, attempt: Attempt<'m>, damage: i32, crits: u8, on_substitute: bool) -> i32 {
        let Attempt { user, index, target, .. } = attempt;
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
        let Attempt { user, target, .. } = attempt;
        self.volatiles_mut(target).last_hit = Some((removed, attempt.compiled.data.category));
        if spared {
            self.see(Event::Endured(target));
            if self.volatiles(target).guard == Some(Guard::Endure) {
                self.pay_for_guarding(target, damage - removed);
            }
        }
        if self.fighter(target).health <= 0 && self.fighter(target).has(Condition::DestinyBond) {
            self.hurt(user, Cause::DestinyBond, self.fighter(user).health);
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
        if RARE && self.moment(attempt).needs_floor_roll(rolls.hits) {
            rolls.floor_roll = self.die(attempt.roller(), Purpose::FloorDie, self.rules.d20.floor_die);
        }
        self.computed_damage(attempt, rolls)
    }
}
