//! An arena is one battle of a matchup that a search can begin, play on, and take back, whatever its format.
//!
//! It is the search's only contact with the engine, so the rest of the search is compiled once.

use std::ops::ControlFlow::{Break, Continue};

use crate::battle::{self, Battle, Checkpoint, Layout, Position, Seeded, Stream, Task, Verdict};
use crate::matchup::Matchup;
use crate::network::Head;
use crate::scenario::MAX_SLOTS;
use crate::trainer;
use crate::trainer::searched::{Coach, Inputs, appraisal};

/// Reserves are a team's health and energy, each as a share of the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reserves {
    pub health: f32,
    pub energy: f32,
}

/// A stretch is an action, or a whole round where orders go by the round. A mark is a point to come back to.
#[derive(Clone, Copy)]
pub enum Mark {
    BeforeStretch,
    AfterStretch,
}

pub trait Arena {
    /// Begins a battle, in which each Pokémon has lost the share of its reserves that `handicap` gives.
    fn begin(&mut self, dice: Seeded, handicap: &mut dyn FnMut() -> Reserves);

    /// Returns the verdict if the stretch ends the battle.
    fn play_stretch(&mut self, coach: &mut dyn Coach) -> Option<Verdict>;

    fn mark(&mut self, mark: Mark);

    /// Goes back to a mark, with the dice as they were.
    fn rewind(&mut self, mark: Mark);

    fn actions(&self) -> u16;

    /// Lists the features of a team's prospects and returns their head, unless the team is out.
    fn appraise(&self, team: usize, inputs: &mut Inputs) -> Option<Head>;

    fn reserves(&self) -> [Reserves; MAX_SLOTS];
}

pub fn with_arena<T>(matchup: &Matchup, work: impl FnOnce(&mut dyn Arena) -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    battle::dispatch(matchup, Opening(&mut |arena| result = work.take().map(|work| work(arena))));
    result.expect("the task is run once")
}

struct Opening<'w>(&'w mut dyn FnMut(&mut dyn Arena));

impl Task for Opening<'_> {
    type Output = ();
    const HAS_COMMON_ENGINE: bool = false;

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) {
        let checkpoint = || Checkpoint::new(start.matchup, Stream::new(0, 0).dice(0));
        start.branch(Stream::new(0, 0).dice(0), (), |battle| {
            self.0(&mut Ring { battle, start: checkpoint(), marks: [checkpoint(), checkpoint()] });
        });
    }
}

struct Ring<'b, 'm, L: Layout, const RARE: bool> {
    battle: &'b mut Battle<'m, Seeded, (), L, RARE>,
    start: Checkpoint<Seeded>,
    marks: [Checkpoint<Seeded>; 2],
}

impl<L: Layout, const RARE: bool> Arena for Ring<'_, '_, L, RARE> {
    fn begin(&mut self, dice: Seeded, handicap: &mut dyn FnMut() -> Reserves) {
        self.start.dice = dice;
        self.battle.rewind(&self.start);
        for fighter in self.battle.position.state.fighters.as_mut() {
            let lost = handicap();
            fighter.health -= (fighter.health as f32 * lost.health) as i32;
            fighter.energy -= (fighter.energy as f32 * lost.energy) as i32;
        }
        self.battle.begin();
    }

    fn play_stretch(&mut self, coach: &mut dyn Coach) -> Option<Verdict> {
        loop {
            match trainer::answer_each_decision(self.battle, coach) {
                Break(outcome) => return Some(outcome.verdict),
                Continue(()) if self.battle.state.place == 0 || !self.battle.matchup.commits_rounds => return None,
                Continue(()) => {}
            }
        }
    }

    fn mark(&mut self, mark: Mark) {
        self.battle.save(&mut self.marks[mark as usize]);
    }

    fn rewind(&mut self, mark: Mark) {
        self.battle.rewind(&self.marks[mark as usize]);
    }

    fn actions(&self) -> u16 {
        self.battle.state.actions
    }

    fn appraise(&self, team: usize, inputs: &mut Inputs) -> Option<Head> {
        appraisal(self.battle, team as u8, inputs)
    }

    fn reserves(&self) -> [Reserves; MAX_SLOTS] {
        let mut reserves = [Reserves::default(); MAX_SLOTS];
        for (fighter, combatant) in self.battle.fighters().iter().zip(&self.battle.matchup.fighters) {
            if !fighter.is_out() {
                let (team, size) = (&mut reserves[usize::from(combatant.team)], combatant.allies.len() as i32);
                team.health += fighter.health as f32 / (size * combatant.profile.full_health) as f32;
                team.energy += fighter.energy as f32 / (size * combatant.profile.full_energy) as f32;
            }
        }
        reserves
    }
}
