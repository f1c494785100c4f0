//! These parts of a run's page show the distributions of damage, length and statuses.

use std::cmp::Reverse;

use crate::dex::Condition;
use crate::files::names::Named;
use crate::report::chart::Distribution;
use crate::report::document::{Block, Chart, Table};
use crate::report::text::run_tables::{self as tables, PokemonTotals};
use crate::sorting::SortOnce;
use crate::stats::Summary;
use crate::tally::{Direction, Histogram, Merge, Outcomes};

/// A chart has no more moves than there are colours.
const MOST_MOVES: usize = 6;

/// Makes a table of means and quantiles, with the rows that have any.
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

fn landed(pokemon: &PokemonTotals) -> impl Iterator<Item = (String, &Histogram)> {
    let dealt = pokemon.tally.per_use.iter().filter(|((direction, _), _)| *direction == Direction::Dealt);
    dealt.map(|((_, name), histogram)| (name.to_string(), histogram))
}

fn per_use(name: String, pokemon: &PokemonTotals) -> Option<Chart> {
    let mut series: Vec<_> = landed(pokemon).collect();
    series.order_by_key(|(_, histogram)| Reverse(histogram.count()));
    let which = if series.len() > MOST_MOVES { ", of its most used attacks" } else { "" };
    series.truncate(MOST_MOVES);
    let title = format!("{}: damage per use{which}", pokemon.label);
    overlaid(name, &Distribution { title, value: "Damage", counted: "landed uses", series })
}

fn per_battle(name: String, title: &str, series: Vec<(String, &Histogram)>) -> Option<Chart> {
    overlaid(name, &Distribution { title: title.to_owned(), value: "Damage", counted: "battles", series })
}

fn dealt_and_taken(pokemon: &PokemonTotals) -> Vec<(String, &Histogram)> {
    Direction::every().map(|direction| (direction.to_string(), pokemon.per_battle(direction))).collect()
}

const DAMAGE_NOTE: &str = "Damage is as calculated, so a finishing blow counts in full. Damage dealt is from attacks; \
                           damage taken also has burns, poison, recoil and self-hits.";

/// Shows the damage of each of the few Pokémon of one matchup.
pub fn damage(totals: &[PokemonTotals]) -> Vec<Block> {
    let numbered = || (1..).zip(totals);
    let uses = numbered().filter_map(|(number, pokemon)| per_use(format!("damage-per-use-{number}"), pokemon));
    let battles = numbered().filter_map(|(number, pokemon)| {
        per_battle(
            format!("damage-per-battle-{number}"),
            &format!("{}: damage per battle", pokemon.label),
            dealt_and_taken(pokemon),
        )
    });
    let totals = totals.iter().flat_map(|pokemon| {
        dealt_and_taken(pokemon)
            .into_iter()
            .map(|(direction, histogram)| (format!("{}, {direction}", pokemon.label), histogram))
    });
    let mut blocks =
        vec![Block::Heading("Damage".into()), Block::Charts(uses.collect()), Block::Charts(battles.collect())];
    blocks.extend(summaries("Damage per battle", totals));
    blocks.push(Block::Note(DAMAGE_NOTE.into()));
    blocks
}

/// Shows the damage of a whole roster together.
pub fn pooled_damage(all: &PokemonTotals) -> Vec<Block> {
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

pub fn of_one(pokemon: &PokemonTotals) -> impl Iterator<Item = Block> {
    let alone = [PokemonTotals { label: String::new(), tally: pokemon.tally.clone() }];
    let tables = [
        tables::moves(&alone).block(),
        summaries("Damage per battle", dealt_and_taken(pokemon)),
        tables::statuses(&alone).block(),
    ];
    tables.into_iter().flatten()
}

pub const MOVES_NOTE: &str = "Misses are per use, and a move with several targets can miss each. \
                              Crits and damage are per landed use, with all its hits.";

pub fn moves(totals: &[PokemonTotals]) -> Vec<Block> {
    let Some(table) = tables::moves(totals).block() else { return Vec::new() };
    let orders = tables::orders(totals)
        .block()
        .map(|orders| Block::Fold("How often each line of a policy gave the order".into(), vec![orders]));
    [Block::Heading("Moves".into()), table, Block::Note(MOVES_NOTE.into())].into_iter().chain(orders).collect()
}

fn duration(number: usize, pokemon: &PokemonTotals, condition: Condition) -> Option<Chart> {
    let (mut whole, mut cut_short) = (Histogram::default(), Histogram::default());
    for (ended_by, episode, count) in pokemon.tally.episodes_of(condition) {
        if ended_by.cuts_short() { &mut cut_short } else { &mut whole }.add(episode.turns.into(), count);
    }
    let holder = if pokemon.label.is_empty() { "a Pokémon" } else { &pokemon.label };
    let title = format!("How long {holder} is {}", condition.adjective());
    let series = vec![("ran its course".to_owned(), &whole), ("cut short".to_owned(), &cut_short)];
    let svg = Distribution { title, value: "Turns", counted: "episodes", series }.in_parts()?;
    Some(Chart::new(format!("status-{condition}-{number}"), svg))
}

/// Beyond a duel, each status has one chart for all who held it.
pub fn statuses(totals: &[PokemonTotals]) -> Vec<Block> {
    let Some(table) = tables::statuses(totals).block() else { return Vec::new() };
    let all = [PokemonTotals::of_all(totals)];
    let charted = (1..).zip(if totals.len() > 2 { &all } else { totals });
    let lasting = || Condition::every().filter(|&condition| condition != Condition::Flinch);
    let charts = charted
        .flat_map(|(number, pokemon)| lasting().filter_map(move |condition| duration(number, pokemon, condition)));
    let note = format!("An episode is one spell of a status. Times are for one Pokémon. {}", tables::WHOLE_EPISODES);
    vec![Block::Heading("Statuses".into()), table, Block::Note(note), Block::Charts(charts.collect())]
}
