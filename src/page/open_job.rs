//! An open job is a set-up that is being played, piece by piece.
//!
//! One worker's copy keeps the counts, and the others only play. A long job has a first look under quick play. Each of
//! its matchups then stands in for the real one until that has been played, so the provisional answer sharpens.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::draft::{Draft, Fingerprint};
use super::explore::{self, BattleAddress, Listing, Telling};
use super::setup::{Change, Proposal, Setup, Upload};
use super::{bundle, refusal, titles};
use crate::error::{Error, Findings};
use crate::files::Cancel;
use crate::files::count::grouped;
use crate::job::{Job, JobResults, Piece, StudyResults, parse_battles};
use crate::report::document::{Markup, fragment};
use crate::report::manifest::Timing;
use crate::report::text::printable;
use crate::saved::Release;
use crate::scenario::PlayLevel;
use crate::tools::Context;
use crate::tools::replay::{Replay, ReplayQuery};

/// WebAssembly takes about this many times as long as the command.
pub const WASM_SLOWNESS: f64 = 1.8;
/// A job that one core of the command's would finish sooner than this needs no first look. Under quick play the estimate
/// is mostly battles, which often stop early.
const SECONDS_WITHOUT_A_LOOK: f64 = 2.0;
const QUICK_SECONDS_WITHOUT_A_LOOK: f64 = 20.0;
const MOST_MATCHUPS: u64 = 100_000;
const MOST_HOURS: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    Look,
    Full,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Outline {
    fingerprint: Fingerprint,
    passes: Vec<Pass>,
    /// A pass has about this many pieces or more.
    matchups: u64,
    /// The page stores this beside the pieces.
    release: String,
}

/// The piece is JSON that the page only hands on.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct DuePiece {
    piece: String,
    affinity: usize,
}

/// The field names are part of the format of stored work.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct PlayedPiece {
    pass: Pass,
    piece: String,
    counts: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Report {
    title: String,
    answer: String,
    facts: String,
    html: String,
    /// This says why the answer is not final yet.
    provisional: Option<String>,
    /// Only a final answer has the forum posts, in BBCode and in Markdown.
    posts: Option<[Vec<String>; 2]>,
    /// These head the lists that `Explore` gives: a vote's proposals, or the one list of a run or a ranking.
    items: Vec<String>,
    /// A tuning has the changes that it proposes, each with its words.
    proposals: Vec<(String, Proposal)>,
}

pub struct OpenJob {
    setup: Setup,
    full: Job,
    look: Option<Job>,
    /// These are the first look's counts, each with its point and matchup.
    stand_ins: Vec<([usize; 2], String)>,
    begun: BTreeSet<[usize; 2]>,
    /// A pass is complete once no more of it is due.
    complete: Option<Pass>,
    results: Option<JobResults>,
    replay: Option<(BattleAddress, Replay)>,
}

/// A job past these limits would fill a browser's memory, or never end.
pub fn check_size(job: &Job) -> Result<(), Error> {
    let estimate = job.estimate();
    let cause = if estimate.matchups > MOST_MATCHUPS {
        format!(
            "this job has {} matchups, and the page plays at most {}",
            grouped(estimate.matchups),
            grouped(MOST_MATCHUPS)
        )
    } else if estimate.seconds > MOST_HOURS * 3600.0 {
        format!("this job would take one core over {MOST_HOURS} hours, which is too long for the page")
    } else {
        return Ok(());
    };
    let help = "choose fewer Pokémon, values or battles, or run it with the asbsim command";
    Err(crate::error::Place::named("the job").problem(cause).help(help).into())
}

impl OpenJob {
    pub fn new(setup: Setup) -> Result<Self, Error> {
        let draft = Draft::of(&setup);
        draft.gaps.first().map_or(Ok(()), |(_, gap)| Err(refusal("the set-up", *gap)))?;
        let full = draft.job()?;
        check_size(&full)?;
        let seconds = full.estimate().seconds;
        let is_quick = full.plan.request().play == Some(PlayLevel::Quick);
        let short = if is_quick { QUICK_SECONDS_WITHOUT_A_LOOK } else { SECONDS_WITHOUT_A_LOOK };
        let look = (seconds > short).then(|| full.first_look()).flatten();
        let look = look.filter(|look| look.estimate().seconds < seconds / 2.0);
        let (stand_ins, begun) = Default::default();
        Ok(Self { setup, full, look, stand_ins, begun, complete: None, results: None, replay: None })
    }

    pub fn outline(&self) -> Outline {
        Outline {
            fingerprint: Draft::of(&self.setup).fingerprint(),
            passes: self.look.iter().map(|_| Pass::Look).chain([Pass::Full]).collect(),
            matchups: self.full.estimate().matchups,
            release: serde_json::json!(Release::this()).to_string(),
        }
    }

    fn job(&mut self, pass: Pass) -> Option<&mut Job> {
        if pass == Pass::Look { self.look.as_mut() } else { Some(&mut self.full) }
    }

    pub fn due(&mut self, pass: Pass) -> Vec<DuePiece> {
        let due = self.job(pass).map(Job::due).unwrap_or_default();
        if due.is_empty() && self.complete != Some(Pass::Full) {
            self.complete = Some(pass);
        }
        due.iter()
            .map(|piece| DuePiece { piece: serde_json::json!(piece).to_string(), affinity: piece.affinity() })
            .collect()
    }

    pub fn play(&mut self, pass: Pass, piece: String) -> Result<PlayedPiece, Error> {
        let job = self.job(pass).ok_or_else(|| refusal("the page", "this job has no first look"))?;
        Ok(PlayedPiece { pass, counts: job.play_piece(&read_piece(&piece)?)?, piece })
    }

    /// A stored piece of a first look that this release would not take is of no use, and is passed over.
    pub fn add(&mut self, PlayedPiece { pass, piece, counts }: PlayedPiece) -> Result<(), Error> {
        let matchup = read_piece(&piece)?.matchup();
        self.job(pass).map_or(Ok(()), |job| job.add_piece(&counts))?;
        match pass {
            Pass::Look => self.stand_ins.extend(matchup.map(|matchup| (matchup, counts))),
            Pass::Full => self.begun.extend(matchup),
        }
        Ok(())
    }

    /// Returns the best answer so far, if there is one.
    pub fn report(&mut self) -> Result<Option<Report>, Error> {
        let (mut results, provisional) = match (self.complete, &self.look) {
            (Some(Pass::Full), _) => (self.full.results(Cancel::NEVER)?, None),
            (Some(Pass::Look), Some(look)) if self.begun.is_empty() => {
                let why = "This is a first look, with few battles and the quick player's simple orders.";
                (look.results(Cancel::NEVER)?, Some(why.to_owned()))
            }
            (Some(Pass::Look), Some(_)) => self.sharpened()?,
            _ => return Ok(None),
        };
        results.way_back = bundle::WAY_BACK.into();
        let (document, is_final) = (results.document(), provisional.is_none());
        let report = Report {
            posts: is_final.then(|| [Markup::BbCode, Markup::Markdown].map(|markup| document.forum_posts(markup))),
            html: fragment(&document.page),
            title: printable(&document.title),
            answer: printable(&document.answer),
            facts: printable(&document.facts),
            items: explore::items(&results.study),
            proposals: if is_final { proposals(&results.study) } else { Vec::new() },
            provisional,
        };
        self.results = Some(results);
        Ok(Some(report))
    }

    fn sharpened(&mut self) -> Result<(JobResults, Option<String>), Error> {
        let waiting = self.stand_ins.iter().filter(|(matchup, _)| !self.begun.contains(matchup));
        let waiting: Vec<&str> = waiting.map(|(_, counts)| counts.as_str()).collect();
        let [waiting_count, all] = [waiting.len(), self.stand_ins.len()].map(|count| grouped(count as u64));
        let why = match waiting.is_empty() {
            true => "Not all of the battles have been played.".to_owned(),
            false => {
                format!("{waiting_count} of {all} matchups still have the numbers of a first look, with simple orders.")
            }
        };
        Ok((self.full.results_with(&waiting)?, Some(why)))
    }

    pub fn explore(&self, item: usize, side: Option<&str>) -> Option<Listing> {
        explore::listing(&self.results.as_ref()?.study, item, side)
    }

    pub fn battle(&mut self, address: BattleAddress, number: &str) -> Result<Telling, Error> {
        let number = parse_battles(number.trim()).map_err(|cause| refusal("the battle's number", cause))?;
        let replay = match self.replay.take().filter(|(known, _)| *known == address) {
            Some((_, replay)) => replay,
            None => self.prepare_replay(&address)?,
        };
        Ok(Telling::of(&self.replay.insert((address, replay)).1, number))
    }

    fn prepare_replay(&self, address: &BattleAddress) -> Result<Replay, Error> {
        let draft = Draft::of(&self.setup);
        let query = ReplayQuery {
            context: Context { files: &draft.files()?, changes: &[] },
            file: draft.file_name().as_ref(),
            matchup: address.matchup.as_deref(),
            item: address.item.as_deref(),
            scenario: address.scenario.as_deref(),
            play: address.play,
            adapt: false,
            seed: None,
        };
        Ok(Findings::gather(|findings| query.prepare(findings))?.0)
    }

    pub fn bundle(&self, timing: Timing) -> Result<Upload, Error> {
        bundle::zipped(&self.setup, &self.full, self.final_results()?, timing)
    }

    pub fn workbook(&self) -> Result<bundle::Workbook, Error> {
        bundle::Workbook::of(&self.full, self.final_results()?)
    }

    fn final_results(&self) -> Result<&JobResults, Error> {
        let results = self.results.as_ref().filter(|_| self.complete == Some(Pass::Full));
        results.ok_or_else(|| refusal("the page", "the job is not finished"))
    }
}

fn proposals(study: &StudyResults) -> Vec<(String, Proposal)> {
    let StudyResults::Tune(tune) = study else { return Vec::new() };
    let proposal = |candidate| {
        let changes =
            tune.changes(candidate).map(|(dial, it)| Change { key: dial.name.clone(), value: it.to_string() });
        let proposal = Proposal { changes: changes.collect(), ..Proposal::default() };
        (printable(&titles::of_proposal(&proposal)), proposal)
    };
    tune.proposals().map(proposal).collect()
}

fn read_piece(piece: &str) -> Result<Piece, Error> {
    serde_json::from_str(piece).map_err(|error| refusal("a stored piece", error.to_string()))
}
