//! A roster can be described in place of listed. Each of its species knows its whole movepool and has its own abilities.

use std::sync::Arc;

use super::endowment::{self, OWN, WHOLE_POOL};
use crate::dex::{Species, Type, Types};
use crate::error::{Findings, Place};
use crate::files::names::{named_enum, some_of};
use crate::files::{Item, Node};
use crate::rules::League;

const KEYS: [&str; 5] = ["from", "fully_evolved", "legendaries", "types", "also"];

named_enum! {
    /// The origin says which species a description starts from.
    #[derive(Default)]
    enum Origin {
        #[default]
        Generation,
        Tables,
    }
}

/// A filter keeps the species of some kinds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    /// An empty set keeps every type.
    pub types: Types,
    pub is_without_legendaries: bool,
}

impl Filter {
    pub fn keeps(self, species: &Species) -> bool {
        (self.types.is_empty() || !self.types.is_disjoint(species.types))
            && !(self.is_without_legendaries && species.is_legendary)
    }

    /// A filter that keeps everyone has no words.
    pub fn in_words(self) -> Option<String> {
        let types: Vec<String> = self.types.iter().map(|kind| kind.to_string()).collect();
        let types = (!types.is_empty()).then(|| format!("{} types only", some_of(&types)));
        let parts = types.into_iter().chain(self.is_without_legendaries.then(|| "no legendaries".to_owned()));
        parts.reduce(|first, second| format!("{first}, {second}"))
    }
}

pub fn is_description(roster: &Node) -> bool {
    matches!(roster.item, Item::Table(_))
}

/// Returns the list of sets that a description stands for.
pub fn spelled_out(roster: &Node, league: &League, findings: &mut Findings) -> Option<Node> {
    let mut species = described(roster, league, findings)?;
    let has_moves = |it: &Arc<Species>| endowment::whole_pool(it, league, &roster.place, &mut Vec::new()).is_ok();
    let lacking: Vec<String> = species.extract_if(.., |it| !has_moves(it)).map(|it| it.name.to_string()).collect();
    if !lacking.is_empty() {
        let cause = format!("the roster goes without {}, for want of moves that can be played", some_of(&lacking));
        findings.warn(roster.place.problem(cause));
    }
    Some(Node::new(&roster.key, &roster.place, Item::List(species.iter().map(|it| set(it, &roster.place)).collect())))
}

fn described<'l>(roster: &Node, league: &'l League, findings: &mut Findings) -> Option<Vec<&'l Arc<Species>>> {
    let (fields, dex) = (roster.fields(&KEYS, findings)?, &league.dex);
    let origin = fields.read("from", findings, Node::choice).unwrap_or_default();
    let [is_evolved, has_legendaries] =
        ["fully_evolved", "legendaries"].map(|key| fields.read(key, findings, Node::switch).unwrap_or(true));
    let types = fields.read("types", findings, |node| node.list().iter().map(Node::choice::<Type>).collect());
    let filter = Filter { types: types.unwrap_or_default(), is_without_legendaries: !has_legendaries };
    let is_of_origin = |species: &Species| match origin {
        Origin::Generation => !species.is_extra,
        Origin::Tables => dex.tabled_species.iter().any(|name| **name == *species.name),
    };
    let is_kept = |it: &&Arc<Species>| is_of_origin(it) && filter.keeps(it) && !(is_evolved && it.can_evolve);
    let mut species: Vec<_> = dex.species.iter().filter(is_kept).collect();
    for node in fields.get("also").map(Node::list).unwrap_or_default() {
        let found = findings.keep(node.text().and_then(|name| dex.species.find(name, &node.place)));
        species.extend(found.filter(|it| !species.contains(it)));
    }
    Some(species)
}

fn set(species: &Species, place: &Place) -> Node {
    let keys = [("species", &*species.name), ("moves", WHOLE_POOL), ("ability", OWN)];
    Node::new("this set", place, Item::Table(keys.map(|(key, text)| Node::of_text(key, place, text)).into()))
}
