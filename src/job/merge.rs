//! Shards are found, checked to be one job's whole set, and added up into that job's results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Job, JobResults, Loading, Settings};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Cancel, Files, OutputFile};
use crate::report::csv::battles::BattleRows;
use crate::report::manifest::Request;
use crate::run::{RunControl, Shard, Share};
use crate::saved::{self, Header, Kind, Saved, Signature};
use crate::sorting::SortOnce;

const MISSING_SHOWN: usize = 20;
/// A run of several scenarios writes `shards/1/<name>` or `results/<name>/shard-1-of-2`.
const FOLDERS_DEEP: usize = 2;

/// A set has every shard of one job, in order.
pub struct ShardSet(Vec<Saved>);

impl ShardSet {
    /// Finds each job's shards. Several jobs come only from folders of shards, as a run of several scenarios writes.
    pub fn find(files: &Files, given: &[PathBuf], findings: &mut Findings) -> Vec<Self> {
        let folders: Vec<PathBuf> =
            given.iter().filter_map(|folder| findings.keep(shard_folders(files, folder))).flatten().collect();
        let (may_be_several, mut jobs) = (folders != given, BTreeMap::<_, Vec<Saved>>::new());
        for shard in folders.iter().filter_map(|folder| findings.keep(open_latest(files, folder))) {
            jobs.entry(may_be_several.then(|| shard.header.plan.name.clone())).or_default().push(shard);
        }
        if findings.error_count() == 0 {
            for shards in jobs.values_mut() {
                shards.order_by_key(|shard| shard_of(shard).number);
                check_set(shards, findings);
            }
        }
        jobs.into_values().map(Self).collect()
    }

    /// Returns a header whose plan all the others share. Where 0.1.0 played some shards, it is one of those.
    pub fn header(&self) -> &Header {
        self.0.iter().map(|shard| &shard.header).find(|it| it.plan.predates_levels()).unwrap_or(&self.0[0].header)
    }

    fn are_all_of_first_release(&self) -> bool {
        self.0.iter().all(|shard| shard.header.plan.predates_levels())
    }

    pub fn seconds(&self) -> f64 {
        self.0.iter().map(|shard| shard.header.seconds).sum()
    }

    /// Reads the job again from the shards' own copy of its input. It has no counts yet.
    pub fn job(&self) -> Result<Job, Error> {
        let plan = &self.header().plan;
        plan.check_rules().map_err(|problem| self.unusable(&problem.message))?;
        let request = plan.request();
        let settings = Settings::of_request(&request).map_err(|unknown| {
            self.unusable(&format!("this asbsim does not know the command that made it (`{unknown}`)"))
        })?;
        Job::read(&settings, &plan.archive(), &|_| Err(self.unusable("it names no input")))
    }

    fn unusable(&self, cause: &str) -> Problem {
        let version = &self.header().played_by.version;
        self.0[0].place().problem(cause).help(format!("merge with the asbsim that made it, which is {version}"))
    }

    /// Adds every shard's counts to the job, which must then be complete.
    pub fn add_to(&self, job: &mut Job, cancel: Cancel<'_>) -> Result<(), Error> {
        if let Some(correction) =
            job.correction_since(&self.header().played_by).filter(|_| !self.are_all_of_first_release())
        {
            let problem =
                Place::named(&*job.plan.name).problem(format!("the shards are of two releases: {correction}"));
            return Err(problem.help("play the shards of 0.1.0 again, with --play quick and without --resume").into());
        }
        self.0.iter().try_for_each(|shard| job.load(shard, Loading::Add))?;
        let is_complete =
            job.advance(RunControl { share: Share::Nothing, cancel, ..RunControl::uninterrupted(&()) }, None)?;
        if is_complete { Ok(()) } else { Err(self.unusable("the shards together lack some of the battles").into()) }
    }

    /// Writes the rows of all the shards in the order that one process would.
    pub fn join_rows(&self, file: OutputFile, cancel: Cancel<'_>) -> Result<(), Error> {
        let mut segments: Vec<_> =
            self.0.iter().flat_map(|shard| shard.header.rows.iter().map(move |&segment| (shard, segment))).collect();
        segments.order_by_key(|(_, segment)| (segment.matchup, segment.first_battle));
        let mut rows = BattleRows::new(file, &self.header().plan.name)?;
        segments.into_iter().try_for_each(|(shard, segment)| shard.copy_rows(segment, &mut rows, cancel))?;
        rows.flush().map(drop)
    }

    /// The results warn of everything for which this release would not give them from the same command.
    pub fn results(&self, job: &Job, cancel: Cancel<'_>) -> Result<JobResults, Error> {
        let Header { plan, played_by, .. } = self.header();
        let is_other_build = || self.header().signature.is_some_and(|it| it.contradicts(job.signature(cancel)));
        let release = (!played_by.plays_like_this())
            .then(|| played_by.describe_difference())
            .or_else(|| job.correction_since(played_by))
            .or_else(|| is_other_build().then(|| played_by.describe_other_build()))
            .map(|it| Place::named(&*plan.name).problem(it));
        let lacks_uses = plan.request().command == "vote"
            && self.0.iter().any(|shard| shard.header.began_in_first_release())
            && !self.are_all_of_first_release();
        let uses = lacks_uses.then(|| Place::named(&*plan.name).problem(saved::USES_OF_FIRST_RELEASE));
        let warnings =
            plan.changes_since().into_iter().chain(release).chain(uses).chain(job.warnings.iter().cloned()).collect();
        job.results_as(Request { played_by: Some(played_by.version.clone()), ..plan.request() }, warnings, cancel)
    }
}

fn shard_of(saved: &Saved) -> Shard {
    saved.header.shard.unwrap_or(Shard { number: 1, of: 1 })
}

/// A run that was started here since, with other input, would otherwise pass for finished.
fn open_latest(files: &Files, folder: &Path) -> Result<Saved, Problem> {
    let (shard, partial) = (Saved::open(files, folder)?, folder.join(saved::PARTIAL));
    let other = Kind::Partial.may_be_in(files, &partial).then(|| Saved::open(files, &partial)).transpose()?;
    let Some(difference) = other.and_then(|other| difference(&other, &shard)) else { return Ok(shard) };
    let problem = shard.place().problem(format!("an interrupted run here differs from this shard in {difference}"));
    Err(problem.help(format!("finish it with --resume, or delete {} to merge the shard", partial.display())))
}

/// Returns the folder itself if it is a shard, or else the nearest shards inside it.
fn shards_in(files: &Files, folder: &Path, depth: usize) -> Vec<PathBuf> {
    if Kind::Shard.may_be_in(files, folder) {
        return vec![folder.to_owned()];
    }
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let mut inner: Vec<PathBuf> =
        files.names_in(folder).into_iter().flatten().flatten().map(|name| folder.join(name)).collect();
    inner.sort();
    let found = |depth| inner.iter().flat_map(|path| shards_in(files, path, depth)).collect::<Vec<_>>();
    (0..=depth).map(found).find(|shards| !shards.is_empty()).unwrap_or_default()
}

fn shard_folders(files: &Files, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let place = Place::of_path(folder);
    files.names_in(folder).map(drop).map_err(|error| place.problem(format!("cannot read this folder: {error}")))?;
    let shards = shards_in(files, folder, FOLDERS_DEEP);
    if !shards.is_empty() {
        Ok(shards)
    } else if [folder, &folder.join(saved::PARTIAL)]
        .map(|path| Kind::of_folder(files, path))
        .contains(&Some(Kind::Partial))
    {
        Err(place.problem("this run was interrupted").help("finish it with --resume"))
    } else {
        Err(place.problem("this folder holds no shard").help("a shard is what --shard i/n writes"))
    }
}

/// The shards must be in order.
fn check_set(shards: &[Saved], findings: &mut Findings) {
    let (first, errors) = (&shards[0], findings.error_count());
    // A shard without a full signature agrees with any, so each is held against the fullest too.
    let signed = shards.iter().max_by_key(|shard| shard.header.signature.map(Signature::has_search)).unwrap_or(first);
    for other in &shards[1..] {
        if let Some((model, difference)) = [first, signed].into_iter().find_map(|it| Some((it, difference(other, it)?)))
        {
            findings.error(other.place().problem(format!("this shard differs from {} in {difference}", model.place())));
        }
    }
    if findings.error_count() > errors {
        return;
    }
    for pair in shards.windows(2).filter(|pair| shard_of(&pair[0]) == shard_of(&pair[1])) {
        let message = format!("shard {} is given twice, here and as {}", shard_of(&pair[1]), pair[0].place());
        findings.error(pair[1].place().problem(message));
    }
    let of = shard_of(first).of;
    let is_missing = |number: &u64| shards.binary_search_by_key(number, |shard| shard_of(shard).number).is_err();
    let missing: Vec<String> = (1..=of).filter(is_missing).map(|number| Shard { number, of }.to_string()).collect();
    if !missing.is_empty() {
        let listed = missing[..missing.len().min(MISSING_SHOWN)].join(", ");
        let more = if missing.len() > MISSING_SHOWN {
            format!(" and {} more", missing.len() - MISSING_SHOWN)
        } else {
            String::new()
        };
        let problem = Place::named(&*first.header.plan.name).problem(format!("missing shards: {listed}{more}"));
        findings.error(
            problem.help(format!("each comes from `{} --shard=i/{of}`", first.header.plan.request().command_line())),
        );
    }
}

fn difference(own: &Saved, other: &Saved) -> Option<String> {
    let unlike = |what: &str, fact: fn(&Saved) -> String| {
        (fact(own) != fact(other)).then(|| format!("{what}: {} against {}", fact(own), fact(other)))
    };
    (own.header.plan.difference(&other.header.plan))
        .or_else(|| unlike("the number of shards", |it| shard_of(it).of.to_string()))
        .or_else(|| unlike("the dice layout", |it| it.header.played_by.dice_layout.to_string()))
        .or_else(|| {
            let are_known = [own, other].iter().all(|it| it.header.played_by.plays_like_this());
            unlike("the version of asbsim", |it| it.header.played_by.version.clone()).filter(|_| !are_known)
        })
        .or_else(|| {
            let words = "the build of asbsim, which plays the same battles otherwise";
            own.header.signature?.contradicts(other.header.signature?).then(|| words.to_owned())
        })
}
