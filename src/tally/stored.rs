//! Shards and partials store counts by name, so that no release depends on the order of another's enums.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::EnumCount;

use super::{Direction, Episode, Histogram, LineCount, MoveCounts, Outcomes, PokemonTally};
use crate::battle::{EndedBy, Ending};
use crate::dex::{Condition, SizeKey, SizeSet, Table};
use crate::files::names::Named;
use crate::rules::{Mechanism, Mechanisms};

/// `ByName` stores an enum's variant as the word that users know it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByName<T>(pub T);

impl<T: Display> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: Named> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        T::find(&name).map(Self).ok_or_else(|| D::Error::custom(format!("unknown name `{name}`")))
    }
}

/// A map whose keys are not text is stored as a list of `[key, value]`.
pub mod entries {
    use super::*;

    pub fn serialize<K: Serialize, V: Serialize, S: Serializer>(
        map: &Arc<BTreeMap<K, V>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map.iter())
    }

    pub fn deserialize<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Arc<BTreeMap<K, V>>, D::Error> {
        Ok(Arc::new(Vec::<(K, V)>::deserialize(deserializer)?.into_iter().collect()))
    }
}

/// Stores a type as another, which borrows its histograms for writing and owns them after reading.
macro_rules! stored_as {
    ($type:ty, $stored:ident) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $stored::of(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $stored::restore($stored::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}
stored_as!(Mechanisms, StoredMechanisms);
stored_as!(MoveCounts, StoredMove);
stored_as!(Outcomes, StoredOutcomes);
stored_as!(PokemonTally, StoredPokemon);

type Restored<T> = Result<T, &'static str>;

/// A histogram is stored as a list of `[value, count]`.
impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Histogram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMechanisms {
    mechanisms: Vec<ByName<Mechanism>>,
    conditions: Vec<ByName<Condition>>,
    /// Release 0.1.0 kept no sizes, and any perk's size may have been in play there.
    sizes: Option<Vec<String>>,
}

impl StoredMechanisms {
    fn of(all: &Mechanisms) -> Self {
        Self {
            mechanisms: all.mechanisms.iter().map(ByName).collect(),
            conditions: all.conditions.iter().map(ByName).collect(),
            sizes: Some(all.sizes.keys().map(|key| key.size.key.clone()).collect()),
        }
    }

    fn restore(self) -> Restored<Mechanisms> {
        let has_perks = self.mechanisms.iter().any(|name| name.0 == Mechanism::Perks);
        let of_perks =
            SizeKey::all().iter().filter(|key| has_perks && matches!(key.table, Table::Abilities | Table::Items));
        let mut sizes = SizeSet::default();
        match &self.sizes {
            Some(keys) => keys.iter().for_each(|key| sizes.add(key)),
            None => of_perks.for_each(|key| sizes.add(&key.size.key)),
        }
        Ok(Mechanisms {
            sizes,
            mechanisms: self.mechanisms.iter().map(|name| name.0).collect(),
            conditions: self.conditions.iter().map(|name| name.0).collect(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    by_hits: Vec<u64>,
    misses: u64,
    failures: u64,
    by_crits: Vec<u64>,
}

impl StoredMove {
    fn of(counts: &MoveCounts) -> Self {
        let MoveCounts { by_hits, misses, failures, by_crits } = *counts;
        let trimmed = |all: &[u64]| all[..all.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1)].to_vec();
        Self { by_hits: trimmed(&by_hits), misses, failures, by_crits: trimmed(&by_crits) }
    }

    fn restore(self) -> Restored<MoveCounts> {
        let Self { by_hits, misses, failures, by_crits } = self;
        Ok(MoveCounts { by_hits: padded(by_hits)?, misses, failures, by_crits: padded(by_crits)? })
    }
}

fn padded<T: Default, const N: usize>(list: Vec<T>) -> Restored<[T; N]> {
    let mut items = list.into_iter();
    let array = std::array::from_fn(|_| items.next().unwrap_or_default());
    items.next().map_or(Ok(array), |_| Err("a list of counts is too long"))
}

type ByEnding = BTreeMap<ByName<Ending>, u64>;

#[derive(Serialize, Deserialize)]
struct StoredOutcomes<H> {
    wins: Vec<ByEnding>,
    draws: ByEnding,
    timeouts: u64,
    lengths: H,
    winner_health: Vec<H>,
    fainted: Vec<H>,
}

impl<'a> StoredOutcomes<&'a Histogram> {
    fn of(outcomes: &'a Outcomes) -> Self {
        let Outcomes { wins, draws, timeouts, lengths, winner_health, fainted } = outcomes;
        let by_ending = |counts: &[u64; Ending::COUNT]| {
            Ending::every().map(|it| (ByName(it), counts[it as usize])).filter(|&(_, count)| count > 0).collect()
        };
        Self {
            wins: wins.iter().map(by_ending).collect(),
            draws: by_ending(draws),
            timeouts: *timeouts,
            lengths,
            winner_health: winner_health.iter().collect(),
            fainted: fainted.iter().collect(),
        }
    }
}

impl StoredOutcomes<Histogram> {
    fn restore(self) -> Restored<Outcomes> {
        let in_order = |by_ending: ByEnding| {
            let mut counts = [0; Ending::COUNT];
            by_ending.into_iter().for_each(|(ending, count)| counts[ending.0 as usize] = count);
            counts
        };
        Ok(Outcomes {
            wins: padded(self.wins.into_iter().map(in_order).collect())?,
            draws: in_order(self.draws),
            timeouts: self.timeouts,
            lengths: self.lengths,
            winner_health: padded(self.winner_health)?,
            fainted: padded(self.fainted)?,
        })
    }
}

/// A stored episode has the turns, the turns lost and the count.
type StoredEpisode = (u16, u16, u64);

#[derive(Serialize, Deserialize)]
struct StoredPokemon<H> {
    moves: BTreeMap<Arc<str>, MoveCounts>,
    per_use: Vec<(ByName<Direction>, Arc<str>, H)>,
    dealt: H,
    taken: H,
    episodes: Vec<(ByName<Condition>, ByName<EndedBy>, Vec<StoredEpisode>)>,
    lines: Vec<(Option<usize>, String, u64)>,
    turns: u64,
}

impl<'a> StoredPokemon<&'a Histogram> {
    fn of(tally: &'a PokemonTally) -> Self {
        let PokemonTally { moves, per_use, per_battle: [dealt, taken], episodes, lines, turns } = tally;
        let spelled = |(code, count)| (Episode::from_code(code).turns, Episode::from_code(code).turns_lost, count);
        Self {
            moves: moves.clone(),
            per_use: per_use.iter().map(|((way, source), damage)| (ByName(*way), source.clone(), damage)).collect(),
            dealt,
            taken,
            episodes: episodes
                .iter()
                .map(|(&(held, end), codes)| (ByName(held), ByName(end), codes.iter().map(spelled).collect()))
                .collect(),
            lines: lines.iter().map(|(line, &fired)| (line.number, line.text.clone(), fired)).collect(),
            turns: *turns,
        }
    }
}

impl StoredPokemon<Histogram> {
    fn restore(self) -> Restored<PokemonTally> {
        let coded = |episodes: Vec<StoredEpisode>| {
            let mut codes = Histogram::default();
            for (turns, turns_lost, count) in episodes {
                codes.add(Episode { turns, turns_lost }.code(), count);
            }
            codes
        };
        Ok(PokemonTally {
            moves: self.moves,
            per_use: self.per_use.into_iter().map(|(way, source, damage)| ((way.0, source), damage)).collect(),
            per_battle: [self.dealt, self.taken],
            episodes: self.episodes.into_iter().map(|(held, end, all)| ((held.0, end.0), coded(all))).collect(),
            lines: self.lines.into_iter().map(|(number, text, fired)| (LineCount { number, text }, fired)).collect(),
            turns: self.turns,
        })
    }
}
