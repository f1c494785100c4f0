//! The narrator says which of a spread move's targets a roll is for.
//! The roll's address gives the target's place among them.

use super::Narrator;
use crate::battle::{Fighter, PARTS_PER_MOVE, Purpose, Roll, Roller};
use crate::dex::Aim;
use crate::matchup::{Id, Ids, MoveIndex};

/// A spread is the move under way, if it has several targets.
#[derive(Clone, Copy)]
pub struct Spread {
    user: Id,
    targets: Ids,
}

impl Narrator<'_> {
    pub(super) fn spread_of(&self, user: Id, index: MoveIndex, fighters: &[Fighter]) -> Option<Spread> {
        let combatant = self.matchup.fighter(user);
        let others: Ids = self.on_field.iter().filter(|&who| who != user && !fighters[who.index()].is_out()).collect();
        let targets = match combatant.moves[usize::from(index)].data.aim {
            Aim::Foes => others.and(combatant.foes),
            Aim::Others => others,
            Aim::User | Aim::FoeSide | Aim::Ally | Aim::Foe => return None,
        };
        (targets.len() > 1).then_some(Spread { user, targets })
    }

    /// Returns ` against Gengar`, or nothing where the roll is not for one target of several.
    pub(super) fn against(&self, roller: Id, roll: Roll) -> String {
        use Purpose::{Accuracy, Charm, Crit, Dragged, Duration, FloorDie, Secondary, WhichStatus};
        let is_of_move = roll.part < Roller::apart(Id(0)).part
            && matches!(
                roll.purpose,
                Accuracy | Crit | Secondary | WhichStatus | Duration | Charm | FloorDie | Dragged
            );
        let spread = self.spread.filter(|spread| spread.user == roller && is_of_move);
        let target = spread.and_then(|spread| spread.targets.iter().nth((roll.part % PARTS_PER_MOVE) as usize));
        target.map(|target| format!(" against {}", self.name(target))).unwrap_or_default()
    }
}
