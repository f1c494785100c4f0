//! A ranking's summary gives its leaders, what they owe their place to, and the league's moves.

use crate::rank::RankResults;
use crate::report::text::{paragraph, play_words, rank_words as words};

const LEADERS_SHOWN: usize = 15;
const MOVES_SHOWN: usize = 5;

pub fn of_rank(results: &RankResults) -> String {
    let scenario = &results.scenario;
    let title = scenario.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let effort = format!("{} under {}, seed {}", words::facts(results), scenario.league.set.id, results.seed);
    let findings = words::blames(results).into_iter().chain(words::signature(results)).chain([words::mix(results)]);
    let unused = format!("Nobody used {} of the moves that someone knows.", words::never_used(results).len());
    let notes =
        [words::terms(results), words::coverage(results).to_owned()].into_iter().chain(play_words::of_rank(results));
    [
        paragraph(&format!("{}{title}", scenario.name), "") + &paragraph(&effort, ""),
        words::leaders(results, LEADERS_SHOWN).for_terminal(),
        findings.map(|finding| paragraph(&finding, "  ")).collect(),
        words::moves(results, MOVES_SHOWN).for_terminal() + &paragraph(&unused, "  "),
        paragraph(&notes.collect::<Vec<_>>().join(" "), ""),
    ]
    .join("\n")
}
