//! The model fills in the matchups that were not played, and says how far that may be off.
//!
//! A matchup's log-odds are the difference of two ratings, plus a multiple of the sketch's lead. A score adds up the
//! matchups that were played and the model's figures for the rest, so it needs less of the model the more are played.
//! Its floats decide what is played next, so they use only `libm` and the operations that IEEE 754 fixes.

use std::collections::BTreeMap;

use super::sketch::Sketch;
use crate::scenario::Pair;
use crate::stats::{Interval, Mean};

const Z: f64 = 1.959_964;
/// The ratings' spread, in log-odds, is measured. This floor keeps a lone outlier from being pulled into the crowd.
const LEAST_SPREAD: f64 = 0.9;
/// The model leaves out the doubt about its slope and the opponents' ratings. This factor is set by the calibration.
const WIDENING: f64 = 1.25;
const SWEEPS: usize = 40;
/// A Pokémon's own misfit is blended with this much information at the league's.
const POOLED_WEIGHT: f64 = 6.0;
const LEAST_DISPERSION: f64 = 0.05;

pub struct Model<'s> {
    sketch: &'s Sketch,
    /// Each Pokémon has its score against each opponent that it has met.
    pub met: Vec<BTreeMap<usize, Mean>>,
    slope: f64,
    ratings: Vec<f64>,
    /// This is the variance of the true ratings, toward whose mean each estimate is drawn.
    rating_variance: f64,
    /// Matchups scatter about the model by this share of the most that they could, over the league and for each Pokémon.
    dispersion: f64,
    dispersions: Vec<f64>,
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Returns about how likely a score is to be above a threshold. The logistic curve stands in for the normal one.
pub fn chance_above(score: &Interval, threshold: f64) -> f64 {
    logistic(1.7 * Z * (score.estimate - threshold) / score.half_width().max(1e-9))
}

impl<'s> Model<'s> {
    /// Each pair comes with its first's score.
    pub fn fit(size: usize, sketch: &'s Sketch, scores: impl Iterator<Item = (Pair, Mean)>) -> Self {
        let mut met = vec![BTreeMap::new(); size];
        for ([a, b], score) in scores {
            met[a].insert(b, score);
            met[b].insert(a, Mean { value: 1.0 - score.value, ..score });
        }
        let (ratings, dispersions) = (vec![0.0; size], Vec::new());
        let mut model = Self { sketch, met, slope: 0.0, ratings, rating_variance: 1.0, dispersion: 0.5, dispersions };
        for _ in 0..SWEEPS {
            model.improve_slope();
            (0..size).for_each(|own| model.improve_rating(own));
            model.measure_dispersions();
            model.measure_ratings();
        }
        model
    }

    fn log_odds(&self, own: usize, other: usize) -> f64 {
        self.slope * self.sketch.lead(own, other) + self.ratings[own] - self.ratings[other]
    }

    /// Returns how much a matchup would tell of a rating, which is most where it is even.
    pub fn information(&self, own: usize, other: usize) -> f64 {
        let score = logistic(self.log_odds(own, other));
        score * (1.0 - score)
    }

    /// Lists a Pokémon's matchups: the opponent, how far the model is off, and the information.
    fn misfits(&self, own: usize) -> impl Iterator<Item = (usize, f64, f64)> + Clone {
        self.met[own].iter().map(move |(&other, score)| {
            let expected = logistic(self.log_odds(own, other));
            (other, score.value - expected, expected * (1.0 - expected))
        })
    }

    fn prior(&self) -> f64 {
        self.dispersion / self.rating_variance
    }

    fn known(&self, own: usize) -> f64 {
        self.misfits(own).map(|it| it.2).sum::<f64>() + self.prior()
    }

    /// Each of these is a step of Newton's, cut short so that it cannot overshoot.
    fn improve_rating(&mut self, own: usize) {
        let pull = self.misfits(own).map(|it| it.1).sum::<f64>() - self.prior() * self.ratings[own];
        self.ratings[own] += (pull / self.known(own)).clamp(-1.0, 1.0);
    }

    fn improve_slope(&mut self) {
        let (mut pull, mut curvature) = (-0.01 * self.slope, 0.01);
        for own in 0..self.met.len() {
            for (other, misfit, information) in self.misfits(own) {
                let lead = self.sketch.lead(own, other);
                (pull, curvature) = (pull + lead * misfit, curvature + lead * lead * information);
            }
        }
        self.slope += (pull / curvature).clamp(-1.0, 1.0);
    }

    /// The ratings were fitted to these matchups, so each misfit is enlarged by its own pull on them.
    fn measure_dispersions(&mut self) {
        let known: Vec<f64> = (0..self.met.len()).map(|own| self.known(own)).collect();
        let sums = |own: usize| {
            self.misfits(own).fold((0.0, 0.0), |(squares, total), (other, misfit, information)| {
                let leverage = (information / known[own] + information / known[other]).min(0.8);
                (squares + misfit * misfit / (1.0 - leverage), total + information)
            })
        };
        let each: Vec<(f64, f64)> = (0..self.met.len()).map(sums).collect();
        let (squares, total) = each.iter().fold((0.0, 1e-9), |all, own| (all.0 + own.0, all.1 + own.1));
        let pooled = (squares / total).clamp(LEAST_DISPERSION, 1.0);
        let blended = |(squares, total): &(f64, f64)| (squares + POOLED_WEIGHT * pooled) / (total + POOLED_WEIGHT);
        (self.dispersion, self.dispersions) = (pooled, each.iter().map(blended).collect());
    }

    fn measure_ratings(&mut self) {
        let square = |(own, rating): (usize, &f64)| rating * rating + self.dispersion / self.known(own);
        let variance = self.ratings.iter().enumerate().map(square).sum::<f64>() / self.ratings.len() as f64;
        self.rating_variance = variance.max(LEAST_SPREAD * LEAST_SPREAD);
    }

    /// Returns a matchup's score as it was played, or else as the model expects it.
    pub fn expected(&self, own: usize, other: usize) -> f64 {
        match self.met[own].get(&other) {
            Some(score) => score.value,
            None if own == other => 0.5,
            None => logistic(self.log_odds(own, other)),
        }
    }

    /// Says whether a Pokémon could be even with a mix, all of whose members it has met.
    pub fn could_match(&self, own: usize, mix: &BTreeMap<usize, f64>) -> bool {
        let against = |other| self.met[own].get(other).copied().unwrap_or(Mean { value: 0.5, ..Mean::default() });
        let score = mix.iter().map(|(other, &share)| against(other).times(share)).fold(Mean::default(), Mean::plus);
        score.value + Z * score.variance.sqrt() >= 0.5
    }

    /// Returns a Pokémon's mean score against these opponents, less itself, with its 95% interval.
    pub fn score(&self, own: usize, opponents: &[usize]) -> Interval {
        let others = opponents.iter().copied().filter(|&other| other != own);
        let (count, unmet) =
            (others.clone().count() as f64, others.clone().filter(|it| !self.met[own].contains_key(it)));
        let played = others.filter_map(|other| self.met[own].get(&other).copied()).fold(Mean::default(), Mean::plus);
        let total = |shift: f64| unmet.clone().map(|other| logistic(self.log_odds(own, other) + shift)).sum::<f64>();
        // The rating is in doubt, and the unmet opponents scatter about it as the met ones do.
        let unmet_information = unmet.clone().map(|other| self.information(own, other)).sum::<f64>().max(1e-9);
        let shift = WIDENING * Z * (self.dispersions[own] * (1.0 / self.known(own) + 1.0 / unmet_information)).sqrt();
        let (expected, of_play) = (total(0.0), Z * Z * played.variance);
        let reach = |shift: f64| ((total(shift) - expected).powi(2) + of_play).sqrt() + Z * Z * played.step / 2.0;
        let sum = played.value + expected;
        Interval { estimate: sum / count, low: (sum - reach(-shift)) / count, high: (sum + reach(shift)) / count }
            .within(0.0, 1.0)
    }

    /// Returns a Pokémon's score against the strong, with the doubt about who those are.
    pub fn score_against_strong(&self, own: usize, strong: &[usize], chances: &[f64]) -> Interval {
        let others = || (0..chances.len()).filter(|&other| other != own);
        let doubt = |other: usize| chances[other] * (1.0 - chances[other]);
        // One who drops out of the strong makes way for another who is in doubt.
        let of_stand_in = others().map(|other| doubt(other) * self.expected(own, other)).sum::<f64>()
            / others().map(doubt).sum::<f64>().max(1e-9);
        let swing = |other: usize| {
            let is_met = self.met[own].contains_key(&other);
            let scatter = if is_met { 0.0 } else { self.dispersions[own] * self.information(own, other) };
            let is_misplaced = (chances[other] - f64::from(strong.contains(&other))).abs();
            is_misplaced * ((self.expected(own, other) - of_stand_in).powi(2) + scatter)
        };
        let of_choice = Z * Z * others().map(swing).sum::<f64>() / (strong.len() * strong.len()) as f64;
        let Interval { estimate, low, high } = self.score(own, strong);
        let reach = |bound: f64| ((bound - estimate).powi(2) + of_choice).sqrt();
        Interval { estimate, low: estimate - reach(low), high: estimate + reach(high) }.within(0.0, 1.0)
    }

    /// Returns each Pokémon's score against the whole roster.
    pub fn scores(&self) -> Vec<Interval> {
        let everyone: Vec<usize> = (0..self.met.len()).collect();
        everyone.iter().map(|&own| self.score(own, &everyone)).collect()
    }
}
