//! The parser turns an expression's text into its syntax.

use super::Fault;
use super::node::Relation;
use crate::ratio::Ratio;

const MAX_CHARACTERS: usize = 2000;
const MAX_DEPTH: usize = 24;
/// The operators stand from the loosest to the tightest. `not` comes between `and` and the comparisons.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<=", Operator::Is(Relation::AtMost)),
        ("≤", Operator::Is(Relation::AtMost)),
        (">=", Operator::Is(Relation::AtLeast)),
        ("≥", Operator::Is(Relation::AtLeast)),
        ("<>", Operator::Is(Relation::Unequal)),
        ("!=", Operator::Is(Relation::Unequal)),
        ("==", Operator::Is(Relation::Equal)),
        ("=", Operator::Is(Relation::Equal)),
        ("<", Operator::Is(Relation::Below)),
        (">", Operator::Is(Relation::Above)),
    ],
    &[("+", Operator::Plus), ("-", Operator::Minus), ("−", Operator::Minus)],
    &[("*", Operator::Times), ("×", Operator::Times), ("/", Operator::Over), ("÷", Operator::Over)],
];
const LEVEL_OF_NOT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Is(Relation),
    Plus,
    Minus,
    Times,
    Over,
}

#[derive(Clone, Debug)]
pub struct Syntax {
    /// The part begins at this byte of the text.
    pub at: usize,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(Ratio),
    /// A word stands in quotes, and a name does not.
    Word(String),
    Name(String),
    List(Vec<Syntax>),
    Call(String, Vec<Syntax>),
    Negative(Box<Syntax>),
    Not(Box<Syntax>),
    /// The operators of a chain are all of one level.
    Chain(Box<Syntax>, Vec<(Operator, Syntax)>),
}

impl Syntax {
    /// Lists the names, each with its place.
    pub fn names(&self) -> Vec<(usize, &str)> {
        match &self.form {
            Form::Number(_) | Form::Word(_) => Vec::new(),
            Form::Name(name) => vec![(self.at, name)],
            Form::List(parts) | Form::Call(_, parts) => parts.iter().flat_map(Self::names).collect(),
            Form::Negative(inner) | Form::Not(inner) => inner.names(),
            Form::Chain(first, rest) => {
                first.names().into_iter().chain(rest.iter().flat_map(|(_, part)| part.names())).collect()
            }
        }
    }
}

pub fn parse(text: &str) -> Result<Syntax, Fault> {
    if let Some((at, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Fault::new(at, format!("a formula has at most {MAX_CHARACTERS} characters")));
    }
    let mut parser = Parser { text, at: 0, depth: 0 };
    // A spreadsheet's formulas begin so.
    parser.take("=");
    let syntax = parser.chain(0)?;
    match parser.rest() {
        "" => Ok(syntax),
        rest if rest.starts_with(')') => Err(parser.fault("this bracket was never opened")),
        _ => Err(parser.missing_operator("the formula's end")),
    }
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
}

fn is_of_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

impl<'t> Parser<'t> {
    fn rest(&mut self) -> &'t str {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        &self.text[self.at..]
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.at, cause)
    }

    fn missing_operator(&self, or_else: &str) -> Fault {
        self.fault(format!("an operator or {or_else} must come here")).help("write each product out, as in `3 * stab`")
    }

    /// Takes a symbol, or a whole word in any case.
    fn take(&mut self, token: &str) -> bool {
        let (start, after) = self.rest().split_at_checked(token.len()).unwrap_or_default();
        let runs_on = token.starts_with(is_of_name) && after.starts_with(is_of_name);
        let is_there = start.eq_ignore_ascii_case(token) && !runs_on;
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'t str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(|letter| !fits(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth == MAX_DEPTH {
            return Err(self.fault(format!("a formula may be nested at most {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn chain(&mut self, level: usize) -> Result<Syntax, Fault> {
        let at = self.text.len() - self.rest().len();
        if level == LEVEL_OF_NOT && self.take("not") {
            return Ok(Syntax { at, form: Form::Not(Box::new(self.nested(|it| it.chain(level))?)) });
        }
        let Some(operators) = LEVELS.get(level) else { return self.operand().map(|form| Syntax { at, form }) };
        let (first, mut rest) = (self.chain(level + 1)?, Vec::new());
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            rest.push((operator, self.chain(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Syntax { at, form: Form::Chain(Box::new(first), rest) } })
    }

    fn operand(&mut self) -> Result<Form, Fault> {
        if self.take("-") || self.take("−") {
            return Ok(Form::Negative(Box::new(self.nested(|it| it.chain(LEVELS.len()))?)));
        }
        if self.take("(") {
            let inner = self.nested(|it| it.chain(0))?;
            return if self.take(")") { Ok(inner.form) } else { Err(self.missing_operator("`)`")) };
        }
        if self.take("[") {
            return self.items("]").map(Form::List);
        }
        match self.rest().chars().next() {
            Some(quote @ ('\'' | '"')) => self.word(quote),
            Some('0'..='9' | '.') => self.number(),
            Some(letter) if is_of_name(letter) => {
                let name = self.take_while(is_of_name).to_lowercase();
                Ok(if self.take("(") { Form::Call(name, self.items(")")?) } else { Form::Name(name) })
            }
            _ => Err(self.fault("a number, a name or `(` must come here")),
        }
    }

    fn items(&mut self, closing: &str) -> Result<Vec<Syntax>, Fault> {
        let mut items = Vec::new();
        while !self.take(closing) {
            if !items.is_empty() {
                self.comma(closing)?;
            }
            items.push(self.nested(|it| it.chain(0))?);
        }
        Ok(items)
    }

    /// In `max(1,5, bap)` the first comma may be a decimal one.
    fn comma(&mut self, closing: &str) -> Result<(), Fault> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let (before, after) = self.text.split_at(self.at);
        if before.ends_with(is_digit) && after.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit)) {
            let fault = self.fault("this comma could part two numbers or mark decimals");
            return Err(fault.help("put a space after it, or write decimals with a point"));
        }
        if self.take(",") { Ok(()) } else { Err(self.missing_operator(&format!("`,` or `{closing}`"))) }
    }

    fn word(&mut self, quote: char) -> Result<Form, Fault> {
        let opening = self.at;
        self.at += 1;
        let word = self.take_while(|letter| letter != quote).to_owned();
        let is_closed = self.take(&quote.to_string());
        if is_closed { Ok(Form::Word(word)) } else { Err(Fault::new(opening, "this quote is never closed")) }
    }

    fn number(&mut self) -> Result<Form, Fault> {
        let (at, digits) = (self.at, self.take_while(|letter| letter.is_ascii_digit() || letter == '.'));
        let number: Ratio = digits.parse().map_err(|cause| Fault::new(at, format!("`{digits}` {cause}")))?;
        Ok(Form::Number(if self.take("%") { number / 100 } else { number }))
    }
}
