//! `asbsim sweep`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, PlayFlags};
use super::job::{Job, Occasion, Written};
use super::play::play;
use crate::error::{Error, Findings, Problem};
use crate::files::{Archive, Location};
use crate::report::manifest::{self, Request};
use crate::report::{Folder, pages, sweep_csv};
use crate::run::{RowSink, RunControl, on_threads};
use crate::saved::Plan;
use crate::sweep::{Axis, Sweep, SweepCounts, SweepResults};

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
        let job = self.job(Archive::default())?;
        console::warn(&job.warnings);
        on_threads(self.play.threads, || play(&job, &self.play, 1))
    }

    pub fn job(&self, archive: Archive) -> Result<SweepJob, Error> {
        let ((sweep, input), warnings) = flags::checked_silently(|findings| self.read(&archive, findings))?;
        let mut request = Request::new("sweep", &input, sweep.setting().1, &self.play.set.changes, self.play.effort());
        request.flags.extend(self.vary.iter().map(|axis| format!("--vary={axis}")));
        Ok(SweepJob { plan: Plan::new(sweep.name(), request, &archive), sweep, warnings })
    }

    fn read(&self, archive: &Archive, findings: &mut Findings) -> Option<(Sweep, Location)> {
        let source = findings.keep(archive.main_input(|| crate::scenario::locate_one(&self.file)));
        let axes: Vec<_> = self.vary.iter().map(|flag| Axis::read(flag, &archive.working_folder(), findings)).collect();
        let changes = self.play.set.read_through(archive, findings);
        let (source, axes) = (source?, axes.into_iter().collect::<Option<Vec<_>>>()?);
        let input = source.location.clone();
        Some((Sweep::prepare(source, &changes, &axes, self.play.effort(), findings)?, input))
    }
}

pub struct SweepJob {
    sweep: Sweep,
    plan: Plan,
    warnings: Vec<Problem>,
}

impl Job for SweepJob {
    type Counts = SweepCounts;

    fn plan(&self) -> Plan {
        self.plan.clone()
    }

    fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    fn folder_name(&self) -> String {
        format!("{}-sweep", self.sweep.name())
    }

    fn csv_files(&self) -> Vec<&'static str> {
        match self.sweep.is_of_slate() {
            true => sweep_csv::VOTE_FILES.map(|file| file.0).into(),
            false => sweep_csv::RUN_FILES.map(|file| file.0).into(),
        }
    }

    fn most_battles(&self) -> u64 {
        self.sweep.most_battles()
    }

    fn has_fixed_count(&self) -> bool {
        self.sweep.has_fixed_count()
    }

    fn fits(&self, counts: &SweepCounts) -> bool {
        self.sweep.fits(counts)
    }

    fn advance(
        &self,
        counts: &mut SweepCounts,
        control: RunControl<'_>,
        _: Option<&mut RowSink<'_>>,
    ) -> Result<bool, Error> {
        self.sweep.advance(counts, control)
    }

    fn write(&self, counts: &SweepCounts, occasion: Occasion<'_>, folder: &mut Folder) -> Result<Written, Error> {
        let Occasion { request, seconds, path, warnings } = occasion;
        let known_warnings = warnings.len();
        let results = SweepResults { seconds, ..self.sweep.results(counts, warnings)? };
        sweep_csv::write_sweep(&results, folder)?;
        pages::write_sweep(&results, &request, folder)?;
        Ok(Written {
            manifest: manifest::of_sweep(&results, &request),
            summary: format!("{}\nWritten to {}\n", sweep_csv::sweep_summary(&results), path.display()),
            new_warnings: results.warnings[known_warnings..].to_vec(),
        })
    }
}
