//! `asbsim vote`.

use std::path::PathBuf;

use super::console::Progress;
use super::flags::{self, PlayFlags};
use crate::error::{Error, Findings, Place, Problem};
use crate::report::manifest::{self, Request};
use crate::report::{Folder, pages, vote_csv, vote_summary};
use crate::run::on_threads;
use crate::vote::{Extras, Slate, Vote};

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
        let (vote, warnings) = flags::checked(|findings| self.read(findings))?;
        let (name, path) = (&vote.slate.name, self.play.folder(&vote.slate.name, 1));
        on_threads(self.play.threads, || {
            let mut folder = Folder::open(&path)?;
            let results = vote.measure(warnings, &Progress::new(name, vote.most_battles(), self.play.quiet));
            let request = self.request(&vote);
            vote_csv::write_vote(&results, &mut folder)?;
            pages::write_vote(&results, &request, &mut folder)?;
            folder.commit(manifest::of_vote(&results, &request))?;
            self.play.say(&format!(
                "{}\nWritten to {}\n",
                vote_summary::vote_summary(&results, &request.replay_base()),
                path.display()
            ))
        })
    }

    fn read(&self, findings: &mut Findings) -> Option<Vote> {
        let (changes, source) = (self.play.set.read(findings), findings.keep(crate::scenario::read_one(&self.slate))?);
        let mut slate = Slate::read(source, &changes, findings)?;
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

fn read_pair(text: &str, slate: &Slate) -> Result<[usize; 2], Problem> {
    let place = Place::named(format!("--pair {text}"));
    let (first, second) =
        text.split_once(',').ok_or_else(|| place.problem("a pair is two items' ids with a comma between"))?;
    let pair = [slate.find_item(first.trim(), &place)?, slate.find_item(second.trim(), &place)?];
    if pair[0] == pair[1] { Err(place.problem("a pair needs two different items")) } else { Ok(pair) }
}
