//! A policy gives a round's orders by being read once for each action, over a forecast of the actions before it.

use super::policy::{self, Sight};
use super::searched::{self, Coach};
use crate::battle::{
    Commitment, Decider, Dice, Event, Layout, MAX_ACTIONS_PER_ROUND, Observer, Position, Roller, RoundOrders,
};
use crate::matchup::{Id, Substitution, SubstitutionIndex};
use crate::scenario::MAX_SLOTS;

#[inline(never)]
pub fn orders<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    team: u8,
) -> [RoundOrders; MAX_SLOTS] {
    let mut committed = [[None; MAX_ACTIONS_PER_ROUND]; MAX_SLOTS];
    let position = decider.position;
    let actions = position.rules.battle.actions_per_round;
    let looks_ahead = position.members(team).iter().any(|who| position.combatant(who).reacts());
    position.forecast(|mut forecast| {
        for place in 0..actions {
            let sight = Sight { known: forecast.open_action(place), in_switch_phase: false };
            for who in forecast.position().members(team).iter() {
                let roller = roller(position, who, place);
                let order = match policy::read(forecast.position(), who, sight) {
                    Some(order) => order,
                    None if position.combatant(who).strategy().is_some() => {
                        searched::order(decider, coach, (forecast.position(), sight), Some(&committed), roller)
                    }
                    None => policy::random_order(decider, roller),
                };
                let substitutions = substitutions(position, who);
                committed[forecast.position().slot_of(who)][usize::from(place)] =
                    Some(Commitment { who, order, substitutions });
                forecast.assume(who, order);
                decider.see(Event::Committed { who, place, order });
            }
            if looks_ahead && place + 1 < actions {
                forecast.play_action();
            }
        }
    });
    for who in position.members(team).iter().filter(|&who| position.combatant(who).declares_substitutions()) {
        let declared = searched::substitutions(decider, coach, who, &committed);
        let own = committed[position.slot_of(who)].iter_mut().flatten().filter(|it| it.who == who);
        own.for_each(|commitment| commitment.substitutions = declared);
    }
    committed
}

/// A Pokémon that has come in only in the forecast has no slot of its own to roll with yet.
fn roller<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>, who: Id, place: u8) -> Roller {
    if position.on_field().contains(who) { Roller::of(who) } else { Roller::apart(who) }.at(1 + place)
}

/// Declares the first substitution of each kind that was written for this place in the ordering and a foe on the field.
#[inline(always)]
fn substitutions<L: Layout, const RARE: bool>(
    position: &Position<'_, L, RARE>,
    who: Id,
) -> [Option<SubstitutionIndex>; 2] {
    let combatant = position.combatant(who);
    if combatant.substitutions.is_empty() || combatant.declares_substitutions() {
        return [None; 2];
    }
    let is_later = position.state.ordering[0] != combatant.team;
    let fits =
        |it: &Substitution| it.positions[usize::from(is_later)] && !position.on_field().and(it.against).is_empty();
    let first = |is_ko| combatant.substitutions.iter().position(|it| it.is_ko() == is_ko && fits(it));
    [first(false), first(true)].map(|found| found.map(SubstitutionIndex::at))
}
