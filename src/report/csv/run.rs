//! This module writes the CSV files of a run.

use std::io;

use super::{Cell, CsvWriter};
use crate::battle::{Ending, Verdict};
use crate::dex::Condition;
use crate::files::names::Named;
use crate::report::ReportFile;
use crate::run::{RunResults, others};
use crate::search::Gain;
use crate::stats::Summary;
use crate::tally::{Direction, Histogram};

type Writer = fn(&RunResults, &mut CsvWriter<'_>) -> io::Result<()>;

pub(super) const WIN_RATE_COLUMNS: &str = "scenario,a,b,battles,a_wins,b_wins,draws,timeouts,a_win_rate,a_win_low,\
                                           a_win_high,mean_actions,a_score,a_could_gain,b_could_gain";
const FILES: [(&str, &str, Writer); 12] = [
    ("win_rates.csv", WIN_RATE_COLUMNS, win_rates),
    ("scores.csv", "scenario,side,matchups,battles,wins,score,score_low,score_high", scores),
    ("damage.csv", "scenario,pokemon,direction,scope,source,damage,count,opponent", damage),
    ("statuses.csv", "scenario,pokemon,status,turns,turns_lost,ended_by,count,opponent", statuses),
    ("moves.csv", "scenario,pokemon,move,uses,misses,failures,crits,opponent", moves),
    ("hits.csv", "scenario,pokemon,move,hits,count,opponent", hits),
    ("policies.csv", "scenario,pokemon,line,text,fired,opponent", policies),
    ("lengths.csv", "scenario,a,b,actions,count", lengths),
    ("endings.csv", "scenario,a,b,outcome,ended_by,count", endings),
    ("winner_health.csv", "scenario,a,b,winner,health,count", winner_health),
    ("faints.csv", "scenario,a,b,side,fainted,count", faints),
    (
        "summary.csv",
        "scenario,measure,pokemon,opponent,source,count,mean,deviation,min,p05,p25,median,p75,p95,max",
        summary,
    ),
];

pub fn names() -> Vec<&'static str> {
    FILES.map(|file| file.0).into()
}

pub fn files(results: &RunResults) -> Vec<ReportFile<'_>> {
    FILES.map(|(name, header, rows)| ReportFile::csv(name, header, move |out| rows(results, out))).into()
}

fn win_rates(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.matchups.iter().try_for_each(|matchup| win_rate_row(results, &matchup, &mut |cells| out.row(cells)))
}

pub(super) fn win_rate_row<T>(
    results: &RunResults,
    matchup: &crate::run::MatchupResult,
    write: &mut dyn FnMut(&[&dyn Cell]) -> T,
) -> T {
    let (name, rate) = (&results.scenario.name, results.win_rate(matchup, 0));
    let counts: [&dyn Cell; 5] =
        [&matchup.battles, &matchup.sides[0].1, &matchup.b_wins(), &matchup.draws, &matchup.timeouts];
    let rates: [&dyn Cell; 5] =
        [&rate.estimate, &rate.low, &rate.high, &matchup.mean_actions(), &matchup.score(0).value];
    let [of_a, of_b] = [0, 1].map(|side| Gain::of_a_and_b(&matchup.gains).map(|both| both[side]));
    write(&[&[name as &dyn Cell, &matchup.a(), &matchup.b()], &counts[..], &rates, &[&of_a, &of_b]].concat())
}

fn scores(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    results.standings().iter().try_for_each(|side| {
        let score = side.score;
        out.row(&[
            &results.scenario.name,
            &side.label,
            &side.matchups,
            &side.battles,
            &side.wins,
            &score.estimate,
            &score.low,
            &score.high,
        ])
    })
}

fn damage(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        let uses =
            tally.per_use.iter().map(|((direction, source), histogram)| (*direction, "use", &**source, histogram));
        let battles = Direction::every()
            .zip(&tally.per_battle)
            .map(|(direction, histogram)| (direction, "battle", "", histogram));
        for (direction, scope, source, histogram) in uses.chain(battles) {
            for (damage, count) in histogram.iter() {
                out.row(&[&results.scenario.name, pokemon, &direction, &scope, &source, &damage, &count, opponent])?;
            }
        }
    }
    Ok(())
}

fn statuses(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        for condition in Condition::every() {
            for (ended_by, episode, count) in tally.episodes_of(condition) {
                out.row(&[
                    &results.scenario.name,
                    pokemon,
                    &condition,
                    &episode.turns,
                    &episode.turns_lost,
                    &ended_by,
                    &count,
                    opponent,
                ])?;
            }
        }
    }
    Ok(())
}

fn moves(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        for (name, counts) in &tally.moves {
            out.row(&[
                &results.scenario.name,
                pokemon,
                &&**name,
                &counts.uses(),
                &counts.misses,
                &counts.failures,
                &counts.crits(),
                opponent,
            ])?;
        }
    }
    Ok(())
}

fn hits(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        for (name, counts) in tally.moves.iter().filter(|(_, counts)| counts.uses() > counts.by_hits[1]) {
            for (hits, count) in counts.by_hits.iter().enumerate().filter(|&(_, &count)| count > 0) {
                out.row(&[&results.scenario.name, pokemon, &&**name, &hits, count, opponent])?;
            }
        }
    }
    Ok(())
}

fn policies(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        tally.lines.iter().try_for_each(|(line, fired)| {
            out.row(&[&results.scenario.name, pokemon, &line.number, &line.text, fired, opponent])
        })?;
    }
    Ok(())
}

fn lengths(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((a, b), outcomes) in results.outcomes.iter() {
        outcomes
            .lengths
            .iter()
            .try_for_each(|(actions, count)| out.row(&[&results.scenario.name, a, b, &actions, &count]))?;
    }
    Ok(())
}

pub fn outcome_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Won(0) => "a_win",
        Verdict::Won(_) => "b_win",
        Verdict::Draw => "draw",
        Verdict::Timeout => "timeout",
    }
}

fn endings(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for ((a, b), outcomes) in results.outcomes.iter() {
        for verdict in [Verdict::Won(0), Verdict::Won(1), Verdict::Draw, Verdict::Timeout] {
            let count = |ending: Ending| match verdict {
                Verdict::Won(0) => outcomes.wins[0][ending as usize],
                Verdict::Won(_) => outcomes.wins[1..].iter().map(|wins| wins[ending as usize]).sum(),
                Verdict::Draw => outcomes.draws[ending as usize],
                Verdict::Timeout => outcomes.timeouts * u64::from(ending == Ending::Timeout),
            };
            for ending in Ending::every().filter(|&ending| count(ending) > 0) {
                out.row(&[&results.scenario.name, a, b, &outcome_name(verdict), &ending, &count(ending)])?;
            }
        }
    }
    Ok(())
}

/// Returns each side's label. Pooled counts are told from one side only, or each battle would be there twice.
fn side_labels(results: &RunResults, a: &str, b: &Option<String>) -> Vec<String> {
    match (results.matchups.len(), b) {
        (1, Some(_)) => results.matchups.first().sides.into_iter().map(|(label, _)| label).collect(),
        _ => [a.to_owned()].into_iter().chain(b.clone()).collect(),
    }
}

fn by_side(
    results: &RunResults,
    out: &mut CsvWriter<'_>,
    histograms: fn(&crate::tally::Outcomes) -> &[Histogram],
) -> io::Result<()> {
    for ((a, b), outcomes) in results.outcomes.iter() {
        for (side, histogram) in side_labels(results, a, b).iter().zip(histograms(outcomes)) {
            histogram
                .iter()
                .try_for_each(|(value, count)| out.row(&[&results.scenario.name, a, b, side, &value, &count]))?;
        }
    }
    Ok(())
}

fn winner_health(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    by_side(results, out, |outcomes| &outcomes.winner_health)
}

fn faints(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    by_side(results, out, |outcomes| &outcomes.fainted)
}

fn summary(results: &RunResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    let mut row = |measure: &str, pokemon: &str, opponent: &Option<String>, source: &str, histogram: &Histogram| {
        let Some(summary) = Summary::of(histogram) else { return Ok(()) };
        let head: [&dyn Cell; 8] = [
            &results.scenario.name,
            &measure,
            &pokemon,
            opponent,
            &source,
            &summary.count,
            &summary.mean,
            &summary.deviation,
        ];
        out.row(
            &head.into_iter().chain(summary.quantiles.iter().map(|quantile| quantile as &dyn Cell)).collect::<Vec<_>>(),
        )
    };
    for ((a, b), outcomes) in results.outcomes.iter() {
        row("actions", a, b, "", &outcomes.lengths)?;
        let labels = side_labels(results, a, b);
        for (side, (label, health)) in labels.iter().zip(&outcomes.winner_health).enumerate() {
            row("winner_health", label, &b.as_ref().map(|_| others(&labels, side)), "", health)?;
        }
    }
    for ((pokemon, opponent), tally) in results.pokemon.iter() {
        for (direction, histogram) in Direction::every().zip(&tally.per_battle) {
            row(&format!("{direction}_per_battle"), pokemon, opponent, "", histogram)?;
        }
        for ((direction, source), histogram) in &tally.per_use {
            row(&format!("{direction}_per_use"), pokemon, opponent, source, histogram)?;
        }
        for condition in Condition::every() {
            let [turns, turns_lost] = tally.whole_episodes(condition);
            row("whole_episode_turns", pokemon, opponent, &condition.to_string(), &turns)?;
            row("whole_episode_turns_lost", pokemon, opponent, &condition.to_string(), &turns_lost)?;
        }
    }
    Ok(())
}
