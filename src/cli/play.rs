//! This module plays a job or a shard of it, saves it when interrupted, and goes on from what was saved.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::console::{self, BattleProgress};
use super::flags::PlayFlags;
use crate::error::{Error, Place, Problem};
use crate::job::{self, Job, JobResults, StudyResults};
use crate::report::csv::battles::{self, BattleRows, Segment};
use crate::report::manifest;
use crate::report::text::shell::quoted;
use crate::report::text::tune_words;
use crate::run::{RunControl, Shard, Share};
use crate::saved::{self, Header, Kind, Release, Saved};
use crate::system::interrupt::CANCEL;
use crate::system::{self, Folder, disk, on_threads};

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
    let mut runner = Runner::new(job, flags.shard, path);
    Folder::recover(&runner.path).and_then(|()| Folder::recover(&runner.partial))?;
    // Until the folder is open Ctrl-C ends the command at once, so the long read of saved counts comes first.
    let earlier = if flags.resume { runner.load_partial(flags)? } else { None };
    if flags.resume && earlier.is_none() && runner.job.plan.is_finished_in(&disk(), &runner.path, runner.shard) {
        return flags.say(&format!("{} is finished already.\n", runner.path.display()));
    }
    let mut folder = Folder::open(&runner.path)?;
    runner.check_room()?;
    if earlier.is_none() {
        console::warn(runner.fresh_start_warning(flags).as_slice());
        show_preview(&runner.job, flags)?;
    }
    let outcome = runner.advance(earlier, &mut folder, flags)?;
    flags.say(&runner.finish(outcome, folder)?)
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

enum Outcome {
    Done,
    Stopped,
}

/// A runner ties a job to its output folder.
struct Runner {
    job: Job,
    shard: Option<Shard>,
    path: PathBuf,
    partial: PathBuf,
    rows: Vec<Segment>,
    seconds: f64,
}

impl Runner {
    fn new(job: Job, shard: Option<Shard>, path: PathBuf) -> Self {
        Self { job, shard, partial: path.join(saved::PARTIAL), path, rows: Vec::new(), seconds: 0.0 }
    }

    fn partial_place(&self) -> Place {
        Place::of_path(&self.partial)
    }

    fn rows_file(&self) -> &'static str {
        if self.shard.is_some() { saved::ROWS } else { battles::FILE }
    }

    fn has_partial(&self) -> bool {
        Kind::of_folder(&disk(), &self.partial) == Some(Kind::Partial)
    }

    fn can_save(&self) -> bool {
        let has_results = manifest::of_folder(&disk(), &self.partial).is_some() && !self.has_partial();
        !has_results && !self.partial.is_file() && Folder::check_room(&self.partial, saved::FILES).is_ok()
    }

    /// Finds what is in the way now, and not after hours of battles.
    fn check_room(&self) -> Result<(), Error> {
        self.check_replaces_same_kind()?;
        let Some(own) = self.shard else { return Folder::check_room(&self.path, self.job.file_names()) };
        let sibling = Saved::open(&disk(), &self.path)
            .ok()
            .filter(|found| found.header.plan.difference(&self.job.plan).is_none());
        if let Some(other) = sibling.and_then(|it| it.header.shard).filter(|other| other.of == own.of && *other != own)
        {
            let problem = Place::of_path(&self.path).problem(format!("shard {other} of this job is here"));
            return Err(problem.help("give each shard a folder of its own").into());
        }
        Folder::check_room(&self.path, saved::FILES)
    }

    /// Results replace results and a shard a shard. Anything else is a slip in `--out`, which must not cost battles.
    fn check_replaces_same_kind(&self) -> Result<(), Problem> {
        let found = manifest::of_folder(&disk(), &self.path).map(|_| Kind::of_folder(&disk(), &self.path));
        let cause = match (found, self.shard) {
            (Some(None), Some(_)) => "this shard would replace the results here",
            (Some(Some(Kind::Shard)), None) => "the results would replace the shard here",
            _ => return Ok(()),
        };
        Err(Place::of_path(&self.path).problem(cause).help("name another folder with --out"))
    }

    fn fresh_start_warning(&self, flags: &PlayFlags) -> Option<Problem> {
        let place = self.partial_place();
        if !self.can_save() {
            Some(place.problem("something else is here, so Ctrl-C could not save this run"))
        } else if self.has_partial() {
            let warning =
                place.problem("this run starts afresh, and Ctrl-C would replace the interrupted run saved here");
            Some(warning.help("--resume goes on from that one"))
        } else {
            flags.resume.then(|| place.problem("there is nothing to resume, so this starts from the first battle"))
        }
    }

    /// Gives the job the partial's counts, if there is a partial.
    fn load_partial(&mut self, flags: &PlayFlags) -> Result<Option<Saved>, Error> {
        if !Kind::Partial.may_be_in(&disk(), &self.partial) {
            return Ok(None);
        }
        let earlier = Saved::open(&disk(), &self.partial)?;
        let Header { plan, played_by, seconds, .. } = &earlier.header;
        if plan.predates_levels() && flags.play.is_none() {
            self.job = self.job.as_first_release()?;
        }
        earlier.check_resumable(&self.job.plan, self.shard)?;
        if let Some(correction) = self.job.correction_since(played_by) {
            console::warn(&[self.partial_place().problem(format!("{correction}, so they are played again"))]);
            return Ok(None);
        }
        self.job.restore(&earlier)?;
        self.seconds = *seconds;
        Ok(Some(earlier))
    }

    fn open_own_partial(&self) -> Result<Saved, Problem> {
        let partial = Saved::open(&disk(), &self.partial)?;
        partial.check_resumable(&self.job.plan, self.shard).map(|()| partial)
    }

    /// Opens the file of rows, which starts with those that were saved.
    fn open_rows(&self, earlier: Option<Saved>, folder: &mut Folder) -> Result<BattleRows, Error> {
        let mut rows = BattleRows::new(folder.create_stream(self.rows_file())?, &self.job.plan.name)?;
        if let Some(earlier) = earlier {
            earlier.header.rows.iter().try_for_each(|&segment| earlier.copy_rows(segment, &mut rows, CANCEL))?;
        }
        Ok(rows)
    }

    fn advance(&mut self, earlier: Option<Saved>, folder: &mut Folder, flags: &PlayFlags) -> Result<Outcome, Error> {
        let mut rows = self.job.has_rows().then(|| self.open_rows(earlier, folder)).transpose()?;
        let started = Instant::now();
        let watcher = &BattleProgress::new(&self.job.plan.name, self.job.most_battles(), flags.quiet);
        let control = RunControl { share: self.shard.map_or(Share::All, Share::Of), watcher, cancel: CANCEL };
        let is_complete = match &mut rows {
            Some(rows) => {
                let mut sink = |index, matchup: &_, first, battles: &[_]| rows.write(index, matchup, first, battles);
                self.job.advance(control, Some(&mut sink))?
            }
            None => self.job.advance(control, None)?,
        };
        self.seconds += started.elapsed().as_secs_f64();
        self.rows = rows.map(BattleRows::close).transpose()?.unwrap_or_default();
        match (control.should_continue(), is_complete || self.shard.is_some()) {
            (false, _) => Ok(Outcome::Stopped),
            (true, true) => Ok(Outcome::Done),
            (true, false) => Err(job::mismatched_counts(&self.partial_place()).into()),
        }
    }

    /// Writes the results, the shard or the partial, and returns the summary.
    fn finish(&self, outcome: Outcome, mut folder: Folder) -> Result<String, Error> {
        let written = match (outcome, self.shard) {
            (Outcome::Stopped, _) => Err(Error::Interrupted),
            (Outcome::Done, Some(shard)) => self.write_shard(shard, &mut folder),
            (Outcome::Done, None) => self.write_results(&mut folder),
        };
        match written {
            Ok(_) => self.remove_own_partial()?,
            // A file of the user's may have a name that only the results could tell, which must not cost the battles.
            Err(Error::Interrupted | Error::Input(_)) if self.can_save() => self.save_partial(&mut folder)?,
            Err(_) => {}
        }
        written
    }

    fn write_results(&self, folder: &mut Folder) -> Result<String, Error> {
        let mut results = self.job.results(CANCEL)?;
        let [here, there] = [Path::new("."), &self.path].map(|it| it.canonicalize().unwrap_or(it.to_owned()));
        results.way_back = pathdiff::diff_paths(&here, there).unwrap_or(here);
        results.write(folder, CANCEL)?;
        let manifest = results.manifest(system::timing(self.seconds));
        folder.commit(self.job.plan.complete_manifest(manifest, &Release::this()))?;
        console::warn(results.new_warnings());
        Ok(summary(&results, &self.path))
    }

    /// Commits the counts to a folder that already has the rows, if there are any.
    fn save(&self, kind: Kind, folder: &mut Folder) -> Result<(), Error> {
        let header = Header {
            plan: self.job.plan.clone(),
            shard: self.shard,
            played_by: Release::this(),
            seconds: self.seconds,
            rows: self.rows.clone(),
        };
        let manifest = self.job.save(&header, kind, folder)?;
        folder.commit(manifest)
    }

    fn write_shard(&self, shard: Shard, folder: &mut Folder) -> Result<String, Error> {
        self.save(Kind::Shard, folder)?;
        let (name, path) = (&self.job.plan.name, self.path.display());
        Ok(format!("Shard {shard} of {name} is written to {path}\nJoin all the shards with `asbsim merge`.\n"))
    }

    fn save_partial(&self, folder: &mut Folder) -> Result<(), Error> {
        let mut partial = Folder::open(&self.partial)?;
        if self.job.has_rows() {
            partial.adopt(folder, self.rows_file(), saved::ROWS)?;
        }
        self.save(Kind::Partial, &mut partial)?;
        let saved = format!("the battles so far are saved in {}", self.partial.display());
        console::complain("stopped", &[format!("{saved}\n  help: the same command with --resume goes on from there")]);
        Ok(())
    }

    /// Removes the partial that this job left. Another job's partial stays.
    fn remove_own_partial(&self) -> Result<(), Error> {
        let is_own = self.has_partial() && self.open_own_partial().is_ok();
        if is_own { Folder::remove(&self.partial) } else { Ok(()) }
    }
}
