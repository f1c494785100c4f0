//! These tests hold the arithmetic to its formulas, on every instruction set.

use super::*;

fn input(feature: u32, value: f32) -> Input {
    Input { feature: Feature(feature), value }
}

/// Teaches a network that its one output is 1 where exactly one of two features is on, and else -1.
fn taught_exclusive_or() -> (Network, [([Input; 2], f32); 4]) {
    let cases = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(first, second)| ([input(first, 1.0), input(2 + second, 1.0)], if first == second { -1.0 } else { 1.0 }));
    let mut descent = Descent::new(Network::default());
    cases.iter().for_each(|(inputs, _)| descent.admit(inputs, &[Head(7)]));
    for (inputs, target) in cases.iter().cycle().take(2000) {
        let mut output = [0.0];
        let hidden = descent.network.evaluate(inputs, &[Head(7)], &mut output);
        descent.step(inputs, &hidden, &[Head(7)], &[target - output[0]], 0.1);
    }
    (descent.network, cases)
}

#[test]
fn descent_learns_what_no_sum_of_single_features_could() {
    let (network, cases) = taught_exclusive_or();
    for (inputs, target) in cases {
        let mut output = [0.0];
        network.evaluate(&inputs, &[Head(7)], &mut output);
        assert!((output[0] - target).abs() < 0.01, "{output:?} is not {target}");
    }
}

#[test]
fn what_training_never_met_counts_for_nothing() {
    let (network, [(inputs, _), ..]) = taught_exclusive_or();
    let [mut plain, mut with_more] = [[0.0; 2]; 2];
    network.evaluate(&inputs, &[Head(7), Head(99)], &mut plain);
    network.evaluate(&[inputs[0], inputs[1], input(5000, 3.0)], &[Head(7), Head(99)], &mut with_more);
    assert_eq!((plain, plain[1], network.knows(Head(99))), (with_more, 0.0, false));
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let (network, inputs) = (taught_exclusive_or().0, [input(0, 0.3), input(1, -1.7), input(3, 0.9)]);
    let bits = |level: Level| {
        let mut output = [0.0];
        (network.evaluate_on(level, &inputs, &[Head(7)], &mut output), output[0].to_bits())
    };
    assert_eq!(bits(Level::new()), bits(Level::baseline()));
}

#[test]
fn the_exponential_is_within_its_stated_error() {
    for halvings in (0..2400).map(|step| step as f32 / 100.0) {
        assert!((halved(halvings) / (-halvings).exp2() - 1.0).abs() < 2e-4, "{halvings}");
    }
    let mut merits = [3.0, 2.0, 2.0];
    softmax(&mut merits);
    assert_eq!((merits, logistic(0.0), logistic(-1.0)), ([0.5, 0.25, 0.25], 0.5, 1.0 / 3.0));
}
