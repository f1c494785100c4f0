//! Each lane has a `Pcg64Mcg`, and eight are stepped at a time.
//! `rand_pcg` has no vector form, and a test holds this one to it.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};
use rand_pcg::Pcg64Mcg;

/// The 128-bit multiplier is O'Neill's (PCG, 2014).
const MULTIPLIER: u128 = 0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645;
pub const LOW_HALF: u64 = u32::MAX as u64;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct EightGenerators {
    low: [u64; 8],
    high: [u64; 8],
}

impl EightGenerators {
    #[inline(always)]
    pub fn set(&mut self, which: usize, generator: &Pcg64Mcg) {
        (self.low[which], self.high[which]) = (generator.state() as u64, (generator.state() >> 64) as u64);
    }

    #[inline(always)]
    pub fn next_words<S: Simd>(&mut self, simd: S) -> u64x8<S> {
        if cfg!(target_family = "wasm") {
            return u64x8::load_array(simd, self.next_words_one_by_one());
        }
        let (low, high) = (u64x8::load_array(simd, self.low), u64x8::load_array(simd, self.high));
        let (next_low, carry) = widening_product(low, MULTIPLIER as u64);
        let next_high = carry + sum_of_products([(low, (MULTIPLIER >> 64) as u64), (high, MULTIPLIER as u64)]);
        (self.low, self.high) = (next_low.to_array(), next_high.to_array());
        let (folded, rotation) = (next_high ^ next_low, next_high >> 58);
        folded >> rotation | folded << ((u64x8::splat(simd, 64) - rotation) & 63)
    }

    /// WebAssembly has no vector shift by each lane's own count, and its 64-bit vector product is emulated. Its 128-bit
    /// product is a call, so the high half is worked out here too.
    #[inline(always)]
    fn next_words_one_by_one(&mut self) -> [u64; 8] {
        let (mut words, [by_low, by_high]) = ([0; 8], [MULTIPLIER as u64, (MULTIPLIER >> 64) as u64]);
        for ((word, low), high) in words.iter_mut().zip(&mut self.low).zip(&mut self.high) {
            let cross = (*low >> 32) * (by_low & LOW_HALF) + (((*low & LOW_HALF) * (by_low & LOW_HALF)) >> 32);
            let middle = (*low & LOW_HALF) * (by_low >> 32) + (cross & LOW_HALF);
            let carry = (*low >> 32) * (by_low >> 32) + (cross >> 32) + (middle >> 32);
            *high = carry.wrapping_add(low.wrapping_mul(by_high)).wrapping_add(high.wrapping_mul(by_low));
            *low = low.wrapping_mul(by_low);
            *word = (*high ^ *low).rotate_right((*high >> 58) as u32);
        }
        words
    }
}

/// Returns the low and high 64 bits of each product, by long multiplication in halves.
#[inline(always)]
fn widening_product<S: Simd>(values: u64x8<S>, by: u64) -> (u64x8<S>, u64x8<S>) {
    let ((low, high), (by_low, by_high)) = ((values & LOW_HALF, values >> 32), (by & LOW_HALF, by >> 32));
    let lowest = low * by_low;
    let cross = high * by_low + (lowest >> 32);
    let middle = low * by_high + (cross & LOW_HALF);
    (middle << 32 | lowest & LOW_HALF, high * by_high + (cross >> 32) + (middle >> 32))
}

/// Adds two products modulo 2⁶⁴.
/// The cross terms count only modulo 2³², so one 32-bit multiplication gives both of a product.
#[inline(always)]
fn sum_of_products<S: Simd>([(a, by_a), (b, by_b)]: [(u64x8<S>, u64); 2]) -> u64x8<S> {
    let (swapped_a, swapped_b) =
        (u64x8::splat(a.token(), by_a.rotate_left(32)), u64x8::splat(a.token(), by_b.rotate_left(32)));
    let cross = a.bitcast::<u32x16<S>>() * swapped_a.bitcast::<u32x16<S>>()
        + b.bitcast::<u32x16<S>>() * swapped_b.bitcast::<u32x16<S>>();
    let cross: u64x8<S> = cross.bitcast();
    (a & LOW_HALF) * (by_a & LOW_HALF) + (b & LOW_HALF) * (by_b & LOW_HALF) + (cross << 32) + (cross & !LOW_HALF)
}
