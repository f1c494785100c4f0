//! A layout says where a battle keeps the parts of its state that grow with the format.
//!
//! A duel holds them in place, so that every index is known when it is compiled. Any other battle borrows them from the
//! smallest of a few sizes of state that fits. One compiled engine thus plays every format, and copies only what it
//! needs.

use super::state::{Fighter, OwnedState, Slot, State};
use crate::matchup::{DUEL_COUNTERS, MAX_COUNTERS};
use crate::scenario::{MAX_FIGHTERS, MAX_SLOTS};

/// A fixed state is a whole state as one flat `Copy` value.
pub type FixedState<const SLOTS: usize, const FIGHTERS: usize, const COUNTERS: usize> =
    State<[Slot; SLOTS], [Fighter; FIGHTERS], [u8; COUNTERS]>;
pub type DuelState = FixedState<2, 2, DUEL_COUNTERS>;
pub type StateOf<L> = State<<L as Layout>::Slots, <L as Layout>::Fighters, <L as Layout>::Counters>;

// A state is copied for every battle and every forecast.
const _: () = assert!(size_of::<DuelState>() <= 800 && size_of::<FixedState<2, 4, 48>>() <= 1024);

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
    type Slots = &'s mut [Slot];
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
    let lend = match (state.slots.len(), state.fighters.len(), state.counters.len()) {
        (..=2, ..=4, ..=48) => lend_copy::<2, 4, 48>,
        (_, ..=4, ..=48) => lend_copy::<MAX_SLOTS, 4, 48>,
        (..=2, ..=6, ..=80) => lend_copy::<2, 6, 80>,
        (_, ..=6, ..=80) => lend_copy::<MAX_SLOTS, 6, 80>,
        (_, ..=12, ..=256) => lend_copy::<MAX_SLOTS, 12, 256>,
        (_, _, ..=1024) => lend_copy::<MAX_SLOTS, MAX_FIGHTERS, 1024>,
        _ => lend_copy::<MAX_SLOTS, MAX_FIGHTERS, MAX_COUNTERS>,
    };
    lend(state, work);
}

fn lend_copy<const SLOTS: usize, const FIGHTERS: usize, const COUNTERS: usize>(
    state: &StateOf<Teams<'_>>,
    work: Work<'_>,
) {
    let mut copy: FixedState<SLOTS, FIGHTERS, COUNTERS> = state.to_fixed();
    let (slots, fighters) = (&mut copy.slots[..state.slots.len()], &mut copy.fighters[..state.fighters.len()]);
    work(state.with_parts(slots, fighters, &mut copy.counters[..state.counters.len()]));
}

impl<S: AsRef<[Slot]>, F: AsRef<[Fighter]>, C: AsRef<[u8]>> State<S, F, C> {
    /// The size must have room for this state. Nothing reads the room that is left over.
    pub fn to_fixed<const SLOTS: usize, const FIGHTERS: usize, const COUNTERS: usize>(
        &self,
    ) -> FixedState<SLOTS, FIGHTERS, COUNTERS> {
        let (slots, fighters) = (self.slots.as_ref(), self.fighters.as_ref());
        self.with_parts(padded(slots, slots[0]), padded(fighters, fighters[0]), padded(self.counters.as_ref(), 0))
    }
}

fn padded<T: Copy, const N: usize>(items: &[T], filler: T) -> [T; N] {
    let mut array = [filler; N];
    array[..items.len()].copy_from_slice(items);
    array
}

impl OwnedState {
    /// The fixed part is copied, so a battle that plays on the result leaves this state half changed.
    pub fn lend(&mut self) -> StateOf<Teams<'_>> {
        let fixed = self.with_parts((), (), ());
        fixed.with_parts(&mut self.slots[..], &mut self.fighters[..], &mut self.counters[..])
    }
}
