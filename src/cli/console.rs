//! All that the command prints goes through this module.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::error::Error;
use crate::files::count::grouped;
use crate::report::text::printable;
use crate::run::Watcher;

const MOST_SHOWN: usize = 50;

/// A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Error> {
    // This stream drops colours under NO_COLOR, and where the output is not a terminal.
    match anstream::stdout().lock().write_all(with_coloured_bars(&printable(text)).as_bytes()) {
        Err(error) if !is_closed_pipe(&error) => Err(Error::writing("standard output")(error)),
        _ => Ok(()),
    }
}

fn is_closed_pipe(error: &std::io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe || (cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED))
}

/// Colour is added here, after users' text has been made harmless, so no report has to carry escapes.
fn with_coloured_bars(text: &str) -> String {
    let (is_bar, colour) = (|letter: &char| ('▁'..='▏').contains(letter), anstyle::AnsiColor::Cyan.on_default());
    let letters: Vec<char> = text.chars().collect();
    let painted = |run: &[char]| match String::from_iter(run) {
        bar if is_bar(&run[0]) => format!("{colour}{bar}{colour:#}"),
        plain => plain,
    };
    letters.chunk_by(|a, b| is_bar(a) == is_bar(b)).map(painted).collect()
}

pub fn complain(kind: &str, problems: &[impl Display]) {
    let mut text: String = problems.iter().take(MOST_SHOWN).map(|problem| format!("{kind}: {problem}\n")).collect();
    if problems.len() > MOST_SHOWN {
        text += &format!("and {} more\n", problems.len() - MOST_SHOWN);
    }
    aside(&text);
}

/// Prints what is no result to standard error.
pub fn aside(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = std::io::stderr().lock().write_all(printable(text).as_bytes());
}

pub fn warn(warnings: &[impl Display]) {
    complain("warning", warnings);
}

/// The bar is shown only when standard error is a terminal.
pub struct BattleProgress {
    bar: Option<ProgressBar>,
    searched: AtomicU64,
}

impl BattleProgress {
    pub fn new(name: &str, battles: u64, quiet: bool) -> Self {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(battles) };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            out.write_str(&grouped(state.per_sec() as u64)).unwrap_or_default()
        };
        let style =
            ProgressStyle::with_template("{prefix:.20!} [{wide_bar}] {percent:>3}% {rate} battles/s{msg}, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate).progress_chars("=> ");
        let bar = bar.with_style(style).with_prefix(printable(name)).with_finish(indicatif::ProgressFinish::AndClear);
        // Asking a bar whether it is hidden takes its lock, so that is done once and not for every block.
        Self { bar: Some(bar).filter(|bar| !bar.is_hidden()), searched: AtomicU64::new(0) }
    }

    /// Allows for this many battles from here on. A job that goes on after a pause skips again what it has played.
    pub fn allow_for(&self, battles: u64) {
        self.bar.iter().for_each(|bar| bar.set_length(bar.position().saturating_add(battles)));
    }

    /// Warns on a line of its own, above the bar.
    pub fn warn(&self, warning: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| warn(&[warning])),
            None => warn(&[warning]),
        }
    }
}

impl Watcher for BattleProgress {
    fn played(&self, battles: u64) {
        self.bar.iter().for_each(|bar| bar.inc(battles));
    }

    fn searched(&self, battles: u64) {
        if let Some(bar) = &self.bar {
            bar.set_message(format!(", {} in search", grouped(self.searched.fetch_add(battles, Relaxed) + battles)));
        }
    }

    fn expects(&self, battles: u64) {
        self.bar.iter().for_each(|bar| bar.inc_length(battles));
    }

    fn skipped(&self, battles: u64) {
        if battles > 0 {
            self.bar.iter().for_each(|bar| bar.dec_length(battles));
        }
    }
}
