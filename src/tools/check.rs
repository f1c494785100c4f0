//! This tool finds all the faults of any kind of input file, and plays nothing.

use std::path::Path;
use std::sync::Arc;

use super::Context;
use crate::dex::{Dex, Layer, Outcome, TableKind, TableSpec};
use crate::error::{Findings, Place, Problem};
use crate::files::count::grouped;
use crate::files::{Files, Location, Node, Source, Table};
use crate::report::text::counted;
use crate::rules::{BUILT_IN, Changes, League, RuleSet, Schema};
use crate::run::{Effort, before_playing, read_scenario};
use crate::scenario::{self, Forbidden, Scenario};
use crate::sorting::SortOnce;
use crate::vote::{Extras, Slate, Vote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    Scenario,
    Slate,
    /// A rule set
    Rules,
    /// A spreadsheet of sets, or a Showdown export
    #[cfg_attr(feature = "cli", value(alias = "paste"))]
    Roster,
    /// A league's table of moves
    Moves,
    /// A league's table of species
    Species,
    /// A league's table of abilities
    Abilities,
    /// A league's table of items
    Items,
    /// A league's table of perks by type
    Types,
    /// A league's table of movepools
    Movepools,
}

impl Kind {
    fn table(self) -> Option<TableKind> {
        TABLES.into_iter().find(|(kind, _)| *kind == self).map(|(_, table)| table)
    }
}

const TABLES: [(Kind, TableKind); 6] = [
    (Kind::Moves, TableKind::Moves),
    (Kind::Species, TableKind::Species),
    (Kind::Abilities, TableKind::Abilities),
    (Kind::Items, TableKind::Items),
    (Kind::Types, TableKind::Types),
    (Kind::Movepools, TableKind::Movepools),
];

pub struct Checker<'a> {
    pub context: Context<'a>,
    /// These are the context's changes, read once for all the files.
    pub changes: Changes,
    /// `None` tells each file's kind from its contents.
    pub kind: Option<Kind>,
    /// Rosters, tables and pastes are read under this rule set, since they name none themselves.
    pub rules: &'a str,
}

impl Checker<'_> {
    /// Records a file's errors and warnings, and says what it is if it can be read.
    pub fn describe(&self, source: Source, findings: &mut Findings) -> Option<String> {
        let kind = findings.keep(self.kind.map_or_else(|| kind_of(&source), Ok))?;
        let is_toml = matches!(kind, Kind::Scenario | Kind::Slate | Kind::Rules);
        if let Some(problems) = is_toml.then(|| Node::syntax_problems(&source)).filter(|found| !found.is_empty()) {
            problems.into_iter().for_each(|problem| findings.error(problem));
            return None;
        }
        match kind {
            Kind::Scenario => check_scenario(source, &self.changes, findings),
            Kind::Slate => check_slate(source, &self.changes, findings),
            Kind::Rules => check_rules(&source, &self.changes, findings),
            _ => {
                let league = self.context.league(self.rules, findings)?;
                match kind.table() {
                    Some(table) => Some(check_table(table, source, &league, findings)),
                    None => check_roster(source, league, findings),
                }
            }
        }
    }
}

/// Reads the files that an argument stands for, which may also be a built-in rule set.
pub fn sources(files: &Files, argument: &Path) -> Vec<Result<Source, Problem>> {
    let place = Place::of_path(argument);
    if let Some((id, text)) = BUILT_IN.into_iter().find(|(id, _)| argument == Path::new(id) && !files.exists(argument))
    {
        let is_meant = files.working_folder().neighbour_named(id).map_or(Ok(()), |it| it.check_is_copy(text, &place));
        return vec![is_meant.map(|()| Source { location: Location::BuiltIn(id.into()), ..Source::inline(id, text) })];
    }
    match files.locate(argument) {
        Ok(locations) => locations.into_iter().map(|location| Source::read(location, &place)).collect(),
        Err(problem) => vec![Err(problem)],
    }
}

pub fn kind_of(source: &Source) -> Result<Kind, Problem> {
    let (keys, path) = (Node::top_keys(source), source.location.path());
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if !is_toml && !has(&["rules", "extends"]) && matches!(source.location, Location::User(..)) {
        return kind_of_list(source);
    }
    let is_rule = |key: &String| Schema::get().find(key).is_some() || Schema::get().section(key).next().is_some();
    // A rule file has `item` too, in the key of an item's cell.
    Ok(if has(&["scenarios"]) || (has(&["item"]) && !has(&["extends"])) {
        Kind::Slate
    } else if has(&["extends"]) || (!has(&["rules", "a", "b", "roster"]) && keys.iter().any(is_rule)) {
        Kind::Rules
    } else {
        Kind::Scenario
    })
}

/// A spreadsheet is the kind of which its header names the most columns.
fn kind_of_list(source: &Source) -> Result<Kind, Problem> {
    if scenario::is_paste(source) {
        return Ok(Kind::Roster);
    }
    let kinds = [
        (Kind::Roster, scenario::ROSTER_COLUMNS),
        (Kind::Moves, TableKind::Moves.columns()),
        (Kind::Species, TableKind::Species.columns()),
    ];
    let mut fits = kinds.map(|(kind, columns)| (Table::columns_named(source, columns), kind));
    fits.order_by_key(|&(named, _)| std::cmp::Reverse(named));
    if fits[0].0 > fits[1].0 {
        return Ok(fits[0].1);
    }
    let problem = source.place.problem("its contents do not tell what kind of file this is");
    Err(problem
        .help("say which, as in --as roster, --as moves, --as species, --as abilities, --as items or --as movepools"))
}

fn check_scenario(source: Source, changes: &Changes, findings: &mut Findings) -> Option<String> {
    let scenario = read_scenario(source, changes, findings)?;
    Some(format!(
        "a scenario of {} under {}",
        counted(scenario.lineups.count() as u64, "matchup"),
        scenario.league.set.id
    ))
}

fn check_slate(source: Source, changes: &Changes, findings: &mut Findings) -> Option<String> {
    let slate = Slate::read(source, changes, findings)?;
    if findings.error_count() > 0 {
        look_past_errors(&slate, findings);
        return None;
    }
    let description =
        format!("a slate of {} under {}", counted(slate.items.len() as u64, "item"), slate.rule_set(None, &[]).id);
    Vote::prepare(slate, Effort::default(), Extras::default(), findings).map(|_| description)
}

/// A vote reads no scenario of a faulty slate, which would leave their faults for the next try.
fn look_past_errors(slate: &Slate, findings: &mut Findings) {
    for side in slate.items.iter().flat_map(|item| [&item.no, &item.yes]) {
        slate.rule_set(None, &[side]).finish(findings);
    }
    for (index, input) in slate.inputs.iter().enumerate() {
        let league = slate.rule_set(Some(index), &[]).finish(findings);
        league.and_then(|league| input.file.under(Arc::new(league), Forbidden::Skip, findings));
    }
}

fn check_rules(source: &Source, changes: &Changes, findings: &mut Findings) -> Option<String> {
    let set = RuleSet::of_file(source, findings)?.with(changes).finish(findings)?.set;
    Some(format!("the rule set \"{}\"", set.title))
}

fn check_table(kind: TableKind, source: Source, league: &League, findings: &mut Findings) -> String {
    let (mut dex, table) = (Dex::clone(&league.dex), Layer::Table(Arc::new(TableSpec::plain(source))));
    let entries: usize =
        league.with_scales(|it| dex.lay(kind, &[table], it, findings)).iter().map(Outcome::entries).sum();
    let noun = if entries == 1 && kind != TableKind::Movepools { kind.noun().to_owned() } else { kind.to_string() };
    format!("a table of {} {noun} under {}", grouped(entries as u64), league.set.id)
}

fn check_roster(source: Source, league: League, findings: &mut Findings) -> Option<String> {
    let noun = if scenario::is_paste(&source) { "paste" } else { "roster" };
    let scenario = Scenario::of_roster(source, league, findings)?;
    before_playing(&scenario, findings);
    Some(format!(
        "a {noun} of {} under {}",
        counted(scenario.lineups.builds().len() as u64, "set"),
        scenario.league.set.id
    ))
}
