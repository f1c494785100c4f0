//! This module writes the CSV files of a vote.

use std::io;

use super::{Cell, CsvWriter};
use crate::report::ReportFile;
use crate::report::text::vote_words;
use crate::stats::Interval;
use crate::vote::{Change, ItemResult, Verdict, VoteResults, Zone};

type Writer = fn(&VoteResults, &mut CsvWriter<'_>) -> io::Result<()>;

const FILES: [(&str, &str, Writer); 10] = [
    (
        "vote_summary.csv",
        "item,verdict,matchups_shifted,matchups_inside,matchups_open,matchups_untouched,pokemon_shifted,pairs,differed,winner_changed,\
         policies_changed,frozen_verdict,unadapted_verdict,battles_needed,battles_saved,example_scenario,example_a,example_b,\
         example_battle,title,sentence",
        summary,
    ),
    (
        "vote_matchups.csv",
        "item,scenario,a,b,pairs,score_no,score_yes,delta,delta_low,delta_high,zone,untouched,differed,winner_changed,example_battle,\
         actions_no,actions_yes,winner_health_no,winner_health_yes,policy_changed,frozen_delta,frozen_delta_low,frozen_delta_high,\
         a_could_gain_no,b_could_gain_no,a_could_gain_yes,b_could_gain_yes,search_luck",
        matchups,
    ),
    (
        "vote_pokemon.csv",
        "item,pokemon,matchups,score_no,score_yes,delta,delta_low,delta_high,zone,frozen_delta,frozen_delta_low,frozen_delta_high",
        pokemon,
    ),
    ("vote_kinds.csv", "item,grouping,kind,pokemon,delta,delta_low,delta_high,zone", kinds),
    ("vote_measures.csv", "item,measure,no,yes,delta,delta_low,delta_high", measures),
    ("vote_moves.csv", "item,pokemon,move,uses_no,uses_yes", moves),
    ("vote_distributions.csv", "item,measure,side,value,share", distributions),
    ("vote_outside.csv", "item,what,pokemon,score,score_low,score_high,before,after", outside),
    (
        "vote_joint.csv",
        "first_item,second_item,verdict,pokemon,together,together_low,together_high,sum_of_singles,sum_low,sum_high,\
         interaction,interaction_low,interaction_high",
        joints,
    ),
    ("vote_sensitivity.csv", "item,key,assumed,moved,verdict,moved_verdict,verdict_changed,largest_delta", sensitivity),
];

pub fn names() -> Vec<&'static str> {
    FILES.map(|file| file.0).into()
}

pub fn files(results: &VoteResults) -> Vec<ReportFile<'_>> {
    FILES.map(|(name, header, rows)| ReportFile::csv(name, header, move |out| rows(results, out))).into()
}

pub(super) fn bounds(interval: &Interval) -> [&dyn Cell; 3] {
    [&interval.estimate, &interval.low, &interval.high]
}

pub(super) fn optional_bounds(interval: Option<Interval>) -> [Option<f64>; 3] {
    [interval.map(|it| it.estimate), interval.map(|it| it.low), interval.map(|it| it.high)]
}

pub(super) fn cells<T: Cell>(values: &[T]) -> Vec<&dyn Cell> {
    values.iter().map(|value| value as &dyn Cell).collect()
}

pub fn in_battle(results: &VoteResults) -> impl Iterator<Item = &ItemResult> {
    results.items.iter().filter(|item| item.verdict != Verdict::OutsideBattle)
}

fn summary(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.items.iter().try_for_each(|item| {
        let measured = Some(&item.measurement).filter(|_| item.verdict != Verdict::OutsideBattle);
        let counts = [Zone::Shifted, Zone::Inside, Zone::Open].map(|zone| measured.map(|it| it.matchups_in(zone)));
        let shifted = measured.map(|it| it.sides.iter().filter(|side| side.zone == Zone::Shifted).count());
        let example = measured
            .and_then(|it| it.example)
            .map(|example| (&item.measurement.matchups[example.matchup], example.battle));
        let rest: [&dyn Cell; 16] = [
            &measured.map(|it| it.untouched()),
            &shifted,
            &measured.map(|it| it.pairs()),
            &measured.map(|it| it.differed),
            &measured.map(|it| it.flipped),
            &measured.map(|it| it.policies_changed()),
            &item.measurement.frozen_verdict,
            &item.unadapted_verdict,
            &item.measurement.pairs_needed,
            &measured.map(|it| it.battles_saved),
            &example.map(|(matchup, _)| &matchup.scenario),
            &example.map(|(matchup, _)| &matchup.a),
            &example.map(|(matchup, _)| &matchup.b),
            &example.map(|(_, battle)| battle),
            &item.title,
            &vote_words::item_sentence(item, results.margin),
        ];
        out.row(&[&[&item.id as &dyn Cell, &item.verdict], &cells(&counts)[..], &rest].concat())
    })
}

fn matchups(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in in_battle(results) {
        for row in &item.measurement.matchups {
            let share = |count: u64| count as f64 / row.pairs as f64;
            let head: [&dyn Cell; 7] =
                [&item.id, &row.scenario, &row.a, &row.b, &row.pairs, &row.scores[0], &row.scores[1]];
            let example = row.flipped.first.or(row.differed.first);
            let changes: [&dyn Cell; 5] =
                [&row.zone, &row.is_untouched, &share(row.differed.count), &share(row.flipped.count), &example];
            let (health, frozen) = (
                [0, 1].map(|side| row.winner_health.map(|both| both[side] / 100.0)),
                optional_bounds(row.frozen_delta),
            );
            let figures = [cells(&row.mean_actions), cells(&health)].concat();
            let gains = [0, 1, 2, 3].map(|place| row.gains.map(|gains| gains.as_flattened()[place]));
            let is_changed = row.frozen_delta.is_some();
            let play = [vec![&is_changed as &dyn Cell], cells(&frozen), cells(&gains), vec![&row.luck]];
            out.row(&[&head[..], &bounds(&row.delta), &changes, &figures, &play.concat()].concat())?;
        }
    }
    Ok(())
}

fn pokemon(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in in_battle(results) {
        for side in &item.measurement.sides {
            let head: [&dyn Cell; 5] =
                [&item.id, &side.label, &side.matchups, &side.score_no.estimate, &side.score_yes];
            out.row(&[&head[..], &bounds(&side.delta), &[&side.zone], &bounds(&side.frozen_delta)].concat())?;
        }
    }
    Ok(())
}

fn kinds(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in in_battle(results) {
        for kind in item.measurement.league.iter().flat_map(|league| &league.kinds) {
            let head: [&dyn Cell; 4] = [&item.id, &kind.grouping.to_string(), &kind.name, &kind.members];
            out.row(&[&head[..], &bounds(&kind.delta), &[&kind.zone]].concat())?;
        }
    }
    Ok(())
}

fn moves(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    in_battle(results).try_for_each(|item| {
        let mut moves = item.measurement.moves.iter();
        moves.try_for_each(|it| out.row(&[&item.id, &it.pokemon, &it.label, &it.means[0], &it.means[1]]))
    })
}

fn measures(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in in_battle(results) {
        let it = &item.measurement;
        let health = it.winner_health.map(|change| Change {
            no: change.no / 100.0,
            yes: change.yes / 100.0,
            delta: change.delta.scaled(0.01),
        });
        let changes = [
            ("spread", it.spread),
            ("moves_in_use", it.league.as_ref().and_then(|league| league.moves_in_use)),
            ("actions", Some(it.actions)),
            ("upsets", Some(it.upsets)),
            ("exhaustion", Some(it.exhaustion)),
            ("winner_health", health),
        ];
        for (measure, change) in changes.iter().filter_map(|(measure, change)| Some((measure, change.as_ref()?))) {
            out.row(
                &[&[&item.id as &dyn Cell, measure, &change.no, &change.yes][..], &bounds(&change.delta)].concat(),
            )?;
        }
    }
    Ok(())
}

fn distributions(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in in_battle(results) {
        for (measure, both) in
            [("actions", &item.measurement.length_shares), ("winner_health_percent", &item.measurement.health_shares)]
        {
            for (side, shares) in ["no", "yes"].iter().zip(both) {
                shares.iter().try_for_each(|(value, share)| out.row(&[&item.id, &measure, side, value, share]))?;
            }
        }
    }
    Ok(())
}

fn outside(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for item in &results.items {
        for row in &item.outside {
            let score = optional_bounds(row.score);
            out.row(
                &[&[&item.id as &dyn Cell, &row.what, &row.pokemon][..], &cells(&score), &[&row.before, &row.after]]
                    .concat(),
            )?;
        }
    }
    Ok(())
}

fn joints(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for joint in &results.joints {
        let [first, second] = [0, 1].map(|which| joint.pair.as_ref().map(|pair| &pair[which]));
        for row in &joint.rows {
            let head: [&dyn Cell; 4] = [&first, &second, &joint.measurement.verdict, &row.label];
            out.row(
                &[&head[..], &bounds(&row.together), &bounds(&row.sum_of_singles), &bounds(&row.interaction)].concat(),
            )?;
        }
    }
    Ok(())
}

fn sensitivity(results: &VoteResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.sensitivity.iter().flatten().try_for_each(|moved| {
        let item = &results.items[moved.item];
        let verdict = item.unadapted_verdict.unwrap_or(item.verdict);
        let key = &moved.key.key().name;
        out.row(&[
            &item.id,
            key,
            &moved.assumed,
            &moved.moved,
            &verdict,
            &moved.verdict,
            &(verdict != moved.verdict),
            &moved.largest_delta,
        ])
    })
}
