//! A decider is what a client holds while it makes up its orders.

use super::*;

/// A decider can read the position, draw lots and tell the observer how it chose. It cannot change the battle.
pub struct Decider<'b, 'm, D, O, L: Layout, const RARE: bool> {
    pub position: &'b Position<'m, L, RARE>,
    dice: &'b mut D,
    observer: &'b mut O,
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    #[inline(always)]
    pub fn decider(&mut self) -> Decider<'_, 'm, D, O, L, RARE> {
        Decider { position: &self.position, dice: &mut self.dice, observer: &mut self.observer }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Decider<'_, '_, D, O, L, RARE> {
    #[inline(always)]
    pub fn see(&mut self, event: Event) {
        self.observer.see(event, self.position.fighters());
    }

    /// Picks one of `0..choices`, evenly. A client draws under purposes of its own, which tell nothing of other rolls.
    #[inline(always)]
    pub fn pick(&mut self, roller: Roller, purpose: Purpose, choices: usize) -> usize {
        let (roll, choices) = (self.position.address(roller, purpose), choices as u32);
        let picked = self.dice.pick(roll, choices);
        self.see(Event::Picked { who: roller.who, roll, choices, picked });
        picked as usize
    }

    pub fn pick_among(&mut self, roller: Roller, purpose: Purpose, ids: Ids) -> Option<Id> {
        ids.iter().nth(if ids.len() > 1 { self.pick(roller, purpose, ids.len()) } else { 0 })
    }
}
