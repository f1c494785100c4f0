//! The counter observes a run, and turns events in many lanes into counts.

use strum::EnumCount;

use super::*;
use crate::tally::{Episode, FighterTally, MoveTally, Outcomes, Tally};

/// A total is a sum of damage for each lane.
/// It runs in a column, and moves into wider numbers before that could overflow.
struct Total {
    recent: Column,
    /// No lane of `recent` is higher.
    bound: i32,
    earlier: [usize; WIDTH],
}

impl Total {
    #[inline(always)]
    fn add<S: Simd>(&mut self, lanes: Lanes<S>, damage: i32) {
        self.bound += damage;
        if self.bound <= i16::MAX.into() { self.recent.add(lanes, damage as i16) } else { self.carry(lanes, damage) }
    }

    #[inline(always)]
    fn add_all<S: Simd>(&mut self, token: Lanes<S>, damage: &Column, most: u8) {
        if self.bound + i32::from(most) > i16::MAX.into() {
            self.carry(token, 0);
        }
        self.bound += i32::from(most);
        self.recent.add_all(token, damage);
    }

    #[cold]
    fn carry<S: Simd>(&mut self, lanes: Lanes<S>, damage: i32) {
        for (lane, earlier) in self.earlier.iter_mut().enumerate() {
            *earlier += self.recent.get(lane) as usize + if lanes.contains(lane) { damage as usize } else { 0 };
        }
        (self.recent, self.bound) = (Column::ZERO, 0);
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize) -> usize {
        std::mem::take(&mut self.earlier[lane % WIDTH]) + self.recent.take(lane) as usize
    }
}

/// `Running` holds what is being counted for one Pokémon in the battles under way.
struct Running {
    turns: Column,
    /// Each held condition has the value of `turns` when it took hold, and the turns that it has cost.
    episodes: [(Column, Column); Condition::COUNT],
    /// `struck` sums the damage from the foe's attacks, and `hurt` all other damage.
    struck: Total,
    hurt: Total,
}

pub struct Counter<'t> {
    fighters: &'t mut [FighterTally; 2],
    outcomes: &'t mut Outcomes,
    running: Box<[Running; 2]>,
    /// The rows are kept in the order of the battles, where they are wanted.
    rows: &'t mut [Option<BattleRow>],
}

impl<'t> Counter<'t> {
    /// Makes a counter that fills `rows` with as many of the first battles as it has room for.
    pub fn new(tally: &'t mut Tally, rows: &'t mut [Option<BattleRow>]) -> Self {
        const EMPTY: Total = Total { recent: Column::ZERO, bound: 0, earlier: [0; WIDTH] };
        const FRESH: Running =
            Running { turns: Column::ZERO, episodes: [(Column::ZERO, Column::ZERO); _], struck: EMPTY, hurt: EMPTY };
        let fighters = tally.fighters.as_mut_slice().try_into().expect("the kernel plays duels");
        Self { fighters, outcomes: &mut tally.outcomes, running: Box::new([FRESH; 2]), rows }
    }

    #[inline(always)]
    fn running(&mut self, who: Id) -> &mut Running {
        &mut self.running[who.index() % 2]
    }

    #[inline(always)]
    fn fighter(&mut self, who: Id) -> &mut FighterTally {
        &mut self.fighters[who.index() % 2]
    }

    #[inline(always)]
    fn of_move(&mut self, user: Id, index: MoveIndex) -> &mut MoveTally {
        &mut self.fighter(user).moves[usize::from(index)]
    }

    #[simd]
    pub(super) fn end_episodes<S: Simd>(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, why: EndedBy) {
        let Running { turns, episodes, .. } = &mut self.running[who.index() % 2];
        let (began, lost) = &mut episodes[condition as usize];
        let histogram = &mut self.fighters[who.index() % 2].episodes[condition as usize][why as usize];
        lanes.for_each_sparse(|lane| {
            let turns = (turns.get(lane) - began.get(lane)) as u16;
            histogram.record(Episode { turns, turns_lost: lost.take(lane) as u16 }.code());
        });
    }

    /// Adds an attack's damage to the battles' totals, which its events leave alone.
    #[inline(always)]
    pub(super) fn add_damage<S: Simd>(&mut self, lanes: Lanes<S>, target: Id, damage: i32) {
        self.running(target).struck.add(lanes, damage);
    }

    /// Does the same for a damage in every lane.
    #[inline(always)]
    pub(super) fn add_damages<S: Simd>(&mut self, token: Lanes<S>, target: Id, damage: &Column, most: u8) {
        self.running(target).struck.add_all(token, damage, most);
    }

    #[inline(always)]
    pub(super) fn see<S: Simd>(&mut self, lanes: Lanes<S>, event: Event) {
        let count = lanes.count();
        match event {
            Event::TurnBegins(who) => self.running(who).turns.add(lanes, 1),
            Event::TurnLost(who, condition) => self.running(who).episodes[condition as usize].1.add(lanes, 1),
            Event::Gained(who, condition) => {
                let Running { turns, episodes, .. } = self.running(who);
                episodes[condition as usize].0.copy(lanes, turns);
            }
            Event::Ended(who, condition, why) => self.end_episodes(lanes, who, condition, why),
            Event::LineFired { who, line } => self.fighter(who).lines[usize::from(line)] += count,
            Event::Used { user, index, hits, .. } => {
                self.of_move(user, index).counts.by_hits[usize::from(hits) % 16] += count;
            }
            Event::Missed { user, index, .. } => self.of_move(user, index).counts.misses += count,
            Event::Failed { user, index, .. } => self.of_move(user, index).counts.failures += count,
            Event::Struck { user, index, target, damage, crits, .. } => {
                let tally = self.of_move(user, index);
                tally.counts.by_crits[usize::from(crits) % 16] += count;
                tally.damage[target.index()].add(damage as usize, count);
            }
            Event::Hurt { who, cause, damage } => {
                self.running(who).hurt.add(lanes, damage);
                self.fighter(who).hurt[cause as usize].add(damage as usize, count);
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, lane: usize, place: usize, row: &BattleRow) {
        let struck = self.running.each_mut().map(|running| running.struck.finish(lane));
        for (who, (tally, running)) in self.fighters.iter_mut().zip(&mut *self.running).enumerate() {
            tally.dealt.record(struck[1 - who]);
            tally.taken.record(struck[who] + running.hurt.finish(lane));
            tally.turns += running.turns.take(lane) as u64;
        }
        self.outcomes.record(row, 2);
        if let Some(kept) = self.rows.get_mut(place) {
            *kept = Some(*row);
        }
    }
}
