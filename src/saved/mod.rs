//! Shards and partials: folders of counts that are not yet results. Every later release must open them.
//!
//! To change what is stored, give a new field a default, or raise `FORMAT` and keep a reader for the old one.
//! `tests/fixtures` holds folders of each format.

mod plan;
mod recorded;
mod release;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use plan::Plan;
pub use recorded::Recorded;
pub use release::{Release, VERSION};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Place, Problem};
use crate::files::names::named_enum;
use crate::report::battle_rows::Segment;
use crate::report::{Folder, manifest};
use crate::run::{Counts, Shard};

const FORMAT: u64 = 1;
/// The subfolder of an interrupted job's counts.
pub const PARTIAL: &str = "partial";
const WRITE_BUFFER_BYTES: usize = 1 << 18;
const JOB: &str = "job.json";
const COUNTS: &str = "counts.json";
/// Not `battles.csv`, so that nobody takes it for all the battles.
pub const ROWS: &str = "battles.part";
pub const FILES: [&str; 3] = [JOB, COUNTS, ROWS];

named_enum! {
    #[derive(Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Kind { Shard, Partial }
}

impl Kind {
    pub fn of_folder(folder: &Path) -> Option<Self> {
        Self::deserialize(&manifest::of_folder(folder)?["saved"]["kind"]).ok()
    }

    /// Also where the manifest is damaged, so that such a folder is refused as that and not passed over.
    pub fn may_be_in(self, folder: &Path) -> bool {
        Self::of_folder(folder).map_or_else(|| [JOB, COUNTS].iter().all(|it| folder.join(it).exists()), |it| it == self)
    }
}

/// `job.json`: all but the counts.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub plan: Plan,
    pub shard: Option<Shard>,
    pub played_by: Release,
    pub seconds: f64,
    /// With `--per-battle`.
    pub rows: Vec<Segment>,
}

impl Job {
    /// Writes and commits. The rows, if any, are in the folder already.
    pub fn save(&self, kind: Kind, counts: &impl Counts, folder: &mut Folder) -> Result<(), Error> {
        let checksums = json!({ JOB: write(folder, JOB, self)?, COUNTS: write(folder, COUNTS, counts)? });
        let mut manifest = self.plan.manifest(self.shard);
        manifest["saved"] = json!({ "kind": kind.to_string(), "format": FORMAT, "crc32": checksums });
        folder.commit(manifest)
    }
}

/// Returns the checksum.
fn write(folder: &mut Folder, name: &str, value: &impl Serialize) -> Result<u32, Error> {
    let (file, path) = folder.create(name)?;
    let mut writer = BufWriter::with_capacity(WRITE_BUFFER_BYTES, Summing { file, checksum: crc32fast::Hasher::new() });
    let written = serde_json::to_writer(&mut writer, value).map_err(io::Error::from).and_then(|()| writer.flush());
    written.map(|()| writer.get_ref().checksum.clone().finalize()).map_err(Error::writing(path))
}

struct Summing<W> {
    file: W,
    checksum: crc32fast::Hasher,
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.checksum.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A folder whose job has been read. The counts are read when they are needed, one folder at a time.
pub struct Saved {
    pub job: Job,
    files: Files,
}

impl Saved {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let place = Place::named(folder.display().to_string());
        let manifest = manifest::of_folder(folder).unwrap_or_default();
        let Some(format) = manifest["saved"]["format"].as_u64() else {
            return Err(place.problem(format!("its {} is missing or damaged", manifest::FILE)));
        };
        if format != FORMAT {
            let maker = manifest["asbsim"].as_str().unwrap_or("unknown");
            let problem = place.problem(format!("it is saved in format {format}, and this asbsim reads {FORMAT}"));
            return Err(problem.help(format!("use the asbsim that made it, which is {maker}")));
        }
        let files = Files { path: folder.to_owned(), place, checksums: manifest["saved"]["crc32"].clone() };
        Ok(Self { job: files.read(JOB)?, files })
    }

    pub fn place(&self) -> &Place {
        &self.files.place
    }

    pub fn counts<C: Counts>(&self) -> Result<C, Problem> {
        self.files.read(COUNTS)
    }

    pub fn rows_path(&self) -> PathBuf {
        self.files.path.join(ROWS)
    }
}

struct Files {
    path: PathBuf,
    place: Place,
    checksums: Value,
}

impl Files {
    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Problem> {
        let place = Place::named(self.path.join(name).display().to_string());
        let bytes =
            std::fs::read(self.path.join(name)).map_err(|error| place.problem(format!("cannot read it: {error}")))?;
        if self.checksums[name] != crc32fast::hash(&bytes) {
            let problem = place.problem("this file is damaged: its checksum is not the one in the manifest");
            return Err(problem.help("copy it again, or play its battles again"));
        }
        serde_json::from_slice(&bytes).map_err(|error| place.problem(format!("this asbsim cannot read it: {error}")))
    }
}
