//! The trainers answer the engine's decisions by following each Pokémon's script, policy and substitutions.

mod facts;
mod policy;
mod replacement;
mod round;
pub mod searched;
mod stepper;

use std::ops::ControlFlow::{Break, Continue};

pub use round::orders as round_orders;
use searched::Coach;
pub use stepper::Stepper;

use crate::battle::{
    self, Battle, Decider, Decision, Dice, Event, Fighter, Flow, Layout, Observer, Outcome, Position, Reply, Roller,
    Task,
};
use crate::matchup::{Id, Matchup, Order};
use crate::scenario::MAX_SLOTS;

/// Plays a battle from its start to its end.
#[inline(always)]
pub fn play<D: Dice, O: Observer, L: Layout, const RARE: bool>(battle: &mut Battle<'_, D, O, L, RARE>) -> Outcome {
    battle.begin();
    loop {
        if let Break(outcome) = play_action(battle) {
            return outcome;
        }
    }
}

/// Answers every decision from the start of an action to the start of the next.
#[inline(always)]
pub fn play_action<D: Dice, O: Observer, L: Layout, const RARE: bool>(battle: &mut Battle<'_, D, O, L, RARE>) -> Flow {
    if RARE {
        return answer_each_decision(battle, &mut ());
    }
    battle.open_action();
    let orders = action_orders(&mut battle.decider(), &mut ());
    battle.play_orders(orders)
}

/// Plays an action in which a coach may answer for the strategies.
#[inline(never)]
pub fn answer_each_decision<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    battle: &mut Battle<'_, D, O, L, RARE>,
    coach: &mut dyn Coach,
) -> Flow {
    loop {
        let committed;
        let reply = match battle.decision() {
            Decision::Nobody => Reply::Nothing,
            Decision::Orders => Reply::Orders(action_orders(&mut battle.decider(), coach)),
            Decision::RoundOrders(team) => {
                committed = round::orders(&mut battle.decider(), coach, team);
                Reply::Round(&committed)
            }
            // Only the entry of the one who decides is read.
            Decision::Withdrawal(who) => {
                Reply::Orders([replacement::withdrawal(&mut battle.decider(), coach, who); MAX_SLOTS])
            }
            Decision::Pivot(who) => {
                let bench = battle.bench(who);
                Reply::Orders([replacement::pick(&mut battle.decider(), coach, bench); MAX_SLOTS])
            }
            Decision::Replacements => Reply::Orders(replacement::for_empty_slots(&mut battle.decider(), coach)),
        };
        battle.step(reply)?;
        if battle.decision() == Decision::Nobody {
            return Continue(());
        }
    }
}

#[inline(always)]
fn action_orders<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
) -> [Order; MAX_SLOTS] {
    let position = decider.position;
    let mut orders = [Order::default(); MAX_SLOTS];
    if L::DUEL {
        (orders[0], orders[1]) = (order_for(decider, coach, Id(0)), order_for(decider, coach, Id(1)));
    } else {
        position.on_field().iter().for_each(|who| orders[position.slot_of(who)] = order_for(decider, coach, who));
    }
    orders
}

/// A committed order's line counts as fired when its action comes.
#[inline(always)]
pub fn order_for<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    who: Id,
) -> Order {
    let position = decider.position;
    let order = match position.settled_order(who).or_else(|| policy::read(position, who, policy::Sight::default())) {
        Some(order) => order,
        None if RARE && position.combatant(who).strategy().is_some() => {
            searched::order(decider, coach, (position, policy::Sight::default()), None, Roller::of(who))
        }
        None => policy::random_order(decider, Roller::of(who)),
    };
    if order.line != 0 {
        decider.see(Event::LineFired { who, line: order.line });
    }
    order
}

/// Plays one battle, and returns the Pokémon as it left them.
/// To play many, use a `Task`, which builds the starting state once.
pub fn play_one(matchup: &Matchup, dice: &mut dyn Dice, observer: &mut dyn Observer) -> (Outcome, Vec<Fighter>) {
    struct One<'a>(&'a mut dyn Dice, &'a mut dyn Observer);

    impl Task for One<'_> {
        type Output = (Outcome, Vec<Fighter>);
        const HAS_COMMON_ENGINE: bool = false;

        fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) -> Self::Output {
            start.branch(self.0, self.1, |battle| (play(battle), battle.fighters().to_vec()))
        }
    }
    battle::dispatch(matchup, One(dice, observer))
}
