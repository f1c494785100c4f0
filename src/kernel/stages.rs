//! Stages change through moves and abilities, and decay at the end of a round.

use super::*;
use crate::dex::{Stages, Stat};
use crate::files::names::Named;

impl<S: Simd> Kernel<'_, S> {
    /// Returns a change without the drops that its target refuses.
    fn accepted(&self, source: Id, who: Id, mut change: Stages) -> Stages {
        for (stat, _) in self.perks(who).kept_stats.changes().filter(|_| source != who) {
            change[stat] = change[stat].max(0);
        }
        change
    }

    /// Returns where the limits let some of a change through.
    #[inline(always)]
    pub(super) fn with_room_for(&self, lanes: Lanes<S>, source: Id, who: Id, change: Stages) -> Lanes<S> {
        let mut stuck = lanes;
        for (stat, by) in self.accepted(source, who, change).changes() {
            stuck = self.side(who).stages[stat as usize].equal(stuck, (self.rules.stages.limit * by.signum()).into());
        }
        lanes - stuck
    }

    /// Returns where any stage moved.
    #[simd]
    pub(super) fn change_stages(
        &mut self,
        lanes: Lanes<S>,
        source: Id,
        who: Id,
        change: Stages,
        with_damage: bool,
    ) -> Lanes<S> {
        let (rules, change, mut moved) = (&self.rules.stages, self.accepted(source, who, change), lanes.none());
        let mut small = lanes.only_if(with_damage || change.changes().count() > 1);
        for (stat, by) in change.changes() {
            small = self.side(who).stages[stat as usize].equal(small.only_if(by.abs() == 1), 0);
        }
        for (stat, by) in change.changes() {
            let (shifted, place) = (self.shift_stage(lanes, who, stat, by), i32::from(self.place));
            let holds = &mut self.side_mut(who).holds[stat as usize];
            holds.set(shifted - small, place + i32::from(rules.hold));
            holds.set(shifted & small, place + i32::from(rules.small_change_hold));
            moved |= shifted;
        }
        moved
    }

    #[inline(always)]
    fn shift_stage(&mut self, lanes: Lanes<S>, who: Id, stat: Stat, wanted: i8) -> Lanes<S> {
        let (limit, mut rest, mut shifted) = (self.rules.stages.limit, lanes, lanes.none());
        self.side_mut(who).ever_staged[stat as usize] = true;
        while let Some((stage, lanes)) = self.side(who).stages[stat as usize].next_group(&mut rest) {
            let by = (stage as i8 + wanted).clamp(-limit, limit) - stage as i8;
            if by != 0 {
                self.add_to_stage(lanes, who, stat, by);
                shifted |= lanes;
            }
        }
        shifted
    }

    #[inline(always)]
    fn add_to_stage(&mut self, lanes: Lanes<S>, who: Id, stat: Stat, by: i8) {
        self.side_mut(who).stages[stat as usize].add(lanes, by.into());
        self.see(lanes, Event::StageChanged { who, stat, by });
    }

    /// At an end of round, each stage whose hold is over moves toward 0.
    #[simd]
    pub(super) fn decay_stages(&mut self, lanes: Lanes<S>, who: Id) {
        let (ever_staged, place) = (self.side(who).ever_staged, i32::from(self.place));
        for stat in Stat::every().filter(|&stat| ever_staged[stat as usize]) {
            let side = self.side_mut(who);
            let (stages, holds) = (&side.stages[stat as usize], &mut side.holds[stat as usize]);
            let loose = holds.at_most(lanes, place);
            holds.lower(lanes, place + 1);
            for (lanes, by) in [(stages.above(loose, 0), -1), (stages.at_most(loose, -1), 1)] {
                self.add_to_stage(lanes, who, stat, by);
            }
        }
    }
}
