//! A Pokémon's turn passes its gates, rolls its hits, pays, and sends the move at each of its targets.

use smallvec::SmallVec;

use super::effects::HitResult;
use super::state::TurnResult;
use super::*;
use crate::dex::{Aim, Condition, FixedDamage, Hits, MoveModifier};
use crate::matchup::formula::{Crits, Odds};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub(super) fn cost(&self, attempt: Attempt<'_>) -> i32 {
        let repeats = self.volatiles(attempt.user()).paid_for == Some(attempt.compiled.original)
            && attempt.index() != self.combatant(attempt.user()).chill;
        self.first_cost(attempt) + if repeats { self.mechanics.repeat_cost } else { 0 }
    }

    /// Returns the cost of a move that is not a repeat.
    #[inline(always)]
    fn first_cost(&self, attempt: Attempt<'_>) -> i32 {
        let compiled = attempt.compiled;
        if !RARE || self.is_part_tabled(attempt, compiled.has_steady_cost) {
            compiled.costs[usize::from(attempt.hits()) % compiled.costs.len()].into()
        } else {
            self.computed_cost(attempt)
        }
    }

    /// Says, more quickly than `targets`, whether a move goes at the one foe that there is.
    #[inline(always)]
    fn meets_only_its_target(&self, attempt: Attempt<'_>) -> bool {
        let (user, _, target) = attempt.names();
        self.is_one_on_one()
            && (attempt.compiled.is_plain || (L::DUEL && attempt.compiled.data.aim != Aim::Ally))
            && target != user
            && (L::DUEL || self.active_foes(user).contains(target))
            && !self.fighter(target).is_out()
    }

    pub(super) fn targets(&self, attempt: Attempt<'m>) -> Ids {
        let (user, data) = (self.combatant(attempt.user()), &attempt.compiled.data);
        let others: Ids =
            self.on_field().iter().filter(|&it| it != attempt.user() && !self.fighter(it).is_out()).collect();
        let spreads = |it: &MoveModifier| matches!(it, MoveModifier::Spreads(when) if self.moment(attempt).meets(when));
        match data.aim {
            Aim::User | Aim::FoeSide => Ids::only(attempt.target()),
            Aim::Ally => others.and(user.allies).iter().take(1).collect(),
            Aim::Others => others,
            Aim::Foe if !data.modifiers.iter().any(spreads) => {
                self.single_target(attempt, others).into_iter().collect()
            }
            Aim::Foe | Aim::Foes => others.and(user.foes),
        }
    }

    /// Counter and its kin go at whoever stands where the hit came from, whatever the order named.
    fn single_target(&self, attempt: Attempt<'m>, others: Ids) -> Option<Id> {
        let answered = match attempt.compiled.data.fixed_damage() {
            Some(FixedDamage::Retaliation(_, of)) if !L::DUEL => self.volatiles(attempt.user()).hits.answered(of),
            _ => None,
        };
        let named = answered.map_or(Some(attempt.target()), |(.., slot)| self.slots()[usize::from(slot)].occupant);
        let foes = self.combatant(attempt.user()).foes;
        let is_at_foe = answered.is_none() && foes.contains(attempt.target());
        let by_lot = || self.by_lot(attempt.user(), others.and(foes)).filter(|_| is_at_foe);
        self.drawn_target(attempt, others).or(named.filter(|&target| others.contains(target))).or_else(by_lot)
    }

    /// A mark draws a move before an ability does.
    fn drawn_target(&self, attempt: Attempt<'m>, others: Ids) -> Option<Id> {
        if !self.hears(Hook::Draws) || self.meets_trait(attempt, Side::User, Hook::KeepsTarget) {
            return None;
        }
        [true, false].into_iter().find_map(|by_mark| {
            let draws = |&target: &Id| {
                let finds = self.answers(Hook::Draws, Cue::of(attempt.at(target), Side::Target));
                finds.iter().any(|found| matches!(found.origin, Origin::Mark(_)) == by_mark)
            };
            self.fastest(attempt.user(), others.iter().filter(draws).collect())
        })
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Plays one turn, in any format. `foe_waits` is whether a duel's other Pokémon has yet to move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_turn(&mut self, user: Id, order: Order, foe_waits: bool) {
        if RARE {
            self.state.pending.remove(user);
            if order.kind != OrderKind::Move {
                return self.switch_on_command(user, order);
            }
        } else {
            self.state.pending = Ids::only_if(foe_waits, Id(user.0 ^ 1));
        }
        self.see(Event::TurnBegins(user));
        if RARE {
            return self.take_rare_turn(user, order);
        }
        let attempt = self.attempt(user, order.index, Id(user.0 ^ 1));
        if self.passes_gates(attempt) {
            if let Some(attempt) = self.pay_for(attempt) {
                self.land(attempt, true);
            }
        } else {
            self.volatiles_mut(user).paid_for = None;
        }
    }

    /// Rolls the hits and pays, even if the move then misses. `None` is a Pokémon that falters for lack of energy.
    #[inline(always)]
    pub(super) fn pay_for(&mut self, attempt: Attempt<'m>) -> Option<Attempt<'m>> {
        let attempt = attempt.with_hits(self.roll_hits(attempt));
        let cost = if RARE || self.matchup.recalls_moves {
            let cost = self.cost(attempt);
            if RARE && self.falters(attempt.user(), cost) {
                return None;
            }
            let volatiles = self.volatiles_mut(attempt.user());
            volatiles.paid_for = Some(attempt.compiled.original);
            // Encore and Disable go by the move that was ordered, and not by one that it called.
            if attempt.part() == 0 {
                volatiles.last_move = Some(attempt.index());
            }
            cost
        } else {
            self.first_cost(attempt)
        };
        self.announce(attempt);
        self.pay(attempt.user(), cost, Expense::Move);
        Some(attempt)
    }

    #[inline(always)]
    pub(super) fn announce(&mut self, attempt: Attempt<'_>) {
        let (user, index, target) = attempt.names();
        self.see(Event::Used { user, index, target, hits: attempt.hits(), name: attempt.compiled.name.id() });
    }

    #[inline(always)]
    pub(super) fn roll_hits(&mut self, attempt: Attempt<'_>) -> u8 {
        let Move { hits, is_fixed, data, .. } = attempt.compiled;
        match if RARE && !is_fixed { data.hits } else { *hits } {
            Hits::TwoToFive if RARE && !is_fixed && self.is_so(attempt, Query::Has(Side::User, Hook::MostHits)) => 5,
            Hits::TwoToFive if self.meets_trait(attempt, Side::User, Hook::ManyHits) => {
                self.pick_from(attempt.roller(), Purpose::WhichOne, &[5, 4])
            }
            Hits::Fixed(hits) => hits,
            Hits::TwoToFive => self.pick_from(attempt.roller(), Purpose::Hits, &self.mechanics.hit_counts),
        }
    }

    /// Sends a move that has been paid for at its targets. Returns whether it landed on any.
    #[inline(never)]
    pub(super) fn launch(&mut self, attempt: Attempt<'m>) -> bool {
        let targets =
            if self.meets_only_its_target(attempt) { Ids::only(attempt.target()) } else { self.targets(attempt) };
        if targets.is_empty() {
            self.fail(attempt, Failure::NoTarget);
        }
        let spread = targets.has_several();
        let at = |(number, target)| attempt.at(target).in_part(attempt.part().wrapping_add(number)).spread_if(spread);
        let attempts = (0..).zip(targets.iter()).map(at);
        if !L::DUEL && spread && attempt.compiled.is_attack {
            return self.land_together(attempts.collect());
        }
        let mut landed = false;
        for attempt in attempts {
            landed |= self.tries(attempt) && self.land(attempt, !landed);
        }
        landed
    }

    /// Says whether the move's own predicates let it go on. It can be turned back before they are asked.
    #[inline(always)]
    fn tries(&mut self, attempt: Attempt<'m>) -> bool {
        let is_possible = self.is_possible(attempt);
        let is_bounced = !is_possible && self.hears(Hook::Bounces) && self.is_bounced(attempt);
        if !is_possible && !is_bounced {
            self.fail(attempt, Failure::NoEffect);
        }
        is_possible
    }

    /// An attack strikes all its targets before any of its effects follow, so that no seat is struck harder.
    #[inline(never)]
    fn land_together(&mut self, attempts: SmallVec<[Attempt<'m>; MAX_SLOTS]>) -> bool {
        let strike = |attempt| Some((attempt, self.tries(attempt).then(|| self.reach_target(attempt, false))??));
        let hits: SmallVec<[_; MAX_SLOTS]> = attempts.into_iter().filter_map(strike).collect();
        for (number, &(attempt, hit)) in hits.iter().enumerate() {
            self.apply_steps(attempt, HitResult { is_first: number == 0, ..hit });
            self.note_result(attempt, true);
        }
        !hits.is_empty()
    }

    /// `is_first` is false once the move has landed on someone, so that its effects on its user apply once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn land(&mut self, attempt: Attempt<'m>, is_first: bool) -> bool {
        let Some(hit) = self.reach_target(attempt, is_first) else { return false };
        let has_effect = self.apply_steps(attempt, hit) || attempt.compiled.is_attack;
        self.note_result(attempt, has_effect);
        has_effect
    }

    /// Takes a move past guards, immunities and its roll, and deals its damage.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reach_target(&mut self, attempt: Attempt<'m>, is_first: bool) -> Option<HitResult> {
        let computed;
        let odds = if self.has_tabled_odds(attempt) {
            &attempt.compiled.against[attempt.target().index()].odds
        } else {
            computed = self.computed_odds(attempt);
            &computed
        };
        let is_met = RARE && (!odds.immune || odds.meets_guards);
        if is_met && (self.is_blocked(attempt) || (self.hears(Hook::Bounces) && self.is_bounced(attempt))) {
            return None;
        }
        if odds.immune {
            self.fail(attempt, Failure::Immune);
            if is_met && self.matchup.reach.followed.contains(Hook::Blocks) {
                self.fire_in(Hook::Blocks, attempt, Side::Target);
            }
            return None;
        }
        let Some(crits) = self.roll_to_hit(attempt, odds) else {
            self.see(Event::Missed { user: attempt.user(), index: attempt.index(), target: attempt.target() });
            self.fire_in(Hook::Missing, attempt, Side::User);
            return None;
        };
        let on_substitute = RARE && self.meets_substitute(attempt);
        let removed = if attempt.compiled.is_attack { self.strike(attempt, crits, on_substitute) } else { 0 };
        Some(HitResult { removed, reaches_target: !on_substitute, is_first, is_critical: crits != Crits::NONE })
    }

    #[inline(always)]
    pub(super) fn note_result(&mut self, attempt: Attempt<'_>, has_effect: bool) {
        if !has_effect {
            self.fail(attempt, Failure::NoEffect);
        } else if RARE
            && attempt.route() == Route::Used
            && let Some(TurnResult { succeeded, .. }) = &mut self.volatiles_mut(attempt.user()).result
        {
            *succeeded = true;
        }
    }

    /// Rolls accuracy and then crits. `None` is a miss.
    #[inline(always)]
    fn roll_to_hit(&mut self, attempt: Attempt<'_>, odds: &Odds) -> Option<Crits> {
        let roller = attempt.roller();
        if RARE && let Some((least_hit, least_crit)) = odds.faces {
            let face = self.die(roller, Purpose::Accuracy, self.rules.d20.die);
            return (face >= least_hit).then_some(Crits((face >= least_crit).into()));
        }
        if !self.chance(roller, Purpose::Accuracy, odds.accuracy) {
            return None;
        }
        if !attempt.compiled.is_attack {
            return Some(Crits::NONE);
        }
        let chance = odds.crit[usize::from(self.fighter(attempt.user()).has(Condition::FocusEnergy))];
        if attempt.compiled.crits_per_hit {
            return Some(self.roll_crit_for_each(attempt.hits(), roller, chance));
        }
        Some(Crits(self.chance(roller, Purpose::Crit, chance).into()))
    }

    #[inline(never)]
    fn roll_crit_for_each(&mut self, hits: u8, roller: Roller, chance: Chance) -> Crits {
        Crits(
            (0..hits)
                .fold(0, |crits, hit| crits | u16::from(self.chance(roller.at(hit), Purpose::Crit, chance)) << hit),
        )
    }

    #[inline(always)]
    pub(super) fn fail(&mut self, attempt: Attempt<'_>, why: Failure) {
        let (user, index, target) = attempt.names();
        self.see(Event::Failed { user, index, target, why });
    }
}
