//! Counts become floats here, as intervals and summaries.

mod interval;
mod schedule;
mod summary;

pub use interval::{Confidence, Interval, Mean};
pub use schedule::{BLOCK, Budget, DEFAULT_CAP, Schedule};
pub use summary::Summary;
