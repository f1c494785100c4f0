//! TOML is read as a tree whose every node knows its line, and whose numbers keep their exact spelling.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error_limit::MAX_ERRORS;
use super::names::{self, Named};
use super::number::{NotANumber, Number, NumberKind, Style};
use super::toml_hints::Hints;
use super::{Source, count};
use crate::error::{Findings, Place, Problem};
use crate::ratio::Ratio;
use crate::sorting::SortOnce;

#[derive(Clone, Debug)]
pub struct Node {
    /// Messages name the value by the key that it stands under.
    pub key: String,
    pub place: Place,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub enum Item {
    Text(String),
    Number(String),
    Switch(bool),
    List(Vec<Node>),
    Table(Vec<Node>),
}

struct Lines<'a> {
    place: &'a Place,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn of(source: &'a Source) -> Self {
        Self { place: &source.place, starts: source.text.match_indices('\n').map(|(end, _)| end + 1).collect() }
    }

    fn place(&self, offset: usize) -> Place {
        self.place.at_line(self.starts.partition_point(|&start| start <= offset) + 1)
    }

    fn table(&self, table: &DeTable<'_>) -> Item {
        let entries = table.iter().map(|(key, value)| self.node(key.get_ref(), key.span().start, value));
        Item::Table(entries.collect())
    }

    fn node(&self, key: &str, offset: usize, value: &Spanned<DeValue<'_>>) -> Node {
        let item = match value.get_ref() {
            DeValue::String(text) => Item::Text(text.to_string()),
            DeValue::Integer(number) => Item::Number(number.to_string()),
            DeValue::Float(number) => Item::Number(number.as_str().to_owned()),
            DeValue::Boolean(switch) => Item::Switch(*switch),
            DeValue::Datetime(date) => Item::Text(date.to_string()),
            DeValue::Array(list) => {
                Item::List(list.iter().map(|item| self.node(key, item.span().start, item)).collect())
            }
            DeValue::Table(table) => self.table(table),
        };
        Node { key: key.to_owned(), place: self.place(offset), item }
    }

    fn syntax_problem(&self, error: &toml::de::Error, hints: &Hints<'_>) -> Problem {
        let offset = error.span().map(|span| span.start);
        let place = offset.map_or(self.place.clone(), |offset| self.place(offset));
        let problem = place.problem(format!("this is not valid TOML: {}", error.message()));
        match hints.at(offset) {
            Some(hint) => problem.help(hint),
            None => problem,
        }
    }
}

impl Node {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        if source.workbook.is_some() {
            return Err(source
                .place
                .problem("this is a workbook, and a TOML file is needed")
                .help("see `asbsim import`"));
        }
        let lines = Lines::of(source);
        let table = DeTable::parse(&source.text).map_err(|error| {
            misplaced_roster(source).unwrap_or_else(|| lines.syntax_problem(&error, &Hints::new(&source.text)))
        })?;
        Ok(Self { key: String::new(), place: source.place.clone(), item: lines.table(table.get_ref()) })
    }

    /// Returns the first fault of each line that has one, where `parse` gives only the file's first.
    pub fn syntax_problems(source: &Source) -> Vec<Problem> {
        let (lines, mut errors) = (Lines::of(source), DeTable::parse_recoverable(&source.text).1);
        let line_of = |error: &toml::de::Error| error.span().and_then(|span| lines.place(span.start).line);
        errors.order_by_key(line_of);
        errors.dedup_by_key(|error| line_of(error));
        let hints = Hints::new(&source.text);
        errors.iter().take(MAX_ERRORS).map(|error| lines.syntax_problem(error, &hints)).collect()
    }

    /// Returns the top-level keys that can be made out, even in a file with faults.
    pub fn top_keys(source: &Source) -> Vec<String> {
        let text = if source.workbook.is_some() { "" } else { &source.text };
        DeTable::parse_recoverable(text).0.get_ref().keys().map(|key| key.get_ref().to_string()).collect()
    }

    /// Reads the value of a `KEY=VALUE` flag as TOML if it can, and otherwise as bare text.
    pub fn from_flag(key: &str, value: &str, place: &Place) -> Self {
        let source = Source::inline("", value.trim());
        let bare = || Self { key: key.to_owned(), place: place.clone(), item: Item::Text(source.text.clone()) };
        let parsed = DeValue::parse(&source.text).map(|value| Lines::of(&source).node(key, 0, &value));
        parsed.map_or_else(|_| bare(), |node| node.placed(place))
    }

    fn placed(self, place: &Place) -> Self {
        let all = |nodes: Vec<Self>| nodes.into_iter().map(|node| node.placed(place)).collect();
        let item = match self.item {
            Item::List(nodes) => Item::List(all(nodes)),
            Item::Table(nodes) => Item::Table(all(nodes)),
            item => item,
        };
        Self { key: self.key, place: place.clone(), item }
    }

    pub fn new(key: &str, place: &Place, item: Item) -> Self {
        Self { key: key.to_owned(), place: place.clone(), item }
    }

    pub fn of_text(key: &str, place: &Place, text: &str) -> Self {
        Self::new(key, place, Item::Text(text.to_owned()))
    }

    /// Returns this table, with each of `defaults` whose key it lacks.
    pub fn with_defaults(&self, defaults: &[&Self]) -> Self {
        let mut merged = self.clone();
        if let Item::Table(entries) = &mut merged.item {
            let lacking = defaults
                .iter()
                .filter(|default| self.entries().is_ok_and(|own| own.iter().all(|entry| entry.key != default.key)));
            entries.extend(lacking.map(|&default| default.clone()));
        }
        merged
    }

    pub fn must_be(&self, expected: &str) -> Problem {
        let found = match &self.item {
            Item::Text(text) => format!("\"{text}\""),
            Item::Number(number) => number.clone(),
            Item::Switch(switch) => switch.to_string(),
            Item::List(_) => "a list".to_owned(),
            Item::Table(_) => "a table".to_owned(),
        };
        self.place.problem(format!("`{}` must be {expected}, not {found}", self.key))
    }

    pub fn text(&self) -> Result<&str, Problem> {
        match &self.item {
            Item::Text(text) => Ok(text.trim()),
            _ => Err(self.must_be("text in quotes")),
        }
    }

    pub fn choice<T: Named>(&self) -> Result<T, Problem> {
        T::read(self.text()?, &self.key, &self.place)
    }

    pub fn switch(&self) -> Result<bool, Problem> {
        match self.item {
            Item::Switch(switch) => Ok(switch),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub fn number(&self) -> Result<Ratio, Problem> {
        let (Item::Number(text) | Item::Text(text)) = &self.item else { return Err(self.must_be("a number")) };
        text.parse().map_err(|error| self.place.problem(format!("`{}`: `{text}` {error}", self.key)))
    }

    pub fn whole<T: TryFrom<i64> + Into<i64> + Copy>(&self, allowed: RangeInclusive<T>) -> Result<T, Problem> {
        // In quotes, `1.000` may be a thousand.
        if let Item::Text(text) = &self.item
            && let Err(cause @ NotANumber::Ambiguous) = Number::parse(text, Style::Cell(NumberKind::Whole))
        {
            return Err(self.place.problem(format!("`{}`: `{text}` {cause}", self.key)));
        }
        let (low, high): (i64, i64) = ((*allowed.start()).into(), (*allowed.end()).into());
        let whole = self.number().ok().and_then(Ratio::whole).filter(|whole| (low..=high).contains(whole));
        let fitted = whole.and_then(|whole| T::try_from(whole).ok());
        fitted.ok_or_else(|| self.must_be(&format!("a whole number from {low} to {high}")))
    }

    pub fn count(&self, allowed: &RangeInclusive<u64>) -> Result<u64, Problem> {
        let (Item::Number(text) | Item::Text(text)) = &self.item else { return Err(self.must_be("a number")) };
        count::parse(text, allowed).map_err(|cause| self.place.problem(format!("`{}`: {text} {cause}", self.key)))
    }

    /// Returns the items of a list. A lone value counts as a list of one.
    pub fn list(&self) -> &[Self] {
        match &self.item {
            Item::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[Self], Problem> {
        match &self.item {
            Item::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table")),
        }
    }

    /// Returns a table's entries by key. Any key outside `known` is an error.
    pub fn fields(&self, known: &[&str], findings: &mut Findings) -> Option<Fields<'_>> {
        let entries = findings.keep(self.entries())?;
        for entry in entries.iter().filter(|entry| !known.contains(&entry.key.as_str())) {
            if findings.has_had_enough() {
                break;
            }
            findings.error(names::unknown(&entry.place, "key", &entry.key, known.iter().copied()));
        }
        Some(Fields { table: self, entries })
    }
}

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    table: &'a Node,
    entries: &'a [Node],
}

impl<'a> Fields<'a> {
    pub fn place(&self) -> &'a Place {
        &self.table.place
    }

    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&'a Node, Problem> {
        let owner = match self.table.key.as_str() {
            "" => "this file".to_owned(),
            words if words.contains(' ') => words.to_owned(),
            key => format!("`{key}`"),
        };
        self.get(key).ok_or_else(|| self.place().problem(format!("{owner} needs `{key}`")))
    }

    /// Reads an optional key. A bad value is recorded, and gives `None` like an absent one.
    pub fn read<T>(
        &self,
        key: &str,
        findings: &mut Findings,
        read: impl FnOnce(&'a Node) -> Result<T, Problem>,
    ) -> Option<T> {
        findings.keep(read(self.get(key)?))
    }
}

/// A file that is named as a roster would be, and is no TOML, was most likely given in the place of a scenario.
fn misplaced_roster(source: &Source) -> Option<Problem> {
    let path = source.location.path();
    let is_table = |ending: &std::ffi::OsStr| ["csv", "tsv"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    path.extension().filter(|ending| is_table(ending))?;
    let (name, file) = (source.location.label(), path.file_name()?.to_string_lossy());
    Some(source.place.problem("this is a table, and a TOML file is needed").help(format!(
        "rank a roster with `asbsim rank {name} --rules tcod`, or name it in a scenario or slate beside it, whose \
         first lines are `rules = \"tcod\"` and `roster = \"{file}\"`"
    )))
}
