//! Rule keys choose between these words.

use super::typed::choices;

choices! {
    TurnOrder { Speed, Initiative }
    HealthBasis { Fixed, Rank, Stat }
    EnergyFormula { Power, Table, None }
    AtZeroEnergy { Faint, Falter }
    StagesPriced { Raised, All }
    DamageFormula { Power, Stats }
    BaseRounding { Exact, Up }
    StagesApply { BeforeType, AfterType }
    PerksApply { AfterType, AsBonus }
    Rounding { Down, Nearest, Up }
    MinimumApplies { BeforeCrit, AfterCrit }
    NatureAccuracy { Flat, SpeedSquared }
    AccuracyRoll { Percent, D20 }
    AlwaysCrit { Certain, TopDomain }
    CritApplies { AtTheEnd, BeforeType }
    MultiHitCrits { Once, PerHit }
    GateModel { Meter, Counted }
    Wear { LostTurn, PassedRoll, Turn, Round }
    Again { Unchanged, Higher }
    SelfHitCost { Formula, Fixed, OrderedMove }
    FlinchLasts { Action, NextTurn }
    ResidualTiming { PerRound, PerAction, Dice }
    BurnWeakens { Factor, Base, Final, None }
    ToxicTiming { PerRound, PerAction, AsPoison }
    WeatherEffect { Factor, Bonus }
    ScreenEffect { Factor, Flat }
    TwoActionMethod { Surcharge, LostTurn }
    OrderTiming { Action, Round }
    SwitchMethod { Command, Phase, None }
}
