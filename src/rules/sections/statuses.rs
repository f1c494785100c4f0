//! The sections on statuses.

use serde::Deserialize;

use super::choices::*;
use crate::ratio::Ratio;

#[derive(Debug, Deserialize)]
pub struct StatusRules {
    pub one_major: bool,
    pub strong_chance: u8,
}

#[derive(Debug, Deserialize)]
pub struct ReliefRules {
    pub cutoffs: Vec<u16>,
    pub amounts: Vec<Ratio>,
}

#[derive(Debug, Deserialize)]
pub struct GateRules {
    pub model: GateModel,
    pub wears: Wear,
    pub start: Ratio,
    pub weak_start: Option<Ratio>,
    #[serde(alias = "recovery")]
    pub decay: Ratio,
    pub ends_on_pass: bool,
    pub relief: bool,
    pub again: Again,
    pub turns: Vec<u8>,
    pub chance: Ratio,
}

#[derive(Debug, Deserialize)]
pub struct FreezeRules {
    #[serde(flatten)]
    pub gate: GateRules,
    pub thawed_by_fire: bool,
}

#[derive(Debug, Deserialize)]
pub struct ConfusionRules {
    #[serde(flatten)]
    pub gate: GateRules,
    pub self_hit_power: u16,
    pub self_hit_die: Option<u8>,
    pub self_hit_cost: SelfHitCost,
    pub self_hit_energy: u16,
}

#[derive(Debug, Deserialize)]
pub struct ParalysisRules {
    #[serde(flatten)]
    pub gate: GateRules,
    pub severity_cutoffs: Vec<Ratio>,
    pub speed: Vec<Ratio>,
}

#[derive(Debug, Deserialize)]
pub struct AttractionRules {
    #[serde(flatten)]
    pub gate: GateRules,
    pub repeat_factor: Ratio,
}

#[derive(Debug, Deserialize)]
pub struct FlinchRules {
    pub lasts: FlinchLasts,
    pub twice_running: bool,
}

#[derive(Debug, Deserialize)]
pub struct GradedRules {
    pub timing: ResidualTiming,
    pub damage: [u16; 4],
    pub again: Again,
}

#[derive(Debug, Deserialize)]
pub struct BurnRules {
    #[serde(flatten)]
    pub graded: GradedRules,
    pub weakens: BurnWeakens,
    pub factor: [Ratio; 4],
    pub degree: [u16; 4],
}

#[derive(Debug, Deserialize)]
pub struct ToxicRules {
    pub timing: ToxicTiming,
    pub start: u16,
    pub step: u16,
    pub cap: Option<u16>,
}

#[derive(Debug, Deserialize)]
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
