//! A condition is what a Pokémon can be under, either a status or the passing effect of a move.

use enumset::{EnumSet, EnumSetType, enum_set};

/// The first six conditions are the gates of a turn, in the order in which they are met.
#[derive(
    Debug,
    Hash,
    PartialOrd,
    Ord,
    EnumSetType,
    strum::Display,
    strum::VariantNames,
    strum::VariantArray,
    strum::EnumCount,
)]
#[strum(serialize_all = "kebab-case")]
#[enumset(repr = "u32")]
pub enum Condition {
    Sleep,
    Freeze,
    Flinch,
    Confusion,
    Paralysis,
    Attraction,
    Burn,
    Poison,
    Toxic,
    FocusEnergy,
    Curse,
    LeechSeed,
    Nightmare,
    /// The Pokémon is held and hurt by Wrap, Fire Spin and their kin.
    Binding,
    /// The Pokémon is kept from switching by Mean Look and its kin.
    Trap,
    Taunt,
    Torment,
    Encore,
    Disable,
    HealBlock,
    Drowsiness,
    PerishSong,
    AquaRing,
    Substitute,
    DestinyBond,
    /// The Pokémon has no Flying type, after Roost.
    Roost,
    MagnetRise,
}

pub type Conditions = EnumSet<Condition>;

use Condition::*;

impl Condition {
    pub const GATES: Conditions = enum_set!(Sleep | Freeze | Flinch | Confusion | Paralysis | Attraction);
    /// These are the statuses that outlast a switch. Some leagues allow one at a time.
    pub const MAJOR: Conditions = enum_set!(Sleep | Freeze | Paralysis | Burn | Poison | Toxic);
    pub const SAFEGUARDED: Conditions = enum_set!(Sleep | Freeze | Paralysis | Burn | Poison | Toxic | Confusion);
    /// Nearly every battle has only these conditions. Anything else calls for the engine's rare mechanisms.
    pub const COMMON: Conditions =
        enum_set!(Sleep | Freeze | Flinch | Confusion | Paralysis | Attraction | Burn | Poison | Toxic | FocusEnergy);

    /// Returns the words that complete "the foe is".
    pub fn adjective(self) -> &'static str {
        match self {
            Sleep => "asleep",
            Freeze => "frozen",
            Flinch => "flinching",
            Confusion => "confused",
            Paralysis => "paralyzed",
            Attraction => "attracted",
            Burn => "burned",
            Poison => "poisoned",
            Toxic => "badly poisoned",
            FocusEnergy => "focused",
            Curse => "cursed",
            LeechSeed => "seeded",
            Nightmare => "in a nightmare",
            Binding => "bound",
            Trap => "trapped",
            Taunt => "taunted",
            Torment => "tormented",
            Encore => "in an encore",
            Disable => "disabled",
            HealBlock => "heal blocked",
            Drowsiness => "drowsy",
            PerishSong => "perishing",
            AquaRing => "in an aqua ring",
            Substitute => "behind a substitute",
            DestinyBond => "destiny bound",
            Roost => "roosting",
            MagnetRise => "floating",
        }
    }
}
