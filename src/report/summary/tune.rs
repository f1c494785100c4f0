//! A tuning's summary gives its answer, the best few, and the trade-off between its aims.

use crate::report::text::{paragraph, play_words, tune_words as words};
use crate::tune::TuneResults;

pub fn of_tune(results: &TuneResults) -> String {
    let scenario = &results.scenario;
    let effort = format!("{} under {}, seed {}", words::facts(results), scenario.league.set.id, results.seed);
    let aims: String = words::aims(results).iter().map(|aim| paragraph(&format!("Aim: {aim}"), "  ")).collect();
    let mut parts = vec![
        paragraph(&scenario.name, "") + &paragraph(&effort, ""),
        aims + &paragraph(&words::answer(results), "  "),
        words::confirmed(results).for_terminal(),
    ];
    parts.extend(words::trade_off(results).map(|(sentence, table)| paragraph(sentence, "  ") + &table.for_terminal()));
    let play = play_words::of_runs(&results.runs.iter().collect::<Vec<_>>()).map(|play| format!(" {play}"));
    parts.push(paragraph(&format!("{}{}", words::method(results), play.unwrap_or_default()), ""));
    parts.join("\n")
}
