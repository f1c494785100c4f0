//! `asbsim rules`.

use super::console;
use super::flags::{self, SetFlag};
use crate::error::{Error, Place};
use crate::files::names;
use crate::report::text::{paragraph, table};
use crate::rules::{BUILT_IN, KeyId, Origin, RuleSet, Schema};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the built-in rule sets
    #[command(after_help = "Example: asbsim rules list")]
    List,
    /// Show a rule set's values, with their units and origins
    #[command(after_help = "Example: asbsim rules show tcod sleep")]
    Show(Show),
    /// Show the values in which two rule sets differ
    #[command(after_help = "Example: asbsim rules diff tcod refcalc")]
    Diff {
        /// A built-in id, or a rule file
        first: String,
        /// Another; --set changes this one
        second: String,
        #[command(flatten)]
        set: SetFlag,
    },
}

#[derive(clap::Args)]
struct Show {
    /// A built-in id, or a rule file
    rules: String,
    /// Only this section or key, such as `sleep`, with meanings and allowed values
    key: Option<String>,
    /// Only the values that neither the league's text nor its tables give
    #[arg(long)]
    assumed: bool,
    /// Also the values that other settings leave without effect
    #[arg(long)]
    all: bool,
    /// JSON has each key's meaning, unit and allowed values too
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    set: SetFlag,
}

fn load(reference: &str, set: &SetFlag) -> Result<RuleSet, Error> {
    flags::checked(|findings| set.league(reference, findings)).map(|(league, _)| league.set)
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        console::print(&match &self.action {
            Action::List => list()?,
            Action::Show(show) => show.text()?,
            Action::Diff { first, second, set } => {
                diff(&load(first, &SetFlag { changes: Vec::new() })?, &load(second, set)?)
            }
        })
    }
}

fn list() -> Result<String, Error> {
    let row = |(id, _): (&str, _)| {
        let set = RuleSet::built_in(id, &Place::named(id))?;
        let with_origin = |origin| {
            Schema::get()
                .keys()
                .filter(|&(key, _)| set.is_in_force(key) && set.setting(key).origin == origin)
                .count()
                .to_string()
        };
        let counts = [Origin::Stated, Origin::League, Origin::Assumed].map(with_origin);
        Ok([id.to_owned(), set.title.clone(), set.named("generation").value.to_string()]
            .into_iter()
            .chain(counts)
            .collect())
    };
    Ok(table(
        &["Id", "League", ">Generation", ">Stated", ">League", ">Assumed"],
        BUILT_IN.into_iter().map(row).collect::<Result<Vec<_>, Error>>()?,
    ))
}

fn diff(first: &RuleSet, second: &RuleSet) -> String {
    let shown = |set: &RuleSet, key| {
        if set.is_in_force(key) { set.setting(key).value.to_string() } else { "(not used)".to_owned() }
    };
    let keys = Schema::get().keys().filter(|&(id, _)| {
        shown(first, id) != shown(second, id)
            || (first.is_in_force(id) && first.setting(id).value != second.setting(id).value)
    });
    let rows: Vec<Vec<String>> =
        keys.map(|(id, key)| vec![key.name.clone(), shown(first, id), shown(second, id)]).collect();
    if rows.is_empty() {
        "The two rule sets have the same values.\n".to_owned()
    } else {
        table(&["Key", first.id.trim_start_matches('>'), second.id.trim_start_matches('>')], rows)
    }
}

impl Show {
    fn text(&self) -> Result<String, Error> {
        let set = load(&self.rules, &self.set)?;
        let is_asked = |id: &KeyId| {
            self.key.as_deref().is_none_or(|asked| id.key().name == asked || id.key().section() == Some(asked))
        };
        let asked: Vec<KeyId> = Schema::get().keys().map(|(id, _)| id).filter(is_asked).collect();
        if let Some(unknown) = self.key.as_deref().filter(|_| asked.is_empty()) {
            let valid = Schema::get().keys().flat_map(|(_, key)| [Some(key.name.as_str()), key.section()]).flatten();
            return Err(names::unknown(&Place::named(unknown), "rule key", unknown, valid).into());
        }
        let shows_idle = self.all || self.key.is_some();
        let keys = asked.into_iter().filter(|&id| {
            (shows_idle || set.is_in_force(id)) && (!self.assumed || set.setting(id).origin == Origin::Assumed)
        });
        Ok(match (self.format, &self.key) {
            (Format::Json, _) => format!("{:#}\n", keys.map(|id| as_json(&set, id)).collect::<serde_json::Value>()),
            (Format::Text, Some(_)) => keys.map(|id| explained(&set, id)).collect::<Vec<_>>().join("\n"),
            (Format::Text, None) => {
                let row = |id: KeyId| {
                    vec![
                        id.key().name.clone(),
                        set.setting(id).value.to_string(),
                        id.key().unit.clone(),
                        set.setting(id).origin.to_string(),
                    ]
                };
                format!("{}: {}\n\n{}", set.id, set.title, table(&["Key", "Value", "Unit", "Origin"], keys.map(row)))
            }
        })
    }
}

fn explained(set: &RuleSet, id: KeyId) -> String {
    let (key, setting) = (id.key(), set.setting(id));
    let unit = if key.unit.is_empty() { String::new() } else { format!(" Unit: {}.", key.unit) };
    let idle = if set.is_in_force(id) { "" } else { ", and without effect under this rule set" };
    let head = paragraph(&format!("{} = {} ({}{idle})", key.name, setting.value, setting.origin), "");
    head + &paragraph(&format!("{}.{unit} Allowed: {}.", key.about, key.allowed()), "  ")
}

fn as_json(set: &RuleSet, id: KeyId) -> serde_json::Value {
    let (key, setting) = (id.key(), set.setting(id));
    serde_json::json!({
        "key": key.name,
        "value": setting.value.to_json(),
        "origin": setting.origin.to_string(),
        "in_force": set.is_in_force(id),
        "unit": Some(&key.unit).filter(|unit| !unit.is_empty()),
        "range": key.range().map(|(low, high)| [low.to_f64(), high.to_f64()]),
        "allowed": key.allowed(),
        "about": key.about,
    })
}
