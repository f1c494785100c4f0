//! The audit follows one status from its start to its end, for every fall of the dice.
//!
//! The engine plays a duel in which both Pokémon only Chill and neither can faint.
//! One is given the status before the first action, and after each action it has the relief of one hit.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::battle::{Canonicalizer, Dice, DuelState, Event, Fighter, Observer};
use crate::dex::{Condition, MoveData, Species, Stats};
use crate::error::Place;
use crate::exact::{Branches, Odds};
use crate::matchup::{Id, Matchup, Strength};
use crate::player;
use crate::rules::{Infliction, League, Measure};
use crate::scenario::policy::{Play, Policy};
use crate::scenario::{Build, MoveChoice, Pairing};
use crate::trainer::{self, Stepper};

/// A status is followed for this many turns at most: the 100 rounds after which a usual battle is stopped.
pub const MOST_TURNS: u16 = 300;
/// A probability below this cannot show in any figure.
const NEGLIGIBLE: f64 = 1e-12;
/// A state less likely than this is not followed. All of them together stay negligible.
const UNFOLLOWED: f64 = 1e-20;
/// The Pokémon are kept at this health and energy, which is more than one action can take.
const PLENTY: i32 = 1 << 24;
const HOLDER: Id = Id(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    pub status: Condition,
    pub source: Infliction,
    /// The holder has the relief of this much damage between two turns.
    pub hit: u16,
}

/// A figure is the value of a measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Is(f64),
    /// The status can outlast `MOST_TURNS`, so the figure counts only what came before.
    AtLeast(f64),
}

impl Figure {
    pub fn value(self) -> f64 {
        let (Self::Is(value) | Self::AtLeast(value)) = self;
        value
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EpisodeStats {
    /// These two distributions cover the episodes that end: the turns begun under the status, and the turns that it
    /// cost.
    pub turns: BTreeMap<u16, f64>,
    pub turns_lost: BTreeMap<u16, f64>,
    /// This distribution covers the episodes that outlast `MOST_TURNS`, by the turns lost until then.
    pub unfinished: BTreeMap<u16, f64>,
    /// Each entry is the probability of losing one turn, starting from the first.
    losses: Vec<f64>,
    round_damage: f64,
    actions_per_round: u16,
}

impl EpisodeStats {
    pub fn outlasts(&self) -> f64 {
        self.unfinished.values().fold(0.0, |sum, probability| sum + probability)
    }

    pub fn can_outlast(&self) -> bool {
        self.outlasts() > NEGLIGIBLE
    }

    pub fn figure(&self, measure: Measure) -> Figure {
        let total = if self.can_outlast() { Figure::AtLeast } else { Figure::Is };
        match measure {
            Measure::Turns => total(self.mean_turns()),
            Measure::TurnsLost => total(self.losses.iter().fold(0.0, |sum, loss| sum + loss)),
            Measure::FirstChance => Figure::Is(self.percent_lost(1)),
            Measure::Recovery => Figure::Is(self.recovery()),
            Measure::RoundDamage => Figure::Is(self.round_damage),
        }
    }

    fn mean_turns(&self) -> f64 {
        let unfinished = self.outlasts() * f64::from(MOST_TURNS);
        self.turns.iter().fold(unfinished, |sum, (&turns, probability)| sum + f64::from(turns) * probability)
    }

    fn percent_lost(&self, turn: u16) -> f64 {
        self.losses.get(usize::from(turn) - 1).map_or(0.0, |loss| loss * 100.0)
    }

    /// Returns the fall in the chance of losing a turn, over the mean number of rounds that the fall takes.
    fn recovery(&self) -> f64 {
        let rounds = self.mean_turns() / f64::from(self.actions_per_round);
        if rounds > 0.0 { (self.percent_lost(1) - self.percent_lost(MOST_TURNS)).max(0.0) / rounds } else { 0.0 }
    }
}

/// A turn cost is what one action cost the holder.
#[derive(Default)]
struct TurnCost {
    lost_turn: bool,
    damage: i32,
}

impl Observer for TurnCost {
    fn see(&mut self, event: Event, _: &[Fighter]) {
        match event {
            Event::TurnLost(HOLDER, _) => self.lost_turn = true,
            Event::Hurt { who: HOLDER, damage, .. } => self.damage += damage,
            _ => {}
        }
    }
}

/// Each live state is keyed with the turns lost on the way to it.
type Live = Odds<(DuelState, u16)>;

/// A trial is the duel in which statuses are followed.
pub struct Trial {
    matchup: Matchup,
}

/// Builds a Pokémon of no type, which is immune to nothing.
fn stand_in(name: &str, stat: u16, league: &League) -> Arc<Build> {
    let species = Species { name: name.into(), base: Stats([stat; 6]), ..Species::default() };
    Arc::new(Build {
        moves: league.dex.moves.get(MoveData::CHILL).map(MoveChoice::plain).into_iter().collect(),
        play: Play { policy: Policy::Random, ..Play::default() },
        ..Build::bare(&Arc::new(species), &Place::named("audit"))
    })
}

impl Trial {
    pub fn new(league: &Arc<League>) -> Self {
        let pairing = Pairing::duel(&stand_in("holder", 100, league), &stand_in("foe", 1, league));
        Self { matchup: player::prepare(league, &pairing) }
    }

    pub fn follow(&self, case: Case) -> EpisodeStats {
        let matchup = &self.matchup;
        let actions_per_round = matchup.league.rules.battle.actions_per_round.into();
        let mut follower = Follower {
            stepper: Stepper(matchup),
            canonicalizer: Canonicalizer::of(matchup),
            course: EpisodeStats { actions_per_round, ..EpisodeStats::default() },
            live: Live::default(),
            case,
        };
        let mut dice = Branches::new(matchup);
        follower.inflict(&mut dice);
        for turn in 1..=MOST_TURNS {
            follower.play_turn(turn, &mut dice);
        }
        for ((_, lost), probability) in follower.live {
            *follower.course.unfinished.entry(lost).or_default() += probability;
        }
        follower.course
    }
}

struct Follower<'m> {
    /// The stepper has every rare mechanism, since the duel is given more than its moves could bring about.
    stepper: Stepper<'m, true>,
    canonicalizer: Canonicalizer,
    case: Case,
    course: EpisodeStats,
    live: Live,
}

impl Follower<'_> {
    fn inflict(&mut self, dice: &mut Branches) {
        let strength = if self.case.source == Infliction::Strong { Strength::Strong } else { Strength::Weak };
        dice.follow(|dice| {
            let mut state = self.stepper.begin(&mut *dice);
            self.stepper.resume(&mut state, &mut *dice, (), |battle| battle.impose(HOLDER, self.case.status, strength));
            self.keep(state, 0, 0, dice.probability());
        });
    }

    fn play_turn(&mut self, turn: u16, dice: &mut Branches) {
        let mut loss = 0.0;
        for ((before, lost), reached) in std::mem::take(&mut self.live) {
            dice.follow(|dice| {
                let (mut state, mut cost) = (before, TurnCost::default());
                // Trait objects let the audit share the engine that is compiled for replays.
                self.stepper.resume(&mut state, dice as &mut dyn Dice, &mut cost as &mut dyn Observer, |battle| {
                    // Nobody faints, and a status is followed past a rule set's timeout.
                    let _ = trainer::play_action(battle);
                    battle.relieve(HOLDER, self.case.hit.into());
                });
                let probability = reached * dice.probability();
                loss += probability * f64::from(cost.lost_turn);
                if turn <= self.course.actions_per_round {
                    self.course.round_damage += probability * f64::from(cost.damage);
                }
                self.keep(state, turn, lost + u16::from(cost.lost_turn), probability);
            });
        }
        self.course.losses.push(loss);
        self.live.retain(|_, probability| *probability > UNFOLLOWED);
    }

    fn keep(&mut self, mut state: DuelState, turns: u16, lost: u16, probability: f64) {
        if state.fighters[HOLDER.index()].conditions.is_empty() {
            *self.course.turns.entry(turns).or_default() += probability;
            *self.course.turns_lost.entry(lost).or_default() += probability;
            return;
        }
        state.fighters.iter_mut().for_each(|fighter| (fighter.health, fighter.energy) = (PLENTY, PLENTY));
        self.canonicalizer.canonicalize(&mut state);
        *self.live.entry((state, lost)).or_default() += probability;
    }
}
