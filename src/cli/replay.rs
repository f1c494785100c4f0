//! `asbsim replay` prints the story of one battle.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::job::{parse_battles, parse_seed};
use crate::report::narration;
use crate::scenario::PlayLevel;
use crate::tools::replay::ReplayQuery;

const BETWEEN_POSTS: &str = "\n---------- cut here ----------\n\n";

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario, a slate, a built-in's name, or a results folder, whose own copy of the inputs and flags is then used
    file: PathBuf,
    /// The battle's number, from 1, as in battles.csv
    #[arg(long, value_name = "N", value_parser = parse_battles)]
    battle: u64,
    /// Which matchup of a roster, as "A vs B"
    #[arg(long)]
    matchup: Option<String>,
    /// Which item of a slate; the battle is told under its NO and its YES
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// Which of that item's scenarios, by name
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// The level of play of the run [default: the file's, or strong]
    #[arg(long, value_name = "LEVEL", value_enum)]
    play: Option<PlayLevel>,
    /// The vote was run with --adapt
    #[arg(long)]
    adapt: bool,
    /// The seed of the run [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    seed: Option<u64>,
    #[command(flatten)]
    set: SetFlag,
    /// How to write the battle
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// To paste into a forum, cut into posts of at most 10,000 characters
    Bbcode,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let query = ReplayQuery {
            context: self.set.context(),
            file: &self.file,
            matchup: self.matchup.as_deref(),
            item: self.item.as_deref(),
            scenario: self.scenario.as_deref(),
            play: self.play,
            adapt: self.adapt,
            seed: self.seed,
        };
        let (replay, _) = flags::checked(|findings| query.prepare(findings))?;
        console::warn(replay.warning_of(self.battle).as_slice());
        let lines = replay.narrate(self.battle);
        console::print(&match self.format {
            Format::Text => narration::plain_text(&lines),
            Format::Bbcode => narration::bbcode(&lines).join(BETWEEN_POSTS),
        })
    }
}
