//! A memo keeps the formulas' answers where no table holds, since battles of one matchup meet the same moments often.
//!
//! An answer is filed under how the Pokémon and the field stand. A formula says when it reads more than that, which
//! then joins the key. An answer that went by the course of the battle is not kept.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use rustc_hash::FxHashMap;

use super::standing::Standing;
use super::*;
use crate::dex::Effectiveness;
use crate::matchup::formula::{DamageRolls, Odds, Reading, Readings};
use crate::ratio::Ratio;

/// A memo forgets everything when it has this many entries of one kind, which keeps it in the processor's cache.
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
    Thaws,
    SubstituteHealth,
    /// This asks whether the predicate of the move's step with this number holds.
    IsDue(u8),
}

impl Query {
    #[inline(always)]
    fn code(self) -> u32 {
        let of = |it: DamageRolls| u32::from(it.crits.0) << 12 | u32::from(it.floor_roll) << 4 | u32::from(it.hits);
        let (kind, detail) = match self {
            Self::IsImmune => (1, 0),
            Self::IsPossible => (2, 0),
            Self::Cost => (3, 0),
            Self::Damage(rolls) => (4, of(rolls)),
            Self::NeedsFloorRoll(rolls) => (5, of(rolls)),
            Self::Priority => (6, 0),
            Self::Has(side, hook) => (7, (hook as u32) << 1 | side as u32),
            Self::Factor(hook) => (8, hook as u32),
            Self::Sum(hook) => (9, hook as u32),
            Self::Thaws => (10, 0),
            Self::SubstituteHealth => (11, 0),
            Self::IsDue(step) => (12, step.into()),
        };
        detail << 4 | kind
    }
}

/// A key has the standing's number with the move, the attempt's code with the query's, and what else was read.
type Key = (u64, u64, u64);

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
    standings: RefCell<Standings>,
    numbers: Shelf<Ratio>,
    odds: Shelf<Odds>,
    recalls: Cell<u8>,
}

/// Standings are numbered as they come, and no number is given twice.
#[derive(Default)]
struct Standings {
    numbers: FxHashMap<Standing, u64>,
    count: u64,
    /// Most queries come in runs about one standing.
    latest: Option<(Standing, u64)>,
}

impl Standings {
    #[inline(always)]
    fn number_of(&mut self, standing: Standing) -> u64 {
        match &self.latest {
            Some((latest, number)) if *latest == standing => *number,
            _ => {
                if self.numbers.len() == MOST_ENTRIES {
                    self.numbers.clear();
                }
                self.count += 1;
                let number = *self.numbers.entry(standing).or_insert(self.count);
                self.latest = Some((standing, number));
                number
            }
        }
    }
}

impl Memo {
    fn is_due_for_a_check(&self) -> bool {
        self.recalls.set((self.recalls.get() + 1) % CHECKED_ONE_IN);
        self.recalls.get() == 0
    }
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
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
        let mut now = if needs_speeds { self.moment(attempt) } else { self.moment_without_speeds(attempt) };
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
            Query::Thaws => now.thaws().into(),
            Query::SubstituteHealth => now.substitute_health().into(),
            Query::IsDue(step) => now.meets(&attempt.compiled.steps[usize::from(step)].when).into(),
        }
    }

    #[inline(never)]
    fn recall<T: Copy + PartialEq + Debug>(
        &self,
        attempt: Attempt<'_>,
        code: u32,
        shelf: fn(&Memo) -> &Shelf<T>,
        work_out: &dyn Fn(&Cell<Readings>) -> T,
    ) -> T {
        let (log, mut known) = (Cell::default(), Readings::empty());
        let (Some(memo), Some(standing)) = (self.memo, self.standing(attempt)) else { return work_out(&log) };
        let (number, shelf) = (memo.standings.borrow_mut().number_of(standing), shelf(memo));
        let of_move = u64::from(attempt.index().0) << 1 | u64::from(attempt.compiled.terms.self_hit);
        let mut key = (number << 17 | of_move, u64::from(attempt.code()) << 32 | u64::from(code), 0);
        loop {
            let entry = shelf.borrow().get(&key).copied();
            match entry {
                Some(Entry::Answer(answer)) => {
                    debug_assert!(!memo.is_due_for_a_check() || answer == work_out(&log), "{answer:?} is stale");
                    return answer;
                }
                Some(Entry::Needs(more)) if more.contains(Reading::Course) => return work_out(&log),
                Some(Entry::Needs(more)) => (known, key.2) = (more, self.readings(attempt, more)),
                None => break,
            }
        }
        let (answer, mut entries, read) = (work_out(&log), shelf.borrow_mut(), log.get());
        if entries.len() == MOST_ENTRIES {
            entries.clear();
        }
        entries.insert(key, if read.is_subset(known) { Entry::Answer(answer) } else { Entry::Needs(read | known) });
        answer
    }
}
