//! The download has the results, and beside them all that the command needs to give the same again.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::draft::Draft;
use super::setup::{Setup, Upload};
use crate::error::{Error, Place, Problem};
use crate::job::{Job, JobResults};
use crate::report::ReportFile;
use crate::report::manifest::{self, Timing};
use crate::report::sheet::{self, SheetCell};
use crate::report::text::folder_name;
use crate::saved::Release;

const RESULTS: &str = "page-results";
/// This leads from the results to the inputs, for the paths in a tuning's slate.
pub const WAY_BACK: &str = "..";

pub fn zipped(setup: &Setup, job: &Job, results: &JobResults, timing: Timing) -> Result<Upload, Error> {
    let document = results.document();
    let reports = results.tables().into_iter().chain(results.report_files(&document));
    let mut reports: Vec<(String, String)> = reports.map(|file| (file.name.clone(), file.to_text())).collect();
    let mut manifest = job.plan.complete_manifest(results.manifest(timing), &Release::this());
    manifest["files"] = reports.iter().map(|(name, _)| name.clone()).collect();
    reports.push((manifest::FILE.to_owned(), format!("{manifest:#}\n")));
    let mut files = Draft::of(setup).contents()?;
    files.extend(reports.into_iter().map(|(name, text)| (format!("{RESULTS}/{name}"), text.into_bytes())));
    files.insert(format!("{RESULTS}/set-up.json"), serde_json::json!(setup).to_string().into_bytes());
    files.insert(format!("{RESULTS}/how-to-repeat.txt"), how_to_repeat(job).into_bytes());
    let name = format!("{}.zip", job.folder_name());
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    Ok(Upload::new(&folder_name(&name), &pack().map_err(Error::writing(&name))?))
}

/// The page turns this into a file for Excel.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Workbook {
    name: String,
    sheets: Vec<(String, Vec<Vec<SheetCell>>)>,
}

impl Workbook {
    pub fn of(job: &Job, results: &JobResults) -> Result<Self, Error> {
        let sheet = |table: ReportFile<'_>| {
            let (text, place) = (table.to_text(), Place::named(&*table.name));
            let rows: Vec<_> = sheet::rows(text.as_bytes(), &place).collect::<Result<_, _>>()?;
            sheet::check_length(rows.len(), &place)?;
            Ok((sheet::name(&table.name).to_owned(), rows))
        };
        let sheets = results.tables().into_iter().map(sheet).collect::<Result<_, Problem>>()?;
        Ok(Self { name: folder_name(&format!("{}.xlsx", job.folder_name())), sheets })
    }
}

fn how_to_repeat(job: &Job) -> String {
    format!(
        "The page of asbsim {} made the files in this folder. Open report.html to read them.\n\n\
         To go on with this work, open set-up.json on the page.\n\n\
         To get the same numbers from the command, run this in the folder above:\n\n{}\n",
        Release::this().version,
        job.plan.request().command_line()
    )
}
