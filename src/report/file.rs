//! A report is a list of named files, each of which can write itself anywhere.

use std::io::{self, Write};

use rayon::prelude::*;

use super::csv::CsvWriter;
use crate::error::Error;
use crate::files::{Cancel, Output, OutputFile};

type Contents<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a;

/// The contents are made only as they are written, so a large table is never whole in memory.
pub struct ReportFile<'a> {
    pub name: String,
    contents: Box<Contents<'a>>,
}

impl<'a> ReportFile<'a> {
    pub fn text<T: AsRef<str>>(name: impl Into<String>, text: impl Fn() -> T + Send + Sync + 'a) -> Self {
        Self { name: name.into(), contents: Box::new(move |out| out.write_all(text().as_ref().as_bytes())) }
    }

    /// `header` is the column names, parted by commas. A table without rows still has it, so scripts can count on it.
    pub fn csv(
        name: &str,
        header: impl Into<String>,
        rows: impl Fn(&mut CsvWriter<'_>) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        let header = header.into();
        Self { name: name.to_owned(), contents: Box::new(move |out| CsvWriter::write_table(out, &header, &rows)) }
    }

    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        (self.contents)(&mut bytes).expect("a write to memory cannot fail, and every row is as wide as its header");
        String::from_utf8(bytes).expect("every report is made of strings")
    }
}

/// Files are created in order and filled afterwards, so that the manifest lists them alike on any number of threads.
pub struct OpenFiles<'a>(Vec<(ReportFile<'a>, OutputFile)>);

impl<'a> OpenFiles<'a> {
    pub fn create(files: Vec<ReportFile<'a>>, output: &mut dyn Output) -> Result<Self, Error> {
        let open = |file: ReportFile<'a>| output.create(&file.name).map(|opened| (file, opened));
        files.into_iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    pub fn fill_in_parallel(self, cancel: Cancel<'_>) -> Result<(), Error> {
        self.0.into_par_iter().with_max_len(1).try_for_each(|(file, opened)| opened.fill(cancel, &file.contents))
    }
}

impl ReportFile<'_> {
    /// Writes the files one at a time, since a page may have more charts than a process may have open files.
    pub fn write_each(files: &[Self], output: &mut dyn Output, cancel: Cancel<'_>) -> Result<(), Error> {
        files.iter().try_for_each(|file| output.create(&file.name)?.fill(cancel, &file.contents))
    }
}
