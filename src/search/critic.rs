//! The critic learns what a position is worth, from how battles go on from it (temporal differences; Sutton, 1988).

use std::ops::Range;

use super::arena::{Arena, Reserves};
use super::course::Tuning;
use crate::battle::Verdict;
use crate::network::{Descent, Head, Network, logistic};
use crate::scenario::MAX_SLOTS;
use crate::trainer::searched::Inputs;

/// A position learns this share from the end of the battle, and the rest from the next position.
const TRACE: f32 = 0.5;
/// The first output is in log odds, and this factor gives it the range of the second.
const ODDS_SCALE: f32 = 4.0;
/// A lead is worth this much less for each action that it takes, so a side that cannot lose still gets on with it.
const LEAD_FADING: f32 = 0.03;
const SCORE_PULL: f32 = 3.0;
const LEAD_PULL: f32 = 1.5;

/// Prospects are a team's expected score, and its expected lead in reserves as the battle ends.
#[derive(Clone, Copy)]
struct Prospects {
    score: f32,
    lead: f32,
}

impl Prospects {
    const OUT: Self = Self { score: 0.0, lead: -0.5 };

    fn of_outputs([odds, lead]: [f32; 2]) -> Self {
        Self { score: logistic(odds * ODDS_SCALE), lead }
    }

    fn at_end(arena: &dyn Arena, verdict: Verdict, team: usize, teams: usize) -> Self {
        let left = arena.reserves().map(standing);
        let others = (left.iter().sum::<f32>() - left[team]) / (teams - 1) as f32;
        Self { score: verdict.score(team, teams), lead: left[team] - others }
    }

    fn worth(self, margin: f32) -> f32 {
        self.score + margin * (0.5 + self.lead - self.score)
    }
}

/// A team falls when either reserve runs out, so the scarcer one counts for more. Energy beyond half counts for nothing,
/// or a side that has won would stop to Chill.
fn standing(Reserves { health, energy }: Reserves) -> f32 {
    let energy = (2.0 * energy).min(1.0);
    if health > 0.0 { 2.0 * health * energy / (health + energy) } else { 0.0 }
}

/// A step is one team's position before a stretch of the battle under way.
struct Step {
    team: usize,
    inputs: Range<usize>,
    heads: [Head; 2],
    /// What followed a random order says nothing of this position.
    is_off_course: bool,
}

pub struct Critic {
    descent: Descent,
    teams: usize,
    steps: Vec<Step>,
    inputs: Inputs,
}

fn both_heads(Head(head): Head) -> [Head; 2] {
    [Head(2 * head), Head(2 * head + 1)]
}

impl Critic {
    pub fn new(network: Network, teams: usize) -> Self {
        Self { descent: Descent::steady(network), teams, steps: Vec::new(), inputs: Inputs::default() }
    }

    pub fn network(&self) -> &Network {
        &self.descent.network
    }

    /// Of two teams, one's prospects are the other's turned round.
    pub fn judged_teams(&self) -> usize {
        if self.teams == 2 { 1 } else { self.teams }
    }

    /// Returns what the arena's position, or the end that it has come to, is worth to a team.
    pub fn worth(&mut self, arena: &dyn Arena, verdict: Option<Verdict>, team: usize, margin: f32) -> f32 {
        if let Some(verdict) = verdict {
            return Prospects::at_end(arena, verdict, team, self.teams).worth(margin);
        }
        let (judged, first, mut outputs) = (team % self.judged_teams(), self.inputs.len(), [0.0; 2]);
        let prospects = arena.appraise(judged, &mut self.inputs).map_or(Prospects::OUT, |head| {
            self.descent.network.evaluate(&self.inputs[first..], &both_heads(head), &mut outputs);
            Prospects::of_outputs(outputs)
        });
        self.inputs.truncate(first);
        if team == judged { prospects.worth(margin) } else { 1.0 - prospects.worth(margin) }
    }

    /// Keeps the position before a stretch, and returns the place from which its steps stand.
    pub fn note(&mut self, arena: &dyn Arena) -> usize {
        let first_step = self.steps.len();
        for team in 0..self.judged_teams() {
            let first = self.inputs.len();
            if let Some(heads) = arena.appraise(team, &mut self.inputs).map(both_heads) {
                self.descent.admit(&self.inputs[first..], &heads);
                self.steps.push(Step { team, inputs: first..self.inputs.len(), heads, is_off_course: false });
            }
        }
        first_step
    }

    pub fn mark_off_course(&mut self, first_step: usize) {
        self.steps[first_step..].iter_mut().for_each(|step| step.is_off_course = true);
    }

    /// Goes back through a battle that has ended. Each stretch has so many actions.
    pub fn learn(&mut self, arena: &dyn Arena, verdict: Verdict, tuning: &Tuning, stretch: u8) {
        let (teams, discount) = (self.teams, tuning.discount * f32::from(stretch));
        let mut later: [_; MAX_SLOTS] = std::array::from_fn(|team| Prospects::at_end(arena, verdict, team, teams));
        for Step { team, inputs, heads, is_off_course } in self.steps.drain(..).rev() {
            let (inputs, later, mut outputs) = (&self.inputs[inputs], &mut later[team], [0.0; 2]);
            let hidden = self.descent.network.evaluate(inputs, &heads, &mut outputs);
            let now = Prospects::of_outputs(outputs);
            let score = later.score + discount * (1.0 / teams as f32 - later.score);
            let lead = later.lead * (1.0 - LEAD_FADING * f32::from(stretch));
            let errors = if is_off_course { [0.0; 2] } else { [score - now.score, lead - now.lead] };
            *later = Prospects { score: now.score + TRACE * errors[0], lead: now.lead + TRACE * errors[1] };
            self.descent.step(
                inputs,
                &hidden,
                &heads,
                &[SCORE_PULL * errors[0], LEAD_PULL * errors[1]],
                tuning.critic_rate,
            );
        }
        self.inputs.clear();
    }
}
