//! The kernel's observer is told of each event once, with the lanes in which it happens.

use super::*;

/// In any one lane the events come in their order.
///
/// An enum costs one branch for all the lanes of an event, where a type parameter would compile the kernel twice.
pub enum Observer<'o> {
    Counter(Counter<'o>),
    Recording(&'o mut Recording),
}

impl<'o> Observer<'o> {
    #[inline(always)]
    pub(super) fn counter(&mut self) -> Option<&mut Counter<'o>> {
        if let Self::Counter(counter) = self { Some(counter) } else { None }
    }

    #[inline(always)]
    pub(super) fn see<S: Simd>(&mut self, lanes: Lanes<S>, event: Event) {
        match self {
            Self::Counter(counter) => counter.see(lanes, event),
            Self::Recording(recording) => recording.see(lanes, event),
        }
    }

    /// Tells of a condition that is still held as these battles end.
    #[inline(always)]
    pub(super) fn cut_short<S: Simd>(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, why: EndedBy) {
        if let Self::Counter(counter) = self
            && lanes.any()
        {
            counter.end_episodes(lanes, who, condition, why);
        }
    }

    /// Closes a lane's battle, which has this `place` among those asked for. The lane's next event is another battle's.
    #[inline(always)]
    pub(super) fn finish(&mut self, lane: usize, place: usize, row: &BattleRow) {
        match self {
            Self::Counter(counter) => counter.finish(lane, place, row),
            Self::Recording(recording) => recording.finish(lane, place, row),
        }
    }
}
