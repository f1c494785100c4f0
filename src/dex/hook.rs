//! A hook is a place at which the engine asks a Pokémon's entries for their say. It is an event, or a standing trait.

use enumset::{EnumSet, EnumSetType};

use super::{Tier, Unit};

pub type Hooks = EnumSet<Hook>;

/// A scene is what a hook's predicate can ask about, beside its own Pokémon and the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Alone,
    /// There is another Pokémon, and no move.
    Facing,
    /// The Pokémon uses a move, or is the target of one.
    Using,
    Receiving,
}

/// A role says which part of the program answers a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The formulas do, so the hook folds into a matchup's tables.
    Formula,
    Turn,
    Event,
}

/// An argument is what follows a hook's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Number(Unit),
    Conditions,
    Types,
    Stats,
    Causes,
    Retyping,
}

macro_rules! hooks {
    ($($role:ident $scene:ident { $($name:ident $(($argument:ident $($unit:ident)?))?,)* })*) => {
        #[derive(Debug, Hash, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        #[enumset(repr = "u128")]
        pub enum Hook { $($($name,)*)* }

        impl Hook {
            const fn kind(self) -> (Role, Scene, Argument) {
                match self {
                    $($(Self::$name => (Role::$role, Scene::$scene, hooks!(@ $($argument $($unit)?)?)),)*)*
                }
            }
        }
    };
    (@) => { Argument::Nothing };
    (@ $argument:ident $($unit:ident)?) => { Argument::$argument $((Unit::$unit))? };
}

// docs/notation.md says what each hook does. A new one goes at the end, since its number is part of its rolls' address.
hooks! {
    Formula Using {
        Power(Number Factor), PowerPerFallen(Number Share), PowerPerStreak(Number Share), FixedDamage(Number Factor),
        Accuracy(Number Factor), CritDomains(Number Domains), SecondaryOdds(Number Factor), Priority(Number Priority),
        Retypes(Retyping), HitsImmune(Types), HitsFloating, HeavyCrits, AlwaysCrits, NoSecondaries, MostHits,
        IgnoresBurn, IgnoresAbilities, IgnoresFoeStages, IgnoresEvasion, Sure, NoContact, Padded, Infiltrates,
    }
    Formula Receiving {
        DamageTaken(Number Factor), Armour(Number Damage), AccuracyTaken(Number Factor), CapsAccuracy(Number Percent),
        LosesImmunity(Types), Blocks, Exposed, NoEvasion, NoCritsTaken, NoSecondariesTaken, IgnoresAttackStages,
    }
    Formula Alone {
        Weight(Number Factor), ShedsWeight, Floats, Grounded, GroundNeutral, Screened, BreaksAuras, Smothers,
    }
    Turn Using {
        Backlash(Number Share), DrainFactor(Number Factor), ManyHits, PassesGuards, PassesSubstitute, FindsHidden,
        KeepsTarget, SkipsCharge, Bars, Fails, GoesFirst, GoesLast,
    }
    Turn Receiving {
        Survives, Shields, Bounces, Draws, Snatches, SoursDrain, Pressures, Found,
    }
    Turn Facing {
        Immune(Conditions), KeepsStages(Stats),
    }
    Turn Alone {
        Speed(Number Factor), IgnoresParalysis, WakesEarly(Number Times), Regenerates(Number PercentARound),
        Suffers(Number PercentARound), NoHarm(Causes), HalvesHarm(Causes), NoHazards, NoHealing, Trapped, Escapes,
        Anchored, KeepsItem, NoBerries, EatsEarly, StageFactor(Number StageFactor), ReflectsDrops, PoisonsAny, LocksMove,
        Imprisons, Loafs, ExtendsWeather(Number Factor), ExtendsScreens(Number Factor), ExtendsTerrain(Number Factor),
        ExtendsBinding(Number Factor), NoItem, NoAbility, NoWeather,
    }
    Event Using {
        Ordering, Turn, Trying, Charging, Missing, Striking, Hitting, Landing, Moved, Flung,
    }
    Event Receiving {
        Hit, SubstituteHit, AfterHit, Guarding,
    }
    Event Facing {
        Entering, Status, Lowered, Fainting, Expiring,
    }
    Event Alone {
        Arriving, Leaving, Flinching, Update, Residual, ActionEnd, ItemLost, Eating,
    }
    Formula Using {
        Bap(Number Bonus), ExtraDamage(Number Bonus), Energy(Number Bonus),
    }
}

impl Hook {
    pub const fn role(self) -> Role {
        self.kind().0
    }

    pub const fn scene(self) -> Scene {
        self.kind().1
    }

    pub const fn argument(self) -> Argument {
        self.kind().2
    }

    pub fn tier(self) -> Tier {
        use Hook::*;
        match self {
            NoItem | NoBerries | NoAbility | NoWeather => Tier::Suppression,
            IgnoresAbilities => Tier::Plain,
            Floats | Grounded | Weight | ShedsWeight | Speed | IgnoresParalysis => Tier::Footing,
            Retypes | NoContact => Tier::Identity,
            Priority | HitsImmune | HitsFloating | LosesImmunity | GroundNeutral | NoSecondaries | Padded => {
                Tier::Standing
            }
            EatsEarly | NoSecondariesTaken | BreaksAuras | Smothers => Tier::Standing,
            _ => Tier::Last,
        }
    }

    /// Says whether the engine tells when the trait has worked, so that effects can follow it.
    pub fn reports(self) -> bool {
        use Hook::*;
        matches!(self, Power | DamageTaken | Blocks | SkipsCharge | Fails | Survives | Shields | Snatches | KeepsStages)
    }
}
