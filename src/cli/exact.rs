//! `asbsim exact` solves a duel, and writes the odds to a folder.

use std::path::PathBuf;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::exact::{DEFAULT_MAX_ERROR, DEFAULT_MAX_STATES, Solution, SolverProgress};
use crate::files::count;
use crate::report::{ReportFile, csv};
use crate::scenario::PlayLevel;
use crate::system::interrupt::CANCEL;
use crate::system::{self, Folder, on_threads};
use crate::tools::exact::{Duel, ExactPlay, ExactQuery};

const MOST_STATES: u64 = 1_000_000_000;
const MOST_ERROR: f64 = 0.01;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario of one Pokémon against one: a file, or the name of a built-in
    scenario: PathBuf,
    #[command(flatten)]
    set: SetFlag,
    /// How the sides without orders of their own are played [default: the file's, or strong]
    #[arg(long, value_name = "LEVEL")]
    play: Option<Play>,
    /// Stop if more states than this are live after one action
    #[arg(long, value_name = "N", value_parser = states, default_value_t = DEFAULT_MAX_STATES)]
    max_states: u64,
    /// The most probability that may be dropped to save work, as a fraction; 0 follows everything
    #[arg(long, value_name = "P", value_parser = error, default_value_t = DEFAULT_MAX_ERROR)]
    max_error: f64,
    /// Worker threads; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = flags::threads)]
    threads: Option<usize>,
    /// The folder for the results [default: results/<name>-exact]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print neither progress nor a summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Play {
    /// By lists that are derived without a search
    Quick,
    /// By a search of some tenths of a second
    Strong,
    /// By a search of some seconds
    Thorough,
    /// Perfectly, which only a small duel allows
    Optimal,
}

fn states(text: &str) -> Result<u64, String> {
    count::parse(text, &(1..=MOST_STATES)).map_err(|cause| format!("it {cause}"))
}

fn error(text: &str) -> Result<f64, String> {
    let error = text.parse().ok().filter(|error| (0.0..=MOST_ERROR).contains(error));
    error.ok_or_else(|| format!("it must be from 0 to {MOST_ERROR}, such as 0.000001 or 1e-6"))
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let started = Instant::now();
        let Self { scenario, set, max_states, max_error, .. } = self;
        let play = match self.play {
            None => ExactPlay::AsInRun(None),
            Some(Play::Quick) => ExactPlay::AsInRun(Some(PlayLevel::Quick)),
            Some(Play::Strong) => ExactPlay::AsInRun(Some(PlayLevel::Strong)),
            Some(Play::Thorough) => ExactPlay::AsInRun(Some(PlayLevel::Thorough)),
            Some(Play::Optimal) => ExactPlay::Optimal,
        };
        let query =
            ExactQuery { context: set.context(), scenario, play, max_states: *max_states, max_error: *max_error };
        let (duel, warnings) = flags::checked(|findings| query.read(findings))?;
        let path = flags::results_folder(self.out.as_deref(), &format!("{}-exact", duel.scenario.name), 1);
        Folder::check(&path, csv::exact::FILES)?;
        on_threads(self.threads, || {
            let solution = self.solve(&query, &duel)?;
            let report = duel.report(&solution);
            let mut folder = Folder::open(&path)?;
            ReportFile::write_each(&report.files(), &mut folder, CANCEL)?;
            let timing = system::timing(started.elapsed().as_secs_f64());
            folder.commit(query.manifest(&duel, &solution, &warnings, timing))?;
            if self.quiet {
                return Ok(());
            }
            console::print(&format!("{}\n  Written to {}\n", report.summary(), path.display()))
        })
    }

    fn solve(&self, query: &ExactQuery<'_>, duel: &Duel) -> Result<Solution, Error> {
        let bar = progress_bar(self.quiet);
        let show = |SolverProgress { action, advanced, states }| {
            bar.set_length(states as u64);
            bar.set_position(advanced as u64);
            bar.set_prefix(format!("action {action}"));
        };
        Ok(query.solve(duel, &show)?)
    }
}

/// The bar is shown only when standard error is a terminal.
fn progress_bar(quiet: bool) -> ProgressBar {
    let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(1) };
    let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {human_len} states, {elapsed}");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear)
}
