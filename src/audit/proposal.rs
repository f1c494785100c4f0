//! A proposal is audited by what its change of rules does to the guidelines.

use std::sync::Arc;

use super::{Check, check};
use crate::files::names::named_enum;
use crate::rules::{Guidelines, League};

named_enum! {
    /// Shifts are ordered with the worst first.
    pub enum Shift {
        Breaks,
        /// The check fails before and after, with another figure.
        StillFails,
        Mends,
        /// The check holds before and after, with another figure.
        Keeps,
        Untouched,
    }
}

impl Shift {
    pub fn of(no: &Check<'_>, yes: &Check<'_>) -> Self {
        match (no.holds(), yes.holds()) {
            _ if !no.differs_from(yes) => Self::Untouched,
            (true, true) => Self::Keeps,
            (true, false) => Self::Breaks,
            (false, true) => Self::Mends,
            (false, false) => Self::StillFails,
        }
    }
}

pub struct Proposal<'g> {
    pub id: String,
    pub title: String,
    /// Each check is made under NO and under YES.
    pub checks: Vec<[Check<'g>; 2]>,
}

impl<'g> Proposal<'g> {
    pub fn new(id: &str, title: &str, [no, yes]: [&Arc<League>; 2], guidelines: &'g Guidelines) -> Self {
        let checks = check(no, guidelines).into_iter().zip(check(yes, guidelines)).map(<[_; 2]>::from).collect();
        Self { id: id.to_owned(), title: title.to_owned(), checks }
    }

    /// Returns the proposal's worst effect on any check.
    pub fn shift(&self) -> Shift {
        self.checks.iter().map(|[no, yes]| Shift::of(no, yes)).min().unwrap_or(Shift::Untouched)
    }
}
