//! `asbsim rules` lists, shows and compares rule sets.

use std::sync::Arc;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::report::summary::rules::{Selection, diff, list};
use crate::rules::League;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the built-in rule sets
    #[command(after_help = "Example: asbsim rules list")]
    List,
    /// Show a rule set's values, with their units and origins
    #[command(after_help = "Example: asbsim rules show tcod sleep")]
    Show(Show),
    /// Show the values in which two rule sets differ
    #[command(after_help = "Example: asbsim rules diff tcod refcalc")]
    Diff {
        /// A built-in id, or a rule file
        first: String,
        /// Another; --set changes this one
        second: String,
        #[command(flatten)]
        set: SetFlag,
    },
}

#[derive(clap::Args)]
struct Show {
    /// A built-in id, or a rule file
    rules: String,
    /// Only this section or key, such as `sleep`, with meanings and allowed values
    key: Option<String>,
    /// Only the values that neither the league's text nor its tables give
    #[arg(long)]
    assumed: bool,
    /// Also the values that other settings leave without effect
    #[arg(long)]
    all: bool,
    /// JSON has each key's meaning, unit and allowed values too
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    set: SetFlag,
}

fn load(reference: &str, set: &SetFlag) -> Result<Arc<League>, Error> {
    flags::checked(|findings| set.context().league(reference, findings)).map(|(league, _)| Arc::new(league))
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        console::print(&match &self.action {
            Action::List => list()?,
            Action::Show(show) => show.text()?,
            Action::Diff { first, second, set } => {
                diff([&load(first, &SetFlag { changes: Vec::new() })?, &load(second, set)?])
            }
        })
    }
}

impl Show {
    fn text(&self) -> Result<String, Error> {
        let set = &load(&self.rules, &self.set)?.set;
        let selection = Selection { key: self.key.as_deref(), only_assumed: self.assumed, with_unused: self.all };
        Ok(match self.format {
            Format::Json => selection.json(set)?,
            Format::Text => selection.text(set)?,
        })
    }
}
