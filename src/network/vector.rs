//! A row of weights is kept as plain numbers, and worked on in vector registers.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

const LANES: usize = 16;
const PARTS: usize = 2;
pub const WIDTH: usize = LANES * PARTS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Row(pub(super) [[f32; LANES]; PARTS]);

impl Row {
    pub const ZERO: Self = Self([[0.0; LANES]; PARTS]);
    /// The first hidden unit is always 1, so that a head's first weight is its bias.
    const CONSTANT: Self = Self::ZERO.with_first(1.0);
    const FREE: Self = Self([[1.0; LANES]; PARTS]).with_first(0.0);

    const fn with_first(mut self, value: f32) -> Self {
        self.0[0][0] = value;
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd>([f32x16<S>; PARTS]);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        let mut parts = [f32x16::splat(simd, 0.0); PARTS];
        for (part, lanes) in parts.iter_mut().zip(&row.0) {
            *part = f32x16::load_array_ref(simd, lanes);
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn to_row(self) -> Row {
        let mut row = Row::ZERO;
        for part in 0..PARTS {
            self.0[part].store_array(&mut row.0[part]);
        }
        row
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(f32x16<S>, f32x16<S>) -> f32x16<S>) -> Self {
        for part in 0..PARTS {
            self.0[part] = join(self.0[part], other.0[part]);
        }
        self
    }

    #[inline(always)]
    fn of(self, row: &Row) -> Self {
        Self::load(self.0[0].simd, row)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a + b,
        )
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |a, _| a * factor,
        )
    }

    #[inline(always)]
    fn scaled_by(self, factors: Self) -> Self {
        self.zip(
            factors,
            #[inline(always)]
            |a, b| a * b,
        )
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let products = self.scaled_by(other).0;
        let mut sum = products[0];
        for &part in &products[1..] {
            sum += part;
        }
        sum.reduce_sum()
    }

    /// Keeps the entries whose gate is positive, but for the constant unit's.
    #[inline(always)]
    pub fn gated_by(self, gates: Self) -> Self {
        let zero = f32x16::splat(self.0[0].simd, 0.0);
        self.zip(
            gates,
            #[inline(always)]
            |entry, gate| gate.simd_gt(zero).select(entry, zero),
        )
        .scaled_by(self.of(&Row::FREE))
    }

    #[inline(always)]
    pub fn activated(self) -> Self {
        self.gated_by(self).plus(self.of(&Row::CONSTANT))
    }
}
