//! One reading gathers only so many errors. Each costs a search for the nearest name, and a wrong file has one a line.

use crate::error::{Findings, Place};

pub const MAX_ERRORS: usize = 200;

impl Findings {
    /// Returns whether a loop over the input should end here. It then says so among the errors.
    pub fn has_had_enough(&mut self) -> bool {
        let has_had_enough = self.error_count() >= MAX_ERRORS;
        if has_had_enough {
            self.error(Place::named("asbsim").problem(format!("reading stops after {MAX_ERRORS} errors")));
        }
        has_had_enough
    }
}
