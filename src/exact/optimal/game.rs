//! The game is a duel as its open sides see it: where they choose, among what, and what follows.

use std::ops::ControlFlow::Continue;

use super::super::Branches;
use crate::battle::{
    Battle, Commitment, Decision, Duel, DuelState, Flow, MAX_ACTIONS_PER_ROUND, OwnedState, Position, Reply,
    RoundOrders,
};
use crate::matchup::{Id, Matchup, Order};
use crate::scenario::MAX_SLOTS;
use crate::trainer::{self, Stepper};

const BOTH: [Id; 2] = [Id(0), Id(1)];

type DuelBattle<'m, 'd> = Battle<'m, &'d mut Branches, (), Duel, true>;

/// A pick is what one side gives: a round's commitments, or else only an order for the action at hand.
#[derive(Clone, Copy, Default)]
pub struct Pick {
    committed: RoundOrders,
    order: Order,
}

pub struct Game<'m> {
    pub matchup: &'m Matchup,
    /// The legal orders go by side and by place in the round. A side that follows its own has one idle entry.
    menus: [Vec<Vec<Order>>; 2],
}

impl<'m> Game<'m> {
    pub fn new(matchup: &'m Matchup) -> Self {
        let start = Position::<Duel, true>::new(matchup, OwnedState::start(matchup).to_duel());
        let menu = |who, place| match matchup.fighter(who).is_open {
            true => start.legal_orders_at(who, place),
            false => vec![Order::default()],
        };
        let places = 0..matchup.league.rules.battle.actions_per_round;
        Self { matchup, menus: BOTH.map(|who| places.clone().map(|place| menu(who, place)).collect()) }
    }

    fn is_open(&self, who: Id) -> bool {
        self.matchup.fighter(who).is_open
    }

    /// Where both sides commit a round freely, their orders are kept out of the states until each action comes.
    ///
    /// A state is then played once for each pair of orders, and not once for each pair of whole rounds.
    pub fn defers_orders(&self) -> bool {
        self.matchup.commits_rounds && BOTH.into_iter().all(|who| self.is_open(who))
    }

    /// Counts the ways in which each side can fill a round from this place on.
    pub fn sequences_from(&self, place: u8) -> [usize; 2] {
        let count = |menus: &Vec<Vec<Order>>| menus[place.into()..].iter().map(Vec::len).fold(1, usize::saturating_mul);
        self.menus.each_ref().map(count)
    }

    /// Returns a whole round by its number, of which the first action's order is the highest digit.
    pub fn sequence(&self, who: Id, mut number: usize) -> Pick {
        let mut committed = [None; MAX_ACTIONS_PER_ROUND];
        for (commitment, menu) in committed.iter_mut().zip(&self.menus[who.index()]).rev() {
            *commitment = Some(Commitment { who, order: menu[number % menu.len()], substitutions: [None; 2] });
            number /= menu.len();
        }
        Pick { committed, ..Pick::default() }
    }

    /// Lists what each side can pick at a state that `lead_in` has given.
    pub fn picks(&self, state: &DuelState) -> [Vec<Pick>; 2] {
        let position = Position::<Duel, true>::new(self.matchup, *state);
        BOTH.map(|who| {
            let is_bound = !self.defers_orders() && position.settled_order(who).is_some();
            if !self.defers_orders() && position.decision() == Decision::RoundOrders(who.0) {
                (0..self.sequences_from(0)[who.index()]).map(|number| self.sequence(who, number)).collect()
            } else if is_bound && position.decision() == Decision::Orders {
                vec![Pick::default()]
            } else {
                let menu = &self.menus[who.index()][usize::from(state.place)];
                menu.iter().map(|&order| Pick { order, ..Pick::default() }).collect()
            }
        })
    }

    /// Opens an action, and plays to where an open side must choose. It may have seen a foe's random orders by then.
    pub fn lead_in(&self, state: &mut DuelState, dice: &mut Branches) {
        Stepper::<true>(self.matchup).resume(state, dice, (), |battle| {
            battle.open_action();
            while matches!(battle.decision(), Decision::RoundOrders(team) if !self.is_open(Id(team))) {
                let _ = self.answer(battle, &[Pick::default(); 2]);
            }
        });
    }

    /// Plays from where `lead_in` stopped to the end of the action.
    pub fn play(&self, state: &mut DuelState, dice: &mut Branches, picks: &[Pick; 2]) -> Flow {
        Stepper::<true>(self.matchup).resume(state, dice, (), |battle| {
            while battle.decision() != Decision::Nobody {
                self.answer(battle, picks)?;
            }
            Continue(())
        })
    }

    fn answer(&self, battle: &mut DuelBattle<'_, '_>, picks: &[Pick; 2]) -> Flow {
        let committed;
        let reply = if let Decision::RoundOrders(team) = battle.decision() {
            committed = match self.is_open(Id(team)) {
                true => [picks[usize::from(team)].committed; MAX_SLOTS],
                false => trainer::round_orders(&mut battle.decider(), &mut (), team),
            };
            Reply::Round(&committed)
        } else {
            let mut orders = [Order::default(); MAX_SLOTS];
            for (who, pick) in BOTH.into_iter().zip(picks) {
                orders[who.index()] = if self.is_open(who) {
                    pick.order
                } else {
                    trainer::order_for(&mut battle.decider(), &mut (), who)
                };
            }
            Reply::Orders(orders)
        };
        battle.step(reply)
    }
}
