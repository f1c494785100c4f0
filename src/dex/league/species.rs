//! A species takes a league's cells, which may be in ranks, in points of health and in weight classes.

use std::sync::Arc;

use super::units::{band_of, moved_into_band};
use super::{ColumnUnit, Reading, Refusal, Scales, Standing, Tabled};
use crate::dex::{Species, Stats};
use crate::error::Problem;
use crate::files::Column;

#[rustfmt::skip]
pub const COLUMNS: &[Column] = &[
    &["species", "name", "pokemon"], &["type1", "type", "typing"], &["type2"], &["hp", "health"], &["atk", "attack"],
    &["def", "defence", "defense"], &["spa", "sp atk", "special attack"],
    &["spd", "sp def", "special defence", "special defense"], &["spe", "speed"], &["weight"], &["gender"], &["evolves"],
    &["max_health"], &["atk_rank"], &["def_rank"], &["spa_rank"], &["spd_rank"], &["weight_class", "wc"], &["form"],
    &["abilities"], &["hidden_ability"], &["legendary"],
];
const USUAL_STAT: u16 = 75;

fn stat_of(column: &str) -> Option<usize> {
    Stats::NAMES.iter().position(|name| *name == column)
}

impl Tabled for Species {
    fn name(&self) -> &Arc<str> {
        &self.name
    }

    fn standing(&mut self) -> &mut Standing {
        &mut self.standing
    }

    fn blank(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn take(&mut self, column: &str, reading: Reading<'_>) -> Result<(), Refusal> {
        let Reading { row, scales, .. } = reading;
        match (reading.units.of(column), stat_of(column)) {
            (Some(ColumnUnit::Points), _) => self.max_health = row.whole(column, 1..=5000)?.or(self.max_health),
            (Some(ColumnUnit::Rank), Some(stat)) => {
                let known = self.base.0[stat].into();
                self.base.0[stat] = reading.in_band(column, (&scales.ranks, "ranks.cutoffs"), known)? as u16;
            }
            (Some(ColumnUnit::Class), _) => {
                self.weight = reading.in_band(column, (&scales.classes, "weights.cutoffs"), self.weight)?;
            }
            _ => self.set(column, row)?,
        }
        Ok(())
    }

    fn complete(&mut self, taken: &[&str]) -> Result<(), &'static str> {
        ["type1"].into_iter().chain(Stats::NAMES).find(|column| !taken.contains(column)).map_or(Ok(()), Err)
    }

    fn in_unit(species: Option<&Self>, column: &str, unit: ColumnUnit, scales: &Scales<'_>) -> Option<f64> {
        let usual = Self { base: Stats([USUAL_STAT; 6]), ..Self::default() };
        let species = species.unwrap_or(&usual);
        let (base, weight) = (|| Some(species.base.0[stat_of(column)?]), Some(species.weight).filter(|&it| it > 0));
        Some(match unit {
            ColumnUnit::Points => (scales.health)(species).into(),
            ColumnUnit::Rank => band_of(&scales.ranks, base()?.into()).into(),
            ColumnUnit::Kg => f64::from(weight?) / 10.0,
            ColumnUnit::Class => band_of(&scales.classes, weight?).into(),
            _ => base()?.into(),
        })
    }
}

impl Reading<'_> {
    /// Reads a rank or a class, and returns the base stat or the weight that stands for it.
    fn in_band(&self, column: &str, (bounds, key): (&[u32], &str), known: u32) -> Result<u32, Problem> {
        let number = self.row.whole(column, 1..=bounds.len() as u16 + 1).map_err(|problem| {
            let is_number = self.row.whole(column, 1..=999).is_ok();
            if is_number { problem.help(format!("add a bound to `{key}` for each further step")) } else { problem }
        })?;
        Ok(number.map_or(known, |number| moved_into_band(bounds, number.into(), known)))
    }
}
