//! A ranking orders a roster that is too large for a round robin, and says why its best are so.
//!
//! 1. `roster` reads the Pokémon, and `sketch` takes a rough look at every pair of them.
//! 2. `survey` chooses the matchups in stages, by the doubts of a `model` that fills in those not played.
//! 3. `reliance` plays the best Pokémon again without a move or an ability.
//! 4. `counts` hold the matchups, which shards and partials store. All else is worked out again from them.
//! 5. `results` and `usage` arrange what was found.

mod counts;
mod model;
mod reliance;
mod results;
mod roster;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;
mod usage;

use std::sync::{Mutex, OnceLock, PoisonError};

use counts::Played;
pub use counts::{Asset, Fixture, RankCounts};
use rayon::prelude::*;
pub use reliance::Reliance;
pub use results::{RankResults, Standing};
pub use roster::{RankSettings, WHOLE_DEX, read_roster};
use sketch::Sketch;
use survey::{Field, Survey};
pub use usage::MoveUsage;

use crate::engine::{Engine, EnginePath};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::Cancel;
use crate::rules::Mechanisms;
use crate::run::{Batch, Effort, RunControl, Share};
use crate::scenario::{Build, DEFAULT_SEED, Draw, Lineups, Opponents, Pair, Pairing, Scenario};
use crate::search::{Searcher, Subject};
use crate::stats::BLOCK;
use crate::tally::{Merge, NamedUses};

/// The dice then matter far less to a score than the choice of opponents does.
const USUAL_BATTLES: u64 = 400;
/// A roster with no more pairs than this plays them all.
const FEW_PAIRS: usize = 1000;

pub struct Rank {
    pub scenario: Scenario,
    pub seed: u64,
    pub searcher: Searcher,
    battles: u64,
    engine: Engine,
    /// Without a number, the survey gives more to those whose place is in doubt.
    opponents: Option<Opponents>,
    sketch: OnceLock<Sketch>,
}

/// Finds what has been played of some fixtures, or returns `None` unless all have.
type Source<'s> = dyn FnMut(&[Fixture]) -> Option<Vec<Played>> + 's;

impl Rank {
    /// The scenario is a round robin.
    pub fn new(scenario: Scenario, effort: Effort, findings: &mut Findings) -> Self {
        if effort.precision.is_some() || effort.cap.is_some() {
            let problem = Place::named("rank").problem("--precision and --max-battles are not for a ranking");
            findings.error(problem.help("its intervals narrow with --opponents"));
        }
        let battles = effort.battles.or(scenario.battles).unwrap_or(USUAL_BATTLES);
        Self {
            seed: effort.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED),
            searcher: Searcher::new(effort.level(scenario.play)),
            battles,
            engine: effort.engine.for_battles(battles),
            opponents: effort.opponents.or((scenario.lineups.count() <= FEW_PAIRS).then_some(Opponents::All)),
            sketch: OnceLock::new(),
            scenario,
        }
    }

    fn sets(&self) -> Vec<&std::sync::Arc<Build>> {
        self.scenario.lineups.builds()
    }

    fn field(&self) -> Field {
        let draw = Draw { opponents: self.opponents.unwrap_or(Opponents::USUAL), seed: self.seed };
        Field { size: self.sets().len(), draw, is_adaptive: self.opponents.is_none() }
    }

    /// Returns the matchups of the survey's first and middle stages. The finals and the reliances come on top.
    pub fn planned_matchups(&self) -> usize {
        self.field().planned_matchups()
    }

    pub fn most_battles(&self) -> u64 {
        self.battles.saturating_mul(self.planned_matchups() as u64)
    }

    pub fn has_fixed_opponents(&self) -> bool {
        self.opponents.is_some()
    }

    /// Plays what `counts` lacks of the control's share, and says whether they are now complete.
    ///
    /// Shards share the first stage. The rest depends on all of it, so a merge plays that.
    pub fn advance(&self, counts: &mut RankCounts, control: RunControl<'_>) -> bool {
        let (mut share, mut allowed) = (control.share, self.planned_matchups());
        let mut source = |fixtures: &[Fixture]| {
            control.watcher.expects(self.battles * fixtures.len().saturating_sub(allowed) as u64);
            allowed = allowed.saturating_sub(fixtures.len());
            self.play_missing(fixtures, counts, RunControl { share, ..control });
            let found = counts.find(fixtures).filter(|_| !matches!(share, Share::Of(_)));
            share = Share::All;
            found
        };
        self.study(&mut source, control.cancel).is_some()
    }

    /// Lists what the counts lack of the first stage that is not complete.
    pub fn due(&self, counts: &RankCounts) -> Vec<Fixture> {
        let mut due = Vec::new();
        let mut source = |fixtures: &[Fixture]| {
            due.extend(fixtures.iter().filter(|fixture| !counts.has(fixture)).cloned());
            counts.find(fixtures)
        };
        self.study(&mut source, Cancel::NEVER);
        due
    }

    pub fn play_fixture(&self, fixture: &Fixture, control: RunControl<'_>) -> RankCounts {
        let mut counts = RankCounts::default();
        self.play_missing(std::slice::from_ref(fixture), &mut counts, control);
        counts
    }

    /// Goes through every stage, each of which is chosen from the results of those before it.
    fn study(&self, source: &mut Source<'_>, cancel: Cancel<'_>) -> Option<(Survey, Vec<Reliance>)> {
        let sketch = || match self.sketch.get() {
            Some(sketch) => Some(sketch),
            None => Sketch::new(&self.scenario, self.seed, cancel).map(|sketch| self.sketch.get_or_init(|| sketch)),
        };
        let mut play = |pairs: &[Pair]| source(&pairs.iter().map(|&pair| Fixture::plain(pair)).collect::<Vec<_>>());
        let survey = Survey::take(self.field(), &sketch, &mut play)?;
        let reliances = reliance::measure(&self.sets(), &survey, source)?;
        Some((survey, reliances))
    }

    fn play_missing(&self, fixtures: &[Fixture], counts: &mut RankCounts, control: RunControl<'_>) {
        let is_own = |place: usize| !control.share.battles(place, fixtures.len(), 1).is_empty();
        let due = fixtures.iter().enumerate().filter(|&(place, it)| is_own(place) && !counts.has(it));
        let due: Vec<&Fixture> = due.map(|(_, fixture)| fixture).collect();
        control.watcher.skipped(self.battles * (fixtures.len() - due.len()) as u64);
        let counts = Mutex::new(counts);
        // Matchups differ a hundredfold in cost, so each is a task of its own.
        due.into_par_iter().with_max_len(1).take_any_while(|_| control.should_continue()).for_each(|fixture| {
            if let Some((played, mechanisms, path)) = self.play(fixture, control) {
                counts.lock().unwrap_or_else(PoisonError::into_inner).add(fixture.clone(), played, mechanisms, path);
            }
        });
    }

    /// Plays a whole matchup, or returns `None` if the job is stopped first.
    fn play(&self, fixture: &Fixture, control: RunControl<'_>) -> Option<(Played, Mechanisms, EnginePath)> {
        let sets = self.sets();
        let [a, b] = fixture.pair.map(|set| match &fixture.without {
            Some((owner, asset)) if *owner == set => asset.taken_from(sets[set]).into(),
            _ => sets[set].clone(),
        });
        let scenario = Scenario { lineups: Lineups::One(Pairing::duel(&a, &b)), ..self.scenario.clone() };
        let prepared = control.prepare(&self.searcher, Subject { scenario: &scenario, pairing: 0, anchor: None })?;
        let batch = Batch::new(&prepared.matchup, self.engine, self.seed, control);
        let (mut played, mut uses) = (Played { gains: prepared.gains(), ..Played::default() }, NamedUses::default());
        for first in (1..=self.battles).step_by(BLOCK as usize) {
            let records = batch.record(first..(first + BLOCK).min(self.battles + 1))?;
            records.battles.iter().for_each(|record| played.results[record.result()] += 1);
            uses.absorb(&records.uses.named(&prepared.matchup, records.battles.len() as u64).without_unused());
            control.watcher.played(records.battles.len() as u64);
        }
        Some((Played { uses, ..played }, prepared.matchup.reach.all, batch.path))
    }

    /// Says whether counts that were read from a file are of this ranking's Pokémon and battles.
    pub fn fits(&self, counts: &RankCounts) -> bool {
        counts.fits(&self.sets(), self.battles)
    }

    /// The counts must be complete.
    pub fn results(
        &self,
        counts: &RankCounts,
        warnings: Vec<Problem>,
        cancel: Cancel<'_>,
    ) -> Result<RankResults, Error> {
        let (survey, reliances) =
            self.study(&mut |fixtures| counts.find(fixtures), cancel).ok_or(Error::Interrupted)?;
        Ok(RankResults::new(self, counts, &survey, reliances, warnings))
    }
}
