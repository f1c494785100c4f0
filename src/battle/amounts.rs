//! These amounts depend on the rules alone, so the general engine and the vector kernel share them.

use crate::dex::Condition;
use crate::matchup::formula::Grade;
use crate::matchup::{Mechanics, Strength};
use crate::ratio::Ratio;
use crate::rules::{Again, GradedRules, ResidualTiming, Rules, ToxicTiming};

/// Returns the share that drain or recoil takes, rounded down but at least 1.
pub fn share_of(removed: i32, share: Ratio) -> i32 {
    (share * removed).floor().max(1) as i32
}

/// Returns one action's part of a round's total. The remainder comes last, so 4 is spread as 1, 1, 2.
pub fn spread(rules: &Rules, per_round: i32, place: u8) -> i32 {
    let actions = i32::from(rules.battle.actions_per_round);
    per_round / actions + i32::from(i32::from(place) >= actions - per_round % actions)
}

/// Returns what a burn or poison takes at the end of an action.
pub fn graded_damage(rules: &Rules, graded: &GradedRules, level: i16, place: u8) -> i32 {
    let damage = graded.damage[level as usize - 1].into();
    match graded.timing {
        ResidualTiming::PerRound => spread(rules, damage, place),
        ResidualTiming::PerAction => damage,
        ResidualTiming::Dice => 0,
    }
}

pub fn next_toxic_level(rules: &Rules, level: i16) -> i16 {
    level.saturating_add(rules.toxic.step as i16).min(rules.toxic.cap.map_or(i16::MAX, |cap| cap as i16))
}

#[inline(always)]
pub fn effective_condition(rules: &Rules, condition: Condition) -> Condition {
    if condition == Condition::Toxic && rules.toxic.timing == ToxicTiming::AsPoison {
        Condition::Poison
    } else {
        condition
    }
}

/// Returns the level at which a condition without a gate takes hold.
pub fn first_plain_level(rules: &Rules, condition: Condition, strength: Strength) -> i16 {
    let durations = &rules.durations;
    let level = match condition {
        Condition::Burn | Condition::Poison => {
            1 + if strength == Strength::Strong { Grade::Moderate } else { Grade::Mild } as u16
        }
        Condition::Toxic => rules.toxic.start.min(rules.toxic.cap.unwrap_or(u16::MAX)),
        Condition::Binding => rules.binding.actions.unwrap_or(u16::MAX),
        Condition::AquaRing => rules.screens.actions.unwrap_or(u16::MAX),
        Condition::Taunt => durations.taunt,
        Condition::Torment => durations.torment,
        Condition::Encore => durations.encore,
        Condition::Disable => durations.disable,
        Condition::HealBlock => durations.heal_block,
        Condition::Drowsiness => durations.drowsiness,
        Condition::PerishSong => durations.perish_song,
        Condition::MagnetRise => durations.magnet_rise,
        _ => 1,
    };
    i16::try_from(level).unwrap_or(i16::MAX)
}

/// An aggravation is what inflicting a held condition does to its level, which never falls by it.
pub struct Aggravation {
    pub top: i16,
    /// The level rises by one grade if this is set, and otherwise goes straight to the top.
    pub is_by_a_grade: bool,
}

#[inline(always)]
pub fn aggravation(
    rules: &Rules,
    mechanics: &Mechanics,
    condition: Condition,
    strength: Strength,
) -> Option<Aggravation> {
    let by_a_grade = Aggravation { top: Grade::Severe as i16 + 1, is_by_a_grade: true };
    match condition {
        Condition::Burn => (rules.burn.graded.again == Again::Higher).then_some(by_a_grade),
        Condition::Poison => (rules.poison.again == Again::Higher).then_some(by_a_grade),
        _ if Condition::GATES.contains(condition) && mechanics.gate(condition).rises_again => {
            Some(Aggravation { top: mechanics.gate(condition).start[strength as usize], is_by_a_grade: false })
        }
        _ => None,
    }
}
