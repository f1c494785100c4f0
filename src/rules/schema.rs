//! The schema holds the rule keys of `data/rules/keys.toml`, and checks a value against its key.

use std::sync::{Arc, LazyLock};

use super::{Need, Value};
use crate::dex::{Layer, SizeKey, Table, TableKind, TableSpec, Type};
use crate::error::{Findings, Problem};
use crate::expression::Expression;
use crate::files::names::{self, Named};
use crate::files::{Fields, Item, Location, Node, NotANumber, Source};
use crate::ratio::Ratio;

/// A status meter counts this many steps to a percent.
pub const METER_STEPS: i16 = 300;
const MAX_LIST: usize = 200;

#[rustfmt::skip]
const FIELDS: [&str; 20] = [
    "default", "about", "unit", "whole", "number", "choices", "formula", "tables", "bans", "moves", "length",
    "rising", "rungs_of", "meter", "optional", "by_type", "when", "or_when", "needs", "compiled",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyId(pub(super) usize);

#[derive(Clone, Debug)]
pub enum Kind {
    Switch,
    Whole(i64, i64),
    Number(Ratio, Ratio),
    Choice(Vec<String>),
    Formula,
    Tables(TableKind),
    Bans(TableKind),
    MoveName,
}

/// A prerequisite lists the settings of another key under which a key has an effect.
#[derive(Clone, Debug)]
pub struct Prerequisite {
    pub key: String,
    pub values: Vec<String>,
    pub among: bool,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: String,
    pub about: String,
    pub unit: String,
    pub kind: Kind,
    pub default: Value,
    pub length: Option<(usize, usize)>,
    pub rising: bool,
    meter: bool,
    pub rungs_of: Option<String>,
    pub optional: bool,
    pub by_type: bool,
    pub when: Option<Prerequisite>,
    /// Any of these other settings also gives the key an effect.
    pub or_when: Vec<Prerequisite>,
    pub needs: Option<Need>,
    pub compiled: bool,
}

pub struct Schema {
    keys: Vec<Key>,
    by_name: rustc_hash::FxHashMap<String, KeyId>,
}

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema::load().expect("keys.toml is valid; every test loads it"));

impl Schema {
    pub fn get() -> &'static Self {
        &SCHEMA
    }

    fn load() -> Result<Self, Problem> {
        let root = Node::parse(&Source::inline("keys.toml", include_str!("../../data/rules/keys.toml")))?;
        let mut keys = Vec::new();
        for entry in root.entries()? {
            if entry.entries()?.iter().any(|field| field.key == "default") {
                keys.push(Key::load(entry.key.clone(), entry, &[])?);
                continue;
            }
            let (members, shared): (Vec<_>, Vec<_>) =
                entry.entries()?.iter().partition(|member| member.entries().is_ok());
            for member in members {
                keys.push(Key::load(format!("{}.{}", entry.key, member.key), member, &shared)?);
            }
        }
        keys.extend(SizeKey::all().iter().enumerate().map(|(place, size)| Key::of_size(place, size)));
        Ok(Self {
            by_name: keys.iter().enumerate().map(|(place, key)| (key.name.clone(), KeyId(place))).collect(),
            keys,
        })
    }

    pub fn keys(&self) -> impl Iterator<Item = (KeyId, &Key)> {
        self.keys.iter().enumerate().map(|(index, key)| (KeyId(index), key))
    }

    pub fn find(&self, name: &str) -> Option<KeyId> {
        self.by_name.get(name).copied()
    }

    pub fn section<'a>(&'a self, section: &'a str) -> impl Iterator<Item = KeyId> + 'a {
        self.keys().filter(move |(_, key)| key.section() == Some(section)).map(|(id, _)| id)
    }
}

impl KeyId {
    pub fn key(self) -> &'static Key {
        &Schema::get().keys[self.0]
    }
}

impl Prerequisite {
    fn read(text: &str) -> Option<Self> {
        let (key, values) = text.split_once('=')?;
        let values = values.split('|').map(|value| value.trim().to_owned()).collect();
        Some(Self { key: key.trim_end_matches('!').trim().to_owned(), values, among: !key.ends_with('!') })
    }
}

fn kind_of(fields: Fields<'_>) -> Result<Kind, Problem> {
    let bounds = |node: &Node| Ok::<_, Problem>((node.list()[0].number()?, node.list()[1].number()?));
    Ok(match ["whole", "number", "choices", "tables", "bans", "formula", "moves"].map(|field| fields.get(field)) {
        [Some(range), ..] => bounds(range).map(|(low, high)| Kind::Whole(low.floor(), high.floor()))?,
        [_, Some(range), ..] => bounds(range).map(|(low, high)| Kind::Number(low, high))?,
        [_, _, Some(words), ..] => Kind::Choice(words.list().iter().flat_map(Node::text).map(str::to_owned).collect()),
        [.., Some(kind), _, _, _] => Kind::Tables(kind.choice()?),
        [.., Some(kind), _, _] => Kind::Bans(kind.choice()?),
        [.., Some(_), _] => Kind::Formula,
        [.., Some(_)] => Kind::MoveName,
        _ => Kind::Switch,
    })
}

impl Key {
    fn load(name: String, node: &Node, shared: &[&Node]) -> Result<Self, Problem> {
        let mut findings = Findings::default();
        let fields = node.fields(&FIELDS, &mut findings).filter(|_| findings.error_count() == 0);
        let fields = fields.ok_or_else(|| node.must_be("a key's description"))?;
        let field = |name: &str| fields.get(name).or_else(|| shared.iter().copied().find(|node| node.key == name));
        let text = |name: &str| field(name).map(Node::text).transpose();
        let bound = |node: &Node, index: usize| node.list()[index].whole(0..=u16::MAX).map(usize::from);
        let length = field("length").map(|node| Ok::<_, Problem>((bound(node, 0)?, bound(node, 1)?))).transpose()?;
        let rungs_of = text("rungs_of")?.map(str::to_owned);
        let mut key = Self {
            name,
            about: fields.require("about")?.text()?.to_owned(),
            unit: text("unit")?.unwrap_or_default().to_owned(),
            kind: kind_of(fields)?,
            default: Value::None,
            length: length.or(rungs_of.as_ref().map(|_| (1, MAX_LIST))),
            rising: field("rising").is_some(),
            meter: field("meter").is_some(),
            rungs_of,
            optional: field("optional").is_some(),
            by_type: field("by_type").is_some(),
            when: text("when")?.and_then(Prerequisite::read),
            or_when: field("or_when")
                .into_iter()
                .flat_map(Node::list)
                .flat_map(Node::text)
                .filter_map(Prerequisite::read)
                .collect(),
            needs: text("needs")?.map(|need| Need::read(need, &node.place)).transpose()?,
            compiled: field("compiled").is_some(),
        };
        key.default = key.read(fields.require("default")?, &Location::BuiltIn("".into()))?;
        Ok(key)
    }

    /// A size that differs by generation is `none` by default, which leaves each generation its own.
    fn of_size(place: usize, SizeKey { table, size, entries, varies }: &SizeKey) -> Self {
        let (low, high) = size.unit.range();
        let (kind, default) = match size.unit.is_whole() {
            true => (Kind::Whole(low, high), Value::Whole(size.default.floor())),
            false => (Kind::Number(low.into(), high.into()), Value::Number(size.default)),
        };
        let others = if entries.len() > 1 { " and its kin" } else { "" };
        let by_generation = if *varies { "; none is the generation's own" } else { "" };
        Self {
            name: size.key.clone(),
            about: format!("{}{others}: the N of `{}`{by_generation}", entries[0], size.clause),
            unit: size.unit.name().to_owned(),
            kind,
            default: if *varies { Value::None } else { default },
            length: None,
            rising: false,
            meter: false,
            rungs_of: None,
            optional: *varies,
            by_type: false,
            when: None,
            or_when: Vec::new(),
            needs: Some(Need::Size(place)),
            compiled: *table != Table::Conditions,
        }
    }

    /// Returns what the data says of a key that is one of its sizes.
    pub fn size(&self) -> Option<&'static SizeKey> {
        if let Some(Need::Size(place)) = self.needs { SizeKey::all().get(place) } else { None }
    }

    pub fn section(&self) -> Option<&str> {
        self.name.split_once('.').map(|(section, _)| section)
    }

    /// Returns the limits of a number, or of each number in a list.
    pub fn range(&self) -> Option<(Ratio, Ratio)> {
        match self.kind {
            Kind::Whole(low, high) => Some((low.into(), high.into())),
            Kind::Number(low, high) => Some((low, high)),
            _ => None,
        }
    }

    /// Puts the allowed values in words.
    pub fn allowed(&self) -> String {
        let one = self.one_allowed();
        let many = match (&self.rungs_of, self.length) {
            (Some(bounds), _) => format!("a list one longer than `{bounds}`, each {one}"),
            (None, Some((least, most))) if least == most => format!("a list of {least}, each {one}"),
            (None, Some((least, most))) => format!("a list of {least} to {most}, each {one}"),
            (None, None) => one,
        };
        format!(
            "{}{many}{}",
            if self.by_type { "for each type, " } else { "" },
            if self.optional { ", or \"none\"" } else { "" }
        )
    }

    pub fn one_allowed(&self) -> String {
        match &self.kind {
            Kind::Switch => "true or false".to_owned(),
            Kind::Whole(low, high) => format!("a whole number from {low} to {high}"),
            Kind::Number(low, high) => format!("a number from {low} to {high}"),
            Kind::Choice(words) => words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" or "),
            Kind::Formula => "a formula (docs/formulas.md)".to_owned(),
            Kind::Tables(_) => "a file's path, its description (docs/league.md), or a list of those".to_owned(),
            Kind::Bans(kind) => format!("the name of one {}, with a minus sign before it to lift a ban", kind.noun()),
            Kind::MoveName => "a move's name".to_owned(),
        }
    }

    /// Checks a value. Paths are relative to `file`.
    pub fn read(&self, node: &Node, file: &Location) -> Result<Value, Problem> {
        if self.optional
            && matches!(&node.item, Item::Text(text) if ["none", "off"].contains(&names::key(text).as_str()))
        {
            return Ok(Value::None);
        }
        if !self.by_type {
            return self.read_list(node, file);
        }
        let entries = node.entries().map_err(|_| self.refusal(node, &self.allowed()))?;
        let entry = |entry: &Node| Ok((Type::read(&entry.key, "type", &entry.place)?, self.read_list(entry, file)?));
        entries.iter().map(entry).collect::<Result<_, _>>().map(Value::ByType)
    }

    fn read_list(&self, node: &Node, file: &Location) -> Result<Value, Problem> {
        let Some((least, most)) = self.length else { return self.read_one(node, file) };
        if !matches!((&node.item, &self.kind), (Item::List(_), _) | (Item::Text(_), Kind::Bans(_))) {
            return Err(self.refusal(node, &self.allowed()));
        }
        let items = node.list();
        if !(least..=most).contains(&items.len()) {
            return Err(node.place.problem(format!(
                "`{}` has {} items, and must be {}",
                self.name,
                items.len(),
                self.allowed()
            )));
        }
        let items: Vec<Value> = items.iter().map(|item| self.read_one(item, file)).collect::<Result<_, _>>()?;
        if self.rising && !items.is_sorted_by(|a, b| a.number() < b.number()) {
            return Err(node.place.problem(format!("each item of `{}` must be above the one before it", self.name)));
        }
        Ok(Value::List(items))
    }

    fn read_one(&self, node: &Node, file: &Location) -> Result<Value, Problem> {
        let refusal = || self.refusal(node, &self.allowed());
        match &self.kind {
            Kind::Switch => node.switch().map(Value::Switch).map_err(|_| refusal()),
            Kind::Whole(low, high) => {
                let whole = self.number(node)?.whole().filter(|whole| (low..=high).contains(&whole));
                whole.map(Value::Whole).ok_or_else(refusal)
            }
            Kind::Number(low, high) => {
                let number =
                    Some(self.number(node)?).filter(|number| (low..=high).contains(&number)).ok_or_else(refusal)?;
                if self.meter && (number * METER_STEPS).whole().is_none() {
                    return Err(self.refusal(node, "a whole number of hundredths or thirds of a percent"));
                }
                Ok(Value::Number(number))
            }
            Kind::Choice(words) => {
                let text = node.text().map_err(|_| refusal())?;
                let unknown = || {
                    names::unknown(
                        &node.place,
                        &format!("`{}` value", self.name),
                        text,
                        words.iter().map(String::as_str),
                    )
                };
                let as_formula = self.name.strip_suffix(".formula").filter(|_| text.contains(['+', '*', '/', '(']));
                let misplaced = |section| unknown().help(format!("an expression goes in `formulas.{section}`"));
                let found = words.iter().find(|word| names::same(word, text));
                found.cloned().map(Value::Word).ok_or_else(|| as_formula.map_or_else(unknown, misplaced))
            }
            Kind::Formula => {
                let (Item::Number(text) | Item::Text(text)) = &node.item else { return Err(refusal()) };
                Expression::parse(&self.name, text, &node.place).map(|it| Value::Formula(Arc::new(it)))
            }
            Kind::Tables(_) if node.list().is_empty() => Ok(Value::None),
            Kind::Tables(kind) => {
                let layer = |table| TableSpec::read(*kind, table, file).map(|spec| Layer::Table(Arc::new(spec)));
                node.list().iter().map(layer).collect::<Result<_, _>>().map(Value::Layers)
            }
            Kind::MoveName | Kind::Bans(_) => Ok(Value::Word(node.text().map_err(|_| refusal())?.to_owned())),
        }
    }

    /// Reads a number, which may have a `%` sign if the key is in percent.
    fn number(&self, node: &Node) -> Result<Ratio, Problem> {
        let (Item::Number(text) | Item::Text(text)) = &node.item else {
            return Err(self.refusal(node, &self.allowed()));
        };
        if self.unit == "factor" && text.trim_start().starts_with('+') {
            return Err(self.refuse_bonus(node, text.trim()));
        }
        let digits = if self.unit.starts_with("percent") { text.trim_end_matches('%') } else { text };
        digits.parse().map_err(|error| match error {
            NotANumber::Malformed | NotANumber::TooLarge => self.refusal(node, &self.allowed()),
            error => node.place.problem(format!("`{}`: {text} {error}", self.name)),
        })
    }

    /// `+3` reads as a flat bonus, and would be played as three times.
    fn refuse_bonus(&self, node: &Node, text: &str) -> Problem {
        let problem = node.place.problem(format!("`{}` is a factor, and `{text}` looks like a flat bonus", self.name));
        let flat = self.size().and_then(|SizeKey { table, size, entries, .. }| {
            let (tests, kind) = (size.clause.strip_prefix("power N")?, TableKind::find(&table.to_string())?);
            Some(format!("for that, write {}.\"{}\".effects = \"bap {text}{tests}\"", kind.noun(), entries[0]))
        });
        problem.help(flat.unwrap_or_else(|| "write a factor without a sign, as in 1.5".to_owned()))
    }

    fn refusal(&self, node: &Node, allowed: &str) -> Problem {
        let problem = Node { key: self.name.clone(), ..node.clone() }.must_be(allowed);
        if self.unit.is_empty() { problem } else { problem.help(format!("its unit is {}", self.unit)) }
    }
}
