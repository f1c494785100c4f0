//! This module makes the page and the forum post of a run.

use super::caveats::{Caveats, keys_in_play};
use super::{Body, distributions, roster};
use crate::report::chart::{Axis, Forest, Row, Tone, Unit};
use crate::report::document::{Block, Chart, Document};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::Uses;
use crate::report::text::run_tables::{self as tables, PokemonTotals};
use crate::report::text::{counted, percent, percent_range, play_words};
use crate::run::{MatchupResult, RunResults, others};
use crate::scenario::Lineups;
use crate::tally::{Histogram, Merge};

/// Forums limit the length of a post.
const RANKS_POSTED: usize = 50;
pub const CONFIDENCE: &str =
    "A 95% interval holds the true value 19 times in 20. Each holds on its own, so among many a few will miss.";
const POOLED: &str = "The figures from here on pool all battles, so a matchup that played more of them weighs more.";

pub fn of_run(results: &RunResults, request: &Request) -> Document {
    let (scenario, totals) = (&results.scenario, PokemonTotals::of_each(results));
    let Body { answer, page, post } = match scenario.lineups {
        Lineups::One(_) => single(results, &totals),
        Lineups::RoundRobin(_) | Lineups::Sampled(_) => round_robin(results, &totals),
        Lineups::Mirrors(_) => mirrors(results, &totals),
    };
    let (rules, schedule) = (&scenario.league.set, &results.schedule);
    let in_play = keys_in_play(rules, results.mechanisms);
    let caveats = Caveats {
        warnings: &results.warnings,
        rules,
        in_play,
        uses: Uses::default().with_run(results),
        schedule,
        confidence: CONFIDENCE,
        covered: play_words::DICE_ONLY,
        play: play_words::of_runs(&[results]),
        request,
    };
    let (battles, matchups) = (counted(results.battles(), "battle"), counted(results.matchups.len() as u64, "matchup"));
    Document {
        title: scenario.title.clone().unwrap_or_else(|| scenario.name.clone()),
        answer,
        facts: format!("{battles} in {matchups}, with seed {}. Rules: {}.", results.seed, rules.title),
        page: caveats.around_page(page),
        post: caveats.after_post(post),
    }
}

fn single(results: &RunResults, totals: &[PokemonTotals]) -> Body {
    let (matchup, outcomes) = (&results.matchups.first(), tables::pooled_outcomes(results));
    let sides = Block::Table(tables::sides(results, matchup));
    let winners = matchup.sides.iter().map(|(label, _)| label.clone()).zip(&outcomes.winner_health).collect();
    let page = [
        vec![Block::Heading("Who wins".into()), Block::Charts(vec![win_rates(results, matchup)]), sides.clone()],
        teams(results).into_iter().collect(),
        distributions::moves(totals),
        distributions::damage(totals),
        distributions::length(&outcomes, winners),
        distributions::statuses(totals),
    ];
    let post = vec![sides, Block::Paragraph(tables::length_sentence(&outcomes))];
    Body { answer: single_answer(results, matchup), page: page.concat(), post }
}

fn teams(results: &RunResults) -> Option<Block> {
    let pairing = results.scenario.lineups.pairing(0);
    let lists = pairing.sides.iter().filter(|side| side.team.len() > 1).map(|side| {
        let members: Vec<&str> = side.team.iter().map(|build| build.label.as_str()).collect();
        format!("{}: {}", side.label, members.join(", "))
    });
    Some(lists.collect::<Vec<_>>()).filter(|lists| !lists.is_empty()).map(Block::List)
}

fn single_answer(results: &RunResults, matchup: &MatchupResult) -> String {
    let leader = (0..matchup.sides.len()).rev().max_by_key(|&side| matchup.sides[side].1).unwrap_or_default();
    let (rate, labels) = (results.win_rate(matchup, leader), matchup.sides.iter().map(|(label, _)| label));
    let undecided =
        [(matchup.draws, "are draws"), (matchup.timeouts, "run out of time")].into_iter().filter(|part| part.0 > 0);
    let undecided: String =
        undecided.map(|(count, how)| format!("; {} {how}", percent(count as f64 / matchup.battles as f64))).collect();
    let (name, rivals) = (&matchup.sides[leader].0, others(labels, leader));
    format!(
        "{name} wins {} of battles against {rivals} (95% interval {}){undecided}.",
        percent(rate.estimate),
        percent_range(rate)
    )
}

fn win_rates(results: &RunResults, matchup: &MatchupResult) -> Chart {
    let row = |(side, (name, _)): (usize, &(String, u64))| {
        let interval = results.win_rate(matchup, side);
        Row { name: name.clone(), interval, figure: percent(interval.estimate), tone: Tone::Up }
    };
    let (axis, rows) = (
        Axis::new("Battles won, with the 95% interval", Unit::Percent),
        matchup.sides.iter().enumerate().map(row).collect(),
    );
    Chart::new(
        "win-rate",
        Forest { title: "Win rate".into(), axis, rows, has_gap: false, margin: None, key: Vec::new() }.svg(),
    )
}

fn round_robin(results: &RunResults, totals: &[PokemonTotals]) -> Body {
    let field = roster::Field::new(results);
    let page = [field.ranking(), field.matchups(), pooled(results, totals), field.each(totals)];
    let post = vec![Block::Table(tables::ranking(results, RANKS_POSTED)), Block::Note(roster::SCORE_NOTE.into())];
    Body { answer: roster::answer(results), page: page.concat(), post }
}

fn mirrors(results: &RunResults, totals: &[PokemonTotals]) -> Body {
    let scores = tables::mirror_scores(results);
    let reading = "Each set fights a copy of itself, so a score away from 50% comes from how the two sides differ. \
                   A win counts 1, and a draw or timeout a half.";
    let head = vec![
        Block::Heading("Mirror matches".into()),
        Block::Paragraph(reading.into()),
        Block::Charts(vec![Chart::new("ranking", roster::score_chart("Side a's score, the worst first", &scores))]),
        Block::Fold(
            format!("All {} in a table, with intervals", scores.len()),
            vec![Block::Table(tables::scores("Pokémon", &scores))],
        ),
    ];
    let each =
        totals.iter().map(|pokemon| Block::Fold(pokemon.label.clone(), distributions::of_one(pokemon).collect()));
    let each = [Block::Heading("Each Pokémon".into()), Block::Note(distributions::MOVES_NOTE.into())]
        .into_iter()
        .chain(each)
        .collect();
    let worst = tables::scores("Side a, the worst first", &scores[..scores.len().min(RANKS_POSTED)]);
    Body {
        answer: tables::mirror_sentence(results),
        page: [head, pooled(results, totals), each].concat(),
        post: vec![Block::Table(worst)],
    }
}

fn pooled(results: &RunResults, totals: &[PokemonTotals]) -> Vec<Block> {
    let (all, outcomes, mut health) =
        ([PokemonTotals::of_all(totals)], tables::pooled_outcomes(results), Histogram::default());
    outcomes.winner_health.iter().for_each(|side| health.absorb(side));
    let first_battles = results.matchups.first().battles;
    let is_uneven = results.matchups.iter().any(|it| it.battles != first_battles);
    let mut length = distributions::length(&outcomes, vec![(String::new(), &health)]);
    length.splice(1..1, is_uneven.then(|| Block::Note(POOLED.into())));
    [length, distributions::pooled_damage(&all[0]), distributions::statuses(&all)].concat()
}
