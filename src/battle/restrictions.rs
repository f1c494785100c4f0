//! A Pokémon may have no say in its order, be kept to one move, or be barred from some.

use enumset::enum_set;

use super::*;
use crate::dex::{Condition, Conditions, MoveFlag};

const BARRING: Conditions =
    enum_set!(Condition::Taunt | Condition::Torment | Condition::Disable | Condition::HealBlock);

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Returns the order of a Pokémon that has no say in it.
    #[inline(always)]
    pub(super) fn forced_order(&self, user: Id) -> Option<Order> {
        let is_free = matches!(self.volatiles(user).busy, Busy::Free) && !self.fighter(user).has(Condition::Encore);
        if is_free { None } else { Some(self.order_of_busy_or_encored(user)) }
    }

    /// Under Encore, an order for that very move keeps its target.
    #[inline(always)]
    pub(super) fn forced_instead_of(&self, user: Id, order: Order) -> Option<Order> {
        let forced = self.forced_order(user)?;
        let is_as_ordered =
            self.volatiles(user).busy == Busy::Free && order.kind == OrderKind::Move && order.index == forced.index;
        Some(if is_as_ordered { Order { target: order.target, ..forced } } else { forced })
    }

    #[inline(never)]
    fn order_of_busy_or_encored(&self, user: Id) -> Order {
        let at_any_foe = |index| Order::of_move(index, self.any_foe(user));
        match self.volatiles(user).busy {
            Busy::Recharging => at_any_foe(self.combatant(user).chill),
            Busy::Charging(order) | Busy::Rampaging(order, _) => Order { line: 0, ..order },
            Busy::Free => at_any_foe(self.volatiles(user).encored),
        }
    }

    #[inline(always)]
    pub(super) fn locked_move(&self, who: Id) -> Option<MoveIndex> {
        self.volatiles(who).locked.filter(|_| self.has_trait(who, Hook::LocksMove))
    }

    /// Lists the moves of a Pokémon that has transformed.
    pub(super) fn copied_moves(
        &self,
        who: Id,
        model: Id,
    ) -> impl Iterator<Item = MoveIndex> + Clone + use<'m, L, RARE> {
        let (me, model) = (self.combatant(who), self.combatant(model));
        model.moves[..model.listed_moves].iter().filter_map(move |it| me.version_of(&it.data.name))
    }

    /// Says whether `bar` could find anything, which is quicker to tell.
    #[inline(always)]
    pub(super) fn may_be_barred(&self, attempt: Attempt<'_>) -> bool {
        let has_limits = || self.rules.chill.limit.or(self.rules.recovery.limit).is_some();
        let may_be_limited = !attempt.compiled.is_attack || attempt.index() == self.combatant(attempt.user()).chill;
        self.may_be_barred_from_attacks(attempt.user()) || (may_be_limited && has_limits())
    }

    #[inline(always)]
    pub(super) fn may_be_barred_from_attacks(&self, who: Id) -> bool {
        self.fighter(who).has_any(BARRING)
            || !self.matchup.reach.hooks.is_disjoint(enum_set!(Hook::Loafs | Hook::Bars | Hook::Imprisons))
    }

    /// Returns what keeps a Pokémon from even beginning a move. Such a turn costs nothing.
    pub(super) fn bar(&self, attempt: Attempt<'m>) -> Option<Bar> {
        let (fighter, combatant, compiled) =
            (self.fighter(attempt.user()), self.combatant(attempt.user()), attempt.compiled);
        let is_spent = |limit: Option<u8>, uses: u8| limit.is_some_and(|limit| uses >= limit);
        if let Some(bar) = self.bar_by(Hook::Loafs, attempt) {
            return Some(bar);
        }
        if attempt.index() == combatant.chill {
            let limit = self.rules.chill.limit.filter(|_| self.rules.uses_energy());
            return is_spent(limit, fighter.chills).then_some(Bar::Limit);
        }
        if is_spent(self.rules.recovery.limit, fighter.recoveries) && compiled.is_recovery() {
            return Some(Bar::Limit);
        }
        if !fighter.has_any(BARRING) && !self.hears(Hook::Bars) && !self.hears(Hook::Imprisons) {
            return None;
        }
        let halves = compiled.parts.unwrap_or([attempt.index(); 2]);
        halves.into_iter().take(1 + usize::from(compiled.parts.is_some())).find_map(|index| {
            let half = self.attempt(attempt.user(), index, attempt.target());
            let condition = (fighter.conditions & BARRING).iter().find(|&condition| self.is_barred_by(condition, half));
            condition.map(Bar::Condition).or_else(|| self.bar_by(Hook::Bars, half)).or_else(|| self.imprisonment(half))
        })
    }

    fn is_barred_by(&self, condition: Condition, attempt: Attempt<'_>) -> bool {
        let (user, compiled) = (attempt.user(), attempt.compiled);
        let is_same = |index| self.combatant(user).moves_in(index).iter().any(|it| it.original == compiled.original);
        match condition {
            Condition::Taunt => !compiled.data.is_offensive(),
            Condition::Torment => self.volatiles(user).last_move.is_some_and(is_same),
            Condition::HealBlock => compiled.data.flags.contains(MoveFlag::Heals),
            _ => is_same(self.volatiles(user).disabled),
        }
    }

    #[inline(always)]
    fn bar_by(&self, hook: Hook, attempt: Attempt<'m>) -> Option<Bar> {
        if !self.hears(hook) {
            return None;
        }
        self.answers(hook, Cue::of(attempt, Side::User)).first().map(|found| Bar::Entry(found.origin))
    }

    fn imprisonment(&self, attempt: Attempt<'_>) -> Option<Bar> {
        let knows = |foe: &Id| {
            let foe = self.combatant(*foe);
            foe.moves[..foe.listed_moves].iter().any(|it| it.name == attempt.compiled.name)
        };
        let mut foes = self.active_foes(attempt.user()).iter().filter(knows);
        foes.find_map(|foe| self.bar_by(Hook::Imprisons, self.idle_attempt(foe, foe)))
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Returns the order that is carried out when a Pokémon no longer has the move that was ordered, or is kept to
    /// another. It can always Chill.
    #[inline(always)]
    pub(super) fn carried_out(&mut self, who: Id, order: Order) -> Order {
        if let Some(forced) = self.forced_instead_of(who, order).filter(|_| order.kind != OrderKind::Switch) {
            return forced;
        }
        let is_usual = !self.matchup.reach.shares_moves && self.volatiles(who).locked.is_none();
        if is_usual || order.kind != OrderKind::Move || order.index == self.combatant(who).chill {
            return order;
        }
        Order { index: self.move_in_place(who, order.index), ..order }
    }

    #[inline(never)]
    fn move_in_place(&mut self, who: Id, ordered: MoveIndex) -> MoveIndex {
        let original = self.move_of(who, ordered).original;
        let locked = self.locked_move(who);
        self.volatiles_mut(who).locked = locked;
        if let Some(locked) = locked {
            return if self.move_of(who, locked).original == original { ordered } else { locked };
        }
        if let Some(model) = self.volatiles(who).shape.copy_of {
            let mut copied = self.copied_moves(who, model);
            if copied.clone().any(|index| index == original) {
                return ordered;
            }
            let picked = self.pick(Roller::apart(who), Purpose::CalledMove, copied.clone().count().max(1));
            return copied.nth(picked).unwrap_or(ordered);
        }
        self.fighter(who).learned.filter(|learned| learned[0] == original).map_or(ordered, |learned| learned[1])
    }

    /// A combination keeps its user to its first half.
    pub(super) fn lock_move(&mut self, attempt: Attempt<'_>) {
        if attempt.index() != self.combatant(attempt.user()).chill && self.has_trait(attempt.user(), Hook::LocksMove) {
            let first = self.combatant(attempt.user()).moves_in(attempt.index())[0].original;
            self.volatiles_mut(attempt.user()).locked.get_or_insert(first);
        }
    }
}
