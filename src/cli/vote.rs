//! `asbsim vote`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, PlayFlags};
use super::job::{Job, Occasion, Written};
use super::play::play;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::Archive;
use crate::interrupt;
use crate::report::manifest::{self, Request};
use crate::report::{Folder, pages, vote_csv, vote_summary};
use crate::run::{RowSink, RunControl, on_threads};
use crate::saved::Plan;
use crate::vote::{Extras, Slate, Vote, VoteCounts, VoteResults};

#[derive(clap::Args)]
pub struct Arguments {
    /// A slate file, or the name of a built-in slate
    slate: PathBuf,
    #[command(flatten)]
    play: PlayFlags,
    /// Measure only this item; may be repeated
    #[arg(long = "item", value_name = "ID")]
    items: Vec<String>,
    /// Also measure how two items interact; may be repeated
    #[arg(long = "pair", value_name = "ID,ID")]
    pairs: Vec<String>,
    /// Improve each side's policy by search under NO and under YES first, and say where that changes a verdict
    #[arg(long)]
    adapt: bool,
    /// Measure again with each assumed rule value moved, and name those on which a verdict depends
    #[arg(long)]
    sensitivity: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let job = self.job(Archive::default())?;
        console::warn(&job.warnings);
        on_threads(self.play.threads, || play(&job, &self.play, 1))
    }

    pub fn job(&self, archive: Archive) -> Result<VoteJob, Error> {
        let (vote, warnings) = flags::checked_silently(|findings| self.read(&archive, findings))?;
        Ok(VoteJob { plan: Plan::new(&vote.slate.name, self.request(&vote), &archive), vote, warnings })
    }

    fn read(&self, archive: &Archive, findings: &mut Findings) -> Option<Vote> {
        let source = findings.keep(archive.main_input(|| crate::scenario::locate_one(&self.slate)));
        let changes = self.play.set.read_through(archive, findings);
        let mut slate = Slate::read(source?, &changes, findings)?;
        for id in &self.items {
            findings.keep(slate.find_item(id, &Place::named("--item")));
        }
        slate.items.retain(|item| self.items.is_empty() || self.items.contains(&item.id));
        let pairs = self.pairs.iter().filter_map(|pair| findings.keep(read_pair(pair, &slate))).collect();
        Vote::prepare(
            slate,
            self.play.effort(),
            Extras { pairs, adapt: self.adapt, sensitivity: self.sensitivity },
            findings,
        )
    }

    fn request(&self, vote: &Vote) -> Request {
        let mut request = Request::new(
            "vote",
            &vote.slate.source.location,
            vote.ballot.seed,
            &self.play.set.changes,
            self.play.effort(),
        );
        request.flags.extend(
            self.items
                .iter()
                .map(|id| format!("--item={id}"))
                .chain(self.pairs.iter().map(|pair| format!("--pair={pair}"))),
        );
        request.flags.extend(
            [(self.adapt, "--adapt"), (self.sensitivity, "--sensitivity")]
                .into_iter()
                .filter(|flag| flag.0)
                .map(|flag| flag.1.to_owned()),
        );
        request
    }
}

pub struct VoteJob {
    vote: Vote,
    plan: Plan,
    warnings: Vec<Problem>,
}

impl Job for VoteJob {
    type Counts = VoteCounts;

    fn plan(&self) -> Plan {
        self.plan.clone()
    }

    fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    fn folder_name(&self) -> String {
        self.vote.slate.name.clone()
    }

    fn csv_files(&self) -> Vec<&'static str> {
        vote_csv::FILES.map(|file| file.0).into()
    }

    fn most_battles(&self) -> u64 {
        self.vote.most_battles()
    }

    fn has_fixed_count(&self) -> bool {
        self.vote.has_fixed_count()
    }

    fn fits(&self, counts: &VoteCounts) -> bool {
        self.vote.fits(counts)
    }

    fn advance(
        &self,
        counts: &mut VoteCounts,
        control: RunControl<'_>,
        _: Option<&mut RowSink<'_>>,
    ) -> Result<bool, Error> {
        Ok(self.vote.advance(counts, control))
    }

    fn write(&self, counts: &VoteCounts, occasion: Occasion<'_>, folder: &mut Folder) -> Result<Written, Error> {
        let Occasion { request, seconds, path, warnings } = occasion;
        let results = VoteResults { seconds, ..self.vote.results(counts, warnings, &interrupt::check)? };
        vote_csv::write_vote(&results, folder)?;
        pages::write_vote(&results, &request, folder)?;
        let summary = vote_summary::vote_summary(&results, &request.replay_base());
        let summary = format!("{summary}\nWritten to {}\n", path.display());
        Ok(Written { manifest: manifest::of_vote(&results, &request), summary, new_warnings: Vec::new() })
    }
}

fn read_pair(text: &str, slate: &Slate) -> Result<[usize; 2], Problem> {
    let place = Place::named(format!("--pair {text}"));
    let (first, second) =
        text.split_once(',').ok_or_else(|| place.problem("a pair is two items' ids with a comma between"))?;
    let pair = [slate.find_item(first.trim(), &place)?, slate.find_item(second.trim(), &place)?];
    if pair[0] == pair[1] { Err(place.problem("a pair needs two different items")) } else { Ok(pair) }
}
