//! Facts are what a policy's conditions can ask.

use crate::dex::{Category, Conditions, Cover, Hazard, Room, Stat, Weather};
use crate::files::names::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Me,
    Foe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Health,
    Energy,
    Stage(Stat),
    /// This gauge counts the turns since the Pokémon entered the field.
    Turns,
    /// This gauge and the next two count over the whole battle.
    Chills,
    Recoveries,
    Switches,
}

/// A band holds the values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub low: i32,
    pub high: i32,
}

impl Band {
    pub const ANY: Self = Self { low: i32::MIN, high: i32::MAX };

    pub fn narrow_to(&mut self, other: Self) {
        *self = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
    }

    pub fn under(limit: i32) -> Self {
        Self { low: i32::MIN, high: limit - 1 }
    }

    pub fn over(limit: i32) -> Self {
        Self { low: limit + 1, high: i32::MAX }
    }

    pub fn exactly(value: i32) -> Self {
        Self { low: value, high: value }
    }

    /// Returns the same comparison with another number.
    pub fn shifted(self, by: i32) -> Self {
        let shift = |bound: i32| if matches!(bound, i32::MIN | i32::MAX) { bound } else { bound + by };
        Self { low: shift(self.low), high: shift(self.high) }
    }

    #[inline(always)]
    pub fn holds(self, value: i32) -> bool {
        self.low <= value && value <= self.high
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderPattern {
    Move(Name),
    Category(Category),
    Attack,
    Combination,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Gauge(Subject, Gauge, Band),
    Under(Subject, Conditions),
    Covered(Subject, Cover),
    Hazard(Subject, Hazard),
    /// The name is a label or a species.
    Is(Subject, Name),
    LastMove(Subject, Name),
    Faster(Subject),
    /// `None` is clear weather.
    Weather(Option<Weather>),
    Room(Room),
    /// The band is of the action's place in its round, counted from 1.
    Action(Band),
    Round(Band),
    OrdersFirst,
    /// Neither this nor its negation is met while the foe's order is unknown.
    FoeOrders(OrderPattern),
    /// The line's order would faint the foe with its fewest hits and no crit.
    KnocksOut,
    /// The user would have energy left after the line's order.
    Affordable,
    /// The line's order meets no immunity, held status or other sure failure.
    Works,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub fact: Fact,
    pub holds: bool,
}

#[expect(clippy::wrong_self_convention, reason = "these state a fact, and ask nothing")]
impl Fact {
    pub fn is_so(self) -> Test {
        Test { fact: self, holds: true }
    }

    pub fn is_not_so(self) -> Test {
        Test { fact: self, holds: false }
    }
}
