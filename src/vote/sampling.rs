//! Where opponents are sampled, others could have been drawn. These functions add that to a figure's error.

use super::means::SampleMeans;
use crate::stats::{Confidence, Mean};

/// A value is one matchup's, and comes with the share of its round robin that is not played.
pub type Value = (f64, f64);

/// Returns the size of the changes where there are any, which is what an unseen opponent is taken to be able to bring.
pub fn usual_change(samples: &[SampleMeans]) -> f64 {
    let total = |weigh: fn(f64) -> f64| samples.iter().map(|means| weigh(means.delta.value)).sum::<f64>();
    total(|change| change * change) / total(f64::abs).max(f64::MIN_POSITIVE)
}

/// Returns the error that the choice of these matchups gives their mean. An unseen one could lie `reach` from the rest.
pub fn error_of_mean(values: &[Value], reach: f64) -> Mean {
    let count = values.len() as f64;
    let mean = values.iter().map(|(value, _)| value).sum::<f64>() / count;
    let squares: f64 = values.iter().map(|(value, unplayed)| unplayed * (value - mean).powi(2)).sum();
    let unplayed = values.iter().map(|(_, unplayed)| *unplayed).fold(0.0, f64::max);
    Mean { value: 0.0, variance: squares / (count * (count - 1.0)).max(1.0), step: unplayed * reach / count.max(1.0) }
}

/// Returns the same for a handful of matchups. Unseen ones can pull a mean no further than to themselves, as in Wilson's
/// interval, and without that the interval of eight opponents would be wider than any change.
pub fn error_of_few(values: &[Value], reach: f64, confidence: Confidence) -> Mean {
    let error = error_of_mean(values, 1.0);
    Mean { step: reach * error.step / (1.0 + confidence.z * confidence.z * error.step), ..error }
}

/// Returns the same error for a sum.
pub fn error_of_sum(values: &[Value]) -> Mean {
    error_of_mean(values, 0.0).times(values.len() as f64)
}
