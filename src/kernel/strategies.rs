//! A strategy is asked once for each position that comes about, and its mix is kept for the lanes that come there later.
//!
//! Leagues have no damage roll, so good play meets the same positions again and again.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::orders::OrderGroup;
use super::parts::Part;
use super::*;
use crate::battle::{Replica, RoundOrders};
use crate::scenario::MAX_SLOTS;
use crate::trainer::searched;

/// The mixes are all forgotten once there are this many, which bounds their memory at some megabytes.
const MOST_POSITIONS: usize = 100_000;

/// A share is an order of a mix, with the sum of the shares up to and including its own.
#[derive(Clone, Copy)]
struct Share {
    index: MoveIndex,
    up_to: u32,
}

pub(super) struct Strategies<'m> {
    replica: Replica<'m>,
    parts: Vec<Part>,
    columns: Vec<Column>,
    /// A key has a lane's parts, and then who decides, and at which place in the round.
    key: Vec<i16>,
    mixes: FxHashMap<Box<[i16]>, Range<u32>>,
    shares: Vec<Share>,
}

impl<'m> Strategies<'m> {
    pub fn new(matchup: &'m Matchup) -> Box<Self> {
        let (parts, columns, key, mixes, shares) = Default::default();
        Box::new(Self { replica: Replica::new(matchup), parts, columns, key, mixes, shares })
    }

    /// Readies the keys for a decision. Those that were made of fewer parts would never be met again.
    fn prepare(&mut self, user: Id, place: u8) {
        if self.columns.len() != self.parts.len() || self.mixes.len() >= MOST_POSITIONS {
            self.mixes.clear();
            self.shares.clear();
        }
        self.columns.resize(self.parts.len(), Column::ZERO);
        self.key.resize(self.parts.len() + 1, 0);
        self.key[self.parts.len()] = i16::from_le_bytes([user.0, place]);
    }

    #[inline(never)]
    fn draw(&mut self, lane: usize, dice: &Dice, roll: Roll) -> MoveIndex {
        self.key.iter_mut().zip(&self.columns).for_each(|(number, column)| *number = column.get(lane));
        let Range { start, end } = self.mixes.get(&self.key[..]).cloned().unwrap_or_else(|| self.ask());
        match &self.shares[start as usize..end as usize] {
            [only] => only.index,
            mix => {
                let picked = dice.pick_in(lane, roll, mix[mix.len() - 1].up_to);
                mix[mix.iter().filter(|share| share.up_to <= picked).count()].index
            }
        }
    }

    /// Asks the strategy about the position of the key, and returns where its mix is kept.
    #[inline(never)]
    fn ask(&mut self) -> Range<u32> {
        let (mut position, [user, place]) = (self.replica.position(), self.key[self.parts.len()].to_le_bytes());
        position.state.place = place;
        for (part, &number) in self.parts.iter().zip(&self.key) {
            part.write(number, &mut position.state, position.rules);
        }
        // A side's own orders are only planned until it has made up all of them.
        let mut planned = [RoundOrders::default(); MAX_SLOTS];
        planned[usize::from(user)] = std::mem::take(&mut position.state.slots[usize::from(user)].committed);
        let (first, mut up_to) = (self.shares.len() as u32, 0);
        searched::mix_of_orders(
            &position,
            Id(user),
            position.matchup.commits_rounds.then_some(&planned),
            |order, share| {
                up_to += share;
                self.shares.push(Share { index: order.index, up_to });
            },
        );
        self.mixes.insert(self.key[..].into(), first..self.shares.len() as u32);
        first..self.shares.len() as u32
    }
}

impl<S: Simd> Kernel<'_, S> {
    /// Adds the strategy's orders to those committed for this action.
    #[simd]
    pub(super) fn read_strategy(&mut self, mut lanes: Lanes<S>, roller: Roller) {
        // An order that is committed for later counts even if its Pokémon is expected to be busy then.
        lanes -= self.side(roller.who).busy().only_if(!self.matchup.commits_rounds);
        if !lanes.any() {
            return;
        }
        let mut strategies = self.strategies.take().unwrap_or_else(|| Strategies::new(self.matchup));
        self.list_parts(&mut strategies.parts);
        strategies.prepare(roller.who, self.place);
        for (&part, column) in strategies.parts.iter().zip(&mut strategies.columns) {
            self.read_part(lanes, part, column);
        }
        let (mut drawn, roll) = (Column::ZERO, address(roller, Purpose::Mix));
        lanes.for_each(|lane| drawn.put(lane, strategies.draw(lane, &self.dice, roll).0 as i16));
        self.strategies = Some(strategies);
        while let Some((index, lanes)) = drawn.next_group(&mut lanes) {
            self.round_orders.add(
                roller.who,
                self.place,
                OrderGroup { lanes, index: MoveIndex(index as u16), line: 0 },
            );
        }
    }
}
