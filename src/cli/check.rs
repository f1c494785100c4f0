//! `asbsim check` prints every problem of each file that it is given.

use std::path::PathBuf;

use super::console;
use super::flags::SetFlag;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::Source;
use crate::report::text::counted;
use crate::tools::check::{self, Checker, Kind};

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
        let context = self.set.context();
        let (changes, _) = Findings::gather(|findings| Some(context.read_changes(findings)))?;
        let checker = Checker { context, changes, kind: self.kind, rules: &self.rules };
        let (mut checked, mut faulty) = (0, 0);
        for file in self.files.iter().flat_map(|argument| check::sources(context.files, argument)) {
            checked += 1;
            match file.map_err(Error::from).and_then(|source| check_one(&checker, source)) {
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
}

/// Prints a file's warnings, and returns the line that says what it is if it is sound.
fn check_one(checker: &Checker<'_>, source: Source) -> Result<String, Error> {
    let (place, mut findings) = (source.place.clone(), Findings::default());
    let description = checker.describe(source, &mut findings);
    complain_of_each("warning", findings.warnings());
    let (description, warnings) = findings.conclude(description)?;
    Ok(match warnings.len() {
        0 => format!("{place}: {description}, with no problems\n"),
        count => format!("{place}: {description}, with {}\n", counted(count as u64, "warning")),
    })
}

/// Prints every problem, where other commands show only the first few.
fn complain_of_each(kind: &str, problems: &[Problem]) {
    problems.chunks(1).for_each(|one| console::complain(kind, one));
}
