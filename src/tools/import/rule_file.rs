//! This module writes an import's rule file, with a comment on each thing that a person should check.

use std::collections::BTreeSet;
use std::path::Path;

use super::survey::Find;
use super::{Import, UNUSED_FILE};
use crate::dex::{ColumnUnit, Omission, Outcome, Reason, TableKind, TableSpec};
use crate::files::names::Named;
use crate::report::text::{one_line, paragraph};

/// A comment has this many characters of a cell.
const QUOTED_CHARACTERS: usize = 400;

fn comment(text: &str) -> String {
    paragraph(&one_line(text), "# ")
}

/// A JSON string is a TOML string too, but for the one control character that JSON leaves as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn inline(pairs: impl Iterator<Item = (String, String)>) -> String {
    format!("{{ {} }}", pairs.map(|(key, value)| format!("{key} = {}", quoted(&value))).collect::<Vec<_>>().join(", "))
}

impl Import {
    /// `spelled` gives a spreadsheet's path as the rule file is to have it.
    pub fn rule_file(&self, extends: &str, spelled: &dyn Fn(&Path) -> String) -> String {
        let opening = format!(
            "This rule set reads the league's spreadsheets whenever it is used, so they stay the one source. All of it is \
             proposed from their contents: check it. {UNUSED_FILE} lists every row and cell that is not played."
        );
        let mut text = comment(&opening) + &format!("extends = {}\n", quoted(extends));
        let newest = self.tables.iter().filter_map(|(find, _)| find.newest_generation(&self.dex)).max();
        if let Some(newest) = newest.filter(|&newest| newest > self.league.rules.generation) {
            let own = self.league.rules.generation;
            let hint = format!(
                "The moves reach generation {newest}. To follow its type chart and effects, and not those of {own}:"
            );
            text += &format!("\n{}# generation = {newest}\n", comment(&hint));
        }
        if !self.ladders.is_empty() {
            let why = "The tables have more ranks or classes than the rules, so these lists go on by their last step.";
            text += &format!("\n{}{}\n", comment(why), self.ladders.join("\n"));
        }
        for (at, (find, outcome)) in self.tables.iter().enumerate() {
            text += &(table(find, outcome, spelled) + &self.cautions(at));
        }
        text + &TableKind::every().map(|kind| self.lines_to_fill_in(kind)).collect::<String>()
    }

    /// Says which of a table's entries an earlier one has too, and which species have rows only for other forms.
    fn cautions(&self, at: usize) -> String {
        let (find, outcome) = &self.tables[at];
        let above = self.tables[..at].iter().filter(|(it, _)| it.kind == find.kind);
        let earlier: BTreeSet<&String> = above.flat_map(|(_, it)| &it.named).collect();
        let filled: BTreeSet<&str> = find.filled_names().into_iter().map(|name| find.spec.renamed(name)).collect();
        let twice: BTreeSet<&str> = outcome.named.iter().filter(|it| earlier.contains(it)).map(|it| &**it).collect();
        let unknown = filled.iter().filter(|name| self.dex.known_name(find.kind, name).is_none());
        let bases = unknown.filter_map(|name| self.dex.known_name(find.kind, name.rsplit_once('-')?.0));
        let rowless = bases.filter(|base| find.kind == TableKind::Species && !filled.contains(base)).collect();
        let list = |what: &str, names: BTreeSet<&str>| {
            (!names.is_empty()).then(|| comment(&format!("{what}: {}.", Vec::from_iter(names).join("; "))))
        };
        let twice = list("A table above has these too, and this one's cells win", twice);
        twice
            .into_iter()
            .chain(list("These have no row of their own, so they keep the games' numbers", rowless))
            .collect()
    }

    fn lines_to_fill_in(&self, kind: TableKind) -> String {
        let omissions = self.tables.iter().filter(|(find, _)| find.kind == kind).flat_map(|(_, it)| &it.omissions);
        let assumed = omissions.filter(|it| matches!(it.reason, Reason::Unreadable | Reason::Prose));
        let lines: String = assumed.filter_map(|omission| self.line_to_fill_in(kind, omission)).collect();
        let how = "These cells are in words, so the built-in value is played and marked as assumed. To give the league's, \
                   take the # from a line and write a number, a formula (docs/formulas.md) or effects (docs/notation.md).";
        if lines.is_empty() { lines } else { format!("\n{}[{}]\n{lines}", comment(how), kind.noun()) }
    }

    /// Effects start from what is played now, which is most of the league's as a rule.
    fn line_to_fill_in(&self, kind: TableKind, Omission { entry, cell, problem, .. }: &Omission) -> Option<String> {
        let (column, written) = cell.as_ref()?;
        let played = match kind {
            TableKind::Moves => self.dex.moves.get(entry).map(|data| &data.entry),
            TableKind::Abilities => self.dex.abilities.get(entry).map(|it| &**it),
            TableKind::Items => self.dex.items.get(entry).map(|it| &**it),
            _ => None,
        };
        let value = played.filter(|_| *column == "effects").map(|it| it.notation.join("; ")).unwrap_or_default();
        let cut = written.char_indices().nth(QUOTED_CHARACTERS).map(|(end, _)| format!("{}…", &written[..end]));
        let said = format!("Row {}: {}", problem.place.line.unwrap_or_default(), cut.as_ref().unwrap_or(written));
        let column = self.spelling(kind, column);
        Some(format!("\n{}# {}.{column} = {}\n", comment(&said), quoted(entry), quoted(&value)))
    }

    /// A line names its unit where a column can, so that it reads as the league's table does.
    fn spelling(&self, kind: TableKind, column: &'static str) -> &'static str {
        let specs = self.tables.iter().filter(|(find, _)| find.kind == kind).map(|(find, _)| &find.spec);
        let spelling = |spec: &TableSpec| {
            let mut own = spec.columns.iter().map(|(own, _)| *own);
            let named = own.find(|own| ColumnUnit::spelled(own).is_some_and(|(plain, _)| plain == column));
            named.or_else(|| spec.units.of(column)?.spelling(column))
        };
        specs.into_iter().find_map(spelling).unwrap_or(column)
    }
}

fn table(find: &Find, outcome: &Outcome, spelled: &dyn Fn(&Path) -> String) -> String {
    let (kind, spec) = (find.kind, &find.spec);
    let mut text = format!(
        "\n{}",
        comment(&format!("These are {kind}: {} known and {} new.", outcome.changed, outcome.added.len()))
    );
    text += &format!("[[tables.{kind}]]\nfile = {}\n", quoted(&spelled(spec.source.location.path())));
    text.extend(spec.source.sheet.iter().map(|sheet| format!("sheet = {}\n", quoted(sheet))));
    text += "unreadable = \"assume\"\n";
    text.extend(
        spec.suffix
            .iter()
            .map(|it| comment("Only a row whose name ends so is an entry.") + &format!("suffix = {}\n", quoted(it))),
    );
    if !spec.words.is_empty() {
        let words = inline(spec.words.iter().map(|(_, [own, meant])| (quoted(own), meant.clone())));
        text += &(comment("The games' moves with these words agree on their meaning.")
            + &format!("words.category = {words}\n"));
    }
    let unused: Vec<&str> = find.unused_headings().map(|(_, heading)| heading).collect();
    text.extend((!unused.is_empty()).then(|| comment(&format!("These columns are not read: {}.", unused.join("; ")))));
    text.extend(spec.columns.iter().map(|(column, heading)| format!("columns.{column} = {}\n", quoted(heading))));
    text.extend((!spec.units.0.is_empty()).then(|| comment("In these units the numbers lie nearest to the games'.")));
    text.extend(
        spec.units.0.iter().map(|(column, unit)| format!("units.{column} = \"{unit}\" # {}\n", unit.in_words())),
    );
    text.extend((!spec.names.is_empty()).then(|| comment("These forms are told by their letters and their types.")));
    text.extend(spec.names.iter().map(|[own, meant]| format!("names.{} = {}\n", quoted(own), quoted(meant))));
    let added: Vec<&str> = outcome.added.iter().map(|name| &**name).collect();
    let advice = "If one is a known entry under another name, add a line such as names.\"Ours\" = \"The games'\".";
    text + &(if added.is_empty() {
        String::new()
    } else {
        comment(&format!("These are new: {}. {advice}", added.join("; ")))
    })
}
