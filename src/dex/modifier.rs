//! A modifier is a way in which a move departs from a plain use.

use super::{Category, Hideout, MarkId, Predicate, Stat, Type};
use crate::files::names::named_enum;
use crate::ratio::Ratio;

named_enum! {
    /// A scale is what a move's power is worked out from, as in the games.
    pub enum PowerScale {
        FoeWeight, WeightRatio, Slowness, Swiftness, UserHealth, UserWounds, FoeHealth, UserBoosts, FoeBoosts,
        Fallen, HitsTaken, Item, Berry,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveModifier {
    PowerTimes(Ratio, Predicate),
    PowerBy(PowerScale),
    /// The power is multiplied by the level of a mark on the user or the field.
    PowerByMark(MarkId),
    Fixed(FixedDamage),
    /// Nothing changes the move's accuracy.
    OneHitKo,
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
    /// The move repeats for this many turns, while it keeps landing.
    Repeats(u8),
    /// The attack strikes two actions later, at whoever stands in the target's slot.
    Delayed,
    /// The move strikes a foe just before it leaves the field.
    Pursues,
    /// The move strikes all foes while the predicate holds.
    Spreads(Predicate),
    Reaches(Hideout),
    UsesStat(Stat),
    /// The move is physical where its user's attack is higher than its special attack.
    HigherAttack,
    /// The user takes the target's raised stages before it strikes.
    StealsStages,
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
    /// The move counts as an explosion, though its user may survive it.
    Explosive,
    /// The guard holds however often it has been used in a row.
    Reliable,
    BreaksGuard,
    BreaksScreens,
    /// The move passes the sleep gate, and fails when awake.
    WhileAsleep,
    StrongAgainst(Type),
    AlsoType(Type),
    Typeless,
    WeatherType,
    BerryType,
    UserType,
    /// The set names the type, as in `Hidden Power [Ice]`.
    ChosenType,
    /// The order may repeat the stage changes, at their price, as in `Double Team (3)`.
    Stackable,
}

impl MoveModifier {
    pub fn predicate(&self) -> Option<&Predicate> {
        match self {
            Self::PowerTimes(_, when)
            | Self::OnlyIf(when)
            | Self::Accuracy(_, when)
            | Self::Charge(_, when)
            | Self::Spreads(when) => Some(when),
            _ => None,
        }
    }
}
