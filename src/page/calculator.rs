//! The page's calculator puts its form to the referee's own.

use serde::Deserialize;

use super::refusal;
use super::setup::Setup;
use crate::dex::Stages;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::names::Named;
use crate::report::document::{Block, fragment};
use crate::report::summary::calculation::as_blocks;
use crate::tools::Context;
use crate::tools::calc::{CalcQuery, Side};

/// Every field is as it was typed, and a blank one is left out.
#[derive(Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Question {
    attacker: Combatant,
    defender: Combatant,
    move_name: String,
    burn: String,
    weather: String,
    defender_status: String,
    hits: String,
    incoming: String,
    has_screen: bool,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
struct Combatant {
    species: String,
    ability: String,
    item: String,
    nature: String,
    health: String,
    exp: String,
    stage: i8,
}

impl Combatant {
    fn side(&self) -> Side<'_> {
        let Self { species, ability, item, nature, health, exp, .. } = self;
        let keys = [("ability", ability), ("item", item), ("nature", nature), ("health", health), ("exp", exp)];
        Side { species, keys: keys.into_iter().filter_map(|(key, typed)| Some((key, given(typed)?))).collect() }
    }

    fn stage(&self) -> i8 {
        self.stage.clamp(-Stages::LIMIT, Stages::LIMIT)
    }
}

impl Question {
    /// Returns the result in one line, and the working as HTML.
    pub fn answer(&self, setup: &Setup) -> Result<[String; 2], Error> {
        let files = setup.files()?;
        let query = CalcQuery {
            context: Context { files: &files, changes: &[] },
            attacker: self.attacker.side(),
            name: &self.move_name,
            defender: self.defender.side(),
            attack_stage: self.attacker.stage(),
            defence_stage: self.defender.stage(),
            burn: choice("burn", &self.burn)?,
            weather: choice("weather", &self.weather)?,
            screen: self.has_screen,
            hits: number("hits", &self.hits)?,
            incoming: number("damage taken", &self.incoming)?,
            third_type: None,
            defender_status: choice("status", &self.defender_status)?,
        };
        let (calculation, warnings) =
            Findings::gather(|findings| query.calculate(&setup.league, findings)).map_err(without_flags)?;
        let of_this_use = warnings.iter().filter(|it| is_of_form(it));
        let warnings = Some(of_this_use.map(|it| it.message.clone()).collect::<Vec<_>>()).filter(|it| !it.is_empty());
        let blocks = [Vec::from_iter(warnings.map(Block::Warnings)), as_blocks(&calculation)].concat();
        Ok([calculation.in_brief(), fragment(&blocks)])
    }
}

fn is_of_form(problem: &Problem) -> bool {
    &*problem.place.source == "calc" || problem.place.source.starts_with("--")
}

/// The command's calculator blames its flags, which the page does not have.
fn without_flags(error: Error) -> Error {
    let Error::Input(problems) = error else { return error };
    let placed = |problem: Problem| {
        let name = problem.place.source.trim_start_matches('-').replace('-', "'s ").replace("calc", "the calculator");
        if is_of_form(&problem) { Problem { place: Place::named(name), ..problem } } else { problem }
    };
    Error::Input(problems.into_iter().map(placed).collect())
}

fn given(typed: &str) -> Option<&str> {
    Some(typed.trim()).filter(|it| !it.is_empty())
}

fn choice<T: Named>(field: &str, typed: &str) -> Result<Option<T>, Error> {
    given(typed)
        .map(|it| T::find(it).ok_or_else(|| refusal(field, format!("`{it}` is not one of the choices"))))
        .transpose()
}

fn number<T: TryFrom<u16>>(field: &str, typed: &str) -> Result<Option<T>, Error> {
    let read = |it: &str| it.parse().ok().filter(|it| (1..=5000).contains(it)).and_then(|it: u16| T::try_from(it).ok());
    given(typed)
        .map(|it| read(it).ok_or_else(|| refusal(field, format!("`{it}` is not a possible number"))))
        .transpose()
}
