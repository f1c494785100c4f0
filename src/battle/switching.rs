//! A Pokémon leaves the field on command, in the switch phase, or because a move sends it out.

use std::ops::ControlFlow::Continue;

use super::decision::Phase;
use super::state::{Busy, Exit};
use super::teams::AfterReplacing;
use super::turn_order::Sequence;
use super::*;
use crate::dex::{Bequest, Condition, Conditions, Effect, Entry, MarkId, MoveModifier, Stages};
use crate::matchup::{Mark, Strength};
use crate::scenario::Format;

/// Baton Pass hands on these conditions.
const PASSED: Conditions = {
    use Condition::*;
    enumset::enum_set!(
        Confusion
            | FocusEnergy
            | Curse
            | LeechSeed
            | Binding
            | Taunt
            | HealBlock
            | PerishSong
            | AquaRing
            | Substitute
            | MagnetRise
    )
};

/// A `SwitchPhase` records how far the switch phase has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SwitchPhase {
    /// This Pokémon is being asked.
    pub who: Id,
    /// That Pokémon's team has this position in the round's ordering.
    position: u8,
    /// These members of that team have yet to be asked.
    waiting: Ids,
    /// The switches so far are counted by position.
    switches: [u8; MAX_SLOTS],
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns the Pokémon that could come in for `who`.
    pub fn bench(&self, who: Id) -> Ids {
        self.combatant(who).party.without(self.on_field()).without(self.state.fainted)
    }

    /// A dungeon's later foes are not in this fight.
    pub(super) fn can_be_replaced(&self, who: Id) -> bool {
        !L::DUEL
            && !self.bench(who).is_empty()
            && (self.matchup.format != Format::Dungeon || self.combatant(who).trainer == 0)
    }

    fn can_withdraw(&self, who: Id) -> bool {
        self.can_be_replaced(who) && self.volatiles(who).busy == Busy::Free && !self.is_trapped(who)
    }

    fn is_trapped(&self, who: Id) -> bool {
        (self.fighter(who).has_any(Condition::Trap | Condition::Binding) || self.has_trait(who, Hook::Trapped))
            && !self.matchup.league.dex.chart.slips_away(self.types(who))
            && !self.has_trait(who, Hook::Escapes)
    }

    pub fn can_switch(&self, who: Id, newcomer: Id) -> bool {
        self.can_withdraw(who) && self.bench(who).contains(newcomer)
    }

    /// Finds the next Pokémon to ask. Only the side that would order first can open the phase.
    fn next_to_ask(&self, mut phase: SwitchPhase) -> Option<SwitchPhase> {
        loop {
            for who in phase.waiting.iter() {
                phase.waiting.remove(who);
                if self.can_withdraw(who) {
                    return Some(SwitchPhase { who, ..phase });
                }
            }
            phase.position += 1;
            if phase.switches[0] == 0 || usize::from(phase.position) == self.teams() {
                return None;
            }
            phase.waiting = self.members(self.state.ordering[usize::from(phase.position)]);
        }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// A switch is the trainer's doing, so it meets no gate.
    pub(super) fn switch_on_command(&mut self, who: Id, order: Order) {
        if order.kind == OrderKind::Switch && self.can_switch(who, order.target) {
            self.switch_by_choice(who, order.target);
        } else if order.kind == OrderKind::Switch {
            self.see(Event::Barred(who, Bar::CannotSwitch));
        }
    }

    fn switch_by_choice(&mut self, who: Id, newcomer: Id) {
        let switches = &mut self.fighter_mut(who).switches;
        *switches = switches.saturating_add(1);
        if self.gets_away(who) {
            self.switch(who, newcomer, Bequest::Nothing);
        }
    }

    /// Lets the foes that were ordered to pursue take their turns first. Returns whether the Pokémon still stands.
    fn gets_away(&mut self, who: Id) -> bool {
        for foe in self.active_foes(who).and(self.state.pending).iter() {
            let order = self.slot(foe).order;
            let pursues =
                order.kind == OrderKind::Move && self.move_of(foe, order.index).data.has(MoveModifier::Pursues);
            if pursues && !self.fighter(who).is_out() && !self.fighter(foe).is_out() {
                self.mark(who, MarkId::of_leaving(), who, None);
                self.take_turn(foe, Order { target: who, ..order }, false);
            }
        }
        !self.fighter(who).is_out()
    }

    /// Sends out those whom a move such as Roar has marked, and says whether one, as after U-turn, awaits a choice.
    pub(super) fn stops_for_pivot(&mut self, sequence: Sequence) -> bool {
        if self.slots().iter().all(|slot| slot.volatiles.leaving.is_none()) {
            return false;
        }
        for who in self.on_field().iter() {
            match self.volatiles_mut(who).leaving.take() {
                Some(exit @ Exit::Chosen(_)) if !self.bench(who).is_empty() => {
                    self.volatiles_mut(who).leaving = Some(exit);
                    self.state.phase = Phase::Pivot(who, sequence);
                    return true;
                }
                Some(Exit::Dragged(newcomer)) if self.bench(who).contains(newcomer) => {
                    self.switch(who, newcomer, Bequest::Nothing)
                }
                _ => {}
            }
        }
        false
    }

    pub(super) fn pivot(&mut self, who: Id, newcomer: Id, sequence: Sequence) -> Flow {
        let exit = self.volatiles_mut(who).leaving.take();
        let bequest = if let Some(Exit::Chosen(bequest)) = exit { bequest } else { Bequest::Nothing };
        if bequest == Bequest::Passing || self.gets_away(who) {
            self.switch(who, newcomer, bequest);
        }
        self.check_faints()?;
        if self.stops_for_pivot(sequence) {
            return Continue(());
        }
        self.check_faints()?;
        self.team_turns(sequence)
    }

    fn switch(&mut self, who: Id, newcomer: Id, bequest: Bequest) {
        let (before, volatiles) = (*self.fighter(who), *self.volatiles(who));
        if self.hears(Hook::Leaving) {
            self.end_if_held(who, Condition::HealBlock, EndedBy::Switch);
            self.fire_for(Hook::Leaving, who);
        }
        self.see(Event::Withdrew(who));
        let marks = if bequest == Bequest::Passing { self.passed_marks(who) } else { Vec::new() };
        self.reset_for_bench(who);
        self.vacate(who);
        self.occupy(self.slot_of(who), newcomer);
        if bequest != Bequest::Nothing {
            self.inherit(newcomer, (&before, &volatiles), bequest);
            marks.into_iter().for_each(|mark| self.put_mark(Mark { holder: newcomer.0, ..mark }));
        }
        self.arrive(Ids::only(newcomer));
    }

    /// Only the major statuses and a sketched move go to the bench. Toxic's count starts again.
    pub(super) fn reset_for_bench(&mut self, who: Id) {
        self.end_each(who, !Condition::MAJOR, EndedBy::Switch);
        let is_sketch =
            |[slot, _]: &[MoveIndex; 2]| self.move_of(who, *slot).data.does(|it| it == Effect::Mimic { lasts: true });
        let learned = self.fighter(who).learned.filter(is_sketch);
        let toxic = amounts::first_plain_level(self.rules, Condition::Toxic, Strength::Strong);
        let fighter = self.fighter_mut(who);
        (fighter.stages, fighter.learned) = (Stages::default(), learned);
        if fighter.has(Condition::Toxic) {
            fighter.set_level(Condition::Toxic, toxic);
        }
    }

    fn inherit(&mut self, heir: Id, (before, volatiles): (&Fighter, &Volatiles), bequest: Bequest) {
        let passed = if bequest == Bequest::Passing { PASSED } else { Condition::Substitute.into() };
        for condition in (before.conditions & passed) - self.fighter(heir).conditions {
            self.take_hold(heir, condition, before.level(condition));
        }
        if bequest == Bequest::Passing {
            self.set_stages(heir, before.stages);
            let own = self.volatiles_mut(heir);
            (own.holds, own.binder, own.seeder_slot) = (volatiles.holds, volatiles.binder, volatiles.seeder_slot);
        }
    }

    pub(super) fn clear_volatiles(&mut self, who: Id) {
        *self.volatiles_mut(who) = Volatiles::on_entry(who, self.rules);
    }

    /// Empties a Pokémon's slot, and frees those whom it held.
    pub(super) fn vacate(&mut self, who: Id) {
        let smothers = |entry: &std::sync::Arc<Entry>| entry.hooks.contains(Hook::NoAbility);
        let frees_abilities =
            self.hears(Hook::NoAbility) && self.matchup.abilities(self.ability_set(who)).iter().any(smothers);
        // A delayed attack may still strike in its name.
        self.fighter_mut(who).stages = Stages::default();
        self.slot_mut(who).occupant = None;
        self.state.active.remove(who);
        self.state.pending.remove(who);
        if !self.state.field.marks.is_empty() {
            self.shed_marks(who);
        }
        let slot = self.slot_of(who);
        self.for_each_active(|battle, other| {
            // Whoever comes into the slot has dealt no hit.
            battle.volatiles_mut(other).hits.slots &= !(1 << slot);
            let Volatiles { charmer, binder, trapper, .. } = *battle.volatiles(other);
            let ties = [(Condition::Attraction, charmer), (Condition::Binding, binder), (Condition::Trap, trapper)];
            ties.into_iter()
                .filter(|&(_, source)| source == who)
                .for_each(|(condition, _)| battle.end_if_held(other, condition, EndedBy::Switch));
        });
        if frees_abilities {
            self.for_each_active(Self::start_abilities);
        }
    }

    pub(super) fn arrive(&mut self, newcomers: Ids) {
        for who in newcomers.iter() {
            self.remember(who, crate::dex::Status::JustEntered);
            self.roll_own_initiative(who);
            self.fire_for(Hook::Arriving, who);
            self.step_on_hazards(who);
        }
        self.greet(newcomers);
    }

    /// Returns whether there is anyone to ask.
    pub(super) fn open_switch_phase(&mut self) -> bool {
        self.ask_to_withdraw(SwitchPhase { waiting: self.members(self.state.ordering[0]), ..SwitchPhase::default() })
    }

    fn ask_to_withdraw(&mut self, phase: SwitchPhase) -> bool {
        self.next_to_ask(phase).map(|next| self.state.phase = Phase::Withdrawal(next)).is_some()
    }

    /// Whoever switches after the phase has opened loses the later place in the ordering.
    pub(super) fn withdraw(&mut self, mut phase: SwitchPhase, order: Order) -> Flow {
        if order.kind == OrderKind::Switch {
            self.switch_by_choice(phase.who, order.target);
            phase.switches[usize::from(phase.position)] += 1;
        }
        if self.ask_to_withdraw(phase) {
            return Continue(());
        }
        if phase.switches[0] == 0 {
            self.ask_for_round_orders();
            return Continue(());
        }
        self.state.ordering =
            ordering_after_switches(self.matchup.format, self.state.ordering, &phase.switches[..self.teams()]);
        self.check_faints()?;
        self.ask_for_replacements(AfterReplacing::RoundOrders)
    }
}

/// Those who switched order first, the last to switch foremost. In a tag battle, more switches come before that.
fn ordering_after_switches(format: Format, before: [u8; MAX_SLOTS], switches: &[u8]) -> [u8; MAX_SLOTS] {
    let mut positions = [0, 1, 2, 3];
    turn_order::sort_slots(&mut positions[..switches.len()], |position| {
        let weight = if format == Format::Tag { switches[position] } else { switches[position].min(1) };
        std::cmp::Reverse((weight, if weight > 0 { position } else { 0 }))
    });
    positions.map(|position| before[position])
}
