//! Abilities are replaced, copied and swapped here. A Pokémon with several gives or loses them all together.

use enumset::EnumSet;

use super::*;
use crate::dex::{AbilityEffect, EntryFlag, Recipient};
use crate::matchup::AbilitySet;
use crate::matchup::formula::Finds;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    pub(super) fn ability_flags(&self, who: Id) -> EnumSet<EntryFlag> {
        self.matchup.abilities(self.ability_set(who)).iter().map(|entry| entry.flags).collect()
    }

    /// Returns the abilities that an effect would give its recipient, if it would work.
    pub(super) fn new_abilities(&self, act: &Act<'m>, change: AbilityEffect, who: Id) -> Option<AbilitySet> {
        let from = |giver: Id, refusal: EnumSet<EntryFlag>| {
            Some(self.ability_set(giver)).filter(|_| self.ability_flags(giver).is_disjoint(refusal))
        };
        let set = match change {
            AbilityEffect::Set(name) => self.matchup.granted_set(name),
            AbilityEffect::Copy(Recipient::Foe) => from(act.user, EntryFlag::NoEntrain.into()),
            AbilityEffect::Copy(_) => from(act.foe, EntryFlag::NoCopy.into()),
            AbilityEffect::Trace => {
                let foes = self.active_foes(who).iter().filter(|&foe| {
                    from(foe, EntryFlag::NoTrace.into()).is_some_and(|set| !self.matchup.abilities(set).is_empty())
                });
                self.by_lot(who, foes.collect()).map(|foe| self.ability_set(foe))
            }
            AbilityEffect::Spread => from(act.user, EnumSet::empty()),
            AbilityEffect::Swap => from(who, EntryFlag::NoSwap.into()).and(from(act.user, EntryFlag::NoSwap.into())),
        }?;
        let (old, new) = (self.matchup.abilities(self.ability_set(who)), self.matchup.abilities(set));
        let differs = !old.iter().map(|it| &it.name).eq(new.iter().map(|it| &it.name));
        let is_open = !self.ability_flags(who).contains(EntryFlag::Fixed);
        (is_open && (change == AbilityEffect::Swap || (differs && !new.is_empty()))).then_some(set)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn change_abilities(&mut self, act: &Act<'m>, change: AbilityEffect, who: Id) {
        let Some(set) = self.new_abilities(act, change, who) else { return };
        let old = self.ability_set(who);
        self.set_abilities(who, set);
        if change == AbilityEffect::Swap {
            self.set_abilities(act.user, old);
            self.start_abilities(act.user);
        }
        self.start_abilities(who);
    }

    pub(super) fn set_abilities(&mut self, who: Id, set: AbilitySet) {
        let shape = &mut self.volatiles_mut(who).shape;
        (shape.abilities, shape.is_changed) = (Some(set), true);
        self.see(Event::AbilitiesChanged(who, set));
    }

    /// A new ability does at once what it would do on entering.
    pub(super) fn start_abilities(&mut self, who: Id) {
        if self.hears(Hook::Entering) && !self.fighter(who).is_out() {
            let cue = self.idle_cue(who, self.any_foe(who));
            let finds = self.answers(Hook::Entering, cue).into_iter();
            self.run(&finds.filter(|it| matches!(it.origin, Origin::Ability(..))).collect::<Finds<'_>>(), cue);
        }
    }
}
