use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;

const HOSTILE: [&str; 9] = [
    "<img src=x onerror=alert(1)>",
    "[url=http://x.example]a[/url] [/code][B]",
    "![a](b) [c]: d",
    "a | b \\| `c` **d** _e_ ~~f~~",
    "# a &amp; &#65;",
    "- a",
    "12. a",
    "> $a$ \\",
    "===",
];

fn every_block(text: &str) -> Vec<Block> {
    let kinds = [Block::Heading, Block::Subheading, Block::Paragraph, Block::Command];
    let table = Table::new(&["Name", ">Number"], [vec![text.to_owned(), "1".to_owned()]]);
    kinds
        .map(|kind| kind(text.to_owned()))
        .into_iter()
        .chain([Block::List(vec![text.to_owned()]), Block::Table(table)])
        .collect()
}

#[test]
fn markdown_shows_hostile_text_exactly_as_written() {
    for text in HOSTILE {
        for block in every_block(text) {
            let markdown = Markup::Markdown.blocks(&[block]);
            let mut shown = String::new();
            for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
                match event {
                    Event::Text(text) => shown += &text,
                    Event::Start(Tag::Link { .. } | Tag::Image { .. }) | Event::Html(_) | Event::InlineHtml(_) => {
                        panic!("{markdown}")
                    }
                    _ => {}
                }
            }
            assert!(shown.contains(text), "{text} shows as {shown}");
        }
    }
}

#[test]
fn bbcode_has_no_tag_but_its_own() {
    let tags = |text| {
        let outside_code = every_block(text).into_iter().filter(|block| !matches!(block, Block::Command(_)));
        Markup::BbCode.blocks(&outside_code.collect::<Vec<_>>()).matches('[').count()
    };
    assert!(HOSTILE.into_iter().all(|text| tags(text) == tags("plain")));
}

#[test]
fn a_command_keeps_its_lists_and_cannot_end_its_code_block() {
    let code = |text: &str| Markup::BbCode.blocks(&[Block::Command(text.to_owned())]);
    assert_eq!(code("--set a=[fire,2]"), "[code]\n--set a=[fire,2]\n[/code]\n");
    assert_eq!(code("[/CODE][img]").to_lowercase().matches("[/code]").count(), 1);
}

#[test]
fn a_page_shows_hostile_text_exactly_as_written() {
    for text in HOSTILE {
        let mut page = every_block(text);
        page.push(Block::Fold(
            text.into(),
            vec![Block::Warnings(vec![text.into()]), Block::Note(text.into()), Block::Answer(text.into())],
        ));
        let html = html::page(&Document {
            title: text.into(),
            answer: text.into(),
            facts: text.into(),
            page,
            post: Vec::new(),
        });
        let page = roxmltree::Document::parse(html.trim_start_matches("<!DOCTYPE html>")).unwrap();
        let shown =
            page.descendants().filter(|node| node.is_text() && node.text().is_some_and(|shown| shown.trim() == text));
        assert_eq!(shown.count(), 15, "{text}");
    }
}
