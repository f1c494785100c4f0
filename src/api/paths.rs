//! These two shortcuts go from a path to the headline figures.

use std::path::Path;

use super::{Input, Options, RunReport, VoteReport};
use crate::error::Error;
use crate::job::{Job, JobKind};

/// Runs a scenario file, or a built-in scenario by its name. It writes no files.
///
/// ```
/// use asbsim::Options;
///
/// let options = Options::default().battles(10_000).seed(7);
/// let usual = asbsim::run("sleep-decay", &options)?;
/// let shorter_sleep = asbsim::run("sleep-decay", &options.set("sleep.decay", 10))?;
///
/// assert_eq!(usual.matchups[0].a, "Jynx");
/// assert!(shorter_sleep.matchups[0].a_win_rate.high < usual.matchups[0].a_win_rate.low);
/// # Ok::<(), asbsim::Error>(())
/// ```
pub fn run(scenario: impl AsRef<Path>, options: &Options) -> Result<RunReport, Error> {
    let results = Job::run(&Input::path(scenario), &on_own_pool(options))?.play()?;
    Ok(results.run_report().expect("a run has a run's results"))
}

/// Measures each item of a slate file, or of a built-in slate by its name. It writes no files.
///
/// It spends no battles on the slate as a whole, which [`Job::vote`] also measures.
pub fn vote(slate: impl AsRef<Path>, options: &Options) -> Result<VoteReport, Error> {
    let results = Job::of_input(&Input::path(slate), JobKind::VoteOnItems, &on_own_pool(options))?.play()?;
    Ok(results.vote_report().expect("a vote has a vote's results"))
}

fn on_own_pool(options: &Options) -> Options {
    options.clone().threads(options.threads.unwrap_or(0))
}
