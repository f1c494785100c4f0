//! These types hold what a run has counted so far. The field names are part of the stored format of shards and
//! partials.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Detail, MatchupResult, MatchupTable, Spans, others};
use crate::engine::EnginePath;
use crate::rules::Mechanisms;
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Scenario};
use crate::search::Prepared;
use crate::tally::stored::{self, ByName};
use crate::tally::{Merge, Outcomes, PokemonTally, Tally};

/// Counts can be saved, and added to those of the same job's other battles.
pub trait Counts: Default + Serialize + serde::de::DeserializeOwned + Send {
    fn join(&mut self, other: Self) -> Result<(), Clash>;
}

/// Two counts clash when they have a battle in common, or are not of the same matchups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash;

impl Clash {
    pub fn unless(is_fine: bool) -> Result<(), Self> {
        is_fine.then_some(()).ok_or(Self)
    }
}

/// These say how many matchups each engine played. A matchup that is cut up is counted where its first battle is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EngineCounts(BTreeMap<ByName<EnginePath>, u64>);

impl EngineCounts {
    pub fn add(&mut self, path: EnginePath) {
        *self.0.entry(ByName(path)).or_default() += 1;
    }

    pub fn by_path(&self) -> BTreeMap<EnginePath, u64> {
        self.0.iter().map(|(path, &matchups)| (path.0, matchups)).collect()
    }
}

impl Merge for EngineCounts {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

/// Uses are counted by the labels of the Pokémon and of the move.
pub type MoveUses = BTreeMap<String, BTreeMap<Arc<str>, u64>>;

/// A key says whose counts these are, and against whom. `None` is the whole roster.
pub type Versus = (String, Option<String>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct MatchupCounts {
    pub played: Spans,
    pub result: MatchupResult,
}

impl MatchupCounts {
    pub fn new(prepared: &Prepared, outcomes: &Outcomes, played: Spans) -> Self {
        let sides = prepared.matchup.team_labels.iter().enumerate();
        let result = MatchupResult {
            sides: sides.map(|(team, label)| (label.clone(), outcomes.wins_of(team))).collect(),
            battles: outcomes.battles(),
            draws: outcomes.all_draws(),
            timeouts: outcomes.timeouts,
            actions: outcomes.lengths.sum(),
            gains: prepared.gains(),
        };
        Self { played, result }
    }

    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.result.sides.iter().map(|(label, _)| label)
    }
}

impl Merge for MatchupCounts {
    fn absorb(&mut self, other: &Self) {
        let (own, MatchupResult { sides, battles, draws, timeouts, actions, gains: _ }) =
            (&mut self.result, &other.result);
        own.sides.iter_mut().zip(sides).for_each(|(own, other)| own.1 += other.1);
        own.battles += battles;
        own.draws += draws;
        own.timeouts += timeouts;
        own.actions += actions;
        self.played.absorb(&other.played);
    }
}

/// A part is one matchup's contribution, made before the shared counts are locked.
pub(super) struct MatchupPart {
    counts: MatchupCounts,
    outcomes: Vec<(Versus, Outcomes)>,
    pokemon: Vec<(Versus, PokemonTally)>,
    mechanisms: Mechanisms,
    engine: EnginePath,
}

impl MatchupPart {
    pub fn new(prepared: &Prepared, tally: Tally, played: Spans, detail: Detail, engine: EnginePath) -> Self {
        let matchup = &prepared.matchup;
        let (labels, outcomes, is_pooled) = (&matchup.team_labels, &tally.outcomes, detail == Detail::PerPokemon);
        let opponent = |team: usize| (!is_pooled).then(|| others(labels, team));
        let of_pokemon = |who| {
            let fighter = matchup.fighter(who);
            (
                (fighter.label.to_string(), opponent(fighter.team.into())),
                PokemonTally::new(matchup, &tally, who, is_pooled),
            )
        };
        let mut views = vec![((labels[0].clone(), opponent(0)), outcomes.clone())];
        views.extend(is_pooled.then(|| ((labels[1].clone(), None), outcomes.flipped())));
        Self {
            counts: MatchupCounts::new(prepared, outcomes, played),
            outcomes: views,
            pokemon: matchup.ids().map(of_pokemon).collect(),
            mechanisms: matchup.reach.all,
            engine,
        }
    }
}

/// Histograms are pooled as the results have them, so a roster's counts are no larger than its results, which share them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RunCounts {
    pub(super) matchups: Arc<MatchupTable>,
    #[serde(with = "stored::entries")]
    pub(super) outcomes: Arc<BTreeMap<Versus, Outcomes>>,
    #[serde(with = "stored::entries")]
    pub(super) pokemon: Arc<BTreeMap<Versus, PokemonTally>>,
    pub(super) mechanisms: Mechanisms,
    pub(super) engines: EngineCounts,
}

impl RunCounts {
    pub(super) fn add(&mut self, index: usize, part: MatchupPart) {
        if part.counts.played.has_first_battle() {
            self.engines.add(part.engine);
        }
        Arc::make_mut(&mut self.matchups).add(index, part.counts);
        merge_into(Arc::make_mut(&mut self.outcomes), part.outcomes);
        merge_into(Arc::make_mut(&mut self.pokemon), part.pokemon);
        self.mechanisms = self.mechanisms.and(part.mechanisms);
    }

    /// Adds the counts of other battles.
    pub(super) fn extend(&mut self, other: Self) {
        Arc::make_mut(&mut self.matchups).add_all(Arc::unwrap_or_clone(other.matchups));
        merge_into(Arc::make_mut(&mut self.outcomes), Arc::unwrap_or_clone(other.outcomes));
        merge_into(Arc::make_mut(&mut self.pokemon), Arc::unwrap_or_clone(other.pokemon));
        self.mechanisms = self.mechanisms.and(other.mechanisms);
        self.engines.absorb(&other.engines);
    }

    /// Keeps what win rates and the warnings about written orders need. Other Pokémon's uses of moves go to `pooled`.
    pub fn fold_into(&mut self, pooled: &mut MoveUses, scenario: &Scenario) {
        self.outcomes = Arc::default();
        self.forget_damage();
        let has_own_orders = |it: &&Arc<Build>| {
            matches!(it.play.policy, Policy::Script(_) | Policy::Listed(_)) || !it.play.substitutions.is_empty()
        };
        let builds = scenario.lineups.builds().into_iter();
        let kept: BTreeSet<&str> = builds.filter(has_own_orders).map(|it| it.label.as_str()).collect();
        let (own, others) = Arc::unwrap_or_clone(std::mem::take(&mut self.pokemon))
            .into_iter()
            .partition(|((label, _), _)| kept.contains(label.as_str()));
        self.pokemon = Arc::new(own);
        for ((label, _), tally) in others {
            let uses = tally.moves.into_iter().map(|(name, counts)| (name, counts.uses()));
            merge_into(pooled.entry(label).or_default(), uses);
        }
    }

    /// Keeps the battles' lengths, and the uses of moves and lines.
    pub fn forget_damage(&mut self) {
        for tally in Arc::make_mut(&mut self.pokemon).values_mut() {
            let PokemonTally { moves, lines, .. } = std::mem::take(tally);
            *tally = PokemonTally { moves, lines, ..PokemonTally::default() };
        }
    }
}

impl Counts for RunCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        Clash::unless(other.matchups.entries().all(|(index, other)| {
            let is_apart = |own: MatchupCounts| own.labels().eq(other.labels()) && !own.played.overlaps(&other.played);
            self.matchups.get(index).is_none_or(is_apart)
        }))?;
        self.extend(other);
        Ok(())
    }
}

fn merge_into<K: Ord, V: Merge>(map: &mut BTreeMap<K, V>, more: impl IntoIterator<Item = (K, V)>) {
    for (key, value) in more {
        match map.entry(key) {
            Entry::Occupied(own) => own.into_mut().absorb(&value),
            Entry::Vacant(room) => drop(room.insert(value)),
        }
    }
}
