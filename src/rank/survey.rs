//! A survey chooses a ranking's matchups in stages, each from the results of those before.
//!
//! Everyone first meets a few opponents by lot. More then go to those whose place is in doubt, the strong before the weak.
//! Last, the best all meet each other, and so do any that look able to beat them, which gives the league's settled mix.

use std::collections::{BTreeMap, BTreeSet};

use super::counts::Played;
use super::model::{Model, chance_above};
use super::sketch::Sketch;
use crate::exact::Matrix;
use crate::scenario::{Draw, Pair};
use crate::sorting::SortOnce;
use crate::stats::Interval;

/// Each middle stage has as many matchups as there are Pokémon.
const MIDDLE_STAGES: usize = 4;
/// The strong are the best in so many, and doubt about one who may be among them weighs this much more.
const STRONG_ONE_IN: usize = 10;
const STRONG_WEIGHT: f64 = 2.0;
/// An opponent is the most telling of this many that are drawn.
const DRAWN: usize = 3;
const FINALISTS: usize = 12;
/// So many times, so many others join the finals if they are expected to score this much against the mix.
const CHALLENGES: usize = 2;
const CHALLENGERS: usize = 3;
const PROMISING: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Field {
    pub size: usize,
    pub draw: Draw,
    pub is_adaptive: bool,
}

impl Field {
    pub fn planned_matchups(self) -> usize {
        self.draw.pairs(self.size).len() + if self.is_adaptive { MIDDLE_STAGES * self.size } else { 0 }
    }

    pub fn strong_count(self) -> usize {
        (self.size / STRONG_ONE_IN).max(FINALISTS.min(self.size.div_ceil(2)))
    }
}

pub struct Survey {
    pub field: Field,
    pub matchups: BTreeMap<Pair, Played>,
    /// The roster's places stand here by rank, the best first.
    pub order: Vec<usize>,
    /// These are by place in the roster.
    pub scores: Vec<Interval>,
    pub against_strong: Vec<Interval>,
    pub mix: BTreeMap<usize, f64>,
    /// These finalists are not clearly worse than even against the mix.
    pub contenders: Vec<usize>,
}

/// Plays some pairs, or returns `None` if that cannot be done now.
pub type Player<'p> = dyn FnMut(&[Pair]) -> Option<Vec<Played>> + 'p;

struct Stages<'p, 'q> {
    matchups: BTreeMap<Pair, Played>,
    play: &'p mut Player<'q>,
}

impl Stages<'_, '_> {
    fn play(&mut self, pairs: impl IntoIterator<Item = Pair>) -> Option<()> {
        let new: Vec<Pair> = pairs.into_iter().filter(|pair| !self.matchups.contains_key(pair)).collect();
        (self.play)(&new).map(|played| self.matchups.extend(new.into_iter().zip(played)))
    }

    fn model<'s>(&self, size: usize, sketch: &'s Sketch) -> Model<'s> {
        Model::fit(size, sketch, self.matchups.iter().map(|(&pair, played)| (pair, played.score())))
    }
}

impl Survey {
    /// The sketch is asked for only once the first stage is in, since a shard has no use for it.
    pub fn take<'s>(field: Field, sketch: &dyn Fn() -> Option<&'s Sketch>, play: &mut Player<'_>) -> Option<Self> {
        let mut stages = Stages { matchups: BTreeMap::new(), play };
        stages.play(field.draw.pairs(field.size))?;
        let (sketch, size) = (sketch()?, field.size);
        for stage in (0..MIDDLE_STAGES).filter(|_| field.is_adaptive) {
            stages.play(doubtful_pairs(field, stage, &stages.model(size, sketch)))?;
        }
        let mut finalists = by_rank(&stages.model(size, sketch).scores());
        finalists.truncate(FINALISTS);
        for _ in 0..CHALLENGES {
            stages.play(all_pairs(&finalists))?;
            finalists.extend(challengers(&finalists, &stages.model(size, sketch)));
        }
        stages.play(all_pairs(&finalists))?;
        let model = stages.model(size, sketch);
        let (scores, mix) = (model.scores(), mix(&finalists, &model));
        let order = by_rank(&scores);
        let (strong, rest) = order.split_at(field.strong_count());
        let threshold = (scores[strong[strong.len() - 1]].estimate + scores[rest[0]].estimate) / 2.0;
        let chances: Vec<f64> = scores.iter().map(|score| chance_above(score, threshold)).collect();
        let against_strong = (0..size).map(|own| model.score_against_strong(own, strong, &chances)).collect();
        finalists.retain(|&own| model.could_match(own, &mix));
        Some(Self { field, matchups: stages.matchups, order, scores, against_strong, mix, contenders: finalists })
    }
}

pub fn pair_of(own: usize, other: usize) -> Pair {
    [own.min(other), own.max(other)]
}

fn by_rank(scores: &[Interval]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.order_by(|&a, &b| scores[b].estimate.total_cmp(&scores[a].estimate));
    order
}

fn all_pairs(sets: &[usize]) -> Vec<Pair> {
    (0..sets.len()).flat_map(|later| sets[..later].iter().map(move |&it| pair_of(it, sets[later]))).collect()
}

/// Gives each matchup to the Pokémon that would gain most from one more, against an opponent that tells much of both.
fn doubtful_pairs(field: Field, stage: usize, model: &Model<'_>) -> BTreeSet<Pair> {
    let scores = model.scores();
    let threshold = scores[by_rank(&scores)[field.strong_count() - 1]].estimate;
    let doubt = |score: &Interval| score.half_width() * if score.high >= threshold { STRONG_WEIGHT } else { 1.0 };
    let (mut needs, mut pairs): (Vec<f64>, _) = (scores.iter().map(doubt).collect(), BTreeSet::new());
    for turn in 0..field.size {
        let own = (0..field.size).max_by(|&a, &b| needs[a].total_cmp(&needs[b])).unwrap_or_default();
        let is_new = |&other: &usize| {
            other != own && !model.met[own].contains_key(&other) && !pairs.contains(&pair_of(own, other))
        };
        let unmet: Vec<usize> = (0..field.size).filter(is_new).collect();
        let drawn =
            (0..DRAWN).filter_map(|it| unmet.get(field.draw.lot([2 + stage, turn, it]) as usize % unmet.len().max(1)));
        let worth = |other: usize| model.information(own, other) * (needs[own] + needs[other]);
        match drawn.copied().max_by(|&a, &b| worth(a).total_cmp(&worth(b))) {
            Some(other) => {
                pairs.insert(pair_of(own, other));
                [own, other].into_iter().for_each(|set| needs[set] *= 1.0 - 1.0 / (model.met[set].len() + 1) as f64);
            }
            None => needs[own] = 0.0,
        }
    }
    pairs
}

/// Returns the shares in which no finalist does better than even. All their matchups have been played.
fn mix(finalists: &[usize], model: &Model<'_>) -> BTreeMap<usize, f64> {
    let row = |&own: &usize| finalists.iter().map(move |&other| model.expected(own, other));
    let payoffs: Vec<f64> = finalists.iter().flat_map(row).collect();
    let [rows, _] = Matrix { payoffs: &payoffs, columns: finalists.len() }.simultaneous().mixes;
    rows.into_iter().map(|(row, share)| (finalists[row], share)).collect()
}

fn challengers(finalists: &[usize], model: &Model<'_>) -> Vec<usize> {
    let mix = mix(finalists, model);
    let promise = |own: usize| mix.iter().map(|(&other, share)| share * model.expected(own, other)).sum::<f64>();
    let others = (0..model.met.len()).filter(|own| !finalists.contains(own));
    let mut promising: Vec<(f64, usize)> =
        others.map(|own| (promise(own), own)).filter(|it| it.0 >= PROMISING).collect();
    promising.order_by(|a, b| b.0.total_cmp(&a.0));
    promising.into_iter().take(CHALLENGERS).map(|(_, own)| own).collect()
}
