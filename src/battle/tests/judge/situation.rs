//! A situation is two teams, the luck of the dice, and the orders and facts of each action on Showdown.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::facts::Facts;
use crate::dex::{Entry, SizeKey, Unit};
use crate::matchup::{Draft, Matchup};
use crate::scenario::Scenario;
use crate::scenario::tests::scenario;

/// These rules give the games' numbers, or else those that `differences.ts` bends Showdown to.
const RULES: &str = "
    battle.actions_per_round = 1; health.start = 800; energy.formula = 'none'; status.one_major = true; pp.enabled = true
    damage.divisor = 1; damage.stab_factor = 1.5; damage.stage_step = 5; damage.stages_apply = 'after-type'
    damage.fixed_share = 1; damage.type_factors = [0.25, 0.5, 1, 2, 4]
    crit.bonus_share = 0; crit.sniper_bonus = 0; crit.sniper_factor = 1.5; crit.always = 'certain'
    sleep = { model = 'counted', turns = [2] }; freeze = { model = 'counted', turns = [50] }
    confusion = { model = 'counted', turns = [50], chance = 0 }
    attraction = { model = 'counted', turns = [50], chance = 0, repeat_factor = 1 }
    paralysis.model = 'counted'; paralysis.turns = [50]; paralysis.chance = 0; paralysis.severity_cutoffs = []
    burn.factor = [0.5, 0.5, 0.5, 0.5]; burn.again = 'unchanged'; poison = { damage = [96, 96, 96, 96], again = 'unchanged' }
    toxic = { start = 48, step = 10, cap = 'none' }
    residual.curse = 24; residual.nightmare = 24; residual.leech_seed = 12; residual.weather = 6; residual.aqua_ring = 6
    weather = { rounds = 5, boost_factor = 1.5, weaken_factor = 0.5 }; screens.actions = 5; rooms.rounds = 5; binding.actions = 50
    durations = { taunt = 50, torment = 50, encore = 50, disable = 50 }; two_actions.method = 'lost-turn'
    recovery.limit = 'none'; recovery.amount = 'none'; switching.method = 'command'";

#[derive(Deserialize)]
pub struct Situation {
    pub subject: String,
    pub seed: u64,
    pub generation: u8,
    doubles: bool,
    pub luck: Luck,
    teams: Vec<Vec<Entrant>>,
    /// The first action has no orders, and is the leads' entry.
    pub actions: Vec<Action>,
    pub cut: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Luck {
    pub accuracy: f64,
    pub crit: f64,
    pub effect: f64,
}

#[derive(Deserialize)]
struct Entrant {
    species: String,
    gender: String,
    moves: Vec<String>,
    ability: Option<String>,
    item: Option<String>,
    health: u16,
    status: Option<String>,
    stages: BTreeMap<String, i8>,
}

#[derive(Deserialize)]
pub struct Action {
    pub orders: Vec<GivenOrder>,
    pub facts: Facts,
}

#[derive(Deserialize)]
pub struct GivenOrder {
    pub who: u8,
    #[serde(rename = "move")]
    pub name: Option<String>,
    pub target: u8,
}

impl Entrant {
    fn table(&self, number: usize) -> String {
        let Self { species, gender, moves, health, .. } = self;
        let (species, moves) = (json!(species), json!(moves));
        let stages: Vec<String> = self.stages.iter().map(|(stat, stage)| format!("{stat} = {stage}")).collect();
        let given = [("ability", &self.ability), ("item", &self.item), ("status", &self.status)];
        let given: String =
            given.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", json!(value.as_ref()?)))).collect();
        format!(
            "name = 'P{number}'\nspecies = {species}\ngender = '{gender}'\nmoves = {moves}\nhealth = {health}\n\
             policy = 'random'\nstages = {{ {} }}\n{given}",
            stages.join(", ")
        )
    }
}

impl Situation {
    fn rules(&self) -> String {
        let by_generation =
            |before: u8, old: &'static str, new: &'static str| if self.generation < before { old } else { new };
        let mut rules = [
            RULES,
            by_generation(8, "protect.shield_stages = 2", "protect.shield_stages = 1"),
            by_generation(
                6,
                "crit.factor = 2; protect.repeat_factor = 0.5; residual.binding = 6",
                "crit.factor = 1.5; protect.repeat_factor = '1/3'; residual.binding = 12",
            ),
            by_generation(
                6,
                "crit.domains = [6.25, 12.5, 25, 33, 50]",
                by_generation(7, "crit.domains = [6.25, 12.5, 50, 100]", "crit.domains = [4.2, 12.5, 50, 100]"),
            ),
            by_generation(
                7,
                "paralysis.speed = [0.25]; burn.damage = [96, 96, 96, 96]",
                "paralysis.speed = [0.5]; burn.damage = [48, 48, 48, 48]",
            ),
            if self.doubles { "screens.factor = '2/3'" } else { "screens.factor = 0.5" },
        ]
        .join("\n")
        .replace("; ", "\n");
        // A round is one action here, and each of the games' sixteenths is then 6 percent.
        for size in SizeKey::all().iter().map(|key| &key.size).filter(|size| size.unit == Unit::PercentARound) {
            rules += &format!("\n{} = {}", size.key, size.default * 2);
        }
        format!("generation = {}\n{rules}\n", self.generation)
    }

    fn scenario(&self) -> Scenario {
        let format = if self.doubles { "doubles" } else { "singles" };
        let mut text = format!("rules = 'tcod'\nformat = '{format}'\n[set]\n{}", self.rules());
        let sets = ["a", "b"].iter().zip(&self.teams).flat_map(|(side, team)| team.iter().map(move |one| (side, one)));
        sets.enumerate().for_each(|(number, (side, one))| text += &format!("[[{side}.team]]\n{}", one.table(number)));
        scenario(&text)
    }

    pub fn matchup(&self) -> Matchup {
        let scenario = self.scenario();
        Draft::new(&scenario.league, &scenario.lineups.pairing(0)).finish()
    }

    /// Compiles the situation with its ability or item doing nothing, if it is for one that does something.
    pub fn with_idle_subject(&self) -> Option<Matchup> {
        let holder = &self.teams[0][0];
        [&holder.ability, &holder.item].into_iter().flatten().find(|name| **name == self.subject)?;
        let scenario = self.scenario();
        let mut pairing = scenario.lineups.pairing(0);
        let build = Arc::make_mut(&mut pairing.sides[0].team[0]);
        let entry = build
            .abilities
            .iter_mut()
            .chain(&mut build.item)
            .find(|it| *it.name == *self.subject && !it.clauses.is_empty())?;
        *entry = Arc::new(Entry { flags: entry.flags, item: entry.item, ..Entry::named(&entry.name) });
        Some(Draft::new(&scenario.league, &pairing).finish())
    }

    /// Describes the sets and the orders up to an action, for a reader who looks into a disagreement.
    pub fn sketch(&self, last: usize) -> String {
        let set = |(number, one): (usize, &Entrant)| {
            let extras: Vec<&str> =
                [&one.ability, &one.item, &one.status].into_iter().flatten().map(String::as_str).collect();
            format!("{number} {} {}", one.species, extras.join("/"))
        };
        let order = |it: &GivenOrder| format!("{} {}>{}", it.who, it.name.as_deref().unwrap_or("switch"), it.target);
        let orders =
            self.actions[..=last].iter().skip(1).map(|it| it.orders.iter().map(order).collect::<Vec<_>>().join(", "));
        let sets: Vec<String> = self.teams.iter().flatten().enumerate().map(set).collect();
        format!("{} :: {}", sets.join(", "), orders.collect::<Vec<_>>().join(" // "))
    }
}
