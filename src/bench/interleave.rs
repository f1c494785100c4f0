//! This module times this binary and another in turns. Each is started anew for each timing, and answers through a
//! history file.

use std::path::Path;
use std::process::{Command, Stdio};

use super::record::Conditions;
use super::{BenchSettings, Case, History, Measurement, Record, Size, Wanted};
use crate::error::{Error, Place};

/// Returns this binary's timings, and the baseline's record. A case that the baseline lacks is timed here alone.
pub fn interleave(
    settings: &BenchSettings,
    baseline: &Path,
    step: &dyn Fn(),
) -> Result<(Vec<Measurement>, Record), Error> {
    let own = std::env::current_exe()
        .map_err(|error| Place::named("--against").problem(format!("cannot find this program's own file: {error}")))?;
    let survey = ask(baseline, &[], Size::Quick, &[1])?;
    let is_shared = |case: Case| survey.measurements.iter().any(|known| known.case == case.to_string());
    let (programs, mut timings) = ([own.as_path(), baseline], [Vec::new(), Vec::new()]);
    for (round, &case) in (0..settings.rounds).flat_map(|round| settings.cases.iter().map(move |case| (round, case))) {
        // The two alternate, so that neither always goes first.
        for side in [round % 2, 1 - round % 2].into_iter().filter(|&side| side == 0 || is_shared(case)) {
            timings[side].extend(ask(programs[side], &[case], settings.size, &settings.threads)?.measurements);
        }
        step();
    }
    let [own_timings, baseline_timings] = timings;
    let conditions = Conditions { size: settings.size, rounds: settings.rounds as u64, ..survey.conditions };
    Ok((own_timings, Record::of(conditions, &baseline_timings)))
}

/// Makes a program time one round of some cases, or of all. Every later release must take these flags.
fn ask(program: &Path, cases: &[Case], size: Size, threads: &[usize]) -> Result<Record, Error> {
    let folder = tempfile::tempdir().map_err(Error::writing(std::env::temp_dir()))?;
    let (file, place) = (folder.path().join("round.csv"), Place::of_path(program));
    // Without a folder, a name would be looked for on the PATH.
    let mut command = Command::new(Path::new(".").join(program));
    command.arg("bench").args(cases.iter().map(Case::to_string)).args((size == Size::Quick).then_some("--quick"));
    command.args(threads.iter().map(|count| format!("--threads={count}")));
    command.args(["--rounds=1", "--quiet", "--history"]).arg(&file).stdin(Stdio::null());
    let output = command.output().map_err(|error| place.problem(format!("cannot start this program: {error}")))?;
    // A program whose own paths disagree exits with 1, and has still written its record.
    if !file.exists() {
        let said = String::from_utf8_lossy(&output.stderr);
        let problem = place
            .problem(format!("this program wrote no record: {}", said.lines().next().unwrap_or("it said nothing")));
        return Err(problem.help("it must be an asbsim that has the `bench` command").into());
    }
    Ok(History::open(&file)?.find(Wanted::Last)?.1)
}
