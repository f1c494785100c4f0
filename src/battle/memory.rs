//! A battle remembers what has happened only where some entry asks, so that other battles' states stay alike.

use enumset::EnumSet;

use super::*;
use crate::dex::{Stat, Status};
use crate::matchup::formula::{Record, stage_factor};
use crate::ratio::Ratio;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    pub(super) fn record(&self, who: Id, attempt: Attempt<'_>) -> Record {
        let (fighter, combatant, volatiles) = (self.fighter(who), self.combatant(who), self.volatiles(who));
        let is_this_move =
            |index| who == attempt.user() && self.move_of(who, index).original == attempt.compiled.original;
        let order = self.coming_order(who);
        let known = [
            (Status::AteBerry, fighter.ate_berry),
            (Status::Spent, fighter.has_spent),
            (Status::HasBench, self.can_be_replaced(who)),
            (
                Status::InHaste,
                order.kind == OrderKind::Idle
                    || (order.kind == OrderKind::Move && self.move_of(who, order.index).priority > 0),
            ),
            (Status::MovesLast, self.state.pending.without(Ids::only(who)).is_empty()),
            (Status::Avenges, self.state.field.history.losses[1] >> combatant.team & 1 == 1),
            (
                Status::UsedOtherMoves,
                self.matchup.reach.asks_for_other_moves && self.has_used_other_moves(who, attempt),
            ),
        ];
        Record {
            statuses: volatiles.memory.statuses
                | known.into_iter().filter(|it| it.1).map(|it| it.0).collect::<EnumSet<_>>(),
            streak: self.streak(who, attempt),
            repeats: volatiles.last_move.is_some_and(is_this_move),
            hits_taken: fighter.hits_taken,
            fallen: combatant.party.and(self.state.fainted).len() as u8,
            foes_defence_is_lower: self.matchup.reach.weighs_defences
                && self.foes_total(who, Stat::Def) < self.foes_total(who, Stat::Spd),
        }
    }

    pub(super) fn streak(&self, who: Id, attempt: Attempt<'_>) -> u8 {
        let memory = &self.volatiles(who).memory;
        let is_of_this_move = || self.move_of(who, memory.streak_of).original == attempt.compiled.original;
        if who == attempt.user() && is_of_this_move() { memory.streak } else { 0 }
    }

    /// A Pokémon with more listed moves than its memory has bits needs to use only the first of them.
    fn has_used_other_moves(&self, who: Id, attempt: Attempt<'_>) -> bool {
        let combatant = self.combatant(who);
        let listed = (0..combatant.listed_moves.min(u16::BITS as usize)).map(|place| combatant.moves[place].original);
        let mut others =
            listed.filter(|&index| index != attempt.compiled.original && index != combatant.chill).peekable();
        others.peek().is_some() && others.all(|index| self.volatiles(who).memory.used >> index.0 & 1 == 1)
    }

    fn foes_total(&self, who: Id, stat: Stat) -> Ratio {
        self.active_foes(who).iter().fold(Ratio::ZERO, |sum, foe| sum + self.staged_stat(foe, stat))
    }

    pub(super) fn staged_stat(&self, who: Id, stat: Stat) -> Ratio {
        stage_factor(self.fighter(who).stages[stat], 2) * self.stats(who).get(stat)
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    pub(super) fn remember(&mut self, who: Id, status: Status) {
        if RARE && self.matchup.reach.needs_records {
            self.volatiles_mut(who).memory.statuses |= status;
        }
    }

    /// What befalls the leads as they enter counts for the first action.
    pub(super) fn forget_last_action(&mut self) {
        if self.state.actions > 1 {
            let mut passing = Status::JustEntered | Status::Rose | Status::Fell;
            passing.extend(self.rules.battle.priority.then_some(Status::WasHurt));
            self.for_each_active(|battle, who| battle.volatiles_mut(who).memory.statuses -= passing);
        }
        let history = &mut self.state.field.history;
        (history.has_just_landed, history.losses) = (false, [0, history.losses[0]]);
    }

    pub(super) fn remember_move(&mut self, attempt: Attempt<'_>, landed: bool) {
        let history = &mut self.state.field.history;
        (history.last_move, history.has_just_landed) = (Some((attempt.user(), attempt.index())), landed);
    }

    pub(super) fn remember_turn(&mut self, attempt: Attempt<'_>, has_moved: bool) {
        let (original, is_excused, has_priority) =
            (attempt.compiled.original, self.is_excused, self.rules.battle.priority);
        // A streak is of the move that was sent, which may have been called by the one that was ordered.
        let sent = self
            .volatiles(attempt.user())
            .paid_for
            .map_or(attempt.compiled, |index| self.move_of(attempt.user(), index));
        let volatiles = self.volatiles_mut(attempt.user());
        let succeeded = volatiles.result.is_some_and(|result| result.succeeded);
        // A move that repeats of itself starts afresh after its last turn.
        let is_over = sent.repeats().is_some() && volatiles.busy == Busy::Free;
        let is_charging = matches!(volatiles.busy, Busy::Charging(_));
        let memory = &mut volatiles.memory;
        let before = if memory.streak_of == sent.original { memory.streak } else { 0 };
        let after = if succeeded && !is_over { (before + 1).min(9) } else { 0 };
        (memory.streak, memory.streak_of) = (if is_charging { before.max(1) } else { after }, sent.original);
        memory.used |= u16::from(has_moved).checked_shl(original.0.into()).unwrap_or(0);
        memory.statuses -= if has_priority { Status::Stumbled.into() } else { Status::Stumbled | Status::WasHurt };
        memory.statuses.extend((!succeeded && !is_excused).then_some(Status::Stumbled));
    }
}
