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
            (Decision::Replacements, _) => switches(self.bench_of_slot(slot)).collect(),
            (Decision::RoundOrders(_) | Decision::Orders, Some(who)) => self.legal_orders_at(who, self.state.place),
            _ => Vec::new(),
        }
    }

    /// Lists what a Pokémon may be ordered for an action of this round: each move at each target, and each switch.
    ///
    /// The combinations are those that the matchup was compiled with. A move that is barred now may be free by then.
    pub fn legal_orders_at(&self, who: Id, place: u8) -> Vec<Order> {
        let aimed = |index| self.legal_targets(who, index).iter().map(move |target| Order::of_move(index, target));
        self.legal_moves_at(who, place)
            .flat_map(aimed)
            .chain(self.legal_switches(who).iter().map(Order::switch_to))
            .collect()
    }

    #[inline(always)]
    pub fn legal_moves_at(&self, who: Id, place: u8) -> impl Iterator<Item = MoveIndex> {
        let is_last = place + 1 == self.rules.battle.actions_per_round;
        let (combatant, copy_of) = (self.combatant(who), self.volatiles(who).shape.copy_of.filter(|_| RARE));
        let locked = if RARE { self.locked_move(who) } else { None };
        let is_known = move |index: MoveIndex| match (locked, copy_of) {
            (None, None) => combatant.can_order(index),
            _ if index == combatant.chill => true,
            (Some(locked), _) => index == self.ordered_as(who, locked),
            (None, Some(model)) => self.copied_moves(who, model).any(|it| it == index),
        };
        let moves = (0..combatant.moves.len()).map(MoveIndex::at);
        moves.filter(move |&it| is_known(it) && (!is_last || self.move_of(who, it).parts.is_none()))
    }

    /// Says whether a Pokémon's legal moves are its usual options, less combinations in a round's last action.
    #[inline(always)]
    pub fn has_usual_options(&self, who: Id) -> bool {
        self.volatiles(who).locked.is_none() && self.volatiles(who).shape.copy_of.is_none()
    }

    /// A mimicked move is ordered by the name of the move that it has replaced.
    fn ordered_as(&self, who: Id, index: MoveIndex) -> MoveIndex {
        self.fighter(who).learned.filter(|learned| learned[1] == index).map_or(index, |learned| learned[0])
    }

    /// Returns the Pokémon that an action's order may call in.
    pub fn legal_switches(&self, who: Id) -> Ids {
        let may_switch = self.rules.switching.method == SwitchMethod::Command && self.can_be_replaced(who);
        if may_switch { self.bench(who) } else { Ids::default() }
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
        if choices.is_empty() { Ids::only(self.any_foe(who)) } else { choices }
    }

    /// Says whether the engine can make sense of a reply. A script may order what `legal_orders` leaves out, such as a
    /// switch to a fainted Pokémon, and then loses the turn.
    pub(super) fn accepts(&self, reply: Reply<'_>) -> bool {
        match (self.decision(), reply) {
            (Decision::Nobody, Reply::Nothing) => true,
            (Decision::RoundOrders(team), Reply::Round(rounds)) => {
                let mut given = self.members(team).iter().flat_map(|who| rounds[self.slot_of(who)]).flatten();
                given.all(|it| self.combatant(it.who).team == team && self.is_well_formed(it.who, it.order))
            }
            (Decision::Orders, Reply::Orders(orders)) => self
                .on_field()
                .iter()
                .all(|who| self.settled_order(who).is_some() || self.is_well_formed(who, orders[self.slot_of(who)])),
            (Decision::Withdrawal(_) | Decision::Pivot(_) | Decision::Replacements, Reply::Orders(orders)) => {
                let slots = self.deciders();
                let is_legal = |&slot: &usize| self.legal_orders(slot).contains(&Order { line: 0, ..orders[slot] });
                let called: Ids = slots.iter().map(|&slot| orders[slot].target).collect();
                slots.iter().all(is_legal) && called.len() == slots.len()
            }
            _ => false,
        }
    }

    fn is_well_formed(&self, who: Id, order: Order) -> bool {
        order.target.index() < self.fighters().len()
            && (order.kind != OrderKind::Move
                || self.combatant(who).moves.get(usize::from(order.index)).is_some_and(|it| !it.is_half()))
    }
}
