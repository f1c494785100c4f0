//! These tests try the vector arithmetic at its edges, which random battles hardly ever meet.

use fearless_simd::{Simd, dispatch};

use super::levels;
use crate::battle::{Dice as _, Purpose, Roll, Stream};
use crate::kernel::column::Column;
use crate::kernel::lanes::{Lanes, WIDTH};
use crate::kernel::rolls::Dice;
use crate::matchup::Chance;
use crate::rules::METER_STEPS;

const GATE: Roll = Roll { slot: 1, part: 0, purpose: Purpose::Gate, index: 3 };

fn members<S: Simd>(lanes: Lanes<S>) -> Vec<usize> {
    let mut members = Vec::new();
    lanes.for_each(|lane| members.push(lane));
    members
}

fn column<S: Simd>(all: Lanes<S>, value: impl Fn(usize) -> i32) -> Column {
    let mut column = Column::ZERO;
    all.for_each(|lane| column.set(all.filter(|other| other == lane), value(lane)));
    column
}

/// Returns the dice of battles 0 to 511 in their fifth action, and the face that the general engine gets in each.
fn fifth_action<S: Simd>(simd: S, roll: Roll) -> (Box<Dice>, Vec<u32>) {
    let (stream, mut dice) = (Stream::new(5, 8), Dice::new(Stream::new(5, 8)));
    (0..WIDTH).for_each(|lane| dice.seed(lane, lane as u64));
    (0..5).for_each(|_| dice.next_action(simd));
    let face = |battle| {
        let mut seeded = stream.dice(battle);
        (0..6).for_each(|_| seeded.next_action(2));
        seeded.face(roll).unwrap()
    };
    (dice, (0..WIDTH as u64).map(face).collect())
}

fn check_faces<S: Simd>(simd: S) {
    for roll in [GATE, Roll { slot: 0, part: 4, ..GATE }] {
        let (all, (dice, faces)) = (Lanes::all(simd), fifth_action(simd, roll));
        for (lane, face) in faces.into_iter().enumerate() {
            let chances = [0, 1].map(|more| Chance::of_picks(face as usize + more, 1 << 32));
            assert_eq!(dice.under(all, roll, chances).map(|lanes| lanes.contains(lane)), [false, true]);
        }
        assert_eq!(dice.under(all, roll, [Chance::NEVER, Chance::ALWAYS]).map(Lanes::count), [0, 512]);
    }
}

#[test]
fn every_lane_has_the_very_face_that_rand_pcg_gives_its_battle() {
    levels().for_each(|level| dispatch!(level, simd => check_faces(simd)));
}

fn check_meters<S: Simd>(simd: S) {
    let (all, (dice, faces), full) = (Lanes::all(simd), fifth_action(simd, GATE), 100 * METER_STEPS);
    let least_success = |lane: usize| (1..=full).find(|&level| Chance::of_meter(level).admits(faces[lane])).unwrap();
    let levels: Vec<i32> = (0..WIDTH).map(|lane| least_success(lane).into()).collect();
    assert_eq!(dice.meter(all, GATE, &column(all, |lane| levels[lane])).count(), 512);
    assert!(!dice.meter(all.filter(|lane| levels[lane] > 1), GATE, &column(all, |lane| levels[lane] - 1)).any());
    assert_eq!(dice.meter(all, GATE, &column(all, |_| full.into())).count(), 512);
}

#[test]
fn a_meter_succeeds_from_the_same_level_as_in_the_general_engine() {
    levels().for_each(|level| dispatch!(level, simd => check_meters(simd)));
}

fn check_columns<S: Simd>(simd: S) {
    let all = Lanes::all(simd);
    let mut values = column(all, |lane| lane as i32 - 6);
    assert_eq!(members(values.at_most(all, -5)), [0, 1]);
    assert_eq!(members(values.above(all, 503)), [510, 511]);
    assert_eq!([i32::MIN, -40_000, 32_767, i32::MAX].map(|limit| values.above(all, limit).count()), [512, 512, 0, 0]);
    assert_eq!(members(values.above(all, 0).lowest(3)), [7, 8, 9]);
    assert_eq!(values.equal(all, 194).first(), 200);

    values.lower(values.above(all, 504), 70_000);
    let mut sums = Column::ZERO;
    [1, 256, 257].into_iter().for_each(|amount| sums.add(all.filter(|lane| lane % 3 == 0), amount));
    sums.lower(all.filter(|lane| lane % 2 == 0), 256);
    assert!((0..WIDTH).all(|lane| sums.get(lane) == [258, 0, 0, 514, 0, 0][lane % 6]));
    assert_eq!(members(values.wear_down(values.above(all, 0), 2)), [7, 8]);
    assert_eq!([0, 7, 9, 510, 511].map(|lane| values.get(lane)), [-6, 0, 1, 502, 0]);
}

#[test]
fn columns_compare_and_stop_at_zero_whatever_the_size_of_the_other_number() {
    levels().for_each(|level| dispatch!(level, simd => check_columns(simd)));
}
