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

    /// Picks a place in a mix, in proportion to its shares. A mix of one needs no roll.
    pub fn draw(&mut self, roller: Roller, shares: &[u32]) -> usize {
        let total = shares.iter().sum();
        shares.iter().position(|&share| share == total).unwrap_or_else(|| {
            let drawn = self.dice.draw(self.position.address(roller, Purpose::Mix), shares);
            self.see(Event::Mixed { who: roller.who, share: shares[drawn], total });
            drawn
        })
    }

    pub fn pick_among(&mut self, roller: Roller, purpose: Purpose, ids: Ids) -> Option<Id> {
        ids.iter().nth(if ids.len() > 1 { self.pick(roller, purpose, ids.len()) } else { 0 })
    }
}
