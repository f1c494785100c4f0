//! Shards and partials are folders of counts that are not yet results. Every later release must open them.
//!
//! To change what is stored, give a new field a default, or raise `FORMAT` and keep a reader for the old one.
//! `tests/fixtures` holds folders of each format.

mod corrections;
mod plan;
mod recorded;
mod release;
mod signature;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use plan::Plan;
pub use recorded::Recorded;
pub use release::Release;
use release::VERSION;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use signature::Signature;

use crate::error::{Error, Place, Problem};
use crate::files::names::named_enum;
use crate::files::{Cancel, Files, Output, OutputFile};
use crate::report::csv::battles::{BattleRows, Segment};
use crate::report::manifest;
use crate::run::Shard;

const FORMAT: u64 = 1;
/// An interrupted job's counts go in this subfolder.
pub const PARTIAL: &str = "partial";
const WRITE_BUFFER_BYTES: usize = 1 << 18;
const JOB: &str = "job.json";
const COUNTS: &str = "counts.json";
/// Saved rows are not in `battles.csv`, so that nobody takes them for all the battles.
pub const ROWS: &str = "battles.part";
pub const FILES: [&str; 3] = [JOB, COUNTS, ROWS];
pub const USES_OF_FIRST_RELEASE: &str =
    "asbsim 0.1.0 counted no uses of moves in a vote, so those in the results are of the later battles alone";

named_enum! {
    #[derive(Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Kind { Shard, Partial }
}

impl Kind {
    pub fn of_folder(files: &Files, folder: &Path) -> Option<Self> {
        Self::deserialize(&manifest::of_folder(files, folder)?["saved"]["kind"]).ok()
    }

    /// Says yes also where the manifest is damaged, so that such a folder is refused as damaged and not passed over.
    pub fn may_be_in(self, files: &Files, folder: &Path) -> bool {
        Self::of_folder(files, folder)
            .map_or_else(|| [JOB, COUNTS].iter().all(|it| files.exists(&folder.join(it))), |it| it == self)
    }
}

/// The header is `job.json`, which holds all but the counts.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub plan: Plan,
    pub shard: Option<Shard>,
    pub played_by: Release,
    /// Release 0.1.0 stored none.
    #[serde(default)]
    pub signature: Option<Signature>,
    /// A later release has taken this over from a partial of 0.1.0.
    #[serde(default)]
    pub is_taken_over: bool,
    pub seconds: f64,
    /// These index the saved rows of a run with `--per-battle`.
    pub rows: Vec<Segment>,
}

impl Header {
    pub fn began_in_first_release(&self) -> bool {
        self.is_taken_over || self.plan.predates_levels()
    }

    /// Writes the header and the counts, and returns the manifest that goes with them.
    pub fn save(&self, kind: Kind, counts: &impl Serialize, output: &mut dyn Output) -> Result<Value, Error> {
        let checksums =
            json!({ JOB: write(output.create(JOB)?, self)?, COUNTS: write(output.create(COUNTS)?, counts)? });
        let mut manifest = self.plan.manifest(self.shard);
        manifest["saved"] = json!({ "kind": kind.to_string(), "format": FORMAT, "crc32": checksums });
        Ok(manifest)
    }
}

/// Writes a value as JSON, and returns the file's checksum.
fn write(OutputFile { writer: file, path }: OutputFile, value: &impl Serialize) -> Result<u32, Error> {
    let mut writer =
        BufWriter::with_capacity(WRITE_BUFFER_BYTES, ChecksumWriter { file, checksum: crc32fast::Hasher::new() });
    let written = serde_json::to_writer(&mut writer, value).map_err(io::Error::from).and_then(|()| writer.flush());
    written.map(|()| writer.get_ref().checksum.clone().finalize()).map_err(Error::writing(path))
}

struct ChecksumWriter<W> {
    file: W,
    checksum: crc32fast::Hasher,
}

impl<W: Write> Write for ChecksumWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.checksum.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A `Saved` is a folder whose header has been read. The counts are read when they are needed, one folder at a time.
pub struct Saved {
    pub header: Header,
    folder: StoredFolder,
}

impl Saved {
    pub fn open(files: &Files, folder: &Path) -> Result<Self, Problem> {
        let place = Place::of_path(folder);
        let manifest = manifest::of_folder(files, folder).unwrap_or_default();
        let Some(format) = manifest["saved"]["format"].as_u64() else {
            return Err(place.problem(format!("its {} is missing or damaged", manifest::FILE)));
        };
        if format != FORMAT {
            let maker = manifest["asbsim"].as_str().unwrap_or("unknown");
            let problem = place.problem(format!("it is saved in format {format}, and this asbsim reads {FORMAT}"));
            return Err(problem.help(format!("use the asbsim that made it, which is {maker}")));
        }
        let folder = StoredFolder {
            files: files.clone(),
            path: folder.to_owned(),
            place,
            checksums: manifest["saved"]["crc32"].clone(),
        };
        Ok(Self { header: folder.read(JOB)?, folder })
    }

    pub fn place(&self) -> &Place {
        &self.folder.place
    }

    pub fn counts<C: DeserializeOwned>(&self) -> Result<C, Problem> {
        self.folder.read(COUNTS)
    }

    /// Adds one segment of the saved rows to another file of rows.
    pub fn copy_rows(&self, segment: Segment, rows: &mut BattleRows, cancel: Cancel<'_>) -> Result<(), Error> {
        rows.copy(&self.folder.files, &self.folder.path.join(ROWS), segment, cancel)
    }

    /// Refuses a partial whose battles are not the ones that this job, or this shard of it, would play.
    pub fn check_resumable(&self, plan: &Plan, shard: Option<Shard>) -> Result<(), Problem> {
        let Header { plan: own_plan, shard: own_shard, played_by, .. } = &self.header;
        let named = |shard: Option<Shard>| shard.map_or("none".to_owned(), |shard| shard.to_string());
        let shards =
            (*own_shard != shard).then(|| format!("the shard: {} against {}", named(*own_shard), named(shard)));
        let cause = match own_plan.difference(plan).or(shards) {
            Some(difference) => format!("it was saved by a run that differs from this in {difference}"),
            None if !played_by.plays_like_this() => played_by.describe_difference(),
            None => return Ok(()),
        };
        let shard = own_shard.map(|shard| format!(" --shard={shard}")).unwrap_or_default();
        let (command, version) = (own_plan.request().command_line(), &played_by.version);
        let finisher = if version == VERSION { String::new() } else { format!(", and asbsim {version} can finish it") };
        let help = format!(
            "that run was `{command}{shard}`{finisher}; its manifest.json keeps the text of its files under `inputs`; \
             without --resume, this one starts afresh"
        );
        Err(self.place().problem(cause).help(help))
    }
}

struct StoredFolder {
    files: Files,
    path: PathBuf,
    place: Place,
    checksums: Value,
}

impl StoredFolder {
    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Problem> {
        let place = Place::of_path(&self.path.join(name));
        let bytes = self
            .files
            .read(&self.path.join(name))
            .map_err(|error| place.problem(format!("cannot read it: {error}")))?;
        if self.checksums[name] != crc32fast::hash(&bytes) {
            let problem = place.problem("this file is damaged: its checksum is not the one in the manifest");
            return Err(problem.help("copy it again, or play its battles again"));
        }
        serde_json::from_slice(&bytes).map_err(|error| place.problem(format!("this asbsim cannot read it: {error}")))
    }
}
