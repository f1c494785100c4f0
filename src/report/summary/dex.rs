//! These functions describe the entries of a dex, and count what is modelled.

use crate::dex::{Catalog, Entry, Hits, MoveData, Species, Standing, Stats};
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
    let rows = [
        row("Moves up to generation 6", MoveData::is_up_to_generation_6),
        row("All moves", |data| *data.name != *MoveData::CHILL),
    ];
    let dex = &league.dex;
    let perks = |label: &str, catalog: &Catalog<Entry>| {
        let (count, modelled) = (catalog.iter().count(), catalog.iter().filter(|it| it.missing.is_none()).count());
        let share = percent(modelled as f64 / count as f64);
        vec![
            label.to_owned(),
            count.to_string(),
            format!("{modelled} ({share})"),
            "0".to_owned(),
            (count - modelled).to_string(),
        ]
    };
    let rows = rows.into_iter().chain([perks("Abilities", &dex.abilities), perks("Items", &dex.items)]);
    let idle = dex.items.iter().filter(|item| item.missing.is_none() && item.clauses.is_empty()).count();
    let rest = format!(
        "Of the items, {idle} do nothing in battle. There are {} species and forms. List any kind with --list.",
        dex.species.iter().count(),
    );
    table(&["", ">Count", ">Modelled", ">Partial", ">Unmodelled"], rows) + "\n" + &paragraph(&rest, "  ")
}

pub fn list(listing: Listing, league: &League) -> String {
    let dex = &league.dex;
    let line = |data: &MoveData| {
        data.missing.as_ref().map_or(format!("{}\n", data.name), |missing| format!("{}: lacks {missing}\n", data.name))
    };
    let modelled = |catalog: &Catalog<Entry>| {
        catalog.iter().filter(|entry| entry.missing.is_none()).map(|entry| format!("{}\n", entry.name)).collect()
    };
    match listing {
        Listing::Abilities => modelled(&dex.abilities),
        Listing::Items => modelled(&dex.items),
        kind => dex.moves.iter().filter(|data| coverage_of(data) == kind).map(|data| line(data)).collect(),
    }
}

pub fn look_up(name: &str, league: &League) -> Result<String, Problem> {
    let dex = &league.dex;
    let perks = [("Ability", &dex.abilities), ("Item", &dex.items), ("Type", &dex.types)]
        .map(|(kind, catalog)| catalog.get(name).map(|data| perk(kind, data, league)));
    let found = [
        dex.species.get(name).map(|data| species(data, league)),
        dex.moves
            .get(name)
            .map(|data| move_entry(data) + &standing(&data.entry.standing) + &sizes(&data.entry, league)),
    ];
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
    let health = league.rules.health_of(data).map(|health| format!("Health: {health}. ")).unwrap_or_default();
    let hidden = data.hidden_ability.iter().map(|name| format!("{name} (hidden)"));
    let abilities: Vec<String> = data.abilities.iter().cloned().chain(hidden).collect();
    let lists = [("Abilities", abilities.join(", ")), ("Moves", league.dex.movepool(data).join(", "))];
    let lists = lists.iter().filter(|(_, list)| !list.is_empty());
    head + &table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)
        + &format!("  {health}Weight class: {}.\n", league.rules.weights.class_of(data.weight))
        + &lists.map(|(what, list)| paragraph(&format!("{what}: {list}."), "  ")).collect::<String>()
        + &standing(&data.standing)
}

fn standing(standing: &Standing) -> String {
    let assumed = format!("  The league's own value is not known for: {}.\n", standing.assumed.join(", "));
    let notes = [(standing.is_banned, "  It is banned.\n"), (!standing.assumed.is_empty(), &assumed)];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}

fn move_entry(data: &MoveData) -> String {
    let mut facts = vec![data.kind.to_string(), data.category.to_string()];
    facts.extend(match &data.own_power {
        Some(own) => Some(format!("{} {}", if own.scale == 1 { "power" } else { "BAP" }, own.formula)),
        None => (data.power > 0).then(|| format!("power {}", data.power)),
    });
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
    facts.extend(data.own_price.as_ref().map(|price| format!("energy {price}")));
    facts.extend(data.percentage.map(|percentage| format!("listed at {percentage}%")));
    let mut notes = vec![format!("Target: {}.", data.aim)];
    notes.extend((!data.entry.notation.is_empty()).then(|| format!("Effects: {}.", data.entry.notation.join("; "))));
    notes.extend((!data.is_attack() && data.is_usable()).then(|| format!("Cost class: {}.", data.cost_class())));
    notes.push(match (coverage_of(data), data.missing.as_deref().unwrap_or("its power")) {
        (Listing::Modelled, _) => "Fully modelled.".to_owned(),
        (Listing::Partial, missing) => format!("Runs as a plain attack, without {missing}."),
        (_, missing) => format!("Cannot be played, for lack of {missing}."),
    });
    paragraph(&format!("{}: {}", data.name, facts.join(", ")), "")
        + &notes.iter().map(|note| paragraph(note, "  ")).collect::<String>()
}

fn perk(kind: &str, entry: &Entry, league: &League) -> String {
    let effects = match &entry.missing {
        Some(missing) => format!("it has no effect, for lack of {missing}"),
        None if entry.notation.is_empty() => "it does nothing in battle".to_owned(),
        None => entry.notation.join("; "),
    };
    paragraph(&format!("{} ({}): {effects}", entry.name, kind.to_lowercase()), "")
        + &standing(&entry.standing)
        + &sizes(entry, league)
}

/// Lists the rule keys of an entry's sizes.
fn sizes(entry: &Entry, league: &League) -> String {
    let mut lines: Vec<String> = Vec::new();
    for size in &entry.sizes {
        let setting = league.set.named(&size.key);
        let line =
            format!("  {} = {} ({})\n", size.key, setting.value.number().unwrap_or(size.default), setting.origin);
        lines.extend(Some(line).filter(|line| !lines.contains(line)));
    }
    lines.concat()
}
