//! This is the public library. Every later release must keep whatever is `pub` here, and the methods of `Job`.

mod headline;
mod input;
mod options;
#[cfg(feature = "cli")]
mod paths;
mod play;
mod results;

pub use headline::{Proposal, RunReport, Shift, VoteReport, WinRate};
pub use input::Input;
pub use options::{Options, Play};
#[cfg(feature = "cli")]
pub use paths::{run, vote};
pub use play::Progress;
pub use results::{Results, Table};
