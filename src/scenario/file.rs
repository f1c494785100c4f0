//! A scenario file can be read under its own rules or under a slate's.

use std::sync::Arc;

use super::sides::Reader;
use super::{BATTLES, Forbidden, Lineups, PlayLevel, SEEDS, Scenario, build, described};
use crate::error::{Findings, Place, Problem};
use crate::files::{Fields, Item, Location, Node, Source};
use crate::rules::{Changes, League, RuleSet};

#[rustfmt::skip]
const KEYS: [&str; 15] = [
    "name", "title", "rules", "battles", "seed", "play", "set", "format", "roster", "pairing", "a", "b", "c", "d", "tune",
];

#[derive(Clone, Debug)]
pub struct ScenarioFile {
    source: Arc<Source>,
    root: Node,
}

struct Heading {
    name: String,
    title: Option<String>,
    battles: Option<u64>,
    seed: Option<u64>,
    play: Option<PlayLevel>,
}

impl ScenarioFile {
    pub fn read(location: Location, named_at: &Place) -> Result<Self, Problem> {
        Self::parse(Source::read(location, named_at)?)
    }

    pub fn parse(source: Source) -> Result<Self, Problem> {
        let root = Node::parse(&source)?;
        if root.entries()?.iter().any(|entry| entry.key == "item") {
            return Err(source.place.problem("this is a slate, not a scenario").help("measure it with `asbsim vote`"));
        }
        Ok(Self { source: Arc::new(source), root })
    }

    /// Wraps a scenario that stands inside another file, as a slate's roster does.
    pub fn within(source: Arc<Source>, root: Node) -> Self {
        Self { source, root }
    }

    fn fields(&self, findings: &mut Findings) -> Option<Fields<'_>> {
        self.root.fields(&KEYS, findings)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.root.entries().ok()?.iter().find(|entry| entry.key == key)
    }

    pub fn has_described_roster(&self) -> bool {
        self.get("roster").is_some_and(described::is_description)
    }

    /// Lists the species that its roster describes under these rules, so that any other rules have the same.
    pub fn fix_roster(&mut self, league: &League, findings: &mut Findings) {
        let Item::Table(entries) = &mut self.root.item else { return };
        for roster in entries.iter_mut().filter(|it| it.key == "roster" && described::is_description(it)) {
            described::spelled_out(roster, league, findings).into_iter().for_each(|sets| *roster = sets);
        }
    }

    /// Loads the rule set that the file names, before its own `[set]`.
    pub fn rule_set(&self, findings: &mut Findings) -> Option<RuleSet> {
        let rules =
            self.fields(findings)?.require("rules").map_err(|problem| problem.help("add, say, rules = \"tcod\""));
        let rules = findings.keep(rules)?;
        RuleSet::load(findings.keep(rules.text())?, &self.source.location, &rules.place, findings)
    }

    pub fn changes(&self, findings: &mut Findings) -> Changes {
        let table = self.fields(findings).and_then(|fields| fields.get("set"));
        Changes::from_table(table, &self.source.location, findings)
    }

    pub fn place(&self) -> &Place {
        &self.source.place
    }

    /// Reads the scenario under its own rules, its `[set]` and then `flags`.
    pub fn load(&self, flags: &Changes, findings: &mut Findings) -> Option<Scenario> {
        self.load_with(flags, Forbidden::Refuse, findings)
    }

    pub fn load_with(&self, flags: &Changes, forbidden: Forbidden, findings: &mut Findings) -> Option<Scenario> {
        let changes = self.changes(findings);
        let Some(league) = self.rule_set(findings).and_then(|set| set.with(&changes).with(flags).finish(findings))
        else {
            // The heading's keys do not depend on the rules, so their faults can still be found.
            self.heading(self.fields(findings)?, findings);
            return None;
        };
        self.under(Arc::new(league), forbidden, findings).map(|scenario| scenario.without_banned(findings))
    }

    fn heading(&self, fields: Fields<'_>, findings: &mut Findings) -> Heading {
        let name = fields.read("name", findings, build::read_name);
        Heading {
            name: name.map_or(self.source.location.stem(), |name| name.to_string()),
            title: fields.read("title", findings, Node::text).map(str::to_owned),
            battles: fields.read("battles", findings, |node| node.count(&BATTLES)),
            seed: fields.read("seed", findings, |node| node.count(&SEEDS)),
            play: fields.read("play", findings, Node::choice),
        }
    }

    /// A roster keeps its banned species here, so that its matchups have the same numbers under any rules.
    pub fn under(&self, league: Arc<League>, forbidden: Forbidden, findings: &mut Findings) -> Option<Scenario> {
        let fields = self.fields(findings)?;
        let Heading { name, title, battles, seed, play } = self.heading(fields, findings);
        let mut reader =
            Reader { source: &self.source, league: &league, forbidden, findings, files: vec![self.source.clone()] };
        let lineups = reader.lineups(fields)?;
        let files = reader.files.into_iter().chain(league.set.sources()).collect();
        let scenario = Scenario { name, title, league, battles, seed, play, lineups, files };
        findings.keep(scenario.check_bans_leave_a_matchup()).map(|()| scenario)
    }
}

impl Scenario {
    /// Reads the round robin of a roster or a paste that no scenario file names. It may have a single set, and so no
    /// matchup.
    pub fn of_roster(source: Source, league: League, findings: &mut Findings) -> Option<Self> {
        let (source, league) = (Arc::new(source), Arc::new(league));
        let mut reader =
            Reader { source: &source, league: &league, forbidden: Forbidden::Refuse, findings, files: Vec::new() };
        let sets = reader.roster_sets(&source, 1, &source.place)?;
        let lineups = Lineups::RoundRobin(reader.roster_side(&sets, &[])?);
        let scenario = Self {
            name: source.location.stem(),
            title: None,
            league,
            battles: None,
            seed: None,
            play: None,
            lineups,
            files: vec![source],
        };
        Some(scenario.without_banned(findings))
    }
}
