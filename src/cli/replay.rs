//! `asbsim replay`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::matchup::Matchup;
use crate::report::manifest::{self, Recorded};
use crate::report::narration::{self, Story};
use crate::rules::Changes;
use crate::scenario::DEFAULT_SEED;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario, a built-in's name, or the results folder of a run, whose seed and --set flags are then used
    file: PathBuf,
    /// The battle's number, from 1, as in battles.csv
    #[arg(long, value_name = "N", value_parser = flags::battles)]
    battle: u64,
    /// Which matchup of a roster, as "A vs B"
    #[arg(long)]
    matchup: Option<String>,
    /// The seed of the run [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    set: SetFlag,
}

impl Arguments {
    fn recorded(&self) -> Result<Option<Recorded>, Error> {
        let path = if self.file.is_dir() { self.file.join(manifest::FILE) } else { self.file.clone() };
        Ok(path.extension().is_some_and(|ending| ending == "json").then(|| Recorded::read(&path)).transpose()?)
    }

    pub fn execute(&self) -> Result<(), Error> {
        let recorded = self.recorded()?;
        let request = recorded.as_ref().map(|recorded| &recorded.request);
        let location = flags::one_file(&request.map_or(self.file.clone(), |request| request.input.clone().into()))?;
        let set: Vec<String> =
            request.iter().flat_map(|request| &request.set).chain(&self.set.changes).cloned().collect();
        let (scenario, _) =
            flags::checked(|findings| flags::scenario(location, &Changes::from_flags(&set, findings), findings))?;
        recorded.iter().try_for_each(|recorded| recorded.check_inputs(&scenario.files))?;
        let (_, pairing) = flags::find_pairing(&scenario, self.matchup.as_deref())?;
        let seed = self.seed.or(request.map(|request| request.seed)).or(scenario.seed).unwrap_or(DEFAULT_SEED);
        let story = Story::tell(&Matchup::compile(&scenario.league, &pairing), seed, self.battle);
        console::print(&narration::plain_text(&story.lines))
    }
}
