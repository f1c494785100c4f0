//! Stages change through moves and abilities, and decay at the end of a round.

use super::*;
use crate::dex::{Condition, Cover, Effect, Stages, Stat, Status};
use crate::files::names::Named;

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// Returns the part of a change that the limits and Mist let through.
    fn possible_change(&self, source: Id, target: Id, change: Stages) -> Stages {
        let (limit, stages) = (self.rules.stages.limit, self.fighter(target).stages);
        let is_misted = RARE
            && source != target
            && self.has_cover(target, Cover::Mist)
            && !self.has_trait(source, Hook::Infiltrates);
        let mut possible = Stages::default();
        for (stat, by) in change.changes().filter(|&(_, by)| by > 0 || !is_misted) {
            possible[stat] = (stages[stat] + by).clamp(-limit, limit) - stages[stat];
        }
        possible
    }

    #[inline(always)]
    fn has_stage_hooks(&self) -> bool {
        use Hook::*;
        RARE && !self.matchup.reach.hooks.is_disjoint(StageFactor | KeepsStages | ReflectsDrops | Lowered)
    }

    /// Returns a change as the target's entries scale it, and then the drops in it that they refuse.
    fn scaled_and_refused(&self, cue: Cue<'m>, change: Stages) -> (Stages, Stages) {
        let (target, _, source) = cue.attempt.names();
        let factor = || self.factor(target, Hook::StageFactor).floor().clamp(-2, 2) as i8;
        let factor = if self.may_bear(Hook::StageFactor, target, target) { factor() } else { 1 };
        let (scaled, mut refused) = (change.map(|by| by * factor), Stages::default());
        let keepers = if source == target { Default::default() } else { self.answers(Hook::KeepsStages, cue) };
        for (stat, by) in scaled.changes().filter(|&(_, by)| by < 0) {
            refused[stat] = if keepers.iter().any(|found| found.clause.stats()[stat] != 0) { by } else { 0 };
        }
        (scaled, refused)
    }

    fn stage_cue(&self, source: Id, target: Id, is_daunting: bool) -> Cue<'m> {
        let mut cue = self.idle_cue(target, source);
        cue.occasion.is_daunting = is_daunting;
        cue
    }

    #[inline(always)]
    pub(super) fn would_move(&self, source: Id, target: Id, change: Stages) -> bool {
        if self.has_stage_hooks() || self.has_cover(target, Cover::Mist) {
            return self.would_move_among_perks(source, target, change);
        }
        let (limit, stages) = (self.rules.stages.limit, &self.fighter(target).stages);
        change.changes().any(|(stat, by)| (stages[stat] + by).clamp(-limit, limit) != stages[stat])
    }

    fn would_move_among_perks(&self, source: Id, target: Id, mut change: Stages) -> bool {
        if self.has_stage_hooks() {
            let (scaled, refused) = self.scaled_and_refused(self.stage_cue(source, target, false), change);
            change = scaled.less(refused);
        }
        !self.possible_change(source, target, change).is_zero()
    }

    /// Lists the marked stats whose stages have room to move that way.
    fn movable(&self, who: Id, marked: Stages, by: i8) -> impl Iterator<Item = Stat> + Clone + use<L, RARE> {
        let (stages, limit) = (self.fighter(who).stages, self.rules.stages.limit);
        <Stat as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .filter(move |&it| marked[it] != 0 && stages[it] != limit * by.signum())
    }

    fn ally_of(&self, who: Id) -> Option<Id> {
        self.on_field().and(self.combatant(who).allies).without(Ids::only(who)).iter().next()
    }

    pub(super) fn can_change_stages(&self, act: &Act<'m>, effect: Effect, who: Id) -> bool {
        let stages = self.fighter(who).stages;
        match effect {
            Effect::Stages(_, change) => self.would_move(act.source(), who, change),
            Effect::ResetStages(_) | Effect::InvertStages => !stages.is_zero(),
            Effect::CopyStages if self.has_focus_to_copy(act.foe) => true,
            Effect::CopyStages | Effect::SwapStages(_) => self.fighter(act.user).stages != self.fighter(act.foe).stages,
            Effect::CopyAllyStages => self.ally_of(who).is_some(),
            Effect::ClearDrops => stages.lowered() > 0,
            Effect::RandomStage(by, marked) => self.movable(who, marked, by).next().is_some(),
            other => matches!(other, Effect::BestStage(_) | Effect::ShuffleStages(_)),
        }
    }

    fn has_focus_to_copy(&self, model: Id) -> bool {
        let is_marked =
            [Hook::AlwaysCrits, Hook::CritDomains].map(|hook| self.marks_with(model, hook).next().is_some());
        self.rules.generation >= 6 && (self.fighter(model).has(Condition::FocusEnergy) || is_marked.contains(&true))
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Returns whether any stage moved.
    #[inline(always)]
    pub(super) fn change_stages(&mut self, source: Id, target: Id, change: Stages, with_damage: bool) -> bool {
        if self.has_stage_hooks() {
            return self.change_stages_among_perks(self.stage_cue(source, target, false), change, with_damage);
        }
        !self.move_stages(source, target, change, with_damage).is_zero()
    }

    /// Returns the change that was made.
    fn move_stages(&mut self, source: Id, target: Id, change: Stages, with_damage: bool) -> Stages {
        let (rules, stages) = (&self.rules.stages, self.fighter(target).stages);
        let is_small = change.changes().all(|(stat, by)| by.abs() == 1 && stages[stat] == 0)
            && (with_damage || change.changes().count() > 1);
        let possible = self.possible_change(source, target, change);
        self.shift_stages(target, possible, if is_small { rules.small_change_hold } else { rules.hold });
        if RARE && self.matchup.reach.needs_records {
            let moved = [(possible.raised(), Status::Rose), (possible.lowered(), Status::Fell)];
            moved.into_iter().filter(|it| it.0 > 0).for_each(|(_, status)| self.remember(target, status));
        }
        possible
    }

    /// A drop is turned back only once, so that two mirrors do not pass it to and fro.
    #[inline(never)]
    fn change_stages_among_perks(&mut self, cue: Cue<'m>, change: Stages, with_damage: bool) -> bool {
        let (target, _, source) = cue.attempt.names();
        let (scaled, refused) = self.scaled_and_refused(cue, change);
        let mut change = scaled.less(refused);
        if !refused.is_zero() && self.matchup.reach.followed.contains(Hook::KeepsStages) {
            self.fire(Hook::KeepsStages, cue);
        }
        let drops = self.possible_change(source, target, change).map(|by| by.min(0));
        if source != target
            && !drops.is_zero()
            && cue.attempt.part() == 0
            && self.has_trait(target, Hook::ReflectsDrops)
        {
            change = change.map(|by| by.max(0));
            if self.on_field().contains(source) {
                let mut back = self.stage_cue(target, source, cue.occasion.is_daunting);
                back.attempt = back.attempt.in_part(1);
                self.change_stages_among_perks(back, drops, false);
            }
        }
        let moved = self.move_stages(source, target, change, with_damage);
        for _ in moved.changes().filter(|&(_, by)| by < 0 && source != target) {
            self.fire(Hook::Lowered, cue);
        }
        !moved.is_zero()
    }

    /// Applies any effect on stages, and returns false for one of another kind.
    pub(super) fn change_stages_by(&mut self, act: &Act<'m>, effect: Effect, who: Id, roller: Roller) -> bool {
        let (Act { user, foe, cue, .. }, stages) = (*act, self.fighter(who).stages);
        let with_damage = act.origin == Origin::Move && cue.attempt.compiled.is_attack;
        match effect {
            Effect::Stages(_, change) if self.has_stage_hooks() => {
                let cue = self.stage_cue(act.source(), who, cue.occasion.is_daunting);
                return self.change_stages_among_perks(cue, change, with_damage);
            }
            Effect::Stages(_, change) => return self.change_stages(act.source(), who, change, with_damage),
            Effect::ResetStages(_) => self.set_stages(who, Stages::default()),
            Effect::CopyStages => self.copy_stages(user, foe),
            Effect::CopyAllyStages => self.ally_of(who).into_iter().for_each(|ally| self.copy_stages(who, ally)),
            Effect::InvertStages => self.set_stages(who, stages.map(|stage| -stage)),
            Effect::ClearDrops => self.set_stages(who, stages.map(|stage| stage.max(0))),
            Effect::SwapStages(marked) => self.swap_stages(user, foe, marked),
            Effect::RandomStage(by, marked) => _ = self.move_random_stage(roller, marked, by),
            Effect::BestStage(by) => {
                let best = self.best_stat_by(|stat| self.stats(who).get(stat));
                return self.change_stages(who, who, Stages::of(best, by), false);
            }
            Effect::ShuffleStages(mut marked) => {
                self.move_random_stage(roller, marked, 2).into_iter().for_each(|raised| marked[raised] = 0);
                self.move_random_stage(roller.within(1), marked, -1);
            }
            _ => return false,
        }
        true
    }

    fn move_random_stage(&mut self, roller: Roller, marked: Stages, by: i8) -> Option<Stat> {
        let mut stats = self.movable(roller.who, marked, by);
        let stat = stats.nth(self.pick(roller, Purpose::WhichOne, stats.clone().count().max(1)))?;
        self.change_stages(roller.who, roller.who, Stages::of(stat, by), false);
        Some(stat)
    }

    /// From generation 6 a copy of stages takes in Focus Energy, and the marks that bear on crits.
    pub(super) fn copy_stages(&mut self, who: Id, model: Id) {
        self.set_stages(who, self.fighter(model).stages);
        if self.rules.generation < 6 {
            return;
        }
        self.copy_marks(who, model, Hook::AlwaysCrits | Hook::CritDomains);
        match [who, model].map(|it| self.fighter(it).has(Condition::FocusEnergy)) {
            [false, true] => self.take_hold(who, Condition::FocusEnergy, 1),
            [true, false] => self.end(who, Condition::FocusEnergy, EndedBy::Cured),
            _ => {}
        }
    }

    fn swap_stages(&mut self, user: Id, target: Id, marked: Stages) {
        let (mut mine, mut theirs) = (self.fighter(user).stages, self.fighter(target).stages);
        marked.changes().for_each(|(stat, _)| std::mem::swap(&mut mine[stat], &mut theirs[stat]));
        self.set_stages(user, mine);
        self.set_stages(target, theirs);
    }

    pub(super) fn steal_stages(&mut self, user: Id, target: Id) {
        let stages = self.fighter(target).stages;
        self.set_stages(target, stages.map(|stage| stage.min(0)));
        self.change_stages(user, user, stages.map(|stage| stage.max(0)), true);
    }

    pub(super) fn set_stages(&mut self, who: Id, wanted: Stages) {
        let mut change = wanted;
        Stat::every().for_each(|stat| change[stat] -= self.fighter(who).stages[stat]);
        self.shift_stages(who, change, self.rules.stages.hold);
    }

    fn shift_stages(&mut self, who: Id, change: Stages, hold: u8) {
        let held_until = if self.rules.stages.decay { self.clock() + u16::from(hold) } else { 0 };
        for (stat, by) in change.changes() {
            self.fighter_mut(who).stages[stat] += by;
            self.volatiles_mut(who).holds[stat as usize] = held_until;
            self.note_new_speed(who);
            self.see(Event::StageChanged { who, stat, by });
        }
    }

    /// At an end of round, each stage whose hold is over moves toward 0.
    pub(super) fn decay_stages(&mut self, who: Id) {
        for (stat, stage) in self.fighter(who).stages.changes() {
            if self.clock() >= self.volatiles(who).holds[stat as usize] {
                self.fighter_mut(who).stages[stat] -= stage.signum();
                self.note_new_speed(who);
                self.see(Event::StageChanged { who, stat, by: -stage.signum() });
            }
        }
    }
}
