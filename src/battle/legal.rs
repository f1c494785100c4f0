//! A position says who must decide, and which orders the rules let them give.

use super::*;
use crate::dex::Aim;
use crate::rules::SwitchMethod;
use crate::scenario::Format;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Lists the slots that the present decision waits for.
    pub fn deciders(&self) -> Vec<usize> {
        let slots_of = |ids: Ids| ids.iter().map(|who| self.slot_of(who)).collect();
        match self.decision() {
            Decision::Nobody => Vec::new(),
            Decision::Withdrawal(who) | Decision::Pivot(who) => vec![self.slot_of(who)],
            Decision::RoundOrders(team) => slots_of(self.members(team)),
            Decision::Orders => {
                slots_of(self.on_field().iter().filter(|&it| self.settled_order(it).is_none()).collect())
            }
            Decision::Replacements => self.slots_to_fill().collect(),
        }
    }

    /// Lists what a deciding slot may be ordered now. For a round's orders, that is for the first action.
    ///
    /// Two slots of one trainer must not call in the same Pokémon.
    pub fn legal_orders(&self, slot: usize) -> Vec<Order> {
        let switches = |bench: Ids| bench.iter().map(Order::switch_to);
        let occupant = if L::DUEL { Some(Id(slot as u8)) } else { self.slots()[slot].occupant };
        match (self.decision(), occupant) {
            (Decision::Withdrawal(who), _) => [Order::default()].into_iter().chain(switches(self.bench(who))).collect(),
            (Decision::Pivot(who), _) => switches(self.bench(who)).collect(),
            (Decision::Replacements, _) => {
                let is_next_fight = self.matchup.format == Format::Dungeon && slot > 0;
                switches(self.bench_of_slot(slot)).take(if is_next_fight { 1 } else { usize::MAX }).collect()
            }
            (Decision::RoundOrders(_) | Decision::Orders, Some(who)) => self.legal_orders_at(who, self.state.place),
            _ => Vec::new(),
        }
    }

    /// Lists what a Pokémon may be ordered for an action of this round: each move at each target, and each switch.
    ///
    /// The combinations are those that the matchup was compiled with. A move that is barred now may be free by then.
    pub fn legal_orders_at(&self, who: Id, place: u8) -> Vec<Order> {
        let is_last = place + 1 == self.rules.battle.actions_per_round;
        let moves =
            self.combatant(who).orderable_moves().filter(|&it| !is_last || self.move_of(who, it).parts.is_none());
        let aimed = |index| self.legal_targets(who, index).iter().map(move |target| Order::of_move(index, target));
        let may_switch = self.rules.switching.method == SwitchMethod::Command && self.can_be_replaced(who);
        let bench = if may_switch { self.bench(who) } else { Ids::default() };
        moves.flat_map(aimed).chain(bench.iter().map(Order::switch_to)).collect()
    }

    /// Only a move with one target gives a choice. A melee's move at a side chooses whose.
    fn legal_targets(&self, who: Id, index: MoveIndex) -> Ids {
        let compiled = self.move_of(who, index);
        let halves = compiled.parts.unwrap_or([index; 2]).map(|half| self.move_of(who, half).data.aim);
        let choices = if halves.contains(&Aim::Foe) {
            self.on_field().without(Ids::only(who))
        } else if halves.contains(&Aim::FoeSide) && self.matchup.format == Format::Melee {
            self.active_foes(who)
        } else {
            Ids::default()
        };
        if choices.is_empty() { Ids::only(self.first_foe(who)) } else { choices }
    }

    /// Checks the replies that the engine could not make sense of, which are those that call in the wrong Pokémon.
    pub(super) fn accepts(&self, reply: Reply<'_>) -> bool {
        let (Decision::Withdrawal(_) | Decision::Pivot(_) | Decision::Replacements, Reply::Orders(orders)) =
            (self.decision(), reply)
        else {
            return true;
        };
        let given: Vec<_> = self.deciders().into_iter().map(|slot| (slot, Order { line: 0, ..orders[slot] })).collect();
        let is_legal = |&(slot, order): &(usize, Order)| {
            self.legal_orders(slot).contains(&order) || self.bench_of_slot(slot).contains(order.target)
        };
        given.iter().all(is_legal) && given.iter().map(|(_, order)| order.target).collect::<Ids>().len() == given.len()
    }
}
