//! A partial is the folder that keeps a job's battles until its results are written.

use std::path::{Path, PathBuf};

use super::leg::USUAL_LENGTH;
use super::searches;
use crate::cli::console;
use crate::cli::flags::PlayFlags;
use crate::error::{Error, Place, Problem};
use crate::job::Job;
use crate::report::manifest;
use crate::report::text::counted;
use crate::run::{Forgotten, Shard};
use crate::saved::{self, Header, Kind, Plan, Saved};
use crate::system::interrupt::CANCEL;
use crate::system::{Folder, disk};

pub struct Partial {
    pub path: PathBuf,
    /// A run that starts afresh may find a partial here that took long. A forgotten `--resume` must not cost that.
    rival: Option<Rival>,
}

#[derive(Clone, Copy)]
enum Rival {
    /// It has played for so many seconds, and stays until this run has played longer.
    SameJob(f64),
    /// It is moved aside when this run is first saved.
    OtherJob,
}

impl Partial {
    pub fn inside(folder: &Path) -> Self {
        Self { path: folder.join(saved::PARTIAL), rival: None }
    }

    pub fn place(&self) -> Place {
        Place::of_path(&self.path)
    }

    fn exists(&self) -> bool {
        Kind::of_folder(&disk(), &self.path) == Some(Kind::Partial)
    }

    pub fn has_room(&self) -> bool {
        let has_results = manifest::of_folder(&disk(), &self.path).is_some() && !self.exists();
        !has_results && !self.path.is_file() && Folder::check_room(&self.path, saved::FILES).is_ok()
    }

    /// Says whether the same job is saved here, from a run that played for longer than this.
    pub fn is_ahead_of(&self, seconds: f64) -> bool {
        matches!(self.rival, Some(Rival::SameJob(rival)) if rival > seconds)
    }

    /// Moves another job's long partial out of the way.
    pub fn make_way(&mut self) -> Result<(), Error> {
        if let Some(Rival::OtherJob) = self.rival {
            let aside = self.aside();
            std::fs::rename(&self.path, &aside).map_err(Error::writing(aside))?;
            self.rival = None;
        }
        Ok(())
    }

    fn aside(&self) -> PathBuf {
        let mut names = (1..).map(|number| self.path.with_file_name(format!("{}-{number}", saved::PARTIAL)));
        names.find(|path| path.symlink_metadata().is_err()).expect("some number is free")
    }

    /// Takes note of what is here as a run starts afresh, and returns what the user should know of it.
    pub fn start_afresh(&mut self, plan: &Plan, flags: &PlayFlags) -> Option<Problem> {
        let place = self.place();
        if !self.has_room() {
            return Some(place.problem("something else is here, so this run can keep no checkpoints"));
        }
        if !self.exists() {
            return flags
                .resume
                .then(|| place.problem("there is nothing to resume, so this starts from the first battle"));
        }
        let long = Saved::open(&disk(), &self.path).ok().filter(|it| it.header.seconds > USUAL_LENGTH.as_secs_f64());
        self.rival = long.map(|found| match found.check_resumable(plan, flags.shard) {
            Ok(()) => Rival::SameJob(found.header.seconds),
            Err(_) => Rival::OtherJob,
        });
        let (fate, help) = match self.rival {
            None => ("is replaced when this one is saved".to_owned(), "its own command with --resume goes on from it"),
            Some(Rival::SameJob(_)) => {
                ("stays until this one has played longer".to_owned(), "--resume goes on from it")
            }
            Some(Rival::OtherJob) => (
                format!("is another job, and moves to {} when this one is saved", self.aside().display()),
                "to go on with that job, move it back, and give its own command --resume",
            ),
        };
        Some(place.problem(format!("this run starts afresh; the interrupted run here {fate}")).help(help))
    }

    /// Gives the job the counts that are here, if there are any, and returns what else was saved with them.
    pub fn restore(&self, job: &mut Job, shard: Option<Shard>, is_level_given: bool) -> Result<Option<Saved>, Error> {
        if !Kind::Partial.may_be_in(&disk(), &self.path) {
            return Ok(None);
        }
        let mut earlier = Saved::open(&disk(), &self.path)?;
        let Header { plan, played_by, signature, .. } = &earlier.header;
        if earlier.header.began_in_first_release() && !is_level_given {
            *job = job.as_first_release()?;
        }
        earlier.check_resumable(&job.plan, shard)?;
        if signature.is_some_and(|signature| signature.contradicts(job.signature(CANCEL))) {
            let help = "finish it with that build; without --resume, this one starts afresh";
            return Err(self.place().problem(played_by.describe_other_build()).help(help).into());
        }
        job.restore(&earlier)?;
        searches::restore(&self.path, &earlier.header, job);
        let correction = job.correction_since(played_by);
        let forgotten = correction.as_ref().map(|_| job.forget_corrected(played_by)).unwrap_or_default();
        if earlier.header.began_in_first_release() && plan.request().command == "vote" && forgotten.pooled == 0 {
            console::warn(&[self.place().problem(saved::USES_OF_FIRST_RELEASE)]);
        }
        if let Some(correction) = correction.filter(|_| forgotten.stale > 0) {
            console::warn(&[self.place().problem(format!("{correction}; {}", played_again(forgotten)))]);
            earlier.header.rows.clear();
        }
        Ok(Some(earlier))
    }

    pub fn is_of(&self, plan: &Plan, shard: Option<Shard>) -> bool {
        self.exists() && Saved::open(&disk(), &self.path).is_ok_and(|found| found.check_resumable(plan, shard).is_ok())
    }
}

fn played_again(Forgotten { stale, pooled }: Forgotten) -> String {
    let stale = format!("played again: {} that a correction can reach", counted(stale as u64, "matchup"));
    if pooled == 0 { stale } else { format!("{stale}, and {pooled} more whose counts cannot be parted from those") }
}
