//! Reads Pokémon Showdown's export text into the tables that a scenario file would hold.

use crate::error::{Findings, Place, Problem};
use crate::files::{Item, Node, Source, names};
use crate::rules::{DamageFormula, League};

const BULLETS: [char; 7] = ['-', '~', '–', '—', '−', '•', '*'];
const UNUSED: [&str; 9] =
    ["evs", "ivs", "teratype", "shiny", "happiness", "pokeball", "dynamaxlevel", "gigantamax", "level"];

struct Set {
    place: Place,
    entries: Vec<Node>,
    moves: Vec<Node>,
}

/// Whether text has the move lines of a paste.
pub fn resembles(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with(BULLETS) && !line.contains(['\t', ',']))
}

pub fn read(source: &Source, league: &League, findings: &mut Findings) -> Vec<Node> {
    let mut sets: Vec<Set> = Vec::new();
    for (index, line) in source.text.lines().map(str::trim).enumerate() {
        let place = source.place.at_line(index + 1);
        if line.starts_with("===") || line.chars().all(|mark| BULLETS.contains(&mark)) {
            continue;
        }
        match (detail(line), sets.last_mut()) {
            (Some((key, value)), Some(set)) => {
                let added = set.add(&key, value, &place, league, findings);
                findings.keep(added);
            }
            (Some(_), None) => findings.error(place.problem("this line comes before any Pokémon's name")),
            (None, _) => sets.push(Set::begin(line, place, league)),
        }
    }
    sets.into_iter().map(Set::into_table).collect()
}

/// The key and value of a line that belongs to the set above it. Any other line begins a set.
fn detail(line: &str) -> Option<(String, &str)> {
    if let Some(name) = line.strip_prefix(BULLETS) {
        return Some(("moves".to_owned(), name.trim()));
    }
    if let Some((nature, _)) =
        line.split_once(char::is_whitespace).filter(|(_, rest)| names::key(rest).starts_with("nature"))
    {
        return Some(("nature".to_owned(), nature));
    }
    let (key, value) = line.split_once(':')?;
    let key = names::key(key).replace("trait", "ability");
    (["ability", "nature", "item", "hiddenpower"].contains(&&*key) || UNUSED.contains(&&*key))
        .then(|| (key, value.trim()))
}

/// Splits `before (inside)`.
fn last_brackets(text: &str) -> Option<(&str, &str)> {
    text.trim().strip_suffix(')')?.rsplit_once('(').map(|(before, inside)| (before.trim(), inside.trim()))
}

impl Set {
    /// Reads `Nickname (Species) (M) @ Item`, in which only the species is required.
    fn begin(line: &str, place: Place, league: &League) -> Self {
        let is_species = |name: &str| league.dex.species.get(name).is_some();
        let (who, item) = match line.rsplit_once('@') {
            Some((who, item)) if !item.contains(')') || is_species(who) => (who, Some(item)),
            _ => (line, None),
        };
        let (who, gender) = match last_brackets(who) {
            Some((who, gender @ ("M" | "F" | "m" | "f"))) => (who, Some(gender)),
            _ => (who, None),
        };
        let gendered = format!("{who}{}", gender.unwrap_or_default());
        let (name, species) = match last_brackets(who) {
            _ if is_species(who) => (None, who),
            Some((name, species)) => (Some(name).filter(|name| !name.is_empty()), species),
            None if is_species(&gendered) => (None, gendered.as_str()),
            None => (None, who),
        };
        let given = [("species", Some(species)), ("name", name), ("gender", gender), ("item", item)];
        let entries = given.into_iter().filter_map(|(key, value)| Some(Node::of_text(key, &place, value?))).collect();
        Self { place, entries, moves: Vec::new() }
    }

    fn add(
        &mut self,
        key: &str,
        value: &str,
        place: &Place,
        league: &League,
        findings: &mut Findings,
    ) -> Result<(), Problem> {
        let first_choice = value.split('/').next().unwrap_or_default().trim();
        if UNUSED.contains(&key) && (key != "level" || league.rules.damage.formula != DamageFormula::Stats) {
            findings.warn(
                place.problem(format!(
                    "a paste's EVs, IVs, Tera type and the like are not used under {}",
                    league.set.id
                )),
            );
            return Ok(());
        }
        if first_choice != value {
            findings.warn(place.problem(format!("`{value}` offers a choice; the first, {first_choice}, is used")));
        }
        if key == "moves" {
            self.moves.push(Node::of_text(key, place, first_choice));
        } else if self.entries.iter().any(|entry| entry.key == key) {
            return Err(place
                .problem(format!("this Pokémon already has its {key}"))
                .help("is a Pokémon's name missing above?"));
        } else {
            self.entries.push(Node::of_text(key, place, first_choice));
        }
        Ok(())
    }

    fn into_table(mut self) -> Node {
        if let Some(position) = self.entries.iter().position(|entry| entry.key == "hiddenpower") {
            let kind = self.entries.remove(position);
            for node in
                self.moves.iter_mut().filter(|node| node.text().is_ok_and(|name| names::same(name, "Hidden Power")))
            {
                node.item = Item::Text(format!("Hidden Power [{}]", kind.text().unwrap_or_default()));
            }
        }
        if !self.moves.is_empty() {
            self.entries.push(Node::new("moves", &self.place, Item::List(self.moves)));
        }
        Node::new("this set", &self.place, Item::Table(self.entries))
    }
}
