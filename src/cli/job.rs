//! What `run`, `vote` and `sweep` share: playing a job or a shard of it, saving it when interrupted, and going on.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::console::{self, Progress};
use super::flags::PlayFlags;
use crate::error::{Error, Place, Problem};
use crate::interrupt;
use crate::report::battle_rows::{self, BattleRows, Segment};
use crate::report::manifest::Request;
use crate::report::{Folder, document};
use crate::run::{Counts, RowSink, Shard, Share, Sitting};
use crate::saved::{self, Kind, Plan, Saved};

/// A checked input with its flags.
pub trait Job: Sync {
    type Counts: Counts;

    fn plan(&self) -> Plan;

    /// What was found in reading the input.
    fn warnings(&self) -> &[Problem];

    /// Of its usual folder under `results/`.
    fn folder_name(&self) -> String;

    fn csv_files(&self) -> Vec<&'static str>;

    fn most_battles(&self) -> u64;

    fn has_fixed_count(&self) -> bool;

    fn has_rows(&self) -> bool {
        false
    }

    /// Whether counts that were read from a file are of this job's matchups.
    fn fits(&self, counts: &Self::Counts) -> bool;

    /// Plays what `counts` lacks of the sitting's share, and says whether they are now those of the whole job.
    fn advance(
        &self,
        counts: &mut Self::Counts,
        sitting: Sitting<'_>,
        rows: Option<&mut RowSink<'_>>,
    ) -> Result<bool, Error>;

    /// Writes the results of complete counts, all but the rows and the manifest.
    fn write(&self, counts: &Self::Counts, occasion: Occasion<'_>, folder: &mut Folder) -> Result<Written, Error>;
}

pub struct Occasion<'a> {
    pub request: Request,
    pub seconds: f64,
    /// As the user named it.
    pub path: &'a Path,
    pub warnings: Vec<Problem>,
}

pub struct Written {
    pub manifest: serde_json::Value,
    pub summary: String,
    /// Those that only the results could show.
    pub new_warnings: Vec<Problem>,
}

/// Every name of its results that is known before they are.
pub fn result_files(job: &impl Job) -> Vec<&'static str> {
    job.csv_files().into_iter().chain(document::FILES).chain(job.has_rows().then_some(battle_rows::FILE)).collect()
}

/// Where a matchup stops depends on all its battles, which no one shard has.
pub fn check_shardable(job: &impl Job, flags: &PlayFlags) -> Result<(), Problem> {
    if flags.shard.is_none() || job.has_fixed_count() {
        return Ok(());
    }
    let message = format!("shards need a fixed count of battles, and {} would stop at a precision", job.plan().name);
    Err(Place::named("--shard").problem(message).help("give --battles N"))
}

pub fn misfit(place: &Place) -> Problem {
    place.problem("the saved counts are not of the matchups that this asbsim finds in the input")
}

/// Plays on the current rayon pool. The job is one of so many `inputs` of the command.
pub fn play<J: Job>(job: &J, flags: &PlayFlags, inputs: usize) -> Result<(), Error> {
    interrupt::check()?;
    check_shardable(job, flags)?;
    let path = flags.folder(&job.folder_name(), inputs);
    let folder = Folder::open(&path)?;
    let mut work = Work {
        job,
        plan: job.plan(),
        shard: flags.shard,
        partial: path.join(saved::PARTIAL),
        path,
        folder,
        counts: J::Counts::default(),
        rows: Vec::new(),
        seconds: 0.0,
        warnings: job.warnings().to_vec(),
    };
    work.check_room()?;
    let earlier = work.find_earlier(flags.resume)?;
    if flags.resume && earlier.is_none() {
        if work.plan.is_finished_in(&work.path, work.shard) {
            return flags.say(&format!("{} is finished already.\n", work.path.display()));
        }
        console::warn(&[work
            .partial_place()
            .problem("there is nothing to resume, so this starts from the first battle")]);
    }
    match work.advance(earlier, flags.quiet).and_then(|outcome| work.finish(outcome))? {
        Some(summary) => flags.say(&summary),
        None => Err(Error::Interrupted),
    }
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
    folder: Folder,
    counts: J::Counts,
    rows: Vec<Segment>,
    seconds: f64,
    warnings: Vec<Problem>,
}

impl<J: Job> Work<'_, J> {
    fn partial_place(&self) -> Place {
        Place::named(self.partial.display().to_string())
    }

    fn rows_file(&self) -> &'static str {
        if self.shard.is_some() { saved::ROWS } else { battle_rows::FILE }
    }

    /// Finds what is in the way now, and not after hours of battles.
    fn check_room(&self) -> Result<(), Error> {
        Folder::check_room(
            &self.path,
            if self.shard.is_some() { saved::FILES.into() } else { result_files(self.job) },
        )?;
        Folder::mend(&self.partial)?;
        if self.partial.is_file() || Folder::check_room(&self.partial, saved::FILES).is_err() {
            console::warn(&[self.partial_place().problem("something else is here, so Ctrl-C could not save this run")]);
        }
        Ok(())
    }

    fn has_partial(&self) -> bool {
        Kind::of_folder(&self.partial) == Some(Kind::Partial)
    }

    fn find_earlier(&self, is_wanted: bool) -> Result<Option<Saved>, Problem> {
        if !is_wanted {
            if self.has_partial() {
                let warning = self.partial_place().problem("this holds an interrupted run, which is not used");
                console::warn(&[warning.help("--resume goes on from it")]);
            }
            return Ok(None);
        }
        if !self.has_partial() && !self.partial.join(saved::COUNTS).exists() {
            return Ok(None);
        }
        let earlier = Saved::open(&self.partial)?;
        let Some(difference) = self.difference_from(&earlier) else { return Ok(Some(earlier)) };
        let shard = earlier.job.shard.map(|shard| format!(" --shard={shard}")).unwrap_or_default();
        let command = earlier.job.plan.request().command_line();
        let problem = earlier.place().problem(format!("it was saved by a run that differs from this in {difference}"));
        Err(problem.help(format!("that run was `{command}{shard}`; without --resume, this one starts afresh")))
    }

    fn difference_from(&self, earlier: &Saved) -> Option<String> {
        let named = |shard: Option<Shard>| shard.map_or("none".to_owned(), |shard| shard.to_string());
        let shards = format!("the shard: {} against {}", named(earlier.job.shard), named(self.shard));
        earlier.job.plan.difference(&self.plan).or((earlier.job.shard != self.shard).then_some(shards))
    }

    fn take_up(&mut self, earlier: &Saved, rows: Option<&mut BattleRows>) -> Result<(), Error> {
        (self.counts, self.seconds) = (earlier.counts()?, earlier.job.seconds);
        if !self.job.fits(&self.counts) {
            return Err(misfit(earlier.place()).into());
        }
        if earlier.job.release != saved::RELEASE {
            let (then, now) = (&earlier.job.release, saved::RELEASE);
            let message = format!("asbsim {then} began this run and {now} went on, and the two may play differently");
            self.warnings.push(earlier.place().problem(message));
            console::warn(&self.warnings[self.warnings.len() - 1..]);
        }
        let Some(rows) = rows else { return Ok(()) };
        earlier.job.rows.iter().try_for_each(|&segment| rows.copy(&earlier.rows_path(), segment))
    }

    fn advance(&mut self, earlier: Option<Saved>, quiet: bool) -> Result<Outcome, Error> {
        let name = self.rows_file();
        let rows = self.job.has_rows().then(|| BattleRows::create(&mut self.folder, name, &self.plan.name));
        let mut rows = rows.transpose()?;
        earlier.iter().try_for_each(|earlier| self.take_up(earlier, rows.as_mut()))?;
        let (started, watcher) = (Instant::now(), &Progress::new(&self.plan.name, self.job.most_battles(), quiet));
        let share = self.shard.map_or(Share::All, Share::Of);
        let sitting = Sitting { share, watcher, must_stop: &interrupt::is_requested };
        let is_complete = match &mut rows {
            Some(rows) => self.job.advance(
                &mut self.counts,
                sitting,
                Some(&mut |index, matchup, first, battles| rows.write(index, matchup, first, battles)),
            )?,
            None => self.job.advance(&mut self.counts, sitting, None)?,
        };
        self.seconds += started.elapsed().as_secs_f64();
        self.rows = rows.map(BattleRows::close).transpose()?.unwrap_or_default();
        match (sitting.goes_on(), is_complete || self.shard.is_some()) {
            (false, _) => Ok(Outcome::Stopped),
            (true, true) => Ok(Outcome::Done),
            (true, false) => Err(misfit(&self.partial_place()).into()),
        }
    }

    /// Returns the summary, or `None` if it was interrupted and has been saved.
    fn finish(&mut self, outcome: Outcome) -> Result<Option<String>, Error> {
        let written = match (outcome, self.shard) {
            (Outcome::Stopped, _) => Err(Error::Interrupted),
            (Outcome::Done, Some(shard)) => self.write_shard(shard),
            (Outcome::Done, None) => self.write_results(),
        };
        match written {
            Ok(summary) => self.remove_own_partial().map(|()| Some(summary)),
            Err(Error::Interrupted) => self.save_partial().map(|()| None),
            // A file of the user's has a name that only the results could tell, which must not cost the battles.
            Err(taken @ Error::Input(_)) => self.save_partial().and(Err(taken)),
            Err(error) => Err(error),
        }
    }

    fn write_results(&mut self) -> Result<String, Error> {
        let (request, warnings) = (self.plan.request(), self.warnings.clone());
        let occasion = Occasion { request, seconds: self.seconds, path: &self.path, warnings };
        let written = self.job.write(&self.counts, occasion, &mut self.folder)?;
        self.folder.commit(written.manifest)?;
        console::warn(&written.new_warnings);
        Ok(written.summary)
    }

    fn saved_job(&self, plan: Plan) -> saved::Job {
        let release = saved::RELEASE.to_owned();
        saved::Job { plan, shard: self.shard, release, seconds: self.seconds, rows: self.rows.clone() }
    }

    fn write_shard(&mut self, shard: Shard) -> Result<String, Error> {
        self.saved_job(self.plan.clone().with_neighbours()).save(Kind::Shard, &self.counts, &mut self.folder)?;
        let (name, path) = (&self.plan.name, self.path.display());
        Ok(format!("Shard {shard} of {name} is written to {path}\nJoin all the shards with `asbsim merge`.\n"))
    }

    fn save_partial(&mut self) -> Result<(), Error> {
        let (mut partial, rows_file) = (Folder::open(&self.partial)?, self.rows_file());
        if self.job.has_rows() {
            partial.adopt(&mut self.folder, rows_file, saved::ROWS)?;
        }
        self.saved_job(self.plan.clone()).save(Kind::Partial, &self.counts, &mut partial)?;
        let saved = format!("the battles so far are saved in {}", self.partial.display());
        console::complain("stopped", &[format!("{saved}\n  help: the same command with --resume goes on from there")]);
        Ok(())
    }

    /// Another job's partial stays.
    fn remove_own_partial(&self) -> Result<(), Error> {
        let is_own =
            self.has_partial() && Saved::open(&self.partial).is_ok_and(|it| self.difference_from(&it).is_none());
        if is_own { Folder::remove(&self.partial) } else { Ok(()) }
    }
}
