//! A damage table has one attack's damage against one target, for every hit count, crit count, stages and burn that the
//! matchup can reach.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use strum::EnumCount;

use super::formula::{Crits, DamageRolls, Grade, Use};
use super::{Id, Matchup, Move, Reach};
use crate::dex::{Category, Condition, Stages, Weather};
use crate::expression::Term;
use crate::files::names::Named;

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
    /// The weight is 1 where only the difference of the stages counts. Otherwise each pair of stages has its own row.
    defence_weight: i8,
}

impl DamageTable {
    /// The table is empty where a die can give the damage.
    pub fn new(fresh: &Use<'_>, compiled: &Move, reach: &Reach) -> Self {
        let (hits, (attack, defence)) = (compiled.hits.range(), compiled.stats);
        let (stages, defence_weight) = stage_rows(compiled, reach);
        let is_physical = fresh.data.category == Category::Physical;
        let can_be_burned = is_physical && reach.can_suffer(fresh.user.seat().id, Condition::Burn);
        let burns = [None].into_iter().chain(Grade::every().map(Some).filter(|_| can_be_burned));
        let most_crits = if fresh.crits_per_hit() { *hits.end() } else { 1 };
        let (mut entries, mut now) = (Vec::new(), *fresh);
        for burn in burns {
            for row in stages.clone() {
                let theirs = if defence_weight == 1 { 0 } else { -(row + Stages::LIMIT).div_euclid(defence_weight) };
                (now.user.burn, now.user.stages[attack]) = (burn, row + theirs * defence_weight);
                now.target.stages[defence] = theirs;
                for (hits, crits) in hits.clone().flat_map(|hits| (0..=most_crits).map(move |crits| (hits, crits))) {
                    let rolls = DamageRolls { crits: Crits::first(crits.min(hits)), ..DamageRolls::plain(hits) };
                    if now.needs_floor_roll(rolls) {
                        return Self::default();
                    }
                    entries.push(now.damage(rolls));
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
            defence_weight,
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

/// Returns the rows of a table, each of which is the attack stage less the defence stage times the weight.
fn stage_rows(compiled: &Move, reach: &Reach) -> (RangeInclusive<i8>, i8) {
    let (weight, [own, theirs]) =
        (2 * Stages::LIMIT + 1, [compiled.stats.0, compiled.stats.1].map(|it| reach.stages_of(it)));
    match compiled.reads {
        reads if reads.is_disjoint(Term::OF_ONE_STAGE) => (reach.stage_differences(compiled.stats), 1),
        // Some stage would nearly always bring the die in, and leave no table at all.
        reads if reads.contains(Term::Die) => (0..=0, weight),
        _ => (own.start() - weight * theirs.end()..=own.end() - weight * theirs.start(), weight),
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
            DamageTable::new(&fresh, compiled, reach)
        })
    }
}
