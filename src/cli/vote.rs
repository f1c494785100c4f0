//! `asbsim vote` measures the items of a slate.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::play;
use crate::error::Error;
use crate::job::{JobKind, VoteSettings};
use crate::scenario::Opponents;

#[derive(clap::Args)]
pub struct Arguments {
    /// A slate file, or the name of a built-in slate
    slate: PathBuf,
    #[command(flatten)]
    play: PlayFlags,
    /// Measure only this item; may be repeated
    #[arg(long = "item", value_name = "ID")]
    items: Vec<String>,
    /// Sample this many opponents for each Pokémon of a roster [default: the slate's, or all; 8 for a described roster]
    #[arg(long, value_name = "N|all")]
    opponents: Option<Opponents>,
    /// Also measure how two items interact; may be repeated
    #[arg(long = "pair", value_name = "ID,ID")]
    pairs: Vec<String>,
    /// Improve each side's policy by search under NO and under YES first, and say where that changes a verdict
    #[arg(long)]
    adapt: bool,
    /// Measure again with each assumed rule value moved, and name those on which a verdict depends
    #[arg(long)]
    sensitivity: bool,
}

impl Arguments {
    pub fn execute(self) -> Result<(), Error> {
        let Self { slate, play, items, opponents, pairs, adapt, sensitivity } = self;
        let flags = PlayFlags { opponents, ..play };
        let kind = JobKind::Vote(VoteSettings { items, pairs, adapt, sensitivity });
        play::alone(flags.job(kind, &slate)?, &flags)
    }
}
