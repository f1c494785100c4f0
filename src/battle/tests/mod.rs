//! These tests hold battles to the rules' own figures, with every roll scripted, and check invariants on random
//! matchups.

pub mod arbitrary;
mod attacks;
mod course;
mod d20;
mod decisions;
mod dice;
mod field;
mod formats;
mod gates;
mod guards;
mod harness;
mod interactions;
mod invariants;
mod judge;
mod lasting;
mod orders;
mod perks;
mod policies;
mod reach;
pub mod record;
mod residual;
mod switching;
pub mod written;

/// Every scripted test imports this prelude.
mod prelude {
    pub use super::harness::*;
    pub use crate::battle::Purpose::*;
    pub use crate::battle::{Bar, Cause, EndedBy, Ending, Event, Failure, Feature, Verdict};
    pub use crate::dex::Condition::*;
    pub use crate::dex::Stat;
    pub use crate::matchup::Id;
}
