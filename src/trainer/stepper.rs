//! A stepper plays a duel one action at a time from any state, for those who follow every outcome of the dice.

use crate::battle::{Battle, Dice, Duel, DuelState, Flow, Observer, OwnedState, Position};
use crate::matchup::Matchup;

/// `RARE` must be true unless the matchup is a common duel.
#[derive(Clone, Copy)]
pub struct Stepper<'m, const RARE: bool>(pub &'m Matchup);

impl<'m, const RARE: bool> Stepper<'m, RARE> {
    /// Returns the state before the first action.
    pub fn begin(self, dice: impl Dice) -> DuelState {
        let mut state = OwnedState::start(self.0).to_duel();
        self.resume(&mut state, dice, (), Battle::begin);
        state
    }

    #[inline(always)]
    pub fn play_action(self, state: &mut DuelState, dice: impl Dice, observer: impl Observer) -> Flow {
        self.resume(state, dice, observer, super::play_action)
    }

    /// Sets a battle going at a state, and leaves there what `work` made of it.
    #[inline(always)]
    pub fn resume<D: Dice, O: Observer, T>(
        self,
        state: &mut DuelState,
        dice: D,
        observer: O,
        work: impl FnOnce(&mut Battle<'m, D, O, Duel, RARE>) -> T,
    ) -> T {
        let mut battle = Battle::new(Position::new(self.0, *state), dice, observer);
        let result = work(&mut battle);
        *state = battle.position.state;
        result
    }
}
