//! A footprint is what one effect or test brings into a matchup.

use enumset::EnumSet;

use crate::dex::*;
use crate::rules::{Mechanism, Mechanisms};

/// Returns what the keys that price a class need. A league's table can put any move in any class.
pub fn priced_with(class: CostClass) -> Mechanisms {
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
    Mechanisms { mechanisms, conditions, ..Mechanisms::default() }
}

/// Returns the conditions that an effect can bring on whom, and the mechanisms that it uses.
pub fn footprint(effect: Effect) -> (Recipient, Conditions, EnumSet<Mechanism>) {
    use Mechanism::{Chill, Guards, Hazards, Healing, OtherMoves, Rooms, Screens, Stages, Weather};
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
        Effect::TrapBack => (Recipient::All, Condition::Trap.into(), OtherMoves.into()),
        Effect::Heal(..) | Effect::HealAsFoe(_) | Effect::PainSplit => only(Healing.into()),
        Effect::Guard(_) => only(Guards | Stages),
        Effect::Cover(Cover::Reflect | Cover::LightScreen | Cover::Safeguard) => only(Screens.into()),
        Effect::Weather(_) => only(Weather.into()),
        Effect::Room(_) => only(Rooms.into()),
        Effect::Mark(..) => only(Screens.into()),
        _ => only(EnumSet::empty()),
    }
}

pub fn shares_moves(effect: Effect) -> bool {
    matches!(
        effect,
        Effect::Call(Pool::Party | Pool::Last | Pool::FoeLast | Pool::FoeNext)
            | Effect::Mimic { .. }
            | Effect::Shape(ShapeEffect::Transform)
    )
}

pub fn changes_perks(effect: Effect) -> bool {
    match effect {
        Effect::Item(change) => change != ItemEffect::Consume,
        other => {
            matches!(other, Effect::Ability(_) | Effect::Shape(ShapeEffect::Transform) | Effect::Room(Room::Magic))
        }
    }
}

pub fn changes_types(effect: Effect) -> bool {
    matches!(effect, Effect::AddType(_) | Effect::SetType(_) | Effect::Shape(_) | Effect::Inflict(_, Condition::Roost))
}

pub fn recalls_a_hit(circumstance: Circumstance) -> bool {
    matches!(
        circumstance,
        Circumstance::Of(_, Fact::Status(Status::WasHit | Status::WasHurt)) | Circumstance::Setting(Setting::HitByFoe)
    )
}

pub fn needs_record(circumstance: Circumstance) -> bool {
    use Status::*;
    match circumstance {
        Circumstance::Of(_, Fact::Status(status)) => {
            (WasHurt | JustEntered | Rose | Fell | Stumbled | AteBerry | Spent | HasBench).contains(status)
                || (InHaste | MovesLast | Avenges | UsedOtherMoves | HasActed).contains(status)
        }
        Circumstance::Of(_, Fact::Streak(_)) | Circumstance::After(_) => true,
        other => {
            matches!(other, Circumstance::Move(Quality::Repeated) | Circumstance::Setting(Setting::FoesDefenceLower))
        }
    }
}
