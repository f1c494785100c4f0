//! A run's summary gives its main figures in a few lines.

use super::histogram::histogram;
use crate::report::pages::keys_in_play;
use crate::report::text::assumed_effects::{AssumedEffects, Uses};
use crate::report::text::run_tables::{self as tables, PokemonTotals};
use crate::report::text::{counted, paragraph, play_words};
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
    text += &match &scenario.lineups {
        Lineups::One(_) => single(results, &results.matchups.first()),
        Lineups::RoundRobin(_) | Lineups::Sampled(_) => {
            tables::ranking(results, RANKS_SHOWN).for_terminal() + &lengths(results)
        }
        Lineups::Mirrors(_) => mirrors(results),
    };
    let in_play = keys_in_play(&scenario.league.set, results.mechanisms);
    let effects = AssumedEffects::new(&scenario.league.set, &in_play, &Uses::default().with_run(results));
    let notes = play_words::of_runs(&[results]).into_iter().chain(effects.sentence());
    text + &notes.map(|note| format!("\n{}", paragraph(&note, "  "))).collect::<String>()
}

fn single(results: &RunResults, matchup: &MatchupResult) -> String {
    let text = tables::sides(results, matchup).for_terminal() + &lengths(results);
    let totals = PokemonTotals::of_each(results);
    if totals.len() == 2 { text + &duellists(&totals) } else { text }
}

fn lengths(results: &RunResults) -> String {
    let outcomes = tables::pooled_outcomes(results);
    histogram(&tables::length_sentence(&outcomes), &outcomes.lengths)
}

fn duellists(totals: &[PokemonTotals]) -> String {
    let dealt = |pokemon: &PokemonTotals| {
        let dealt = pokemon.per_battle(Direction::Dealt);
        histogram(&format!("{} deals {} damage a battle on average.", pokemon.label, tables::mean(dealt, 1)), dealt)
    };
    let text = totals.iter().map(dealt).collect::<String>() + "\n" + &tables::moves(totals).for_terminal();
    match tables::statuses(totals) {
        statuses if statuses.is_empty() => text,
        statuses => text + "\n" + &statuses.for_terminal() + &paragraph(tables::WHOLE_EPISODES, "  "),
    }
}

fn mirrors(results: &RunResults) -> String {
    let scores = tables::mirror_scores(results);
    paragraph(&format!("{} Its worst:", tables::mirror_sentence(results)), "  ")
        + &tables::scores("Pokémon", &scores[..scores.len().min(MIRRORS_SHOWN)]).for_terminal()
}
