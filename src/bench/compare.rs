//! This module compares one record with another, and a record's engines with each other.

use super::record::{Measurement, Path, Record, Speed};
use crate::engine::Engine;
use crate::error::{Place, Problem};
use crate::files::names::named_enum;

named_enum! {
    pub enum Shift { Slower, WithinNoise, Faster }
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub now: Measurement,
    /// The ratio is the speed now over the speed before. Its ends pair opposite ends of the two spreads.
    pub ratio: Speed,
    pub shift: Shift,
    pub has_same_outcome: bool,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub differences: Vec<Difference>,
    /// The earlier record lacks this many of the measurements.
    pub unmatched: usize,
}

impl Comparison {
    /// A shift needs a gap between the two spreads of more than `tolerance`, a fraction.
    pub fn new(now: &Record, before: &Record, tolerance: f64, place: &Place) -> Result<Self, Problem> {
        now.conditions.check_same_battles(&before.conditions, place)?;
        let differences: Vec<Difference> = now
            .measurements
            .iter()
            .filter_map(|now| Some(Difference::new(now, counterpart(now, before)?, tolerance)))
            .collect();
        if differences.is_empty() {
            return Err(place.problem("that has none of these cases on these numbers of threads"));
        }
        Ok(Self { unmatched: now.measurements.len() - differences.len(), differences })
    }

    pub fn regressions(&self) -> usize {
        self.differences.iter().filter(|difference| difference.shift == Shift::Slower).count()
    }

    pub fn changed_cases(&self) -> Vec<&str> {
        let changed = self.differences.iter().filter(|difference| !difference.has_same_outcome);
        distinct(changed.map(|difference| difference.now.case.as_str()))
    }
}

/// `auto` is held against `auto` whatever its path, so that a case that falls off the vector kernel is a regression.
fn counterpart<'a>(now: &Measurement, before: &'a Record) -> Option<&'a Measurement> {
    before.measurements.iter().filter(|old| (&old.case, old.threads) == (&now.case, now.threads)).find(|old| match now
        .engine
    {
        Engine::Auto => old.engine == Engine::Auto,
        Engine::General => old.path == Path::General,
    })
}

impl Difference {
    fn new(now: &Measurement, before: &Measurement, tolerance: f64) -> Self {
        let (new, old) = (now.speed, before.speed);
        let ratio = Speed { median: new.median / old.median, low: new.low / old.high, high: new.high / old.low };
        let shift = if ratio.high < 1.0 - tolerance {
            Shift::Slower
        } else if ratio.low * (1.0 - tolerance) > 1.0 {
            Shift::Faster
        } else {
            Shift::WithinNoise
        };
        Self { now: now.clone(), ratio, shift, has_same_outcome: now.outcome.checksum == before.outcome.checksum }
    }
}

/// Returns the cases whose outcomes differ between engines, thread counts or rounds.
pub fn disagreements(timings: &[Measurement]) -> Vec<&str> {
    let first_of = |case: &str| timings.iter().find(|first| first.case == case).map(|first| first.outcome);
    let odd = timings.iter().filter(|timing| first_of(&timing.case) != Some(timing.outcome));
    distinct(odd.map(|timing| timing.case.as_str()))
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}
