//! `Lanes` is a set of the battles under way, as one bit each in a vector.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

/// The kernel plays this many battles side by side.
pub const WIDTH: usize = 512;
const WORD: usize = u64::BITS as usize;

/// A set of lanes also carries the proof that the processor has the instruction set `S`, which is why it comes first
/// among the arguments of a `#[simd]` function.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub(super) u16x32<S>);

impl<S: Simd> ExtractToken for Lanes<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.0.token()
    }
}

macro_rules! set_operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.0, other.0);
                Self($bits)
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
        Self(u16x32::splat(simd, u16::MAX))
    }

    #[inline(always)]
    pub fn none(self) -> Self {
        Self(u16x32::splat(self.token(), 0))
    }

    #[inline(always)]
    pub fn only_if(self, is_so: bool) -> Self {
        if is_so { self } else { self.none() }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.simd_eq(0).any_false()
    }

    #[inline(always)]
    fn words(self) -> [u64; WIDTH / WORD] {
        self.0.bitcast::<u64x8<S>>().to_array()
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.words().into_iter().map(u64::count_ones).sum::<u32>().into()
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        self.0.as_array()[lane % WIDTH / 16] >> (lane % 16) & 1 == 1
    }

    /// Returns the lowest lane of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        let words = self.0.bitcast::<u64x8<S>>();
        let word = words.simd_eq(0).to_bitmask().trailing_ones() as usize % (WIDTH / WORD);
        word * WORD + words[word].trailing_zeros() as usize % WORD
    }

    /// Moves those of `part` out of this set, and returns them.
    #[inline(always)]
    pub fn take(&mut self, part: Self) -> Self {
        let taken = *self & part;
        *self -= part;
        taken
    }

    /// Takes these lanes out of each of some sets.
    #[inline(always)]
    pub fn leave(self, sets: &mut [Self]) {
        for set in sets {
            *set -= self;
        }
    }

    /// Returns the lanes that are inside `other` if `is_in`, and else those outside it.
    #[inline(always)]
    pub fn by(self, other: Self, is_in: bool) -> Self {
        if is_in { self & other } else { self - other }
    }

    #[inline(always)]
    pub fn filter(self, keeps: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; WIDTH / WORD];
        self.for_each(|lane| words[lane / WORD] |= u64::from(keeps(lane)) << (lane % WORD));
        Self(u64x8::load_array(self.token(), words).bitcast())
    }

    /// Returns the lowest `count` lanes.
    #[inline(always)]
    pub fn lowest(self, mut count: usize) -> Self {
        let mut words = self.words();
        for word in &mut words {
            while word.count_ones() as usize > count {
                *word ^= 1 << word.ilog2();
            }
            count -= word.count_ones() as usize;
        }
        Self(u64x8::load_array(self.token(), words).bitcast())
    }

    /// Does what `for_each` does, for a sparse set.
    /// A loop over set bits mispredicts at the end of each word, and this loop only at the end of the set.
    #[inline(always)]
    pub fn for_each_sparse(self, mut visit: impl FnMut(usize)) {
        let mut filled = (!self.0.bitcast::<u64x8<S>>().simd_eq(0)).to_bitmask();
        let mut words = self.words();
        while filled != 0 {
            let number = filled.trailing_zeros() as usize % (WIDTH / WORD);
            let word = &mut words[number];
            let lane = number * WORD + word.trailing_zeros() as usize % WORD;
            *word &= word.wrapping_sub(1);
            filled &= filled - u64::from(*word == 0);
            visit(lane);
        }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        let words = self.0.bitcast::<u64x8<S>>();
        let mut filled = (!words.simd_eq(0)).to_bitmask();
        while filled != 0 {
            let number = filled.trailing_zeros() as usize % (WIDTH / WORD);
            let mut word = words[number];
            filled &= filled - 1;
            while word != 0 {
                visit(number * WORD + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}
