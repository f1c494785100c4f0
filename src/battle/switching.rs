//! Leaving and entering the field: on command, in the switch phase, or sent by a move.

use std::ops::ControlFlow::{self, Continue};

use super::orders::Sight;
use super::state::{Exit, Stay};
use super::*;
use crate::dex::{Condition, Stages};
use crate::matchup::{Order, OrderKind, Tactics};
use crate::scenario::Format;

impl<D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'_, D, O, N, RARE> {
    /// The Pokémon that could come in for `who`.
    pub(super) fn bench(&self, who: Id) -> Ids {
        self.combatant(who).party.without(self.state.active).without(self.state.fainted)
    }

    /// A dungeon's later foes are not in this fight.
    pub(super) fn can_be_replaced(&self, who: Id) -> bool {
        !Self::DUEL
            && !self.bench(who).is_empty()
            && (self.matchup.format != Format::Dungeon || self.combatant(who).trainer == 0)
    }

    pub(super) fn can_switch(&self, who: Id, newcomer: Id) -> bool {
        let is_held =
            self.fighter(who).has_any(Condition::Trap | Condition::Binding) || self.stay(who).busy != state::Busy::Free;
        self.can_be_replaced(who) && self.bench(who).contains(newcomer) && !is_held
    }

    /// A switch is the trainer's doing, so it meets no gate.
    pub(super) fn switch_on_command(&mut self, who: Id, order: Order) {
        if order.kind == OrderKind::Switch && self.can_switch(who, order.target) {
            self.switch_by_choice(who, order.target);
        } else if order.kind == OrderKind::Switch {
            self.see(Event::Barred(who, Bar::CannotSwitch));
        }
    }

    fn switch_by_choice(&mut self, who: Id, newcomer: Id) {
        let switches = &mut self.fighter_mut(who).rare.switches;
        *switches = switches.saturating_add(1);
        self.switch(who, newcomer);
    }

    /// U-turn and Roar.
    pub(super) fn leave_if_sent(&mut self, who: Id) {
        let newcomer = match self.stay_mut(who).leaving.take() {
            Some(Exit::Chosen) => self.replacement(who, self.state.active),
            Some(Exit::Dragged(newcomer)) => Some(newcomer).filter(|&newcomer| self.bench(who).contains(newcomer)),
            None => None,
        };
        newcomer.into_iter().for_each(|newcomer| self.switch(who, newcomer));
    }

    fn switch(&mut self, who: Id, newcomer: Id) {
        self.see(Event::Withdrew(who));
        self.end_each(who, !Condition::MAJOR, EndedBy::Switch);
        self.fighter_mut(who).stages = Stages::default();
        self.forget_stay(who);
        self.vacate(who);
        self.occupy(self.slot(who), newcomer);
        self.arrive(newcomer);
    }

    pub(super) fn forget_stay(&mut self, who: Id) {
        let fighter = self.fighter_mut(who);
        (fighter.last_move, fighter.paid_for, fighter.rare.stay) = (None, None, Stay::default());
    }

    /// Empties a Pokémon's slot, and frees those whom it held.
    pub(super) fn vacate(&mut self, who: Id) {
        self.state.slots[self.slot(who)] = None;
        self.state.active.remove(who);
        self.state.pending.remove(who);
        self.for_each_active(|battle, other| {
            let stay = *battle.stay(other);
            let ties = [
                (Condition::Attraction, stay.charmer),
                (Condition::Binding, stay.binder),
                (Condition::Trap, stay.trapper),
            ];
            ties.into_iter()
                .filter(|&(_, source)| source == who)
                .for_each(|(condition, _)| battle.end_if_held(other, condition, EndedBy::Switch));
        });
    }

    pub(super) fn arrive(&mut self, who: Id) {
        self.roll_own_initiative(who);
        self.step_on_hazards(who);
        if !self.fighter(who).is_out() {
            self.daunt(who);
        }
    }

    /// Only the side that would order first can open the phase. Whoever switches after it loses the later orders.
    pub(super) fn switch_phase(&mut self) -> ControlFlow<Outcome> {
        let mut switches = [0; MAX_SLOTS];
        for position in 0..self.teams() {
            switches[position] = self.offer_switches(self.state.ordering[position]);
            if switches[0] == 0 {
                return Continue(());
            }
        }
        self.state.ordering =
            ordering_after_switches(self.matchup.format, self.state.ordering, &switches[..self.teams()]);
        self.check_faints()?;
        self.fill_empty_slots()
    }

    fn offer_switches(&mut self, team: u8) -> u8 {
        let mut switches = 0;
        for who in self.members(team).iter() {
            let Tactics::Listed(rules) = &self.combatant(who).tactics else { continue };
            let order = self.read_list(who, rules, Sight { in_switch_phase: true, ..Sight::default() });
            if order.kind == OrderKind::Switch {
                self.see(Event::LineFired { who, line: order.line });
                self.switch_by_choice(who, order.target);
                switches += 1;
            }
        }
        switches
    }
}

/// Those who switched order first, the last to switch foremost. In a tag battle, more switches come before that.
pub(super) fn ordering_after_switches(format: Format, before: [u8; MAX_SLOTS], switches: &[u8]) -> [u8; MAX_SLOTS] {
    let mut positions = [0, 1, 2, 3];
    positions[..switches.len()].sort_by_key(|&position| {
        let weight = if format == Format::Tag { switches[position] } else { switches[position].min(1) };
        std::cmp::Reverse((weight, if weight > 0 { position } else { 0 }))
    });
    positions.map(|position| before[position])
}
