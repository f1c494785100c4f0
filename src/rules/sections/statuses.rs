//! These sections cover the statuses.

use super::choices::*;
use super::typed::sections;
use crate::ratio::Ratio;

sections! {
    pub struct StatusRules {
        pub one_major: bool,
        pub strong_chance: u8,
    }

    pub struct ReliefRules {
        pub cutoffs: Vec<u16>,
        pub amounts: Vec<Ratio>,
    }

    pub struct GateRules {
        pub model: GateModel,
        pub wears: Wear,
        pub start: Ratio,
        pub weak_start: Option<Ratio>,
        #[alias = "recovery"]
        pub decay: Ratio,
        pub ends_on_pass: bool,
        pub relief: bool,
        pub again: Again,
        pub turns: Vec<u8>,
        pub chance: Ratio,
    }

    pub struct FreezeRules {
        #[flatten]
        pub gate: GateRules,
        pub thawed_by_fire: bool,
    }

    pub struct ConfusionRules {
        #[flatten]
        pub gate: GateRules,
        pub self_hit_power: u16,
        pub self_hit_die: Option<u8>,
        pub self_hit_cost: SelfHitCost,
        pub self_hit_energy: u16,
    }

    pub struct ParalysisRules {
        #[flatten]
        pub gate: GateRules,
        pub severity_cutoffs: Vec<Ratio>,
        pub speed: Vec<Ratio>,
    }

    pub struct AttractionRules {
        #[flatten]
        pub gate: GateRules,
        pub repeat_factor: Ratio,
    }

    pub struct FlinchRules {
        pub lasts: FlinchLasts,
        pub twice_running: bool,
    }

    pub struct GradedRules {
        pub timing: ResidualTiming,
        pub damage: [u16; 4],
        pub again: Again,
    }

    pub struct BurnRules {
        #[flatten]
        pub graded: GradedRules,
    }

    pub struct ToxicRules {
        pub timing: ToxicTiming,
        pub start: u16,
        pub step: u16,
        pub cap: Option<u16>,
    }

    pub struct ResidualRules {
        pub dice: [u8; 2],
        pub curse_timing: ResidualTiming,
        pub curse: u8,
        pub leech_seed: u8,
        pub nightmare: u8,
        pub binding: u8,
        pub weather: u8,
        pub aqua_ring: u8,
    }
}
