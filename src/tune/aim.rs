//! An aim is what a committee wants of a league, and a reading is how some rules stand against it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::audit;
use crate::error::{Place, Problem};
use crate::files::names;
use crate::ratio::Ratio;
use crate::rules::{Guidelines, League};
use crate::run::RunResults;
use crate::scenario::{Scenario, split_option};
use crate::stats::{Confidence, Interval, Mean};

const FORMS: &str =
    "write even, score:POKEMON=50, rounds=4, use:MOVE=10 or guideline:ID; a number may be a range, as 45..55";
/// A single number is met within this many points, percent of uses, or rounds.
const POINTS: f64 = 2.0;
const ROUNDS: f64 = 0.25;

#[derive(Clone, Debug)]
pub enum Aim {
    Even,
    Within(Figure, RangeInclusive<f64>),
    Guideline(Guidelines),
}

#[derive(Clone, Debug)]
pub enum Figure {
    Score(String),
    Rounds,
    Use(String),
}

#[derive(Clone, Debug)]
pub struct Reading {
    /// The name says what is measured, and in which unit.
    pub name: String,
    pub wanted: String,
    pub band: Option<RangeInclusive<f64>>,
    pub value: f64,
    pub interval: Option<Interval>,
    /// An aim that only wants a figure low is neither met nor missed.
    pub is_met: Option<bool>,
    /// The strain is 0 where the aim is safely met, and grows by 1 for each half of its range that is missed.
    pub strain: f64,
}

impl Reading {
    /// Less of this is better, whatever the aim.
    pub fn shortfall(&self) -> f64 {
        if self.is_met.is_none() { self.value } else { self.strain }
    }
}

impl Aim {
    pub fn read(text: &str, scenario: &Scenario, place: &Place) -> Result<Self, Problem> {
        let (head, target) = text.split_once('=').unwrap_or((text, ""));
        let (word, name) = head.split_once(':').unwrap_or((head, ""));
        let (word, name) = (word.trim(), name.trim().trim_matches(['"', '\'']));
        match (word, name.is_empty(), target.is_empty()) {
            ("even", true, true) => Ok(Self::Even),
            ("guideline", false, true) => guideline(name, &scenario.league, place).map(Self::Guideline),
            ("rounds", true, false) => Ok(Self::Within(Figure::Rounds, band(target, ROUNDS, 1000.0, place)?)),
            ("score", false, false) => {
                Ok(Self::Within(Figure::Score(side(name, scenario, place)?), band(target, POINTS, 100.0, place)?))
            }
            ("use", false, false) => {
                Ok(Self::Within(Figure::Use(known_move(name, scenario, place)?), band(target, POINTS, 100.0, place)?))
            }
            _ => Err(place.problem(format!("`{text}` is not an aim")).help(FORMS)),
        }
    }

    pub fn needs_battles(&self) -> bool {
        !matches!(self, Self::Guideline(_))
    }

    /// A Pokémon that is banned has no score.
    pub fn can_be_read_of(&self, scenario: &Scenario) -> bool {
        !matches!(self, Self::Within(Figure::Score(label), _) if !sides(scenario).contains(label))
    }

    /// A guideline has a reading for each of its levels of damage. Any other aim has one, and needs the run.
    pub fn readings(&self, league: &Arc<League>, run: Option<&RunResults>) -> Vec<Reading> {
        match self {
            Self::Guideline(guidelines) => audit::check(league, guidelines).iter().map(of_check).collect(),
            Self::Even => run.map(spread).into_iter().collect(),
            Self::Within(figure, band) => run.map(|run| figure.reading(band, run)).into_iter().collect(),
        }
    }
}

fn band(text: &str, tolerance: f64, most: f64, place: &Place) -> Result<RangeInclusive<f64>, Problem> {
    let number = |text: &str| {
        let number = text.trim().trim_end_matches('%').parse::<Ratio>().ok().map(Ratio::to_f64);
        number
            .filter(|it| (0.0..=most).contains(it))
            .ok_or_else(|| place.problem(format!("`{text}` is not a number from 0 to {most}")))
    };
    match text.split_once("..") {
        Some((low, high)) if number(low)? < number(high)? => Ok(number(low)?..=number(high)?),
        Some(_) => Err(place.problem("a range runs upward")),
        None => Ok((number(text)? - tolerance).max(0.0)..=(number(text)? + tolerance).min(most)),
    }
}

fn sides(scenario: &Scenario) -> Vec<String> {
    match scenario.lineups.count() {
        1 => scenario.lineups.pairing(0).team_labels(),
        _ => scenario.lineups.builds().iter().map(|build| build.label.to_string()).collect(),
    }
}

fn side(name: &str, scenario: &Scenario, place: &Place) -> Result<String, Problem> {
    let labels = sides(scenario);
    let found = labels.iter().find(|label| names::same(label, name)).cloned();
    found.ok_or_else(|| names::unknown(place, "side", name, labels.iter().map(String::as_str)))
}

fn known_move(name: &str, scenario: &Scenario, place: &Place) -> Result<String, Problem> {
    let data = scenario.league.dex.moves.find(name, place)?;
    let is_known = scenario.lineups.builds().iter().flat_map(|it| &it.moves).any(|it| it.data.name == data.name);
    let unknown = || place.problem(format!("nobody in {} knows {}", scenario.name, data.name));
    Some(data.name.to_string()).filter(|name| is_known || name == crate::dex::MoveData::CHILL).ok_or_else(unknown)
}

fn guideline(id: &str, league: &League, place: &Place) -> Result<Guidelines, Problem> {
    let mut guidelines = Guidelines::clone(&league.set.guidelines);
    if guidelines.list.is_empty() {
        return Err(place
            .problem(format!("{} has no guidelines", league.set.id))
            .help("docs/exact.md says how to write one"));
    }
    let unknown = names::unknown(place, "guideline", id, guidelines.ids());
    guidelines.list.retain(|guideline| names::same(&guideline.id, id));
    if guidelines.list.is_empty() { Err(unknown) } else { Ok(guidelines) }
}

fn of_check(check: &audit::Check<'_>) -> Reading {
    let (guideline, value) = (check.guideline, check.figure.value());
    let band = guideline.min.zip(guideline.max).map(|(low, high)| low.to_f64()..=high.to_f64());
    let half = band.as_ref().map(|band| (band.end() - band.start()) / 2.0).filter(|&half| half > 0.0);
    let case = if guideline.damage.len() > 1 { format!(", {} hits", check.damage) } else { String::new() };
    Reading {
        name: format!("{}{case}", guideline.id),
        wanted: guideline.range(),
        band,
        value,
        interval: None,
        is_met: Some(check.holds()),
        strain: if check.holds() { 0.0 } else { (check.miss() / half.unwrap_or(1.0)).max(1e-6) },
    }
}

/// The spread is the standard deviation of the sides' scores.
fn spread(run: &RunResults) -> Reading {
    let scores: Vec<f64> = run.standings().iter().map(|side| 100.0 * side.score.estimate).collect();
    let value = Mean::of(scores.iter().map(|&score| (score, 1)), 0.0).variance * scores.len() as f64;
    let (name, wanted) = ("Spread of scores, points".to_owned(), "least".to_owned());
    Reading { name, wanted, band: None, value: value.sqrt(), interval: None, is_met: None, strain: 0.0 }
}

impl Figure {
    /// The search keeps its error's width inside the range, so that what it finds still holds on fresh dice.
    fn reading(&self, band: &RangeInclusive<f64>, run: &RunResults) -> Reading {
        let ((name, interval), (low, high)) = (self.measure(run), (*band.start(), *band.end()));
        let (half, inside) = ((high - low) / 2.0, interval.half_width().min((high - low) / 4.0));
        // No figure can fall below 0.
        let under = if low > 0.0 { low + inside - interval.estimate } else { 0.0 };
        let strain = under.max(interval.estimate - (high - inside)).max(0.0) / half;
        Reading {
            name,
            wanted: format!("{low} to {high}"),
            band: Some(band.clone()),
            value: interval.estimate,
            interval: Some(interval),
            is_met: Some(band.contains(&interval.estimate)),
            strain,
        }
    }

    fn measure(&self, run: &RunResults) -> (String, Interval) {
        match self {
            Self::Score(label) => {
                let score = run.standings().into_iter().find(|side| side.label == *label).map(|side| side.score);
                (format!("{label}'s score, %"), score.unwrap_or_default().scaled(100.0))
            }
            Self::Rounds => ("Rounds a battle".to_owned(), rounds(run)),
            Self::Use(name) => (format!("{name}, % of uses"), share_of_uses(name, run).scaled(100.0)),
        }
    }
}

/// A last round that is cut short counts as one, since a referee posts it.
fn rounds(run: &RunResults) -> Interval {
    let lengths = run.outcomes.values().flat_map(|outcomes| outcomes.lengths.iter());
    let (actions_per_round, battles) =
        (f64::from(run.scenario.league.rules.battle.actions_per_round), run.battles() as f64);
    let lengths = lengths.map(|(actions, count)| ((actions as f64 / actions_per_round).ceil(), count));
    // A roster's outcomes have each battle once for each of its sides.
    let (mean, counted) = (Mean::of(lengths.clone(), 0.0), lengths.map(|it| it.1 as f64).sum::<f64>());
    let mean = Mean { variance: mean.variance * counted / battles, ..mean };
    mean.interval(Confidence::ninety_five())
}

/// A battle's uses go together, so the interval counts each battle as one observation.
fn share_of_uses(name: &str, run: &RunResults) -> Interval {
    let moves = || run.pokemon.values().flat_map(|tally| &tally.moves);
    let own: u64 = moves().filter(|(label, _)| split_option(label).0 == name).map(|(_, counts)| counts.uses()).sum();
    let share = own as f64 / moves().map(|(_, counts)| counts.uses()).sum::<u64>().max(1) as f64;
    let mean =
        Mean { value: share, variance: share * (1.0 - share) / run.battles() as f64, step: 1.0 / run.battles() as f64 };
    mean.interval(Confidence::ninety_five()).within(0.0, 1.0)
}
