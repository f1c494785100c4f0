//! A partial is the folder that keeps a job's battles until its results are written.

use std::path::{Path, PathBuf};

use super::leg::USUAL_LENGTH;
use crate::cli::console;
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
    /// Another run played this long for the partial that is here. A forgotten `--resume` must not cost that.
    rival_seconds: Option<f64>,
}

impl Partial {
    pub fn inside(folder: &Path) -> Self {
        Self { path: folder.join(saved::PARTIAL), rival_seconds: None }
    }

    pub fn place(&self) -> Place {
        Place::of_path(&self.path)
    }

    fn exists(&self) -> bool {
        Kind::of_folder(&disk(), &self.path) == Some(Kind::Partial)
    }

    fn has_room(&self) -> bool {
        let has_results = manifest::of_folder(&disk(), &self.path).is_some() && !self.exists();
        !has_results && !self.path.is_file() && Folder::check_room(&self.path, saved::FILES).is_ok()
    }

    pub fn outweighs(&self, seconds: f64) -> bool {
        self.rival_seconds.is_some_and(|rival| rival > seconds)
    }

    /// Says whether a run that has played this long may be saved here.
    pub fn can_take(&self, seconds: f64) -> bool {
        !self.outweighs(seconds) && self.has_room()
    }

    /// Takes note of what is here as a run starts afresh, and returns what the user should know of it.
    pub fn start_afresh(&mut self, was_resume_asked: bool) -> Option<Problem> {
        let place = self.place();
        if !self.has_room() {
            return Some(place.problem("something else is here, so Ctrl-C could not save this run"));
        }
        if !self.exists() {
            let words = "there is nothing to resume, so this starts from the first battle";
            return was_resume_asked.then(|| place.problem(words));
        }
        let seconds = Saved::open(&disk(), &self.path).ok().map(|found| found.header.seconds);
        self.rival_seconds = seconds.filter(|&seconds| seconds > USUAL_LENGTH.as_secs_f64());
        let when = if self.rival_seconds.is_some() { "once it has played longer" } else { "when it is saved" };
        let warning = place.problem(format!("this run starts afresh, and replaces the interrupted run here {when}"));
        Some(warning.help("--resume goes on from that one"))
    }

    /// Gives the job the counts that are here, if there are any, and returns what else was saved with them.
    pub fn restore(&self, job: &mut Job, shard: Option<Shard>, is_level_given: bool) -> Result<Option<Saved>, Error> {
        if !Kind::Partial.may_be_in(&disk(), &self.path) {
            return Ok(None);
        }
        let mut earlier = Saved::open(&disk(), &self.path)?;
        let Header { plan, played_by, signature, .. } = &earlier.header;
        if plan.predates_levels() && !is_level_given {
            *job = job.as_first_release()?;
        }
        earlier.check_resumable(&job.plan, shard)?;
        if signature.is_some_and(|signature| signature.contradicts(job.signature(CANCEL))) {
            let help = "finish it with that build; without --resume, this one starts afresh";
            return Err(self.place().problem(played_by.describe_other_build()).help(help).into());
        }
        job.restore(&earlier)?;
        let correction = job.correction_since(played_by);
        let forgotten = correction.as_ref().map(|_| job.forget_corrected(played_by)).unwrap_or_default();
        if plan.predates_levels() && plan.request().command == "vote" && forgotten.pooled == 0 {
            let words = "asbsim 0.1.0 counted no uses of moves, so those in the results are of the later battles alone";
            console::warn(&[self.place().problem(words)]);
        }
        if let Some(correction) = correction.filter(|_| forgotten.stale > 0) {
            console::warn(&[self.place().problem(format!("{correction}; {}", played_again(forgotten)))]);
            earlier.header.rows.clear();
        }
        Ok(Some(earlier))
    }

    /// Removes the partial that this job left. Another job's partial stays.
    pub fn remove_if_of(&self, plan: &Plan, shard: Option<Shard>) -> Result<(), Error> {
        let found = self.exists().then(|| Saved::open(&disk(), &self.path).ok()).flatten();
        let is_own = found.is_some_and(|found| found.check_resumable(plan, shard).is_ok());
        if is_own { Folder::remove(&self.path) } else { Ok(()) }
    }
}

fn played_again(Forgotten { stale, pooled }: Forgotten) -> String {
    let stale = format!("played again: {} that a correction can reach", counted(stale as u64, "matchup"));
    if pooled == 0 { stale } else { format!("{stale}, and {pooled} more whose counts cannot be parted from those") }
}
