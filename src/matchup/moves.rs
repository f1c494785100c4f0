//! A `Move` is a move as one Pokémon uses it in one matchup.

use std::sync::Arc;

use super::formula::{Joint, Odds, Terms};
use super::table::FieldTables;
use super::{Chance, DamageTable, Ids, MoveIndex};
use crate::dex::{
    Aim, Conditions, CostClass, Effect, Guard, Hideout, Hits, MoveData, MoveFlag, MoveModifier, Predicate, Recipient,
    Stat,
};
use crate::expression::TermSet;
use crate::files::names::Name;
use crate::ratio::Ratio;
use crate::rules::Rules;
use crate::scenario::MoveChoice;

/// As half of a combination, a move of two to five hits is priced at this many.
const TYPICAL_HITS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub label: Arc<str>,
    pub name: Name,
    pub data: Arc<MoveData>,
    pub terms: Terms,
    pub index: MoveIndex,
    /// The original is the first move of this name in the user's list. Its options share its PP, and repeat it.
    pub original: MoveIndex,
    /// The first priority orders the turns, and is 0 where the rules have none. A guard goes by the second.
    pub priority: i8,
    pub own_priority: i8,
    pub touches: bool,
    pub hits: Hits,
    pub fewest_hits: u8,
    pub crits_per_hit: bool,
    pub is_attack: bool,
    /// The move thaws its target, and `defrosts` its user.
    pub thaws: bool,
    pub defrosts: bool,
    pub backlash: Option<Ratio>,
    /// The priority, hits, thawing, backlash and odds of effects are the same in every moment.
    pub is_fixed: bool,
    pub stats: (Stat, Stat),
    /// Costs are indexed by the number of hits. They hold for a steady move, whose cost is the same against any target.
    pub costs: [u16; 16],
    pub steps: Vec<Step>,
    /// A steady move's tables hold while the field spares it, no type, perk or form has changed, no mark is about, and
    /// nobody is under `unsettled_by`.
    pub is_steady: bool,
    /// These parts of the tables hold in any weather, behind screens and under any condition too.
    pub has_steady_odds: bool,
    pub has_steady_cost: bool,
    /// The move asks about these conditions, of its user and of its target.
    pub unsettled_by: [Conditions; 2],
    /// Rain, sun or hail can change what the move does.
    pub feels_weather: bool,
    /// A plain move is steady and has none of the rare mechanisms, so a turn can skip their checks.
    pub is_plain: bool,
    /// The move can fail for a reason of its own.
    pub has_predicate: bool,
    /// The move works on these Pokémon wherever `Position::is_calm` holds.
    pub sure_against: Ids,
    /// A combination has these two moves as its halves.
    pub parts: Option<[MoveIndex; 2]>,
    pub joint: Option<Arc<Joint>>,
    /// The move's formulas read these terms.
    pub reads: TermSet,
    /// The move's cost or power goes by stages or ranks.
    pub is_priced_by_standing: bool,
    /// The odds and damage tables are indexed by target.
    pub against: Vec<VsTarget>,
}

impl Move {
    /// Returns the same move with every number left to the formulas.
    pub fn without_tables(self) -> Self {
        Self {
            is_steady: false,
            has_steady_odds: false,
            has_steady_cost: false,
            is_plain: false,
            sure_against: Ids::default(),
            ..self
        }
    }

    /// Returns the condition that the move gives its target, if it does nothing else.
    pub fn sole_condition(&self) -> Conditions {
        match self.steps[..] {
            [Step { effect: Effect::Inflict(Recipient::Foe, condition), .. }] if !self.is_attack => condition.into(),
            _ => Conditions::empty(),
        }
    }

    /// Returns whether the limit on recoveries counts the move.
    pub fn is_recovery(&self) -> bool {
        !self.is_plain && !self.is_attack && matches!(self.data.cost_class(), CostClass::Healing | CostClass::PainSplit)
    }

    /// Returns whether the move is sent at another Pokémon, who may guard or hide against it.
    #[inline(always)]
    pub fn is_aimed(&self) -> bool {
        self.data.is_aimed()
    }

    /// Returns whether a guard stops this move, which is aimed at the guard's holder or else at the holder's ally.
    pub fn is_stopped_by(&self, guard: Guard, at_holder: bool, priority: i8, generation: u8) -> bool {
        match guard {
            Guard::Protect | Guard::SpikyShield => at_holder,
            Guard::KingsShield | Guard::Barrier => at_holder && self.is_attack,
            Guard::MatBlock => self.is_attack,
            Guard::Quick => priority > 0,
            Guard::Wide => matches!(self.data.aim, Aim::Foes | Aim::Others) && (self.is_attack || generation >= 7),
            Guard::CraftyShield => !self.is_attack,
            Guard::Endure => false,
        }
    }

    pub fn passes(&self, guard: Guard) -> bool {
        self.data.has(MoveModifier::BreaksGuard)
            || (self.data.flags.contains(MoveFlag::PastGuard) && guard != Guard::CraftyShield)
    }

    /// Returns where the user hides while the move charges.
    pub fn hideout(&self) -> Option<Hideout> {
        self.data
            .modifiers
            .iter()
            .find_map(|modifier| if let MoveModifier::Charge(hideout, _) = modifier { *hideout } else { None })
    }

    #[inline(always)]
    pub fn is_half(&self) -> bool {
        self.terms.factor.is_some() && self.parts.is_none()
    }

    /// Returns for how many turns the move repeats, if that is a fixed number.
    pub fn repeats(&self) -> Option<u8> {
        self.data
            .modifiers
            .iter()
            .find_map(|it| if let MoveModifier::Repeats(turns) = it { Some(*turns) } else { None })
    }

    /// Curse and Belly Drum take their price in health only if the rest of the move has worked.
    #[inline(always)]
    pub fn is_price(&self, step: u8) -> bool {
        step > 0 && !self.is_attack && matches!(self.steps[usize::from(step)].effect, Effect::LoseHealth(_))
    }

    pub(super) fn hits_as_half(&self) -> u8 {
        hits_as_half(self.hits)
    }

    /// Returns the move as an order would name it.
    pub fn choice(&self) -> MoveChoice {
        MoveChoice {
            name: self.name.clone(),
            label: self.label.clone(),
            data: self.data.clone(),
            spends_action: self.terms.spends_action,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VsTarget {
    pub odds: Odds,
    pub table: DamageTable,
    pub on_field: FieldTables,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Weak,
    Strong,
}

impl Strength {
    /// Returns the strength of an effect that has these odds, in percent, or that is sure.
    pub fn of(odds: Option<u8>, rules: &Rules) -> Self {
        if odds.is_some_and(|percent| percent < rules.status.strong_chance) { Self::Weak } else { Self::Strong }
    }
}

/// A step is an effect, ready to be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub effect: Effect,
    pub on_target: bool,
    pub when: Predicate,
    /// Only a secondary effect has a chance.
    pub chance: Option<Chance>,
    /// This is the chance as listed, before any perk.
    pub percent: Option<u8>,
    pub strength: Strength,
}

impl Step {
    /// Says whether the effect goes by the health that the hit removed.
    #[inline(always)]
    pub fn is_share(&self) -> bool {
        matches!(self.effect, Effect::Drain(_) | Effect::Recoil(_))
    }

    /// Says whether the effect waits until the target has answered the hit.
    pub fn is_late(&self) -> bool {
        use {crate::dex::ItemEffect::*, Effect::*};
        let is_of_field = matches!(self.effect, Hazard(_) | ClearHazards(_) | EndTerrain);
        is_of_field || matches!(self.effect, Recoil(_) | Item(Remove(_) | Steal) | Cure(..) | SwitchOut(_) | ForceOut)
    }
}

pub(super) fn hits_as_half(hits: Hits) -> u8 {
    if hits == Hits::TwoToFive { TYPICAL_HITS } else { *hits.range().start() }
}
