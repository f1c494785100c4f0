//! Marks are given, counted down and ended here.

use super::*;
use crate::dex::{Condition, EntryFlag, Hideout, MarkData, MarkId, MoveModifier, Site};
use crate::matchup::Mark;
use crate::matchup::formula::{Finds, Found};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    fn mark_data(&self, id: MarkId) -> &'m MarkData {
        self.matchup.league.dex.mark(id)
    }

    pub(super) fn is_shared(&self, id: MarkId) -> bool {
        !matches!(self.mark_data(id).site, Site::Pokemon | Site::Slot)
    }

    pub(super) fn terrain(&self) -> Option<Mark> {
        self.state.field.marks.iter().find(|mark| mark.site == Site::Terrain)
    }

    pub(super) fn can_mark(&self, who: Id, id: MarkId) -> bool {
        let (data, marks) = (self.mark_data(id), &self.state.field.marks);
        let is_resisted =
            data.entry.hooks.contains(Hook::NoAbility) && self.ability_flags(who).contains(EntryFlag::Fixed);
        match marks.find(id, self.seat(who)) {
            Some(held) => data.renews || held.level < data.stacks,
            None => !marks.is_full() && !is_resisted,
        }
    }

    /// Lists the marks on a Pokémon or its side whose entries have a hook.
    pub(super) fn marks_with(&self, who: Id, hook: Hook) -> impl Iterator<Item = Mark> {
        let is_meant = move |it: &Mark| it.bears_on(self.seat(who)) && self.mark_data(it.id).entry.hooks.contains(hook);
        self.state.field.marks.iter().filter(is_meant)
    }

    pub(super) fn has_veil(&self, who: Id) -> bool {
        self.marks_with(who, Hook::Screened).next().is_some()
    }

    pub(super) fn is_aloft(&self, who: Id) -> bool {
        self.volatiles(who).hideout == Some(Hideout::Sky)
            || self.fighter(who).has(Condition::MagnetRise)
            || self.marks_with(who, Hook::Floats).next().is_some()
    }

    fn delayed_moves(&self, who: Id) -> impl Iterator<Item = MoveIndex> {
        let moves = self.combatant(who).moves.iter().enumerate();
        moves.filter(|(_, compiled)| compiled.data.has(MoveModifier::Delayed)).map(|(place, _)| MoveIndex::at(place))
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Gives a mark at a level, or else one above the level that it has.
    pub(super) fn mark(&mut self, who: Id, id: MarkId, source: Id, level: Option<u8>) {
        let (data, seat) = (self.mark_data(id), self.seat(who));
        if data.site == Site::Terrain {
            self.terrain().into_iter().for_each(|earlier| self.drop_mark(earlier));
        }
        let extension = match data.site {
            Site::Terrain => Some(Hook::ExtendsTerrain),
            _ => data.entry.hooks.contains(Hook::Screened).then_some(Hook::ExtendsScreens),
        };
        let lasts =
            data.lasts.map(|lasts| extension.map_or(lasts.into(), |hook| self.extended(source, hook, lasts.into())));
        let left = lasts.map_or(0, |lasts| lasts.min(u8::MAX.into()) as u8);
        // A mark that counts its time rises once in an action at most.
        let raised = |held: Mark| (held.level + u8::from(left == 0 || held.left < left)).min(data.stacks);
        let level = level.unwrap_or(self.state.field.marks.find(id, seat).map_or(1, raised));
        self.put_mark(Mark { id, site: data.site, holder: seat.number(data.site), source, left, level });
    }

    pub(super) fn put_mark(&mut self, mark: Mark) {
        self.state.field.marks.put(mark);
        self.see(Event::MarkBegins(mark));
    }

    pub(super) fn drop_mark(&mut self, mark: Mark) {
        if self.state.field.marks.remove(mark) {
            self.see(Event::MarkEnds(mark));
        }
    }

    pub(super) fn drop_marks(&mut self, is_meant: impl Fn(&Self, Mark) -> bool) {
        let marks = self.state.field.marks;
        marks.iter().for_each(|mark| {
            if is_meant(self, mark) {
                self.drop_mark(mark)
            }
        });
    }

    pub(super) fn unmark(&mut self, who: Id, id: MarkId) {
        self.state.field.marks.find(id, self.seat(who)).into_iter().for_each(|mark| self.expire_mark(mark));
    }

    /// The mark is asked while it is still there, and answers once it is gone.
    fn expire_mark(&mut self, mark: Mark) {
        let is_asked = self.mark_data(mark.id).entry.hooks.contains(Hook::Expiring);
        let holder = self
            .on_field()
            .iter()
            .find(|&who| is_asked && mark.bears_on(self.seat(who)) && !self.fighter(who).is_out());
        let Some(cue) = holder.map(|who| self.idle_cue(who, mark.source)) else { return self.drop_mark(mark) };
        let is_own = |found: &Found<'_>| matches!(found.origin, Origin::Mark(it) if it.id == mark.id);
        let finds: Finds<'_> = self.answers(Hook::Expiring, cue).into_iter().filter(is_own).collect();
        self.drop_mark(mark);
        self.run(&finds, cue);
    }

    pub(super) fn count_down_marks(&mut self) {
        self.keep_up_veils();
        let marks = self.state.field.marks;
        for mark in marks.iter().filter(|mark| mark.left > 1) {
            self.state.field.marks.put(Mark { left: mark.left - 1, ..mark });
        }
        marks.iter().filter(|mark| mark.left == 1).for_each(|mark| self.expire_mark(mark));
    }

    /// A mark that works as a screen has a screen's upkeep.
    fn keep_up_veils(&mut self) {
        let marks = self.state.field.marks;
        for mark in marks.iter() {
            let is_veil = self.mark_data(mark.id).entry.hooks.contains(Hook::Screened);
            if is_veil && !self.pays_upkeep(mark.source, self.rules.screens.upkeep) {
                self.drop_mark(mark);
            }
        }
    }

    /// Ends the marks on a Pokémon that leaves the field, and those that are tied to it.
    pub(super) fn shed_marks(&mut self, who: Id) {
        self.drop_marks(|battle, mark| {
            (mark.site == Site::Pokemon && mark.holder == who.0)
                || (mark.source == who && battle.mark_data(mark.id).tied)
        });
    }

    pub(super) fn passed_marks(&self, who: Id) -> Vec<Mark> {
        let is_passed = |it: &Mark| it.site == Site::Pokemon && it.holder == who.0 && self.mark_data(it.id).passes;
        self.state.field.marks.iter().filter(is_passed).collect()
    }

    /// Gives a Pokémon another's marks on some hooks, in place of its own.
    pub(super) fn copy_marks(&mut self, who: Id, model: Id, hooks: crate::dex::Hooks) {
        let is_meant = |battle: &Self, mark: Mark, holder: Id| {
            mark.site == Site::Pokemon
                && mark.holder == holder.0
                && !battle.mark_data(mark.id).entry.hooks.is_disjoint(hooks)
        };
        self.drop_marks(|battle, mark| is_meant(battle, mark, who));
        let marks = self.state.field.marks;
        for mark in marks.iter() {
            if is_meant(self, mark, model) && self.can_mark(who, mark.id) {
                self.mark(who, mark.id, who, None);
            }
        }
    }

    pub(super) fn end_veils(&mut self, who: Id) {
        self.drop_marks(|battle, mark| battle.marks_with(who, Hook::Screened).any(|it| it == mark));
    }

    /// A Pokémon that is knocked out of the sky loses the turn that it was waiting for.
    pub(super) fn bring_down(&mut self, who: Id) {
        self.end_if_held(who, Condition::MagnetRise, EndedBy::Cured);
        self.drop_marks(|battle, mark| battle.marks_with(who, Hook::Floats).any(|it| it == mark));
        let volatiles = self.volatiles_mut(who);
        if volatiles.hideout.take_if(|hideout| *hideout == Hideout::Sky).is_some() {
            volatiles.busy = Busy::Free;
            self.state.pending.remove(who);
        }
    }

    /// Marks the target's slot for an attack to come. The mark's level says which of its source's moves that is.
    pub(super) fn delay(&mut self, attempt: Attempt<'m>) -> bool {
        let id = MarkId::of_delayed_attack();
        let rank = self.delayed_moves(attempt.user()).position(|index| index == attempt.index());
        let rank = rank.and_then(|rank| u8::try_from(rank + 1).ok()).filter(|_| self.can_mark(attempt.target(), id));
        rank.into_iter().for_each(|rank| self.mark(attempt.target(), id, attempt.user(), Some(rank)));
        rank.is_some()
    }

    pub(super) fn release_delayed(&mut self, act: &Act<'m>) {
        let Origin::Mark(mark) = act.origin else { return };
        let index = self.delayed_moves(mark.source).nth(usize::from(mark.level) - 1);
        let Some(index) = index.filter(|_| mark.source != act.user) else { return };
        let part = Roller::apart(mark.source).within(mark.holder.into()).part;
        self.land(self.attempt(mark.source, index, act.user).in_part(part).by(Route::Delayed), true);
    }
}
