//! A profile is a set under one rule set, with its names and sizes resolved to numbers.

use std::sync::Arc;

use super::Seat;
use super::formula::gives;
use crate::dex::{Clause, Conditions, Entry, Gender, Hook, Hooks, Nature, Recipient, Species, Stat, Stats, Types};
use crate::ratio::Ratio;
use crate::rules::{DamageFormula, League, NatureAccuracy, Rules, TurnOrder};
use crate::scenario::Build;

/// A rank has its number, and its worth in damage. Both are 0 where the rules have no ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub number: i16,
    pub value: Ratio,
}

impl Rank {
    fn new(number: i16, rules: &Rules) -> Self {
        let (ranks, inner) = (&rules.ranks, number.clamp(1, rules.ranks.top));
        match ranks.enabled {
            true => Self { number, value: ranks.step * inner + ranks.outer_step * (number - inner) },
            false => Self { number: 0, value: Ratio::ZERO },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The seat is the Pokémon's first.
    pub seat: Seat,
    pub species: Arc<Species>,
    pub types: Types,
    pub gender: Option<Gender>,
    /// The nature is neutral where the rules have none.
    pub nature: Nature,
    pub full_health: i32,
    pub full_energy: i32,
    pub exp_bonus: u16,
    /// A d20 character has stats of its own.
    pub stats: Stats,
    /// Speed is the base speed, or the character's own where initiative is rolled, after the nature.
    pub speed: u16,
    /// These are the ranks of attack, defence, special attack and special defence.
    ranks: [Rank; 4],
    /// `aim_bonus` adds percentage points to the accuracy of the Pokémon's moves, and `exposure` to that of moves aimed
    /// at it.
    pub aim_bonus: u16,
    pub exposure: u16,
    pub abilities: Vec<Arc<Entry>>,
    pub item: Option<Arc<Entry>>,
    /// The Pokémon has these for its types as it was brought, and nothing takes them away.
    pub type_perks: Vec<Arc<Entry>>,
    /// All those entries have these hooks among them.
    pub hooks: Hooks,
}

impl Profile {
    pub fn new(build: &Build, seat: Seat, league: &League) -> Self {
        let rules = &league.rules;
        let nature = if rules.natures.enabled { build.nature } else { Nature::default() };
        let (stats, base) = (build.character_stats(league), build.species.base);
        let is_character = rules.battle.order == TurnOrder::Initiative;
        let leaning = nature.leaning(Stat::Spe);
        let speed = speed(if is_character { stats } else { base }.get(Stat::Spe), leaning, rules);
        let rank = |stat| Rank::new(rank(base.get(stat), nature.leaning(stat), rules), rules);
        Self {
            seat,
            species: build.species.clone(),
            types: build.species.types,
            gender: build.gender,
            nature,
            full_health: build.full_health(league).into(),
            full_energy: rules.energy.start.into(),
            exp_bonus: (build.exp / rules.damage.exp_step).min(rules.damage.exp_cap),
            stats,
            speed,
            ranks: [Stat::Atk, Stat::Def, Stat::Spa, Stat::Spd].map(rank),
            aim_bonus: if leaning > 0 { aim_bonus(speed, rules) } else { 0 },
            exposure: if leaning < 0 { rules.natures.evasion_penalty } else { 0 },
            abilities: build.abilities.clone(),
            item: build.item.clone(),
            type_perks: build.type_perks.clone(),
            hooks: build.perks().map(|entry| entry.hooks).collect(),
        }
    }

    pub fn perks(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.abilities.iter().chain(&self.type_perks).chain(&self.item)
    }

    pub fn hooks_for(&self, subject: Seat) -> Hooks {
        self.hooks.iter().filter(|&hook| self.perks().any(|entry| gives(entry, hook, self.seat, subject))).collect()
    }

    /// Lists the clauses on a hook that hold for the Pokémon in every moment, as it was brought.
    pub fn standing(&self, hook: Hook) -> impl Iterator<Item = &Clause> {
        let is_standing = move |it: &&Clause| it.hook == hook && it.scope == Recipient::User && it.when.is_always();
        self.perks().flat_map(|entry| &entry.clauses).filter(is_standing)
    }

    pub fn immunities(&self) -> Conditions {
        self.standing(Hook::Immune).map(Clause::conditions).collect()
    }

    /// Returns how many times faster than usual the Pokémon's sleep wears down.
    pub fn waking(&self) -> i16 {
        self.standing(Hook::WakesEarly).fold(1, |times, clause| times.saturating_mul(clause.number().floor() as i16))
    }

    /// Returns the stats that effects compare and exchange: a character's own, or else the species'.
    pub fn own_stats(&self, rules: &Rules) -> Stats {
        if rules.damage.formula == DamageFormula::Stats { self.stats } else { self.species.base }
    }

    /// Returns a stat's rank. `changed` has stats that stand in for the Pokémon's own.
    pub fn rank(&self, stat: Stat, changed: Option<Stats>, raised: i16, rules: &Rules) -> Rank {
        if changed.is_none() && raised == 0 {
            return self.ranks[stat as usize];
        }
        let base = changed.unwrap_or(self.species.base).get(stat);
        Rank::new(rank(base, self.nature.leaning(stat), rules) + raised, rules)
    }

    pub fn speed_with(&self, changed: Stats, rules: &Rules) -> u16 {
        speed(changed.get(Stat::Spe), self.nature.leaning(Stat::Spe), rules)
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

fn rank(base: u16, leaning: i8, rules: &Rules) -> i16 {
    (rules.ranks.rank_of(base) + rules.natures.rank_shift * i16::from(leaning)).max(0)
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
