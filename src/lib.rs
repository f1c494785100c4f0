//! Runs millions of seeded Pokémon battles under the rules of Anime-Style Battling forum leagues.

mod battle;
mod cli;
mod dex;
mod error;
mod exact;
mod files;
mod matchup;
mod ratio;
mod report;
mod rules;
mod run;
mod scenario;
mod stats;
mod sweep;
mod tally;
mod vote;

pub use cli::command_line;
pub use error::{Error, Problem};
