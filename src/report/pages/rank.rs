//! This module makes the page and the forum post of a ranking.

use super::caveats::{Caveats, keys_in_play};
use super::roster::score_chart;
use crate::rank::{RankResults, Standing};
use crate::report::document::{Block, Chart, Document, Table};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::Uses;
use crate::report::text::rank_words::{self as words, range, share};
use crate::report::text::{counted, play_words};
use crate::stats::{Budget, Confidence, Schedule};

const CHARTED: usize = 30;
const LEADERS_POSTED: usize = 20;
const MOVES_SHOWN: usize = 10;
const CONFIDENCE: &str = "Each interval holds about 19 times in 20 on its own. Among many Pokémon, a few will not.";

pub fn of_rank(results: &RankResults, request: &Request) -> Document {
    let (scenario, rules) = (&results.scenario, &results.scenario.league.set);
    let caveats = Caveats {
        warnings: &results.warnings,
        rules,
        in_play: keys_in_play(rules, results.mechanisms),
        uses: Uses::default().with_rank(results),
        schedule: &Schedule::new(Budget::Exactly(results.battles_each), Confidence::ninety_five(), 0.5),
        confidence: CONFIDENCE,
        covered: words::coverage(results),
        play: play_words::of_rank(results),
        request,
    };
    let post =
        [Block::Table(words::leaders(results, LEADERS_POSTED)), Block::Note(words::terms(results)), findings(results)];
    let post = post.into_iter().chain(words::moves(results, MOVES_SHOWN).block());
    Document {
        title: format!("Ranking: {}", scenario.title.as_ref().unwrap_or(&scenario.name)),
        answer: words::answer(results),
        facts: format!("{}, with seed {}. Rules: {}.", words::facts(results), results.seed, rules.title),
        page: caveats.around_page([best(results), moves(results), everyone(results)].concat()),
        post: caveats.after_post(post.collect()),
    }
}

fn findings(results: &RankResults) -> Block {
    Block::List(
        words::blames(results).into_iter().chain(words::signature(results)).chain([words::mix(results)]).collect(),
    )
}

fn best(results: &RankResults) -> Vec<Block> {
    let scores: Vec<_> = results.standings.iter().take(CHARTED).map(|it| (it.label(), it.score)).collect();
    let chart =
        Chart::new("ranking", score_chart(&format!("The best {}, against the whole roster", scores.len()), &scores));
    let how = "Each of the best was played again without a move or an ability, with both sides' orders searched anew. \
               A small loss means that something else would serve as well.";
    let table = words::reliances(results).block().into_iter().flat_map(|table| [Block::Paragraph(how.into()), table]);
    let head = [Block::Heading("The best".into()), Block::Charts(vec![chart]), Block::Heading("Why they win".into())];
    head.into_iter().chain([findings(results)]).chain(table).collect()
}

fn moves(results: &RankResults) -> Vec<Block> {
    let (all, never) = (words::moves(results, usize::MAX), words::never_used(results));
    let untried: Vec<&str> = results.moves.iter().filter(|it| it.is_untried).map(|it| it.label.as_str()).collect();
    let untried = (!untried.is_empty())
        .then(|| Block::Note(format!("The search does not try these from a whole movepool: {}.", untried.join(", "))));
    let never = (!never.is_empty()).then(|| {
        let title = format!("{} never used, the most widely known first", counted(never.len() as u64, "move"));
        Block::Fold(title, vec![Block::Paragraph(never.join(", "))])
    });
    let all =
        Block::Fold(format!("All {} in use", counted(all.len() as u64, "move")), vec![Block::Table(all.searchable())]);
    let most_used = words::moves(results, MOVES_SHOWN).block();
    [Block::Heading("The league's moves".into())]
        .into_iter()
        .chain(most_used)
        .chain([all])
        .chain(never)
        .chain(untried)
        .collect()
}

fn everyone(results: &RankResults) -> Vec<Block> {
    let opponents = |matchups: Vec<(usize, f64)>| {
        let told = |&(rank, score): &(usize, f64)| format!("{} {:.0}%", results.standings[rank].label(), score * 100.0);
        matchups.iter().map(told).collect::<Vec<_>>().join(", ")
    };
    let row = |(rank, it): (usize, &Standing)| {
        let kind = [words::types(it), words::abilities(it)].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>();
        let who = [rank.to_string(), it.tier.to_string(), it.label().to_owned(), kind.join(", ")];
        let scores = [
            share(it.score.estimate),
            range(it.score),
            share(it.against_strong.estimate),
            it.matchups.len().to_string(),
        ];
        let how = [words::top_moves(it, 3), opponents(it.best_wins()), opponents(it.worst_losses())];
        who.into_iter().chain(scores).chain(how).collect()
    };
    #[rustfmt::skip]
    let headings = [
        ">#", ">Tier", "Pokémon", "Type, ability", ">Score", ">95% interval", ">Vs strong", ">Met", "Most used", "Best wins",
        "Worst losses",
    ];
    let note = format!(
        "{} Wins and losses are among the opponents that it met, with its score. Press a heading to sort by it.",
        words::terms(results)
    );
    let table = Table::new(&headings, (1..).zip(&results.standings).map(row)).searchable();
    [Block::Heading("Every Pokémon".into()), Block::Note(note)].into_iter().chain(table.block()).collect()
}
