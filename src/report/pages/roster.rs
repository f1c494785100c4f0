//! These parts of a run's page show who ranks where in a roster, and who beats whom.

use std::collections::HashMap;

use super::{distributions, ends};
use crate::report::chart::{Axis, Edge, Forest, HeatMap, Row, Shades, Svg, Tone, Unit};
use crate::report::document::{Block, Chart};
use crate::report::text::run_tables::{self as tables, PokemonTotals};
use crate::report::text::{percent, percent_range};
use crate::run::RunResults;
use crate::sorting::SortOnce;
use crate::stats::Interval;

/// The chart shows only the two ends of a ranking that is longer than this.
const MOST_CHARTED: usize = 48;
/// Each Pokémon lists this many of its best matchups, and of its worst.
const EXTREMES: usize = 5;
pub const SCORE_NOTE: &str =
    "A score counts a win as 1 and a draw or timeout as a half. Every opponent weighs the same.";

pub fn answer(results: &RunResults) -> String {
    let standings = results.standings();
    let [first, second, ..] = &standings[..] else { return String::new() };
    let last = &standings[standings.len() - 1];
    let close = if second.score.high >= first.score.low {
        format!(", too close to call against {}", second.label)
    } else {
        String::new()
    };
    format!(
        "{} leads the field of {} with a score of {} (95% interval {}){close}; {} comes last with {}.",
        first.label,
        standings.len(),
        percent(first.score.estimate),
        percent_range(first.score),
        last.label,
        percent(last.score.estimate)
    )
}

pub fn score_chart(title: &str, scores: &[(&str, Interval)]) -> Svg {
    let title = if scores.len() <= MOST_CHARTED {
        title.to_owned()
    } else {
        format!("{title}: the first and last {}", MOST_CHARTED / 2)
    };
    let row = |&(name, interval): &(&str, Interval)| {
        let tone = match interval {
            Interval { low, .. } if low > 0.5 => Tone::Up,
            Interval { high, .. } if high < 0.5 => Tone::Down,
            _ => Tone::Neutral,
        };
        Row { name: name.to_owned(), interval, figure: percent(interval.estimate), tone }
    };
    let rows = ends(scores, MOST_CHARTED).map(row).collect();
    let key = vec![(Tone::Up, "above even"), (Tone::Down, "below even"), (Tone::Neutral, "could be even")];
    Forest {
        title,
        axis: Axis::new("Score, with its 95% interval", Unit::Percent),
        rows,
        has_gap: scores.len() > MOST_CHARTED,
        margin: None,
        key,
    }
    .svg()
}

struct Standing {
    label: String,
    score: Interval,
}

pub struct Field<'a> {
    results: &'a RunResults,
    standings: Vec<Standing>,
    /// This holds each Pokémon's score against each other one, with both indexed by rank.
    scores: Vec<Vec<Option<Interval>>>,
}

impl<'a> Field<'a> {
    pub fn new(results: &'a RunResults) -> Self {
        let standings: Vec<_> =
            results.standings().into_iter().map(|side| Standing { label: side.label, score: side.score }).collect();
        let ranks: HashMap<&str, usize> = standings.iter().map(|standing| standing.label.as_str()).zip(0..).collect();
        let mut scores = vec![vec![None; standings.len()]; standings.len()];
        for matchup in results.matchups.iter() {
            let [a, b] = [0, 1].map(|side| ranks[matchup.sides[side].0.as_str()]);
            [scores[a][b], scores[b][a]] = [0, 1].map(|side| Some(results.mean_score([matchup.score(side)])));
        }
        Self { results, standings, scores }
    }

    pub fn ranking(&self) -> Vec<Block> {
        let scores: Vec<_> = self.standings.iter().map(|standing| (standing.label.as_str(), standing.score)).collect();
        let table = tables::ranking(self.results, usize::MAX).block().into_iter().collect();
        vec![
            Block::Heading("Ranking".into()),
            Block::Charts(vec![Chart::new("ranking", score_chart("Score against the field", &scores))]),
            Block::Note(SCORE_NOTE.into()),
            Block::Fold(format!("All {} in a table, with intervals", scores.len()), table),
        ]
    }

    pub fn matchups(&self) -> Vec<Block> {
        let has_room = self.standings.len() <= HeatMap::MOST_NAMED;
        let name =
            |(rank, standing): (usize, &Standing)| if has_room { standing.label.clone() } else { rank.to_string() };
        let names: Vec<String> = (1..).zip(&self.standings).map(name).collect();
        let map = HeatMap {
            title: "Each row's score against each column".into(),
            rows: Edge { title: "Pokémon, by rank".into(), names: names.clone() },
            columns: Edge { title: "Opponent, by rank".into(), names },
            values: self
                .scores
                .iter()
                .map(|row| row.iter().map(|score| score.map(|score| score.estimate)).collect())
                .collect(),
            shades: Shades::of_scores(),
        };
        let reading = "Read along a row: blue is a matchup that it mostly wins, and orange one that it mostly loses. \
                       Orange above the diagonal is an upset by a lower rank. win_rates.csv has every matchup.";
        vec![
            Block::Heading("Matchups".into()),
            Block::Paragraph(reading.into()),
            Block::Charts(vec![Chart::new("matchups", map.svg())]),
        ]
    }

    pub fn each(&self, totals: &[PokemonTotals]) -> Vec<Block> {
        let fold = |(rank, standing): (usize, &Standing)| {
            let pokemon = totals.iter().filter(|pokemon| pokemon.label == standing.label);
            let blocks = self.extremes(rank).chain(pokemon.flat_map(distributions::of_one)).collect();
            Block::Fold(format!("{}. {}: {}", rank + 1, standing.label, percent(standing.score.estimate)), blocks)
        };
        let note = format!("Open one for its matchups, moves and statuses. {}", distributions::MOVES_NOTE);
        [Block::Heading("Each Pokémon".into()), Block::Note(note)]
            .into_iter()
            .chain(self.standings.iter().enumerate().map(fold))
            .collect()
    }

    fn extremes(&self, rank: usize) -> impl Iterator<Item = Block> {
        let opponents = self.standings.iter().zip(&self.scores[rank]);
        let mut scores: Vec<_> =
            opponents.filter_map(|(opponent, score)| Some((opponent.label.as_str(), (*score)?))).collect();
        scores.order_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
        let tables = if scores.len() <= 2 * EXTREMES {
            vec![tables::scores("Against", &scores)]
        } else {
            let worst: Vec<_> = scores.iter().rev().take(EXTREMES).copied().collect();
            vec![tables::scores("Best against", &scores[..EXTREMES]), tables::scores("Worst against", &worst)]
        };
        tables.into_iter().filter_map(|table| table.block())
    }
}
