//! Merits become the shares of a mix, by an exponential that is the same on every platform.

/// Each order that is on offer has one number.
pub type Merits = Vec<f32>;

/// A share this many halvings below the greatest is as good as none.
const MOST_HALVINGS: f32 = 24.0;

/// Returns 2 to the power of minus `halvings`, within 1 part in 5,000.
#[inline(always)]
pub fn halved(halvings: f32) -> f32 {
    let halvings = halvings.min(MOST_HALVINGS);
    let whole = halvings as u32;
    let rest = halvings - whole as f32;
    (1.0 + rest * (-0.691_56 + rest * (0.231_08 - rest * 0.039_52))) * f32::from_bits((127 - whole) << 23)
}

/// Turns merits into shares that sum to 1. Each point of merit doubles a share.
#[inline(always)]
pub fn softmax(merits: &mut [f32]) {
    let best = merits.iter().fold(f32::MIN, |best, &merit| if merit > best { merit } else { best });
    merits.iter_mut().for_each(|merit| *merit = halved(best - *merit));
    let scale = 1.0 / merits.iter().sum::<f32>();
    merits.iter_mut().for_each(|share| *share *= scale);
}

/// Turns odds, counted in doublings, into a probability.
#[inline(always)]
pub fn logistic(doublings: f32) -> f32 {
    let small = halved(doublings.abs());
    (if doublings > 0.0 { 1.0 } else { small }) / (1.0 + small)
}
