//! The suite is fixed, so that records of different releases can be compared.

use std::path::Path;

use crate::engine::FEWEST_FOR_THE_KERNEL;
use crate::error::{Place, Problem};
use crate::files::names::named_enum;
use crate::files::{Files, Location, MemoryFiles, Source};
use crate::scenario::PlayLevel;

/// Raise this with any change to a case's file or battles, but not for a new case. Records of different suites are not compared.
pub const SUITE: u64 = 1;

const DUEL: &str = include_str!("../../benches/duel.toml");
const SLATE: &str = include_str!("slate.toml");
const SETS: [&str; 3] = [
    "Machamp,Cross Chop / Stone Edge / Ice Punch / Bullet Punch / Bulk Up / Focus Energy",
    "Gengar,Shadow Ball / Sludge Bomb / Focus Blast / Hypnosis / Will-O-Wisp / Confuse Ray",
    "Snorlax,Body Slam / Crunch / Earthquake / Curse / Rest / Sleep Talk",
];
const MOVEPOOLS: [&str; 5] = ["Talonflame,all", "Ferrothorn,all", "Gengar,all", "Ampharos,all", "Gliscor,all"];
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
        RosterOnKernel,
        Search,
        Movepools,
        Ranking,
    }
}

impl Case {
    /// Returns a matchup's battles. At full size a case takes one thread from a tenth of a second to a few seconds.
    pub fn battles(self, size: Size) -> u64 {
        let full = match self {
            Self::DuelTcod | Self::DuelRefcalc | Self::DuelCap | Self::DuelD20 | Self::DuelBuiltInPlayer => 32_768,
            Self::SleepDecay | Self::ParalysisRecovery | Self::ConfusionSelfHits => 65_536,
            Self::CritDomains | Self::MultiHitCrits => 98_304,
            Self::Teams => 2048,
            Self::Roster => 8,
            Self::Vote => 8192,
            Self::RosterOnKernel => 256,
            Self::Search | Self::Movepools | Self::Ranking => 400,
        };
        match size {
            Size::Full => full,
            Size::Quick if self == Self::RosterOnKernel => FEWEST_FOR_THE_KERNEL,
            Size::Quick => u64::div_ceil(full, QUICK_SHARE),
        }
    }

    pub fn level(self) -> PlayLevel {
        if matches!(self, Self::Search | Self::Movepools) { PlayLevel::Strong } else { PlayLevel::Quick }
    }

    /// Returns the case's built-in input, which no file in the working folder can replace.
    pub fn source(self, size: Size) -> Result<Source, Problem> {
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
            Self::Roster | Self::RosterOnKernel => built_in("rosters/round-robin.toml"),
            Self::Vote => own(SLATE),
            Self::Search => round_robin("cap", &SETS, size),
            Self::Movepools => round_robin("tcod", &MOVEPOOLS[..3], size),
            Self::Ranking => round_robin("tcod", &MOVEPOOLS, size),
        }
    }
}

/// The cost of these cases goes by their matchups and not by their battles, so the quick size has only two sets.
fn round_robin(rules: &str, sets: &[&str], size: Size) -> Result<Source, Problem> {
    let (mut files, sets) = (MemoryFiles::default(), if size == Size::Quick { &sets[..2] } else { sets });
    files.insert(Path::new("sets.csv"), format!("species,moves\n{}\n", sets.join("\n")).as_bytes());
    files.insert(Path::new("bench.toml"), format!("rules = '{rules}'\nroster = 'sets.csv'").as_bytes());
    Source::read(Files::new(files).location("bench.toml"), &Place::named("the suite"))
}
