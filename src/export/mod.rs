//! An export turns a folder's results into a workbook, PNG charts and one zip.
//!
//! The manifest then lists those too, so that the next result takes them away and none is left to mislead.

mod png;
mod workbook;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::{Error, Place, Problem};
use crate::report::manifest;
use crate::report::text::folder_name;
use crate::saved::Kind;
use crate::system::interrupt::CANCEL;
use crate::system::{Folder, disk};

pub const WORKBOOK: &str = "results.xlsx";
pub const ZIP: &str = "results.zip";

pub struct Exported {
    pub sheets: usize,
    pub charts: usize,
    pub zip_bytes: u64,
    pub warnings: Vec<Problem>,
}

pub fn add_to(path: &Path) -> Result<Exported, Error> {
    // Opening would make a folder that is not there, and until it is open another asbsim could replace the results.
    read_manifest(path)?;
    let mut folder = Folder::open(path)?;
    let (manifest, mut warnings) = (read_manifest(path)?, Vec::new());
    let results = results_in(path, &mut warnings);
    Folder::check_room(path, [WORKBOOK, ZIP])?;
    results.iter().try_for_each(|name| folder.link(&path.join(name), name))?;
    let ending_in = |ending| results.iter().filter(move |name| name.ends_with(ending)).map(|name| path.join(name));
    let sheets = workbook::write(ending_in(".csv"), &mut folder, &mut warnings)?;
    let charts = png::write(ending_in(".svg"), &mut folder)?;
    let zip_bytes = write_zip(&mut folder, manifest.clone())?;
    folder.commit(manifest)?;
    Ok(Exported { sheets, charts, zip_bytes, warnings })
}

fn read_manifest(path: &Path) -> Result<Value, Problem> {
    let place = Place::of_path(path);
    let manifest = manifest::of_folder(&disk(), path).filter(|_| Kind::of_folder(&disk(), path).is_none());
    manifest.ok_or_else(|| {
        let help = "name a folder of finished results, which has their manifest.json; shards are merged first";
        place.problem("there are no results here").help(help)
    })
}

/// Lists the result's own files, without those of an earlier export.
fn results_in(path: &Path, warnings: &mut Vec<Problem>) -> Vec<String> {
    let mut names = manifest::listed_files(&disk(), path).unwrap_or_default();
    names.retain(|name| {
        folder_name(name) == *name && ![WORKBOOK, ZIP].contains(&name.as_str()) && !name.ends_with(".png")
    });
    let lost = names.extract_if(.., |name| !path.join(name).is_file());
    warnings.extend(lost.map(|name| Place::of_path(&path.join(name)).problem("this file is gone, so it is left out")));
    names
}

/// Packs the folder's new files, and returns the size of the zip.
fn write_zip(folder: &mut Folder, mut manifest: Value) -> Result<u64, Error> {
    let names = folder.names().to_vec();
    manifest["files"] = names.clone().into();
    let (file, path) = folder.create_file(ZIP)?;
    let pack = || {
        let mut zip = ZipWriter::new(io::BufWriter::new(&file));
        for name in &names {
            let mut packed = File::open(folder.staged(name))?;
            let is_large = packed.metadata()?.len() >= u64::from(u32::MAX);
            zip.start_file(name, SimpleFileOptions::default().large_file(is_large))?;
            io::copy(&mut packed, &mut CANCEL.guarding(&mut zip))?;
        }
        zip.start_file(manifest::FILE, SimpleFileOptions::default())?;
        writeln!(zip, "{manifest:#}")?;
        zip.finish()?.flush()?;
        Ok(file.metadata()?.len())
    };
    pack().or_else(|error| CANCEL.check().and(Err(Error::writing(path)(error))))
}
