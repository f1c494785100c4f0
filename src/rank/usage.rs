//! Usage says which moves each Pokémon and the whole league give their turns to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::survey::Survey;
use crate::dex::{Dex, MoveData};
use crate::scenario::Build;
use crate::sorting::SortOnce;

/// Each move comes with its share of a Pokémon's uses, the most used first.
pub type Shares = Vec<(String, f64)>;

#[derive(Clone, Debug, Default)]
pub struct MoveUsage {
    pub label: String,
    pub known_by: usize,
    pub used_by: usize,
    /// These are its mean shares of a Pokémon's uses, over the roster and over the strong.
    pub share: f64,
    pub share_among_strong: f64,
    /// No shortlist can have the move, so that its lack of use says nothing of its worth.
    pub is_untried: bool,
}

/// Returns each Pokémon's shares, in which every matchup weighs the same.
pub fn shares(sets: &[&Arc<Build>], survey: &Survey) -> Vec<Shares> {
    let mut totals = vec![BTreeMap::<&str, f64>::new(); sets.len()];
    for (pair, played) in &survey.matchups {
        for &set in pair {
            let own = || played.uses.means().filter(|it| it.0 == sets[set].label.as_str());
            let all: f64 = own().map(|it| it.2).sum();
            own().for_each(|(_, label, uses)| *totals[set].entry(label).or_default() += uses / all);
        }
    }
    let in_order = |totals: BTreeMap<&str, f64>| {
        let all: f64 = totals.values().sum();
        let mut shares: Shares = totals.into_iter().map(|(label, total)| (label.to_owned(), total / all)).collect();
        shares.order_by(|a, b| b.1.total_cmp(&a.1));
        shares
    };
    totals.into_iter().map(in_order).collect()
}

/// Lists every move that anyone knows or has used, the most used first.
pub fn of_league(sets: &[&Arc<Build>], survey: &Survey, shares: &[Shares], dex: &Dex) -> Vec<MoveUsage> {
    let (mut moves, strong) = (BTreeMap::<&str, MoveUsage>::new(), survey.field.strong_count());
    for (rank, &set) in survey.order.iter().enumerate() {
        for choice in sets[set].moves.iter().filter(|choice| *choice.label != *MoveData::CHILL) {
            let usage = moves.entry(&choice.label).or_default();
            let is_untried = sets[set].needs_shortlist() && !choice.data.suits_a_shortlist(dex);
            (usage.known_by, usage.is_untried) = (usage.known_by + 1, usage.is_untried || is_untried);
        }
        for (label, share) in &shares[set] {
            let usage = moves.entry(label).or_default();
            usage.used_by += 1;
            usage.share += share / sets.len() as f64;
            usage.share_among_strong += if rank < strong { share / strong as f64 } else { 0.0 };
        }
    }
    let named = |(label, usage): (&str, MoveUsage)| MoveUsage {
        label: label.to_owned(),
        is_untried: usage.is_untried && usage.used_by == 0,
        ..usage
    };
    let mut moves: Vec<MoveUsage> = moves.into_iter().map(named).collect();
    moves.order_by(|a, b| b.share.total_cmp(&a.share).then(b.known_by.cmp(&a.known_by)));
    moves
}
