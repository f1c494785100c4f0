//! All reports share this wording of numbers, tables and paragraphs. Plain text is laid out for 80 columns.

pub mod assumed_effects;
pub mod change_words;
pub mod league_words;
pub mod play_words;
pub mod rank_words;
pub mod run_tables;
pub mod shell;
pub mod tune_words;
pub mod vote_words;

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};

use crate::stats::Interval;

pub const WIDTH: usize = 80;

/// Users' text must not reach a terminal as an escape sequence, or turn the numbers beside it round.
pub fn printable(text: &str) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| (letter.is_control() && letter != '\n') || turns_text(letter), "\u{fffd}")
}

/// Makes text safe for a place where a line break or a character that XML forbids would end the text.
pub fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\u{2028}', '\u{2029}'], " ")).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Turns a name into one harmless path component.
pub fn folder_name(name: &str) -> String {
    let safe: String = name
        .chars()
        .map(|letter| if letter.is_alphanumeric() || "-_ .".contains(letter) { letter } else { '-' })
        .collect();
    Some(safe.trim_matches(['.', ' '])).filter(|safe| !safe.is_empty()).unwrap_or("results").to_owned()
}

pub fn paragraph(text: &str, indent: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH)
            .initial_indent(indent)
            .subsequent_indent(indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    ) + "\n"
}

/// Never rounds something rare to 0%, or something short of certain to 100%.
pub fn percent(rate: f64) -> String {
    match format!("{:.2}%", rate * 100.0) {
        text if text == "0.00%" && rate > 0.0 => "<0.01%".to_owned(),
        text if text == "100.00%" && rate < 1.0 => ">99.99%".to_owned(),
        text => text,
    }
}

/// Rounds outward, so that what is shown covers the interval.
pub fn percent_range(interval: Interval) -> String {
    format!("{:.2} to {:.2}", (interval.low * 1e4).floor() / 100.0, (interval.high * 1e4).ceil() / 100.0)
}

/// Spells a count with its noun, as in `1 battle` and `2,000 battles`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", crate::files::count::grouped(count), if count == 1 { "" } else { "s" })
}

/// A heading that starts with `>` marks a column of numbers, which is set flush right.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    table.set_header(headings.iter().map(|heading| heading.trim_start_matches('>'))).add_rows(rows);
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
            column.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
        }
    }
    table.trim_fmt() + "\n"
}
