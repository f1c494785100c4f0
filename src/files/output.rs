//! Every result leaves through an `Output`, so that the code that writes it knows nothing of folders.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::Error;

pub trait Output {
    fn create(&mut self, name: &str) -> Result<OutputFile, Error>;
}

/// The writer is unbuffered, so it should be given large pieces.
pub struct OutputFile {
    pub writer: Box<dyn Write + Send>,
    /// Errors name the file by this path.
    pub path: PathBuf,
}

/// Long work asks this function often, from every thread, whether to stop. Once it says so, it always does.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(pub &'a (dyn Fn() -> bool + Sync));

impl<'a> Cancel<'a> {
    pub const NEVER: Cancel<'static> = Cancel(&|| false);

    pub fn check(self) -> Result<(), Error> {
        if self.0() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Returns a writer whose next write fails once this says to stop.
    pub fn guarding(self, writer: impl Write + 'a) -> impl Write + 'a {
        Cancellable { writer, cancel: self }
    }
}

impl OutputFile {
    /// Fills the file. Cancelling makes the next write fail, so `fill` need not look out for it.
    pub fn fill(self, cancel: Cancel<'_>, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let mut writer = cancel.guarding(self.writer);
        let written = fill(&mut writer).and_then(|()| writer.flush());
        written.or_else(|error| cancel.check().and(Err(Error::writing(self.path)(error))))
    }
}

struct Cancellable<'a, W> {
    writer: W,
    cancel: Cancel<'a>,
}

impl<W: Write> Write for Cancellable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cancel.check().map_err(io::Error::other)?;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
