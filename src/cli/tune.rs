//! `asbsim tune` searches for the rule values that meet some aims.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::play;
use crate::error::Error;
use crate::job::JobKind;
use crate::tune::TuneSettings;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario, or the name of a built-in one
    file: PathBuf,
    /// A rule key and its range: KEY=from..to, KEY=from..to:step or KEY=a,b,c; up to four [default: the file's]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// even, score:POKEMON=50, rounds=4, use:MOVE=10 or guideline:ID; may be repeated [default: the file's]
    #[arg(long = "aim", value_name = "AIM")]
    aims: Vec<String>,
    #[command(flatten)]
    play: PlayFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<(), Error> {
        let kind = JobKind::Tune(TuneSettings { axes: self.vary, aims: self.aims });
        play::alone(self.play.job(kind, &self.file)?, &self.play)
    }
}
