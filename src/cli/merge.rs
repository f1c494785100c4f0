//! `asbsim merge` writes the results of a job's shards to a folder.

use std::path::PathBuf;

use super::{console, flags, play};
use crate::error::{Error, Place};
use crate::job::ShardSet;
use crate::report::csv::battles;
use crate::saved::Kind;
use crate::system::interrupt::CANCEL;
use crate::system::{Folder, disk, on_threads};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folders of all the shards, in any order, or folders that hold them
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the results [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Worker threads; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = flags::threads)]
    threads: Option<usize>,
    /// Print no summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (sets, _) = flags::checked(|findings| Some(ShardSet::find(&disk(), &self.shards, findings)))?;
        on_threads(self.threads, || {
            sets.iter().try_for_each(|shards| {
                let summary = self.merge(shards, sets.len())?;
                if self.quiet { Ok(()) } else { console::print(&summary) }
            })
        })
    }

    /// Merges one of so many jobs, and returns its summary.
    fn merge(&self, shards: &ShardSet, jobs: usize) -> Result<String, Error> {
        let mut job = shards.job()?;
        let path = flags::results_folder(self.out.as_deref(), &job.folder_name(), jobs);
        if Kind::of_folder(&disk(), &path).is_some() {
            let problem = Place::of_path(&path).problem("the results would replace the counts here");
            return Err(problem.help("name another folder with --out").into());
        }
        shards.add_to(&mut job, CANCEL)?;
        let mut folder = Folder::open(&path)?;
        Folder::check_room(&path, job.file_names())?;
        if job.has_rows() {
            shards.join_rows(folder.create_stream(battles::FILE)?, CANCEL)?;
        }
        let (results, header) = (shards.results(&job, CANCEL)?, shards.header());
        results.write(&mut folder, CANCEL)?;
        let manifest = results.manifest(crate::system::timing(shards.seconds()));
        folder.commit(header.plan.complete_manifest(manifest, &header.played_by))?;
        console::warn(results.warnings());
        Ok(play::summary(&results, &path))
    }
}
