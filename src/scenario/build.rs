//! A build is a set, which is one Pokémon as a player brings it.

use std::sync::Arc;

use super::policy::Play;
use super::{MoveChoice, Shortlist, endowment};
use crate::dex::{Catalog, Condition, Conditions, Entry, Gender, Nature, Species, Stages, Stat, Stats};
use crate::error::{Findings, Place, Problem};
use crate::files::names::{self, Name, Named};
use crate::files::{Fields, Node};
use crate::rules::{DamageFormula, HealthBasis, League};

pub const MAX_MOVES: usize = 1000;
pub const MAX_ABILITIES: usize = 6;

#[rustfmt::skip]
pub const KEYS: [&str; 19] = [
    "species", "moves", "name", "gender", "nature", "exp", "ability", "item", "level", "stats", "max_health", "health",
    "energy", "stages", "status", "rarity", "script", "policy", "substitutions",
];

/// This says where a d20 character's stats come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Character {
    #[default]
    UsualLevel,
    Level(u16),
    Stats(Stats),
}

/// The start is how a Pokémon differs from fresh when the battle begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub health: Option<u16>,
    pub energy: Option<u16>,
    pub stages: Stages,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    /// The label is unique in its scenario.
    pub label: Name,
    pub place: Place,
    pub species: Arc<Species>,
    pub species_name: Name,
    pub moves: Vec<MoveChoice>,
    pub gender: Option<Gender>,
    pub nature: Nature,
    pub exp: u16,
    pub abilities: Vec<Arc<Entry>>,
    pub item: Option<Arc<Entry>>,
    /// The league gives these to all Pokémon of its types.
    pub type_perks: Vec<Arc<Entry>>,
    pub character: Character,
    pub max_health: Option<u16>,
    pub start: Start,
    /// The rarity sets its price in tokens, for proposals outside battle.
    pub rarity: Option<u16>,
    pub play: Play,
    /// A set that has lost something to a ban or a shortlist keeps what it was.
    pub as_written: Option<Arc<Build>>,
    pub shortlist: Option<Shortlist>,
    /// Its whole movepool and its own abilities have these, which are not played in full.
    pub unplayed: Vec<String>,
    pub has_whole_pool: bool,
}

impl Build {
    /// Makes a set with nothing but its species.
    pub fn bare(species: &Arc<Species>, place: &Place) -> Self {
        Self {
            label: Name::new(&species.name),
            place: place.clone(),
            species: species.clone(),
            species_name: Name::new(&species.name),
            moves: Vec::new(),
            gender: species.gender,
            nature: Nature::default(),
            exp: 0,
            abilities: Vec::new(),
            item: None,
            type_perks: Vec::new(),
            character: Character::default(),
            max_health: None,
            start: Start::default(),
            rarity: None,
            play: Play::default(),
            as_written: None,
            shortlist: None,
            unplayed: Vec::new(),
            has_whole_pool: false,
        }
    }

    /// Reads all but the orders, which may name other Pokémon. After an error, a set is only good for finding more.
    pub fn read(fields: Fields<'_>, league: &League, findings: &mut Findings) -> Option<Self> {
        let dex = &league.dex;
        let species = findings
            .keep(fields.require("species").and_then(|node| dex.species.find(node.text()?, &node.place)))
            .or_else(|| dex.species.stand_in(fields.get("species")?.text().ok()?));
        let (mut unplayed, has_whole_pool) = (Vec::new(), endowment::says(fields.get("moves"), endowment::WHOLE_POOL));
        let moves = match fields.get("moves").filter(|_| has_whole_pool) {
            Some(node) => findings.keep(endowment::whole_pool(species?, league, &node.place, &mut unplayed)),
            None => read_moves(fields, species.map(|it| &**it), league, findings),
        };
        let abilities = match fields.get("ability") {
            own if endowment::says(own, endowment::OWN) => endowment::own_abilities(species?, league, &mut unplayed),
            listed => listed.map(|node| read_abilities(node, &dex.abilities, findings)).unwrap_or_default(),
        };
        let bare = Self::bare(species.unwrap_or(&Arc::default()), fields.place());
        let build = Self {
            label: fields.read("name", findings, read_name).unwrap_or(bare.label.clone()),
            gender: fields.read("gender", findings, read_gender).or(bare.gender),
            nature: fields
                .read("nature", findings, |node| dex.natures.find(node.text()?, &node.place))
                .map(|nature| **nature)
                .unwrap_or_default(),
            exp: fields.read("exp", findings, |node| node.whole(0..=10_000)).unwrap_or(0),
            abilities,
            unplayed,
            has_whole_pool,
            item: fields
                .get("item")
                .and_then(|node| dex.items.get_or_warn(findings.keep(node.text())?, &node.place, findings)),
            type_perks: dex.perks_of(bare.species.types),
            character: read_character(fields, findings),
            max_health: fields.read("max_health", findings, |node| node.whole(1..=5000)),
            start: read_start(fields, league, findings),
            rarity: fields.read("rarity", findings, |node| node.whole(0..=1000)),
            moves: moves?,
            ..bare
        };
        species?;
        build.warn_of_idle_fields(league, findings);
        findings.keep(build.check_start(fields, league));
        Some(build)
    }

    /// Returns a d20 character's stats, which are as given or else the average rolls of its level.
    pub fn character_stats(&self, league: &League) -> Stats {
        let d20 = &league.rules.d20;
        let level = match self.character {
            Character::Stats(stats) => return stats,
            Character::Level(level) => level,
            Character::UsualLevel => d20.level,
        };
        let average = |[first, further]: [u16; 2]| (first + 1 + (level - 1) * (further + 1)) / 2;
        Stats(std::array::from_fn(|stat| average(if stat == 0 { d20.health_dice } else { d20.stat_dice })))
    }

    pub fn full_health(&self, league: &League) -> u16 {
        let of_species = || league.rules.health_of(&self.species);
        self.max_health.or_else(of_species).unwrap_or_else(|| self.character_stats(league).health())
    }

    pub fn perks(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.abilities.iter().chain(&self.type_perks).chain(&self.item)
    }

    fn check_start(&self, fields: Fields<'_>, league: &League) -> Result<(), Problem> {
        let at = |key| fields.get(key).map_or(&self.place, |node| &node.place);
        let full = self.full_health(league);
        if self.start.health > Some(full) {
            return Err(at("health")
                .problem(format!("{} has {full} health at most", self.label))
                .help("raise `max_health`"));
        }
        if let Some(condition) = (self.start.conditions & league.dex.chart.immunities(self.species.types)).iter().next()
        {
            return Err(at("status").problem(format!("{} is immune to {condition}", self.species.name)));
        }
        if league.rules.status.one_major && (self.start.conditions & Condition::MAJOR).len() > 1 {
            return Err(at("status").problem("`status.one_major` allows one major status at a time"));
        }
        if self.start.conditions.is_superset(Condition::Poison | Condition::Toxic) {
            return Err(at("status").problem("poison and toxic exclude each other"));
        }
        Ok(())
    }

    pub fn warn_of_idle_fields(&self, league: &League, findings: &mut Findings) {
        let rules = &league.rules;
        let by_stats = rules.damage.formula == DamageFormula::Stats;
        let has_idle_nature = self.nature != Nature::default() && !rules.natures.enabled;
        let idle = [
            ("nature", has_idle_nature && !league.set.is_turned_off("natures.enabled")),
            ("exp", self.exp > 0 && (rules.damage.exp_cap == 0 || by_stats)),
            ("level` or `stats", self.character != Character::UsualLevel && !uses_character(league)),
            ("energy", self.start.energy.is_some() && !rules.uses_energy()),
        ];
        for (key, _) in idle.into_iter().filter(|(_, is_idle)| *is_idle) {
            findings.warn(self.place.problem(format!("`{key}` has no effect under {}", league.set.id)));
        }
    }
}

/// Returns whether a level or stats count for anything.
pub fn uses_character(league: &League) -> bool {
    league.rules.damage.formula == DamageFormula::Stats || league.rules.health.basis == HealthBasis::Stat
}

pub fn read_name(node: &Node) -> Result<Name, Problem> {
    let name = node.text()?;
    names::check_new(name, &node.place)?;
    Ok(Name::new(name))
}

fn read_gender(node: &Node) -> Result<Gender, Problem> {
    match names::key(node.text()?).as_str() {
        "m" | "male" => Ok(Gender::M),
        "f" | "female" => Ok(Gender::F),
        "n" | "genderless" => Ok(Gender::N),
        _ => Err(node.must_be("\"M\", \"F\" or \"N\"")),
    }
}

fn read_moves(
    fields: Fields<'_>,
    species: Option<&Species>,
    league: &League,
    findings: &mut Findings,
) -> Option<Vec<MoveChoice>> {
    let (list, types) = (findings.keep(fields.require("moves"))?, species.map(|it| it.types).unwrap_or_default());
    if !(1..=MAX_MOVES).contains(&list.list().len()) {
        findings.error(list.place.problem(format!("`moves` must list 1 to {MAX_MOVES} moves")));
        return None;
    }
    let (mut moves, mut stand_ins) = (Vec::new(), Vec::new());
    for node in list.list() {
        if endowment::says(Some(node), endowment::WHOLE_POOL) {
            findings.error(node.place.problem("`all` stands alone").help("add moves to a pool in `tables.movepools`"));
            continue;
        }
        let choice = node.text().and_then(|text| MoveChoice::read(text, types, league, &node.place));
        let Some(choice) = findings.keep(choice) else {
            let name = node.text().map(|text| super::choice::split_option(text).0);
            stand_ins.extend(name.ok().and_then(|name| league.dex.moves.stand_in(name)).map(MoveChoice::plain));
            continue;
        };
        choice.warn_if_partial(&node.place, findings);
        if moves.contains(&choice) {
            findings.error(node.place.problem(format!("{} is listed twice", choice.label)));
        }
        moves.push(choice);
    }
    moves.append(&mut stand_ins);
    (moves.len() == list.list().len()).then_some(moves)
}

/// A set has one ability or a list of them. A roster's cell parts them with slashes.
fn read_abilities(node: &Node, catalog: &Catalog<Entry>, findings: &mut Findings) -> Vec<Arc<Entry>> {
    let mut abilities: Vec<Arc<Entry>> = Vec::new();
    for node in node.list() {
        for name in findings.keep(node.text()).into_iter().flat_map(|text| text.split('/')).take(MAX_ABILITIES + 1) {
            match catalog.get_or_warn(name.trim(), &node.place, findings) {
                Some(known) if abilities.contains(&known) => {
                    findings.error(node.place.problem(format!("{} is listed twice", known.name)));
                }
                found => abilities.extend(found),
            }
        }
    }
    if abilities.len() > MAX_ABILITIES {
        findings.error(node.place.problem(format!("a Pokémon may have at most {MAX_ABILITIES} abilities")));
    }
    abilities
}

impl Catalog<Entry> {
    /// An ability or item that is unknown or not modelled is allowed, and named in a warning.
    pub fn get_or_warn(&self, name: &str, place: &Place, findings: &mut Findings) -> Option<Arc<Entry>> {
        let (kind, found) = (self.kind(), self.get(name));
        if let Some(Entry { name, missing: Some(missing), .. }) = found.map(|entry| &**entry) {
            findings.warn(place.problem(format!("the {kind} `{name}` has no effect: asbsim does not model {missing}")));
        }
        if found.is_none() && !matches!(names::key(name).as_str(), "" | "none" | "noitem" | "noability") {
            let warning = place.problem(format!("the {kind} `{name}` is not known and is left out"));
            findings.warn(match names::close(name, self.names()) {
                Some(nearest) => warning.help(format!("did you mean `{nearest}`?")),
                None => warning.help(format!("a league's own {kind} goes in its table (docs/league.md)")),
            });
        }
        found.cloned()
    }
}

fn read_character(fields: Fields<'_>, findings: &mut Findings) -> Character {
    let level = fields.read("level", findings, |node| node.whole(1..=100));
    let Some(table) = fields.get("stats").and_then(|node| node.fields(&Stats::NAMES, findings)) else {
        return level.map_or(Character::UsualLevel, Character::Level);
    };
    if level.is_some() {
        findings.error(table.place().problem("give `level` or `stats`, not both"));
    }
    let stat = |name| findings.keep(table.require(name).and_then(|node| node.whole(1..=5000))).unwrap_or(1);
    Character::Stats(Stats(Stats::NAMES.map(stat)))
}

fn read_start(fields: Fields<'_>, league: &League, findings: &mut Findings) -> Start {
    let limit = league.rules.stages.limit;
    let stages = |node: &Node| {
        node.entries()?.iter().try_fold(Stages::default(), |mut stages, entry| {
            stages[Stat::read(&entry.key, "stat", &entry.place)?] = entry.whole(-limit..=limit)?;
            Ok(stages)
        })
    };
    Start {
        health: fields.read("health", findings, |node| node.whole(1..=5000)),
        energy: fields.read("energy", findings, |node| node.whole(1..=league.rules.energy.start)),
        stages: fields.read("stages", findings, stages).unwrap_or_default(),
        conditions: fields
            .read("status", findings, |node| node.list().iter().map(read_status).collect())
            .unwrap_or_default(),
    }
}

fn read_status(node: &Node) -> Result<Condition, Problem> {
    let allowed = Condition::COMMON - Condition::Flinch;
    let text = node.text()?;
    let names: Vec<String> = allowed.iter().map(|condition| condition.to_string()).collect();
    let found = allowed
        .iter()
        .find(|condition| Condition::find(text) == Some(*condition) || names::same(condition.adjective(), text));
    found.ok_or_else(|| names::unknown(&node.place, "status", text, names.iter().map(String::as_str)))
}
