//! This module reads the notation of entries, such as `30% foe paralysis; power x2 if foe-under sleep` for a move and
//! `on hit: hurt foe 1/8 if touches` for an ability. `docs/notation.md` lists every word.
//!
//! A clause that is read is honoured. What the engine could not play as written is refused here.

mod clauses;
mod effects;
mod modifiers;
mod predicates;
#[cfg(test)]
mod tests;
mod words;

use std::cell::RefCell;

use super::{CostClass, Entry, Hook, MarkData, MoveData, MoveEffect, Overrides, Predicate, Size, Table, Unit};
use crate::error::{Place, Problem};
use crate::files::names;

const MAX_CLAUSES: usize = 12;
/// The powers of a move with a random one are this many at most.
const MAX_POWERS: usize = 20;

/// A notation reader takes the clauses of one entry, and blames `place` for any fault.
pub struct Notation<'a> {
    place: &'a Place,
    /// Only a built-in entry has sizes, which are keyed by its table and its name.
    keyed: Option<(Table, &'a str, &'a Overrides)>,
    /// The clause being read has these sizes so far, each with its word and its value.
    sizes: RefCell<Vec<(Size, String, String)>>,
}

/// A clause's parts are its words, between the odds and the predicate.
#[derive(Clone, Copy)]
struct Parts<'w> {
    chance: Option<u8>,
    words: &'w [&'w str],
    when: Predicate,
}

impl<'a> Notation<'a> {
    pub fn of_league(place: &'a Place) -> Self {
        Self { place, keyed: None, sizes: RefCell::default() }
    }

    pub fn built_in(place: &'a Place, table: Table, name: &'a str, overrides: &'a Overrides) -> Self {
        Self { keyed: Some((table, name, overrides)), ..Self::of_league(place) }
    }

    /// Adds what `text` describes to an ability or an item.
    pub fn apply(&self, text: &str, table: Table, entry: &mut Entry) -> Result<(), Problem> {
        self.each_clause(text, entry, |entry| entry, |words, entry| self.clause(words).map(|it| entry.add(it)))?;
        match entry.hooks {
            hooks if hooks.contains(Hook::Expiring) => Err(self.refusal("`expiring` is for a mark")),
            hooks if hooks.contains(Hook::Flung) && table != Table::Items => {
                Err(self.refusal("`flung` is for an item"))
            }
            _ => Ok(()),
        }
    }

    pub fn apply_to_mark(&self, text: &str, data: &mut MarkData) -> Result<(), Problem> {
        let read = |words: &[&str], data: &mut MarkData| {
            match *words {
                ["lasts", actions] => data.lasts = Some(self.size(actions, Unit::Actions)?.floor() as u8),
                ["stacks", most] => data.stacks = self.whole(most, 2..=99)? as u8,
                ["renews"] => data.renews = true,
                ["passes"] => data.passes = true,
                ["tied"] => data.tied = true,
                _ => data.entry.add(self.clause(words)?),
            }
            Ok(())
        };
        self.each_clause(text, data, |data| &mut data.entry, read)
    }

    pub fn apply_to_move(&self, text: &str, data: &mut MoveData) -> Result<(), Problem> {
        self.each_clause(text, data, |data| &mut data.entry, |words, data| self.move_clause(words, data))?;
        self.check_sources_of_damage(&data.entry.notation)
    }

    /// A clause that another would override is refused.
    fn check_sources_of_damage(&self, clauses: &[String]) -> Result<(), Problem> {
        let count = |words: &[&str]| {
            let firsts = clauses.iter().filter_map(|clause| clause.split_whitespace().next());
            firsts.filter(|first| words.iter().any(|word| first.eq_ignore_ascii_case(word))).count()
        };
        let once =
            ["fixed", "base-power", "random-power", "power-by", "class", "hits-stat", "uses-stat", "repeats", "charge"];
        if let Some(word) = once.into_iter().find(|word| count(&[word]) > 1) {
            return Err(self.refusal(format!("a move may have `{word}` only once")));
        }
        if count(&["fixed"]) > 0 && count(&["power", "base-power", "power-by", "power-by-mark"]) > 0 {
            return Err(self.refusal("`fixed` damage goes by no power"));
        }
        Ok(())
    }

    fn each_clause<T>(
        &self,
        text: &str,
        data: &mut T,
        entry: fn(&mut T) -> &mut Entry,
        read: impl Fn(&[&str], &mut T) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        for clause in text.split(';').map(str::trim).filter(|clause| !clause.is_empty()) {
            if entry(data).notation.len() == MAX_CLAUSES {
                return Err(self.place.problem(format!("an entry may have at most {MAX_CLAUSES} effects")));
            }
            let lower = clause.to_lowercase().replace(':', ": ");
            read(&lower.split_whitespace().collect::<Vec<_>>(), data)?;
            let mut shown = clause.to_owned();
            for (size, word, value) in self.sizes.take() {
                entry(data).sizes.push(Size { clause: clause.replace(&word, "N"), ..size });
                shown = shown.replace(&word, &value);
            }
            entry(data).notation.push(shown);
        }
        Ok(())
    }

    fn parts<'w>(&self, words: &'w [&'w str]) -> Result<Parts<'w>, Problem> {
        let (words, when) = self.split_predicate(words)?;
        Ok(match words.split_first().and_then(|(first, rest)| Some((first.strip_suffix('%')?, rest))) {
            Some((percent, words)) => Parts { chance: Some(self.whole(percent, 1..=100)? as u8), words, when },
            None => Parts { chance: None, words, when },
        })
    }

    fn move_clause(&self, whole: &[&str], data: &mut MoveData) -> Result<(), Problem> {
        if whole.first() == Some(&"on") {
            return self.clause_of_move(whole).map(|clause| data.entry.add(clause));
        }
        let parts @ Parts { chance, words, when } = self.parts(whole)?;
        if let Some(effect) = self.effect(words)? {
            self.check_effect_of_move(effect, &when)?;
            data.effects.push(MoveEffect { effect, chance, when });
            return Ok(());
        }
        match words {
            _ if chance.is_some() => return Err(self.unreadable(words)),
            ["class", class] if when.is_always() => data.class = Some(self.named::<CostClass>(class, "cost class")?),
            ["base-power", power] if when.is_always() => data.power = self.whole(power, 1..=999)?,
            ["random-power", powers @ ..] if when.is_always() && (2..=MAX_POWERS).contains(&powers.len()) => {
                data.powers = powers.iter().map(|power| self.whole(power, 1..=999)).collect::<Result<_, _>>()?;
            }
            _ => match self.modifier(parts)? {
                Some(modifier) => data.modifiers.push(modifier),
                None => data.entry.add(self.clause_of_move(whole)?),
            },
        }
        Ok(())
    }

    fn unreadable(&self, words: &[&str]) -> Problem {
        match words.first() {
            Some(first) if !words::first_words().any(|known| known == *first) => {
                names::unknown(self.place, "effect", first, words::first_words())
            }
            _ => self.refusal(format!("cannot read the effect `{}`", words.join(" "))),
        }
    }

    fn refusal(&self, message: impl Into<String>) -> Problem {
        self.place.problem(message.into()).help("see docs/notation.md")
    }
}
