//! A movepool table has a row for each species with its moves in one cell, or a row for each of its moves.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Layer, Omission, Outcome, Reason, TableKind, TableSpec};
use crate::dex::{Dex, Species};
use crate::error::{Findings, Problem};
use crate::files::{Row, says_none};

impl Dex {
    /// Replaces the movepool of each species that the table names.
    pub(super) fn lay_movepools(&mut self, layer: &Layer, findings: &mut Findings) -> Option<Outcome> {
        let Layer::Table(spec) = layer else { return None };
        let table = spec.open(TableKind::Movepools, findings)?;
        let (mut pools, mut outcome) = (IndexMap::<Arc<str>, Vec<String>>::new(), Outcome::default());
        for row in table.rows() {
            if findings.has_had_enough() {
                break;
            }
            match self.owner_of(spec, row) {
                Ok(name) => self.add_moves(pools.entry(name.clone()).or_default(), row, &mut |move_name, problem| {
                    let cell = Some(("moves", move_name.to_owned()));
                    let omission = Omission { reason: Reason::Idle, entry: name.to_string(), cell, problem };
                    outcome.omit(spec, omission, true, findings);
                }),
                Err(omission) => {
                    let is_fault = omission.reason == Reason::Incomplete || spec.needs_names();
                    outcome.omit(spec, *omission, is_fault, findings);
                }
            }
        }
        outcome.changed = pools.len();
        for (name, pool) in pools {
            Arc::make_mut(&mut self.species).amend(&name, |species: &mut Species| species.own_movepool = pool.into());
        }
        Some(outcome)
    }

    fn owner_of(&self, spec: &TableSpec, row: Row<'_>) -> Result<Arc<str>, Box<Omission>> {
        let name = spec.renamed(spec.name_in(TableKind::Movepools, row)?);
        let unknown =
            |problem| Box::new(Omission { reason: Reason::Incomplete, entry: name.to_owned(), cell: None, problem });
        self.species.find(name, row.place).map(|species| species.name.clone()).map_err(unknown)
    }

    /// A move keeps its option, as in `Hidden Power [Ice]`.
    fn add_moves(&self, pool: &mut Vec<String>, row: Row<'_>, refuse: &mut dyn FnMut(&str, Problem)) {
        let listed = row.text("moves").unwrap_or_default().split(['/', ',', ';', '|', '\n']).map(str::trim);
        for text in listed.filter(|text| !says_none(text)) {
            let (name, option) = text.split_at(text.find(['(', '[']).unwrap_or(text.len()));
            match self.moves.find(name, row.place).map(|data| format!("{} {option}", data.name).trim().to_owned()) {
                Ok(choice) if pool.contains(&choice) => {}
                Ok(choice) => pool.push(choice),
                Err(problem) => refuse(text, problem),
            }
        }
    }
}
