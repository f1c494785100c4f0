//! The kernel's two kinds of value: a set of lanes, and a column with a number for each lane.
//!
//! Vector instructions appear only here and in `rolls`. Everything else is ordinary code over these two.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32};
use fearless_simd_macros::simd;

use crate::scenario::policy::Band;

/// Battles that are played side by side: one for each bit of a word.
pub const WIDTH: usize = u64::BITS as usize;

/// Some of the battles under way. It also carries the proof that the processor has the instruction set `S`, which is why
/// it comes first among the arguments of a `#[simd]` function.
#[derive(Clone, Copy)]
pub struct Lanes<S> {
    bits: u64,
    simd: S,
}

impl<S: Simd> ExtractToken for Lanes<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.simd
    }
}

macro_rules! set_operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.bits, other.bits);
                Self { bits: $bits, ..self }
            }
        }

        impl<S: Simd> $assign_trait for Lanes<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |left, right| left & right);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |left, right| left | right);
set_operator!(Sub::sub, SubAssign::sub_assign, |left, right| left & !right);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn all(simd: S) -> Self {
        Self { bits: u64::MAX, simd }
    }

    #[inline(always)]
    pub fn none(self) -> Self {
        self.only_if(false)
    }

    #[inline(always)]
    pub fn only_if(self, is_so: bool) -> Self {
        Self { bits: if is_so { self.bits } else { 0 }, ..self }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.bits != 0
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.bits.count_ones().into()
    }

    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.bits >> lane & 1 == 1
    }

    /// The lowest lane of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        self.bits.trailing_zeros() as usize % WIDTH
    }

    /// Moves those of `part` out of this set, and returns them.
    #[inline(always)]
    pub fn take(&mut self, part: Self) -> Self {
        let taken = *self & part;
        *self -= part;
        taken
    }

    /// Those that are inside `other` if `is_in`, and else those outside it.
    #[inline(always)]
    pub fn by(self, other: Self, is_in: bool) -> Self {
        if is_in { self & other } else { self - other }
    }

    #[inline(always)]
    pub fn filter(self, mut keeps: impl FnMut(usize) -> bool) -> Self {
        Self { bits: self.into_iter().fold(0, |bits, lane| bits | u64::from(keeps(lane)) << lane), ..self }
    }

    /// Those for which a comparison of all lanes, in two halves, holds.
    #[inline(always)]
    pub(super) fn matching(self, [low, high]: [mask16x32<S>; 2]) -> Self {
        Self { bits: self.bits & low.narrow(high).to_bitmask(), ..self }
    }

    #[inline(always)]
    fn masks(self) -> [mask16x32<S>; 2] {
        [mask16x32::from_bitmask(self.simd, self.bits), mask16x32::from_bitmask(self.simd, self.bits >> HALF)]
    }
}

impl<S> IntoIterator for Lanes<S> {
    type Item = usize;
    type IntoIter = EachLane;

    #[inline(always)]
    fn into_iter(self) -> EachLane {
        EachLane(self.bits)
    }
}

pub struct EachLane(u64);

impl Iterator for EachLane {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}

const HALF: usize = WIDTH / 2;

/// A value beyond a column's range acts as the nearest one inside it.
#[inline(always)]
fn narrowed(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column([[i16; HALF]; 2]);

/// Replaces each `$value` of a column by `$new`, given the `$mask` of the lanes that are meant.
macro_rules! update {
    ($column:expr, $lanes:ident, |$value:ident, $mask:ident, $half:pat_param| $new:expr) => {
        for (half, $mask) in $lanes.masks().into_iter().enumerate() {
            let ($value, $half) = ($column.half($lanes, half), half);
            $new.store_array(&mut $column.0[half]);
        }
    };
}

impl Column {
    pub const ZERO: Self = Self([[0; HALF]; 2]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> i16 {
        self.0.as_flattened()[lane]
    }

    #[inline(always)]
    pub(super) fn half<S: Simd>(&self, lanes: Lanes<S>, half: usize) -> i16x32<S> {
        i16x32::load_array_ref(lanes.simd, &self.0[half])
    }

    #[simd]
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, lanes: Lanes<S>, value: i32) {
        update!(self, lanes, |old, mask, _| mask.select(i16x32::splat(lanes.simd, narrowed(value)), old));
    }

    #[simd]
    #[inline(always)]
    pub fn copy<S: Simd>(&mut self, lanes: Lanes<S>, other: &Self) {
        update!(self, lanes, |old, mask, half| mask.select(other.half(lanes, half), old));
    }

    /// The caller keeps the sum in range.
    #[simd]
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, lanes: Lanes<S>, amount: i16) {
        update!(self, lanes, |old, mask, _| (old + (mask.to_vector() & amount)));
    }

    /// Lowers values that are not negative, down to 0 at most.
    #[simd]
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, lanes: Lanes<S>, amount: i32) {
        let amount = narrowed(amount);
        update!(self, lanes, |old, mask, _| old
            .cast_unsigned()
            .saturating_sub((mask.to_vector() & amount).cast_unsigned())
            .cast_signed());
    }

    #[simd]
    #[inline(always)]
    pub fn minus<S: Simd>(&self, lanes: Lanes<S>, other: &Self) -> Self {
        let (low, high) = (self.half(lanes, 0) - other.half(lanes, 0), self.half(lanes, 1) - other.half(lanes, 1));
        Self([low.to_array(), high.to_array()])
    }

    /// Exact for any limit, since no column holds the least 16-bit number.
    #[simd]
    #[inline(always)]
    pub fn above<S: Simd>(&self, lanes: Lanes<S>, limit: i32) -> Lanes<S> {
        let limit = narrowed(limit);
        lanes.matching([self.half(lanes, 0).simd_gt(limit), self.half(lanes, 1).simd_gt(limit)])
    }

    #[inline(always)]
    pub fn at_most<S: Simd>(&self, lanes: Lanes<S>, limit: i32) -> Lanes<S> {
        lanes - self.above(lanes, limit)
    }

    #[simd]
    #[inline(always)]
    pub fn equal<S: Simd>(&self, lanes: Lanes<S>, value: i16) -> Lanes<S> {
        lanes.matching([self.half(lanes, 0).simd_eq(value), self.half(lanes, 1).simd_eq(value)])
    }

    #[inline(always)]
    pub fn within<S: Simd>(&self, lanes: Lanes<S>, Band { low, high }: Band) -> Lanes<S> {
        let lanes = if low == i32::MIN { lanes } else { self.above(lanes, low - 1) };
        if high == i32::MAX { lanes } else { self.at_most(lanes, high) }
    }

    /// Takes out of `rest` the lanes that share one value. Looping over these lets a rule be worked out on plain numbers.
    #[inline(always)]
    pub fn next_group<S: Simd>(&self, rest: &mut Lanes<S>) -> Option<(i16, Lanes<S>)> {
        if !rest.any() {
            return None;
        }
        let value = self.get(rest.first());
        Some((value, rest.take(self.equal(*rest, value))))
    }
}
