//! A run can be cut into portions, for players that share no memory. Their counts add up to those of one player.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Run, RunControl, RunCounts};
use crate::stats::BLOCK;

/// With this many matchups, each goes whole to one player, who alone then has to search it.
const MANY_MATCHUPS: usize = 16;
const LEAST_BLOCKS: u64 = 8;
const MOST_CUTS: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portion {
    pub matchup: usize,
    /// Without a range, the matchup is played from its first battle until it stops.
    pub battles: Option<Range<u64>>,
}

impl Portion {
    pub fn whole(matchup: usize) -> Self {
        Self { matchup, battles: None }
    }
}

impl Run<'_> {
    /// Lists what the counts lack before their next look. They must have come from portions alone.
    pub fn due(&self, counts: &RunCounts) -> Vec<Portion> {
        let (matchups, most) = (0..self.scenario.lineups.count(), self.schedule.most_battles());
        let size = LEAST_BLOCKS.max(most.div_ceil(BLOCK * MOST_CUTS)) * BLOCK;
        if matchups.len() >= MANY_MATCHUPS || most <= size {
            return matchups.filter(|&matchup| counts.matchups.get(matchup).is_none()).map(Portion::whole).collect();
        }
        let mut portions = Vec::new();
        for matchup in matchups {
            for span in self.next_battles(&counts.matchups.get(matchup).unwrap_or_default(), &(1..most + 1)).iter() {
                let cut = |first: u64| Portion { matchup, battles: Some(first..span.end.min(first + size)) };
                portions.extend(span.clone().step_by(size as usize).map(cut));
            }
        }
        portions
    }

    pub fn play_portion(&self, portion: &Portion, control: RunControl<'_>) -> RunCounts {
        let battles = portion.battles.clone().unwrap_or(1..self.schedule.most_battles() + 1);
        let part = self.play_matchup((portion.matchup, battles), None, control, None).expect("only rows can fail");
        let mut counts = RunCounts::default();
        part.into_iter().for_each(|part| counts.add(portion.matchup, part));
        counts
    }
}
