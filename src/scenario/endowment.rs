//! A set can ask for what its species is endowed with: its whole movepool, and its own abilities.
//!
//! Nobody chose those one by one, so what cannot be played is no fault. One warning names it all.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::build::{MAX_ABILITIES, MAX_MOVES};
use super::{MoveChoice, Scenario};
use crate::dex::{Entry, Species};
use crate::error::{Findings, Place, Problem};
use crate::files::{Node, names};
use crate::rules::{League, OwnAbilities};

pub const WHOLE_POOL: &str = "all";
pub const OWN: &str = "own";

/// Says whether a value is this one word.
pub fn says(node: Option<&Node>, word: &str) -> bool {
    matches!(node.map(Node::list), Some([only]) if only.text().is_ok_and(|text| names::same(text, word)))
}

pub fn whole_pool(
    species: &Species,
    league: &League,
    place: &Place,
    unplayed: &mut Vec<String>,
) -> Result<Vec<MoveChoice>, Problem> {
    let mut moves = Vec::new();
    for text in league.dex.movepool(species).into_iter().take(MAX_MOVES) {
        let choice = MoveChoice::read(text, species.types, league, place).ok();
        unplayed.extend(choice.as_ref().is_none_or(|it| it.data.missing.is_some()).then(|| text.to_owned()));
        moves.extend(choice);
    }
    let lacking = place.problem(format!("{} has no movepool that can be played", species.name));
    Some(moves).filter(|it| !it.is_empty()).ok_or(lacking.help("list its moves, or give `tables.movepools`"))
}

pub fn own_abilities(species: &Species, league: &League, unplayed: &mut Vec<String>) -> Vec<Arc<Entry>> {
    let count = match league.rules.own_abilities {
        OwnAbilities::None => 0,
        OwnAbilities::First => 1,
        OwnAbilities::Ordinary => species.abilities.len(),
        OwnAbilities::All => MAX_ABILITIES,
    };
    let mut abilities: Vec<Arc<Entry>> = Vec::new();
    for (place, name) in species.abilities.iter().chain(&species.hidden_ability).take(count).enumerate() {
        let entry = league.dex.abilities.get(name).filter(|_| place < MAX_ABILITIES);
        unplayed.extend(entry.is_none_or(|it| it.missing.is_some()).then(|| name.clone()));
        abilities.extend(entry.filter(|it| !abilities.contains(it)).cloned());
    }
    abilities
}

impl Scenario {
    pub fn warn_of_unplayed(&self, findings: &mut Findings) {
        let builds = self.lineups.builds();
        let names: BTreeSet<&str> = builds.iter().flat_map(|build| &build.unplayed).map(String::as_str).collect();
        if !names.is_empty() {
            let names = Vec::from_iter(names).join(", ");
            let cause =
                format!("of the species' own moves and abilities, these are left out or played in part: {names}");
            findings.warn(self.files[0].place.problem(cause));
        }
    }
}
