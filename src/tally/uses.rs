//! These types count how often each move is used, which is all that a vote keeps of single moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Merge, merge_fields};
use crate::battle::Event;
use crate::matchup::Matchup;

/// A matchup has this weight in pooled counts. Whole numbers add up to the same in any order.
const WEIGHT: u128 = 1 << 28;

/// Uses are counted by Pokémon and by move, as a matchup numbers them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uses(Vec<Vec<u64>>);

impl Merge for Uses {
    fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| own[..].absorb(other));
    }
}

impl Uses {
    pub fn new(matchup: &Matchup) -> Self {
        Self(matchup.fighters.iter().map(|fighter| vec![0; fighter.moves.len()]).collect())
    }

    /// Counts an event that has happened in so many battles, if it is the use of a move.
    #[inline(always)]
    pub fn see(&mut self, event: Event, battles: impl FnOnce() -> u64) {
        if let Event::Used { user, index, .. } = event {
            self.0[user.index()][usize::from(index)] += battles();
        }
    }

    /// Every listed move is named, and any other that was used.
    pub fn named(&self, matchup: &Matchup, battles: u64) -> NamedUses {
        let of_pokemon = matchup.fighters.iter().zip(&self.0).map(|(fighter, counts)| {
            let mut moves = BTreeMap::new();
            for (place, (compiled, &count)) in fighter.moves.iter().zip(counts).enumerate() {
                if place < fighter.listed_moves || count > 0 {
                    *moves.entry(compiled.label.clone()).or_default() += count;
                }
            }
            (fighter.label.to_string(), PokemonUses { battles, moves })
        });
        NamedUses(of_pokemon.collect())
    }
}

/// The field names are part of the stored format of shards and partials.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PokemonUses {
    battles: u64,
    moves: BTreeMap<Arc<str>, u64>,
}
merge_fields!(PokemonUses: battles, moves);

/// Named uses are kept by the Pokémon's label, so that they can be pooled over matchups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedUses(BTreeMap<String, PokemonUses>);

impl Merge for NamedUses {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

impl NamedUses {
    /// Adds a finished matchup, which weighs the same however many battles it played.
    pub fn pool(&mut self, matchup: &Self) {
        for (pokemon, PokemonUses { battles, moves }) in &matchup.0 {
            let weighed = |count: u64| (u128::from(count) * WEIGHT / u128::from(*battles).max(1)) as u64;
            let moves = moves.iter().map(|(label, &count)| (label.clone(), weighed(count))).collect();
            self.0.entry(pokemon.clone()).or_default().absorb(&PokemonUses { battles: weighed(*battles), moves });
        }
    }

    /// A whole movepool would otherwise be named in every matchup.
    pub fn without_unused(mut self) -> Self {
        self.0.values_mut().for_each(|pokemon| pokemon.moves.retain(|_, count| *count > 0));
        self
    }

    /// Lists each Pokémon's moves, with their mean uses in a battle.
    pub fn means(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        self.0.iter().flat_map(|(pokemon, PokemonUses { battles, moves })| {
            moves.iter().map(move |(label, &count)| (&**pokemon, &**label, count as f64 / *battles as f64))
        })
    }
}
