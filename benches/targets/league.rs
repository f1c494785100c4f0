//! These benchmarks are of whole leagues: a ranking's time, a planted fault, and whole movepools against parts of them.

use std::path::Path;
use std::process::Command;

use asbsim::{Input, Job, Options};
use rayon::prelude::*;

use super::{ASBSIM, FORTY_SETS, seconds, with_arguments};

/// Of these twelve, Fearow and Empoleon know Drill Peck, which the fault gives three times its power.
const PLANTED: &str = "rules = 'tcod'\nroster = 'twelve.csv'\nset.move.'Drill Peck'.power = 240";
const TWELVE: &str =
    "Fearow Empoleon Machamp Gengar Lapras Jolteon Venusaur Arcanine Clefable Nidoking Alakazam Flygon";

pub fn ranking(out: &Path) {
    for (play, target) in [("quick", 60), ("strong", 900)] {
        let time = seconds(with_arguments(Command::new(ASBSIM), &["rank", "--play", play, "--threads", "2"], out));
        println!("the dex of tcod under {play} play on two threads: {time:.0} s (target: under {target})");
    }
}

/// One tuning aims at an even field, and one at the scores that those two have without the fault.
pub fn planted(_: &Path) {
    let sets: String = TWELVE.split(' ').map(|name| format!("\n{name},all,own")).collect();
    let input = Input::text("planted.toml", PLANTED).file("twelve.csv", format!("species,moves,ability{sets}"));
    let rank = |options: Options| Job::rank(&input, None, &options).unwrap().play().unwrap();
    println!("{}", rank(Options::default()).summary());
    let sound = rank(Options::default().set("move.Drill Peck.power", 80)).table("ranking.csv").unwrap();
    let column = |name| sound.columns.iter().position(|it| it == name).unwrap();
    let aim = |name: &str| {
        let row = sound.rows.iter().find(|row| row[column("pokemon")] == name).unwrap();
        format!("score:{name}={:.0}", 100.0 * row[column("score")].parse::<f64>().unwrap())
    };
    for aims in [&["even"][..], &[&aim("Fearow"), &aim("Empoleon")]] {
        let tuning = Job::tune(&input, &["move.Drill Peck.power=60..240:30"], aims, &Options::default());
        println!("{}", tuning.unwrap().play().unwrap().summary());
    }
}

/// Each of the forty sets meets two others, once as it is and once with its species' whole movepool.
pub fn movepools(_: &Path) {
    let sets: Vec<_> = csv::Reader::from_path(FORTY_SETS).unwrap().records().map(Result::unwrap).collect();
    let moves = |set: &csv::StringRecord| format!("{:?}", set[6].split(" / ").collect::<Vec<_>>());
    let side = |set: &csv::StringRecord, moves: &str| {
        format!("{{ species = {:?}, ability = {:?}, moves = {moves} }}", &set[0], &set[3])
    };
    for rules in ["tcod", "cap"] {
        let gain = |&(own, step): &(usize, usize)| {
            let (set, foe) = (&sets[own], &sets[(own + step) % sets.len()]);
            let [whole, part] = ["'all'", &moves(set)].map(|own| {
                let duel = format!("rules = '{rules}'\na = {}\nb = {}", side(set, own), side(foe, &moves(foe)));
                let results =
                    Job::run(&Input::text("duel.toml", &duel), &Options::default().battles(1000)).unwrap().play();
                let it = &results.unwrap().run_report().unwrap().matchups[0];
                100.0 * (it.a_wins as f64 + (it.draws + it.timeouts) as f64 / 2.0) / it.battles as f64
            });
            whole - part
        };
        let duels: Vec<_> = (0..sets.len()).flat_map(|own| [(own, 7), (own, 13)]).collect();
        let gains: Vec<f64> = duels.par_iter().map(gain).collect();
        let (mean, least) = (gains.iter().sum::<f64>() / gains.len() as f64, gains.iter().copied().fold(0.0, f64::min));
        println!("a whole movepool under {rules} gains {mean:.1} points on average, and at the least {least:.1}");
    }
}
