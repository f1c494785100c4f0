//! The disk, the clock, signals and thread pools are used only here, in `cli` and in `bench`.
//!
//! All three need the `cli` feature. `.ci/clippy.toml` keeps such calls out of the rest of the crate.

mod disk;
mod folder;
pub mod interrupt;

use std::time::{SystemTime, UNIX_EPOCH};

pub use disk::disk;
pub use folder::Folder;

use crate::error::Error;
use crate::report::manifest::Timing;

/// Does the work on a pool of its own. `None` and 0 both mean a thread for each core.
pub fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|error| Error::Threads(error.to_string()))?.install(work)
}

/// Describes work that took this long on the current pool and ends now.
pub fn timing(seconds: f64) -> Timing {
    let finished_unix = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs());
    Timing { seconds, finished_unix, threads: rayon::current_num_threads() }
}
