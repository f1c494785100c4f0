//! Hints explain the usual causes of invalid TOML.
//!
//! They are found from the tokens at an error's position, since the wording of toml's messages may change.

use toml_parser::lexer::{Token, TokenKind};

/// The `toml` crate refuses anything that nests deeper.
const MAX_DEPTH: usize = 80;
const CURLY_QUOTES: &str =
    "this line has curly quotes, as word processors and forums write them; use straight ones (\")";
const HARD_SPACE: &str = "this line has a non-breaking space, as text copied from a web page does; retype its spaces";
const TOO_DEEP: &str = "lists, tables and dotted keys nest at most 80 deep";
const BACKSLASH: &str =
    "in double quotes a backslash starts an escape; write a Windows path with / or in 'single quotes'";

pub struct Hints<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl<'a> Hints<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: toml_parser::Source::new(text).lex().into_vec() }
    }

    /// Explains the error at this byte offset. The error of a key with too many dots comes without one.
    pub fn at(&self, offset: Option<usize>) -> Option<&'static str> {
        let Some(offset) = offset else { return self.has_overlong_key().then_some(TOO_DEEP) };
        let (before, _) = self.text.split_at_checked(offset)?;
        let line = self.text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
        let passed = &self.tokens[..self.tokens.partition_point(|token| token.span().start() < offset)];
        if line.contains(['“', '”', '„', '‘', '’']) {
            Some(CURLY_QUOTES)
        } else if line.contains('\u{a0}') {
            Some(HARD_SPACE)
        } else if self.text[offset..].starts_with(['[', '{']) && depth(passed) >= MAX_DEPTH {
            Some(TOO_DEEP)
        } else {
            (passed.last().is_some_and(has_escapes) && ends_in_escape(before)).then_some(BACKSLASH)
        }
    }

    fn has_overlong_key(&self) -> bool {
        let ends_key =
            |token: &Token| matches!(token.kind(), TokenKind::Newline | TokenKind::Equals | TokenKind::Comma);
        let dots = |key: &[Token]| key.iter().filter(|token| token.kind() == TokenKind::Dot).count();
        self.tokens.split(ends_key).any(|key| dots(key) >= MAX_DEPTH)
    }
}

/// Counts the brackets that are still open after these tokens.
fn depth(tokens: &[Token]) -> usize {
    tokens.iter().fold(0, |depth, token| match token.kind() {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth + 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth.saturating_sub(1),
        _ => depth,
    })
}

fn has_escapes(token: &Token) -> bool {
    matches!(token.kind(), TokenKind::BasicString | TokenKind::MlBasicString)
}

/// Returns whether text ends in a backslash, or in the start of a hexadecimal escape such as `\u00`.
fn ends_in_escape(text: &str) -> bool {
    let before_digits = text.trim_end_matches(|letter: char| letter.is_ascii_hexdigit());
    text.ends_with('\\') || ["\\x", "\\u", "\\U"].iter().any(|start| before_digits.ends_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(text: &str) -> Option<&'static str> {
        let error = toml::de::DeTable::parse(text).unwrap_err();
        Hints::new(text).at(error.span().map(|span| span.start))
    }

    #[test]
    fn a_bad_escape_is_explained() {
        for path in [r"C:\Users\me", r"my\data", r"a\u12", r"a\xyz", r"a\UFFFFFFFF", r"a\é"] {
            assert_eq!(hint(&format!("a = 1\npaste = \"{path}\"")), Some(BACKSLASH), "{path}");
            assert_eq!(hint(&format!("paste = \"\"\"\n{path}\"\"\"")), Some(BACKSLASH), "{path}");
        }
    }

    #[test]
    fn the_depth_that_is_named_is_the_one_that_toml_allows() {
        let lists = |depth| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
        let tables = |depth| format!("a = {}1{}", "{a = ".repeat(depth), "}".repeat(depth));
        let keys = |depth| format!("{} = 1", vec!["a"; depth].join("."));
        for nested in [lists, tables, keys] {
            assert!(toml::de::DeTable::parse(&nested(MAX_DEPTH)).is_ok());
            assert_eq!(hint(&nested(MAX_DEPTH + 1)), Some(TOO_DEEP));
        }
    }

    #[test]
    fn pasted_characters_are_explained_on_their_own_line_only() {
        assert_eq!(hint("a = 1\nb = “x”"), Some(CURLY_QUOTES));
        assert_eq!(hint("b\u{a0}= 1"), Some(HARD_SPACE));
        assert_eq!(hint("a = \"“x”\"\nb = "), None);
    }

    #[test]
    fn other_faults_get_no_hint() {
        for text in ["a = [1 2]", "a = 1 [", r"a = 'C:\", r#"a = "x\n" y"#, "a = 1\na = 2"] {
            assert_eq!(hint(text), None, "{text}");
        }
    }
}
