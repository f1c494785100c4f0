//! A moment is everything that the formulas can see: the two Pokémon, the field, and what has just happened.

use std::cell::Cell;
use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};

use super::{Grade, Side, Use};
use crate::dex::{
    Category, Condition, Conditions, Entry, Hideout, Hooks, Species, Stages, Stats, Status, Types, Weather,
};
use crate::matchup::{AbilitySet, Id, Ids, Marks, Profile, Seat};
use crate::scenario::MAX_SLOTS;

/// A presence is a Pokémon on the field with the entries that it has now, working or not.
#[derive(Clone, Copy, Debug)]
pub struct Presence<'a> {
    pub seat: Seat,
    pub ability_set: AbilitySet,
    pub abilities: &'a [Arc<Entry>],
    pub type_perks: &'a [Arc<Entry>],
    /// The item comes with the Pokémon that brought it.
    pub item: Option<(Id, &'a Entry)>,
}

/// A snapshot is one Pokémon as it stands when a move is used.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    pub profile: &'a Profile,
    pub presence: Presence<'a>,
    pub species: &'a Species,
    /// These stats stand in for the Pokémon's own.
    pub stats: Option<Stats>,
    pub types: Types,
    pub health: i32,
    pub stages: Stages,
    pub conditions: Conditions,
    pub burn: Option<Grade>,
    /// Speed may be in any unit that both snapshots share.
    pub speed: u64,
    /// The last hit is the latest damage from a move in this action, or the one that the move in the air answers.
    pub last_hit: Option<(i32, Category)>,
    /// The slots with these bits have had no part in the hits that it took.
    pub unhit_by: u8,
    pub has_moved: bool,
    pub about_to_attack: bool,
    pub first_turn: bool,
    /// The two flags say whether the Pokémon is behind Reflect, and behind Light Screen.
    pub screens: [bool; 2],
    pub lucky_chant: bool,
    pub hideout: Option<Hideout>,
    pub record: Record,
}

/// A record is what a battle remembers of a Pokémon, only where some entry asks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub statuses: EnumSet<Status>,
    /// The Pokémon has landed the move in the air this many times in a row, and `repeats` it if it used it last.
    pub streak: u8,
    pub repeats: bool,
    pub hits_taken: u8,
    pub fallen: u8,
    pub foes_defence_is_lower: bool,
}

impl<'a> Snapshot<'a> {
    pub fn fresh(profile: &'a Profile) -> Self {
        let (seat, item) = (profile.seat, profile.item.as_deref());
        Self {
            profile,
            presence: Presence {
                seat,
                ability_set: AbilitySet::of(seat.id),
                abilities: &profile.abilities,
                type_perks: &profile.type_perks,
                item: item.map(|item| (seat.id, item)),
            },
            species: &profile.species,
            stats: None,
            types: profile.types,
            health: profile.full_health,
            stages: Stages::default(),
            conditions: Conditions::empty(),
            burn: None,
            speed: profile.speed.into(),
            last_hit: None,
            unhit_by: 0,
            has_moved: false,
            about_to_attack: true,
            first_turn: true,
            screens: [false; 2],
            lucky_chant: false,
            hideout: None,
            record: Record::default(),
        }
    }

    pub fn seat(&self) -> Seat {
        self.presence.seat
    }

    pub fn item(&self) -> Option<&'a Entry> {
        self.presence.item.map(|(_, item)| item)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings<'a> {
    /// An entry may keep this weather from having any effect, so the formulas ask `Use::weather`.
    pub weather: Option<Weather>,
    pub trick_room: bool,
    pub wonder_room: bool,
    pub magic_room: bool,
    /// The move is striking several Pokémon.
    pub spread: bool,
    /// The field has more than one slot to a side, or more than two sides.
    pub is_crowded: bool,
    pub marks: Marks,
    /// The bystanders are those on the field who are neither the user nor the target.
    pub bystanders: [Option<Presence<'a>>; MAX_SLOTS],
    /// These hooks may be met, beside those of the move and of the two profiles.
    pub hooks: Hooks,
    /// This Pokémon is in the middle of a move that ignores abilities.
    pub breaker: Option<Id>,
    /// The user or the target may be off the field, from where its entries bear on nobody else.
    pub absent: Ids,
    /// A status move is told of the user's ally on the field and its health, since it may heal that too.
    pub ally: Option<(&'a Profile, i32)>,
    pub previous_move: Option<&'a str>,
    pub occasion: Occasion,
    pub log: Option<&'a Cell<Readings>>,
}

/// A reading is something that changes from turn to turn. A formula notes each that it goes by, so that a battle knows
/// how long the answer holds.
#[derive(Debug, EnumSetType)]
pub enum Reading {
    UserHealth,
    TargetHealth,
    /// The turn is who has moved, entered, been hit or is about to attack, and the move's streak.
    Turn,
    /// The course is speeds, the size of a hit, the rest of the records, the previous move and an ally's health.
    Course,
}

pub type Readings = EnumSet<Reading>;

impl<'a> Use<'a> {
    #[inline(always)]
    pub fn logged_in(&mut self, log: &'a Cell<Readings>) -> &Self {
        self.around.log = Some(log);
        self
    }

    pub(super) fn note(&self, reading: Reading) {
        self.around.log.into_iter().for_each(|log| log.set(log.get() | reading));
    }

    pub(super) fn health(&self, side: Side) -> i32 {
        self.note(if side == Side::User { Reading::UserHealth } else { Reading::TargetHealth });
        self.side(side).health
    }

    /// Returns a snapshot, for the parts of it that belong to the turn.
    pub(super) fn turn(&self, side: Side) -> &Snapshot<'a> {
        self.note(Reading::Turn);
        self.side(side)
    }

    /// Returns a snapshot, for the parts of it that belong to the course.
    pub(super) fn course(&self, side: Side) -> &Snapshot<'a> {
        self.note(Reading::Course);
        self.side(side)
    }
}

/// An occasion is what an event brings with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occasion {
    /// No move is in the air, and the one given is a stand-in.
    pub is_idle: bool,
    /// A move with a random power has drawn this one.
    pub power_roll: Option<u8>,
    pub removed: i32,
    pub is_critical: bool,
    pub on_substitute: bool,
    pub gained: Option<Condition>,
    /// Attack is being lowered by an ability as its holder enters.
    pub is_daunting: bool,
}
