//! A lineup puts sides into a format, and gives the pairings that a scenario stands for.

use std::sync::Arc;

use super::{Build, Sample};
use crate::files::names::{Name, named_enum};

pub const MAX_TEAM: usize = 6;
pub const MAX_SLOTS: usize = 4;
pub const MAX_FIGHTERS: usize = MAX_TEAM * MAX_SLOTS;
pub const SIDE_KEYS: [&str; MAX_SLOTS] = ["a", "b", "c", "d"];

named_enum! {
    #[derive(Default)]
    pub enum Format {
        #[default]
        Singles,
        Doubles,
        /// Trainers `a` and `c` fight against `b` and `d`.
        Tag,
        /// Three or four trainers fight, each against all.
        Melee,
        /// Side `a` meets the Pokémon of side `b` in one fight after another.
        Dungeon,
    }
}

impl Format {
    pub fn trainers(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Singles | Self::Doubles | Self::Dungeon => 2..=2,
            Self::Tag => 4..=4,
            Self::Melee => 3..=4,
        }
    }

    pub fn slots_per_trainer(self) -> usize {
        if self == Self::Doubles { 2 } else { 1 }
    }

    /// Trainers on one team win and lose together.
    pub fn team_of(self, trainer: usize) -> usize {
        if self == Self::Tag { trainer % 2 } else { trainer }
    }

    pub fn is_multiple(self) -> bool {
        matches!(self, Self::Doubles | Self::Tag | Self::Melee)
    }
}

named_enum! {
    /// The replacement rule says who comes in when a Pokémon faints.
    #[derive(Default)]
    pub enum Replacement {
        #[default]
        InOrder,
        BestMatch,
    }
}

/// A side is one trainer's Pokémon.
#[derive(Clone, Debug)]
pub struct Side {
    pub label: Name,
    pub team: Vec<Arc<Build>>,
    /// Where a file gives no rule, a strategy chooses, and the quick player goes in order.
    pub replacement: Option<Replacement>,
}

impl Side {
    fn alone(build: &Arc<Build>) -> Self {
        Self { label: build.label.clone(), team: vec![build.clone()], replacement: None }
    }
}

#[derive(Clone, Debug)]
pub struct Pairing {
    pub format: Format,
    pub sides: Vec<Side>,
}

impl Pairing {
    pub fn duel(a: &Arc<Build>, b: &Arc<Build>) -> Self {
        Self { format: Format::Singles, sides: vec![Side::alone(a), Side::alone(b)] }
    }

    pub fn builds(&self) -> impl Iterator<Item = &Arc<Build>> {
        self.sides.iter().flat_map(|side| &side.team)
    }

    /// Returns the same sides, with each set remade from its place in the pairing and itself.
    pub fn with_builds(&self, remake: impl Fn(usize, &Build) -> Build) -> Self {
        let mut pairing = self.clone();
        for (index, build) in pairing.sides.iter_mut().flat_map(|side| &mut side.team).enumerate() {
            *build = Arc::new(remake(index, build));
        }
        pairing
    }

    /// Returns the label of each team, with tag partners together.
    pub fn team_labels(&self) -> Vec<String> {
        let of_team =
            |team| self.sides.iter().enumerate().filter(move |(trainer, _)| self.format.team_of(*trainer) == team);
        let labels = (0..self.sides.len())
            .map(|team| of_team(team).map(|(_, side)| side.label.as_str()).collect::<Vec<_>>().join(" & "));
        labels.filter(|label| !label.is_empty()).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Lineups {
    One(Pairing),
    RoundRobin(Vec<Arc<Build>>),
    /// Only a vote samples its roster in this way.
    Sampled(Sample),
    /// Each set meets itself, to compare two ways of playing it.
    Mirrors(Vec<[Arc<Build>; 2]>),
}

impl Lineups {
    /// Only a melee has more than two.
    pub fn sides_in_a_battle(&self) -> usize {
        if let Self::One(pairing) = self { pairing.team_labels().len() } else { 2 }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::RoundRobin(sets) => sets.len() * sets.len().saturating_sub(1) / 2,
            Self::Sampled(sample) => sample.pairs.len(),
            Self::Mirrors(pairs) => pairs.len(),
        }
    }

    /// Counts the sides that have a score, taking a melee as its first side and the rest.
    pub fn most_sides(&self) -> usize {
        match self {
            Self::RoundRobin(sets) | Self::Sampled(Sample { sets, .. }) => sets.len(),
            _ => 2 * self.count(),
        }
    }

    /// A round robin runs 1 v 2, 1 v 3, 2 v 3, 1 v 4 and so on.
    pub fn pairing(&self, index: usize) -> Pairing {
        match self {
            Self::One(pairing) => pairing.clone(),
            Self::RoundRobin(sets) => {
                let later = (8 * index + 1).isqrt().div_ceil(2);
                Pairing::duel(&sets[index - later * (later - 1) / 2], &sets[later])
            }
            Self::Sampled(Sample { sets, pairs, .. }) => Pairing::duel(&sets[pairs[index][0]], &sets[pairs[index][1]]),
            Self::Mirrors(pairs) => Pairing::duel(&pairs[index][0], &pairs[index][1]),
        }
    }

    pub fn builds(&self) -> Vec<&Arc<Build>> {
        match self {
            Self::One(pairing) => pairing.builds().collect(),
            Self::RoundRobin(sets) | Self::Sampled(Sample { sets, .. }) => sets.iter().collect(),
            Self::Mirrors(pairs) => pairs.iter().flatten().collect(),
        }
    }
}
