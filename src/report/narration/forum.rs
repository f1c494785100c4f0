//! A battle's story can be written in BBCode, as a referee would post it.

use super::{Line, Style};
use crate::report::document::{Markup, Passage};

/// Forums drop leading spaces, so weight and slant stand in for the indents of plain text.
/// A long battle takes several posts, which part between rounds.
pub fn bbcode(lines: &[Line]) -> Vec<String> {
    let tagged = |line: &Line| {
        let (before, after) = match line.style {
            Style::Title => ("[b][u]", "[/u][/b]"),
            Style::Round | Style::Result => ("\n[b]", "[/b]"),
            Style::Action => ("[u]", "[/u]"),
            Style::Event | Style::Note => ("", ""),
            Style::Roll => ("[i]", "[/i]"),
        };
        // A roll's own square brackets would read as a tag.
        let roll =
            line.text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).filter(|_| line.style == Style::Roll);
        let text = roll.map_or_else(|| line.text.trim().to_owned(), |roll| format!("({roll})"));
        let text = format!("{before}{}{after}\n", Markup::BbCode.escape(&text));
        Passage { text, opens_section: line.style == Style::Round }
    };
    Markup::BbCode.posts(lines.iter().map(tagged).collect())
}
