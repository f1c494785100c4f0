//! A choice is a move as a set lists it or an order names it, with its option, as in `Substitute (10)` or
//! `Hidden Power [Ice]`.

use std::sync::Arc;

use crate::dex::{Aim, Circumstance, Effect, Fact, MoveData, MoveModifier, Party, Predicate, Recipient, Type, Types};
use crate::error::{Findings, Place, Problem};
use crate::files::names::{self, Name, Named};
use crate::rules::League;

const MAX_STACK: i8 = 6;
/// This leaves room for a misspelled type, which then gets a suggestion.
const MAX_TYPE_LETTERS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveChoice {
    /// The move's own name is the same for all its options.
    pub name: Name,
    pub label: Arc<str>,
    pub data: Arc<MoveData>,
    /// The player spends the second action of a charge or recharge move, where that is a choice.
    pub spends_action: bool,
}

/// Splits off a trailing option in brackets.
pub fn split_option(text: &str) -> (&str, Option<&str>) {
    match text.trim().strip_suffix([')', ']']).and_then(|open| open.split_once(['(', '['])) {
        Some((name, option)) => (name.trim(), Some(option.trim())),
        None => (text.trim(), None),
    }
}

impl MoveChoice {
    pub fn plain(data: &Arc<MoveData>) -> Self {
        Self { name: Name::new(&data.name), label: data.name.clone(), data: data.clone(), spends_action: false }
    }

    /// Takes another Pokémon's move, as a user of these types would have it.
    pub fn borrowed(data: &Arc<MoveData>, user: Types, league: &League) -> Self {
        let listed = league.dex.moves.get(&data.name).filter(|_| !data.has(MoveModifier::ChosenType));
        Self::plain(&for_user(listed.unwrap_or(data), user))
    }

    /// Reads a move for a user of these types.
    pub fn read(text: &str, user: Types, league: &League, place: &Place) -> Result<Self, Problem> {
        let (name, option) = match split_option(text) {
            (name, None) => split_type(name, league).unwrap_or((name, None)),
            split => split,
        };
        let data = league.dex.moves.find(name, place)?;
        if !data.is_usable() {
            let missing = data.missing.as_deref().unwrap_or("its power");
            let help = "pick another move, or describe this one in a move table (docs/notation.md)";
            return Err(place
                .problem(format!("{} cannot be played: asbsim does not model {missing}", data.name))
                .help(help));
        }
        let choice = Self::plain(&for_user(data, user));
        match option {
            Some(option) => choice.with_option(option, league, place),
            None if data.has(MoveModifier::ChosenType) => {
                Err(place.problem(format!("{} needs its type", data.name)).help(format!("write `{} [Ice]`", data.name)))
            }
            None => Ok(choice),
        }
    }

    fn with_option(mut self, option: &str, league: &League, place: &Place) -> Result<Self, Problem> {
        let data = Arc::make_mut(&mut self.data);
        let shown = if data.has(MoveModifier::ChosenType) {
            data.kind = Type::read(option, "type", place)?;
            data.kind.to_string()
        } else if data.takes_two_actions() && names::same(option, "two actions") {
            self.spends_action = true;
            "two actions".to_owned()
        } else if data.does(|effect| effect == Effect::Substitute(None)) {
            size_substitute(data, option, &league.rules.substitute.sizes, place)?.to_string()
        } else if data.has(MoveModifier::Stackable) {
            stack(data, option, place)?.to_string()
        } else {
            let problem = place.problem(format!("{} has no option `{option}`", data.name));
            return Err(if data.takes_two_actions() { problem.help("its option is `(two actions)`") } else { problem });
        };
        self.label = format!("{} ({shown})", self.name).into();
        Ok(self)
    }

    pub fn warn_if_partial(&self, place: &Place, findings: &mut Findings) {
        if let Some(missing) = &self.data.missing {
            findings.warn(place.problem(format!("{} runs as a plain attack, without {missing}", self.name)));
        }
    }
}

/// Showdown also writes `Hidden Power Ice`, and `hiddenpowerice` in a packed team.
fn split_type<'t>(text: &'t str, league: &League) -> Option<(&'t str, Option<&'t str>)> {
    let takes_type = |name: &str| league.dex.moves.get(name).is_some_and(|data| data.has(MoveModifier::ChosenType));
    if league.dex.moves.get(text).is_some() {
        return None;
    }
    let mut splits = text.char_indices().rev().take(MAX_TYPE_LETTERS).map(|(at, _)| text.split_at(at));
    splits.find(|(name, _)| takes_type(name)).map(|(name, kind)| (name, Some(kind.trim())))
}

fn size_substitute(data: &mut MoveData, option: &str, sizes: &[u16], place: &Place) -> Result<u16, Problem> {
    let size = option.trim_end_matches('%').parse().ok().filter(|size| sizes.contains(size));
    let size = size.ok_or_else(|| place.problem(format!("`substitute.sizes` allows {sizes:?}, not `{option}`")))?;
    for entry in data.effects.iter_mut().filter(|entry| entry.effect == Effect::Substitute(None)) {
        entry.effect = Effect::Substitute(Some(size));
    }
    Ok(size)
}

fn stack(data: &mut MoveData, option: &str, place: &Place) -> Result<i8, Problem> {
    let times = option.parse().ok().filter(|times| (1..=MAX_STACK).contains(times));
    let times = times
        .ok_or_else(|| place.problem(format!("{} takes a number from 1 to {MAX_STACK}, not `{option}`", data.name)))?;
    for entry in &mut data.effects {
        if let Effect::Stages(_, stages) = &mut entry.effect {
            *stages = stages.map(|by| by * times);
        }
    }
    Ok(times)
}

/// Settles the effects that depend on the user's own type, since they decide the aim and price of a move like Curse.
fn for_user(data: &Arc<MoveData>, user: Types) -> Arc<MoveData> {
    let depends = |when: Predicate| match when.tests().collect::<Vec<_>>()[..] {
        [crate::dex::Test { circumstance: Circumstance::Of(Party::Own, Fact::Is(types)), holds }] => {
            Some(user.is_disjoint(types) != holds)
        }
        _ => None,
    };
    if data.effects.iter().all(|entry| depends(entry.when).is_none()) {
        return data.clone();
    }
    let mut data = MoveData::clone(data);
    data.effects.retain(|entry| depends(entry.when) != Some(false));
    data.effects
        .iter_mut()
        .filter(|entry| depends(entry.when).is_some())
        .for_each(|entry| entry.when = Predicate::ALWAYS);
    if !data.is_attack() && !data.does(|effect| !matches!(effect, Effect::Stages(Recipient::User, _))) {
        data.aim = Aim::User;
    }
    Arc::new(data)
}
