//! `asbsim sweep` plays a scenario or a slate at each point of a grid.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::play;
use crate::error::Error;
use crate::job::JobKind;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario or a slate, or the name of a built-in one
    file: PathBuf,
    /// A rule key and its values: KEY=a,b,c or KEY=from..to or KEY=from..to:step; once or twice
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    play: PlayFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<(), Error> {
        play::alone(self.play.job(JobKind::Sweep { axes: self.vary }, &self.file)?, &self.play)
    }
}
