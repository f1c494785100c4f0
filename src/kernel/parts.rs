//! A strategy reads a `Position`, so a lane is taken apart into numbers from which one can be put together.
//!
//! The position is made of those numbers alone. Lanes that agree in all of them therefore get the same mix of orders.

use super::coverage::SCREENS;
use super::state::NO_MOVE;
use super::*;
use crate::battle::{Busy, Commitment, DuelState, RoundOrders};
use crate::dex::{Cover, Hideout, Stat, Weather};
use crate::files::names::Named;
use crate::matchup::Order;

/// This value stands for a condition that is not held, and for no weather.
const ABSENT: i16 = -1;

/// A part is one number of a lane's battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Round,
    Weather,
    WeatherLeft,
    Of(Id, Trait),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trait {
    Health,
    Energy,
    /// This has a bit for each `Flag`, and above those one for each hideout.
    Flags,
    Level(Condition),
    Stage(Stat),
    Hold(Stat),
    Screen(Cover),
    Chills,
    Recoveries,
    PaidFor,
    /// This move has been committed for the action with this place in the round.
    Committed(u8),
    /// The Pokémon is known to be about to use this move.
    Coming,
}

#[derive(Clone, Copy, strum::EnumCount, strum::VariantArray)]
enum Flag {
    HadATurn,
    Recharging,
    Charging,
    Rampaging,
    JustFlinched,
    ItemGone,
    Guarded,
    OrdersFirst,
}

impl Flag {
    fn bit(self) -> i16 {
        1 << self as u8
    }

    fn of_hideout(hideout: Hideout) -> i16 {
        1 << (<Self as strum::EnumCount>::COUNT + hideout as usize)
    }
}

impl<S: Simd> Kernel<'_, S> {
    /// Lists the parts that can differ from how a battle begins. The list only ever grows.
    pub(super) fn list_parts(&self, parts: &mut Vec<Part>) {
        let (rules, coverage) = (self.rules, self.coverage);
        parts.clear();
        parts.push(Part::Round);
        parts.extend([Part::Weather, Part::WeatherLeft].into_iter().filter(|_| coverage.has_weather));
        for who in BOTH {
            let (side, mut add) = (self.side(who), |it| parts.push(Part::Of(who, it)));
            [Trait::Health, Trait::Energy, Trait::Flags].into_iter().for_each(&mut add);
            side.ever_held.iter().map(Trait::Level).for_each(&mut add);
            for stat in Stat::every().filter(|&stat| side.ever_staged[stat as usize]) {
                add(Trait::Stage(stat));
                rules.stages.decay.then_some(Trait::Hold(stat)).into_iter().for_each(&mut add);
            }
            SCREENS.into_iter().filter(|_| coverage.has_screens).map(Trait::Screen).for_each(&mut add);
            let places = 0..if self.matchup.commits_rounds { rules.battle.actions_per_round } else { 0 };
            places.map(Trait::Committed).for_each(&mut add);
            let if_kept = [
                (Trait::Chills, rules.chill.limit.is_some()),
                (Trait::Recoveries, rules.recovery.limit.is_some()),
                (Trait::PaidFor, self.mechanics.repeat_cost > 0),
                (Trait::Coming, self.matchup.commits_rounds),
            ];
            if_kept.into_iter().filter(|it| it.1).for_each(|it| add(it.0));
        }
    }

    /// Gives a part's number in some lanes. What is left over from an earlier moment is cleared, so that more lanes agree.
    #[simd]
    pub(super) fn read_part(&self, lanes: Lanes<S>, part: Part, column: &mut Column) {
        match part {
            Part::Round => *column = self.state.round,
            Part::Weather => {
                column.set(lanes, ABSENT.into());
                for (number, &weathered) in (0..).zip(&self.state.weathers) {
                    column.set(weathered, number);
                }
            }
            Part::WeatherLeft => {
                *column = self.state.weather_left;
                column.set(self.state.with_weather(lanes, None), 0);
            }
            Part::Of(who, it) => self.read_trait(lanes, who, it, column),
        }
    }

    #[inline(always)]
    fn read_trait(&self, lanes: Lanes<S>, who: Id, it: Trait, column: &mut Column) {
        let (side, none) = (self.side(who), lanes.none());
        let (source, cleared, blank) = match it {
            Trait::Health => (&side.health, none, 0),
            Trait::Energy => (&side.energy, none, 0),
            Trait::Level(condition) => (side.level(condition), lanes - side.has(lanes, condition), ABSENT),
            Trait::Stage(stat) => (&side.stages[stat as usize], none, 0),
            Trait::Hold(stat) => (&side.holds[stat as usize], side.stages[stat as usize].equal(lanes, 0), 0),
            Trait::Screen(cover) => (&side.screens[cover as usize].actions_left, lanes - side.behind(lanes, cover), 0),
            Trait::Chills => (&side.chills, none, 0),
            Trait::Recoveries => (&side.recoveries, none, 0),
            Trait::PaidFor => (&side.paid_for, none, 0),
            Trait::Flags => return self.read_flags(lanes, who, column),
            Trait::Committed(place) => {
                column.set(lanes, NO_MOVE);
                for group in self.round_orders.of(who, place) {
                    column.set(group.lanes, group.index.0.into());
                }
                return;
            }
            Trait::Coming => {
                column.set(lanes, NO_MOVE);
                for (index, &ordered) in (0..).zip(&self.orders[who.index() % 2]) {
                    column.set(ordered, index);
                }
                return;
            }
        };
        *column = *source;
        if cleared.any() {
            column.set(cleared, blank.into());
        }
    }

    #[inline(always)]
    fn read_flags(&self, lanes: Lanes<S>, who: Id, column: &mut Column) {
        let (side, volatiles) = (self.side(who), self.volatiles(who));
        *column = Column::ZERO;
        for &flag in <Flag as strum::VariantArray>::VARIANTS {
            let flagged = match flag {
                Flag::HadATurn => side.had_a_turn,
                Flag::Recharging => side.recharging,
                Flag::Charging => volatiles.charging,
                Flag::Rampaging => volatiles.rampaging,
                Flag::JustFlinched => side.just_flinched,
                Flag::ItemGone => side.item_gone,
                Flag::Guarded => volatiles.guards_running.above(lanes, 0),
                Flag::OrdersFirst => self.round_orders.ordering_first(lanes, who),
            };
            if flagged.any() {
                column.add(flagged, flag.bit());
            }
        }
        for hideout in Hideout::every() {
            if volatiles.hideouts[hideout as usize].any() {
                column.add(volatiles.hideouts[hideout as usize], Flag::of_hideout(hideout));
            }
        }
    }
}

impl Part {
    /// Writes the part into a state, after the parts that are listed before it.
    pub fn write(self, number: i16, state: &mut DuelState, rules: &Rules) {
        match self {
            Self::Round => state.round = number as u16,
            Self::Weather => state.field.weather = Weather::every().find(|&it| it as i16 == number),
            Self::WeatherLeft => {
                state.field.weather_timer.actions_left = number as u16;
                state.field.running += u8::from(number > 0);
            }
            Self::Of(who, it) => it.write(who, number, state, rules),
        }
    }
}

impl Trait {
    fn write(self, who: Id, number: i16, state: &mut DuelState, rules: &Rules) {
        let (fighter, slot) = (&mut state.fighters[who.index()], &mut state.slots[who.index()]);
        let index = u16::try_from(number).ok().map(MoveIndex);
        let order = index.map(|index| Order::of_move(index, foe_of(who)));
        match self {
            Self::Health => fighter.health = number.into(),
            Self::Energy => fighter.energy = number.into(),
            Self::Flags => write_flags(who, number, state),
            Self::Level(_) if number == ABSENT => {}
            Self::Level(condition) => {
                fighter.conditions.insert(condition);
                fighter.set_level(condition, number);
            }
            Self::Stage(stat) => fighter.stages[stat] = number as i8,
            // The kernel counts a hold from the start of the round, and the general engine from that of the battle.
            Self::Hold(stat) => {
                let round_began = state.round * u16::from(rules.battle.actions_per_round);
                slot.volatiles.holds[stat as usize] = round_began + number as u16
            }
            Self::Screen(cover) => {
                state.field.sides[who.index()].covers[cover as usize].actions_left = number as u16;
                state.field.running += u8::from(number > 0);
            }
            Self::Chills => fighter.chills = number as u8,
            Self::Recoveries => fighter.recoveries = number as u8,
            Self::PaidFor => slot.volatiles.paid_for = index,
            Self::Committed(place) => {
                let committed: &mut RoundOrders = &mut slot.committed;
                committed[usize::from(place)] = order.map(|order| Commitment { who, order, substitutions: [None; 2] })
            }
            Self::Coming => slot.order = order.unwrap_or_default(),
        }
    }
}

/// A strategy sees that a Pokémon is busy, and neither with which move nor for how long.
fn write_flags(who: Id, flags: i16, state: &mut DuelState) {
    let volatiles = &mut state.slots[who.index()].volatiles;
    for flag in <Flag as strum::VariantArray>::VARIANTS.iter().filter(|it| flags & it.bit() != 0) {
        match flag {
            Flag::HadATurn => volatiles.turns = 1,
            Flag::Recharging => volatiles.busy = Busy::Recharging,
            Flag::Charging => volatiles.busy = Busy::Charging(Order::default()),
            Flag::Rampaging => volatiles.busy = Busy::Rampaging(Order::default(), 1),
            Flag::JustFlinched => volatiles.just_flinched = true,
            Flag::ItemGone => state.fighters[who.index()].item = None,
            Flag::Guarded => volatiles.guards_running = 1,
            Flag::OrdersFirst => state.ordering[..2].copy_from_slice(&[who.0, foe_of(who).0]),
        }
    }
    volatiles.hideout = Hideout::every().find(|&hideout| flags & Flag::of_hideout(hideout) != 0);
}
