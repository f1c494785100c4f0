//! Some proposals, such as token costs and pay, have no effect inside a battle. Their changes are listed beside each
//! Pokémon's score.

use std::sync::Arc;

use crate::error::{Findings, Problem};
use crate::files::names::Name;
use crate::files::{Fields, Item, Node};
use crate::scenario::Build;
use crate::stats::Interval;

const EVERYONE: &str = "all";

#[derive(Clone, Debug, PartialEq)]
pub struct OutsideRow {
    pub what: String,
    pub pokemon: Option<String>,
    /// The score is under the slate's rules, and is `None` for a Pokémon that is not in its scenarios.
    pub score: Option<Interval>,
    /// The earlier figure is `None` where the proposal does not say.
    pub before: Option<String>,
    pub after: String,
}

/// These costs give a price for each rarity from 1, before and after.
#[derive(Clone, Debug)]
struct RarityCosts {
    what: String,
    before: Vec<String>,
    after: Vec<String>,
    /// The prices apply to these sets, or to every set that has a rarity if there are none.
    only: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Outside {
    listed: Vec<OutsideRow>,
    by_rarity: Vec<RarityCosts>,
}

fn figure(node: &Node) -> Result<String, Problem> {
    match &node.item {
        Item::Number(text) | Item::Text(text) => Ok(text.clone()),
        _ => Err(node.must_be("a number or text")),
    }
}

fn read_row(node: &Node, findings: &mut Findings) -> Option<OutsideRow> {
    let fields = node.fields(&["what", "pokemon", "before", "after"], findings)?;
    let (pokemon, before) = (fields.read("pokemon", findings, figure), fields.read("before", findings, figure));
    let [what, after] = ["what", "after"].map(|key| findings.keep(fields.require(key).and_then(figure)));
    Some(OutsideRow { what: what?, pokemon, score: None, before, after: after? })
}

fn read_costs(node: &Node, findings: &mut Findings) -> Option<RarityCosts> {
    let fields = node.fields(&["what", "before", "after", "pokemon"], findings)?;
    let figures = |node: &Node| node.list().iter().map(figure).collect::<Result<Vec<_>, _>>();
    let [before, after] = ["before", "after"].map(|key| findings.keep(fields.require(key).and_then(figures)));
    let only =
        fields.read("pokemon", findings, figures).unwrap_or_default().iter().map(|name| Name::new(name)).collect();
    let costs = RarityCosts {
        what: findings.keep(fields.require("what").and_then(figure))?,
        before: before?,
        after: after?,
        only,
    };
    if costs.before.len() != costs.after.len() {
        findings.error(node.place.problem("`before` and `after` must each have one price for each rarity"));
    }
    Some(costs)
}

impl Outside {
    /// Reads an item's `outside` and `rarity_costs`, or returns `None` if it has neither key.
    pub fn read(item: Fields<'_>, findings: &mut Findings) -> Option<Self> {
        item.get("outside").or(item.get("rarity_costs"))?;
        let each = |key| item.get(key).map(Node::list).unwrap_or_default();
        let listed = each("outside").iter().filter_map(|node| read_row(node, findings)).collect();
        Some(Self {
            listed,
            by_rarity: each("rarity_costs").iter().filter_map(|node| read_costs(node, findings)).collect(),
        })
    }

    /// Returns the names that the proposal gives and no set has.
    pub fn unknown_names(&self, builds: &[&Arc<Build>]) -> Vec<String> {
        let listed =
            self.listed.iter().filter_map(|row| row.pokemon.as_deref()).filter(|name| *name != EVERYONE).map(Name::new);
        let named = listed.chain(self.by_rarity.iter().flat_map(|costs| costs.only.clone()));
        named.filter(|name| !builds.iter().any(|build| is_called(build, name))).map(|name| name.to_string()).collect()
    }

    /// Lists what changes. `score_of` gives the score of the set with some label, under the slate's rules.
    pub fn rows(&self, builds: &[&Arc<Build>], score_of: &dyn Fn(&str) -> Option<Interval>) -> Vec<OutsideRow> {
        let for_build = |row: &OutsideRow, build: &Build| {
            let score = score_of(build.label.as_str());
            OutsideRow { pokemon: Some(build.label.to_string()), score, ..row.clone() }
        };
        let mut rows = Vec::new();
        for row in &self.listed {
            let is_meant = |build: &&&Arc<Build>| {
                row.pokemon.as_deref().is_some_and(|name| name == EVERYONE || is_called(build, &Name::new(name)))
            };
            let meant: Vec<OutsideRow> = builds.iter().filter(is_meant).map(|build| for_build(row, build)).collect();
            rows.extend(if meant.is_empty() { vec![row.clone()] } else { meant });
        }
        for costs in &self.by_rarity {
            let prices = costs.before.iter().zip(&costs.after);
            for (rarity, (before, after)) in (1..).zip(prices) {
                let what = format!("{}, rarity {rarity}", costs.what);
                let row =
                    OutsideRow { what, pokemon: None, score: None, before: Some(before.clone()), after: after.clone() };
                let is_meant = |build: &Build| {
                    build.rarity == Some(rarity)
                        && (costs.only.is_empty() || costs.only.iter().any(|name| is_called(build, name)))
                };
                let meant: Vec<OutsideRow> =
                    builds.iter().filter(|build| is_meant(build)).map(|build| for_build(&row, build)).collect();
                rows.extend(if meant.is_empty() { vec![row] } else { meant });
            }
        }
        rows
    }
}

fn is_called(build: &Build, name: &Name) -> bool {
    build.label == *name || build.species_name == *name
}
