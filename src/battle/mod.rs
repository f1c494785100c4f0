//! The general engine plays a battle from one decision to the next.
//!
//! A `Position` says who must decide and what they may order, and `Battle::step` takes their orders and rolls dice
//! until the next decision. The engine reads no policy: scripts, lists, forecasts and `exact` are its clients.
//!
//! Dice and observer are type parameters, so the same code serves runs, replays, forecasts and tests.
//! `RARE` guards every mechanism that a common duel lacks, so that such a duel is compiled without them.

mod abilities;
mod action;
pub mod amounts;
mod attempt;
mod calling;
mod canonical;
mod checkpoint;
mod conditions;
mod decider;
mod decision;
mod dice;
mod effects;
mod event;
mod field;
mod follow_ups;
mod forecast;
mod formulas;
mod gates;
mod guards;
mod health;
mod items;
mod layout;
mod legal;
mod marks;
mod memo;
mod memory;
mod outlook;
mod position;
mod pp;
mod rare_effects;
mod rare_turn;
mod replica;
mod residual;
mod restrictions;
mod round;
mod seating;
mod shapes;
mod stages;
mod standing;
mod state;
mod strike;
mod substitution;
mod switching;
mod teams;
#[cfg(test)]
pub mod tests;
mod triggers;
mod turn;
mod turn_order;

use std::ops::{ControlFlow, Deref, DerefMut};

pub use canonical::Canonicalizer;
pub use checkpoint::Checkpoint;
pub use decider::Decider;
pub use decision::{Decision, Reply};
pub use dice::{DICE_LAYOUT, Dice, Likely, PARTS_PER_MOVE, Purpose, Roll, Roller, Seeded, Stream, mix};
pub use event::*;
pub use layout::{Duel, DuelState, Layout, StateOf, Teams};
pub use position::{Position, Task, dispatch};
pub use replica::Replica;
pub use state::{Busy, Commitment, Fighter, MAX_ACTIONS_PER_ROUND, OwnedState, RoundOrders, Slot, State, Volatiles};
pub use triggers::ClauseAddress;

use crate::dex::Hook;
use crate::matchup::formula::{Occasion, Origin, Side};
use crate::matchup::{Chance, Id, Ids, Matchup, Move, MoveIndex, Order, OrderKind};
use crate::scenario::MAX_SLOTS;
use attempt::{Attempt, Route};
use memo::{Memo, Query};
use triggers::{Act, Cue};

/// A step ends either at the next decision or with the battle.
pub type Flow = ControlFlow<Outcome>;

/// A battle is a position under way. It dereferences to that position, whose methods are those that only ask.
pub struct Battle<'m, D, O, L: Layout, const RARE: bool> {
    pub position: Position<'m, L, RARE>,
    speeds: turn_order::SpeedCache,
    /// This flag is set when someone may have run out of health or energy, which spares a check after every turn.
    may_be_over: bool,
    /// A volatile that is given to a Pokémon off the field lands here, and is never read.
    discarded: Volatiles,
    /// This many effects and calls are under way, each set off by the one before.
    depth: u8,
    /// The move of this turn has come to nothing through no failing of its own.
    is_excused: bool,
    dice: D,
    pub observer: O,
}

impl<'m, D, O, L: Layout, const RARE: bool> Deref for Battle<'m, D, O, L, RARE> {
    type Target = Position<'m, L, RARE>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.position
    }
}

impl<D, O, L: Layout, const RARE: bool> DerefMut for Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.position
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// A team battle can stop for a decision between a faint and its check, so it begins by assuming one.
    #[inline(always)]
    pub fn new(position: Position<'m, L, RARE>, dice: D, observer: O) -> Self {
        let (speeds, discarded) = (Default::default(), Volatiles::NONE);
        let mut battle =
            Self { position, speeds, may_be_over: !L::DUEL, discarded, depth: 0, is_excused: false, dice, observer };
        battle.note_speeds();
        battle
    }

    #[inline(always)]
    fn volatiles_mut(&mut self, id: Id) -> &mut Volatiles {
        if L::DUEL || self.on_field().contains(id) { &mut self.slot_mut(id).volatiles } else { &mut self.discarded }
    }

    #[inline(always)]
    fn for_each_active(&mut self, mut act: impl FnMut(&mut Self, Id)) {
        if L::DUEL {
            act(self, Id(0));
            act(self, Id(1));
        } else {
            self.state.active.iter().for_each(|id| act(self, id));
        }
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event, self.position.fighters());
    }

    #[inline(always)]
    fn chance(&mut self, roller: Roller, purpose: Purpose, chance: Chance) -> bool {
        let roll = self.address(roller, purpose);
        let success = self.dice.chance(roll, chance);
        self.see(Event::Rolled { who: roller.who, roll, chance, face: self.dice.face(roll), success });
        success
    }

    #[inline(always)]
    fn pick(&mut self, roller: Roller, purpose: Purpose, choices: usize) -> usize {
        self.decider().pick(roller, purpose, choices)
    }

    #[inline(always)]
    fn pick_from<T: Copy>(&mut self, roller: Roller, purpose: Purpose, choices: &[T]) -> T {
        choices[self.pick(roller, purpose, choices.len())]
    }

    fn die(&mut self, roller: Roller, purpose: Purpose, faces: u8) -> u8 {
        self.pick(roller, purpose, faces.into()) as u8 + 1
    }
}
