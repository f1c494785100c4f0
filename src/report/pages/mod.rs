//! These modules decide what `report.html` and the forum posts say for each kind of job.

mod caveats;
mod curves;
mod distributions;
pub mod proposal;
mod rank;
mod roster;
mod run;
mod sweep;
mod tune;
mod vote;

pub use caveats::keys_in_play;
pub use rank::of_rank;
pub use run::of_run;
pub use sweep::of_sweep;
pub use tune::of_tune;
pub use vote::of_vote;

use super::document::Block;

/// A body is what a job found, before the caveats are put around it.
struct Body {
    answer: String,
    page: Vec<Block>,
    post: Vec<Block>,
}

/// Returns the first and the last of a sorted list, `most` in all.
fn ends<T>(sorted: &[T], most: usize) -> impl Iterator<Item = &T> {
    let hidden = if sorted.len() > most { most / 2..sorted.len() - most / 2 } else { 0..0 };
    sorted[..hidden.start].iter().chain(&sorted[hidden.end..])
}
