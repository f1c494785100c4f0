//! These tests cover the language of formulas. Random text and random formulas stand in for a fuzzer.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;
use crate::files::names::Named;

struct Values {
    choices: Vec<String>,
    doubled: Expression,
    circle: Expression,
}

fn parsed(text: &str) -> Result<Expression, Problem> {
    Expression::parse("test", text, &Place::named("file"))
}

impl Names for Values {
    fn meaning(&self, name: &str, _: &Expression) -> Option<Meaning<'_>> {
        Some(match name {
            "a.step" => Meaning::Number(Ratio::new(3, 2)),
            "a.cap" => Meaning::Nothing,
            "a.is_on" => Meaning::Truth(true),
            "a.costs" => Meaning::List([3, 5, 9].map(Ratio::from).into()),
            "a.way" => Meaning::Choice("up", &self.choices),
            "doubled" => Meaning::Formula(&self.doubled),
            "circle" => Meaning::Formula(&self.circle),
            _ => return None,
        })
    }

    fn all(&self) -> Vec<String> {
        ["a.step", "a.cap", "a.is_on", "a.costs", "a.way", "doubled", "circle"].map(String::from).into()
    }

    fn is_users(&self, _: &Expression) -> bool {
        true
    }
}

fn bound(text: &str) -> Result<Formula, Problem> {
    let (doubled, circle) = (parsed("2 * bap")?, parsed("circle + 1")?);
    parsed(text)?.bind(Scope::Damage, &Values { choices: vec!["up".into(), "down".into()], doubled, circle })
}

fn sample(term: Term) -> Ratio {
    Ratio::from(match term {
        Term::Bap => 7,
        Term::Health => 40,
        Term::Stab => 1,
        _ => 0,
    })
}

fn check<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    runner.run(&inputs, test).unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn a_formula_is_worked_out_in_exact_fractions() {
    for (text, value) in [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("bap / 3 * 3", "7"),
        ("= (BAP + 3 × Stab) ÷ 4 − 1", "1.5"),
        ("10 - 2 - 3 + -bap", "-2"),
        ("bap / -2", "-3.5"),
        ("floor(0.67 * 100) + 50%", "67.5"),
        ("ceil(bap / 2) + floor(bap / 2) + round(bap / 2)", "11"),
        ("min(bap, a.cap, 9) + max(1, health / 10)", "11"),
        ("if(health <= 40 and not crit or screen, a.step, 0)", "1.5"),
        ("if(a.way = 'up' and a.is_on and a.cap = none, doubled, a.cap)", "14"),
        ("lookup(bap, [5, 7], a.costs) + pick(3, [10, 20, 30]) + pick(health, [1, 2])", "37"),
    ] {
        assert_eq!(bound(text).unwrap().value(&sample).to_string(), value, "{text}");
    }
}

#[test]
fn what_the_rules_settle_is_gone_from_the_formula() {
    let text = "floor(max(1, max(round(bap * if(stab, 1, 1) + if(stab, 3, 0) + 0 * crit), 0))) * if(a.is_on, 1, burn)";
    assert_eq!(bound(text).unwrap().to_string(), "max(1, round(bap + 3 * stab))");
    assert_eq!(bound(text).unwrap().reads, Term::Bap | Term::Stab);
}

#[test]
fn a_fault_is_named_with_its_place_and_a_remedy() {
    for (text, message) in [
        ("3 + bapp * 2", "file: `test`, at character 5 (`bapp * 2`): unknown name `bapp`\n  help: did you mean `bap`?"),
        ("if(a.is_on, 1, helth)", "did you mean `health`?"),
        ("flor(bap)", "did you mean `floor`?"),
        ("3 stab", "at character 3 (`stab`): an operator or the formula's end must come here"),
        ("(bap + 1", "at its end: an operator or `)`"),
        ("bap)", "never opened"),
        ("max(1,5, bap)", "could part two numbers or mark decimals"),
        ("7 or 13", "a condition must come here"),
        ("1 < bap < 9", "join two comparisons"),
        ("a.way = 'sideways'", "the choices are `up`, `down`"),
        ("bap + a.cap", "`none` under these rules"),
        ("round(bap, 2)", "write it as `round(NUMBER)`"),
        ("lookup(bap, [5], [1])", "one value more"),
        ("healing", "not known while damage is worked out"),
        ("circle", "worked out from itself"),
        ("bap / (2 - 2)", "divide by zero"),
        ("bap / stage_difference", "divide by zero"),
        ("bap / floor(health / 2)", "divide by zero"),
        ("bap * bap * bap * bap * bap", "overflow"),
        (&format!("{}1{}", "(".repeat(30), ")".repeat(30)), "nested at most"),
        (&"1 + ".repeat(600), "at most 2000 characters"),
        (&format!("bap{}", "/1.1".repeat(100)), "at most 1000 parts, 60 deep"),
    ] {
        let problem = bound(text).unwrap_err().to_string();
        assert!(problem.contains(message), "{text}: {problem}");
    }
    assert!(bound("bap / health + 1 / max(1, stage_difference)").is_ok());
}

#[test]
fn a_trace_runs_from_the_first_term_to_the_value() {
    let mut steps = Vec::new();
    bound("max(1, floor((bap + 3 * stab + crit_bonus) * 1.25))").unwrap().traced(&sample, &mut steps);
    let shown: Vec<String> = steps.iter().map(|step| format!("{} {}", step.label, step.value)).collect();
    assert_eq!(shown, ["bap 7", "stab 10", "a constant 12.5", "rounded down 12"]);
}

#[test]
fn no_text_makes_the_parser_or_the_binder_panic() {
    let tokens = "bap stab health a.cap a.way a.costs doubled circle none if min max floor lookup pick and or not 0 1 \
                  2.5 .5 1. 999999999 1e5 % ( ( ) ) [ ] , , + - − * / ÷ = < >= <> ' \" 'up' é 𝟙 \0 _ .";
    let known = select(tokens.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    let token = prop_oneof![9 => known, 1 => any::<char>().prop_map(String::from)];
    check(20_000, (prop::collection::vec(token, 0..12), select(vec!["", " "])), |(tokens, space)| {
        match bound(&tokens.join(space)) {
            Ok(formula) => prop_assert_eq!(formula.value(&sample), formula.traced(&sample, &mut Vec::new())),
            Err(problem) => prop_assert!(problem.to_string().starts_with("file: `test`, at ")),
        }
        Ok(())
    });
}

fn any_formula() -> impl Strategy<Value = String> {
    let leaves = ["0", "1", "2", "0.25", "1/3", "bap", "health", "stab", "crit", "stage_difference", "type", "a.step"];
    select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 30, 3, |part| {
        let shapes = "(A + B)|(A - B)|(A * B)|(A / B)|-A|min(A, B)|max(A, B, C)|floor(A)|ceil(A)|round(A)|\
                      if(A < B, C, A)|if(stab, A, B)|if(not crit and A >= B or A = C, 1, 0)|lookup(A, [1, 7], a.costs)";
        (select(shapes.split('|').collect::<Vec<_>>()), [part.clone(), part.clone(), part])
            .prop_map(|(shape, [a, b, c])| shape.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

/// Putting the terms' values into the text leaves only constants, which are worked out with nothing simplified away.
#[test]
fn a_formula_that_is_accepted_keeps_its_value_and_its_range_when_simplified_and_shown() {
    check(3000, (any_formula(), any::<[u8; 6]>()), |(text, picks)| {
        let Ok(formula) = bound(&text) else { return Ok(()) };
        let terms = [Term::Bap, Term::Health, Term::Stab, Term::Crit, Term::StageDifference, Term::Type];
        let read = |term: Term| {
            let ((low, high), pick) = (term.range(), picks[terms.iter().position(|it| *it == term).unwrap()]);
            Ratio::from([low, high, (low + 7).min(high)][usize::from(pick % 3)])
        };
        let written =
            |term: Term| if term.is_truth() { format!("({} = 1)", read(term)) } else { format!("({})", read(term)) };
        let plain = terms.iter().fold(text.clone(), |text, &term| text.replace(&term.to_string(), &written(term)));
        let (value, range) = (formula.value(&read), formula.root.range().unwrap());
        prop_assert!(range.low <= value && value <= range.high);
        prop_assert!(bound(&plain).is_err() || bound(&plain).unwrap().value(&read) == value, "{}", formula);
        prop_assert!(
            bound(&formula.to_string())
                .is_err_and(|it| it.message.contains("decimals") || it.message.contains("too large"))
                || bound(&formula.to_string()).unwrap().value(&read) == value,
            "{}",
            formula
        );
        Ok(())
    });
}

#[test]
fn the_manual_explains_every_term() {
    let manual = include_str!("../../docs/formulas.md");
    assert_eq!(Term::every().find(|term| !manual.contains(&format!("`{term}`"))), None);
}
