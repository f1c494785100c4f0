//! These sentences say how the Pokémon were played, and how far from the best that may be.

use crate::files::count::grouped;
use crate::rank::RankResults;
use crate::run::{MatchupResult, RunResults, others};
use crate::scenario::PlayLevel;
use crate::search::Gain;
use crate::sweep::SweepResults;
use crate::vote::Measurement;

/// A gain beyond this is worth a reader's notice.
const LARGE: f64 = 0.10;
pub const DICE_ONLY: &str =
    "The intervals cover the luck of the dice only, for these Pokémon, moves and ways of playing.";

/// A reply is the best that a fresh search found for one side of a matchup.
struct Reply {
    side: String,
    against: String,
    gain: Gain,
}

pub fn points(gain: Gain) -> String {
    format!("{:.1}", gain.fraction() * 100.0)
}

pub fn level(level: Option<PlayLevel>) -> Option<String> {
    let how = match level? {
        PlayLevel::Quick => "simple lists of orders, which a good player often beats by 20 points or more",
        PlayLevel::Strong => "the orders come from a search of each matchup",
        PlayLevel::Thorough => "the orders come from a long search of each matchup",
    };
    Some(format!("Play is {}: {how}.", level?))
}

pub fn coverage_of_changes(level: Option<PlayLevel>) -> &'static str {
    match level {
        None | Some(PlayLevel::Quick) => DICE_ONLY,
        Some(_) => {
            "The intervals of changes cover the luck of the dice and of the search, for these Pokémon and moves."
        }
    }
}

pub fn of_runs(runs: &[&RunResults]) -> Option<String> {
    let replies = runs.iter().flat_map(|run| run.matchups.iter()).flat_map(|MatchupResult { sides, gains, .. }| {
        gains.into_iter().enumerate().map(move |(place, gain)| Reply {
            side: sides[place].0.clone(),
            against: others(sides.iter().map(|(label, _)| label), place),
            gain,
        })
    });
    Some(followed_by_gains(level(runs.first()?.level)?, replies))
}

pub fn of_rank(results: &RankResults) -> Option<String> {
    let known = results.matchups.iter().filter_map(|matchup| Some((&matchup.labels, matchup.gains?)));
    let replies = known.flat_map(|(labels, gains)| {
        [0, 1].map(|own| Reply { side: labels[own].clone(), against: labels[1 - own].clone(), gain: gains[own] })
    });
    Some(followed_by_gains(level(results.level)?, replies))
}

pub fn of_sweep(results: &SweepResults) -> Option<String> {
    let runs: Vec<&RunResults> = results.points.iter().filter_map(|point| point.results.as_run()).collect();
    let votes = || results.points.iter().filter_map(|point| point.results.as_vote());
    let replies = votes().flat_map(|vote| &vote.items).flat_map(|item| replies_of_item(&item.measurement));
    of_runs(&runs).or_else(|| Some(followed_by_gains(level(votes().next()?.level)?, replies)))
}

pub fn gains_of_item(measurement: &Measurement) -> Option<String> {
    gains(replies_of_item(measurement))
}

/// Each side has the greater of its gains under NO and under YES.
fn replies_of_item(measurement: &Measurement) -> impl Iterator<Item = Reply> {
    let known = measurement.matchups.iter().filter_map(|matchup| Some((matchup, matchup.gains?)));
    known.flat_map(|(matchup, [no, yes])| {
        let reply = |place: usize, side: &String, against: &String| Reply {
            side: side.clone(),
            against: against.clone(),
            gain: no[place].max(yes[place]),
        };
        [reply(0, &matchup.a, &matchup.b), reply(1, &matchup.b, &matchup.a)]
    })
}

fn followed_by_gains(level: String, replies: impl Iterator<Item = Reply>) -> String {
    gains(replies).map_or(level.clone(), |gains| format!("{level} {gains}"))
}

/// The replies are gone through once and not kept, since a sweep can have millions.
fn gains(mut replies: impl Iterator<Item = Reply>) -> Option<String> {
    let (opening, firsts) = ("A fresh search for a best reply gains", Vec::from_iter(replies.by_ref().take(3)));
    if let [first, second] = &firsts[..] {
        let [of_first, of_second] = [first, second].map(|reply| points(reply.gain));
        return Some(format!("{opening} {of_first} points for {}, and {of_second} for {}.", first.side, second.side));
    }
    let (mut count, mut large, mut sum) = (0, 0, 0.0);
    let replies = firsts.into_iter().chain(replies).inspect(|Reply { gain, .. }| {
        (count, large, sum) = (count + 1, large + u64::from(gain.fraction() > LARGE), sum + gain.fraction());
    });
    let most = replies.min_by_key(|reply| std::cmp::Reverse(reply.gain))?;
    let mean = 100.0 * sum / count as f64;
    let how_often = match large {
        0 => String::new(),
        large => format!(" It gains over 10 for {} of {} sides.", grouped(large), grouped(count)),
    };
    let Reply { side, against, gain } = most;
    Some(format!(
        "{opening} a side {mean:.1} points on average, and at most {}, for {side} against {against}.{how_often}",
        points(gain)
    ))
}
