//! The layer of formats: slots, the turns of several Pokémon, fainting, replacement and dungeon fights.

use std::ops::ControlFlow::{self, Break, Continue};

use super::*;
use crate::dex::{Condition, Stages};
use crate::rules::OrderTiming;
use crate::scenario::{Format, Replacement};

impl<D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'_, D, O, N, RARE> {
    pub(super) fn send_out_leads(&mut self) {
        let per_trainer = self.matchup.format.slots_per_trainer();
        for who in self.matchup.ids() {
            let combatant = self.combatant(who);
            let rank = combatant.party.iter().take_while(|&member| member != who).count();
            // A Pokémon on the bench rolls with its trainer's first slot.
            let slot = usize::from(combatant.trainer) * per_trainer + if rank < per_trainer { rank } else { 0 };
            self.fighter_mut(who).rare.slot = slot as u8;
            if rank < per_trainer {
                self.occupy(slot, who);
            }
        }
    }

    pub(super) fn occupy(&mut self, slot: usize, who: Id) {
        self.fighter_mut(who).rare.slot = slot as u8;
        self.state.slots[slot] = Some(who);
        self.state.active.insert(who);
        self.see(if self.state.actions == 0 { Event::Leads(who) } else { Event::Entered(who) });
    }

    pub(super) fn active_foes(&self, who: Id) -> Ids {
        self.state.active.and(self.combatant(who).foes)
    }

    /// A foe on the field, or any foe while there is none.
    #[inline(always)]
    pub(super) fn first_foe(&self, who: Id) -> Id {
        if Self::DUEL {
            Id(who.0 ^ 1)
        } else {
            self.active_foes(who).iter().chain(self.combatant(who).foes.iter()).next().unwrap_or(who)
        }
    }

    /// Who now stands where `target` stood when the order was given.
    pub(super) fn occupant_for(&self, user: Id, target: Id) -> Id {
        self.state.slots[self.slot(target)].filter(|&occupant| occupant != user).unwrap_or(self.first_foe(user))
    }

    pub(super) fn team_turns(&mut self) -> ControlFlow<Outcome> {
        let mut orders = self.state.orders;
        self.for_each_active(|battle, who| orders[battle.slot(who)] = battle.order_for(who));
        self.state.orders = orders;
        for who in self.turn_sequence().into_iter().flatten() {
            if self.state.pending.contains(who) && !self.is_between_fights() {
                self.take_turn(who, orders[self.slot(who)], false);
                self.check_faints()?;
                self.for_each_active(Self::leave_if_sent);
                self.check_faints()?;
            }
        }
        Continue(())
    }

    /// Everyone on the field, fastest first. Ties go by one even shuffle.
    pub(super) fn turn_sequence(&mut self) -> [Option<Id>; MAX_SLOTS] {
        if Self::DUEL {
            let first = self.first_of_two([self.state.orders[0], self.state.orders[1]]);
            return [Some(first), Some(Id(first.0 ^ 1)), None, None];
        }
        let slots = self.matchup.slots();
        let (mut paces, mut sequence) = ([None; MAX_SLOTS], self.state.slots);
        for (slot, pace) in paces[..slots].iter_mut().enumerate() {
            *pace = sequence[slot].map(|who| self.pace(who, self.state.orders[slot]));
        }
        let is_tied = |slot: usize| paces[..slot].contains(&paces[slot]);
        if let Some(who) = (1..slots).find_map(|slot| sequence[slot].filter(|_| is_tied(slot))) {
            let mut lot = self.tie_lot(who, (1..=slots).product());
            for slot in 1..slots {
                sequence.swap(slot, lot % (slot + 1));
                lot /= slot + 1;
            }
        }
        sequence[..slots].sort_by_key(|who| std::cmp::Reverse(who.and_then(|who| paces[self.slot(who)])));
        sequence
    }

    /// Upkeep can exhaust a Pokémon on the bench, so everyone is checked.
    pub(super) fn remove_fainted(&mut self) -> ControlFlow<Outcome> {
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
        Continue(())
    }

    fn has_opponents(&self) -> bool {
        self.state.active.iter().any(|who| !self.active_foes(who).is_empty())
    }

    /// With orders by the round, replacements wait for the next one, so a round with nobody to fight is over.
    pub(super) fn cuts_round_short(&self) -> bool {
        !self.has_opponents() && (self.rules.orders.timing == OrderTiming::Round || self.is_between_fights())
    }

    pub(super) fn cut_round_after_residuals(&mut self) -> ControlFlow<Outcome> {
        if !self.is_between_fights() {
            self.end_round_afterwards();
        }
        self.check_faints()
    }

    pub(super) fn is_between_fights(&self) -> bool {
        self.matchup.format == Format::Dungeon && self.state.slots[1].is_none()
    }

    pub(super) fn replace_fainted(&mut self, ends_round: bool) -> ControlFlow<Outcome> {
        if self.rules.orders.timing == OrderTiming::Round && !ends_round {
            return Continue(());
        }
        self.fill_empty_slots()
    }

    /// Hazards can faint a newcomer, so this goes on until nobody more can come in.
    pub(super) fn fill_empty_slots(&mut self) -> ControlFlow<Outcome> {
        loop {
            let (begins_fight, facing) = (self.is_between_fights(), self.state.active);
            if begins_fight {
                self.end_fight();
            }
            for slot in 0..self.matchup.slots() {
                let trainer = (slot / self.matchup.format.slots_per_trainer()) as u8;
                let member = self
                    .matchup
                    .ids()
                    .find(|&who| self.combatant(who).trainer == trainer)
                    .filter(|_| self.state.slots[slot].is_none());
                member
                    .and_then(|member| self.replacement(member, facing))
                    .into_iter()
                    .for_each(|who| self.occupy(slot, who));
            }
            let newcomers = self.state.active.without(facing);
            if newcomers.is_empty() {
                return Continue(());
            }
            newcomers.iter().for_each(|who| self.arrive(who));
            if begins_fight {
                facing.iter().for_each(|who| self.arrive(who));
            }
            self.check_faints()?;
        }
    }

    /// Who comes in for `member`'s trainer. Those who come in together do not see each other.
    pub(super) fn replacement(&self, member: Id, facing: Ids) -> Option<Id> {
        let combatant = self.combatant(member);
        let prospects = |who: Id| {
            facing
                .and(combatant.foes)
                .iter()
                .map(|foe| u32::from(self.combatant(who).prospects[foe.index()]))
                .sum::<u32>()
        };
        match combatant.replacement {
            Replacement::InOrder => self.bench(member).iter().next(),
            Replacement::BestMatch => self.bench(member).iter().min_by_key(|&who| std::cmp::Reverse(prospects(who))),
        }
    }

    /// Health, energy, PP and major statuses carry over to a dungeon's next fight. Nothing else does.
    fn end_fight(&mut self) {
        self.clear_field();
        self.renew_damage_cap();
        self.for_each_active(|battle, who| {
            battle.end_each(who, !Condition::MAJOR, EndedBy::Switch);
            battle.set_stages(who, Stages::default());
            battle.forget_stay(who);
        });
        self.state.fight_began = self.state.round + 1;
        self.see(Event::FightBegins);
    }
}
