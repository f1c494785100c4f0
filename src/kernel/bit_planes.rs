//! Bit planes gather a small number for each lane, so that one pass over a column serves many groups.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::column::Column;
use super::lanes::Lanes;

const BITS: usize = u8::BITS as usize;

/// Each bit of the number has the lanes in which it is set.
pub struct BitPlanes<S: Simd> {
    bits: [Lanes<S>; BITS],
    pub most: u8,
}

impl<S: Simd> BitPlanes<S> {
    #[inline(always)]
    pub fn new(none: Lanes<S>) -> Self {
        Self { bits: [none; BITS], most: 0 }
    }

    /// Gives an amount to lanes that have none yet.
    #[inline(always)]
    pub fn set(&mut self, lanes: Lanes<S>, mut amount: u8) {
        self.most = self.most.max(amount);
        while amount != 0 {
            self.bits[amount.trailing_zeros() as usize % BITS] |= lanes;
            amount &= amount - 1;
        }
    }

    /// Each byte of the eight sets is a square of bits. Turning it over gives the amounts of two of a column's rows.
    #[simd]
    pub fn write(&self, _token: Lanes<S>, column: &mut Column) {
        let mut rows = [self.bits[0].0; BITS];
        for (row, lanes) in rows.iter_mut().zip(&self.bits) {
            *row = lanes.0;
        }
        macro_rules! swap_corners {
            ($step:literal, $mask:literal: $($row:literal)+) => {$(
                let differing = ((rows[$row] >> $step) ^ rows[$row + $step]) & $mask;
                rows[$row + $step] ^= differing;
                rows[$row] ^= differing << $step;
            )+};
        }
        swap_corners!(4, 0x0f0f: 0 1 2 3);
        swap_corners!(2, 0x3333: 0 1 4 5);
        swap_corners!(1, 0x5555: 0 2 4 6);
        for (row, pair) in rows.into_iter().enumerate() {
            column.set_row(row, (pair & 0xff).cast_signed());
            column.set_row(row + BITS, (pair >> 8).cast_signed());
        }
    }
}
