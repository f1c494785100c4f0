//! A learner plays battles in the strategies' place. At some questions it takes the stretch back and tries other answers,
//! and the critic says what each was worth.

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::Overseer;
use super::arena::{Arena, Mark, Reserves};
use super::course::{Course, Tuning};
use super::critic::Critic;
use super::probe::Probe;
use super::trial::{self, Lots, place_in};
use crate::battle::{Stream, Verdict, mix};
use crate::matchup::Matchup;
use crate::network::{Descent, Network, softmax};
use crate::scenario::MAX_SLOTS;
use crate::trainer::searched::{Answer, Asking, Coach, Question, Scratch, Topic};

/// A duel probes this share of its questions. Larger battles have more in a stretch, and probe fewer.
const PROBED: f32 = 0.3;
const OTHER_ANSWERS: usize = 2;
/// Each new probe is followed by one of the last so many, which teaches again without a battle.
const KEPT_PROBES: usize = 256;
/// An order that is given less often than this leads a battle off its course.
const USUAL_SHARE: f32 = 0.3;
/// A trigger is worth nothing until its order has been learnt, so triggers are tried at random this much more often.
const TRIGGER_EXPLORATION: f32 = 5.0;
const MOST_HANDICAP: Reserves = Reserves { health: 0.8, energy: 0.95 };
const HABIT_ENDS: f32 = 0.15;
const SPARRING: f32 = 0.35;
const WORK_BETWEEN_REPORTS: u64 = 20_000;

#[derive(Clone)]
pub enum Seat {
    /// The team is played by the pupil with this number.
    Learning(usize),
    Fixed(Arc<Network>),
}

/// A habit has a team give mostly one order and sometimes another, which leads where no single random order would.
#[derive(Clone, Copy)]
struct Habit {
    team: usize,
    orders: [u32; 2],
    strength: f32,
}

/// A variation plays a stretch again with another answer to one of its questions.
#[derive(Clone, Copy)]
struct Variation {
    number: usize,
    answer: Answer,
    /// Orders that were given at the same time cannot have seen the change.
    is_simultaneous: bool,
}

pub struct Learner<'m> {
    matchup: &'m Matchup,
    pub pupils: Vec<Descent>,
    pub critic: Critic,
    /// Each team has its seat, which in some battles goes to one of its sparring partners.
    seats: Vec<Seat>,
    pub partners: Vec<(usize, Seat)>,
    partner: Option<usize>,
    pub work: u64,
    seed: u64,
    battles: u64,
    random: Pcg64Mcg,
    tuning: Tuning,
    habit: Option<Habit>,
    variation: Option<Variation>,
    lots: Lots,
    /// These are the answers of the stretch as it was really played.
    line: Vec<Answer>,
    is_off_course: bool,
    question: Question,
    scratch: Scratch,
    probes: Vec<Probe>,
    probes_made: usize,
}

impl<'m> Learner<'m> {
    pub fn new(matchup: &'m Matchup, pupils: Vec<Network>, critic: Network, seats: Vec<Seat>, seed: u64) -> Self {
        Self {
            matchup,
            pupils: pupils.into_iter().map(Descent::new).collect(),
            critic: Critic::new(critic, seats.len()),
            seats,
            partners: Vec::new(),
            partner: None,
            work: 0,
            seed,
            battles: 0,
            random: Pcg64Mcg::new(u128::from(mix(seed)) << 64),
            tuning: Tuning::default(),
            habit: None,
            variation: None,
            lots: Lots::default(),
            line: Vec::new(),
            is_off_course: false,
            question: Question::default(),
            scratch: Scratch::default(),
            probes: std::iter::repeat_with(Probe::default).take(KEPT_PROBES).collect(),
            probes_made: 0,
        }
    }

    /// Goes through a course, or returns `None` if the overseer stops it.
    pub fn train(&mut self, arena: &mut dyn Arena, course: &Course, work: u64, overseer: Overseer<'_>) -> Option<()> {
        let start = self.work;
        while self.work < start + work {
            let (pause, battles) = ((self.work + WORK_BETWEEN_REPORTS).min(start + work), self.battles);
            while self.work < pause {
                self.tuning = course.at((self.work - start) as f32 / work as f32);
                self.play(arena);
            }
            (overseer.0)(self.battles - battles).then_some(())?;
        }
        Some(())
    }

    fn uniform(&mut self) -> f32 {
        f32::from(self.random.random::<u16>()) / 65_536.0
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    fn stretch(&self) -> u8 {
        if self.matchup.commits_rounds { self.matchup.league.rules.battle.actions_per_round } else { 1 }
    }

    fn begin(&mut self, arena: &mut dyn Arena) {
        let spars = !self.partners.is_empty() && self.uniform() < SPARRING;
        self.partner = spars.then(|| self.below(self.partners.len()));
        self.habit = (self.uniform() < self.tuning.habits).then(|| Habit {
            team: self.below(self.seats.len()),
            orders: self.random.random(),
            strength: 0.4 + 0.6 * self.uniform(),
        });
        let most = if self.uniform() < self.tuning.handicaps { MOST_HANDICAP } else { Reserves::default() };
        let dice = Stream::new(self.seed, 0).dice(self.battles);
        arena.begin(dice, &mut || Reserves {
            health: most.health * self.uniform(),
            energy: most.energy * self.uniform(),
        });
    }

    fn play(&mut self, arena: &mut dyn Arena) {
        self.begin(arena);
        let verdict = loop {
            let (first_step, first_probe) = (self.critic.note(arena), self.probes_made);
            self.work += 2 * self.critic.judged_teams() as u64;
            if self.habit.is_some() && self.uniform() < HABIT_ENDS * f32::from(self.stretch()) {
                self.habit = None;
            }
            arena.mark(Mark::BeforeStretch);
            self.line.clear();
            let verdict = self.play_stretch(arena, None);
            if std::mem::take(&mut self.is_off_course) {
                self.critic.mark_off_course(first_step);
            }
            if self.probes_made > first_probe {
                self.study(arena, first_probe..self.probes_made, verdict);
            }
            if let Some(verdict) = verdict {
                break verdict;
            }
        };
        self.critic.learn(arena, verdict, &self.tuning, self.stretch());
        self.battles += 1;
    }

    fn play_stretch(&mut self, arena: &mut dyn Arena, variation: Option<Variation>) -> Option<Verdict> {
        let before = arena.actions();
        (self.variation, self.lots) = (variation, Lots::of(self.battles, before));
        let verdict = arena.play_stretch(self);
        // A round's orders come from forecasts, which play each action again.
        self.work += u64::from(arena.actions() - before) * if self.matchup.commits_rounds { 2 } else { 1 };
        verdict
    }

    fn worth(&mut self, arena: &dyn Arena, verdict: Option<Verdict>, team: usize) -> f32 {
        self.work += 1;
        self.critic.worth(arena, verdict, team, self.tuning.margin)
    }

    /// Follows up the probes of the stretch just played, and leaves the arena as it was.
    fn study(&mut self, arena: &mut dyn Arena, numbers: Range<usize>, verdict: Option<Verdict>) {
        let mut worths = [None; MAX_SLOTS];
        for place in numbers.clone().map(|number| number % KEPT_PROBES) {
            let Probe { team, picked, .. } = self.probes[place];
            let worth = *worths[team].get_or_insert_with(|| self.worth(arena, verdict, team));
            self.probes[place].tried.clear();
            self.probes[place].tried.push((picked, worth));
        }
        arena.mark(Mark::AfterStretch);
        for place in numbers.clone().map(|number| number % KEPT_PROBES) {
            self.try_other_answers(arena, place);
            self.teach(place);
        }
        arena.rewind(Mark::AfterStretch);
        for _ in numbers {
            let place = self.below(self.probes_made.min(KEPT_PROBES));
            let probe = &mut self.probes[place];
            probe.weigh(&mut self.pupils[probe.pupil]);
            self.teach(place);
        }
    }

    fn teach(&mut self, place: usize) {
        let probe = &self.probes[place];
        self.work += probe.question.panels.len() as u64;
        probe.teach(&mut self.pupils[probe.pupil], &self.tuning);
    }

    fn try_other_answers(&mut self, arena: &mut dyn Arena, place: usize) {
        let probe @ &Probe { number, team, picked, .. } = &self.probes[place];
        let is_simultaneous = !self.matchup.commits_rounds && probe.question.topic == Topic::Order;
        let mut weights: SmallVec<[f32; 32]> = (0..probe.shares.len()).map(|answer| probe.weight(answer)).collect();
        weights[picked] = 0.0;
        for _ in 0..OTHER_ANSWERS.min(weights.len() - 1) {
            let other = place_in(weights.iter().copied(), self.uniform() * weights.iter().sum::<f32>());
            weights[other] = 0.0;
            arena.rewind(Mark::BeforeStretch);
            let answer = self.probes[place].question.answers[other];
            let verdict = self.play_stretch(arena, Some(Variation { number, answer, is_simultaneous }));
            let worth = self.worth(arena, verdict, team);
            self.probes[place].tried.push((other, worth));
        }
    }

    fn pick(&mut self, asking: &Asking<'_>) -> Answer {
        let team = usize::from(self.matchup.fighter(asking.user).team);
        let partner = self.partner.map(|place| &self.partners[place]).filter(|(of, _)| *of == team);
        match partner.map_or(&self.seats[team], |(_, seat)| seat) {
            &Seat::Learning(pupil) => self.pick_as_pupil(asking, team, pupil),
            Seat::Fixed(network) => {
                asking.write(&mut self.question);
                self.work += self.question.panels.len() as u64;
                self.question.answers[trial::pick(&self.question, network, self.lots.draw(), &mut self.scratch)]
            }
        }
    }

    fn pick_as_pupil(&mut self, asking: &Asking<'_>, team: usize, pupil: usize) -> Answer {
        let probed = PROBED * 2.0 / self.matchup.fighters.len().min(6) as f32;
        let is_real = self.variation.is_none();
        let is_probed = is_real && (asking.topic == Topic::Substitute || self.uniform() < probed);
        let whim = if is_real { self.whim(team, asking.topic) } else { None };
        let place = self.probes_made % KEPT_PROBES;
        let (question, shares) = if is_probed {
            let probe = &mut self.probes[place];
            (probe.number, probe.team, probe.pupil) = (self.lots.asked, team, pupil);
            asking.write(&mut probe.question);
            probe.weigh(&mut self.pupils[pupil]);
            (&probe.question, &probe.shares)
        } else {
            asking.write(&mut self.question);
            self.question.weigh(&self.pupils[pupil].network, &mut self.scratch.merits);
            softmax(&mut self.scratch.merits);
            (&self.question, &self.scratch.merits)
        };
        let by_lot = || place_in(shares.iter().copied(), self.lots.draw());
        let picked = whim.map_or_else(by_lot, |number| number as usize % shares.len());
        let answer = question.answers[picked];
        self.is_off_course |= whim.is_some() && shares[picked] < USUAL_SHARE && matches!(answer, Answer::Order(_));
        self.work += question.panels.len() as u64;
        if is_probed {
            (self.probes[place].picked, self.probes_made) = (picked, self.probes_made + 1);
        }
        answer
    }

    /// Returns a number that picks the answer in the strategy's place, by habit or at random.
    fn whim(&mut self, team: usize, topic: Topic) -> Option<u32> {
        let is_trigger = matches!(topic, Topic::Trigger | Topic::KoTrigger);
        let exploration = self.tuning.exploration * if is_trigger { TRIGGER_EXPLORATION } else { 1.0 };
        let lot = self.uniform();
        match self.habit.filter(|habit| habit.team == team && topic == Topic::Order && lot < habit.strength) {
            Some(habit) => Some(habit.orders[usize::from(self.uniform() < USUAL_SHARE)]),
            None => (lot > 1.0 - exploration).then(|| self.random.random()),
        }
    }
}

impl Coach for Learner<'_> {
    fn answer(&mut self, asking: &Asking<'_>) -> Option<Answer> {
        let asked = self.lots.asked;
        let answer = match self.variation {
            Some(it) if asked == it.number => it.answer,
            Some(it) if asked < it.number || (it.is_simultaneous && asking.topic == Topic::Order) => self.line[asked],
            _ => self.pick(asking),
        };
        if self.variation.is_none() {
            self.line.push(answer);
        }
        self.lots.asked += 1;
        Some(answer)
    }
}
