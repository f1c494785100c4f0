//! The tables of `data/` are embedded in the program. A command uses a few of their thousands of rows, so a row is read
//! only when it is asked for.
//!
//! They are plainer than a league's: the header is the first line, the name is the first cell, and nothing is quoted.

use crate::error::{Place, Problem};
use crate::files::{Column, Header, Row};

pub struct Embedded {
    header: Header,
    text: &'static str,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub name: &'static str,
    after_name: &'static str,
    number: usize,
}

impl Line {
    pub fn has_size(&self) -> bool {
        self.after_name.contains('{')
    }

    /// In the tables that have one, the generation is the second cell.
    pub fn generation(&self) -> Option<u8> {
        self.after_name.split(',').next()?.parse().ok()
    }
}

impl Embedded {
    pub fn new(name: &str, text: &'static str, columns: &'static [Column]) -> Self {
        let headings = text.lines().next().unwrap_or_default().split(',');
        Self { header: Header::exact(Place::named(name), headings, columns), text }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        (1..).zip(self.text.lines()).skip(1).map(|(number, text)| {
            let (name, after_name) = text.split_once(',').unwrap_or((text, ""));
            Line { name, after_name, number }
        })
    }

    /// Returns the line in force in `generation` for each name. A name's lines are adjacent, oldest first.
    pub fn lines_in_force(&self, generation: u8) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for line in self.lines() {
            match lines.last_mut().filter(|last| last.name == line.name) {
                Some(last) if line.generation() <= Some(generation) => *last = line,
                Some(_) => {}
                None => lines.push(line),
            }
        }
        lines
    }

    pub fn read<T>(&self, line: Line, read: impl FnOnce(Row<'_>) -> Result<T, Problem>) -> T {
        let cells = [line.name].into_iter().chain(line.after_name.split(',')).collect();
        read(self.header.row(&self.header.place.at_line(line.number), &cells))
            .expect("the embedded data is valid; a test reads every row of every generation")
    }
}
