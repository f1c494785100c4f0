//! Where the rules count PP, each use of a move takes one, and a move with none left deals a plain blow.

use super::*;
use crate::dex::{Aim, Condition};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Lists the counter and the limit of each move whose PP a use takes. A combination takes from both its halves.
    fn pp_counters(&self, attempt: Attempt<'_>) -> impl Iterator<Item = (usize, u8)> + use<'m, L, RARE> {
        let (combatant, parts) = (self.combatant(attempt.user()), attempt.compiled.parts);
        let is_counted =
            self.rules.pp.enabled && attempt.index() != combatant.chill && !attempt.compiled.terms.is_borrowed;
        let count = if is_counted { 1 + usize::from(parts.is_some()) } else { 0 };
        parts.unwrap_or([attempt.index(); 2]).into_iter().take(count).map(|index| {
            let compiled = &combatant.moves[usize::from(index)];
            (combatant.first_pp_counter + usize::from(compiled.original), compiled.data.pp)
        })
    }

    #[inline(always)]
    pub(super) fn has_pp(&self, attempt: Attempt<'_>) -> bool {
        !self.rules.pp.enabled
            || self.pp_counters(attempt).all(|(counter, limit)| self.state.counters.as_ref()[counter] < limit)
    }

    /// Each foe that presses takes one more, from a move that is aimed at it.
    pub(super) fn take_pp(&mut self, attempt: Attempt<'_>) {
        let met = match attempt.compiled.data.aim {
            _ if !self.hears(Hook::Pressures) => Ids::default(),
            Aim::Foe => self.active_foes(attempt.user()).and(Ids::only(attempt.target())),
            Aim::User | Aim::Ally => Ids::default(),
            _ => self.active_foes(attempt.user()),
        };
        let pressing = met.iter().filter(|&target| self.meets_trait(attempt.at(target), Side::Target, Hook::Pressures));
        let points = 1 + pressing.count() as u8;
        self.pp_counters(attempt).for_each(|(counter, limit)| _ = self.spend_pp(counter, limit, points));
    }

    /// Returns the points that were left to spend.
    fn spend_pp(&mut self, counter: usize, limit: u8, points: u8) -> u8 {
        let used = &mut self.state.counters.as_mut()[counter];
        let spent = points.min(limit.saturating_sub(*used));
        *used += spent;
        spent
    }

    /// Returns the counter and the limit of a Pokémon's last move, if it has any PP left.
    pub(super) fn pp_to_drain(&self, who: Id) -> Option<(usize, u8)> {
        let last = self.attempt(who, self.volatiles(who).last_move?, who);
        self.pp_counters(last).find(|&(counter, limit)| self.state.counters.as_ref()[counter] < limit)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn drain_pp(&mut self, who: Id, points: u8) {
        if let Some((counter, limit)) = self.pp_to_drain(who) {
            let spent = self.position.spend_pp(counter, limit, points);
            self.see(Event::PpLost(who, spent));
        }
    }

    pub(super) fn strike_without_pp(&mut self, attempt: Attempt<'m>) {
        self.announce(attempt);
        self.see(Event::OutOfPp(attempt.user()));
        self.volatiles_mut(attempt.user()).last_move = Some(attempt.index());
        if !self.state.active.contains(attempt.target()) {
            return self.fail(attempt, Failure::NoTarget);
        }
        let damage = self.die(attempt.roller(), Purpose::FloorDie, self.rules.pp.spent_die);
        self.deal(attempt, damage.into(), 0, self.fighter(attempt.target()).has(Condition::Substitute));
    }
}
