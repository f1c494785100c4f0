//! These formulas give a move's power and fixed damage.
//! The scales are the games' facts about single moves, not league rules.

use super::Use;
use crate::dex::{FixedDamage, MoveModifier, PowerScale};
use crate::ratio::Ratio;
use crate::rules::rung;

impl Use<'_> {
    /// Returns the power of one hit before any doubling, which is what energy goes by.
    pub(super) fn listed_power(&self) -> i64 {
        let scale = self
            .data
            .modifiers
            .iter()
            .find_map(|modifier| if let MoveModifier::PowerBy(scale) = modifier { Some(*scale) } else { None });
        scale.map_or(self.data.power.into(), |scale| self.scaled_power(scale).max(1))
    }

    fn scaled_power(&self, scale: PowerScale) -> i64 {
        let (user, target, power) = (&self.user, &self.target, i64::from(self.data.power));
        let of_health = |snapshot: &super::Snapshot<'_>, whole: i64| {
            whole * i64::from(snapshot.health) / i64::from(snapshot.profile.full_health)
        };
        match scale {
            PowerScale::FoeWeight => {
                rung(&[99, 249, 499, 999, 1999], &[20, 40, 60, 80, 100, 120], target.profile.weight)
            }
            PowerScale::WeightRatio => {
                rung(&[1, 2, 3, 4], &[40, 60, 80, 100, 120], user.profile.weight / target.profile.weight.max(1))
            }
            PowerScale::Slowness => (25 * u128::from(target.speed) / u128::from(user.speed.max(1)) + 1).min(150) as i64,
            PowerScale::Swiftness => rung(&[0, 1, 2, 3], &[40, 60, 80, 120, 150], user.speed / target.speed.max(1)),
            PowerScale::UserHealth => of_health(user, power),
            PowerScale::UserWounds => rung(&[1, 4, 9, 16, 32], &[200, 150, 100, 80, 40, 20], of_health(user, 48)),
            PowerScale::FoeHealth => of_health(target, power),
            PowerScale::UserBoosts => power * (1 + i64::from(user.stages.raised())),
            PowerScale::FoeBoosts => (60 + 20 * i64::from(target.stages.raised())).min(200),
        }
    }

    /// Returns the power of the first hit.
    pub(super) fn power(&self) -> Ratio {
        self.data.modifiers.iter().fold(self.listed_power().into(), |power, modifier| match *modifier {
            MoveModifier::PowerTimes(factor, when) if self.meets(when) => power * factor,
            _ => power,
        })
    }

    /// Returns a hit's power as a multiple of the first hit's. Hits count from 0.
    pub(super) fn hit_weight(&self, hit: u8) -> u8 {
        if self.data.has(MoveModifier::Rising) { hit + 1 } else { 1 }
    }

    pub(super) fn total_weight(&self, hits: u8) -> u8 {
        (0..hits).map(|hit| self.hit_weight(hit)).sum()
    }

    /// Returns the move's fixed damage, if it has any. A damage of 0 means that the move fails.
    pub fn fixed_damage(&self) -> Option<u16> {
        let damage = &self.rules().damage;
        let scaled = |points: u16| (damage.fixed_share * points).floor().max(1);
        let amount = match self.data.fixed_damage()? {
            FixedDamage::Points(points) => scaled(points),
            FixedDamage::Level => scaled(damage.fixed_level),
            FixedDamage::FoeHealth(share) => (share * self.target.health).floor().max(1),
            FixedDamage::UserHealth => self.user.health.into(),
            FixedDamage::HealthGap => (self.target.health - self.user.health).into(),
            FixedDamage::Retaliation(times, of) => {
                let answered = self.user.last_hit.filter(|&(_, category)| of.is_none_or(|of| of == category));
                answered.map_or(0, |(damage, _)| (times * damage).floor())
            }
        };
        Some(amount.clamp(0, u16::MAX.into()) as u16)
    }
}
