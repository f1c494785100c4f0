//! The kernel rolls the general engine's dice for every lane at once.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x32, u32x16};
use fearless_simd_macros::simd;
use rand::Rng;

use super::column::{self, Column};
use super::generators::{EightGenerators, LOW_HALF};
use super::lanes::{Lanes, WIDTH};
use crate::battle::{Roll, Stream};
use crate::matchup::Chance;

const ROWS: usize = u32::BITS as usize;
const ACROSS: usize = WIDTH / ROWS;
/// Faces and limits are compared as signed numbers, which processors do in one step. Turning over the top bit of both
/// keeps their order. A roll's first multiplier is odd, so the top bit of the word's low half turns the face's.
const TOP_BIT: u32 = 1 << 31;

/// A `Wide` has a 32-bit number for each lane, laid out like a `Column` for a set that is read as 16 numbers.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wide([[u32; ACROSS]; ROWS]);

impl Wide {
    const ZERO: Self = Self([[0; ACROSS]; ROWS]);

    #[inline(always)]
    fn get(&self, lane: usize) -> u32 {
        self.0[lane % ROWS][lane / ROWS % ACROSS]
    }

    #[inline(always)]
    fn at(&mut self, lane: usize) -> &mut u32 {
        &mut self.0[lane % ROWS][lane / ROWS % ACROSS]
    }

    #[inline(always)]
    fn row<S: Simd>(&self, lanes: Lanes<S>, row: usize) -> u32x16<S> {
        u32x16::load_array_ref(lanes.token(), &self.0[row])
    }
}

type LaneBits = [u16; WIDTH / u16::BITS as usize];

pub struct Dice {
    stream: Stream,
    /// Each row of a `Wide` has the generators of its even places, and those of its odd ones.
    generators: [[EightGenerators; 2]; ROWS],
    /// Each slot has the low and the high half of this action's word.
    words: [[Wide; 2]; 2],
    /// These rolls of this action have succeeded in these lanes. Several moves and both orders of turns ask for one.
    known: RefCell<Vec<((Roll, Chance), LaneBits)>>,
}

/// A source is the low and high halves of a slot's words, with a roll's multipliers.
#[derive(Clone, Copy)]
struct Source<'d>(&'d [Wide; 2], [u32; 2]);

impl Source<'_> {
    #[inline(always)]
    fn row<S: Simd>(self, lanes: Lanes<S>, row: usize) -> u32x16<S> {
        let Self([low, high], [by_low, by_high]) = self;
        low.row(lanes, row) * by_low + high.row(lanes, row) * by_high
    }
}

impl Dice {
    pub fn new(stream: Stream) -> Box<Self> {
        Box::new(Self {
            stream,
            generators: [Default::default(); _],
            words: [[Wide::ZERO; 2]; 2],
            known: RefCell::default(),
        })
    }

    /// Readies a lane for a battle, with the words from before its first action.
    #[inline(always)]
    pub fn seed(&mut self, lane: usize, battle: u64) {
        let (mut generator, place) = (self.stream.generator(battle), lane / ROWS % ACROSS);
        for [low, high] in &mut self.words {
            let word = generator.next_u64();
            (*low.at(lane), *high.at(lane)) = (word as u32 ^ TOP_BIT, (word >> 32) as u32);
        }
        self.generators[lane % ROWS][place % 2].set(place / 2, &generator);
        self.known.get_mut().clear();
    }

    /// Every lane draws, with a battle or without.
    #[simd]
    pub fn next_action<S: Simd>(&mut self, simd: S) {
        self.known.get_mut().clear();
        for (row, [evens, odds]) in self.generators.iter_mut().enumerate() {
            for [low, high] in &mut self.words {
                let (even, odd) = (evens.next_words(simd), odds.next_words(simd));
                low.0[row] = ((even & LOW_HALF | odd << 32).bitcast::<u32x16<S>>() ^ TOP_BIT).to_array();
                high.0[row] = (even >> 32 | odd & !LOW_HALF).bitcast::<u32x16<S>>().to_array();
            }
        }
    }

    #[inline(always)]
    fn source(&self, roll: Roll) -> Source<'_> {
        Source(&self.words[usize::from(roll.slot) % 2], roll.multipliers())
    }

    #[simd]
    pub fn chance<S: Simd>(&self, lanes: Lanes<S>, roll: Roll, chance: Chance) -> Lanes<S> {
        if roll.part != 0 {
            return self.under_one_by_one(lanes, roll, chance);
        }
        let mut known = self.known.borrow_mut();
        if let Some((_, bits)) = known.iter().find(|(asked, _)| *asked == (roll, chance)) {
            return lanes & Lanes(u16x32::load_array_ref(lanes.token(), bits));
        }
        let [succeeding] = self.under(Lanes::all(lanes.token()), roll, [chance]);
        known.push(((roll, chance), succeeding.0.to_array()));
        lanes & succeeding
    }

    /// Picks one of `0..choices` in one lane.
    #[inline(always)]
    pub fn pick_in(&self, lane: usize, roll: Roll, choices: impl Into<u64>) -> u32 {
        ((u64::from(self.face_in(lane, roll)) * choices.into()) >> 32) as u32
    }

    #[inline(always)]
    fn face_in(&self, lane: usize, roll: Roll) -> u32 {
        let [low, high] = self.source(roll).0;
        roll.face(low.get(lane) ^ TOP_BIT, high.get(lane))
    }

    /// Holds one roll against some chances, and gives the lanes that succeed in each.
    #[simd]
    pub fn under<S: Simd, const N: usize>(&self, lanes: Lanes<S>, roll: Roll, chances: [Chance; N]) -> [Lanes<S>; N] {
        if roll.part != 0 {
            return chances.map(|chance| self.under_one_by_one(lanes, roll, chance));
        }
        let (source, limits) = (self.source(roll), chances.map(Chance::least_failure));
        let mut under = [i32x16::splat(lanes.token(), 0); N];
        for row in (0..ROWS).rev() {
            let faces = source.row(lanes, row).cast_signed();
            for (bits, limit) in under.iter_mut().zip(limits) {
                *bits += *bits - faces.simd_lt((limit.unwrap_or(0) ^ TOP_BIT).cast_signed()).to_vector();
            }
        }
        let mut found = [lanes; N];
        for ((found, bits), limit) in found.iter_mut().zip(under).zip(limits) {
            if limit.is_some() {
                *found &= Lanes(bits.bitcast());
            }
        }
        found
    }

    /// A roll with a part hashes its word first, in 64 bits.
    #[simd]
    fn under_one_by_one<S: Simd>(&self, lanes: Lanes<S>, roll: Roll, chance: Chance) -> Lanes<S> {
        lanes.filter(|lane| chance.admits(self.face_in(lane, roll)))
    }

    /// Rolls against each lane's own meter, which must be above 0. No such roll has a part.
    #[simd]
    pub fn meter<S: Simd>(&self, lanes: Lanes<S>, roll: Roll, levels: &Column) -> Lanes<S> {
        let (source, zero) = (self.source(roll), i32x16::splat(lanes.token(), 0));
        // The next lines work out `Chance::of_meter` in 32 bits.
        // A full meter wraps around to 0, which the step back makes the highest face.
        let (whole, fraction) = ((Chance::PER_METER_STEP >> 16) as u32, Chance::PER_METER_STEP as u32 & 0xffff);
        let mut failed = [zero; 2];
        for row in (0..column::ROWS).rev() {
            let pairs: u32x16<S> = levels.row(lanes, row).bitcast();
            for (half, level) in [pairs & 0xffff, pairs >> 16].into_iter().enumerate() {
                let highest_success = level * whole + ((level * fraction) >> 16) + (TOP_BIT - 1);
                let faces = source.row(lanes, half * column::ROWS + row);
                failed[half] += failed[half] - faces.cast_signed().simd_gt(highest_success.cast_signed()).to_vector();
            }
        }
        lanes - Lanes((failed[0] | failed[1] << 16).bitcast())
    }
}
