//! A profile is a set under one rule set, with its names and sizes resolved to numbers.

use crate::dex::{Category, Conditions, Gender, Perk, PerkData, Predicate, Size, Stages, Stat, Stats, Type, Types};
use crate::ratio::Ratio;
use crate::rules::{League, NatureAccuracy, Rules, TurnOrder};
use crate::scenario::Build;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub types: Types,
    pub gender: Option<Gender>,
    pub weight: u32,
    pub full_health: i32,
    pub full_energy: i32,
    pub exp_bonus: u16,
    /// A d20 character has stats of its own.
    pub stats: Stats,
    /// Speed is the base speed, or the character's own where initiative is rolled, after the nature.
    pub speed: u16,
    /// The ranks of attack, defence, special attack and special defence are worth this much in damage.
    rank_values: [Ratio; 4],
    /// A Rock type's special defence rank is worth this much in a sandstorm.
    pub sandstorm_rank_value: Option<Ratio>,
    /// `aim_bonus` adds percentage points to the accuracy of the Pokémon's moves, and `exposure` to that of moves aimed
    /// at it.
    pub aim_bonus: u16,
    pub exposure: u16,
    pub holds_item: bool,
    /// The first perks are those without the item, and the second those with it.
    perks: [Perks; 2],
}

/// Perks are the sum of an ability and an item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Perks {
    pub power: Vec<(Ratio, Option<Category>, Predicate)>,
    pub accuracy: Vec<(Ratio, Predicate)>,
    pub armour: u16,
    pub crit_domains: u8,
    pub secondary_odds: Option<Ratio>,
    /// Sleep wears down this many extra times.
    pub extra_waking: i16,
    /// Regeneration is in percent of full health a round.
    pub regeneration: u8,
    pub backlash: Option<Ratio>,
    pub entry_stages: Stages,
    pub immune: Conditions,
    pub immune_to_types: Types,
    pub cures_once: Conditions,
    pub heavy_crits: bool,
    pub no_crits_taken: bool,
    pub no_secondaries: bool,
    pub most_hits: bool,
    pub ignores_burn: bool,
    pub survives_at_full_health: bool,
}

impl Perks {
    /// Keeps the perks that the formulas and tables take care of, and leaves at their defaults those that a turn must
    /// play.
    pub fn compiled_part(&self) -> Self {
        Self {
            power: self.power.clone(),
            accuracy: self.accuracy.clone(),
            armour: self.armour,
            crit_domains: self.crit_domains,
            secondary_odds: self.secondary_odds,
            immune: self.immune,
            immune_to_types: self.immune_to_types,
            heavy_crits: self.heavy_crits,
            no_crits_taken: self.no_crits_taken,
            no_secondaries: self.no_secondaries,
            most_hits: self.most_hits,
            ignores_burn: self.ignores_burn,
            ..Self::default()
        }
    }

    fn with(mut self, source: Option<&PerkData>, league: &League) -> Self {
        let size = |size: &Size| league.set.named(&size.0).value.number().unwrap_or(Ratio::ZERO);
        for perk in source.iter().flat_map(|source| &source.perks) {
            match perk {
                Perk::Power(factor, category, when) => self.power.push((size(factor), *category, *when)),
                Perk::Accuracy(factor, when) => self.accuracy.push((size(factor), *when)),
                Perk::Armour(points) => self.armour += size(points).floor() as u16,
                Perk::CritDomains(domains) => self.crit_domains += size(domains).floor() as u8,
                Perk::SecondaryOdds(factor) => self.secondary_odds = Some(size(factor)),
                Perk::WakesEarly(factor) => self.extra_waking = size(factor).floor() as i16 - 1,
                Perk::Regenerates(percent) => self.regeneration = size(percent).floor() as u8,
                Perk::Backlash(share) => self.backlash = Some(size(share)).filter(|share| *share > Ratio::ZERO),
                Perk::LowersOnEntry(stat, stages) => self.entry_stages[*stat] = -size(stages).floor() as i8,
                Perk::Immune(conditions) => self.immune |= *conditions,
                Perk::ImmuneToType(kind) => self.immune_to_types |= *kind,
                Perk::CuresOnce(conditions) => self.cures_once |= *conditions,
                Perk::HeavyCrits => self.heavy_crits = true,
                Perk::NoCritsTaken => self.no_crits_taken = true,
                Perk::NoSecondaries => self.no_secondaries = true,
                Perk::MostHits => self.most_hits = true,
                Perk::IgnoresBurn => self.ignores_burn = true,
                Perk::SurvivesAtFullHealth => self.survives_at_full_health = true,
            }
        }
        self
    }
}

impl Profile {
    pub fn new(build: &Build, league: &League) -> Self {
        let rules = &league.rules;
        let leaning = |stat| if rules.natures.enabled { build.nature.leaning(stat) } else { 0 };
        let rank = |stat| {
            (rules.ranks.rank_of(build.species.base.get(stat)) + rules.natures.rank_shift * i16::from(leaning(stat)))
                .max(0)
        };
        let stats = build.character_stats(league);
        let is_character = rules.battle.order == TurnOrder::Initiative;
        let speed =
            speed(if is_character { stats } else { build.species.base }.get(Stat::Spe), leaning(Stat::Spe), rules);
        let ability = Perks::default().with(build.ability.as_deref(), league);
        let is_rock = build.species.types.contains(Type::Rock);
        Self {
            types: build.species.types,
            gender: build.gender,
            weight: build.species.weight,
            full_health: build.full_health(league).into(),
            full_energy: rules.energy.start.into(),
            exp_bonus: (build.exp / rules.damage.exp_step).min(rules.damage.exp_cap),
            stats,
            speed,
            rank_values: [Stat::Atk, Stat::Def, Stat::Spa, Stat::Spd].map(|stat| rank_value(rank(stat), rules)),
            sandstorm_rank_value: is_rock.then(|| rank_value(rank(Stat::Spd) + rules.weather.sandstorm_ranks, rules)),
            aim_bonus: if leaning(Stat::Spe) > 0 { aim_bonus(speed, rules) } else { 0 },
            exposure: if leaning(Stat::Spe) < 0 { rules.natures.evasion_penalty } else { 0 },
            holds_item: build.item.is_some(),
            perks: [ability.clone(), ability.with(build.item.as_deref(), league)],
        }
    }

    pub fn perks(&self, item_works: bool) -> &Perks {
        &self.perks[usize::from(item_works)]
    }

    pub fn rank_value(&self, stat: Stat) -> Ratio {
        self.rank_values[stat as usize]
    }

    /// Returns a share of full health, rounded down but at least 1.
    pub fn health_share(&self, share: Ratio) -> i32 {
        (share * self.full_health).floor().max(1) as i32
    }

    pub fn health_percent(&self, percent: impl Into<i32>) -> i32 {
        (self.full_health * percent.into() / 100).max(1)
    }

    /// Returns the health restored by a move that would heal this share of full health in the games.
    pub fn healing(&self, share: Ratio, rules: &Rules) -> i32 {
        rules.recovery.amount.map_or(self.health_share(share), |for_half| (share * for_half * 2).floor().max(1) as i32)
    }

    pub fn is_opposite_gender(&self, other: &Self) -> bool {
        matches!((self.gender, other.gender), (Some(Gender::M), Some(Gender::F)) | (Some(Gender::F), Some(Gender::M)))
    }
}

fn rank_value(rank: i16, rules: &Rules) -> Ratio {
    let ranks = &rules.ranks;
    let inner = rank.clamp(1, ranks.top);
    if ranks.enabled { ranks.step * inner + ranks.outer_step * (rank - inner) } else { Ratio::ZERO }
}

fn speed(base: u16, leaning: i8, rules: &Rules) -> u16 {
    match leaning {
        1 => (rules.natures.speed_factor * base).ceil() as u16,
        -1 => (Ratio::from(base) / rules.natures.speed_factor).floor() as u16,
        _ => base,
    }
}

fn aim_bonus(speed: u16, rules: &Rules) -> u16 {
    match rules.natures.accuracy {
        NatureAccuracy::Flat => rules.natures.accuracy_bonus,
        NatureAccuracy::SpeedSquared => {
            (Ratio::from(speed) * speed / rules.natures.accuracy_divisor).round().min(100) as u16
        }
    }
}
