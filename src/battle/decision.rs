//! A battle stops wherever a trainer must decide, and goes on with their reply.

use std::ops::ControlFlow::Continue;

use super::*;

/// A decision is what a battle waits for. Those who decide together do not see each other's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The battle is at its start or between two actions, and needs only dice.
    Nobody,
    /// In the switch phase this Pokémon may be withdrawn. An idle order keeps it in.
    Withdrawal(Id),
    /// This team commits its orders for the round, and sees those of the teams before it.
    RoundOrders(u8),
    /// Each Pokémon on the field whose order is neither forced nor committed is given one. There may be none.
    Orders,
    /// A move sends this Pokémon out, and its trainer picks who comes in.
    Pivot(Id),
    /// The trainers fill the empty slots.
    Replacements,
}

/// A reply has an entry for each slot. The entries of the slots that do not decide are ignored.
#[derive(Clone, Copy, Debug)]
pub enum Reply<'r> {
    /// This answers `Decision::Nobody`.
    Nothing,
    /// This answers `Decision::RoundOrders`.
    Round(&'r [RoundOrders; MAX_SLOTS]),
    /// This answers every other decision.
    Orders([Order; MAX_SLOTS]),
}

/// A phase is a decision with what the engine needs to go on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Start,
    BetweenActions,
    Withdrawal(switching::SwitchPhase),
    /// The number is the team's position in the round's ordering.
    RoundOrders(u8),
    Orders,
    Pivot(Id, turn_order::Sequence),
    Replacements(teams::Vacancy),
}

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub fn decision(&self) -> Decision {
        match self.state.phase {
            Phase::Start | Phase::BetweenActions => Decision::Nobody,
            Phase::Withdrawal(phase) => Decision::Withdrawal(phase.who),
            Phase::RoundOrders(position) => Decision::RoundOrders(self.state.ordering[usize::from(position)]),
            Phase::Orders => Decision::Orders,
            Phase::Pivot(who, _) => Decision::Pivot(who),
            Phase::Replacements(_) => Decision::Replacements,
        }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Takes the reply to the present decision, and plays on to the next one.
    ///
    /// An order that cannot be carried out when its turn comes costs that turn, as it would with a referee.
    #[inline]
    pub fn step(&mut self, reply: Reply<'_>) -> Flow {
        debug_assert!(self.accepts(reply), "{reply:?} does not answer {:?}", self.decision());
        match (self.state.phase, reply) {
            (Phase::Start, Reply::Nothing) => self.begin(),
            (Phase::BetweenActions, Reply::Nothing) => self.open_action(),
            (Phase::Orders, Reply::Orders(orders)) => return self.play_orders(orders),
            (Phase::RoundOrders(position), Reply::Round(orders)) if RARE => self.commit(position, orders),
            (Phase::Withdrawal(phase), Reply::Orders(orders)) if !L::DUEL => {
                return self.withdraw(phase, orders[self.slot_of(phase.who)]);
            }
            (Phase::Pivot(who, sequence), Reply::Orders(orders)) if !L::DUEL => {
                return self.pivot(who, orders[self.slot_of(who)].target, sequence);
            }
            (Phase::Replacements(vacancy), Reply::Orders(orders)) if !L::DUEL => return self.send_in(vacancy, orders),
            _ => unreachable!("the reply is of another kind than the decision"),
        }
        Continue(())
    }
}
