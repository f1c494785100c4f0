//! A move can call another, be copied, be turned back or be snatched.

use smallvec::SmallVec;

use super::triggers::MAX_DEPTH;
use super::*;
use crate::dex::{Aim, Effect, MoveData, MoveFlag, Pool};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Lists the moves that a calling effect picks from.
    pub(super) fn callable(&self, caller: Attempt<'_>, effect: Effect) -> SmallVec<[MoveIndex; 8]> {
        let ((user, _, target), me) = (caller.names(), self.combatant(caller.user()));
        let like = |found: Option<(Id, MoveIndex)>, suits: fn(&MoveData) -> bool| {
            let data = found.map(|(who, index)| &self.move_of(who, index).data).filter(|data| suits(data));
            data.and_then(|data| me.version_of(&data.name)).into_iter().collect()
        };
        let order = self.coming_order(target);
        match effect {
            Effect::Call(Pool::Own) => me.callable_moves().collect(),
            Effect::Call(Pool::Party) => {
                let members = me.party.without(Ids::only(user)).iter().map(|who| self.combatant(who));
                let moves = members.flat_map(|member| &member.moves[..member.listed_moves]);
                let moves = moves.filter(|it| !it.data.flags.contains(MoveFlag::NoAssist));
                moves.filter_map(|it| me.version_of(&it.data.name)).collect()
            }
            Effect::Call(Pool::Any) => {
                let moves = (0..me.moves.len()).map(MoveIndex::at).zip(&me.moves);
                moves.filter(|(index, it)| it.original == *index && it.data.is_in_metronome()).map(|it| it.0).collect()
            }
            Effect::Call(Pool::Last) => {
                like(self.state.field.history.last_move, |it| !it.flags.contains(MoveFlag::NoCopycat))
            }
            Effect::Call(Pool::FoeLast) => like(self.volatiles(target).last_move.map(|it| (target, it)), |it| {
                it.flags.contains(MoveFlag::Mirrored)
            }),
            Effect::Call(Pool::FoeNext) => {
                like((order.kind == OrderKind::Move).then_some((target, order.index)), |it| {
                    it.is_attack() && !it.flags.contains(MoveFlag::NoMeFirst)
                })
            }
            Effect::CallNamed(name) => me.version_of(name.name()).into_iter().collect(),
            _ => SmallVec::new(),
        }
    }

    pub(super) fn move_to_mimic(&self, user: Id, model: Id) -> Option<MoveIndex> {
        let (me, data) = (self.combatant(user), &self.move_of(model, self.volatiles(model).last_move?).data);
        let is_open = self.volatiles(user).shape.copy_of.is_none() && !data.flags.contains(MoveFlag::NoMimic);
        me.version_of(&data.name).filter(|&index| is_open && usize::from(index) >= me.listed_moves)
    }

    /// Returns the attempt by which another Pokémon uses a move that it has taken.
    fn taken_by(&self, taker: Id, attempt: Attempt<'_>, target: Id) -> Option<Attempt<'m>> {
        let index = self.combatant(taker).version_of(&attempt.compiled.data.name)?;
        let part = attempt.roller().within(attempt.user().0.into()).part;
        Some(self.attempt(taker, index, target).in_part(part).by(Route::Taken))
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Calls a move, which is paid for as well. Returns whether there was one to call.
    pub(super) fn call_move(&mut self, caller: Attempt<'m>, effect: Effect, roller: Roller) -> bool {
        let callable = self.callable(caller, effect);
        if callable.is_empty() || self.depth == MAX_DEPTH {
            return false;
        }
        let index = self.pick_from(roller, Purpose::CalledMove, &callable);
        let part = caller.part().wrapping_add(3 * PARTS_PER_MOVE);
        self.depth += 1;
        match self.pay_for(self.attempt(caller.user(), index, caller.target()).in_part(part)) {
            // A sleeper is not held to a move that takes several turns.
            Some(called) if effect == Effect::Call(Pool::Own) => _ = self.release(called),
            Some(called) => self.carry_out(called, Order::of_move(index, caller.target()), Busy::Free),
            None => {}
        }
        self.depth -= 1;
        true
    }

    pub(super) fn mimic(&mut self, attempt: Attempt<'_>) {
        if let Some(index) = self.move_to_mimic(attempt.user(), attempt.target()) {
            self.fighter_mut(attempt.user()).learned = Some([attempt.compiled.original, index]);
            self.see(Event::Learned(attempt.user(), index));
        }
    }

    /// Returns whether the move was turned back on its user. Any foe can turn back a move at its side.
    pub(super) fn is_bounced(&mut self, attempt: Attempt<'m>) -> bool {
        if attempt.route() != Route::Used || !attempt.compiled.data.flags.contains(MoveFlag::Reflectable) {
            return false;
        }
        let side = self.on_field().and(self.combatant(attempt.target()).allies);
        let met = if attempt.compiled.data.aim == Aim::FoeSide { side } else { Ids::only(attempt.target()) };
        let is_in_sight = |who: Id| who != attempt.user() && self.volatiles(who).hideout.is_none();
        let Some(taken) = self.find_taker(attempt, met.iter().filter(|&it| is_in_sight(it)).collect(), Hook::Bounces)
        else {
            return false;
        };
        self.announce(taken);
        self.launch(taken);
        true
    }

    pub(super) fn is_snatched(&mut self, attempt: Attempt<'m>) -> bool {
        if attempt.route() != Route::Used || !attempt.compiled.data.flags.contains(MoveFlag::Snatchable) {
            return false;
        }
        let others = self.on_field().without(Ids::only(attempt.user()));
        let Some(taken) = self.find_taker(attempt, others, Hook::Snatches) else { return false };
        self.announce(taken);
        self.release(taken);
        true
    }

    /// Finds the fastest of some Pokémon that would take the move, and lets its clause work.
    fn find_taker(&mut self, attempt: Attempt<'m>, among: Ids, hook: Hook) -> Option<Attempt<'m>> {
        let at = |target| attempt.at(target);
        let takers =
            among.iter().filter(|&who| !self.fighter(who).is_out() && self.meets_trait(at(who), Side::Target, hook));
        let taker = self.fastest(attempt.user(), takers.collect())?;
        let taken = self.taken_by(taker, attempt, attempt.user())?;
        self.fire(hook, Cue::of(at(taker), Side::Target)).then_some(taken)
    }
}
