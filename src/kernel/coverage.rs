//! Coverage is the closed list of what the kernel plays.
//! A matchup that can reach anything else goes to the general engine.

use super::cache_inputs::{self, CacheInput};
use super::perks::Perks;
use super::rule_keys;
use crate::dex::{Aim, Condition, Cover, Effect, Hook, MoveModifier, Pool, Recipient};
use crate::matchup::{Combatant, Extent, Id, Matchup, Move, OrderKind, Step};
use crate::rules::{FlinchLasts, Mechanism, TurnOrder};
use crate::scenario::policy::Fact;

pub const BOTH: [Id; 2] = [Id(0), Id(1)];
/// The upkeep and length of these covers go by the rules on screens.
pub const SCREENS: [Cover; 3] = [Cover::Reflect, Cover::LightScreen, Cover::Safeguard];

/// A `Coverage` holds what the kernel needs to know of a matchup, beyond the matchup's own tables.
pub struct Coverage {
    /// The inputs that a move's numbers depend on are listed by Pokémon and move, with the self-hit last.
    pub inputs: [Vec<Vec<CacheInput>>; 2],
    pub perks: [Perks; 2],
    /// A limit or a policy asks how many turns, Chills or recoveries there have been.
    pub keeps_counts: bool,
    pub keeps_last_move: bool,
    pub has_screens: bool,
    pub has_weather: bool,
    pub has_substitutes: bool,
    /// An action can end with more than the statuses' damage.
    pub has_lasting_effects: bool,
    pub closes_turns_with_dice: bool,
    /// Some move needs a `Volatiles`. This one test guards all that work, as `RARE` does in the general engine.
    pub is_rare: bool,
}

impl Coverage {
    pub fn of(matchup: &Matchup) -> Option<Self> {
        let rules = &matchup.league.rules;
        let [first, second] = &matchup.fighters[..] else { return None };
        if !rule_keys::are_played(&matchup.league.set)
            || ![first, second].into_iter().all(covers_set)
            || (matchup.has_strategies() && !covers_strategies(matchup))
            || matchup.ordered_reach.bends_immunities()
            || !matchup.ordered_reach.marks.is_empty()
        {
            return None;
        }
        let perks = [Perks::of(matchup, Id(0))?, Perks::of(matchup, Id(1))?];
        // Where both act as they enter, their order goes by speed or by lot.
        if perks.iter().all(|it| !it.entry_stages.is_zero()) {
            return None;
        }
        let usable = BOTH.map(|who| matchup.fighter(who).usable_moves());
        let used = || {
            [first, second].into_iter().zip(&usable).flat_map(|(combatant, usable)| {
                combatant.moves.iter().zip(usable).filter_map(|(compiled, is_usable)| is_usable.then_some(compiled))
            })
        };
        // A move that could find a hidden foe is played only where nobody hides.
        if used().any(|it| it.data.entry.hooks.contains(Hook::FindsHidden))
            && used().any(|it| it.terms.spends_action && it.hideout().is_some())
        {
            return None;
        }
        // A combination takes the PP of both its halves.
        if rules.pp.enabled && used().any(|it| it.parts.is_some()) {
            return None;
        }
        let does = |is_meant: fn(Effect) -> bool| {
            used().flat_map(|compiled| &compiled.steps).any(|step| is_meant(step.effect))
        };
        let inputs = [inputs_of_moves(matchup, Id(0), &usable[0])?, inputs_of_moves(matchup, Id(1), &usable[1])?];
        let recalls_hits = inputs.iter().flatten().flatten().any(|input| matches!(input, CacheInput::HitBy(..)));
        Some(Self {
            inputs,
            perks,
            is_rare: recalls_hits || does(|effect| matches!(effect, Effect::Guard(_))) || used().any(has_rare_modifier),
            keeps_counts: rules.chill.limit.or(rules.recovery.limit).is_some() || matchup.asks_for_counts(),
            keeps_last_move: matchup.asks(|fact| matches!(fact, Fact::LastMove(..))),
            closes_turns_with_dice: matchup.reach.has(Mechanism::ResidualDice)
                || rules.flinch.lasts == FlinchLasts::NextTurn,
            has_screens: does(|effect| matches!(effect, Effect::Cover(_))),
            has_weather: does(|effect| matches!(effect, Effect::Weather(_))),
            has_substitutes: does(|effect| matches!(effect, Effect::Substitute(_))),
            has_lasting_effects: does(lasts) || [first, second].iter().any(|it| it.regeneration != Some(0)),
        })
    }
}

fn lasts(effect: Effect) -> bool {
    match effect {
        Effect::Inflict(_, condition) => !Condition::COMMON.contains(condition),
        other => matches!(other, Effect::Weather(_) | Effect::Cover(_)),
    }
}

fn has_rare_modifier(compiled: &Move) -> bool {
    compiled.data.modifiers.iter().any(|modifier| match modifier {
        MoveModifier::Charge(..) => compiled.terms.spends_action,
        other => matches!(other, MoveModifier::Rampage | MoveModifier::Spares | MoveModifier::WhileAsleep),
    })
}

/// A strategy must see nothing that is not among the `parts` of a lane.
fn covers_strategies(matchup: &Matchup) -> bool {
    let rules = &matchup.league.rules;
    matchup.extent == Extent::Duel
        && matchup.fighters.iter().all(|it| it.substitutions.is_empty())
        && !matchup.reach.shows_last_moves()
        && !rules.pp.enabled
        && rules.battle.order != TurnOrder::Initiative
        // Without priority, the hits that a Pokémon has taken outlast their action.
        && rules.battle.priority
}

fn covers_set(combatant: &Combatant) -> bool {
    // Picks among moves are bytes, and orders from outside have no lanes.
    combatant.moves.len() <= u8::MAX.into()
        && !combatant.is_open
        && combatant.start.conditions.is_subset(Condition::COMMON)
        && combatant.choices().all(|choice| choice.order.kind == OrderKind::Move)
        && combatant.regeneration.is_some()
}

/// A move that no order leads to may be anything.
fn inputs_of_moves(matchup: &Matchup, user: Id, usable: &[bool]) -> Option<Vec<Vec<CacheInput>>> {
    let combatant = matchup.fighter(user);
    let of_move = |(compiled, is_usable): (&Move, bool)| match is_usable {
        true => cache_inputs::of_move(matchup, user, compiled).filter(|_| covers_move(compiled)),
        false => Some(Vec::new()),
    };
    combatant.moves.iter().zip(usable.iter().copied()).chain([(&combatant.self_hit, true)]).map(of_move).collect()
}

/// `cache_inputs::of_move` has the list of modifiers.
fn covers_move(compiled: &Move) -> bool {
    let data = &compiled.data;
    compiled.is_fixed
        && data.powers.is_empty()
        && data.entry.clauses.iter().all(|it| it.is_of_formulas() || it.hook == Hook::FindsHidden)
        && data.aim != Aim::Ally
        && compiled.steps.iter().all(covers_step)
}

fn covers_step(step: &Step) -> bool {
    match step.effect {
        Effect::Inflict(
            Recipient::Foe,
            Condition::LeechSeed | Condition::Drowsiness | Condition::Curse | Condition::Taunt,
        )
        | Effect::Inflict(Recipient::User, Condition::Roost)
        | Effect::Stages(Recipient::User | Recipient::Foe, _)
        | Effect::Heal(Recipient::User | Recipient::Side, _)
        | Effect::Cure(Recipient::User | Recipient::Foe | Recipient::Team, _)
        | Effect::LoseHealth(_)
        | Effect::Rest
        | Effect::PainSplit
        | Effect::Guard(_)
        | Effect::Call(Pool::Own)
        | Effect::Drain(_)
        | Effect::Recoil(_)
        | Effect::Chill
        | Effect::Weather(_) => true,
        Effect::Inflict(Recipient::User | Recipient::Foe, condition) => Condition::COMMON.contains(condition),
        Effect::InflictOneOf(conditions) => conditions.is_subset(Condition::COMMON),
        Effect::Cover(cover) => SCREENS.contains(&cover),
        Effect::Substitute(_) => step.when.is_always(),
        _ => false,
    }
}
