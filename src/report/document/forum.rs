//! Blocks become text to paste into a forum. Charts are left out.

use super::{Block, Table};
use crate::report::text::one_line;

/// BBCode has no escape that all forums share, so a bracket that could open a tag becomes this look-alike.
const HARMLESS_BRACKET: &str = "［";
const MARKDOWN_SPECIALS: &str = "\\`*_[]<>&|~#$^@";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    BbCode,
    Markdown,
}

impl Markup {
    pub(super) fn blocks(self, blocks: &[Block]) -> String {
        let parts: Vec<String> = blocks.iter().map(|block| self.block(block)).filter(|part| !part.is_empty()).collect();
        parts.join("\n\n") + "\n"
    }

    /// Makes the text one line that shows as it is written.
    pub fn escape(self, text: &str) -> String {
        let text = one_line(text);
        match self {
            Self::BbCode => without_tags(&text, |after| {
                !after.starts_with(|next: char| next.is_ascii_digit() || "]\"-".contains(next))
            }),
            Self::Markdown => markdown_text(text.trim()),
        }
    }

    pub(super) fn block(self, block: &Block) -> String {
        let around = |text: &str, bbcode: (&str, &str), markdown: (&str, &str)| {
            let (before, after) = if self == Self::BbCode { bbcode } else { markdown };
            format!("{before}{}{after}", self.escape(text))
        };
        match block {
            Block::Heading(text) => around(text, ("[b][u]", "[/u][/b]"), ("## ", "")),
            Block::Subheading(text) => around(text, ("[b]", "[/b]"), ("### ", "")),
            Block::Answer(text) => around(text, ("[b]", "[/b]"), ("**", "**")),
            Block::Paragraph(text) => self.escape(text),
            Block::Note(text) => around(text, ("[i]", "[/i]"), ("*", "*")),
            Block::List(items) => self.list(items.iter().cloned()),
            Block::Warnings(items) => self.list(items.iter().map(|item| format!("Warning: {item}"))),
            Block::Table(table) => self.table(table),
            Block::Charts(_) => String::new(),
            Block::Command(text) => self.code(&one_line(text)),
            Block::Fold(summary, inner) => {
                self.blocks(&[&[Block::Subheading(summary.clone())], &inner[..]].concat()).trim_end().to_owned()
            }
        }
    }

    fn list(self, items: impl Iterator<Item = String>) -> String {
        let bullet = if self == Self::BbCode { "[*]" } else { "- " };
        let lines = items.map(|item| format!("{bullet}{}", self.escape(&item))).collect::<Vec<_>>().join("\n");
        if self == Self::BbCode { format!("[list]\n{lines}\n[/list]") } else { lines }
    }

    fn code(self, text: &str) -> String {
        match self {
            Self::BbCode => {
                let ends_code = |after: &str| after.starts_with('/') || after.to_lowercase().starts_with("code");
                format!("[code]\n{}\n[/code]", without_tags(text, ends_code))
            }
            Self::Markdown => text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n"),
        }
    }

    /// Not every forum has BBCode tables, and all have `[code]`.
    fn table(self, table: &Table) -> String {
        if self == Self::BbCode {
            let escaped = |row: &Vec<String>| row.iter().map(|cell| self.escape(cell)).collect();
            let (headings, rows) = (escaped(&table.headings), table.rows.iter().map(escaped).collect());
            return self.code(Table { headings, rows, style: table.style }.for_terminal().trim_end());
        }
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let columns = table.columns();
        let headings = columns.iter().map(|column| markdown_inline(&one_line(column.heading))).collect();
        let rule = columns.iter().map(|column| if column.is_numeric { "--:" } else { "---" }.to_owned()).collect();
        let rows = table.rows.iter().map(|row| row.iter().map(|cell| markdown_inline(&one_line(cell))).collect());
        [headings, rule].into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
    }
}

/// `is_tag` sees what follows each opening bracket.
fn without_tags(text: &str, is_tag: impl Fn(&str) -> bool) -> String {
    let mut pieces = text.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, after| text + if is_tag(after) { HARMLESS_BRACKET } else { "[" } + after)
}

fn markdown_inline(text: &str) -> String {
    let escaped =
        text.chars().flat_map(|letter| MARKDOWN_SPECIALS.contains(letter).then_some('\\').into_iter().chain([letter]));
    escaped.collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}

/// At the start of a line, a dash or a number with a stop would begin a list.
fn markdown_text(text: &str) -> String {
    let mut escaped = markdown_inline(text);
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    let markers: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if escaped[digits..].starts_with(markers) {
        escaped.insert(digits, '\\');
    }
    escaped
}
