//! One matchup under every rule set that a ballot needs. Each distinct form of it plays each battle once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::ballot::{Ballot, Leg, Tuning};
use super::measurement::{Gathering, Measurement};
use super::pairs::PairTally;
use super::played::Played;
use crate::engine::{Engine, EnginePath};
use crate::matchup::{Essence, Matchup};
use crate::run::{self, Watcher};
use crate::scenario::{Pairing, Scenario};
use crate::stats::Schedule;
use crate::tally::{Merge, Record, merge_fields};

/// The measurement of each comparison, and the battles played for them all.
pub struct Measured {
    pub measurements: Vec<Measurement>,
    pub spent: Spent,
}

#[derive(Default)]
pub struct Spent {
    pub battles: u64,
    /// How many forms each engine played.
    pub engines: BTreeMap<EnginePath, u64>,
}
merge_fields!(Spent: battles, engines);

pub fn measure(ballot: &Ballot, tuning: Tuning, watcher: &dyn Watcher) -> Measured {
    let gatherings: Vec<Mutex<Gathering>> = ballot.comparisons.iter().map(|_| Mutex::default()).collect();
    let of_input = |(input, readings): (usize, &Vec<Arc<Scenario>>)| {
        (0..readings.first().map_or(0, |scenario| scenario.lineups.count())).map(move |pairing| (input, pairing))
    };
    let cells: Vec<(usize, usize)> = ballot.readings.iter().enumerate().flat_map(of_input).collect();
    let play = |&(input, pairing): &(usize, usize)| {
        let mut cell = Cell::new(ballot, input, pairing, tuning);
        let spent = Spent { engines: cell.engines(), battles: cell.play(watcher) };
        for seat in cell.seats {
            let played =
                Played::new(&cell.forms, &seat, &ballot.scenario(seat.leg, 0).name, (seat.leg_number, pairing));
            gatherings[seat.comparison]
                .lock()
                .unwrap_or_else(|poisoned| poisoned.into_inner())
                .add(played, &seat.tally);
        }
        spent
    };
    // Matchups differ a hundredfold in cost, so each is a task of its own.
    let spent = cells.par_iter().with_max_len(1).map(play).reduce(Spent::default, |mut sum, other| {
        sum.absorb(&other);
        sum
    });
    let finish = |(gathering, comparison): (Mutex<Gathering>, &super::ballot::Comparison)| {
        gathering
            .into_inner()
            .unwrap_or_else(|poisoned| poisoned.into_inner())
            .finish(&comparison.schedule, ballot.margin)
    };
    Measured { measurements: gatherings.into_iter().zip(&ballot.comparisons).map(finish).collect(), spent }
}

/// A compiled matchup that differs from the cell's others in something that a battle can reach.
pub struct Form {
    pub matchup: Matchup,
    pub essence: Essence,
}

/// One comparison's part in a cell.
pub struct Seat<'b> {
    comparison: usize,
    leg_number: usize,
    leg: Leg,
    schedule: &'b Schedule,
    /// The forms of NO and YES.
    pub forms: [usize; 2],
    /// YES's rules with NO's policies, where the policies differ.
    pub frozen: Option<usize>,
    pub tally: PairTally,
    is_open: bool,
}

impl Seat<'_> {
    pub fn is_untouched(&self) -> bool {
        self.forms[0] == self.forms[1]
    }
}

struct Cell<'b> {
    seed: u64,
    engine: Engine,
    forms: Vec<Form>,
    seats: Vec<Seat<'b>>,
}

impl<'b> Cell<'b> {
    fn new(ballot: &'b Ballot, input: usize, pairing: usize, tuning: Tuning) -> Self {
        let mut cell = Self { seed: ballot.seed, engine: ballot.engine, forms: Vec::new(), seats: Vec::new() };
        let readings = &ballot.readings[input];
        let pairings: Vec<Pairing> = readings.iter().map(|scenario| scenario.lineups.pairing(pairing)).collect();
        let compiled: Vec<Matchup> =
            readings.iter().map(|scenario| ballot.compile(scenario, pairing, tuning)).collect();
        let forms: Vec<usize> =
            compiled.iter().zip(&pairings).map(|(matchup, pairing)| cell.form(matchup.clone(), pairing)).collect();
        for (comparison, entry) in ballot.comparisons.iter().enumerate() {
            for (leg_number, &leg) in entry.legs.iter().enumerate().filter(|(_, leg)| leg.input == input) {
                let ([no, yes], forms) = (leg.readings, leg.readings.map(|reading| forms[reading]));
                let has_new_policy = forms[0] != forms[1] && compiled[no].differs_in_policy(&compiled[yes]);
                let frozen = has_new_policy.then(|| {
                    cell.form(compiled[no].transplanted(&readings[yes].league, &pairings[yes]), &pairings[yes])
                });
                cell.seats.push(Seat {
                    comparison,
                    leg_number,
                    leg,
                    schedule: &entry.schedule,
                    forms,
                    frozen,
                    tally: PairTally::default(),
                    is_open: true,
                });
            }
        }
        cell
    }

    fn form(&mut self, matchup: Matchup, pairing: &Pairing) -> usize {
        let essence = Essence::of(&matchup, pairing);
        self.forms.iter().position(|form| form.essence.plays_like(&essence)).unwrap_or_else(|| {
            self.forms.push(Form { matchup, essence });
            self.forms.len() - 1
        })
    }

    fn engines(&self) -> BTreeMap<EnginePath, u64> {
        let mut engines = BTreeMap::new();
        for (form, _) in self.forms.iter().zip(self.wanted_forms(0)).filter(|&(_, is_wanted)| is_wanted) {
            *engines.entry(self.engine.path(&form.matchup)).or_default() += 1;
        }
        engines
    }

    /// Plays from look to look until every comparison has stopped. Returns the battles played.
    fn play(&mut self, watcher: &dyn Watcher) -> u64 {
        let looks: std::collections::BTreeSet<u64> =
            self.seats.iter().flat_map(|seat| seat.schedule.looks.clone()).collect();
        let (mut done, mut battles) = (0, 0);
        for look in looks {
            let wanted = self.wanted_forms(done);
            self.close_stranded_seats(&wanted, done, watcher);
            if wanted.contains(&true) {
                self.play_stretch(done + 1..look + 1, &wanted, watcher);
                battles += (look - done) * wanted.iter().filter(|&&is_wanted| is_wanted).count() as u64;
                done = look;
                self.close_finished_seats(look, watcher);
            }
        }
        battles
    }

    /// An untouched matchup needs battles only for its score. Past its first look it rides on other comparisons' battles.
    fn wanted_forms(&self, done: u64) -> Vec<bool> {
        let mut wanted = vec![false; self.forms.len()];
        let drives = |seat: &&Seat<'_>| seat.is_open && (!seat.is_untouched() || done < seat.schedule.looks[0]);
        self.seats
            .iter()
            .filter(drives)
            .flat_map(|seat| seat.forms.into_iter().chain(seat.frozen))
            .for_each(|form| wanted[form] = true);
        wanted
    }

    fn close_stranded_seats(&mut self, wanted: &[bool], done: u64, watcher: &dyn Watcher) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_open && !wanted[seat.forms[0]]) {
            seat.is_open = false;
            watcher.spared(seat.schedule.most_battles() - done);
        }
    }

    fn close_finished_seats(&mut self, look: u64, watcher: &dyn Watcher) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_open && seat.schedule.looks.contains(&look)) {
            let half_width = seat.tally.differences.mean().interval(seat.schedule.confidence).half_width();
            if look == seat.schedule.most_battles() || (!seat.is_untouched() && seat.schedule.is_enough(half_width)) {
                seat.is_open = false;
                watcher.spared(seat.schedule.most_battles() - look);
            }
        }
    }

    fn play_stretch(&mut self, battles: Range<u64>, wanted: &[bool], watcher: &dyn Watcher) {
        let add_block = |mut tallies: Vec<PairTally>, block: Range<u64>| {
            self.play_block(block, wanted, &mut tallies, watcher);
            tallies
        };
        let merge = |mut sum: Vec<PairTally>, other: Vec<PairTally>| {
            sum.absorb(&other);
            sum
        };
        let sums =
            run::blocks(battles).fold(|| vec![PairTally::default(); self.seats.len()], add_block).reduce_with(merge);
        self.seats.iter_mut().zip(sums.unwrap_or_default()).for_each(|(seat, sum)| seat.tally.absorb(&sum));
    }

    fn play_block(&self, block: Range<u64>, wanted: &[bool], tallies: &mut [PairTally], watcher: &dyn Watcher) {
        let play = |(form, &is_wanted): (&Form, &bool)| {
            if is_wanted { self.engine.record(&form.matchup, self.seed, block.clone()) } else { Vec::new() }
        };
        let records: Vec<Vec<Record>> = self.forms.iter().zip(wanted).map(play).collect();
        for (seat, tally) in self.seats.iter().zip(tallies).filter(|(seat, _)| seat.is_open) {
            let [no, yes] = seat.forms.map(|form| &records[form]);
            block.clone().zip(no.iter().zip(yes)).for_each(|(number, (&no, &yes))| tally.add(number, no, yes));
            seat.frozen
                .iter()
                .flat_map(|&form| no.iter().zip(&records[form]))
                .for_each(|(&no, &frozen)| tally.frozen.add(no, frozen));
            watcher.played(block.end - block.start);
        }
    }
}
