//! A view puts what a player knows of a position into a network's features.
//!
//! It names no move, ability or rule. Pokémon are told apart by role and by kind and never by seat, so equal sets are
//! seen alike. The state's structs are taken apart without `..`, so a new field does not compile until it is judged here.
//! What a view reads must be kept by `battle/canonical.rs`, and be among the parts of `kernel/parts.rs`.

use strum::EnumCount;

use super::features::*;
use super::question::Inputs;
use crate::battle::{Busy, Layout, Position, RoundOrders, Volatiles};
use crate::dex::{Condition, Hazard};
use crate::files::names::Named;
use crate::matchup::{Id, MoveIndex, Order, OrderKind};
use crate::rules::METER_STEPS;
use crate::scenario::MAX_SLOTS;
use crate::scenario::policy::Trigger;

/// Health and energy are given as numbers of about this range, and in bands too, since a hit more or less is a step.
const HEALTH_SCALE: f32 = 4.0;
const ENERGY_SCALE: f32 = 3.0;
const HEALTH_BANDS: f32 = 12.0;
const ENERGY_BAND: usize = 6;

/// A topic is what is being decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Order,
    Withdrawal,
    Replacement,
    Trigger,
    Substitute,
    KoTrigger,
    Prospects,
}

pub struct View<'v, 'm, L: Layout, const RARE: bool> {
    pub position: &'v Position<'m, L, RARE>,
    pub user: Id,
    pub topic: Topic,
    /// The user's team has made up these orders for the round so far.
    pub planned: Option<&'v [RoundOrders; MAX_SLOTS]>,
}

impl<L: Layout, const RARE: bool> View<'_, '_, L, RARE> {
    /// Lists the features, with one other Pokémon in focus as the target or the one to be faced.
    #[inline(never)]
    pub fn write(&self, focus: Id, inputs: &mut Inputs) {
        let position = self.position;
        self.fill_sheet(
            Role::Me,
            self.user,
            inputs,
            #[inline(always)]
            |sheet| self.field(sheet, focus),
        );
        for who in position.matchup.ids().filter(|&who| L::DUEL || !position.state.fainted.contains(who)) {
            let role = self.role(who, focus);
            self.fill_sheet(
                role,
                who,
                inputs,
                #[inline(always)]
                |sheet| {
                    self.summary(sheet, who);
                    if !matches!(role, Role::AlliedBench | Role::FoeBench) {
                        self.details(sheet, who);
                        self.volatiles(sheet, who);
                        self.side(sheet, who);
                        self.orders(sheet, who, focus);
                    }
                },
            );
        }
    }

    /// Adds a trigger that the user has just chosen, by its place among those on offer.
    pub fn write_trigger(&self, number: usize, inputs: &mut Inputs) {
        self.fill_sheet(Role::Me, self.user, inputs, |sheet| sheet.note(Aspect::Trigger, number));
    }

    #[inline(always)]
    fn role(&self, who: Id, focus: Id) -> Role {
        match (self.position.on_field().contains(who), self.position.combatant(self.user).foes.contains(who)) {
            _ if who == self.user => Role::Me,
            _ if who == focus => Role::Focus,
            (true, false) => Role::Ally,
            (true, true) => Role::OtherFoe,
            (false, false) => Role::AlliedBench,
            (false, true) => Role::FoeBench,
        }
    }

    #[inline(always)]
    fn fill_sheet(&self, role: Role, who: Id, inputs: &mut Inputs, fill: impl FnOnce(&mut Sheet<'_>)) {
        let combatant = self.position.combatant(who);
        let block = role as usize * self.position.fighters().len() + usize::from(combatant.kind.0);
        inputs.add(
            MOST_ON_A_SHEET + 2 * combatant.listed_moves,
            #[inline(always)]
            |room| {
                let mut sheet = Sheet { room, count: 0, first: block as u32 * STARTS[Aspect::COUNT] };
                fill(&mut sheet);
                sheet.count
            },
        );
    }

    #[inline(always)]
    fn field(&self, sheet: &mut Sheet<'_>, focus: Id) {
        let (position, state) = (self.position, &self.position.state);
        let team = position.combatant(self.user).team;
        let turn_to_order = match self.topic {
            _ if !position.matchup.commits_rounds => 0,
            Topic::Prospects | Topic::Replacement => position.next_turn_to_order(team),
            _ => state.ordering.iter().take_while(|&&it| it != team).count(),
        };
        sheet.note(Aspect::Topic, self.topic as usize);
        sheet.note(Aspect::Place, usize::from(state.place) * MAX_SLOTS + turn_to_order);
        let rounds_left =
            position.rules.battle.max_rounds.saturating_sub(state.round.saturating_sub(state.fight_began));
        if usize::from(rounds_left) < TIMES {
            sheet.note(Aspect::RoundsLeft, rounds_left.into());
        }
        let (mine, theirs) = (position.quickness(self.user), position.quickness(focus));
        if mine >= theirs {
            sheet.note(Aspect::Faster, (mine > theirs).into());
        }
        if state.field.running > 0 {
            if let Some(weather) = state.field.weather {
                sheet.time(Aspect::Weather, weather as usize, state.field.weather_timer.actions_left);
            }
            (0..).zip(state.field.rooms).for_each(|(room, timer)| sheet.time(Aspect::Room, room, timer.actions_left));
        }
    }

    /// This much is seen of a Pokémon on the bench too.
    #[inline(always)]
    fn summary(&self, sheet: &mut Sheet<'_>, who: Id) {
        let (fighter, profile) = (self.position.fighter(who), &self.position.combatant(who).profile);
        let health = fighter.health as f32 / profile.full_health as f32;
        sheet.measure(Aspect::Health, 0, HEALTH_SCALE * (health - 0.5));
        sheet.note(Aspect::HealthBand, (health * HEALTH_BANDS) as usize);
        sheet.measure(Aspect::Energy, 0, ENERGY_SCALE * (fighter.energy as f32 / profile.full_energy as f32 - 0.5));
        fighter.conditions.iter().for_each(|condition| sheet.note(Aspect::Condition, condition as usize));
    }

    #[inline(always)]
    fn details(&self, sheet: &mut Sheet<'_>, who: Id) {
        let (position, fighter) = (self.position, self.position.fighter(who));
        sheet.note(Aspect::ExactHealth, fighter.health as usize % Aspect::ExactHealth.size());
        sheet.note(Aspect::EnergyBand, fighter.energy as usize / ENERGY_BAND);
        for condition in fighter.conditions {
            // A meter is in far finer steps than any count.
            let level = fighter.level(condition);
            let level = if level >= METER_STEPS { level / (9 * METER_STEPS) } else { level };
            sheet.note(Aspect::Level, condition as usize * LEVELS + (level as usize).min(LEVELS - 1));
        }
        for (stat, stage) in fighter.stages.changes() {
            sheet.measure(Aspect::Stage, stat as usize, f32::from(stage) / 2.0);
            sheet.note(Aspect::ExactStage, stat as usize * STAGES + (stage + 6) as usize);
            let hold = position.volatiles(who).holds[stat as usize].saturating_sub(position.clock());
            sheet.time(Aspect::Hold, stat as usize, if position.rules.stages.decay { hold } else { 0 });
        }
        if position.rules.chill.limit.is_some() && fighter.chills > 0 {
            sheet.note(Aspect::Chills, fighter.chills.into());
        }
        if position.rules.recovery.limit.is_some() && fighter.recoveries > 0 {
            sheet.note(Aspect::Recoveries, fighter.recoveries.into());
        }
        sheet.flag(Flag::ItemGone, position.combatant(who).profile.item.is_some() && fighter.item != Some(who));
        sheet.flag(Flag::Spent, fighter.has_spent);
        sheet.flag(Flag::Learned, fighter.learned.is_some());
        if let Some(owner) = fighter.item.filter(|&owner| owner != who) {
            sheet.note(Aspect::Item, position.combatant(owner).kind.0.into());
        }
        for mark in position.state.field.marks.iter().filter(|mark| mark.bears_on(position.seat(who))) {
            sheet.note(Aspect::Mark, mark.id.0.into());
            sheet.measure(
                Aspect::MarkSize,
                mark.id.0.into(),
                f32::from(mark.left.min(8)) / 2.0 + f32::from(mark.level) - 2.0,
            );
        }
        if position.rules.pp.enabled {
            self.pp(sheet, who);
        }
    }

    #[inline(always)]
    fn pp(&self, sheet: &mut Sheet<'_>, who: Id) {
        let combatant = self.position.combatant(who);
        let used = &self.position.state.counters.as_ref()[combatant.first_pp_counter..][..combatant.listed_moves];
        for (number, (&used, compiled)) in used.iter().zip(&combatant.moves).enumerate().filter(|it| *it.1.0 > 0) {
            let number = combatant.written_place(number);
            sheet.measure(Aspect::SpentPp, number % MOVES, f32::from(used) / f32::from(compiled.data.pp));
            if used >= compiled.data.pp {
                sheet.note(Aspect::LastPp, number % MOVES);
            }
        }
    }

    #[inline(always)]
    fn volatiles(&self, sheet: &mut Sheet<'_>, who: Id) {
        // The rest lasts only within an action, or says who caused a condition. `details` has read the holds.
        #[rustfmt::skip]
        let &Volatiles {
            last_move, paid_for, turns, new_types, guards_running, busy, hideout, just_flinched, encored, disabled,
            shape, memory, locked, queue: _, holds: _, guard: _, hits: _, moves_asleep: _, binder: _, trapper: _,
            charmer: _, seeder_slot: _, leaving: _, result: _,
        } = self.position.volatiles(who);
        let (position, fighter) = (self.position, self.position.fighter(who));
        sheet.flag(Flag::FirstTurn, turns == 0);
        sheet.flag(Flag::NewTypes, new_types.is_some());
        sheet.flag(Flag::Guarded, guards_running > 0);
        sheet.flag(Flag::Recharging, busy == Busy::Recharging);
        sheet.flag(Flag::Charging, matches!(busy, Busy::Charging(_)));
        sheet.flag(Flag::Rampaging, matches!(busy, Busy::Rampaging(..)));
        sheet.flag(Flag::Hidden, hideout.is_some());
        sheet.flag(Flag::JustFlinched, just_flinched);
        sheet.flag(Flag::NewAbilities, shape.abilities.is_some());
        sheet.flag(Flag::NewForm, shape.form.is_some());
        sheet.flag(Flag::NewStats, shape.stats.is_some());
        sheet.flag(Flag::Stumbled, memory.statuses.contains(crate::dex::Status::Stumbled));
        sheet.time(Aspect::Streak, 0, memory.streak.into());
        locked.into_iter().for_each(|index| sheet.note(Aspect::BoundMove, self.move_number(who, index)));
        let last = match position.matchup.reach.shows_last_moves() {
            true => last_move,
            false => paid_for.filter(|_| position.matchup.mechanics.repeat_cost > 0),
        };
        last.into_iter().for_each(|index| sheet.note(Aspect::LastMove, self.move_number(who, index)));
        for (condition, index) in [(Condition::Encore, encored), (Condition::Disable, disabled)] {
            if fighter.has(condition) {
                sheet.note(Aspect::BoundMove, self.move_number(who, index));
            }
        }
    }

    #[inline(always)]
    fn side(&self, sheet: &mut Sheet<'_>, who: Id) {
        let side = self.position.side(who);
        if self.position.state.field.running > 0 {
            (0..).zip(side.covers).for_each(|(cover, timer)| sheet.time(Aspect::Cover, cover, timer.actions_left));
        }
        if !L::DUEL {
            let laid = Hazard::every().zip(side.hazards).filter(|&(_, layers)| layers > 0);
            laid.for_each(|(hazard, layers)| sheet.measure(Aspect::Hazard, hazard as usize, layers.into()));
        }
    }

    /// A move's options share its number, so a foe's written orders mean what the listed moves do.
    #[inline(always)]
    fn move_number(&self, who: Id, index: MoveIndex) -> usize {
        self.position.combatant(who).written_place(self.position.move_of(who, index).original.into()) % MOVES
    }

    /// Lists what a round's post shows of a Pokémon's orders, or what its team has made up for it so far.
    #[inline(always)]
    fn orders(&self, sheet: &mut Sheet<'_>, who: Id, focus: Id) {
        let (position, Some(planned)) = (self.position, self.planned) else { return };
        let is_own = position.combatant(who).team == position.combatant(self.user).team;
        let round = if is_own { &planned[position.slot_of(who)] } else { &position.slot(who).committed };
        let now = usize::from(position.state.place);
        for (place, commitment) in round.iter().enumerate() {
            let Some(commitment) = commitment else { break };
            let numbers = self.order_numbers(commitment.who, commitment.order);
            for number in numbers.into_iter().flatten() {
                if place != now || self.topic != Topic::Order {
                    sheet.note(Aspect::OrderAt, place * ORDERS + number);
                } else {
                    sheet.note(Aspect::OrderNow, number);
                }
            }
            if place == now && numbers[1].is_some() {
                sheet.note(Aspect::OrderNow, ORDERS + Role::COUNT);
            }
            if place == now && position.matchup.format.is_multiple() {
                sheet.note(Aspect::OrderNow, ORDERS + self.role(commitment.order.target, focus) as usize);
            }
        }
        if let Some(Some(declared)) = round[0].map(|it| it.substitutions[0]) {
            self.substitution(sheet, round[0].map_or(who, |it| it.who), declared.into());
        }
    }

    /// A combination has the numbers of both its halves.
    #[inline(always)]
    fn order_numbers(&self, who: Id, order: Order) -> [Option<usize>; 2] {
        if order.kind != OrderKind::Move {
            return [Some(MOVES + usize::from(self.position.combatant(order.target).kind.0)), None];
        }
        match self.position.move_of(who, order.index).parts {
            Some(halves) => halves.map(|half| Some(self.move_number(who, half))),
            None => [Some(self.move_number(who, order.index)), None],
        }
    }

    #[inline(always)]
    fn substitution(&self, sheet: &mut Sheet<'_>, who: Id, index: usize) {
        let substitution = &self.position.combatant(who).substitutions[index];
        let (family, of, name) = match &substitution.trigger {
            Trigger::FoeOrders(name) => (0, self.user, name),
            Trigger::Result { of, effect, succeeds } => {
                (1 + 2 * usize::from(*effect) + usize::from(*succeeds), who, of)
            }
            Trigger::Faints(..) => return,
        };
        if let Some(number) = self.position.combatant(of).moves.iter().position(|compiled| compiled.name == *name) {
            sheet.note(Aspect::Trigger, family * MOVES + self.position.combatant(of).written_place(number) % MOVES);
            let order = substitution.choices[0].order;
            self.order_numbers(who, order).into_iter().flatten().for_each(|it| sheet.note(Aspect::Substitute, it));
        }
    }
}
