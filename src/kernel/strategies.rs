//! A strategy is asked lane by lane, and its mix is kept for the lanes that come to the same position later.
//!
//! Most leagues have no damage roll, so half of the positions or more have been met before.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use rustc_hash::FxBuildHasher;

use super::orders::OrderGroup;
use super::parts::Part;
use super::*;
use crate::battle::{Replica, RoundOrders};
use crate::scenario::MAX_SLOTS;
use crate::trainer::searched;

/// The table has this many numbers for each battle, within a range. A longer one would leave the processor's cache.
const TABLE_A_BATTLE: usize = 256;
const TABLED_BATTLES: RangeInclusive<u64> = 64..=4096;

pub(super) struct Strategies<'m> {
    replica: Replica<'m>,
    parts: Vec<Part>,
    columns: Vec<Column>,
    /// A key has a lane's parts, and then who decides, and at which place in the round.
    key: Vec<i16>,
    /// A row is a key and then its mix: for each of this many moves, the sum of the shares up to and including its own.
    moves: usize,
    /// A key has one row that it can stand in, and takes it from any other. An empty row has no health, so none matches it.
    table: Vec<i16>,
}

impl<'m> Strategies<'m> {
    /// Returns `None` where nobody has a strategy.
    pub fn new(matchup: &'m Matchup, battles: u64) -> Option<Box<Self>> {
        matchup.has_strategies().then(|| {
            let (parts, columns, key) = Default::default();
            let moves = matchup.fighters.iter().map(|it| it.moves.len()).max().unwrap_or(0);
            let table =
                vec![0; battles.clamp(*TABLED_BATTLES.start(), *TABLED_BATTLES.end()) as usize * TABLE_A_BATTLE];
            Box::new(Self { replica: Replica::new(matchup), parts, columns, key, moves, table })
        })
    }

    /// Readies the key for a decision. More parts make longer rows, so the table then starts afresh.
    fn prepare(&mut self, user: Id, place: u8) {
        if self.columns.len() != self.parts.len() {
            self.columns.resize(self.parts.len(), Column::ZERO);
            self.key.resize(self.parts.len() + 1, 0);
            self.table.fill(0);
        }
        self.key[self.parts.len()] = i16::from_le_bytes([user.0, place]);
    }

    #[inline(never)]
    fn draw(&mut self, lane: usize, dice: &Dice, roll: Roll) -> MoveIndex {
        self.key.iter_mut().zip(&self.columns).for_each(|(number, column)| *number = column.get(lane));
        let width = self.key.len() + self.moves;
        let (hash, rows) = (FxBuildHasher.hash_one(&self.key) as u32, self.table.len() / width);
        let row = ((u64::from(hash) * rows as u64) >> 32) as usize;
        let (key, mix) = self.table[row * width..][..width].split_at_mut(self.key.len());
        if *key != self.key {
            key.copy_from_slice(&self.key);
            ask(&self.replica, &self.parts, key, mix);
        }
        let picked = dice.pick_in(lane, roll, mix[self.moves - 1] as u16);
        MoveIndex::at(mix.iter().filter(|&&up_to| up_to as u32 <= picked).count())
    }
}

/// Asks a strategy about the position of a key. The orders on offer come in the order of their moves.
#[inline(never)]
fn ask(replica: &Replica<'_>, parts: &[Part], key: &[i16], mix: &mut [i16]) {
    let (mut position, [user, place]) = (replica.position(), key[parts.len()].to_le_bytes());
    position.state.place = place;
    for (part, &number) in parts.iter().zip(key) {
        part.write(number, &mut position.state, position.rules);
    }
    // A side's own orders are only planned until it has made up all of them.
    let mut planned = [RoundOrders::default(); MAX_SLOTS];
    planned[usize::from(user)] = std::mem::take(&mut position.state.slots[usize::from(user)].committed);
    mix.fill(0);
    searched::mix_of_orders(
        &position,
        Id(user),
        position.matchup.commits_rounds.then_some(&planned),
        |order, share| mix[usize::from(order.index)..].iter_mut().for_each(|up_to| *up_to += share as i16),
    );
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
        let mut strategies = self.strategies.take().expect("the matchup has a strategy");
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
