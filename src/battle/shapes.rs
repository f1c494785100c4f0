//! A Pokémon's types, stats and form are changed here, until it leaves the field.

use super::*;
use crate::dex::{Condition, Effectiveness, Mention, ShapeEffect, Stat, Stats, Type, TypeSource, Types};
use crate::files::names::Named;
use crate::matchup::Form;
use crate::rules::DamageFormula;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    pub fn stats(&self, who: Id) -> Stats {
        self.volatiles(who).shape.stats.unwrap_or_else(|| self.combatant(who).profile.own_stats(self.rules))
    }

    pub fn form(&self, who: Id) -> Form {
        self.volatiles(who).shape.form.unwrap_or(Form::of(who))
    }

    fn has_form(&self, who: Id, name: Mention) -> bool {
        *self.matchup.species(self.form(who)).name == *name.name()
    }

    /// The first of equal stats is the best, as in the games.
    pub(super) fn best_stat_by<K: Ord>(&self, measure: impl Fn(Stat) -> K) -> Stat {
        Stat::BASE.into_iter().rev().max_by_key(|&stat| measure(stat)).unwrap_or(Stat::Atk)
    }

    pub(super) fn best_staged_stat(&self, who: Id) -> Stat {
        self.best_stat_by(|stat| self.staged_stat(who, stat))
    }

    /// Lists the type of each of a Pokémon's other moves, where it lacks that type.
    fn other_move_types(&self, act: &Act<'m>) -> impl Iterator<Item = Type> {
        let (me, used, own) = (self.combatant(act.user), act.cue.attempt.compiled.original, self.types(act.user));
        let others =
            me.moves[..me.listed_moves].iter().filter(move |it| it.original != used && it.original != me.chill);
        others.map(|it| it.data.kind).filter(move |&kind| !own.contains(kind))
    }

    /// Returns the types that a Pokémon could take from a source. Of its moves' types, or the resistant, it takes one.
    fn types_from(&self, act: &Act<'m>, source: TypeSource) -> Types {
        match source {
            TypeSource::Move => self.moment(act.cue.attempt).kind().into_iter().collect(),
            TypeSource::FirstMove => Types::only(self.combatant(act.user).moves[0].data.kind) - self.types(act.user),
            TypeSource::OtherMove => self.other_move_types(act).collect(),
            TypeSource::Foe => self.types(act.foe),
            TypeSource::Resistant => {
                let Volatiles { paid_for, last_move, .. } = *self.volatiles(act.foe);
                let Some(index) = paid_for.or(last_move) else { return Types::empty() };
                let kind = self.moment(self.attempt(act.foe, index, act.user)).kind();
                let resists = |own: &Type| {
                    kind.is_some_and(|kind| {
                        !matches!(self.matchup.league.dex.chart.against(kind, (*own).into()), Effectiveness::Steps(0..))
                    })
                };
                Type::every()
                    .filter(|&it| it != Type::Fairy || self.rules.generation >= 6)
                    .filter(resists)
                    .collect::<Types>()
                    - self.types(act.user)
            }
        }
    }

    pub(super) fn can_change_shape(&self, act: &Act<'m>, change: ShapeEffect, who: Id) -> bool {
        let is_itself = |who: Id| self.volatiles(who).shape.copy_of.is_none();
        match change {
            ShapeEffect::Become(kind) => self.types(who) != kind,
            ShapeEffect::BecomeLike(source) => {
                let types = self.types_from(act, source);
                // A Pokémon that is hit keeps a type that it shares with the move, and its other too.
                let is_shared = act.cue.side == Side::Target && self.types(who).is_superset(types);
                !types.is_empty() && types != self.types(who) && !is_shared
            }
            ShapeEffect::LoseType(kind) => self.types(who).contains(kind),
            ShapeEffect::Form(name) => is_itself(who) && !self.has_form(who, name),
            ShapeEffect::SwapForms(names) => is_itself(who) && names.iter().any(|&name| self.has_form(who, name)),
            ShapeEffect::Transform => {
                is_itself(who)
                    && is_itself(act.user)
                    && self.on_field().contains(who)
                    && !self.fighter(who).has(Condition::Substitute)
            }
            ShapeEffect::SwapStats(_) | ShapeEffect::SplitStats(_) | ShapeEffect::SwapOwnStats(_) => true,
        }
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    pub(super) fn change_shape(&mut self, act: &Act<'m>, change: ShapeEffect, roller: Roller) {
        let Act { user, foe, .. } = *act;
        match change {
            ShapeEffect::Become(kind) => self.set_types(user, kind.into()),
            ShapeEffect::BecomeLike(source @ TypeSource::Resistant) => {
                let types = self.types_from(act, source);
                let picked = types.iter().nth(self.pick(roller, Purpose::WhichOne, types.len()));
                self.set_types(user, picked.into_iter().collect());
            }
            ShapeEffect::BecomeLike(TypeSource::OtherMove) => {
                let kinds: Vec<Type> = self.other_move_types(act).collect();
                let picked = self.pick_from(roller, Purpose::WhichOne, &kinds);
                self.set_types(user, picked.into());
            }
            ShapeEffect::BecomeLike(source) => self.set_types(user, self.types_from(act, source)),
            ShapeEffect::LoseType(kind) => self.set_types(user, self.types(user) - kind),
            ShapeEffect::Form(name) => self.take_form(user, name),
            ShapeEffect::SwapForms([one, other]) => {
                self.take_form(user, if self.has_form(user, one) { other } else { one })
            }
            ShapeEffect::Transform => self.transform(user, foe),
            ShapeEffect::SwapStats(marked) => self.share_stats(user, foe, marked, |mine, theirs| (theirs, mine)),
            ShapeEffect::SplitStats(marked) => {
                self.share_stats(user, foe, marked, |mine, theirs| (mine.midpoint(theirs), mine.midpoint(theirs)))
            }
            ShapeEffect::SwapOwnStats(marked) => {
                let (old, mut new) = (self.stats(user), self.stats(user));
                let stats = || Stat::BASE.into_iter().filter(|&stat| marked.get(stat) > 0);
                stats().zip(stats().rev()).for_each(|(one, other)| new.set(one, old.get(other)));
                self.set_stats(user, new);
            }
        }
    }

    pub(super) fn set_types(&mut self, who: Id, types: Types) {
        self.volatiles_mut(who).new_types = Some(types);
        self.see(Event::TypesChanged(who, types));
    }

    fn set_stats(&mut self, who: Id, stats: Stats) {
        let shape = &mut self.volatiles_mut(who).shape;
        (shape.stats, shape.is_changed) = (Some(stats), true);
        self.see(Event::StatsChanged(who));
    }

    fn share_stats(&mut self, user: Id, foe: Id, marked: Stats, share: fn(u16, u16) -> (u16, u16)) {
        let (mut mine, mut theirs) = (self.stats(user), self.stats(foe));
        for stat in Stat::BASE.into_iter().filter(|&stat| marked.get(stat) > 0) {
            let (own, other) = share(mine.get(stat), theirs.get(stat));
            mine.set(stat, own);
            theirs.set(stat, other);
        }
        self.set_stats(user, mine);
        self.set_stats(foe, theirs);
    }

    /// A character keeps its own stats in any form.
    fn take_form(&mut self, who: Id, name: Mention) {
        let Some(form) = self.matchup.named_form(name) else { return };
        let (species, is_character) = (self.matchup.species(form), self.rules.damage.formula == DamageFormula::Stats);
        self.set_form(who, form, species.types, Some(species.base).filter(|_| !is_character));
    }

    fn set_form(&mut self, who: Id, form: Form, types: Types, stats: Option<Stats>) {
        let volatiles = self.volatiles_mut(who);
        volatiles.new_types = Some(types);
        (volatiles.shape.form, volatiles.shape.stats, volatiles.shape.is_changed) = (Some(form), stats, true);
        self.see(Event::FormChanged(who, form));
    }

    fn transform(&mut self, user: Id, model: Id) {
        let types = self.volatiles(model).new_types.unwrap_or(self.combatant(model).profile.types);
        self.set_form(user, self.form(model), types, Some(self.stats(model)));
        (self.volatiles_mut(user).shape.copy_of, self.volatiles_mut(user).locked) = (Some(model), None);
        self.copy_stages(user, model);
        self.set_abilities(user, self.ability_set(model));
        self.start_abilities(user);
    }
}
