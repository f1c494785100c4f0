//! This module makes one proposal's part of a vote's page.

use super::caveats::with_unit;
use super::ends;
use crate::files::count::grouped;
use crate::report::chart::{Axis, Distribution, Forest, Row, Svg, Tone, Unit};
use crate::report::document::{Block, Chart, Table};
use crate::report::text::vote_words::{self as words, points, points_range};
use crate::report::text::{change_words, league_words, percent, percent_range, play_words};
use crate::sorting::SortOnce;
use crate::stats::Interval;
use crate::tally::Histogram;
use crate::vote::{
    Dependence, EntryChange, ItemResult, LeagueFindings, MatchupDelta, Measurement, OutsideRow, RuleChange, SideDelta,
    Verdict, VoteResults, Zone,
};

const MOST_CHARTED: usize = 16;
const MATCHUPS_LISTED: usize = 20;
const ENTRIES_LISTED: usize = 20;
const MOVES_LISTED: usize = 12;
const MOST_MOVES: usize = 400;
const MATCHUP_HEADINGS: [&str; 8] =
    ["Matchup", "Scenario", ">NO", ">YES", ">Change", ">95% interval", ">With NO's orders", ">Best reply"];
/// Shares become counts of this many parts, to be binned as any histogram is.
const PARTS: f64 = 1e12;
const TERMS: &str = "An upset is a win by a matchup's less likely winner. \
                     Among three or more, a smaller spread of scores is a more even field.";

pub fn section(results: &VoteResults, index: usize, replay_base: &str) -> Vec<Block> {
    let item = &results.items[index];
    let verdict = format!("Verdict: {}. {}", item.verdict, words::item_sentence(item, results.margin));
    let mut blocks = vec![Block::Heading(item.title.clone())];
    // A lone proposal's verdict already opens the page.
    blocks.extend((results.items.len() > 1).then_some(Block::Answer(verdict)));
    blocks.extend(item.note.clone().map(Block::Paragraph));
    blocks.extend(rule_changes(&change_words::of_keys(item)));
    blocks.extend(entry_changes(&item.entry_changes));
    blocks.extend(change_words::losses(item, |sets| sets.join(", ")).into_iter().map(Block::Paragraph));
    blocks.extend(Some(words::caveats(results, index)).filter(|caveats| !caveats.is_empty()).map(Block::List));
    match item.verdict {
        Verdict::OutsideBattle => blocks.extend(outside(&item.outside)),
        Verdict::NotExercised => {}
        Verdict::NotWorthUsing => blocks.extend(moves(&item.measurement)),
        _ => {
            blocks.extend(item.measurement.league.iter().flat_map(|it| kinds(it, results.margin, index + 1)));
            blocks.extend(gains(&item.measurement, results.margin, &format!("item-{}", index + 1)));
            // A ban on a species changes no battle.
            if item.measurement.example.is_some() {
                blocks.extend(moves(&item.measurement).into_iter().chain(battles(item, index + 1, replay_base)));
            }
        }
    }
    blocks.extend(sensitivity(results.sensitivity.iter().flatten().filter(|moved| moved.item == index)));
    blocks
}

fn rule_changes(changes: &[RuleChange]) -> Option<Block> {
    let row = |change: &RuleChange| {
        let key = change.key.key();
        vec![
            key.name.clone(),
            key.about.replace('`', ""),
            with_unit(change.key, &change.no),
            with_unit(change.key, &change.yes),
        ]
    };
    Table::new(&["Rule", "Meaning", "Under NO", "Under YES"], changes.iter().map(row)).wordy().block()
}

fn entry_changes(changes: &[EntryChange]) -> Option<Block> {
    let list = Block::List(changes.iter().map(EntryChange::to_string).collect());
    match changes.len() {
        0 => None,
        1..=ENTRIES_LISTED => Some(list),
        count => Some(Block::Fold(format!("All {} changes, from NO to YES", grouped(count as u64)), vec![list])),
    }
}

pub fn outside(rows: &[OutsideRow]) -> Option<Block> {
    let row = |row: &OutsideRow| {
        let [score, interval] = [row.score.map(|score| percent(score.estimate)), row.score.map(percent_range)]
            .map(Option::unwrap_or_default);
        let before = row.before.clone().unwrap_or_else(|| "not given".to_owned());
        vec![row.what.clone(), row.pokemon.clone().unwrap_or_default(), before, row.after.clone(), score, interval]
    };
    Table::new(&["What", "Pokémon", "Before", "After", ">Its score", ">95% interval"], rows.iter().map(row)).block()
}

fn forest(title: &str, rows: &[(String, Interval, Zone)], margin: f64) -> Svg {
    let row = |(name, interval, zone): &(String, Interval, Zone)| {
        let tone = match zone {
            Zone::Shifted if interval.estimate > 0.0 => Tone::Up,
            Zone::Shifted => Tone::Down,
            Zone::Inside | Zone::Open => Tone::Neutral,
        };
        Row { name: name.clone(), interval: *interval, figure: points(interval.estimate), tone }
    };
    let which = if rows.len() > MOST_CHARTED {
        format!(": the top and bottom {} of {}", MOST_CHARTED / 2, rows.len())
    } else {
        String::new()
    };
    Forest {
        title: format!("{title}{which}"),
        axis: Axis::new("Change of score, in points", Unit::Points),
        rows: ends(rows, MOST_CHARTED).map(row).collect(),
        has_gap: rows.len() > MOST_CHARTED,
        margin: Some((format!("margin of {}", words::margin(margin)), margin)),
        key: vec![(Tone::Up, "gains"), (Tone::Down, "loses"), (Tone::Neutral, "not clear of the margin")],
    }
    .svg()
}

fn kinds(league: &LeagueFindings, margin: f64, number: usize) -> Vec<Block> {
    let moved = league_words::moved(league);
    let rows: Vec<_> = moved.iter().map(|kind| (league_words::name(kind), kind.delta, kind.zone)).collect();
    let chart = (!rows.is_empty()).then(|| forest("The kinds that clearly move", &rows, margin));
    let chart = chart.map(|svg| Block::Charts(vec![Chart::new(format!("item-{number}-kinds"), svg)]));
    let table = league_words::table(&league.kinds).searchable().block();
    chart
        .into_iter()
        .chain(table.map(|it| Block::Fold(format!("All {} kinds", league.kinds.len()), vec![it])))
        .collect()
}

/// A matchup has no natural side, so each is told from its gainer's.
struct Gain<'a> {
    matchup: &'a MatchupDelta,
    is_flipped: bool,
}

impl<'a> Gain<'a> {
    /// Returns each matchup's gain, the greatest first.
    fn of_each(measurement: &'a Measurement) -> Vec<Self> {
        let touched = measurement.matchups.iter().filter(|matchup| !matchup.is_untouched);
        let mut gains: Vec<Self> =
            touched.map(|matchup| Self { matchup, is_flipped: matchup.delta.estimate < 0.0 }).collect();
        gains.order_by(|a, b| b.matchup.delta.estimate.abs().total_cmp(&a.matchup.delta.estimate.abs()));
        gains
    }

    fn name(&self) -> String {
        let MatchupDelta { a, b, .. } = self.matchup;
        if self.is_flipped { format!("{b} vs {a}") } else { format!("{a} vs {b}") }
    }

    fn facing(&self, delta: Interval) -> Interval {
        if self.is_flipped { Interval { estimate: -delta.estimate, low: -delta.high, high: -delta.low } } else { delta }
    }

    fn row(&self, names_scenario: bool) -> Vec<String> {
        let [no, yes] = self.matchup.scores.map(|score| percent(if self.is_flipped { 1.0 - score } else { score }));
        let (delta, frozen) =
            (self.facing(self.matchup.delta), self.matchup.frozen_delta.map(|frozen| self.facing(frozen)));
        let scenario = if names_scenario { self.matchup.scenario.clone() } else { String::new() };
        let frozen = frozen.map(|frozen| points(frozen.estimate)).unwrap_or_default();
        let most = self.matchup.gains.and_then(|gains| gains.into_iter().flatten().max());
        let most = most.map(play_words::points).unwrap_or_default();
        vec![self.name(), scenario, no, yes, points(delta.estimate), points_range(delta), frozen, most]
    }
}

/// Lists one side's matchups as that side sees them, those that move most first.
pub fn matchups_of<'a>(side: &str, measurement: &'a Measurement) -> (Table, Vec<&'a MatchupDelta>) {
    let own = measurement.matchups.iter().filter(|matchup| matchup.a == side || matchup.b == side);
    let mut gains: Vec<Gain<'_>> = own.map(|matchup| Gain { matchup, is_flipped: matchup.a != side }).collect();
    gains.order_by(|a, b| b.matchup.delta.estimate.abs().total_cmp(&a.matchup.delta.estimate.abs()));
    let table = Table::new(&MATCHUP_HEADINGS[..6], gains.iter().map(|gain| gain.row(has_scenarios(measurement))));
    (table.trimmed(), gains.iter().map(|gain| gain.matchup).collect())
}

fn has_scenarios(measurement: &Measurement) -> bool {
    measurement.matchups.iter().any(|matchup| matchup.scenario != measurement.matchups[0].scenario)
}

pub fn scores<'a>(heading: &str, sides: impl Iterator<Item = &'a SideDelta>) -> Table {
    let row = |side: &SideDelta| {
        let (no, yes) = (percent(side.score_no.estimate), percent(side.score_yes.clamp(0.0, 1.0)));
        vec![side.label.clone(), no, yes, points(side.delta.estimate), points_range(side.delta)]
    };
    Table::new(&[heading, ">NO", ">YES", ">Change", ">95% interval"], sides.map(row))
}

/// Shows who gains and who loses. `name` begins the names of the charts.
pub fn gains(measurement: &Measurement, margin: f64, name: &str) -> Vec<Block> {
    let sides: Vec<_> = measurement.sides.iter().map(|side| (side.label.clone(), side.delta, side.zone)).collect();
    let mut charts = vec![Chart::new(format!("{name}-scores"), forest("Who gains under YES", &sides, margin))];
    let (table, gains) = (scores("Score", measurement.sides.iter()), Gain::of_each(measurement));
    let table = Block::Table(if measurement.league.is_some() { table.searchable() } else { table });
    if measurement.matchups.len() == 1 && measurement.policies_changed() == 0 {
        return vec![Block::Charts(charts), table];
    }
    if measurement.matchups.len() > 1 && !gains.is_empty() {
        let row = |gain: &Gain<'_>| (gain.name(), gain.facing(gain.matchup.delta), gain.matchup.zone);
        let rows: Vec<_> = gains.iter().take(MOST_CHARTED).map(row).collect();
        charts.push(Chart::new(
            format!("{name}-matchups"),
            forest("The matchups that move most, the gainer first", &rows, margin),
        ));
    }
    let table = if sides.len() > MOST_CHARTED {
        Block::Fold(format!("All {} scores", sides.len()), vec![table])
    } else {
        table
    };
    [Block::Charts(charts), table].into_iter().chain(matchups(measurement, &gains)).collect()
}

fn matchups(measurement: &Measurement, gains: &[Gain<'_>]) -> Option<Block> {
    let rows = gains.iter().take(MATCHUPS_LISTED).map(|gain| gain.row(has_scenarios(measurement)));
    let table = Table::new(&MATCHUP_HEADINGS, rows).block()?;
    let [shifted, inside, open] = [Zone::Shifted, Zone::Inside, Zone::Open].map(|zone| measurement.matchups_in(zone));
    let note = format!(
        "Scores are the first-named side's. Picked for their size, these tend to overstate it, so go by the intervals. \
         Matchups beyond the margin: {shifted}; inside it: {inside}; too close to it to tell: {open}. \
         Where orders change under YES, the change is also given with NO's orders kept. \
         The best reply is the most that a fresh search gains for either side, under NO or YES."
    );
    Some(Block::Fold("The matchups that move most".into(), vec![table, Block::Note(note)]))
}

fn moves(measurement: &Measurement) -> Vec<Block> {
    let table = |rows: Vec<Vec<String>>| Table::new(&words::MOVE_HEADINGS, rows).block();
    let (changed, count) = (words::changed_moves(measurement, MOVES_LISTED), measurement.moves.len());
    let all = table(measurement.moves.iter().take(MOST_MOVES).map(words::move_row).collect());
    let Some(all) = all else { return Vec::new() };
    let title = match count > MOST_MOVES {
        true => format!("The first {MOST_MOVES} of the {} moves in vote_moves.csv", grouped(count as u64)),
        false => format!("All {count} moves"),
    };
    let changed = table(changed).unwrap_or(Block::Paragraph("Every move is used about as often as before.".into()));
    vec![Block::Subheading("Which moves are used".into()), changed, Block::Fold(title, vec![all])]
}

fn overlaid(name: String, title: &str, value: &str, shares: &[Vec<(usize, f64)>; 2]) -> Option<Chart> {
    let histograms = shares.each_ref().map(|shares| {
        let mut histogram = Histogram::default();
        shares.iter().for_each(|&(value, share)| histogram.add(value, (share * PARTS).round() as u64));
        histogram
    });
    let series = ["NO", "YES"].map(String::from).into_iter().zip(&histograms).collect();
    Distribution { title: title.to_owned(), value, counted: "battles", series }
        .overlaid()
        .map(|svg| Chart::new(name, svg))
}

fn battles(item: &ItemResult, number: usize, replay_base: &str) -> Vec<Block> {
    let measurement = &item.measurement;
    let charts = [
        overlaid(format!("item-{number}-length"), "How long battles last", "Actions", &measurement.length_shares),
        overlaid(
            format!("item-{number}-health"),
            "Health that the winner has left",
            "Health, %",
            &measurement.health_shares,
        ),
    ];
    let luck = format!(
        "On the same dice, {} of battles go differently, and in {} the winner changes. Sharing the dice saved {} battles.",
        percent(measurement.differed),
        percent(measurement.flipped),
        grouped(measurement.battles_saved)
    );
    let example = words::replay_command(replay_base, item).into_iter();
    let example = example
        .flat_map(|command| [Block::Note("To read one such battle under both rules:".into()), Block::Command(command)]);
    let blocks = [
        Block::Subheading("How the battles change".into()),
        Block::Charts(charts.into_iter().flatten().collect()),
        Block::Table(battle_figures(measurement)),
        Block::Note(TERMS.into()),
        Block::Paragraph(luck),
    ];
    blocks.into_iter().chain(example).collect()
}

fn battle_figures(measurement: &Measurement) -> Table {
    Table::new(&["On average", ">NO", ">YES", ">Change", ">95% interval"], words::battle_figures(measurement))
}

fn sensitivity<'a>(moves: impl Iterator<Item = &'a Dependence>) -> Option<Block> {
    let row = |moved: &Dependence| {
        let largest = format!("{:.2}", moved.largest_delta * 100.0);
        vec![
            moved.key.key().name.clone(),
            moved.assumed.to_string(),
            moved.moved.to_string(),
            moved.verdict.to_string(),
            largest,
        ]
    };
    let table = Table::new(&["Rule", "Assumed", "Tried", "Verdict", ">Largest change, points"], moves.map(row))
        .wordy()
        .block()?;
    Some(Block::Fold("The verdict under other assumptions".into(), vec![table]))
}
