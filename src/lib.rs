//! Runs millions of seeded Pokémon battles under the rules of Anime-Style Battling forum leagues.
//!
//! [`run()`] plays a scenario and [`vote()`] measures a slate's proposals. Each takes a file's path or a built-in's name.
//!
//! ```
//! use asbsim::Options;
//!
//! let options = Options::default().battles(10_000).seed(7);
//! let usual = asbsim::run("sleep-decay", &options)?;
//! let shorter_sleep = asbsim::run("sleep-decay", &options.set("sleep.decay", 10))?;
//!
//! assert_eq!(usual.matchups[0].a, "Jynx");
//! assert!(shorter_sleep.matchups[0].a_win_rate.high < usual.matchups[0].a_win_rate.low);
//! # Ok::<(), asbsim::Error>(())
//! ```

mod api;
mod audit;
mod battle;
mod bench;
mod cli;
mod dex;
mod engine;
mod error;
mod exact;
mod files;
mod interrupt;
mod kernel;
mod matchup;
mod player;
mod ratio;
mod report;
mod rules;
mod run;
mod saved;
mod scenario;
mod stats;
mod sweep;
mod tally;
mod vote;

pub use api::{Options, Proposal, RunReport, Shift, VoteReport, WinRate, run, vote};
pub use cli::command_line;
pub use error::{Error, Problem};
pub use stats::Interval;
pub use vote::Verdict;
