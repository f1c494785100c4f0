//! A runner ties a job to its output folder, and sees that no battle is lost on the way there.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::leg::{Costs, Leg};
use super::partial::Partial;
use super::searches;
use crate::cli::console::{self, BattleProgress};
use crate::cli::flags::PlayFlags;
use crate::error::{Error, Place, Problem};
use crate::files::Cancel;
use crate::job::{self, Job};
use crate::report::csv::battles::{self, BattleRows, Segment};
use crate::report::manifest;
use crate::run::{RunControl, Share};
use crate::saved::{self, Header, Kind, Release, Saved, Signature};
use crate::system::interrupt::CANCEL;
use crate::system::{self, Folder, disk};

const RESUME: &str = "help: the same command with --resume goes on from there";

pub struct Runner<'a> {
    job: Job,
    flags: &'a PlayFlags,
    path: PathBuf,
    partial: Partial,
    rows: Vec<Segment>,
    seconds: f64,
    signature: Option<Signature>,
    is_taken_over: bool,
}

impl<'a> Runner<'a> {
    pub fn new(job: Job, flags: &'a PlayFlags, path: PathBuf) -> Self {
        let (partial, (rows, seconds, signature, is_taken_over)) = (Partial::inside(&path), Default::default());
        Self { job, flags, path, partial, rows, seconds, signature, is_taken_over }
    }

    /// Plays the job into its folder, and returns the summary.
    pub fn play(mut self) -> Result<String, Error> {
        let PlayFlags { resume, shard, play, .. } = *self.flags;
        Folder::recover(&self.path).and_then(|()| Folder::recover(&self.partial.path))?;
        // Until the folder is open Ctrl-C ends the command at once, so the long read of saved counts comes first.
        let earlier = if resume { self.partial.restore(&mut self.job, shard, play.is_some())? } else { None };
        if resume && earlier.is_none() && self.is_finished() {
            return Ok(format!("{} is finished already.\n", self.path.display()));
        }
        let mut folder = Folder::open(&self.path)?;
        self.check_room()?;
        if let Some(Saved { header, .. }) = &earlier {
            (self.seconds, self.is_taken_over) = (header.seconds, header.began_in_first_release());
            // Ctrl-C leaves no time for a new signature's search, and the stored searches go by it.
            self.signature = header.signature.filter(|it| it.has_search());
        } else {
            console::warn(self.partial.start_afresh(&self.job.plan, self.flags).as_slice());
            super::show_preview(&self.job, self.flags)?;
        }
        let rows = self.job.has_rows().then(|| self.open_rows(earlier, &mut folder)).transpose()?;
        self.advance(rows, &folder).map_err(|error| self.with_last_checkpoint(error))?;
        let summary = self.write(&mut folder).map_err(|error| self.rescue(error, &mut folder))?;
        if self.partial.is_of(&self.job.plan, shard) {
            searches::remove(&self.partial.path);
            Folder::remove(&self.partial.path)?;
        }
        Ok(summary)
    }

    /// A shard of 0.1.0 is finished too, though the same command would now play it at another level.
    fn is_finished(&self) -> bool {
        let (plan, PlayFlags { shard, play, .. }) = (&self.job.plan, self.flags);
        let is_of_first_release = |found: Saved| {
            let plan = if play.is_some() { plan.clone() } else { plan.as_first_release() };
            found.header.began_in_first_release() && found.check_resumable(&plan, *shard).is_ok()
        };
        plan.is_finished_in(&disk(), &self.path, *shard)
            || Saved::open(&disk(), &self.path).is_ok_and(is_of_first_release)
    }

    /// Finds what is in the way now, and not after hours of battles.
    fn check_room(&self) -> Result<(), Error> {
        self.check_replaces_same_kind()?;
        let Some(own) = self.flags.shard else { return Folder::check_room(&self.path, self.job.file_names()) };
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
        let cause = match (found, self.flags.shard) {
            (Some(None), Some(_)) => "this shard would replace the results here",
            (Some(Some(Kind::Shard)), None) => "the results would replace the shard here",
            _ => return Ok(()),
        };
        Err(Place::of_path(&self.path).problem(cause).help("name another folder with --out"))
    }

    fn rows_file(&self) -> &'static str {
        if self.flags.shard.is_some() { saved::ROWS } else { battles::FILE }
    }

    /// Opens the file of rows, which starts with those that were saved.
    fn open_rows(&self, earlier: Option<Saved>, folder: &mut Folder) -> Result<BattleRows, Error> {
        let mut rows = BattleRows::new(folder.create_stream(self.rows_file())?, &self.job.plan.name)?;
        if let Some(earlier) = earlier {
            earlier.header.rows.iter().try_for_each(|&segment| earlier.copy_rows(segment, &mut rows, CANCEL))?;
        }
        Ok(rows)
    }

    /// Plays until the job or its shard is done, or is stopped, with a checkpoint after each leg.
    fn advance(&mut self, mut rows: Option<BattleRows>, folder: &Folder) -> Result<(), Error> {
        let progress = BattleProgress::new(&self.job.plan.name, 0, self.flags.quiet);
        let (mut costs, mut has_warned) = (Costs::default(), false);
        loop {
            progress.allow_for(self.job.most_battles());
            let leg = Leg::begin(&progress, self.flags.checkpoint_every, costs);
            let is_complete = self.play_leg(&leg, rows.as_mut())?;
            if is_complete || CANCEL.check().is_err() || (!leg.is_paused() && self.flags.shard.is_some()) {
                return Ok(());
            }
            if !leg.is_paused() {
                return Err(job::mismatched_counts(&self.partial.place()).into());
            }
            costs = leg.costs(rayon::current_num_threads() as u32);
            self.sign();
            let saving = Instant::now();
            let saved = self.save_in_place(folder);
            costs.pausing += saving.elapsed();
            if let Some(Err(error)) = saved.filter(|_| !has_warned) {
                progress.warn(format!("a checkpoint failed, and the battles go on: {error}"));
                has_warned = true;
            }
        }
    }

    /// Returns whether the job is now complete.
    fn play_leg(&mut self, leg: &Leg<'_>, rows: Option<&mut BattleRows>) -> Result<bool, Error> {
        let (started, share) = (Instant::now(), self.flags.shard.map_or(Share::All, Share::Of));
        let control = RunControl { share, watcher: leg, cancel: CANCEL, pause: Cancel(&|| leg.is_over()) };
        let is_complete = match rows {
            Some(rows) => {
                let mut sink = |index, matchup: &_, first, battles: &[_]| rows.write(index, matchup, first, battles);
                let is_complete = self.job.advance(control, Some(&mut sink))?;
                self.rows = rows.flush()?;
                is_complete
            }
            None => self.job.advance(control, None)?,
        };
        self.seconds += started.elapsed().as_secs_f64();
        Ok(is_complete)
    }

    fn sign(&mut self) {
        self.signature.get_or_insert_with(|| self.job.signature(CANCEL));
    }

    /// Writes the results or the shard, and returns the summary.
    fn write(&mut self, folder: &mut Folder) -> Result<String, Error> {
        CANCEL.check()?;
        let Some(shard) = self.flags.shard else { return self.write_results(folder) };
        self.sign();
        self.save(Kind::Shard, folder)?;
        let (name, path) = (&self.job.plan.name, self.path.display());
        Ok(format!("Shard {shard} of {name} is written to {path}\nJoin all the shards with `asbsim merge`.\n"))
    }

    fn write_results(&self, folder: &mut Folder) -> Result<String, Error> {
        let mut results = self.job.results(CANCEL)?;
        let [here, there] = [Path::new("."), &self.path].map(|it| it.canonicalize().unwrap_or(it.to_owned()));
        results.way_back = pathdiff::diff_paths(&here, there).unwrap_or(here);
        results.write(folder, CANCEL)?;
        let manifest = results.manifest(system::timing(self.seconds));
        folder.commit(self.job.plan.complete_manifest(manifest, &Release::this()))?;
        console::warn(results.new_warnings());
        Ok(super::summary(&results, &self.path))
    }

    fn header(&self) -> Header {
        Header {
            plan: self.job.plan.clone(),
            shard: self.flags.shard,
            played_by: Release::this(),
            signature: self.signature,
            is_taken_over: self.is_taken_over,
            seconds: self.seconds,
            rows: self.rows.clone(),
        }
    }

    /// Commits the counts to a folder that already has the rows, if there are any.
    fn save(&self, kind: Kind, folder: &mut Folder) -> Result<(), Error> {
        let manifest = self.job.save(&self.header(), kind, folder)?;
        folder.commit(manifest)
    }

    /// The rows go on growing after a checkpoint, past those that its header indexes.
    fn save_partial(&self, path: &Path, results: &Folder) -> Result<(), Error> {
        let saved = Folder::open(path).and_then(|mut partial| {
            if self.job.has_rows() {
                partial.link(&results.staged(self.rows_file()), saved::ROWS)?;
            }
            self.save(Kind::Partial, &mut partial)
        });
        // Only an empty folder can be removed, so an earlier checkpoint stays.
        saved.inspect_err(|_| drop(std::fs::remove_dir(path)))?;
        searches::store(path, &self.header(), &self.job);
        Ok(())
    }

    /// Saves to the job's own partial, unless something that must stay is there.
    fn save_in_place(&mut self, folder: &Folder) -> Option<Result<(), Error>> {
        let is_free = self.partial.has_room() && !self.partial.is_ahead_of(self.seconds);
        is_free.then(|| self.partial.make_way().and_then(|()| self.save_partial(&self.partial.path, folder)))
    }

    /// Saves the counts of a job that was stopped or could not be written, and returns the error to end with.
    fn rescue(&mut self, error: Error, folder: &mut Folder) -> Error {
        let (path, is_stopped) = (self.partial.path.clone(), matches!(error, Error::Interrupted));
        if is_stopped && self.partial.is_ahead_of(self.seconds) {
            return noted(error, format!("the longer run in {} is kept, and not this one\n  {RESUME}", path.display()));
        }
        folder.discard_all_but(self.rows_file());
        self.sign();
        let error = match self.save_in_place(folder) {
            Some(Ok(())) => {
                return noted(error, format!("the battles so far are saved in {}\n  {RESUME}", path.display()));
            }
            Some(Err(unsaved)) if is_stopped => unsaved,
            _ => error,
        };
        match self.save_elsewhere(folder) {
            Some(spare) => {
                let help = format!("help: move that folder to {}, and --resume goes on from there", path.display());
                noted(error, format!("the battles so far are saved in {}\n  {help}", spare.display()))
            }
            None => self.with_last_checkpoint(error),
        }
    }

    /// The system's temporary folder is often on another disk than a full one.
    fn save_elsewhere(&self, folder: &Folder) -> Option<PathBuf> {
        let spare = tempfile::Builder::new().prefix("asbsim-partial-").tempdir().ok()?;
        self.save_partial(spare.path(), folder).ok().map(|()| spare.keep())
    }

    fn with_last_checkpoint(&self, error: Error) -> Error {
        match self.partial.is_of(&self.job.plan, self.flags.shard) {
            true => noted(error, format!("the last checkpoint is in {}\n  {RESUME}", self.partial.path.display())),
            false => error,
        }
    }
}

/// Says where the battles are: under a failure to write, or else at once.
fn noted(error: Error, words: String) -> Error {
    let Error::Write { path, source } = error else {
        console::complain("stopped", &[words]);
        return error;
    };
    Error::Write { path, source: io::Error::new(source.kind(), format!("{source}\n  note: {words}")) }
}
