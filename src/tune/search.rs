//! The search tries a coarse grid, and then closes in on the best point by ever smaller steps along each dial.

use std::collections::BTreeMap;

use super::{Dial, Reading};
use crate::sorting::SortOnce;

/// A change through a whole range must narrow the spread of scores by this many points to be worth making.
const PRICE_OF_CHANGE: f64 = 2.0;

/// A point has a setting of each dial, by its place.
pub type Point = Vec<usize>;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub point: Point,
    pub size: f64,
    pub readings: Vec<Reading>,
}

impl Candidate {
    pub fn meets_every_aim(&self) -> bool {
        self.readings.iter().all(|reading| reading.is_met != Some(false))
    }

    pub fn only_just_meets(&self) -> bool {
        self.meets_every_aim() && self.readings.iter().any(|reading| reading.strain > 0.0)
    }

    /// The aims come first, and then the smallest change.
    fn merit(&self) -> [f64; 2] {
        let spread: f64 = self.readings.iter().filter(|it| it.is_met.is_none()).map(|it| it.value).sum();
        [self.readings.iter().map(|it| it.strain).sum(), spread + PRICE_OF_CHANGE * self.size]
    }

    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        let ([own_strain, own_cost], [strain, cost]) = (self.merit(), other.merit());
        own_strain.total_cmp(&strain).then(own_cost.total_cmp(&cost))
    }

    /// Once measured again, an aim that is met at all is met well enough.
    pub fn confirmed(mut self) -> Self {
        let is_met = self.meets_every_aim();
        self.readings.iter_mut().for_each(|it| it.strain = if is_met { 0.0 } else { it.strain });
        self
    }

    /// Says whether this does at least as well as another on every aim, and better on one or by being smaller.
    pub fn outdoes(&self, other: &Self) -> bool {
        let pairs = || self.readings.iter().map(Reading::shortfall).zip(other.readings.iter().map(Reading::shortfall));
        pairs().all(|(own, other)| own <= other) && (pairs().any(|(own, other)| own < other) || self.size < other.size)
    }
}

/// An effort says how many points may be tried: a whole grid, a coarse one, and in all.
#[derive(Clone, Copy)]
pub struct Limits {
    pub whole_grid: usize,
    pub coarse_grid: usize,
    pub most: usize,
}

/// Measures a point, which is `Some(None)` where the rules forbid it, and `None` if the job is stopped.
pub type Measure<'m> = dyn FnMut(&Point) -> Option<Option<Candidate>> + 'm;

struct Search<'s, 'm> {
    tried: BTreeMap<Point, Option<Candidate>>,
    measure: &'s mut Measure<'m>,
}

/// Returns every point that was tried, the best first.
pub fn search(dials: &[Dial], limits: Limits, measure: &mut Measure<'_>) -> Option<Vec<Candidate>> {
    let (mut search, levels) = (Search { tried: BTreeMap::new(), measure }, levels(dials, limits));
    search.try_each([dials.iter().map(|dial| dial.present).collect()].into_iter().chain(grid(dials, levels)))?;
    let mut strides: Vec<usize> =
        dials.iter().map(|dial| (dial.settings.len() - 1).div_ceil(2 * (levels - 1))).collect();
    while strides.iter().any(|&stride| stride > 0) && search.tried.len() < limits.most {
        let best = search.best()?;
        search.try_each(neighbours(&best, dials, &strides))?;
        if search.best()? == best {
            strides.iter_mut().for_each(|stride| *stride = if *stride > 1 { stride.div_ceil(2) } else { 0 });
        }
    }
    let mut tried: Vec<Candidate> = search.tried.into_values().flatten().collect();
    tried.order_by(Candidate::compare);
    Some(tried)
}

impl Search<'_, '_> {
    fn try_each(&mut self, points: impl IntoIterator<Item = Point>) -> Option<()> {
        for point in points {
            if !self.tried.contains_key(&point) {
                let candidate = (self.measure)(&point)?;
                self.tried.insert(point, candidate);
            }
        }
        Some(())
    }

    fn best(&self) -> Option<Point> {
        self.tried.values().flatten().min_by(|a, b| a.compare(b)).map(|best| best.point.clone())
    }
}

/// Returns how many settings of each dial the first grid has.
fn levels(dials: &[Dial], limits: Limits) -> usize {
    let size = |levels: usize| dials.iter().map(|dial| dial.settings.len().min(levels) as u64).product::<u64>();
    let longest = dials.iter().map(|dial| dial.settings.len()).max().unwrap_or(0).max(2);
    let coarse = (2..=longest).take_while(|&levels| size(levels) <= limits.coarse_grid as u64).last();
    if size(longest) <= limits.whole_grid as u64 { longest } else { coarse.unwrap_or(2) }
}

fn grid(dials: &[Dial], levels: usize) -> Vec<Point> {
    dials.iter().fold(vec![Point::new()], |points, dial| {
        let (last, gaps) = (dial.settings.len() - 1, (dial.settings.len().min(levels) - 1).max(1));
        let extended = |point: Point| (0..=gaps).map(move |level| [&point[..], &[last * level / gaps]].concat());
        points.into_iter().flat_map(extended).collect()
    })
}

/// Lists a step either way on each dial, and each dial put back as it is now.
fn neighbours(point: &Point, dials: &[Dial], strides: &[usize]) -> Vec<Point> {
    let of_dial = |(place, (dial, &stride)): (usize, (&Dial, &usize))| {
        let settings =
            [point[place].saturating_sub(stride), (point[place] + stride).min(dial.settings.len() - 1), dial.present];
        settings.map(|setting| [&point[..place], &[setting], &point[place + 1..]].concat())
    };
    dials.iter().zip(strides).enumerate().flat_map(of_dial).collect()
}
