//! The move compiler compiles a Pokémon's moves, and finds when their tables hold.

use std::sync::Arc;

use super::formula::{Terms, Use};
use super::moves::{VsTarget, joint_cost};
use super::{Chance, DamageTable, Id, Move, MoveIndex, Profile, Reach, Step, Strength};
use crate::dex::{
    Aim, Category, Circumstance, Condition, Conditions, CostClass, Effect, Hits, MoveData, MoveModifier, PowerScale,
    Predicate, Recipient, Type,
};
use crate::files::names::Name;
use crate::rules::{League, SelfHitCost, TwoActionMethod};
use crate::scenario::MoveChoice;
use crate::sorting::SortOnce;

pub struct MoveCompiler<'a> {
    pub league: &'a League,
    pub profiles: &'a [Profile],
    pub user: Id,
    /// The user's attacks may strike these Pokémon. The user itself is not listed.
    pub targets: Vec<Id>,
}

impl MoveCompiler<'_> {
    fn profile(&self) -> &Profile {
        &self.profiles[self.user.index()]
    }

    fn fresh<'u>(&'u self, data: &'u MoveData, terms: Terms, target: Id) -> Use<'u> {
        Use::fresh(self.league, data, terms, self.profile(), &self.profiles[target.index()])
    }

    pub fn choice(&self, choice: &MoveChoice) -> Move {
        self.with_terms(choice, self.terms(choice))
    }

    fn terms(&self, choice: &MoveChoice) -> Terms {
        let (energy, two_actions) = (&self.league.rules.energy, &self.league.rules.two_actions);
        let mut listed = self.profile().types.iter().filter_map(|kind| energy.discount_moves.get(&kind)).flatten();
        Terms {
            discount: if listed.any(|name| *name == *choice.data.name) { energy.discount } else { 0 },
            spends_action: choice.data.takes_two_actions()
                && (choice.spends_action || two_actions.method == TwoActionMethod::LostTurn),
            ..Terms::default()
        }
    }

    fn with_terms(&self, choice: &MoveChoice, terms: Terms) -> Move {
        let (data, rules) = (&*choice.data, &self.league.rules);
        let perks = self.profile().perks(true);
        let hits = if data.hits == Hits::TwoToFive && perks.most_hits { Hits::Fixed(5) } else { data.hits };
        let fresh = self.fresh(data, terms, self.user);
        let predicates = self.predicates(data, terms);
        let is_steady = data.modifiers.iter().all(|modifier| is_steady(modifier, &fresh))
            && predicates.iter().all(|when| is_settled(*when))
            && !is_priced_by_target(data)
            && (data.is_attack() || !matches!(data.cost_class(), CostClass::Healing | CostClass::PainSplit));
        let unsettled_by = asked_conditions(&predicates);
        let asks_weather = |when: &Predicate| {
            matches!(when.circumstance, Circumstance::Weather(_) | Circumstance::FoulWeather | Circumstance::AnyWeather)
        };
        let steps = self.steps(data);
        let has_common_steps = steps.iter().all(|step| step.when == Predicate::ALWAYS && is_common(step.effect));
        Move {
            label: choice.label.clone(),
            name: choice.name.clone(),
            data: choice.data.clone(),
            terms,
            original: MoveIndex::default(),
            priority: if rules.battle.priority { data.priority } else { 0 },
            hits,
            fewest_hits: *hits.range().start(),
            crits_per_hit: fresh.crits_per_hit(),
            is_attack: data.is_attack(),
            thaws: data.is_attack() && fresh.kind() == Some(Type::Fire) && rules.freeze.thawed_by_fire,
            stats: fresh.stats(),
            costs: std::array::from_fn(|count| {
                if hits.range().contains(&(count as u8)) { fresh.energy(count as u8) } else { 0 }
            }),
            unsettled_by,
            feels_weather: matches!(data.kind, Type::Fire | Type::Water)
                || data.has(MoveModifier::WeatherType)
                || predicates.iter().any(asks_weather),
            is_plain: is_steady
                && unsettled_by == [Conditions::empty(); 2]
                && has_common_steps
                && data.aim != Aim::Ally
                && !terms.spends_action
                && data.modifiers.iter().all(is_plain),
            has_predicate: data.modifiers.iter().any(|modifier| {
                matches!(modifier, MoveModifier::OnlyIf(_) | MoveModifier::WhileAsleep | MoveModifier::Fixed(_))
            }),
            is_steady,
            steps,
            parts: None,
            energy_factor: 1.into(),
            against: self.vs_targets(data, terms),
        }
    }

    /// Lists every predicate on which the move's damage, odds or cost can depend.
    fn predicates(&self, data: &MoveData, terms: Terms) -> Vec<Predicate> {
        let perks = self.profile().perks(true);
        let of_modifier = |modifier: &MoveModifier| match *modifier {
            MoveModifier::PowerTimes(_, when) | MoveModifier::Accuracy(_, when) | MoveModifier::Charge(_, when) => {
                Some(when)
            }
            _ => None,
        };
        let on_power = perks.power.iter().map(|&(.., when)| when).filter(|_| data.is_attack());
        let of_perks = on_power.chain(perks.accuracy.iter().map(|&(_, when)| when)).filter(|_| !terms.self_hit);
        let on_price = data.effects.iter().map(|entry| entry.when).filter(|_| !data.is_attack());
        data.modifiers.iter().filter_map(of_modifier).chain(of_perks).chain(on_price).collect()
    }

    /// The damage tables stay empty until it is known which moves the orders lead to.
    fn vs_targets(&self, data: &MoveData, terms: Terms) -> Vec<VsTarget> {
        let mut vs_targets = vec![VsTarget::default(); self.profiles.len()];
        for &target in self.targets.iter().chain([&self.user]) {
            vs_targets[target.index()].odds = self.fresh(data, terms, target).odds();
        }
        vs_targets
    }

    pub fn fill_tables(&self, compiled: &mut Move, reach: &Reach) {
        if !compiled.is_attack || !compiled.is_steady || compiled.parts.is_some() {
            return;
        }
        let (stages, can_be_burned) =
            (reach.stage_differences(compiled.stats), reach.can_suffer(self.user, Condition::Burn));
        for &target in if compiled.terms.self_hit { std::slice::from_ref(&self.user) } else { &self.targets } {
            let fresh = self.fresh(&compiled.data, compiled.terms, target);
            compiled.against[target.index()].table =
                DamageTable::new(&fresh, compiled.hits.range(), stages.clone(), can_be_burned);
        }
    }

    /// Drain and recoil come first, then the rest in the move's own order.
    fn steps(&self, data: &MoveData) -> Vec<Step> {
        let perks = self.profile().perks(true);
        let kept = data.effects.iter().filter(|entry| entry.chance.is_none() || !perks.no_secondaries);
        let step = |entry: &crate::dex::MoveEffect| Step {
            effect: entry.effect,
            on_target: entry.effect.subject() == Recipient::Foe,
            when: entry.when,
            chance: entry.chance.map(|percent| Chance::percent(perks.secondary_odds.unwrap_or(1.into()) * percent)),
            strength: if entry.chance.is_some_and(|percent| percent < self.league.rules.status.strong_chance) {
                Strength::Weak
            } else {
                Strength::Strong
            },
        };
        let mut steps: Vec<Step> = kept.map(step).collect();
        steps.order_by_key(|step| !matches!(step.effect, Effect::Drain(_) | Effect::Recoil(_)));
        steps
    }

    /// Compiles a combination's two halves, and then the whole. `first_index` is where the first half will stand.
    pub fn combination(
        &self,
        label: &str,
        parts: &[MoveChoice; 2],
        kind: Option<Type>,
        first_index: MoveIndex,
    ) -> [Move; 3] {
        let rules = &self.league.rules.combinations;
        let [first, second] = parts.clone().map(|mut part| {
            Arc::make_mut(&mut part.data).kind = kind.unwrap_or(part.data.kind);
            part.label = format!("{} (in {label})", part.label).into();
            self.with_terms(&part, Terms { factor: Some(rules.complexity_factor), ..self.terms(&part) })
        });
        let costs = [&first, &second].map(|half| half.costs[usize::from(half.hits_as_half())]);
        let whole = Move {
            label: label.into(),
            name: Name::new(label),
            data: Arc::new(MoveData::blank(label, first.data.kind, first.data.category)),
            priority: if self.league.rules.battle.priority { rules.priority } else { 0 },
            hits: Hits::ONE,
            fewest_hits: 1,
            costs: [joint_cost(rules.energy_factor, costs); 16],
            energy_factor: rules.energy_factor,
            steps: Vec::new(),
            is_steady: first.is_steady && second.is_steady,
            feels_weather: first.feels_weather || second.feels_weather,
            is_plain: false,
            has_predicate: false,
            parts: Some([first_index, MoveIndex(first_index.0 + 1)]),
            against: Vec::new(),
            ..first.clone()
        };
        [first, second, whole]
    }

    pub fn self_hit(&self) -> Move {
        let rules = &self.league.rules;
        let blank = MoveData::blank("self-hit", Type::Normal, Category::Physical);
        let data = MoveData { power: rules.confusion.self_hit_power, modifiers: vec![MoveModifier::Typeless], ..blank };
        let alone = MoveCompiler { targets: Vec::new(), ..*self };
        let mut self_hit =
            alone.with_terms(&MoveChoice::plain(&Arc::new(data)), Terms { self_hit: true, ..Terms::default() });
        if rules.confusion.self_hit_cost == SelfHitCost::Fixed && rules.uses_energy() {
            self_hit.costs[1] = rules.confusion.self_hit_energy;
        }
        self_hit
    }
}

/// Returns whether a predicate that bears on a move's cost is settled only once the target is known.
fn is_priced_by_target(data: &MoveData) -> bool {
    let on_charging = data
        .modifiers
        .iter()
        .filter_map(|modifier| if let MoveModifier::Charge(_, when) = modifier { Some(*when) } else { None });
    let on_effects = data.effects.iter().map(|entry| entry.when).filter(|_| !data.is_attack());
    on_charging
        .chain(on_effects)
        .any(|when| matches!(when.circumstance, Circumstance::FoeHasItem | Circumstance::OppositeGender))
}

fn asked_conditions(predicates: &[Predicate]) -> [Conditions; 2] {
    predicates.iter().fold([Conditions::empty(); 2], |[of_user, of_target], when| match when.circumstance {
        Circumstance::UserUnder(conditions) => [of_user | conditions, of_target],
        Circumstance::FoeUnder(conditions) => [of_user, of_target | conditions],
        _ => [of_user, of_target],
    })
}

/// Returns whether a predicate is fixed for as long as the field, types, items and conditions are.
fn is_settled(when: Predicate) -> bool {
    use Circumstance::*;
    matches!(
        when.circumstance,
        Always
            | UserUnder(_)
            | FoeUnder(_)
            | UserIs(_)
            | UserHasItem
            | FoeHasItem
            | OppositeGender
            | Weather(_)
            | FoulWeather
            | AnyWeather
            | MoveIs(_)
            | MoveOfType(_)
            | PowerAtMost(_)
            | HasSecondary
    )
}

fn is_steady(modifier: &MoveModifier, fresh: &Use<'_>) -> bool {
    match *modifier {
        MoveModifier::PowerBy(PowerScale::FoeWeight | PowerScale::WeightRatio) => !fresh.league.rules.uses_energy(),
        MoveModifier::PowerBy(_)
        | MoveModifier::Fixed(_)
        | MoveModifier::UsesFoeAttack
        | MoveModifier::IgnoresFoeStages => false,
        // A rising move's crits differ by which hit they fall on, and the table goes by their number.
        MoveModifier::Rising => !fresh.crits_per_hit(),
        _ => true,
    }
}

fn is_plain(modifier: &MoveModifier) -> bool {
    !matches!(
        modifier,
        MoveModifier::OnlyIf(_)
            | MoveModifier::Rampage
            | MoveModifier::Spares
            | MoveModifier::Crash(_)
            | MoveModifier::Explodes
            | MoveModifier::WhileAsleep
    )
}

fn is_common(effect: Effect) -> bool {
    match effect {
        Effect::Inflict(Recipient::User | Recipient::Foe, condition) => Condition::COMMON.contains(condition),
        Effect::Stages(Recipient::User | Recipient::Foe, _) | Effect::Drain(_) | Effect::Recoil(_) | Effect::Chill => {
            true
        }
        _ => false,
    }
}
