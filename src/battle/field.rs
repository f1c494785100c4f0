//! The field holds weather, rooms, covers and hazards, some of which cost upkeep.

use super::state::{SideConditions, Timer};
use super::*;
use crate::dex::{Condition, Cover, Effectiveness, Hazard, Room, Site, Stages, Stat, Type, Weather};
use crate::files::names::Named;
use crate::matchup::formula::type_factor;
use crate::matchup::{Mark, Strength};

const TOXIC_SPIKES_LAYERS: u8 = 2;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub fn side(&self, who: Id) -> &SideConditions {
        &self.state.field.sides[usize::from(self.combatant(who).team) % MAX_SLOTS]
    }

    #[inline(always)]
    pub fn has_cover(&self, who: Id, cover: Cover) -> bool {
        self.state.field.running > 0 && self.side(who).covers[cover as usize].is_running()
    }

    #[inline(always)]
    pub fn has_room(&self, room: Room) -> bool {
        self.state.field.rooms[room as usize].is_running()
    }

    fn timed_features(&self) -> impl Iterator<Item = Feature> + use<L, RARE> {
        let covers = (0..self.matchup.team_labels.len() as u8)
            .flat_map(|team| Cover::every().map(move |cover| Feature::Cover(team, cover)));
        self.state.field.weather.map(Feature::Weather).into_iter().chain(Room::every().map(Feature::Room)).chain(covers)
    }

    fn in_actions(&self, rounds: u16) -> u16 {
        rounds * u16::from(self.rules.battle.actions_per_round)
    }

    /// Returns the weather that has any effect.
    pub(super) fn weather(&self, who: Id) -> Option<Weather> {
        self.state.field.weather.filter(|_| !self.has_trait(who, Hook::NoWeather))
    }

    /// Returns a length in actions, as its source's entries stretch it.
    pub(super) fn extended(&self, source: Id, hook: Hook, actions: u16) -> u16 {
        if !self.hears(hook) || actions >= i16::MAX as u16 {
            return actions;
        }
        (self.idle(source, source).factor(Side::User, hook) * actions).floor().clamp(1, 30_000) as u16
    }

    pub(super) fn has_screen(&self, who: Id) -> bool {
        Cover::SCREENS.iter().any(|&cover| self.has_cover(who, cover)) || self.has_veil(who)
    }

    pub(super) fn has_hazards(&self, who: Id) -> bool {
        self.side(who).hazards.iter().any(|&layers| layers > 0)
    }

    pub(super) fn has_room_for(&self, foe: Id, hazard: Hazard) -> bool {
        self.side(foe).hazards[hazard as usize]
            < match hazard {
                Hazard::Spikes => self.rules.hazards.spikes.len() as u8,
                Hazard::ToxicSpikes => TOXIC_SPIKES_LAYERS,
                Hazard::StealthRock | Hazard::StickyWeb => 1,
            }
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// A hazard has no timer, since it lies until it is cleared.
    fn timer(&mut self, feature: Feature) -> Option<&mut Timer> {
        let field = &mut self.state.field;
        match feature {
            Feature::Weather(_) => Some(&mut field.weather_timer),
            Feature::Room(room) => Some(&mut field.rooms[room as usize]),
            Feature::Cover(team, cover) => Some(&mut field.sides[usize::from(team)].covers[cover as usize]),
            Feature::Hazard(..) => None,
        }
    }

    fn begin_feature(&mut self, feature: Feature, payer: Id, actions: Option<u16>) {
        if let Some(timer) = self.timer(feature) {
            *timer = Timer { actions_left: actions.unwrap_or(Timer::ENDLESS), payer };
            self.state.field.running += 1;
        }
        self.see(Event::FeatureBegins(feature));
    }

    fn end_feature(&mut self, feature: Feature) {
        if self.timer(feature).is_some_and(|timer| std::mem::take(timer).is_running()) {
            self.state.field.running -= 1;
            self.state.field.weather.take_if(|_| matches!(feature, Feature::Weather(_)));
            self.see(Event::FeatureEnds(feature));
        }
    }

    pub(super) fn set_weather(&mut self, user: Id, weather: Weather) {
        self.state.field.weather.into_iter().for_each(|earlier| self.end_feature(Feature::Weather(earlier)));
        self.state.field.weather = Some(weather);
        self.begin_feature(
            Feature::Weather(weather),
            user,
            self.rules.weather.rounds.map(|rounds| self.extended(user, Hook::ExtendsWeather, self.in_actions(rounds))),
        );
    }

    /// As in the games, setting up a room that stands takes it down.
    pub(super) fn toggle_room(&mut self, user: Id, room: Room) {
        if self.has_room(room) {
            self.end_feature(Feature::Room(room));
        } else {
            self.begin_feature(Feature::Room(room), user, Some(self.in_actions(self.rules.rooms.rounds)));
        }
    }

    pub(super) fn raise_cover(&mut self, user: Id, cover: Cover) {
        let actions = match cover {
            Cover::Reflect | Cover::LightScreen => {
                self.rules.screens.actions.map(|actions| self.extended(user, Hook::ExtendsScreens, actions))
            }
            Cover::Safeguard => self.rules.screens.actions,
            Cover::Mist => Some(self.rules.durations.mist),
            Cover::LuckyChant => Some(self.rules.durations.lucky_chant),
            Cover::Tailwind => Some(self.rules.durations.tailwind),
        };
        self.begin_feature(Feature::Cover(self.combatant(user).team, cover), user, actions);
    }

    /// Whatever ends the screens ends a mark that works as one.
    pub(super) fn end_covers(&mut self, who: Id, covers: &[Cover]) {
        self.end_veils(who);
        covers.iter().for_each(|&cover| self.end_feature(Feature::Cover(self.combatant(who).team, cover)));
    }

    pub(super) fn swap_sides(&mut self, one: Id, other: Id) {
        let teams = [one, other].map(|who| self.combatant(who).team);
        let marks = self.state.field.marks;
        let laid = || marks.iter().filter(|mark| mark.site == Site::Side && teams.contains(&mark.holder));
        self.state.field.sides.swap(teams[0].into(), teams[1].into());
        laid().for_each(|mark| _ = self.state.field.marks.remove(mark));
        laid().for_each(|mark| self.state.field.marks.put(Mark { holder: teams[0] ^ teams[1] ^ mark.holder, ..mark }));
        self.see(Event::SidesSwapped);
    }

    /// Takes the upkeep of everything on the field, and counts it down.
    pub(super) fn maintain_field(&mut self, ends_round: bool) {
        for feature in self.timed_features() {
            let Some(timer) = self.timer(feature).filter(|timer| timer.is_running()).copied() else { continue };
            let upkeep = match feature {
                Feature::Cover(_, Cover::Reflect | Cover::LightScreen | Cover::Safeguard) => self.rules.screens.upkeep,
                Feature::Room(_) if ends_round => self.rules.rooms.upkeep,
                _ => 0,
            };
            if !self.pays_upkeep(timer.payer, upkeep) || timer.actions_left == 1 {
                self.end_feature(feature);
            } else if let Some(timer) = self.timer(feature).filter(|timer| timer.actions_left != Timer::ENDLESS) {
                timer.actions_left -= 1;
            }
        }
    }

    /// Takes an upkeep from its payer, even on the bench. Returns false if the effect lapses instead.
    pub(super) fn pays_upkeep(&mut self, payer: Id, upkeep: u16) -> bool {
        if upkeep == 0 || !self.rules.uses_energy() {
            return true;
        }
        let left = self.fighter(payer).energy - i32::from(upkeep);
        let lapses = self.state.fainted.contains(payer)
            || self.rules.upkeep.reserve.is_some_and(|reserve| left <= reserve.into());
        if !lapses {
            self.pay(payer, upkeep.into(), Expense::Upkeep);
        }
        !lapses
    }

    pub(super) fn clear_field(&mut self) {
        self.timed_features().for_each(|feature| self.end_feature(feature));
        self.matchup.ids().for_each(|who| self.clear_hazards(who));
        self.drop_marks(|_, _| true);
    }

    fn layers(&mut self, who: Id, hazard: Hazard) -> &mut u8 {
        let team = self.combatant(who).team;
        &mut self.state.field.sides[usize::from(team)].hazards[hazard as usize]
    }

    pub(super) fn lay_hazard(&mut self, foe: Id, hazard: Hazard) {
        *self.layers(foe, hazard) += 1;
        self.see(Event::FeatureBegins(Feature::Hazard(self.combatant(foe).team, hazard)));
    }

    fn clear_hazard(&mut self, who: Id, hazard: Hazard) {
        if std::mem::take(self.layers(who, hazard)) > 0 {
            self.see(Event::FeatureEnds(Feature::Hazard(self.combatant(who).team, hazard)));
        }
    }

    pub(super) fn clear_hazards(&mut self, who: Id) {
        Hazard::every().for_each(|hazard| self.clear_hazard(who, hazard));
    }

    pub(super) fn step_on_hazards(&mut self, who: Id) {
        if !self.has_hazards(who) {
            return;
        }
        let (types, profile, rules) = (self.types(who), &self.combatant(who).profile, self.rules);
        let (is_grounded, is_shod) =
            (self.idle(who, who).is_grounded(Side::User), self.has_trait(who, Hook::NoHazards));
        let foe = self.any_foe(who);
        for (hazard, layers) in Hazard::every().zip(self.side(who).hazards).filter(|&(_, layers)| layers > 0) {
            match (hazard, self.matchup.league.dex.chart.against(Type::Rock, types)) {
                (Hazard::ToxicSpikes, _) if is_grounded && types.contains(Type::Poison) => {
                    self.clear_hazard(who, hazard)
                }
                _ if is_shod => {}
                (Hazard::StealthRock, Effectiveness::Steps(steps)) => {
                    self.hurt(
                        who,
                        Cause::StealthRock,
                        profile.health_share(rules.hazards.stealth_rock * type_factor(steps, rules)),
                    );
                }
                (Hazard::StealthRock, Effectiveness::Immune) => {}
                _ if !is_grounded => {}
                (Hazard::Spikes, _) => {
                    self.hurt(who, Cause::Spikes, profile.health_share(rules.hazards.spikes[usize::from(layers) - 1]))
                }
                (Hazard::ToxicSpikes, _) => self.step_on_toxic_spikes(who, foe, layers),
                (Hazard::StickyWeb, _) => drop(self.change_stages(foe, who, Stages::of(Stat::Spe, -1), false)),
            }
        }
    }

    /// Safeguard keeps the poison off as it would a foe's, but no foe is its source.
    fn step_on_toxic_spikes(&mut self, who: Id, foe: Id, layers: u8) {
        let poison = if layers > 1 { Condition::Toxic } else { Condition::Poison };
        if self.admits(foe, who, poison) {
            self.inflict(Roller::apart(who), who, poison, Strength::Strong);
        }
    }
}
