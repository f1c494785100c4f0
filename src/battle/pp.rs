//! Where the rules count PP, each use of a move takes one, and a move with none left deals a plain blow.

use super::*;
use crate::dex::Condition;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Lists the counter and the limit of each move whose PP a use takes. A combination takes from both its halves.
    fn pp_counters(&self, attempt: Attempt<'_>) -> impl Iterator<Item = (usize, u8)> + use<'m, L, RARE> {
        let (combatant, parts) = (self.combatant(attempt.user), attempt.compiled.parts);
        let is_counted = self.rules.pp.enabled && attempt.index != combatant.chill;
        let count = if is_counted { 1 + usize::from(parts.is_some()) } else { 0 };
        parts.unwrap_or([attempt.index; 2]).into_iter().take(count).map(|index| {
            let compiled = &combatant.moves[usize::from(index)];
            (combatant.first_pp_counter + usize::from(compiled.original), compiled.data.pp)
        })
    }

    pub(super) fn has_pp(&self, attempt: Attempt<'_>) -> bool {
        self.pp_counters(attempt).all(|(counter, limit)| self.state.counters.as_ref()[counter] < limit)
    }

    pub(super) fn take_pp(&mut self, attempt: Attempt<'_>) {
        self.pp_counters(attempt).for_each(|(counter, _)| self.state.counters.as_mut()[counter] += 1);
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn strike_without_pp(&mut self, attempt: Attempt<'m>) {
        self.announce(attempt);
        self.see(Event::OutOfPp(attempt.user));
        self.volatiles_mut(attempt.user).last_move = Some(attempt.index);
        if !self.state.active.contains(attempt.target) {
            return self.fail(attempt, Failure::NoTarget);
        }
        let damage = self.die(attempt.roller(), Purpose::FloorDie, self.rules.pp.spent_die);
        self.deal(attempt, damage.into(), 0, self.fighter(attempt.target).has(Condition::Substitute));
    }
}
