//! `asbsim calc`: the flags of the referee's calculator, turned into one use of a move.

use std::sync::Arc;

use super::console;
use super::flags::{self, SetFlag};
use super::rules::Format;
use crate::dex::{Category, Condition, Stages, Type, Weather};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::names::{Name, Named};
use crate::files::{Item, Node};
use crate::matchup::formula::{Grade, Use};
use crate::matchup::{Matchup, Move};
use crate::player;
use crate::report::calculation::{self, Calculation};
use crate::rules::{BUILT_IN, League};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Pairing, SET_KEYS};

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

/// The keys of a scenario's side, as flags.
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
    /// The same for the defender, as are the next four
    #[arg(long, value_name = "NATURE")]
    defender_nature: Option<String>,
    #[arg(long, value_name = "ABILITY")]
    defender_ability: Option<String>,
    #[arg(long, value_name = "HEALTH")]
    defender_health: Option<String>,
    #[arg(long, value_name = "LEVEL")]
    defender_level: Option<String>,
    #[arg(long, value_name = "STATS")]
    defender_stats: Option<String>,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let references = self.rules.iter().flat_map(|reference| {
            if reference == "all" { BUILT_IN.map(|(id, _)| id).to_vec() } else { vec![reference.as_str()] }
        });
        let calculate_all = |findings: &mut Findings| {
            references.map(|reference| self.calculate(reference, findings)).collect::<Option<Vec<_>>>()
        };
        let (calculations, _) = flags::checked(calculate_all)?;
        console::print(&match self.format {
            Format::Json => calculation::as_json(&calculations),
            Format::Text => calculation::as_text(&calculations),
        })
    }

    fn calculate(&self, reference: &str, findings: &mut Findings) -> Option<Calculation> {
        let (league, sets) = (Arc::new(self.set.league(reference, findings)?), &self.sets);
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
            ("health", &sets.defender_health),
            ("level", &sets.defender_level),
            ("stats", &sets.defender_stats),
        ];
        let attacker = build(&self.attacker, &self.name, ("--", &own), &league, findings);
        let defender = build(&self.defender, crate::dex::MoveData::CHILL, ("--defender-", &other), &league, findings);
        let matchup = player::prepare(&league, &Pairing::duel(&attacker?, &defender?));
        let compiled = &matchup.fighters[0].moves[0];
        let hits = findings.keep(self.hit_count(compiled))?;
        let names = [&matchup.fighters[0].species, &Name::new(&compiled.label), &matchup.fighters[1].species]
            .map(Name::to_string);
        Some(Calculation::new(names, &self.moment(&matchup, compiled), hits, self.incoming))
    }

    fn hit_count(&self, compiled: &Move) -> Result<u8, Problem> {
        let range = compiled.hits.range();
        let hits = self.hits.unwrap_or(3.clamp(*range.start(), *range.end()));
        let refusal = || {
            Place::named("--hits").problem(format!(
                "{} hits from {} to {} times here",
                compiled.name,
                range.start(),
                range.end()
            ))
        };
        if range.contains(&hits) { Ok(hits) } else { Err(refusal()) }
    }

    fn moment<'m>(&self, matchup: &'m Matchup, compiled: &'m Move) -> Use<'m> {
        let (attacker, defender) = (&matchup.fighters[0], &matchup.fighters[1]);
        let mut now = Use::fresh(&matchup.league, &compiled.data, compiled.terms, &attacker.profile, &defender.profile);
        let answered = if let Some(crate::dex::FixedDamage::Retaliation(_, Some(of))) = compiled.data.fixed_damage() {
            of
        } else {
            Category::Physical
        };
        let attacking =
            if compiled.data.has(crate::dex::MoveModifier::UsesFoeAttack) { &mut now.target } else { &mut now.user };
        attacking.stages[compiled.stats.0] = self.attack_stage;
        now.target.stages[compiled.stats.1] = self.defence_stage;
        now.user.health = attacker.start.health.map_or(now.user.health, i32::from);
        now.target.health = defender.start.health.map_or(now.target.health, i32::from);
        now.user.burn = self.burn;
        now.user.conditions.extend(self.burn.map(|_| Condition::Burn));
        now.user.last_hit = self.incoming.map(|damage| (damage.into(), answered));
        now.target.conditions.extend(self.defender_status);
        now.target.types.extend(self.third_type);
        now.target.screens = [self.screen; 2];
        now.around.weather = self.weather;
        now
    }
}

/// Reads a side as a scenario file's is read, blaming the flags.
fn build(
    species: &str,
    name: &str,
    (prefix, keys): (&str, &[(&str, &Option<String>)]),
    league: &League,
    findings: &mut Findings,
) -> Option<Arc<Build>> {
    let place = Place::named("calc");
    let given = keys.iter().filter_map(|(key, value)| {
        Some(Node::from_flag(key, value.as_ref()?, &Place::named(format!("{prefix}{key}"))))
    });
    let entries =
        [Node::of_text("species", &place, species), Node::of_text("moves", &place, name)].into_iter().chain(given);
    let table = Node::new("calc", &place, Item::Table(entries.collect()));
    let mut build = Build::read(table.fields(&SET_KEYS, findings)?, league, findings)?;
    build.play.policy = Policy::Random;
    Some(Arc::new(build))
}
