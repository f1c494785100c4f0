//! A running figure can note each step taken on it, so that `calc` shows the formula that battles use.

use crate::ratio::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Set,
    Add(Ratio),
    Times(Ratio),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub label: &'static str,
    pub operation: Operation,
    pub value: Ratio,
}

pub struct Running<'s> {
    pub value: Ratio,
    steps: Option<&'s mut Vec<Step>>,
}

impl<'s> Running<'s> {
    pub fn new(label: &'static str, value: impl Into<Ratio>, steps: Option<&'s mut Vec<Step>>) -> Self {
        let mut running = Self { value: Ratio::ZERO, steps };
        running.note(label, Operation::Set, value.into());
        running
    }

    #[inline]
    fn note(&mut self, label: &'static str, operation: Operation, value: Ratio) {
        self.value = value;
        if let Some(steps) = &mut self.steps {
            steps.push(Step { label, operation, value });
        }
    }

    /// Steps that change nothing are left out.
    #[inline]
    pub fn set(&mut self, label: &'static str, value: impl Into<Ratio>) {
        let value = value.into();
        if value != self.value {
            self.note(label, Operation::Set, value);
        }
    }

    #[inline]
    pub fn add(&mut self, label: &'static str, amount: impl Into<Ratio>) {
        let amount = amount.into();
        if amount != Ratio::ZERO {
            self.note(label, Operation::Add(amount), self.value + amount);
        }
    }

    #[inline]
    pub fn subtract(&mut self, label: &'static str, amount: impl Into<Ratio>) {
        self.add(label, Ratio::ZERO - amount);
    }

    #[inline]
    pub fn times(&mut self, label: &'static str, factor: Ratio) {
        if factor != Ratio::ONE {
            self.note(label, Operation::Times(factor), self.value * factor);
        }
    }

    pub fn at_least(&mut self, least: u16) {
        self.set("the minimum", self.value.max(least.into()));
    }

    /// Returns the figure, which must be whole by now.
    /// Nothing has this much health or energy, so the ceiling decides no battle.
    pub fn finish(self) -> u16 {
        self.value.floor().clamp(0, u16::MAX.into()) as u16
    }
}
