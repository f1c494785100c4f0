//! Cache inputs are what a move's odds, cost and damage can depend on.
//! Lanes in which all of a move's inputs read the same get the same numbers.

use super::volatiles::ATTACKS;
use crate::dex::{
    Category, Circumstance, Condition, Conditions, CostClass, Cover, FixedDamage, MoveModifier, PowerScale, Predicate,
    Stages, Stat,
};
use crate::matchup::{Id, Matchup, Move};
use crate::rules::Mechanism;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CacheInput {
    /// A damage table goes by these first inputs as well: the user's burn and the two stages of an attack.
    Burn(Id),
    AttackStage(Id, Stat),
    AimStage(Id, Stat),
    Health(Id),
    AtMostHalf(Id),
    HasFainted(Id),
    HitBy(Id, Category),
    LastHit(Id),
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
            Self::Health(_) | Self::LastHit(_) => i16::BITS,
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
            Self::ItemGone(who) => !matchup.fighter(who).profile.perks(true).cures_once.is_empty(),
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
        let perks = matchup.fighter(user).profile.perks(true);
        let of_perks = perks.power.iter().map(|&(.., when)| when).chain(perks.accuracy.iter().map(|&(_, when)| when));
        let predicates = compiled.data.effects.iter().map(|entry| entry.when).chain(of_perks);
        predicates.for_each(|when| collector.add_predicate(when));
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
                self.add_predicate(when);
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
                self.add(CacheInput::LastHit(self.user));
            }
            MoveModifier::WhileAsleep => self.add(CacheInput::Under(self.user, Condition::Sleep.into())),
            MoveModifier::UsesFoeAttack => self.add(CacheInput::AttackStage(self.target, compiled.stats.0)),
            MoveModifier::WeatherType => self.add(CacheInput::Weather),
            MoveModifier::PowerBy(By::FoeWeight | By::WeightRatio)
            | MoveModifier::Fixed(Fixed::Points(_) | Fixed::Level)
            | MoveModifier::Rising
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

    fn add_predicate(&mut self, when: Predicate) {
        use Circumstance::*;
        let (user, target) = (self.user, self.target);
        self.add(match when.circumstance {
            UserUnder(conditions) => CacheInput::Under(user, conditions),
            FoeUnder(conditions) => CacheInput::Under(target, conditions),
            UserAboveHalf => CacheInput::AtMostHalf(user),
            FoeAboveHalf => CacheInput::AtMostHalf(target),
            FoeFainted => CacheInput::HasFainted(target),
            UserWasHit => return self.add_hits(user),
            FoeWasHit => return self.add_hits(target),
            UserHasItem => CacheInput::ItemGone(user),
            FoeHasItem => CacheInput::ItemGone(target),
            FoeHasMoved => CacheInput::HasMoved(target),
            FoeAboutToAttack => CacheInput::IsNotAboutToAttack(target),
            FirstTurn => CacheInput::HasHadATurn(user),
            Weather(_) | FoulWeather | AnyWeather => CacheInput::Weather,
            // These circumstances follow from the usual inputs and those of the modifiers.
            Always | UserIs(_) | OppositeGender | MoveIs(_) | MoveOfType(_) | PowerAtMost(_) | HasSecondary => return,
        });
    }
}
