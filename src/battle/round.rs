//! A round opens with the switch phase, and then the teams commit their orders one after another.

use super::decision::Phase;
use super::*;
use crate::rules::{OrderTiming, SwitchMethod};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    pub(super) fn has_switch_phase(&self) -> bool {
        !self.is_duel() && self.rules.switching.method == SwitchMethod::Phase
    }

    pub(super) fn teams(&self) -> usize {
        if L::DUEL { 2 } else { self.matchup.team_labels.len() }
    }

    /// Returns how many teams will give their orders before this one in the coming round, if nobody switches.
    pub fn next_turn_to_order(&self, team: u8) -> usize {
        let first = (usize::from(self.state.first_to_order) + usize::from(self.state.round)) % self.teams();
        (usize::from(team) + self.teams() - first) % self.teams()
    }

    /// Returns a team's Pokémon on the field.
    #[inline(always)]
    pub fn members(&self, team: u8) -> Ids {
        if L::DUEL {
            return Ids::only(Id(team));
        }
        self.state.active.and(self.matchup.teams[usize::from(team) % MAX_SLOTS])
    }

    /// Returns what is committed for this action, unless it was meant for another Pokémon.
    #[inline(always)]
    pub(super) fn commitment(&self, who: Id) -> Option<Commitment> {
        self.slot(who).committed[usize::from(self.state.place)].filter(|commitment| commitment.who == who)
    }

    #[inline(always)]
    pub(super) fn committed_order(&self, who: Id) -> Option<Order> {
        self.commitment(who).map(|commitment| commitment.order)
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    pub(super) fn toss_for_first_orders(&mut self) {
        if self.matchup.commits_rounds || self.has_switch_phase() {
            self.state.first_to_order = self.pick(Roller::apart(Id(0)), Purpose::FirstOrders, self.teams()) as u8;
        }
    }

    #[inline(never)]
    pub(super) fn open_round(&mut self) {
        let first = usize::from(self.state.first_to_order) + usize::from(self.state.round);
        let mut ordering = std::array::from_fn(|position| ((first + position) % self.teams()) as u8);
        if !L::DUEL {
            turn_order::sort_slots(&mut ordering[..self.teams()], |team| self.members(team).is_empty());
        }
        self.state.ordering = ordering;
        if !(self.has_switch_phase() && self.open_switch_phase()) {
            self.ask_for_round_orders();
        }
    }

    pub(super) fn ask_for_round_orders(&mut self) {
        self.await_orders();
        if self.rules.orders.timing == OrderTiming::Round {
            self.see(Event::Ordering(self.state.ordering));
        }
        if self.matchup.commits_rounds {
            self.slots_mut().iter_mut().for_each(|slot| slot.committed = RoundOrders::default());
            self.ask_team_from(0);
        } else {
            self.ask_for_orders();
        }
    }

    /// Asks the next team in the ordering that has a Pokémon on the field.
    fn ask_team_from(&mut self, position: u8) {
        let has_members = |&position: &u8| !self.members(self.state.ordering[usize::from(position)]).is_empty();
        match (position..self.teams() as u8).find(has_members) {
            Some(position) => self.state.phase = Phase::RoundOrders(position),
            None => self.ask_for_orders(),
        }
    }

    pub(super) fn commit(&mut self, position: u8, orders: &[RoundOrders; MAX_SLOTS]) {
        for who in self.members(self.state.ordering[usize::from(position)]).iter() {
            self.slot_mut(who).committed = orders[self.slot_of(who)];
        }
        self.ask_team_from(position + 1);
    }
}
