//! Playing a ballot means sharing its matchups among the threads and gathering their counts.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::ballot::Ballot;
use super::counts::BallotCounts;
use super::matchup_run::MatchupRun;
use super::policies::PolicySource;
use super::sample::SampleCounts;
use crate::rules::Mechanisms;
use crate::run::{Forgotten, IsStale, RunControl, with_linked};

/// Plays what `counts` lacks of the control's share, and says whether every matchup is now settled.
pub fn advance(ballot: &Ballot, policies: PolicySource, counts: &mut BallotCounts, control: RunControl<'_>) -> bool {
    let tasks = tasks(ballot);
    play_tasks(ballot, &tasks, policies, counts, control);
    counts.settled.iter().copied().eq(0..tasks.len())
}

/// Lists the numbers of the matchups that are not settled.
pub fn due(ballot: &Ballot, counts: &BallotCounts) -> Vec<usize> {
    (0..tasks(ballot).len()).filter(|number| !counts.settled.contains(number)).collect()
}

pub fn one_matchup(ballot: &Ballot, number: usize, control: RunControl<'_>) -> BallotCounts {
    let mut counts = BallotCounts::default();
    play_tasks(ballot, &tasks(ballot)[number..=number], PolicySource::AsGiven, &mut counts, control);
    counts
}

fn play_tasks(
    ballot: &Ballot,
    tasks: &[Task],
    policies: PolicySource,
    counts: &mut BallotCounts,
    control: RunControl<'_>,
) {
    counts.begin(ballot);
    let (settled, open, shared) = (counts.settled.clone(), counts.open.clone(), Mutex::new(counts));
    let play = |task: &Task| {
        let share = control.share.rotated(task.input).battles(task.pairing, task.pairings, task.most_battles);
        let earlier = open.get(&task.number);
        let is_due = earlier.map_or(!share.is_empty(), |earlier| !earlier.played.missing(&share, &share).is_empty());
        if settled.contains(&task.number) || !is_due {
            return control.watcher.skipped(task.most_pairs);
        }
        let Some(mut run) = MatchupRun::new(ballot, task.input, task.pairing, policies, control) else { return };
        earlier.into_iter().for_each(|earlier| run.resume(earlier));
        run.play(&share, control);
        let counts = run.into_counts();
        shared.lock().unwrap_or_else(PoisonError::into_inner).put(task.number, counts);
    };
    for_each_task(tasks, control, &play);
}

/// Finds what can come about in each comparison without a battle, or returns `None` if the run was stopped.
pub fn survey(ballot: &Ballot, control: RunControl<'_>) -> Option<Vec<Mechanisms>> {
    let found = Mutex::new(vec![Mechanisms::default(); ballot.comparisons.len()]);
    for_each_task(&tasks(ballot), control, &|task| {
        let Some(run) = MatchupRun::new(ballot, task.input, task.pairing, PolicySource::AsGiven, control) else {
            return;
        };
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        for SampleCounts { header, mechanisms, .. } in run.into_counts().samples {
            found[header.comparison] = found[header.comparison].and(mechanisms);
        }
    });
    control.should_continue().then(|| found.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Lists the numbers of the matchups that are stale under any of their rule sets.
pub fn stale_tasks(ballot: &Ballot, is_stale: &IsStale<'_>) -> BTreeSet<usize> {
    let is_stale = |task: &Task| ballot.scenarios[task.input].iter().any(|scenario| is_stale(scenario, task.pairing));
    tasks(ballot).into_iter().filter(is_stale).map(|task| task.number).collect()
}

/// Takes the stale matchups out of the counts. A settled one is in its comparisons' pooled distributions, so all that
/// share a pool with it go too.
pub fn forget(ballot: &Ballot, counts: &mut BallotCounts, stale: &BTreeSet<usize>) -> Forgotten {
    let (tasks, before) = (tasks(ballot), counts.settled.len() + counts.open.len());
    let stale_count = stale.iter().filter(|it| counts.settled.contains(it) || counts.open.contains_key(it)).count();
    let inputs = ballot.comparisons.iter().map(|it| it.scenario_pairs.iter().map(|pair| pair.input).collect());
    let inputs: Vec<Vec<usize>> = inputs.collect();
    let spoiled = with_linked(stale.intersection(&counts.settled).map(|&it| tasks[it].input).collect(), &inputs);
    for (comparison, inputs) in counts.comparisons.iter_mut().zip(&inputs) {
        if inputs.iter().any(|input| spoiled.contains(input)) {
            comparison.clear();
        }
    }
    counts.settled.retain(|&number| !spoiled.contains(&tasks[number].input));
    counts.open.retain(|number, _| !stale.contains(number));
    if counts.settled.is_empty() {
        counts.spent = Default::default();
    }
    Forgotten { stale: stale_count, pooled: before - counts.settled.len() - counts.open.len() - stale_count }
}

/// Runs the tasks in parallel until the run is stopped. Matchups differ a hundredfold in cost, so none are batched.
fn for_each_task(tasks: &[Task], control: RunControl<'_>, work: &(dyn Fn(&Task) + Sync)) {
    tasks.par_iter().with_max_len(1).take_any_while(|_| control.should_continue()).for_each(work);
}

/// A task is one matchup of the ballot, with what is needed to share it out.
struct Task {
    number: usize,
    input: usize,
    pairing: usize,
    /// Its input has this many pairings.
    pairings: usize,
    /// Its longest comparison plays at most this many battles.
    most_battles: u64,
    /// All its comparisons together play at most this many pairs.
    most_pairs: u64,
}

fn tasks(ballot: &Ballot) -> Vec<Task> {
    let mut tasks = Vec::new();
    for (input, scenarios) in ballot.scenarios.iter().enumerate() {
        let involved = ballot.comparisons.iter().filter(|it| it.scenario_pairs.iter().any(|pair| pair.input == input));
        let most = involved.map(|comparison| comparison.schedule.most_battles());
        let (most_battles, most_pairs) = (most.clone().max().unwrap_or(0), most.sum());
        let pairings = scenarios.first().map_or(0, |scenario| scenario.lineups.count());
        for pairing in 0..pairings {
            tasks.push(Task { number: tasks.len(), input, pairing, pairings, most_battles, most_pairs });
        }
    }
    tasks
}
