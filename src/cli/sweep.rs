//! `asbsim sweep`.

use std::path::PathBuf;

use super::console::{self, Progress};
use super::flags::{self, PlayFlags};
use crate::error::{Error, Findings};
use crate::report::manifest::{self, Request};
use crate::report::{Folder, pages, sweep_csv};
use crate::run::on_threads;
use crate::sweep::{Axis, Sweep};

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
    pub fn execute(&self) -> Result<(), Error> {
        let (sweep, warnings) = flags::checked(|findings| self.read(findings))?;
        let (path, known_warnings) = (self.play.folder(&format!("{}-sweep", sweep.name()), 1), warnings.len());
        on_threads(self.play.threads, || {
            let mut folder = Folder::open(&path)?;
            let results = sweep.play(warnings, &Progress::new(sweep.name(), sweep.most_battles(), self.play.quiet))?;
            console::warn(&results.warnings[known_warnings..]);
            let mut request = Request::new(
                "sweep",
                &results.files[0].location,
                results.seed,
                &self.play.set.changes,
                self.play.effort(),
            );
            request.flags.extend(self.vary.iter().map(|axis| format!("--vary={axis}")));
            sweep_csv::write_sweep(&results, &mut folder)?;
            pages::write_sweep(&results, &request, &mut folder)?;
            folder.commit(manifest::of_sweep(&results, &request))?;
            self.play.say(&format!("{}\nWritten to {}\n", sweep_csv::sweep_summary(&results), path.display()))
        })
    }

    fn read(&self, findings: &mut Findings) -> Option<Sweep> {
        let axes: Vec<Option<Axis>> = self.vary.iter().map(|flag| Axis::read(flag, findings)).collect();
        let (changes, source) = (self.play.set.read(findings), findings.keep(crate::scenario::read_one(&self.file))?);
        Sweep::prepare(source, &changes, &axes.into_iter().collect::<Option<Vec<_>>>()?, self.play.effort(), findings)
    }
}
