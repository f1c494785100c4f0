//! A move takes a league's cells. A power that is given is what is played, whatever the games go by.

use std::sync::Arc;

use super::{ColumnUnit, Reading, Refusal, Scales, Standing, Tabled, Unreadable};
use crate::dex::notation::Notation;
use crate::dex::{
    Aim, Category, Effect, Hits, MoveData, MoveFlag, MoveModifier, OwnPower, PowerScale, Recipient, Type,
};
use crate::error::Problem;
use crate::expression::{Expression, Formula, Scope};
use crate::files::{Column, NumberKind};
use crate::ratio::Ratio;

/// Cells are taken in this order, so the category and the effects are known when the power comes.
#[rustfmt::skip]
pub const COLUMNS: &[Column] = &[
    &["move", "name", "move name", "attack"], &["type"], &["category", "class", "kind"], &["target"], &["effects"],
    &["power", "base power", "bp"], &["bap", "base attack power"], &["energy", "energy cost", "cost"],
    &["accuracy", "acc"], &["chance", "effect chance"], &["priority"], &["crit"], &["hits"], &["flags"], &["contact"],
    &["pp"], &["percentage", "percent"], &["to_hit"], &["number"],
];
const USUAL_POWER: u16 = 70;
/// Lists of the games' moves give this power to one that has none of its own.
const VARYING_POWER: u16 = 1;
/// The clauses that begin so give a move its damage in the power's place.
const SOURCES: [&str; 4] = ["fixed", "power-by", "random-power", "base-power"];

impl Tabled for MoveData {
    fn name(&self) -> &Arc<str> {
        &self.name
    }

    fn standing(&mut self) -> &mut Standing {
        &mut self.entry.standing
    }

    fn blank(name: &str) -> Self {
        Self::blank(name, Type::Normal, Category::Physical)
    }

    fn take(&mut self, column: &str, reading: Reading<'_>) -> Result<(), Refusal> {
        let row = reading.row;
        match column {
            "power" => return self.take_power(reading),
            "energy" => self.take_energy(reading)?,
            "accuracy" => self.accuracy = reading.odds(column, NumberKind::Whole, 100)?.map(|it| it.floor() as u8),
            "percentage" => return self.take_percentage(reading),
            "chance" => return self.take_chance(reading),
            "contact" => match row.answer(column)? {
                Some(true) => self.flags |= MoveFlag::Contact,
                Some(false) => self.flags -= MoveFlag::Contact,
                None => {}
            },
            _ => self.set(column, row, &Notation::of_league(row.place))?,
        }
        let is_idle =
            !self.is_attack() && ((column == "crit" && self.crit > 0) || (column == "hits" && self.hits != Hits::ONE));
        if is_idle { Err(self.idle(column, reading, "is a status move")) } else { Ok(()) }
    }

    fn complete(&mut self, taken: &[&str]) -> Result<(), &'static str> {
        ["type", "category"].into_iter().find(|column| !taken.contains(column)).map_or(Ok(()), Err)?;
        if !self.is_usable() {
            return Err("power");
        }
        if !self.is_attack() && !taken.contains(&"target") {
            self.aim = self.inferred_aim();
        }
        if !self.is_attack() && !taken.contains(&"effects") {
            self.missing = Some("its effect, for which the league's table has no `effects` cell".to_owned());
        }
        Ok(())
    }

    fn in_unit(data: Option<&Self>, column: &str, unit: ColumnUnit, scales: &Scales<'_>) -> Option<f64> {
        let own = f64::from(match column {
            "power" => data.map_or(USUAL_POWER, |data| data.power),
            "accuracy" => data.map_or(Some(100), |data| data.accuracy)?.into(),
            "chance" => data?.secondary_chance()?.into(),
            "percentage" => 100,
            _ => return None,
        });
        Some(match unit {
            ColumnUnit::Bap => own / f64::from(scales.power_per_bap),
            ColumnUnit::Fraction => own / 100.0,
            _ => own,
        })
    }
}

impl Reading<'_> {
    /// Reads a percentage, from a fraction if the column is in those.
    fn odds(&self, column: &str, kind: NumberKind, most: i32) -> Result<Option<Ratio>, Problem> {
        let row = self.row;
        if self.units.of(column) != Some(ColumnUnit::Fraction) || row.text(column).is_none_or(|it| it.ends_with('%')) {
            return row.percent(column, kind, 1..=most);
        }
        let percent = row.number(column, 0..=(most + 99) / 100)?.map(|fraction| fraction * 100);
        let fits =
            |it: &Ratio| (Ratio::ONE..=most.into()).contains(it) && (kind == NumberKind::Any || it.whole().is_some());
        percent
            .map(|it| Some(it).filter(fits).ok_or_else(|| row.fault(column, "is not a whole percentage")))
            .transpose()
    }

    /// Reads a cell that names something as a formula. A lenient table's words are never guessed at.
    fn formula(&self, column: &str, scope: Scope) -> Result<Option<Arc<Formula>>, Problem> {
        let is_worded = |cell: &&str| cell.contains(char::is_alphabetic) && cell.parse::<f64>().is_err();
        let is_number = self.row.number(column, 0..=999).is_ok();
        let cell =
            self.row.text(column).filter(is_worded).filter(|_| !is_number && self.unreadable == Unreadable::Refuse);
        let Some(cell) = cell else { return Ok(None) };
        let expression = Expression::parse(column, cell, self.row.place)?;
        if !expression.has_a_name() {
            return Err(self.row.fault(column, "is not a number"));
        }
        expression.bind(scope, self.scales.names).map(|formula| Some(Arc::new(formula)))
    }
}

impl MoveData {
    fn idle(&self, column: &str, reading: Reading<'_>, why: &str) -> Refusal {
        Refusal::Idle(reading.row.fault(column, format_args!("cannot be played, since {} {why}", self.name)))
    }

    fn take_power(&mut self, reading: Reading<'_>) -> Result<(), Refusal> {
        let is_in_bap = reading.units.of("power") == Some(ColumnUnit::Bap);
        let scale = if is_in_bap { reading.scales.power_per_bap } else { 1 };
        let own = reading.formula("power", Scope::Power)?.map(|formula| OwnPower { formula, scale });
        let power = match &own {
            Some(_) => self.power,
            None if is_in_bap => power_of_bap(reading, scale)?.unwrap_or(self.power),
            None => reading.row.whole("power", 0..=999)?.unwrap_or(self.power),
        };
        let has_other_source = self.has_other_source();
        let says_nothing =
            reading.row.text("power").is_none() || (power == 0 && (has_other_source || !self.is_attack()));
        match own {
            None if says_nothing || (power == self.power && self.own_power.is_none()) => Ok(()),
            _ if !self.is_attack() => Err(self.idle("power", reading, "is a status move")),
            None if has_other_source && power == VARYING_POWER => {
                Err(self.idle("power", reading, "goes by another measure"))
            }
            _ => self.drop_other_source("power", reading).map(|()| (self.power, self.own_power) = (power, own)),
        }
    }

    fn take_percentage(&mut self, reading: Reading<'_>) -> Result<(), Refusal> {
        let Some(percentage) = reading.odds("percentage", NumberKind::Any, 999)? else { return Ok(()) };
        if !self.is_attack() {
            return Err(self.idle("percentage", reading, "is a status move"));
        }
        if self.fixed_damage().is_some() && (reading.scales.obstacle)("percentage", None).is_none() {
            self.drop_other_source("percentage", reading)?;
        }
        self.percentage = Some(percentage);
        Ok(())
    }

    pub fn has_other_source(&self) -> bool {
        !self.powers.is_empty() || self.modifiers.iter().any(stands_for_power)
    }

    fn drop_other_source(&mut self, column: &str, reading: Reading<'_>) -> Result<(), Refusal> {
        if self.has_other_source()
            && reading.row.raw("effects").is_some()
            && !self.entry.standing.assumed.contains(&"effects")
        {
            return Err(self.idle(column, reading, "has its damage from this row's `effects`"));
        }
        let keeps_scale =
            self.modifiers.iter().any(|it| matches!(it, MoveModifier::PowerBy(_)) && !stands_for_power(it));
        let is_source = |clause: &str| {
            let first = clause.split(' ').next().unwrap_or_default().to_lowercase();
            SOURCES.contains(&first.as_str()) && !(keeps_scale && first == "power-by")
        };
        self.entry.notation.retain(|clause| !is_source(clause));
        self.entry.sizes.retain(|size| !is_source(&size.clause));
        self.modifiers.retain(|modifier| !stands_for_power(modifier));
        self.powers.clear();
        Ok(())
    }

    /// A dash takes a listed cost away, and leaves the move to the league's formula.
    fn take_energy(&mut self, reading: Reading<'_>) -> Result<(), Problem> {
        let own = reading.formula("energy", Scope::Price)?;
        let listed = if own.is_some() { None } else { reading.row.whole("energy", 0..=999)? };
        (self.energy, self.own_price) = (listed, own);
        Ok(())
    }

    /// An effect that always comes has no odds, which 100% leaves as it is.
    fn take_chance(&mut self, reading: Reading<'_>) -> Result<(), Refusal> {
        let Some(percent) = reading.odds("chance", NumberKind::Whole, 100)? else {
            let has_odds = self.secondary_chance().is_some_and(|chance| chance < 100);
            return if has_odds {
                Err(self.idle("chance", reading, "keeps its effect until `effects` drops it"))
            } else {
                Ok(())
            };
        };
        if self.secondary_chance().is_none() && percent != 100.into() {
            return Err(self.idle("chance", reading, "has no secondary effect"));
        }
        self.effects.iter_mut().flat_map(|it| &mut it.chance).for_each(|chance| *chance = percent.floor() as u8);
        for clause in &mut self.entry.notation {
            if let Some((_, rest)) = clause.split_once("% ").filter(|(odds, _)| odds.parse::<u8>().is_ok()) {
                *clause = format!("{percent}% {rest}");
            }
        }
        Ok(())
    }

    fn inferred_aim(&self) -> Aim {
        let on_foe = |effect: Effect| {
            effect.subject() == Recipient::Foe || matches!(effect, Effect::CopyStages | Effect::ClearCovers)
        };
        match (self.does(on_foe), self.does(|effect| matches!(effect, Effect::Hazard(_)))) {
            (true, _) => Aim::Foe,
            (false, true) => Aim::FoeSide,
            (false, false) => Aim::User,
        }
    }
}

fn power_of_bap(reading: Reading<'_>, scale: u16) -> Result<Option<u16>, Problem> {
    let Some(bap) = reading.row.number("power", 0..=999 / i32::from(scale))? else { return Ok(None) };
    let power =
        (bap * scale).whole().ok_or_else(|| reading.row.fault("power", format_args!("is finer than 1/{scale} BAP")))?;
    Ok(Some(power as u16))
}

/// The other scales multiply the move's own power.
fn stands_for_power(modifier: &MoveModifier) -> bool {
    use PowerScale::*;
    match modifier {
        MoveModifier::PowerBy(scale) => !matches!(scale, UserHealth | FoeHealth | UserBoosts | Fallen | HitsTaken),
        other => matches!(other, MoveModifier::Fixed(_)),
    }
}
