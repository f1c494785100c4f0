//! A paste is Pokémon Showdown's export text, and is read into the tables that a scenario file would hold.

use super::roster::MAX_SETS;
use super::{MAX_MOVES, packed};
use crate::error::{Findings, Place, Problem};
use crate::files::{Item, Node, Source, names};
use crate::rules::League;

const BULLETS: [char; 7] = ['-', '~', '–', '—', '−', '•', '*'];
const TEAM_HEADING: &str = "===";
/// These lines are what is left of the code block of a chat or a forum.
const FENCES: [&str; 4] = ["```", "```text", "[code]", "[/code]"];
/// An empty slot is exported as one of these.
const PLACEHOLDERS: [&str; 5] = ["(No Move)", "(No Item)", "(No Ability)", "(Select Ability)", "(None)"];
/// The newer export writes these alone on a line.
const SWITCHES: [&str; 2] = ["shiny", "gigantamax"];
/// Forums put these on lines that look empty.
const INVISIBLE: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];
const USED: [&str; 6] = ["ability", "nature", "item", "gender", "hiddenpower", "level"];
const UNUSED: [&str; 9] =
    ["evs", "ivs", "teratype", "shiny", "happiness", "friendship", "pokeball", "dynamaxlevel", "gigantamax"];

struct Set {
    place: Place,
    entries: Vec<Node>,
    moves: Vec<Node>,
}

/// Returns whether text has the move lines of a paste.
pub fn resembles(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with(BULLETS) && !line.contains(['\t', ',']))
        || text.lines().any(packed::resembles)
}

/// A backup of the teambuilder holds many teams, which must not be run together as one.
pub fn read_team(source: &Source, league: &League, findings: &mut Findings) -> Vec<Node> {
    let sets = read(source, league, findings);
    let lines = || {
        (1..)
            .zip(source.text.lines())
            .filter(|(_, line)| line.trim_start().starts_with(TEAM_HEADING) || packed::resembles(line))
    };
    let [first, last] = [sets.first(), sets.last()].map(|set| set.and_then(|set| set.place.line));
    if let Some((line, _)) = lines().find(|&(line, _)| first < Some(line) && Some(line) <= last) {
        let problem = source.place.at_line(line).problem("a second team begins here, and a side takes one");
        findings.error(problem.help("give each team a file of its own, or use this file as a `roster`"));
    }
    sets
}

/// Reads the sets, stopping one set past the most that any roster has.
pub fn read(source: &Source, league: &League, findings: &mut Findings) -> Vec<Node> {
    let mut sets: Vec<Set> = Vec::new();
    for (number, line) in (1..).zip(source.text.lines().map(trimmed)).filter(|(_, line)| !is_decoration(line)) {
        if sets.len() > MAX_SETS || findings.has_had_enough() {
            break;
        }
        if packed::resembles(line) {
            let place = source.place.at_line(number);
            let unpacked = findings.keep(packed::unpack(line, &place)).into_iter().flatten();
            sets.extend(unpacked.take(MAX_SETS + 1).map(|fields| Set::of_fields(&fields, &place, league, findings)));
            continue;
        }
        let (place, details) = (source.place.at_line(number), details(line, league));
        match sets.last_mut() {
            _ if details.is_empty() => sets.push(Set::begin(line, place, league, findings)),
            Some(set) => details.into_iter().for_each(|(key, value)| set.add(&key, value, &place, league, findings)),
            None => findings.error(place.problem("this line comes before any Pokémon's name")),
        }
    }
    sets.into_iter().map(Set::into_table).collect()
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|mark: char| mark.is_whitespace() || INVISIBLE.contains(&mark))
}

fn is_decoration(line: &str) -> bool {
    let is_fence = FENCES.iter().any(|fence| fence.eq_ignore_ascii_case(line));
    line.starts_with(TEAM_HEADING) || is_fence || line.chars().all(|mark| BULLETS.contains(&mark))
}

/// Returns the keys and values of a line that belongs to the set above it. A line with none begins a set.
fn details<'t>(line: &'t str, league: &League) -> Vec<(String, &'t str)> {
    let one = |key: &str, value: &'t str| vec![(key.to_owned(), value.trim())];
    let labelled = line.split_once(':').map(|(key, value)| (names::key(key).replace("trait", "ability"), value));
    let labelled = labelled.filter(|(key, _)| USED.contains(&&**key) || UNUSED.contains(&&**key));
    // A nickname may look like any other line, as `~Boo~ (Gengar)` does. So does the ability `As One (Spectrier)`.
    let title = Title::read(line, league);
    let is_ability = labelled.as_ref().is_some_and(|(key, _)| key == "ability") || line.starts_with('[');
    let is_nicknamed = title.name.is_some() && league.dex.species.get(&title.species).is_some();
    if is_nicknamed && !(is_ability && title.name.is_some_and(|name| names::key(name).ends_with("asone"))) {
        return Vec::new();
    }
    if let Some(switch) = SWITCHES.into_iter().find(|switch| names::same(switch, line)) {
        return one(switch, "");
    }
    if let Some(name) = line.strip_prefix(BULLETS) {
        return one("moves", name);
    }
    if let Some((key, value)) = labelled {
        // The newer export gives the nature here: `EVs: 252+ Atk / 4 SpD (Adamant)`.
        let nature =
            last_brackets(value).filter(|(_, inside)| key == "evs" && league.dex.natures.get(inside).is_some());
        return [one(&key, value), nature.map(|(_, nature)| one("nature", nature)).unwrap_or_default()].concat();
    }
    match (ability_and_item(line), nature(line)) {
        (Some((ability, item)), _) => {
            [one("ability", ability), item.map(|item| one("item", item)).unwrap_or_default()].concat()
        }
        (None, Some(nature)) => one("nature", nature),
        (None, None) => line.strip_prefix('@').map(|item| one("item", item)).unwrap_or_default(),
    }
}

/// Reads the newer export's second line, `[Guts] @ Scope Lens`.
fn ability_and_item(line: &str) -> Option<(&str, Option<&str>)> {
    let (ability, rest) = line.strip_prefix('[')?.split_once(']')?;
    let item = rest.trim_start().strip_prefix('@');
    (item.is_some() || rest.is_empty()).then_some((ability, item))
}

/// Reads `Adamant Nature`, perhaps with a reminder in brackets.
fn nature(line: &str) -> Option<&str> {
    let (nature, word) = line.split('(').next()?.trim_end().rsplit_once(char::is_whitespace)?;
    names::same(word, "nature").then_some(nature)
}

/// Splits `before (inside)`.
fn last_brackets(text: &str) -> Option<(&str, &str)> {
    text.trim().strip_suffix(')')?.rsplit_once('(').map(|(before, inside)| (before.trim(), inside.trim()))
}

/// A title is `Nickname (Species) (M) @ Item`, in which only the species is required.
struct Title<'t> {
    name: Option<&'t str>,
    species: String,
    gender: Option<&'t str>,
    item: Option<&'t str>,
}

impl<'t> Title<'t> {
    fn read(line: &'t str, league: &League) -> Self {
        let is_species = |name: &str| league.dex.species.get(name).is_some();
        // An `@` is part of the nickname if the species comes after it.
        let (who, item) = match line.rsplit_once('@') {
            Some((who, item)) if !item.contains(')') || is_species(who) || last_brackets(who).is_some() => {
                (who, Some(item))
            }
            _ => (line, None),
        };
        let (who, gender) = match last_brackets(who) {
            Some((who, gender @ ("M" | "F" | "N" | "m" | "f"))) => (who, Some(gender)),
            _ => (who, None),
        };
        let (name, species) = match last_brackets(who) {
            Some((name, species)) if !is_species(who) || names::key(name).is_empty() => (Some(name), species),
            _ => (None, who),
        };
        let gendered = format!("{species}{}", gender.unwrap_or_default());
        let species = if !is_species(species) && is_species(&gendered) { gendered } else { species.to_owned() };
        Self { name: name.filter(|name| !name.is_empty()), species, gender, item }
    }
}

impl Set {
    fn begin(line: &str, place: Place, league: &League, findings: &mut Findings) -> Self {
        let Title { name, species, gender, item } = Title::read(line, league);
        let given = [("species", Some(&*species)), ("name", name), ("gender", gender)];
        let entries = given.into_iter().filter_map(|(key, value)| Some(Node::of_text(key, &place, value?))).collect();
        let mut set = Self { place: place.clone(), entries, moves: Vec::new() };
        item.into_iter().for_each(|item| set.add("item", item.trim(), &place, league, findings));
        set
    }

    fn of_fields(fields: &[(&str, &str)], place: &Place, league: &League, findings: &mut Findings) -> Self {
        let mut set = Self { place: place.clone(), entries: Vec::new(), moves: Vec::new() };
        for &(key, value) in fields {
            match key {
                "name" | "species" => set.entries.push(Node::of_text(key, place, value)),
                _ => set.add(key, value, place, league, findings),
            }
        }
        set
    }

    fn add(&mut self, key: &str, value: &str, place: &Place, league: &League, findings: &mut Findings) {
        if UNUSED.contains(&key) || (key == "level" && !super::build::uses_character(league)) {
            let note = format!("a paste's EVs, IVs, Tera type and the like are not used under {}", league.set.id);
            return findings.warn(place.problem(note));
        }
        // One move too many is enough for the set to be refused.
        if self.moves.len() > MAX_MOVES || PLACEHOLDERS.iter().any(|empty| empty.eq_ignore_ascii_case(value)) {
            return;
        }
        let first_choice = value.split('/').next().unwrap_or_default().trim();
        if first_choice != value {
            findings.warn(place.problem(format!("`{value}` offers a choice; the first, {first_choice}, is used")));
        }
        findings.keep(self.put(Node::of_text(key, place, first_choice)));
    }

    fn put(&mut self, node: Node) -> Result<(), Problem> {
        if node.key == "moves" {
            self.moves.push(node);
        } else if let Some(earlier) = self.entries.iter().find(|entry| entry.key == node.key) {
            // The newer export can give the nature twice.
            if node.key == "nature" && names::same(earlier.text()?, node.text()?) {
                return Ok(());
            }
            let problem = node.place.problem(format!("this Pokémon already has its {}", node.key));
            return Err(problem.help("is a Pokémon's name missing above?"));
        } else {
            self.entries.push(node);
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
