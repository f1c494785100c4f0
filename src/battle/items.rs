//! Items are used up, lost, stolen, swapped and eaten here.

use super::*;
use crate::dex::{Effect, Entry, EntryFlag, ItemEffect, Recipient};
use crate::matchup::formula::Finds;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline]
    pub fn item(&self, who: Id) -> Option<&'m Entry> {
        self.combatant(self.fighter(who).item?).profile.item.as_deref()
    }

    fn is_berry(&self, owner: Id) -> bool {
        self.combatant(owner).profile.item.as_ref().is_some_and(|item| item.flags.contains(EntryFlag::Berry))
    }

    pub(super) fn holds_berry(&self, who: Id) -> bool {
        self.fighter(who).item.is_some_and(|owner| self.is_berry(owner))
    }

    /// Says whether one Pokémon can take another's item. No item moves from or to the species that it belongs to.
    fn can_take(&self, taker: Id, holder: Id, keeps_it: bool) -> bool {
        let now = self.idle(holder, taker);
        let is_owned = |item| now.user.owns(item) || (keeps_it && now.target.owns(item));
        self.item(holder).is_some_and(|item| !is_owned(item))
    }

    fn clings(&self, who: Id) -> bool {
        self.fighter(who).health > 0 && self.has_trait(who, Hook::KeepsItem)
    }

    pub(super) fn can_change_item(&self, act: &Act<'m>, change: ItemEffect, who: Id) -> bool {
        let (user, own) = (act.user, self.fighter(act.user));
        let is_empty = |who: Id| self.fighter(who).item.is_none();
        let can_rob = |keeps_it| own.health > 0 && self.can_take(user, who, keeps_it) && !self.clings(who);
        match change {
            ItemEffect::Consume => own.item.is_some_and(|owner| !matches!(act.origin, Origin::Item(it) if it != owner)),
            ItemEffect::Remove(_) if who == user => !is_empty(who),
            ItemEffect::Remove(_) => can_rob(false),
            ItemEffect::Steal => is_empty(user) && can_rob(true),
            ItemEffect::Give => is_empty(who) && self.fighter(who).health > 0 && self.can_take(who, user, true),
            ItemEffect::Swap => {
                let can_move = |taker, holder| is_empty(holder) || self.can_take(taker, holder, true);
                (!is_empty(user) || !is_empty(who)) && !self.clings(who) && can_move(user, who) && can_move(who, user)
            }
            ItemEffect::EatBerry(Recipient::Foe) => self.holds_berry(who) && can_rob(false),
            ItemEffect::EatBerry(_) => self.holds_berry(who) && self.volatiles(who).hideout.is_none(),
            ItemEffect::Fling => !is_empty(user),
            ItemEffect::Restore => is_empty(user) && own.spent_item.is_some(),
            ItemEffect::RestoreBerry => is_empty(user) && own.spent_item.is_some_and(|owner| self.is_berry(owner)),
        }
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn change_item(&mut self, act: &Act<'m>, change: ItemEffect, who: Id) {
        let user = act.user;
        match change {
            ItemEffect::Consume => self.consume(user),
            ItemEffect::Remove(_) if who == user && act.origin == Origin::Move => self.use_up(user),
            ItemEffect::Remove(_) => _ = self.take_item(who),
            ItemEffect::Steal | ItemEffect::Give | ItemEffect::Swap => {
                let items = [self.take_item(user), self.take_item(who)];
                [who, user].into_iter().zip(items).for_each(|(taker, item)| self.give_item(taker, item));
            }
            ItemEffect::EatBerry(recipient) => {
                self.force_berry(who, if recipient == Recipient::Foe { user } else { who })
            }
            ItemEffect::Fling => self.fling(act),
            ItemEffect::Restore | ItemEffect::RestoreBerry => {
                let item = self.fighter_mut(user).spent_item.take();
                self.give_item(user, item);
            }
        }
    }

    fn take_item(&mut self, who: Id) -> Option<Id> {
        let item = self.fighter_mut(who).item.take()?;
        self.see(Event::ItemGone(who));
        self.fire_for(Hook::ItemLost, who);
        Some(item)
    }

    fn give_item(&mut self, who: Id, item: Option<Id>) {
        if let Some(owner) = item {
            (self.volatiles_mut(who).locked, self.fighter_mut(who).item) = (self.locked_move(who), item);
            self.see(Event::ItemGained(who, owner));
        }
    }

    /// An item that is used up can be restored, and only then is it worth remembering.
    pub(super) fn use_up(&mut self, who: Id) {
        let item = self.take_item(who);
        if self.matchup.reach.perks_can_change {
            self.fighter_mut(who).spent_item = item;
        }
    }

    fn consume(&mut self, who: Id) {
        self.fighter_mut(who).ate_berry |= self.holds_berry(who) && self.matchup.reach.needs_records;
        self.use_up(who);
    }

    /// Has a berry eaten whatever its predicate says, by its holder or by another.
    fn force_berry(&mut self, holder: Id, eater: Id) {
        let (Some(owner), Some(berry)) = (self.fighter(holder).item, self.item(holder)) else { return };
        let own = self.fighter_mut(eater).item.replace(owner);
        let cue = self.idle_cue(eater, eater);
        let after = if self.hears(Hook::Eating) { self.answers(Hook::Eating, cue) } else { Finds::new() };
        self.fighter_mut(eater).item = own;
        if holder == eater {
            self.consume(holder)
        } else {
            _ = self.take_item(holder)
        }
        self.fighter_mut(eater).ate_berry |= self.matchup.reach.needs_records;
        let act = Act { origin: Origin::Item(owner), ..Act::of_move(cue.attempt, crate::matchup::Strength::Strong) };
        let is_nourishing =
            |clause: &&crate::dex::Clause| clause.hook != Hook::Hit && clause.effects.iter().any(|it| it.is_cost());
        let effects = berry.clauses.iter().filter(is_nourishing).flat_map(|clause| &clause.effects);
        let roller = Roller::apart(eater).within(u64::from(owner.0) << 8 | self.state.pending.len() as u64);
        for (index, &effect) in (0..).zip(effects.filter(|it| !it.is_cost() && !matches!(it, Effect::SwitchOut(_)))) {
            self.apply_effect(&act, effect, &crate::dex::Predicate::ALWAYS, roller.at(index));
        }
        self.run(&after, cue);
    }

    fn fling(&mut self, act: &Act<'m>) {
        let Act { user, foe, cue, .. } = *act;
        let reaches = !self.fighter(foe).is_out() && !self.meets_substitute(cue.attempt);
        if reaches && !self.meets_trait(cue.attempt, Side::Target, Hook::NoSecondariesTaken) {
            self.fire(Hook::Flung, cue);
            if self.holds_berry(user) {
                let berry = self.fighter(user).item;
                self.force_berry(user, foe);
                self.fighter_mut(user).spent_item = berry;
            }
        }
    }
}
