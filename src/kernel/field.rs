//! The kernel's field holds weather and screens, with their upkeep.

use super::coverage::SCREENS;
use super::*;
use crate::battle::{Expense, Feature};
use crate::dex::{Cover, Weather};
use crate::files::names::Named;

/// No battle has this many actions.
const ENDLESS: i32 = i16::MAX as i32;

impl<S: Simd> Kernel<'_, S> {
    #[inline(always)]
    pub(super) fn set_weather(&mut self, lanes: Lanes<S>, weather: Weather) {
        self.end_weather(lanes);
        let per_round = i32::from(self.rules.battle.actions_per_round);
        self.state.weathers[weather as usize] |= lanes;
        self.state
            .weather_left
            .set(lanes, self.rules.weather.rounds.map_or(ENDLESS, |rounds| i32::from(rounds) * per_round));
        self.see(lanes, Event::FeatureBegins(Feature::Weather(weather)));
    }

    #[simd]
    fn end_weather(&mut self, lanes: Lanes<S>) {
        for weather in Weather::every() {
            let ended = self.state.weathers[weather as usize].take(lanes);
            self.see(ended, Event::FeatureEnds(Feature::Weather(weather)));
        }
    }

    #[inline(always)]
    pub(super) fn raise_screen(&mut self, lanes: Lanes<S>, user: Id, cover: Cover) {
        let actions = self.rules.screens.actions.map_or(ENDLESS, i32::from);
        let screen = &mut self.side_mut(user).screens[cover as usize];
        screen.running |= lanes;
        screen.actions_left.set(lanes, actions);
        self.see(lanes, Event::FeatureBegins(Feature::Cover(user.0, cover)));
    }

    #[simd]
    pub(super) fn end_screen(&mut self, lanes: Lanes<S>, who: Id, cover: Cover) {
        let ended = self.side_mut(who).screens[cover as usize].running.take(lanes);
        self.see(ended, Event::FeatureEnds(Feature::Cover(who.0, cover)));
    }

    /// Takes the upkeep of everything on the field, and counts it down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn maintain_field(&mut self, lanes: Lanes<S>) {
        let weathered = lanes - self.state.with_weather(lanes, None);
        if weathered.any() {
            let over = self.state.weather_left.wear_down(weathered, 1);
            self.end_weather(over);
        }
        for who in BOTH.into_iter().filter(|_| self.coverage.has_screens) {
            for cover in SCREENS {
                let running = self.side(who).behind(lanes, cover);
                if running.any() {
                    self.maintain_screen(running, who, cover);
                }
            }
        }
    }

    #[simd]
    fn maintain_screen(&mut self, lanes: Lanes<S>, who: Id, cover: Cover) {
        let (upkeep, mut kept) = (i32::from(self.rules.screens.upkeep), lanes);
        if upkeep > 0 && self.rules.uses_energy() {
            if let Some(reserve) = self.rules.upkeep.reserve {
                kept = self.side(who).energy.above(lanes, upkeep + i32::from(reserve));
            }
            self.pay(kept, who, upkeep, Expense::Upkeep);
        }
        let over = self.side_mut(who).screens[cover as usize].actions_left.wear_down(lanes, 1);
        self.end_screen(over | (lanes - kept), who, cover);
    }
}
