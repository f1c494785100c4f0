//! Cache inputs are what a move's odds, cost and damage can depend on.
//! Lanes in which all of a move's inputs read the same get the same numbers.

use super::volatiles::ATTACKS;
use crate::dex::*;
use crate::expression::{Term, TermSet};
use crate::matchup::dependence::bearing_on;
use crate::matchup::{Id, Matchup, Move};
use crate::rules::Mechanism;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CacheInput {
    /// A damage table goes by these first inputs as well: the user's burn and the two stages of an attack.
    Burn(Id),
    AttackStage(Id, Stat),
    AimStage(Id, Stat),
    Health(Id),
    /// The Pokémon has no more than this share of its full health, as a numerator and a denominator.
    AtMost(Id, u16, u16),
    IsHurt(Id),
    HasFainted(Id),
    HitBy(Id, Category),
    LastHit(Id, Category),
    LastHitWasSpecial(Id),
    Hiding(Id, Option<Hideout>),
    Under(Id, Conditions),
    Behind(Id, Cover),
    ItemGone(Id),
    HasMoved(Id),
    IsNotAboutToAttack(Id),
    HasHadATurn(Id),
    Weather,
}

impl CacheInput {
    /// Returns how many bits of a key the input's reading takes.
    pub fn width(self) -> u32 {
        match self {
            Self::Health(_) | Self::LastHit(..) => i16::BITS,
            Self::AttackStage(..) | Self::AimStage(..) => (4 * Stages::LIMIT).ilog2(),
            Self::Burn(_) | Self::Weather => 3,
            _ => 1,
        }
    }

    /// Returns whether a steady move's tables hold at any reading.
    /// With the other inputs they hold at 0, as a battle begins.
    pub fn is_tabled(self) -> bool {
        matches!(self, Self::Burn(_) | Self::AttackStage(..))
    }

    fn can_change(self, matchup: &Matchup) -> bool {
        let reach = &matchup.ordered_reach;
        match self {
            Self::Burn(who) => reach.can_suffer(who, Condition::Burn),
            Self::AttackStage(_, stat) | Self::AimStage(_, stat) => reach.can_stage(stat),
            Self::Under(who, conditions) => conditions.iter().any(|condition| reach.can_suffer(who, condition)),
            Self::Behind(..) => reach.has(Mechanism::Screens),
            Self::Weather => reach.has(Mechanism::Weather),
            Self::Hiding(..) => reach.has(Mechanism::TwoActions),
            Self::ItemGone(who) => reach.live[who.index()].iter().any(crate::matchup::Live::consumes),
            _ => true,
        }
    }
}

struct InputCollector {
    user: Id,
    target: Id,
    inputs: Vec<CacheInput>,
}

/// Lists a move's inputs. Returns `None` for a move with a modifier that the kernel does not play, or with more inputs
/// than a key has room for.
pub fn of_move(matchup: &Matchup, user: Id, compiled: &Move) -> Option<Vec<CacheInput>> {
    let target = if compiled.terms.self_hit { user } else { Id(user.0 ^ 1) };
    let mut collector = InputCollector { user, target, inputs: Vec::with_capacity(16) };
    if let Some(parts) = compiled.parts {
        let moves = &matchup.fighter(user).moves;
        parts.into_iter().try_for_each(|part| collector.add_price(&moves[usize::from(part)]))?;
    } else {
        collector.add_usual(compiled);
        compiled.data.modifiers.iter().try_for_each(|&modifier| collector.add_modifier(modifier, compiled))?;
        compiled.data.effects.iter().try_for_each(|entry| collector.add_predicate(&entry.when, true))?;
    }
    collector.add_terms(compiled)?;
    let parts = compiled.parts.iter().flatten().map(|&part| &matchup.fighter(user).moves[usize::from(part)]);
    for data in parts.chain([compiled]).filter(|it| !it.terms.self_hit).map(|it| &it.data) {
        for (clause, for_user) in bearing_on(data, user, &matchup.ordered_reach) {
            collector.add_clause(clause, for_user)?;
        }
    }
    if compiled.is_attack && !compiled.terms.self_hit {
        let mut answering = matchup.ordered_reach.live[target.index()].iter().filter(|it| it.clause.hook == Hook::Hit);
        answering.try_for_each(|it| collector.add_clause(&it.clause, false))?;
    }
    collector.inputs.retain(|input| input.can_change(matchup));
    Some(collector.inputs).filter(|inputs| inputs.iter().map(|input| input.width()).sum::<u32>() <= u64::BITS)
}

impl InputCollector {
    fn add(&mut self, input: CacheInput) {
        if !self.inputs.contains(&input) {
            self.inputs.push(input);
        }
    }

    fn add_hits(&mut self, who: Id) {
        ATTACKS.into_iter().for_each(|category| self.add(CacheInput::HitBy(who, category)));
    }

    fn add_usual(&mut self, compiled: &Move) {
        let (Self { user, target, .. }, (attack, defence)) = (&*self, compiled.stats);
        let (user, target) = (*user, *target);
        self.inputs.extend([CacheInput::AimStage(user, Stat::Accuracy), CacheInput::AimStage(target, Stat::Evasion)]);
        [user, target].into_iter().for_each(|who| self.add(CacheInput::Under(who, Condition::Roost.into())));
        if compiled.is_attack {
            let is_physical = compiled.data.category == Category::Physical;
            let screen = if is_physical { Cover::Reflect } else { Cover::LightScreen };
            self.inputs.extend([CacheInput::AttackStage(user, attack), CacheInput::AttackStage(target, defence)]);
            self.inputs.extend(is_physical.then_some(CacheInput::Burn(user)));
            self.inputs.extend([CacheInput::Behind(target, screen), CacheInput::Weather]);
        } else if matches!(compiled.data.cost_class(), CostClass::Healing | CostClass::PainSplit) {
            self.add(CacheInput::Health(user));
            self.inputs
                .extend((compiled.data.cost_class() == CostClass::PainSplit).then_some(CacheInput::Health(target)));
        }
    }

    /// Only an attack has the stages among its usual inputs, and the kernel knows no speeds here.
    fn add_terms(&mut self, compiled: &Move) -> Option<()> {
        let reads = |terms: TermSet| !compiled.reads.is_disjoint(terms);
        if reads(Term::Health | Term::Healing | Term::HealthGained) {
            self.add(CacheInput::Health(self.user));
        }
        if reads(Term::FoeHealth | Term::HealthGained) {
            self.add(CacheInput::Health(self.target));
        }
        let lacks_stages = !compiled.is_attack || compiled.parts.is_some();
        let is_beyond = reads(Term::SpeedRatio.into()) || (lacks_stages && compiled.is_priced_by_standing);
        (!is_beyond).then_some(())
    }

    /// A combination has only its cost of its own, which goes by each half's type and power.
    fn add_price(&mut self, half: &Move) -> Option<()> {
        [CacheInput::Under(self.user, Condition::Roost.into()), CacheInput::Weather]
            .into_iter()
            .for_each(|input| self.add(input));
        half.data.modifiers.iter().try_for_each(|&modifier| self.add_modifier(modifier, half))
    }

    fn add_modifier(&mut self, modifier: MoveModifier, compiled: &Move) -> Option<()> {
        use {FixedDamage as Fixed, PowerScale as By};
        match modifier {
            MoveModifier::PowerTimes(_, when)
            | MoveModifier::OnlyIf(when)
            | MoveModifier::Accuracy(_, when)
            | MoveModifier::Charge(_, when) => {
                self.add_predicate(&when, true)?;
            }
            MoveModifier::PowerBy(By::UserHealth | By::UserWounds) | MoveModifier::Fixed(Fixed::UserHealth) => {
                self.add(CacheInput::Health(self.user));
            }
            MoveModifier::PowerBy(By::FoeHealth) | MoveModifier::Fixed(Fixed::FoeHealth(_)) => {
                self.add(CacheInput::Health(self.target))
            }
            MoveModifier::Fixed(Fixed::HealthGap) => {
                [self.user, self.target].map(CacheInput::Health).into_iter().for_each(|input| self.add(input))
            }
            MoveModifier::Fixed(Fixed::Retaliation(..)) => {
                self.add_hits(self.user);
                ATTACKS.into_iter().for_each(|category| self.add(CacheInput::LastHit(self.user, category)));
                self.add(CacheInput::LastHitWasSpecial(self.user));
            }
            MoveModifier::WhileAsleep => self.add(CacheInput::Under(self.user, Condition::Sleep.into())),
            MoveModifier::UsesFoeAttack => self.add(CacheInput::AttackStage(self.target, compiled.stats.0)),
            MoveModifier::WeatherType => self.add(CacheInput::Weather),
            MoveModifier::PowerBy(By::FoeWeight | By::WeightRatio)
            | MoveModifier::Fixed(Fixed::Points(_) | Fixed::Level)
            | MoveModifier::Rising
            | MoveModifier::OneHitKo
            | MoveModifier::UsesStat(_)
            | MoveModifier::Recharge
            | MoveModifier::Rampage
            | MoveModifier::Spares
            | MoveModifier::Crash(_)
            | MoveModifier::Explodes
            | MoveModifier::Reaches(_)
            | MoveModifier::HitsStat(_)
            | MoveModifier::IgnoresFoeStages
            | MoveModifier::AlwaysCrits
            | MoveModifier::BreaksGuard
            | MoveModifier::BreaksScreens
            | MoveModifier::StrongAgainst(_)
            | MoveModifier::AlsoType(_)
            | MoveModifier::Typeless
            | MoveModifier::ChosenType
            | MoveModifier::Stackable => {}
            _ => return None,
        }
        Some(())
    }

    fn add_clause(&mut self, clause: &Clause, for_user: bool) -> Option<()> {
        let needs_a_record = matches!(clause.hook, Hook::PowerPerFallen | Hook::PowerPerStreak);
        self.add_predicate(&clause.when, for_user).filter(|()| !needs_a_record)
    }

    /// Returns `None` for a test that the kernel cannot answer.
    fn add_predicate(&mut self, when: &Predicate, for_user: bool) -> Option<()> {
        let (own, foe) = if for_user { (self.user, self.target) } else { (self.target, self.user) };
        when.circumstances().try_for_each(|circumstance| {
            use {Quality::*, Setting::*};
            match circumstance {
                Circumstance::Of(Party::Each, _) | Circumstance::After(_) | Circumstance::Move(Repeated) => {
                    return None;
                }
                Circumstance::Setting(FoesDefenceLower) | Circumstance::Move(Critical | CrossedHalf | OnSubstitute) => {
                    return None;
                }
                Circumstance::Of(party, fact) => {
                    return self.add_fact(if party == Party::Own { own } else { foe }, fact);
                }
                Circumstance::Setting(FirstTurn) => self.add(CacheInput::HasHadATurn(own)),
                Circumstance::Setting(HitByFoe) => self.add_hits(own),
                Circumstance::Weather(_) | Circumstance::Setting(FoulWeather | AnyWeather) => {
                    self.add(CacheInput::Weather)
                }
                // The rest follow from the usual inputs and those of the modifiers, or never come about here.
                _ => {}
            }
            Some(())
        })
    }

    fn add_fact(&mut self, who: Id, fact: Fact) -> Option<()> {
        use Status::*;
        match fact {
            Fact::Under(conditions) => self.add(CacheInput::Under(who, conditions)),
            Fact::HealthAbove(parts, whole) => self.add(CacheInput::AtMost(who, parts, whole)),
            Fact::Hiding(hideout) => self.add(CacheInput::Hiding(who, hideout)),
            Fact::Status(Unhurt) => self.add(CacheInput::IsHurt(who)),
            Fact::Status(Fainted) => self.add(CacheInput::HasFainted(who)),
            Fact::Status(WasHit) => self.add_hits(who),
            Fact::Status(HasItem | HasBerry | HasGem | HasLooseItem) => self.add(CacheInput::ItemGone(who)),
            Fact::Status(HasMoved | HasActed) => self.add(CacheInput::HasMoved(who)),
            Fact::Status(AboutToAttack) => self.add(CacheInput::IsNotAboutToAttack(who)),
            // Nobody enters a duel, and the kernel has no marks and no changes of form.
            Fact::Status(CanEvolve | Grounded | JustEntered | HasBench) | Fact::Marked(..) | Fact::MarkedByFoe(_) => {}
            Fact::Is(_) | Fact::Species(_) | Fact::Form(_) | Fact::HasAbility(_) | Fact::Dislikes(_) => {}
            Fact::With(hook) if hook.role() == Role::Formula && hook.scene() == Scene::Alone => {}
            _ => return None,
        }
        Some(())
    }
}
