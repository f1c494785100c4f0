//! A banned entry stays in the dex, so that a set which has it can still be read, and then lose it.

use std::sync::Arc;

use super::{TableKind, Tabled};
use crate::dex::{Catalog, Dex, MoveData, MoveFlag};
use crate::error::{Findings, Place};

impl Dex {
    /// Takes the names in order. A minus sign before one lifts its ban.
    pub fn ban(&mut self, kind: TableKind, names: &[String], place: &Place, findings: &mut Findings) {
        match kind {
            _ if names.is_empty() => {}
            TableKind::Moves => self.ban_moves(names, place, findings),
            TableKind::Abilities => _ = Arc::make_mut(&mut self.abilities).ban(names, place, findings),
            TableKind::Items => _ = Arc::make_mut(&mut self.items).ban(names, place, findings),
            _ => _ = Arc::make_mut(&mut self.species).ban(names, place, findings),
        }
    }

    /// Metronome must not call what no set may have.
    fn ban_moves(&mut self, names: &[String], place: &Place, findings: &mut Findings) {
        let moves = Arc::make_mut(&mut self.moves);
        for name in moves.ban(names, place, findings) {
            if *name == *MoveData::CHILL {
                findings.error(place.problem("every Pokémon can Chill").help("to forbid it, set `chill.limit = 0`"));
            }
            moves.amend(&name, |data| data.flags -= MoveFlag::Metronome);
        }
    }
}

impl<T: Tabled> Catalog<T> {
    /// Returns the entries that are banned in the end.
    fn ban(&mut self, names: &[String], place: &Place, findings: &mut Findings) -> Vec<Arc<str>> {
        let mut banned: Vec<Arc<str>> = Vec::new();
        for written in names {
            let Some(entry) = findings.keep(self.find(written, place)) else { continue };
            let (is_lifted, was_banned) = (written.starts_with('-'), banned.contains(entry.name()));
            if is_lifted && !was_banned {
                findings.warn(place.problem(format!("`{written}` lifts no ban, since {} has none", entry.name())));
            }
            banned.retain(|name| name != entry.name());
            banned.extend((!is_lifted).then(|| entry.name().clone()));
        }
        banned.iter().for_each(|name| self.amend(name, |entry| entry.standing().is_banned = true));
        banned
    }
}
