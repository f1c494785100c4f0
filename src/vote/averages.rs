//! Averages over a comparison's matchups give each side's score, the spread of scores, and the battles' character.

use std::collections::BTreeMap;

use super::deltas::{Change, SideDelta};
use super::means::SampleMeans;
use super::pairs::Occurrences;
use super::sampling::{self, error_of_few, error_of_mean, error_of_sum};
use super::verdict::Zone;
use crate::sorting::SortOnce;
use crate::stats::{Confidence, Mean, Schedule};

pub struct Averages<'a> {
    /// These are the matchups that NO and YES both have.
    samples: &'a [SampleMeans],
    schedule: &'a Schedule,
    /// This map counts the matchups that have each key. Those share their dice, so their errors may add up rather than
    /// cancel.
    sharing_dice: BTreeMap<u64, f64>,
    /// Each side has its matchups here, with 1 where it is side a and -1 where it is side b.
    pub sides: BTreeMap<&'a str, Vec<(&'a SampleMeans, f64)>>,
    pub usual_change: f64,
}

impl<'a> Averages<'a> {
    pub fn new(samples: &'a [SampleMeans], banned: &'a [SampleMeans], schedule: &'a Schedule) -> Self {
        let usual_change = sampling::usual_change(samples);
        let mut averages =
            Self { samples, schedule, sharing_dice: BTreeMap::new(), sides: BTreeMap::new(), usual_change };
        for means in samples.iter().chain(banned) {
            *averages.sharing_dice.entry(means.key).or_default() += 1.0;
            averages.sides.entry(&means.names[1]).or_default().push((means, 1.0));
            averages.sides.entry(&means.names[2]).or_default().push((means, -1.0));
        }
        averages
    }

    pub fn allowing_for_shared_dice(&self, means: &SampleMeans, mean: Mean) -> Mean {
        let sharing_dice = self.sharing_dice[&means.key];
        Mean { variance: mean.variance * sharing_dice, step: mean.step * sharing_dice, ..mean }
    }

    /// This confidence is for a figure that is reported alone, and not as one of the many behind a verdict.
    pub fn single_confidence(&self) -> Confidence {
        Confidence::ninety_five().shared_among(self.schedule.looks.len())
    }

    pub fn share(&self, occurrences: fn(&SampleMeans) -> Occurrences) -> f64 {
        self.samples.iter().map(|means| occurrences(means).count as f64 / means.pairs as f64).sum::<f64>()
            / self.samples.len() as f64
    }

    pub fn change(&self, of: impl Fn(&SampleMeans) -> Option<(f64, Mean)>) -> Option<Change> {
        let each: Vec<(f64, Mean)> = self
            .samples
            .iter()
            .filter_map(|means| of(means).map(|(no, mean)| (no, self.allowing_for_shared_dice(means, mean))))
            .collect();
        let no = each.iter().map(|(no, _)| no).sum::<f64>() / each.len() as f64;
        let values = self.samples.iter().filter_map(|means| Some((of(means)?.1.value, means.unplayed_share)));
        let of_choice = error_of_mean(&values.collect::<Vec<_>>(), 0.0);
        let delta =
            Mean::average(each.iter().map(|&(_, mean)| mean)).plus(of_choice).interval(self.single_confidence());
        (!each.is_empty()).then_some(Change { no, yes: no + delta.estimate, delta })
    }

    pub fn sides(&self, margin: f64) -> Vec<SideDelta> {
        let mut sides: Vec<_> = self.sides.iter().filter_map(|(label, its)| self.side(label, its, margin)).collect();
        sides.order_by(|a, b| b.delta.estimate.total_cmp(&a.delta.estimate));
        sides
    }

    /// A side that is banned under NO or under YES has no change of score.
    fn side(&self, label: &str, samples: &[(&SampleMeans, f64)], margin: f64) -> Option<SideDelta> {
        let under = |side: usize| samples.iter().filter(move |(means, _)| means.is_under[side]);
        let counts = Some([0, 1].map(|side| under(side).count())).filter(|counts| !counts.contains(&0))?;
        let facing =
            |&(means, sign): &(&SampleMeans, f64), mean| self.allowing_for_shared_dice(means, mean).times(sign);
        let change = |of: fn(&SampleMeans) -> Mean| {
            let values: Vec<_> = under(1).map(|(means, sign)| (sign * of(means).value, means.unplayed_share)).collect();
            let of_choice = error_of_few(&values, self.usual_change, self.schedule.confidence);
            let of_battles = Mean::average(under(1).map(|it| facing(it, of(it.0)))).plus(of_choice);
            let of_roster = samples.iter().filter_map(|it| {
                let [no, yes] = [0, 1].map(|side| f64::from(it.0.is_under[side]) / counts[side] as f64);
                let score = facing(it, it.0.unpaired_score());
                (no != yes).then(|| Mean { value: score.value + f64::from(it.1 < 0.0), ..score }.times(yes - no))
            });
            of_roster.reduce(Mean::plus).map_or(of_battles, |of_roster| of_battles.plus_dependent(of_roster))
        };
        let as_b = under(0).filter(|&&(_, sign)| sign < 0.0).count() as f64 / counts[0] as f64;
        let (mean, score) = (change(|means| means.delta), Mean::average(under(0).map(|it| facing(it, it.0.score(0)))));
        let interval = |mean: Mean| mean.interval(self.schedule.confidence).within(-1.0, 1.0);
        let score = Mean { value: score.value + as_b, ..score }.plus(error_of_score(samples, 0));
        let score_no = score.interval(self.single_confidence()).within(0.0, 1.0);
        Some(SideDelta {
            label: label.to_owned(),
            matchups: counts[0],
            score_no,
            score_yes: score_no.estimate + mean.value,
            delta: interval(mean),
            zone: Zone::of(interval(mean), margin),
            frozen_delta: interval(change(|means| means.frozen.unwrap_or(means.delta))),
            mean,
        })
    }

    /// The interval is by the delta method: a deviation is nearly linear in the scores, and they in the matchups'.
    pub fn spread(&self, sides: &[SideDelta]) -> Option<Change> {
        let count = Some(sides.len() as f64).filter(|&count| count >= 3.0)?;
        let linearised = |score: fn(&SideDelta) -> f64, under: usize| {
            let mean = sides.iter().map(score).sum::<f64>() / count;
            // A sample of opponents spreads the scores further than the whole roster would.
            let of_choice = |side: &SideDelta| error_of_score(&self.sides[side.label.as_str()], under).variance;
            let squares: f64 = sides.iter().map(|side| (score(side) - mean).powi(2) - of_choice(side)).sum();
            let deviation = (squares.max(0.0) / count).sqrt();
            let slope = |side: &SideDelta| (score(side) - mean) / (count * deviation.max(1e-9) * side.matchups as f64);
            (deviation, sides.iter().map(|side| (side.label.as_str(), slope(side))).collect::<BTreeMap<_, _>>())
        };
        let ((no, slopes_no), (yes, slopes_yes)) =
            (linearised(|side| side.score_no.estimate, 0), linearised(|side| side.score_yes, 1));
        let part = |means: &SampleMeans| {
            let [before, after] = [&slopes_no, &slopes_yes]
                .map(|slopes| slopes[means.names[1].as_str()] - slopes[means.names[2].as_str()]);
            let lead = Mean { value: means.score(0).value - 0.5, ..means.score(0) };
            self.allowing_for_shared_dice(means, means.delta.times(after).plus_dependent(lead.times(after - before)))
        };
        let values: Vec<_> = self.samples.iter().map(|means| (part(means).value, means.unplayed_share)).collect();
        let error = self.samples.iter().map(part).fold(error_of_sum(&values), Mean::plus);
        Some(Change { no, yes, delta: Mean { value: yes - no, ..error }.interval(self.single_confidence()) })
    }
}

/// Returns the error that the choice of opponents gives a side's score, under NO or under YES.
fn error_of_score(samples: &[(&SampleMeans, f64)], under: usize) -> Mean {
    let lead = |(means, sign): &(&SampleMeans, f64)| (sign * (means.score(under).value - 0.5), means.unplayed_share);
    error_of_mean(&samples.iter().map(lead).collect::<Vec<_>>(), 0.5)
}
