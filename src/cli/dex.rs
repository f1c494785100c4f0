//! `asbsim dex` looks up an entry, or lists what is modelled.

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::report::summary::dex::{Listing, coverage, list, look_up};

#[derive(clap::Args)]
pub struct Arguments {
    /// A species, move, ability or item. Without one, the moves that are modelled are counted
    #[arg(conflicts_with = "list")]
    name: Vec<String>,
    /// List the moves of one kind, or the modelled abilities or items
    #[arg(long, value_enum)]
    list: Option<Listing>,
    /// The rule set whose generation and tables are used
    #[arg(long, value_name = "ID", default_value = "tcod")]
    rules: String,
    #[command(flatten)]
    set: SetFlag,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (league, _) = flags::checked(|findings| self.set.context().league(&self.rules, findings))?;
        console::print(&match self.list {
            Some(listing) => list(listing, &league),
            None if self.name.is_empty() => coverage(&league),
            None => look_up(&self.name.join(" "), &league)?,
        })
    }
}
