//! The built-in player gives orders to the sides that have none of their own.

use std::sync::Arc;

use crate::matchup::Matchup;
use crate::rules::League;
use crate::scenario::Pairing;

/// Compiles a pairing, and gives every side its orders.
pub fn prepare(league: &Arc<League>, pairing: &Pairing) -> Matchup {
    Matchup::compile(league, pairing)
}
