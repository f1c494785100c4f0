//! These modules write plain text for a terminal of 80 columns.

pub mod calculation;
pub mod dex;
mod exact;
mod histogram;
mod rank;
pub mod rules;
mod run;
mod sweep;
mod tune;
mod vote;

pub use rank::of_rank;
pub use run::of_run;
pub use sweep::of_sweep;
pub use tune::of_tune;
pub use vote::of_vote;
