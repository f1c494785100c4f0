//! A searched strategy is asked for each order, switch, replacement and substitution.

mod features;
mod offers;
mod question;
mod view;

use std::cell::RefCell;

pub use question::{Answer, Inputs, Question, Scratch};
pub use view::Topic;
use view::View;

use super::policy::{Reader, Sight};
use crate::battle::{Decider, Dice, Layout, Observer, Position, Roller, RoundOrders};
use crate::matchup::{Id, Ids, Order, SubstitutionIndex};
use crate::network::Head;
use crate::scenario::MAX_SLOTS;
use crate::scenario::policy::Test;

/// The rolls of a round's orders take the indices before these.
const WITHDRAWAL_ROLL: u8 = 8;
const SUBSTITUTION_ROLLS: u8 = 9;

/// An asking is a question that is not written out until someone needs to read it.
pub struct Asking<'a> {
    pub user: Id,
    pub topic: Topic,
    /// This says whether a written policy's test would hold for an order. Only a question of orders can tell.
    pub meets: &'a dyn Fn(Order, &Test) -> bool,
    fill: &'a dyn Fn(&mut Question),
}

impl<'a> Asking<'a> {
    fn new(user: Id, topic: Topic, fill: &'a dyn Fn(&mut Question)) -> Self {
        Self { user, topic, meets: &|_, _| false, fill }
    }

    #[inline(always)]
    pub fn write(&self, question: &mut Question) {
        question.reset(self.topic);
        (self.fill)(question);
    }
}

/// A coach can answer in a strategy's place, which is how a search tries orders and learns from them.
pub trait Coach {
    /// Returns `None` to leave the question to the strategy.
    fn answer(&mut self, asking: &Asking<'_>) -> Option<Answer>;
}

impl Coach for () {
    fn answer(&mut self, _: &Asking<'_>) -> Option<Answer> {
        None
    }
}

/// Asks the coach, and then the user's strategy, which draws from its mix on the battle's dice.
#[inline(never)]
fn ask<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    asking: &Asking<'_>,
    roller: Roller,
) -> Answer {
    coach.answer(asking).unwrap_or_else(|| {
        let strategy = decider.position.combatant(asking.user).strategy().expect("only a strategy is asked");
        DESK.with_borrow_mut(|(question, scratch)| {
            asking.write(question);
            question.answers[decider.draw(roller, question.mix(&strategy.network, scratch))]
        })
    })
}

thread_local! {
    /// Each thread's strategies write their questions in the same room.
    static DESK: RefCell<(Question, Scratch)> = RefCell::default();
}

/// Gives one action's order. For a round's orders, the position is a forecast and `planned` has those before it.
#[inline(always)]
pub fn order<D: Dice, O: Observer, L: Layout, F: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    (position, sight): (&Position<'_, F, RARE>, Sight),
    planned: Option<&[RoundOrders; MAX_SLOTS]>,
    roller: Roller,
) -> Order {
    let view @ View { user, topic, .. } = View { position, user: roller.who, topic: Topic::Order, planned };
    let meets = |order: Order, test: &Test| {
        Reader { position, user, sight }.meets_all(order.target, order, std::slice::from_ref(test))
    };
    ask(decider, coach, &Asking { user, topic, meets: &meets, fill: &|question| view.offer_orders(question) }, roller)
        .order()
}

/// Tells each order that a Pokémon's strategy may give for an action, with its share of the mix.
pub fn mix_of_orders<L: Layout, const RARE: bool>(
    position: &Position<'_, L, RARE>,
    user: Id,
    planned: Option<&[RoundOrders; MAX_SLOTS]>,
    mut tell: impl FnMut(Order, u32),
) {
    let strategy = position.combatant(user).strategy().expect("only a strategy is asked");
    DESK.with_borrow_mut(|(question, scratch)| {
        question.reset(Topic::Order);
        View { position, user, topic: Topic::Order, planned }.offer_orders(question);
        let mix = question.answers.iter().zip(question.mix(&strategy.network, scratch));
        mix.filter(|(_, share)| **share > 0).for_each(|(answer, &share)| tell(answer.order(), share));
    });
}

/// Lists the features by which a search judges a team's prospects between two actions, and returns the head to use.
/// A team with nobody on the field has lost.
pub fn appraisal<L: Layout, const RARE: bool>(
    position: &Position<'_, L, RARE>,
    team: u8,
    inputs: &mut Inputs,
) -> Option<Head> {
    let user = position.members(team).iter().next()?;
    Some(View { position, user, topic: Topic::Prospects, planned: None }.appraise(inputs))
}

pub fn withdrawal<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    user: Id,
) -> Order {
    let view = View { position: decider.position, user, topic: Topic::Withdrawal, planned: None };
    let fill = |question: &mut Question| view.offer_withdrawals(question);
    ask(decider, coach, &Asking::new(user, view.topic, &fill), Roller::of(user).at(WITHDRAWAL_ROLL)).order()
}

/// Calls in one of a bench. `user` is any member of its party that has a strategy.
pub fn replacement<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    user: Id,
    bench: Ids,
) -> Order {
    let (position, topic) = (decider.position, Topic::Replacement);
    let fill = |question: &mut Question| {
        bench.iter().for_each(|user| View { position, user, topic, planned: None }.offer_entry(question));
    };
    // A bench shrinks with each replacement in an action, so its size keeps their rolls apart.
    ask(decider, coach, &Asking::new(user, topic, &fill), Roller::apart(user).at(bench.len() as u8)).order()
}

/// Declares an attack or chance substitution and a KO substitution, or neither. Each is a trigger and then an order.
#[inline(never)]
pub fn substitutions<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    user: Id,
    planned: &[RoundOrders; MAX_SLOTS],
) -> [Option<SubstitutionIndex>; 2] {
    let position = decider.position;
    let mut declare = |topic: Topic, roll: u8| {
        let view = View { position, user, topic, planned: Some(planned) };
        let fill = |question: &mut Question| view.offer_triggers(question);
        let trigger =
            ask(decider, coach, &Asking::new(user, topic, &fill), Roller::of(user).at(roll)).substitution()?;
        let view = View { topic: Topic::Substitute, ..view };
        let fill = |question: &mut Question| view.offer_substitutes(trigger, question);
        ask(decider, coach, &Asking::new(user, view.topic, &fill), Roller::of(user).at(roll + 1)).substitution()
    };
    let first = declare(Topic::Trigger, SUBSTITUTION_ROLLS);
    let has_other_foes = position.active_foes(user).len() > 1;
    [first, has_other_foes.then(|| declare(Topic::KoTrigger, SUBSTITUTION_ROLLS + 2)).flatten()]
}
