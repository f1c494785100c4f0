//! A matchup's reach is what can come about in it, judged from its moves and perks. It errs toward "can".

use std::ops::RangeInclusive;

use enumset::EnumSet;

use super::{Combatant, Id, Profile};
use crate::dex::{
    Aim, Circumstance, Condition, Conditions, CostClass, Cover, Effect, FixedDamage, Guard, Hazard, Hits, MoveData,
    MoveModifier, Predicate, Recipient, Stages, Stat,
};
use crate::rules::{AccuracyRoll, GateModel, Mechanism, Mechanisms, ResidualTiming, Rules, TurnOrder};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Pairing};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub all: Mechanisms,
    /// Each Pokémon has an entry for the conditions that it can suffer.
    suffered: Vec<Conditions>,
    rises: Stages,
    falls: Stages,
    limit: i8,
    stages_can_invert: bool,
}

impl Reach {
    pub fn new(pairing: &Pairing, profiles: &[Profile], rules: &Rules) -> Self {
        let moves = pairing.builds().map(|build| {
            let ordered = build.play.orders().flat_map(|order| order.command.moves());
            build.moves.iter().chain(ordered).map(|choice| &*choice.data)
        });
        Self::of(pairing, profiles.iter().zip(moves), rules)
    }

    /// Finds the reach without the moves that no order leads to.
    pub fn of_orders(pairing: &Pairing, fighters: &[Combatant], rules: &Rules) -> Self {
        let sets = fighters.iter().map(|fighter| {
            let usable = fighter.moves.iter().zip(fighter.usable_moves());
            let moves = usable.filter(|(compiled, is_usable)| *is_usable && compiled.parts.is_none());
            (&fighter.profile, moves.map(|(compiled, _)| &*compiled.data))
        });
        Self::of(pairing, sets, rules)
    }

    fn of<'a>(
        pairing: &Pairing,
        sets: impl Iterator<Item = (&'a Profile, impl Iterator<Item = &'a MoveData>)>,
        rules: &Rules,
    ) -> Self {
        let suffered = vec![Conditions::empty(); pairing.builds().count()];
        let mut reach = Self { suffered, limit: rules.stages.limit, ..Self::default() };
        for (user, (build, (profile, moves))) in pairing.builds().zip(sets).enumerate() {
            reach.add_set(user, build, profile);
            moves.for_each(|data| reach.add_move(user, data));
        }
        reach.all.conditions = reach.suffered.iter().fold(reach.all.conditions, |all, suffered| all | *suffered);
        reach.all.mechanisms |= reach.implied(pairing, rules);
        reach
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

    fn add_set(&mut self, user: usize, build: &Build, profile: &Profile) {
        self.add_conditions(user, Recipient::User, Aim::User, build.start.conditions);
        self.add_stages(build.start.stages);
        self.add_stages(profile.perks(true).entry_stages);
        self.note(Mechanism::Exp, build.exp > 0);
        self.note(Mechanism::Natures, build.nature != Default::default());
        self.note(Mechanism::Perks, build.ability.is_some() || build.item.is_some());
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

    fn add_move(&mut self, user: usize, data: &MoveData) {
        self.note(Mechanism::Priority, data.priority != 0 || outlasts_its_action_without_priority(data));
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
        if data.has(MoveModifier::Rampage) {
            self.add_conditions(user, Recipient::User, data.aim, Condition::Confusion.into());
        }
        for entry in &data.effects {
            let (recipient, conditions, mechanisms) = footprint(entry.effect);
            self.add_conditions(user, recipient, data.aim, conditions);
            self.all.mechanisms |= mechanisms;
            self.stages_can_invert |= entry.effect == Effect::InvertStages;
            match entry.effect {
                Effect::Stages(_, stages) => self.add_stages(stages),
                Effect::Guard(Guard::KingsShield) => self.add_stages(Stages::of(Stat::Atk, -1)),
                _ => {}
            }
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

/// Without priority, a guard and the memory of a hit last until their holder's next turn.
fn outlasts_its_action_without_priority(data: &MoveData) -> bool {
    let asks = |when: Predicate| matches!(when.circumstance, Circumstance::UserWasHit | Circumstance::FoeWasHit);
    let recalls_a_hit = |modifier: &MoveModifier| match *modifier {
        MoveModifier::PowerTimes(_, when)
        | MoveModifier::OnlyIf(when)
        | MoveModifier::Accuracy(_, when)
        | MoveModifier::Charge(_, when) => asks(when),
        other => matches!(other, MoveModifier::Fixed(FixedDamage::Retaliation(..))),
    };
    data.modifiers.iter().any(recalls_a_hit)
        || data.effects.iter().any(|entry| asks(entry.when) || matches!(entry.effect, Effect::Guard(_)))
}

/// Returns what the keys that price a class need. A league's table can put any move in any class.
fn priced_with(class: CostClass) -> Mechanisms {
    let (mechanisms, conditions) = match class {
        CostClass::Stat => (Mechanism::Stages.into(), Conditions::empty()),
        CostClass::Upkeep => (Mechanism::Screens.into(), Conditions::empty()),
        CostClass::Room => (Mechanism::Rooms.into(), Conditions::empty()),
        CostClass::Protect | CostClass::Endure => (Mechanism::Guards.into(), Conditions::empty()),
        CostClass::Healing | CostClass::PainSplit => (Mechanism::Healing.into(), Conditions::empty()),
        CostClass::Hazard => (Mechanism::Hazards.into(), Conditions::empty()),
        CostClass::Substitute => (EnumSet::empty(), Condition::Substitute.into()),
        CostClass::Focus => (EnumSet::empty(), Condition::FocusEnergy.into()),
        CostClass::Status | CostClass::Short | CostClass::Long | CostClass::Lingering | CostClass::Free => {
            Default::default()
        }
    };
    Mechanisms { mechanisms, conditions }
}

/// Returns the conditions that an effect can bring on whom, and the mechanisms that it uses.
fn footprint(effect: Effect) -> (Recipient, Conditions, EnumSet<Mechanism>) {
    use Mechanism::*;
    let only = |mechanisms: EnumSet<Mechanism>| (Recipient::User, Conditions::empty(), mechanisms | OtherMoves);
    match effect {
        Effect::Inflict(recipient, Condition::AquaRing) => {
            (recipient, Condition::AquaRing.into(), Screens | OtherMoves)
        }
        Effect::Inflict(recipient, condition) if Condition::COMMON.contains(condition) => {
            (recipient, condition.into(), EnumSet::empty())
        }
        Effect::Inflict(recipient, condition) => (recipient, condition.into(), OtherMoves.into()),
        Effect::InflictOneOf(conditions) => (Recipient::Foe, conditions, OtherMoves.into()),
        Effect::Stages(..) | Effect::Drain(_) | Effect::Recoil(_) => {
            (Recipient::User, Conditions::empty(), EnumSet::empty())
        }
        Effect::Chill => (Recipient::User, Conditions::empty(), Chill.into()),
        Effect::Rest => (Recipient::User, Condition::Sleep.into(), Healing | OtherMoves),
        Effect::Substitute(_) => (Recipient::User, Condition::Substitute.into(), OtherMoves.into()),
        Effect::Hazard(Hazard::ToxicSpikes) => {
            (Recipient::All, Condition::Poison | Condition::Toxic, Hazards | OtherMoves)
        }
        Effect::Hazard(_) => only(Hazards | Stages),
        Effect::Heal(..) | Effect::PainSplit => only(Healing.into()),
        Effect::Guard(_) => only(Guards | Stages),
        Effect::Cover(Cover::Reflect | Cover::LightScreen | Cover::Safeguard) => only(Screens.into()),
        Effect::Weather(_) => only(Weather.into()),
        Effect::Room(_) => only(Rooms.into()),
        _ => only(EnumSet::empty()),
    }
}
