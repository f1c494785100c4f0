//! The layer of formats has the slots, the turns of several Pokémon, fainting, replacement and dungeon fights.

use std::ops::ControlFlow::{Break, Continue};

use super::decision::Phase;
use super::turn_order::Sequence;
use super::*;
use crate::dex::{Condition, Stages};
use crate::rules::OrderTiming;
use crate::scenario::Format;

/// The lot for targets is a die for each slot. Two targets and three both share its faces evenly.
const FACES: u16 = 6;

/// A vacancy remembers why empty slots are being filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Vacancy {
    then: AfterReplacing,
    begins_fight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum AfterReplacing {
    RoundOrders,
    NextAction,
    NextRound,
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    pub fn active_foes(&self, who: Id) -> Ids {
        self.on_field().and(self.combatant(who).foes)
    }

    /// Returns a foe on the field by lot, or the first foe while there is none.
    #[inline(always)]
    pub fn any_foe(&self, who: Id) -> Id {
        if L::DUEL {
            Id(who.0 ^ 1)
        } else {
            self.by_lot(who, self.active_foes(who)).or(self.combatant(who).foes.iter().next()).unwrap_or(who)
        }
    }

    /// Picks one of some equal targets, so that no seat is picked on. Each chooser has its own lot in each action.
    #[inline(always)]
    pub fn by_lot(&self, chooser: Id, targets: Ids) -> Option<Id> {
        let lot = || usize::from(self.state.target_lot / FACES.pow(self.slot_of(chooser) as u32)) % targets.len();
        targets.iter().nth(if targets.has_several() { lot() } else { 0 })
    }

    /// Picks the target with the least health, by lot among equals.
    #[inline(always)]
    pub fn weakest(&self, chooser: Id, targets: Ids) -> Option<Id> {
        if !targets.has_several() {
            return targets.iter().next();
        }
        let least = targets.iter().map(|target| self.fighter(target).health).min()?;
        self.by_lot(chooser, targets.iter().filter(|&target| self.fighter(target).health == least).collect())
    }

    /// Returns who now stands where `target` stood when the order was given. An order at an ally who has gone is
    /// not turned on a foe.
    #[inline(always)]
    pub(super) fn occupant_for(&self, user: Id, target: Id) -> Id {
        if target != user && self.on_field().contains(target) { target } else { self.successor_of(user, target) }
    }

    fn successor_of(&self, user: Id, target: Id) -> Id {
        let is_gone_ally =
            target != user && !self.combatant(user).foes.contains(target) && self.slot(target).occupant.is_none();
        let instead = if is_gone_ally { target } else { self.any_foe(user) };
        self.slot(target).occupant.filter(|&occupant| occupant != user).unwrap_or(instead)
    }

    /// Returns the Pokémon that the slot's trainer could send in.
    pub fn bench_of_slot(&self, slot: usize) -> Ids {
        let trainer = (slot / self.matchup.format.slots_per_trainer()) as u8;
        let member = self.matchup.ids().find(|&who| self.combatant(who).trainer == trainer);
        member.map(|member| self.bench(member)).unwrap_or_default()
    }

    /// A trainer with two empty slots and one Pokémon left fills the first.
    pub fn slots_to_fill(&self) -> impl Iterator<Item = usize> {
        let is_empty = |slot: &usize| self.slots()[*slot].occupant.is_none();
        (0..self.slots().len()).filter(is_empty).filter(move |&slot| {
            let own_earlier = slot - slot % self.matchup.format.slots_per_trainer()..slot;
            own_earlier.filter(is_empty).count() < self.bench_of_slot(slot).len()
        })
    }

    /// Picks the fastest of some Pokémon, by lot among equals.
    pub(super) fn fastest(&self, chooser: Id, ids: Ids) -> Option<Id> {
        let best = ids.iter().map(|who| self.quickness(who)).max()?;
        self.by_lot(chooser, ids.iter().filter(|&who| self.quickness(who) == best).collect())
    }

    fn next_to_move(&self, sequence: Sequence) -> Option<Id> {
        let waiting = sequence.into_iter().flatten().filter(|&who| self.state.pending.contains(who));
        waiting.min_by_key(|&who| -self.slot(who).volatiles.queue)
    }

    fn has_opponents(&self) -> bool {
        self.state.active.iter().any(|who| !self.active_foes(who).is_empty())
    }

    /// With orders by the round, replacements wait for the next one, so a round with nobody to fight is over.
    fn cuts_round_short(&self) -> bool {
        !self.has_opponents() && (self.rules.orders.timing == OrderTiming::Round || self.is_between_fights())
    }

    fn is_between_fights(&self) -> bool {
        self.matchup.format == Format::Dungeon && self.slots()[1].occupant.is_none()
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    pub(super) fn send_out_leads(&mut self) {
        let per_trainer = self.matchup.format.slots_per_trainer();
        for who in self.matchup.ids() {
            let combatant = self.combatant(who);
            let rank = combatant.party.iter().take_while(|&member| member != who).count();
            let slot = usize::from(combatant.trainer) * per_trainer + if rank < per_trainer { rank } else { 0 };
            self.state.seating.seat(who, slot);
            if rank < per_trainer {
                self.occupy(slot, who);
            }
        }
    }

    pub(super) fn roll_target_lot(&mut self) {
        let roll = Roll { slot: 0, part: 0, purpose: Purpose::TargetTie, index: 0 };
        self.state.target_lot = self.dice.pick(roll, FACES.pow(MAX_SLOTS as u32).into()) as u16;
    }

    pub(super) fn occupy(&mut self, slot: usize, who: Id) {
        self.state.seating.seat(who, slot);
        self.slots_mut()[slot].occupant = Some(who);
        self.state.active.insert(who);
        self.clear_volatiles(who);
        self.see(if self.state.actions == 0 { Event::Leads(who) } else { Event::Entered(who) });
    }

    /// Plays the turns of those who have yet to move, and ends the action.
    /// A pivot stops it, and it is then called again.
    pub(super) fn team_turns(&mut self, sequence: Sequence) -> Flow {
        while let Some(who) = self.next_to_move(sequence).filter(|_| !self.is_between_fights()) {
            self.take_turn(who, self.slot(who).order, false);
            self.check_faints()?;
            if self.stops_for_pivot(sequence) {
                return Continue(());
            }
            self.check_faints()?;
        }
        self.end_team_action()
    }

    pub(super) fn requeue(&mut self, who: Id, is_next: bool) {
        self.volatiles_mut(who).queue = if is_next { 1 } else { -1 };
        self.see(Event::Requeued { who, is_next });
    }

    fn end_team_action(&mut self) -> Flow {
        let mut ends_round = self.is_last_action() || self.cuts_round_short();
        if !self.is_between_fights() && self.end_action(ends_round) {
            self.check_faints()?;
        }
        if !ends_round && self.cuts_round_short() {
            ends_round = true;
            if !self.is_between_fights() {
                self.end_round_afterwards();
            }
            self.check_faints()?;
        }
        match (ends_round, self.rules.orders.timing) {
            (true, _) => self.ask_for_replacements(AfterReplacing::NextRound),
            (false, OrderTiming::Round) => self.advance_clock(false),
            (false, _) => self.ask_for_replacements(AfterReplacing::NextAction),
        }
    }

    /// Upkeep can exhaust a Pokémon on the bench, so everyone is checked.
    pub(super) fn remove_fainted(&mut self) -> Flow {
        self.may_be_over = false;
        let out: Ids = self.matchup.ids().filter(|&who| self.fighter(who).is_out()).collect();
        let newly = out.without(self.state.fainted);
        if newly.is_empty() {
            return Continue(());
        }
        self.state.fainted = out;
        for who in newly.iter() {
            self.state.just_fainted.insert(who);
            self.see(Event::Fainted(who));
        }
        let mut standing = self.matchup.ids().filter(|&who| !out.contains(who)).map(|who| self.combatant(who).team);
        match standing.next() {
            None => return Break(self.outcome(Verdict::Draw, newly)),
            Some(team) if standing.all(|other| other == team) => {
                let losers = newly.iter().filter(|&who| self.combatant(who).team != team).collect();
                return Break(self.outcome(Verdict::Won(team), losers));
            }
            Some(_) => newly.and(self.state.active).iter().for_each(|who| self.vacate(who)),
        }
        newly.iter().for_each(|who| self.mourn(who));
        self.check_faints()
    }

    fn mourn(&mut self, fallen: Id) {
        if self.matchup.reach.needs_records {
            self.state.field.history.losses[0] |= 1 << self.combatant(fallen).team;
        }
        if self.hears(Hook::Fainting) {
            self.for_each_active(|battle, who| _ = battle.fire(Hook::Fainting, battle.idle_cue(who, fallen)));
        }
    }

    pub(super) fn ask_for_replacements(&mut self, then: AfterReplacing) -> Flow {
        let begins_fight = self.is_between_fights();
        if begins_fight {
            self.end_fight();
        }
        if self.slots_to_fill().next().is_some() {
            self.state.phase = Phase::Replacements(Vacancy { then, begins_fight });
            return Continue(());
        }
        match then {
            AfterReplacing::RoundOrders => self.ask_for_round_orders(),
            AfterReplacing::NextAction => return self.advance_clock(false),
            AfterReplacing::NextRound => return self.advance_clock(true),
        }
        Continue(())
    }

    /// Hazards can faint a newcomer, so the trainers are asked again until nobody more can come in.
    pub(super) fn send_in(&mut self, vacancy: Vacancy, orders: [Order; MAX_SLOTS]) -> Flow {
        let facing = self.state.active;
        while let Some(slot) = { self.slots_to_fill().next() } {
            self.occupy(slot, orders[slot].target);
        }
        self.arrive(self.state.active.without(facing));
        if vacancy.begins_fight {
            self.arrive(facing);
        }
        self.check_faints()?;
        self.ask_for_replacements(vacancy.then)
    }

    /// Health, energy, PP and major statuses carry over to a dungeon's next fight. Nothing else does.
    fn end_fight(&mut self) {
        self.clear_field();
        self.renew_damage_cap();
        self.for_each_active(|battle, who| {
            battle.end_each(who, !Condition::MAJOR, EndedBy::Switch);
            battle.set_stages(who, Stages::default());
            battle.clear_volatiles(who);
        });
        self.state.fight_began = self.state.round + 1;
        self.see(Event::FightBegins);
    }
}
