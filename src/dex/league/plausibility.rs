//! A league's numbers lie near the games'. Where a column's do so only in another unit, that is the likely one.

use super::rows::Sheet;
use super::{CellChange, ColumnUnit, Scales, TableKind, Tabled, Units};
use crate::dex::Catalog;
use crate::error::Findings;
use crate::sorting::SortOnce;

/// A unit is implausible if the numbers are typically off by the first factor in it, and in another by under the second.
const FAR: f64 = 4.0;
const NEAR: f64 = 2.0;
/// From this many numbers on, a smaller gap between two units tells too.
const MANY: usize = 10;

/// A sample has the factor by which a column's numbers typically differ from their entries' present ones, in each unit.
pub struct Sample {
    misfits: Vec<(ColumnUnit, f64)>,
    count: usize,
}

impl Sample {
    /// Each cell comes with its entry's name.
    pub(super) fn of<'c, T: Tabled>(
        catalog: &Catalog<T>,
        column: &str,
        cells: impl Iterator<Item = (&'c str, &'c str)>,
        scales: &Scales<'_>,
    ) -> Self {
        let number = |cell: &str| cell.replace(',', ".").parse::<f64>().ok().filter(|it| it.is_normal() && *it > 0.0);
        let numbers: Vec<_> = cells.filter_map(|(name, cell)| Some((catalog.get(name), number(cell)?))).collect();
        let misfit = |&unit: &ColumnUnit| {
            let factor = |(entry, number): &(Option<&std::sync::Arc<T>>, f64)| {
                let present = T::in_unit(entry.map(|it| &**it), column, unit, scales).filter(|&it| it > 0.0)?;
                Some((number / present).max(present / number))
            };
            let mut factors: Vec<f64> = numbers.iter().filter_map(factor).collect();
            factors.order_by(f64::total_cmp);
            Some((unit, *factors.get(factors.len().checked_sub(1)? / 2)?))
        };
        Self { misfits: ColumnUnit::of_column(column).iter().filter_map(misfit).collect(), count: numbers.len() }
    }

    fn best(&self) -> Option<(ColumnUnit, f64)> {
        self.misfits.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Returns the unit that fits best, if it fits at all.
    pub fn likeliest(&self) -> Option<ColumnUnit> {
        self.best().filter(|&(_, misfit)| misfit < NEAR).map(|(unit, _)| unit)
    }

    fn misfit(&self, unit: Option<ColumnUnit>) -> Option<f64> {
        self.misfits.iter().find(|it| Some(it.0) == unit).map(|it| it.1)
    }

    /// Returns the unit that the numbers seem to be in, if the stated one is implausible.
    fn instead_of(&self, stated: Option<ColumnUnit>) -> Option<ColumnUnit> {
        let (own, (best, least)) = (self.misfit(stated)?, self.best()?);
        let is_clear = own > FAR || (self.count >= MANY && own - 1.0 > 2.0 * (least - 1.0) + 0.1);
        (is_clear && least < NEAR).then_some(best)
    }
}

/// Odds that could be in either unit are refused as they are read.
fn is_checked(column: &str) -> bool {
    ColumnUnit::of_column(column).first().is_some_and(|&unit| unit != ColumnUnit::Percent)
}

pub(super) fn warn_of_table<T: Tabled>(
    catalog: &Catalog<T>,
    sheet: &Sheet<'_>,
    scales: &Scales<'_>,
    findings: &mut Findings,
) {
    let named = |row| Some((sheet.entry_name(catalog, sheet.spec.name_in(sheet.kind, row).ok()?, row), row));
    let rows: Vec<_> = sheet.table.rows().filter_map(named).collect();
    let (place, mut likely) = (&sheet.table.header.place, Vec::new());
    // Health comes last, since ranks beside it tell more of its unit than a few of its own numbers can.
    for &(column, _) in sheet.routes.iter().rev() {
        let cells = || rows.iter().filter_map(|(name, row)| Some((name.as_str(), sheet.cell(*row, column)?)));
        let (sample, unit) = (Sample::of(catalog, column, cells(), scales), sheet.units.of(column));
        let is_among_ranks = column == "hp" && likely.iter().any(|&(_, unit)| unit == ColumnUnit::Rank);
        let other = if is_among_ranks { sample.likeliest() } else { sample.instead_of(unit) };
        likely.extend(other.filter(|&other| Some(other) != unit && is_checked(column)).map(|other| (column, other)));
        if let Some(misfit) = sample.misfit(unit).filter(|&it| other.is_none() && it > FAR && sample.count >= MANY) {
            let cause = format!("the numbers of `{column}` are off from the games' by a factor of about {misfit:.0}");
            findings
                .warn(place.problem(cause).help(format!("they are read as {}", unit.map_or("", ColumnUnit::in_words))));
        }
        // A new entry needs all its stats, whether or not the rules have a use for them.
        let changes_one = cells().any(|(name, _)| catalog.get(name).is_some()) && sample.misfit(unit) != Some(1.0);
        if let Some(obstacle) = (scales.obstacle)(column, unit).filter(|_| changes_one) {
            findings.warn(place.problem(format!("the column `{column}` has no effect while {obstacle}")));
        }
    }
    likely.reverse();
    warn_of_units(&likely, sheet, findings);
}

fn warn_of_units(likely: &[(&str, ColumnUnit)], sheet: &Sheet<'_>, findings: &mut Findings) {
    let listed = |word: &dyn Fn(&str, ColumnUnit) -> String| {
        likely.iter().map(|&(column, unit)| word(column, unit)).collect::<Vec<_>>().join(", ")
    };
    let seeming = listed(&|column, unit| format!("`{column}` like {}", unit.in_words()));
    let units = listed(&|column, unit| format!("{column} = \"{unit}\""));
    let (kind, file): (TableKind, _) = (sheet.kind, sheet.spec.source.location.path().file_name().unwrap_or_default());
    if !likely.is_empty() {
        let cause = format!("these numbers are implausible in the units that they are read in, and look so: {seeming}");
        let help = format!("state the units, as in tables.{kind} = {{ file = {file:?}, units = {{ {units} }} }}");
        findings.warn(sheet.table.header.place.problem(cause).help(help));
    }
}

pub(super) fn warn_of_cell<T: Tabled>(
    catalog: &Catalog<T>,
    cell: &CellChange,
    (column, units): (&str, &Units),
    scales: &Scales<'_>,
    findings: &mut Findings,
) {
    let (unit, key) = (units.of(column), cell.key());
    let sample = Sample::of(catalog, column, [(&*cell.name, &*cell.text)].into_iter(), scales);
    if let Some((unit, other)) = unit.zip(sample.instead_of(unit)).filter(|_| is_checked(column)) {
        let cause =
            format!("`{key}` is read as {}, and {} looks like {}", unit.in_words(), cell.text, other.in_words());
        let help = other.spelling(column).map(|spelling| format!("for that, name the column `{spelling}`"));
        findings.warn(crate::error::Problem { help, ..cell.place.problem(cause) });
    }
    if let Some(obstacle) = (scales.obstacle)(column, unit).filter(|_| catalog.get(&cell.name).is_some()) {
        let help = (column == "hp").then(|| "its full health in points is the column `health`".to_owned());
        let problem = cell.place.problem(format!("`{key}` has no effect while {obstacle}"));
        findings.warn(crate::error::Problem { help, ..problem });
    }
}
