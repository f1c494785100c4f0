//! The one engine. Dice and observer are type parameters, so the same code serves runs, replays, forecasts and tests.
//!
//! `N` is the room for Pokémon: 2 makes a duel, with no layer of teams. `RARE` guards every mechanism that a common
//! duel lacks, so that such a duel is compiled without them.

mod action;
pub mod amounts;
mod conditions;
mod dice;
mod effects;
mod event;
mod facts;
mod field;
mod forgetting;
mod gates;
mod harm;
mod moment;
mod obstacles;
mod orders;
mod pace;
mod planning;
mod residual;
mod stages;
mod state;
mod stepping;
mod strike;
mod switching;
mod teams;
#[cfg(test)]
pub mod tests;
mod turn;
mod unusual;

use std::ops::ControlFlow;

pub use dice::{DICE_LAYOUT, Dice, Likely, PARTS_PER_MOVE, Purpose, Roll, Roller, Stream, mix};
pub use event::*;
pub use forgetting::Memory;
pub use state::{Fighter, MAX_ACTIONS_PER_ROUND, State};
pub use stepping::Stepper;

use crate::matchup::{Chance, Combatant, Extent, Id, Ids, Matchup, Mechanics, Move};
use crate::rules::Rules;
use crate::scenario::{MAX_FIGHTERS, MAX_SLOTS};

/// Work that can be done on an engine of any extent.
pub trait ArenaTask {
    type Output;

    fn run<const N: usize, const RARE: bool>(self, arena: &Arena<'_, N, RARE>) -> Self::Output;
}

/// Does a job on the smallest engine that can play the matchup.
pub fn dispatch<J: ArenaTask>(matchup: &Matchup, job: J) -> J::Output {
    match matchup.extent {
        Extent::CommonDuel => job.run(&Arena::<2, false>::new(matchup)),
        Extent::Duel => job.run(&Arena::<2, true>::new(matchup)),
        Extent::Teams => job.run(&Arena::<MAX_FIGHTERS, true>::new(matchup)),
    }
}

/// Plays one battle. To play many, do a `ArenaTask`, which sets the stage once.
pub fn play_one(matchup: &Matchup, dice: impl Dice, observer: &mut impl Observer) -> (Outcome, Vec<Fighter>) {
    fn play<const N: usize>(
        matchup: &Matchup,
        dice: impl Dice,
        observer: &mut impl Observer,
    ) -> (Outcome, Vec<Fighter>) {
        Arena::<N, true>::new(matchup).play(dice, observer, |_, outcome, fighters| (outcome, fighters.to_vec()))
    }
    if matchup.extent == Extent::Teams {
        play::<MAX_FIGHTERS>(matchup, dice, observer)
    } else {
        play::<2>(matchup, dice, observer)
    }
}

/// A matchup with its state before the first roll.
pub struct Arena<'m, const N: usize, const RARE: bool> {
    pub matchup: &'m Matchup,
    cast: [&'m Combatant; N],
    start: State<N>,
}

impl<'m, const N: usize, const RARE: bool> Arena<'m, N, RARE> {
    fn new(matchup: &'m Matchup) -> Self {
        let cast = std::array::from_fn(|index| matchup.fighters.get(index).unwrap_or(&matchup.fighters[0]));
        let start = State {
            fighters: cast.map(|combatant| Fighter::fresh(combatant, &matchup.league.rules)),
            actions: 0,
            round: 0,
            place: 0,
            charms: [[0; N]; N],
            pending: Ids::default(),
            field: Default::default(),
            orders: Default::default(),
            plans: Default::default(),
            ordering: [0, 1, 2, 3],
            first_to_order: 0,
            lot: 0,
            fight_began: 0,
            slots: [None; MAX_SLOTS],
            active: Ids::default(),
            fainted: Ids::default(),
            just_fainted: Ids::default(),
        };
        Self { matchup, cast, start }
    }

    /// Plays a battle to its end, and hands `finish` the observer and the final state.
    #[inline(always)]
    pub fn play<O: Observer, T>(
        &self,
        dice: impl Dice,
        observer: O,
        finish: impl FnOnce(&mut O, Outcome, &[Fighter]) -> T,
    ) -> T {
        let mut battle = self.battle(self.start, dice, observer);
        battle.begin();
        let outcome = loop {
            if let ControlFlow::Break(outcome) = battle.play_action() {
                break outcome;
            }
        };
        finish(&mut battle.observer, outcome, &battle.state.fighters[..self.matchup.fighters.len()])
    }

    #[inline(always)]
    fn battle<D, O>(&self, state: State<N>, dice: D, observer: O) -> Battle<'m, D, O, N, RARE> {
        let Self { matchup, cast, .. } = *self;
        Battle {
            matchup,
            rules: &matchup.league.rules,
            mechanics: &matchup.mechanics,
            cast,
            state,
            race: Default::default(),
            may_be_over: false,
            dice,
            observer,
        }
    }
}

struct Battle<'m, D, O, const N: usize, const RARE: bool> {
    matchup: &'m Matchup,
    rules: &'m Rules,
    mechanics: &'m Mechanics,
    cast: [&'m Combatant; N],
    state: State<N>,
    race: pace::Race,
    /// Someone has run out of health or energy, which spares looking after every turn.
    may_be_over: bool,
    dice: D,
    observer: O,
}

/// A move on its way to one target.
#[derive(Clone, Copy)]
struct Attempt<'m> {
    user: Id,
    target: Id,
    compiled: &'m Move,
    index: u8,
    hits: u8,
    part: u8,
    spread: bool,
}

impl Attempt<'_> {
    #[inline(always)]
    fn roller(&self) -> Roller {
        Roller { who: self.user, part: self.part, index: 0 }
    }
}

impl<'m, D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'m, D, O, N, RARE> {
    const DUEL: bool = N == 2;

    /// The remainder changes nothing, but spares a bounds check.
    #[inline(always)]
    fn position(id: Id) -> usize {
        if Self::DUEL { id.index() % 2 } else { id.index() }
    }

    #[inline(always)]
    fn fighter(&self, id: Id) -> &Fighter {
        &self.state.fighters[Self::position(id)]
    }

    #[inline(always)]
    fn fighter_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.state.fighters[Self::position(id)]
    }

    #[inline(always)]
    fn stay(&self, id: Id) -> &state::Stay {
        &self.fighter(id).rare.stay
    }

    #[inline(always)]
    fn stay_mut(&mut self, id: Id) -> &mut state::Stay {
        &mut self.fighter_mut(id).rare.stay
    }

    #[inline(always)]
    fn combatant(&self, id: Id) -> &'m Combatant {
        self.cast[Self::position(id)]
    }

    #[inline(always)]
    fn attempt(&self, user: Id, index: u8, target: Id) -> Attempt<'m> {
        let compiled = &self.combatant(user).moves[usize::from(index)];
        Attempt { user, target, compiled, index, hits: compiled.fewest_hits, part: 0, spread: false }
    }

    #[inline(always)]
    fn slot(&self, id: Id) -> usize {
        if Self::DUEL { Self::position(id) } else { self.fighter(id).rare.slot.into() }
    }

    #[inline(always)]
    fn on_field(&self) -> Ids {
        if Self::DUEL { Ids::FIRST_TWO } else { self.state.active }
    }

    /// Does something for each Pokémon on the field.
    #[inline(always)]
    fn for_each_active(&mut self, mut act: impl FnMut(&mut Self, Id)) {
        if Self::DUEL {
            act(self, Id(0));
            act(self, Id(1));
        } else {
            self.state.active.iter().for_each(|id| act(self, id));
        }
    }

    /// Actions since the first, counting every round as whole.
    #[inline(always)]
    fn clock(&self) -> u16 {
        self.state.round * u16::from(self.rules.battle.actions_per_round) + u16::from(self.state.place)
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event, &self.state.fighters);
    }

    #[inline(always)]
    fn address(&self, roller: Roller, purpose: Purpose) -> Roll {
        Roll { slot: self.slot(roller.who) as u8, part: roller.part, purpose, index: roller.index }
    }

    #[inline(always)]
    fn chance(&mut self, roller: Roller, purpose: Purpose, chance: Chance) -> bool {
        let roll = self.address(roller, purpose);
        let success = self.dice.chance(roll, chance);
        self.see(Event::Rolled { who: roller.who, roll, chance, face: self.dice.face(roll), success });
        success
    }

    #[inline(always)]
    fn pick(&mut self, roller: Roller, purpose: Purpose, choices: usize) -> usize {
        let (roll, choices) = (self.address(roller, purpose), choices as u32);
        let picked = self.dice.pick(roll, choices);
        self.see(Event::Picked { who: roller.who, roll, choices, picked });
        picked as usize
    }

    #[inline(always)]
    fn pick_from<T: Copy>(&mut self, roller: Roller, purpose: Purpose, choices: &[T]) -> T {
        choices[self.pick(roller, purpose, choices.len())]
    }

    fn pick_among(&mut self, roller: Roller, purpose: Purpose, ids: Ids) -> Option<Id> {
        ids.iter().nth(if ids.len() > 1 { self.pick(roller, purpose, ids.len()) } else { 0 })
    }

    fn die(&mut self, roller: Roller, purpose: Purpose, faces: u8) -> u8 {
        self.pick(roller, purpose, faces.into()) as u8 + 1
    }
}
