//! A move's or an ability's worth is what a Pokémon loses without it, once both sides have searched anew.
//!
//! This is restricted play (Jaffe and others, 2012). It is measured for the best Pokémon, on opponents drawn by lot.

use std::sync::Arc;

use super::counts::{Asset, Fixture, Played};
use super::survey::Survey;
use super::{Source, usage};
use crate::scenario::{Build, Draw, Opponents, Pair};
use crate::stats::{Confidence, Interval, Mean};

const POKEMON: usize = 8;
const OPPONENTS: usize = 12;
/// A Pokémon is tried without each of its so many most used moves that have this share of its uses.
const MOVES: usize = 2;
const LEAST_SHARE: f64 = 0.1;
/// An opponent that was not drawn is taken to be able to differ from the rest by this much.
const REACH: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Reliance {
    pub pokemon: String,
    pub asset: Asset,
    /// A move has this share of the Pokémon's uses.
    pub share: Option<f64>,
    pub opponents: usize,
    pub loss: Mean,
}

impl Reliance {
    pub fn interval(&self) -> Interval {
        self.loss.interval(Confidence::ninety_five()).within(-1.0, 1.0)
    }
}

/// A trial is one Pokémon without one asset, with its matchups as they went when it had it.
struct Trial<'p> {
    set: usize,
    asset: Asset,
    share: Option<f64>,
    matchups: Vec<(Pair, &'p Played)>,
}

pub fn measure(sets: &[&Arc<Build>], survey: &Survey, source: &mut Source<'_>) -> Option<Vec<Reliance>> {
    let best = survey.order.iter().copied().take(POKEMON.min(survey.field.strong_count()));
    let best: Vec<usize> = best.filter(|&set| sets[set].play.policy.is_derived()).collect();
    let mut pairs = Draw { opponents: Opponents::Some(OPPONENTS), ..survey.field.draw }.pairs(sets.len());
    pairs.retain(|pair| pair.iter().any(|set| best.contains(set)));
    let as_they_are = source(&pairs.iter().map(|&pair| Fixture::plain(pair)).collect::<Vec<_>>())?;
    let (shares, mut trials) = (usage::shares(sets, survey), Vec::new());
    for &set in &best {
        let own = pairs.iter().copied().zip(&as_they_are).filter(|(pair, _)| pair.contains(&set));
        let trial = |(asset, share)| Trial { set, asset, share, matchups: own.clone().collect() };
        trials.extend(assets(sets[set], &shares[set]).map(trial));
    }
    let fixtures: Vec<Fixture> = trials.iter().flat_map(|trial| trial.fixtures(sets)).flatten().collect();
    let mut without = source(&fixtures)?.into_iter();
    Some(trials.iter().map(|trial| trial.reliance(sets, &mut without)).collect())
}

fn assets<'b>(build: &'b Build, shares: &'b usage::Shares) -> impl Iterator<Item = (Asset, Option<f64>)> + 'b {
    let can_go = |label: &str| build.moves.len() > 1 && build.moves.iter().any(|choice| *choice.label == *label);
    let moves = shares.iter().filter(move |(label, share)| *share >= LEAST_SHARE && can_go(label)).take(MOVES);
    let abilities = build.abilities.iter().filter(|entry| !entry.clauses.is_empty());
    let moves = moves.map(|(label, share)| (Asset::Move(label.clone()), Some(*share)));
    moves.chain(abilities.map(|entry| (Asset::Ability(entry.name.to_string()), None)))
}

impl Trial<'_> {
    /// A matchup in which the move was never used needs no second playing.
    fn fixtures(&self, sets: &[&Arc<Build>]) -> Vec<Option<Fixture>> {
        let is_it = |(pokemon, label, _): (&str, &str, f64)| {
            (pokemon, label) == (sets[self.set].label.as_str(), self.asset.name())
        };
        let fixture = |&(pair, played): &(Pair, &Played)| {
            let matters = matches!(self.asset, Asset::Ability(_)) || played.uses.means().any(is_it);
            matters.then(|| Fixture { pair, without: Some((self.set, self.asset.clone())) })
        };
        self.matchups.iter().map(fixture).collect()
    }

    /// Takes the results of its own fixtures from the front of `without`.
    fn reliance(&self, sets: &[&Arc<Build>], without: &mut impl Iterator<Item = Played>) -> Reliance {
        let loss = |(fixture, &(pair, with)): (Option<Fixture>, &(Pair, &Played))| {
            let lacking = fixture.and_then(|_| without.next());
            lacking.map_or(Mean::default(), |it| {
                with.score_of(self.set, pair).plus(it.score_of(self.set, pair).times(-1.0))
            })
        };
        let losses: Vec<Mean> = self.fixtures(sets).into_iter().zip(&self.matchups).map(loss).collect();
        let (count, unplayed) = (losses.len() as f64, 1.0 - losses.len() as f64 / (sets.len() - 1) as f64);
        let scatter = Mean::of(losses.iter().map(|loss| (loss.value, 1)), REACH);
        let variance = unplayed * scatter.variance * count / (count - 1.0).max(1.0);
        Reliance {
            pokemon: sets[self.set].label.to_string(),
            asset: self.asset.clone(),
            share: self.share,
            opponents: losses.len(),
            loss: Mean::average(losses).plus(Mean { value: 0.0, variance, step: unplayed * scatter.step }),
        }
    }
}
