//! This module writes the CSV files of a ranking.

use std::io;

use super::vote::{bounds, cells};
use super::{Cell, CsvWriter};
use crate::rank::{Asset, RankResults};
use crate::report::ReportFile;
use crate::report::text::rank_words;

type Writer = fn(&RankResults, &mut CsvWriter<'_>) -> io::Result<()>;

/// A move with less than this share of a Pokémon's uses has no row of its own.
const LEAST_SHARE: f64 = 0.01;

const FILES: [(&str, &str, Writer); 5] = [
    (
        "ranking.csv",
        "rank,tier,pokemon,types,abilities,opponents,score,score_low,score_high,\
         against_strong,against_strong_low,against_strong_high,mix_share,best_wins,worst_losses",
        ranking,
    ),
    ("rank_moves.csv", "move,known_by,used_by,share,share_among_strong,tried", moves),
    ("rank_pokemon_moves.csv", "pokemon,move,share", pokemon_moves),
    ("rank_reliance.csv", "pokemon,kind,without,share,opponents,loss,loss_low,loss_high", reliance),
    ("rank_matchups.csv", "a,b,a_wins,b_wins,undecided,a_score,a_could_gain,b_could_gain,sketch", matchups),
];

pub fn names() -> Vec<&'static str> {
    FILES.map(|file| file.0).into()
}

pub fn files(results: &RankResults) -> Vec<ReportFile<'_>> {
    FILES.map(|(name, header, rows)| ReportFile::csv(name, header, move |out| rows(results, out))).into()
}

fn ranking(results: &RankResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    (1_usize..).zip(&results.standings).try_for_each(|(rank, it)| {
        let (types, abilities) = (rank_words::types(it), rank_words::abilities(it));
        let head: [&dyn Cell; 6] = [&rank, &it.tier, &it.label(), &types, &abilities, &it.matchups.len()];
        let extremes = [it.best_wins(), it.worst_losses()].map(|matchups| {
            matchups.iter().map(|&(rank, _)| results.standings[rank].label()).collect::<Vec<_>>().join(" / ")
        });
        out.row(
            &[&head[..], &bounds(&it.score), &bounds(&it.against_strong), &[&it.mix_share], &cells(&extremes)].concat(),
        )
    })
}

fn moves(results: &RankResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.moves.iter().try_for_each(|it| {
        out.row(&[&it.label, &it.known_by, &it.used_by, &it.share, &it.share_among_strong, &!it.is_untried])
    })
}

fn pokemon_moves(results: &RankResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.standings.iter().try_for_each(|standing| {
        let mut moves = standing.moves.iter().filter(|(_, share)| *share >= LEAST_SHARE);
        moves.try_for_each(|(label, share)| out.row(&[&standing.label(), label, share]))
    })
}

fn reliance(results: &RankResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.reliances.iter().try_for_each(|it| {
        let kind = if matches!(it.asset, Asset::Move(_)) { "move" } else { "ability" };
        let head: [&dyn Cell; 5] = [&it.pokemon, &kind, &it.asset.name(), &it.share, &it.opponents];
        out.row(&[&head[..], &bounds(&it.interval())].concat())
    })
}

fn matchups(results: &RankResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.matchups.iter().try_for_each(|it| {
        let ([a, b], [losses, undecided, wins]) = (&it.labels, &it.results);
        let [of_a, of_b] = [0, 1].map(|side| it.gains.map(|gains| gains[side]));
        out.row(&[a, b, wins, losses, undecided, &it.score, &of_a, &of_b, &it.sketch])
    })
}
