//! Damage is the league's formula, worked out on the terms of one strike.

use std::cell::Cell;

use super::terms::Figures;
use super::trace::{Running, Working};
use super::{Side, Use};
use crate::dex::{Effectiveness, Hits, Hook};
use crate::expression::Term;
use crate::ratio::Ratio;
use crate::rules::{AccuracyRoll, BaseRounding, MultiHitCrits};

/// `Crits` marks which hits were critical, one bit each. A single roll for the whole move is the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crits(pub u16);

impl Crits {
    pub const NONE: Self = Self(0);

    pub fn first(count: u8) -> Self {
        Self((1 << count) - 1)
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        // Older processors have no instruction for counting bits.
        if self.0 <= 1 { self.0 as u8 } else { self.count_several() }
    }

    #[inline(never)]
    fn count_several(self) -> u8 {
        self.0.count_ones() as u8
    }
}

/// Damage rolls are what the dice gave for one use.
#[derive(Clone, Copy, Debug)]
pub struct DamageRolls {
    pub hits: u8,
    pub crits: Crits,
    /// The floor roll stands in when the defence stops everything.
    pub floor_roll: u8,
}

impl DamageRolls {
    pub fn plain(hits: u8) -> Self {
        Self { hits, crits: Crits::NONE, floor_roll: 1 }
    }
}

impl Use<'_> {
    pub fn damage(&self, rolls: DamageRolls) -> u16 {
        self.traced_damage(rolls, None)
    }

    pub fn traced_damage(&self, rolls: DamageRolls, working: Option<&mut Working>) -> u16 {
        let running = match (self.effectiveness(), self.fixed_damage()) {
            (Effectiveness::Immune, _) => Running::new("the target is immune", 0, working),
            (_, Some(fixed)) => Running::new("fixed damage", fixed, working),
            (Effectiveness::Steps(type_steps), None) => {
                let figures = self.of_strike(rolls, type_steps);
                let mut damage =
                    Running::by(&self.league.formulas.final_damage, &|it| self.term(it, &figures), working);
                damage.set("rounded down", damage.value.floor());
                damage
            }
        };
        running.finish()
    }

    fn of_strike(&self, rolls: DamageRolls, type_steps: i8) -> Figures {
        let (power, share) = (self.power(), self.terms.share.unwrap_or(Ratio::ONE));
        Figures { rolls, type_steps, power: power * share, bap: self.base(power, rolls.hits) * share }
    }

    /// Returns whether the formula comes to the die, as it does where the defence stops it all.
    pub fn needs_floor_roll(&self, rolls: DamageRolls) -> bool {
        let (formula, is_asked) = (&self.league.formulas.final_damage, Cell::new(false));
        if formula.reads.contains(Term::Die) && self.data.fixed_damage().is_none() {
            let steps = if let Effectiveness::Steps(steps) = self.effectiveness() { steps } else { 0 };
            let figures = self.of_strike(rolls, steps);
            formula.value(&|term| {
                is_asked.set(is_asked.get() || term == Term::Die);
                self.term(term, &figures)
            });
        }
        is_asked.get()
    }

    /// Returns whether each hit rolls its own crit.
    pub fn crits_per_hit(&self) -> bool {
        let rules = self.rules();
        self.data.hits != Hits::ONE
            && rules.crit.multi_hit == MultiHitCrits::PerHit
            && rules.accuracy.roll == AccuracyRoll::Percent
    }

    fn hit_base(&self, power: Ratio, hit: u8) -> Ratio {
        let base = power * self.hit_weight(hit) / self.rules().damage.divisor;
        if self.rules().damage.base_rounding == BaseRounding::Up { base.ceil().into() } else { base }
    }

    /// Returns the base damage, or BAP, of all hits together.
    pub(super) fn base(&self, power: Ratio, hits: u8) -> Ratio {
        let base = (1..hits).fold(self.hit_base(power, 0), |sum, hit| sum + self.hit_base(power, hit));
        if self.data.hits == Hits::ONE { base.max(self.rules().damage.base_floor.into()) } else { base }
    }

    /// Returns the BAP that the move lists, before any doubling.
    pub fn listed_bap(&self, hits: u8) -> Ratio {
        self.base(self.listed_power(), hits)
    }

    /// Returns what all the strike's crits add.
    pub(super) fn crit_bonus(&self, figures: &Figures) -> Ratio {
        let (crit, rolls) = (&self.rules().crit, figures.rolls);
        if rolls.crits == Crits::NONE {
            return Ratio::ZERO;
        }
        let usual = |bap| self.league.formulas.crit_bonus.value(&|term| self.term(term, &Figures { bap, ..*figures }));
        let bonus = if self.crits_per_hit() {
            let flat =
                if self.data.hits == Hits::TwoToFive { crit.per_hit_bonus_rolled } else { crit.per_hit_bonus_fixed };
            let flat = flat.map(|flat| Ratio::from(flat.min(crit.bonus_cap.unwrap_or(flat))));
            let of_hit = |hit| usual(self.hit_base(self.power(), hit) * self.terms.share.unwrap_or(Ratio::ONE));
            let critical = (0..rolls.hits).filter(|hit| rolls.crits.0 >> hit & 1 == 1);
            critical.fold(Ratio::ZERO, |sum, hit| sum + flat.unwrap_or_else(|| of_hit(hit)))
        } else {
            usual(figures.bap)
        };
        if self.has(Side::User, Hook::HeavyCrits) { bonus.max(crit.sniper_bonus.into()) } else { bonus }
    }
}
