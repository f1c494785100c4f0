//! A run, a vote or a sweep, as what they share: counts that grow until they are complete, and then become results.

use std::path::Path;

use super::flags::PlayFlags;
use crate::error::{Error, Place, Problem};
use crate::report::manifest::Request;
use crate::report::{Folder, battle_rows, document};
use crate::run::{Counts, RowSink, RunControl};
use crate::saved::Plan;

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
        control: RunControl<'_>,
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
