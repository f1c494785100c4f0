//! A rule set has keys, values with origins, and a typed form that the later stages read.

mod archived;
mod change;
mod finish;
mod formulas;
mod guidelines;
mod load;
mod mechanism;
mod schema;
mod sections;
#[cfg(test)]
pub mod tests;
mod value;

use std::sync::Arc;

pub use change::{Changes, Target};
pub use formulas::Formulas;
pub use guidelines::{Damage, Guideline, Guidelines, Infliction, Measure};
pub use load::{BUILT_IN, RuleSet};
pub use mechanism::{Mechanism, Mechanisms, Need};
pub use schema::{Key, KeyId, Kind, METER_STEPS, Schema};
pub use sections::*;
pub use value::{Origin, Setting, Value};

use crate::dex::Dex;

/// A league is a checked rule set, ready for compiling matchups.
#[derive(Debug)]
pub struct League {
    pub set: RuleSet,
    pub rules: Arc<Rules>,
    pub formulas: Formulas,
    /// The dex is the generation's data with the league's own tables laid over it.
    pub dex: Arc<Dex>,
}
