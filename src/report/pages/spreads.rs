//! The parts of a run's page that show how damage, length and statuses are spread.

use std::cmp::Reverse;

use crate::dex::Condition;
use crate::files::names::Named;
use crate::report::chart::Distribution;
use crate::report::document::{Block, Chart, Table};
use crate::report::text::run_tables::{self as tables, Record};
use crate::stats::Summary;
use crate::tally::{Direction, Histogram, Merge, Outcomes};

/// As many as there are colours.
const MOST_MOVES: usize = 6;

/// A table of means and quantiles, with the rows that have any.
pub fn summaries<'a>(heading: &'static str, rows: impl IntoIterator<Item = (String, &'a Histogram)>) -> Option<Block> {
    let row = |(name, histogram)| {
        let Summary { mean, quantiles: [least, low, _, median, _, high, most], .. } = Summary::of(histogram)?;
        Some(vec![
            name,
            format!("{mean:.1}"),
            median.to_string(),
            format!("{low} to {high}"),
            format!("{least} to {most}"),
        ])
    };
    Table::new(&[heading, ">Mean", ">Median", ">Middle 90%", ">Range"], rows.into_iter().filter_map(row)).block()
}

fn overlaid(name: impl Into<String>, distribution: &Distribution<'_>) -> Option<Chart> {
    distribution.overlaid().map(|svg| Chart::new(name, svg))
}

/// `winners` names each histogram of the winner's health that is to be drawn.
pub fn length(outcomes: &Outcomes, winners: Vec<(String, &Histogram)>) -> Vec<Block> {
    let series = vec![(String::new(), &outcomes.lengths)];
    let lengths = Distribution { title: "How long battles last".into(), value: "Actions", counted: "battles", series };
    let series = winners.into_iter().filter(|(_, health)| health.count() > 0).collect();
    let health =
        Distribution { title: "Health that the winner has left".into(), value: "Health", counted: "its wins", series };
    let charts = [overlaid("battle-length", &lengths), overlaid("winner-health", &health)];
    vec![
        Block::Heading("Battle length".into()),
        Block::Paragraph(tables::length_sentence(outcomes)),
        Block::Charts(charts.into_iter().flatten().collect()),
    ]
}

fn landed(record: &Record) -> impl Iterator<Item = (String, &Histogram)> {
    let dealt = record.tally.per_use.iter().filter(|((direction, _), _)| *direction == Direction::Dealt);
    dealt.map(|((_, name), histogram)| (name.to_string(), histogram))
}

fn per_use(name: String, record: &Record) -> Option<Chart> {
    let mut series: Vec<_> = landed(record).collect();
    series.sort_by_key(|(_, histogram)| Reverse(histogram.count()));
    let which = if series.len() > MOST_MOVES { ", of its most used attacks" } else { "" };
    series.truncate(MOST_MOVES);
    let title = format!("{}: damage per use{which}", record.label);
    overlaid(name, &Distribution { title, value: "Damage", counted: "landed uses", series })
}

fn per_battle(name: String, title: &str, series: Vec<(String, &Histogram)>) -> Option<Chart> {
    overlaid(name, &Distribution { title: title.to_owned(), value: "Damage", counted: "battles", series })
}

fn dealt_and_taken(record: &Record) -> Vec<(String, &Histogram)> {
    Direction::every().map(|direction| (direction.to_string(), record.per_battle(direction))).collect()
}

const DAMAGE_NOTE: &str = "Damage is as calculated, so a finishing blow counts in full. Damage dealt is from attacks; \
                           damage taken also has burns, poison, recoil and self-hits.";

/// For the few Pokémon of one matchup.
pub fn damage(records: &[Record]) -> Vec<Block> {
    let numbered = || (1..).zip(records);
    let uses = numbered().filter_map(|(number, record)| per_use(format!("damage-per-use-{number}"), record));
    let battles = numbered().filter_map(|(number, record)| {
        per_battle(
            format!("damage-per-battle-{number}"),
            &format!("{}: damage per battle", record.label),
            dealt_and_taken(record),
        )
    });
    let totals = records.iter().flat_map(|record| {
        dealt_and_taken(record)
            .into_iter()
            .map(|(direction, histogram)| (format!("{}, {direction}", record.label), histogram))
    });
    let mut blocks =
        vec![Block::Heading("Damage".into()), Block::Charts(uses.collect()), Block::Charts(battles.collect())];
    blocks.extend(summaries("Damage per battle", totals));
    blocks.push(Block::Note(DAMAGE_NOTE.into()));
    blocks
}

/// For a whole roster together.
pub fn pooled_damage(all: &Record) -> Vec<Block> {
    let mut uses = Histogram::default();
    landed(all).for_each(|(_, histogram)| uses.absorb(histogram));
    let (title, series) = ("Damage per use, of all attacks".to_owned(), vec![(String::new(), &uses)]);
    let charts = [
        overlaid("damage-per-use", &Distribution { title, value: "Damage", counted: "landed uses", series }),
        per_battle("damage-per-battle".into(), "One Pokémon's damage per battle", dealt_and_taken(all)),
    ];
    vec![
        Block::Heading("Damage".into()),
        Block::Charts(charts.into_iter().flatten().collect()),
        Block::Note(DAMAGE_NOTE.into()),
    ]
}

pub fn of_one(record: &Record) -> impl Iterator<Item = Block> {
    let alone = [Record { label: String::new(), tally: record.tally.clone() }];
    let tables = [
        tables::moves(&alone).block(),
        summaries("Damage per battle", dealt_and_taken(record)),
        tables::statuses(&alone).block(),
    ];
    tables.into_iter().flatten()
}

pub const MOVES_NOTE: &str = "Misses are per use, and a move with several targets can miss each. \
                              Crits and damage are per landed use, with all its hits.";

pub fn moves(records: &[Record]) -> Vec<Block> {
    let Some(table) = tables::moves(records).block() else { return Vec::new() };
    let orders = tables::orders(records)
        .block()
        .map(|orders| Block::Fold("How often each line of a policy gave the order".into(), vec![orders]));
    [Block::Heading("Moves".into()), table, Block::Note(MOVES_NOTE.into())].into_iter().chain(orders).collect()
}

fn duration(number: usize, record: &Record, condition: Condition) -> Option<Chart> {
    let (mut whole, mut cut_short) = (Histogram::default(), Histogram::default());
    for (ended_by, episode, count) in record.tally.episodes_of(condition) {
        if ended_by.cuts_short() { &mut cut_short } else { &mut whole }.add(episode.turns.into(), count);
    }
    let holder = if record.label.is_empty() { "a Pokémon" } else { &record.label };
    let title = format!("How long {holder} is {}", condition.adjective());
    let series = vec![("ran its course".to_owned(), &whole), ("cut short".to_owned(), &cut_short)];
    let svg = Distribution { title, value: "Turns", counted: "episodes", series }.in_parts()?;
    Some(Chart::new(format!("status-{condition}-{number}"), svg))
}

/// Beyond a duel, each status has one chart for all who held it.
pub fn statuses(records: &[Record]) -> Vec<Block> {
    let Some(table) = tables::statuses(records).block() else { return Vec::new() };
    let all = [Record::of_all(records)];
    let charted = (1..).zip(if records.len() > 2 { &all } else { records });
    let lasting = || Condition::every().filter(|&condition| condition != Condition::Flinch);
    let charts =
        charted.flat_map(|(number, record)| lasting().filter_map(move |condition| duration(number, record, condition)));
    let note = format!("An episode is one spell of a status. Times are for one Pokémon. {}", tables::WHOLE_EPISODES);
    vec![Block::Heading("Statuses".into()), table, Block::Note(note), Block::Charts(charts.collect())]
}
