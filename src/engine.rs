//! Sends a block of battles to the engine that plays it.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::battle::{self, Arena, Ending, Fighter, Job, Stream};
use crate::files::names::named_enum;
use crate::matchup::Matchup;
use crate::tally::{BattleRow, Fingerprint, Record, Recorder, Tally};

/// Which engines may play. The results do not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// The fastest engine that can play the matchup
    #[default]
    Auto,
    /// The general engine, which plays everything
    General,
}

named_enum! {
    /// The engine that plays a matchup.
    pub enum EnginePath { General, Vector }
}

impl Engine {
    pub fn path(self, _matchup: &Matchup) -> EnginePath {
        EnginePath::General
    }

    /// Adds the battles to `tally`, and to `rows` in order.
    pub fn count(
        self,
        matchup: &Matchup,
        seed: u64,
        battles: Range<u64>,
        tally: &mut Tally,
        rows: Option<&mut Vec<BattleRow>>,
    ) {
        battle::dispatch(matchup, Counting { matchup, stream: Stream::new(seed, matchup.key), battles, tally, rows });
    }

    pub fn record(self, matchup: &Matchup, seed: u64, battles: Range<u64>) -> Vec<Record> {
        battle::dispatch(matchup, Recording { matchup, stream: Stream::new(seed, matchup.key), battles })
    }
}

struct Counting<'a> {
    matchup: &'a Matchup,
    stream: Stream,
    battles: Range<u64>,
    tally: &'a mut Tally,
    rows: Option<&'a mut Vec<BattleRow>>,
}

impl Job for Counting<'_> {
    type Output = ();

    #[inline(never)]
    fn run<const N: usize, const RARE: bool>(mut self, arena: &Arena<'_, N, RARE>) {
        let (matchup, stream) = (self.matchup, self.stream);
        let mut recorder = Recorder::<N>::new(self.tally);
        for number in self.battles {
            let row = arena.play(stream.dice(number), &mut recorder, |recorder, outcome, fighters| {
                recorder.finish(matchup, outcome, fighters)
            });
            if let Some(rows) = &mut self.rows {
                rows.push(row);
            }
        }
    }
}

struct Recording<'a> {
    matchup: &'a Matchup,
    stream: Stream,
    battles: Range<u64>,
}

impl Job for Recording<'_> {
    type Output = Vec<Record>;

    fn run<const N: usize, const RARE: bool>(self, arena: &Arena<'_, N, RARE>) -> Vec<Record> {
        let mut full_health = [0; crate::scenario::MAX_SLOTS];
        self.matchup
            .fighters
            .iter()
            .for_each(|fighter| full_health[usize::from(fighter.team)] += fighter.profile.full_health);
        let record = |print: Fingerprint, outcome, fighters: &[Fighter]| {
            let row = BattleRow::new(self.matchup, outcome, fighters);
            let mut print = print.0;
            outcome.hash(&mut print);
            Record {
                verdict: outcome.verdict,
                actions: outcome.actions,
                is_exhaustion: matches!(outcome.ending, Ending::Energy | Ending::HealthAndEnergy),
                winner_health: row
                    .winner()
                    .map(|team| ((200 * row.health[team] + full_health[team]) / (2 * full_health[team])) as u8),
                health_lead: row.health[0] - row.health[1..].iter().sum::<i32>(),
                print: print.finish(),
            }
        };
        self.battles
            .clone()
            .map(|number| arena.play(self.stream.dice(number), Fingerprint::default(), record))
            .collect()
    }
}
