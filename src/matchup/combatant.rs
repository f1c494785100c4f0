//! A combatant is one Pokémon's fixed part of a battle, and what its moves and orders amount to.

use super::formula::Use;
use super::{Choice, CompiledPolicy, Ids, Kind, Move, MoveIndex, Order, OrderKind, Profile, Strategy, Substitution};
use crate::dex::{Conditions, Effect, Hooks, MoveFlag, Pool};
use crate::files::names::Name;
use crate::rules::Rules;
use crate::scenario::policy::{Command, Fact, OrderPattern, Play, can_combine};
use crate::scenario::{Replacement, Shortlist, Start};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combatant {
    pub label: Name,
    pub species: Name,
    /// Only a matchup with a strategy tells kinds apart.
    pub kind: Kind,
    pub trainer: u8,
    pub team: u8,
    /// `party` has its trainer's Pokémon, `allies` its team's, and `foes` everyone else.
    pub party: Ids,
    pub allies: Ids,
    pub foes: Ids,
    pub profile: Profile,
    pub start: Start,
    /// The Pokémon's own types and its ability keep these conditions off.
    pub immune: Conditions,
    /// Its entries have clauses on these hooks for each Pokémon.
    pub reaches: Vec<Hooks>,
    /// Its entries heal this percentage of full health a round, if that is the same in every moment.
    pub regeneration: Option<u8>,
    /// The set's moves come first, and then Chill and whatever else its orders name.
    pub moves: Vec<Move>,
    pub listed_moves: usize,
    /// These are the moves that an order can name, where a strategy gives the orders.
    pub options: Vec<MoveOption>,
    /// A ban or a shortlist leaves these places among the moves empty, in order.
    pub empty_places: Vec<usize>,
    pub shortlist: Option<Shortlist>,
    pub chill: MoveIndex,
    /// Where the rules count PP, the Pokémon's listed moves have the battle's counters from this one on.
    pub first_pp_counter: usize,
    /// An open Pokémon's orders come from outside, and may be any that are legal.
    pub is_open: bool,
    /// The Pokémon can come to use the moves of others.
    pub borrows: bool,
    pub self_hit: Move,
    /// The play has the Pokémon's orders in words, the quick player's included.
    pub play: Play,
    pub is_built_in: bool,
    pub policy: CompiledPolicy,
    pub substitutions: Vec<Substitution>,
    pub replacement: Option<Replacement>,
    /// A prospect says how the Pokémon would fare against one foe in a plain race, in hundredths of the foe's pace.
    pub prospects: Vec<u16>,
}

/// An option is a move with the number by which a strategy knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOption {
    pub index: MoveIndex,
    pub number: u32,
    pub is_combination: bool,
    pub sure_against: Ids,
}

impl Combatant {
    /// A combination is numbered by its halves, since other rules can allow other combinations. The numbers stay small
    /// while the halves' do.
    pub fn option(&self, index: MoveIndex) -> MoveOption {
        let Move { parts, sure_against, .. } = self.moves[usize::from(index)];
        let number = parts.map_or(self.written_place(index.into()), |parts| {
            let [first, second] = parts.map(|half| self.written_place(self.moves[usize::from(half)].original.into()));
            let pair = if first < second { second * second + first } else { first * first + first + second };
            self.written_place(self.listed_moves) + 1 + pair
        });
        MoveOption { index, number: number as u32, is_combination: parts.is_some(), sure_against }
    }

    #[inline(always)]
    pub fn strategy(&self) -> Option<&Strategy> {
        if let CompiledPolicy::Searched(strategy) = &self.policy { Some(strategy) } else { None }
    }

    /// Says whether a strategy picks among the Pokémon's substitutions, which are then all that it could declare.
    #[inline(always)]
    pub fn declares_substitutions(&self) -> bool {
        self.strategy().is_some_and(|strategy| strategy.substitutes.is_some())
    }

    /// Returns a move's place as if none were empty, so that a strategy means the same moves under any rules.
    #[inline(always)]
    pub fn written_place(&self, place: usize) -> usize {
        self.empty_places.iter().fold(place, |place, &empty| place + usize::from(empty <= place))
    }

    pub fn may_order_anything(&self) -> bool {
        self.is_open || self.strategy().is_some()
    }

    /// Says whether the Pokémon's orders depend on the state of the battle.
    #[inline(always)]
    pub fn reacts(&self) -> bool {
        self.may_order_anything() || matches!(self.policy, CompiledPolicy::Listed(_))
    }

    /// Lists every order that the Pokémon's script, list or substitutions can give.
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        let (scripted, listed): (&[Choice], &[_]) = match &self.policy {
            CompiledPolicy::Random | CompiledPolicy::Searched(_) => (&[], &[]),
            CompiledPolicy::Script(choices) => (choices, &[]),
            CompiledPolicy::Listed(rules) => (&[], rules),
        };
        let substituted = self.substitutions.iter().flat_map(|substitution| &substitution.choices);
        scripted.iter().chain(listed.iter().map(|rule| &rule.choice)).chain(substituted)
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        let rules = if let CompiledPolicy::Listed(rules) = &self.policy { &rules[..] } else { &[] };
        rules.iter().flat_map(|rule| &rule.tests).map(|test| &test.fact)
    }

    /// Marks the moves that the Pokémon's orders can lead to.
    pub fn usable_moves(&self) -> Vec<bool> {
        let mut usable = vec![self.may_order_anything(); self.moves.len()];
        let ordered =
            self.choices().filter(|choice| choice.order.kind == OrderKind::Move).map(|choice| choice.order.index);
        // Where moves are lent, any of the Pokémon's own may be the one that it borrows.
        let mut uses_any = self.policy == CompiledPolicy::Random || self.borrows;
        for index in ordered.chain([self.chill]) {
            for index in self.moves[usize::from(index)].parts.into_iter().flatten().chain([index]).map(usize::from) {
                usable[index] = true;
                uses_any |=
                    self.moves[index].data.does(|effect| matches!(effect, Effect::Call(_) | Effect::CallNamed(_)));
            }
        }
        for (place, (is_usable, compiled)) in usable.iter_mut().zip(&self.moves).enumerate() {
            *is_usable |= uses_any && (place < self.listed_moves || compiled.terms.is_borrowed);
        }
        usable
    }

    /// Lists the moves that an order can name, which are all but the halves of combinations and the borrowed ones.
    pub fn orderable_moves(&self) -> impl Iterator<Item = MoveIndex> {
        (0..self.moves.len()).map(MoveIndex::at).filter(|&index| self.can_order(index))
    }

    #[inline(always)]
    pub fn can_order(&self, index: MoveIndex) -> bool {
        let compiled = &self.moves[usize::from(index)];
        !compiled.terms.is_borrowed && !compiled.is_half()
    }

    /// Lists every combination of its listed moves that the rules allow. A new type is the referee's to grant.
    pub fn combinations(&self, rules: &Rules) -> Vec<Command> {
        let halves =
            self.moves[..self.listed_moves].iter().filter(|it| rules.combinations.allowed && can_combine(&it.data));
        let pairs =
            halves.clone().flat_map(|first| halves.clone().map(move |second| [first.choice(), second.choice()]));
        pairs.map(|pair| Command::Combination(Box::new(pair), None)).collect()
    }

    /// Lists the moves that Sleep Talk picks from.
    pub fn callable_moves(&self) -> impl Iterator<Item = MoveIndex> + Clone {
        let is_callable = |compiled: &Move| {
            !compiled.data.flags.contains(MoveFlag::NoSleepTalk)
                && !compiled.data.does(|effect| effect == Effect::Call(Pool::Own))
        };
        (0..self.listed_moves).map(MoveIndex::at).filter(move |&index| is_callable(&self.moves[usize::from(index)]))
    }

    /// Finds the Pokémon's own or borrowed version of a move.
    pub fn version_of(&self, name: &str) -> Option<MoveIndex> {
        self.moves.iter().position(|it| *it.data.name == *name && it.terms.factor.is_none()).map(MoveIndex::at)
    }

    /// Returns a combination's two moves, or any other move twice.
    pub fn moves_in(&self, index: MoveIndex) -> [&Move; 2] {
        self.moves[usize::from(index)].parts.unwrap_or([index; 2]).map(|index| &self.moves[usize::from(index)])
    }

    /// Returns what one of the Pokémon's moves costs `now`.
    /// Both halves of a combination are priced before the first strikes.
    pub fn energy<'a>(&'a self, compiled: &Move, now: &Use<'a>, hits: u8) -> u16 {
        let Some((parts, joint)) = compiled.parts.zip(compiled.joint.as_ref()) else { return now.energy(hits) };
        let cost = |half: &'a Move| Use { data: &half.data, terms: half.terms, ..*now }.energy(half.hits_as_half());
        joint.cost(parts.map(|index| cost(&self.moves[usize::from(index)])))
    }

    pub fn includes_move(&self, index: MoveIndex, name: &Name) -> bool {
        self.moves_in(index).iter().any(|part| part.name == *name)
    }

    pub fn is_ordered_in(&self, order: Order, name: &Name) -> bool {
        order.kind == OrderKind::Move
            && usize::from(order.index) < self.moves.len()
            && self.includes_move(order.index, name)
    }

    pub fn is_of_kind(&self, index: MoveIndex, kind: &OrderPattern) -> bool {
        let ordered = &self.moves[usize::from(index)];
        match kind {
            OrderPattern::Move(name) => self.includes_move(index, name),
            OrderPattern::Category(category) => self.moves_in(index).iter().any(|part| part.data.category == *category),
            OrderPattern::Attack => ordered.is_attack,
            OrderPattern::Combination => ordered.parts.is_some(),
        }
    }
}
