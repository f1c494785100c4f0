//! `asbsim completions` prints a shell's completion script.

use clap::CommandFactory;
use clap_complete::Shell;

use super::console;
use crate::error::Error;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that the script is for
    shell: Shell,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        // The generator panics on a closed pipe, so it does not write to one.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Arguments::command(), "asbsim", &mut script);
        console::print(&String::from_utf8_lossy(&script))
    }
}
