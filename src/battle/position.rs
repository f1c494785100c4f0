//! A position is a matchup with a state of it. It answers questions, and has neither dice nor an observer.

use super::*;
use crate::matchup::{Combatant, Extent, Mechanics};
use crate::rules::Rules;

/// A position holds all that a player may know. `RARE` guards every mechanism that a common duel lacks.
pub struct Position<'m, L: Layout, const RARE: bool> {
    pub matchup: &'m Matchup,
    pub rules: &'m Rules,
    pub(super) mechanics: &'m Mechanics,
    /// A duel finds its two Pokémon here without a bounds check.
    pair: [&'m Combatant; 2],
    combatants: &'m [Combatant],
    slot_count: usize,
    /// A task's positions share a memo.
    pub(super) memo: Option<&'m Memo>,
    pub state: StateOf<L>,
}

/// A task can be done from the start of a matchup of any extent.
pub trait Task {
    type Output;

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) -> Self::Output;

    /// Each engine is compiled anew for each task, so one that seldom meets a common duel can do without that engine.
    const HAS_COMMON_ENGINE: bool = true;
}

/// Does a task on the smallest engine that can play the matchup.
pub fn dispatch<T: Task>(matchup: &Matchup, task: T) -> T::Output {
    let (mut start, memo) = (OwnedState::start(matchup), Some(&Memo::default()));
    if const { T::HAS_COMMON_ENGINE } && matchup.extent == Extent::CommonDuel {
        task.run(&Position { memo, ..Position::<Duel, false>::new(matchup, start.to_duel()) })
    } else if matchup.extent == Extent::Teams {
        task.run(&Position { memo, ..Position::<Teams<'_>, true>::new(matchup, start.lend()) })
    } else {
        task.run(&Position { memo, ..Position::<Duel, true>::new(matchup, start.to_duel()) })
    }
}

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub fn new(matchup: &'m Matchup, state: StateOf<L>) -> Self {
        let (combatants, slot_count) = (&matchup.fighters[..], matchup.slots());
        let pair = [&matchup.fighters[0], &matchup.fighters[1]];
        Self {
            matchup,
            rules: &matchup.league.rules,
            mechanics: &matchup.mechanics,
            pair,
            combatants,
            slot_count,
            memo: None,
            state,
        }
    }

    /// Lets `play` go on from a copy of this position, which is how a run begins each battle and a search each trial.
    #[inline(always)]
    pub fn branch<D: Dice, O: Observer, T>(
        &self,
        dice: D,
        observer: O,
        play: impl for<'c> FnOnce(&mut Battle<'m, D, O, L::Copied<'c>, RARE>) -> T,
    ) -> T {
        L::with_copy(
            &self.state,
            #[inline(always)]
            |state| play(&mut Battle::new(self.with_state(state), dice, observer)),
        )
    }

    #[inline(always)]
    fn with_state<C: Layout>(&self, state: StateOf<C>) -> Position<'m, C, RARE> {
        let Self { matchup, rules, mechanics, pair, combatants, slot_count, memo, state: _ } = *self;
        Position { matchup, rules, mechanics, pair, combatants, slot_count, memo, state }
    }

    /// In a duel the remainder changes nothing, but spares a bounds check.
    #[inline(always)]
    pub(super) fn place_of(id: Id) -> usize {
        if L::DUEL { id.index() % 2 } else { id.index() }
    }

    #[inline(always)]
    pub fn fighters(&self) -> &[Fighter] {
        self.state.fighters.as_ref()
    }

    #[inline(always)]
    pub fn fighter(&self, id: Id) -> &Fighter {
        &self.fighters()[Self::place_of(id)]
    }

    #[inline(always)]
    pub(super) fn fighter_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.state.fighters.as_mut()[Self::place_of(id)]
    }

    #[inline(always)]
    pub fn combatant(&self, id: Id) -> &'m Combatant {
        if L::DUEL { self.pair[id.index() % 2] } else { &self.combatants[id.index()] }
    }

    #[inline(always)]
    pub fn move_of(&self, who: Id, index: MoveIndex) -> &'m Move {
        &self.combatant(who).moves[usize::from(index)]
    }

    #[inline(always)]
    fn slot_count(&self) -> usize {
        if L::DUEL { 2 } else { self.slot_count }
    }

    #[inline(always)]
    pub fn slots(&self) -> &[Slot] {
        &self.state.slots.as_ref()[..self.slot_count()]
    }

    #[inline(always)]
    pub(super) fn slots_mut(&mut self) -> &mut [Slot] {
        let count = self.slot_count();
        &mut self.state.slots.as_mut()[..count]
    }

    #[inline(always)]
    pub fn slot_of(&self, id: Id) -> usize {
        if L::DUEL { Self::place_of(id) } else { self.state.seating.slot_of(id) }
    }

    #[inline(always)]
    pub fn slot(&self, id: Id) -> &Slot {
        &self.state.slots.as_ref()[self.slot_of(id)]
    }

    #[inline(always)]
    pub(super) fn slot_mut(&mut self, id: Id) -> &mut Slot {
        let slot = self.slot_of(id);
        &mut self.state.slots.as_mut()[slot]
    }

    /// A Pokémon that is off the field has no volatiles.
    #[inline(always)]
    pub fn volatiles(&self, id: Id) -> &Volatiles {
        if self.on_field().contains(id) || L::DUEL { &self.slot(id).volatiles } else { &Volatiles::NONE }
    }

    /// Returns the order that a Pokémon has yet to carry out. A slot keeps the order of one that has left it.
    pub(super) fn coming_order(&self, id: Id) -> Order {
        if self.state.pending.contains(id) { self.slot(id).order } else { Order::default() }
    }

    #[inline(always)]
    pub fn on_field(&self) -> Ids {
        if L::DUEL { Ids::FIRST_TWO } else { self.state.active }
    }

    /// A duel with more counters than its own layout holds has that of teams, and must play the same there.
    #[inline(always)]
    pub(super) fn is_duel(&self) -> bool {
        L::DUEL || self.combatants.len() == 2
    }

    /// Says whether the field has two slots, so that a Pokémon meets one foe and no ally.
    #[inline(always)]
    pub(super) fn is_one_on_one(&self) -> bool {
        self.slot_count() == 2
    }

    /// Says whether any clause on a hook can matter in this matchup.
    #[inline(always)]
    pub(super) fn hears(&self, hook: Hook) -> bool {
        RARE && self.matchup.reach.hooks.contains(hook)
    }

    /// The clock counts actions since the first, as if every round had been whole.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.state.round * u16::from(self.rules.battle.actions_per_round) + u16::from(self.state.place)
    }

    #[inline(always)]
    pub(super) fn address(&self, roller: Roller, purpose: Purpose) -> Roll {
        Roll { slot: self.slot_of(roller.who) as u8, part: roller.part, purpose, index: roller.index }
    }

    #[inline(always)]
    pub(super) fn attempt(&self, user: Id, index: MoveIndex, target: Id) -> Attempt<'m> {
        Attempt::new(user, self.move_of(user, index), target)
    }
}
