//! These methods answer a predicate's tests.

use super::{Reading, Side, Snapshot, Use};
use crate::dex::*;

impl Use<'_> {
    /// Says whether a predicate of the move holds. Its `each-` tests are left for `meets_each`.
    #[inline(always)]
    pub fn meets(&self, when: &Predicate) -> bool {
        when.is_always() || self.meets_as(Side::User, when)
    }

    /// Says whether a predicate holds for the Pokémon on one side, to which the other is the foe.
    pub fn meets_as(&self, side: Side, when: &Predicate) -> bool {
        let is_of_each = |test: &Test| matches!(test.circumstance, Circumstance::Of(Party::Each, _));
        when.tests().all(|test| is_of_each(&test) || self.is_so(side, test.circumstance) == test.holds)
    }

    /// Says whether the `each-` tests hold for the target.
    pub fn meets_each(&self, when: &Predicate) -> bool {
        when.tests().all(|test| match test.circumstance {
            Circumstance::Of(Party::Each, fact) => self.is_fact(Side::Target, fact) == test.holds,
            _ => true,
        })
    }

    fn is_so(&self, side: Side, circumstance: Circumstance) -> bool {
        match circumstance {
            Circumstance::Of(Party::Own, fact) => self.is_fact(side, fact),
            Circumstance::Of(_, fact) => self.is_fact(side.other(), fact),
            Circumstance::Setting(setting) => self.is_setting(side, setting),
            Circumstance::Weather(weathers) => self.weather().is_some_and(|weather| weathers.contains(weather)),
            Circumstance::Field(mark) => self.around.marks.find(mark, self.side(side).seat()).is_some(),
            Circumstance::Room(Room::Trick) => self.around.trick_room,
            Circumstance::Room(Room::Wonder) => self.around.wonder_room,
            Circumstance::Room(Room::Magic) => self.around.magic_room,
            Circumstance::Gained(conditions) => self.around.occasion.gained.is_some_and(|it| conditions.contains(it)),
            Circumstance::Move(quality) => self.data.quality(quality).unwrap_or_else(|| self.is_quality(side, quality)),
            Circumstance::MoveIs(category) => self.category() == category,
            Circumstance::MoveOfType(types) => self.kind().is_some_and(|kind| types.contains(kind)),
            Circumstance::MoveHas(MoveFlag::Contact) => self.makes_contact(),
            Circumstance::MoveHas(flag) => self.data.flags.contains(flag),
            Circumstance::MoveNamed(names) => names.iter().any(|name| *self.data.name == *name.name()),
            Circumstance::After(name) => {
                self.note(Reading::Course);
                self.around.previous_move == Some(name.name())
            }
            Circumstance::Hits(stat) => self.stats().1 == stat,
            Circumstance::PowerAtMost(power) => self.power() <= power.into(),
        }
    }

    fn is_fact(&self, side: Side, fact: Fact) -> bool {
        let (own, foe) = (self.side(side), self.side(side.other()));
        let mark = |id| self.around.marks.find(id, own.seat());
        match fact {
            Fact::Status(status) => self.is_status(side, status),
            Fact::Under(conditions) => !own.conditions.is_disjoint(conditions),
            Fact::Marked(id, level) => mark(id).is_some_and(|mark| level.is_none_or(|level| mark.level == level)),
            Fact::MarkedByFoe(id) => mark(id).is_some_and(|mark| mark.source == foe.seat().id),
            Fact::Is(types) => !own.types.is_disjoint(types),
            Fact::HealthAbove(parts, whole) => own.is_above(self.health(side), parts, whole),
            Fact::Hiding(place) => own.hideout.is_some_and(|hideout| place.is_none_or(|place| place == hideout)),
            Fact::Species(names) => names.iter().any(|name| name.covers(&own.species.name)),
            Fact::Form(name) => *own.species.name == *name.name(),
            Fact::HasAbility(names) => own.presence.abilities.iter().any(|entry| {
                names.iter().any(|name| *entry.name == *name.name()) && self.ability_works(&own.presence, entry)
            }),
            Fact::Streak(times) => self.turn(side).record.streak >= times,
            Fact::Lowest(stat) => own.stages[stat] <= -self.rules().stages.limit,
            Fact::Dislikes(stat) => own.profile.nature.leaning(stat) < 0,
            Fact::With(hook) => self.has(side, hook),
        }
    }

    fn is_status(&self, side: Side, status: Status) -> bool {
        let own = self.side(side);
        match status {
            Status::Unhurt => self.health(side) == own.profile.full_health,
            Status::InPinch => !own.is_above(self.health(side), 1, if self.has(side, Hook::EatsEarly) { 2 } else { 4 }),
            Status::Fainted => self.health(side) <= 0,
            Status::HasItem => own.item().is_some(),
            Status::HasBerry => own.item().is_some_and(|item| item.flags.contains(EntryFlag::Berry)),
            Status::HasGem => own.item().is_some_and(|item| item.flags.contains(EntryFlag::Gem)),
            Status::HasLooseItem => own.item().is_some_and(|item| !own.owns(item)),
            Status::CanEvolve => own.profile.species.can_evolve,
            Status::Grounded => self.is_grounded(side),
            Status::WasHit => self.turn(side).last_hit.is_some(),
            Status::HasMoved => self.turn(side).has_moved,
            Status::HasActed => self.turn(side).has_moved && !own.record.statuses.contains(Status::JustEntered),
            Status::AboutToAttack => self.turn(side).about_to_attack,
            recorded => self.course(side).record.statuses.contains(recorded),
        }
    }

    fn is_setting(&self, side: Side, setting: Setting) -> bool {
        let (own, foe) = (self.side(side), self.side(side.other()));
        match setting {
            Setting::FirstTurn => self.turn(side).first_turn,
            Setting::OppositeGender => own.profile.is_opposite_gender(foe.profile),
            Setting::SameGender => {
                matches!(own.profile.gender, Some(Gender::M | Gender::F)) && own.profile.gender == foe.profile.gender
            }
            Setting::SharesType => !own.types.is_disjoint(foe.types),
            Setting::FoeIsAlly => own.seat().team == foe.seat().team,
            Setting::FoeIsSelf => own.seat().id == foe.seat().id,
            Setting::HitByFoe => self.turn(side).last_hit.is_some() && own.unhit_by >> foe.seat().slot & 1 == 0,
            Setting::FoesDefenceLower => self.course(side).record.foes_defence_is_lower,
            Setting::Crowded => self.around.is_crowded,
            Setting::FoulWeather => self.weather().is_some_and(|weather| weather != Weather::Sun),
            Setting::AnyWeather => self.weather().is_some(),
            Setting::Terrain => self.around.marks.iter().any(|mark| mark.site == Site::Terrain),
            Setting::Daunted => self.around.occasion.is_daunting,
        }
    }

    /// `MoveData::quality` has answered those that the move alone settles.
    fn is_quality(&self, side: Side, quality: Quality) -> bool {
        let (occasion, own) = (&self.around.occasion, self.side(side));
        let steps = || if let Effectiveness::Steps(steps) = self.type_effectiveness() { steps } else { 0 };
        let is_by_formula = self.data.is_attack() && self.data.fixed_damage().is_none();
        match quality {
            Quality::Repeated => self.course(Side::User).record.repeats,
            Quality::Spread => self.around.spread,
            Quality::OnSubstitute => occasion.on_substitute || self.meets_substitute(),
            Quality::Critical => occasion.is_critical,
            Quality::CrossedHalf => {
                !own.is_above(self.health(side), 1, 2) && own.is_above(self.health(side) + occasion.removed, 1, 2)
            }
            Quality::Stripped => self.is_stripped(),
            Quality::Touches => self.touches(),
            Quality::Stab => self.has_stab(),
            Quality::Retyped => self.kind() != Some(self.data.kind),
            Quality::HasMoveType => self.kind().is_none_or(|kind| own.types == kind),
            Quality::HasPriority => self.priority() > 0,
            Quality::SuperEffective => self.data.is_attack() && steps() > 0,
            Quality::Resisted => is_by_formula && steps() < 0,
            _ => false,
        }
    }

    pub fn is_grounded(&self, side: Side) -> bool {
        self.has(side, Hook::Grounded) || !(self.side(side).types.contains(Type::Flying) || self.floats(side))
    }

    pub(super) fn floats(&self, side: Side) -> bool {
        self.side(side).conditions.contains(Condition::MagnetRise) || self.has(side, Hook::Floats)
    }

    pub fn makes_contact(&self) -> bool {
        self.data.flags.contains(MoveFlag::Contact) && !self.has(Side::User, Hook::NoContact)
    }

    /// Says whether the move makes contact of the kind that can be punished.
    pub fn touches(&self) -> bool {
        self.makes_contact() && !self.has(Side::User, Hook::Padded)
    }

    /// Says whether the move has given up its secondary effects.
    pub fn is_stripped(&self) -> bool {
        self.data.secondary_chance().is_some() && self.has(Side::User, Hook::NoSecondaries)
    }

    /// This leaves aside a trait that passes a substitute, which could otherwise depend on itself.
    fn meets_substitute(&self) -> bool {
        self.target.conditions.contains(Condition::Substitute) && !self.data.flags.contains(MoveFlag::PastSubstitute)
    }
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::User { Self::Target } else { Self::User }
    }
}

impl Snapshot<'_> {
    fn is_above(&self, health: i32, parts: u16, whole: u16) -> bool {
        health * i32::from(whole) > self.profile.full_health * i32::from(parts)
    }

    /// Says whether an item is one that cannot be taken from this Pokémon, or given to it.
    pub fn owns(&self, item: &Entry) -> bool {
        match item.item.owner {
            Owner::Nobody => false,
            Owner::Species(species) => species.covers(&self.profile.species.name),
            Owner::Anyone => true,
        }
    }
}
