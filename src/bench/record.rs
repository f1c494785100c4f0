//! A record holds what one run of the suite found, and under which conditions.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::checksum::Checksum;
use super::suite::SUITE;
use super::{BenchSettings, Size};
use crate::engine::Engine;
use crate::error::{Place, Problem};
use crate::files::names::named_enum;
use crate::sorting::SortOnce;

named_enum! {
    /// A path says what played a case's matchups.
    pub enum Path { General, Vector, Mixed }
}

named_enum! {
    pub enum Profile { Release, Debug }
}

/// A speed is in battles a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Speed {
    /// The spread leaves out one round at each end for every eight past the first, so that one stall cannot widen it.
    pub fn of(mut rounds: Vec<f64>) -> Self {
        rounds.order_by(f64::total_cmp);
        let last = rounds.len() - 1;
        let median = f64::midpoint(rounds[last / 2], rounds[last.div_ceil(2)]);
        Self { median, low: rounds[last / 8], high: rounds[last - last / 8] }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { median: self.median * factor, low: self.low * factor, high: self.high * factor }
    }
}

/// An outcome is what a case must give on every engine and any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub battles: u64,
    /// A vote and a ranking do not count turns.
    pub turns: Option<u64>,
    /// Only a case under strong play searches matchups.
    pub searched: Option<u64>,
    pub checksum: Checksum,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    /// The case is text, since a history may name cases that this release lacks.
    pub case: String,
    pub threads: usize,
    pub engine: Engine,
    pub path: Path,
    pub outcome: Outcome,
    pub speed: Speed,
}

impl Measurement {
    pub fn turns_a_second(&self) -> Option<Speed> {
        Some(self.speed.times(self.outcome.turns? as f64 / self.outcome.battles as f64))
    }

    pub fn searched_a_second(&self) -> Option<Speed> {
        Some(self.speed.times(self.outcome.searched? as f64 / self.outcome.battles as f64))
    }

    pub fn repeats(&self, other: &Self) -> bool {
        (&self.case, self.threads, self.engine) == (&other.case, other.threads, other.engine)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    pub version: String,
    pub commit: Option<String>,
    pub profile: Profile,
    pub processor: String,
    pub suite: u64,
    pub size: Size,
    pub rounds: u64,
}

impl Conditions {
    pub fn here(settings: &BenchSettings) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: option_env!("ASBSIM_COMMIT").map(str::to_owned),
            profile: if cfg!(debug_assertions) { Profile::Debug } else { Profile::Release },
            processor: processor(),
            suite: SUITE,
            size: settings.size,
            rounds: settings.rounds as u64,
        }
    }

    pub fn has_same_battles(&self, other: &Self) -> bool {
        (self.suite, self.size) == (other.suite, other.size)
    }

    pub fn check_same_battles(&self, other: &Self, place: &Place) -> Result<(), Problem> {
        let [own, theirs] = [self, other].map(|it| format!("suite {} at {} size", it.suite, it.size));
        let problem = || place.problem(format!("that is of {theirs}, and cannot be compared with {own}"));
        self.has_same_battles(other).then_some(()).ok_or_else(problem)
    }

    pub fn has_same_platform(&self, other: &Self) -> bool {
        (&self.processor, self.profile) == (&other.processor, other.profile)
    }
}

/// Returns the processor's name in ASCII, which reads the same in whichever encoding a spreadsheet has left the
/// history.
fn processor() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map_or("", |cpu| cpu.brand());
    let words: Vec<&str> =
        brand.split(|letter: char| !letter.is_ascii_graphic()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { std::env::consts::ARCH.to_owned() } else { words.join(" ") }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub conditions: Conditions,
    pub measurements: Vec<Measurement>,
}

impl Record {
    /// Joins the rounds of each case, engine and thread count.
    pub fn of(conditions: Conditions, timings: &[Measurement]) -> Self {
        let mut measurements: Vec<Measurement> = Vec::new();
        for timing in timings {
            if !measurements.iter().any(|known| known.repeats(timing)) {
                let rounds = timings.iter().filter(|other| other.repeats(timing)).map(|other| other.speed.median);
                measurements.push(Measurement { speed: Speed::of(rounds.collect()), ..timing.clone() });
            }
        }
        Self { conditions, measurements }
    }
}
