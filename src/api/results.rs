//! `Results` give a finished job's tables and reports as text.

use std::fmt;
use std::sync::OnceLock;

use super::{RunReport, VoteReport};
use crate::error::Problem;
use crate::job::{JobResults, StudyResults};
use crate::report::csv::battles;
use crate::report::document::{Document, Markup};
use crate::report::text::printable;

/// `Results` hold what a [`Job`](crate::Job) found. Each table and report is made when it is asked for, and has the
/// bytes of the file that the command writes.
///
/// ```
/// use asbsim::{Input, Job, Options};
///
/// let results = Job::run(&Input::built_in("sleep-decay"), &Options::default().battles(1000))?.play()?;
///
/// let damage = results.table("damage.csv").unwrap();
/// let column = |name| damage.columns.iter().position(|column| column == name).unwrap();
/// let totals = damage.rows.iter().filter(|row| row[column("scope")] == "battle");
/// let counted: u64 = totals.map(|row| row[column("count")].parse::<u64>().unwrap()).sum();
/// assert_eq!(counted, 4 * 1000); // Two Pokémon each deal and take a total in every battle.
/// # Ok::<(), asbsim::Error>(())
/// ```
pub struct Results {
    found: JobResults,
    battle_rows: Option<String>,
    document: OnceLock<Document>,
}

/// A `Table` is one CSV file, cell by cell. `docs/results.md` explains each column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// Later releases may add columns, so find them by name.
    pub columns: Vec<String>,
    /// Each row has a cell for each column, spelled as in the file. A cell without a value is empty.
    pub rows: Vec<Vec<String>>,
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results").field("tables", &self.table_names()).finish_non_exhaustive()
    }
}

impl Results {
    pub(super) fn new(found: JobResults, battle_rows: Option<String>) -> Self {
        Self { found, battle_rows, document: OnceLock::new() }
    }

    /// Returns what was asked for and had no effect, and whatever else a reader should know.
    pub fn warnings(&self) -> &[Problem] {
        self.found.warnings()
    }

    /// Returns the win rates, if the job was a run.
    pub fn run_report(&self) -> Option<RunReport> {
        if let StudyResults::Run(run) = &self.found.study { Some(RunReport::new(run)) } else { None }
    }

    /// Returns the verdicts, if the job was a vote.
    pub fn vote_report(&self) -> Option<VoteReport> {
        if let StudyResults::Vote(vote) = &self.found.study { Some(VoteReport::new(vote)) } else { None }
    }

    /// Lists the job's tables by their file names, such as `damage.csv`.
    pub fn table_names(&self) -> Vec<String> {
        let rows = self.battle_rows.as_ref().map(|_| battles::FILE.to_owned());
        self.found.tables().into_iter().map(|table| table.name).chain(rows).collect()
    }

    /// Returns a table as CSV, or `None` if the job has none of that name.
    pub fn csv(&self, name: &str) -> Option<String> {
        if name == battles::FILE {
            return self.battle_rows.clone();
        }
        self.found.tables().iter().find(|table| table.name == name).map(|table| table.to_text())
    }

    /// Returns a table's cells, or `None` if the job has none of that name.
    pub fn table(&self, name: &str) -> Option<Table> {
        let text = self.csv(name)?;
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
        let mut rows = records.map(|row| row.expect("the tables are valid CSV").iter().map(str::to_owned).collect());
        Some(Table { columns: rows.next()?, rows: rows.collect() })
    }

    /// Returns the summary that the command prints, without the lines that name its folder.
    pub fn summary(&self) -> String {
        printable(&self.found.summary())
    }

    /// Returns `report.html`, which has its charts inside it and needs no network.
    pub fn html(&self) -> String {
        self.document().html()
    }

    /// Returns the forum post in BBCode. Where that takes several posts, it has them one after another.
    pub fn bbcode(&self) -> String {
        self.bbcode_posts().join("\n")
    }

    /// Returns the forum post in BBCode, in parts of at most 10,000 characters.
    pub fn bbcode_posts(&self) -> Vec<String> {
        self.document().forum_posts(Markup::BbCode)
    }

    /// Returns the forum post in Markdown. Where that takes several posts, it has them one after another.
    pub fn markdown(&self) -> String {
        self.markdown_posts().join("\n")
    }

    /// Returns the forum post in Markdown, in parts of at most 10,000 characters.
    pub fn markdown_posts(&self) -> Vec<String> {
        self.document().forum_posts(Markup::Markdown)
    }

    /// Returns the slate that a tuning proposes, if it has found a change. Its paths are those of the job's input.
    pub fn slate(&self) -> Option<String> {
        self.found.slate()
    }

    /// Returns the file name and the SVG text of each chart on the page.
    pub fn charts(&self) -> Vec<(String, String)> {
        self.document().chart_files().iter().map(|chart| (chart.name.clone(), chart.to_text())).collect()
    }

    fn document(&self) -> &Document {
        self.document.get_or_init(|| self.found.document())
    }
}
