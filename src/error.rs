//! These types say what can go wrong, and where.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An `Error` says why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is at fault. Nothing was run or written.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<Problem>),
    /// Results could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// This file or folder could not be written.
        path: PathBuf,
        /// The system gave this cause.
        source: std::io::Error,
    },
    /// The worker threads could not be started.
    #[error("cannot start worker threads: {0}")]
    Threads(String),
    /// The job was cancelled, or the command was stopped by a signal.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn writing(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(vec![problem])
    }
}

/// A `Place` is a file and line, or a command-line flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub source: Arc<str>,
    pub line: Option<usize>,
}

impl Place {
    pub fn named(source: impl Into<Arc<str>>) -> Self {
        Self { source: source.into(), line: None }
    }

    pub fn of_path(path: &Path) -> Self {
        Self::named(path.display().to_string())
    }

    pub fn at_line(&self, line: usize) -> Self {
        Self { source: self.source.clone(), line: Some(line) }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { place: self.clone(), message: message.into(), help: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// A `Problem` is one fault in the input, or one warning about it. It displays as `file:line: cause`, with a remedy
/// where one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) place: Place,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Problem {
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Problem {}

/// `Findings` gather errors and warnings, so that one pass reports all of a file's faults.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Findings {
    /// Runs a reader, and returns its value and warnings, or else all the errors that it found.
    pub fn gather<T>(read: impl FnOnce(&mut Self) -> Option<T>) -> Result<(T, Vec<Problem>), Error> {
        let mut findings = Self::default();
        let value = read(&mut findings);
        findings.conclude(value)
    }

    pub fn error(&mut self, problem: Problem) {
        if !self.errors.contains(&problem) {
            self.errors.push(problem);
        }
    }

    /// Keeps the first of the warnings with the same words, so that a roster does not repeat one for every set.
    pub fn warn(&mut self, problem: Problem) {
        if self.warnings.iter().all(|known| known.message != problem.message) {
            self.warnings.push(problem);
        }
    }

    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.error(problem)).ok()
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn first_error(self) -> Option<Problem> {
        self.errors.into_iter().next()
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// Returns the value and the warnings, if nothing was wrong. Whoever gives `None` has recorded why.
    pub fn conclude<T>(self, value: Option<T>) -> Result<(T, Vec<Problem>), Error> {
        match value {
            Some(value) if self.errors.is_empty() => Ok((value, self.warnings)),
            _ => Err(Error::Input(self.errors)),
        }
    }
}
