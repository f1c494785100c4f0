//! A policy's conditions are answered from the position.

use super::policy::Reader;
use crate::battle::{Layout, Position};
use crate::matchup::{Id, Order, OrderKind};
use crate::scenario::policy::{Fact, Gauge, Subject, Test};

#[inline(always)]
pub fn meets<L: Layout, const RARE: bool>(
    reader: &Reader<'_, '_, L, RARE>,
    foe: Id,
    order: Order,
    test: &Test,
) -> bool {
    let &Reader { position, user, sight } = reader;
    let (state, of) = (&position.state, |subject: &Subject| if *subject == Subject::Me { user } else { foe });
    let (is_move, target) = (!RARE || order.kind == OrderKind::Move, if L::DUEL { foe } else { order.target });
    let is_so = match &test.fact {
        Fact::Gauge(subject, gauge, band) => band.holds(reading(position, of(subject), *gauge)),
        Fact::Under(subject, conditions) => position.fighter(of(subject)).has_any(*conditions),
        Fact::Covered(subject, cover) => position.has_cover(of(subject), *cover),
        Fact::Hazard(subject, hazard) => position.side(of(subject)).hazards[*hazard as usize] > 0,
        Fact::Is(subject, name) => position.combatant(of(subject)).label == *name,
        Fact::LastMove(subject, name) => position
            .volatiles(of(subject))
            .last_move
            .is_some_and(|index| position.move_of(of(subject), index).name == *name),
        Fact::Faster(Subject::Me) => position.quickness(user) > position.quickness(foe),
        Fact::Faster(Subject::Foe) => position.quickness(foe) > position.quickness(user),
        Fact::Weather(weather) => state.field.weather == *weather,
        Fact::Room(room) => position.has_room(*room),
        Fact::Action(band) => band.holds(i32::from(state.place) + 1),
        Fact::Round(band) => band.holds(i32::from(state.round) + 1),
        Fact::OrdersFirst => state.ordering[0] == position.combatant(user).team,
        Fact::FoeOrders(_) if !sight.known.contains(foe) => return false,
        Fact::FoeOrders(pattern) => {
            let seen = position.slot(foe).order;
            seen.kind == OrderKind::Move && position.combatant(foe).is_of_kind(seen.index, pattern)
        }
        Fact::KnocksOut => is_move && position.knocks_out(user, order.index, target),
        Fact::Affordable => !is_move || position.can_afford(user, order.index, target),
        Fact::Works => !is_move || position.would_work(user, order.index, target),
    };
    is_so == test.holds
}

#[inline(always)]
fn reading<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>, who: Id, gauge: Gauge) -> i32 {
    let fighter = position.fighter(who);
    match gauge {
        Gauge::Health => fighter.health,
        Gauge::Energy => fighter.energy,
        Gauge::Stage(stat) => fighter.stages[stat].into(),
        Gauge::Turns => position.volatiles(who).turns.into(),
        Gauge::Chills => fighter.chills.into(),
        Gauge::Recoveries => fighter.recoveries.into(),
        Gauge::Switches => fighter.switches.into(),
    }
}
