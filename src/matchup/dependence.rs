//! A move's dependence says what its numbers hang on, and so when its tables hold. It follows from the predicates of the
//! move and of the clauses that can bear on it.

use super::reach::may_hold;
use super::{Id, Reach};
use crate::dex::*;

/// A compiled move keeps the answers of these hooks, whatever its target.
const FOLDED: Hooks = enumset::enum_set!(
    Hook::MostHits
        | Hook::SecondaryOdds
        | Hook::NoSecondaries
        | Hook::NoSecondariesTaken
        | Hook::Priority
        | Hook::Retypes
        | Hook::Backlash
        | Hook::NoContact
        | Hook::Padded
);

/// These hooks change a move's damage, and neither its odds nor its cost.
const OF_DAMAGE: Hooks = enumset::enum_set!(
    Hook::Power
        | Hook::DamageTaken
        | Hook::PowerPerFallen
        | Hook::PowerPerStreak
        | Hook::Bap
        | Hook::ExtraDamage
        | Hook::Armour
        | Hook::IgnoresBurn
        | Hook::HeavyCrits
);

#[derive(Clone, Copy, Debug, Default)]
pub struct Dependence {
    /// The numbers can change from one moment to the next, so no table holds.
    pub on_the_moment: bool,
    /// They ask about these conditions, of the user and of the target.
    pub conditions: [Conditions; 2],
    pub on_weather: bool,
    /// Even the hits, the odds of effects or the priority can change.
    pub is_unfixed: bool,
}

/// Lists the clauses that the formulas may ask for a move, each with whether it is asked for the user.
pub fn bearing_on<'r>(data: &'r MoveData, user: Id, reach: &'r Reach) -> impl Iterator<Item = (&'r Clause, bool)> {
    let held = reach.live.iter().enumerate().flat_map(|(holder, live)| live.iter().map(move |it| (&it.clause, holder)));
    let all = held.chain(data.entry.clauses.iter().map(move |clause| (clause, user.index())));
    let is_asked = |clause: &Clause| match clause.hook {
        Hook::Power | Hook::DamageTaken | Hook::PowerPerFallen | Hook::PowerPerStreak => data.is_attack(),
        Hook::Bap | Hook::ExtraDamage => data.is_attack(),
        hook => hook.role() == Role::Formula || hook == Hook::Backlash || hook.tier() == Tier::Suppression,
    };
    let asked = all.filter(move |(clause, _)| is_asked(clause) && may_hold(&clause.when, data, reach));
    asked.flat_map(move |(clause, holder)| {
        let (scene, is_shared) = (clause.hook.scene(), clause.scope != Recipient::User);
        let for_user = scene != Scene::Receiving && (is_shared || holder == user.index());
        let for_target = scene != Scene::Using && (is_shared || holder != user.index());
        [(for_user, true), (for_target, false)].into_iter().filter(|it| it.0).map(move |it| (clause, it.1))
    })
}

/// Says whether nothing that the odds or the cost ask about can change, short of a type, a perk, a form or a mark.
pub fn spares_odds_and_cost(data: &MoveData, user: Id, reach: &Reach) -> bool {
    let mut found = Dependence { on_weather: data.has(MoveModifier::WeatherType), ..Dependence::default() };
    let is_of_terms = |it: &&MoveModifier| matches!(it, MoveModifier::Accuracy(..) | MoveModifier::Charge(..));
    let own = data.modifiers.iter().filter(is_of_terms).filter_map(MoveModifier::predicate);
    let on_price = data.effects.iter().map(|entry| &entry.when).filter(|_| !data.is_attack());
    let mut asks_for_damage = false;
    for when in own.chain(on_price) {
        found.add(when, true);
        asks_for_damage |= asks_about_damage(when);
    }
    for (clause, for_user) in bearing_on(data, user, reach).filter(|(clause, _)| !OF_DAMAGE.contains(clause.hook)) {
        found.add_clause(clause, for_user, reach);
        asks_for_damage |= asks_about_damage(&clause.when);
    }
    let feels_weather = found.on_weather && reach.has(crate::rules::Mechanism::Weather);
    !asks_for_damage && !found.on_the_moment && !feels_weather && found.conditions == [Conditions::empty(); 2]
}

fn asks_about_damage(when: &Predicate) -> bool {
    when.circumstances().any(|circumstance| match circumstance {
        Circumstance::Of(_, Fact::With(hook)) => OF_DAMAGE.contains(hook),
        other => matches!(other, Circumstance::PowerAtMost(_)),
    })
}

impl Dependence {
    pub fn of(data: &MoveData, user: Id, reach: &Reach, is_self_hit: bool) -> Self {
        let mut found = Self::default();
        let on_numbers =
            data.modifiers.iter().filter(|it| !matches!(it, MoveModifier::OnlyIf(_) | MoveModifier::Spreads(_)));
        let on_price = data.effects.iter().map(|entry| &entry.when).filter(|_| !data.is_attack());
        on_numbers.filter_map(MoveModifier::predicate).chain(on_price).for_each(|when| found.add(when, true));
        let changes_type = |it: &MoveModifier| {
            matches!(it, MoveModifier::WeatherType | MoveModifier::BerryType | MoveModifier::UserType)
        };
        let is_typed_late = data.modifiers.iter().any(changes_type);
        found.is_unfixed = is_typed_late && reach.all.conditions.contains(Condition::Freeze);
        for (clause, for_user) in bearing_on(data, user, reach).filter(|_| !is_self_hit) {
            found.add_clause(clause, for_user, reach);
            found.is_unfixed |= FOLDED.contains(clause.hook) && (is_typed_late || !is_of_the_move_alone(&clause.when));
        }
        let is_used_up = |live: &Vec<super::Live>| live.iter().any(super::Live::consumes);
        let can_vanish = reach
            .live
            .iter()
            .any(|live| is_used_up(live) && live.iter().any(|it| it.is_of_item && FOLDED.contains(it.clause.hook)));
        found.is_unfixed |=
            !reach.hooks.is_disjoint(FOLDED) && (reach.perks_can_change || can_vanish || !reach.marks.is_empty());
        found
    }

    fn add_clause(&mut self, clause: &Clause, for_user: bool, reach: &Reach) {
        use Hook::*;
        self.add(&clause.when, for_user);
        // A table has only the two Pokémon in it, and goes by the difference of their stages.
        let needs_bystanders = clause.scope != Recipient::User && reach.has(crate::rules::Mechanism::MultiBattle);
        let is_beyond_tables = matches!(
            clause.hook,
            IgnoresFoeStages | IgnoresAttackStages | IgnoresEvasion | NoEvasion | PowerPerFallen | PowerPerStreak
        );
        self.on_the_moment |= needs_bystanders || is_beyond_tables;
        self.is_unfixed |= needs_bystanders && FOLDED.contains(clause.hook);
        self.on_weather |= clause.hook == Retypes;
    }

    /// A battle leaves the tables whenever a type, a perk or a form has changed or any mark is about, so those count
    /// as constant here.
    fn add(&mut self, when: &Predicate, for_user: bool) {
        use {Quality::*, Status::*};
        for circumstance in when.circumstances() {
            match circumstance {
                Circumstance::Of(party, Fact::Under(conditions)) if party != Party::Each => {
                    self.conditions[usize::from((party == Party::Own) != for_user)] |= conditions
                }
                Circumstance::Weather(_) | Circumstance::Setting(Setting::FoulWeather | Setting::AnyWeather) => {
                    self.on_weather = true
                }
                Circumstance::Of(_, Fact::Status(status)) => {
                    self.on_the_moment |=
                        !(HasItem | HasBerry | HasGem | HasLooseItem | CanEvolve | Grounded).contains(status)
                }
                Circumstance::Of(_, Fact::With(hook)) => self.on_the_moment |= hook.role() != Role::Formula,
                Circumstance::Of(_, fact) => {
                    self.on_the_moment |= matches!(
                        fact,
                        Fact::Under(_) | Fact::HealthAbove(..) | Fact::Hiding(_) | Fact::Streak(_) | Fact::Lowest(_)
                    )
                }
                Circumstance::Setting(setting) => {
                    self.on_the_moment |= matches!(
                        setting,
                        Setting::FirstTurn | Setting::HitByFoe | Setting::FoesDefenceLower | Setting::Crowded
                    )
                }
                Circumstance::Move(OnSubstitute) => self.conditions[1] |= Condition::Substitute,
                Circumstance::Move(Repeated) | Circumstance::After(_) | Circumstance::Room(_) => {
                    self.on_the_moment = true
                }
                _ => {}
            }
        }
    }
}

fn is_of_the_move_alone(when: &Predicate) -> bool {
    when.circumstances().all(|circumstance| match circumstance {
        Circumstance::Move(quality) => quality == Quality::Stripped || MoveData::chill().quality(quality).is_some(),
        Circumstance::MoveHas(flag) => flag != MoveFlag::Contact,
        other => matches!(other, Circumstance::MoveIs(_) | Circumstance::MoveNamed(_) | Circumstance::MoveOfType(_)),
    })
}
