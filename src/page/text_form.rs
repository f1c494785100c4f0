//! An edited slate or scenario fills in the form again, as long as the form can say all that the text does.

use toml::{Table, Value};

use super::draft::Draft;
use super::setup::{Change, PASTE_FILE, PokemonSet, Proposal, Roster, RosterSource, Setup, Task};
use super::spelling::{NO_ABILITY, OWN_ABILITY};
use crate::dex::CellChange;

/// Takes the text for the current task. It is kept as a text too if the form would lose any of it, be that a comment.
pub fn with_text(setup: Setup, text: String) -> Setup {
    let read = text.parse().ok().and_then(|table| form_of(&table, &setup).filter(|read| says_the_same(read, table)));
    let is_kept = read.is_none() || text.contains('#');
    let mut setup = read.unwrap_or(setup);
    setup.texts.remove(&setup.task);
    setup.texts.extend(is_kept.then_some((setup.task, text)));
    setup
}

fn says_the_same(setup: &Setup, mut table: Table) -> bool {
    table.entry("play").or_insert_with(|| crate::scenario::PlayLevel::default().to_string().into());
    Draft::of(setup).form_text().parse::<Table>().is_ok_and(|own| own == table)
}

/// Reads what the form has fields for, and passes over the rest.
fn form_of(table: &Table, earlier: &Setup) -> Option<Setup> {
    let [league, battles, seed] = ["rules", "battles", "seed"].map(|key| field(table, key));
    let play = table.get("play").map_or(Some(Default::default()), |play| play.clone().try_into().ok())?;
    let mut setup = Setup { league, battles, seed, play, ..earlier.clone() };
    let sides = || Some([set(table.get("a")?.as_table()?), set(table.get("b")?.as_table()?)]);
    match (setup.task, table.get("roster")) {
        (Task::Duel, _) => setup.duel = sides()?,
        (_, Some(value)) => setup.roster = roster(value, setup.roster)?,
        (_, None) => (setup.roster.source, setup.roster.picked) = (RosterSource::Picked, sides()?.into()),
    }
    if setup.task == Task::Vote {
        [setup.title, setup.margin, setup.opponents] = ["title", "margin", "opponents"].map(|key| field(table, key));
        setup.proposals = table.get("item")?.as_array()?.iter().map(proposal).collect::<Option<_>>()?;
    }
    Some(setup)
}

fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn field(table: &Table, key: &str) -> String {
    table.get(key).map(typed).unwrap_or_default()
}

fn texts(list: Option<&Value>) -> Vec<String> {
    list.and_then(Value::as_array).into_iter().flatten().map(typed).collect()
}

fn roster(value: &Value, earlier: Roster) -> Option<Roster> {
    Some(match value {
        Value::String(file) if file == PASTE_FILE => Roster { source: RosterSource::Paste, ..earlier },
        Value::String(file) => Roster { source: RosterSource::File, file: file.clone(), ..earlier },
        Value::Table(kinds) => {
            let (types, has_legendaries) = (texts(kinds.get("types")), !kinds.contains_key("legendaries"));
            Roster { source: RosterSource::Dex, types, has_legendaries, ..earlier }
        }
        sets => {
            let picked = sets.as_array()?.iter().map(|it| it.as_table().map(set)).collect::<Option<_>>()?;
            Roster { source: RosterSource::Picked, picked, ..earlier }
        }
    })
}

fn set(table: &Table) -> PokemonSet {
    let [species, name, ability, item, nature] =
        ["species", "name", "ability", "item", "nature"].map(|it| field(table, it));
    let ability = match &*ability {
        "" => NO_ABILITY.to_owned(),
        OWN_ABILITY => String::new(),
        _ => ability,
    };
    PokemonSet { species, name, ability, item, nature, moves: texts(table.get("moves")) }
}

fn proposal(item: &Value) -> Option<Proposal> {
    let (item, mut changes) = (item.as_table()?, Vec::new());
    add_changes(&[], item.get("yes")?, &mut changes);
    // An id that goes by a number is left to follow that number.
    let id = Some(field(item, "id")).filter(|id| !id.starts_with("proposal-")).unwrap_or_default();
    Some(Proposal { id, title: field(item, "title"), changes })
}

fn add_changes(path: &[&str], value: &Value, changes: &mut Vec<Change>) {
    let key = || path.iter().map(|part| CellChange::spelled(part)).collect::<Vec<_>>().join(".");
    match value {
        Value::Table(table) => table.iter().for_each(|(key, it)| add_changes(&[path, &[key]].concat(), it, changes)),
        Value::Array(names) if path.first() == Some(&"ban") => {
            changes.extend(names.iter().map(|name| Change { key: key(), value: typed(name) }));
        }
        _ => changes.push(Change { key: key(), value: typed(value) }),
    }
}
