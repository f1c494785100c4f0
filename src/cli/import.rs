//! `asbsim import` writes a rule file for a league's spreadsheets.

use std::path::{Path, PathBuf};

use super::flags::{self, SetFlag};
use super::{console, new};
use crate::error::{Error, Findings};
use crate::report::text::shell::quoted;
use crate::system::disk;
use crate::tools::import::{Import, RULE_FILE, UNUSED_FILE};

#[derive(clap::Args)]
pub struct Arguments {
    /// An .xlsx, .ods or CSV file, or a folder of them
    workbook: PathBuf,
    /// The rule set that the league's own extends: a built-in id, or a rule file
    #[arg(long, value_name = "ID")]
    rules: String,
    /// The folder for league.toml, which must not exist yet, and for unused.csv
    #[arg(long, value_name = "DIR", default_value = "league")]
    out: PathBuf,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        // The warnings come below, from the file as it is written.
        let (import, _) = Findings::gather(|findings| Import::read(&disk(), &self.workbook, &self.rules, findings))?;
        std::fs::create_dir_all(&self.out).map_err(Error::writing(&self.out))?;
        let is_path = self.rules.contains(['.', '/', '\\']);
        let extends = if is_path { self.relative(Path::new(&self.rules)) } else { self.rules.clone() };
        let (rule_file, unused) = (self.out.join(RULE_FILE), self.out.join(UNUSED_FILE));
        new::create(&rule_file, &import.rule_file(&extends, &|path| self.relative(path)))?;
        std::fs::write(&unused, import.unused_file()).map_err(Error::writing(&unused))?;
        let shown = rule_file.display().to_string();
        flags::checked(|findings| SetFlag { changes: Vec::new() }.context().league(&shown, findings))?;
        console::print(&format!(
            "{}\nWrote {shown}, whose comments say what to check, and {}.\nTo see what it changes:\n  asbsim rules diff {} {}\n",
            import.summary(),
            unused.display(),
            quoted(&self.rules),
            quoted(&shown)
        ))
    }

    /// The rule file and the spreadsheets can then move together, to any system.
    fn relative(&self, path: &Path) -> String {
        let [path, folder] = [path, &self.out].map(|it| it.canonicalize().unwrap_or(it.to_owned()));
        let relative = pathdiff::diff_paths(&path, folder).unwrap_or(path);
        relative.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
