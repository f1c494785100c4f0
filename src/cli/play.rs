//! Plays a job or a shard of it, saves it when interrupted, and goes on from what was saved.

use std::path::PathBuf;
use std::time::Instant;

use super::console::{self, Progress};
use super::flags::PlayFlags;
use super::job::{self, Job, Occasion};
use crate::error::{Error, Place, Problem};
use crate::interrupt;
use crate::report::battle_rows::{self, BattleRows, Segment};
use crate::report::{Folder, manifest};
use crate::run::{RunControl, Shard, Share};
use crate::saved::{self, Kind, Plan, Release, Saved};

/// Plays on the current rayon pool. The job is one of so many `inputs` of the command.
pub fn play(job: &impl Job, flags: &PlayFlags, inputs: usize) -> Result<(), Error> {
    interrupt::check()?;
    job::check_shardable(job, flags)?;
    let mut work = Work::new(job, flags.shard, flags.folder(&job.folder_name(), inputs));
    Folder::mend(&work.path).and_then(|()| Folder::mend(&work.partial))?;
    // Until the folder is open Ctrl-C ends the command at once, so the long read of saved counts comes first.
    let earlier = if flags.resume { work.take_up()? } else { None };
    if flags.resume && earlier.is_none() && work.plan.is_finished_in(&work.path, work.shard) {
        return flags.say(&format!("{} is finished already.\n", work.path.display()));
    }
    let mut folder = Folder::open(&work.path)?;
    work.check_room()?;
    if earlier.is_none() {
        console::warn(work.fresh_start_warning(flags.resume).as_slice());
    }
    let outcome = work.advance(earlier, &mut folder, flags.quiet)?;
    flags.say(&work.finish(outcome, folder)?)
}

enum Outcome {
    Done,
    Stopped,
}

struct Work<'a, J: Job> {
    job: &'a J,
    plan: Plan,
    shard: Option<Shard>,
    path: PathBuf,
    partial: PathBuf,
    counts: J::Counts,
    rows: Vec<Segment>,
    seconds: f64,
}

impl<'a, J: Job> Work<'a, J> {
    fn new(job: &'a J, shard: Option<Shard>, path: PathBuf) -> Self {
        let (plan, partial) = (job.plan(), path.join(saved::PARTIAL));
        Self { job, plan, shard, path, partial, counts: J::Counts::default(), rows: Vec::new(), seconds: 0.0 }
    }

    fn partial_place(&self) -> Place {
        Place::named(self.partial.display().to_string())
    }

    fn rows_file(&self) -> &'static str {
        if self.shard.is_some() { saved::ROWS } else { battle_rows::FILE }
    }

    fn has_partial(&self) -> bool {
        Kind::of_folder(&self.partial) == Some(Kind::Partial)
    }

    fn can_save(&self) -> bool {
        let has_results = manifest::of_folder(&self.partial).is_some() && !self.has_partial();
        !has_results && !self.partial.is_file() && Folder::check_room(&self.partial, saved::FILES).is_ok()
    }

    /// Finds what is in the way now, and not after hours of battles.
    fn check_room(&self) -> Result<(), Error> {
        self.check_replaces_its_like()?;
        let Some(own) = self.shard else { return Folder::check_room(&self.path, job::result_files(self.job)) };
        let sibling = Saved::open(&self.path).ok().filter(|found| found.job.plan.difference(&self.plan).is_none());
        if let Some(other) = sibling.and_then(|it| it.job.shard).filter(|other| other.of == own.of && *other != own) {
            let problem =
                Place::named(self.path.display().to_string()).problem(format!("shard {other} of this job is here"));
            return Err(problem.help("give each shard a folder of its own").into());
        }
        Folder::check_room(&self.path, saved::FILES)
    }

    /// Results replace results and a shard a shard. Anything else is a slip in `--out`, which must not cost battles.
    fn check_replaces_its_like(&self) -> Result<(), Problem> {
        let found = manifest::of_folder(&self.path).map(|_| Kind::of_folder(&self.path));
        let cause = match (found, self.shard) {
            (Some(None), Some(_)) => "this shard would replace the results here",
            (Some(Some(Kind::Shard)), None) => "the results would replace the shard here",
            _ => return Ok(()),
        };
        Err(Place::named(self.path.display().to_string()).problem(cause).help("name another folder with --out"))
    }

    fn fresh_start_warning(&self, resume: bool) -> Option<Problem> {
        let place = self.partial_place();
        if !self.can_save() {
            Some(place.problem("something else is here, so Ctrl-C could not save this run"))
        } else if self.has_partial() {
            let warning =
                place.problem("this run starts afresh, and Ctrl-C would replace the interrupted run saved here");
            Some(warning.help("--resume goes on from that one"))
        } else {
            resume.then(|| place.problem("there is nothing to resume, so this starts from the first battle"))
        }
    }

    /// Reads the partial's counts, if there is one.
    fn take_up(&mut self) -> Result<Option<Saved>, Problem> {
        if !Kind::Partial.may_be_in(&self.partial) {
            return Ok(None);
        }
        let earlier = Saved::open(&self.partial)?;
        self.check_own(&earlier)?;
        (self.counts, self.seconds) = (earlier.counts()?, earlier.job.seconds);
        if !self.job.fits(&self.counts) {
            return Err(job::misfit(earlier.place()));
        }
        Ok(Some(earlier))
    }

    /// Refuses a partial whose battles are not the ones that this job would play.
    fn check_own(&self, earlier: &Saved) -> Result<(), Problem> {
        let saved::Job { plan, shard, played_by, .. } = &earlier.job;
        let cause = match self.difference_from(earlier) {
            Some(difference) => format!("it was saved by a run that differs from this in {difference}"),
            None if !played_by.plays_like_this() => played_by.contrast(),
            None => return Ok(()),
        };
        let shard = shard.map(|shard| format!(" --shard={shard}")).unwrap_or_default();
        let (command, version) = (plan.request().command_line(), &played_by.version);
        let finisher =
            if version == saved::VERSION { String::new() } else { format!(", and asbsim {version} can finish it") };
        let help = format!(
            "that run was `{command}{shard}`{finisher}; its manifest.json keeps the text of its files under `inputs`; \
             without --resume, this one starts afresh"
        );
        Err(earlier.place().problem(cause).help(help))
    }

    fn difference_from(&self, earlier: &Saved) -> Option<String> {
        let named = |shard: Option<Shard>| shard.map_or("none".to_owned(), |shard| shard.to_string());
        let shards = format!("the shard: {} against {}", named(earlier.job.shard), named(self.shard));
        earlier.job.plan.difference(&self.plan).or((earlier.job.shard != self.shard).then_some(shards))
    }

    /// The file of rows, which starts with those that were saved.
    fn open_rows(&self, earlier: Option<Saved>, folder: &mut Folder) -> Result<BattleRows, Error> {
        let mut rows = BattleRows::create(folder, self.rows_file(), &self.plan.name)?;
        if let Some(earlier) = earlier {
            earlier.job.rows.iter().try_for_each(|&segment| rows.copy(&earlier.rows_path(), segment))?;
        }
        Ok(rows)
    }

    fn advance(&mut self, earlier: Option<Saved>, folder: &mut Folder, quiet: bool) -> Result<Outcome, Error> {
        let mut rows = self.job.has_rows().then(|| self.open_rows(earlier, folder)).transpose()?;
        let (started, watcher) = (Instant::now(), &Progress::new(&self.plan.name, self.job.most_battles(), quiet));
        let share = self.shard.map_or(Share::All, Share::Of);
        let control = RunControl { share, watcher, must_stop: &interrupt::is_requested };
        let is_complete = match &mut rows {
            Some(rows) => self.job.advance(
                &mut self.counts,
                control,
                Some(&mut |index, matchup, first, battles| rows.write(index, matchup, first, battles)),
            )?,
            None => self.job.advance(&mut self.counts, control, None)?,
        };
        self.seconds += started.elapsed().as_secs_f64();
        self.rows = rows.map(BattleRows::close).transpose()?.unwrap_or_default();
        match (control.goes_on(), is_complete || self.shard.is_some()) {
            (false, _) => Ok(Outcome::Stopped),
            (true, true) => Ok(Outcome::Done),
            (true, false) => Err(job::misfit(&self.partial_place()).into()),
        }
    }

    /// Returns the summary.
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
        let (request, warnings) = (self.plan.request(), self.job.warnings().to_vec());
        let occasion = Occasion { request, seconds: self.seconds, path: &self.path, warnings };
        let written = self.job.write(&self.counts, occasion, folder)?;
        folder.commit(self.plan.sign(written.manifest, &Release::this()))?;
        console::warn(&written.new_warnings);
        Ok(written.summary)
    }

    fn saved_job(&self) -> saved::Job {
        saved::Job {
            plan: self.plan.clone(),
            shard: self.shard,
            played_by: Release::this(),
            seconds: self.seconds,
            rows: self.rows.clone(),
        }
    }

    fn write_shard(&self, shard: Shard, folder: &mut Folder) -> Result<String, Error> {
        self.saved_job().save(Kind::Shard, &self.counts, folder)?;
        let (name, path) = (&self.plan.name, self.path.display());
        Ok(format!("Shard {shard} of {name} is written to {path}\nJoin all the shards with `asbsim merge`.\n"))
    }

    fn save_partial(&self, folder: &mut Folder) -> Result<(), Error> {
        let mut partial = Folder::open(&self.partial)?;
        if self.job.has_rows() {
            partial.adopt(folder, self.rows_file(), saved::ROWS)?;
        }
        self.saved_job().save(Kind::Partial, &self.counts, &mut partial)?;
        let saved = format!("the battles so far are saved in {}", self.partial.display());
        console::complain("stopped", &[format!("{saved}\n  help: the same command with --resume goes on from there")]);
        Ok(())
    }

    /// Another job's partial stays.
    fn remove_own_partial(&self) -> Result<(), Error> {
        let is_own = self.has_partial() && Saved::open(&self.partial).is_ok_and(|it| self.check_own(&it).is_ok());
        if is_own { Folder::remove(&self.partial) } else { Ok(()) }
    }
}
