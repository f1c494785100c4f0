//! `Options` are the library's form of the command's flags.

use crate::error::{Place, Problem};
use crate::job::{JobKind, RunSettings, Settings, VoteSettings};
use crate::run::{Detail, Effort};
use crate::scenario::{BATTLES, Opponents, PlayLevel};

/// A level of play trades the time of a search for orders that are harder to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// Lists of orders are derived without a search. They are fast, and easy to beat.
    Quick,
    /// Each matchup is searched for some tenths of a second. This is the default.
    Strong,
    /// Each matchup is searched for some seconds.
    Thorough,
}

/// Options take the place of a file's own settings. They are the command's flags of the same names, and a job refuses
/// one that is meant for another kind of job.
#[derive(Clone, Debug, Default)]
pub struct Options {
    effort: Effort,
    pub(super) threads: Option<usize>,
    changes: Vec<String>,
    pub(super) run: RunSettings,
    pub(super) vote: VoteSettings,
}

impl Options {
    /// Plays exactly this many battles a matchup.
    pub fn battles(mut self, battles: u64) -> Self {
        self.effort.battles = Some(battles);
        self
    }

    /// Seeds the dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = Some(seed);
        self
    }

    /// Sets how the Pokémon without orders of their own are played.
    pub fn play(mut self, play: Play) -> Self {
        self.effort.play = Some(match play {
            Play::Quick => PlayLevel::Quick,
            Play::Strong => PlayLevel::Strong,
            Play::Thorough => PlayLevel::Thorough,
        });
        self
    }

    /// Uses this many threads, or one for each core if it is 0. The results do not depend on it.
    ///
    /// Without it, a [`Job`](crate::Job) plays on the caller's `rayon` pool.
    #[cfg(feature = "cli")]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Changes a rule value, as in `set("sleep.decay", 10)`.
    pub fn set(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.changes.push(format!("{key}={value}"));
        self
    }

    /// Has each Pokémon of a ranking or of a vote's roster meet this many others. The number is even, and at least 4.
    pub fn opponents(mut self, opponents: usize) -> Self {
        self.effort.opponents = Some(Opponents::Some(opponents));
        self
    }

    /// Gives a run the table `battles.csv`, with a row for each battle. The library holds all those rows in memory.
    pub fn per_battle(mut self) -> Self {
        self.run.per_battle = true;
        self
    }

    /// Keeps the histograms of a roster's run apart by opponent, instead of pooling them for each Pokémon.
    pub fn per_matchup(mut self) -> Self {
        self.run.detail = Detail::PerMatchup;
        self
    }

    /// Makes a vote also measure how two items interact, for `vote_joint.csv`.
    pub fn pair(mut self, first: &str, second: &str) -> Self {
        self.vote.pairs.push(format!("{first},{second}"));
        self
    }

    /// Makes a vote improve each written or quick list by small edits, under NO and under YES, before it measures.
    pub fn adapt(mut self) -> Self {
        self.vote.adapt = true;
        self
    }

    /// Makes a vote measure again with each assumed rule value moved, for `vote_sensitivity.csv`.
    pub fn sensitivity(mut self) -> Self {
        self.vote.sensitivity = true;
        self
    }

    pub(super) fn settings(&self, kind: JobKind) -> Result<Settings, Problem> {
        if self.effort.battles.is_some_and(|battles| !BATTLES.contains(&battles)) {
            let (least, most) = BATTLES.into_inner();
            return Err(Place::named("Options::battles").problem(format!("it must be from {least} to {most}")));
        }
        if let Some(opponents) = self.effort.opponents {
            let place = Place::named("Options::opponents");
            opponents.to_string().parse::<Opponents>().map_err(|cause| place.problem(cause))?;
            if matches!(kind, JobKind::Run(_) | JobKind::Sweep(_) | JobKind::Tune(_)) {
                return Err(place.problem("only `Job::rank` and `Job::vote` take it"));
            }
        }
        let taken = kind.flags();
        for (owner, flags) in
            [("run", JobKind::Run(self.run).flags()), ("vote", JobKind::Vote(self.vote.clone()).flags())]
        {
            if let Some(flag) = flags.iter().find(|flag| !taken.contains(flag)) {
                let method = flag.trim_start_matches('-').split('=').next().unwrap_or_default().replace('-', "_");
                return Err(Place::named(format!("Options::{method}")).problem(format!("only `Job::{owner}` takes it")));
            }
        }
        Ok(Settings { kind, effort: self.effort, changes: self.changes.clone() })
    }
}
