//! The move compiler compiles a Pokémon's moves, and finds when their tables hold.

use std::sync::Arc;

use super::dependence::{Dependence, spares_odds_and_cost};
use super::formula::{Joint, Terms, Use};
use super::moves::VsTarget;
use super::{Chance, DamageTable, Id, Move, MoveIndex, Profile, Reach, Step, Strength};
use crate::dex::{
    Aim, Category, Condition, Conditions, CostClass, Effect, Hits, Hook, MoveData, MoveEffect, MoveFlag, MoveModifier,
    PowerScale, Recipient, Type,
};
use crate::expression::Term;
use crate::files::names::Name;
use crate::rules::{League, SelfHitCost, TwoActionMethod};
use crate::scenario::MoveChoice;
use crate::sorting::SortOnce;

pub struct MoveCompiler<'a> {
    pub league: &'a League,
    pub profiles: &'a [Profile],
    pub reach: &'a Reach,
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

    /// A borrowed move is seldom used, so it goes without tables.
    pub fn borrowed(&self, choice: &MoveChoice) -> Move {
        let terms = Terms { is_borrowed: true, ..self.terms(choice) };
        let alone = MoveCompiler { targets: Vec::new(), ..*self }.with_terms(choice, terms);
        Move { is_fixed: false, ..alone.without_tables() }
    }

    fn with_terms(&self, choice: &MoveChoice, terms: Terms) -> Move {
        let (data, rules) = (&*choice.data, &self.league.rules);
        let dependence = Dependence::of(data, self.user, self.reach, terms.self_hit);
        let fresh = self.fresh(data, terms, self.targets.last().copied().unwrap_or(self.user));
        let folded = Folded::of(&fresh);
        let others = self.targets.iter().rev().skip(1).map(|&target| self.fresh(data, terms, target));
        let [has_one_price, has_one_fold] = others.fold([true; 2], |[price, fold], other| {
            let hits = *folded.hits.range().start();
            [price && other.energy(hits) == fresh.energy(hits), fold && Folded::of(&other) == folded]
        });
        let is_fixed = has_one_fold && !dependence.is_unfixed && !terms.is_borrowed && !data.has(MoveModifier::Delayed);
        let [of_price, of_damage] = fresh.reads();
        let is_steady_alone = has_one_price
            && of_price.is_disjoint(Term::OF_THE_MOMENT | Term::OF_THE_STANDING)
            && has_one_fold
            && data.powers.is_empty()
            && data.modifiers.iter().all(|modifier| is_steady(modifier, &fresh))
            && (data.is_attack() || !matches!(data.cost_class(), CostClass::Healing | CostClass::PainSplit));
        let is_spared = !terms.self_hit && spares_odds_and_cost(data, self.user, self.reach);
        let keeps_odds = |it: &MoveModifier| {
            matches!(it, MoveModifier::PowerBy(_) | MoveModifier::Fixed(_)) || is_steady(it, &fresh)
        };
        let has_steady_odds = is_spared && data.modifiers.iter().all(keeps_odds);
        let is_steady = is_steady_alone && !dependence.on_the_moment && of_damage.is_disjoint(Term::OF_THE_MOMENT);
        let steps = self.steps(data, &folded, is_fixed);
        let (against, has_predicate) = (self.vs_targets(data, terms), data.modifiers.iter().any(can_fail));
        let is_sure = data.is_attack()
            && *data.name != *MoveData::CHILL
            && has_steady_odds
            && !has_predicate
            && !data.has(MoveModifier::Delayed);
        let has_common_steps = steps.iter().all(|step| step.when.is_always() && is_common(step.effect));
        Move {
            label: choice.label.clone(),
            name: choice.name.clone(),
            data: choice.data.clone(),
            terms,
            index: MoveIndex::default(),
            original: MoveIndex::default(),
            priority: if rules.battle.priority { folded.priority } else { 0 },
            own_priority: folded.priority,
            touches: folded.touches,
            hits: folded.hits,
            fewest_hits: *folded.hits.range().start(),
            crits_per_hit: fresh.crits_per_hit(),
            is_attack: data.is_attack(),
            thaws: folded.thaws,
            defrosts: data.flags.contains(MoveFlag::Defrost),
            backlash: folded.backlash,
            stats: fresh.stats(),
            costs: std::array::from_fn(|count| {
                if folded.hits.range().contains(&(count as u8)) { fresh.energy(count as u8) } else { 0 }
            }),
            unsettled_by: dependence.conditions,
            feels_weather: matches!(fresh.kind(), Some(Type::Fire | Type::Water))
                || data.has(MoveModifier::WeatherType)
                || dependence.on_weather,
            is_plain: is_steady
                && is_fixed
                && dependence.conditions == [Conditions::empty(); 2]
                && has_common_steps
                && data.aim != Aim::Ally
                && !terms.spends_action
                && data.modifiers.iter().all(is_plain)
                && data.entry.clauses.iter().all(|it| it.is_of_formulas() || it.hook == Hook::FindsHidden),
            has_predicate,
            sure_against: self
                .targets
                .iter()
                .copied()
                .filter(|it| is_sure && !against[it.index()].odds.immune)
                .collect(),
            is_steady,
            has_steady_odds,
            has_steady_cost: is_spared && is_steady_alone,
            is_fixed,
            steps,
            parts: None,
            joint: None,
            reads: of_price | of_damage,
            is_priced_by_standing: !of_price.is_disjoint(Term::OF_THE_STANDING),
            against,
        }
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
        for &target in if compiled.terms.self_hit { std::slice::from_ref(&self.user) } else { &self.targets } {
            let fresh = self.fresh(&compiled.data, compiled.terms, target);
            compiled.against[target.index()].table = DamageTable::new(&fresh, compiled, reach);
        }
    }

    /// Drain and recoil come first, then the rest in the move's own order.
    fn steps(&self, data: &MoveData, folded: &Folded, is_fixed: bool) -> Vec<Step> {
        let step = |(entry, &chance): (&MoveEffect, &Option<Chance>)| Step {
            effect: entry.effect,
            on_target: entry.effect.subject() == Recipient::Foe,
            when: entry.when,
            chance,
            percent: entry.chance,
            strength: Strength::of(entry.chance, &self.league.rules),
        };
        let steps = data.effects.iter().zip(&folded.chances).map(step);
        let mut steps: Vec<Step> = steps.filter(|step| !is_fixed || step.chance != Some(Chance::NEVER)).collect();
        steps.order_by_key(|step| !step.is_share());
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
        let halves = parts.clone().map(|mut part| {
            Arc::make_mut(&mut part.data).kind = kind.unwrap_or(part.data.kind);
            part.label = format!("{} (in {label})", part.label).into();
            part
        });
        let joint = Joint::new(
            halves.each_ref().map(|it| self.bap_as_half(it)),
            parts[0].name == parts[1].name,
            &self.league.formulas,
        );
        let (factor, share) = (Some(rules.complexity_factor), joint.share(&self.league.formulas));
        let [first, second] = halves.map(|half| self.with_terms(&half, Terms { factor, share, ..self.terms(&half) }));
        let costs = [&first, &second].map(|half| half.costs[usize::from(half.hits_as_half())]);
        let whole = Move {
            label: label.into(),
            name: Name::new(label),
            data: Arc::new(MoveData::blank(label, first.data.kind, first.data.category)),
            priority: if self.league.rules.battle.priority { rules.priority } else { 0 },
            hits: Hits::ONE,
            fewest_hits: 1,
            costs: [joint.cost(costs); 16],
            joint: Some(Arc::new(joint)),
            reads: first.reads | second.reads,
            is_priced_by_standing: first.is_priced_by_standing || second.is_priced_by_standing,
            steps: Vec::new(),
            is_steady: first.is_steady && second.is_steady,
            has_steady_cost: first.has_steady_cost && second.has_steady_cost,
            is_fixed: true,
            defrosts: first.defrosts || second.defrosts,
            feels_weather: first.feels_weather || second.feels_weather,
            is_plain: false,
            has_predicate: false,
            sure_against: first.sure_against.and(second.sure_against),
            parts: Some([first_index, MoveIndex(first_index.0 + 1)]),
            against: Vec::new(),
            ..first.clone()
        };
        [first, second, whole]
    }

    fn bap_as_half(&self, half: &MoveChoice) -> crate::ratio::Ratio {
        let fresh = self.fresh(&half.data, self.terms(half), self.targets.last().copied().unwrap_or(self.user));
        fresh.listed_bap(super::moves::hits_as_half(fresh.hits()))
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

/// These are the answers that a compiled move keeps for every target.
#[derive(PartialEq)]
struct Folded {
    hits: Hits,
    priority: i8,
    thaws: bool,
    touches: bool,
    backlash: Option<crate::ratio::Ratio>,
    chances: Vec<Option<Chance>>,
}

impl Folded {
    fn of(now: &Use<'_>) -> Self {
        let chance =
            |entry: &MoveEffect| Some(now.secondary_chance(entry.chance?, entry.effect.subject() == Recipient::Foe));
        Self {
            hits: now.hits(),
            priority: now.priority(),
            thaws: now.thaws(),
            touches: now.touches(),
            backlash: now.backlash(),
            chances: now.data.effects.iter().map(chance).collect(),
        }
    }
}

fn can_fail(modifier: &MoveModifier) -> bool {
    use MoveModifier::*;
    matches!(modifier, OnlyIf(_) | WhileAsleep | Fixed(_) | PowerBy(PowerScale::Item | PowerScale::Berry))
}

fn is_steady(modifier: &MoveModifier, fresh: &Use<'_>) -> bool {
    match *modifier {
        MoveModifier::PowerBy(PowerScale::FoeWeight | PowerScale::WeightRatio) => !fresh.league.rules.uses_energy(),
        MoveModifier::PowerBy(_)
        | MoveModifier::Fixed(_)
        | MoveModifier::UsesFoeAttack
        | MoveModifier::HigherAttack
        | MoveModifier::Delayed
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
            | MoveModifier::Repeats(_)
            | MoveModifier::Delayed
            | MoveModifier::Pursues
            | MoveModifier::Spreads(_)
            | MoveModifier::StealsStages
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
