//! One matchup is played under every rule set that a ballot needs. Each distinct variant of it plays each battle once.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::ballot::Ballot;
use super::counts::{MatchupCounts, WorkDone};
use super::luck::SearchNotes;
use super::pairs::PairTally;
use super::policies::PolicySource;
use super::sample::{SampleCounts, SampleHeader};
use crate::engine::{Engine, EnginePath};
use crate::matchup::{EquivalenceKey, Matchup};
use crate::rules::Mechanisms;
use crate::run::{Batch, RunControl, Spans, Watcher};
use crate::search::Prepared;
use crate::stats::Schedule;
use crate::tally::{Merge, Records};

/// A variant is a compiled matchup that differs from the run's others in something that a battle can reach.
struct Variant {
    matchup: Matchup,
    equivalence_key: EquivalenceKey,
}

/// A sample is one comparison's part in the run.
struct Sample<'b> {
    header: SampleHeader,
    mechanisms: Mechanisms,
    schedule: &'b Schedule,
    /// These are the indices of NO's and YES's variants.
    variants: [usize; 2],
    /// Where the policies differ, this variant has YES's rules with NO's policies.
    frozen: Option<usize>,
    tally: PairTally,
    is_open: bool,
}

impl Sample<'_> {
    fn is_untouched(&self) -> bool {
        self.header.is_untouched
    }
}

pub struct MatchupRun<'b> {
    seed: u64,
    /// The matchup has this many sides.
    sides: usize,
    engine: Engine,
    variants: Vec<Variant>,
    samples: Vec<Sample<'b>>,
    played: Spans,
    /// This is the battle count of the last look that was taken, or 0.
    looked: u64,
    spent: WorkDone,
}

impl<'b> MatchupRun<'b> {
    /// Compiles one pairing of an input under each of its rule sets, or returns `None` if the run was stopped.
    pub fn new(
        ballot: &'b Ballot,
        input: usize,
        pairing: usize,
        policies: PolicySource,
        control: RunControl<'_>,
    ) -> Option<Self> {
        let (variants, samples, played, spent) = Default::default();
        let sides = ballot.scenarios[input].first().map_or(2, |scenario| scenario.lineups.sides_in_a_battle());
        let mut run =
            Self { seed: ballot.seed, sides, engine: ballot.engine, variants, samples, played, looked: 0, spent };
        let mut compiled = BTreeMap::new();
        for (comparison, entry) in ballot.comparisons.iter().enumerate() {
            for (scenario_pair, &pair) in entry.scenario_pairs.iter().enumerate().filter(|(_, it)| it.input == input) {
                let keys = [0, 1].map(|side| ballot.compilation(pair, side));
                for (side, key) in keys.into_iter().enumerate() {
                    if let Entry::Vacant(room) = compiled.entry(key) {
                        let prepared = policies.compile(ballot, (pair, side), pairing, control)?;
                        room.insert((run.variant(prepared.matchup.clone()), prepared));
                    }
                }
                run.add_sample(ballot, (comparison, scenario_pair, pairing), keys.map(|key| &compiled[&key]));
            }
        }
        Some(run)
    }

    /// Each side comes with the index of its variant.
    fn add_sample(
        &mut self,
        ballot: &'b Ballot,
        (comparison, scenario_pair, pairing): (usize, usize, usize),
        [(first, no), (second, yes)]: [&(usize, Prepared); 2],
    ) {
        let (entry, variants) = (&ballot.comparisons[comparison], [*first, *second]);
        let under_yes = ballot.scenario(entry.scenario_pairs[scenario_pair], 1);
        let has_new_policy = first != second && no.matchup.differs_in_policy(&yes.matchup);
        let frozen = has_new_policy
            .then(|| self.variant(no.matchup.transplanted(&under_yes.league, &under_yes.lineups.pairing(pairing))));
        let header = SampleHeader {
            comparison,
            scenario_pair,
            pairing,
            names: SampleHeader::names(&under_yes.name, &no.matchup.team_labels),
            key: no.matchup.key,
            is_untouched: first == second,
            has_new_policy,
            search: SearchNotes::of(no, yes),
        };
        let mechanisms = self.variants[*first].matchup.reach.all.and(self.variants[*second].matchup.reach.all);
        let (schedule, tally) = (&entry.schedule, PairTally::default());
        self.samples.push(Sample { header, mechanisms, schedule, variants, frozen, tally, is_open: true });
    }

    /// Goes on from earlier counts. If those describe the matchup otherwise, it starts afresh.
    pub fn resume(&mut self, earlier: &MatchupCounts) {
        if self.samples.iter().map(|sample| &sample.header).eq(earlier.samples.iter().map(|sample| &sample.header)) {
            for (sample, earlier) in self.samples.iter_mut().zip(&earlier.samples) {
                (sample.tally, sample.is_open) = (earlier.tally.clone(), earlier.is_open);
            }
            (self.played, self.looked, self.spent) = (earlier.played.clone(), earlier.looked, earlier.spent.clone());
        }
    }

    pub fn into_counts(self) -> MatchupCounts {
        let counts =
            |Sample { header, mechanisms, tally, is_open, .. }| SampleCounts { header, mechanisms, tally, is_open };
        let samples = self.samples.into_iter().map(counts).collect();
        MatchupCounts { samples, played: self.played, looked: self.looked, spent: self.spent }
    }

    fn variant(&mut self, matchup: Matchup) -> usize {
        let equivalence_key = EquivalenceKey::of(&matchup);
        self.variants.iter().position(|variant| variant.equivalence_key.plays_like(&equivalence_key)).unwrap_or_else(
            || {
                self.variants.push(Variant { matchup, equivalence_key });
                self.variants.len() - 1
            },
        )
    }

    /// Plays from look to look until every comparison has stopped, or the battles before a look are not all in.
    pub fn play(&mut self, share: &Range<u64>, control: RunControl<'_>) {
        self.spare_battles_not_due(share, control.watcher);
        let looks: BTreeSet<u64> = self.samples.iter().flat_map(|sample| sample.schedule.looks.clone()).collect();
        for &look in looks.range(self.looked + 1..) {
            let wanted = self.wanted_variants(self.looked);
            self.close_stranded_samples(&wanted, self.looked, control.watcher);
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
            self.close_finished_samples(look, control.watcher);
        }
    }

    fn spare_battles_not_due(&self, share: &Range<u64>, watcher: &dyn Watcher) {
        for sample in &self.samples {
            let most = sample.schedule.most_battles();
            watcher.skipped(most - if sample.is_open { self.played.missing(&(1..most + 1), share).count() } else { 0 });
        }
    }

    /// An untouched matchup needs battles only for its score. Past its first look it rides on other comparisons' battles.
    fn wanted_variants(&self, done: u64) -> Vec<bool> {
        let mut wanted = vec![false; self.variants.len()];
        let drives =
            |sample: &&Sample<'_>| sample.is_open && (!sample.is_untouched() || done < sample.schedule.looks[0]);
        self.samples
            .iter()
            .filter(drives)
            .flat_map(|sample| sample.variants.into_iter().chain(sample.frozen))
            .for_each(|variant| wanted[variant] = true);
        wanted
    }

    fn close_stranded_samples(&mut self, wanted: &[bool], done: u64, watcher: &dyn Watcher) {
        for sample in self.samples.iter_mut().filter(|sample| sample.is_open && !wanted[sample.variants[0]]) {
            sample.is_open = false;
            watcher.skipped(sample.schedule.most_battles() - done);
        }
    }

    fn close_finished_samples(&mut self, look: u64, watcher: &dyn Watcher) {
        for sample in self.samples.iter_mut().filter(|sample| sample.is_open && sample.schedule.looks.contains(&look)) {
            let half_width =
                sample.tally.differences.mean(self.sides, 0).interval(sample.schedule.confidence).half_width();
            if look == sample.schedule.most_battles()
                || (!sample.is_untouched() && sample.schedule.is_enough(half_width))
            {
                sample.is_open = false;
                watcher.skipped(sample.schedule.most_battles() - look);
            }
        }
    }

    fn play_stretch(&mut self, battles: Range<u64>, wanted: &[bool], control: RunControl<'_>) {
        let paths = self.variants.iter().zip(wanted).filter(|&(_, &is_wanted)| is_wanted);
        let paths: Vec<EnginePath> = paths.map(|(variant, _)| self.engine.path(&variant.matchup)).collect();
        let (sums, played) = control.sum_blocks(
            battles,
            if paths.contains(&EnginePath::Vector) { EnginePath::Vector } else { EnginePath::General },
            || vec![PairTally::default(); self.samples.len()],
            |block, tallies| self.play_block(block, wanted, tallies, control).unwrap_or_default(),
        );
        for tallies in sums {
            self.samples.iter_mut().zip(tallies).for_each(|(sample, tally)| sample.tally.absorb(&tally));
        }
        self.played.absorb(&played);
        for path in paths {
            self.spent.battles += played.count();
            if played.has_first_battle() {
                self.spent.engines.add(path);
            }
        }
    }

    /// Adds the whole block and returns it, or adds nothing if the run was stopped.
    fn play_block(
        &self,
        block: Range<u64>,
        wanted: &[bool],
        tallies: &mut [PairTally],
        control: RunControl<'_>,
    ) -> Option<Range<u64>> {
        let play = |(variant, &is_wanted): (&Variant, &bool)| {
            let batch = Batch::new(&variant.matchup, self.engine, self.seed, control);
            if is_wanted { batch.record(block.clone()) } else { Some(Records::default()) }
        };
        let records: Vec<Records> = self.variants.iter().zip(wanted).map(play).collect::<Option<_>>()?;
        let battles = block.end - block.start;
        let uses: Vec<_> =
            records.iter().zip(&self.variants).map(|(it, of)| it.uses.named(&of.matchup, battles)).collect();
        for (sample, tally) in self.samples.iter().zip(tallies).filter(|(sample, _)| sample.is_open) {
            let [no, yes] = sample.variants.map(|variant| &records[variant].battles);
            block.clone().zip(no.iter().zip(yes)).for_each(|(number, (&no, &yes))| tally.add(number, no, yes));
            let frozen = sample.frozen.iter().flat_map(|&variant| no.iter().zip(&records[variant].battles));
            frozen.for_each(|(&no, &frozen)| tally.add_frozen(no, frozen));
            tally.uses.iter_mut().zip(sample.variants).for_each(|(own, variant)| own.absorb(&uses[variant]));
            control.watcher.played(battles);
        }
        Some(block)
    }
}
