//! A query is what someone has typed to find a rule or an entry, in words that may not be the rules' own.

use crate::files::names;

/// Players say the first where the rules say the second.
const SYNONYMS: [(&str, &str); 9] = [
    ("critical hits", "crit"),
    ("critical hit", "crit"),
    ("critical", "crit"),
    ("crits", "crit"),
    ("hp", "health"),
    ("defense", "defence"),
    ("asleep", "sleep"),
    ("frozen", "freeze"),
    ("combo", "combination"),
];
/// This many letters make "burned" find "burn", and "paralyzed" find "paralysis".
const STEM: usize = 4;

/// The best fit comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Beginning,
    InName,
    InMeaning,
    /// The name has the stems, or is a slip away.
    Loose,
    StemsInMeaning,
}

pub struct Query {
    typed: String,
    words: Vec<String>,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let spaced = format!(" {} ", typed.to_lowercase());
        let own = SYNONYMS
            .iter()
            .fold(spaced, |text, (said, meant)| text.replace(&format!(" {said} "), &format!(" {meant} ")));
        Self {
            typed: typed.to_owned(),
            words: own.split_whitespace().map(names::key).filter(|it| !it.is_empty()).collect(),
        }
    }

    pub fn fit(&self, name: &str, meaning: &str) -> Option<Fit> {
        let (key, whole) = (names::key(name), self.words.concat());
        let both = key.clone() + &names::key(meaning);
        let has_all = |text: &str| self.words.iter().all(|word| text.contains(word));
        let has_stems =
            |text: &str| self.words.iter().all(|it| text.contains(&it.chars().take(STEM).collect::<String>()));
        match () {
            () if whole.is_empty() => None,
            () if key == whole || names::same(name, &self.typed) => Some(Fit::Whole),
            () if key.starts_with(&whole) => Some(Fit::Beginning),
            () if has_all(&key) => Some(Fit::InName),
            () if has_all(&both) => Some(Fit::InMeaning),
            () if has_stems(&key) || names::close(&self.typed, [name]).is_some() => Some(Fit::Loose),
            () => has_stems(&both).then_some(Fit::StemsInMeaning),
        }
    }
}
