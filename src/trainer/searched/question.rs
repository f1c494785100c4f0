//! A question is one choice that a strategy has to make, in the terms that its network knows.

use std::ops::Range;

use super::view::Topic;
use crate::matchup::{Kind, Order, SubstitutionIndex};
use crate::network::{Feature, Head, Input, Merits, Network, halved};

/// Inputs are a list of features. It keeps its room, so that a view can write many with one check of it.
#[derive(Default)]
pub struct Inputs {
    room: Vec<Input>,
    count: usize,
}

impl Inputs {
    /// Lets `write` fill at most so many more places, and keeps as many as it returns.
    #[inline(always)]
    pub fn add(&mut self, most: usize, write: impl FnOnce(&mut [Input]) -> usize) {
        if self.room.len() < self.count + most {
            self.room.resize(self.count + most, Input { feature: Feature(0), value: 0.0 });
        }
        self.count += write(&mut self.room[self.count..]);
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }
}

impl std::ops::Deref for Inputs {
    type Target = [Input];

    #[inline(always)]
    fn deref(&self) -> &[Input] {
        &self.room[..self.count]
    }
}

/// The best answer has this many shares of a mix. One that is this many halvings rarer is left out, as a likely slip.
const SHARES: f32 = 100.0;
const MOST_HALVINGS: f32 = 4.0;
const UNKNOWN: f32 = -1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// An idle order keeps a Pokémon in, or declares no substitution.
    Order(Order),
    /// This stands for the trigger of a run of substitutions, or for one of them.
    Substitution(SubstitutionIndex),
}

/// An output is what a head is for. A number is a place in a list that does not depend on the rules.
#[derive(Clone, Copy)]
pub enum Output {
    Value,
    Pass,
    ComeIn,
    Move(usize),
    Trigger(usize),
    Substitute(usize),
}

impl Output {
    /// Each pair of kinds has heads of its own.
    #[inline(always)]
    pub fn head(self, [of, against]: [Kind; 2], kinds: usize) -> Head {
        let slot = match self {
            Self::Value => 0,
            Self::Pass => 1,
            Self::ComeIn => 2,
            Self::Move(number) => 3 + 3 * number,
            Self::Trigger(number) => 4 + 3 * number,
            Self::Substitute(number) => 5 + 3 * number,
        };
        Head(((slot * kinds + usize::from(of.0)) * kinds + usize::from(against.0)) as u32)
    }
}

/// A panel is the part of a question that has one Pokémon in focus.
#[derive(Clone)]
pub struct Panel {
    pub inputs: Range<usize>,
    pub answers: Range<usize>,
}

#[derive(Default)]
pub struct Question {
    pub topic: Topic,
    pub panels: Vec<Panel>,
    pub inputs: Inputs,
    pub answers: Vec<Answer>,
    /// Each answer has its head, and the merit that it starts from.
    pub heads: Vec<Head>,
    pub priors: Vec<f32>,
}

/// A scratch is the room in which questions are weighed, one after another.
#[derive(Default)]
pub struct Scratch {
    pub merits: Merits,
    mix: Vec<u32>,
}

impl Answer {
    #[inline(always)]
    pub fn order(self) -> Order {
        if let Self::Order(order) = self { order } else { Order::default() }
    }

    pub fn substitution(self) -> Option<SubstitutionIndex> {
        if let Self::Substitution(index) = self { Some(index) } else { None }
    }
}

impl Question {
    #[inline(always)]
    pub fn reset(&mut self, topic: Topic) {
        self.topic = topic;
        self.panels.clear();
        self.inputs.clear();
        self.answers.clear();
        self.heads.clear();
        self.priors.clear();
    }

    #[inline(always)]
    pub fn offer(&mut self, answer: Answer, head: Head, prior: f32) {
        self.answers.push(answer);
        self.heads.push(head);
        self.priors.push(prior);
    }

    /// Makes a panel of the inputs and answers since the last one.
    #[inline(always)]
    pub fn close_panel(&mut self) {
        let (inputs, answers) = self.panels.last().map_or((0, 0), |last| (last.inputs.end, last.answers.end));
        self.panels.push(Panel { inputs: inputs..self.inputs.len(), answers: answers..self.answers.len() });
    }

    #[inline(always)]
    pub fn of_panel(&self, panel: &Panel) -> (&[Input], &[Head]) {
        (&self.inputs[panel.inputs.clone()], &self.heads[panel.answers.clone()])
    }

    /// Puts each answer's merit in a list.
    #[inline(always)]
    pub fn weigh(&self, network: &Network, merits: &mut Merits) {
        merits.clear();
        merits.extend_from_slice(&self.priors);
        for panel in &self.panels {
            let (inputs, heads) = self.of_panel(panel);
            network.evaluate(inputs, heads, &mut merits[panel.answers.clone()]);
        }
    }

    /// Returns the mix that a finished strategy plays, in whole shares.
    pub fn mix<'s>(&self, network: &Network, Scratch { merits, mix }: &'s mut Scratch) -> &'s [u32] {
        let mut best = f32::MIN;
        self.weigh(network, merits);
        for (place, (merit, &head)) in merits.iter_mut().zip(&self.heads).enumerate() {
            // Other rules can allow answers that the strategy has never weighed. Among those it takes the first.
            *merit = if network.knows(head) { *merit } else { UNKNOWN * (1 + place) as f32 };
            best = if *merit > best { *merit } else { best };
        }
        let share = |merit: f32| if best - merit > MOST_HALVINGS { 0 } else { (halved(best - merit) * SHARES) as u32 };
        mix.clear();
        mix.extend(merits.iter().map(|&merit| share(merit)));
        mix
    }
}
