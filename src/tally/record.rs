//! A record is one battle in brief, for comparing it with the same battle under other rules.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{BattleRow, Uses};
use crate::battle::{Ending, Event, Fighter, Observer, Verdict};
use crate::matchup::Matchup;
use crate::scenario::MAX_SLOTS;

/// A record keeps what a comparison needs of one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub verdict: Verdict,
    pub actions: u16,
    pub is_exhaustion: bool,
    /// The winner's health is in percent of the winning team's full health.
    pub winner_health: Option<u8>,
    /// The lead is the first team's health less the others', in points.
    pub health_lead: i32,
    /// The print is a hash of everything that happened.
    pub print: u64,
}

impl Record {
    /// Returns 0 where the first side lost, 1 where nobody won, and 2 where the first side won.
    pub fn result(self) -> usize {
        match self.verdict {
            Verdict::Won(0) => 2,
            Verdict::Won(_) => 0,
            Verdict::Draw | Verdict::Timeout => 1,
        }
    }
}

/// Records are those of some battles in order, with the moves that were used in all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    pub battles: Vec<Record>,
    pub uses: Uses,
}

impl Records {
    pub fn new(matchup: &Matchup) -> Self {
        Self { battles: Vec::new(), uses: Uses::new(matchup) }
    }
}

/// A record maker makes the records of one matchup.
pub struct RecordMaker {
    /// Full health is summed by team.
    full_health: [i32; MAX_SLOTS],
}

impl RecordMaker {
    pub fn new(matchup: &Matchup) -> Self {
        let mut full_health = [0; MAX_SLOTS];
        matchup
            .fighters
            .iter()
            .for_each(|fighter| full_health[usize::from(fighter.team)] += fighter.profile.full_health);
        Self { full_health }
    }

    #[inline(always)]
    pub fn record(&self, row: &BattleRow, mut print: Fingerprint) -> Record {
        let percent =
            |team: usize| ((200 * row.health[team] + self.full_health[team]) / (2 * self.full_health[team])) as u8;
        print.add(FxBuildHasher.hash_one(row.outcome));
        Record {
            verdict: row.outcome.verdict,
            actions: row.outcome.actions,
            is_exhaustion: matches!(row.outcome.ending, Ending::Energy | Ending::HealthAndEnergy),
            winner_health: row.winner().map(percent),
            health_lead: row.health[0] - row.health[1..].iter().sum::<i32>(),
            print: print.0,
        }
    }
}

/// A fingerprint is a hash of a battle's events, in their order.
#[derive(Clone, Copy, Default)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// Returns what an event adds, if it counts when two battles are compared.
    #[inline(always)]
    pub fn code(event: Event) -> Option<u64> {
        // The three events of nearly every turn are spelled out, since the derived hash is too large to inline.
        let packed = |amount: i32, bytes: [u8; 4]| (amount as u64) << 32 | u64::from(u32::from_le_bytes(bytes));
        Some(match event.as_compared()? {
            Event::Used { user, target, hits, name, index: _ } => name ^ packed(0, [hits, user.0, target.0, 0xf0]),
            Event::Paid { who, energy, expense } => packed(energy, [0, who.0, expense as u8, 0xf1]),
            Event::Struck { user, target, damage, crits, on_substitute, index: _ } => {
                packed(damage, [crits, user.0, target.0, 0xf2 + u8::from(on_substitute)])
            }
            // The offset keeps the hash of an event that is all zeros from being 0, which would change nothing.
            other => FxBuildHasher.hash_one((0xf4_u8, other)),
        })
    }

    #[inline(always)]
    pub fn add(&mut self, code: u64) {
        self.0 = (self.0 ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }
}

/// A witness observes one battle of a vote.
pub struct Witness<'u> {
    pub print: Fingerprint,
    pub uses: &'u mut Uses,
}

impl Observer for Witness<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, _: &[Fighter]) {
        self.uses.see(event, || 1);
        if let Some(code) = Fingerprint::code(event) {
            self.print.add(code);
        }
    }
}
