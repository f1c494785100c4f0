//! Adapting improves each side's policy by local search. It tries small edits, and keeps one that wins more on fresh
//! dice.

use std::ops::Range;

use super::pairs::Moments;
use crate::battle::mix;
use crate::engine::Engine;
use crate::matchup::{Combatant, Id, Matchup};
use crate::run::{Batch, RunControl};
use crate::scenario::Pairing;
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, Play, Policy};
use crate::sorting::SortOnce;
use crate::tally::Record;

const PASSES: u64 = 3;
/// Each edit is screened on this many battles, and the best few are confirmed on more.
const SCREENING: u64 = 96;
const CONFIRMING: u64 = 1024;
const FINALISTS: usize = 3;
/// An edit is kept if it gains this many standard errors, and this much.
const SURENESS: f64 = 3.0;
const LEAST_GAIN: f64 = 5.0;
/// A whole point of score is worth this much, against 1 for a point of health. Health guides the search where one side
/// always wins.
const WIN: i32 = 1000;
/// This salt keeps the search's dice apart from the measurement's.
const SEARCH_SEEDS: u64 = u64::from_be_bytes(*b"adapting");

/// Improves the matchup's policies, or returns `None` if the run was stopped. Only lists are edited, so scripts, random
/// play and searched strategies stay as they are.
pub fn improve(
    mut matchup: Matchup,
    pairing: &Pairing,
    seed: u64,
    engine: Engine,
    control: RunControl<'_>,
) -> Option<Matchup> {
    for pass in 0..PASSES {
        let mut improved = false;
        for who in matchup.ids() {
            let seed = mix(mix(seed ^ SEARCH_SEEDS) ^ (pass << 8 | u64::from(who.0)));
            let record = |matchup: &Matchup, battles| {
                Batch::new(matchup, engine, seed, control).record(battles).map(|it| it.battles)
            };
            let best = best_edit(&matchup, pairing, who, record);
            if control.is_cancelled() {
                return None;
            }
            if let Some(better) = best {
                (matchup, improved) = (better, true);
            }
        }
        if !improved {
            break;
        }
    }
    Some(matchup)
}

fn best_edit(
    matchup: &Matchup,
    pairing: &Pairing,
    who: Id,
    record: impl Fn(&Matchup, Range<u64>) -> Option<Vec<Record>>,
) -> Option<Matchup> {
    let fighter = matchup.fighter(who);
    let merit = |record: &Record| {
        let result = match record.verdict {
            crate::battle::Verdict::Won(team) => {
                if team == fighter.team {
                    WIN
                } else {
                    0
                }
            }
            _ => WIN / 2,
        };
        result + if fighter.team == 0 { record.health_lead } else { -record.health_lead }
    };
    let gains = |candidates: &mut dyn ExactSizeIterator<Item = Matchup>, battles: Range<u64>| {
        let before = if candidates.len() == 0 { Vec::new() } else { record(matchup, battles.clone())? };
        let judge = |candidate: Matchup| {
            let mut gain = Moments::default();
            before
                .iter()
                .zip(record(&candidate, battles.clone())?)
                .for_each(|(before, after)| gain.add(merit(&after) - merit(before)));
            Some((gain.mean(0.0), candidate))
        };
        let mut judged: Vec<_> = candidates.map(judge).collect::<Option<_>>()?;
        judged.retain(|(gain, _)| gain.value > 0.0);
        judged.order_by(|a, b| b.0.value.total_cmp(&a.0.value));
        Some(judged)
    };
    let mut candidates = edits(fighter)
        .into_iter()
        .map(|lines| matchup.with_play(pairing, who, Play { policy: Policy::Listed(lines), ..fighter.play.clone() }));
    let mut finalists =
        gains(&mut candidates, 0..SCREENING)?.into_iter().take(FINALISTS).map(|(_, candidate)| candidate);
    let confirmed = gains(&mut finalists, SCREENING..SCREENING + CONFIRMING)?;
    confirmed
        .into_iter()
        .find(|(gain, _)| gain.value > LEAST_GAIN.max(SURENESS * gain.variance.sqrt()))
        .map(|(_, candidate)| candidate)
}

/// Returns every list that is one edit away: a line dropped, moved up or given another threshold, or a new line for a
/// move.
fn edits(fighter: &Combatant) -> Vec<Vec<Line>> {
    let lines = fighter.play.lines();
    let edited = |edit: &dyn Fn(&mut Vec<Line>)| {
        let mut lines = lines.to_vec();
        edit(&mut lines);
        lines
    };
    let mut edits = Vec::new();
    for index in 0..lines.len().saturating_sub(1) {
        edits.push(edited(&|lines| drop(lines.remove(index))));
        edits.extend((index > 0).then(|| edited(&|lines| lines.swap(index - 1, index))));
        edits.extend(retuned(&lines[index]).into_iter().map(|line| edited(&|lines| lines[index] = line.clone())));
    }
    // New lines go after the knockouts and the Chill, which keep the user safe.
    let is_guard = |line: &Line| {
        line.order.command.moves().iter().any(|choice| choice.name == fighter.moves[usize::from(fighter.chill)].name)
    };
    let position = lines.iter().position(is_guard).map_or(0, |chill| chill + 1).min(lines.len().saturating_sub(1));
    for line in new_lines(fighter).filter(|_| !lines.is_empty()) {
        edits.push(edited(&|lines| lines.insert(position, line.clone())));
    }
    edits
}

fn retuned(line: &Line) -> Vec<Line> {
    let mut retuned = Vec::new();
    for (alternative, tests) in line.alternatives.iter().enumerate() {
        for (index, test) in tests.iter().enumerate() {
            let Fact::Gauge(subject, gauge, band) = test.fact else { continue };
            let step = match gauge {
                Gauge::Health => 20,
                Gauge::Energy => 6,
                _ => 1,
            };
            for by in [-step, step] {
                let mut line = Line { written: None, ..line.clone() };
                line.alternatives[alternative][index].fact = Fact::Gauge(subject, gauge, band.shifted(by));
                retuned.push(line);
            }
        }
    }
    retuned
}

/// Each listed move gets three new lines: whenever it works, as the opening move, and whenever it was not the last.
fn new_lines(fighter: &Combatant) -> impl Iterator<Item = Line> {
    fighter.moves[..fighter.listed_moves].iter().flat_map(|compiled| {
        let opening = vec![Fact::Round(Band::exactly(1)).is_so(), Fact::Action(Band::exactly(1)).is_so()];
        let not_again = vec![Fact::LastMove(crate::scenario::policy::Subject::Me, compiled.name.clone()).is_not_so()];
        [Vec::new(), opening, not_again].map(|mut tests| {
            tests.extend([Fact::Affordable.is_so(), Fact::Works.is_so()]);
            Line::new(Command::Move(compiled.choice()), tests)
        })
    })
}
