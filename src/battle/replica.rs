//! A replica lets a client that keeps a duel in another form, as the kernel does, put questions to a `Position` of it.

use super::*;

pub struct Replica<'m> {
    matchup: &'m Matchup,
    blank: DuelState,
    memo: Memo,
}

impl<'m> Replica<'m> {
    /// The matchup's extent must be that of a duel.
    pub fn new(matchup: &'m Matchup) -> Self {
        let mut blank = OwnedState::start(matchup).to_duel();
        (0..).zip(&mut blank.slots).for_each(|(who, slot)| slot.occupant = Some(Id(who)));
        (blank.active, blank.pending) = (Ids::FIRST_TWO, Ids::FIRST_TWO);
        Self { matchup, blank, memo: Memo::default() }
    }

    /// Returns the two Pokémon as they were brought, awaiting their orders. The client writes the rest into the state.
    pub fn position(&self) -> Position<'_, Duel, true> {
        let mut position = Position::new(self.matchup, self.blank);
        position.memo = Some(&self.memo);
        position
    }
}
