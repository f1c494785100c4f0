//! An expression is a formula as a league writes it, such as `(bap + 3 * stab) * type`. `docs/formulas.md` has the
//! language.
//!
//! `parse` reads its text. `bind` puts the rule values in, works out all that they settle, and proves that the rest can
//! neither divide by zero nor overflow. That gives a `Formula`, which has only the terms of a battle left in it.

mod bind;
mod display;
mod node;
mod parse;
mod range;
mod simplify;
mod term;
#[cfg(test)]
mod tests;
mod trace;

pub use bind::{Meaning, Names};
use node::Node;
use parse::Syntax;
pub use term::{Scope, Term, TermSet};
pub use trace::{Operation, Step};

use crate::error::{Place, Problem};
use crate::ratio::Ratio;

/// A message shows this many characters from the place of a fault.
const EXCERPT: usize = 24;

#[derive(Clone, Debug)]
pub struct Expression {
    /// Messages name the expression by its rule key or its column.
    name: String,
    place: Place,
    text: String,
    syntax: Syntax,
}

/// The same text is the same rule value, wherever it stands.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// A fault lies at this byte of an expression's text.
struct Fault {
    at: usize,
    cause: String,
    help: Option<String>,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn problem(self, name: &str, text: &str, place: &Place) -> Problem {
        let rest = &text[self.at..];
        let excerpt = rest.char_indices().nth(EXCERPT).map_or(rest.to_owned(), |(end, _)| format!("{}…", &rest[..end]));
        let spot = match excerpt.as_str() {
            "" => "at its end".to_owned(),
            _ => format!("at character {} (`{excerpt}`)", text[..self.at].chars().count() + 1),
        };
        Problem { help: self.help, ..place.problem(format!("`{name}`, {spot}: {}", self.cause)) }
    }
}

impl Expression {
    pub fn parse(name: &str, text: &str, place: &Place) -> Result<Self, Problem> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let syntax = parse::parse(&text).map_err(|fault| fault.problem(name, &text, place))?;
        Ok(Self { name: name.to_owned(), place: place.clone(), text, syntax })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Says whether the expression names anything. One that does not may be a range, as `2-5` is.
    pub fn has_a_name(&self) -> bool {
        !self.syntax.names().is_empty()
    }

    fn blame(&self, fault: Fault) -> Problem {
        fault.problem(&self.name, &self.text, &self.place)
    }
}

/// A reader gives each term's value in one moment.
pub type Reader<'a> = &'a dyn Fn(Term) -> Ratio;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    root: Node,
    pub reads: TermSet,
}

impl Formula {
    pub fn value(&self, read: Reader<'_>) -> Ratio {
        self.root.value(read)
    }

    /// Returns the value, and notes the steps that lead to it.
    pub fn traced(&self, read: Reader<'_>, steps: &mut Vec<Step>) -> Ratio {
        self.root.traced(read, steps)
    }

    /// Lists the terms that the formula reads, with their values.
    pub fn terms(&self, read: Reader<'_>) -> Vec<(Term, Ratio)> {
        self.reads.iter().map(|term| (term, term.held(read(term)))).collect()
    }
}

impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.root.fmt(f)
    }
}
