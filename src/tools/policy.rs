//! This tool prints the orders that each Pokémon of a matchup follows, in the form that a scenario takes.

use super::find_pairing;
use crate::error::Problem;
use crate::matchup::Combatant;
use crate::player;
use crate::scenario::Scenario;
use crate::scenario::policy::Policy;

pub fn of_matchup(scenario: &Scenario, matchup: Option<&str>) -> Result<String, Problem> {
    let (_, pairing) = find_pairing(scenario, matchup)?;
    let matchup = player::prepare(&scenario.league, &pairing);
    Ok(matchup.fighters.iter().map(as_toml).collect::<Vec<_>>().join("\n"))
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
