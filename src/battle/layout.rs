//! A layout says where a battle keeps the parts of its state that grow with the format.
//!
//! A duel holds them in place, so that every index is known when it is compiled. Any other battle has the field's four slots
//! in place, and borrows its Pokémon from the smallest of a few sizes of state that fits. One compiled engine thus plays
//! every format, and copies only what it needs.

use super::state::{Fighter, OwnedState, Slot, State};
use crate::matchup::{DUEL_COUNTERS, MAX_COUNTERS};
use crate::scenario::{MAX_FIGHTERS, MAX_SLOTS};

/// A duel's whole state is one flat `Copy` value.
pub type DuelState = State<[Slot; 2], [Fighter; 2], [u8; DUEL_COUNTERS]>;
pub type StateOf<L> = State<<L as Layout>::Slots, <L as Layout>::Fighters, <L as Layout>::Counters>;

// A state is copied for every battle and every forecast.
const _: () =
    assert!(size_of::<DuelState>() <= 1100 && size_of::<State<[Slot; MAX_SLOTS], [Fighter; 4], [u8; 48]>>() <= 1700);

pub trait Layout: Sized {
    /// A duel has two Pokémon that never leave the field, which spares the whole layer of teams.
    const DUEL: bool;
    type Slots: AsRef<[Slot]> + AsMut<[Slot]>;
    type Fighters: AsRef<[Fighter]> + AsMut<[Fighter]>;
    type Counters: AsRef<[u8]> + AsMut<[u8]>;
    /// A copy has this layout while it lives for `'c`.
    type Copied<'c>: Layout;

    /// Hands `work` a copy of the state, on the stack.
    fn with_copy<T>(state: &StateOf<Self>, work: impl for<'c> FnOnce(StateOf<Self::Copied<'c>>) -> T) -> T;
}

pub struct Duel;

impl Layout for Duel {
    const DUEL: bool = true;
    type Slots = [Slot; 2];
    type Fighters = [Fighter; 2];
    type Counters = [u8; DUEL_COUNTERS];
    type Copied<'c> = Self;

    #[inline(always)]
    fn with_copy<T>(state: &DuelState, work: impl for<'c> FnOnce(StateOf<Self::Copied<'c>>) -> T) -> T {
        work(*state)
    }
}

pub struct Teams<'s>(std::marker::PhantomData<&'s mut ()>);

impl<'s> Layout for Teams<'s> {
    const DUEL: bool = false;
    type Slots = [Slot; MAX_SLOTS];
    type Fighters = &'s mut [Fighter];
    type Counters = &'s mut [u8];
    type Copied<'c> = Teams<'c>;

    fn with_copy<T>(state: &StateOf<Self>, work: impl for<'c> FnOnce(StateOf<Self::Copied<'c>>) -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        lend_smallest_copy(state, &mut |copy| result = work.take().map(|work| work(copy)));
        result.expect("the largest size fits every matchup")
    }
}

type Work<'w> = &'w mut dyn FnMut(StateOf<Teams<'_>>);

fn lend_smallest_copy(state: &StateOf<Teams<'_>>, work: Work<'_>) {
    let lend = match (state.fighters.len(), state.counters.len()) {
        (..=4, ..=48) => lend_copy::<4, 48>,
        (..=6, ..=80) => lend_copy::<6, 80>,
        (..=12, ..=256) => lend_copy::<12, 256>,
        (_, ..=1024) => lend_copy::<MAX_FIGHTERS, 1024>,
        _ => lend_copy::<MAX_FIGHTERS, MAX_COUNTERS>,
    };
    lend(state, work);
}

fn lend_copy<const FIGHTERS: usize, const COUNTERS: usize>(state: &StateOf<Teams<'_>>, work: Work<'_>) {
    let mut fighters: [Fighter; FIGHTERS] = padded(state.fighters, state.fighters[0]);
    let mut counters: [u8; COUNTERS] = padded(state.counters, 0);
    work(state.with_parts(state.slots, &mut fighters[..state.fighters.len()], &mut counters[..state.counters.len()]));
}

/// Nothing reads the room that is left over.
fn padded<T: Copy, const N: usize>(items: &[T], filler: T) -> [T; N] {
    let mut array = [filler; N];
    array[..items.len()].copy_from_slice(items);
    array
}

impl OwnedState {
    /// The matchup's extent must be that of a duel.
    pub fn to_duel(&self) -> DuelState {
        let (slots, fighters) = ([self.slots[0], self.slots[1]], [self.fighters[0], self.fighters[1]]);
        self.with_parts(slots, fighters, padded(&self.counters, 0))
    }

    /// The fixed part is copied, so a battle that plays on the result leaves this state half changed.
    pub fn lend(&mut self) -> StateOf<Teams<'_>> {
        let fixed = self.with_parts((), (), ());
        fixed.with_parts(self.slots, &mut self.fighters[..], &mut self.counters[..])
    }
}
