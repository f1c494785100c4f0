//! A repertoire is all that a strategy may order beyond its listed moves: combinations and substitutions.

use std::num::NonZero;
use std::sync::Arc;

use crate::matchup::{Combatant, Draft, Id, Matchup, Move, Strategy};
use crate::network::Network;
use crate::rules::OrderTiming;
use crate::scenario::policy::{Command, Order, Play, Substitution, Trigger, can_combine};

/// Both grow with the square of the moves, so they are made of only the first so many that a set lists.
const MOST_HALVES: usize = 8;
const MOST_SUBSTITUTES: usize = 24;

/// Has a Pokémon follow a network, with every order that the rules allow. Substitutions that its set gives are kept.
pub fn equip(draft: &mut Draft<'_>, who: Id, network: &Arc<Network>) {
    let (matchup, me) = (draft.matchup(), draft.matchup().fighter(who));
    let orders = &matchup.league.rules.orders;
    let declares = orders.substitutions && orders.timing == OrderTiming::Round && me.play.substitutions.is_empty();
    let substitutes = NonZero::new(substitutes(me).count()).filter(|_| declares);
    let combinations = combinations(matchup, me);
    if declares {
        let substitutions = me.foes.iter().flat_map(|foe| substitutions(matchup, me, matchup.fighter(foe))).collect();
        draft.set_play(who, Play { substitutions, ..Play::default() });
    }
    draft.set_strategy(who, Strategy { network: network.clone(), substitutes }, &combinations);
}

fn combinations(matchup: &Matchup, me: &Combatant) -> Vec<Command> {
    let halves: Vec<&Move> =
        me.moves[..me.listed_moves].iter().filter(|it| can_combine(&it.data)).take(MOST_HALVES).collect();
    let is_half = |choice: &crate::scenario::MoveChoice| halves.iter().any(|half| half.label == choice.label);
    let mut all = me.combinations(&matchup.league.rules);
    all.retain(|command| command.moves().iter().all(is_half));
    all
}

fn substitutes(fighter: &Combatant) -> impl Iterator<Item = &Move> + Clone {
    let chill = usize::from(fighter.chill);
    let listed = (0..fighter.listed_moves).filter(move |&place| place != chill).take(MOST_SUBSTITUTES);
    listed.chain([chill]).map(|place| &fighter.moves[place])
}

/// Lists a run of substitutions for each trigger, with one order in each. Every move has all four results, so
/// that a trigger has the same place under any rules.
fn substitutions(matchup: &Matchup, me: &Combatant, foe: &Combatant) -> Vec<Substitution> {
    let results = substitutes(me).flat_map(|own| {
        let cases = [(false, false), (false, true), (true, false), (true, true)];
        cases.map(|(effect, succeeds)| Trigger::Result { of: own.name.clone(), effect, succeeds })
    });
    let faints = matchup.format.is_multiple().then(|| Trigger::Faints(foe.label.clone(), None));
    let triggers = substitutes(foe).map(|theirs| Trigger::FoeOrders(theirs.name.clone())).chain(results).chain(faints);
    let run = |trigger: Trigger| {
        let against = Some(foe.label.clone()).filter(|_| me.foes.len() > 1 && !matches!(trigger, Trigger::Faints(..)));
        substitutes(me).map(move |compiled| Substitution {
            orders: vec![Order { command: Command::Move(compiled.choice()), target: against.clone() }],
            trigger: trigger.clone(),
            position: None,
            against: against.clone(),
        })
    };
    triggers.flat_map(run).collect()
}
