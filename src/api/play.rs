//! These are the public methods of `Job`.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Input, Options, Results};
use crate::error::{Error, Place, Problem};
use crate::files::{Archive, Cancel};
use crate::job::{Job, JobKind};
use crate::rank::RankSettings;
use crate::report::csv::battles;
use crate::run::{RowSink, RunControl, Watcher};
use crate::tune::TuneSettings;

/// A `Progress` says how far one call of [`Job::play_with`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The call has played this many battles.
    pub played: u64,
    /// The call expects to play this many in all. The figure changes as matchups stop early or more work is found.
    pub total: u64,
    /// The search for orders has played this many battles of its own, which are part of neither figure.
    pub searched: u64,
}

impl Job {
    /// Reads a scenario, as `asbsim run` does. All faults of the input are found here, before any battle.
    pub fn run(scenario: &Input, options: &Options) -> Result<Self, Error> {
        Self::of_input(scenario, JobKind::Run(options.run), options)
    }

    /// Reads a slate, as `asbsim vote` does.
    pub fn vote(slate: &Input, options: &Options) -> Result<Self, Error> {
        Self::of_input(slate, JobKind::Vote(options.vote.clone()), options)
    }

    /// Reads a scenario or a slate to repeat over one or two rule values, each written as `asbsim sweep --vary` takes it.
    ///
    /// ```
    /// use asbsim::{Input, Job, Options};
    ///
    /// let (input, options) = (Input::built_in("sleep-decay"), Options::default().battles(100));
    /// let results = Job::sweep(&input, &["sleep.decay=0..20:5"], &options)?.play()?;
    /// assert_eq!(results.table("sweep.csv").unwrap().rows.len(), 5);
    /// # Ok::<(), asbsim::Error>(())
    /// ```
    pub fn sweep(input: &Input, vary: &[&str], options: &Options) -> Result<Self, Error> {
        if vary.is_empty() {
            return Err(Place::named("Job::sweep").problem("a sweep varies one key, or two different ones").into());
        }
        let axes = vary.iter().map(ToString::to_string).collect();
        Self::of_input(input, JobKind::Sweep(crate::sweep::SweepSettings { axes, ..Default::default() }), options)
    }

    /// Reads a roster, or a scenario that has one, as `asbsim rank` does. The built-in `whole-dex` has every fully evolved
    /// species. `rules` is a built-in id or a rule file, and takes the place of a scenario's own.
    ///
    /// ```
    /// use asbsim::{Input, Job, Options, Play};
    ///
    /// let roster = Input::text("three.csv", "species,moves\nMew,all\nMuk,all\nOnix,all");
    /// let results = Job::rank(&roster, Some("cap"), &Options::default().play(Play::Quick))?.play()?;
    /// assert_eq!(results.table("ranking.csv").unwrap().rows.len(), 3);
    /// # Ok::<(), asbsim::Error>(())
    /// ```
    pub fn rank(roster: &Input, rules: Option<&str>, options: &Options) -> Result<Self, Error> {
        let settings = RankSettings { rules: rules.map(str::to_owned), ..RankSettings::default() };
        Self::of_input(roster, JobKind::Rank(settings), options)
    }

    /// Reads a scenario to tune, with values and aims as `asbsim tune` takes them. An empty list means the file's own.
    ///
    /// ```
    /// use asbsim::{Input, Job, Options};
    ///
    /// let (input, aims) = (Input::built_in("sleep-decay"), ["guideline:sleep-length"]);
    /// let results = Job::tune(&input, &["sleep.decay=0..30"], &aims, &Options::default())?.play()?;
    /// assert!(results.slate().unwrap().contains("yes.sleep.decay"));
    /// # Ok::<(), asbsim::Error>(())
    /// ```
    pub fn tune(scenario: &Input, vary: &[&str], aims: &[&str], options: &Options) -> Result<Self, Error> {
        let [axes, aims] = [vary, aims].map(|list| list.iter().map(ToString::to_string).collect());
        Self::of_input(scenario, JobKind::Tune(TuneSettings { axes, aims }), options)
    }

    pub(super) fn of_input(input: &Input, kind: JobKind, options: &Options) -> Result<Self, Error> {
        let mut job = Self::read(&options.settings(kind)?, &Archive::new(input.files()), &|files| input.locate(files))?;
        job.library.threads = options.threads;
        Ok(job)
    }

    /// Returns the warnings that reading the input gave. [`Results::warnings`] adds those that the battles give.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Plays the battles that are still to be played, and returns the results of all of them.
    pub fn play(&mut self) -> Result<Results, Error> {
        self.play_with(|_| ControlFlow::Continue(()))
    }

    /// Plays as [`play`](Self::play) does, and tells `watch` of its progress.
    ///
    /// `watch` is called often and from every thread that plays, so it should be quick. Once it breaks, the call soon
    /// ends with [`Error::Interrupted`]. The job keeps its battles, and playing it again gives the results of an
    /// unbroken run. A call that ends well tells `watch` its final count last, when it is too late to break.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// use asbsim::{Error, Input, Job, Options};
    ///
    /// let mut job = Job::run(&Input::built_in("sleep-decay"), &Options::default().battles(50_000))?;
    /// let stopped = job.play_with(|progress| if progress.played > 0 { Break(()) } else { Continue(()) });
    /// assert!(matches!(stopped, Err(Error::Interrupted)));
    ///
    /// assert_eq!(job.play()?.run_report().unwrap().matchups[0].battles, 50_000);
    /// # Ok::<(), asbsim::Error>(())
    /// ```
    pub fn play_with(&mut self, watch: impl Fn(Progress) -> ControlFlow<()> + Sync) -> Result<Results, Error> {
        self.play_on_pool(&watch)
    }

    fn play_on_pool(&mut self, watch: &Watch<'_>) -> Result<Results, Error> {
        #[cfg(feature = "cli")]
        if let Some(threads) = self.library.threads {
            return crate::system::on_threads(Some(threads), || self.play_here(watch));
        }
        self.play_here(watch)
    }

    fn play_here(&mut self, watch: &Watch<'_>) -> Result<Results, Error> {
        let counter = Counter { played: 0.into(), total: self.most_battles().into(), searched: 0.into() };
        let is_stopped = AtomicBool::new(false);
        let cancel = Cancel(&|| {
            if !is_stopped.load(Relaxed) && watch(counter.progress()).is_break() {
                is_stopped.store(true, Relaxed);
            }
            is_stopped.load(Relaxed)
        });
        self.advance_keeping_rows(RunControl { cancel, ..RunControl::uninterrupted(&counter) })?;
        cancel.check()?;
        let results = self.results(cancel)?;
        let _too_late_to_break = watch(Progress { total: counter.progress().played, ..counter.progress() });
        let rows = self.has_rows().then(|| [battles::HEADER, &String::from_utf8_lossy(&self.library.rows)].concat());
        Ok(Results::new(results, rows))
    }

    fn advance_keeping_rows(&mut self, control: RunControl<'_>) -> Result<(), Error> {
        let (name, mut rows) = (self.plan.name.clone(), std::mem::take(&mut self.library.rows));
        let sink: &mut RowSink<'_> = &mut |_, matchup, first, played| {
            battles::write_rows(&mut rows, &name, matchup, first, played).map_err(Error::writing(battles::FILE))
        };
        let advanced = self.advance(control, self.has_rows().then_some(sink));
        self.library.rows = rows;
        advanced.map(drop)
    }
}

type Watch<'a> = dyn Fn(Progress) -> ControlFlow<()> + Sync + 'a;

struct Counter {
    played: AtomicU64,
    total: AtomicU64,
    searched: AtomicU64,
}

impl Counter {
    fn progress(&self) -> Progress {
        let played = self.played.load(Relaxed);
        Progress { played, total: self.total.load(Relaxed).max(played), searched: self.searched.load(Relaxed) }
    }
}

impl Watcher for Counter {
    fn played(&self, battles: u64) {
        self.played.fetch_add(battles, Relaxed);
    }

    fn searched(&self, battles: u64) {
        self.searched.fetch_add(battles, Relaxed);
    }

    fn skipped(&self, battles: u64) {
        let _ = self.total.fetch_update(Relaxed, Relaxed, |total| Some(total.saturating_sub(battles)));
    }

    fn expects(&self, battles: u64) {
        let _ = self.total.fetch_update(Relaxed, Relaxed, |total| Some(total.saturating_add(battles)));
    }
}
