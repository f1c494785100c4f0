//! A battle tells its observer what happens as a series of events.

use super::{Fighter, Roll};
pub use crate::dex::Cause;
use crate::dex::{Condition, Cover, Guard, Hazard, Room, Stat, Types, Weather};
use crate::files::names::named_enum;
use crate::matchup::formula::Origin;
use crate::matchup::{AbilitySet, Chance, Form, Id, Mark, MoveIndex, Order};

pub trait Observer {
    /// `fighters` is the state just after the event.
    fn see(&mut self, event: Event, fighters: &[Fighter]);
}

impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event, _: &[Fighter]) {}
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline(always)]
    fn see(&mut self, event: Event, fighters: &[Fighter]) {
        (**self).see(event, fighters);
    }
}

named_enum! {
    /// Each variant is a reason for a condition's episode to end.
    pub enum EndedBy {
        /// A roll let the condition's holder move.
        Roll,
        WoreOff,
        Relief,
        /// A move, an item or a stronger status removed the condition.
        Cured,
        /// The condition's holder or source left the field, or the fight was over.
        Switch,
        Faint,
        BattleEnd,
    }
}

impl EndedBy {
    /// Returns whether the episode might have gone on.
    pub fn cuts_short(self) -> bool {
        matches!(self, Self::Switch | Self::Faint | Self::BattleEnd)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Failure {
    Immune,
    Guarded,
    OutOfReach,
    NoEffect,
    NoTarget,
}

/// A bar is why an order was not even begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bar {
    Condition(Condition),
    /// An ability, an item, a mark or the move itself forbids it.
    Entry(Origin),
    Limit,
    Energy,
    CannotSwitch,
}

/// An expense is what energy was paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expense {
    Move,
    SelfHit,
    Guarding,
    Upkeep,
}

/// A feature is something that lies on the field, or on one team's side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Weather(Weather),
    Room(Room),
    Cover(u8, Cover),
    Hazard(u8, Hazard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `round` and `place` count from 0.
    ActionBegins {
        round: u16,
        place: u8,
    },
    /// The switch phase and the round's orders are over.
    TurnsBegin(u8),
    FightBegins,
    /// The teams give this round's orders in this order.
    Ordering([u8; 4]),
    Committed {
        who: Id,
        place: u8,
        order: Order,
    },
    Substituted {
        who: Id,
        line: u16,
    },
    LineFired {
        who: Id,
        line: u16,
    },
    TurnBegins(Id),
    Rolled {
        who: Id,
        roll: Roll,
        chance: Chance,
        face: Option<u32>,
        success: bool,
    },
    Picked {
        who: Id,
        roll: Roll,
        choices: u32,
        picked: u32,
    },
    TurnLost(Id, Condition),
    Barred(Id, Bar),
    Recharges(Id),
    Charges(Id),
    OutOfPp(Id),
    /// `name` is the id of the move's name.
    Used {
        user: Id,
        index: MoveIndex,
        target: Id,
        hits: u8,
        name: u64,
    },
    Paid {
        who: Id,
        energy: i32,
        expense: Expense,
    },
    Missed {
        user: Id,
        index: MoveIndex,
        target: Id,
    },
    Failed {
        user: Id,
        index: MoveIndex,
        target: Id,
        why: Failure,
    },
    Struck {
        user: Id,
        index: MoveIndex,
        target: Id,
        damage: i32,
        crits: u8,
        on_substitute: bool,
    },
    Hurt {
        who: Id,
        cause: Cause,
        damage: i32,
    },
    Endured(Id),
    Healed {
        who: Id,
        health: i32,
    },
    Chilled {
        who: Id,
        energy: i32,
    },
    Gained(Id, Condition),
    /// A meter, count or grade has moved.
    LevelChanged(Id, Condition),
    Ended(Id, Condition, EndedBy),
    StageChanged {
        who: Id,
        stat: Stat,
        by: i8,
    },
    Guards(Id, Guard),
    TypesChanged(Id, Types),
    ItemGone(Id),
    /// The first Pokémon now holds the item that the second brought.
    ItemGained(Id, Id),
    AbilitiesChanged(Id, AbilitySet),
    FormChanged(Id, Form),
    StatsChanged(Id),
    Learned(Id, MoveIndex),
    PpLost(Id, u8),
    /// The Pokémon will move next, or else last.
    Requeued {
        who: Id,
        is_next: bool,
    },
    /// An entry is about to do something for this Pokémon.
    Triggered(Id, Origin),
    SidesSwapped,
    MarkBegins(Mark),
    MarkEnds(Mark),
    FeatureBegins(Feature),
    FeatureEnds(Feature),
    Withdrew(Id),
    /// The Pokémon is on the field from the start. A common duel has no need to say so.
    Leads(Id),
    Entered(Id),
    Fainted(Id),
    /// A strategy has drawn a choice that it makes `share` times in `total`.
    Mixed {
        who: Id,
        share: u32,
        total: u32,
    },
}

impl Event {
    /// Returns the event as two battles are compared on it: by what happened, and not by the odds, meters or orders
    /// behind it.
    #[inline(always)]
    pub fn as_compared(self) -> Option<Self> {
        let index = MoveIndex::default();
        match self {
            Self::ActionBegins { .. }
            | Self::TurnsBegin(_)
            | Self::TurnBegins(_)
            | Self::Ordering(_)
            | Self::Committed { .. } => None,
            Self::Leads(_)
            | Self::Substituted { .. }
            | Self::LineFired { .. }
            | Self::Rolled { .. }
            | Self::Picked { .. }
            | Self::Mixed { .. }
            | Self::Triggered(..)
            | Self::LevelChanged(..) => None,
            // A move's place in its list depends on what else the policy orders.
            Self::Used { user, target, hits, name, .. } => Some(Self::Used { user, index, target, hits, name }),
            Self::Missed { user, target, .. } => Some(Self::Missed { user, index, target }),
            Self::Failed { user, target, why, .. } => Some(Self::Failed { user, index, target, why }),
            Self::Struck { user, target, damage, crits, on_substitute, .. } => {
                Some(Self::Struck { user, index, target, damage, crits, on_substitute })
            }
            Self::Ended(who, condition, _) => Some(Self::Ended(who, condition, EndedBy::WoreOff)),
            Self::Learned(who, _) => Some(Self::Learned(who, index)),
            Self::TypesChanged(who, _) => Some(Self::TypesChanged(who, Types::empty())),
            other => Some(other),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The team with this number won.
    Won(u8),
    Draw,
    Timeout,
}

impl Verdict {
    /// A team scores 1 for a win, and an even share of 1 where nobody wins.
    pub fn score(self, team: usize, teams: usize) -> f32 {
        match self {
            Self::Won(winner) => f32::from(usize::from(winner) == team),
            Self::Draw | Self::Timeout => 1.0 / teams as f32,
        }
    }
}

named_enum! {
    /// An ending says what the last Pokémon to faint ran out of.
    pub enum Ending {
        Health,
        Energy,
        /// In a draw, one Pokémon ran out of health and another of energy.
        HealthAndEnergy,
        Timeout,
    }
}

impl Ending {
    #[inline(always)]
    pub(super) fn of(by_health: usize, fainted: usize) -> Self {
        match by_health {
            0 => Self::Energy,
            _ if by_health == fainted => Self::Health,
            _ => Self::HealthAndEnergy,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub verdict: Verdict,
    pub ending: Ending,
    /// The battle began this many actions.
    pub actions: u16,
}

impl Outcome {
    /// Judges a duel by the health and energy that each Pokémon has left. Returns `None` while both stand.
    #[inline(always)]
    pub fn of_duel(left: [(i32, i32); 2], actions: u16) -> Option<Self> {
        let (verdict, fainted) = match left.map(|(health, energy)| health <= 0 || energy <= 0) {
            [false, false] => return None,
            [true, true] => (Verdict::Draw, 2),
            [first_is_out, _] => (Verdict::Won(first_is_out.into()), 1),
        };
        let by_health = left.iter().filter(|&&(health, _)| health <= 0).count();
        Some(Self { verdict, ending: Ending::of(by_health, fainted), actions })
    }
}
