//! A job that will take hours or gigabytes says so before it begins.

use std::num::NonZero;

use super::console;
use super::flags::PlayFlags;
use crate::files::count::grouped;
use crate::job::{Estimate, Job};
use crate::report::text::counted;

const HOUR: f64 = 3600.0;
const GIGABYTE: f64 = 1e9;

pub fn of_large_job(job: &Job, flags: &PlayFlags) {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = flags.threads.map_or(cores, |threads| threads.min(cores));
    let estimate = job.estimate();
    if let Some(costs) = costs(estimate, threads, flags.shard.map_or(1, |shard| shard.of)) {
        let (name, matchups) = (&job.plan.name, counted(estimate.matchups, "matchup"));
        let whose = if flags.shard.is_some() { "this shard" } else { "it" };
        let help = "Ctrl-C saves its battles, and --resume goes on from there";
        console::complain(
            "note",
            &[format!("{name} has {matchups}, and {whose} may take {costs} in all\n  help: {help}")],
        );
    }
}

fn costs(Estimate { seconds, memory, files, .. }: Estimate, threads: usize, shards: u64) -> Option<String> {
    let hours = seconds / HOUR / threads as f64 / shards as f64;
    let time = (hours >= 1.0).then(|| format!("{} on {}", roughly(hours), counted(threads as u64, "thread")));
    let room = |bytes: f64, of: &str| {
        let gigabytes = bytes / GIGABYTE / shards as f64;
        (gigabytes >= 1.0).then(|| format!("{} GB of {of}", grouped(two_digits(gigabytes))))
    };
    let costs: Vec<String> = [time, room(memory, "memory"), room(files, "disk")].into_iter().flatten().collect();
    (!costs.is_empty()).then(|| format!("about {}", costs.join(" and ")))
}

fn roughly(hours: f64) -> String {
    let (amount, unit) = match hours / 24.0 {
        days if days >= 730.0 => (days / 365.0, "year"),
        days if days >= 2.0 => (days, "day"),
        _ => (hours, "hour"),
    };
    counted(two_digits(amount), unit)
}

/// More digits would claim more than an estimate knows.
fn two_digits(amount: f64) -> u64 {
    let unit = 10_f64.powf((amount.log10().floor() - 1.0).max(0.0));
    ((amount / unit).round() * unit) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_hours_and_gigabytes_are_announced() {
        let estimate = Estimate { matchups: 1, seconds: 7000.0, memory: 9e8, files: 123.4e9 };
        assert_eq!(costs(estimate, 1, 1).unwrap(), "about 2 hours on 1 thread and 120 GB of disk");
        assert_eq!(costs(estimate, 2, 10).unwrap(), "about 12 GB of disk");
        assert_eq!(costs(estimate, 2, 200), None);
    }
}
