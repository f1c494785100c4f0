//! Rule keys choose between these words.

use super::typed::choices;

choices! {
    OwnAbilities { First, Ordinary, All, None }
    TurnOrder { Speed, Initiative }
    HealthBasis { Fixed, Rank, Stat }
    EnergyFormula { Power, Table, None }
    AtZeroEnergy { Faint, Falter }
    StagesPriced { Raised, All }
    DamageFormula { Power, Stats }
    BaseRounding { Exact, Up }
    NatureAccuracy { Flat, SpeedSquared }
    AccuracyRoll { Percent, D20 }
    AlwaysCrit { Certain, TopDomain }
    MultiHitCrits { Once, PerHit }
    GateModel { Meter, Counted }
    Wear { LostTurn, PassedRoll, Turn, Round }
    Again { Unchanged, Higher }
    SelfHitCost { Formula, Fixed, OrderedMove }
    FlinchLasts { Action, NextTurn }
    ResidualTiming { PerRound, PerAction, Dice }
    ToxicTiming { PerRound, PerAction, AsPoison }
    TwoActionMethod { Surcharge, LostTurn }
    OrderTiming { Action, Round }
    SwitchMethod { Command, Phase, None }
}
