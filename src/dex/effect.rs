//! Moves are described in terms of these mechanisms. `notation` reads them from text.

use super::{Category, Condition, Conditions, Cover, Guard, Hazard, Hideout, Room, Stages, Stat, Type, Weather};
use crate::files::names::named_enum;
use crate::ratio::Ratio;

named_enum! {
    pub enum Recipient {
        #[strum(serialize = "self")]
        User,
        Foe,
        /// The effect falls on the user and its whole team, the bench included.
        Team,
        /// The effect falls on everyone on the field.
        All,
    }
}

/// An effect is something that a move does once it has landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Inflict(Recipient, Condition),
    /// The target gets one of these, each with the same chance.
    InflictOneOf(Conditions),
    Stages(Recipient, Stages),
    /// Drain and recoil are shares of the health that the hit removed.
    Drain(Ratio),
    Recoil(Ratio),
    Chill,
    Cure(Recipient, Conditions),
    /// The recipient regains a share of full health.
    Heal(Recipient, Ratio),
    /// The user gives up a share of full health, and may faint of it.
    LoseHealth(Ratio),
    Rest,
    PainSplit,
    /// The substitute has the size ordered, or else the rule set's.
    Substitute(Option<u16>),
    Guard(Guard),
    Cover(Cover),
    Hazard(Hazard),
    Weather(Weather),
    Room(Room),
    ClearHazards(Recipient),
    /// The move ends Reflect, Light Screen, Safeguard and Mist on the target's side.
    ClearCovers,
    ResetStages(Recipient),
    CopyStages,
    InvertStages,
    /// The move swaps the stages that are not 0 here.
    SwapStages(Stages),
    AddType(Type),
    SetType(Type),
    RemoveItem,
    /// The move calls another of the user's moves, at random.
    CallMove,
    SwitchOut,
    ForceOut,
}

impl Effect {
    /// Returns whom the effect falls on. What it does to the field counts as the user's.
    pub fn subject(self) -> Recipient {
        use Effect::*;
        match self {
            Inflict(recipient, _)
            | Stages(recipient, _)
            | Cure(recipient, _)
            | Heal(recipient, _)
            | ResetStages(recipient) => recipient,
            InflictOneOf(_) | PainSplit | InvertStages | SwapStages(_) | AddType(_) | SetType(_) | RemoveItem
            | ForceOut => Recipient::Foe,
            _ => Recipient::User,
        }
    }
}

/// A move has each effect with its odds and its predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveEffect {
    pub effect: Effect,
    /// A secondary effect has a percentage, and an effect inherent in the move has `None`.
    pub chance: Option<u8>,
    pub when: Predicate,
}

/// A circumstance is a fact about the moment in which a move is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circumstance {
    Always,
    UserUnder(Conditions),
    FoeUnder(Conditions),
    UserIs(Type),
    UserAboveHalf,
    FoeAboveHalf,
    UserHasItem,
    FoeHasItem,
    /// A move has damaged the user in this action.
    UserWasHit,
    FoeWasHit,
    FoeHasMoved,
    FoeAboutToAttack,
    FoeFainted,
    FirstTurn,
    OppositeGender,
    Weather(Weather),
    /// The weather is sandstorm, hail or rain.
    FoulWeather,
    AnyWeather,
    MoveIs(Category),
    MoveOfType(Type),
    PowerAtMost(u16),
    HasSecondary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Predicate {
    pub circumstance: Circumstance,
    /// This says whether the circumstance must hold, or must not.
    pub holds: bool,
}

impl Predicate {
    pub const ALWAYS: Self = Self { circumstance: Circumstance::Always, holds: true };

    pub fn is_met(self, is_so: impl FnOnce(Circumstance) -> bool) -> bool {
        self == Self::ALWAYS || is_so(self.circumstance) == self.holds
    }
}

named_enum! {
    /// A scale is what a move's power is worked out from, as in the games.
    pub enum PowerScale {
        FoeWeight, WeightRatio, Slowness, Swiftness, UserHealth, UserWounds, FoeHealth, UserBoosts, FoeBoosts,
    }
}

/// Fixed damage does not go through the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedDamage {
    /// The damage is the games' figure, which the rule set scales.
    Points(u16),
    Level,
    /// The damage is a share of the target's remaining health.
    FoeHealth(Ratio),
    UserHealth,
    /// The hit brings the target down to the user's health.
    HealthGap,
    /// The damage is a multiple of the last hit taken in this action, of one category or either.
    Retaliation(Ratio, Option<Category>),
}

/// A modifier is a way in which a move departs from a plain use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveModifier {
    PowerTimes(Ratio, Predicate),
    PowerBy(PowerScale),
    Fixed(FixedDamage),
    /// Each hit has the first one's power more than the last.
    Rising,
    OnlyIf(Predicate),
    /// The move has another accuracy, or never misses if that is `None`.
    Accuracy(Option<u8>, Predicate),
    /// The move takes an action to get ready, while the predicate holds.
    Charge(Option<Hideout>, Predicate),
    Recharge,
    /// The move repeats for some turns and then confuses the user.
    Rampage,
    Reaches(Hideout),
    HitsStat(Stat),
    UsesFoeAttack,
    IgnoresFoeStages,
    AlwaysCrits,
    /// The move leaves the target at least 1 health.
    Spares,
    /// The user loses this share of full health on a miss.
    Crash(Ratio),
    /// The user faints, hit or miss.
    Explodes,
    BreaksGuard,
    BreaksScreens,
    /// The move passes the sleep gate, and fails when awake.
    WhileAsleep,
    StrongAgainst(Type),
    AlsoType(Type),
    Typeless,
    WeatherType,
    /// The set names the type, as in `Hidden Power [Ice]`.
    ChosenType,
    /// The order may repeat the stage changes, at their price, as in `Double Team (3)`.
    Stackable,
}
