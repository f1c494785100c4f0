//! These functions spell what was typed in a field as TOML, always on one line.

use super::setup::PokemonSet;

/// A blank ability is the species' own, which a file has to ask for. This word asks for a file's blank.
pub const NO_ABILITY: &str = "none";
pub const OWN_ABILITY: &str = "own";

/// Spells text as a TOML string of one line. JSON's escapes are TOML's too, and only JSON lets DEL stand.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text.trim()).to_string().replace('\u{7f}', "\\u007f")
}

/// Keeps what is a TOML value already, and quotes the rest, as `--set` reads a value.
pub fn literal(typed: &str) -> String {
    let is_value = !typed.contains(['\n', '\r']) && toml::de::DeValue::parse(typed.trim()).is_ok();
    if is_value { typed.trim().to_owned() } else { quoted(typed) }
}

/// A list is typed with commas, and needs neither brackets nor quotes round its fractions.
pub fn listed(typed: &str) -> String {
    let items = typed.trim().trim_matches(['[', ']']).split(',').filter(|item| !item.trim().is_empty());
    format!("[{}]", items.map(literal).collect::<Vec<_>>().join(", "))
}

/// A key comes from a link as it stands, and must not bring a line of its own.
pub fn dotted(key: &str) -> String {
    let is_key = !key.contains(['\n', '\r', '=', '#']) && toml::de::DeTable::parse(&format!("a.{key} = 0")).is_ok();
    if is_key { key.to_owned() } else { quoted(key) }
}

pub fn list(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}

pub fn inline_set(set: &PokemonSet) -> String {
    let PokemonSet { species, name, ability, item, nature, moves } = set;
    let ability = match ability.trim() {
        "" => OWN_ABILITY,
        none if none.eq_ignore_ascii_case(NO_ABILITY) => "",
        name => name,
    };
    let keys = [("species", &**species), ("name", name), ("ability", ability), ("item", item), ("nature", nature)];
    let given = keys.into_iter().filter(|(_, text)| !text.trim().is_empty());
    let given: String = given.map(|(key, text)| format!("{key} = {}, ", quoted(text))).collect();
    format!("{{ {given}moves = {} }}", if moves.is_empty() { quoted("all") } else { list(moves) })
}
