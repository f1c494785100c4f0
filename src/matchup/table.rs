//! A damage table has one attack's damage against one target, for every hit count, crit count, stage and burn that the
//! matchup can reach.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use strum::EnumCount;

use super::formula::{Crits, DamageRolls, Grade, Use};
use super::{Id, Matchup, Move};
use crate::dex::{Category, Condition, Weather};
use crate::files::names::Named;
use crate::rules::DamageFormula;

/// A lookup outside the table gives `None`, and the battle asks the formula. So its extent is a matter of speed alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DamageTable {
    /// The entries are indexed by burn, stage difference, hits and crits, in that order.
    entries: Vec<u16>,
    /// The origin is where the entry for no burn, level stages, no hits and no crit would be, which can be before the
    /// first.
    origin: isize,
    burn_stride: isize,
    stage_stride: isize,
    hit_stride: isize,
    stages: (i8, i8),
    /// The weight is 1 where only the difference of the stages counts.
    /// Otherwise it is so large that only two stages of 0 give 0.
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
                    entries.extend((0..=most_crits).map(|crits| {
                        now.damage(DamageRolls { crits: Crits::first(crits.min(hits)), ..DamageRolls::plain(hits) })
                    }));
                }
            }
        }
        let hit_stride = isize::from(most_crits) + 1;
        let stage_stride = hit_stride * hits.len() as isize;
        Self {
            entries,
            origin: -isize::from(*stages.start()) * stage_stride - isize::from(*hits.start()) * hit_stride,
            burn_stride: if is_physical { stage_stride * stages.len() as isize } else { 0 },
            stage_stride,
            hit_stride,
            stages: stages.into_inner(),
            defence_weight: if by_difference { 1 } else { 13 },
        }
    }

    #[inline(always)]
    pub fn get(&self, at: TableIndex, hits: u8, crits: u8) -> Option<u16> {
        let mut index = self.origin + isize::from(hits) * self.hit_stride + isize::from(crits);
        if at != TableIndex::NONE {
            let stage = at.attack_stage - at.defence_stage * self.defence_weight;
            if stage < self.stages.0 || stage > self.stages.1 {
                return None;
            }
            index += isize::from(at.burn) * self.burn_stride + isize::from(stage) * self.stage_stride;
        }
        self.entries.get(index as usize).copied()
    }
}

/// A table index is what a table goes by, beside the dice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableIndex {
    /// The user's burn is 0 for none, and otherwise one more than the grade.
    pub burn: u8,
    pub attack_stage: i8,
    pub defence_stage: i8,
}

impl TableIndex {
    pub const NONE: Self = Self { burn: 0, attack_stage: 0, defence_stage: 0 };
}

/// Field tables are an attack's damage in each weather, with and without a screen. Few are ever needed, so each is made
/// when a battle first asks for it.
#[derive(Clone, Debug, Default)]
pub struct FieldTables(OnceLock<Box<[[OnceLock<DamageTable>; 2]; Weather::COUNT + 1]>>);

/// The tables follow from the rest of the matchup, so which of them have been made tells no two matchups apart.
impl PartialEq for FieldTables {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for FieldTables {}

impl Matchup {
    /// Returns a steady attack's table in this weather. `is_screened` is whether the screen for its category is up.
    pub fn table_on_field<'m>(
        &self,
        [user, target]: [Id; 2],
        compiled: &'m Move,
        weather: Option<Weather>,
        is_screened: bool,
    ) -> &'m DamageTable {
        let tables = compiled.against[target.index()].on_field.0.get_or_init(Box::default);
        tables[weather.map_or(Weather::COUNT, |it| it as usize)][usize::from(is_screened)].get_or_init(|| {
            let (reach, profiles) = (&self.ordered_reach, [user, target].map(|who| &self.fighter(who).profile));
            let mut fresh = Use::fresh(&self.league, &compiled.data, compiled.terms, profiles[0], profiles[1]);
            (fresh.around.weather, fresh.target.screens) = (weather, [is_screened; 2]);
            let (stages, can_be_burned) =
                (reach.stage_differences(compiled.stats), reach.can_suffer(user, Condition::Burn));
            DamageTable::new(&fresh, compiled.hits.range(), stages, can_be_burned)
        })
    }
}
