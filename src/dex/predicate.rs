//! A predicate says when a clause applies. It is a few tests, all of which must pass.

use enumset::{EnumSet, EnumSetType};

use super::{Category, Conditions, Hideout, Hook, MarkId, Mention, MoveFlag, Room, Stat, Types, Weather};
use crate::files::names::named_enum;

/// A party is one of the two Pokémon that a clause is about: its own, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Own,
    Foe,
    /// An effect on several Pokémon asks about each in turn, in the foe's place.
    Each,
}

/// These are the facts about one Pokémon that take no argument.
#[derive(Debug, Hash, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    WasHurt,
    JustEntered,
    Rose,
    Fell,
    Stumbled,
    AteBerry,
    Spent,
    Unhurt,
    InPinch,
    Fainted,
    HasItem,
    HasBerry,
    HasGem,
    HasLooseItem,
    CanEvolve,
    Grounded,
    HasBench,
    WasHit,
    HasMoved,
    HasActed,
    AboutToAttack,
    InHaste,
    MovesLast,
    Avenges,
    UsedOtherMoves,
}

/// A fact is about one Pokémon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Status(Status),
    Under(Conditions),
    /// The Pokémon has the mark, at this level if one is given.
    Marked(MarkId, Option<u8>),
    MarkedByFoe(MarkId),
    Is(Types),
    /// The Pokémon has more than this share of its full health, as a numerator and a denominator.
    HealthAbove(u16, u16),
    Hiding(Option<Hideout>),
    /// The Pokémon is any form of one of these species, or exactly this form.
    Species([Mention; 2]),
    Form(Mention),
    HasAbility([Mention; 2]),
    /// The Pokémon has landed this move at least so many times in a row.
    Streak(u8),
    Lowest(Stat),
    Dislikes(Stat),
    With(Hook),
}

named_enum! {
    /// These are the facts about the field and the two parties together that take no argument.
    pub enum Setting {
        FirstTurn, OppositeGender, SameGender, SharesType, FoeIsAlly, FoeIsSelf, HitByFoe, FoesDefenceLower, Crowded,
        FoulWeather, AnyWeather, Terrain, Daunted,
    }
}

named_enum! {
    /// These are the facts about a move that take no argument.
    pub enum Quality {
        HasSecondary, HasRecoil, MultiHit, OneHitKo, Explosive, Flinches, Delayed, Fixed, Repeated, Spread,
        OnSubstitute, Critical, CrossedHalf, Stripped, Touches, Stab, Retyped, HasMoveType, HasPriority,
        SuperEffective, Resisted,
    }
}

/// A circumstance is a fact about the moment in which a clause is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circumstance {
    Of(Party, Fact),
    Setting(Setting),
    Weather(EnumSet<Weather>),
    Field(MarkId),
    Room(Room),
    Gained(Conditions),
    Move(Quality),
    MoveIs(Category),
    MoveOfType(Types),
    MoveHas(MoveFlag),
    MoveNamed([Mention; 2]),
    /// The move before this one in the action was the one named.
    After(Mention),
    Hits(Stat),
    PowerAtMost(u16),
}

/// A tier orders what is worked out from what. A hook may ask only about lower tiers than its own, so nothing can
/// depend on itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Suppression,
    Plain,
    Footing,
    Identity,
    Standing,
    Last,
}

impl Circumstance {
    pub fn tier(self) -> Tier {
        use Quality::*;
        match self {
            Self::Of(_, Fact::With(hook)) => hook.tier().max(Tier::Plain),
            Self::Of(_, Fact::Status(Status::Grounded)) => Tier::Footing,
            Self::MoveOfType(_) | Self::MoveHas(MoveFlag::Contact) => Tier::Identity,
            Self::Move(Stab | Retyped | HasMoveType) => Tier::Identity,
            Self::Move(HasPriority | SuperEffective | Resisted | Stripped | Touches) | Self::PowerAtMost(_) => {
                Tier::Standing
            }
            Self::Of(_, Fact::Status(Status::InPinch)) => Tier::Standing,
            Self::MoveIs(_) | Self::MoveNamed(_) | Self::MoveHas(_) => Tier::Suppression,
            _ => Tier::Plain,
        }
    }

    pub fn is_about_a_move(self) -> bool {
        use Circumstance::*;
        let is_about_own_move = matches!(self, Of(_, Fact::Streak(_) | Fact::Status(Status::UsedOtherMoves)));
        is_about_own_move
            || matches!(
                self,
                Move(_) | MoveIs(_) | MoveOfType(_) | MoveHas(_) | MoveNamed(_) | After(_) | Hits(_) | PowerAtMost(_)
            )
    }

    pub fn is_about_a_foe(self) -> bool {
        use self::Setting::*;
        matches!(
            self,
            Self::Of(Party::Foe, _)
                | Self::Of(_, Fact::MarkedByFoe(_))
                | Self::Setting(OppositeGender | SameGender | SharesType | FoeIsAlly | FoeIsSelf | HitByFoe)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub circumstance: Circumstance,
    /// This says whether the circumstance must hold, or must not.
    pub holds: bool,
}

/// The tests fill the array from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Predicate([Option<Test>; Self::MAX_TESTS]);

impl Predicate {
    pub const MAX_TESTS: usize = 4;
    pub const ALWAYS: Self = Self([None; Self::MAX_TESTS]);

    #[inline(always)]
    pub fn is_always(&self) -> bool {
        self.0[0].is_none()
    }

    pub fn tests(&self) -> impl Iterator<Item = Test> + Clone {
        self.0.iter().map_while(|test| *test)
    }

    pub fn circumstances(&self) -> impl Iterator<Item = Circumstance> {
        self.tests().map(|test| test.circumstance)
    }

    pub fn asks_of_each(&self) -> bool {
        self.circumstances().any(|it| matches!(it, Circumstance::Of(Party::Each, _)))
    }
}

/// Tests beyond the limit are dropped, so the reader of the notation counts them first.
impl FromIterator<Test> for Predicate {
    fn from_iter<I: IntoIterator<Item = Test>>(tests: I) -> Self {
        let mut tests = tests.into_iter().fuse();
        Self(std::array::from_fn(|_| tests.next()))
    }
}
