//! A text that is too long for one forum post is split where a reader would pause.

use super::{Block, Markup, Table};

/// XenForo's usual limit is 10,000 characters, and a post needs some of them for its number.
const ROOM: usize = 9_950;

/// A passage is markup that is never split.
pub struct Passage {
    pub text: String,
    /// A post is best begun here.
    pub opens_section: bool,
}

/// Counts as the strictest forum would, to which a line break is two characters and so is an emoji.
fn length(text: &str) -> usize {
    text.encode_utf16().count() + text.matches('\n').count()
}

impl Markup {
    /// Returns a block as one passage, or as several if it would not fit a post.
    pub(super) fn passages(self, block: &Block) -> Vec<Passage> {
        let text = self.block(block);
        if text.is_empty() {
            return Vec::new();
        }
        let text = format!("\n{text}\n");
        match (length(&text) > ROOM).then(|| parts(block)).flatten() {
            Some(parts) => parts.iter().flat_map(|part| self.passages(part)).collect(),
            None => vec![Passage { text, opens_section: matches!(block, Block::Heading(_) | Block::Subheading(_)) }],
        }
    }

    /// Fills each post with whole sections, and splits only a section that no post could hold.
    pub fn posts(self, passages: Vec<Passage>) -> Vec<String> {
        let mut posts = vec![String::new()];
        for section in passages.chunk_by(|before, next| !next.opens_section || before.opens_section) {
            let texts: Vec<&str> = section.iter().map(|passage| passage.text.as_str()).collect();
            let whole = texts.concat();
            for text in if length(&whole) <= ROOM { vec![whole.as_str()] } else { texts } {
                match posts.last_mut().filter(|post| post.is_empty() || length(post) + length(text) <= ROOM) {
                    Some(post) => post.push_str(text),
                    None => posts.push(text.to_owned()),
                }
            }
        }
        let count = posts.len();
        let numbered = |(number, post): (usize, String)| match count {
            1 => post.trim_start_matches('\n').to_owned(),
            _ => format!(
                "{}\n\n{}\n",
                self.block(&Block::Note(format!("Post {number} of {count}"))),
                post.trim_matches('\n')
            ),
        };
        (1..).zip(posts).map(numbered).collect()
    }
}

/// Returns smaller blocks that say the same, unless this is one row or one command.
fn parts(block: &Block) -> Option<Vec<Block>> {
    let of_text = |text: &str, make: fn(String) -> Block| {
        let half = text.chars().count().div_ceil(2);
        Some(textwrap::wrap(text, half.max(1)).into_iter().map(|line| make(line.into_owned())).collect())
    };
    let of_items = |items: &[String], make: fn(Vec<String>) -> Block| match items {
        [only] => of_text(only, Block::Paragraph),
        _ => Some(halves(items)?.map(make).collect()),
    };
    match block {
        Block::Table(table) => {
            let with_rows = |rows| Block::Table(Table { headings: table.headings.clone(), rows, style: table.style });
            Some(halves(&table.rows)?.map(with_rows).collect())
        }
        Block::List(items) => of_items(items, Block::List),
        Block::Warnings(items) => of_items(items, Block::Warnings),
        Block::Heading(text) | Block::Subheading(text) | Block::Answer(text) => of_text(text, Block::Answer),
        Block::Paragraph(text) => of_text(text, Block::Paragraph),
        Block::Note(text) => of_text(text, Block::Note),
        Block::Fold(summary, inner) => Some([&[Block::Subheading(summary.clone())], &inner[..]].concat()),
        Block::Charts(_) | Block::Command(_) => None,
    }
}

fn halves<T: Clone>(items: &[T]) -> Option<impl Iterator<Item = Vec<T>>> {
    (items.len() > 1).then(|| items.chunks(items.len().div_ceil(2)).map(<[T]>::to_vec))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(12))]
        #[test]
        fn posts_fit_and_lose_nothing_and_close_their_tags(sizes in prop::collection::vec(1..1200usize, 1..5)) {
            let section = |&size: &usize| [
                Block::Subheading("¤".to_owned()),
                Block::Paragraph("é¤ ".repeat(4 * size)),
                Block::Table(Table::new(&["Pokémon", ">Score"], vec![vec!["¤".to_owned(), "1".to_owned()]; size])),
                Block::List(vec!["a line of ¤".to_owned(); size]),
            ];
            let blocks: Vec<Block> = sizes.iter().flat_map(section).collect();
            for markup in [Markup::BbCode, Markup::Markdown] {
                let posts = markup.posts(blocks.iter().flat_map(|block| markup.passages(block)).collect());
                prop_assert_eq!(posts.concat().matches('¤').count(), sizes.iter().map(|size| 1 + 6 * size).sum::<usize>());
                for post in posts {
                    prop_assert!(length(&post) <= 10_000);
                    prop_assert!(["code]", "list]", "b]"].iter().all(|tag| post.matches(tag).count() % 2 == 0));
                }
            }
        }
    }

    #[test]
    fn a_section_that_fits_a_post_is_not_split() {
        let section = |name: &str| {
            [Block::Subheading(name.to_owned()), Block::Note("x".repeat(3000)), Block::Note("y".repeat(3000))]
        };
        let blocks = [section("First"), section("Second")].concat();
        let posts = Markup::BbCode.posts(blocks.iter().flat_map(|block| Markup::BbCode.passages(block)).collect());
        assert!(posts.len() == 2 && posts[1].starts_with("[i]Post 2 of 2[/i]\n\n[b]Second[/b]"));
    }
}
