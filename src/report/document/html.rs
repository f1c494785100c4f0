//! A document becomes one page that needs no network and runs no script.

use askama::Template;

use super::{Block, Document};
use crate::report::text::printable;

/// Longer contents start folded, or on a phone they would push the findings off the screen.
const MOST_CONTENTS_OPEN: usize = 10;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/document/askama.toml")]
struct Page<'a> {
    document: &'a Document,
    /// The contents list each heading, with its place among the blocks.
    contents: Vec<(usize, &'a str)>,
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

pub fn page(document: &Document) -> String {
    let headings = document.page.iter().enumerate().filter_map(|(place, block)| match block {
        Block::Heading(heading) => Some((place, heading.as_str())),
        _ => None,
    });
    printable(&Page { document, contents: headings.collect() }.to_string()) + "\n"
}
