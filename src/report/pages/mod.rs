//! What `report.html` and the forum posts say, for each command.

mod caveats;
mod roster;
mod run;
mod spreads;

pub use run::write_run;
