//! Names are matched loosely, and an unknown one gets a "did you mean".

use strum::VariantNames;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Place, Problem};

const MAX_NAME_CHARACTERS: usize = 60;
const SHOWN_CHARACTERS: usize = 100;
/// Above this many valid names, only the nearest is shown.
const LISTED_CHOICES: usize = 10;
/// No valid name is longer, and comparing takes quadratic time.
const COMPARED_CHARACTERS: usize = MAX_NAME_CHARACTERS;
/// From this likeness up, a wrong name is taken for a slip of the hand.
const SLIP: f64 = 0.75;

/// Returns a name without its case, spacing, punctuation or accents.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        let mut key = String::with_capacity(name.len());
        key.extend(ascii_key(name).map(char::from));
        return key;
    }
    let letters = name.nfkd().flat_map(char::to_lowercase).map(|letter| match letter {
        '♀' => 'f',
        '♂' => 'm',
        letter => letter,
    });
    letters.filter(|letter| letter.is_alphanumeric()).collect()
}

/// Makes the key faster for plain text, which is nearly all of the data read at every start.
fn ascii_key(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

pub fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { ascii_key(a).eq(ascii_key(b)) } else { key(a) == key(b) }
}

/// Checks a name that a user makes up, for a Pokémon, a move or a file's results.
pub fn check_new(name: &str, place: &Place) -> Result<(), Problem> {
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARACTERS || name.contains(char::is_control) {
        return Err(place.problem(format!("a name is 1 to {MAX_NAME_CHARACTERS} printable characters")));
    }
    Ok(())
}

/// A name compares as one integer, whatever its spelling.
#[derive(Clone, Debug)]
pub struct Name {
    text: std::sync::Arc<str>,
    id: u64,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let key = key(text);
        Self { text: text.into(), id: stable_hash(if key.is_empty() { text.as_bytes() } else { key.as_bytes() }) }
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Name {}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.text)
    }
}

/// Hashes with FNV-1a. Seeds depend on it, so it must be the same on every machine and in every version.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, bytes);
    std::hash::Hasher::finish(&hasher)
}

fn ranked<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<(f64, &'a str)> {
    let wanted: String = key(name).chars().take(COMPARED_CHARACTERS).collect();
    let likeness = |candidate: &str| {
        let candidate = key(candidate);
        (strsim::normalized_damerau_levenshtein(&wanted, &candidate) + strsim::jaro_winkler(&wanted, &candidate)) / 2.0
    };
    let scored = valid.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
}

/// Returns the nearest valid name, if it is near enough to be a slip of the hand.
pub fn close<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    ranked(name, valid).filter(|(likeness, _)| *likeness >= SLIP).map(|(_, nearest)| nearest)
}

/// Describes an unknown `kind` of thing, with the nearest valid name.
pub fn unknown<'a>(place: &Place, kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Problem {
    let valid: Vec<&str> = valid.into_iter().collect();
    let cut = name.char_indices().nth(SHOWN_CHARACTERS).map(|(end, _)| format!("{}…", &name[..end]));
    let problem = place.problem(format!("unknown {kind} `{}`", cut.as_deref().unwrap_or(name)));
    let choices = || valid.iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(", ");
    match ranked(name, valid.iter().copied()) {
        Some((SLIP.., nearest)) => problem.help(format!("did you mean `{nearest}`?")),
        Some(_) if valid.len() <= LISTED_CHOICES => problem.help(format!("the choices are {}", choices())),
        Some((_, nearest)) => problem.help(format!("the nearest valid name is `{nearest}`")),
        None => problem,
    }
}

/// A named enum has variants that users write by name.
pub trait Named: VariantNames + strum::VariantArray + Copy {
    fn find(name: &str) -> Option<Self> {
        let names = <Self as VariantNames>::VARIANTS;
        let position = names.iter().position(|known| same(known, name))?;
        Some(<Self as strum::VariantArray>::VARIANTS[position])
    }

    fn read(name: &str, kind: &str, place: &Place) -> Result<Self, Problem> {
        Self::find(name).ok_or_else(|| unknown(place, kind, name, <Self as VariantNames>::VARIANTS.iter().copied()))
    }

    fn every() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }
}

impl<T: VariantNames + strum::VariantArray + Copy> Named for T {}

/// Declares a fieldless enum that is written in kebab-case in files and results.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident $body:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::Display, strum::VariantNames, strum::VariantArray, strum::EnumCount)]
        #[strum(serialize_all = "kebab-case")]
        $(#[$meta])*
        $visibility enum $name $body
    };
}
pub(crate) use named_enum;

/// Lists the first few names as a sentence would.
pub fn some_of(names: &[String]) -> String {
    const MOST_NAMED: usize = 8;
    match names {
        _ if names.len() > MOST_NAMED => {
            format!("{} and {} more", names[..MOST_NAMED].join(", "), names.len() - MOST_NAMED)
        }
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_hyphens_and_accents_do_not_matter() {
        assert!(same("Flabébé", "FLABEBE"));
        assert!(same("Will-O-Wisp", "will o wisp"));
        assert!(same("Farfetch’d", "farfetch'd"));
        assert!(same("Nidoran♀", "Nidoran-F"));
        assert!(!same("Nidoran♂", "Nidoran-F"));
    }

    #[test]
    fn a_slip_is_close_and_another_word_is_not() {
        let valid = ["Gengar", "Machamp", "Machoke"];
        assert_eq!(close("Machmap", valid), Some("Machamp"));
        assert_eq!(close("Pikachu", valid), None);
    }
}
