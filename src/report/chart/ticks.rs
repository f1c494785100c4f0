//! Ticks fall on the multiples of a round step, which is 1, 2 or 5 times a power of ten.
//!
//! The arithmetic follows that of the `plotters` crate to the last bit. Any other order of it could move a tick by a
//! pixel, and a result's charts are the same bytes in every release.

use std::ops::Range;

/// Gives the ticks of the finest round step that puts at most `most` of them in a finite range that is not empty.
pub fn round_ticks(range: &Range<f64>, most: usize) -> Vec<f64> {
    let (step, grain) = round_step(range, most);
    let (first, last) = (multiple_above(range.start, step), multiple_below(range.end, step));
    // The steps are added to a small offset, since one could be lost in rounding if it were added to a large value.
    let base = (first / grain).floor() * grain;
    let offsets = std::iter::successors(Some(first - base), |offset| Some(offset + step));
    offsets.take_while(|offset| last - offset - base >= -f64::EPSILON).map(|offset| offset + base).collect()
}

/// Returns the step, and a power of ten that divides it.
fn round_step(range: &Range<f64>, most: usize) -> (f64, f64) {
    let length = range.end - range.start;
    let mut decade = 10_f64.powf(length.log(10.0).floor());
    let mut grain = decade / 10.0;
    if (length / decade).floor() as usize >= most {
        (decade, grain) = (decade * 10.0, grain * 10.0);
    }
    loop {
        let mut step = decade;
        for parts in [2.0, 5.0, 10.0] {
            let finer = decade / parts;
            let span = multiple_below(range.end, finer) - multiple_above(range.start, finer);
            if (1.0 + span / decade * parts).round() as usize > most {
                return (step, grain);
            }
            step = finer;
        }
        (decade, grain) = (step, grain / 10.0);
    }
}

fn multiple_below(value: f64, step: f64) -> f64 {
    let remainder = value - (value / step).floor() * step;
    if (remainder - step).abs() < f64::EPSILON { value } else { value - remainder }
}

fn multiple_above(value: f64, step: f64) -> f64 {
    let below = multiple_below(value, step);
    if below < value { below + step } else { below }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_finest_round_step_that_fits_is_taken() {
        assert_eq!(round_ticks(&(-0.8..20.8), 9), [0.0, 5.0, 10.0, 15.0, 20.0]);
        assert_eq!(round_ticks(&(-3.0..7.0), 6), [-2.0, 0.0, 2.0, 4.0, 6.0]);
        assert_eq!(round_ticks(&(0.0..950.0), 4), [0.0, 500.0]);
        assert_eq!(round_ticks(&(1.2..2.6), 4), [1.5, 2.0, 2.5]);
    }
}
