//! These formulas give the odds that a move lands, and that it crits.

use super::{Side, Use, stage_factor};
use crate::dex::{Aim, Condition, Effectiveness, Hook, MoveModifier, Stages, Stat};
use crate::matchup::Chance;
use crate::ratio::Ratio;
use crate::rules::{AccuracyRoll, AlwaysCrit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    pub immune: bool,
    /// The move meets guards and hiding places before it finds its target immune.
    pub meets_guards: bool,
    pub accuracy: Chance,
    /// A move that lands has these chances of a crit: without Focus Energy, and with it.
    pub crit: [Chance; 2],
    /// Where one die settles both, these are the least face that hits and the least that crits.
    pub faces: Option<(u8, u8)>,
}

impl Use<'_> {
    pub fn odds(&self) -> Odds {
        if matches!(self.data.aim, Aim::User | Aim::FoeSide) {
            return Odds { accuracy: Chance::ALWAYS, ..Odds::default() };
        }
        let immune = self.effectiveness() == Effectiveness::Immune;
        let meets_guards =
            immune && (self.rules().guards_come_first() || self.type_effectiveness() != Effectiveness::Immune);
        if self.data.is_attack() && self.rules().accuracy.roll == AccuracyRoll::D20 {
            return Odds { immune, meets_guards, ..self.die_odds() };
        }
        let accuracy = self.accuracy().map_or(Chance::ALWAYS, Chance::percent);
        Odds {
            immune,
            meets_guards,
            accuracy,
            crit: [false, true].map(|focused| self.crit_chance(focused)),
            faces: None,
        }
    }

    /// Returns the accuracy in percent, possibly above 100, or `None` for a move that never misses.
    fn accuracy(&self) -> Option<Ratio> {
        let listed = self.data.modifiers.iter().fold(self.data.accuracy, |accuracy, modifier| match modifier {
            MoveModifier::Accuracy(other, when) if self.meets(when) => *other,
            _ => accuracy,
        });
        let listed = listed.filter(|_| !self.has(Side::User, Hook::Sure) && !self.has(Side::Target, Hook::Exposed))?;
        if self.data.has(MoveModifier::OneHitKo) {
            return Some(listed.into());
        }
        let caps = self.clauses(Side::Target, Hook::CapsAccuracy);
        let capped = caps.iter().fold(Ratio::from(listed), |least, found| least.min(found.clause.number()));
        let factor = self.factor(Side::User, Hook::Accuracy) * self.factor(Side::Target, Hook::AccuracyTaken);
        let scaled = stage_factor(self.aim_stage(), 3) * capped * factor;
        Some(scaled + self.user.profile.aim_bonus + self.target.profile.exposure)
    }

    fn aim_stage(&self) -> i8 {
        let own = if self.has(Side::Target, Hook::IgnoresAttackStages) { 0 } else { self.user.stages[Stat::Accuracy] };
        let evasion = match self.target_stage(Stat::Evasion) {
            _ if self.has(Side::User, Hook::IgnoresEvasion) => 0,
            1.. if self.has(Side::Target, Hook::NoEvasion) => 0,
            stage => stage,
        };
        (own - evasion).clamp(-Stages::LIMIT, Stages::LIMIT)
    }

    fn can_crit(&self) -> bool {
        let is_shielded = self.has(Side::Target, Hook::NoCritsTaken) || self.target.lucky_chant;
        self.data.is_attack() && self.data.fixed_damage().is_none() && !is_shielded
    }

    fn always_crits(&self) -> bool {
        self.data.has(MoveModifier::AlwaysCrits) || self.has(Side::User, Hook::AlwaysCrits)
    }

    fn crit_chance(&self, focused: bool) -> Chance {
        let crit = &self.rules().crit;
        let raised = usize::from(self.data.crit) * usize::from(crit.high_crit_domains)
            + usize::from(if focused { crit.focus_domains } else { 0 })
            + self.sum(Side::User, Hook::CritDomains).floor() as usize;
        let top = crit.domains.len() - 1;
        match (self.can_crit(), self.always_crits(), crit.always) {
            (false, ..) => Chance::NEVER,
            (true, true, AlwaysCrit::Certain) => Chance::ALWAYS,
            (true, true, AlwaysCrit::TopDomain) => Chance::percent(crit.domains[top]),
            (true, false, _) => Chance::percent(crit.domains[raised.min(top)]),
        }
    }

    fn die_odds(&self) -> Odds {
        let d20 = &self.rules().d20;
        let top_faces = (d20.die + 1).saturating_sub(d20.crit_faces).max(2);
        // Even a move that is sure in the games misses on a 1.
        let least_hit = self.accuracy().map_or(2, |accuracy| {
            let harder = ((Ratio::from(100) - accuracy.min(100.into())) / d20.accuracy_step).ceil();
            let needed = self.data.to_hit.map_or(i64::from(d20.to_hit) + harder, i64::from);
            (needed - self.attack_modifier()).clamp(2, top_faces.into()) as u8
        });
        let least_crit = match self.can_crit() {
            false => d20.die + 1,
            true if self.always_crits() && self.rules().crit.always == AlwaysCrit::Certain => least_hit,
            true => top_faces,
        };
        let faces_from = |least: u8| i64::from(d20.die + 1 - least);
        let crit = Chance::of(Ratio::new(faces_from(least_crit), faces_from(least_hit).max(1)));
        let accuracy = Chance::of(Ratio::new(faces_from(least_hit), d20.die.into()));
        Odds { accuracy, crit: [crit; 2], faces: Some((least_hit, least_crit)), ..Odds::default() }
    }

    /// Returns the crit chance as the user stands.
    pub fn crit_of(&self, odds: &Odds) -> Chance {
        odds.crit[usize::from(self.user.conditions.contains(Condition::FocusEnergy))]
    }
}
