//! A title that is left blank follows from what is played, so it cannot go stale.

use super::setup::{Change, Proposal, RosterSource, Setup, Task};
use super::topics::plain;
use crate::dex::CellChange;
use crate::files::names::some_of;

pub fn of_proposal(proposal: &Proposal) -> String {
    let changes: Vec<String> = proposal.changes.iter().map(of_change).collect();
    Some(proposal.title.clone()).filter(|title| !title.trim().is_empty()).unwrap_or_else(|| some_of(&changes))
}

fn of_change(change @ Change { key, value }: &Change) -> String {
    let (section, rest) = key.split_once('.').unwrap_or_default();
    match CellChange::kind_of(section).and(rest.rsplit_once('.')) {
        _ if change.is_ban() => format!("{value} banned"),
        Some((name, column)) => {
            let what = column.trim_start_matches("max_").trim_end_matches('1').replace('_', " ");
            format!("{}: {what} {value}", name.trim_matches('"'))
        }
        None => format!("{} {value}", plain(key)),
    }
}

pub fn of_job(setup: &Setup) -> String {
    let roster = &setup.roster;
    match (setup.task, roster.source, &setup.proposals[..]) {
        (Task::Vote, _, [only]) => of_proposal(only),
        (Task::Vote, _, all) => format!("A vote on {} proposals", all.len()),
        (Task::Duel, ..) => format!("{} against {}", setup.duel[0].species, setup.duel[1].species),
        (_, RosterSource::Dex, _) if roster.types.is_empty() => "The whole dex".to_owned(),
        (_, RosterSource::Dex, _) => format!("The {} types", some_of(&roster.types)),
        (_, RosterSource::Picked, _) => some_of(&Vec::from_iter(roster.picked.iter().map(|set| set.species.clone()))),
        (_, RosterSource::Paste | RosterSource::File, _) => "The roster".to_owned(),
    }
}
