//! A league has its own units, words and names. These are proposed by how they agree with the games' data.

use std::collections::BTreeMap;

use super::survey::Find;
use crate::dex::{Category, ColumnUnit, Dex, Scales, TableKind, Type, Types, first_generation_of_move};
use crate::files::names::{self, Named};
use crate::files::{says_none, split_unit};

/// A word means a value if this many rows have it, and all but one in `ONE_ODD_IN` of them agree.
const LEAST_ROWS: usize = 3;
const ONE_ODD_IN: usize = 10;

impl Find {
    pub fn propose_habits(&mut self, dex: &Dex, scales: &Scales<'_>) {
        if self.kind == TableKind::Species {
            self.spec.columns.extend(self.column_of_forms(dex).map(|heading| ("form", heading)));
        }
        if matches!(self.kind, TableKind::Species | TableKind::Movepools) {
            self.spec.names = self.names_of_forms(dex);
        }
        self.spec.words = self.words_for_categories(dex);
        let units = self
            .spec
            .columns
            .iter()
            .filter_map(|(column, heading)| Some((*column, self.unit(column, heading, dex, scales)?)));
        self.spec.units.0 = units.collect();
    }

    /// A unit in the heading's brackets comes first.
    fn unit(&self, column: &str, heading: &str, dex: &Dex, scales: &Scales<'_>) -> Option<ColumnUnit> {
        let units = Some(ColumnUnit::of_column(column)).filter(|units| units.len() > 1)?;
        let likeliest = || dex.sample(self.kind, column, self.named_cells(self.position(column)), scales).likeliest();
        let stated = ColumnUnit::find(split_unit(heading).1).filter(|unit| units.contains(unit));
        stated.or_else(likeliest).or(Some(units[0]))
    }

    /// Finds a column whose words, such as `Mega`, make the names beside them those of other forms.
    fn column_of_forms(&self, dex: &Dex) -> Option<String> {
        let is_form = |(name, word): &(&str, &str)| {
            let is_known = |full: String| dex.species.get(&full).is_some_and(|it| !names::same(&it.name, name));
            word.len() > 1
                && word.chars().all(char::is_alphabetic)
                && (is_known(format!("{word} {name}")) || is_known(format!("{name}-{word}")))
        };
        let has_forms = |&(position, _): &(usize, &str)| {
            let words = || {
                self.named_cells(Some(position))
                    .filter(|(_, word)| !word.is_empty() && word.chars().all(char::is_alphabetic))
            };
            2 * words().filter(is_form).count() > words().count()
        };
        self.unused_headings()
            .find(has_forms)
            .filter(|_| self.position("form").is_none())
            .map(|(_, heading)| heading.to_owned())
    }

    /// A form that two rows could be is given to neither, and both are then new species.
    fn names_of_forms(&self, dex: &Dex) -> Vec<[String; 2]> {
        let rows = self.named_cells(self.position("type1")).zip(self.named_cells(self.position("type2")));
        let mut claims = BTreeMap::<&str, Vec<&str>>::new();
        let filled = self.filled_names();
        for ((name, first), (_, second)) in rows.filter(|((name, _), _)| filled.contains(name)) {
            let types = first.split('/').chain([second]).filter_map(Type::find).collect();
            let form = dex.species.own_name(name).or_else(|| form_meant(name, types, dex));
            let claimants = claims.entry(form.unwrap_or_default()).or_default();
            claimants.extend(Some(name).filter(|name| !claimants.contains(name)));
        }
        let is_proposed = |form: &str, name: &str| !form.is_empty() && dex.species.own_name(name).is_none();
        let sole = claims.iter().filter(|(form, names)| names.len() == 1 && is_proposed(form, names[0]));
        let names = sole.map(|(form, names)| [names[0].to_owned(), (*form).to_owned()]);
        names.chain(plain_forms(&claims, dex)).collect()
    }

    fn words_for_categories(&self, dex: &Dex) -> Vec<(&'static str, [String; 2])> {
        let mut words = BTreeMap::<&str, Vec<Category>>::new();
        let cells = self.named_cells(self.position("category"));
        for (name, word) in cells.filter(|(_, word)| !says_none(word) && Category::find(word).is_none()) {
            words.entry(word).or_default().extend(dex.moves.get(name).map(|data| data.category));
        }
        let meaning = |seen: &[Category]| {
            let is_agreed = |it: &Category| seen.iter().filter(|other| *other != it).count() * ONE_ODD_IN <= seen.len();
            Category::every().find(is_agreed).filter(|_| seen.len() >= LEAST_ROWS)
        };
        words
            .iter()
            .filter_map(|(word, seen)| Some(("category", [(*word).to_owned(), meaning(seen)?.to_string()])))
            .collect()
    }

    /// Returns the highest whole number in the columns of a unit.
    pub fn highest(&self, unit: ColumnUnit) -> Option<u32> {
        let is_in_unit = |column: &str| {
            self.spec.units.0.get(column).copied().or(ColumnUnit::spelled(column).map(|it| it.1)) == Some(unit)
        };
        let columns = self.spec.columns.iter().filter(|(column, _)| is_in_unit(column));
        columns
            .flat_map(|(column, _)| self.named_cells(self.position(column)))
            .filter_map(|(_, cell)| cell.parse().ok())
            .max()
    }

    pub fn newest_generation(&self, dex: &Dex) -> Option<u8> {
        let known = self.named_cells(None).filter_map(|(name, _)| dex.moves.own_name(name));
        known.filter(|_| self.kind == TableKind::Moves).filter_map(first_generation_of_move).max()
    }
}

/// Beside `Aegislash-Blade` and with no row for Aegislash, one further form such as `Aegislash-S` is the plain one.
fn plain_forms(claims: &BTreeMap<&str, Vec<&str>>, dex: &Dex) -> Vec<[String; 2]> {
    let base_of = |name: &str| dex.species.own_name(name.rsplit_once('-')?.0);
    let unknown: Vec<&str> =
        claims.values().flatten().copied().filter(|name| dex.species.own_name(name).is_none()).collect();
    let is_placed = |name: &str| claims.iter().any(|(form, names)| !form.is_empty() && *names == [name]);
    let plain = |name: &&str| {
        let base = base_of(name).filter(|base| !claims.contains_key(base))?;
        let rivals = unknown.iter().filter(|other| base_of(other) == Some(base) && !is_placed(other));
        let has_siblings = claims.keys().any(|form| base_of(form) == Some(base));
        (rivals.count() == 1 && has_siblings).then(|| [(*name).to_owned(), base.to_owned()])
    };
    claims.get("").into_iter().flatten().filter_map(plain).collect()
}

/// Reads a name such as `Rattata-A` as the one form that has its types and begins so, or else alone has its types.
fn form_meant<'d>(name: &str, types: Types, dex: &'d Dex) -> Option<&'d str> {
    let (base, short) = name.rsplit_once('-')?;
    let (base, short) = (dex.species.get(base)?, Some(names::key(short)).filter(|it| !it.is_empty())?);
    let form_of = |known: &'d str| Some((known, known.strip_prefix(&*base.name)?.strip_prefix('-')?));
    let has_types =
        |(known, _): &(&str, &str)| types.is_empty() || dex.species.get(known).is_some_and(|it| it.types == types);
    let mut forms: Vec<_> = dex.species.names().filter_map(form_of).filter(has_types).collect();
    let all = forms.clone();
    forms.retain(|(known, _)| {
        !all.iter().any(|(other, _)| known.strip_prefix(other).is_some_and(|it| it.starts_with('-')))
    });
    // `Meowstic-M-Mega` is a form of `Meowstic-M`, and not a longer way to write it.
    forms.retain(|(_, form)| !form.split_once('-').is_some_and(|(first, _)| names::same(first, &short)));
    let initials = |form: &str| form.split('-').filter_map(|word| word.chars().next()).collect::<String>();
    let begins_so =
        |(_, form): &&(&str, &str)| names::key(form).starts_with(&short) || names::same(&initials(form), &short);
    match (&forms.iter().filter(begins_so).collect::<Vec<_>>()[..], &forms[..]) {
        ([(only, _)], _) => Some(only),
        (_, [(only, _)]) if !types.is_empty() && types != base.types => Some(only),
        _ => None,
    }
}
