//! `Rules` is a rule set as typed values. Each field is the key of that name in `data/rules/keys.toml`, which explains
//! it. A key that only the formulas read has no field.

mod attacks;
mod choices;
mod play;
mod statuses;
mod typed;

pub use attacks::*;
pub use choices::*;
pub use play::*;
pub use statuses::*;
use typed::{Cursor, Typed, sections};

use super::Setting;
use crate::dex::{Condition, Species};

sections! {
    pub struct Rules {
        pub generation: u8,
        pub damage_cap: Option<u16>,
        pub own_abilities: OwnAbilities,
        pub battle: BattleRules,
        pub health: HealthRules,
        pub energy: EnergyRules,
        pub costs: CostRules,
        pub chill: ChillRules,
        pub damage: DamageRules,
        pub ranks: RankRules,
        pub weights: WeightRules,
        pub natures: NatureRules,
        pub accuracy: AccuracyRules,
        pub crit: CritRules,
        pub multi_hit: MultiHitRules,
        pub stages: StageRules,
        pub status: StatusRules,
        pub relief: ReliefRules,
        pub sleep: GateRules,
        pub freeze: FreezeRules,
        pub confusion: ConfusionRules,
        pub paralysis: ParalysisRules,
        pub attraction: AttractionRules,
        pub flinch: FlinchRules,
        pub burn: BurnRules,
        pub poison: GradedRules,
        pub toxic: ToxicRules,
        pub residual: ResidualRules,
        pub weather: WeatherRules,
        pub screens: ScreenRules,
        pub rooms: RoomRules,
        pub binding: BindingRules,
        pub upkeep: UpkeepRules,
        pub recovery: RecoveryRules,
        pub substitute: SubstituteRules,
        pub protect: ProtectRules,
        pub two_actions: TwoActionRules,
        pub hazards: HazardRules,
        pub durations: DurationRules,
        pub arena: ArenaRules,
        pub d20: D20Rules,
        pub pp: PpRules,
        pub orders: OrderRules,
        pub combinations: CombinationRules,
        pub switching: SwitchingRules,
    }
}

impl Rules {
    /// Types the checked settings of a rule set, which stand in the order of the schema's keys.
    pub(super) fn new(settings: &[Setting]) -> Self {
        Self::read(&Cursor::root(settings))
    }

    pub fn uses_energy(&self) -> bool {
        self.energy.formula != EnergyFormula::None
    }

    /// Returns a species' full health, unless that goes by each character's own stat.
    pub fn health_of(&self, species: &Species) -> Option<u16> {
        species.max_health.or_else(|| match self.health.basis {
            HealthBasis::Fixed => Some(self.health.start),
            HealthBasis::Rank => Some(rung(&self.ranks.cutoffs, &self.ranks.health, species.base.health())),
            HealthBasis::Stat => None,
        })
    }

    /// From generation 7 a guard meets a move before its holder's type does.
    pub fn guards_come_first(&self) -> bool {
        self.generation >= 7
    }

    /// Returns the rules of a status that is rolled at the start of a turn.
    #[inline(always)]
    pub fn gate(&self, condition: Condition) -> Option<&GateRules> {
        match condition {
            Condition::Sleep => Some(&self.sleep),
            Condition::Freeze => Some(&self.freeze.gate),
            Condition::Confusion => Some(&self.confusion.gate),
            Condition::Paralysis => Some(&self.paralysis.gate),
            Condition::Attraction => Some(&self.attraction.gate),
            _ => None,
        }
    }
}

impl CostRules {
    /// Returns what a guard pays for the damage that it stops.
    pub fn for_stopping(&self, damage: i32) -> i32 {
        (self.protect_share * damage).ceil() as i32
    }
}

impl RankRules {
    pub fn rank_of(&self, base_stat: u16) -> i16 {
        1 + self.cutoffs.iter().filter(|&&bound| bound < base_stat).count() as i16
    }
}

impl WeightRules {
    /// Returns the upper bounds in tenths of a kilogram, as weights are kept.
    pub fn tenths(&self) -> Vec<u32> {
        self.cutoffs.iter().map(|&bound| (bound * 10).floor() as u32).collect()
    }

    pub fn class_of(&self, tenths: u32) -> u32 {
        1 + self.cutoffs.iter().filter(|&&bound| bound * 10 < tenths.into()).count() as u32
    }
}

/// Finds the rung for `value` on a ladder with these upper bounds.
pub fn rung<B: PartialOrd, T: Copy>(bounds: &[B], rungs: &[T], value: B) -> T {
    rungs[bounds.iter().take_while(|&bound| *bound < value).count().min(rungs.len() - 1)]
}
