//! These formulas give a move's power and fixed damage.
//! The scales are the games' facts about single moves, not league rules.

use super::terms::Figures;
use super::{Side, Use};
use crate::dex::{FixedDamage, Hook, MarkId, MoveModifier, OwnPower, PowerScale};
use crate::ratio::Ratio;
use crate::rules::rung;

const MAX_OWN_POWER: i64 = 10_000;

impl Use<'_> {
    /// Returns the power of one hit before any doubling, which is what energy goes by.
    pub(super) fn listed_power(&self) -> Ratio {
        let by_formula = |own: &OwnPower| {
            let value = own.formula.value(&|term| self.term(term, &Figures::of_hits(1)));
            value.within(0, MAX_OWN_POWER / i64::from(own.scale)) * own.scale
        };
        let listed = self.data.own_power.as_ref().map_or(self.data.power.into(), by_formula);
        self.data.modifiers.iter().fold(listed, |power, modifier| match *modifier {
            MoveModifier::PowerBy(scale) => self.scaled_power(scale, listed.floor()).max(1).into(),
            MoveModifier::PowerByMark(mark) => power * self.level_of(mark).max(1),
            _ => power,
        })
    }

    fn level_of(&self, mark: MarkId) -> u8 {
        self.around.marks.find(mark, self.user.seat()).map_or(0, |mark| mark.level)
    }

    /// Returns a weight in tenths of a kilogram. Each level of a mark that sheds weight takes off 100 kilograms.
    pub(super) fn weight(&self, side: Side) -> u32 {
        let level =
            |found: &super::Found<'_>| if let super::Origin::Mark(mark) = found.origin { mark.level.into() } else { 1 };
        let shed: u32 = self.clauses(side, Hook::ShedsWeight).iter().map(level).sum();
        (self.factor(side, Hook::Weight) * self.side(side).species.weight.saturating_sub(1000 * shed)).floor().max(1)
            as u32
    }

    /// Returns the power that a move with a random one has drawn. Until it has, that is the middle one.
    fn drawn_power(&self) -> Option<u16> {
        let powers = &self.data.powers;
        powers.get(self.around.occasion.power_roll.map_or(powers.len() / 2, usize::from)).copied()
    }

    pub(super) fn scaled_power(&self, scale: PowerScale, power: i64) -> i64 {
        let (user, target) = (&self.user, &self.target);
        let of_health =
            |side, whole: i64| whole * i64::from(self.health(side)) / i64::from(self.side(side).profile.full_health);
        match scale {
            PowerScale::FoeWeight => {
                rung(&[99, 249, 499, 999, 1999], &[20, 40, 60, 80, 100, 120], self.weight(Side::Target))
            }
            PowerScale::WeightRatio => {
                rung(&[1, 2, 3, 4], &[40, 60, 80, 100, 120], self.weight(Side::User) / self.weight(Side::Target))
            }
            PowerScale::Slowness => {
                let [own, other] = self.speeds();
                (25 * u128::from(other) / u128::from(own.max(1)) + 1).min(150) as i64
            }
            PowerScale::Swiftness => {
                let [own, other] = self.speeds();
                rung(&[0, 1, 2, 3], &[40, 60, 80, 120, 150], own / other.max(1))
            }
            PowerScale::UserHealth => of_health(Side::User, power),
            PowerScale::UserWounds => rung(&[1, 4, 9, 16, 32], &[200, 150, 100, 80, 40, 20], of_health(Side::User, 48)),
            PowerScale::FoeHealth => of_health(Side::Target, power),
            PowerScale::UserBoosts => power * (1 + i64::from(user.stages.raised())),
            PowerScale::FoeBoosts => (60 + 20 * i64::from(target.stages.raised())).min(200),
            PowerScale::Fallen => power * (1 + i64::from(self.course(Side::User).record.fallen)),
            PowerScale::HitsTaken => power * (1 + i64::from(self.course(Side::User).record.hits_taken.min(6))),
            PowerScale::Item => user.item().map_or(0, |item| item.item.fling.into()),
            PowerScale::Berry => user.item().and_then(|item| item.item.gift).map_or(0, |(_, power)| power.into()),
        }
    }

    /// Returns the power of the first hit.
    pub(super) fn power(&self) -> Ratio {
        let first = self.drawn_power().map_or_else(|| self.listed_power(), Ratio::from);
        self.data.modifiers.iter().fold(first, |power, modifier| match modifier {
            MoveModifier::PowerTimes(factor, when) if self.meets(when) => power * *factor,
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
            FixedDamage::FoeHealth(share) => (share * self.health(Side::Target)).floor().max(1),
            FixedDamage::UserHealth => self.health(Side::User).into(),
            FixedDamage::HealthGap => (self.health(Side::Target) - self.health(Side::User)).into(),
            FixedDamage::Retaliation(times, of) => {
                let answered =
                    self.course(Side::User).last_hit.filter(|&(_, category)| of.is_none_or(|of| of == category));
                answered.map_or(0, |(damage, _)| (times * damage).floor())
            }
        };
        let share =
            Ratio::new(self.drawn_power().unwrap_or(100).into(), 100) * self.factor(Side::User, Hook::FixedDamage);
        let amount = if amount > 0 { (share * amount).floor().max(1) } else { 0 };
        Some(amount.clamp(0, u16::MAX.into()) as u16)
    }
}
