//! One damage formula by power serves the three ASB leagues, since a step that a league lacks is neutral in its rules
//! and the remaining ones fall in that league's own order. The other goes by a character's stats.

use super::trace::{Running, Step};
use super::{Grade, Side, Use, stage_factor};
use crate::dex::{Category, Effectiveness, Hits, Hook, MoveModifier, Stat, Type, Weather};
use crate::ratio::Ratio;
use crate::rules::*;

/// A boost that grows with each fallen ally, or with each use in a row, stops at this many.
const MAX_COUNTED: u8 = 5;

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

/// Returns the factor for weaknesses minus resistances. Each step past two multiplies in a single step's factor.
pub fn type_factor(steps: i8, rules: &Rules) -> Ratio {
    let factor = |steps: i8| rules.damage.type_factors[(steps + 2) as usize];
    (2..steps.abs()).fold(factor(steps.clamp(-2, 2)), |product, _| product * factor(steps.signum()))
}

impl Use<'_> {
    pub fn damage(&self, rolls: DamageRolls) -> u16 {
        self.traced_damage(rolls, None)
    }

    pub fn traced_damage(&self, rolls: DamageRolls, steps: Option<&mut Vec<Step>>) -> u16 {
        let running = match (self.effectiveness(), self.fixed_damage(), self.rules().damage.formula) {
            (Effectiveness::Immune, ..) => Running::new("the target is immune", 0, steps),
            (_, Some(fixed), _) => Running::new("fixed damage", fixed, steps),
            (Effectiveness::Steps(by), None, DamageFormula::Power) => self.by_power(rolls, by, steps),
            (Effectiveness::Steps(by), None, DamageFormula::Stats) => self.by_stats(rolls, by, steps),
        };
        running.finish()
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

    fn by_power<'s>(&self, rolls: DamageRolls, type_steps: i8, steps: Option<&'s mut Vec<Step>>) -> Running<'s> {
        let rules = self.rules();
        let base = self.base(self.power(), rolls.hits);
        let crit_bonus = |at: CritApplies| if rules.crit.applies == at { self.crit_bonus(rolls, base) } else { 0 };
        let mut damage = Running::new("base damage", base, steps);
        self.scale_for_burn(&mut damage);
        self.add_stab(&mut damage);
        damage.add("critical hit", crit_bonus(CritApplies::BeforeType));
        self.add_ranks(&mut damage);
        self.add_stages(&mut damage, StagesApply::BeforeType);
        damage.add("EXP", self.user.profile.exp_bonus);
        if rules.damage.perks_apply == PerksApply::AsBonus {
            damage.add("ability and item", base * (self.perk_factor() - 1));
        }
        self.add_flat_modifiers(&mut damage);
        damage.times("type", type_factor(type_steps, rules));
        if rules.damage.perks_apply == PerksApply::AfterType {
            damage.times("ability and item", self.perk_factor());
        }
        self.scale_by_other_factors(&mut damage);
        self.add_stages(&mut damage, StagesApply::AfterType);
        self.round(&mut damage);
        damage.at_least(if rules.damage.minimum_applies == MinimumApplies::BeforeCrit {
            rules.damage.minimum
        } else {
            0
        });
        damage.add("critical hit", crit_bonus(CritApplies::AtTheEnd));
        self.scale_for_crit(&mut damage, rolls);
        damage.at_least(rules.damage.minimum);
        damage
    }

    fn by_stats<'s>(&self, rolls: DamageRolls, type_steps: i8, steps: Option<&'s mut Vec<Step>>) -> Running<'s> {
        let mut damage = self.past_defence(rolls.hits, steps);
        if damage.value <= Ratio::ZERO {
            damage.set("the die for damage that is stopped", rolls.floor_roll);
        }
        self.scale_for_burn(&mut damage);
        self.add_flat_modifiers(&mut damage);
        damage.times("type", type_factor(type_steps, self.rules()));
        damage.times("ability and item", self.perk_factor());
        self.scale_by_other_factors(&mut damage);
        self.round(&mut damage);
        self.scale_for_crit(&mut damage, rolls);
        damage.at_least(self.rules().damage.minimum);
        damage
    }

    /// Returns whether the defence stops it all, so that a die gives the damage.
    pub fn needs_floor_roll(&self, hits: u8) -> bool {
        self.rules().damage.formula == DamageFormula::Stats
            && self.data.fixed_damage().is_none()
            && self.past_defence(hits, None).value <= Ratio::ZERO
    }

    fn past_defence<'s>(&self, hits: u8, steps: Option<&'s mut Vec<Step>>) -> Running<'s> {
        let d20 = &self.rules().d20;
        let from_power = || self.power() * self.total_weight(hits) / d20.power_per_percent + d20.percentage;
        let defence = self.stats().1;
        let mut damage = Running::new("attacking stat", self.attacking_stat(), steps);
        damage.times("the move's percentage", self.data.percentage.unwrap_or_else(from_power) / 100);
        damage.set("rounded up", damage.value.ceil());
        damage.add("attack modifier", self.attack_modifier());
        let unstaged = self.target.stats.unwrap_or(self.target.profile.stats).get(self.in_wonder_room(defence));
        damage.subtract("defence", (stage_factor(self.target_stage(defence), 2) * unstaged).floor());
        damage
    }

    fn attacking_stat(&self) -> i64 {
        let (attacker, stat) = (self.attacker(), self.stats().0);
        (stage_factor(self.attack_stage(), 2) * attacker.stats.unwrap_or(attacker.profile.stats).get(stat)).floor()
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

    /// Returns the user's burn, if it weakens this move in that way.
    fn burn(&self, way: BurnWeakens) -> Option<Grade> {
        let applies = self.rules().burn.weakens == way && self.category() == Category::Physical;
        self.user.burn.filter(|_| applies && !self.has(Side::User, Hook::IgnoresBurn))
    }

    fn scale_for_burn(&self, damage: &mut Running<'_>) {
        if let Some(grade) = self.burn(BurnWeakens::Factor) {
            damage.times("burn", self.rules().burn.factor[grade as usize]);
        }
    }

    fn subtract_burn(&self, damage: &mut Running<'_>, way: BurnWeakens) {
        if let Some(grade) = self.burn(way) {
            damage.subtract("burn", self.rules().burn.degree[grade as usize]);
        }
    }

    fn add_stab(&self, damage: &mut Running<'_>) {
        let rules = &self.rules().damage;
        if self.has_stab() {
            damage.times("STAB", rules.stab_factor);
            damage.add("STAB", rules.stab_bonus);
        } else if rules.anti_stab {
            damage.subtract("no STAB", rules.anti_stab_penalty);
        }
    }

    fn add_ranks(&self, damage: &mut Running<'_>) {
        let (attack, defence) = self.stats();
        let (rules, attacker, target, defence) =
            (self.rules(), self.attacker(), &self.target, self.in_wonder_room(defence));
        let is_sheltered = match (self.weather(), defence) {
            (Some(Weather::Sandstorm), Stat::Spd) => target.types.contains(Type::Rock),
            (Some(Weather::Snow), Stat::Def) => target.types.contains(Type::Ice),
            _ => false,
        };
        let raised = if is_sheltered { rules.weather.sandstorm_ranks } else { 0 };
        let attacking = attacker.profile.rank_value(attack, attacker.stats, 0, rules);
        damage.add("ranks", attacking - target.profile.rank_value(defence, target.stats, raised, rules));
    }

    fn add_stages(&self, damage: &mut Running<'_>, at: StagesApply) {
        let rules = &self.rules().damage;
        if rules.stages_apply == at {
            let defence = self.stats().1;
            damage.add("attacker's stage", rules.stage_step * self.attack_stage());
            damage.subtract("defender's stage", rules.stage_step * self.target_stage(defence));
        }
    }

    fn perk_factor(&self) -> Ratio {
        let record = &self.user.record;
        let growing = self.sum(Side::User, Hook::PowerPerFallen) * record.fallen.min(MAX_COUNTED)
            + self.sum(Side::User, Hook::PowerPerStreak) * record.streak.min(MAX_COUNTED);
        self.factor(Side::User, Hook::Power) * self.factor(Side::Target, Hook::DamageTaken) * (growing + 1)
    }

    /// Returns 1 if the weather favours the move and -1 if it hinders it, where weather works in that way.
    fn weather_leaning(&self, way: WeatherEffect) -> i8 {
        match (self.weather().filter(|_| self.rules().weather.effect == way), self.kind()) {
            (Some(Weather::Rain), Some(Type::Water)) | (Some(Weather::Sun), Some(Type::Fire)) => 1,
            (Some(Weather::Rain), Some(Type::Fire)) | (Some(Weather::Sun), Some(Type::Water)) => -1,
            _ => 0,
        }
    }

    fn is_screened(&self, way: ScreenEffect) -> bool {
        let behind_screen = self.target.screens[usize::from(self.category() == Category::Special)]
            || self.has(Side::Target, Hook::Screened);
        behind_screen
            && self.rules().screens.effect == way
            && !self.terms.self_hit
            && !self.has(Side::User, Hook::Infiltrates)
            && !self.data.has(MoveModifier::BreaksScreens)
    }

    fn add_flat_modifiers(&self, damage: &mut Running<'_>) {
        let rules = self.rules();
        damage.subtract("the target's ability", self.sum(Side::Target, Hook::Armour));
        damage.add("weather", Ratio::from(rules.weather.bonus) * self.weather_leaning(WeatherEffect::Bonus));
        damage.add("arena", self.kind().and_then(|kind| rules.arena.bonus.get(&kind).copied()).unwrap_or(0));
        if self.is_screened(ScreenEffect::Flat) {
            damage.subtract("screen", rules.screens.flat);
        }
        self.subtract_burn(damage, BurnWeakens::Base);
    }

    fn scale_by_other_factors(&self, damage: &mut Running<'_>) {
        let rules = self.rules();
        match self.weather_leaning(WeatherEffect::Factor) {
            1 => damage.times("weather", rules.weather.boost_factor),
            -1 => damage.times("weather", rules.weather.weaken_factor),
            _ => {}
        }
        let factors = [
            ("screen", self.is_screened(ScreenEffect::Factor).then_some(rules.screens.factor)),
            ("arena", self.kind().and_then(|kind| rules.arena.damage.get(&kind).copied())),
            ("spread over several targets", self.around.spread.then_some(rules.damage.spread_factor)),
            ("complexity of the combination", self.terms.factor),
        ];
        for (label, factor) in factors {
            factor.into_iter().for_each(|factor| damage.times(label, factor));
        }
    }

    fn round(&self, damage: &mut Running<'_>) {
        self.subtract_burn(damage, BurnWeakens::Final);
        match self.rules().damage.rounding {
            Rounding::Down => damage.set("rounded down", damage.value.floor()),
            Rounding::Nearest => damage.set("rounded", damage.value.round()),
            Rounding::Up => damage.set("rounded up", damage.value.ceil()),
        }
    }

    fn crit_bonus(&self, rolls: DamageRolls, base: Ratio) -> i64 {
        if rolls.crits == Crits::NONE {
            return 0;
        }
        let crit = &self.rules().crit;
        let capped = |bonus: i64| crit.bonus_cap.map_or(bonus, |cap| bonus.min(cap.into()));
        let usual = |base: Ratio| capped((base * crit.bonus_share).floor() + i64::from(crit.bonus));
        let bonus = if self.crits_per_hit() {
            let flat =
                if self.data.hits == Hits::TwoToFive { crit.per_hit_bonus_rolled } else { crit.per_hit_bonus_fixed };
            let critical = (0..rolls.hits).filter(|hit| rolls.crits.0 >> hit & 1 == 1);
            critical
                .map(|hit| flat.map_or_else(|| usual(self.hit_base(self.power(), hit)), |flat| capped(flat.into())))
                .sum()
        } else {
            usual(base)
        };
        if self.has(Side::User, Hook::HeavyCrits) { bonus.max(crit.sniper_bonus.into()) } else { bonus }
    }

    fn scale_for_crit(&self, damage: &mut Running<'_>, rolls: DamageRolls) {
        if rolls.crits != Crits::NONE {
            let crit = &self.rules().crit;
            damage.times(
                "critical hit",
                if self.has(Side::User, Hook::HeavyCrits) { crit.factor * crit.sniper_factor } else { crit.factor },
            );
            damage.set("rounded down", damage.value.floor());
        }
    }
}
