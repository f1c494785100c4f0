//! These modules write plain text for a terminal of 80 columns.

pub mod calculation;
pub mod dex;
mod exact;
mod histogram;
pub mod rules;
mod run;
mod sweep;
mod vote;

pub use run::of_run;
pub use sweep::of_sweep;
pub use vote::of_vote;
