//! A vote over a whole league says which kinds of Pokémon gain, and whether more moves come into use.
//!
//! One Pokémon meets few opponents, and a kind meets many, so the kinds have the narrow intervals.

use std::collections::BTreeMap;

use super::averages::Averages;
use super::deltas::{Change, MoveUse};
use super::means::SampleMeans;
use super::verdict::Zone;
use crate::dex::{MoveData, Stat};
use crate::files::names::named_enum;
use crate::scenario::{Build, Sample};
use crate::sorting::SortOnce;
use crate::stats::{Confidence, Interval, Mean};

const FEWEST_MEMBERS: usize = 3;
/// A Pokémon relies on a move that makes up this share of its moves, under NO or under YES.
const RELIANCE: f64 = 0.2;
const SPEEDS: [(u16, &str); 3] = [(59, "under 60"), (89, "60 to 89"), (u16::MAX, "90 or more")];

named_enum! {
    pub enum Grouping { Type, Speed, Move }
}

/// A kind's delta is the mean change of its members' scores.
#[derive(Clone, Debug, PartialEq)]
pub struct KindDelta {
    pub grouping: Grouping,
    pub name: String,
    pub members: usize,
    pub delta: Interval,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeagueFindings {
    pub pokemon: usize,
    pub opponents: usize,
    /// The greatest gain comes first.
    pub kinds: Vec<KindDelta>,
    /// As many moves as this, used equally often, would be as varied as the league's.
    pub moves_in_use: Option<Change>,
}

/// These are the shares of one Pokémon's moves, under NO and under YES.
type Shares<'m> = BTreeMap<&'m str, [f64; 2]>;

impl LeagueFindings {
    pub fn new(
        sample: &Sample,
        averages: &Averages<'_>,
        moves: &[MoveUse],
        confidence: Confidence,
        margin: f64,
    ) -> Self {
        let shares = shares(moves);
        let mut groups = BTreeMap::<_, Vec<&str>>::new();
        for build in sample.sets.iter().filter(|build| averages.sides.contains_key(build.label.as_str())) {
            let label = build.label.as_str();
            kinds_of(build, shares.get(label)).for_each(|kind| groups.entry(kind).or_default().push(label));
        }
        groups.retain(|_, members| members.len() >= FEWEST_MEMBERS);
        let confidence = confidence.shared_among(groups.len());
        let kind = |((grouping, name), members): ((Grouping, String), Vec<&str>)| {
            let delta = change_of(&members, averages).interval(confidence).within(-1.0, 1.0);
            KindDelta { grouping, name, members: members.len(), delta, zone: Zone::of(delta, margin) }
        };
        let mut kinds: Vec<KindDelta> = groups.into_iter().map(kind).collect();
        kinds.order_by(|a, b| b.delta.estimate.total_cmp(&a.delta.estimate));
        let moves_in_use = moves_in_use(&shares.into_values().collect::<Vec<_>>(), averages.single_confidence());
        Self { pokemon: sample.sets.len(), opponents: sample.opponents(), kinds, moves_in_use }
    }

    pub fn is_sampled(&self) -> bool {
        self.opponents + 1 < self.pokemon
    }
}

fn shares(moves: &[MoveUse]) -> BTreeMap<&str, Shares<'_>> {
    let of_pokemon = |own: &'_ [MoveUse]| [0, 1].map(|side| own.iter().map(|it| it.means[side]).sum::<f64>().max(1e-9));
    let mut all = BTreeMap::<_, Shares<'_>>::new();
    for own in moves.chunk_by(|a, b| a.pokemon == b.pokemon) {
        let totals = of_pokemon(own);
        let shares = own.iter().map(|it| (&*it.label, [0, 1].map(|side| it.means[side] / totals[side])));
        all.insert(&*own[0].pokemon, shares.filter(|(label, _)| *label != MoveData::CHILL).collect());
    }
    all
}

fn kinds_of(build: &Build, shares: Option<&Shares<'_>>) -> impl Iterator<Item = (Grouping, String)> {
    let types = build.species.types.iter().map(|kind| (Grouping::Type, kind.to_string()));
    let speed = SPEEDS.into_iter().find(|(most, _)| build.species.base.get(Stat::Spe) <= *most);
    let relied_on = shares.into_iter().flatten().filter(|(_, [no, yes])| no.max(*yes) >= RELIANCE);
    let moves = relied_on.map(|(label, _)| (Grouping::Move, label.to_string()));
    types.chain(speed.map(|(_, words)| (Grouping::Speed, words.to_owned()))).chain(moves)
}

/// A matchup between two members cancels out. The choice of opponents is judged about zero, which errs on the wide side.
fn change_of(members: &[&str], averages: &Averages<'_>) -> Mean {
    let mut weights = BTreeMap::<_, (&SampleMeans, f64)>::new();
    for own in members.iter().map(|&label| &averages.sides[label]) {
        for &(means, sign) in own.iter().filter(|(means, _)| means.is_under_both()) {
            weights.entry(means.order).or_insert((means, 0.0)).1 += sign / (own.len() * members.len()) as f64;
        }
    }
    let part = |&(means, weight): &(&SampleMeans, f64)| {
        let variance = means.unplayed_share * means.delta.value.powi(2);
        let of_choice = Mean { value: 0.0, variance, step: means.unplayed_share * averages.usual_change };
        averages.allowing_for_shared_dice(means, means.delta).plus(of_choice).times(weight)
    };
    weights.values().map(part).fold(Mean::default(), Mean::plus)
}

/// The number is the inverse of Simpson's index, and its interval is by leaving out each Pokémon in turn.
fn moves_in_use(pokemon: &[Shares<'_>], confidence: Confidence) -> Option<Change> {
    let count = Some(pokemon.len() as f64).filter(|_| pokemon.len() >= FEWEST_MEMBERS)?;
    let mut totals = Shares::new();
    for (label, shares) in pokemon.iter().flatten() {
        totals.entry(label).or_default().iter_mut().zip(shares).for_each(|(total, share)| *total += share);
    }
    let without = |own: &Shares<'_>| {
        [0, 1].map(|side| {
            let left = totals.iter().map(|(label, total)| total[side] - own.get(label).map_or(0.0, |it| it[side]));
            left.clone().sum::<f64>().powi(2) / left.map(|it| it * it).sum::<f64>().max(1e-12)
        })
    };
    let [no, yes] = without(&Shares::new());
    let squares: f64 = pokemon.iter().map(without).map(|[before, after]| (after - before - (yes - no)).powi(2)).sum();
    let change = Mean { value: yes - no, variance: squares * (count - 1.0) / count, step: 0.0 };
    Some(Change { no, yes, delta: change.interval(confidence) })
}
