//! A finished job's results make every report, whichever kind of job it was.

use std::path::PathBuf;

use serde_json::Value;

use crate::error::{Error, Problem};
use crate::files::{Cancel, Output};
use crate::rank::RankResults;
use crate::report::document::Document;
use crate::report::manifest::{self, Request, Timing};
use crate::report::text::tune_words;
use crate::report::{OpenFiles, ReportFile, csv, pages, summary};
use crate::run::RunResults;
use crate::sweep::SweepResults;
use crate::tune::TuneResults;
use crate::vote::VoteResults;

pub enum StudyResults {
    Run(RunResults),
    Vote(VoteResults),
    Sweep(SweepResults),
    Rank(RankResults),
    Tune(TuneResults),
}

pub struct JobResults {
    pub study: StudyResults,
    pub(super) request: Request,
    /// This many of the first warnings were known before the results were.
    pub(super) known_warnings: usize,
    /// This leads from the results' folder to the working folder, for the paths in a tuning's slate.
    pub way_back: PathBuf,
}

impl JobResults {
    pub fn warnings(&self) -> &[Problem] {
        match &self.study {
            StudyResults::Run(run) => &run.warnings,
            StudyResults::Vote(vote) => &vote.warnings,
            StudyResults::Sweep(sweep) => &sweep.warnings,
            StudyResults::Rank(rank) => &rank.warnings,
            StudyResults::Tune(tune) => &tune.warnings,
        }
    }

    /// Returns the warnings that only the battles could show.
    pub fn new_warnings(&self) -> &[Problem] {
        self.warnings().get(self.known_warnings..).unwrap_or_default()
    }

    /// Lists the CSV files, but for the rows of single battles, which are written as they are played.
    pub fn tables(&self) -> Vec<ReportFile<'_>> {
        match &self.study {
            StudyResults::Run(run) => csv::run::files(run),
            StudyResults::Vote(vote) => csv::vote::files(vote),
            StudyResults::Sweep(sweep) => csv::sweep::files(sweep),
            StudyResults::Rank(rank) => csv::rank::files(rank),
            StudyResults::Tune(tune) => vec![csv::tune::file(tune)],
        }
    }

    pub fn document(&self) -> Document {
        match &self.study {
            StudyResults::Run(run) => pages::of_run(run, &self.request),
            StudyResults::Vote(vote) => pages::of_vote(vote, &self.request),
            StudyResults::Sweep(sweep) => pages::of_sweep(sweep, &self.request),
            StudyResults::Rank(rank) => pages::of_rank(rank, &self.request),
            StudyResults::Tune(tune) => pages::of_tune(tune, &self.request),
        }
    }

    pub fn summary(&self) -> String {
        match &self.study {
            StudyResults::Run(run) => summary::of_run(run),
            StudyResults::Vote(vote) => summary::of_vote(vote, &self.request.replay_base()),
            StudyResults::Sweep(sweep) => summary::of_sweep(sweep),
            StudyResults::Rank(rank) => summary::of_rank(rank),
            StudyResults::Tune(tune) => summary::of_tune(tune),
        }
    }

    /// Returns the slate of a tuning that has a change to propose.
    pub fn slate(&self) -> Option<String> {
        let StudyResults::Tune(tune) = &self.study else { return None };
        tune.proposals().next().map(|_| tune_words::slate(tune, &self.request, &self.way_back))
    }

    /// Returns the manifest without the keys that `Plan::complete_manifest` adds.
    pub fn manifest(&self, timing: Timing) -> Value {
        match &self.study {
            StudyResults::Run(run) => manifest::of_run(run, &self.request, timing),
            StudyResults::Vote(vote) => manifest::of_vote(vote, &self.request, timing),
            StudyResults::Sweep(sweep) => manifest::of_sweep(sweep, &self.request, timing),
            StudyResults::Rank(rank) => manifest::of_rank(rank, &self.request, timing),
            StudyResults::Tune(tune) => manifest::of_tune(tune, &self.request, timing),
        }
    }

    /// Writes the tables, the page, its charts and the forum posts. The page is laid out while the tables are written.
    pub fn write(&self, output: &mut dyn Output, cancel: Cancel<'_>) -> Result<(), Error> {
        let tables = OpenFiles::create(self.tables(), output)?;
        let (written, document) = rayon::join(|| tables.fill_in_parallel(cancel), || self.document());
        written.and_then(|()| ReportFile::write_each(&self.report_files(&document), output, cancel))
    }

    /// Lists all files but the tables. The document is that of these results.
    pub fn report_files<'d>(&self, document: &'d Document) -> Vec<ReportFile<'d>> {
        let slate = self.slate().map(|slate| ReportFile::text(tune_words::SLATE, move || slate.clone()));
        document.files().into_iter().chain(slate).collect()
    }
}
