//! `asbsim export` adds the forms that Excel and forums take to a folder of results.

use std::path::PathBuf;

use super::console;
use crate::error::Error;
use crate::export::{self, Exported};
use crate::report::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of results; the next result there replaces these files too
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print no summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let Exported { sheets, charts, zip_bytes, warnings } = export::add_to(&self.folder)?;
        console::warn(&warnings);
        let lines = [
            format!("Written to {}", self.folder.display()),
            format!("  {:13} {}, for Excel", export::WORKBOOK, counted(sheets as u64, "sheet")),
            format!("  {:13} {}", "*.png", counted(charts as u64, "chart")),
            format!(
                "  {:13} everything, in {} kB",
                export::ZIP,
                crate::files::count::grouped(zip_bytes.div_ceil(1000))
            ),
        ];
        if self.quiet { Ok(()) } else { console::print(&(lines.join("\n") + "\n")) }
    }
}
