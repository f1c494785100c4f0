//! An attempt is a move on its way to one target.

use super::Roller;
use crate::matchup::{Id, Move, MoveIndex};

/// An attempt is two words, so that it is passed in registers. A struct of its small fields would be written byte by
/// byte and copied word by word, and the processor stalls at each such copy.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'m> {
    pub compiled: &'m Move,
    fields: u64,
}

/// A route says how a move came to be on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Used,
    /// The move was turned back or snatched, which cannot happen to it again.
    Taken,
    /// The move was sent some actions ago, and its user may have left the field.
    Delayed,
    /// No move is in the air. The attempt only names two Pokémon.
    Idle,
}

/// A field is the place of its lowest bit, and its number of bits.
type Field = (u32, u32);
const USER: Field = (0, 8);
const TARGET: Field = (8, 8);
const HITS: Field = (16, 4);
const SPREAD: Field = (20, 1);
const ROUTE: Field = (21, 2);
/// This field is one more than the roll, or 0 before it.
const POWER_ROLL: Field = (24, 8);
const PART: Field = (32, 32);

impl<'m> Attempt<'m> {
    #[inline(always)]
    pub fn new(user: Id, compiled: &'m Move, target: Id) -> Self {
        Self { compiled, fields: 0 }.with(USER, user.0.into()).at(target).with_hits(compiled.fewest_hits)
    }

    #[inline(always)]
    fn get(self, (lowest, bits): Field) -> u32 {
        (self.fields >> lowest & ((1 << bits) - 1)) as u32
    }

    #[inline(always)]
    fn with(self, (lowest, bits): Field, value: u32) -> Self {
        let mask = ((1 << bits) - 1) << lowest;
        Self { fields: self.fields & !mask | u64::from(value) << lowest & mask, ..self }
    }

    #[inline(always)]
    pub fn user(self) -> Id {
        Id(self.get(USER) as u8)
    }

    #[inline(always)]
    pub fn target(self) -> Id {
        Id(self.get(TARGET) as u8)
    }

    #[inline(always)]
    pub fn index(self) -> MoveIndex {
        self.compiled.index
    }

    /// Returns the user, the move and the target, as events name them.
    #[inline(always)]
    pub fn names(self) -> (Id, MoveIndex, Id) {
        (self.user(), self.index(), self.target())
    }

    #[inline(always)]
    pub fn hits(self) -> u8 {
        self.get(HITS) as u8
    }

    /// Says whether the move is striking several Pokémon.
    #[inline(always)]
    pub fn is_spread(self) -> bool {
        self.get(SPREAD) == 1
    }

    #[inline(always)]
    pub fn route(self) -> Route {
        [Route::Used, Route::Taken, Route::Delayed, Route::Idle][self.get(ROUTE) as usize]
    }

    #[inline(always)]
    pub fn power_roll(self) -> Option<u8> {
        (self.get(POWER_ROLL) as u8).checked_sub(1)
    }

    #[inline(always)]
    pub fn part(self) -> u32 {
        self.get(PART)
    }

    #[inline(always)]
    pub fn roller(self) -> Roller {
        Roller { who: self.user(), part: self.part(), index: 0 }
    }

    /// Returns one number for all but the move and the part, which only the dice go by.
    #[inline(always)]
    pub fn code(self) -> u32 {
        self.fields as u32
    }

    #[inline(always)]
    pub fn at(self, target: Id) -> Self {
        self.with(TARGET, target.0.into())
    }

    #[inline(always)]
    pub fn with_hits(self, hits: u8) -> Self {
        self.with(HITS, hits.into())
    }

    #[inline(always)]
    pub fn spread_if(self, is_spread: bool) -> Self {
        self.with(SPREAD, is_spread.into())
    }

    #[inline(always)]
    pub fn by(self, route: Route) -> Self {
        self.with(ROUTE, route as u32)
    }

    pub fn with_power_roll(self, roll: u8) -> Self {
        self.with(POWER_ROLL, u32::from(roll) + 1)
    }

    #[inline(always)]
    pub fn in_part(self, part: u32) -> Self {
        self.with(PART, part)
    }
}
