//! These functions describe how a Pokémon stands, and how the battle came out.

use crate::battle::{Ending, Fighter, Verdict};
use crate::dex::Condition;
use crate::files::names::Named;
use crate::matchup::formula::Grade;
use crate::matchup::{Id, Matchup};
use crate::ratio::Ratio;
use crate::report::text::counted;
use crate::rules::{METER_STEPS, ResidualTiming};
use crate::tally::BattleRow;

/// Describes a held condition's meter, count, grade or size, if it has one worth telling.
pub fn level(matchup: &Matchup, condition: Condition, level: i16) -> Option<String> {
    let rules = &matchup.league.rules;
    match condition {
        Condition::Burn if rules.burn.graded.timing == ResidualTiming::Dice => None,
        Condition::Poison if rules.poison.timing == ResidualTiming::Dice => None,
        Condition::Burn | Condition::Poison => Grade::every().nth(level as usize - 1).map(|grade| grade.to_string()),
        Condition::Toxic => Some(format!("{level} damage next")),
        Condition::Substitute => Some(format!("{level} health")),
        _ if rules.gate(condition).is_none() => (2..i16::MAX).contains(&level).then(|| format!("{level} actions")),
        _ if matchup.mechanics.gate(condition).fixed_chance.is_some() => {
            Some(format!("{} left", counted(level as u64, "turn")))
        }
        _ => Some(format!("{}%", Ratio::new(level.into(), METER_STEPS.into()))),
    }
}

pub fn state(matchup: &Matchup, fighter: &Fighter, condition: Condition) -> String {
    let level = level(matchup, condition, fighter.level(condition));
    format!("{}{}", condition.adjective(), level.map(|level| format!(" ({level})")).unwrap_or_default())
}

pub fn of(matchup: &Matchup, who: Id, fighter: &Fighter) -> String {
    let mut parts = vec![format!("{} health", fighter.health)];
    parts.extend(matchup.league.rules.uses_energy().then(|| format!("{} energy", fighter.energy)));
    if fighter.is_out() {
        parts.push("fainted".to_owned());
    } else {
        parts.extend(fighter.conditions.iter().map(|condition| state(matchup, fighter, condition)));
        parts.extend(fighter.stages.changes().map(|(stat, stage)| format!("{stage:+} {}", stat.full_name())));
    }
    format!("{}: {}", matchup.fighter(who).label, parts.join(", "))
}

pub fn result(matchup: &Matchup, row: &BattleRow) -> String {
    let after = counted(row.outcome.actions.into(), "action");
    let how = if row.outcome.ending == Ending::Energy { " by exhaustion" } else { "" };
    match row.outcome.verdict {
        Verdict::Won(team) => {
            let team = usize::from(team);
            format!("{} wins{how} after {after}, with {} health left.", matchup.team_labels[team], row.health[team])
        }
        Verdict::Draw => format!("The battle is a draw{how} after {after}."),
        Verdict::Timeout => format!("The battle is stopped undecided after {after}."),
    }
}
