//! Pokémon lose and regain health and energy here.

use super::*;
use crate::dex::{Condition, Status};
use crate::rules::AtZeroEnergy;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub(super) fn room_under_cap(&self, who: Id) -> i32 {
        self.rules.damage_cap.map_or(i32::MAX, |cap| i32::from(cap) - self.fighter(who).lost_this_round)
    }

    pub(super) fn can_heal(&self, who: Id) -> bool {
        let fighter = self.fighter(who);
        (1..self.combatant(who).profile.full_health).contains(&fighter.health)
            && !fighter.has(Condition::HealBlock)
            && !self.has_trait(who, Hook::NoHealing)
    }

    /// Returns what a Pokémon's entries leave of some damage that is not from an attack.
    #[inline(always)]
    pub(super) fn harm(&self, who: Id, cause: Cause, damage: i32) -> i32 {
        let covers = |hook| {
            self.hears(hook)
                && self.answers(hook, self.idle_cue(who, who)).iter().any(|it| it.clause.causes().contains(cause))
        };
        if covers(Hook::NoHarm) {
            0
        } else if covers(Hook::HalvesHarm) {
            (damage + 1) / 2
        } else {
            damage
        }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    pub(super) fn pay(&mut self, who: Id, energy: i32, expense: Expense) {
        let least = i32::from(RARE && self.rules.energy.at_zero == AtZeroEnergy::Falter);
        let fighter = self.fighter_mut(who);
        fighter.energy -= energy;
        if fighter.energy <= least {
            self.run_out_of_energy(who, least);
        }
        self.see(Event::Paid { who, energy, expense });
    }

    #[cold]
    fn run_out_of_energy(&mut self, who: Id, least: i32) {
        (self.fighter_mut(who).energy, self.may_be_over) = (least, true);
    }

    /// Returns the health removed.
    #[inline(always)]
    pub(super) fn lose_health(&mut self, who: Id, damage: i32) -> i32 {
        self.remember(who, Status::WasHurt);
        let health = &mut self.fighter_mut(who).health;
        if damage >= *health {
            return self.run_out_of_health(who);
        }
        *health -= damage;
        damage
    }

    #[cold]
    fn run_out_of_health(&mut self, who: Id) -> i32 {
        self.may_be_over = true;
        std::mem::take(&mut self.fighter_mut(who).health)
    }

    #[inline(always)]
    pub(super) fn chill(&mut self, who: Id) {
        let energy = i32::from(self.rules.chill.restores)
            .min(self.combatant(who).profile.full_energy - self.fighter(who).energy);
        self.fighter_mut(who).energy += energy;
        self.see(Event::Chilled { who, energy });
    }

    /// Deals damage from anything but an attack.
    #[inline(always)]
    pub(super) fn hurt(&mut self, who: Id, cause: Cause, damage: i32) {
        use Cause::*;
        let is_capped = RARE && !matches!(cause, Recoil | Crash | Item | OwnMove | PerishSong | DestinyBond);
        let damage = self.harm(who, cause, damage);
        let damage = if is_capped { self.within_cap(who, damage) } else { damage };
        if damage > 0 {
            self.lose_health(who, damage);
            self.see(Event::Hurt { who, cause, damage });
        }
    }

    /// Returns what the damage cap lets through, which then counts toward it.
    #[inline(always)]
    pub(super) fn within_cap(&mut self, who: Id, damage: i32) -> i32 {
        let allowed = damage.min(self.room_under_cap(who));
        if self.rules.damage_cap.is_some() {
            self.fighter_mut(who).lost_this_round += allowed;
        }
        allowed
    }

    pub(super) fn heal(&mut self, who: Id, amount: i32) {
        if amount > 0 && self.can_heal(who) {
            let health = amount.min(self.combatant(who).profile.full_health - self.fighter(who).health);
            self.fighter_mut(who).health += health;
            self.see(Event::Healed { who, health });
        }
    }

    /// Gives one Pokémon health that was taken from another.
    #[inline(always)]
    pub(super) fn drain(&mut self, who: Id, from: Id, amount: i32) {
        if self.hears(Hook::DrainFactor) || self.hears(Hook::SoursDrain) {
            return self.drain_among_perks(who, from, amount);
        }
        self.heal(who, amount);
    }

    #[inline(never)]
    fn drain_among_perks(&mut self, who: Id, from: Id, amount: i32) {
        let now = self.idle(who, from);
        let amount = (now.factor(Side::User, Hook::DrainFactor) * amount).floor() as i32;
        if now.has(Side::Target, Hook::SoursDrain) {
            self.hurt(who, Cause::Ability, amount)
        } else {
            self.heal(who, amount)
        }
    }

    /// Sets both Pokémon's health to their mean, rounded down.
    pub(super) fn split_pain(&mut self, user: Id, target: Id) {
        let mean = (self.fighter(user).health + self.fighter(target).health) / 2;
        for who in [target, user] {
            let gain = mean - self.fighter(who).health;
            if gain > 0 { self.heal(who, gain) } else { self.hurt(who, Cause::PainSplit, -gain) }
        }
    }
}
