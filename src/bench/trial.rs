//! A trial is one case, read and ready to be timed on one engine. The time covers compiling, battles and tallies, and
//! no files.

use std::time::Instant;

use super::record::{Measurement, Outcome, Path, Speed};
use super::{Case, Size, checksum};
use crate::engine::{Engine, EnginePath};
use crate::error::{Error, Findings};
use crate::files::Cancel;
use crate::player;
use crate::rank::{Rank, RankCounts};
use crate::rules::Changes;
use crate::run::{Detail, Effort, Run, RunControl};
use crate::scenario::{DEFAULT_SEED, PlayLevel, Scenario, ScenarioFile};
use crate::system::on_threads;
use crate::vote::{Slate, Vote};

enum Work {
    Run(Box<Scenario>, Effort),
    Vote(Box<Vote>),
    Rank(Box<Rank>, Box<Scenario>, Effort),
}

pub struct Trial {
    case: Case,
    engine: Engine,
    path: Path,
    work: Work,
}

impl Trial {
    /// Prepares the case as users get it, and on the general engine too where that is something else.
    pub fn of_each_path(case: Case, size: Size) -> Result<Vec<Self>, Error> {
        let usual = Self::prepare(case, size, Engine::Auto)?;
        let general = (usual.path != Path::General).then(|| Self::prepare(case, size, Engine::General));
        [Ok(usual)].into_iter().chain(general).collect()
    }

    fn prepare(case: Case, size: Size, engine: Engine) -> Result<Self, Error> {
        let effort = Effort {
            battles: Some(case.battles(size)),
            seed: Some(DEFAULT_SEED),
            play: Some(case.level()),
            engine,
            ..Effort::default()
        };
        let (source, unchanged, mut findings) = (case.source(size)?, Changes::default(), Findings::default());
        let work = if Slate::is_one(&source) {
            let slate = Slate::read(source, &unchanged, &mut findings);
            slate.and_then(|slate| Vote::of_items(slate, effort, &mut findings)).map(|vote| Work::Vote(vote.into()))
        } else {
            let scenario = ScenarioFile::parse(source)?.load(&unchanged, &mut findings);
            scenario.map(|scenario| match case {
                Case::Ranking => {
                    Work::Rank(Rank::new(scenario.clone(), effort, &mut findings).into(), scenario.into(), effort)
                }
                _ => Work::Run(scenario.into(), effort),
            })
        };
        let (work, _) = findings.conclude(work)?;
        Ok(Self {
            case,
            engine,
            path: if case.level() == PlayLevel::Quick { work.path() } else { Path::General },
            work,
        })
    }

    pub fn time(&self, threads: usize) -> Result<Measurement, Error> {
        let (seconds, outcome) = on_threads(Some(threads), || self.work.play())?;
        Ok(Measurement {
            case: self.case.to_string(),
            threads,
            engine: self.engine,
            path: self.path,
            speed: Speed::of(vec![outcome.battles as f64 / seconds]),
            outcome,
        })
    }
}

impl Work {
    fn path(&self) -> Path {
        let (scenarios, engine): (Vec<&Scenario>, Engine) = match self {
            Self::Run(scenario, effort) | Self::Rank(_, scenario, effort) => {
                (vec![scenario], Run::new(scenario, *effort, Detail::PerPokemon).engine)
            }
            Self::Vote(vote) => (vote.ballot.all_scenarios().collect(), vote.ballot.engine),
        };
        let paths = scenarios.into_iter().flat_map(|scenario| {
            let compile = |index| player::prepare(&scenario.league, &scenario.lineups.pairing(index));
            (0..scenario.lineups.count()).map(move |index| match engine.path(&compile(index)) {
                EnginePath::General => Path::General,
                EnginePath::Vector => Path::Vector,
            })
        });
        paths.reduce(|all, path| if all == path { all } else { Path::Mixed }).unwrap_or(Path::General)
    }

    /// Returns the seconds that the work took, and its outcome.
    fn play(&self) -> Result<(f64, Outcome), Error> {
        let started = Instant::now();
        Ok(match self {
            Self::Run(scenario, effort) => {
                let results = Run::new(scenario, *effort, Detail::PerPokemon).play(&(), None)?;
                let (seconds, turns) = (started.elapsed().as_secs_f64(), Some(results.turns()));
                let searched = (effort.play != Some(PlayLevel::Quick)).then_some(results.matchups.len() as u64);
                (seconds, Outcome { battles: results.battles(), turns, searched, checksum: checksum::of_run(&results) })
            }
            Self::Vote(vote) => {
                let results = vote.measure(Vec::new(), &());
                let seconds = started.elapsed().as_secs_f64();
                (
                    seconds,
                    Outcome {
                        battles: results.battles,
                        turns: None,
                        searched: None,
                        checksum: checksum::of_vote(&results),
                    },
                )
            }
            Self::Rank(rank, ..) => {
                let mut counts = RankCounts::default();
                rank.advance(&mut counts, RunControl::uninterrupted(&()));
                let (results, seconds) =
                    (rank.results(&counts, Vec::new(), Cancel::NEVER)?, started.elapsed().as_secs_f64());
                (
                    seconds,
                    Outcome {
                        battles: results.battles,
                        turns: None,
                        searched: None,
                        checksum: checksum::of_rank(&results),
                    },
                )
            }
        })
    }
}
