//! One battle in brief, for comparing it with the same battle under other rules.

use std::hash::Hash;

use rustc_hash::FxHasher;

use crate::battle::{Event, Fighter, Observer, Verdict};

/// What a comparison needs of one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub verdict: Verdict,
    pub actions: u16,
    pub is_exhaustion: bool,
    /// In percent of the winning team's full health.
    pub winner_health: Option<u8>,
    /// The first team's health less the others', in points.
    pub health_lead: i32,
    /// A hash of everything that happened.
    pub print: u64,
}

impl Record {
    /// The first side's score, doubled to be whole.
    pub fn halves(self) -> usize {
        match self.verdict {
            Verdict::Won(0) => 2,
            Verdict::Won(_) => 0,
            Verdict::Draw | Verdict::Timeout => 1,
        }
    }
}

#[derive(Default)]
pub struct Fingerprint(pub FxHasher);

impl Observer for Fingerprint {
    #[inline(always)]
    fn see(&mut self, event: Event, _: &[Fighter]) {
        // The three events of nearly every turn are spelled out, since the derived hash is too large to inline.
        match event.as_compared() {
            Some(Event::Used { user, target, hits, name, index: _ }) => {
                (name, u32::from_le_bytes([hits, user.0, target.0, 0xf0])).hash(&mut self.0)
            }
            Some(Event::Paid { who, energy, expense }) => {
                (energy, u32::from_le_bytes([0, who.0, expense as u8, 0xf1])).hash(&mut self.0)
            }
            Some(Event::Struck { user, target, damage, crits, on_substitute, index: _ }) => {
                (damage, u32::from_le_bytes([crits, user.0, target.0, 0xf2 + u8::from(on_substitute)]))
                    .hash(&mut self.0);
            }
            Some(other) => other.hash(&mut self.0),
            None => {}
        }
    }
}
