//! This tool proposes a rule file that reads a league's spreadsheets as they are.
//!
//! A `survey` finds the tables, `habits` proposes their units and words, and the tables are then read as any rule file
//! would have them read. `rule_file` writes the proposal, and `unused` accounts for all that is not played.

mod habits;
mod rule_file;
mod survey;
mod unused;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use survey::{Find, survey};
pub use unused::FILE as UNUSED_FILE;

use super::Context;
use crate::dex::{ColumnUnit, Dex, Layer, Outcome, Reason};
use crate::error::{Findings, Place, Problem};
use crate::files::{Files, Source, is_workbook};
use crate::rules::{League, Value};
use crate::sorting::SortOnce;

pub const RULE_FILE: &str = "league.toml";
const MAX_SHEETS: usize = 200;
/// A rank or a class that is further past the rules' last is taken for a slip.
const MOST_STEPS_ADDED: usize = 4;
/// Each unit has the lists that need an item for each of its steps, its bounds first.
const LADDERS: [(ColumnUnit, &[&str]); 2] =
    [(ColumnUnit::Rank, &["ranks.cutoffs", "ranks.health"]), (ColumnUnit::Class, &["weights.cutoffs"])];

pub struct Import {
    /// This is the rule set that is extended, with the longer ladders.
    league: League,
    /// Each is written `KEY = VALUE`.
    ladders: Vec<String>,
    tables: Vec<(Find, Outcome)>,
    /// The dex has all the tables laid over it.
    dex: Dex,
    other_sheets: Vec<Place>,
}

impl Import {
    pub fn read(files: &Files, path: &Path, rules: &str, findings: &mut Findings) -> Option<Self> {
        let paths = findings.keep(spreadsheets(files, path))?;
        Self::of_files(files, (paths, Place::of_path(path)), rules, findings)
    }

    /// The place is blamed for what is wrong with the files as a whole.
    pub fn of_files(
        files: &Files,
        (paths, place): (Vec<PathBuf>, Place),
        rules: &str,
        findings: &mut Findings,
    ) -> Option<Self> {
        let (base, sheets) =
            (Context { files, changes: &[] }.league(rules, findings), findings.keep(sheets(files, paths, &place)));
        let (base, mut finds, mut other_sheets) = (base?, Vec::new(), Vec::new());
        for sheet in sheets? {
            let found = if is_hidden(&sheet) { Vec::new() } else { survey(&sheet, &base.dex) };
            other_sheets.extend(found.is_empty().then_some(sheet.place));
            finds.extend(found);
        }
        if finds.is_empty() {
            let problem = place.problem("no table of moves, species, abilities, items or movepools was found");
            findings
                .error(problem.help("a table has a header row, a column of names, and one that docs/league.md lists"));
            return None;
        }
        finds.order_by_key(|find| find.kind);
        base.with_scales(|scales| finds.iter_mut().for_each(|find| find.propose_habits(&base.dex, scales)));
        let ladders = longer_ladders(&finds, &base);
        let league = Context { files, changes: &ladders }.league(rules, &mut Findings::default()).unwrap_or(base);
        let mut dex = Dex::clone(&league.dex);
        let tables = finds.into_iter().map(|find| lay(find, &mut dex, &league, findings)).collect::<Option<_>>()?;
        Some(Self { league, ladders, tables, dex, other_sheets })
    }
}

/// Returns the file itself, or every spreadsheet in a folder.
fn spreadsheets(files: &Files, path: &Path) -> Result<Vec<PathBuf>, Problem> {
    let (place, mut paths) = (Place::of_path(path), vec![path.to_owned()]);
    if files.is_folder(path) {
        let names = files.names_in(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let names = names.map_err(|error| place.problem(format!("cannot read this folder: {error}")))?;
        paths = names.iter().filter(|name| is_spreadsheet(name)).map(|name| path.join(name)).collect();
        paths.order_by(Ord::cmp);
    }
    Ok(paths)
}

fn sheets(files: &Files, paths: Vec<PathBuf>, place: &Place) -> Result<Vec<Source>, Problem> {
    let mut sheets = Vec::new();
    for path in paths {
        let source = Source::read(files.location(path), place)?;
        match source.workbook.as_ref().filter(|_| source.sheet.is_none()) {
            Some(book) => sheets
                .extend(book.sheets.iter().take(MAX_SHEETS + 1).filter_map(|it| source.at_sheet(&it.name, place).ok())),
            None => sheets.push(source),
        }
        if sheets.len() > MAX_SHEETS {
            return Err(place.problem(format!("an import takes at most {MAX_SHEETS} sheets")));
        }
    }
    Ok(sheets)
}

/// A hidden sheet is an old version as a rule, and would be laid over the one in use.
fn is_hidden(source: &Source) -> bool {
    let mut sheets = source.workbook.iter().flat_map(|book| &book.sheets);
    sheets.any(|sheet| sheet.is_hidden && source.sheet.as_ref() == Some(&sheet.name))
}

/// Hidden files, an office program's lock files and an earlier import's list are none.
fn is_spreadsheet(name: &Path) -> bool {
    let is_text = name.extension().is_some_and(|it| ["csv", "tsv"].iter().any(|own| it.eq_ignore_ascii_case(own)));
    (is_text || is_workbook(name)) && !name.to_string_lossy().starts_with(['.', '~']) && name != Path::new(UNUSED_FILE)
}

/// Where the tables have ranks or classes past the rules' last, each list goes on by its last step.
fn longer_ladders(finds: &[Find], league: &League) -> Vec<String> {
    let mut changes = Vec::new();
    for (unit, keys) in LADDERS {
        let numbers =
            |key: &str| league.set.named(key).value.items().iter().filter_map(Value::number).collect::<Vec<_>>();
        let highest = finds.iter().filter_map(|find| find.highest(unit)).max().unwrap_or(0) as usize;
        let lacking = highest.saturating_sub(numbers(keys[0]).len() + 1);
        for key in keys.iter().filter(|_| (1..=MOST_STEPS_ADDED).contains(&lacking)) {
            let known = numbers(key);
            let [.., before, last] = known[..] else { continue };
            let added = (1..=lacking as i64).map(|steps| last + (last - before) * steps);
            changes.push(format!(
                "{key} = {}",
                Value::List(known.iter().copied().chain(added).map(Value::Number).collect())
            ));
        }
    }
    changes
}

/// A column that is mostly words of the league's own means something else than ours, and is left out.
fn lay(mut find: Find, dex: &mut Dex, league: &League, findings: &mut Findings) -> Option<(Find, Outcome)> {
    let read = |find: &Find, dex: &mut Dex, findings: &mut Findings| {
        let layers = [Layer::Table(Arc::new(find.spec.clone()))];
        league.with_scales(|scales| dex.lay(find.kind, &layers, scales, findings)).pop()
    };
    let trial = read(&find, &mut dex.clone(), &mut Findings::default()).unwrap_or_default();
    let is_foreign = |column: &str| {
        let cells =
            trial.omissions.iter().filter(|it| it.reason == Reason::Unreadable).filter_map(|it| it.cell.as_ref());
        ["target", "flags", "crit", "gender", "evolves", "number"].contains(&column)
            && 2 * cells.filter(|cell| cell.0 == column).count() > trial.entries()
    };
    let own: Vec<_> = find.spec.columns.iter().filter(|(column, _)| !is_foreign(column)).cloned().collect();
    if own.len() > 1 {
        find.spec.columns = own;
    }
    read(&find, dex, findings).map(|outcome| (find, outcome))
}
