//! Stages change through moves and abilities, and decay at the end of a round.

use super::*;
use crate::dex::{Cover, Stages, Stat};
use crate::files::names::Named;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns the part of a change that the limits and Mist let through.
    pub(super) fn possible_change(&self, source: Id, target: Id, change: Stages) -> Stages {
        let (limit, stages) = (self.rules.stages.limit, self.fighter(target).stages);
        let is_misted = RARE && source != target && self.has_cover(target, Cover::Mist);
        let mut possible = Stages::default();
        for (stat, by) in change.changes().filter(|&(_, by)| by > 0 || !is_misted) {
            possible[stat] = (stages[stat] + by).clamp(-limit, limit) - stages[stat];
        }
        possible
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Returns whether any stage moved.
    pub(super) fn change_stages(&mut self, source: Id, target: Id, change: Stages, with_damage: bool) -> bool {
        let (rules, stages) = (&self.rules.stages, self.fighter(target).stages);
        let is_small = change.changes().all(|(stat, by)| by.abs() == 1 && stages[stat] == 0)
            && (with_damage || change.changes().count() > 1);
        let possible = self.possible_change(source, target, change);
        self.shift_stages(target, possible, if is_small { rules.small_change_hold } else { rules.hold });
        !possible.is_zero()
    }

    pub(super) fn set_stages(&mut self, who: Id, wanted: Stages) {
        let mut change = wanted;
        Stat::every().for_each(|stat| change[stat] -= self.fighter(who).stages[stat]);
        self.shift_stages(who, change, self.rules.stages.hold);
    }

    fn shift_stages(&mut self, who: Id, change: Stages, hold: u8) {
        let held_until = if self.rules.stages.decay { self.clock() + u16::from(hold) } else { 0 };
        for (stat, by) in change.changes() {
            self.fighter_mut(who).stages[stat] += by;
            self.volatiles_mut(who).holds[stat as usize] = held_until;
            self.note_new_speed(who);
            self.see(Event::StageChanged { who, stat, by });
        }
    }

    /// At an end of round, each stage whose hold is over moves toward 0.
    pub(super) fn decay_stages(&mut self, who: Id) {
        for (stat, stage) in self.fighter(who).stages.changes() {
            if self.clock() >= self.volatiles(who).holds[stat as usize] {
                self.fighter_mut(who).stages[stat] -= stage.signum();
                self.note_new_speed(who);
                self.see(Event::StageChanged { who, stat, by: -stage.signum() });
            }
        }
    }

    /// Lowers the foes' stages as a holder of Intimidate enters the field.
    pub(super) fn lower_foes_stages(&mut self, who: Id) {
        let entry_stages = self.perks(who).entry_stages;
        for foe in self.active_foes(who).iter().filter(|_| !entry_stages.is_zero()) {
            if !self.fighter(foe).has(crate::dex::Condition::Substitute) {
                self.change_stages(who, foe, entry_stages, false);
            }
        }
    }
}
