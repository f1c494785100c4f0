//! A chance is a probability as battles compare it with a roll.

use crate::ratio::Ratio;
use crate::rules::METER_STEPS;

/// A `Chance` counts the 32-bit rolls, out of all 2³², that succeed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance(u64);

impl Chance {
    const ROLLS: u64 = 1 << 32;
    pub const NEVER: Self = Self(0);
    pub const EVEN: Self = Self(Self::ROLLS / 2);
    pub const ALWAYS: Self = Self(Self::ROLLS);
    /// One step of a meter is worth this many 65,536ths of a roll.
    pub const PER_METER_STEP: u64 = (Self::ROLLS << 16).div_ceil(100 * METER_STEPS as u64);
    pub const EVEN_METER: i16 = 50 * METER_STEPS;

    pub fn of(probability: Ratio) -> Self {
        Self((probability.clamp(Ratio::ZERO, Ratio::ONE) * Self::ROLLS as i64).round() as u64)
    }

    pub fn percent(percent: impl Into<Ratio>) -> Self {
        Self::of(percent.into() / 100)
    }

    /// Returns a meter's level as a chance, without a division.
    #[inline(always)]
    pub fn of_meter(level: i16) -> Self {
        Self((u64::from(level as u16) * Self::PER_METER_STEP) >> 16)
    }

    /// Returns the rolls that give one of the first `picks` of some even `choices`.
    #[inline(always)]
    pub fn of_picks(picks: usize, choices: usize) -> Self {
        Self((Self::ROLLS * picks as u64).div_ceil(choices as u64))
    }

    /// Returns the least roll that fails, or `None` if none does.
    #[inline(always)]
    pub fn least_failure(self) -> Option<u32> {
        u32::try_from(self.0).ok()
    }

    /// Returns the chance of both, were they independent.
    pub fn and(self, other: Self) -> Self {
        Self(((u128::from(self.0) * u128::from(other.0)) >> 32) as u64)
    }

    /// Returns the chance of succeeding `times` in a row.
    pub fn repeated(self, times: u8) -> Self {
        (0..times).fold(Self::ALWAYS, |chance, _| chance.and(self))
    }

    #[inline(always)]
    pub fn admits(self, roll: u32) -> bool {
        u64::from(roll) < self.0
    }

    /// Returns the result, where it needs no roll.
    pub fn foregone(self) -> Option<bool> {
        (self == Self::NEVER || self == Self::ALWAYS).then_some(self == Self::ALWAYS)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ROLLS as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_meter_level_is_honoured_far_within_one_in_100_000() {
        for level in 0..=100 * METER_STEPS {
            assert!((Chance::of_meter(level).to_f64() - f64::from(level) / 30_000.0).abs() < 1e-9);
        }
        assert_eq!(Chance::of_meter(100 * METER_STEPS), Chance::ALWAYS);
        assert_eq!(Chance::of_meter(50 * METER_STEPS), Chance::EVEN);
    }

    #[test]
    fn certainty_admits_every_roll_and_impossibility_none() {
        assert!(Chance::percent(100).admits(u32::MAX));
        assert!(!Chance::percent(0).admits(0));
    }
}
