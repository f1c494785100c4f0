//! A leg is the play between two checkpoints. It watches the job's progress, and says when to pause.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::run::Watcher;

pub const USUAL_LENGTH: Duration = Duration::from_secs(60);
/// A leg is at least this many times as long as a checkpoint costs, which keeps that cost under 2%.
const LENGTH_TO_COST: u32 = 60;

/// These are what the last checkpoint cost.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    /// Threads may have idled this long on average while the others ended their work, and then the counts were written.
    pub pausing: Duration,
    /// The job took this long to find its place and go on.
    starting: Duration,
}

pub struct Leg<'a> {
    progress: &'a dyn Watcher,
    /// The user may fix the length.
    length: Option<Duration>,
    last: Costs,
    began: Instant,
    starting: OnceLock<Duration>,
    has_played: AtomicBool,
    paused: OnceLock<Instant>,
}

impl<'a> Leg<'a> {
    pub fn begin(progress: &'a dyn Watcher, length: Option<Duration>, last: Costs) -> Self {
        let (starting, has_played, paused) = Default::default();
        Self { progress, length, last, began: Instant::now(), starting, has_played, paused }
    }

    /// Says whether to pause. Until a battle has been played there is nothing new to save, so every leg makes headway.
    pub fn is_over(&self) -> bool {
        if !self.is_paused() && self.has_played.load(Relaxed) && self.began.elapsed() >= self.length() {
            self.paused.get_or_init(Instant::now);
        }
        self.is_paused()
    }

    fn length(&self) -> Duration {
        // A slow start counts only if the last leg had one too, since a job does some things only once.
        let starting = self.starting().min(self.last.starting);
        self.length.unwrap_or_else(|| USUAL_LENGTH.max((self.last.pausing + starting) * LENGTH_TO_COST))
    }

    fn starting(&self) -> Duration {
        self.starting.get().copied().unwrap_or_default()
    }

    pub fn is_paused(&self) -> bool {
        self.paused.get().is_some()
    }

    /// Returns the costs so far. One thread at least was at work until now.
    pub fn costs(&self, threads: u32) -> Costs {
        let waiting = self.paused.get().map_or(Duration::ZERO, Instant::elapsed);
        Costs { pausing: waiting * (threads - 1) / threads, starting: self.starting() }
    }
}

impl Watcher for Leg<'_> {
    fn played(&self, battles: u64) {
        self.starting.get_or_init(|| self.began.elapsed());
        // Writing for every block would have the threads fight over this memory.
        if battles > 0 && !self.has_played.load(Relaxed) {
            self.has_played.store(true, Relaxed);
        }
        self.progress.played(battles);
    }

    fn searched(&self, battles: u64) {
        self.starting.get_or_init(|| self.began.elapsed());
        self.progress.searched(battles);
    }

    fn expects(&self, battles: u64) {
        self.progress.expects(battles);
    }

    fn skipped(&self, battles: u64) {
        self.progress.skipped(battles);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leg_lasts_a_minute_unless_checkpoints_cost_more_than_a_second() {
        let length = |millis| {
            Leg::begin(&(), None, Costs { pausing: Duration::from_millis(millis), ..Costs::default() }).length()
        };
        assert_eq!([0, 900, 5000].map(|millis| length(millis).as_secs()), [60, 60, 300]);
    }

    #[test]
    fn a_leg_goes_on_until_it_has_something_to_save() {
        let leg = Leg::begin(&(), Some(Duration::ZERO), Costs::default());
        leg.searched(100);
        assert!(!leg.is_over());
        leg.played(1);
        assert!(leg.is_over());
    }
}
