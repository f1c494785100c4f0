//! A column has a 16-bit number for each lane, which is changed and compared with vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32, u16x32};
use fearless_simd_macros::simd;

use super::lanes::{Lanes, WIDTH};
use crate::scenario::policy::Band;

pub const ROWS: usize = u16::BITS as usize;
const ACROSS: usize = WIDTH / ROWS;

/// Row `r` holds the lanes that are bit `r` of each of a set's 32 numbers. A row's mask is then two shifts of the set
/// away, and a comparison becomes a set again without leaving the vector registers.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column([[i16; ACROSS]; ROWS]);

/// A value beyond a column's range acts as the nearest one inside it.
#[inline(always)]
fn narrowed(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// Returns all ones in a row's lanes that are in the set.
#[inline(always)]
fn mask<S: Simd>(lanes: Lanes<S>, row: usize) -> i16x32<S> {
    (lanes.0.cast_signed() << (ROWS - 1 - row) as u32) >> 15
}

/// `small_amounts` takes no greater amount than this.
const SMALL: i32 = 1 << 8;

/// Returns an amount in a row's lanes that are in the set, a step quicker than by `mask`: any of a number's top 8 bits
/// is at least the amount, so the lesser of the two is the amount or 0.
#[inline(always)]
fn small_amounts<S: Simd>(lanes: Lanes<S>, row: usize, amount: u16) -> u16x32<S> {
    (if row < 8 { lanes.0 << 8 } else { lanes.0 } & (1 << (row | 8))).min(amount)
}

/// Gives each row the value `$new`, from its `$old` one and its `$mask`.
/// The rows are spelled out, since a loop would be left rolled up, and its shifts and bits would not be constants.
macro_rules! update {
    ($column:ident, $lanes:ident, |$row:ident, $old:ident, $mask:ident| $new:expr) => {
        update!($column, $lanes, |$row, $old, $mask| $new; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($column:ident, $lanes:ident, |$row:ident, $old:ident, $mask:ident| $new:expr; $($number:literal)+) => {{$(
        let $row = $number;
        let ($old, $mask) = ($column.row($lanes, $row), mask($lanes, $row));
        $new.store_array(&mut $column.0[$row]);
    )+}};
}

/// Gives the lanes in which a comparison of each row holds.
macro_rules! matching {
    ($lanes:ident, |$row:ident| $comparison:expr) => {{
        let mut bits = i16x32::splat($lanes.token(), 0);
        for $row in (0..ROWS).rev() {
            bits = bits + bits - $comparison.to_vector();
        }
        $lanes & Lanes(bits.cast_unsigned())
    }};
}

impl Column {
    pub const ZERO: Self = Self([[0; ACROSS]; ROWS]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> i16 {
        self.0[lane % ROWS][lane / ROWS % ACROSS]
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, value: i16) {
        self.0[lane % ROWS][lane / ROWS % ACROSS] = value;
    }

    /// Returns a lane's value, and leaves 0 in its place.
    #[inline(always)]
    pub fn take(&mut self, lane: usize) -> i16 {
        std::mem::take(&mut self.0[lane % ROWS][lane / ROWS % ACROSS])
    }

    #[inline(always)]
    pub(super) fn row<S: Simd>(&self, lanes: Lanes<S>, row: usize) -> i16x32<S> {
        i16x32::load_array_ref(lanes.token(), &self.0[row])
    }

    #[inline(always)]
    pub(super) fn set_row<S: Simd>(&mut self, row: usize, values: i16x32<S>) {
        values.store_array(&mut self.0[row]);
    }

    /// Lowers every lane by the other column's value, down to 0 at most. Neither may be negative.
    #[inline(always)]
    pub fn lower_all<S: Simd>(&mut self, token: Lanes<S>, amounts: &Self) {
        for row in 0..ROWS {
            let left = self.row(token, row).cast_unsigned().saturating_sub(amounts.row(token, row).cast_unsigned());
            self.set_row(row, left.cast_signed());
        }
    }

    /// Adds the other column to every lane. The caller must keep the sums in range.
    #[inline(always)]
    pub fn add_all<S: Simd>(&mut self, token: Lanes<S>, amounts: &Self) {
        for row in 0..ROWS {
            self.set_row(row, self.row(token, row) + amounts.row(token, row));
        }
    }

    #[simd]
    pub fn set<S: Simd>(&mut self, lanes: Lanes<S>, value: i32) {
        let value = i16x32::splat(lanes.token(), narrowed(value));
        update!(self, lanes, |row, old, mask| mask16x32::from_vector(mask).select(value, old));
    }

    #[simd]
    pub fn copy<S: Simd>(&mut self, lanes: Lanes<S>, other: &Self) {
        update!(self, lanes, |row, old, mask| mask16x32::from_vector(mask).select(other.row(lanes, row), old));
    }

    /// Adds an amount in some lanes. The caller must keep the sum in range.
    #[simd]
    pub fn add<S: Simd>(&mut self, lanes: Lanes<S>, amount: i16) {
        if (0..=SMALL).contains(&amount.into()) {
            update!(self, lanes, |row, old, _mask| (old + small_amounts(lanes, row, amount as u16).cast_signed()));
        } else {
            update!(self, lanes, |row, old, mask| (old + (mask & amount)));
        }
    }

    /// Lowers values that are not negative, down to 0 at most.
    #[simd]
    pub fn lower<S: Simd>(&mut self, lanes: Lanes<S>, amount: i32) {
        if amount > SMALL {
            self.wear_down(lanes, narrowed(amount));
            return;
        }
        update!(self, lanes, |row, old, _mask| {
            old.cast_unsigned().saturating_sub(small_amounts(lanes, row, amount as u16)).cast_signed()
        });
    }

    /// Lowers values as `lower` does, and returns the lanes that are then at 0.
    #[simd]
    pub fn wear_down<S: Simd>(&mut self, lanes: Lanes<S>, amount: i16) -> Lanes<S> {
        if i32::from(amount) > SMALL {
            update!(self, lanes, |row, old, mask| {
                old.cast_unsigned().saturating_sub((mask & amount).cast_unsigned()).cast_signed()
            });
        } else {
            update!(self, lanes, |row, old, _mask| {
                old.cast_unsigned().saturating_sub(small_amounts(lanes, row, amount as u16)).cast_signed()
            });
        }
        matching!(lanes, |row| self.row(lanes, row).simd_eq(0))
    }

    #[simd]
    pub fn subtract<S: Simd>(&mut self, lanes: Lanes<S>, other: &Self) {
        update!(self, lanes, |row, old, mask| (old - (mask & other.row(lanes, row))));
    }

    /// Returns the lanes above a limit. It is exact for any limit, since no column holds the least 16-bit number.
    #[simd]
    pub fn above<S: Simd>(&self, lanes: Lanes<S>, limit: i32) -> Lanes<S> {
        lanes - self.at_most(lanes, limit)
    }

    #[simd]
    pub fn at_most<S: Simd>(&self, lanes: Lanes<S>, limit: i32) -> Lanes<S> {
        let Ok(above) = i16::try_from(limit.saturating_add(1)) else { return lanes.only_if(limit > 0) };
        matching!(lanes, |row| self.row(lanes, row).simd_lt(above))
    }

    #[simd]
    pub fn equal<S: Simd>(&self, lanes: Lanes<S>, value: i16) -> Lanes<S> {
        matching!(lanes, |row| self.row(lanes, row).simd_eq(value))
    }

    /// Returns where none of some columns is at 0 or below.
    #[simd]
    pub fn all_positive<S: Simd, const N: usize>(lanes: Lanes<S>, columns: [&Self; N]) -> Lanes<S> {
        matching!(lanes, |row| {
            let mut least = columns[0].row(lanes, row);
            for column in &columns[1..] {
                least = least.min(column.row(lanes, row));
            }
            least.simd_gt(0)
        })
    }

    #[inline(always)]
    pub fn within<S: Simd>(&self, lanes: Lanes<S>, Band { low, high }: Band) -> Lanes<S> {
        let lanes = if low == i32::MIN || !lanes.any() { lanes } else { self.above(lanes, low - 1) };
        if high == i32::MAX || !lanes.any() { lanes } else { self.at_most(lanes, high) }
    }

    /// Takes out of `rest` the lanes that share one value.
    /// Looping over these lets a rule be worked out on plain numbers.
    #[inline(always)]
    pub fn next_group<S: Simd>(&self, rest: &mut Lanes<S>) -> Option<(i16, Lanes<S>)> {
        if !rest.any() {
            return None;
        }
        let value = self.get(rest.first());
        Some((value, rest.take(self.equal(*rest, value))))
    }
}
