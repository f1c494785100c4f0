//! A matchup is a pairing compiled for battle, with names, formulas and fractions resolved to small integer tables.

mod chance;
mod combatant;
mod compile;
pub mod dependence;
mod equivalence;
pub mod formula;
mod marks;
mod mechanics;
mod move_compiler;
mod moves;
mod order;
mod policy;
mod profile;
mod reach;
mod table;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use chance::Chance;
pub use combatant::{Combatant, MoveOption};
pub use compile::Draft;
pub use equivalence::EquivalenceKey;
pub use marks::{Mark, Marks, Seat};
pub use mechanics::{Mechanics, Severity, Slowing};
pub use moves::{Move, Step, Strength};
pub use order::{MoveIndex, Order, OrderKind, SubstitutionIndex};
pub use policy::{Choice, CompiledPolicy, Rule, Strategy, Substitution};
pub use profile::{Profile, Rank};
pub use reach::{Live, Reach};
pub use table::{DamageTable, TableIndex};

use crate::dex::{Entry, Mention, Species};
use crate::rules::League;
use crate::scenario::policy::{Fact, Gauge};
use crate::scenario::{Format, MAX_FIGHTERS, MAX_MOVES, MAX_SLOTS};

/// A duel's state has room for this many counters: the charms, and the PP of 32 moves and Chill on each side.
/// A duel that needs more is played as teams are, in a state of any size.
pub const DUEL_COUNTERS: usize = 72;
pub const MAX_COUNTERS: usize = MAX_FIGHTERS * (MAX_FIGHTERS + MAX_MOVES + 1);

/// An id is a Pokémon's number in its matchup: the first side's team in order, then the second's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u8);

impl Id {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// An ability set is the abilities that one Pokémon brought, or else one ability that an effect can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AbilitySet(u8);

impl AbilitySet {
    pub fn of(who: Id) -> Self {
        Self(who.0)
    }
}

impl From<AbilitySet> for u8 {
    fn from(set: AbilitySet) -> Self {
        set.0
    }
}

/// A form is the species that one Pokémon was brought as, or else one that an effect can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form(u8);

impl Form {
    pub fn of(who: Id) -> Self {
        Self(who.0)
    }
}

impl From<Form> for u8 {
    fn from(form: Form) -> Self {
        form.0
    }
}

/// A kind numbers a Pokémon by its set and its team's sets, so that equal teams have equal kinds in any seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind(pub u8);

/// `Ids` is a set of Pokémon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ids(u32);

impl Ids {
    pub const FIRST_TWO: Self = Self(0b11);

    #[inline(always)]
    pub fn only(id: Id) -> Self {
        Self(1 << id.0)
    }

    #[inline(always)]
    pub fn only_if(is_in: bool, id: Id) -> Self {
        Self(u32::from(is_in) << id.0)
    }

    #[inline(always)]
    pub fn contains(self, id: Id) -> bool {
        self.0 >> id.0 & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, id: Id) {
        self.0 |= 1 << id.0;
    }

    pub fn remove(&mut self, id: Id) {
        self.0 &= !(1 << id.0);
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Older processors have no instruction for counting bits, so this is quicker than `len`.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn iter(self) -> IdsInOrder {
        IdsInOrder(self.0)
    }
}

#[derive(Clone)]
pub struct IdsInOrder(u32);

impl Iterator for IdsInOrder {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Id(lowest as u8))
    }
}

impl FromIterator<Id> for Ids {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut set = Self::default();
        for id in ids {
            set.insert(id);
        }
        set
    }
}

/// The extent says how much of the engine a matchup needs. The less it needs, the fewer checks a turn makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Extent {
    /// A common duel has two Pokémon with only the common mechanisms.
    CommonDuel,
    Duel,
    Teams,
}

#[derive(Clone, Debug)]
pub struct Matchup {
    pub league: Arc<League>,
    pub mechanics: Mechanics,
    pub format: Format,
    pub fighters: Vec<Combatant>,
    pub team_labels: Vec<String>,
    pub teams: [Ids; MAX_SLOTS],
    pub trainers: u8,
    /// `reach` goes by all the moves of the sets, and `ordered_reach` by those that the orders lead to.
    pub reach: Reach,
    pub ordered_reach: Reach,
    pub extent: Extent,
    /// These are the entries of `Reach::granted` and `Reach::forms`.
    pub granted: Vec<Arc<Entry>>,
    pub forms: Vec<Arc<Species>>,
    /// Orders are committed a round at a time, and someone's depend on the state of the battle.
    pub commits_rounds: bool,
    /// Some order has another priority than 0.
    pub has_priorities: bool,
    /// Repeats cost extra, or a policy asks for a last move. Only then does a common duel note the moves used.
    pub recalls_moves: bool,
    /// The key is a hash of who is in the matchup, and not of its rules or policies, so that those can change on the
    /// same dice.
    pub key: u64,
}

impl Matchup {
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.fighters.len() as u8).map(Id)
    }

    pub fn fighter(&self, id: Id) -> &Combatant {
        &self.fighters[id.index()]
    }

    pub fn abilities(&self, set: AbilitySet) -> &[Arc<Entry>] {
        match self.fighters.get(usize::from(set.0)) {
            Some(fighter) => &fighter.profile.abilities,
            None => std::slice::from_ref(&self.granted[usize::from(set.0) - self.fighters.len()]),
        }
    }

    pub fn species(&self, form: Form) -> &Species {
        let place = usize::from(form.0);
        self.fighters.get(place).map_or_else(|| &self.forms[place - self.fighters.len()], |it| &it.profile.species)
    }

    pub fn granted_set(&self, name: Mention) -> Option<AbilitySet> {
        self.place_after_fighters(&self.reach.granted, name).map(AbilitySet)
    }

    pub fn named_form(&self, name: Mention) -> Option<Form> {
        self.place_after_fighters(&self.reach.forms, name).map(Form)
    }

    fn place_after_fighters(&self, names: &[Mention], name: Mention) -> Option<u8> {
        u8::try_from(self.fighters.len() + names.iter().position(|&known| known == name)?).ok()
    }

    pub fn has_strategies(&self) -> bool {
        self.fighters.iter().any(|it| it.strategy().is_some())
    }

    /// Returns whether any policy tests such a fact.
    pub fn asks(&self, is_meant: impl Fn(&Fact) -> bool) -> bool {
        self.fighters.iter().flat_map(Combatant::facts).any(is_meant)
    }

    /// Returns whether any policy asks how many turns, Chills, recoveries or switches there have been.
    pub fn asks_for_counts(&self) -> bool {
        self.asks(|fact| {
            matches!(fact, Fact::Gauge(_, Gauge::Turns | Gauge::Chills | Gauge::Recoveries | Gauge::Switches, _))
        })
    }

    /// Returns how many counters a battle keeps.
    /// The charms come first, by holder and source, and then each Pokémon's PP.
    pub fn counters(&self) -> usize {
        let pp = self.fighters.iter().map(|fighter| compile::pp_counters(fighter.listed_moves, &self.league.rules));
        self.fighters.len().pow(2) + pp.sum::<usize>()
    }

    pub fn slots(&self) -> usize {
        usize::from(self.trainers) * self.format.slots_per_trainer()
    }
}
