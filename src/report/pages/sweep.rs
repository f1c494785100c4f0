//! This module makes the page and the forum post of a sweep.

use super::caveats::{Caveats, keys_in_play};
use super::curves::{self, Measure, SideSeries};
use super::{Body, run, vote};
use crate::report::document::{Block, Document, Table};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::Uses;
use crate::report::text::{counted, percent, play_words};
use crate::rules::{KeyId, Target};
use crate::run::RunResults;
use crate::sorting::SortOnce;
use crate::sweep::{Point, PointResults, SweepResults};
use crate::vote::{ItemResult, Verdict, VoteResults};

/// A longer table is folded on the page, and cut in a post.
const ROWS_SHOWN: usize = 40;
/// All proposals' tables together have at most this many rows, which keeps a page of many points light.
const MOST_ROWS: usize = 10_000;

pub fn of_sweep(results: &SweepResults, request: &Request) -> Document {
    let (mut runs, mut votes) = (Vec::<&RunResults>::new(), Vec::<&VoteResults>::new());
    results.points.iter().for_each(|point| match &point.results {
        PointResults::Run(run) => runs.push(run),
        PointResults::Vote(vote) => votes.push(vote),
    });
    let (Body { answer, page, post }, schedule, confidence) = match runs.first() {
        Some(run) if run.matchups.len() == 1 => (of_matchup(results, &runs), &run.schedule, run::CONFIDENCE),
        Some(run) => (of_roster(results, &runs), &run.schedule, run::CONFIDENCE),
        None => (of_slate(results, &votes), &votes[0].items[0].measurement.schedule, vote::CONFIDENCE),
    };
    let confidence = &format!(
        "{confidence} That is at each setting alone. All share their dice, so neighbours tend to err the same way."
    );
    let caveats = Caveats {
        warnings: &results.warnings,
        rules: &results.rules,
        in_play: in_play(results),
        uses: results.points.iter().fold(Uses::default().with_pooled(&results.uses), |uses, point| {
            match &point.results {
                PointResults::Run(run) => uses.with_run(run),
                PointResults::Vote(vote) => uses.with_vote(vote),
            }
        }),
        schedule,
        confidence,
        covered: votes.first().map_or(play_words::DICE_ONLY, |vote| play_words::coverage_of_changes(vote.level)),
        play: play_words::of_sweep(results),
        request,
    };
    let (battles, points) = (counted(results.battles, "battle"), counted(results.points.len() as u64, "setting"));
    let meanings = results.keys.iter().map(|(name, key)| format!("{name}: {}.", key.about()));
    let varied = [Block::Heading("What is varied".into()), Block::List(meanings.collect())];
    Document {
        title: format!(
            "{}: varying {}",
            results.title.as_ref().unwrap_or(&results.name),
            key_names(results).join(" and ")
        ),
        answer,
        facts: format!("{battles} at {points}, with seed {}. Rules: {}.", results.seed, results.rules.title),
        page: caveats.around_page(varied.into_iter().chain(page).collect()),
        post: caveats.after_post(post),
    }
}

/// A varied key is the question, and no assumption.
fn in_play(results: &SweepResults) -> Vec<KeyId> {
    let keys = results.points.iter().flat_map(|point| match &point.results {
        PointResults::Run(run) => keys_in_play(&run.scenario.league.set, run.mechanisms),
        PointResults::Vote(vote) => vote::in_play(vote),
    });
    let fixed = keys.filter(|key| results.keys.iter().all(|(_, varied)| *varied != Target::Key(*key)));
    fixed.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn key_names(results: &SweepResults) -> Vec<String> {
    results.keys.iter().map(|(name, key)| key.label(name)).collect()
}

fn setting(results: &SweepResults, point: usize) -> String {
    let values = key_names(results).into_iter().zip(&results.points[point].values);
    values.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// Makes a row for each point: its values, and then its own cells.
fn by_point(results: &SweepResults, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    let row = |(point, own): (&Point, Vec<String>)| point.values.iter().map(ToString::to_string).chain(own).collect();
    let names = key_names(results);
    Table::new(
        &[&Vec::from_iter(names.iter().map(String::as_str)), headings].concat(),
        results.points.iter().zip(rows).map(row),
    )
}

fn folded_if_long(table: Table) -> Block {
    match table.len() {
        ..=ROWS_SHOWN => Block::Table(table),
        rows => Block::Fold(format!("A table of {rows} rows"), vec![Block::Table(table)]),
    }
}

fn span(results: &SweepResults, curve: &SideSeries, measure: Measure) -> String {
    let [(lowest, low), (highest, high)] =
        curve.extremes().map(|(point, _)| (point, curve.values[point].unwrap_or_default()));
    let [[from, _], [to, _]] = [low, high].map(|value| measure.cells(value));
    if low.estimate == high.estimate {
        return format!("is {from} at every setting");
    }
    let doubt = if low.high >= high.low { ", though their intervals overlap" } else { "" };
    format!("runs from {from} (at {}) to {to} (at {}){doubt}", setting(results, lowest), setting(results, highest))
}

fn of_matchup(results: &SweepResults, runs: &[&RunResults]) -> Body {
    let (rates, first) = (runs.iter().map(|run| run.win_rate(&run.matchups.first(), 0)), &runs[0].matchups.first());
    let curve = SideSeries { label: first.a().to_owned(), values: rates.clone().map(Some).collect() };
    let rows = rates.zip(runs).map(|(rate, run)| {
        [&Measure::WinRate.cells(rate)[..], &[format!("{:.1}", run.matchups.first().mean_actions())]].concat()
    });
    let table = by_point(results, &[&format!(">{} wins", first.a()), ">95% interval", ">Mean actions"], rows);
    let answer = format!("{}'s win rate against {} {}.", first.a(), first.b(), span(results, &curve, Measure::WinRate));
    let charts = Block::Charts(curves::charts(results, "win-rate", Measure::WinRate, &[curve]));
    let post = vec![Block::Table(table.clone().first(ROWS_SHOWN))];
    Body { answer, page: vec![Block::Heading("Win rate".into()), charts, folded_if_long(table)], post }
}

fn of_roster(results: &SweepResults, runs: &[&RunResults]) -> Body {
    let scores: Vec<Vec<_>> =
        runs.iter().map(|run| run.standings().into_iter().map(|side| (side.label, side.score)).collect()).collect();
    let (mut curves, reach) =
        (SideSeries::of_each(&scores), |curve: &SideSeries| curve.extremes()[1].1 - curve.extremes()[0].1);
    curves.order_by(|a, b| reach(b).total_cmp(&reach(a)));
    let row = |curve: &SideSeries| {
        let ends = curve.extremes().into_iter().flat_map(|(point, score)| {
            [
                percent(score),
                results.points[point].values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
            ]
        });
        [curve.label.clone()].into_iter().chain(ends).collect()
    };
    let table = Table::new(&["Pokémon", ">Lowest score", "At", ">Highest score", "At"], curves.iter().map(row));
    let note =
        "The most moved come first. A gap no wider than the bands may be luck; sweep_scores.csv has every interval.";
    let charts = Block::Charts(curves::charts(results, "scores", Measure::Score, &curves));
    Body {
        answer: format!(
            "Of {} scores, {}'s moves most: it {}.",
            curves.len(),
            curves[0].label,
            span(results, &curves[0], Measure::Score)
        ),
        post: vec![Block::Table(table.clone().first(ROWS_SHOWN)), Block::Note(note.into())],
        page: vec![Block::Heading("Scores".into()), charts, Block::Note(note.into()), folded_if_long(table)],
    }
}

/// A series holds one proposal at every point.
struct ItemSeries<'a>(Vec<&'a ItemResult>);

impl ItemSeries<'_> {
    /// Returns each verdict that the proposal gets, with its number of points.
    fn verdicts(&self) -> Vec<(Verdict, usize)> {
        let mut counts: Vec<(Verdict, usize)> = Vec::new();
        for item in &self.0 {
            match counts.iter_mut().find(|(verdict, _)| *verdict == item.verdict) {
                Some((_, count)) => *count += 1,
                None => counts.push((item.verdict, 1)),
            }
        }
        counts
    }

    fn sentence(&self, results: &SweepResults, measure: Measure) -> String {
        let change = |curve: &SideSeries| {
            format!(" {}'s change of score, in points, {}.", curve.label, span(results, curve, measure))
        };
        self.verdict_sentence() + &self.curves().first().map(change).unwrap_or_default()
    }

    fn verdict_sentence(&self) -> String {
        match &self.verdicts()[..] {
            [(verdict, _)] => format!("The verdict is \"{verdict}\" at every setting."),
            several => {
                let parts: Vec<String> =
                    several.iter().map(|(verdict, count)| format!("\"{verdict}\" at {count}")).collect();
                format!("Of {} settings, the verdict is {}.", self.0.len(), parts.join(", and "))
            }
        }
    }

    /// Returns each side's changes, the most moved first. Of two sides only one is kept, since the other mirrors it.
    fn curves(&self) -> Vec<SideSeries> {
        let deltas =
            |item: &&ItemResult| item.measurement.sides.iter().map(|side| (side.label.clone(), side.delta)).collect();
        let mut curves = SideSeries::of_each(&self.0.iter().map(deltas).collect::<Vec<_>>());
        let reach = |curve: &SideSeries| curve.extremes().into_iter().map(|(_, delta)| delta.abs()).fold(0.0, f64::max);
        curves.order_by(|a, b| reach(b).total_cmp(&reach(a)));
        if let [only] = &self.0[0].measurement.matchups[..] {
            curves.retain(|curve| curve.label == only.a);
        }
        curves
    }

    fn table(&self, results: &SweepResults, measure: Measure) -> Table {
        let row = |item: &&ItemResult| {
            let side = match &item.measurement.matchups[..] {
                [only] => item.measurement.sides.iter().find(|side| side.label == only.a),
                _ => item.measurement.largest_side(),
            };
            let moved =
                side.into_iter().flat_map(|side| [side.label.clone()].into_iter().chain(measure.cells(side.delta)));
            [item.verdict.to_string()].into_iter().chain(moved).collect()
        };
        by_point(results, &["Verdict", "Most moved", ">Change", ">95% interval"], self.0.iter().map(row))
    }
}

fn of_slate(results: &SweepResults, votes: &[&VoteResults]) -> Body {
    let all_series =
        (0..votes[0].items.len()).map(|index| ItemSeries(votes.iter().map(|vote| &vote.items[index]).collect()));
    let all_series: Vec<ItemSeries<'_>> =
        all_series.filter(|series| series.0[0].verdict != Verdict::OutsideBattle).collect();
    let (margin, mut post) = (votes[0].margin, Vec::new());
    let mut page = vec![Block::Note(vote::scale(margin)), vote::glossary()];
    for (number, series) in (1..).zip(&all_series) {
        let (title, table) = (&series.0[0].title, series.table(results, Measure::Change(margin)));
        let charts = curves::charts(results, &format!("item-{number}"), Measure::Change(margin), &series.curves());
        let sentence = series.sentence(results, Measure::Change(margin));
        post.extend([
            Block::Subheading(title.clone()),
            Block::Paragraph(sentence.clone()),
            Block::Table(table.clone().first(ROWS_SHOWN)),
        ]);
        page.extend([Block::Heading(title.clone()), Block::Answer(sentence), Block::Charts(charts)]);
        page.push(folded_if_long(table.first(MOST_ROWS / all_series.len())));
    }
    let changing = all_series.iter().filter(|series| series.verdicts().len() > 1).count();
    let answer = match (&all_series[..], changing) {
        ([], _) => "No proposal changes anything inside a battle, so no setting can bear on it.".to_owned(),
        ([only], _) => only.sentence(results, Measure::Change(margin)),
        (_, 0) => format!("All {} proposals about battle keep their verdicts at every setting.", all_series.len()),
        _ => format!(
            "The verdict depends on the setting for {changing} of the {} proposals about battle.",
            all_series.len()
        ),
    };
    Body { answer, page, post }
}
