//! A Pokémon's turn passes its gates, rolls its hits, pays, and sends the move at each of its targets.

use super::state::TurnResult;
use super::*;
use crate::dex::{Aim, Condition, Hits};
use crate::matchup::formula::{Crits, Odds};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub(super) fn cost(&self, attempt: Attempt<'_>) -> i32 {
        let repeats = self.volatiles(attempt.user).paid_for == Some(attempt.compiled.original)
            && attempt.index != self.combatant(attempt.user).chill;
        self.first_cost(attempt) + if repeats { self.mechanics.repeat_cost } else { 0 }
    }

    /// Returns the cost of a move that is not a repeat.
    #[inline(always)]
    fn first_cost(&self, attempt: Attempt<'_>) -> i32 {
        let compiled = attempt.compiled;
        i32::from(if !RARE || self.is_tabled(attempt) {
            compiled.costs[usize::from(attempt.hits) % compiled.costs.len()]
        } else {
            self.combatant(attempt.user).energy(compiled, self.moment(attempt), attempt.hits)
        })
    }

    fn targets(&self, attempt: Attempt<'_>) -> Ids {
        let user = self.combatant(attempt.user);
        let others = self
            .state
            .active
            .iter()
            .filter(|&other| other != attempt.user && !self.fighter(other).is_out())
            .collect::<Ids>();
        match attempt.compiled.data.aim {
            Aim::User | Aim::FoeSide => Ids::only(attempt.target),
            Aim::Ally => others.and(user.allies).iter().take(1).collect(),
            Aim::Foes => others.and(user.foes),
            Aim::Others => others,
            Aim::Foe if others.contains(attempt.target) => Ids::only(attempt.target),
            Aim::Foe => self.by_lot(attempt.user, others.and(user.foes)).into_iter().collect(),
        }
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
        let attempt = Attempt { hits: self.roll_hits(attempt), ..attempt };
        let cost = if RARE || self.matchup.recalls_moves {
            let cost = self.cost(attempt);
            if RARE && self.falters(attempt.user, cost) {
                return None;
            }
            let volatiles = self.volatiles_mut(attempt.user);
            (volatiles.last_move, volatiles.paid_for) = (Some(attempt.index), Some(attempt.compiled.original));
            cost
        } else {
            self.first_cost(attempt)
        };
        self.announce(attempt);
        self.pay(attempt.user, cost, Expense::Move);
        Some(attempt)
    }

    #[inline(always)]
    pub(super) fn announce(&mut self, Attempt { user, index, target, hits, compiled, .. }: Attempt<'_>) {
        self.see(Event::Used { user, index, target, hits, name: compiled.name.id() });
    }

    #[inline(always)]
    pub(super) fn roll_hits(&mut self, attempt: Attempt<'_>) -> u8 {
        match attempt.compiled.hits {
            Hits::Fixed(hits) => hits,
            Hits::TwoToFive => self.pick_from(attempt.roller(), Purpose::Hits, &self.mechanics.hit_counts),
        }
    }

    /// Sends a move that has been paid for at its targets. Returns whether it landed on any.
    #[inline(never)]
    pub(super) fn launch(&mut self, attempt: Attempt<'m>) -> bool {
        let is_simple = L::DUEL && attempt.compiled.is_plain && !self.fighter(attempt.target).is_out();
        let targets = if is_simple { Ids::only(attempt.target) } else { self.targets(attempt) };
        if targets.is_empty() {
            self.fail(attempt, Failure::NoTarget);
        }
        let mut landed = false;
        for (number, target) in (0..).zip(targets.iter()) {
            let attempt = Attempt { target, part: attempt.part + number, spread: targets.len() > 1, ..attempt };
            if self.is_possible(attempt) {
                landed |= self.land(attempt, !landed);
            } else {
                self.fail(attempt, Failure::NoEffect);
            }
        }
        landed
    }

    /// `is_first` is false once the move has landed on someone, so that its effects on its user apply once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, attempt: Attempt<'m>, is_first: bool) -> bool {
        let computed;
        let odds = if self.has_tabled_odds(attempt) {
            &attempt.compiled.against[attempt.target.index()].odds
        } else {
            computed = self.computed_odds(attempt);
            &computed
        };
        if odds.immune {
            self.fail(attempt, Failure::Immune);
            return false;
        }
        if RARE && self.is_blocked(attempt) {
            return false;
        }
        let Some(crits) = self.roll_to_hit(attempt, odds) else {
            self.see(Event::Missed { user: attempt.user, index: attempt.index, target: attempt.target });
            return false;
        };
        let on_substitute = RARE && self.meets_substitute(attempt);
        let removed = if attempt.compiled.is_attack { self.strike(attempt, crits, on_substitute) } else { 0 };
        let hit = effects::HitResult { removed, reaches_target: !on_substitute, is_first };
        let has_effect = self.apply_steps(attempt, hit) || attempt.compiled.is_attack;
        if !has_effect {
            self.fail(attempt, Failure::NoEffect);
        } else if RARE && let Some(TurnResult { succeeded, .. }) = &mut self.volatiles_mut(attempt.user).result {
            *succeeded = true;
        }
        has_effect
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
        let chance = odds.crit[usize::from(self.fighter(attempt.user).has(Condition::FocusEnergy))];
        if attempt.compiled.crits_per_hit {
            return Some(self.roll_crit_for_each(attempt.hits, roller, chance));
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
    pub(super) fn fail(&mut self, Attempt { user, index, target, .. }: Attempt<'_>, why: Failure) {
        self.see(Event::Failed { user, index, target, why });
    }
}
