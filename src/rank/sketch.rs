//! A sketch is a rough look at every pair of a roster: a few quick battles with each side's most promising attacks.
//!
//! It is no result. It only tells the model what types and stats would lead one to expect of a matchup that is not played.

use std::sync::Arc;

use rayon::prelude::*;

use crate::dex::{Category, Effectiveness, Stat};
use crate::engine::Engine;
use crate::files::Cancel;
use crate::player;
use crate::rules::League;
use crate::scenario::policy::Play;
use crate::scenario::{Build, MoveChoice, Pairing, Scenario};
use crate::sorting::SortOnce;
use crate::tally::{Record, Records};

const ATTACKS: usize = 2;
const BATTLES: u64 = 6;

/// Each Pokémon has its lead over each earlier one, from -1 to 1.
pub struct Sketch(pub Vec<Vec<f32>>);

/// A contender is a set without its moves, and the attacks that it can simply repeat.
struct Contender {
    bare: Build,
    attacks: Vec<MoveChoice>,
}

impl Sketch {
    /// Returns `None` if the job is stopped first.
    pub fn new(scenario: &Scenario, seed: u64, cancel: Cancel<'_>) -> Option<Self> {
        let all: Vec<Contender> = scenario.lineups.builds().into_iter().map(|build| Contender::new(build)).collect();
        let row = |own: usize| {
            let leads = all[..own].iter().map(|other| lead(&all[own], other, &scenario.league, seed));
            cancel.check().ok().map(|()| leads.collect())
        };
        (0..all.len()).into_par_iter().with_max_len(1).map(row).collect::<Option<_>>().map(Self)
    }

    pub fn lead(&self, own: usize, other: usize) -> f64 {
        f64::from(if other < own { self.0[own][other] } else { -self.0[other][own] })
    }
}

impl Contender {
    fn new(build: &Build) -> Self {
        let is_simple = |it: &&MoveChoice| it.data.is_attack() && it.data.modifiers.is_empty();
        let mut attacks: Vec<MoveChoice> = build.moves.iter().filter(is_simple).cloned().collect();
        attacks.extend(build.moves.first().filter(|_| attacks.is_empty()).cloned());
        let bare =
            Build { moves: Vec::new(), unplayed: Vec::new(), play: Play::default(), as_written: None, ..build.clone() };
        Self { bare, attacks }
    }

    fn against(&self, foe: &Self, league: &League) -> Arc<Build> {
        let mut rated: Vec<_> = self.attacks.iter().map(|it| (self.promise(it, foe, league), it)).collect();
        rated.order_by(|a, b| b.0.total_cmp(&a.0));
        let moves = rated.into_iter().take(ATTACKS).map(|(_, choice)| choice.clone()).collect();
        Arc::new(Build { moves, ..self.bare.clone() })
    }

    /// The guess is the games' and not the league's, since the battles then go by the real rules.
    fn promise(&self, MoveChoice { data, .. }: &MoveChoice, foe: &Self, league: &League) -> f64 {
        let (own, other) = (&self.bare.species, &foe.bare.species);
        let Effectiveness::Steps(steps) = league.dex.chart.against(data.kind, other.types) else { return 0.0 };
        let (attack, defence) =
            if data.category == Category::Physical { (Stat::Atk, Stat::Def) } else { (Stat::Spa, Stat::Spd) };
        let stats = (f64::from(own.base.get(attack)) / f64::from(other.base.get(defence).max(1))).sqrt();
        let bonus = (2.0 + f64::from(steps.max(0))) / (2.0 - f64::from(steps.min(0)));
        let stab = if own.types.contains(data.kind) { 1.3 } else { 1.0 };
        let power = f64::from(data.power) * f64::from(*data.hits.range().start());
        power * f64::from(data.accuracy.unwrap_or(100)) * stats * bonus * stab
    }
}

fn lead(own: &Contender, other: &Contender, league: &Arc<League>, seed: u64) -> f32 {
    let matchup = player::prepare(league, &Pairing::duel(&own.against(other, league), &other.against(own, league)));
    let mut records = Records::new(&matchup);
    Engine::General.record(&matchup, seed, 1..BATTLES + 1, &mut records);
    let full = matchup.fighters.iter().map(|it| it.profile.full_health).max().unwrap_or(1) as f32;
    let lead = |record: &Record| 0.2 * (record.result() as f32 - 1.0) + 0.8 * record.health_lead as f32 / full;
    records.battles.iter().map(lead).sum::<f32>() / BATTLES as f32
}
