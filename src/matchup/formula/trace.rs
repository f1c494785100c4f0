//! A running figure can note each step taken on it, so that `calc` shows the formula that battles use.

use crate::expression::{Formula, Operation, Reader, Step, Term};
use crate::ratio::Ratio;

/// The working is all that led to a figure.
#[derive(Clone, Debug, Default)]
pub struct Working {
    /// A figure that comes from a formula has its text, and the value of each of its terms.
    pub formula: Option<String>,
    pub terms: Vec<(Term, Ratio)>,
    pub steps: Vec<Step>,
}

pub struct Running<'w> {
    pub value: Ratio,
    working: Option<&'w mut Working>,
}

impl<'w> Running<'w> {
    pub fn new(label: &str, value: impl Into<Ratio>, working: Option<&'w mut Working>) -> Self {
        let mut running = Self { value: Ratio::ZERO, working };
        running.note(label, Operation::Set, value.into());
        running
    }

    pub fn by(formula: &Formula, read: Reader<'_>, working: Option<&'w mut Working>) -> Self {
        let Some(working) = working else { return Self { value: formula.value(read), working: None } };
        (working.formula, working.terms) = (Some(formula.to_string()), formula.terms(read));
        Self { value: formula.traced(read, &mut working.steps), working: Some(working) }
    }

    #[inline]
    fn note(&mut self, label: &str, operation: Operation, value: Ratio) {
        self.value = value;
        if let Some(working) = &mut self.working {
            working.steps.push(Step { label: label.to_owned(), operation, value });
        }
    }

    /// Steps that change nothing are left out.
    #[inline]
    pub fn set(&mut self, label: &str, value: impl Into<Ratio>) {
        let value = value.into();
        if value != self.value {
            self.note(label, Operation::Set, value);
        }
    }

    #[inline]
    pub fn add(&mut self, label: &str, amount: impl Into<Ratio>) {
        let amount = amount.into();
        if !amount.is_zero() {
            self.note(label, Operation::Add(amount), self.value + amount);
        }
    }

    #[inline]
    pub fn subtract(&mut self, label: &str, amount: impl Into<Ratio>) {
        self.add(label, -amount.into());
    }

    /// Returns the figure, which must be whole by now.
    /// Nothing has this much health or energy, so the ceiling decides no battle.
    pub fn finish(self) -> u16 {
        self.value.floor().clamp(0, u16::MAX.into()) as u16
    }
}
