//! A set-up is all that the user has chosen on the page. Its field names are the stored format of links and saved work.
//!
//! Values are kept as they were typed, so that a mistake survives a reload and is told by the usual readers.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::refusal;
use crate::error::{Error, Place};
use crate::files::{Files, Location, MemoryFiles};
use crate::scenario::PlayLevel;

pub const FORMAT: u32 = 1;
pub const PASTE_FILE: &str = "pasted.txt";
pub const SHIPPED_ROSTERS: [&str; 2] = ["twelve.csv", "forty.csv"];
/// The page draws a row for each entry of a list, so a link must not bring more than it can draw.
const MOST_ROWS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub format: u32,
    pub task: Task,
    /// The league is a built-in id, or the name of one of the files.
    pub league: String,
    pub files: Vec<Upload>,
    pub roster: Roster,
    pub duel: [PokemonSet; 2],
    /// The title is the slate's.
    pub title: String,
    pub proposals: Vec<Proposal>,
    pub margin: String,
    pub sweep: Vec<Axis>,
    pub dials: Vec<Axis>,
    pub aims: Vec<Aim>,
    pub play: PlayLevel,
    pub battles: String,
    pub opponents: String,
    pub seed: String,
    /// A task has a text only if that says more than the form can, and the text is then what is played.
    #[cfg_attr(feature = "page", tsify(type = "Partial<Record<Task, string>>"))]
    pub texts: BTreeMap<Task, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[default]
    Vote,
    Duel,
    Sweep,
    Rank,
    Tune,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Upload {
    pub name: String,
    pub base64: String,
}

/// A roster keeps what was entered for every source, so that trying another loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub source: RosterSource,
    /// This names a shipped roster or one of the files, with `#Sheet` after a workbook's name where that is needed.
    pub file: String,
    pub types: Vec<String>,
    pub has_legendaries: bool,
    pub paste: String,
    pub picked: Vec<PokemonSet>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RosterSource {
    #[default]
    File,
    Dex,
    Paste,
    Picked,
}

/// An empty field is left out. A set without moves knows its whole movepool, and one without an ability has its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct PokemonSet {
    pub species: String,
    pub name: String,
    pub ability: String,
    pub item: String,
    pub nature: String,
    pub moves: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    /// Without an id, a proposal goes by its number.
    pub id: String,
    pub title: String,
    pub changes: Vec<Change>,
}

/// A ban's value is the name of one entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub key: String,
    pub value: String,
}

/// An axis has a range if its value is a number, and otherwise a list with commas between.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Axis {
    pub key: String,
    pub from: String,
    pub to: String,
    pub step: String,
    pub list: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Aim {
    pub kind: AimKind,
    /// The subject is a Pokémon, a move or a guideline.
    pub subject: String,
    pub target: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum AimKind {
    Even,
    Score,
    Rounds,
    Use,
    Guideline,
}

impl Change {
    pub fn is_ban(&self) -> bool {
        self.key.starts_with("ban.")
    }
}

impl Upload {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), base64: BASE64_STANDARD.encode(bytes) }
    }

    /// A name is refused unless it is safe to unpack from the download on any system.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        let is_unsafe = |letter: char| letter.is_control() || "/\\:".contains(letter);
        if self.name.is_empty() || self.name.starts_with('.') || self.name.contains(is_unsafe) {
            return Err(refusal(&self.name, "a file's name cannot begin with a point, or have a slash or a colon"));
        }
        BASE64_STANDARD.decode(&self.base64).map_err(|_| refusal(&self.name, "this file was damaged on its way here"))
    }
}

impl Setup {
    pub fn example() -> Self {
        Self::open(include_str!("example.json")).expect("every test opens the example")
    }

    pub fn open(text: &str) -> Result<Self, Error> {
        let damaged = |error: serde_json::Error| refusal("the set-up", format!("it cannot be read: {error}"));
        let tree: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if let Some(format) = tree["format"].as_u64().filter(|&format| format != u64::from(FORMAT)) {
            return Err(refusal(
                "the set-up",
                format!("it has format {format}, which needs a later version of this page"),
            ));
        }
        let setup: Self = serde_json::from_value(tree).map_err(damaged)?;
        setup.files()?;
        if setup.rows() > MOST_ROWS {
            return Err(refusal("the set-up", format!("it has over {MOST_ROWS} sets, changes, values and files")));
        }
        Ok(setup)
    }

    fn rows(&self) -> usize {
        let sets = self.roster.picked.iter().chain(&self.duel).map(|set| 1 + set.moves.len() / 10);
        let proposals = self.proposals.iter().map(|proposal| 1 + proposal.changes.len());
        sets.chain(proposals).sum::<usize>() + self.sweep.len() + self.dials.len() + self.aims.len() + self.files.len()
    }

    /// Lists the files that the main one can name. The user's own come last, and so take the place of any other.
    pub fn neighbours(&self) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let mut files = BTreeMap::from([(PASTE_FILE.to_owned(), self.roster.paste.clone().into_bytes())]);
        for name in SHIPPED_ROSTERS {
            let location = Location::BuiltIn(format!("rosters/{name}").into());
            files.insert(name.to_owned(), location.read_bytes(&Place::named(name))?);
        }
        for file in &self.files {
            files.insert(file.name.clone(), file.bytes()?);
        }
        Ok(files)
    }

    pub fn files(&self) -> Result<Files, Error> {
        Ok(in_memory(&self.neighbours()?))
    }
}

pub fn in_memory(files: &BTreeMap<String, Vec<u8>>) -> Files {
    let mut memory = MemoryFiles::default();
    files.iter().for_each(|(name, bytes)| memory.insert(name.as_ref(), bytes));
    Files::new(memory)
}
