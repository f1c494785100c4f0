//! `asbsim merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::job::{self, Job, Occasion};
use super::{console, flags, run, sweep, vote};
use crate::error::{Error, Findings, Place, Problem};
use crate::interrupt;
use crate::report::Folder;
use crate::report::battle_rows::{self, BattleRows};
use crate::report::manifest::Request;
use crate::run::{Counts, RunControl, Shard, Share, on_threads};
use crate::saved::{self, Kind, Saved};

const MISSING_SHOWN: usize = 20;
/// A run of several scenarios writes `shards/1/<name>` or `results/<name>/shard-1-of-2`.
const FOLDERS_DEEP: usize = 2;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folders of all the shards, in any order, or folders that hold them
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the results [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Worker threads; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = flags::threads)]
    threads: Option<usize>,
    /// Print no summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

/// The command that made the shards, read again.
#[derive(Parser)]
enum Original {
    Run(run::Arguments),
    Vote(vote::Arguments),
    Sweep(sweep::Arguments),
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (jobs, _) = flags::checked(|findings| Some(self.read(findings)))?;
        on_threads(self.threads, || {
            jobs.iter().try_for_each(|shards| {
                let summary = Merge { shards, out: self.out.as_deref(), jobs: jobs.len() }.run()?;
                if self.quiet { Ok(()) } else { console::print(&summary) }
            })
        })
    }

    /// Each job's shards, in order. Several jobs come only from folders of shards, as a run of several scenarios writes.
    fn read(&self, findings: &mut Findings) -> Vec<Vec<Saved>> {
        let folders: Vec<PathBuf> =
            self.shards.iter().filter_map(|folder| findings.keep(shard_folders(folder))).flatten().collect();
        let (may_be_several, mut jobs) = (folders != self.shards, BTreeMap::<_, Vec<Saved>>::new());
        for shard in folders.iter().filter_map(|folder| findings.keep(open_latest(folder))) {
            jobs.entry(may_be_several.then(|| shard.job.plan.name.clone())).or_default().push(shard);
        }
        if findings.error_count() == 0 {
            for shards in jobs.values_mut() {
                shards.sort_by_key(|shard| shard_of(shard).number);
                check_set(shards, findings);
            }
        }
        jobs.into_values().collect()
    }
}

fn shard_of(saved: &Saved) -> Shard {
    saved.job.shard.unwrap_or(Shard { number: 1, of: 1 })
}

/// A run that was started here since, with other input, would otherwise pass for finished.
fn open_latest(folder: &Path) -> Result<Saved, Problem> {
    let (shard, partial) = (Saved::open(folder)?, folder.join(saved::PARTIAL));
    let other = Kind::Partial.may_be_in(&partial).then(|| Saved::open(&partial)).transpose()?;
    let Some(difference) = other.and_then(|other| difference(&other, &shard)) else { return Ok(shard) };
    let problem = shard.place().problem(format!("an interrupted run here differs from this shard in {difference}"));
    Err(problem.help(format!("finish it with --resume, or delete {} to merge the shard", partial.display())))
}

/// The folder itself if it is a shard, or else the nearest shards inside it.
fn shards_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if Kind::Shard.may_be_in(folder) {
        return vec![folder.to_owned()];
    }
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let mut inner: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    inner.sort();
    let found = |depth| inner.iter().flat_map(|path| shards_in(path, depth)).collect::<Vec<_>>();
    (0..=depth).map(found).find(|shards| !shards.is_empty()).unwrap_or_default()
}

fn shard_folders(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let place = Place::named(folder.display().to_string());
    std::fs::read_dir(folder).map_err(|error| place.problem(format!("cannot read this folder: {error}")))?;
    let shards = shards_in(folder, FOLDERS_DEEP);
    if !shards.is_empty() {
        Ok(shards)
    } else if [folder, &folder.join(saved::PARTIAL)].map(Kind::of_folder).contains(&Some(Kind::Partial)) {
        Err(place.problem("this run was interrupted").help("finish it with --resume"))
    } else {
        Err(place.problem("this folder holds no shard").help("a shard is what --shard i/n writes"))
    }
}

/// The shards must be in order.
fn check_set(shards: &[Saved], findings: &mut Findings) {
    let (first, errors) = (&shards[0], findings.error_count());
    for other in &shards[1..] {
        if let Some(difference) = difference(other, first) {
            findings.error(other.place().problem(format!("this shard differs from {} in {difference}", first.place())));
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
        let problem = Place::named(&*first.job.plan.name).problem(format!("missing shards: {listed}{more}"));
        findings.error(
            problem.help(format!("each comes from `{} --shard=i/{of}`", first.job.plan.request().command_line())),
        );
    }
}

fn difference(own: &Saved, other: &Saved) -> Option<String> {
    let unlike = |what: &str, fact: fn(&Saved) -> String| {
        (fact(own) != fact(other)).then(|| format!("{what}: {} against {}", fact(own), fact(other)))
    };
    (own.job.plan.difference(&other.job.plan))
        .or_else(|| unlike("the number of shards", |it| shard_of(it).of.to_string()))
        .or_else(|| unlike("the version of asbsim", |it| it.job.played_by.version.clone()))
        .or_else(|| unlike("the dice layout", |it| it.job.played_by.dice_layout.to_string()))
}

/// One job's whole set of shards.
struct Merge<'a> {
    shards: &'a [Saved],
    out: Option<&'a Path>,
    jobs: usize,
}

impl Merge<'_> {
    /// Returns the summary.
    fn run(&self) -> Result<String, Error> {
        let plan = &self.shards[0].job.plan;
        plan.check_rules().map_err(|problem| self.unusable(&problem.message))?;
        let archive = plan.archive();
        match self.original()? {
            Original::Run(arguments) => self.join(&arguments.job(archive)?),
            Original::Vote(arguments) => self.join(&arguments.job(archive)?),
            Original::Sweep(arguments) => self.join(&arguments.job(archive)?),
        }
    }

    fn original(&self) -> Result<Original, Problem> {
        let request = self.shards[0].job.plan.request();
        let words = ["asbsim".to_owned(), request.command, format!("--seed={}", request.seed)]
            .into_iter()
            .chain(request.flags)
            .chain(request.set.iter().map(|change| format!("--set={change}")))
            .chain(["--".to_owned(), request.input]);
        Original::try_parse_from(words).map_err(|error| {
            self.unusable(&format!("this asbsim does not know the command that made it ({})", error.kind()))
        })
    }

    fn unusable(&self, cause: &str) -> Problem {
        let first = &self.shards[0];
        let version = &first.job.played_by.version;
        first.place().problem(cause).help(format!("merge with the asbsim that made it, which is {version}"))
    }

    fn join<J: Job>(&self, job: &J) -> Result<String, Error> {
        let saved::Job { plan, played_by, .. } = &self.shards[0].job;
        let path = flags::results_folder(self.out, &job.folder_name(), self.jobs);
        if Kind::of_folder(&path).is_some() {
            let problem = Place::named(path.display().to_string()).problem("the results would replace the counts here");
            return Err(problem.help("name another folder with --out").into());
        }
        let counts = self.add_up(job)?;
        let mut folder = Folder::open(&path)?;
        Folder::check_room(&path, job::result_files(job))?;
        if job.has_rows() {
            self.join_rows(&mut folder)?;
        }
        let seconds = self.shards.iter().map(|shard| shard.job.seconds).sum();
        let request = Request { played_by: Some(played_by.version.clone()), ..plan.request() };
        let warnings = [&self.changes_since(), job.warnings()].concat();
        let occasion = Occasion { request, seconds, path: &path, warnings: warnings.clone() };
        let written = job.write(&counts, occasion, &mut folder)?;
        folder.commit(plan.sign(written.manifest, played_by))?;
        console::warn(&[warnings, written.new_warnings].concat());
        Ok(written.summary)
    }

    /// Warnings of all for which this asbsim would not give these results from the same command.
    fn changes_since(&self) -> Vec<Problem> {
        let saved::Job { plan, played_by, .. } = &self.shards[0].job;
        let release = (!played_by.plays_like_this()).then(|| Place::named(&*plan.name).problem(played_by.contrast()));
        plan.changes_since().into_iter().chain(release).collect()
    }

    fn add_up<J: Job>(&self, job: &J) -> Result<J::Counts, Error> {
        let mut sum = J::Counts::default();
        for shard in self.shards {
            let counts = shard.counts()?;
            if !job.fits(&counts) {
                return Err(job::misfit(shard.place()).into());
            }
            sum.join(counts).map_err(|_| shard.place().problem("its battles clash with those of an earlier shard"))?;
        }
        let control = RunControl { share: Share::Nothing, watcher: &(), must_stop: &interrupt::is_requested };
        let is_complete = job.advance(&mut sum, control, None)?;
        if is_complete { Ok(sum) } else { Err(self.unusable("the shards together lack some of the battles").into()) }
    }

    fn join_rows(&self, folder: &mut Folder) -> Result<(), Error> {
        let mut segments: Vec<_> =
            self.shards.iter().flat_map(|shard| shard.job.rows.iter().map(move |&segment| (shard, segment))).collect();
        segments.sort_by_key(|(_, segment)| (segment.matchup, segment.first_battle));
        let mut rows = BattleRows::create(folder, battle_rows::FILE, &self.shards[0].job.plan.name)?;
        segments.into_iter().try_for_each(|(shard, segment)| rows.copy(&shard.rows_path(), segment))?;
        rows.close().map(drop)
    }
}
