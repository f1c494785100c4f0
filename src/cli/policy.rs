//! `asbsim policy` prints the orders of one matchup.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::run::read_scenario;
use crate::scenario::PlayLevel;
use crate::tools::policy;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or a built-in's name
    scenario: PathBuf,
    /// Which matchup of a roster, as "A vs B"
    #[arg(long)]
    matchup: Option<String>,
    /// Whose orders to show; a search's are told as a short list
    #[arg(long, value_name = "LEVEL", value_enum, default_value_t = PlayLevel::Quick)]
    play: PlayLevel,
    #[command(flatten)]
    set: SetFlag,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let context = self.set.context();
        let source = context.files.read_one(&self.scenario)?;
        let (scenario, _) =
            flags::checked(|findings| read_scenario(source, &context.read_changes(findings), findings))?;
        console::print(&policy::of_matchup(&scenario, self.matchup.as_deref(), self.play)?)
    }
}
