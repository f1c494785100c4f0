//! An ability, an item or a type's perk takes a league's effects in the place of its own.

use std::sync::Arc;

use super::{Reading, Refusal, Standing, TableKind, Tabled};
use crate::dex::notation::Notation;
use crate::dex::{Entry, Table, Tier};

impl Tabled for Entry {
    fn name(&self) -> &Arc<str> {
        &self.name
    }

    fn standing(&mut self) -> &mut Standing {
        &mut self.standing
    }

    fn blank(name: &str) -> Self {
        Self { missing: Some("its effect, which the league's table has only in words".to_owned()), ..Self::named(name) }
    }

    fn take(&mut self, column: &str, Reading { kind, row, .. }: Reading<'_>) -> Result<(), Refusal> {
        let standing = self.standing.clone();
        let mut entry = Self { flags: self.flags, item: self.item, standing, ..Self::named(&self.name) };
        let table = if kind == TableKind::Items { Table::Items } else { Table::Abilities };
        Notation::of_league(row.place).apply(row.text(column).unwrap_or_default(), table, &mut entry)?;
        let suppression = entry.hooks.iter().find(|hook| hook.tier() == Tier::Suppression);
        if let Some(hook) = suppression.filter(|_| kind == TableKind::Types) {
            return Err(row.place.problem(format!("`{hook}` is for an ability or an item, and not for a type")).into());
        }
        *self = entry;
        Ok(())
    }

    /// One whose effects are prose is added all the same, so that a set with it is told what is missing.
    fn complete(&mut self, taken: &[&str]) -> Result<(), &'static str> {
        if taken.is_empty() && self.standing.assumed.is_empty() { Err("effects") } else { Ok(()) }
    }
}
