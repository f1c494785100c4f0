//! The state holds everything that changes in the battles under way.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use strum::EnumCount;

use super::column::Column;
use super::coverage::{Coverage, SCREENS};
use super::d20::Pp;
use super::lanes::Lanes;
use super::volatiles::Volatiles;
use crate::dex::{Condition, Conditions, Cover, Stat, Weather};
use crate::files::names::Named;
use crate::matchup::Combatant;
use crate::rules::Rules;

/// This value stands for no move in `last_move` and `paid_for`.
pub const NO_MOVE: i32 = -1;

/// A side is one of the two Pokémon, in every lane. Its fields mean what the general engine's `Fighter` says.
#[derive(Clone)]
pub struct Side<S: Simd> {
    pub health: Column,
    pub energy: Column,
    held: [Lanes<S>; Condition::COUNT],
    /// A level is meaningless where its condition is not held.
    pub levels: [Column; Condition::COUNT],
    /// These fields mark the conditions that have been held in any lane, and the stats that have had a stage.
    /// The rest need no look.
    pub ever_held: Conditions,
    pub ever_staged: [bool; Stat::COUNT],
    pub stages: [Column; Stat::COUNT],
    /// Each stage may decay from this place on, counted from the start of this round.
    pub holds: [Column; Stat::COUNT],
    /// Charms are counted by who did the charming.
    pub charms: [Column; 2],
    pub last_move: Column,
    pub paid_for: Column,
    pub turns: Column,
    pub chills: Column,
    pub recoveries: Column,
    /// Where the rules count PP, each move has its own.
    pub pp: Vec<Pp<S>>,
    /// In these lanes a condition has yet to have its first turn of rolled damage.
    pub unrolled: [Lanes<S>; Condition::COUNT],
    pub just_flinched: Lanes<S>,
    pub screens: [Timer<S>; SCREENS.len()],
    /// In these lanes the Pokémon has yet to move in this action.
    pub pending: Lanes<S>,
    pub had_a_turn: Lanes<S>,
    pub recharging: Lanes<S>,
    pub item_gone: Lanes<S>,
    /// Chance substitutions go by how the Pokémon's last order went.
    pub succeeded: Lanes<S>,
    pub effect_succeeded: Lanes<S>,
    pub volatiles: Volatiles<S>,
}

#[derive(Clone, Copy)]
pub struct Timer<S: Simd> {
    pub running: Lanes<S>,
    pub actions_left: Column,
}

#[derive(Clone)]
pub struct State<S: Simd> {
    pub sides: [Side<S>; 2],
    pub weathers: [Lanes<S>; Weather::COUNT],
    pub weather_left: Column,
    pub round: Column,
}

impl<S: Simd> State<S> {
    pub fn empty(none: Lanes<S>) -> Self {
        let zero = Column::ZERO;
        let side = Side {
            health: zero,
            energy: zero,
            held: [none; _],
            levels: [zero; _],
            ever_held: Conditions::empty(),
            ever_staged: [false; _],
            stages: [zero; _],
            holds: [zero; _],
            charms: [zero; _],
            last_move: zero,
            paid_for: zero,
            turns: zero,
            chills: zero,
            recoveries: zero,
            pp: Vec::new(),
            unrolled: [none; _],
            just_flinched: none,
            screens: [Timer { running: none, actions_left: zero }; _],
            pending: none,
            had_a_turn: none,
            recharging: none,
            item_gone: none,
            succeeded: none,
            effect_succeeded: none,
            volatiles: Volatiles::empty(none),
        };
        Self { sides: [side.clone(), side], weathers: [none; _], weather_left: zero, round: zero }
    }

    /// Copies a state, less the many columns that nothing has used, and the sets that each action or turn lays anew.
    pub fn copy_from(&mut self, other: &Self, coverage: &Coverage) {
        (self.weathers, self.weather_left, self.round) = (other.weathers, other.weather_left, other.round);
        self.sides.iter_mut().zip(&other.sides).for_each(|(side, other)| side.copy_from(other, coverage));
    }

    #[inline(always)]
    pub fn weather(&self, lane: usize) -> Option<Weather> {
        Weather::every().find(|&weather| self.weathers[weather as usize].contains(lane))
    }

    #[inline(always)]
    pub fn with_weather(&self, lanes: Lanes<S>, weather: Option<Weather>) -> Lanes<S> {
        match weather {
            Some(weather) => lanes & self.weathers[weather as usize],
            None => self.weathers.iter().fold(lanes, |clear, &weathered| clear - weathered),
        }
    }
}

impl<S: Simd> Side<S> {
    fn copy_from(&mut self, other: &Self, coverage: &Coverage) {
        (self.health, self.energy, self.paid_for, self.held) = (other.health, other.energy, other.paid_for, other.held);
        self.ever_held |= other.ever_held;
        self.ever_staged = std::array::from_fn(|stat| self.ever_staged[stat] || other.ever_staged[stat]);
        other.ever_held.iter().for_each(|condition| self.levels[condition as usize] = *other.level(condition));
        for stat in (0..Stat::COUNT).filter(|&stat| self.ever_staged[stat]) {
            (self.stages[stat], self.holds[stat]) = (other.stages[stat], other.holds[stat]);
        }
        if self.ever_held.contains(Condition::Attraction) {
            self.charms = other.charms;
        }
        if coverage.keeps_counts || coverage.keeps_last_move {
            (self.turns, self.chills, self.recoveries) = (other.turns, other.chills, other.recoveries);
            self.last_move = other.last_move;
        }
        if coverage.has_screens {
            self.screens = other.screens;
        }
        if coverage.is_rare {
            self.volatiles = other.volatiles;
        }
        self.pp.clone_from(&other.pp);
        if coverage.closes_turns_with_dice {
            self.unrolled = other.unrolled;
        }
        self.just_flinched = other.just_flinched;
        (self.had_a_turn, self.recharging, self.item_gone) = (other.had_a_turn, other.recharging, other.item_gone);
    }

    /// Puts some lanes as they are before a battle's first roll.
    #[simd]
    pub fn renew(&mut self, lanes: Lanes<S>, combatant: &Combatant, rules: &Rules, coverage: &Coverage) {
        let (profile, start) = (&combatant.profile, &combatant.start);
        self.health.set(lanes, start.health.map_or(profile.full_health, i32::from));
        self.energy.set(lanes, start.energy.map_or(profile.full_energy, i32::from));
        for condition in self.ever_held {
            self.held[condition as usize] -= lanes;
        }
        for stat in Stat::every() {
            self.ever_staged[stat as usize] |= start.stages[stat] != 0;
            if self.ever_staged[stat as usize] {
                self.stages[stat as usize].set(lanes, start.stages[stat].into());
                self.holds[stat as usize].set(lanes, rules.stages.hold.into());
            }
        }
        if self.ever_held.contains(Condition::Attraction) {
            self.charms.iter_mut().for_each(|charms| charms.set(lanes, 0));
        }
        if coverage.keeps_counts {
            [&mut self.turns, &mut self.chills, &mut self.recoveries].into_iter().for_each(|count| count.set(lanes, 0));
        }
        if coverage.keeps_last_move {
            self.last_move.set(lanes, NO_MOVE);
        }
        if rules.energy.repeat_cost > 0 {
            self.paid_for.set(lanes, NO_MOVE);
        }
        if coverage.is_rare {
            self.volatiles.renew(lanes);
        }
        if rules.pp.enabled {
            self.pp.resize(combatant.moves.len(), Pp { left: Column::ZERO, spent: lanes.none() });
            for (pp, compiled) in self.pp.iter_mut().zip(&combatant.moves) {
                pp.left.set(lanes, compiled.data.pp.into());
                pp.spent = (pp.spent - lanes) | lanes.only_if(compiled.data.pp == 0);
            }
        }
        self.just_flinched -= lanes;
        self.screens.iter_mut().for_each(|screen| screen.running -= lanes);
        for flag in [&mut self.pending, &mut self.had_a_turn, &mut self.recharging, &mut self.item_gone] {
            *flag -= lanes;
        }
    }

    #[inline(always)]
    pub fn has(&self, lanes: Lanes<S>, condition: Condition) -> Lanes<S> {
        lanes & self.held[condition as usize]
    }

    #[inline(always)]
    pub fn has_in(&self, lane: usize, condition: Condition) -> bool {
        self.held[condition as usize].contains(lane)
    }

    #[inline(always)]
    pub fn has_any(&self, lanes: Lanes<S>, conditions: Conditions) -> Lanes<S> {
        (conditions & self.ever_held).iter().fold(lanes.none(), |found, condition| found | self.has(lanes, condition))
    }

    #[inline(always)]
    pub fn gain(&mut self, lanes: Lanes<S>, condition: Condition, level: i16) {
        self.held[condition as usize] |= lanes;
        self.ever_held |= condition;
        self.levels[condition as usize].set(lanes, level.into());
    }

    /// Removes a condition, and returns where it was held.
    #[inline(always)]
    pub fn lose(&mut self, lanes: Lanes<S>, condition: Condition) -> Lanes<S> {
        self.held[condition as usize].take(lanes)
    }

    #[inline(always)]
    pub fn level(&self, condition: Condition) -> &Column {
        &self.levels[condition as usize]
    }

    /// Returns one lane's level, or 0 where the condition is not held.
    #[inline(always)]
    pub fn level_in(&self, lane: usize, condition: Condition) -> i16 {
        if self.has_in(lane, condition) { self.level(condition).get(lane) } else { 0 }
    }

    #[inline(always)]
    pub fn stage_in(&self, lane: usize, stat: Stat) -> i8 {
        self.stages[stat as usize].get(lane) as i8
    }

    #[inline(always)]
    pub fn behind(&self, lanes: Lanes<S>, cover: Cover) -> Lanes<S> {
        self.screens.get(cover as usize).map_or(lanes.none(), |screen| lanes & screen.running)
    }

    /// Returns where the Pokémon has no say in its order.
    #[inline(always)]
    pub fn busy(&self) -> Lanes<S> {
        self.recharging | self.volatiles.charging | self.volatiles.rampaging
    }

    /// Returns where the Pokémon has not fainted.
    #[inline(always)]
    pub fn standing(&self, lanes: Lanes<S>) -> Lanes<S> {
        Column::all_positive(lanes, [&self.health, &self.energy])
    }
}

// `Side::behind` finds a screen by its number among the covers.
const _: () = assert!(SCREENS[0] as usize == 0 && SCREENS[1] as usize == 1 && SCREENS[2] as usize == 2);
