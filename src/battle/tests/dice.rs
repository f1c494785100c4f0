//! The seeded dice must be even, and unrelated across seeds, battles, actions, slots and purposes.

use strum::VariantArray;

use crate::battle::{Dice, Purpose, Roll, Stream};
use crate::matchup::Chance;

const SAMPLES: u64 = 8000;
const BINS: usize = 8;
/// Chi-squared with 63 degrees of freedom passes this about once in ten million tries.
const IMPLAUSIBLE: f64 = 140.0;

const ACCURACY: Roll = Roll { slot: 0, part: 0, purpose: Purpose::Accuracy, index: 0 };

fn bin(stream: Stream, battle: u64, action: usize, roll: Roll) -> usize {
    let mut dice = stream.dice(battle);
    (0..=action).for_each(|_| dice.next_action(4));
    dice.pick(roll, BINS as u32) as usize
}

fn bins(of_sample: impl Fn(u64) -> usize) -> Vec<usize> {
    (0..SAMPLES).map(of_sample).collect()
}

/// Returns pearson's statistic against every pair of bins being equally likely, which covers evenness too.
fn dependence(one: &[usize], other: &[usize]) -> f64 {
    let mut counts = [0.0; BINS * BINS];
    one.iter().zip(other).for_each(|(one, other)| counts[one * BINS + other] += 1.0);
    let expected = one.len() as f64 / counts.len() as f64;
    counts.iter().map(|count: &f64| (count - expected).powi(2) / expected).sum()
}

#[test]
fn adjacent_seeds_matchups_and_battles_are_unrelated() {
    let of = |seed, key, shift| bins(|battle| bin(Stream::new(seed, key), battle + shift, 0, ACCURACY));
    for other in [of(2, 7, 0), of(0, 7, 1), of(2, 7, 1), of(1, 8, 0), of(7, 1, 0), of(1, 7, 1), of(1, 7, 2)] {
        assert!(dependence(&of(1, 7, 0), &other) < IMPLAUSIBLE);
    }
    let by_seed = |shift| bins(|seed| bin(Stream::new(seed + shift, 7), 0, 0, ACCURACY));
    assert!(dependence(&by_seed(0), &by_seed(1)) < IMPLAUSIBLE);
}

#[test]
fn rolls_of_different_purposes_indexes_parts_slots_and_actions_are_independent() {
    let by_purpose =
        Purpose::VARIANTS.iter().flat_map(|&purpose| (0..6).map(move |index| (0, Roll { purpose, index, ..ACCURACY })));
    let by_part = [1, 2, 4, 128, 129].map(|part| (0, Roll { part, ..ACCURACY }));
    let by_slot = [1, 2, 3].map(|slot| (0, Roll { slot, ..ACCURACY }));
    let addresses: Vec<_> =
        by_purpose.chain(by_part).chain(by_slot).chain([1, 2, 3].map(|action| (action, ACCURACY))).collect();
    let samples: Vec<_> =
        addresses.iter().map(|&(action, roll)| bins(|battle| bin(Stream::new(1, 7), battle, action, roll))).collect();
    for one in 0..samples.len() {
        for other in 0..one {
            let found = dependence(&samples[one], &samples[other]);
            assert!(found < IMPLAUSIBLE, "{:?} and {:?}: {found}", addresses[one], addresses[other]);
        }
    }
}

#[test]
fn a_roll_does_not_shift_when_another_is_made_or_skipped() {
    let (mut busy, mut idle) = (Stream::new(3, 7).dice(5), Stream::new(3, 7).dice(5));
    for _ in 0..20 {
        busy.next_action(2);
        idle.next_action(2);
        busy.chance(Roll { purpose: Purpose::Crit, ..ACCURACY }, Chance::EVEN);
        assert_eq!(busy.pick(ACCURACY, 1 << 30), idle.pick(ACCURACY, 1 << 30));
    }
}

#[test]
fn a_chance_comes_up_as_often_as_it_says() {
    let mut dice = Stream::new(1, 7).dice(0);
    let mut roll = || {
        dice.next_action(2);
        dice.chance(ACCURACY, Chance::percent(5))
    };
    // Five standard deviations are 1,090.
    assert!((0..1_000_000).filter(|_| roll()).count().abs_diff(50_000) < 1090);
}
