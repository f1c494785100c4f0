//! A course says how a stretch of training goes, and a budget how much of it a level buys.
//!
//! The figures were tuned on matchups of the forty-set roster under `tcod` and `cap`. A change to any of them changes
//! every searched result, which `saved/release.rs` must then say.

use crate::matchup::Matchup;
use crate::scenario::PlayLevel;

/// A tuning holds the settings at one point of a course.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// These are the step sizes of the strategies and of the critic.
    pub rate: f32,
    pub critic_rate: f32,
    /// An order that is worse by this share of the score is given half as often.
    pub temperature: f32,
    /// This share of a battle's worth is the lead in health and energy, which guides a side whose fate is settled.
    pub margin: f32,
    /// Each action draws a side's prospects this far toward a timeout, so a winner hurries and a loser holds out.
    pub discount: f32,
    /// This share of orders is picked at random.
    pub exploration: f32,
    /// These shares of battles start with hurt Pokémon, and with a side that keeps to two orders for a while.
    pub handicaps: f32,
    pub habits: f32,
}

pub struct Course {
    first: Tuning,
    last: Tuning,
}

impl Course {
    /// Returns the tuning when this share of the course is done. What distorts the aim fades sooner than the rest.
    pub fn at(&self, done: f32) -> Tuning {
        let (Self { first, last }, left) = (self, 1.0 - done);
        let blend = |of: fn(&Tuning) -> f32, weight: f32| of(last) + (of(first) - of(last)) * weight;
        Tuning {
            rate: blend(|it| it.rate, left),
            critic_rate: blend(|it| it.critic_rate, left),
            temperature: blend(|it| it.temperature, left * left),
            margin: blend(|it| it.margin, left * left),
            discount: blend(|it| it.discount, left * left),
            exploration: blend(|it| it.exploration, left),
            handicaps: blend(|it| it.handicaps, left),
            habits: blend(|it| it.habits, left),
        }
    }
}

const FRESH: Tuning = Tuning {
    rate: 0.1,
    critic_rate: 0.03,
    temperature: 0.015,
    margin: 0.5,
    discount: 0.01,
    exploration: 0.04,
    handicaps: 0.4,
    habits: 0.15,
};
const ROUGH: Tuning = Tuning {
    rate: 0.08,
    critic_rate: 0.024,
    temperature: 0.008,
    margin: 0.3,
    exploration: 0.03,
    handicaps: 0.3,
    ..FRESH
};
const SETTLED: Tuning = Tuning {
    rate: 0.0,
    critic_rate: 0.003,
    temperature: 0.001,
    margin: 0.04,
    discount: 0.002,
    exploration: 0.01,
    handicaps: 0.1,
    habits: 0.04,
};
/// A reply has only to beat one strategy from the real start.
const REPLIED: Tuning = Tuning { critic_rate: 0.0, margin: 0.02, handicaps: 0.0, habits: 0.0, ..SETTLED };

/// Self-play opens from nothing, and then settles on the score itself.
pub const OPENING: Course = Course { first: FRESH, last: ROUGH };
pub const SETTLING: Course = Course { first: ROUGH, last: SETTLED };
/// Settled strategies are stirred enough to meet a reply or a changed rule, and settle again.
pub const MENDING: Course =
    Course { first: Tuning { temperature: 0.005, margin: 0.1, discount: 0.002, ..ROUGH }, last: SETTLED };
/// One kind of reply looks for better tactics near the side's own strategy.
pub const OUTPLAYING: Course =
    Course { first: Tuning { margin: 0.2, discount: 0.002, handicaps: 0.0, habits: 0.0, ..FRESH }, last: REPLIED };
/// The other starts afresh and first learns to hold out, since no single order leads from attacking to stalling.
pub const OUTLASTING: Course = Course {
    first: Tuning { temperature: 0.005, margin: 0.02, discount: 0.06, handicaps: 0.1, habits: 0.0, ..FRESH },
    last: Tuning { discount: 0.01, ..REPLIED },
};

/// Work is counted in actions played and networks evaluated, never by the clock. A million take about 0.3 s.
#[derive(Clone, Copy)]
pub struct Budget {
    pub opening: u64,
    /// A matchup that one side nearly always wins needs less to settle.
    pub settling: u64,
    pub settling_lopsided: u64,
    pub mending: u64,
    pub adapting: u64,
    pub reply: u64,
    /// A trial plays at most about this many actions.
    pub trial: u64,
    /// No mending is begun that would take the whole search beyond this.
    pub most: u64,
    /// A reply that gains less than this share of the score calls for no mending.
    pub tolerance: f32,
}

const STRONG: Budget = Budget {
    opening: 160_000,
    settling: 320_000,
    settling_lopsided: 70_000,
    mending: 300_000,
    adapting: 100_000,
    reply: 60_000,
    trial: 8_000,
    most: 2_600_000,
    tolerance: 0.10,
};
const THOROUGH: Budget = Budget {
    opening: 700_000,
    settling: 1_900_000,
    settling_lopsided: 700_000,
    mending: 1_000_000,
    adapting: 900_000,
    reply: 200_000,
    trial: 30_000,
    most: 5_800_000,
    tolerance: 0.03,
};
/// The work grows with the pairs of Pokémon that can meet, up to this many times that of a duel.
const MOST_DUELS: u64 = 48;

impl Budget {
    pub fn of(level: PlayLevel, matchup: &Matchup) -> Self {
        let duel = if level == PlayLevel::Thorough { THOROUGH } else { STRONG };
        let fighters = matchup.fighters.len() as u64;
        let duels = (fighters * (fighters - 1) * 2 / 3).min(MOST_DUELS);
        let scaled = |work: u64| work * duels;
        Self {
            opening: scaled(duel.opening),
            settling: scaled(duel.settling),
            settling_lopsided: scaled(duel.settling_lopsided),
            mending: scaled(duel.mending),
            adapting: scaled(duel.adapting),
            reply: scaled(duel.reply),
            trial: duel.trial * fighters / 2,
            most: scaled(duel.most),
            tolerance: duel.tolerance,
        }
    }
}
