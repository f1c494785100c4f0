//! A checkpoint lets a client play an action again with other orders, on the same dice.

use super::*;

pub struct Checkpoint<D> {
    state: OwnedState,
    pub dice: D,
}

impl<D> Checkpoint<D> {
    pub fn new(matchup: &Matchup, dice: D) -> Self {
        Self { state: OwnedState::start(matchup), dice }
    }
}

/// Copies as many items as both have. Any room beyond that is never read.
#[inline(always)]
fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    let count = from.len().min(to.len());
    to[..count].copy_from_slice(&from[..count]);
}

impl<D: Dice + Clone, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    pub fn save(&self, checkpoint: &mut Checkpoint<D>) {
        let (from, to) = (&self.state, &mut checkpoint.state);
        copy(self.slots(), &mut to.slots);
        copy(from.fighters.as_ref(), &mut to.fighters);
        copy(from.counters.as_ref(), &mut to.counters);
        to.take_fixed_part(from);
        checkpoint.dice = self.dice.clone();
    }

    /// The observer is not told, and goes on from where it is.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<D>) {
        let (from, to) = (&checkpoint.state, &mut self.position.state);
        copy(&from.slots, to.slots.as_mut());
        copy(&from.fighters, to.fighters.as_mut());
        copy(&from.counters, to.counters.as_mut());
        to.take_fixed_part(from);
        (self.dice, self.may_be_over) = (checkpoint.dice.clone(), !L::DUEL);
        self.note_speeds();
    }
}
