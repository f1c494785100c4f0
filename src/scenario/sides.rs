//! This module reads the sides or the roster of a scenario file.

use std::sync::Arc;

use super::build::{self, Build};
use super::lineup::{Format, Lineups, MAX_TEAM, Pairing, SIDE_KEYS, Side};
use super::policy::{Context, Play};
use super::{Forbidden, described, paste, roster};
use crate::error::{Findings, Place};
use crate::files::names::{Name, named_enum};
use crate::files::{Fields, Item, Node, Source};
use crate::rules::League;

const TEAM_KEYS: [&str; 3] = ["team", "paste", "replacement"];

named_enum! {
    enum RosterPairing { RoundRobin, Mirror }
}

/// A reader reads the Pokémon of one scenario file.
pub struct Reader<'a> {
    pub source: &'a Source,
    pub league: &'a League,
    pub forbidden: Forbidden,
    pub findings: &'a mut Findings,
    /// These are the pastes and rosters that were read.
    pub files: Vec<Arc<Source>>,
}

/// A draft keeps a set with the table that it came from, until its orders are read.
struct Draft {
    build: Build,
    table: Node,
    trainer: usize,
}

impl Reader<'_> {
    pub fn lineups(&mut self, fields: Fields<'_>) -> Option<Lineups> {
        match fields.get("roster") {
            Some(roster) => self.roster(roster, fields),
            None => {
                if let Some(node) = fields.get("pairing") {
                    self.findings.error(node.place.problem("`pairing` goes with `roster`"));
                }
                self.sides(fields).map(Lineups::One)
            }
        }
    }

    fn sides(&mut self, fields: Fields<'_>) -> Option<Pairing> {
        let format: Format =
            fields.get("format").map_or(Some(Format::Singles), |node| self.findings.keep(node.choice()))?;
        let tables = self.side_tables(fields, format)?;
        let drafts = tables.iter().enumerate().flat_map(|(trainer, side)| self.team(*side, trainer, format)).collect();
        let builds = self.with_orders(drafts, format)?;
        builds.iter().for_each(|(_, build)| _ = self.findings.keep(build.check_species()));
        let mut sides: Vec<Side> = Vec::new();
        for (trainer, table) in tables.iter().enumerate() {
            let team: Vec<_> =
                builds.iter().filter(|(owner, _)| *owner == trainer).map(|(_, build)| build.clone()).collect();
            let members = Name::new(&team.iter().map(|build| build.label.as_str()).collect::<Vec<_>>().join(" / "));
            let label =
                table.read("name", self.findings, build::read_name).filter(|_| team.len() > 1).unwrap_or(members);
            if sides.iter().any(|side| side.label == label) {
                self.findings.error(table.place().problem(format!("two sides are named {label}")));
            }
            sides.push(Side { label, team, replacement: table.read("replacement", self.findings, Node::choice) });
        }
        Some(Pairing { format, sides })
    }

    fn side_tables<'f>(&mut self, fields: Fields<'f>, format: Format) -> Option<Vec<Fields<'f>>> {
        let given = SIDE_KEYS.iter().rposition(|key| fields.get(key).is_some()).map_or(0, |last| last + 1);
        let (least, most) = format.trainers().into_inner();
        if let Some(extra) = SIDE_KEYS[most..].iter().find_map(|key| fields.get(key)) {
            let problem = extra.place.problem(format!("a {format} battle has {most} sides"));
            self.findings.error(problem.help("set `format` to \"tag\" or \"melee\" for more"));
        }
        let known = [&build::KEYS[..], &TEAM_KEYS].concat();
        let mut side = |key: &&str| self.findings.keep(fields.require(key))?.fields(&known, self.findings);
        SIDE_KEYS[..given.clamp(least, most)].iter().map(&mut side).collect::<Vec<_>>().into_iter().collect()
    }

    /// Returns a draft for each member, with `None` for whatever could not be read.
    fn team(&mut self, side: Fields<'_>, trainer: usize, format: Format) -> Vec<Option<Draft>> {
        let Some(members) = self.members(side, trainer, format) else { return vec![None] };
        // What stands on the side holds for each of its Pokémon, unless that one says otherwise.
        let shared = |key: &&str| *key != "name" || members.len() == 1;
        let shared: Vec<&Node> = build::KEYS.iter().copied().filter(shared).filter_map(|key| side.get(key)).collect();
        members.iter().map(|member| self.draft(member.with_defaults(&shared), trainer)).collect()
    }

    fn members(&mut self, side: Fields<'_>, trainer: usize, format: Format) -> Option<Vec<Node>> {
        let members = match (side.get("team"), side.get("paste")) {
            (Some(_), Some(paste)) => return self.fail(&paste.place, "give `team` or `paste`, not both"),
            (Some(team), None) => team.list().to_vec(),
            (None, Some(path)) => paste::read_team(&*self.file(path)?, self.league, self.findings),
            (None, None) => vec![Node {
                key: SIDE_KEYS[trainer].to_owned(),
                place: side.place().clone(),
                item: Item::Table(Vec::new()),
            }],
        };
        let least = format.slots_per_trainer();
        if !(least..=MAX_TEAM).contains(&members.len()) {
            return self.fail(
                side.place(),
                &format!("a {format} side has {least} to {MAX_TEAM} Pokémon, not {}", members.len()),
            );
        }
        Some(members)
    }

    fn draft(&mut self, table: Node, trainer: usize) -> Option<Draft> {
        if self.findings.has_had_enough() {
            return None;
        }
        let build = Build::read(table.fields(&build::KEYS, self.findings)?, self.league, self.findings)?;
        Some(Draft { build, table, trainer })
    }

    fn roster(&mut self, path: &Node, fields: Fields<'_>) -> Option<Lineups> {
        let pairing = fields.read("pairing", self.findings, Node::choice).unwrap_or(RosterPairing::RoundRobin);
        let (unused, least) = match pairing {
            RosterPairing::RoundRobin => (&["a", "b", "c", "d", "format"][..], 2),
            RosterPairing::Mirror => (&["c", "d", "format"][..], 1),
        };
        for node in unused.iter().filter_map(|key| fields.get(key)) {
            self.findings.error(node.place.problem(format!("`{}` does not go with a {pairing} `roster`", node.key)));
        }
        let sets = self.sets_of(path, least)?;
        if pairing == RosterPairing::RoundRobin {
            return self.roster_side(&sets, &[]).map(Lineups::RoundRobin);
        }
        let [a, b] = ["a", "b"].map(|key| {
            let policy = fields.get(key).and_then(|side| side.fields(&["policy"], self.findings)?.get("policy"));
            let label = move |build: Arc<Build>| {
                Arc::new(Build { label: Name::new(&format!("{} ({key})", build.label)), ..Build::clone(&build) })
            };
            Some(self.roster_side(&sets, policy.as_slice())?.into_iter().map(label))
        });
        Some(Lineups::Mirrors(a?.zip(b?).map(Into::into).collect()))
    }

    /// A roster is a file's path, a description, or a list of sets.
    fn sets_of(&mut self, roster: &Node, least: usize) -> Option<Vec<Node>> {
        let errors = self.findings.error_count();
        let sets = match &roster.item {
            Item::Table(_) => described::spelled_out(roster, self.league, self.findings)?.list().to_vec(),
            Item::List(sets) => sets.clone(),
            _ => return self.file(roster).and_then(|source| self.roster_sets(&source, least, &roster.place)),
        };
        self.counted(sets, least, &roster.place, errors)
    }

    pub fn roster_sets(&mut self, source: &Source, least: usize, named_at: &Place) -> Option<Vec<Node>> {
        let errors = self.findings.error_count();
        let sets = roster::read(source, self.league, self.findings)?;
        self.counted(sets, least, named_at, errors)
    }

    /// There were so many `errors` before the sets were read.
    fn counted(&mut self, sets: Vec<Node>, least: usize, named_at: &Place, errors: usize) -> Option<Vec<Node>> {
        let (found, most) = (sets.len(), roster::MAX_SETS);
        if found > most {
            return self.fail(named_at, &format!("this roster has over {most} sets, and needs {least} to {most}"));
        }
        // After an error, sets may be missing only because they could not be read.
        if found < least && self.findings.error_count() == errors {
            self.findings.error(named_at.problem(format!("this roster has {found} sets, and needs {least} to {most}")));
        }
        Some(sets).filter(|sets| !sets.is_empty())
    }

    pub fn roster_side(&mut self, sets: &[Node], shared: &[&Node]) -> Option<Vec<Arc<Build>>> {
        let mut drafts: Vec<_> =
            sets.iter().enumerate().map(|(index, set)| self.draft(set.with_defaults(shared), index)).collect();
        number_duplicate_labels(drafts.iter_mut().flatten());
        Some(self.with_orders(drafts, Format::Singles)?.into_iter().map(|(_, build)| build).collect())
    }

    /// Makes the labels unique and then reads the orders, which may use them. One unread set hides no other's faults.
    fn with_orders(&mut self, drafts: Vec<Option<Draft>>, format: Format) -> Option<Vec<(usize, Arc<Build>)>> {
        let wanted = drafts.len();
        let mut drafts: Vec<Draft> = drafts.into_iter().flatten().collect();
        let labels: Vec<(Name, usize)> =
            drafts.iter().map(|draft| (draft.build.label.clone(), draft.trainer)).collect();
        for draft in &mut drafts {
            if labels.iter().any(|(label, trainer)| *label == draft.build.label && *trainer != draft.trainer) {
                draft.build.label = Name::new(&format!("{} ({})", draft.build.label, SIDE_KEYS[draft.trainer]));
            }
        }
        number_duplicate_labels(&mut drafts);
        let cast: Vec<_> = drafts.iter().map(|draft| (draft.trainer, &draft.build)).collect();
        let mut builds = Vec::new();
        for draft in &drafts {
            let context = Context {
                league: self.league,
                format,
                forbidden: self.forbidden,
                user: &draft.build,
                trainer: draft.trainer,
                cast: &cast,
            };
            let play = draft
                .table
                .fields(&build::KEYS, self.findings)
                .map(|fields| Play::read(fields, &context, self.findings));
            // Orders are read first, so that one for a banned move is told so.
            let build = Build { play: play.unwrap_or_default(), ..draft.build.clone() }.under_bans(self.league);
            builds.push((draft.trainer, Arc::new(build)));
        }
        (builds.len() == wanted).then_some(builds)
    }

    fn file(&mut self, path: &Node) -> Option<Arc<Source>> {
        let source = path.text().and_then(|relative| Source::read(self.source.location.beside(relative), &path.place));
        self.files.push(Arc::new(self.findings.keep(source)?));
        self.files.last().cloned()
    }

    fn fail<T>(&mut self, place: &Place, message: &str) -> Option<T> {
        self.findings.error(place.problem(message));
        None
    }
}

/// The second Gengar becomes `Gengar #2`.
fn number_duplicate_labels<'a>(drafts: impl IntoIterator<Item = &'a mut Draft>) {
    let mut taken = std::collections::HashSet::new();
    for build in drafts.into_iter().map(|draft| &mut draft.build) {
        let numbered = (2..).map(|number| Name::new(&format!("{} #{number}", build.label)));
        let free = std::iter::once(build.label.clone()).chain(numbered).find(|label| taken.insert(label.id()));
        build.label = free.unwrap_or(build.label.clone());
    }
}
