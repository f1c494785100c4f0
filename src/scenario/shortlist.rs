//! A Pokémon with many moves takes a shortlist of them into each matchup, which is all that its player then weighs.

use std::sync::Arc;

use super::policy::Policy;
use serde::{Deserialize, Serialize};

use super::{Build, MoveChoice};
use crate::dex::{Circumstance, Dex, Effect, Fact, Hook, MoveData, Pool, ShapeEffect, Status, TypeSource};

/// A set with more moves than this gets a shortlist.
const LONGEST_SET: usize = 24;

/// A shortlist has the labels of its moves. Each keeps its place under any rules, and so its meaning to a strategy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortlist(Vec<Arc<str>>);

impl Shortlist {
    /// This leaves room for the moves that a change of rules brings in.
    pub const FIRST_LENGTH: usize = 12;
    pub const ROOM: usize = 16;

    /// Adds the moves that it lacks, until it has this many.
    pub fn fill<'l>(&mut self, labels: impl IntoIterator<Item = &'l Arc<str>>, length: usize) {
        for label in labels {
            if self.0.len() < length && !self.0.contains(label) {
                self.0.push(label.clone());
            }
        }
    }

    pub fn extended(&self, other: &Self) -> Self {
        let mut longer = self.clone();
        longer.fill(&other.0, Self::ROOM);
        longer
    }

    pub fn labels(&self) -> &[Arc<str>] {
        &self.0
    }
}

impl MoveData {
    /// A move that goes by its user's other moves would be flattered by a shortlist. One that calls any move at all would
    /// have them all compiled.
    pub fn suits_a_shortlist(&self, dex: &Dex) -> bool {
        let reads_the_set = |effect| match effect {
            Effect::Call(pool) => matches!(pool, Pool::Own | Pool::Party | Pool::Any),
            Effect::Shape(ShapeEffect::BecomeLike(source)) => {
                matches!(source, TypeSource::FirstMove | TypeSource::OtherMove)
            }
            Effect::Mark(_, mark) => dex.mark(mark).entry.clauses.iter().any(|clause| clause.hook == Hook::Imprisons),
            _ => false,
        };
        let asks_of_the_set = |it| matches!(it, Circumstance::Of(_, Fact::Status(Status::UsedOtherMoves)));
        !self.does(reads_the_set) && !self.predicates().flat_map(|it| it.circumstances()).any(asks_of_the_set)
    }
}

impl Build {
    pub fn needs_shortlist(&self) -> bool {
        self.written().moves.len() > LONGEST_SET
    }

    /// Returns the set without the moves that a shortlist cannot have, unless it has no others.
    pub fn for_shortlisting(&self, dex: &Dex) -> Self {
        let (mut build, suits) = (self.clone(), |choice: &MoveChoice| choice.data.suits_a_shortlist(dex));
        if self.needs_shortlist() && self.moves.iter().any(suits) {
            build.moves.retain(suits);
        }
        build
    }

    /// Returns the set with the shortlist's moves first. Only one that has orders of its own keeps the rest.
    pub fn shortlisted(&self, shortlist: &Shortlist) -> Self {
        let find = |label: &Arc<str>| self.moves.iter().find(|choice| choice.label == *label);
        let mut moves: Vec<MoveChoice> = shortlist.0.iter().filter_map(find).cloned().collect();
        if self.play.policy != Policy::BuiltIn || moves.is_empty() {
            moves.extend(self.moves.iter().filter(|choice| !shortlist.0.contains(&choice.label)).cloned());
        }
        let as_written = Some(self.as_written.clone().unwrap_or_else(|| Arc::new(self.clone())));
        Self { moves, as_written, shortlist: Some(shortlist.clone()), ..self.clone() }
    }

    /// Lists the places that a strategy numbers and the set leaves empty: those of banned moves, and a shortlist's room.
    pub fn empty_places(&self) -> Vec<usize> {
        let Some(shortlist) = &self.shortlist else {
            let moves = self.written().moves.iter().enumerate();
            return moves.filter(|(_, choice)| choice.is_banned()).map(|(place, _)| place).collect();
        };
        let is_kept = |label: &Arc<str>| self.moves.iter().any(|choice| choice.label == *label);
        let is_empty = |&place: &usize| !shortlist.0.get(place).is_some_and(is_kept);
        (0..Shortlist::ROOM).filter(is_empty).filter(|_| self.moves.len() <= Shortlist::ROOM).collect()
    }
}
