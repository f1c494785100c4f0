//! `asbsim check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console;
use super::flags::SetFlag;
use crate::dex::{self, Dex};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Location, Node, Source, Table};
use crate::report::text::counted;
use crate::rules::{BUILT_IN, Changes, League, RuleSet, Schema};
use crate::run::{Effort, before_playing};
use crate::scenario::{self, Forbidden, Scenario, ScenarioFile};
use crate::vote::{Extras, Slate, Vote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Scenario,
    Slate,
    /// A rule set
    Rules,
    /// A spreadsheet of sets, or a Showdown export
    #[value(alias = "paste")]
    Roster,
    /// A league's table of moves
    Moves,
    /// A league's table of species
    Species,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenarios, slates, rule sets, rosters, league tables or pastes; a folder stands for its .toml files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the files are [default: told from their contents]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<Kind>,
    /// The rule set for rosters, tables and pastes, which name none themselves
    #[arg(long, value_name = "ID", default_value = "tcod")]
    rules: String,
    #[command(flatten)]
    set: SetFlag,
    /// Say nothing of the files that are sound; warnings still show
    #[arg(long)]
    quiet: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let mut findings = Findings::default();
        let changes = self.set.read(&mut findings);
        let (changes, _) = findings.conclude(Some(changes))?;
        let (mut checked, mut faulty) = (0, 0);
        for file in self.files.iter().flat_map(|argument| sources(argument)) {
            checked += 1;
            match file.map_err(Error::from).and_then(|source| self.check(source, &changes)) {
                Ok(report) if !self.quiet => console::print(&report)?,
                Ok(_) => {}
                Err(Error::Input(problems)) => {
                    faulty += 1;
                    complain_of_each("error", &problems);
                }
                Err(error) => return Err(error),
            }
        }
        let total = Place::named("check").problem(format!("errors in {faulty} of {}", counted(checked, "file")));
        if faulty == 0 { Ok(()) } else { Err(total.into()) }
    }

    /// The line that says what a sound file is.
    fn check(&self, source: Source, changes: &Changes) -> Result<String, Error> {
        let (place, mut findings) = (source.place.clone(), Findings::default());
        let kind = self.kind.map_or_else(|| kind_of(&source), Ok)?;
        let is_toml = matches!(kind, Kind::Scenario | Kind::Slate | Kind::Rules);
        if let Some(problems) = is_toml.then(|| Node::syntax_problems(&source)).filter(|found| !found.is_empty()) {
            return Err(Error::Input(problems));
        }
        let description = match kind {
            Kind::Scenario => check_scenario(source, changes, &mut findings),
            Kind::Slate => check_slate(source, changes, &mut findings),
            Kind::Rules => check_rules(&source, changes, &mut findings),
            Kind::Roster | Kind::Moves | Kind::Species => self
                .set
                .league(&self.rules, &mut findings)
                .and_then(|league| check_list(kind, source, league, &mut findings)),
        };
        complain_of_each("warning", findings.warnings());
        let (description, warnings) = findings.conclude(description)?;
        Ok(match warnings.len() {
            0 => format!("{place}: {description}, with no problems\n"),
            count => format!("{place}: {description}, with {}\n", counted(count as u64, "warning")),
        })
    }
}

/// Other commands show only the first few.
fn complain_of_each(kind: &str, problems: &[Problem]) {
    problems.chunks(1).for_each(|one| console::complain(kind, one));
}

fn sources(argument: &Path) -> Vec<Result<Source, Problem>> {
    let place = Place::named(argument.display().to_string());
    if let Some((id, text)) = BUILT_IN.into_iter().find(|(id, _)| argument == Path::new(id) && !argument.exists()) {
        let is_meant = Location::working_folder().namesake(id).map_or(Ok(()), |it| it.check_is_copy(text, &place));
        return vec![is_meant.map(|()| Source { location: Location::BuiltIn(id.into()), ..Source::inline(id, text) })];
    }
    match scenario::locate(argument) {
        Ok(locations) => locations.into_iter().map(|location| Source::read(location, &place)).collect(),
        Err(problem) => vec![Err(problem)],
    }
}

fn kind_of(source: &Source) -> Result<Kind, Problem> {
    let (keys, path) = (Node::top_keys(source), source.location.path());
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if !is_toml && !has(&["rules", "extends"]) && matches!(source.location, Location::Disk(_)) {
        return kind_of_list(source);
    }
    let is_rule = |key: &String| Schema::get().find(key).is_some() || Schema::get().section(key).next().is_some();
    Ok(if has(&["item", "scenarios"]) {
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
        (Kind::Moves, dex::MOVE_COLUMNS),
        (Kind::Species, dex::SPECIES_COLUMNS),
    ];
    let mut fits = kinds.map(|(kind, columns)| (Table::columns_named(source, columns), kind));
    fits.sort_by_key(|&(named, _)| std::cmp::Reverse(named));
    if fits[0].0 > fits[1].0 {
        return Ok(fits[0].1);
    }
    let problem = source.place.problem("its contents do not tell what kind of file this is");
    Err(problem.help("say which, as in --as roster, --as moves or --as species"))
}

fn check_scenario(source: Source, changes: &Changes, findings: &mut Findings) -> Option<String> {
    let scenario = findings.keep(ScenarioFile::parse(source))?.load(changes, findings)?;
    before_playing(&scenario, findings);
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

fn check_list(kind: Kind, source: Source, league: League, findings: &mut Findings) -> Option<String> {
    let (id, mut dex) = (league.set.id.clone(), Dex::clone(&league.dex));
    let description = match kind {
        Kind::Moves => format!("a table of {}", counted(dex.moves.apply_table(&source, findings) as u64, "move")),
        Kind::Species => format!("a table of {} species", dex.species.apply_table(&source, findings)),
        _ => {
            let noun = if scenario::is_paste(&source) { "paste" } else { "roster" };
            let scenario = Scenario::of_roster(source, league, findings)?;
            before_playing(&scenario, findings);
            format!("a {noun} of {}", counted(scenario.lineups.builds().len() as u64, "set"))
        }
    };
    Some(format!("{description} under {id}"))
}
