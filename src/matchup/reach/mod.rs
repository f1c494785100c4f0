//! A matchup's reach is what can come about in it, judged from its moves and perks. It errs toward "can".

mod footprint;
mod liveness;

use std::ops::RangeInclusive;
use std::sync::Arc;

use enumset::{EnumSet, enum_set};

use super::{Combatant, Id, Profile};
use crate::dex::{
    AbilityEffect, Aim, Circumstance, Clause, Condition, Conditions, Dex, Effect, Entry, Fact, Guard, Hits, Hook,
    Hooks, MarkId, Mention, MoveData, MoveFlag, MoveModifier, Pool, Recipient, Setting, ShapeEffect, Stages, Stat,
    Status, Weather,
};
use crate::rules::{AccuracyRoll, GateModel, League, Mechanism, Mechanisms, ResidualTiming, Rules, TurnOrder};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Pairing};
use footprint::{footprint, priced_with};
pub use liveness::{Live, may_hold};

type Moves = Vec<Arc<MoveData>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub all: Mechanisms,
    /// Each Pokémon has an entry for the conditions that it can suffer.
    suffered: Vec<Conditions>,
    rises: Stages,
    falls: Stages,
    limit: i8,
    stages_can_invert: bool,
    can_combine: bool,
    raises_ranks: bool,
    shares_conditions: bool,
    bends_immunities: bool,
    /// These are the hooks of every clause that can matter.
    pub hooks: Hooks,
    /// Some clause on these hooks has effects.
    pub followed: Hooks,
    /// Each Pokémon has the clauses of its own abilities and item that can matter.
    pub live: Vec<Vec<Live>>,
    pub marks: Vec<MarkId>,
    /// Effects can give these abilities and forms, which nobody brought.
    pub granted: Vec<Mention>,
    pub forms: Vec<Mention>,
    /// Each Pokémon has its moves, and then those that they call by name or at random.
    pub moves: Vec<Moves>,
    /// Anyone may come to use any move of the matchup.
    pub shares_moves: bool,
    /// An ability or an item can change hands, be replaced or stop working, other than by being used up.
    pub perks_can_change: bool,
    pub types_can_change: bool,
    /// A type, a perk or a form can change, or a mark, Roost or Magnet Rise come about.
    pub can_alter: bool,
    /// Some predicate or formula asks what a battle does not otherwise remember.
    pub needs_records: bool,
    /// Some predicate asks for one of the two dearest parts of a record: the foes' defences, and the moves used so far.
    pub weighs_defences: bool,
    pub asks_for_other_moves: bool,
    /// Some effect or predicate goes by the move that a Pokémon used last.
    pub reads_last_moves: bool,
}

impl Reach {
    pub fn new(pairing: &Pairing, profiles: &[Profile], league: &League) -> Self {
        let moves = pairing.builds().map(|build| {
            let ordered = build.play.orders().flat_map(|order| order.command.moves());
            build.moves.iter().chain(ordered).map(|choice| choice.data.clone()).collect()
        });
        Self::of(pairing, &profiles.iter().collect::<Vec<_>>(), moves.collect(), league)
    }

    /// Finds the reach without the moves that no order leads to.
    pub fn of_orders(pairing: &Pairing, fighters: &[Combatant], league: &League) -> Self {
        let moves = fighters.iter().map(|fighter| {
            let usable = fighter.moves.iter().zip(fighter.usable_moves());
            let moves = usable.filter(|(compiled, is_usable)| *is_usable && compiled.parts.is_none());
            moves.map(|(compiled, _)| compiled.data.clone()).collect()
        });
        Self::of(pairing, &fighters.iter().map(|it| &it.profile).collect::<Vec<_>>(), moves.collect(), league)
    }

    fn of(pairing: &Pairing, profiles: &[&Profile], mut moves: Vec<Moves>, league: &League) -> Self {
        let (rules, dex) = (&league.rules, &*league.dex);
        let suffered = vec![Conditions::empty(); profiles.len()];
        let mut reach = Self { suffered, limit: rules.stages.limit, ..Self::default() };
        for (user, (build, moves)) in pairing.builds().zip(&mut moves).enumerate() {
            add_called_moves(moves, dex);
            reach.add_set(user, build);
            profiles[user].perks().for_each(|entry| reach.add_entry(user, entry, dex));
            moves.iter().for_each(|data| reach.add_move(user, data, dex));
        }
        reach.moves = moves;
        reach.reads_last_moves |= reach.needs_records || reach.shares_moves || reach.hooks.contains(Hook::Guarding);
        reach.all.conditions = reach.suffered.iter().fold(reach.all.conditions, |all, suffered| all | *suffered);
        if reach.is_shuffled()
            || reach.shares_conditions
            || !reach.marks.is_empty()
            || reach.hooks.contains(Hook::Status)
        {
            reach.suffered.fill(reach.all.conditions);
        }
        reach.all.mechanisms |= reach.implied(pairing, rules);
        reach.find_live(profiles, league);
        reach.can_alter |= reach.perks_can_change
            || reach.types_can_change
            || !reach.marks.is_empty()
            || !reach.all.conditions.is_disjoint(Condition::Roost | Condition::MagnetRise);
        reach
    }

    /// Says whether a move or a perk can come to serve another Pokémon than its own.
    fn is_shuffled(&self) -> bool {
        self.shares_moves || self.perks_can_change || !self.lent_flags().is_empty()
    }

    /// Says whether a battle may work out new stats or ranks, or look up an ability, and so read the keys that are compiled.
    pub fn compiles_in_battle(&self) -> bool {
        self.types_can_change || self.raises_ranks || !self.granted.is_empty()
    }

    /// Each of these three questions spares a turn several hooks at once.
    #[inline(always)]
    pub fn answers_hits(&self) -> bool {
        use Hook::*;
        !self.hooks.is_disjoint(enum_set!(Hit | SubstituteHit | Hitting | AfterHit))
    }

    #[inline(always)]
    pub fn surrounds_moves(&self) -> bool {
        use Hook::*;
        let around = enum_set!(Fails | Snatches | Trying | Charging | Landing | Moved | IgnoresAbilities | LocksMove);
        !self.hooks.is_disjoint(around)
    }

    #[inline(always)]
    pub fn updates(&self) -> bool {
        self.perks_can_change || self.hooks.contains(Hook::Update) || self.breaks_immunities()
    }

    /// Says whether a move can bring on a condition that its target's ability would have kept off.
    pub fn breaks_immunities(&self) -> bool {
        self.hooks.is_superset(Hook::IgnoresAbilities | Hook::Immune)
    }

    /// Says whether what a Pokémon is immune to can be anything but what its set says.
    #[inline(always)]
    pub fn bends_immunities(&self) -> bool {
        self.bends_immunities
    }

    /// Says whether a player has any reason to look at the move that a Pokémon used last.
    #[inline(always)]
    pub fn shows_last_moves(&self) -> bool {
        self.reads_last_moves
            || !self.all.conditions.is_disjoint(Condition::Encore | Condition::Disable | Condition::Torment)
    }

    /// Moves with these flags can be turned back or snatched.
    pub fn lent_flags(&self) -> EnumSet<MoveFlag> {
        let lent = [(Hook::Bounces, MoveFlag::Reflectable), (Hook::Snatches, MoveFlag::Snatchable)];
        lent.into_iter().filter(|(hook, _)| self.hooks.contains(*hook)).map(|(_, flag)| flag).collect()
    }

    pub fn can_suffer(&self, who: Id, condition: Condition) -> bool {
        self.suffered[who.index()].contains(condition)
    }

    pub fn can_stage(&self, stat: Stat) -> bool {
        self.rises[stat] > 0 || self.falls[stat] > 0
    }

    pub fn has(&self, mechanism: Mechanism) -> bool {
        self.all.mechanisms.contains(mechanism)
    }

    /// Returns the likelier differences between an attack stage and a defence stage.
    pub fn stage_differences(&self, (attack, defence): (Stat, Stat)) -> RangeInclusive<i8> {
        let extent = |one: i8, other: i8| if one > 0 || other > 0 { self.limit } else { 0 };
        -extent(self.falls[attack], self.rises[defence])..=extent(self.rises[attack], self.falls[defence])
    }

    /// Returns the likelier stages of one stat.
    pub fn stages_of(&self, stat: Stat) -> RangeInclusive<i8> {
        -self.falls[stat] * self.limit..=self.rises[stat] * self.limit
    }

    /// Returns the highest attack stage and the lowest defence stage. Topsy-Turvy can make a rise of any fall.
    pub fn most_favourable(&self, (attack, defence): (Stat, Stat)) -> (i8, i8) {
        let extent = |marks: Stages, stat: Stat| if marks[stat] > 0 || self.stages_can_invert { self.limit } else { 0 };
        (extent(self.rises, attack), -extent(self.falls, defence))
    }

    fn note(&mut self, mechanism: Mechanism, is_there: bool) {
        if is_there {
            self.all.mechanisms |= mechanism;
        }
    }

    fn add_stages(&mut self, stages: Stages) {
        for (stat, by) in stages.changes() {
            (if by > 0 { &mut self.rises } else { &mut self.falls })[stat] = 1;
            self.note(Mechanism::Stages, true);
        }
    }

    fn add_set(&mut self, user: usize, build: &Build) {
        self.add_conditions(user, Recipient::User, Aim::User, build.start.conditions);
        self.add_stages(build.start.stages);
        self.note(Mechanism::Exp, build.exp > 0);
        self.note(Mechanism::Natures, build.nature != Default::default());
        self.note(Mechanism::Perks, build.perks().next().is_some());
        self.note(Mechanism::Chill, !matches!(build.play.policy, Policy::Random | Policy::Script(_)));
    }

    fn add_conditions(&mut self, user: usize, recipient: Recipient, aim: Aim, conditions: Conditions) {
        let on_user = recipient != Recipient::Foe || matches!(aim, Aim::User | Aim::FoeSide);
        let sequels = [(Condition::Drowsiness, Condition::Sleep), (Condition::Toxic, Condition::Poison)];
        let follows: Conditions =
            sequels.into_iter().filter(|(first, _)| conditions.contains(*first)).map(|(_, next)| next).collect();
        for (who, suffered) in self.suffered.iter_mut().enumerate() {
            if (who == user && on_user) || (who != user && recipient != Recipient::User) {
                *suffered |= conditions | follows;
            }
        }
    }

    fn add_entry(&mut self, user: usize, entry: &Entry, dex: &Dex) {
        entry.sizes.iter().for_each(|size| self.all.sizes.add(&size.key));
        self.hooks |= entry.hooks;
        for Clause { hook, when, effects, .. } in &entry.clauses {
            self.add_predicate(when);
            self.followed.extend((!effects.is_empty()).then_some(*hook));
            self.needs_records |= matches!(hook, Hook::PowerPerStreak | Hook::PowerPerFallen);
            self.perks_can_change |= matches!(hook, Hook::NoItem | Hook::NoAbility);
            self.note(Mechanism::Priority, *hook == Hook::Priority);
            self.note(Mechanism::OtherMoves, hook.role() != crate::dex::Role::Formula);
            if matches!(hook, Hook::StageFactor | Hook::ReflectsDrops) {
                self.stages_can_invert = true;
                self.add_any_stages();
            }
            effects.iter().for_each(|&effect| self.add_effect(user, Aim::Foe, effect, dex));
        }
    }

    fn add_predicate(&mut self, when: &crate::dex::Predicate) {
        self.weighs_defences |= when.circumstances().any(|it| it == Circumstance::Setting(Setting::FoesDefenceLower));
        self.asks_for_other_moves |=
            when.circumstances().any(|it| matches!(it, Circumstance::Of(_, Fact::Status(Status::UsedOtherMoves))));
        self.needs_records |= when.circumstances().any(footprint::needs_record);
        self.note(Mechanism::Priority, when.circumstances().any(footprint::recalls_a_hit));
    }

    fn add_any_stages(&mut self) {
        [1, -1].into_iter().for_each(|by| self.add_stages(Stages::default().map(|_| by)));
    }

    fn add_move(&mut self, user: usize, data: &MoveData, dex: &Dex) {
        // Without priority, a guard and the memory of a hit last until their holder's next turn.
        let outlasts = data.answers_a_hit() || data.does(|effect| matches!(effect, Effect::Guard(_)));
        self.note(Mechanism::Priority, data.priority != 0 || outlasts);
        if let Some(class) = data.class {
            self.all = self.all.and(priced_with(class));
        }
        self.note(Mechanism::MultiHit, data.hits != Hits::ONE);
        self.note(Mechanism::TwoActions, data.takes_two_actions());
        self.note(Mechanism::FixedDamage, data.fixed_damage().is_some());
        self.note(
            Mechanism::OtherMoves,
            data.class.is_some() || data.has(MoveModifier::Rampage) || (!data.is_attack() && data.effects.is_empty()),
        );
        data.modifiers.iter().for_each(|modifier| self.add_modifier(user, modifier, dex));
        data.predicates().for_each(|when| self.add_predicate(when));
        data.effects.iter().for_each(|entry| self.add_effect(user, data.aim, entry.effect, dex));
        self.add_entry(user, &data.entry, dex);
    }

    fn add_modifier(&mut self, user: usize, modifier: &MoveModifier, dex: &Dex) {
        use crate::dex::PowerScale::{Fallen, HitsTaken};
        match modifier {
            MoveModifier::Rampage => self.add_conditions(user, Recipient::User, Aim::User, Condition::Confusion.into()),
            MoveModifier::Delayed => self.add_mark(user, MarkId::of_delayed_attack(), dex),
            MoveModifier::Pursues => self.add_mark(user, MarkId::of_leaving(), dex),
            MoveModifier::PowerBy(Fallen | HitsTaken) => self.needs_records = true,
            _ => {}
        }
    }

    fn add_mark(&mut self, user: usize, mark: MarkId, dex: &Dex) {
        if add_new(&mut self.marks, mark) {
            self.add_entry(user, &dex.mark(mark).entry, dex);
        }
    }

    fn add_effect(&mut self, user: usize, aim: Aim, effect: Effect, dex: &Dex) {
        let (recipient, conditions, mechanisms) = footprint(effect);
        self.add_conditions(user, recipient, aim, conditions);
        self.all.mechanisms |= mechanisms;
        self.stages_can_invert |= effect == Effect::InvertStages;
        self.shares_moves |= footprint::shares_moves(effect);
        self.perks_can_change |= footprint::changes_perks(effect);
        self.types_can_change |= footprint::changes_types(effect);
        self.can_alter |= matches!(effect, Effect::Item(_));
        self.needs_records |= effect == Effect::Call(Pool::Last);
        self.reads_last_moves |= matches!(effect, Effect::DrainPp(_) | Effect::Shape(ShapeEffect::BecomeLike(_)));
        match effect {
            Effect::Stages(_, stages) => self.add_stages(stages),
            Effect::CopyStages | Effect::CopyAllyStages | Effect::Shape(ShapeEffect::Transform) => {
                self.shares_conditions = true
            }
            Effect::PassStatus
            | Effect::SwitchOut(crate::dex::Bequest::Passing | crate::dex::Bequest::LeavingSubstitute) => {
                self.shares_conditions = true
            }
            Effect::Weather(Weather::Sandstorm | Weather::Snow) => self.raises_ranks = true,
            Effect::Guard(Guard::KingsShield) => self.add_stages(Stages::of(Stat::Atk, -1)),
            Effect::Hazard(crate::dex::Hazard::StickyWeb) if self.suffered.len() > 2 => {
                self.add_stages(Stages::of(Stat::Spe, -1))
            }
            Effect::RandomStage(..) | Effect::BestStage(_) | Effect::ShuffleStages(_) => self.add_any_stages(),
            Effect::Mark(_, mark) | Effect::MarkBestStat(mark) => self.add_mark(user, mark, dex),
            Effect::Shape(ShapeEffect::Form(form)) => _ = add_new(&mut self.forms, form),
            Effect::Shape(ShapeEffect::SwapForms(forms)) => _ = forms.map(|form| add_new(&mut self.forms, form)),
            Effect::Ability(AbilityEffect::Set(name)) if add_new(&mut self.granted, name) => {
                dex.abilities.get(name.name()).into_iter().for_each(|entry| self.add_entry(user, entry, dex))
            }
            _ => {}
        }
    }

    fn implied(&self, pairing: &Pairing, rules: &Rules) -> EnumSet<Mechanism> {
        let held = self.all.conditions;
        let is_relieved =
            |condition| rules.gate(condition).is_some_and(|gate| gate.relief && gate.model == GateModel::Meter);
        let timings = [
            (Condition::Burn, rules.burn.graded.timing),
            (Condition::Poison, rules.poison.timing),
            (Condition::Curse, rules.residual.curse_timing),
        ];
        let implied = [
            (Mechanism::Statuses, !held.is_empty()),
            (Mechanism::Relief, held.iter().any(is_relieved)),
            (
                Mechanism::ResidualDice,
                timings.iter().any(|&(condition, timing)| held.contains(condition) && timing == ResidualTiming::Dice),
            ),
            (Mechanism::D20, rules.accuracy.roll == AccuracyRoll::D20 || rules.battle.order == TurnOrder::Initiative),
            (Mechanism::Teams, pairing.sides.iter().any(|side| side.team.len() > pairing.format.slots_per_trainer())),
            (Mechanism::MultiBattle, pairing.format.is_multiple()),
            (Mechanism::Priority, rules.combinations.allowed || pairing.builds().count() > 2),
            // The quick player values a flinch by whether priority counts.
            (Mechanism::Priority, held.contains(Condition::Flinch)),
        ];
        implied.into_iter().filter(|(_, is_there)| *is_there).map(|(mechanism, _)| mechanism).collect()
    }
}

/// Returns whether the item was new.
fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) -> bool {
    let is_new = !list.contains(&item);
    list.extend(is_new.then_some(item));
    is_new
}

fn add_called_moves(moves: &mut Moves, dex: &Dex) {
    let (mut next, mut calls_any) = (0, false);
    while let Some(data) = moves.get(next).cloned() {
        for entry in &data.effects {
            match entry.effect {
                Effect::CallNamed(name) if !moves.iter().any(|known| *known.name == *name.name()) => {
                    moves.extend(dex.moves.get(name.name()).filter(|it| !it.entry.standing.is_banned).cloned())
                }
                Effect::Call(Pool::Any) if !std::mem::replace(&mut calls_any, true) => {
                    moves.extend(dex.moves.iter().filter(|data| data.is_in_metronome()).cloned())
                }
                _ => {}
            }
        }
        next += 1;
    }
}
