//! One attack's damage against one target, for every hit count, crit count, stage and burn that the matchup can reach.

use std::ops::RangeInclusive;

use super::formula::{Blow, Crits, Grade, Use};
use crate::dex::Category;
use crate::files::names::Named;
use crate::rules::DamageFormula;

/// A lookup outside the table gives `None`, and the battle asks the formula. So its extent is a matter of speed alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DamageTable {
    /// By burn, stage difference, hits and crits, in that order.
    entries: Vec<u16>,
    burn_stride: usize,
    stage_stride: usize,
    hit_stride: usize,
    lowest_stage: i8,
    stages: usize,
    /// 1 where only the difference of the stages counts. Else so large that only two stages of 0 give 0.
    defence_weight: i8,
}

impl DamageTable {
    pub fn new(fresh: &Use<'_>, hits: RangeInclusive<u8>, stages: RangeInclusive<i8>, can_be_burned: bool) -> Self {
        if hits.clone().any(|hits| fresh.needs_floor_roll(hits)) {
            return Self::default();
        }
        let by_difference = fresh.league.rules.damage.formula == DamageFormula::Power;
        let stages = if by_difference { stages } else { 0..=0 };
        let is_physical = fresh.data.category == Category::Physical;
        let burns = [None].into_iter().chain(Grade::every().map(Some).filter(|_| can_be_burned && is_physical));
        let most_crits = if fresh.crits_per_hit() { *hits.end() } else { 1 };
        let mut entries = Vec::new();
        let mut now = *fresh;
        for burn in burns {
            for stage in stages.clone() {
                now.user.burn = burn;
                now.user.stages[fresh.stats().0] = stage;
                for hits in hits.clone() {
                    entries.extend(
                        (0..=most_crits).map(|crits| {
                            now.damage(Blow { crits: Crits::first(crits.min(hits)), ..Blow::plain(hits) })
                        }),
                    );
                }
            }
        }
        let hit_stride = usize::from(most_crits) + 1;
        let stage_stride = hit_stride * hits.len();
        let burn_stride = if is_physical { stage_stride * stages.len() } else { 0 };
        let defence_weight = if by_difference { 1 } else { 13 };
        Self {
            entries,
            burn_stride,
            stage_stride,
            hit_stride,
            lowest_stage: *stages.start(),
            stages: stages.len(),
            defence_weight,
        }
    }

    /// `burn` is 0 for none, else one more than the grade.
    #[inline(always)]
    pub fn get(&self, burn: usize, attack_stage: i8, defence_stage: i8, extra_hits: u8, crits: u8) -> Option<u16> {
        let stage = (attack_stage - defence_stage * self.defence_weight - self.lowest_stage) as usize;
        if stage >= self.stages {
            return None;
        }
        let index = burn * self.burn_stride
            + stage * self.stage_stride
            + usize::from(extra_hits) * self.hit_stride
            + usize::from(crits);
        self.entries.get(index).copied()
    }
}
