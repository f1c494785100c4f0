//! A league's table is laid over a catalog row by row, and cell by cell.

use std::collections::HashMap;
use std::sync::Arc;

use super::{CellChange, ColumnUnit, Layer, Omission, Reading, Reason, Refusal, Scales, TableKind, TableSpec, Tabled};
use super::{Units, Unreadable, plausibility};
use crate::dex::Catalog;
use crate::error::{Findings, Place, Problem};
use crate::files::names::{self, Named};
use crate::files::{Header, Layout, Row, Table, split_unit};

const MAX_ROWS: usize = 5000;
/// Release 0.1.0 passed over the other columns, so a fault in one of those must not keep a stored table from opening.
const FIRST_COLUMNS: &str = "number type category power accuracy pp priority target crit hits flags effects energy \
    percentage to_hit type1 type2 hp atk def spa spd spe weight gender";
/// A table that is read strictly warns of this many omissions.
const MOST_WARNINGS: usize = 10;

/// This is an entry with the cells that it has taken, and each of the others with whether that is a fault.
type Taken<T> = (T, Vec<(Omission, bool)>);

/// An outcome says what became of one table's rows.
#[derive(Debug, Default)]
pub struct Outcome {
    pub changed: usize,
    pub added: Vec<Arc<str>>,
    /// These are the entries of all the rows that were taken.
    pub named: Vec<String>,
    /// The table has these plain columns.
    pub columns: Vec<&'static str>,
    pub omissions: Vec<Omission>,
}

impl Outcome {
    pub fn entries(&self) -> usize {
        self.changed + self.added.len()
    }

    /// A strict table refuses what it cannot read, and a lenient one leaves it out.
    pub(super) fn omit(&mut self, spec: &TableSpec, omission: Omission, is_fault: bool, findings: &mut Findings) {
        match spec.unreadable {
            Unreadable::Refuse if is_fault => findings.error(omission.problem.clone()),
            Unreadable::Refuse if omission.cell.is_some() && self.omissions.len() < MOST_WARNINGS => {
                findings.warn(omission.problem.clone())
            }
            _ => {}
        }
        self.omissions.push(omission);
    }
}

/// Makes the header of rows that have every column of a kind, in order.
pub(super) fn plain_header(kind: TableKind, place: &Place) -> Header {
    Header::exact(place.clone(), kind.columns().iter().map(|column| column[0]), kind.columns())
}

impl TableSpec {
    pub fn open(&self, kind: TableKind, findings: &mut Findings) -> Option<Table> {
        let units = ["bap", "fraction", "points", "rank", "class"];
        let layout = Layout { columns: kind.columns(), stated: &self.columns, units: &units };
        let table = Table::read_as(&self.source, layout, findings)?;
        let place = &table.header.place;
        match table.rows().len() {
            0 => findings.warn(place.problem(format!("this table has no {} below its header", kind.noun()))),
            _ if table.header.known_columns() < 2 => {
                findings.error(place.problem(format!("this table has no known column beside `{}`", kind.noun())));
                return None;
            }
            _ => {}
        }
        Some(table)
    }

    /// Returns a row's name as the league has it, or why the row is no entry.
    pub fn name_in<'r>(&self, kind: TableKind, row: Row<'r>) -> Result<&'r str, Box<Omission>> {
        let written = row.require(kind.noun());
        let omitted = |reason, problem| {
            Box::new(Omission { reason, entry: written.clone().unwrap_or_default().to_owned(), cell: None, problem })
        };
        let name = self.without_suffix(written.clone().map_err(|problem| omitted(Reason::Nameless, problem))?);
        let name = name.ok_or_else(|| omitted(Reason::OtherRow, row.place.problem("this row is of another kind")))?;
        names::check_new(name, row.place).map(|()| name).map_err(|problem| omitted(Reason::Nameless, problem))
    }

    /// Says whether a row without a proper name is a fault. Among rows with a suffix, others are expected.
    pub(super) fn needs_names(&self) -> bool {
        self.suffix.is_none()
    }
}

/// A sheet is an open table, with the file's column and the unit of each plain column.
pub(super) struct Sheet<'a> {
    pub kind: TableKind,
    pub spec: &'a TableSpec,
    pub table: Table,
    pub routes: Vec<(&'static str, &'static str)>,
    pub units: Units,
}

impl<'a> Sheet<'a> {
    fn open(kind: TableKind, spec: &'a TableSpec, findings: &mut Findings) -> Option<Self> {
        let table = spec.open(kind, findings)?;
        let place = table.header.place.clone();
        let named = table.rows().filter(|row| row.text(kind.noun()).is_some()).count();
        if named > MAX_ROWS {
            findings.error(place.problem(format!("a league's table has at most {MAX_ROWS} rows, not {named}")));
            return None;
        }
        let mut sheet = Self { kind, spec, table, routes: Vec::new(), units: spec.units.clone() };
        kind.columns()[1..].iter().for_each(|column| sheet.route(column[0], findings));
        Some(sheet)
    }

    /// A unit that the spec states comes first, and then one that the heading does.
    fn route(&mut self, column: &'static str, findings: &mut Findings) {
        let Some(heading) = self.table.heading_of(column) else { return };
        let (plain, spelled) = ColumnUnit::spelled(column).map_or((column, None), |(plain, unit)| (plain, Some(unit)));
        let place = &self.table.header.place;
        if self.routes.iter().any(|(known, _)| *known == plain) {
            return findings
                .warn(place.problem(format!("column `{heading}` is not used, since another gives `{plain}`")));
        }
        let bracketed = ColumnUnit::find(split_unit(heading).1).filter(|it| ColumnUnit::of_column(plain).contains(it));
        if let Some(unit) = spelled.or(bracketed).or_else(|| self.unit_of_percent_cells(plain)) {
            self.units.0.entry(plain).or_insert(unit);
        }
        self.routes.push((plain, column));
    }

    /// A workbook holds a cell that shows 85% as 0.85.
    fn unit_of_percent_cells(&self, column: &str) -> Option<ColumnUnit> {
        let mut numbers = self.table.rows().filter_map(|row| row.raw(column)?.parse::<f64>().ok());
        let may_be_shown_so =
            self.spec.source.workbook.is_some() && ColumnUnit::of_column(column).contains(&ColumnUnit::Fraction);
        (may_be_shown_so && numbers.all(|number| number < 10.0)).then_some(ColumnUnit::Fraction)
    }

    pub fn cell<'r>(&'r self, row: Row<'r>, plain: &str) -> Option<&'r str> {
        let (_, column) = self.routes.iter().find(|(known, _)| *known == plain)?;
        row.raw(column).map(|cell| self.spec.reworded(column, cell))
    }

    /// Returns the name that a row's entry has or will have. A word in the `form` column, such as `Mega`, is part of it.
    pub fn entry_name<T: Tabled>(&self, catalog: &Catalog<T>, name: &str, row: Row<'_>) -> String {
        let is_word = |cell: &&str| cell.chars().all(char::is_alphabetic);
        let Some(form) = row.text("form").filter(is_word) else { return self.spec.renamed(name).to_owned() };
        let (spoken, joined) = (format!("{form} {name}"), format!("{name}-{form}"));
        let known = [&spoken, &joined].into_iter().find_map(|it| catalog.own_name(self.spec.renamed(it)));
        known.map_or(joined, str::to_owned)
    }
}

impl<T: Tabled> Catalog<T> {
    pub(super) fn lay(
        &mut self,
        kind: TableKind,
        layers: &[Layer],
        scales: &Scales<'_>,
        findings: &mut Findings,
    ) -> Vec<Outcome> {
        let (mut outcomes, mut units) = (Vec::new(), Units::default());
        let cell = |layer: &Layer| if let Layer::Cell(cell) = layer { Some(cell.clone()) } else { None };
        for run in layers.chunk_by(|a, b| cell(a).zip(cell(b)).is_some_and(|(a, b)| names::same(&a.name, &b.name))) {
            let Layer::Table(spec) = &run[0] else {
                let cells: Vec<Arc<CellChange>> = run.iter().filter_map(cell).collect();
                self.change(&cells.iter().map(|it| &**it).collect::<Vec<_>>(), &units, scales, findings);
                continue;
            };
            let Some(sheet) = Sheet::open(kind, spec, findings) else { continue };
            plausibility::warn_of_table(self, &sheet, scales, findings);
            outcomes.push(self.take_rows(&sheet, scales, findings));
            // The league's own table comes first, and a proposal's must not change what a later line means.
            sheet.units.0.into_iter().for_each(|(column, unit)| _ = units.0.entry(column).or_insert(unit));
        }
        outcomes
    }

    fn take_rows(&mut self, sheet: &Sheet<'_>, scales: &Scales<'_>, findings: &mut Findings) -> Outcome {
        let (spec, earlier) = (sheet.spec, self.names().map(str::to_owned).collect::<Vec<_>>());
        let columns = sheet.routes.iter().map(|(plain, _)| *plain).collect();
        let (mut outcome, mut first_lines) = (Outcome { columns, ..Outcome::default() }, HashMap::new());
        for row in sheet.table.rows() {
            if findings.has_had_enough() {
                break;
            }
            let own_name = match spec.name_in(sheet.kind, row) {
                Ok(name) => name,
                Err(omission) => {
                    outcome.omit(spec, *omission, spec.needs_names(), findings);
                    continue;
                }
            };
            let name = sheet.entry_name(self, own_name, row);
            let name = self.own_name(&name).map_or(name, str::to_owned);
            let taken = match first_lines.get(&name) {
                Some(first) => Err((Reason::Repeated, row.place.problem(format!("{name} is already on line {first}")))),
                None => self.read_row(&name, sheet, row, scales),
            };
            match taken {
                Ok((entry, omissions)) => {
                    first_lines.insert(name.clone(), row.place.line.unwrap_or_default());
                    omissions.into_iter().for_each(|(it, is_fault)| outcome.omit(spec, it, is_fault, findings));
                    self.note_entry(&name, &earlier, (spec, row.place), &mut outcome, findings);
                    self.insert(name.clone(), || entry);
                    self.alias(own_name, &name);
                    outcome.named.push(name);
                }
                Err((reason, problem)) => {
                    outcome.omit(spec, Omission { reason, entry: name, cell: None, problem }, true, findings)
                }
            }
        }
        outcome
    }

    /// A full row under a misspelled name would add an entry, and leave the intended one as it was.
    fn note_entry(
        &self,
        name: &str,
        earlier: &[String],
        (spec, place): (&TableSpec, &Place),
        outcome: &mut Outcome,
        findings: &mut Findings,
    ) {
        if self.get(name).is_some() {
            return outcome.changed += 1;
        }
        outcome.added.push(name.into());
        let key = names::key(name);
        let is_near = |known: &&String| {
            known.len().abs_diff(name.len()) <= 3 && strsim::osa_distance(&names::key(known), &key) == 1
        };
        if let Some(near) = earlier.iter().filter(|_| spec.unreadable == Unreadable::Refuse).find(is_near) {
            let added = place.problem(format!("`{name}` is added as a new {}", self.kind()));
            findings.warn(added.help(format!("did you mean `{near}`?")));
        }
    }

    fn read_row(
        &self,
        name: &str,
        sheet: &Sheet<'_>,
        row: Row<'_>,
        scales: &Scales<'_>,
    ) -> Result<Taken<T>, (Reason, Problem)> {
        let (kind, known) = (sheet.kind, self.get(name));
        let (header, columns) = (plain_header(kind, row.place), kind.columns().iter().map(|column| column[0]));
        let cells = columns.map(|column| sheet.cell(row, column).unwrap_or_default()).collect();
        let (plain, unreadable) = (header.row(row.place, &cells), sheet.spec.unreadable);
        let reading = Reading { kind, row: plain, units: &sheet.units, scales, unreadable };
        let mut entry = known.map_or_else(|| T::blank(name), |known| T::clone(known));
        let (mut taken, mut omissions) = (Vec::new(), Vec::new());
        for column in kind.columns()[1..].iter().map(|column| column[0]).filter(|it| plain.raw(it).is_some()) {
            let refusal = match column == "effects" && unreadable == Unreadable::Assume && plain.is_struck_out(column) {
                true => Some(plain.fault(column, "could mean no effect or no description").into()),
                false => entry.take(column, reading).err(),
            };
            entry.standing().mark(column, matches!(refusal, Some(Refusal::Unreadable(_))));
            let is_read = !matches!(refusal, Some(Refusal::Unreadable(_))) || unreadable == Unreadable::Refuse;
            taken.extend((is_read && (plain.text(column).is_some() || column == "effects")).then_some(column));
            omissions.extend(refusal.map(|refusal| omitted_cell(name, column, sheet, plain, refusal)));
        }
        let lacking = if known.is_some() { Ok(()) } else { entry.complete(&taken) };
        let unknown = || names::unknown(row.place, self.kind(), name, self.names());
        match lacking {
            Ok(()) if known.is_none() && kind == TableKind::Types => Err((Reason::Incomplete, unknown())),
            Ok(()) => Ok((entry, omissions)),
            Err(_) if unreadable == Unreadable::Refuse && omissions.iter().any(|it| it.1) => {
                Err((Reason::Incomplete, omissions.into_iter().find(|it| it.1).expect("one is a fault").0.problem))
            }
            Err("type" | "type1") if !taken.contains(&"category") => Err((Reason::Incomplete, unknown())),
            Err(column) => Err((Reason::Incomplete, row.missing(column))),
        }
    }
}

fn omitted_cell(
    name: &str,
    column: &'static str,
    sheet: &Sheet<'_>,
    row: Row<'_>,
    refusal: Refusal,
) -> (Omission, bool) {
    let is_first = sheet.routes.contains(&(column, column)) && FIRST_COLUMNS.split_whitespace().any(|it| it == column);
    let (reason, problem, is_fault) = match refusal {
        Refusal::Unreadable(problem) if column == "effects" => (Reason::Prose, problem, true),
        Refusal::Unreadable(problem) => (Reason::Unreadable, problem, is_first),
        Refusal::Idle(problem) => (Reason::Idle, problem, false),
    };
    let cell = Some((column, row.raw(column).unwrap_or_default().to_owned()));
    (Omission { reason, entry: name.to_owned(), cell, problem }, is_fault)
}
