//! Binding gives an expression's names their meanings, and checks what each part is used for.

use super::node::{Bands, Connective, Extreme, Node, Relation, Rounding, Sign};
use super::parse::{Form, Operator, Syntax};
use super::range::{Hazard, LARGEST};
use super::{Expression, Fault, Formula, Scope, Term};
use crate::error::{Place, Problem};
use crate::files::names::{self, Named};
use crate::ratio::Ratio;

/// These limits are on a formula with all the others that it names written into it.
const MAX_PARTS: usize = 1000;
const MAX_DEPTH: usize = 60;
const NONE: &str = "none";
const FUNCTIONS: [&str; 8] = ["if", "min", "max", "floor", "ceil", "round", "lookup", "pick"];

/// A meaning is what a rule set makes of a name.
pub enum Meaning<'a> {
    Number(Ratio),
    Truth(bool),
    List(Vec<Ratio>),
    /// The key has this word, out of these.
    Choice(&'a str, &'a [String]),
    /// An optional value is not set.
    Nothing,
    Formula(&'a Expression),
    /// The name cannot be used, for this reason.
    Refused(String),
}

pub trait Names {
    /// A term has a meaning here only where the rules settle it. `asker` is the expression that names it.
    fn meaning(&self, name: &str, asker: &Expression) -> Option<Meaning<'_>>;

    /// Lists every name but the terms'.
    fn all(&self) -> Vec<String>;

    /// Says whether the user wrote an expression. Faults are blamed on those that the user can mend.
    fn is_users(&self, expression: &Expression) -> bool;
}

enum Value<'a> {
    Number(Node),
    Truth(Node),
    List(Vec<Ratio>),
    Choice(&'a str, &'a [String]),
    Word(&'a str),
    Nothing,
}

fn term_named(name: &str) -> Option<Term> {
    Term::find(&name.replace("defense", "defence")).filter(|_| !name.contains('.'))
}

impl Expression {
    /// Finds an unknown name, even in a branch that the rules never take.
    pub fn check_names(&self, names: &dyn Names) -> Result<(), Problem> {
        let known = names.all();
        let is_known = |name: &str| name == NONE || term_named(name).is_some() || known.iter().any(|it| it == name);
        let Some((at, name)) = self.syntax.names().into_iter().find(|(_, name)| !is_known(name)) else { return Ok(()) };
        let valid = <Term as strum::VariantNames>::VARIANTS.iter().copied().chain(known.iter().map(String::as_str));
        Err(self.blame(unknown(at, "name", name, valid)))
    }

    pub fn bind(&self, scope: Scope, names: &dyn Names) -> Result<Formula, Problem> {
        let mut binder = Binder { scope, names, open: Vec::new(), last_users: None, parts: 0, depth: 0 };
        let root = binder.inside(self, |binder| binder.number(&self.syntax))?;
        Ok(Formula { reads: root.reads(), root })
    }
}

fn unknown<'a>(at: usize, kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Fault {
    let Problem { message, help, .. } = names::unknown(&Place::named(""), kind, name, valid);
    Fault { at, cause: message, help }
}

struct Binder<'a> {
    scope: Scope,
    names: &'a dyn Names,
    /// Each of these expressions has named the next.
    open: Vec<&'a Expression>,
    last_users: Option<&'a Expression>,
    parts: usize,
    depth: usize,
}

type Bound<T> = Result<T, Problem>;

impl<'a> Binder<'a> {
    fn inside<T>(&mut self, expression: &'a Expression, bind: impl FnOnce(&mut Self) -> Bound<T>) -> Bound<T> {
        if self.names.is_users(expression) {
            expression.check_names(self.names)?;
            self.last_users = Some(expression);
        }
        self.open.push(expression);
        bind(self).inspect(|_| _ = self.open.pop())
    }

    fn current(&self) -> &'a Expression {
        self.open[self.open.len() - 1]
    }

    /// A fault in a built-in formula comes from the user's formula that names it, or that it names.
    fn blame(&self, fault: Fault) -> Problem {
        let current = self.current();
        let naming = self.open.iter().copied().rfind(|it| self.names.is_users(it));
        match naming.or(self.last_users).filter(|users| !std::ptr::eq(*users, current)) {
            None => current.blame(fault),
            Some(users) => {
                let cause = format!("`{}`, together with `{}`: {}", users.name, current.name, fault.cause);
                Problem { help: fault.help, ..users.place.problem(cause) }
            }
        }
    }

    fn fail<T>(&self, at: usize, cause: impl Into<String>) -> Bound<T> {
        Err(self.blame(Fault::new(at, cause)))
    }

    fn checked(&self, node: Node, at: usize) -> Bound<Node> {
        let fault = match node.range() {
            Ok(_) => return Ok(node.simplified()),
            Err(Hazard::DivisionByZero) => {
                Fault::new(at, "this could divide by zero").help("keep the divisor from 0, as in `max(1, …)`")
            }
            Err(Hazard::Overflow) => Fault::new(at, format!("this could overflow, by growing past {LARGEST:e}"))
                .help("cap its parts, as in `min(100, …)`"),
        };
        Err(self.blame(fault))
    }

    fn number(&mut self, syntax: &'a Syntax) -> Bound<Node> {
        let value = self.value(syntax)?;
        self.as_number(value, syntax.at)
    }

    fn as_number(&self, value: Value<'_>, at: usize) -> Bound<Node> {
        match value {
            Value::Number(node) | Value::Truth(node) => Ok(node),
            Value::List(_) => self.fail(at, "this is a list, which only `lookup` and `pick` take"),
            Value::Choice(..) | Value::Word(_) => self.fail(at, "this is a word, which can only be compared with `=`"),
            Value::Nothing => self.fail(at, "this is `none` under these rules, which only `min`, `max` and `=` take"),
        }
    }

    fn truth(&mut self, syntax: &'a Syntax) -> Bound<Node> {
        if let Value::Truth(node) = self.value(syntax)? {
            return Ok(node);
        }
        Err(self.blame(Fault::new(syntax.at, "a condition must come here").help("compare it, as in `bap > 0`")))
    }

    fn list(&mut self, syntax: &'a Syntax) -> Bound<Vec<Ratio>> {
        if let Value::List(items) = self.value(syntax)? {
            Ok(items)
        } else {
            self.fail(syntax.at, "a list must come here")
        }
    }

    fn value(&mut self, syntax: &'a Syntax) -> Bound<Value<'a>> {
        let depth = self.depth;
        (self.parts, self.depth) = (self.parts + 1, depth + 1);
        if self.parts > MAX_PARTS || self.depth > MAX_DEPTH {
            let limits = format!("with those that it names, a formula has at most {MAX_PARTS} parts, {MAX_DEPTH} deep");
            return self.fail(syntax.at, limits);
        }
        self.of_form(syntax).inspect(|_| self.depth = depth)
    }

    fn of_form(&mut self, &Syntax { at, ref form }: &'a Syntax) -> Bound<Value<'a>> {
        Ok(match form {
            Form::Number(number) => Value::Number(Node::Constant(*number)),
            Form::Word(word) => Value::Word(word),
            Form::Name(name) => self.named(name, at)?,
            Form::List(items) => Value::List(items.iter().map(|item| self.constant(item)).collect::<Bound<_>>()?),
            Form::Call(function, arguments) => self.call(function, arguments, at)?,
            Form::Negative(inner) => Value::Number(Node::Sum(vec![(Sign::Minus, self.number(inner)?)]).simplified()),
            Form::Not(inner) => Value::Truth(Node::Not(Box::new(self.truth(inner)?)).simplified()),
            Form::Chain(first, rest) => match rest[..] {
                [(Operator::Is(relation), ref second)] => Value::Truth(self.comparison(relation, [first, second])?),
                [(Operator::Is(_), _), ..] => return self.fail(at, "join two comparisons with `and`"),
                [(Operator::And, _), ..] => Value::Truth(self.logic(Connective::And, first, rest)?),
                [(Operator::Or, _), ..] => Value::Truth(self.logic(Connective::Or, first, rest)?),
                _ => Value::Number(self.arithmetic(first, rest)?),
            },
        })
    }

    fn constant(&mut self, syntax: &'a Syntax) -> Bound<Ratio> {
        self.number(syntax)?.constant().map_or_else(|| self.fail(syntax.at, "a list holds only fixed numbers"), Ok)
    }

    fn named(&mut self, name: &str, at: usize) -> Bound<Value<'a>> {
        let term = term_named(name);
        if term.is_some_and(|term| !term.is_known_in(self.scope)) {
            return self.fail(at, format!("`{name}` is not known while {} is worked out", self.scope.subject()));
        }
        let name = term.map_or(name.to_owned(), |term| term.to_string());
        Ok(match (self.names.meaning(&name, self.current()), term) {
            (None, Some(term)) if term.is_truth() => Value::Truth(Node::Term(term)),
            (None, Some(term)) => Value::Number(Node::Term(term)),
            (None | Some(Meaning::Nothing), _) => Value::Nothing,
            (Some(Meaning::Number(number)), _) => Value::Number(Node::Constant(number)),
            (Some(Meaning::Truth(truth)), _) => Value::Truth(Node::Constant(truth.into())),
            (Some(Meaning::List(items)), _) => Value::List(items),
            (Some(Meaning::Choice(word, words)), _) => Value::Choice(word, words),
            (Some(Meaning::Refused(reason)), _) => return self.fail(at, format!("`{name}` {reason}")),
            (Some(Meaning::Formula(named)), _) if self.open.iter().any(|open| std::ptr::eq(*open, named)) => {
                return self.fail(at, format!("`{name}` is worked out from itself"));
            }
            (Some(Meaning::Formula(named)), _) => self.inside(named, |binder| binder.value(&named.syntax))?,
        })
    }

    fn arithmetic(&mut self, first: &'a Syntax, rest: &'a [(Operator, Syntax)]) -> Bound<Node> {
        rest.iter().try_fold(self.number(first)?, |left, (operator, syntax)| {
            let right = self.number(syntax)?;
            let node = match operator {
                Operator::Times => Node::Product(vec![left, right]),
                Operator::Over => Node::Quotient(Box::new([left, right])),
                Operator::Minus => Node::Sum(vec![(Sign::Plus, left), (Sign::Minus, right)]),
                _ => Node::Sum(vec![(Sign::Plus, left), (Sign::Plus, right)]),
            };
            // A long chain of quotients nests as deeply as brackets would.
            self.depth += usize::from(matches!(node, Node::Quotient(_)));
            self.checked(node, syntax.at)
        })
    }

    fn logic(&mut self, connective: Connective, first: &'a Syntax, rest: &'a [(Operator, Syntax)]) -> Bound<Node> {
        let parts = [first].into_iter().chain(rest.iter().map(|(_, part)| part)).map(|part| self.truth(part));
        Ok(Node::Logic(connective, parts.collect::<Bound<_>>()?).simplified())
    }

    fn comparison(&mut self, relation: Relation, [first, second]: [&'a Syntax; 2]) -> Bound<Node> {
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let are_equal = match (self.value(first)?, self.value(second)?) {
            (Value::Choice(word, words), Value::Word(asked)) if is_equality => {
                if !words.iter().any(|known| names::same(known, asked)) {
                    return Err(self.blame(unknown(second.at, "word", asked, words.iter().map(String::as_str))));
                }
                names::same(word, asked)
            }
            (Value::Choice(word, _), Value::Nothing) if is_equality => word == NONE,
            (value, Value::Nothing) if is_equality => matches!(value, Value::Nothing),
            (one, other) => {
                let parts = [self.as_number(one, first.at)?, self.as_number(other, second.at)?];
                return Ok(Node::Compare(relation, Box::new(parts)).simplified());
            }
        };
        Ok(Node::Constant((are_equal == (relation == Relation::Equal)).into()))
    }

    fn call(&mut self, function: &str, arguments: &'a [Syntax], at: usize) -> Bound<Value<'a>> {
        let node = match (function, arguments, Rounding::find(function), Extreme::find(function)) {
            ("if", [condition, then, otherwise], ..) => return self.choice(condition, [then, otherwise]),
            ("lookup", [number, bounds, values], ..) => {
                let (number, bounds) = (self.number(number)?, self.list(bounds)?);
                self.lookup(number, bounds, values)?
            }
            ("pick", [number, values], ..) => {
                let (number, count) = (self.number(number)?, self.list(values)?.len() as i64);
                self.lookup(number, (1..count).map(Ratio::from).collect(), values)?
            }
            (_, [number], Some(rounding), _) => Node::Rounded(rounding, Box::new(self.number(number)?)),
            (_, [_, _, ..], _, Some(extreme)) => return self.extreme(extreme, arguments),
            _ if FUNCTIONS.contains(&function) => return self.fail(at, format!("write it as `{}`", usage(function))),
            _ => return Err(self.blame(unknown(at, "function", function, FUNCTIONS))),
        };
        self.checked(node, at).map(Value::Number)
    }

    /// The branch that the rules never take is not bound, so it may use a value that is `none`.
    fn choice(&mut self, condition: &'a Syntax, [then, otherwise]: [&'a Syntax; 2]) -> Bound<Value<'a>> {
        let condition = self.truth(condition)?;
        if let Some(truth) = condition.constant() {
            return self.value(if truth.is_zero() { otherwise } else { then });
        }
        Ok(Value::Number(Node::If(Box::new([condition, self.number(then)?, self.number(otherwise)?])).simplified()))
    }

    /// A cap that is `none` caps nothing.
    fn extreme(&mut self, extreme: Extreme, arguments: &'a [Syntax]) -> Bound<Value<'a>> {
        let mut parts = Vec::new();
        for argument in arguments {
            match self.value(argument)? {
                Value::Nothing => {}
                value => parts.push(self.as_number(value, argument.at)?),
            }
        }
        Ok(if parts.is_empty() { Value::Nothing } else { Value::Number(Node::Extreme(extreme, parts).simplified()) })
    }

    fn lookup(&mut self, number: Node, bounds: Vec<Ratio>, syntax: &'a Syntax) -> Bound<Node> {
        let values = self.list(syntax)?;
        if values.len() != bounds.len() + 1 || !bounds.is_sorted_by(|a, b| a < b) {
            return self
                .fail(syntax.at, "the bounds must rise, and there must be one value more than there are bounds");
        }
        Ok(match values.iter().all(|value| *value == values[0]) {
            true => Node::Constant(values[0]),
            false => Node::Lookup(Box::new(number), Box::new(Bands { bounds, values })),
        })
    }
}

fn usage(function: &str) -> String {
    let arguments = match function {
        "if" => "CONDITION, THEN, OTHERWISE",
        "min" | "max" => "ONE, ANOTHER, …",
        "lookup" => "NUMBER, [UPPER BOUNDS], [VALUES]",
        "pick" => "NUMBER, [VALUES]",
        _ => "NUMBER",
    };
    format!("{function}({arguments})")
}
