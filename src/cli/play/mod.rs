//! This module plays a job or a shard of it, saves it as it goes, and goes on from what was saved.
//!
//! A `runner` plays the job in one `leg` after another, and writes its `partial` and its `searches` between them.

mod leg;
mod partial;
mod runner;
mod searches;

use std::io::IsTerminal;
use std::path::Path;

use runner::Runner;

use super::console::{self, BattleProgress};
use super::flags::PlayFlags;
use crate::error::Error;
use crate::job::{Job, JobResults, StudyResults};
use crate::report::text::shell::quoted;
use crate::report::text::tune_words;
use crate::run::RunControl;
use crate::system::interrupt::CANCEL;
use crate::system::on_threads;

/// Plays the only job of a command, on a pool of its own.
pub fn alone(job: Job, flags: &PlayFlags) -> Result<(), Error> {
    console::warn(&job.warnings);
    on_threads(flags.threads, || one_of(job, flags, 1))
}

/// Plays one of a command's so many `inputs`, on the current rayon pool.
pub fn one_of(job: Job, flags: &PlayFlags, inputs: usize) -> Result<(), Error> {
    CANCEL.check()?;
    if flags.shard.is_some() {
        job.check_shardable()?;
    }
    let path = flags.folder(&job.folder_name(), inputs);
    flags.say(&Runner::new(job, flags, path).play()?)
}

/// Shows someone who waits at a terminal what quick play makes of a long job. It is no result, so it goes beside the
/// progress and into no file.
fn show_preview(job: &Job, flags: &PlayFlags) -> Result<(), Error> {
    let is_watched = !flags.quiet && flags.shard.is_none() && std::io::stderr().is_terminal();
    let Some(mut preview) = is_watched.then(|| job.preview()).flatten() else { return Ok(()) };
    let progress = BattleProgress::new("preview", preview.most_battles(), false);
    let is_complete = preview.advance(RunControl { cancel: CANCEL, ..RunControl::uninterrupted(&progress) }, None)?;
    drop(progress);
    if let Some(Ok(results)) = is_complete.then(|| preview.results(CANCEL)) {
        let (opening, closing) = ("PROVISIONAL, by quick play", "End of the provisional result. The search goes on.");
        console::aside(&format!("{opening}\n\n{}\n{closing}\n\n", results.summary()));
    }
    Ok(())
}

/// Returns the summary of results that were written to `path`.
pub fn summary(results: &JobResults, path: &Path) -> String {
    let (summary, path) = (results.summary(), path.display());
    match results.study {
        StudyResults::Run(_) => format!("{summary}\n  Written to {path}\n  Open report.html there for the charts.\n"),
        StudyResults::Tune(_) if results.slate().is_some() => {
            let slate = quoted(&format!("{path}/{}", tune_words::SLATE));
            format!("{summary}\nWritten to {path}\nTo see what the changes do: asbsim vote {slate}\n")
        }
        _ => format!("{summary}\nWritten to {path}\n"),
    }
}
