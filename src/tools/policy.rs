//! This tool prints the orders that each Pokémon of a matchup follows, in the form that a scenario takes.

use super::find_pairing;
use crate::engine::Engine;
use crate::error::Problem;
use crate::matchup::{Combatant, Id, Matchup};
use crate::report::text::{paragraph, percent};
use crate::run::RunControl;
use crate::scenario::policy::{Play, Policy};
use crate::scenario::{DEFAULT_SEED, Pairing, PlayLevel, Scenario};
use crate::search::{Digest, Searcher, Subject};
use crate::tally::Records;

const BATTLES: u64 = 4000;
const CHOICES_SHOWN: usize = 4;

pub fn of_matchup(scenario: &Scenario, matchup: Option<&str>, level: PlayLevel) -> Result<String, Problem> {
    let (number, pairing) = find_pairing(scenario, matchup)?;
    let subject = Subject { scenario, pairing: number, anchor: None };
    let prepared = RunControl::uninterrupted(&()).prepare(&Searcher::new(level), subject);
    let matchup = &prepared.expect("nothing stops it").matchup;
    let of_pokemon = |who: Id| match matchup.fighter(who).strategy() {
        Some(_) => digest(matchup, &pairing, who, level),
        None => as_toml(matchup.fighter(who)),
    };
    Ok(matchup.ids().map(of_pokemon).collect::<Vec<_>>().join("\n"))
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

/// Tells a strategy as a list, and says how much is lost by following that list in its place.
fn digest(matchup: &Matchup, pairing: &Pairing, who: Id, level: PlayLevel) -> String {
    let (Digest { lines, agreement, openings, other_choices }, fighter) =
        (Digest::of(matchup, who), matchup.fighter(who));
    let heading = format!("# {}, under {level} play\n", fighter.label);
    if lines.is_empty() {
        return heading + "# It hardly ever gets to move.\n";
    }
    let openings = openings
        .iter()
        .take(CHOICES_SHOWN)
        .map(|(moves, share)| format!("Opens {moves} in {:.0}% of battles.", share * 100.0));
    let choices = other_choices
        .iter()
        .take(2 * CHOICES_SHOWN)
        .map(|(choice, count)| format!("It {choice} {count:.2} times a battle."));
    let substitutions = if fighter.declares_substitutions() { Vec::new() } else { fighter.play.substitutions.clone() };
    let policy = list("policy", &lines) + &list("substitutions", &substitutions);
    let by_list = matchup.with_play(pairing, who, Play { policy: Policy::Listed(lines), substitutions });
    let [searched, listed] = [matchup, &by_list].map(|matchup| percent(score(matchup, fighter.team)));
    let fidelity = format!(
        "This list gives {:.0}% of its moves, and leaves out its mixing. Following it scores {listed}, against {searched} \
         for the search's own play.",
        agreement * 100.0
    );
    heading
        + &openings.chain(choices).chain([fidelity]).map(|note| paragraph(&note, "# ")).collect::<String>()
        + &policy
}

fn score(matchup: &Matchup, team: u8) -> f64 {
    let mut records = Records::new(matchup);
    Engine::Auto.record(matchup, DEFAULT_SEED, 1..BATTLES + 1, &mut records);
    let scores = records.battles.iter().map(|record| record.verdict.score(team.into(), matchup.team_labels.len()));
    scores.map(f64::from).sum::<f64>() / BATTLES as f64
}
