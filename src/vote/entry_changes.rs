//! Two leagues' entries are compared as they are played, so a change is told in words wherever it was written.

use std::sync::Arc;

use crate::dex::{Catalog, ColumnUnit, Entry, Hits, Layer, MoveData, Species, Stats, TableKind};
use crate::error::Place;
use crate::files::names::Named;
use crate::matchup::formula::Use;
use crate::ratio::Ratio;
use crate::rules::{KeyId, Kind, League};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, MoveChoice, Pairing};

const STAT_NAMES: [&str; 6] = ["hp", "attack", "defence", "special attack", "special defence", "speed"];
const NOTHING: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryChange {
    pub entry: String,
    /// This is empty where the entry as a whole is added or banned.
    pub what: String,
    pub values: [String; 2],
}

impl std::fmt::Display for EntryChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { entry, what, values: [before, after] } = self;
        write!(f, "{entry}: {} → {after}", format!("{what} {before}").trim_start())
    }
}

/// A fact has one or more ways to be told, of which the first that differs is.
type Fact = Vec<(String, String)>;

fn fact(what: &str, value: impl ToString) -> Fact {
    vec![(what.to_owned(), Some(value.to_string()).filter(|it| !it.is_empty()).unwrap_or(NOTHING.to_owned()))]
}

fn optional(what: &str, value: Option<impl ToString>) -> Fact {
    fact(what, value.map(|value| value.to_string()).unwrap_or_default())
}

impl EntryChange {
    /// Says whether a key's changes are told by its entries.
    pub fn stands_for(id: KeyId) -> bool {
        matches!(id.key().kind, Kind::Tables(_) | Kind::Bans(_))
    }

    pub fn between(leagues: [&Arc<League>; 2]) -> Vec<Self> {
        let differences: Vec<&Kind> = leagues[0].set.differences(&leagues[1].set).map(|id| &id.key().kind).collect();
        let differs =
            |kind| differences.iter().any(|it| matches!(it, Kind::Tables(own) | Kind::Bans(own) if *own == kind));
        let (dexes, in_bap) = (leagues.map(|league| &league.dex), leagues.iter().any(|league| speaks_of_bap(league)));
        let perks =
            |catalogs: [&Catalog<Entry>; 2]| changes(catalogs, |it, _| perk_facts(it), |it| it.standing.is_banned);
        let of_kind = |kind| match kind {
            TableKind::Moves => {
                let facts = |data: &Arc<MoveData>, side: usize| move_facts(data, leagues[side], in_bap);
                changes(dexes.map(|dex| &*dex.moves), facts, |data| data.entry.standing.is_banned)
            }
            TableKind::Movepools if differs(TableKind::Species) => Vec::new(),
            TableKind::Species | TableKind::Movepools => {
                let facts = |species: &Arc<Species>, side: usize| species_facts(species, leagues, side);
                changes(dexes.map(|dex| &*dex.species), facts, |species| species.standing.is_banned)
            }
            TableKind::Abilities => perks(dexes.map(|dex| &*dex.abilities)),
            TableKind::Items => perks(dexes.map(|dex| &*dex.items)),
            TableKind::Types => {
                let of_type = |change: Self| Self { entry: format!("Every {} type", change.entry), ..change };
                perks(dexes.map(|dex| &*dex.types)).into_iter().map(of_type).collect()
            }
        };
        TableKind::every().filter(|&kind| differs(kind)).flat_map(of_kind).collect()
    }
}

/// Lists what a move is under one league, in the words that a change of it is told in.
pub fn facts_of_move(data: &Arc<MoveData>, league: &Arc<League>) -> Vec<(String, String)> {
    move_facts(data, league, speaks_of_bap(league)).concat()
}

pub fn facts_of_species(species: &Species, league: &Arc<League>) -> Vec<(String, String)> {
    species_facts(species, [league; 2], 0).concat()
}

fn changes<T: PartialEq + Send + 'static>(
    catalogs: [&Catalog<T>; 2],
    facts: impl Fn(&Arc<T>, usize) -> Vec<Fact>,
    is_banned: fn(&T) -> bool,
) -> Vec<EntryChange> {
    let mut changes = Vec::new();
    let added = catalogs[1].names().filter(|name| catalogs[0].own_name(name).is_none());
    for name in catalogs[0].names().chain(added) {
        let entries = catalogs.map(|catalog| catalog.get(name));
        let status =
            |entry: Option<&Arc<T>>| entry.map_or("absent", |it| if is_banned(it) { "banned" } else { "allowed" });
        let change = |what: &str, values: [&str; 2]| EntryChange {
            entry: name.into(),
            what: what.into(),
            values: values.map(Into::into),
        };
        match entries {
            _ if status(entries[0]) != status(entries[1]) => changes.push(change("", entries.map(status))),
            [Some(before), Some(after)] if before != after => {
                for (before, after) in facts(before, 0).iter().zip(facts(after, 1)) {
                    let told = before.iter().zip(&after).find(|(before, after)| before.1 != after.1);
                    changes.extend(told.map(|(before, after)| change(&before.0, [&before.1, &after.1])));
                }
            }
            _ => {}
        }
    }
    changes
}

fn speaks_of_bap(league: &League) -> bool {
    league.set.named("tables.moves").value.layers().iter().any(|layer| match layer {
        Layer::Table(spec) => {
            spec.units.of("power") == Some(ColumnUnit::Bap) || spec.columns.iter().any(|(column, _)| *column == "bap")
        }
        Layer::Cell(cell) => cell.column == "bap",
    })
}

fn perk_facts(entry: &Entry) -> Vec<Fact> {
    vec![fact("effects", entry.notation.join("; "))]
}

fn move_facts(data: &Arc<MoveData>, league: &Arc<League>, in_bap: bool) -> Vec<Fact> {
    let (what, scale) = if in_bap { ("BAP", league.rules.damage.divisor) } else { ("power", 1) };
    let power = match &data.own_power {
        Some(own) if own.scale == scale => own.formula.to_string(),
        Some(own) => format!("({}) * {}", own.formula, Ratio::from(own.scale) / scale),
        None => Some(Ratio::from(data.power) / scale)
            .filter(|it| !it.is_zero())
            .map(|it| it.to_string())
            .unwrap_or_default(),
    };
    let basis = if data.energy.is_some() || data.own_price.is_some() { "as listed" } else { "by the formula" };
    let hits = if let Hits::Fixed(hits) = data.hits { hits.to_string() } else { "2 to 5".to_owned() };
    vec![
        fact("type", data.kind),
        fact("category", data.category),
        fact(what, power),
        [fact("energy", list_price(data, league)), fact("energy", basis)].concat(),
        fact("accuracy", data.accuracy.map_or("never misses".to_owned(), |accuracy| format!("{accuracy}%"))),
        fact("priority", data.priority),
        fact("crit domain", data.crit + 1),
        fact("hits", hits),
        fact("target", data.aim),
        fact("PP", data.pp),
        optional("percentage", data.percentage),
        optional("roll to hit", data.to_hit),
        fact("flags", data.flags.iter().map(|flag| flag.to_string()).collect::<Vec<_>>().join(" ")),
        fact("effects", data.entry.notation.join("; ")),
    ]
}

/// Prices a move for a user without a type.
fn list_price(data: &Arc<MoveData>, league: &Arc<League>) -> String {
    if !league.rules.uses_energy() || !data.is_usable() {
        return String::new();
    }
    let species = Arc::new(Species { base: Stats([100; 6]), ..Species::default() });
    let mut build = Build { moves: vec![MoveChoice::plain(data)], ..Build::bare(&species, &Place::named("")) };
    build.play.policy = Policy::Random;
    let build = Arc::new(build);
    let matchup = crate::player::prepare(league, &Pairing::duel(&build, &build));
    let (user, compiled) = (&matchup.fighters[0].profile, &matchup.fighters[0].moves[0]);
    Use::fresh(league, &compiled.data, compiled.terms, user, user).list_price()
}

/// A movepool is told by the moves that the other league's lacks.
fn species_facts(species: &Species, leagues: [&Arc<League>; 2], side: usize) -> Vec<Fact> {
    let (rules, other) = (&leagues[side].rules, leagues[1 - side].dex.species.get(&species.name));
    let stat = |(place, (name, base)): (usize, (&str, u16))| {
        let rank = (rules.ranks.enabled && place < 5).then(|| rules.ranks.rank_of(base));
        let first = if place == 0 {
            optional("health", rules.health_of(species))
        } else {
            optional(&format!("{name} rank"), rank)
        };
        [first, fact(&format!("base {name}"), base)].concat()
    };
    let others_moves = other.map(|other| leagues[1 - side].dex.movepool(other)).unwrap_or_default();
    let own_moves = leagues[side].dex.movepool(species).into_iter().filter(|it| !others_moves.contains(it));
    let kilograms = format!("{} kg", Ratio::from(i64::from(species.weight)) / 10);
    let others = [
        fact("type", species.types.iter().map(|kind| kind.to_string()).collect::<Vec<_>>().join("/")),
        [fact("weight class", rules.weights.class_of(species.weight)), fact("weight", kilograms)].concat(),
        optional("gender", species.gender),
        fact("evolves", if species.can_evolve { "yes" } else { "no" }),
        fact("abilities", species.abilities.join(" / ")),
        optional("hidden ability", species.hidden_ability.as_ref()),
        fact("legendary", if species.is_legendary { "yes" } else { "no" }),
        fact("moves that differ", own_moves.collect::<Vec<_>>().join(", ")),
    ];
    STAT_NAMES.into_iter().zip(species.base.0).enumerate().map(stat).chain(others).collect()
}
