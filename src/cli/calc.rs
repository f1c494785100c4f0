//! `asbsim calc` turns its flags into a query for the referee's calculator.

use super::console;
use super::flags::{self, SetFlag};
use super::rules::Format;
use crate::dex::{Condition, Stages, Type, Weather};
use crate::error::Error;
use crate::files::names::Named;
use crate::matchup::formula::Grade;
use crate::report::summary::calculation;
use crate::tools::calc::{CalcQuery, Side};

fn stage() -> clap::builder::RangedI64ValueParser<i8> {
    clap::value_parser!(i8).range(-i64::from(Stages::LIMIT)..=Stages::LIMIT.into())
}

fn named<T: Named>(text: &str) -> Result<T, String> {
    T::find(text).ok_or_else(|| format!("the choices are {}", <T as strum::VariantNames>::VARIANTS.join(", ")))
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The species that uses the move
    attacker: String,
    /// The move, with any option in brackets: "Substitute (10)"
    #[arg(value_name = "MOVE")]
    name: String,
    /// The species that it is aimed at
    defender: String,
    /// Built-in ids or rule files, parted by commas, or `all`; several are shown side by side
    #[arg(long, value_name = "ID", value_delimiter = ',', default_value = "tcod")]
    rules: Vec<String>,
    /// The attacker's stage in the attacking stat
    #[arg(long, value_name = "STAGE", value_parser = stage(), default_value_t = 0)]
    attack_stage: i8,
    /// The defender's stage in the defending stat
    #[arg(long, alias = "defense-stage", value_name = "STAGE", value_parser = stage(), default_value_t = 0)]
    defence_stage: i8,
    /// The attacker is burned: light, mild, moderate or severe
    #[arg(long, value_name = "GRADE", num_args = 0..=1, default_missing_value = "moderate", value_parser = named::<Grade>)]
    burn: Option<Grade>,
    /// rain, sun, sandstorm or hail
    #[arg(long, value_parser = named::<Weather>)]
    weather: Option<Weather>,
    /// The defender is behind Reflect or Light Screen
    #[arg(long)]
    screen: bool,
    /// How often a move of two to five hits strikes [default: 3]
    #[arg(long, value_name = "N")]
    hits: Option<u8>,
    /// The damage that Counter answers, or that Protect or Endure stops
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=5000))]
    incoming: Option<u16>,
    /// A type that the defender has gained, as from Trick-or-Treat
    #[arg(long, value_name = "TYPE", value_parser = named::<Type>)]
    third_type: Option<Type>,
    /// A status of the defender, for Hex and the like
    #[arg(long, value_name = "STATUS", value_parser = named::<Condition>)]
    defender_status: Option<Condition>,
    #[command(flatten)]
    sets: Sets,
    #[command(flatten)]
    set: SetFlag,
    /// JSON gives one object, or a list of them for several rule sets
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// These flags are the keys of a scenario's side.
#[derive(clap::Args)]
struct Sets {
    /// The attacker's EXP
    #[arg(long)]
    exp: Option<String>,
    /// The attacker's nature
    #[arg(long)]
    nature: Option<String>,
    /// The attacker's ability
    #[arg(long)]
    ability: Option<String>,
    /// The attacker's item
    #[arg(long)]
    item: Option<String>,
    /// The attacker's remaining health
    #[arg(long)]
    health: Option<String>,
    /// The attacker's d20 level
    #[arg(long)]
    level: Option<String>,
    /// The attacker's d20 stats: "{hp=170, atk=100, def=90, spa=80, spd=80, spe=95}"
    #[arg(long)]
    stats: Option<String>,
    /// The same for the defender, as are the next five
    #[arg(long, value_name = "NATURE")]
    defender_nature: Option<String>,
    #[arg(long, value_name = "ABILITY")]
    defender_ability: Option<String>,
    #[arg(long, value_name = "ITEM")]
    defender_item: Option<String>,
    #[arg(long, value_name = "HEALTH")]
    defender_health: Option<String>,
    #[arg(long, value_name = "LEVEL")]
    defender_level: Option<String>,
    #[arg(long, value_name = "STATS")]
    defender_stats: Option<String>,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (calculations, _) = flags::checked(|findings| self.query().under_each(&self.rules, findings))?;
        console::print(&match self.format {
            Format::Json => calculation::as_json(&calculations),
            Format::Text => calculation::as_text(&calculations),
        })
    }

    fn query(&self) -> CalcQuery<'_> {
        let sets = &self.sets;
        let own = [
            ("exp", &sets.exp),
            ("nature", &sets.nature),
            ("ability", &sets.ability),
            ("item", &sets.item),
            ("health", &sets.health),
            ("level", &sets.level),
            ("stats", &sets.stats),
        ];
        let other = [
            ("nature", &sets.defender_nature),
            ("ability", &sets.defender_ability),
            ("item", &sets.defender_item),
            ("health", &sets.defender_health),
            ("level", &sets.defender_level),
            ("stats", &sets.defender_stats),
        ];
        CalcQuery {
            context: self.set.context(),
            attacker: side(&self.attacker, &own),
            name: &self.name,
            defender: side(&self.defender, &other),
            attack_stage: self.attack_stage,
            defence_stage: self.defence_stage,
            burn: self.burn,
            weather: self.weather,
            screen: self.screen,
            hits: self.hits,
            incoming: self.incoming,
            third_type: self.third_type,
            defender_status: self.defender_status,
        }
    }
}

fn side<'a>(species: &'a str, flags: &[(&'static str, &'a Option<String>)]) -> Side<'a> {
    Side { species, keys: flags.iter().filter_map(|&(key, value)| Some((key, value.as_deref()?))).collect() }
}
