//! What `report.html` and the forum posts say, for each command.

mod caveats;
mod curves;
mod proposal;
mod roster;
mod run;
mod spreads;
mod sweep;
mod vote;

pub use run::of_run;
pub use sweep::of_sweep;
pub use vote::of_vote;

use super::document::Block;

/// What a command found, before the caveats are put around it.
struct Body {
    answer: String,
    page: Vec<Block>,
    post: Vec<Block>,
}

/// The first and the last of a sorted list, `most` in all.
fn ends<T>(sorted: &[T], most: usize) -> impl Iterator<Item = &T> {
    let hidden = if sorted.len() > most { most / 2..sorted.len() - most / 2 } else { 0..0 };
    sorted[..hidden.start].iter().chain(&sorted[hidden.end..])
}
