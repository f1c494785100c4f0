//! The state holds everything that changes in a battle, with no heap, strings or `dyn`.
//!
//! A `Fighter` is what a Pokémon takes to the bench with it. What lasts only on the field belongs to its `Slot`.

use enumset::EnumSet;
use strum::EnumCount;

use super::decision::Phase;
use super::seating::Seating;
use crate::dex::{
    Bequest, Category, Condition, Conditions, Cover, Guard, Hazard, Hideout, Room, Stages, Stat, Stats, Status, Types,
    Weather,
};
use crate::matchup::{AbilitySet, Combatant, Form, Id, Ids, Marks, Matchup, MoveIndex, Order, SubstitutionIndex};
use crate::rules::Rules;
use crate::scenario::MAX_SLOTS;

pub const MAX_ACTIONS_PER_ROUND: usize = 6;

/// A fighter is one Pokémon, on the field or on the bench.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub health: i32,
    pub energy: i32,
    /// Conditions and stages are kept here, since a scenario can give them to a Pokémon that starts on the bench.
    pub conditions: Conditions,
    /// A level is a held condition's meter, count, timer or size, and 0 otherwise. A grade is stored from 1.
    pub(super) levels: [i16; Condition::COUNT],
    pub stages: Stages,
    /// An item is known by the Pokémon that brought it.
    pub item: Option<Id>,
    /// The Pokémon has used this item up, and may get it back.
    pub(super) spent_item: Option<Id>,
    pub(super) ate_berry: bool,
    /// An entry that works once in a battle has worked.
    pub has_spent: bool,
    pub(super) hits_taken: u8,
    /// An order for the first move is carried out with the second.
    pub learned: Option<[MoveIndex; 2]>,
    pub(super) lost_this_round: i32,
    pub chills: u8,
    pub recoveries: u8,
    pub switches: u8,
    /// These conditions have had their first turn of rolled damage.
    pub(super) rolled_before: Conditions,
}

impl Fighter {
    pub fn fresh(combatant: &Combatant) -> Self {
        let (profile, start) = (&combatant.profile, &combatant.start);
        Self {
            health: start.health.map_or(profile.full_health, i32::from),
            energy: start.energy.map_or(profile.full_energy, i32::from),
            conditions: Conditions::empty(),
            levels: [0; Condition::COUNT],
            stages: start.stages,
            item: profile.item.as_ref().map(|_| profile.seat.id),
            spent_item: None,
            ate_berry: false,
            has_spent: false,
            hits_taken: 0,
            learned: None,
            lost_this_round: 0,
            chills: 0,
            recoveries: 0,
            switches: 0,
            rolled_before: Conditions::empty(),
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

/// Volatiles last only while a Pokémon stays on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Volatiles {
    /// Each stage may decay from this clock reading on.
    pub holds: [u16; Stat::COUNT],
    pub last_move: Option<MoveIndex>,
    /// The previous turn paid for this move.
    pub paid_for: Option<MoveIndex>,
    pub turns: u16,
    pub new_types: Option<Types>,
    pub guard: Option<Guard>,
    pub guards_running: u8,
    pub hits: HitsTaken,
    pub shape: Shape,
    pub memory: Memory,
    /// An item or an ability keeps the Pokémon to this move.
    pub locked: Option<MoveIndex>,
    /// Above 0 the Pokémon moves next in this action, and below 0 it moves last.
    pub queue: i8,
    pub busy: Busy,
    pub hideout: Option<Hideout>,
    pub just_flinched: bool,
    /// This flag is set within a turn of Snore or Sleep Talk, whose sleep wears down only after the move.
    pub moves_asleep: bool,
    pub encored: MoveIndex,
    pub disabled: MoveIndex,
    pub binder: Id,
    pub trapper: Id,
    pub charmer: Id,
    pub seeder_slot: u8,
    pub leaving: Option<Exit>,
    pub result: Option<TurnResult>,
}

impl Volatiles {
    pub(super) const NONE: Self = Self {
        holds: [0; Stat::COUNT],
        last_move: None,
        paid_for: None,
        turns: 0,
        new_types: None,
        guard: None,
        guards_running: 0,
        hits: HitsTaken::NONE,
        shape: Shape::OWN,
        memory: Memory { statuses: EnumSet::empty(), streak: 0, streak_of: MoveIndex(0), used: 0 },
        locked: None,
        queue: 0,
        busy: Busy::Free,
        hideout: None,
        just_flinched: false,
        moves_asleep: false,
        encored: MoveIndex(0),
        disabled: MoveIndex(0),
        binder: Id(0),
        trapper: Id(0),
        charmer: Id(0),
        seeder_slot: 0,
        leaving: None,
        result: None,
    };

    /// The stages that a scenario gave are held as if just changed, and an attraction that it gave has no other source.
    pub(super) fn on_entry(who: Id, rules: &Rules) -> Self {
        let hold = if rules.stages.decay { rules.stages.hold.into() } else { 0 };
        Self { holds: [hold; Stat::COUNT], charmer: who, ..Self::NONE }
    }
}

/// These are the hits that a Pokémon has taken from moves in this action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HitsTaken {
    /// A foe's last physical hit and last special hit each have the health removed and the foe's slot.
    pub from_foes: [Option<(i16, u8)>; 2],
    /// The latest of those two was special.
    pub was_special: bool,
    /// Each slot that has dealt a hit has its bit set.
    pub slots: u8,
}

impl HitsTaken {
    pub const NONE: Self = Self { from_foes: [None; 2], was_special: false, slots: 0 };

    /// Returns the hit that Counter or its kin would answer: its health, its category and the slot that dealt it.
    pub fn answered(&self, of: Option<Category>) -> Option<(i32, Category, u8)> {
        let category = of.unwrap_or(if self.was_special { Category::Special } else { Category::Physical });
        let (health, slot) = self.from_foes[usize::from(category == Category::Special)]?;
        Some((health.into(), category, slot))
    }
}

/// A shape is how a Pokémon differs from its set, apart from its types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Some other field is set, which one test can then tell.
    pub is_changed: bool,
    pub abilities: Option<AbilitySet>,
    pub form: Option<Form>,
    pub stats: Option<Stats>,
    /// The Pokémon has transformed, and has this one's moves.
    pub copy_of: Option<Id>,
}

impl Shape {
    const OWN: Self = Self { is_changed: false, abilities: None, form: None, stats: None, copy_of: None };
}

/// The memory is kept only where some entry asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    pub statuses: EnumSet<Status>,
    /// The move `streak_of` has landed this many times in a row.
    pub streak: u8,
    pub streak_of: MoveIndex,
    /// Each of the first 16 listed moves has its bit set once it has been used.
    pub used: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Busy {
    #[default]
    Free,
    Recharging,
    Charging(Order),
    Rampaging(Order, u8),
}

/// An exit says who replaces a Pokémon that a move sends out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    Chosen(Bequest),
    Dragged(Id),
}

/// Chance substitutions go by how the last order went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnResult {
    pub index: MoveIndex,
    pub succeeded: bool,
    pub effect_succeeded: bool,
}

/// A commitment is an order for one action, given as its round began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Commitment {
    /// The order lapses if another Pokémon stands in the slot by then.
    pub who: Id,
    pub order: Order,
    /// The first is the attack or chance substitution that may replace it, and the second is the KO substitution.
    pub substitutions: [Option<SubstitutionIndex>; 2],
}

/// Round orders are one slot's commitments, by their place in the round.
pub type RoundOrders = [Option<Commitment>; MAX_ACTIONS_PER_ROUND];

/// A slot is one place on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub occupant: Option<Id>,
    pub volatiles: Volatiles,
    pub initiative: u16,
    /// This action's order is idle until every side has given its own.
    pub order: Order,
    pub committed: RoundOrders,
}

/// A timer runs an effect for some actions, perhaps at someone's expense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timer {
    pub actions_left: u16,
    pub payer: Id,
}

impl Timer {
    /// No battle lasts this long.
    pub const ENDLESS: u16 = u16::MAX;

    pub fn is_running(self) -> bool {
        self.actions_left > 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SideConditions {
    pub covers: [Timer; Cover::COUNT],
    pub hazards: [u8; Hazard::COUNT],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub weather: Option<Weather>,
    pub weather_timer: Timer,
    pub rooms: [Timer; Room::COUNT],
    /// Each team has one side.
    pub sides: [SideConditions; MAX_SLOTS],
    /// The field counts its running timers, so that one test finds it calm.
    pub running: u8,
    pub marks: Marks,
    pub history: History,
    /// This Pokémon is in the middle of a move that ignores abilities.
    pub breaker: Option<Id>,
}

/// The history is kept only where some entry asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct History {
    pub last_move: Option<(Id, MoveIndex)>,
    /// That move was used in this action, and landed.
    pub has_just_landed: bool,
    /// A team's bit is set where it has lost a Pokémon in this action, and then in the one before.
    pub losses: [u8; 2],
}

/// The three parameters are the parts that grow with the format. `layout` gives their types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<Slots, Fighters, Counters> {
    pub slots: Slots,
    pub fighters: Fighters,
    /// The matchup lays out the counters: how often each Pokémon has charmed each other, and the PP that each move has
    /// used.
    pub counters: Counters,
    pub(super) phase: Phase,
    pub actions: u16,
    pub round: u16,
    /// An action's place in its round counts from 0.
    pub place: u8,
    /// These Pokémon have yet to move in this action.
    pub pending: Ids,
    pub field: Field,
    /// The teams give this round's orders in this order.
    pub ordering: [u8; MAX_SLOTS],
    pub first_to_order: u8,
    /// The lot settles ties of initiative for the whole fight.
    pub lot: u8,
    /// This lot settles ties between targets for one action.
    pub(super) target_lot: u16,
    pub fight_began: u16,
    pub(super) seating: Seating,
    pub active: Ids,
    pub fainted: Ids,
    pub just_fainted: Ids,
}

/// An owned state fits any format. Battles are played on copies of it.
pub type OwnedState = State<[Slot; MAX_SLOTS], Vec<Fighter>, Vec<u8>>;

impl OwnedState {
    /// Makes the state before the first roll.
    pub fn start(matchup: &Matchup) -> Self {
        let slot = |number| Slot {
            volatiles: Volatiles::on_entry(Id(number), &matchup.league.rules),
            occupant: None,
            initiative: 0,
            order: Order::default(),
            committed: RoundOrders::default(),
        };
        Self {
            slots: [0, 1, 2, 3].map(slot),
            fighters: matchup.fighters.iter().map(Fighter::fresh).collect(),
            counters: vec![0; matchup.counters()],
            phase: Phase::Start,
            actions: 0,
            round: 0,
            place: 0,
            pending: Ids::default(),
            field: Field::default(),
            ordering: [0, 1, 2, 3],
            first_to_order: 0,
            lot: 0,
            target_lot: 0,
            fight_began: 0,
            seating: Seating::default(),
            active: Ids::default(),
            fainted: Ids::default(),
            just_fainted: Ids::default(),
        }
    }
}

impl<S, F, C> State<S, F, C> {
    #[inline(always)]
    pub(super) fn take_fixed_part<S2, F2, C2>(&mut self, other: &State<S2, F2, C2>) {
        State {
            slots: _,
            fighters: _,
            counters: _,
            phase: self.phase,
            actions: self.actions,
            round: self.round,
            place: self.place,
            pending: self.pending,
            field: self.field,
            ordering: self.ordering,
            first_to_order: self.first_to_order,
            lot: self.lot,
            target_lot: self.target_lot,
            fight_began: self.fight_began,
            seating: self.seating,
            active: self.active,
            fainted: self.fainted,
            just_fainted: self.just_fainted,
        } = *other;
    }

    /// Copies the fixed part of this state, and gives it other slots, fighters and counters.
    #[inline(always)]
    pub fn with_parts<S2, F2, C2>(&self, slots: S2, fighters: F2, counters: C2) -> State<S2, F2, C2> {
        State {
            slots,
            fighters,
            counters,
            phase: self.phase,
            actions: self.actions,
            round: self.round,
            place: self.place,
            pending: self.pending,
            field: self.field,
            ordering: self.ordering,
            first_to_order: self.first_to_order,
            lot: self.lot,
            target_lot: self.target_lot,
            fight_began: self.fight_began,
            seating: self.seating,
            active: self.active,
            fainted: self.fainted,
            just_fainted: self.just_fainted,
        }
    }
}
