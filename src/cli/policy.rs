//! `asbsim policy`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::Error;
use crate::matchup::Combatant;
use crate::player;
use crate::scenario::policy::Policy;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or a built-in's name
    scenario: PathBuf,
    /// Which matchup of a roster, as "A vs B"
    #[arg(long)]
    matchup: Option<String>,
    #[command(flatten)]
    set: SetFlag,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let source = crate::scenario::read_one(&self.scenario)?;
        let (scenario, _) = flags::checked(|findings| flags::scenario(source, &self.set.read(findings), findings))?;
        let (_, pairing) = flags::find_pairing(&scenario, self.matchup.as_deref())?;
        let matchup = player::prepare(&scenario.league, &pairing);
        console::print(&matchup.fighters.iter().map(as_toml).collect::<Vec<_>>().join("\n"))
    }
}

fn list(key: &str, items: &[impl ToString]) -> String {
    let items: String = items.iter().map(|item| format!("  {},\n", toml::Value::from(item.to_string()))).collect();
    if items.is_empty() { String::new() } else { format!("{key} = [\n{items}]\n") }
}

fn as_toml(fighter: &Combatant) -> String {
    let policy = match &fighter.play.policy {
        Policy::Script(orders) => list("script", orders),
        Policy::Listed(lines) => list("policy", lines),
        _ => "policy = \"random\"\n".to_owned(),
    };
    let whose = if fighter.is_built_in { "derived for this matchup" } else { "as written" };
    format!("# {}, {whose}\n{policy}{}", fighter.label, list("substitutions", &fighter.play.substitutions))
}
