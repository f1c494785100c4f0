//! These sections cover the field, the rarer moves, dice and orders.

use std::collections::BTreeMap;

use super::choices::*;
use super::typed::sections;
use crate::dex::Type;
use crate::ratio::Ratio;

sections! {
    pub struct WeatherRules {
        pub rounds: Option<u16>,
        pub sandstorm_ranks: i16,
    }

    pub struct ScreenRules {
        pub actions: Option<u16>,
        pub upkeep: u16,
    }

    pub struct RoomRules {
        pub rounds: u16,
        pub upkeep: u16,
    }

    pub struct BindingRules {
        pub actions: Option<u16>,
        pub upkeep: u16,
    }

    pub struct UpkeepRules {
        pub reserve: Option<u16>,
    }

    pub struct RecoveryRules {
        pub amount: Option<u16>,
        pub limit: Option<u8>,
        pub rest_turns: u8,
    }

    pub struct SubstituteRules {
        pub sizes: Vec<u16>,
    }

    pub struct ProtectRules {
        pub repeat_factor: Ratio,
        pub spike_damage: Ratio,
        pub shield_stages: i8,
    }

    pub struct TwoActionRules {
        pub method: TwoActionMethod,
        pub surcharge: u16,
    }

    pub struct HazardRules {
        pub spikes: Vec<Ratio>,
        pub stealth_rock: Ratio,
    }

    pub struct DurationRules {
        pub taunt: u16,
        pub torment: u16,
        pub encore: u16,
        pub disable: u16,
        pub heal_block: u16,
        pub drowsiness: u16,
        pub perish_song: u16,
        pub magnet_rise: u16,
        pub mist: u16,
        pub lucky_chant: u16,
        pub tailwind: u16,
        pub rampage: Vec<u8>,
    }

    pub struct ArenaRules {
        pub damage: BTreeMap<Type, Ratio>,
        pub bonus: BTreeMap<Type, i16>,
        pub energy: BTreeMap<Type, i16>,
    }

    pub struct D20Rules {
        pub level: u16,
        pub health_dice: [u16; 2],
        pub stat_dice: [u16; 2],
        pub modifier_step: u16,
        pub floor_die: u8,
        pub die: u8,
        pub crit_faces: u8,
        pub to_hit: u8,
        pub accuracy_step: u8,
    }

    pub struct PpRules {
        pub enabled: bool,
        pub spent_die: u8,
    }

    pub struct OrderRules {
        pub timing: OrderTiming,
        pub substitutions: bool,
    }

    pub struct CombinationRules {
        pub allowed: bool,
        pub complexity_factor: Ratio,
        pub priority: i8,
    }

    pub struct SwitchingRules {
        pub method: SwitchMethod,
        pub priority: i8,
    }
}
