//! A standing is all that the formulas see of a position without noting a `Reading`, packed into a few words.

use super::*;
use crate::dex::{Condition, Cover, Room, Status};
use crate::matchup::Mark;
use crate::matchup::formula::{Reading, Readings};

#[derive(Clone, Copy, Eq)]
pub(super) struct Standing([u64; 7]);

/// The derived comparison would call `memcmp`, whose wide loads stall on words that have just been written.
impl PartialEq for Standing {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own == other)
    }
}

impl std::hash::Hash for Standing {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// `Bits` packs small numbers into a word.
#[derive(Clone, Copy, Default)]
struct Bits(u64);

impl Bits {
    #[inline(always)]
    fn and(self, value: impl Into<u64>, bits: u32) -> Self {
        let value = value.into();
        debug_assert!(value >> bits == 0 && self.0.leading_zeros() >= bits);
        Self(self.0 << bits | value)
    }

    #[inline(always)]
    fn and_if_any(self, value: Option<u8>, bits: u32) -> Self {
        self.and(value.map_or(0, |value| u64::from(value) + 1), bits)
    }
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// A position with exchanged stats, more than two marks or an altered bystander has no standing.
    #[inline(always)]
    pub(super) fn standing(&self, attempt: Attempt<'_>) -> Option<Standing> {
        let (field, (user, _, target)) = (&self.state.field, attempt.names());
        let [one, other] = if L::DUEL { [Id(0), Id(1)] } else { [user.min(target), user.max(target)] };
        let ([a, b], [c, d]) = (self.own_standing(one)?, self.own_standing(other)?);
        let conditions = Bits(self.fighter(one).conditions.as_u64()).and(self.fighter(other).conditions.as_u32(), 32);
        let mut marks = field.marks.iter();
        let mut mark = || marks.next().map_or(0, mark_code);
        let first_marks = Bits(mark().into()).and(mark(), 32);
        let surroundings = Bits(if L::DUEL { 0 } else { self.occupants([one, other])? })
            .and_if_any(field.weather.map(|it| it as u8), 3)
            .and_if_any(field.breaker.map(|it| it.0), 5)
            .and(self.has_room(Room::Trick), 1)
            .and(self.has_room(Room::Wonder), 1)
            .and(self.has_room(Room::Magic), 1);
        marks.next().is_none().then_some(Standing([a, b, c, d, conditions.0, first_marks.0, surroundings.0]))
    }

    #[inline(always)]
    fn own_standing(&self, who: Id) -> Option<[u64; 2]> {
        let (fighter, volatiles) = (self.fighter(who), self.volatiles(who));
        let first =
            Bits(fighter.stages.to_bits()).and(fighter.level(Condition::Burn) as u8, 4).and(self.slot_of(who) as u8, 2);
        let mut second = Bits(fighter.is_out().into())
            .and_if_any(fighter.item.map(|it| it.0), 5)
            .and_if_any(volatiles.hideout.map(|it| it as u8), 3)
            .and(volatiles.new_types.map_or(0, |it| it.as_u32() << 1 | 1), 21)
            .0;
        if self.state.field.running > 0 {
            let has = |cover| self.has_cover(who, cover);
            second |=
                Bits(has(Cover::Reflect).into()).and(has(Cover::LightScreen), 1).and(has(Cover::LuckyChant), 1).0 << 32;
        }
        let shape = &volatiles.shape;
        if shape.is_changed {
            second |=
                Bits(1).and_if_any(shape.abilities.map(u8::from), 9).and_if_any(shape.form.map(u8::from), 9).0 << 40;
        }
        shape.stats.is_none().then_some([first.0, second])
    }

    /// Codes who stands in each slot and whether it holds its item, if the bystanders are otherwise as brought.
    fn occupants(&self, parties: [Id; 2]) -> Option<u64> {
        self.slots().iter().try_fold(0, |code, slot| {
            let Some(who) = slot.occupant else { return Some(code << 6) };
            let fighter = self.fighter(who);
            let is_usual = parties.contains(&who)
                || (!slot.volatiles.shape.is_changed && !fighter.is_out() && fighter.item.is_none_or(|it| it == who));
            is_usual.then_some(Bits(code).and(who.0 + 1, 5).and(fighter.item.is_some(), 1).0)
        })
    }

    /// Codes what these readings, of which none is the course, would find.
    pub(super) fn readings(&self, attempt: Attempt<'_>, read: Readings) -> u64 {
        let both = [(Reading::UserHealth, attempt.user()), (Reading::TargetHealth, attempt.target())];
        let add = |bits: Bits, (of_health, who)| {
            let health = if read.contains(of_health) { self.fighter(who).health as u16 } else { 0 };
            bits.and(health, 15).and(if read.contains(Reading::Turn) { self.turn_code(who, attempt) } else { 0 }, 15)
        };
        both.into_iter().fold(Bits(read.as_u64()), add).0
    }

    fn turn_code(&self, who: Id, attempt: Attempt<'_>) -> u64 {
        let Volatiles { hits, memory, .. } = self.volatiles(who);
        Bits(self.state.pending.contains(who).into())
            .and(self.is_about_to_attack(who), 1)
            .and(self.is_in_first_turn(who, attempt), 1)
            .and(memory.statuses.contains(Status::JustEntered), 1)
            .and(self.streak(who, attempt), 4)
            .and(hits.slots, 4)
            .and(hits.from_foes[0].is_some(), 1)
            .and(hits.from_foes[1].is_some(), 1)
            .and(hits.was_special, 1)
            .0
    }
}

/// No formula reads how long a mark has left.
fn mark_code(Mark { id, holder, source, level, site: _, left: _ }: Mark) -> u32 {
    u32::from_le_bytes([id.0, holder, source.0 + 1, level])
}
