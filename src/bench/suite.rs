//! The suite is fixed, so that records of different releases can be compared.

use crate::error::{Place, Problem};
use crate::files::names::named_enum;
use crate::files::{Location, Source};

/// Raise this with any change to a case's file or battles. Records of different suites are not compared.
pub const SUITE: u64 = 1;

const DUEL: &str = include_str!("../../benches/duel.toml");
const SLATE: &str = include_str!("slate.toml");
const QUICK_SHARE: u64 = 50;

named_enum! {
    pub enum Size { Full, Quick }
}

named_enum! {
    pub enum Case {
        DuelTcod,
        DuelRefcalc,
        DuelCap,
        DuelD20,
        DuelBuiltInPlayer,
        SleepDecay,
        ParalysisRecovery,
        ConfusionSelfHits,
        CritDomains,
        MultiHitCrits,
        Teams,
        Roster,
        Vote,
    }
}

impl Case {
    /// Returns a matchup's battles. At full size a case takes the general engine about a tenth of a second on one
    /// thread.
    pub fn battles(self, size: Size) -> u64 {
        let full = match self {
            Self::DuelTcod | Self::DuelRefcalc | Self::DuelCap | Self::DuelD20 | Self::DuelBuiltInPlayer => 32_768,
            Self::SleepDecay | Self::ParalysisRecovery | Self::ConfusionSelfHits => 65_536,
            Self::CritDomains | Self::MultiHitCrits => 98_304,
            Self::Teams => 2048,
            Self::Roster => 8,
            Self::Vote => 8192,
        };
        match size {
            Size::Full => full,
            Size::Quick => u64::div_ceil(full, QUICK_SHARE),
        }
    }

    /// Returns the case's built-in input, which no file in the working folder can replace.
    pub fn source(self) -> Result<Source, Problem> {
        let name = self.to_string();
        let built_in = |path: &str| Source::read(Location::BuiltIn(path.into()), &Place::named(&*name));
        let own =
            |text: &str| Ok(Source { location: Location::BuiltIn((&name).into()), ..Source::inline(&name, text) });
        let duel_under = |rules: &str| own(&DUEL.replace("\"tcod\"", &format!("\"{rules}\"")));
        match self {
            Self::DuelTcod => duel_under("tcod"),
            Self::DuelRefcalc => duel_under("refcalc"),
            Self::DuelCap => duel_under("cap"),
            Self::DuelD20 => duel_under("d20"),
            Self::DuelBuiltInPlayer => own(&DUEL.replace("\"random\"", "\"built-in\"")),
            Self::SleepDecay
            | Self::ParalysisRecovery
            | Self::ConfusionSelfHits
            | Self::CritDomains
            | Self::MultiHitCrits => built_in(&format!("{name}.toml")),
            Self::Teams => built_in("play/teams.toml"),
            Self::Roster => built_in("rosters/round-robin.toml"),
            Self::Vote => own(SLATE),
        }
    }
}
