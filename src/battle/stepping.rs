//! A duel played one action at a time from any state, for those who follow every outcome of the dice.

use std::ops::ControlFlow;

use super::*;
use crate::dex::Condition;
use crate::matchup::Strength;

pub enum Stepper<'m> {
    Common(Arena<'m, 2, false>),
    General(Arena<'m, 2, true>),
}

/// Sets a battle going at `$state`, evaluates `$step` on it, and leaves in `$state` what came of it.
macro_rules! step {
    ($stepper:expr, $state:expr, $dice:expr, $observer:expr, |$battle:ident| $step:expr) => {
        match $stepper {
            Stepper::Common(arena) => step!(@on arena, $state, $dice, $observer, $battle, $step),
            Stepper::General(arena) => step!(@on arena, $state, $dice, $observer, $battle, $step),
        }
    };
    (@on $arena:ident, $state:expr, $dice:expr, $observer:expr, $battle:ident, $step:expr) => {{
        let mut $battle = $arena.battle($state, $dice, $observer);
        $battle.note_speeds();
        let result = $step;
        $state = $battle.state;
        result
    }};
}

impl<'m> Stepper<'m> {
    /// The same engine as `dispatch` picks for a run. `None` is a matchup of more than two Pokémon.
    pub fn new(matchup: &'m Matchup) -> Option<Self> {
        match matchup.extent {
            Extent::CommonDuel => Some(Self::Common(Arena::new(matchup))),
            Extent::Duel => Some(Self::general(matchup)),
            Extent::Teams => None,
        }
    }

    /// With every rare mechanism, for a duel that is given more than its moves could bring about.
    pub fn general(matchup: &'m Matchup) -> Self {
        Self::General(Arena::new(matchup))
    }

    /// The state before the first action.
    pub fn begin(&self, dice: impl Dice) -> State<2> {
        let (Self::Common(Arena { start, .. }) | Self::General(Arena { start, .. })) = self;
        let mut state = *start;
        step!(self, state, dice, (), |battle| battle.begin());
        state
    }

    #[inline(always)]
    pub fn play_action(&self, state: &mut State<2>, dice: impl Dice, observer: impl Observer) -> ControlFlow<Outcome> {
        step!(self, *state, dice, observer, |battle| battle.play_action())
    }

    /// Inflicts a status between actions, as no Pokémon's move.
    pub fn inflict(&self, state: &mut State<2>, dice: impl Dice, who: Id, status: Condition, strength: Strength) {
        step!(self, *state, dice, (), |battle| battle.inflict(Roller::apart(who), who, status, strength));
    }

    /// Gives the relief of a foe's hit, and none of its harm.
    pub fn relieve(&self, state: &mut State<2>, dice: impl Dice, who: Id, damage: u16) {
        step!(self, *state, dice, (), |battle| battle.relieve(who, damage.into()));
    }
}
