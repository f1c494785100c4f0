//! An omission is a row or a cell of a league's table that is not played. None is passed over in silence.

use crate::error::Problem;

/// A reason groups the omissions. Its text completes "3 …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Reason {
    #[strum(serialize = "cells that are words or out of range, where the built-in value is assumed")]
    Unreadable,
    #[strum(serialize = "effects in prose, where the built-in behaviour is assumed")]
    Prose,
    #[strum(serialize = "cells that could not be played")]
    Idle,
    #[strum(serialize = "rows of an unknown name that lack what a new entry needs")]
    Incomplete,
    #[strum(serialize = "rows whose name an earlier row has")]
    Repeated,
    #[strum(serialize = "rows whose name lacks the ending of the others")]
    OtherRow,
    #[strum(serialize = "rows without a name, such as descriptions")]
    Nameless,
}

#[derive(Clone, Debug)]
pub struct Omission {
    pub reason: Reason,
    pub entry: String,
    /// An omitted cell has its column and its text.
    pub cell: Option<(&'static str, String)>,
    pub problem: Problem,
}

/// A standing is what a league has made of an entry, apart from its values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub is_banned: bool,
    /// The league's own value in these columns is not known, so the one that is played is assumed.
    pub assumed: Vec<&'static str>,
}

impl Standing {
    pub(super) fn mark(&mut self, column: &'static str, is_assumed: bool) {
        self.assumed.retain(|known| *known != column);
        self.assumed.extend(is_assumed.then_some(column));
    }
}
