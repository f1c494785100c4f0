//! `asbsim rank` ranks a whole dex, or a roster.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::play;
use crate::error::Error;
use crate::job::JobKind;
use crate::rank::{RankSettings, WHOLE_DEX};
use crate::scenario::Opponents;

#[derive(clap::Args)]
pub struct Arguments {
    /// A roster, or a scenario that has one; the default has every fully evolved species of the rules' generation
    #[arg(default_value = WHOLE_DEX)]
    roster: PathBuf,
    /// A built-in rule set or a rule file [default: the scenario's, or tcod]
    #[arg(long, value_name = "ID|FILE")]
    rules: Option<String>,
    /// Rank only the Pokémon of this type; may be repeated
    #[arg(long = "type", value_name = "TYPE")]
    types: Vec<String>,
    /// Leave out legendary and mythical Pokémon
    #[arg(long)]
    no_legendaries: bool,
    /// Give each Pokémon this many opponents [default: more where the order is in doubt; all in a roster of up to 45]
    #[arg(long, value_name = "N|all")]
    opponents: Option<Opponents>,
    #[command(flatten)]
    play: PlayFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<(), Error> {
        let Self { roster, rules, types, no_legendaries, opponents, play } = self;
        let flags = PlayFlags { opponents, ..play };
        let kind = JobKind::Rank(RankSettings { rules, types, is_without_legendaries: no_legendaries });
        play::alone(flags.job(kind, &roster)?, &flags)
    }
}
