//! A document becomes one page that needs no network. Its only script searches and sorts long tables.

use askama::Template;

use super::{Block, Document, Style};
use crate::report::text::printable;

/// Longer contents start folded, or on a phone they would push the findings off the screen.
const MOST_CONTENTS_OPEN: usize = 10;
const SCRIPT: &str = include_str!("table.js");
const SCRIPT_HASH: &str = include_str!("table.js.sha256");

#[derive(Template)]
#[template(path = "page.html", config = "src/report/document/askama.toml")]
struct Page<'a> {
    document: &'a Document,
    /// The contents list each heading, with its place among the blocks.
    contents: Vec<(usize, &'a str)>,
    has_script: bool,
}

#[derive(Template)]
#[template(path = "blocks.html", config = "src/report/document/askama.toml")]
struct Blocks<'a> {
    blocks: &'a [Block],
}

/// The markup is safe, since the template that it fills has already escaped it.
fn markup(blocks: &[Block]) -> askama::filters::Safe<String> {
    askama::filters::Safe(Blocks { blocks }.to_string())
}

pub fn fragment(blocks: &[Block]) -> String {
    printable(&markup(blocks).0)
}

pub fn page(document: &Document) -> String {
    let headings = document.page.iter().enumerate().filter_map(|(place, block)| match block {
        Block::Heading(heading) => Some((place, heading.as_str())),
        _ => None,
    });
    let page = Page { document, contents: headings.collect(), has_script: document.page.iter().any(needs_script) };
    // A checkout on Windows may have given the templates carriage returns.
    printable(&page.to_string().replace("\r\n", "\n")) + "\n"
}

fn needs_script(block: &Block) -> bool {
    match block {
        Block::Table(table) => table.style == Style::Searchable,
        Block::Fold(_, inner) => inner.iter().any(needs_script),
        _ => false,
    }
}
