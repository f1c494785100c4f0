//! Features are numbered by role, kind and aspect, and written a Pokémon at a time.

use strum::{EnumCount, VariantArray};

use crate::battle::MAX_ACTIONS_PER_ROUND;
use crate::dex::{Condition, Cover, Hazard, Room, Stat, Weather};
use crate::matchup::Marks;
use crate::network::{Feature, Input};
use crate::scenario::{MAX_FIGHTERS, MAX_SLOTS};

/// Moves beyond this many share their features with earlier ones.
pub const MOVES: usize = 32;
pub const ORDERS: usize = MOVES + MAX_FIGHTERS;
pub const LEVELS: usize = 12;
pub const STAGES: usize = 13;
pub const TIMES: usize = 8;
const MARKS: usize = 96;
/// A Pokémon has at most this many features, beside those of its moves' PP.
pub const MOST_ON_A_SHEET: usize =
    2 * (Condition::COUNT + Marks::MAX) + 3 * Stat::COUNT + 4 * MAX_ACTIONS_PER_ROUND + 64;

/// A role says what a Pokémon is to the one who decides.
#[derive(Clone, Copy, EnumCount)]
pub enum Role {
    Me,
    Focus,
    Ally,
    OtherFoe,
    AlliedBench,
    FoeBench,
}

/// An aspect is a family of features. Those of the whole field are filed under the one who decides.
#[derive(Clone, Copy, EnumCount, VariantArray)]
pub enum Aspect {
    Topic,
    Place,
    RoundsLeft,
    Faster,
    Weather,
    Room,
    Health,
    HealthBand,
    ExactHealth,
    Energy,
    EnergyBand,
    Condition,
    Level,
    Stage,
    ExactStage,
    Hold,
    Cover,
    Hazard,
    Flag,
    Chills,
    Recoveries,
    LastMove,
    BoundMove,
    SpentPp,
    LastPp,
    OrderNow,
    OrderAt,
    Trigger,
    Substitute,
    Mark,
    MarkSize,
    Item,
    Streak,
}

impl Aspect {
    pub const fn size(self) -> usize {
        match self {
            Self::Health | Self::Energy | Self::Faster => 2,
            Self::Topic | Self::RoundsLeft | Self::Chills | Self::Recoveries | Self::Flag => 16,
            Self::Place => MAX_ACTIONS_PER_ROUND * MAX_SLOTS,
            Self::Weather => Weather::COUNT * TIMES,
            Self::Mark | Self::MarkSize => MARKS,
            Self::Item => MAX_FIGHTERS,
            Self::Streak => TIMES,
            Self::Room => Room::COUNT * TIMES,
            Self::HealthBand | Self::EnergyBand => 32,
            Self::ExactHealth => 256,
            Self::Condition => Condition::COUNT,
            Self::Level => Condition::COUNT * LEVELS,
            Self::Stage => Stat::COUNT,
            Self::ExactStage => Stat::COUNT * STAGES,
            Self::Hold => Stat::COUNT * TIMES,
            Self::Cover => Cover::COUNT * TIMES,
            Self::Hazard => Hazard::COUNT,
            Self::LastMove | Self::BoundMove | Self::SpentPp | Self::LastPp | Self::Substitute => MOVES,
            Self::OrderNow => ORDERS + Role::COUNT + 1,
            Self::OrderAt => MAX_ACTIONS_PER_ROUND * ORDERS,
            Self::Trigger => 5 * MOVES + 1,
        }
    }
}

/// Each aspect starts here within a Pokémon's features. The last entry is their number.
pub const STARTS: [u32; Aspect::COUNT + 1] = {
    let (mut starts, mut aspect) = ([0; Aspect::COUNT + 1], 0);
    while aspect < Aspect::COUNT {
        starts[aspect + 1] = starts[aspect] + Aspect::VARIANTS[aspect].size() as u32;
        aspect += 1;
    }
    starts
};

#[derive(Clone, Copy)]
pub enum Flag {
    FirstTurn,
    NewTypes,
    Guarded,
    Recharging,
    Charging,
    Rampaging,
    Hidden,
    JustFlinched,
    ItemGone,
    NewAbilities,
    NewForm,
    NewStats,
    Spent,
    Learned,
    Stumbled,
}

/// A sheet takes the features of one Pokémon.
pub struct Sheet<'s> {
    pub room: &'s mut [Input],
    pub count: usize,
    pub first: u32,
}

impl Sheet<'_> {
    #[inline(always)]
    pub fn measure(&mut self, aspect: Aspect, which: usize, value: f32) {
        let which = which.min(aspect.size() - 1) as u32;
        self.room[self.count] = Input { feature: Feature(self.first + STARTS[aspect as usize] + which), value };
        self.count += 1;
    }

    #[inline(always)]
    pub fn note(&mut self, aspect: Aspect, which: usize) {
        self.measure(aspect, which, 1.0);
    }

    #[inline(always)]
    pub fn flag(&mut self, flag: Flag, is_so: bool) {
        if is_so {
            self.note(Aspect::Flag, flag as usize);
        }
    }

    #[inline(always)]
    pub fn time(&mut self, aspect: Aspect, which: usize, actions_left: u16) {
        if actions_left > 0 {
            self.note(aspect, which * TIMES + usize::from(actions_left - 1).min(TIMES - 1));
        }
    }
}
