//! Priority, speed, initiative and tie-breaks decide who moves first.

use std::cmp::{Ordering, Reverse};

use super::*;
use crate::dex::{Condition, Cover, Room, Stat};
use crate::matchup::Severity;
use crate::rules::TurnOrder;

/// A pace decides a turn's place: by priority, and then by speed or initiative.
pub(super) type Pace = (i8, u64);

/// Within each priority, an entry can put its Pokémon first or last.
const BRACKETS: i8 = 3;

/// A sequence has everyone on the field, fastest first.
pub(super) type Sequence = [Option<Id>; MAX_SLOTS];

/// A common duel's two speeds are kept from action to action, since they seldom change.
#[derive(Clone, Copy, Default)]
pub(super) struct SpeedCache {
    speeds: [u64; 2],
    /// Each flag says whether that Pokémon moves first whatever the orders are.
    leads: [bool; 2],
    /// Down to this level, each Pokémon's paralysis is as severe as it was.
    least_paralysis: [i32; 2],
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    fn goes_by_initiative(&self) -> bool {
        RARE && self.rules.battle.order == TurnOrder::Initiative
    }

    #[inline(always)]
    pub(super) fn pace(&self, who: Id, order: Order) -> Pace {
        (self.priority(who, order), self.quickness(who))
    }

    #[inline(always)]
    fn priority(&self, who: Id, order: Order) -> i8 {
        match order.kind {
            _ if !RARE => self.move_of(who, order.index).priority,
            OrderKind::Switch => BRACKETS * self.rules.switching.priority,
            OrderKind::Idle => 0,
            OrderKind::Move if self.move_of(who, order.index).is_fixed && !self.has_brackets() => {
                BRACKETS * self.move_of(who, order.index).priority
            }
            OrderKind::Move => self.priority_among_perks(self.ordered_attempt(who, order)),
        }
    }

    #[inline(always)]
    fn has_brackets(&self) -> bool {
        self.hears(Hook::GoesFirst) || self.hears(Hook::GoesLast)
    }

    #[inline(never)]
    fn priority_among_perks(&self, attempt: Attempt<'_>) -> i8 {
        let (compiled, has) = (attempt.compiled, |hook| self.meets_trait(attempt, Side::User, hook));
        let priority = if compiled.is_fixed || !self.rules.battle.priority {
            compiled.priority
        } else {
            self.computed_priority(attempt)
        };
        let bracket = if has(Hook::GoesFirst) { 1 } else { -i8::from(has(Hook::GoesLast)) };
        BRACKETS * priority + bracket
    }

    /// Returns the number that orders turns within a priority. The higher one moves first.
    #[inline(always)]
    pub fn quickness(&self, who: Id) -> u64 {
        let quickness = if self.goes_by_initiative() { self.slot(who).initiative.into() } else { self.speed(who) };
        if RARE && self.has_room(Room::Trick) { u64::MAX - quickness } else { quickness }
    }

    #[inline(always)]
    pub(super) fn speed(&self, who: Id) -> u64 {
        self.speed_under(who, self.severity(who))
    }

    #[inline(always)]
    fn severity(&self, who: Id) -> Severity {
        let fighter = self.fighter(who);
        self.mechanics.severity(fighter.has(Condition::Paralysis).then(|| fighter.level(Condition::Paralysis)))
    }

    #[inline(always)]
    fn speed_under(&self, who: Id, severity: Severity) -> u64 {
        let has = |hook| self.may_bear(hook, who, who);
        if RARE && (self.volatiles(who).shape.is_changed || has(Hook::Speed) || has(Hook::IgnoresParalysis)) {
            return self.speed_among_perks(who, severity);
        }
        let speed = severity.slowing.speed(self.combatant(who).profile.speed, self.fighter(who).stages[Stat::Spe]);
        if RARE && self.has_cover(who, Cover::Tailwind) { speed * 2 } else { speed }
    }

    #[inline(never)]
    fn speed_among_perks(&self, who: Id, severity: Severity) -> u64 {
        let profile = &self.combatant(who).profile;
        let slowing =
            if self.has_trait(who, Hook::IgnoresParalysis) { self.mechanics.healthy.slowing } else { severity.slowing };
        let base = self.volatiles(who).shape.stats.map_or(profile.speed, |stats| profile.speed_with(stats, self.rules));
        let tailwind = if self.has_cover(who, Cover::Tailwind) { 2 } else { 1 };
        let (times, over) = (self.factor(who, Hook::Speed) * tailwind).lowest_terms();
        let speed = u128::from(slowing.speed(base, self.fighter(who).stages[Stat::Spe])) * times as u128 / over as u128;
        speed.try_into().unwrap_or(u64::MAX)
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    pub(super) fn first_of_two(&mut self, orders: [Order; 2]) -> Id {
        match self.speeds.leads {
            [true, _] if !RARE => return Id(0),
            [_, true] if !RARE => return Id(1),
            _ => {}
        }
        let speeds = if RARE { [self.quickness(Id(0)), self.quickness(Id(1))] } else { self.speeds.speeds };
        let [first, second] = [0, 1].map(|who| (self.priority(Id(who as u8), orders[who]), speeds[who]));
        Id(if first == second { self.tie_lot(Id(0), 2) as u8 } else { (second > first).into() })
    }

    /// Puts the turns of an action in order.
    pub(super) fn turn_sequence(&mut self) -> Sequence {
        if self.is_duel() {
            let first = self.first_of_two([self.slots()[0].order, self.slots()[1].order]);
            return [Some(first), Some(Id(first.0 ^ 1)), None, None];
        }
        if let [one, other] = self.slots()
            && let (Some(first), Some(second)) = (one.occupant, other.occupant)
        {
            match self.pace(first, one.order).cmp(&self.pace(second, other.order)) {
                Ordering::Greater => return [Some(first), Some(second), None, None],
                Ordering::Less => return [Some(second), Some(first), None, None],
                Ordering::Equal => {}
            }
        }
        self.shuffled_sequence()
    }

    /// One even shuffle breaks all ties.
    #[inline(never)]
    fn shuffled_sequence(&mut self) -> Sequence {
        let (slots, mut paced) = (self.slots().len(), [None; MAX_SLOTS]);
        for (paced, slot) in paced.iter_mut().zip(self.slots()) {
            *paced = slot.occupant.map(|who| (self.pace(who, slot.order), who));
        }
        let ties_with_earlier = |slot: usize| {
            let (pace, who) = paced[slot]?;
            paced[..slot].iter().flatten().any(|earlier| earlier.0 == pace).then_some(who)
        };
        if let Some(who) = (1..slots).find_map(ties_with_earlier) {
            let mut lot = self.tie_lot(who, (1..=slots).product());
            for slot in 1..slots {
                paced.swap(slot, lot % (slot + 1));
                lot /= slot + 1;
            }
        }
        sort_slots(&mut paced[..slots], |entry| Reverse(entry.map(|(pace, _)| pace)));
        paced.map(|entry| entry.map(|(_, who)| who))
    }

    #[inline(always)]
    pub(super) fn note_speeds(&mut self) {
        self.note_new_speed(Id(0));
        self.note_new_speed(Id(1));
    }

    #[inline(always)]
    pub(super) fn note_new_speed(&mut self, who: Id) {
        if !RARE {
            let severity = self.severity(who);
            self.speeds.speeds[who.index() % 2] = self.speed_under(who, severity);
            let ([first, second], by_speed) = (self.speeds.speeds, !self.matchup.has_priorities);
            self.speeds.leads = [by_speed && first > second, by_speed && second > first];
            self.speeds.least_paralysis[who.index() % 2] = severity.levels.low;
        }
    }

    #[inline(always)]
    pub(super) fn note_change_of(&mut self, who: Id, condition: Condition) {
        if condition == Condition::Paralysis {
            self.note_new_speed(who);
        }
    }

    #[inline(always)]
    pub(super) fn note_lighter_paralysis(&mut self, who: Id, level: i16) {
        if !RARE && i32::from(level) < self.speeds.least_paralysis[who.index() % 2] {
            self.note_new_speed(who);
        }
    }

    /// Returns the lot that breaks a tie: one drawn anew each action, or the one that settled the initiative.
    pub(super) fn tie_lot(&mut self, who: Id, choices: usize) -> usize {
        if self.goes_by_initiative() {
            usize::from(self.state.lot) % choices
        } else {
            self.pick(Roller::of(who), Purpose::SpeedTie, choices)
        }
    }

    pub(super) fn roll_initiative(&mut self) {
        if self.goes_by_initiative() {
            self.for_each_active(Self::roll_own_initiative);
            let first = self.state.active.iter().next().unwrap_or_default();
            self.state.lot =
                self.pick(Roller::apart(first), Purpose::SpeedTie, (1..=self.matchup.slots()).product()) as u8;
        }
    }

    pub(super) fn roll_own_initiative(&mut self, who: Id) {
        if self.goes_by_initiative() {
            // A dungeon's next fight can begin in the action in which this Pokémon entered.
            let roller = Roller::apart(who).at(self.state.fainted.len() as u8);
            let modifier = self.combatant(who).profile.stats.get(Stat::Spe) / self.rules.d20.modifier_step;
            self.slot_mut(who).initiative =
                u16::from(self.die(roller, Purpose::Initiative, self.rules.d20.die)) + modifier;
        }
    }
}

/// Sorts up to four items stably by insertion, which is quicker than a general sort to run and to compile.
#[inline(always)]
pub(super) fn sort_slots<T: Copy, K: PartialOrd>(items: &mut [T], key: impl Fn(T) -> K) {
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && key(items[place - 1]) > key(items[place]) {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}
