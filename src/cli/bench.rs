//! `asbsim bench` times the suite, records the figures and compares them with a baseline.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish};

use super::{console, flags};
use crate::bench::{
    self, BenchSettings, Case, Comparison, Conditions, History, Measurement, Profile, Record, Size, Wanted, summary,
};
use crate::error::{Error, Place, Problem};
use crate::files::names::Named;
use crate::report::text::counted;

/// With fewer rounds, a spread says too little about the noise to call anything a regression.
const LEAST_ROUNDS_TO_COMPARE: u64 = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these cases, or those whose names start so, as in `duel` [default: all]
    #[arg(value_name = "CASE")]
    cases: Vec<String>,
    /// Compare with `last`, a record's number, another history (.csv) or another asbsim; exit 1 on a regression
    #[arg(long, value_name = "BASELINE")]
    against: Option<PathBuf>,
    /// How far apart two spreads must lie to count as a change of speed
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(..100))]
    tolerance: u8,
    /// A fiftieth of the battles: enough to check outcomes, and too few to judge speed
    #[arg(long)]
    quick: bool,
    /// How many times each case is timed
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..=1000))]
    rounds: u16,
    /// The numbers of threads, as in 1,2,8 [default: 1, and one for each core]
    #[arg(long, value_name = "T", value_delimiter = ',', value_parser = flags::threads)]
    threads: Vec<usize>,
    /// The history to add to, and to find a record in
    #[arg(long, value_name = "FILE", default_value = "results/throughput.csv")]
    history: PathBuf,
    /// Time nothing, and draw the history as a page in this .html file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "against", "quick", "rounds", "threads", "no_record"])]
    chart: Option<PathBuf>,
    /// Add nothing to the history
    #[arg(long)]
    no_record: bool,
    /// Print neither progress nor tables; warnings and failures still show
    #[arg(long)]
    quiet: bool,
}

enum Baseline {
    Recorded(BaselineRecord),
    Program(PathBuf),
}

/// This holds a baseline's figures, and what messages call it.
struct BaselineRecord {
    name: String,
    record: Record,
}

impl Arguments {
    pub fn execute(&self) -> Result<ExitCode, Error> {
        if let Some(path) = &self.chart {
            return self.draw(path).map(|()| ExitCode::SUCCESS);
        }
        let settings = self.settings()?;
        let conditions = Conditions::here(&settings);
        // A history that cannot be added to is refused before the wait.
        (!self.no_record).then(|| History::open(&self.history)).transpose()?;
        let baseline = self.against.as_deref().map(|against| self.baseline(against, &conditions)).transpose()?;
        if conditions.profile == Profile::Debug {
            console::warn(&["this is a debug build, whose speeds say little of `cargo build --release`"]);
        }
        let (timings, before) = self.measure(&settings, baseline)?;
        let record = Record::of(conditions, &timings);
        self.say(&summary::of_record(&record))?;
        if !self.no_record {
            let number = History::append(&self.history, &record)?;
            self.say(&format!("  Added to {} as record {number}\n", self.history.display()))?;
        }
        let disagreement = |case| format!("the outcomes of {case} differ between engines, threads or rounds");
        let mut failures: Vec<String> = bench::disagreements(&timings).into_iter().map(disagreement).collect();
        if let Some(before) = before {
            failures.extend(self.compare(&record, &before)?);
        }
        console::complain("error", &failures);
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn draw(&self, path: &Path) -> Result<(), Error> {
        // The ending keeps a slip from writing over the history.
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html")) {
            return Err(Place::of_path(path).problem("the chart is a page, so its name must end in .html").into());
        }
        let records = History::open(&self.history)?.records()?;
        if records.is_empty() {
            return Err(Place::of_path(&self.history)
                .problem("there is no record here")
                .help("`asbsim bench` adds one")
                .into());
        }
        std::fs::write(path, bench::chart::page(&records).html()).map_err(Error::writing(path))?;
        self.say(&format!("{} drawn in {}\n", counted(records.len() as u64, "record"), path.display()))
    }

    fn settings(&self) -> Result<BenchSettings, Problem> {
        let is_named = |case: Case, word: &str| case.to_string().starts_with(&word.to_ascii_lowercase());
        let mut cases = Vec::new();
        for word in &self.cases {
            match Case::every().filter(|&case| is_named(case, word)).collect::<Vec<_>>() {
                // A whole name never stands for a longer one too.
                some if Case::find(word).is_none() && !some.is_empty() => cases.extend(some),
                _ => cases.push(Case::read(word, "case", &Place::named("asbsim bench"))?),
            }
        }
        let cases = Case::every().filter(|case| cases.is_empty() || cases.contains(case)).collect();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut threads = if self.threads.is_empty() { vec![1, cores] } else { self.threads.clone() };
        threads.sort_unstable();
        threads.dedup();
        Ok(BenchSettings {
            cases,
            size: if self.quick { Size::Quick } else { Size::Full },
            threads,
            rounds: self.rounds.into(),
        })
    }

    fn baseline(&self, against: &Path, own: &Conditions) -> Result<Baseline, Error> {
        let (word, place) = (against.to_string_lossy(), Place::named(format!("--against {}", against.display())));
        let enough_rounds = |conditions: &Conditions| match conditions.rounds {
            LEAST_ROUNDS_TO_COMPARE.. => Ok(()),
            rounds => Err(place.problem(format!(
                "a comparison needs {LEAST_ROUNDS_TO_COMPARE} rounds or more on each side, not {rounds}"
            ))),
        };
        enough_rounds(own)?;
        let (history, wanted) = match word.parse() {
            Ok(number) => (self.history.as_path(), Wanted::Number(number)),
            Err(_) if word == "last" => (self.history.as_path(), Wanted::LastLike(own)),
            Err(_) if !against.is_file() => {
                let help = "give `last`, a record's number, a history's path or a program's path";
                return Err(place.problem("there is no such file").help(help).into());
            }
            Err(_) if word.to_ascii_lowercase().ends_with(".csv") => (against, Wanted::Last),
            Err(_) => return Ok(Baseline::Program(against.to_owned())),
        };
        let (number, record) = History::open(history)?.find(wanted)?;
        own.check_same_battles(&record.conditions, &place)?;
        enough_rounds(&record.conditions)?;
        Ok(Baseline::Recorded(BaselineRecord { name: format!("record {number}"), record }))
    }

    fn measure(
        &self,
        settings: &BenchSettings,
        baseline: Option<Baseline>,
    ) -> Result<(Vec<Measurement>, Option<BaselineRecord>), Error> {
        let steps = (settings.rounds * settings.cases.len()) as u64;
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(steps) };
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let step = || bar.inc(1);
        Ok(match baseline {
            Some(Baseline::Program(program)) => {
                let (timings, record) = bench::interleave(settings, &program, &step)?;
                (timings, Some(BaselineRecord { name: program.display().to_string(), record }))
            }
            Some(Baseline::Recorded(before)) => (bench::measure(settings, &step)?, Some(before)),
            None => (bench::measure(settings, &step)?, None),
        })
    }

    /// Prints the comparison, and returns what failed in it.
    fn compare(&self, now: &Record, before: &BaselineRecord) -> Result<Vec<String>, Error> {
        let BaselineRecord { name, record: before } = before;
        let comparison = Comparison::new(now, before, f64::from(self.tolerance) / 100.0, &Place::named(name.as_str()))?;
        let baseline = format!("{name}: {}", summary::of_conditions(&before.conditions));
        self.say(&format!("\n{}", summary::of_comparison(&comparison, &baseline)))?;
        if !now.conditions.has_same_platform(&before.conditions) {
            console::warn(&[format!("{name} is of another processor or kind of build, which changes speeds too")]);
        }
        let changed = comparison.changed_cases().into_iter();
        let mut failures: Vec<String> = changed
            .map(|case| format!("the checksum of {case} has changed, so its battles are not those of {name}"))
            .collect();
        if comparison.regressions() > 0 {
            failures.push(format!(
                "slower than {name} beyond the noise in {}",
                counted(comparison.regressions() as u64, "row")
            ));
        }
        Ok(failures)
    }

    fn say(&self, text: &str) -> Result<(), Error> {
        if self.quiet { Ok(()) } else { console::print(text) }
    }
}
