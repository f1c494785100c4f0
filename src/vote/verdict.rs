//! A verdict follows from where the intervals lie against the margin.

use crate::files::names::named_enum;
use crate::stats::Interval;

/// A verdict says what a proposal does to scores, at the slate's margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Some Pokémon's score over its matchups moves by more than the margin.
    Shifts,
    /// Single matchups move by more than the margin, and no Pokémon's whole score is shown to.
    ShiftsSomeMatchups,
    /// Every matchup stays inside the margin.
    Negligible,
    /// More battles are needed to tell.
    Inconclusive,
    /// No battle went differently, which is not the same as harmless.
    NotExercised,
    /// The proposal has no effect inside a battle.
    OutsideBattle,
    /// No battle went differently, though an order that strong play passes over would meet the change.
    NotWorthUsing,
}

/// Exercise says how near the battles came to a change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exercise {
    None,
    Available,
    Met,
}

named_enum! {
    /// A zone is where a whole interval lies against the margin.
    pub enum Zone { Shifted, Inside, Open }
}

impl Zone {
    pub fn of(delta: Interval, margin: f64) -> Self {
        if delta.low > margin || delta.high < -margin {
            Self::Shifted
        } else if delta.low >= -margin && delta.high <= margin {
            Self::Inside
        } else {
            Self::Open
        }
    }
}

impl Verdict {
    pub(super) fn of(sides: &[Zone], matchups: &[Zone], exercise: Exercise) -> Self {
        if exercise == Exercise::None {
            Self::NotExercised
        } else if exercise == Exercise::Available {
            Self::NotWorthUsing
        } else if sides.contains(&Zone::Shifted) {
            Self::Shifts
        } else if matchups.contains(&Zone::Shifted) {
            Self::ShiftsSomeMatchups
        } else if matchups.contains(&Zone::Open) {
            Self::Inconclusive
        } else {
            Self::Negligible
        }
    }
}

/// Returns the pairs a matchup that would settle the open intervals, were their estimates right: enough to show one
/// shift, or else to bring them all inside. Each comes with its pairs, and the half-width that the search's luck alone
/// would give it. It is `None` where an estimate sits on the margin itself, or that luck leaves it open.
pub(super) fn pairs_needed(open: impl Iterator<Item = (Interval, u64, f64)> + Clone, margin: f64) -> Option<u64> {
    // A noisy estimate that seems far from the margin promises too much, so no more room is counted on than half of it.
    let room = |delta: Interval| (delta.estimate.abs() - margin).abs().min(margin / 2.0);
    let needed = |(delta, pairs, luck): (Interval, u64, f64)| {
        let of_dice = |half_width: f64| (half_width * half_width - luck * luck).max(0.0).sqrt();
        pairs as f64 * (of_dice(delta.half_width()) / of_dice(room(delta))).powi(2)
    };
    let to_shift = open.clone().filter(|(delta, ..)| delta.estimate.abs() > margin).map(needed).min_by(f64::total_cmp);
    let needed = to_shift.or_else(|| open.map(needed).max_by(f64::total_cmp))?;
    (needed <= *crate::scenario::BATTLES.end() as f64).then(|| needed.ceil() as u64)
}
