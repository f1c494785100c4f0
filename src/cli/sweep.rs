//! `asbsim sweep` plays a scenario or a slate at each point of a grid.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::play;
use crate::error::Error;
use crate::job::JobKind;
use crate::sweep::SweepSettings;
use crate::vote::OwnValue;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario or a slate, or the name of a built-in one
    file: PathBuf,
    /// A rule key and its values: KEY=a,b,c or KEY=from..to or KEY=from..to:step; once or twice
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Of a slate, sweep only this item; may be repeated
    #[arg(long = "item", value_name = "ID")]
    items: Vec<String>,
    /// Where an item's YES sets a varied key, keep that value and vary NO's [default: vary YES's]
    #[arg(long)]
    keep_yes: bool,
    #[command(flatten)]
    play: PlayFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<(), Error> {
        let own_value = if self.keep_yes { OwnValue::Kept } else { OwnValue::Replaced };
        let settings = SweepSettings { axes: self.vary, items: self.items, own_value, is_outline: false };
        play::alone(self.play.job(JobKind::Sweep(settings), &self.file)?, &self.play)
    }
}
