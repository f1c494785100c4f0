//! A memo keeps the formulas' answers where no table holds, since battles of one matchup meet the same moments often.
//!
//! An answer is filed under how the Pokémon and the field stand. A formula says when it reads more than that: health
//! then joins the key, and an answer that went by the course of the action is not kept.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::*;
use crate::dex::{Condition, Cover, Effectiveness, Room};
use crate::matchup::Mark;
use crate::matchup::formula::{DamageRolls, Odds, Reading, Readings, Use};
use crate::ratio::Ratio;

/// A shelf is emptied when it has this many entries, which keeps it in the processor's cache.
const MOST_ENTRIES: usize = 7000;
/// A build with debug assertions works out one in so many recalled answers again, so every test checks the keys.
const CHECKED_ONE_IN: u8 = 16;

/// A query is a question to the formulas about an attempt.
#[derive(Clone, Copy)]
pub(super) enum Query {
    IsImmune,
    IsPossible,
    Cost,
    Damage(DamageRolls),
    NeedsFloorRoll(DamageRolls),
    Priority,
    Has(Side, Hook),
    Factor(Hook),
    Sum(Hook),
}

impl Query {
    #[inline(always)]
    fn code(self) -> u32 {
        let of_rolls =
            |it: DamageRolls| u32::from(it.crits.0) << 12 | u32::from(it.floor_roll) << 4 | u32::from(it.hits);
        let (kind, detail) = match self {
            Self::IsImmune => (1, 0),
            Self::IsPossible => (2, 0),
            Self::Cost => (3, 0),
            Self::Damage(rolls) => (4, of_rolls(rolls)),
            Self::NeedsFloorRoll(rolls) => (5, of_rolls(rolls)),
            Self::Priority => (6, 0),
            Self::Has(side, hook) => (7, (hook as u32) << 1 | side as u32),
            Self::Factor(hook) => (8, hook as u32),
            Self::Sum(hook) => (9, hook as u32),
        };
        detail << 4 | kind
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key([u64; 9]);

impl std::hash::Hash for Key {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

#[derive(Clone, Copy)]
enum Entry<T> {
    Answer(T),
    /// The formula read these too.
    Needs(Readings),
}

type Shelf<T> = RefCell<FxHashMap<Key, Entry<T>>>;

/// A memo serves one matchup, on one thread.
#[derive(Default)]
pub(super) struct Memo {
    numbers: Shelf<Ratio>,
    odds: Shelf<Odds>,
    recalls: Cell<u8>,
}

/// `Bits` packs small numbers into a word.
#[derive(Clone, Copy, Default)]
struct Bits(u64);

impl Bits {
    #[inline(always)]
    fn and(self, value: impl Into<u64>, bits: u32) -> Self {
        let value = value.into();
        debug_assert!(value >> bits == 0 && self.0.leading_zeros() >= bits);
        Self(self.0 << bits | value)
    }

    #[inline(always)]
    fn and_if_any(self, value: Option<u8>, bits: u32) -> Self {
        self.and(value.map_or(0, |value| u64::from(value) + 1), bits)
    }
}

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub(super) fn ask(&self, attempt: Attempt<'_>, query: Query) -> Ratio {
        self.recall(attempt, query.code(), |memo| &memo.numbers, &|log| self.work_out(attempt, query, log))
    }

    #[inline(always)]
    pub(super) fn is_so(&self, attempt: Attempt<'_>, query: Query) -> bool {
        !self.ask(attempt, query).is_zero()
    }

    #[inline(never)]
    pub(super) fn computed_odds(&self, attempt: Attempt<'_>) -> Odds {
        self.recall(attempt, 0, |memo| &memo.odds, &|log| self.moment(attempt).logged_in(log).odds())
    }

    #[inline(never)]
    fn work_out(&self, attempt: Attempt<'_>, query: Query, log: &Cell<Readings>) -> Ratio {
        let needs_speeds = attempt.route() != Route::Idle && !matches!(query, Query::IsImmune);
        let now: Use<'_> = if needs_speeds { self.moment(attempt) } else { self.moment_without_speeds(attempt) };
        let now = now.logged_in(log);
        match query {
            Query::IsImmune => (now.effectiveness() == Effectiveness::Immune).into(),
            Query::IsPossible => now.is_possible().into(),
            Query::Cost => self.combatant(attempt.user()).energy(attempt.compiled, now, attempt.hits()).into(),
            Query::Damage(rolls) => now.damage(rolls).into(),
            Query::NeedsFloorRoll(rolls) => now.needs_floor_roll(rolls).into(),
            Query::Priority => now.priority().into(),
            Query::Has(side, hook) => now.has(side, hook).into(),
            Query::Factor(hook) => now.factor(Side::User, hook),
            Query::Sum(hook) => now.sum(Side::User, hook),
        }
    }

    #[inline(never)]
    fn recall<T: Copy + PartialEq + std::fmt::Debug>(
        &self,
        attempt: Attempt<'_>,
        code: u32,
        shelf: fn(&Memo) -> &Shelf<T>,
        work_out: &dyn Fn(&Cell<Readings>) -> T,
    ) -> T {
        let (log, mut known) = (Cell::default(), Readings::empty());
        let (Some(memo), Some(mut key)) = (self.memo, self.key(attempt, code)) else { return work_out(&log) };
        loop {
            let entry = shelf(memo).borrow().get(&key).copied();
            match entry {
                Some(Entry::Answer(answer)) => {
                    debug_assert!(!memo.is_due_for_a_check() || answer == work_out(&log), "{answer:?} is stale");
                    return answer;
                }
                Some(Entry::Needs(more)) if more.contains(Reading::Course) => return work_out(&log),
                Some(Entry::Needs(more)) => known = more,
                None => break,
            }
            key.0[8] = key.0[8] >> 34 << 34 | self.healths(attempt, known);
        }
        let answer = work_out(&log);
        let mut entries = shelf(memo).borrow_mut();
        if entries.len() == MOST_ENTRIES {
            entries.clear();
        }
        let read = log.get();
        entries.insert(key, if read.is_subset(known) { Entry::Answer(answer) } else { Entry::Needs(read | known) });
        answer
    }

    fn healths(&self, attempt: Attempt<'_>, read: Readings) -> u64 {
        let add = |bits: Bits, (reading, who)| {
            let is_read = read.contains(reading);
            bits.and(is_read, 1).and(if is_read { self.fighter(who).health as u16 } else { 0 }, 16)
        };
        let both = [(Reading::UserHealth, attempt.user()), (Reading::TargetHealth, attempt.target())];
        both.into_iter().fold(Bits::default(), add).0
    }

    /// A moment with exchanged stats, many marks or an altered bystander has no key.
    #[inline(always)]
    fn key(&self, attempt: Attempt<'_>, code: u32) -> Option<Key> {
        let field = &self.state.field;
        let ([a, b], [c, d]) = (self.standing(attempt.user())?, self.standing(attempt.target())?);
        let conditions = |who| self.fighter(who).conditions.as_u32();
        let mut marks = field.marks.iter();
        let mut mark = || marks.next().map_or(0, mark_code);
        let surroundings = Bits::default()
            .and_if_any(field.weather.map(|it| it as u8), 3)
            .and(self.has_room(Room::Trick), 1)
            .and(self.has_room(Room::Wonder), 1)
            .and(self.has_room(Room::Magic), 1)
            .and(if L::DUEL && attempt.user() != attempt.target() { 0 } else { self.occupants(attempt)? }, 24);
        let words = [
            a,
            b,
            c,
            d,
            Bits(conditions(attempt.user()).into()).and(conditions(attempt.target()), 32).0,
            Bits(attempt.terms().into()).and(code, 32).0,
            Bits(std::ptr::from_ref(attempt.compiled).addr() as u64).and_if_any(field.breaker.map(|it| it.0), 5).0,
            Bits(mark().into()).and(mark(), 32).0,
            surroundings.0 << 34,
        ];
        marks.next().is_none().then_some(Key(words))
    }

    #[inline(always)]
    fn standing(&self, who: Id) -> Option<[u64; 2]> {
        let (fighter, volatiles) = (self.fighter(who), self.volatiles(who));
        let first = Bits(fighter.stages.to_bits()).and(fighter.level(Condition::Burn) as u8, 4).and(fighter.slot, 2);
        let mut second = Bits::default()
            .and_if_any(fighter.item.map(|it| it.0), 5)
            .and_if_any(volatiles.hideout.map(|it| it as u8), 3)
            .and(volatiles.new_types.map_or(0, |it| it.as_u32() << 1 | 1), 21);
        for cover in [Cover::Reflect, Cover::LightScreen, Cover::LuckyChant] {
            second = second.and(self.has_cover(who, cover), 1);
        }
        let shape = &volatiles.shape;
        second = second.and_if_any(shape.abilities.map(u8::from), 9).and_if_any(shape.form.map(u8::from), 9);
        shape.stats.is_none().then_some([first.0, second.0])
    }

    /// Codes who stands in each slot and whether it holds its item, if the bystanders are otherwise as they were brought.
    fn occupants(&self, attempt: Attempt<'_>) -> Option<u64> {
        self.slots().iter().try_fold(0, |code, slot| {
            let Some(who) = slot.occupant else { return Some(code << 6) };
            let fighter = self.fighter(who);
            let is_usual = who == attempt.user()
                || who == attempt.target()
                || (!slot.volatiles.shape.is_changed && !fighter.is_out() && fighter.item.is_none_or(|it| it == who));
            is_usual.then_some(Bits(code).and(who.0 + 1, 5).and(fighter.item.is_some(), 1).0)
        })
    }
}

/// No formula reads how long a mark has left.
fn mark_code(Mark { id, holder, source, level, site: _, left: _ }: Mark) -> u32 {
    u32::from_le_bytes([id.0, holder, source.0 + 1, level])
}

impl Memo {
    fn is_due_for_a_check(&self) -> bool {
        self.recalls.set((self.recalls.get() + 1) % CHECKED_ONE_IN);
        self.recalls.get() == 0
    }
}
