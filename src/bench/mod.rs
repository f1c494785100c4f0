//! This module measures throughput on a fixed suite, keeps a history of it, and compares two records.

pub mod chart;
mod checksum;
mod compare;
mod history;
mod interleave;
mod record;
mod suite;
pub mod summary;
#[cfg(test)]
mod tests;
mod trial;

pub use compare::{Comparison, disagreements};
pub use history::{History, Wanted};
pub use interleave::interleave;
pub use record::{Conditions, Measurement, Profile, Record};
pub use suite::{Case, Size};
use trial::Trial;

use crate::error::Error;

#[derive(Clone, Debug)]
pub struct BenchSettings {
    pub cases: Vec<Case>,
    pub size: Size,
    pub threads: Vec<usize>,
    pub rounds: usize,
}

/// Takes every timing that the settings ask for. A round goes through the whole suite, so that a slow spell costs each
/// case one timing. `step` is called after each case of each round.
pub fn measure(settings: &BenchSettings, step: &dyn Fn()) -> Result<Vec<Measurement>, Error> {
    let trials_at =
        |size| settings.cases.iter().map(|&case| Trial::of_each_path(case, size)).collect::<Result<Vec<_>, _>>();
    // The first battles of a process also pay for loading its code.
    for warm_up in trials_at(Size::Quick)?.iter().flatten() {
        warm_up.time(1)?;
    }
    let (trials, mut timings) = (trials_at(settings.size)?, Vec::new());
    for of_case in (0..settings.rounds).flat_map(|_| &trials) {
        for (trial, &threads) in
            of_case.iter().flat_map(|trial| settings.threads.iter().map(move |count| (trial, count)))
        {
            timings.push(trial.time(threads)?);
        }
        step();
    }
    Ok(timings)
}
