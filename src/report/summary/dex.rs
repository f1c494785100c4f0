//! These functions describe the entries of a dex, and count what is modelled.

use crate::dex::{Hits, MoveData, PerkData, Species, Stats};
use crate::error::{Place, Problem};
use crate::files::names;
use crate::report::text::{paragraph, percent, table};
use crate::rules::League;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Listing {
    /// Moves that are fully modelled
    Modelled,
    /// Attacks that run as plain damage, with a warning
    Partial,
    /// Moves that cannot be played
    Unmodelled,
    Abilities,
    Items,
}

fn coverage_of(data: &MoveData) -> Listing {
    match (&data.missing, data.is_usable()) {
        (None, true) => Listing::Modelled,
        (_, true) => Listing::Partial,
        (_, false) => Listing::Unmodelled,
    }
}

pub fn coverage(league: &League) -> String {
    let row = |label: &str, is_counted: fn(&MoveData) -> bool| {
        let moves = || league.dex.moves.iter().filter(move |data| is_counted(data));
        let [modelled, partial, unmodelled] = [Listing::Modelled, Listing::Partial, Listing::Unmodelled]
            .map(|kind| moves().filter(|data| coverage_of(data) == kind).count());
        let share = percent(modelled as f64 / moves().count() as f64);
        vec![
            label.to_owned(),
            moves().count().to_string(),
            format!("{modelled} ({share})"),
            partial.to_string(),
            unmodelled.to_string(),
        ]
    };
    let rows =
        [row("Up to generation 6", MoveData::is_up_to_generation_6), row("All", |data| *data.name != *MoveData::CHILL)];
    let dex = &league.dex;
    let rest = format!(
        "{} species and forms, {} abilities and {} items.",
        dex.species.iter().count(),
        dex.abilities.iter().count(),
        dex.items.iter().count()
    );
    table(&["Moves", ">Count", ">Modelled", ">Partial", ">Unmodelled"], rows)
        + "\n"
        + &paragraph(&(rest + " List any kind with --list."), "  ")
}

pub fn list(listing: Listing, league: &League) -> String {
    let dex = &league.dex;
    let line = |data: &MoveData| {
        data.missing.as_ref().map_or(format!("{}\n", data.name), |missing| format!("{}: lacks {missing}\n", data.name))
    };
    match listing {
        Listing::Abilities => dex.abilities.names().map(|name| format!("{name}\n")).collect(),
        Listing::Items => dex.items.names().map(|name| format!("{name}\n")).collect(),
        kind => dex.moves.iter().filter(|data| coverage_of(data) == kind).map(|data| line(data)).collect(),
    }
}

pub fn look_up(name: &str, league: &League) -> Result<String, Problem> {
    let dex = &league.dex;
    let perks = [("Ability", &dex.abilities), ("Item", &dex.items)]
        .map(|(kind, catalog)| catalog.get(name).map(|data| perk(kind, data, league)));
    let found =
        [dex.species.get(name).map(|data| species(data, league)), dex.moves.get(name).map(|data| move_entry(data))];
    let entries: Vec<String> = found.into_iter().chain(perks).flatten().collect();
    if entries.is_empty() {
        let valid = dex.species.names().chain(dex.moves.names()).chain(dex.abilities.names()).chain(dex.items.names());
        return Err(names::unknown(&Place::named("dex"), "name", name, valid));
    }
    Ok(entries.join("\n"))
}

fn species(data: &Species, league: &League) -> String {
    let types: Vec<String> = data.types.iter().map(|kind| kind.to_string()).collect();
    let ranks = &league.rules.ranks;
    let row = |label: &str, shown: &dyn Fn(u16) -> usize| {
        [label.to_owned()].into_iter().chain(data.base.0.map(|stat| shown(stat).to_string())).collect()
    };
    let mut rows: Vec<Vec<String>> = vec![row("base", &usize::from)];
    rows.extend(ranks.enabled.then(|| row("rank", &|stat| ranks.rank_of(stat) as usize)));
    let headings: Vec<String> =
        [String::new()].into_iter().chain(Stats::NAMES.map(|name| format!(">{name}"))).collect();
    let head = format!(
        "{}: {}, {} kg, in generation {}\n",
        data.name,
        types.join("/"),
        f64::from(data.weight) / 10.0,
        league.rules.generation
    );
    head + &table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}

fn move_entry(data: &MoveData) -> String {
    let mut facts = vec![data.kind.to_string(), data.category.to_string()];
    facts.extend((data.power > 0).then(|| format!("power {}", data.power)));
    facts.push(data.accuracy.map_or("never misses".to_owned(), |accuracy| format!("accuracy {accuracy}")));
    facts.push(format!("{} PP", data.pp));
    facts.extend((data.priority != 0).then(|| format!("priority {:+}", data.priority)));
    facts.extend((data.crit > 0).then(|| "high crit rate".to_owned()));
    facts.extend(match data.hits {
        Hits::ONE => None,
        Hits::Fixed(hits) => Some(format!("{hits} hits")),
        Hits::TwoToFive => Some("2 to 5 hits".to_owned()),
    });
    facts.extend(data.energy.map(|energy| format!("listed at {energy} energy")));
    facts.extend(data.percentage.map(|percentage| format!("listed at {percentage}%")));
    let mut notes = vec![format!("Target: {}.", data.aim)];
    notes.extend((!data.clauses.is_empty()).then(|| format!("Effects: {}.", data.clauses.join("; "))));
    notes.extend((!data.is_attack() && data.is_usable()).then(|| format!("Cost class: {}.", data.cost_class())));
    notes.push(match (coverage_of(data), data.missing.as_deref().unwrap_or("its power")) {
        (Listing::Modelled, _) => "Fully modelled.".to_owned(),
        (Listing::Partial, missing) => format!("Runs as a plain attack, without {missing}."),
        (_, missing) => format!("Cannot be played, for lack of {missing}."),
    });
    paragraph(&format!("{}: {}", data.name, facts.join(", ")), "")
        + &notes.iter().map(|note| paragraph(note, "  ")).collect::<String>()
}

fn perk(kind: &str, data: &PerkData, league: &League) -> String {
    let size = |size: &crate::dex::Size| {
        format!("  {} = {} ({})\n", size.0, league.set.named(&size.0).value, league.set.named(&size.0).origin)
    };
    paragraph(&format!("{} ({}): {}", data.name, kind.to_lowercase(), data.notation), "")
        + &data.perks.iter().filter_map(|perk| perk.size()).map(size).collect::<String>()
}
