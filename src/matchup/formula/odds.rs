//! These formulas give the odds that a move lands, and that it crits.

use super::{Use, stage_factor};
use crate::dex::{Aim, Condition, Effectiveness, MoveModifier, Stages, Stat};
use crate::matchup::Chance;
use crate::ratio::Ratio;
use crate::rules::{AccuracyRoll, AlwaysCrit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    pub immune: bool,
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
        if self.data.is_attack() && self.rules().accuracy.roll == AccuracyRoll::D20 {
            return Odds { immune, ..self.die_odds() };
        }
        let accuracy = self.accuracy().map_or(Chance::ALWAYS, Chance::percent);
        Odds { immune, accuracy, crit: [false, true].map(|focused| self.crit_chance(focused)), faces: None }
    }

    /// Returns the accuracy in percent, possibly above 100, or `None` for a move that never misses.
    fn accuracy(&self) -> Option<Ratio> {
        let listed = self.data.modifiers.iter().fold(self.data.accuracy, |accuracy, modifier| match *modifier {
            MoveModifier::Accuracy(other, when) if self.meets(when) => other,
            _ => accuracy,
        })?;
        let stage =
            (self.user.stages[Stat::Accuracy] - self.target_stage(Stat::Evasion)).clamp(-Stages::LIMIT, Stages::LIMIT);
        let factors = self.perks(&self.user).accuracy.iter().filter(|(_, when)| self.meets(*when));
        let scaled = factors.fold(stage_factor(stage, 3) * listed, |accuracy, (factor, _)| accuracy * *factor);
        Some(scaled + self.user.profile.aim_bonus + self.target.profile.exposure)
    }

    fn can_crit(&self) -> bool {
        let is_shielded = self.perks(&self.target).no_crits_taken || self.target.lucky_chant;
        self.data.is_attack() && self.data.fixed_damage().is_none() && !is_shielded
    }

    fn crit_chance(&self, focused: bool) -> Chance {
        let crit = &self.rules().crit;
        let raised = usize::from(self.data.crit) * usize::from(crit.high_crit_domains)
            + usize::from(if focused { crit.focus_domains } else { 0 })
            + usize::from(self.perks(&self.user).crit_domains);
        let top = crit.domains.len() - 1;
        match (self.can_crit(), self.data.has(MoveModifier::AlwaysCrits), crit.always) {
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
            true if self.data.has(MoveModifier::AlwaysCrits) && self.rules().crit.always == AlwaysCrit::Certain => {
                least_hit
            }
            true => top_faces,
        };
        let faces_from = |least: u8| i64::from(d20.die + 1 - least);
        let crit = Chance::of(Ratio::new(faces_from(least_crit), faces_from(least_hit).max(1)));
        let accuracy = Chance::of(Ratio::new(faces_from(least_hit), d20.die.into()));
        Odds { immune: false, accuracy, crit: [crit; 2], faces: Some((least_hit, least_crit)) }
    }

    /// Returns the crit chance as the user stands.
    pub fn crit_of(&self, odds: &Odds) -> Chance {
        odds.crit[usize::from(self.user.conditions.contains(Condition::FocusEnergy))]
    }
}
