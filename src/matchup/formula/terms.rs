//! These methods give a formula's terms their values in one use of a move.

use super::{Crits, DamageRolls, Side, Use, stage_factor};
use crate::dex::{Category, Hook, MoveModifier, Stat, Type, Weather};
use crate::expression::Term;
use crate::ratio::Ratio;
use crate::rules::Rules;

/// A boost that grows with each fallen ally, or with each use in a row, stops at this many.
const MAX_COUNTED: u8 = 5;

/// The figures are what the formula's caller has worked out already.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub rolls: DamageRolls,
    pub type_steps: i8,
    /// The power is that of the first hit, and the BAP that of all.
    pub power: Ratio,
    pub bap: Ratio,
}

impl Figures {
    pub fn of_hits(hits: u8) -> Self {
        Self { rolls: DamageRolls::plain(hits), type_steps: 0, power: Ratio::ZERO, bap: Ratio::ZERO }
    }
}

/// Returns the factor for weaknesses minus resistances. Each step past two multiplies in a single step's factor.
pub fn type_factor(steps: i8, rules: &Rules) -> Ratio {
    let factor = |steps: i8| rules.damage.type_factors[(steps + 2) as usize];
    (2..steps.abs()).fold(factor(steps.clamp(-2, 2)), |product, _| product * factor(steps.signum()))
}

impl Use<'_> {
    pub(super) fn term(&self, term: Term, figures: &Figures) -> Ratio {
        let (rules, rolls, (user, target)) = (self.rules(), figures.rolls, (&self.user, &self.target));
        match term {
            Term::Bap => figures.bap,
            Term::Power => figures.power * self.total_weight(rolls.hits),
            Term::Hits => rolls.hits.into(),
            Term::Stab => self.has_stab().into(),
            Term::Physical => (self.category() == Category::Physical).into(),
            Term::ExpBonus => user.profile.exp_bonus.into(),
            Term::AttackRank => self.ranks()[0].number.into(),
            Term::DefenceRank => self.ranks()[1].number.into(),
            Term::RankBonus => self.rank_bonus(),
            Term::AttackStage => self.attack_stage().into(),
            Term::DefenceStage => self.target_stage(self.stats().1).into(),
            Term::StageDifference => (self.attack_stage() - self.target_stage(self.stats().1)).into(),
            Term::AttackStat => self.attacking_stat().into(),
            Term::DefenceStat => self.defending_stat().into(),
            Term::SpeedRatio => {
                let [own, other] = self.speeds();
                Ratio::new((100 * u128::from(own) / u128::from(other.max(1))).min(10_000) as i64, 100)
            }
            Term::WeightClass => rules.weights.class_of(self.weight(Side::User)).into(),
            Term::FoeWeightClass => rules.weights.class_of(self.weight(Side::Target)).into(),
            Term::Health => self.health(Side::User).into(),
            Term::MaxHealth => user.profile.full_health.into(),
            Term::FoeHealth => self.health(Side::Target).into(),
            Term::FoeMaxHealth => target.profile.full_health.into(),
            Term::Type => type_factor(figures.type_steps, rules),
            Term::Crit => (rolls.crits != Crits::NONE).into(),
            Term::CritBonus => self.crit_bonus(figures),
            Term::Sniper => self.has(Side::User, Hook::HeavyCrits).into(),
            Term::Burn => self.weakening_burn().into(),
            Term::Weather => self.weather_leaning().into(),
            Term::Screen => self.is_screened().into(),
            Term::Spread => self.around.spread.into(),
            Term::Complexity => self.terms.factor.unwrap_or(Ratio::ONE),
            Term::PerkFactor => self.perk_factor(),
            Term::PerkBap => self.sum(Side::User, Hook::Bap) - self.sum(Side::Target, Hook::Armour),
            Term::PerkExtra => self.sum(Side::User, Hook::ExtraDamage),
            Term::ArenaBonus => self.kind().and_then(|kind| rules.arena.bonus.get(&kind).copied()).unwrap_or(0).into(),
            Term::ArenaFactor => {
                self.kind().and_then(|kind| rules.arena.damage.get(&kind).copied()).unwrap_or(Ratio::ONE)
            }
            Term::ListedPercentage => self.data.percentage.unwrap_or(Ratio::ZERO),
            Term::Die => rolls.floor_roll.into(),
            _ => self.term_of_price(term).into(),
        }
    }

    pub(super) fn speeds(&self) -> [u64; 2] {
        [Side::User, Side::Target].map(|side| self.course(side).speed)
    }

    fn rank_bonus(&self) -> Ratio {
        let [attack, defence] = self.ranks();
        attack.value - defence.value
    }

    /// Returns the ranks that attack and defend.
    fn ranks(&self) -> [crate::matchup::Rank; 2] {
        let (attack, defence) = self.stats();
        let (rules, attacker, target, defence) =
            (self.rules(), self.attacker(), &self.target, self.in_wonder_room(defence));
        let is_sheltered = match (self.weather(), defence) {
            (Some(Weather::Sandstorm), Stat::Spd) => target.types.contains(Type::Rock),
            (Some(Weather::Snow), Stat::Def) => target.types.contains(Type::Ice),
            _ => false,
        };
        let raised = if is_sheltered { rules.weather.sandstorm_ranks } else { 0 };
        [
            attacker.profile.rank(attack, attacker.stats, 0, rules),
            target.profile.rank(defence, target.stats, raised, rules),
        ]
    }

    fn attacking_stat(&self) -> i64 {
        let (attacker, stat) = (self.attacker(), self.stats().0);
        (stage_factor(self.attack_stage(), 2) * attacker.stats.unwrap_or(attacker.profile.stats).get(stat)).floor()
    }

    fn defending_stat(&self) -> i64 {
        let defence = self.stats().1;
        let unstaged = self.target.stats.unwrap_or(self.target.profile.stats).get(self.in_wonder_room(defence));
        (stage_factor(self.target_stage(defence), 2) * unstaged).floor()
    }

    pub(super) fn attack_modifier(&self) -> i64 {
        self.attacking_stat() / i64::from(self.rules().d20.modifier_step)
    }

    fn in_wonder_room(&self, defence: Stat) -> Stat {
        match (self.around.wonder_room, defence) {
            (true, Stat::Def) => Stat::Spd,
            (true, _) => Stat::Def,
            (false, _) => defence,
        }
    }

    /// Returns the grade, from 1, of a burn that weakens this move, or else 0.
    fn weakening_burn(&self) -> u8 {
        let weakens = |_: &_| self.category() == Category::Physical && !self.has(Side::User, Hook::IgnoresBurn);
        self.user.burn.filter(weakens).map_or(0, |grade| grade as u8 + 1)
    }

    fn perk_factor(&self) -> Ratio {
        let [per_fallen, per_use] = [Hook::PowerPerFallen, Hook::PowerPerStreak].map(|it| self.sum(Side::User, it));
        let fallen = if per_fallen.is_zero() { 0 } else { self.course(Side::User).record.fallen };
        let streak = if per_use.is_zero() { 0 } else { self.turn(Side::User).record.streak };
        let growing = per_fallen * fallen.min(MAX_COUNTED) + per_use * streak.min(MAX_COUNTED);
        self.factor(Side::User, Hook::Power) * self.factor(Side::Target, Hook::DamageTaken) * (growing + 1)
    }

    /// Returns 1 if the weather favours the move, and -1 if it hinders it.
    fn weather_leaning(&self) -> i8 {
        match self.weather().map(|weather| (weather, self.kind())) {
            Some((Weather::Rain, Some(Type::Water)) | (Weather::Sun, Some(Type::Fire))) => 1,
            Some((Weather::Rain, Some(Type::Fire)) | (Weather::Sun, Some(Type::Water))) => -1,
            _ => 0,
        }
    }

    fn is_screened(&self) -> bool {
        let behind_screen = self.target.screens[usize::from(self.category() == Category::Special)]
            || self.has(Side::Target, Hook::Screened);
        behind_screen
            && !self.terms.self_hit
            && !self.has(Side::User, Hook::Infiltrates)
            && !self.data.has(MoveModifier::BreaksScreens)
    }
}
