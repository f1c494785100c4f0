//! These sections cover battles, energy and damage.

use std::collections::BTreeMap;

use super::choices::*;
use super::typed::sections;
use crate::dex::{CostClass, Type};
use crate::ratio::Ratio;

sections! {
    pub struct BattleRules {
        pub actions_per_round: u8,
        pub max_rounds: u16,
        pub order: TurnOrder,
        pub priority: bool,
    }

    pub struct HealthRules {
        pub basis: HealthBasis,
        pub start: u16,
    }

    pub struct EnergyRules {
        pub formula: EnergyFormula,
        pub start: u16,
        pub at_zero: AtZeroEnergy,
        pub minimum: u16,
        pub multi_hit_priced_at: Option<u8>,
        pub stab_discount: u16,
        pub stab_on_listed: bool,
        pub repeat_cost: u16,
        pub discount: u16,
        pub discount_moves: BTreeMap<Type, Vec<String>>,
    }

    pub struct CostRules {
        pub stab_classes: Vec<CostClass>,
        pub stat_counts: StagesPriced,
        pub lingering: CostClass,
        pub short: u16,
        pub upkeep: u16,
        pub long: u16,
        pub room: u16,
        pub protect: u16,
        pub endure: u16,
        pub protect_share: Ratio,
        pub hazard: u16,
        pub focus: u16,
    }

    pub struct ChillRules {
        pub restores: u16,
        pub limit: Option<u8>,
    }

    pub struct DamageRules {
        pub formula: DamageFormula,
        pub divisor: u16,
        pub base_rounding: BaseRounding,
        pub base_floor: u16,
        pub exp_step: u16,
        pub exp_cap: u16,
        pub type_factors: [Ratio; 5],
        pub spread_factor: Ratio,
        pub fixed_share: Ratio,
        pub fixed_level: u16,
    }

    pub struct RankRules {
        pub enabled: bool,
        pub cutoffs: Vec<u16>,
        pub health: Vec<u16>,
        pub step: Ratio,
        pub top: i16,
        pub outer_step: Ratio,
    }

    pub struct WeightRules {
        pub cutoffs: Vec<Ratio>,
    }

    pub struct NatureRules {
        pub enabled: bool,
        pub rank_shift: i16,
        pub speed_factor: Ratio,
        pub accuracy: NatureAccuracy,
        pub accuracy_bonus: u16,
        pub accuracy_divisor: u32,
        pub evasion_penalty: u16,
    }

    pub struct AccuracyRules {
        pub roll: AccuracyRoll,
    }

    pub struct CritRules {
        pub domains: Vec<Ratio>,
        pub high_crit_domains: u8,
        pub focus_domains: u8,
        pub always: AlwaysCrit,
        pub bonus_cap: Option<u16>,
        pub multi_hit: MultiHitCrits,
        pub per_hit_bonus_fixed: Option<u16>,
        pub per_hit_bonus_rolled: Option<u16>,
        pub sniper_bonus: u16,
    }

    pub struct MultiHitRules {
        pub weights: [u8; 4],
    }

    pub struct StageRules {
        pub limit: i8,
        pub decay: bool,
        pub hold: u8,
        pub small_change_hold: u8,
    }
}
