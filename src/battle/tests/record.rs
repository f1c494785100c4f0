//! Seeded battles are written down event by event, so that two ways of playing them can be compared.

use std::ops::Range;

use crate::battle::{Dice, Event, Fighter, Layout, Observer, Outcome, Position, Stream, Task, dispatch};
use crate::matchup::Matchup;
use crate::scenario::Scenario;
use crate::{player, trainer};

#[derive(Default)]
pub struct Log(pub Vec<Event>);

impl Observer for Log {
    fn see(&mut self, event: Event, _: &[Fighter]) {
        self.0.push(event);
    }
}

pub type Record = (Outcome, Vec<Event>);

struct Recording(Stream, Range<u64>);

impl Task for Recording {
    type Output = Vec<Record>;

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) -> Vec<Record> {
        let play = |number| {
            let (dice, mut log): (&mut dyn Dice, _) = (&mut self.0.dice(number), Log::default());
            (start.branch(dice, &mut log as &mut dyn Observer, |battle| trainer::play(battle)), log.0)
        };
        self.1.clone().map(play).collect()
    }
}

pub fn compile(scenario: &Scenario) -> Matchup {
    player::prepare(&scenario.league, &scenario.lineups.pairing(0))
}

pub fn records(matchup: &Matchup, battles: Range<u64>) -> Vec<Record> {
    dispatch(matchup, Recording(Stream::new(1, matchup.key), battles))
}

/// Returns what happened, without the rolls and orders behind it.
pub fn happenings(matchup: &Matchup, battles: Range<u64>) -> Vec<Record> {
    let tell = |(outcome, events): Record| (outcome, events.into_iter().filter_map(Event::as_compared).collect());
    records(matchup, battles).into_iter().map(tell).collect()
}

/// Describes where two series of battles first part, in a form short enough to read.
pub fn first_difference(one: &[Record], other: &[Record]) -> Option<String> {
    let (battle, (one, other)) = one.iter().zip(other).enumerate().find(|(_, (one, other))| one != other)?;
    let shared = one.1.iter().zip(&other.1).take_while(|(one, other)| one == other).count();
    let around =
        |(_, events): &Record| events.iter().skip(shared.saturating_sub(3)).take(5).copied().collect::<Vec<_>>();
    Some(format!("battle {battle}, event {shared}:\n{:?}\n{:?}", around(one), around(other)))
}
