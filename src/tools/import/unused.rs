//! This module accounts for every sheet, column, row and cell of an import that is not played, by its cause.

use super::Import;
use super::survey::Find;
use crate::dex::{Omission, Outcome};
use crate::error::Place;
use crate::files::count::grouped;
use crate::report::ReportFile;
use crate::report::text::{printable, table};
use crate::sorting::SortOnce;

pub const FILE: &str = "unused.csv";
const OTHER_SHEETS: &str = "sheets that are hidden, or have no table of a known kind";
const OTHER_COLUMNS: &str = "columns of no known meaning or unit";

struct Unused<'a> {
    cause: String,
    place: Place,
    entry: &'a str,
    column: &'a str,
    cell: &'a str,
    detail: &'a str,
}

impl<'a> Unused<'a> {
    fn whole(cause: &str, place: &Place, column: &'a str) -> Self {
        Self { cause: cause.to_owned(), place: place.clone(), entry: "", column, cell: "", detail: "" }
    }

    fn of(Omission { reason, entry, cell, problem }: &'a Omission) -> Self {
        let (column, cell) = cell.as_ref().map_or(("", ""), |(column, cell)| (column, cell));
        Self { cause: reason.to_string(), place: problem.place.clone(), entry, column, cell, detail: &problem.message }
    }
}

impl Import {
    /// Lists them with those of one cause together.
    fn unused(&self) -> Vec<Unused<'_>> {
        let mut omissions: Vec<&Omission> = self.tables.iter().flat_map(|(_, outcome)| &outcome.omissions).collect();
        omissions.order_by_key(|omission| omission.reason);
        let mut unused: Vec<_> = omissions.into_iter().map(Unused::of).collect();
        for (find, _) in &self.tables {
            let siblings =
                || self.tables.iter().map(|(it, _)| it).filter(|it| it.spec.source.place == find.spec.source.place);
            let is_unread =
                |heading: &(usize, &str)| siblings().all(|it| it.unused_headings().any(|own| own == *heading));
            let is_first = siblings().next().is_some_and(|first| first.kind == find.kind);
            let headings = find.unused_headings().filter(|heading| is_first && is_unread(heading));
            unused.extend(headings.map(|(_, heading)| Unused::whole(OTHER_COLUMNS, &find.spec.source.place, heading)));
        }
        unused.extend(self.other_sheets.iter().map(|place| Unused::whole(OTHER_SHEETS, place, "")));
        unused
    }

    pub fn unused_file(&self) -> String {
        let unused = self.unused();
        let file = ReportFile::csv(FILE, "cause,sheet,row,entry,column,cell,detail", |out| {
            unused.iter().try_for_each(|it| {
                out.row(&[&it.cause, &&*it.place.source, &it.place.line, &it.entry, &it.column, &it.cell, &it.detail])
            })
        });
        file.to_text()
    }

    pub fn summary(&self) -> String {
        let row = |(find, outcome): &(Find, Outcome)| {
            let source = &find.spec.source;
            let counts = [outcome.changed, outcome.added.len()].map(|count| grouped(count as u64));
            [source.sheet.clone().unwrap_or(source.location.stem()), find.kind.to_string()]
                .into_iter()
                .chain(counts)
                .collect()
        };
        let unused = self.unused();
        let causes =
            unused.chunk_by(|a, b| a.cause == b.cause).map(|it| vec![grouped(it.len() as u64), it[0].cause.clone()]);
        let not_played =
            if unused.is_empty() { String::new() } else { format!("\n{}", table(&[">Count", "Not played"], causes)) };
        printable(&(table(&["Sheet", "Read as", ">Known", ">New"], self.tables.iter().map(row)) + &not_played))
    }
}
