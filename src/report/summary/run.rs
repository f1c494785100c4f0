//! A run in a few lines.

use super::histogram::histogram;
use crate::report::text::run_tables::{self as tables, Record};
use crate::report::text::{counted, paragraph};
use crate::run::{MatchupResult, RunResults};
use crate::scenario::Lineups;
use crate::tally::Direction;

/// Of a longer ranking, only the two ends are shown.
const RANKS_SHOWN: usize = 20;
const MIRRORS_SHOWN: usize = 5;

pub fn of_run(results: &RunResults) -> String {
    let scenario = &results.scenario;
    let title = scenario.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let matchups = if results.matchups.len() > 1 {
        format!(" in {}", counted(results.matchups.len() as u64, "matchup"))
    } else {
        String::new()
    };
    let mut text = paragraph(&format!("{}{title}", scenario.name), "");
    text += &paragraph(
        &format!(
            "{}{matchups} under {}, seed {}",
            counted(results.battles(), "battle"),
            scenario.league.set.id,
            results.seed
        ),
        "",
    );
    text += "\n";
    text + &match &scenario.lineups {
        Lineups::One(_) => single(results, &results.matchups[0]),
        Lineups::RoundRobin(_) => tables::ranking(results, RANKS_SHOWN).for_terminal() + &lengths(results),
        Lineups::Mirrors(_) => mirrors(results),
    }
}

fn single(results: &RunResults, matchup: &MatchupResult) -> String {
    let text = tables::sides(results, matchup).for_terminal() + &lengths(results);
    let records = Record::of_each(results);
    if records.len() == 2 { text + &duellists(&records) } else { text }
}

fn lengths(results: &RunResults) -> String {
    let outcomes = tables::pooled_outcomes(results);
    histogram(&tables::length_sentence(&outcomes), &outcomes.lengths)
}

fn duellists(records: &[Record]) -> String {
    let dealt = |record: &Record| {
        let dealt = record.per_battle(Direction::Dealt);
        histogram(&format!("{} deals {} damage a battle on average.", record.label, tables::mean(dealt, 1)), dealt)
    };
    let text = records.iter().map(dealt).collect::<String>() + "\n" + &tables::moves(records).for_terminal();
    match tables::statuses(records) {
        statuses if statuses.is_empty() => text,
        statuses => text + "\n" + &statuses.for_terminal() + &paragraph(tables::WHOLE_EPISODES, "  "),
    }
}

fn mirrors(results: &RunResults) -> String {
    let scores = tables::mirror_scores(results);
    paragraph(&format!("{} Its worst:", tables::mirror_sentence(results)), "  ")
        + &tables::scores("Pokémon", &scores[..scores.len().min(MIRRORS_SHOWN)]).for_terminal()
}
