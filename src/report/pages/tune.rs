//! This module makes the page and the forum post of a tuning.

use super::caveats::{Caveats, keys_in_play};
use crate::report::chart::{Axis, Mark, Plot, Series, Unit};
use crate::report::document::{Block, Chart, Document};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::Uses;
use crate::report::text::{play_words, tune_words as words};
use crate::stats::{Budget, Confidence, Schedule};
use crate::tune::{Candidate, Dial, TuneResults};

const CONFIDENCE: &str = "Each interval holds 19 times in 20 on its own. A point that was not tried may do better.";

pub fn of_tune(results: &TuneResults, request: &Request) -> Document {
    let (scenario, rules) = (&results.scenario, &results.scenario.league.set);
    let exact = Schedule::new(Budget::Exactly(0), Confidence::ninety_five(), 0.5);
    let caveats = Caveats {
        warnings: &results.warnings,
        rules,
        in_play: keys_in_play(rules, results.mechanisms),
        uses: results.runs.iter().fold(Uses::default(), Uses::with_run),
        schedule: results.runs.first().map_or(&exact, |run| &run.schedule),
        confidence: CONFIDENCE,
        covered: words::method(results),
        play: play_words::of_runs(&results.runs.iter().collect::<Vec<_>>()),
        request,
    };
    let best = vec![
        Block::Subheading("The aims".into()),
        Block::List(words::aims(results)),
        Block::Table(words::confirmed(results)),
    ];
    let all = Block::Table(words::all_points(results).searchable());
    let slate = results
        .proposals()
        .next()
        .map(|_| Block::Paragraph(format!("{} beside this page proposes them, for a vote.", words::SLATE)));
    let page = [
        vec![Block::Heading("The best changes".into())],
        best.clone(),
        slate.into_iter().chain(trade_offs(results)).collect(),
        vec![Block::Heading("What was tried".into()), Block::Charts(curves(results))],
        vec![Block::Fold(format!("All {} points, the best first", results.tried.len()), vec![all])],
    ];
    Document {
        title: format!("Tuning: {}", scenario.title.as_ref().unwrap_or(&scenario.name)),
        answer: words::answer(results),
        facts: format!("{}, with seed {}. Rules: {}.", words::facts(results), results.seed, rules.title),
        page: caveats.around_page(page.concat()),
        post: caveats.after_post([best, trade_offs(results)].concat()),
    }
}

fn trade_offs(results: &TuneResults) -> Vec<Block> {
    let Some((sentence, table)) = words::trade_off(results) else { return Vec::new() };
    vec![
        Block::Subheading("The trade-off between the aims".into()),
        Block::Paragraph(sentence.into()),
        Block::Table(table),
    ]
}

/// Draws each aim against each dial that moves it, with the other dials at the search's best point.
fn curves(results: &TuneResults) -> Vec<Chart> {
    let best = &results.tried[0];
    let curve = |(place, dial): (usize, &Dial), aim: usize| {
        let is_in_line =
            |it: &&Candidate| (0..it.point.len()).all(|other| other == place || it.point[other] == best.point[other]);
        let point =
            |it: &Candidate| Some((dial.settings[it.point[place]].value.number()?.to_f64(), it.readings[aim].value));
        let points: Vec<_> = results.tried.iter().filter(is_in_line).filter_map(point).collect();
        let moves = points.iter().any(|(_, value)| *value != points[0].1);
        let reading = Some(&best.readings[aim]).filter(|_| moves)?;
        let (x, y) = (Axis::new(&dial.label, Unit::Number), Axis::new(&reading.name, Unit::Number));
        let plot = Plot::new(&dial.about, x, y, [Series::new("", Mark::Line, points)]);
        let plot = reading.band.iter().fold(plot, |plot, band| plot.with_zone("the aim", *band.start()..*band.end()));
        Some(Chart::new(format!("value-{}-aim-{}", place + 1, aim + 1), plot.svg()))
    };
    let dials = results.dials.iter().enumerate();
    dials.flat_map(|dial| (0..best.readings.len()).filter_map(move |aim| curve(dial, aim))).collect()
}
