//! Lanes that agree on a move's cache inputs share its numbers, which come from the matchup's tables or else from the
//! formulas.

use rustc_hash::FxHashMap;

use super::cache_inputs::CacheInput;
use super::*;
use crate::dex::{Condition, Cover, FixedDamage, Hideout, Stages, Stat, Type};
use crate::expression::Term;
use crate::files::names::Named;
use crate::matchup::TableIndex;
use crate::matchup::formula::{self, Crits, DamageRolls, Grade, Odds, Presence, Snapshot, Surroundings, Use};
use crate::rules::AccuracyRoll;

/// A moment is a move with the readings of its cache inputs in some lanes.
#[derive(Clone, Copy)]
pub(super) struct Moment<'m> {
    pub attempt: Attempt<'m>,
    inputs: &'m [CacheInput],
    readings: u64,
    is_tabled: bool,
    table_index: TableIndex,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Cost(u8),
    /// The last number is the floor die's face.
    Damage(u8, Crits, u8),
    NeedsFloorRoll(u8, Crits),
    IsPossible,
    MustCharge,
    /// This question asks whether the predicate of this step holds.
    IsDue(u8),
    /// This one asks the same of the target's reaction with this number.
    IsAnswered(u8),
}

type MomentKey = (Id, MoveIndex, u64);

/// The memo keeps what the formulas have answered, since many battles ask the same.
#[derive(Default)]
pub(super) struct Memo {
    numbers: FxHashMap<(MomentKey, Question), u16>,
    odds: FxHashMap<MomentKey, Odds>,
}

impl Moment<'_> {
    #[inline(always)]
    fn tabled_damage(&self, hits: u8, crits: Crits) -> Option<i32> {
        let table = &self.attempt.compiled.against[self.attempt.target.index()].table;
        table.get(self.table_index, hits, crits.count()).filter(|_| self.is_tabled).map(i32::from)
    }

    fn key(&self) -> MomentKey {
        (self.attempt.user, self.attempt.index, self.readings)
    }
}

impl<'m, S: Simd> Kernel<'m, S> {
    /// Takes out of `rest` some lanes in which a move has the same numbers, and sets `moment` to them.
    #[inline(always)]
    pub(super) fn next_moment(&self, rest: &mut Lanes<S>, moment: &mut Moment<'m>) -> Option<Lanes<S>> {
        if !rest.any() {
            return None;
        }
        Some(rest.take(if moment.inputs.is_empty() { *rest } else { self.read_inputs(*rest, moment) }))
    }

    /// Returns the move's moment with every input at 0.
    #[inline(always)]
    pub(super) fn moment(&self, attempt: Attempt<'m>) -> Moment<'m> {
        let inputs = &self.coverage.inputs[attempt.user.index() % 2][usize::from(attempt.index)];
        Moment { attempt, inputs, readings: 0, is_tabled: attempt.compiled.is_steady, table_index: TableIndex::NONE }
    }

    /// Reads the first lane's inputs, and returns the lanes that agree with it.
    #[simd]
    fn read_inputs(&self, lanes: Lanes<S>, moment: &mut Moment<'m>) -> Lanes<S> {
        let mut agreeing = lanes;
        (moment.readings, moment.is_tabled) = (0, moment.attempt.compiled.is_steady);
        for &input in moment.inputs {
            let reading;
            (reading, agreeing) = self.read_input(agreeing, input);
            moment.readings = moment.readings << input.width() | u64::from(reading as u16) & ((1 << input.width()) - 1);
            moment.is_tabled &= reading == 0 || input.is_tabled();
        }
        let (Attempt { user, target, compiled, .. }, lane) = (moment.attempt, lanes.first());
        let (user, target, (attack, defence)) = (self.side(user), self.side(target), compiled.stats);
        moment.table_index = TableIndex {
            burn: user.level_in(lane, Condition::Burn) as u8,
            attack_stage: user.stage_in(lane, attack),
            defence_stage: target.stage_in(lane, defence),
        };
        agreeing
    }

    #[inline(always)]
    fn read_input(&self, lanes: Lanes<S>, input: CacheInput) -> (i16, Lanes<S>) {
        let lane = lanes.first();
        let holding = match input {
            CacheInput::AttackStage(who, stat) | CacheInput::AimStage(who, stat)
                if self.side(who).ever_staged[stat as usize] =>
            {
                let stages = &self.side(who).stages[stat as usize];
                return (stages.get(lane), stages.equal(lanes, stages.get(lane)));
            }
            CacheInput::AttackStage(..) | CacheInput::AimStage(..) => return (0, lanes),
            CacheInput::Health(who) => {
                let health = &self.side(who).health;
                return (health.get(lane), health.equal(lanes, health.get(lane)));
            }
            CacheInput::LastHit(who, category) => {
                let last_hit = self.volatiles(who).last_hit(category);
                return (last_hit.get(lane), last_hit.equal(lanes, last_hit.get(lane)));
            }
            CacheInput::Burn(who) => {
                let (side, burned) = (self.side(who), self.side(who).has(lanes, Condition::Burn));
                let grade = side.level_in(lane, Condition::Burn);
                return (
                    grade,
                    if grade == 0 { lanes - burned } else { side.level(Condition::Burn).equal(burned, grade) },
                );
            }
            CacheInput::Weather => {
                let weather = self.state.weather(lane);
                return (weather.map_or(0, |weather| weather as i16 + 1), self.state.with_weather(lanes, weather));
            }
            CacheInput::AtMost(who, parts, whole) => self
                .side(who)
                .health
                .at_most(lanes, self.combatant(who).profile.full_health * i32::from(parts) / i32::from(whole)),
            CacheInput::IsHurt(who) => {
                self.side(who).health.at_most(lanes, self.combatant(who).profile.full_health - 1)
            }
            CacheInput::LastHitWasSpecial(who) => self.volatiles(who).was_special,
            CacheInput::Hiding(who, hideout) => self.volatiles(who).hiding(lanes, hideout),
            CacheInput::HasFainted(who) => self.side(who).health.at_most(lanes, 0),
            CacheInput::HitBy(who, category) => self.volatiles(who).hit_by(category),
            CacheInput::Under(who, conditions) => self.side(who).has_any(lanes, conditions),
            CacheInput::Behind(who, cover) => self.side(who).behind(lanes, cover),
            CacheInput::ItemGone(who) => self.side(who).item_gone,
            CacheInput::HasMoved(who) => lanes - self.side(who).pending,
            CacheInput::IsNotAboutToAttack(who) => lanes - self.about_to_attack(lanes, who),
            CacheInput::HasHadATurn(who) => self.side(who).had_a_turn,
        };
        (holding.contains(lane).into(), lanes.by(holding, holding.contains(lane)))
    }

    /// An order that is not known yet may be an attack.
    #[inline(always)]
    fn about_to_attack(&self, lanes: Lanes<S>, who: Id) -> Lanes<S> {
        (lanes & self.side(who).pending) - self.ordered(lanes, who, |index| !self.move_of(who, index).is_attack)
    }

    #[inline(always)]
    pub(super) fn odds(&mut self, lanes: Lanes<S>, moment: &Moment<'m>) -> Odds {
        let Attempt { compiled, target, .. } = moment.attempt;
        // A d20 roll takes the modifier of the attacking stat.
        let is_tabled =
            moment.is_tabled && (moment.table_index.attack_stage == 0 || self.rules.accuracy.roll != AccuracyRoll::D20);
        if is_tabled { compiled.against[target.index()].odds } else { self.computed_odds(lanes, moment) }
    }

    #[inline(always)]
    pub(super) fn cost(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, hits: u8) -> i32 {
        let costs = &moment.attempt.compiled.costs;
        if moment.is_tabled {
            costs[usize::from(hits) % costs.len()].into()
        } else {
            self.ask(lanes, moment, Question::Cost(hits))
        }
    }

    /// Returns the damage with the least roll of the floor die.
    #[inline(always)]
    pub(super) fn damage(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, hits: u8, crits: Crits) -> i32 {
        match moment.tabled_damage(hits, crits) {
            Some(damage) => damage,
            None => self.ask(lanes, moment, Question::Damage(hits, crits, 1)),
        }
    }

    /// Returns `None` where the defence stops it all, and the floor die is rolled.
    #[inline(always)]
    pub(super) fn damage_without_die(
        &mut self,
        lanes: Lanes<S>,
        moment: &Moment<'m>,
        hits: u8,
        crits: Crits,
    ) -> Option<i32> {
        let reads_die = || moment.attempt.compiled.reads.contains(Term::Die);
        match moment.tabled_damage(hits, crits) {
            None if reads_die() && self.ask(lanes, moment, Question::NeedsFloorRoll(hits, crits)) != 0 => None,
            None => Some(self.ask(lanes, moment, Question::Damage(hits, crits, 1))),
            tabled => tabled,
        }
    }

    #[inline(always)]
    pub(super) fn is_possible(&mut self, lanes: Lanes<S>, moment: &Moment<'m>) -> bool {
        !moment.attempt.compiled.has_predicate || self.ask(lanes, moment, Question::IsPossible) != 0
    }

    /// Returns where the formulas answer yes.
    #[simd]
    pub(super) fn where_true(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, question: Question) -> Lanes<S> {
        let (mut rest, mut meeting) = (lanes, lanes.none());
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            meeting |= lanes.only_if(self.ask(lanes, &moment, question) != 0);
        }
        meeting
    }

    #[inline(never)]
    fn computed_odds(&mut self, lanes: Lanes<S>, moment: &Moment<'m>) -> Odds {
        if let Some(&known) = self.memo.odds.get(&moment.key()) {
            return known;
        }
        let odds = self.use_in(lanes, moment.attempt).odds();
        self.memo.odds.insert(moment.key(), odds);
        odds
    }

    #[inline(never)]
    pub(super) fn ask(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, question: Question) -> i32 {
        if let Some(&known) = self.memo.numbers.get(&(moment.key(), question)) {
            return known.into();
        }
        let now = self.use_in(lanes, moment.attempt);
        let answer = match question {
            Question::Cost(hits) => self.combatant(moment.attempt.user).energy(moment.attempt.compiled, &now, hits),
            Question::Damage(hits, crits, floor_roll) => now.damage(DamageRolls { hits, crits, floor_roll }),
            Question::NeedsFloorRoll(hits, crits) => {
                now.needs_floor_roll(DamageRolls { crits, ..DamageRolls::plain(hits) }).into()
            }
            Question::IsPossible => now.is_possible().into(),
            Question::MustCharge => now.must_charge().into(),
            Question::IsDue(step) => now.meets(&moment.attempt.compiled.steps[usize::from(step)].when).into(),
            Question::IsAnswered(number) => {
                let reaction = &self.perks(moment.attempt.target).reactions[usize::from(number)];
                now.meets_as(formula::Side::Target, &reaction.clause.when).into()
            }
        };
        self.memo.numbers.insert((moment.key(), question), answer);
        answer.into()
    }

    /// Returns the move as the formulas see it in the first of these lanes.
    #[simd]
    fn use_in(&self, lanes: Lanes<S>, Attempt { user, target, compiled, .. }: Attempt<'m>) -> Use<'m> {
        let answered = match compiled.data.fixed_damage() {
            Some(FixedDamage::Retaliation(_, of)) => of,
            _ => None,
        };
        Use {
            league: &self.matchup.league,
            data: &compiled.data,
            terms: compiled.terms,
            user: Snapshot {
                last_hit: self.volatiles(user).hit_in(lanes.first(), answered),
                ..self.snapshot(lanes, user)
            },
            target: self.snapshot(lanes, target),
            around: Surroundings { weather: self.state.weather(lanes.first()), ..Surroundings::default() },
        }
    }

    /// Takes a snapshot of a Pokémon in the first lane.
    /// What has no cache input is left as a battle begins, since no covered move asks for it.
    #[simd]
    fn snapshot(&self, lanes: Lanes<S>, who: Id) -> Snapshot<'m> {
        let (side, profile, lane) = (self.side(who), &self.combatant(who).profile, lanes.first());
        let is_held = |condition| side.has_in(lane, condition);
        let (mut stages, fresh) = (Stages::default(), Snapshot::fresh(profile));
        Stat::every().for_each(|stat| stages[stat] = side.stage_in(lane, stat));
        Snapshot {
            types: if is_held(Condition::Roost) { profile.types - Type::Flying } else { profile.types },
            health: side.health.get(lane).into(),
            stages,
            conditions: side.ever_held.iter().filter(|&condition| is_held(condition)).collect(),
            burn: Grade::of_level(side.level_in(lane, Condition::Burn)),
            presence: Presence {
                item: fresh.presence.item.filter(|_| !side.item_gone.contains(lane)),
                ..fresh.presence
            },
            last_hit: side.volatiles.hit_in(lane, None),
            hideout: Hideout::every().find(|&hideout| side.volatiles.hideouts[hideout as usize].contains(lane)),
            has_moved: !side.pending.contains(lane),
            about_to_attack: self.about_to_attack(lanes, who).contains(lane),
            first_turn: !side.had_a_turn.contains(lane),
            screens: [Cover::Reflect, Cover::LightScreen]
                .map(|cover| side.screens[cover as usize].running.contains(lane)),
            ..fresh
        }
    }
}
