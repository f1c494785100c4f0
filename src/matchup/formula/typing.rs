//! These formulas give a move's type, and how it fares against its target's.

use super::{Side, Use};
use crate::dex::{Aim, Effectiveness, Hook, MoveFlag, MoveModifier, Type, Types, Value, Weather};

impl Use<'_> {
    /// Returns the move's type now, or `None` if it is typeless.
    pub fn kind(&self) -> Option<Type> {
        let own = self.data.modifiers.iter().try_fold(self.data.kind, |kind, modifier| match modifier {
            MoveModifier::Typeless => None,
            other => Some(self.type_from(other).unwrap_or(kind)),
        })?;
        Some(self.clauses(Side::User, Hook::Retypes).iter().fold(own, |kind, found| match found.clause.value {
            Value::Retyping(from, to) if from.contains(kind) => to,
            _ => kind,
        }))
    }

    fn type_from(&self, modifier: &MoveModifier) -> Option<Type> {
        let user = &self.user;
        match modifier {
            MoveModifier::WeatherType => Some(match self.weather()? {
                Weather::Rain => Type::Water,
                Weather::Sun => Type::Fire,
                Weather::Sandstorm => Type::Rock,
                Weather::Hail | Weather::Snow => Type::Ice,
            }),
            MoveModifier::BerryType => user.item()?.item.gift.map(|(kind, _)| kind),
            MoveModifier::UserType => {
                user.species.first_type.filter(|&first| user.types.contains(first)).or(user.types.iter().next())
            }
            _ => None,
        }
    }

    pub(super) fn has_stab(&self) -> bool {
        self.kind().is_some_and(|kind| self.user.types.contains(kind))
    }

    /// Says whether an entry keeps the move from its target.
    pub fn is_blocked(&self) -> bool {
        !matches!(self.data.aim, Aim::User | Aim::FoeSide)
            && self.user.seat().id != self.target.seat().id
            && self.has(Side::Target, Hook::Blocks)
    }

    pub fn effectiveness(&self) -> Effectiveness {
        if self.is_blocked() { Effectiveness::Immune } else { self.type_effectiveness() }
    }

    pub fn type_effectiveness(&self) -> Effectiveness {
        let (chart, flags) = (&self.league.dex.chart, self.data.flags);
        if flags.contains(MoveFlag::Powder) && chart.shrugs_off_powder(self.target.types) {
            return Effectiveness::Immune;
        }
        let Some(kind) = self.kind().filter(|_| self.data.is_attack() || flags.contains(MoveFlag::ObeysTypes)) else {
            return Effectiveness::NEUTRAL;
        };
        if let Some(settled) = self.against_the_airborne().filter(|_| kind == Type::Ground) {
            return settled;
        }
        let types = self.types_met_by(kind);
        self.data.modifiers.iter().fold(chart.against(kind, types), |sum, modifier| match *modifier {
            MoveModifier::StrongAgainst(weak) if types.contains(weak) => {
                chart.against(kind, types - weak).and(Effectiveness::Steps(1))
            }
            MoveModifier::AlsoType(second) if sum != Effectiveness::Immune => {
                sum.and(chart.against(second, self.types_met_by(second)))
            }
            _ => sum,
        })
    }

    /// Returns how a Ground move fares, where that does not go by the chart.
    fn against_the_airborne(&self) -> Option<Effectiveness> {
        let flies = self.target.types.contains(Type::Flying);
        if self.has(Side::Target, Hook::Grounded) {
            (flies && self.has(Side::Target, Hook::GroundNeutral)).then_some(Effectiveness::NEUTRAL)
        } else if self.has(Side::User, Hook::HitsFloating) {
            flies.then_some(Effectiveness::NEUTRAL)
        } else {
            self.floats(Side::Target).then_some(Effectiveness::Immune)
        }
    }

    /// Returns the target's types, without those whose immunity has been lifted.
    fn types_met_by(&self, kind: Type) -> Types {
        let of = |side, hook| self.clauses(side, hook).iter().map(|found| found.clause.types()).collect::<Types>();
        let mut lifted = of(Side::User, Hook::HitsImmune) | of(Side::Target, Hook::LosesImmunity);
        if self.has(Side::Target, Hook::Grounded) {
            lifted |= Type::Flying;
        }
        let is_immune = |own: &Type| self.league.dex.chart.against(kind, (*own).into()) == Effectiveness::Immune;
        self.target.types - (self.target.types & lifted).iter().filter(is_immune).collect::<Types>()
    }
}
