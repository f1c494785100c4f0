//! `asbsim audit` holds a rule set against its guidelines, and writes the report to a folder.

use std::path::PathBuf;
use std::time::Instant;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::report::ReportFile;
use crate::system::interrupt::CANCEL;
use crate::system::{self, Folder};
use crate::tools::audit::AuditQuery;

#[derive(clap::Args)]
pub struct Arguments {
    /// A slate, whose items are each held against the guidelines: a file, or the name of a built-in
    #[arg(conflicts_with = "rules")]
    slate: Option<PathBuf>,
    /// A built-in rule set, or a rule file [default: tcod]
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
    #[command(flatten)]
    set: SetFlag,
    /// Use the guidelines of this rule set or rule file instead
    #[arg(long, value_name = "ID")]
    guidelines: Option<String>,
    /// Check only this guideline; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Find the values of this rule at which the guidelines hold: sleep.decay, or relief.amounts[2] for a list's second item
    #[arg(long, value_name = "KEY")]
    search: Option<String>,
    /// The folder for the results [default: results/<name>-audit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print no summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (started, query) = (Instant::now(), self.query());
        let (input, warnings) = flags::checked(|findings| query.read(findings))?;
        let path = flags::results_folder(self.out.as_deref(), &format!("{}-audit", input.name()), 1);
        Folder::check(&path, [])?;
        query.with_report(&input, |report| {
            let mut folder = Folder::open(&path)?;
            ReportFile::write_each(&report.files(), &mut folder, CANCEL)?;
            folder.commit(query.manifest(&input, &warnings, system::timing(started.elapsed().as_secs_f64())))?;
            if self.quiet {
                return Ok(());
            }
            console::print(&format!("{}\n  Written to {}\n", report.summary(), path.display()))
        })
    }

    fn query(&self) -> AuditQuery<'_> {
        AuditQuery {
            context: self.set.context(),
            slate: self.slate.as_deref(),
            rules: self.rules.as_deref(),
            guidelines: self.guidelines.as_deref(),
            only: &self.only,
            search: self.search.as_deref(),
        }
    }
}
