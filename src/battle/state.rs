//! Everything that changes in a battle, as one flat `Copy` value.

use strum::EnumCount;

use crate::dex::{Category, Condition, Conditions, Cover, Guard, Hazard, Hideout, Room, Stages, Stat, Types, Weather};
use crate::matchup::{Combatant, Id, Ids, Order};
use crate::rules::Rules;
use crate::scenario::{MAX_MOVES, MAX_SLOTS};

pub const MAX_ACTIONS_PER_ROUND: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub health: i32,
    pub energy: i32,
    pub conditions: Conditions,
    /// Each held condition's meter, count, timer or size, and 0 otherwise. A grade is stored from 1.
    pub(super) levels: [i16; Condition::COUNT],
    pub stages: Stages,
    /// The clock reading from which each stage may decay.
    pub holds: [u16; Stat::COUNT],
    pub last_move: Option<u8>,
    /// The move that its previous turn paid for.
    pub paid_for: Option<u8>,
    pub rare: Rare,
}

/// What only the rare mechanisms touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rare {
    pub slot: u8,
    pub has_item: bool,
    pub item_gone: bool,
    pub initiative: u16,
    pub lost_this_round: i32,
    pub chills: u8,
    pub recoveries: u8,
    pub switches: u8,
    pub pp_used: [u8; MAX_MOVES + 1],
    /// The conditions that have had their first turn of rolled damage.
    pub seasoned: Conditions,
    pub stay: Stay,
}

/// What lasts only while a Pokémon stays on the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stay {
    pub turns: u16,
    pub new_types: Option<Types>,
    pub guard: Option<Guard>,
    pub guards_running: u8,
    pub last_hit: Option<(i32, Category)>,
    pub busy: Busy,
    pub hideout: Option<Hideout>,
    pub just_flinched: bool,
    /// Set within a turn of Snore or Sleep Talk, whose sleep wears down only after the move.
    pub moves_asleep: bool,
    pub encored: u8,
    pub disabled: u8,
    pub binder: Id,
    pub trapper: Id,
    pub charmer: Id,
    pub seeder_slot: u8,
    pub leaving: Option<Exit>,
    pub result: Option<TurnResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Busy {
    #[default]
    Free,
    Recharging,
    Charging(Order),
    Rampaging(Order, u8),
}

/// Who replaces a Pokémon that a move sends out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    Chosen,
    Dragged(Id),
}

/// How its last order went, for chance substitutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnResult {
    pub index: u8,
    pub succeeded: bool,
    pub effect_succeeded: bool,
}

impl Fighter {
    pub fn fresh(combatant: &Combatant, rules: &Rules) -> Self {
        let (profile, start) = (&combatant.profile, &combatant.start);
        Self {
            health: start.health.map_or(profile.full_health, i32::from),
            energy: start.energy.map_or(profile.full_energy, i32::from),
            conditions: Conditions::empty(),
            levels: [0; Condition::COUNT],
            stages: start.stages,
            holds: [if rules.stages.decay { rules.stages.hold.into() } else { 0 }; Stat::COUNT],
            last_move: None,
            paid_for: None,
            rare: Rare {
                slot: 0,
                has_item: profile.holds_item,
                item_gone: false,
                initiative: 0,
                lost_this_round: 0,
                chills: 0,
                recoveries: 0,
                switches: 0,
                pp_used: [0; MAX_MOVES + 1],
                seasoned: Conditions::empty(),
                stay: Stay::default(),
            },
        }
    }

    #[inline(always)]
    pub fn is_out(&self) -> bool {
        self.health <= 0 || self.energy <= 0
    }

    #[inline(always)]
    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    #[inline(always)]
    pub fn has_any(&self, conditions: Conditions) -> bool {
        !self.conditions.is_disjoint(conditions)
    }

    #[inline(always)]
    pub fn level(&self, condition: Condition) -> i16 {
        self.levels[condition as usize]
    }

    #[inline(always)]
    pub fn set_level(&mut self, condition: Condition, level: i16) {
        self.levels[condition as usize] = level;
    }
}

/// An effect that runs for some actions, perhaps at someone's expense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lease {
    pub actions_left: u16,
    pub payer: Id,
}

impl Lease {
    /// Longer than any battle.
    pub const ENDLESS: u16 = u16::MAX;

    pub fn is_running(self) -> bool {
        self.actions_left > 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Territory {
    pub covers: [Lease; Cover::COUNT],
    pub hazards: [u8; Hazard::COUNT],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub weather: Option<Weather>,
    pub weather_lease: Lease,
    pub rooms: [Lease; Room::COUNT],
    /// By team.
    pub territories: [Territory; MAX_SLOTS],
    /// How many leases are running. At 0 the field is calm.
    pub running: u8,
}

/// One slot's committed orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoundOrders {
    /// Each with the Pokémon that it was meant for.
    pub orders: [Option<(Id, Order)>; MAX_ACTIONS_PER_ROUND],
    /// Who was on the field when they were given.
    pub facing: Ids,
    pub substituted: bool,
    pub ko_substituted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const N: usize> {
    pub fighters: [Fighter; N],
    pub actions: u16,
    pub round: u16,
    /// The action's place in its round, from 0.
    pub place: u8,
    /// How often each Pokémon has been charmed by each other.
    pub charms: [[u8; N]; N],
    /// Who has yet to move in this action.
    pub pending: Ids,
    pub field: Field,
    /// This action's orders, by slot.
    pub orders: [Order; MAX_SLOTS],
    pub plans: [RoundOrders; MAX_SLOTS],
    /// The teams in the order in which they give this round's orders.
    pub ordering: [u8; MAX_SLOTS],
    pub first_to_order: u8,
    /// Settles ties of initiative for the whole fight.
    pub lot: u8,
    pub fight_began: u16,
    pub slots: [Option<Id>; MAX_SLOTS],
    pub active: Ids,
    pub fainted: Ids,
    pub just_fainted: Ids,
}

// A duel's state is copied for every battle and every forecast.
const _: () = assert!(size_of::<State<2>>() <= 1024);
