//! A tuning's summary gives its answer, the best few, and the trade-off between its aims.

use crate::report::text::{paragraph, play_words, tune_words as words};
use crate::tune::TuneResults;

const TRADE_OFFS_SHOWN: usize = 10;

pub fn of_tune(results: &TuneResults) -> String {
    let scenario = &results.scenario;
    let effort = format!("{} under {}, seed {}", words::facts(results), scenario.league.set.id, results.seed);
    let aims: String = words::aims(results).iter().map(|aim| paragraph(&format!("Aim: {aim}"), "  ")).collect();
    let mut parts = vec![
        paragraph(&scenario.name, "") + &paragraph(&effort, ""),
        aims + &paragraph(&words::answer(results), "  "),
        words::table(results, &results.confirmed, true).for_terminal(),
    ];
    let trade_offs = results.trade_offs();
    if trade_offs.len() > 1 {
        let table = words::table(results, trade_offs, false).first(TRADE_OFFS_SHOWN).for_terminal();
        parts.push(
            paragraph("The aims pull apart. In the search, each of these gives up on one to gain on another:", "  ")
                + &table,
        );
    }
    let play = play_words::of_runs(&results.runs.iter().collect::<Vec<_>>()).map(|play| format!(" {play}"));
    parts.push(paragraph(&format!("{}{}", words::method(results), play.unwrap_or_default()), ""));
    parts.join("\n")
}
