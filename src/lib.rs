//! Runs millions of seeded Pokémon battles under the rules of Anime-Style Battling forum leagues.
//!
//! A [`Job`] is a run, a vote, a sweep, a ranking or a tuning of some [`Input`]. Its [`Results`] give every table and report that the
//! command writes, as text in memory.
//!
//! ```
//! use asbsim::{Input, Job, Options};
//!
//! let duel = r#"
//!     rules = "tcod"
//!     a = { species = "Gengar", moves = ["Hypnosis", "Shadow Ball"] }
//!     b = { species = "Machamp", moves = ["Stone Edge", "Chill"] }
//! "#;
//! let results = Job::run(&Input::text("duel.toml", duel), &Options::default().battles(1000))?.play()?;
//!
//! assert!(results.csv("damage.csv").unwrap().contains("Shadow Ball"));
//! assert!(results.html().contains("Who wins"));
//! # Ok::<(), asbsim::Error>(())
//! ```
//!
//! # Features
//!
//! The default feature, `cli`, adds all that needs an operating system: the command, thread counts, inputs on disk, and
//! the shortcuts `run` and `vote`, which take a path. Without it the crate builds for `wasm32-unknown-unknown`.

// The command is the only caller of some of the core, such as shards and the tools. The default build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod audit;
mod battle;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
mod dex;
mod engine;
mod error;
mod exact;
#[cfg(feature = "cli")]
mod export;
mod expression;
mod files;
mod job;
mod kernel;
mod matchup;
mod network;
#[cfg_attr(not(feature = "page"), allow(dead_code, reason = "without its bindings, only its tests call it"))]
mod page;
mod player;
mod rank;
mod ratio;
mod report;
mod rules;
mod run;
mod saved;
mod scenario;
mod search;
mod sorting;
mod stats;
mod sweep;
#[cfg(feature = "cli")]
mod system;
mod tally;
mod tools;
mod trainer;
mod tune;
mod vote;

pub use api::{Input, Options, Play, Progress, Proposal, Results, RunReport, Shift, Table, VoteReport, WinRate};
#[cfg(feature = "cli")]
pub use api::{run, vote};
#[cfg(feature = "cli")]
pub use cli::command_line;
pub use error::{Error, Problem};
pub use job::Job;
pub use stats::Interval;
pub use vote::Verdict;
