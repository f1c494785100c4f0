//! The engine names an event, and every clause that answers it has its effects applied.

use super::*;
use crate::dex::{Clause, Condition, Conditions, Effect, ItemEffect, Recipient, Stat};
use crate::matchup::Strength;
use crate::matchup::formula::{Finds, Found};

/// Effects that set each other off, and moves that call moves, stop at this depth.
pub(super) const MAX_DEPTH: u8 = 4;

/// A cue is an event as it comes to one Pokémon, which is the user or the target of the attempt.
#[derive(Clone, Copy)]
pub(super) struct Cue<'m> {
    pub attempt: Attempt<'m>,
    pub side: Side,
    pub occasion: Occasion,
}

impl<'m> Cue<'m> {
    pub fn of(attempt: Attempt<'m>, side: Side) -> Self {
        let occasion = Occasion {
            is_idle: attempt.route() == Route::Idle,
            power_roll: attempt.power_roll(),
            ..Occasion::default()
        };
        Self { attempt, side, occasion }
    }

    /// Returns the Pokémon that the event comes to, and then the other.
    fn parties(&self) -> (Id, Id) {
        let (user, _, target) = self.attempt.names();
        if self.side == Side::User { (user, target) } else { (target, user) }
    }
}

/// An act is where an effect comes from: a move's user or an entry's holder, who has a foe.
#[derive(Clone, Copy)]
pub(super) struct Act<'m> {
    pub user: Id,
    pub foe: Id,
    pub origin: Origin,
    pub cue: Cue<'m>,
    pub strength: Strength,
}

impl<'m> Act<'m> {
    pub fn of_move(attempt: Attempt<'m>, strength: Strength) -> Self {
        let cue = Cue::of(attempt, Side::User);
        Self { user: attempt.user(), foe: attempt.target(), origin: Origin::Move, cue, strength }
    }

    /// Returns who is behind the effect, which for a mark is whoever gave it.
    pub fn source(&self) -> Id {
        if let Origin::Mark(mark) = self.origin { mark.source } else { self.user }
    }
}

/// A clause's rolls have an address of their own for each turn, each other party and each depth.
pub struct ClauseAddress<'m> {
    pub found: Found<'m>,
    pub foe_slot: usize,
    /// So many Pokémon have yet to move in the action.
    pub pending: usize,
    pub depth: u8,
}

impl ClauseAddress<'_> {
    /// `part` is that of the move that the clause answers.
    pub fn roller(&self, holder: Id, part: u32) -> Roller {
        let Found { origin, clause, place } = self.found;
        let source = match origin {
            Origin::Move => 0,
            Origin::Ability(_, place) => 1 + place,
            Origin::Type(_, place) => 13 + place,
            Origin::Item(_) => 15,
            Origin::Mark(mark) => 16 + mark.id.0,
        };
        let moment = (self.pending as u8) << 3 | self.depth;
        let detail = [clause.hook as u8, source, place << 4 | self.foe_slot as u8, moment];
        Roller { who: holder, part, index: 0 }.within(u32::from_le_bytes(detail).into()).within(holder.0.into())
    }
}

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    pub(super) fn idle_cue(&self, who: Id, foe: Id) -> Cue<'m> {
        Cue::of(self.idle_attempt(who, foe), Side::User)
    }

    pub(super) fn answers(&self, hook: Hook, cue: Cue<'m>) -> Finds<'m> {
        if self.may_answer(hook, cue.attempt, cue.side) { self.find_answers(hook, cue) } else { Finds::new() }
    }

    /// Most events find no answer, which the memo can tell unless they bring something with them.
    fn find_answers(&self, hook: Hook, cue: Cue<'m>) -> Finds<'m> {
        let is_bare = cue.occasion == Cue::of(cue.attempt, cue.side).occasion;
        if is_bare && !self.is_so(cue.attempt, Query::Has(cue.side, hook)) {
            return Finds::new();
        }
        let mut now = self.moment(cue.attempt);
        now.around.occasion = cue.occasion;
        now.clauses(cue.side, hook)
    }

    fn would_act(&self, act: &Act<'m>, clause: &Clause) -> bool {
        let changes = |&effect: &Effect| {
            self.recipients(act, effect.subject(), &clause.when).iter().any(|who| self.would_change(act, effect, who))
        };
        clause.effects.iter().filter(|effect| !effect.is_cost()).any(changes)
    }

    fn can_pay(&self, act: &Act<'m>, clause: &Clause) -> bool {
        clause.effects.iter().filter(|effect| effect.is_cost()).all(|&cost| self.would_change(act, cost, act.user))
    }

    /// Returns the conditions that a Pokémon's own ability keeps off in every moment.
    fn shed_conditions(&self, who: Id) -> Conditions {
        let is_standing = |it: &&Found<'_>| {
            matches!(it.origin, Origin::Ability(..)) && it.clause.scope == Recipient::User && it.clause.when.is_always()
        };
        let finds = self.answers(Hook::Immune, self.idle_cue(who, who));
        finds.iter().filter(is_standing).map(|it| it.clause.conditions()).collect::<Conditions>() - Condition::Flinch
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Returns whether any clause answered, and passed its roll.
    #[inline(always)]
    pub(super) fn fire(&mut self, hook: Hook, cue: Cue<'m>) -> bool {
        self.may_answer(hook, cue.attempt, cue.side) && self.run(&self.find_answers(hook, cue), cue)
    }

    /// Fires an event for a move's user or target. The cue is made only if someone may answer.
    #[inline(always)]
    pub(super) fn fire_in(&mut self, hook: Hook, attempt: Attempt<'m>, side: Side) -> bool {
        self.may_answer(hook, attempt, side) && self.fire(hook, Cue::of(attempt, side))
    }

    /// Fires an event that has no other party.
    #[inline(always)]
    pub(super) fn fire_for(&mut self, hook: Hook, who: Id) -> bool {
        self.may_bear(hook, who, who) && self.fire(hook, self.idle_cue(who, who))
    }

    /// Fires an event for several Pokémon, the fastest first, and equals in an order that is rolled.
    pub(super) fn fire_by_speed(&mut self, hook: Hook, ids: Ids) {
        if !self.hears(hook) {
            return;
        }
        let cue = |battle: &Self, who| battle.idle_cue(who, battle.any_foe(who));
        let mut waiting: Ids = ids.iter().filter(|&who| !self.answers(hook, cue(self, who)).is_empty()).collect();
        while let Some(best) = waiting.iter().map(|who| self.quickness(who)).max() {
            let fastest: Ids = waiting.iter().filter(|&who| self.quickness(who) == best).collect();
            let roller = Roller::apart(fastest.iter().next().unwrap_or_default());
            let roller = roller.within((hook as u64) << 8 | waiting.len() as u64);
            let Some(who) = self.decider().pick_among(roller, Purpose::EventTie, fastest) else { break };
            waiting.remove(who);
            if !self.fighter(who).is_out() {
                self.fire(hook, cue(self, who));
            }
        }
    }

    #[inline(never)]
    pub(super) fn run(&mut self, finds: &[Found<'m>], cue: Cue<'m>) -> bool {
        if finds.is_empty() || self.depth == MAX_DEPTH {
            return false;
        }
        self.depth += 1;
        let answered = finds.iter().fold(false, |answered, found| self.run_clause(found, cue) | answered);
        self.depth -= 1;
        answered
    }

    fn run_clause(&mut self, found: &Found<'m>, cue: Cue<'m>) -> bool {
        let (clause, (user, foe)) = (found.clause, cue.parties());
        let foe = match found.origin {
            Origin::Mark(mark) if cue.occasion.is_idle => mark.source,
            _ => foe,
        };
        let act = Act { user, foe, origin: found.origin, cue, strength: Strength::of(clause.chance, self.rules) };
        let (is_event, would_act) = (clause.hook.role() == crate::dex::Role::Event, self.would_act(&act, clause));
        let has_cost = clause.effects.iter().any(|effect| effect.is_cost());
        let is_idle = !would_act && clause.effects.iter().any(|effect| !effect.is_cost());
        if !self.can_pay(&act, clause) || (is_event && is_idle && (has_cost || clause.chance.is_some())) {
            return false;
        }
        let (foe_slot, pending) = (self.slot_of(foe), self.state.pending.len());
        let roller =
            ClauseAddress { found: *found, foe_slot, pending, depth: self.depth }.roller(user, cue.attempt.part());
        if clause.chance.is_some_and(|percent| !self.chance(roller, Purpose::Trigger, Chance::percent(percent))) {
            return false;
        }
        if (would_act || has_cost || !is_event) && found.origin != Origin::Move {
            self.see(Event::Triggered(user, found.origin));
        }
        self.apply_clause(act, clause, roller);
        true
    }

    fn apply_clause(&mut self, mut act: Act<'m>, clause: &'m Clause, roller: Roller) {
        let is_eaten = clause.effects.contains(&Effect::Item(ItemEffect::Consume)) && self.holds_berry(act.user);
        let cue = self.idle_cue(act.user, act.user);
        let after_eating =
            if is_eaten && self.hears(Hook::Eating) { self.answers(Hook::Eating, cue) } else { Finds::new() };
        for (index, &effect) in (0..).zip(&clause.effects) {
            let lowers_attack = matches!(effect, Effect::Stages(_, change) if change[Stat::Atk] < 0);
            act.cue.occasion.is_daunting = lowers_attack && clause.hook == Hook::Entering;
            self.apply_effect(&act, effect, &clause.when, roller.at(index));
        }
        self.run(&after_eating, cue);
    }

    /// Lets a Pokémon's entries answer how it now stands, as a berry does.
    #[inline(always)]
    pub(super) fn update(&mut self, who: Id) {
        if self.hears(Hook::Update) && self.on_field().contains(who) && self.fighter(who).health > 0 {
            self.fire_for(Hook::Update, who);
        }
    }

    /// An ability that was passed over or has just been gained also ends what it keeps off.
    pub(super) fn update_all(&mut self) {
        let reach = &self.matchup.reach;
        let sheds = self.hears(Hook::Immune) && (reach.perks_can_change || reach.breaks_immunities());
        self.for_each_active(|battle, who| {
            if sheds && !battle.fighter(who).conditions.is_empty() {
                battle.end_each(who, battle.shed_conditions(who), EndedBy::Cured);
            }
            battle.update(who);
        });
    }

    /// Lets the entries of those who have just come in answer that.
    pub(super) fn greet(&mut self, newcomers: Ids) {
        self.fire_by_speed(Hook::Entering, newcomers);
        self.update_all();
    }

    pub(super) fn prepare_order(&mut self, who: Id) {
        let order = self.slot(who).order;
        if self.volatiles(who).busy == Busy::Recharging {
            self.fire_for(Hook::Ordering, who);
        } else if order.kind == OrderKind::Move {
            self.fire(Hook::Ordering, Cue::of(self.ordered_attempt(who, order), Side::User));
        }
    }
}
