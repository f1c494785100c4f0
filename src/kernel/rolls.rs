//! The general engine's dice, for every lane at once.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use fearless_simd_macros::simd;
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::lanes::{Column, Lanes, WIDTH};
use crate::battle::{Dice as _, Likely, Roll, Stream};
use crate::matchup::Chance;

const QUARTER: usize = WIDTH / 4;

/// A 32-bit number for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wide([[u32; QUARTER]; 4]);

impl Wide {
    const ZERO: Self = Self([[0; QUARTER]; 4]);

    #[inline(always)]
    fn at(&mut self, lane: usize) -> &mut u32 {
        &mut self.0.as_flattened_mut()[lane % WIDTH]
    }

    #[inline(always)]
    fn quarter<S: Simd>(&self, lanes: Lanes<S>, quarter: usize) -> u32x16<S> {
        u32x16::load_array_ref(lanes.token(), &self.0[quarter])
    }
}

pub struct Dice {
    stream: Stream,
    generators: [Pcg64Mcg; WIDTH],
    /// By slot: the low and the high half of this action's word.
    words: [[Wide; 2]; 2],
}

impl Dice {
    pub fn new(stream: Stream) -> Self {
        Self { stream, generators: std::array::from_fn(|_| Pcg64Mcg::new(0)), words: [[Wide::ZERO; 2]; 2] }
    }

    #[inline(always)]
    pub fn seed(&mut self, lane: usize, battle: u64) {
        self.generators[lane] = self.stream.generator(battle);
    }

    #[simd]
    pub fn next_action<S: Simd>(&mut self, lanes: Lanes<S>) {
        for lane in lanes {
            for [low, high] in &mut self.words {
                let word = self.generators[lane].next_u64();
                (*low.at(lane), *high.at(lane)) = (word as u32, (word >> 32) as u32);
            }
        }
    }

    #[simd]
    #[inline(always)]
    pub fn roll<S: Simd>(&self, lanes: Lanes<S>, roll: Roll) -> Rolls {
        if roll.part != 0 {
            return self.roll_one_by_one(lanes, roll);
        }
        let ([low, high], [by_low, by_high]) = (&self.words[usize::from(roll.slot) % 2], roll.multipliers());
        let mut faces = Wide::ZERO;
        for (quarter, faces) in faces.0.iter_mut().enumerate() {
            (low.quarter(lanes, quarter) * by_low + high.quarter(lanes, quarter) * by_high).store_array(faces);
        }
        Rolls { faces, likely: None }
    }

    /// A roll with a part hashes its word first, in 64 bits.
    #[inline(never)]
    fn roll_one_by_one<S: Simd>(&self, lanes: Lanes<S>, roll: Roll) -> Rolls {
        let [low, high] = self.words[usize::from(roll.slot) % 2].each_ref().map(|half| half.0.as_flattened());
        let mut faces = Wide::ZERO;
        for lane in lanes {
            *faces.at(lane) = roll.face(u64::from(high[lane]) << 32 | u64::from(low[lane]));
        }
        Rolls { faces, likely: None }
    }
}

/// What one address gives in each lane.
pub struct Rolls {
    faces: Wide,
    /// Set in a forecast, where the likely thing happens whatever the faces.
    likely: Option<Roll>,
}

#[inline(always)]
fn matching<S: Simd>(lanes: Lanes<S>, [a, b, c, d]: [mask32x16<S>; 4]) -> Lanes<S> {
    lanes.matching([a.narrow(b), c.narrow(d)])
}

impl Rolls {
    #[inline(always)]
    pub fn likely(roll: Roll) -> Self {
        Self { faces: Wide::ZERO, likely: Some(roll) }
    }

    #[simd]
    #[inline(always)]
    pub fn chance<S: Simd>(&self, lanes: Lanes<S>, chance: Chance) -> Lanes<S> {
        if let Some(roll) = self.likely {
            return lanes.only_if(Likely.chance(roll, chance));
        }
        let Some(limit) = chance.least_failure() else { return lanes };
        let mut are_under = [mask32x16::splat(lanes.token(), false); 4];
        for (quarter, is_under) in are_under.iter_mut().enumerate() {
            *is_under = self.faces.quarter(lanes, quarter).simd_lt(limit);
        }
        matching(lanes, are_under)
    }

    /// A chance that is each lane's own meter, which must be above 0.
    #[simd]
    #[inline(always)]
    pub fn meter<S: Simd>(&self, lanes: Lanes<S>, levels: &Column) -> Lanes<S> {
        if self.likely.is_some() {
            return levels.above(lanes, Chance::EVEN_METER.into());
        }
        let ((a, b), (c, d)) =
            (levels.half(lanes, 0).cast_unsigned().widen(), levels.half(lanes, 1).cast_unsigned().widen());
        // `Chance::of_meter` in 32 bits. A full meter wraps around to 0, which the step back makes the highest face.
        let (whole, fraction) = ((Chance::PER_METER_STEP >> 16) as u32, Chance::PER_METER_STEP as u32 & 0xffff);
        let mut are_under = [mask32x16::splat(lanes.token(), false); 4];
        for (quarter, level) in [a, b, c, d].into_iter().enumerate() {
            let highest_success = level * whole + ((level * fraction) >> 16) - 1;
            are_under[quarter] = self.faces.quarter(lanes, quarter).simd_le(highest_success);
        }
        matching(lanes, are_under)
    }

    /// Takes out of `rest` the lanes whose even pick among `choices` is at most `last`.
    #[inline(always)]
    pub fn picks_up_to<S: Simd>(&self, rest: &mut Lanes<S>, last: usize, choices: usize) -> Lanes<S> {
        let picked = match self.likely {
            _ if last + 1 == choices => *rest,
            Some(roll) => rest.only_if(Likely.pick(roll, choices as u32) as usize <= last),
            None => self.chance(*rest, Chance::of_picks(last + 1, choices)),
        };
        rest.take(picked)
    }
}
