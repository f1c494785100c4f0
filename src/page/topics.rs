//! A topic is a rule or an entry, found by its plain name, with the values of it that a proposal can change.

use std::sync::Arc;

use serde::Serialize;

use super::cells;
use super::query::{Fit, Query};
use crate::dex::{Catalog, CellChange, Condition, Entry, SizeKey, Table, TableKind, Type, Weather};
use crate::error::Place;
use crate::files::Node;
use crate::files::names::{Named, some_of};
use crate::matchup::formula::Grade;
use crate::report::text::change_words::as_played;
use crate::rules::{KeyId, Kind, League, Origin, Schema, Value};
use crate::sorting::SortOnce;
use crate::vote::EntryChange;

const MOST_FOUND: usize = 30;
const ENTRY_KINDS: [TableKind; 5] =
    [TableKind::Moves, TableKind::Species, TableKind::Abilities, TableKind::Items, TableKind::Types];

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Topic {
    kind: &'static str,
    name: String,
    about: String,
    values: Vec<RuleValue>,
    /// An entry is banned by this key, with its name as the value.
    ban: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct RuleValue {
    pub key: String,
    /// The name stands alone, and the aspect under its topic's name.
    pub name: String,
    pub aspect: String,
    pub meaning: String,
    pub allowed: String,
    pub present: String,
    pub unit: String,
    pub origin: String,
    pub choices: Vec<String>,
    pub is_number: bool,
}

/// These are all that the pickers offer.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Names {
    species: Vec<String>,
    moves: Vec<String>,
    abilities: Vec<String>,
    items: Vec<String>,
    natures: Vec<String>,
    types: Vec<String>,
    weathers: Vec<String>,
    burns: Vec<String>,
    statuses: Vec<String>,
    /// Each guideline has its id, and what it asks for.
    guidelines: Vec<[String; 2]>,
}

/// An endowment is what a species has of its own.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Endowment {
    name: String,
    abilities: Vec<String>,
    moves: Vec<String>,
}

impl Names {
    pub fn of(league: &Arc<League>) -> Self {
        fn all<T: Send + 'static>(catalog: &Catalog<T>) -> Vec<String> {
            catalog.names().map(str::to_owned).collect()
        }
        let (dex, guidelines) = (&league.dex, league.set.guidelines.list.iter());
        Self {
            species: all(&dex.species),
            moves: all(&dex.moves),
            abilities: all(&dex.abilities),
            items: all(&dex.items),
            natures: all(&dex.natures),
            types: Type::every().map(|it| it.to_string()).collect(),
            weathers: Weather::every().map(|it| it.to_string()).collect(),
            burns: Grade::every().map(|it| it.to_string()).collect(),
            statuses: Condition::every().map(|it| it.to_string()).collect(),
            guidelines: guidelines.map(|it| [it.id.clone(), format!("{}: {}", plain(&it.id), it.range())]).collect(),
        }
    }
}

impl Endowment {
    pub fn of(name: &str, league: &Arc<League>) -> Option<Self> {
        let species = league.dex.species.get(name)?;
        let abilities = species.abilities.iter().chain(&species.hidden_ability).cloned().collect();
        let moves = league.dex.movepool(species).iter().map(ToString::to_string).collect();
        Some(Self { name: species.name.to_string(), abilities, moves })
    }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Turns `crit.multi_hit` into "Crit: multi hit".
pub fn plain(key: &str) -> String {
    capitalized(&key.replacen('.', ": ", 1).replace(['_', '.', '-'], " "))
}

enum Found<'l> {
    Rule(KeyId),
    Entry(TableKind, &'l str),
}

/// Lists the best matches first.
pub fn find(words: &str, league: &Arc<League>) -> Vec<Topic> {
    let query = Query::new(words);
    // The size of a move, an ability or an item is offered under that entry.
    let is_offered = |id: KeyId| {
        let is_of_entry = id.key().size().is_some_and(|size| size.table != Table::Conditions);
        league.set.is_in_force(id) && !EntryChange::stands_for(id) && !is_of_entry
    };
    let rules = Schema::get().keys().filter(|&(id, _)| is_offered(id));
    let rules = rules.filter_map(|(id, key)| Some((query.fit(&key.name, &key.about)?, Found::Rule(id))));
    let entries =
        ENTRY_KINDS.into_iter().flat_map(|kind| cells::names(kind, league).into_iter().map(move |it| (kind, it)));
    let entries = entries.filter_map(|(kind, name)| Some((query.fit(name, "")?, Found::Entry(kind, name))));
    let mut found: Vec<_> = rules.chain(entries).collect();
    found.order_by_key(|(fit, _)| *fit);
    if found.first().is_some_and(|(best, _)| *best < Fit::Loose) {
        found.retain(|(fit, _)| *fit < Fit::Loose);
    }
    found.into_iter().take(MOST_FOUND).map(|(_, found)| topic(&found, league)).collect()
}

fn topic(found: &Found<'_>, league: &Arc<League>) -> Topic {
    match *found {
        Found::Rule(id) => {
            let (name, about) = (plain(&id.key().name), id.key().about.replace('`', ""));
            let of_types = Type::every().map(|kind| of_key(id, Some(kind), league));
            let values = if id.key().by_type { of_types.collect() } else { vec![of_key(id, None, league)] };
            Topic { kind: "rule", name, about, values, ban: None }
        }
        Found::Entry(kind, name) => {
            let sizes = cells::entry(kind, name, league).map(|entry| sizes(entry, league)).unwrap_or_default();
            let ban = Some(format!("ban.{kind}")).filter(|key| Schema::get().find(key).is_some());
            let values = [cells::values(kind, name, league), sizes].concat();
            Topic { kind: kind.noun(), name: name.to_owned(), about: String::new(), values, ban }
        }
    }
}

fn sizes(entry: &Entry, league: &Arc<League>) -> Vec<RuleValue> {
    let ids: std::collections::BTreeSet<KeyId> =
        entry.sizes.iter().filter_map(|it| Schema::get().find(&it.key)).collect();
    ids.into_iter().map(|id| of_key(id, None, league)).collect()
}

/// Describes any key that a change can have, unless the league does not know it.
pub fn describe(key: &str, league: &Arc<League>) -> Option<RuleValue> {
    let (schema, (parent, last)) = (Schema::get(), key.rsplit_once('.').unwrap_or_default());
    if let Some(id) = schema.find(key) {
        return Some(of_key(id, None, league));
    }
    if let Some(id) = schema.find(parent).filter(|id| id.key().by_type) {
        return Some(of_key(id, Some(Type::find(last)?), league));
    }
    let kind = CellChange::kind_of(key.split('.').next()?)?;
    let cell = CellChange::read(kind, key, &Node::of_text(key, &Place::named(key), "0")).ok()?;
    let column = format!(".{}", cell.column);
    cells::values(kind, &cell.name, league).into_iter().find(|value| value.key.ends_with(&column))
}

fn of_key(id: KeyId, of_type: Option<Type>, league: &League) -> RuleValue {
    let (key, setting) = (id.key(), league.set.setting(id));
    let present = match (as_played(id, &setting.value, &league.set), of_type) {
        (Value::ByType(values), Some(kind)) => values.get(&kind).cloned().unwrap_or(Value::None),
        (value, _) => value,
    };
    let name = key.name.clone() + &of_type.map(|kind| format!(".{kind}").to_lowercase()).unwrap_or_default();
    let choices = match &key.kind {
        Kind::Choice(words) if key.length.is_none() => {
            words.iter().cloned().chain(key.optional.then(|| "none".into())).collect()
        }
        Kind::Switch => vec!["true".to_owned(), "false".to_owned()],
        _ => Vec::new(),
    };
    let origin = match setting.origin {
        _ if league.set.is_built_in_formula(id) => "the built-in formula",
        _ if key.size().is_some() && setting.value == key.default => cells::GAMES,
        Origin::Stated => "the league's text",
        Origin::League => cells::TABLES,
        Origin::Assumed => cells::ASSUMED,
        Origin::Custom => "your rule file",
    };
    let aspect = of_type.map(|kind| kind.to_string()).or(key.size().map(|_| "Size of its effect".to_owned()));
    let of_size = |size: &SizeKey| {
        let owners: Vec<String> = size.entries.iter().map(ToString::to_string).collect();
        format!("The size of the effect of {}, which is the N in “{}”", some_of(&owners), size.size.clause)
    };
    RuleValue {
        name: plain(&name),
        aspect: aspect.unwrap_or_else(|| plain(&name)),
        key: name,
        meaning: key.size().map_or_else(|| key.about.replace('`', ""), of_size),
        allowed: if of_type.is_some() { key.one_allowed() } else { key.allowed() }.replace('`', ""),
        present: present.to_string(),
        unit: key.unit.clone(),
        origin: origin.to_owned(),
        choices,
        is_number: key.range().is_some() && key.length.is_none(),
    }
}
