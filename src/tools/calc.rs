//! The referee's calculator turns a description of a moment into one use of a move.

use std::sync::Arc;

use super::Context;
use crate::dex::{Category, Condition, Entry, Role, Type, Weather};
use crate::error::{Findings, Place, Problem};
use crate::files::names::Name;
use crate::files::{Item, Node};
use crate::matchup::formula::{Grade, Use};
use crate::matchup::{Matchup, Move};
use crate::player;
use crate::report::summary::calculation::Calculation;
use crate::rules::{BUILT_IN, League};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Pairing, SET_KEYS};

/// The fields are the flags of `asbsim calc`.
pub struct CalcQuery<'a> {
    pub context: Context<'a>,
    pub attacker: Side<'a>,
    pub name: &'a str,
    pub defender: Side<'a>,
    pub attack_stage: i8,
    pub defence_stage: i8,
    pub burn: Option<Grade>,
    pub weather: Option<Weather>,
    pub screen: bool,
    pub hits: Option<u8>,
    pub incoming: Option<u16>,
    pub third_type: Option<Type>,
    pub defender_status: Option<Condition>,
}

pub struct Side<'a> {
    pub species: &'a str,
    /// These are keys of a scenario's side, with their values as flags give them.
    pub keys: Vec<(&'static str, &'a str)>,
}

impl CalcQuery<'_> {
    /// Works the move out under each rule set. `all` stands for every built-in one.
    pub fn under_each(&self, rules: &[String], findings: &mut Findings) -> Option<Vec<Calculation>> {
        let references = rules.iter().flat_map(|reference| {
            if reference == "all" { BUILT_IN.map(|(id, _)| id).to_vec() } else { vec![reference.as_str()] }
        });
        references.map(|reference| self.calculate(reference, findings)).collect()
    }

    pub fn calculate(&self, reference: &str, findings: &mut Findings) -> Option<Calculation> {
        let league = Arc::new(self.context.league(reference, findings)?);
        let attacker = build(&self.attacker, self.name, "--", &league, findings);
        let defender = build(&self.defender, crate::dex::MoveData::CHILL, "--defender-", &league, findings);
        let matchup = player::prepare(&league, &Pairing::duel(&attacker?, &defender?));
        let compiled = &matchup.fighters[0].moves[0];
        matchup.fighters.iter().flat_map(|it| it.profile.perks()).for_each(|entry| warn_of_events(entry, findings));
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

/// The calculator has one moment, and plays nothing that leads up to it or follows from it.
fn warn_of_events(entry: &Entry, findings: &mut Findings) {
    if entry.clauses.iter().any(|clause| clause.hook.role() == Role::Event) {
        let problem = Place::named("calc").problem(format!("{} acts on events, which are left out here", entry.name));
        findings.warn(problem.help("`asbsim replay` shows it at work in a battle"));
    }
}

/// Reads a side as a scenario file's is read, blaming the flags.
fn build(side: &Side<'_>, name: &str, prefix: &str, league: &League, findings: &mut Findings) -> Option<Arc<Build>> {
    let (place, species) = (Place::named("calc"), side.species);
    let given =
        side.keys.iter().map(|(key, value)| Node::from_flag(key, value, &Place::named(format!("{prefix}{key}"))));
    let entries =
        [Node::of_text("species", &place, species), Node::of_text("moves", &place, name)].into_iter().chain(given);
    let table = Node::new("calc", &place, Item::Table(entries.collect()));
    let mut build = Build::read(table.fields(&SET_KEYS, findings)?, league, findings)?;
    build.play.policy = Policy::Random;
    let species = Some(&build.species.name).filter(|_| build.is_banned());
    for name in species.into_iter().chain(build.banned_entries().map(|entry| &entry.name)) {
        findings.warn(place.problem(format!("{name} is banned, so no battle under these rules comes to this")));
    }
    Some(Arc::new(build))
}
