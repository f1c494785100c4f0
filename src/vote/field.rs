//! Averages over a comparison's matchups: each side's score, the spread of scores, and the battles' character.

use std::collections::BTreeMap;

use super::measurement::{Change, SideDelta};
use super::pairs::Sightings;
use super::played::Played;
use super::verdict::Zone;
use crate::stats::{Confidence, Mean, Schedule};

pub struct Field<'a> {
    played: &'a [Played],
    schedule: &'a Schedule,
    /// How many of the matchups have each key. Those share their dice, so their errors may add up rather than cancel.
    namesakes: BTreeMap<u64, f64>,
    /// Each side's matchups, with 1 where it is side a and -1 where it is side b.
    sides: BTreeMap<&'a str, Vec<(&'a Played, f64)>>,
}

impl<'a> Field<'a> {
    pub fn new(played: &'a [Played], schedule: &'a Schedule) -> Self {
        let mut field = Self { played, schedule, namesakes: BTreeMap::new(), sides: BTreeMap::new() };
        for played in played {
            *field.namesakes.entry(played.key).or_default() += 1.0;
            field.sides.entry(&played.names[1]).or_default().push((played, 1.0));
            field.sides.entry(&played.names[2]).or_default().push((played, -1.0));
        }
        field
    }

    fn allowing_for_shared_dice(&self, played: &Played, mean: Mean) -> Mean {
        let namesakes = self.namesakes[&played.key];
        Mean { variance: mean.variance * namesakes, step: mean.step * namesakes, ..mean }
    }

    /// For a figure that is reported alone, and not as one of the many behind a verdict.
    fn single_confidence(&self) -> Confidence {
        Confidence::ninety_five().shared_among(self.schedule.looks.len())
    }

    pub fn share(&self, sightings: fn(&Played) -> Sightings) -> f64 {
        self.played.iter().map(|played| sightings(played).count as f64 / played.pairs as f64).sum::<f64>()
            / self.played.len() as f64
    }

    pub fn change(&self, of: impl Fn(&Played) -> Option<(f64, Mean)>) -> Option<Change> {
        let each: Vec<(f64, Mean)> = self
            .played
            .iter()
            .filter_map(|played| of(played).map(|(no, mean)| (no, self.allowing_for_shared_dice(played, mean))))
            .collect();
        let no = each.iter().map(|(no, _)| no).sum::<f64>() / each.len() as f64;
        let delta = Mean::average(each.iter().map(|&(_, mean)| mean)).interval(self.single_confidence());
        (!each.is_empty()).then_some(Change { no, yes: no + delta.estimate, delta })
    }

    pub fn sides(&self, margin: f64) -> Vec<SideDelta> {
        let side = |(label, played): (&&str, &Vec<(&Played, f64)>)| {
            let average = |of: fn(&Played) -> Mean| {
                Mean::average(
                    played.iter().map(|&(played, sign)| self.allowing_for_shared_dice(played, of(played)).times(sign)),
                )
            };
            let as_b = played.iter().filter(|&&(_, sign)| sign < 0.0).count() as f64 / played.len() as f64;
            let (mean, score) = (average(|played| played.delta), average(|played| played.score(0)));
            let interval = |mean: Mean| mean.interval(self.schedule.confidence).within(-1.0, 1.0);
            let score_no =
                Mean { value: score.value + as_b, ..score }.interval(self.single_confidence()).within(0.0, 1.0);
            SideDelta {
                label: (*label).to_owned(),
                matchups: played.len(),
                score_no,
                score_yes: score_no.estimate + mean.value,
                delta: interval(mean),
                zone: Zone::of(interval(mean), margin),
                frozen_delta: interval(average(|played| played.frozen.unwrap_or(played.delta))),
                mean,
            }
        };
        let mut sides: Vec<SideDelta> = self.sides.iter().map(side).collect();
        sides.sort_by(|a, b| b.delta.estimate.total_cmp(&a.delta.estimate));
        sides
    }

    /// The interval is by the delta method: a deviation is nearly linear in the scores, and they in the matchups'.
    pub fn spread(&self, sides: &[SideDelta]) -> Option<Change> {
        let count = Some(sides.len() as f64).filter(|&count| count >= 3.0)?;
        let linearised = |score: fn(&SideDelta) -> f64| {
            let mean = sides.iter().map(score).sum::<f64>() / count;
            let deviation = (sides.iter().map(|side| (score(side) - mean).powi(2)).sum::<f64>() / count).sqrt();
            let slope = |side: &SideDelta| (score(side) - mean) / (count * deviation.max(1e-9) * side.matchups as f64);
            (deviation, sides.iter().map(|side| (side.label.as_str(), slope(side))).collect::<BTreeMap<_, _>>())
        };
        let ((no, slopes_no), (yes, slopes_yes)) =
            (linearised(|side| side.score_no.estimate), linearised(|side| side.score_yes));
        let error = |played: &Played| {
            let [before, after] = [&slopes_no, &slopes_yes]
                .map(|slopes| slopes[played.names[1].as_str()] - slopes[played.names[2].as_str()]);
            self.allowing_for_shared_dice(
                played,
                played.delta.times(after).plus_dependent(played.score(0).times(after - before)),
            )
        };
        let error = self.played.iter().map(error).fold(Mean::default(), Mean::plus);
        Some(Change { no, yes, delta: Mean { value: yes - no, ..error }.interval(self.single_confidence()) })
    }
}
