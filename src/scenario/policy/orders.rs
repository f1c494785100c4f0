//! This module reads orders, policy lines and substitutions from their text.

use super::phrases::{Words, spaced};
use super::{Command, Context, Line, Order, Position, Substitution, Trigger};
use crate::dex::{MoveData, Type};
use crate::error::{Place, Problem};
use crate::files::names::{self, Name, Named};
use crate::scenario::{MoveChoice, choice};

const MAX_CONDITIONS: usize = 16;

/// Splits at the first of a keyword that stands alone, in any case.
fn split_at<'t>(text: &'t str, keyword: &str) -> (&'t str, Option<&'t str>) {
    let padded = format!(" {} ", text.to_ascii_lowercase());
    match padded.find(&format!(" {keyword} ")) {
        Some(start) => (text[..start].trim(), Some(text[start + keyword.len()..].trim())),
        None => (text.trim(), None),
    }
}

fn after<'t>(text: &'t str, keyword: &str) -> Option<&'t str> {
    split_at(text, keyword).1.filter(|_| split_at(text, keyword).0.is_empty())
}

impl Context<'_> {
    /// Reads `Surf`, `Surf at Gengar`, `Surf + Ice Beam as Ice` or `switch to Lapras`.
    pub(super) fn order(&self, text: &str, place: &Place) -> Result<Order, Problem> {
        if let Some(name) = after(text, "switch to") {
            return self.teammate(name, place).map(|name| Command::Switch(name).into());
        }
        let (command, target) = split_at(after(text, "use").unwrap_or(text), "at");
        let target = target.map(|name| self.someone_else(name, place)).transpose()?;
        let Some((first, rest)) = command.split_once('+') else {
            return Ok(Order { command: Command::Move(self.own_move(command, place)?), target });
        };
        let (second, kind) = split_at(rest, "as");
        let parts = Box::new([self.own_move(first, place)?, self.own_move(second, place)?]);
        Ok(Order {
            command: Command::Combination(parts, kind.map(|kind| Type::read(kind, "type", place)).transpose()?),
            target,
        })
    }

    /// Reads `[else] ORDER [if CONDITION [and|or CONDITION]...]`, where `and` binds tighter.
    pub(super) fn line(&self, text: &str, place: &Place) -> Result<Line, Problem> {
        let bare = after(text, "else").or(after(text, "otherwise")).unwrap_or(text);
        let (order, conditions) = split_at(bare, "if");
        let order = self.order(order, place)?;
        let Some(conditions) = conditions.map(spaced) else {
            return Ok(Line { written: Some(text.into()), ..Line::new(order, Vec::new()) });
        };
        let words: Vec<&str> = conditions.split_whitespace().collect();
        if words.split(|word| matches!(*word, "and" | "or")).count() > MAX_CONDITIONS {
            return Err(place.problem(format!("a line may have at most {MAX_CONDITIONS} conditions")));
        }
        let all_of = |words: &[&str]| {
            words.split(|word| *word == "and").map(|words| Words::new(words, place).test(self)).collect()
        };
        let alternatives = words.split(|word| *word == "or").map(all_of).collect::<Result<_, _>>()?;
        Ok(Line { order, alternatives, written: Some(text.into()) })
    }

    /// Reads `ORDER [then ORDER]... if TRIGGER [against FOE] [when ordering first|second]`.
    pub(super) fn substitution(&self, text: &str, place: &Place) -> Result<Substitution, Problem> {
        let (text, position) = split_at(text, "when ordering");
        let (text, against) = split_at(text, "against");
        let (mut remaining, trigger) = split_at(text, "if");
        let mut orders = Vec::new();
        while let (order, Some(rest)) = split_at(remaining, "then") {
            orders.push(self.order(order, place)?);
            remaining = rest;
        }
        orders.push(self.order(remaining, place)?);
        let position = position.map(|word| match word.to_lowercase().as_str() {
            "first" => Ok(Position::First),
            "second" => Ok(Position::Second),
            other => Err(names::unknown(place, "position", other, ["first", "second"])),
        });
        Ok(Substitution {
            orders,
            trigger: self.trigger(trigger.unwrap_or_default(), place)?,
            position: position.transpose()?,
            against: against.map(|name| self.someone_else(name, place)).transpose()?,
        })
    }

    fn trigger(&self, text: &str, place: &Place) -> Result<Trigger, Problem> {
        let bare = after(text, "the").unwrap_or(text);
        if let Some(name) = after(bare, "foe orders").or(after(bare, "foe uses")) {
            return self.any_move(name, place).map(Trigger::FoeOrders);
        }
        if let (name, Some(when)) = split_at(text, "faints") {
            let actions = 1..self.league.rules.battle.actions_per_round;
            let action = after(when, "on action")
                .and_then(|number| number.parse().ok())
                .filter(|action| actions.contains(action));
            if action.is_none() && !when.is_empty() {
                return Err(
                    place.problem(format!("after `faints` may come `on action N`, with N under {}", actions.end))
                );
            }
            return Ok(Trigger::Faints(self.someone_else(name, place)?, action));
        }
        for (word, succeeds) in [("succeeds", true), ("hits", true), ("fails", false), ("misses", false)] {
            if let (subject, Some("")) = split_at(bare, word) {
                let effect_of = after(subject, "effect of");
                let of = self.own_move(effect_of.unwrap_or(subject), place)?;
                if effect_of.is_some() && of.data.secondary_chance().is_none() {
                    return Err(place.problem(format!("{} has no secondary effect", of.name)));
                }
                return Ok(Trigger::Result { of: of.name, effect: effect_of.is_some(), succeeds });
            }
        }
        let help = "write `if the foe orders MOVE`, `if [the effect of] MOVE succeeds` or `fails`, or `if NAME faints`";
        Err(place.problem(format!("cannot read the substitution's trigger `{text}`")).help(help))
    }

    fn own_move(&self, text: &str, place: &Place) -> Result<MoveChoice, Problem> {
        let (name, option) = choice::split_option(text);
        let listed = |name: &str| self.user.moves.iter().find(|choice| names::same(choice.name.as_str(), name));
        if let Some(choice) =
            self.league.dex.moves.get(name).and_then(|data| listed(&data.name)).filter(|_| option.is_none())
        {
            return Ok(choice.clone());
        }
        let own = || self.user.moves.iter().map(|choice| choice.name.as_str()).chain([MoveData::CHILL]);
        let choice = MoveChoice::read(text, self.user.species.types, self.league, place);
        let choice = choice.map_err(|problem| {
            if listed(name).is_some() { problem } else { names::unknown(place, "move", text.trim(), own()) }
        })?;
        if !own().any(|name| name == choice.name.as_str()) {
            return Err(place.problem(format!("{} is not among {}'s `moves`", choice.name, self.user.label)));
        }
        Ok(choice)
    }

    pub(super) fn any_move(&self, name: &str, place: &Place) -> Result<Name, Problem> {
        self.league.dex.moves.find(name, place).map(|data| Name::new(&data.name))
    }

    /// Finds a label or a species in this scenario.
    pub(super) fn pokemon(&self, name: &str) -> Option<Name> {
        let name = Name::new(name);
        self.cast
            .iter()
            .flat_map(|(_, build)| [&build.label, &build.species_name])
            .find(|known| **known == name)
            .cloned()
    }

    fn someone_else(&self, name: &str, place: &Place) -> Result<Name, Problem> {
        let others = self.cast.iter().map(|(_, build)| &build.label).filter(|label| **label != self.user.label);
        let found = self.pokemon(name).filter(|name| *name != self.user.label);
        found.ok_or_else(|| names::unknown(place, "other Pokémon", name, others.map(Name::as_str)))
    }

    fn teammate(&self, name: &str, place: &Place) -> Result<Name, Problem> {
        let team =
            || self.cast.iter().filter(|(trainer, build)| *trainer == self.trainer && build.label != self.user.label);
        let name_key = Name::new(name);
        let found = team()
            .find(|(_, build)| build.label == name_key)
            .or_else(|| team().find(|(_, build)| build.species_name == name_key));
        found
            .map(|(_, build)| build.label.clone())
            .ok_or_else(|| names::unknown(place, "teammate", name, team().map(|(_, build)| build.label.as_str())))
    }
}
