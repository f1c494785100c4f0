//! An effect is something that a move does once it has landed, or that an entry does on an event.

use super::{
    Condition, Conditions, Cover, Guard, Hazard, MarkId, Mention, Predicate, Room, Stages, Stats, Type, Weather,
};
use crate::files::names::named_enum;
use crate::ratio::Ratio;

named_enum! {
    /// A recipient is told from the user of a move, or the holder of an entry. Only `team` includes the bench.
    pub enum Recipient {
        #[strum(serialize = "self")]
        User,
        /// The foe is the target of the move, or the other party to the event.
        Foe,
        Team,
        All,
        Foes,
        /// The allies do not include the user, and the side does.
        Allies,
        Side,
        Others,
        FoeAllies,
    }
}

named_enum! {
    /// A pool is where a calling move finds the move that it calls.
    pub enum Pool {
        Own,
        Party,
        /// The pool has every move with the flag `metronome`.
        Any,
        /// The pool has the last move that anyone used.
        Last,
        FoeLast,
        FoeNext,
    }
}

named_enum! {
    /// A bequest is what a Pokémon that switches itself out leaves to the next.
    pub enum Bequest { Nothing, Passing, LeavingSubstitute }
}

named_enum! {
    /// A type source is where a Pokémon takes its new type from.
    pub enum TypeSource {
        /// The type is that of the move in the air.
        Move,
        FirstMove,
        OtherMove,
        Foe,
        /// The type is any that resists the foe's last move.
        Resistant,
    }
}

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
    Call(Pool),
    CallNamed(Mention),
    SwitchOut(Bequest),
    ForceOut,
    Mark(Recipient, MarkId),
    Unmark(Recipient, MarkId),
    /// The user gets the mark, with its best stat's number from 1 as the level.
    MarkBestStat(MarkId),
    /// The recipient loses a share of full health, as indirect damage.
    Hurt(Recipient, Ratio),
    HealFully(Recipient),
    /// The user regains what this share of the foe's full health would be to the foe.
    HealAsFoe(Ratio),
    /// The user regains a share of the health that its hit removed. Unlike drain, nothing scales or sours it.
    Absorb(Ratio),
    /// The foe loses the health that its hit removed.
    ReturnHit,
    /// The foe gets the condition that the user has just gained.
    InflictGained,
    /// The user's major status moves to the foe.
    PassStatus,
    /// The foe traps the user.
    TrapBack,
    /// The user's stat, drawn from those marked, rises this far.
    RandomStage(i8, Stages),
    BestStage(i8),
    /// One of the marked stats rises two stages, and another falls one.
    ShuffleStages(Stages),
    CopyAllyStages,
    ClearDrops,
    Item(ItemEffect),
    Ability(AbilityEffect),
    Shape(ShapeEffect),
    /// The user's entry works once in a battle, and this uses it up.
    Spend,
    /// The move becomes the foe's last one, until its user leaves the field or for good.
    Mimic {
        lasts: bool,
    },
    DrainPp(u8),
    MoveNext(Recipient),
    MoveLast(Recipient),
    /// The recipient falls out of the sky, and stops floating.
    BringDown(Recipient),
    EndTerrain,
    ClearScreens,
    SwapSides,
    /// A delayed attack strikes.
    ReleaseAttack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemEffect {
    Remove(Recipient),
    /// The holder uses its item up, if the rest of the clause would do anything.
    Consume,
    Steal,
    Give,
    Swap,
    /// The recipient's berry is eaten at once, by the user where the recipient is its foe.
    EatBerry(Recipient),
    Fling,
    Restore,
    RestoreBerry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbilityEffect {
    Set(Mention),
    /// The foe gets the user's ability, or any other recipient gets the foe's.
    Copy(Recipient),
    Trace,
    Spread,
    Swap,
}

/// A shape effect changes the user's types, stats or form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeEffect {
    Become(Type),
    BecomeLike(TypeSource),
    LoseType(Type),
    Form(Mention),
    SwapForms([Mention; 2]),
    Transform,
    /// The stats that are not 0 here are swapped with the foe's, averaged with them, or swapped with each other.
    SwapStats(Stats),
    SplitStats(Stats),
    SwapOwnStats(Stats),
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
            | HealFully(recipient)
            | Hurt(recipient, _)
            | Mark(recipient, _)
            | Unmark(recipient, _)
            | MoveNext(recipient)
            | MoveLast(recipient)
            | BringDown(recipient)
            | Item(ItemEffect::Remove(recipient) | ItemEffect::EatBerry(recipient))
            | Ability(AbilityEffect::Copy(recipient))
            | ResetStages(recipient) => recipient,
            InflictOneOf(_) | PainSplit | InvertStages | SwapStages(_) | AddType(_) | SetType(_) | ForceOut => {
                Recipient::Foe
            }
            ReturnHit | InflictGained | PassStatus | TrapBack | DrainPp(_) | Mimic { .. } => Recipient::Foe,
            Item(ItemEffect::Steal | ItemEffect::Give | ItemEffect::Swap) => Recipient::Foe,
            Ability(AbilityEffect::Set(_) | AbilityEffect::Spread | AbilityEffect::Swap) => Recipient::Foe,
            Shape(ShapeEffect::Transform | ShapeEffect::SwapStats(_) | ShapeEffect::SplitStats(_)) => Recipient::Foe,
            _ => Recipient::User,
        }
    }

    /// Says whether the effect is what a clause pays for its other effects.
    pub fn is_cost(self) -> bool {
        matches!(self, Self::Item(ItemEffect::Consume) | Self::Spend)
    }

    /// Says whether the effect makes sense only as part of a move that was ordered.
    pub fn needs_a_move(self) -> bool {
        use Effect::*;
        matches!(
            self,
            Drain(_) | Recoil(_) | Chill | Rest | Substitute(_) | Guard(_) | Call(_) | CallNamed(_) | Mimic { .. }
        )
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
