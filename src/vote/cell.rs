//! One matchup under every rule set that a ballot needs. Each distinct form of it plays each battle once.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::ballot::{Ballot, PolicySource};
use super::counts::{BallotCounts, CellCounts, Heading, SeatCounts, Spent};
use super::pairs::PairTally;
use crate::engine::{Engine, EnginePath};
use crate::matchup::{EquivalenceKey, Matchup};
use crate::rules::Mechanisms;
use crate::run::{self, Batch, RunControl, Spans, Watcher};
use crate::scenario::Pairing;
use crate::stats::Schedule;
use crate::tally::{Merge, Record};

/// Plays what `counts` lacks of the sitting's share, and says whether every cell is now settled.
pub fn advance(ballot: &Ballot, policies: PolicySource, counts: &mut BallotCounts, control: RunControl<'_>) -> bool {
    counts.begin(ballot);
    let (settled, open, gathered) = (counts.settled.clone(), counts.open.clone(), Mutex::new(counts));
    let play = |site: &Site| {
        let share = control.share.turned(site.input).battles(site.pairing, site.pairings, site.most_battles);
        let earlier = open.get(&site.number);
        let is_due = earlier.map_or(!share.is_empty(), |cell| !cell.played.missing(&share, &share).is_empty());
        if settled.contains(&site.number) || !is_due {
            return control.watcher.spared(site.most_pairs);
        }
        let Some(mut cell) = Cell::new(ballot, site, policies, control) else { return };
        earlier.into_iter().for_each(|earlier| cell.take_up(earlier));
        cell.play(&share, control);
        let counts = cell.into_counts();
        gathered.lock().unwrap_or_else(PoisonError::into_inner).put(site.number, counts);
    };
    let sites = sites(ballot);
    // Matchups differ a hundredfold in cost, so each is a task of its own.
    sites.par_iter().with_max_len(1).take_any_while(|_| control.goes_on()).for_each(play);
    let counts = gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
    counts.settled.iter().copied().eq(0..sites.len())
}

/// What can come about in each comparison, found without a battle. `None` if the sitting was stopped.
pub fn survey(ballot: &Ballot, control: RunControl<'_>) -> Option<Vec<Mechanisms>> {
    let found = Mutex::new(vec![Mechanisms::default(); ballot.comparisons.len()]);
    sites(ballot).par_iter().try_for_each(|site| {
        let cell = Cell::new(ballot, site, PolicySource::AsGiven, control)?;
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        for Seat { heading, mechanisms, .. } in &cell.seats {
            found[heading.comparison] = found[heading.comparison].and(*mechanisms);
        }
        Some(())
    })?;
    Some(found.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Where a cell is among the ballot's.
struct Site {
    number: usize,
    input: usize,
    pairing: usize,
    /// Of its input.
    pairings: usize,
    /// In its longest comparison.
    most_battles: u64,
    /// In all its comparisons together.
    most_pairs: u64,
}

fn sites(ballot: &Ballot) -> Vec<Site> {
    let mut sites = Vec::new();
    for (input, readings) in ballot.scenarios.iter().enumerate() {
        let seated = ballot.comparisons.iter().filter(|it| it.scenario_pairs.iter().any(|leg| leg.input == input));
        let most = seated.map(|comparison| comparison.schedule.most_battles());
        let (most_battles, most_pairs) = (most.clone().max().unwrap_or(0), most.sum());
        let pairings = readings.first().map_or(0, |scenario| scenario.lineups.count());
        for pairing in 0..pairings {
            sites.push(Site { number: sites.len(), input, pairing, pairings, most_battles, most_pairs });
        }
    }
    sites
}

/// A compiled matchup that differs from the cell's others in something that a battle can reach.
struct Form {
    matchup: Matchup,
    equivalence_key: EquivalenceKey,
}

/// One comparison's part in a cell.
struct Seat<'b> {
    heading: Heading,
    mechanisms: Mechanisms,
    schedule: &'b Schedule,
    /// The forms of NO and YES.
    forms: [usize; 2],
    /// YES's rules with NO's policies, where the policies differ.
    frozen: Option<usize>,
    tally: PairTally,
    is_open: bool,
}

impl Seat<'_> {
    fn is_untouched(&self) -> bool {
        self.heading.is_untouched
    }
}

struct Cell<'b> {
    seed: u64,
    engine: Engine,
    forms: Vec<Form>,
    seats: Vec<Seat<'b>>,
    played: Spans,
    /// The last look that was taken, or 0.
    looked: u64,
    spent: Spent,
}

impl<'b> Cell<'b> {
    /// `None` if the sitting was stopped.
    fn new(ballot: &'b Ballot, site: &Site, policies: PolicySource, control: RunControl<'_>) -> Option<Self> {
        let (forms, seats, played, spent) = Default::default();
        let mut cell = Self { seed: ballot.seed, engine: ballot.engine, forms, seats, played, looked: 0, spent };
        let readings = &ballot.scenarios[site.input];
        let pairings: Vec<Pairing> = readings.iter().map(|scenario| scenario.lineups.pairing(site.pairing)).collect();
        let compiled: Vec<Matchup> =
            readings.iter().map(|it| policies.compile(ballot, it, site.pairing, control)).collect::<Option<_>>()?;
        let forms: Vec<usize> = compiled.iter().map(|matchup| cell.form(matchup.clone())).collect();
        for (comparison, entry) in ballot.comparisons.iter().enumerate() {
            for (leg_number, &leg) in entry.scenario_pairs.iter().enumerate().filter(|(_, leg)| leg.input == site.input)
            {
                let ([no, yes], forms) = (leg.readings, leg.readings.map(|reading| forms[reading]));
                let has_new_policy = forms[0] != forms[1] && compiled[no].differs_in_policy(&compiled[yes]);
                let frozen =
                    has_new_policy.then(|| cell.form(compiled[no].transplanted(&readings[yes].league, &pairings[yes])));
                let [first, second] = forms.map(|form| &cell.forms[form].matchup);
                let heading = Heading {
                    comparison,
                    leg: leg_number,
                    pairing: site.pairing,
                    names: [
                        readings[no].name.clone(),
                        first.team_labels[0].clone(),
                        run::others(&first.team_labels, 0),
                    ],
                    key: first.key,
                    is_untouched: forms[0] == forms[1],
                    has_new_policy,
                };
                let mechanisms = first.reach.all.and(second.reach.all);
                let (schedule, tally) = (&entry.schedule, PairTally::default());
                cell.seats.push(Seat { heading, mechanisms, schedule, forms, frozen, tally, is_open: true });
            }
        }
        Some(cell)
    }

    /// Goes on from where an earlier sitting stopped. If that saw the matchup otherwise, the cell starts afresh.
    fn take_up(&mut self, earlier: &CellCounts) {
        if self.seats.iter().map(|seat| &seat.heading).eq(earlier.seats.iter().map(|seat| &seat.heading)) {
            for (seat, earlier) in self.seats.iter_mut().zip(&earlier.seats) {
                (seat.tally, seat.is_open) = (earlier.tally.clone(), earlier.is_open);
            }
            (self.played, self.looked, self.spent) = (earlier.played.clone(), earlier.looked, earlier.spent.clone());
        }
    }

    fn into_counts(self) -> CellCounts {
        let counts =
            |Seat { heading, mechanisms, tally, is_open, .. }| SeatCounts { heading, mechanisms, tally, is_open };
        let seats = self.seats.into_iter().map(counts).collect();
        CellCounts { seats, played: self.played, looked: self.looked, spent: self.spent }
    }

    fn form(&mut self, matchup: Matchup) -> usize {
        let equivalence_key = EquivalenceKey::of(&matchup);
        self.forms.iter().position(|form| form.equivalence_key.plays_like(&equivalence_key)).unwrap_or_else(|| {
            self.forms.push(Form { matchup, equivalence_key });
            self.forms.len() - 1
        })
    }

    /// Plays from look to look until every comparison has stopped, or the battles before a look are not all in.
    fn play(&mut self, share: &Range<u64>, control: RunControl<'_>) {
        self.spare_battles_not_due(share, control.watcher);
        let looks: BTreeSet<u64> = self.seats.iter().flat_map(|seat| seat.schedule.looks.clone()).collect();
        for &look in looks.range(self.looked + 1..) {
            let wanted = self.wanted_forms(self.looked);
            self.close_stranded_seats(&wanted, self.looked, control.watcher);
            if !wanted.contains(&true) {
                return;
            }
            for battles in self.played.missing(&(self.looked + 1..look + 1), share).iter() {
                self.play_stretch(battles, &wanted, control);
            }
            if self.played.count() < look {
                return;
            }
            self.looked = look;
            self.close_finished_seats(look, control.watcher);
        }
    }

    fn spare_battles_not_due(&self, share: &Range<u64>, watcher: &dyn Watcher) {
        for seat in &self.seats {
            let most = seat.schedule.most_battles();
            watcher.spared(most - if seat.is_open { self.played.missing(&(1..most + 1), share).count() } else { 0 });
        }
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

    fn play_stretch(&mut self, battles: Range<u64>, wanted: &[bool], control: RunControl<'_>) {
        let paths = self.forms.iter().zip(wanted).filter(|&(_, &is_wanted)| is_wanted);
        let paths: Vec<EnginePath> = paths.map(|(form, _)| self.engine.path(&form.matchup)).collect();
        let (sums, played) = control.sum_blocks(
            battles,
            if paths.contains(&EnginePath::Vector) { EnginePath::Vector } else { EnginePath::General },
            || vec![PairTally::default(); self.seats.len()],
            |block, tallies| self.play_block(block, wanted, tallies, control).unwrap_or_default(),
        );
        for tallies in sums {
            self.seats.iter_mut().zip(tallies).for_each(|(seat, tally)| seat.tally.absorb(&tally));
        }
        self.played.absorb(&played);
        for path in paths {
            self.spent.battles += played.count();
            if played.has_first_battle() {
                self.spent.engines.add(path);
            }
        }
    }

    /// Adds the whole block and returns it, or nothing if the sitting was stopped.
    fn play_block(
        &self,
        block: Range<u64>,
        wanted: &[bool],
        tallies: &mut [PairTally],
        control: RunControl<'_>,
    ) -> Option<Range<u64>> {
        let play = |(form, &is_wanted): (&Form, &bool)| {
            let batch = Batch::new(&form.matchup, self.engine, self.seed, control);
            if is_wanted { batch.record(block.clone()) } else { Some(Vec::new()) }
        };
        let records: Vec<Vec<Record>> = self.forms.iter().zip(wanted).map(play).collect::<Option<_>>()?;
        for (seat, tally) in self.seats.iter().zip(tallies).filter(|(seat, _)| seat.is_open) {
            let [no, yes] = seat.forms.map(|form| &records[form]);
            block.clone().zip(no.iter().zip(yes)).for_each(|(number, (&no, &yes))| tally.add(number, no, yes));
            seat.frozen
                .iter()
                .flat_map(|&form| no.iter().zip(&records[form]))
                .for_each(|(&no, &frozen)| tally.frozen.add(no, frozen));
            control.watcher.played(block.end - block.start);
        }
        Some(block)
    }
}
