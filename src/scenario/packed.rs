//! A packed team is Pokémon Showdown's form of a whole team on one line, with `]` between sets and `|` between fields.

use crate::error::{Place, Problem};

const FIELDS: usize = 12;

/// A set's fields are the keys and values that a paste's lines would give.
type Fields<'t> = Vec<(&'static str, &'t str)>;

/// A table of a forum or of Markdown has bars too, and those have spaces beside them.
pub fn resembles(line: &str) -> bool {
    line.matches('|').count() >= FIELDS - 2 && !line.contains(" |") && !line.contains('\t')
}

pub fn unpack<'t>(line: &'t str, place: &Place) -> Result<Vec<Fields<'t>>, Problem> {
    // The teambuilder's own storage puts the format before a `]`, and then the team's name as a field of its own.
    let mut sets: Vec<Vec<&str>> =
        line.split(']').map(|set| set.split('|').collect()).filter(|it: &Vec<_>| it.len() > 1).collect();
    if let Some(first) = sets.first_mut().filter(|first| first.len() == FIELDS + 1) {
        first.remove(0);
    }
    (1..)
        .zip(&sets)
        .map(|(number, fields)| {
            unpack_set(fields).map_err(|fault| place.problem(format!("set {number} of this packed team {fault}")))
        })
        .collect()
}

fn unpack_set<'t>(fields: &[&'t str]) -> Result<Fields<'t>, String> {
    let [name, species, item, ability, moves, nature, evs, gender, ivs, _shiny, level, rest] = *fields else {
        return Err(format!("has {} fields, and needs {FIELDS}", fields.len()));
    };
    if ["0", "1", "H", "S"].contains(&ability) {
        return Err(format!("gives its ability as the slot `{ability}`; write the ability's name there"));
    }
    let (name, species) = if species.is_empty() { ("", name) } else { (name, species) };
    let hidden_power = rest.split(',').nth(1).unwrap_or_default();
    #[rustfmt::skip]
    let given = [
        ("species", species), ("name", name), ("item", item), ("ability", ability.trim_matches('-')), ("nature", nature),
        ("evs", evs), ("ivs", ivs), ("gender", gender), ("level", level), ("hiddenpower", hidden_power),
    ];
    Ok(given
        .into_iter()
        .chain(moves.split(',').map(|name| ("moves", name)))
        .filter(|(_, value)| !value.is_empty())
        .collect())
}
