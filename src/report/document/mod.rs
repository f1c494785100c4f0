//! A document is a report in plain blocks of text, which each output format escapes in its own way.

mod forum;
mod html;
mod posts;
#[cfg(test)]
mod tests;

pub use forum::Markup;
pub use html::fragment;
pub use posts::Passage;

use super::ReportFile;
use super::chart::Svg;

const PAGE: &str = "report.html";
const BBCODE_POST: &str = "forum.bbcode";
const MARKDOWN_POST: &str = "forum.md";
/// A document always has these files, beside its charts and the later parts of a long post.
pub const FILES: [&str; 3] = [PAGE, BBCODE_POST, MARKDOWN_POST];

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Subheading(String),
    /// An answer is a finding, set apart from the text around it.
    Answer(String),
    Paragraph(String),
    /// A note is set in small print.
    Note(String),
    List(Vec<String>),
    Warnings(Vec<String>),
    Table(Table),
    Charts(Vec<Chart>),
    Command(String),
    /// A fold shows only its one line until the reader opens it.
    Fold(String, Vec<Block>),
}

#[derive(Clone, Debug)]
pub struct Chart {
    /// The name is part of the chart's file name. It is never a user's text, which could clash or be a path.
    pub name: String,
    pub svg: Svg,
}

impl Chart {
    pub fn new(name: impl Into<String>, svg: Svg) -> Self {
        Self { name: name.into(), svg }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    /// A heading that starts with `>` heads a column of numbers.
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Plain,
    /// The cells hold sentences, so on a phone each row becomes a card.
    Wordy,
    /// The reader of a page can search the rows and sort them.
    Searchable,
}

pub struct Column<'a> {
    heading: &'a str,
    is_numeric: bool,
}

impl Table {
    pub fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let full = |mut row: Vec<String>| {
            row.resize(headings.len(), String::new());
            row
        };
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            rows: rows.into_iter().map(full).collect(),
            style: Style::Plain,
        }
    }

    pub fn wordy(self) -> Self {
        Self { style: Style::Wordy, ..self }
    }

    pub fn searchable(self) -> Self {
        Self { style: Style::Searchable, ..self }
    }

    fn class(&self) -> Option<&'static str> {
        match self.style {
            Style::Plain => None,
            Style::Wordy => Some("wordy"),
            Style::Searchable => Some("searchable"),
        }
    }

    /// Cuts the table to this many rows, and adds one that says how many are left out.
    pub fn first(mut self, most: usize) -> Self {
        if self.len() > most {
            let mut last = vec![String::new(); self.headings.len()];
            last[0] = format!("({} more)", self.len() - most);
            self.rows.splice(most.., [last]);
        }
        self
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Drops the columns in which no row has anything.
    pub fn trimmed(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.headings.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Returns `None` for a table without rows.
    pub fn block(self) -> Option<Block> {
        (!self.is_empty()).then(|| Block::Table(self.trimmed()))
    }

    pub fn for_terminal(&self) -> String {
        super::text::table(&self.headings.iter().map(String::as_str).collect::<Vec<_>>(), self.rows.clone())
    }

    pub fn into_headings_and_rows(self) -> (Vec<String>, Vec<Vec<String>>) {
        (self.headings, self.rows)
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let headings = self.headings.iter();
        headings
            .map(|heading| Column { heading: heading.trim_start_matches('>'), is_numeric: heading.starts_with('>') })
            .collect()
    }
}

pub struct Document {
    pub title: String,
    /// The answer is the main finding, in one sentence.
    pub answer: String,
    /// The facts say in one line what was played.
    pub facts: String,
    pub page: Vec<Block>,
    /// The post is shorter than the page, since it is for a forum.
    pub post: Vec<Block>,
}

impl Document {
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// Returns the post, in as many parts as a forum needs.
    pub fn forum_posts(&self, markup: Markup) -> Vec<String> {
        let head =
            [Block::Heading(self.title.clone()), Block::Answer(self.answer.clone()), Block::Note(self.facts.clone())];
        markup.posts(head.iter().chain(&self.post).flat_map(|block| markup.passages(block)).collect())
    }

    pub fn chart_files(&self) -> Vec<ReportFile<'_>> {
        let charts = charts(&self.page).into_iter();
        charts.map(|chart| ReportFile::text(format!("chart-{}.svg", chart.name), || chart.svg.as_str())).collect()
    }

    /// Lists the page, a file for each of its charts, and the forum posts.
    pub fn files(&self) -> Vec<ReportFile<'_>> {
        let mut files = vec![ReportFile::text(PAGE, || self.html())];
        files.extend(self.chart_files());
        for (name, markup) in [(BBCODE_POST, Markup::BbCode), (MARKDOWN_POST, Markup::Markdown)] {
            for (number, post) in (1..).zip(self.forum_posts(markup)) {
                let name = if number == 1 { name.to_owned() } else { name.replace('.', &format!("-{number}.")) };
                files.push(ReportFile::text(name, move || post.clone()));
            }
        }
        files
    }
}

fn charts(blocks: &[Block]) -> Vec<&Chart> {
    let each = blocks.iter().flat_map(|block| match block {
        Block::Charts(own) => own.iter().collect(),
        Block::Fold(_, inner) => charts(inner),
        _ => Vec::new(),
    });
    each.collect()
}
