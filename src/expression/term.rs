//! A term is a number that a battle gives a formula.

use enumset::{EnumSet, EnumSetType};

use crate::ratio::Ratio;

pub type TermSet = EnumSet<Term>;

/// A scope is the occasion on which a formula is worked out, and so says which terms it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Power,
    Price,
    Crit,
    Damage,
    CombinationPower,
    CombinationPrice,
}

impl Scope {
    pub(super) fn subject(self) -> &'static str {
        match self {
            Self::Power => "a move's power",
            Self::Price => "a move's cost",
            Self::Crit => "a crit's bonus",
            Self::Damage => "damage",
            Self::CombinationPower => "a combination's power",
            Self::CombinationPrice => "a combination's cost",
        }
    }
}

macro_rules! terms {
    ($([$($scope:ident)*] $names:tt)*) => {
        terms!(@ $($names => [$(Scope::$scope),*],)*);
    };
    (@ $({ $($name:ident($low:expr, $high:expr),)* } => $scopes:expr,)*) => {
        #[derive(Debug, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum Term { $($($name,)*)* }

        impl Term {
            #[inline]
            pub(super) const fn range(self) -> (i64, i64) {
                match self { $($(Self::$name => ($low, $high),)*)* }
            }

            pub fn is_known_in(self, scope: Scope) -> bool {
                match self { $($(Self::$name)|* => $scopes.contains(&scope),)* }
            }
        }
    };
}

// Each term has the scopes that know it, and its range. docs/formulas.md says what it means.
terms! {
    [Price Crit Damage] { Bap(0, 10_000), Power(0, 100_000), Hits(1, 10), }
    [Power Price Crit Damage] {
        Stab(0, 1), Physical(0, 1), ExpBonus(0, 50),
        AttackRank(0, 50), DefenceRank(0, 50), RankBonus(-1000, 1000),
        AttackStage(-6, 6), DefenceStage(-6, 6), StageDifference(-12, 12),
        AttackStat(0, 30_000), DefenceStat(0, 30_000), SpeedRatio(0, 100),
        WeightClass(1, 31), FoeWeightClass(1, 31),
        Health(1, 5000), MaxHealth(1, 5000), FoeHealth(1, 5000), FoeMaxHealth(1, 5000),
    }
    [Price] {
        Accuracy(1, 100), EffectChance(0, 100), InherentEffect(0, 1), Stages(0, 200),
        Healing(0, 20_000), Substitute(0, 5000), HealthGained(-5000, 5000), FixedDamage(0, 65_535),
    }
    [Damage] {
        Type(0, 5000), Crit(0, 1), CritBonus(-10_000, 10_000), Sniper(0, 1), Burn(0, 4), Weather(-1, 1), Screen(0, 1),
        Spread(0, 1), Complexity(0, 4), PerkFactor(0, 1000), PerkBap(-1000, 1000), PerkExtra(-1000, 1000),
        ArenaBonus(-100, 100), ArenaFactor(0, 10), ListedPercentage(0, 999), Die(1, 255),
    }
    [CombinationPower CombinationPrice] { FirstBap(0, 10_000), SecondBap(0, 10_000), SameMove(0, 1), }
    [CombinationPrice] { FirstEnergy(0, 65_535), SecondEnergy(0, 65_535), }
}

impl Term {
    /// These terms go by health or speed, which no table does.
    pub const OF_THE_MOMENT: TermSet =
        enumset::enum_set!(Self::Health | Self::FoeHealth | Self::SpeedRatio | Self::Healing | Self::HealthGained);
    /// These go by one Pokémon's stage, and not by the difference of the two.
    pub const OF_ONE_STAGE: TermSet =
        enumset::enum_set!(Self::AttackStage | Self::DefenceStage | Self::AttackStat | Self::DefenceStat);
    /// These change with stages, the weather or a room. The tables of damage allow for that, and those of cost do not.
    pub const OF_THE_STANDING: TermSet = enumset::enum_set_union!(Self::OF_ONE_STAGE, Self::OF_BOTH_STANDINGS);
    const OF_BOTH_STANDINGS: TermSet = enumset::enum_set!(Self::StageDifference | Self::DefenceRank | Self::RankBonus);
    /// These are a move's own, whoever uses it and on whom.
    pub const OF_THE_MOVE: TermSet = enumset::enum_set!(
        Self::Bap
            | Self::Power
            | Self::Physical
            | Self::Accuracy
            | Self::EffectChance
            | Self::InherentEffect
            | Self::Stages
    );

    /// A truth is 1 or 0.
    pub(super) fn is_truth(self) -> bool {
        self.range() == (0, 1)
    }

    /// A term is held within its range, on which the proof against overflow rests.
    #[inline]
    pub(super) fn held(self, value: Ratio) -> Ratio {
        let (low, high) = self.range();
        value.within(low, high)
    }
}
