//! Guidelines are what a league says that its statuses should come to, in the `[guidelines]` table of a rule file.

use enumset::enum_set;
use strum::EnumCount;

use crate::dex::{Condition, Conditions};
use crate::error::{Findings, Problem};
use crate::files::names::{self, Named, named_enum};
use crate::files::{Fields, Item, Node};
use crate::ratio::Ratio;

const KEYS: [&str; 7] = ["about", "status", "source", "measure", "damage", "min", "max"];
const MAX_GUIDELINES: usize = 100;
/// This is the one entry of the table that is not a guideline.
const HITS: &str = "hits";

named_enum! {
    /// The level of damage is how hard the foe hits between the holder's turns.
    pub enum Damage { None, Light, Medium, Heavy }
}

named_enum! {
    /// An infliction is what brought on a status. A secondary effect under `status.strong_chance` is weak.
    pub enum Infliction { Strong, Weak }
}

named_enum! {
    /// A measure is a mean over every fall of the dice. `docs/exact.md` defines each.
    pub enum Measure { Turns, TurnsLost, FirstChance, Recovery, RoundDamage }
}

impl Measure {
    pub fn statuses(self) -> Conditions {
        match self {
            Self::RoundDamage => enum_set!(Condition::Burn | Condition::Poison | Condition::Toxic),
            _ => Condition::GATES - Condition::Flinch,
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::TurnsLost => "turns lost",
            Self::FirstChance => "percent",
            Self::Recovery => "points a round",
            Self::RoundDamage => "damage a round",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Guideline {
    pub id: String,
    pub about: String,
    /// The owner is the rule set that last wrote any of the guideline.
    pub owner: String,
    pub status: Condition,
    pub source: Infliction,
    pub measure: Measure,
    /// The guideline must hold under each of these.
    pub damage: Vec<Damage>,
    pub min: Option<Ratio>,
    pub max: Option<Ratio>,
    /// The table is kept as written, so that a file which extends this one can change a part.
    written: Node,
}

#[derive(Clone, Debug)]
pub struct Guidelines {
    pub list: Vec<Guideline>,
    hits: [u16; Damage::COUNT],
}

impl Default for Guidelines {
    fn default() -> Self {
        Self { list: Vec::new(), hits: [0, 8, 13, 18] }
    }
}

fn is_none(node: &Node) -> bool {
    matches!(&node.item, Item::Text(text) if names::same(text, "none"))
}

impl Guidelines {
    /// Returns the damage of one hit.
    pub fn hit(&self, damage: Damage) -> u16 {
        self.hits[damage as usize]
    }

    /// Lays a file's table over what it inherits. `"none"` drops one guideline, or all.
    pub(super) fn amend(&mut self, table: &Node, owner: &str, findings: &mut Findings) {
        if is_none(table) {
            return self.list.clear();
        }
        let entries = table
            .entries()
            .map_err(|_| table.must_be("a table of named guidelines, as in [guidelines.sleep-length], or \"none\""));
        let entries = findings.keep(entries).unwrap_or_default();
        if entries.len() > MAX_GUIDELINES {
            return findings.error(table.place.problem(format!("a file has at most {MAX_GUIDELINES} guidelines")));
        }
        for entry in entries {
            let inherited = self.list.iter().position(|guideline| names::same(&guideline.id, &entry.key));
            match inherited {
                _ if entry.key == HITS => self.read_hits(entry, findings),
                Some(index) if is_none(entry) => drop(self.list.remove(index)),
                None if is_none(entry) => {
                    findings.error(names::unknown(&entry.place, "guideline", &entry.key, self.ids()))
                }
                Some(index) => {
                    let earlier: Vec<&Node> = self.list[index].written.entries().unwrap_or_default().iter().collect();
                    let amended = Guideline::read(entry.with_defaults(&earlier), owner, findings);
                    amended.into_iter().for_each(|amended| self.list[index] = amended);
                }
                None => self.add(entry, owner, findings),
            }
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|guideline| guideline.id.as_str())
    }

    /// An incomplete guideline with a name like an inherited one's was meant as a change to that.
    fn add(&mut self, entry: &Node, owner: &str, findings: &mut Findings) {
        let is_incomplete = entry.entries().is_ok_and(|fields| fields.iter().all(|field| field.key != "status"));
        if is_incomplete && names::close(&entry.key, self.ids()).is_some() {
            return findings.error(names::unknown(&entry.place, "guideline", &entry.key, self.ids()));
        }
        self.list.extend(Guideline::read(entry.clone(), owner, findings));
    }

    fn read_hits(&mut self, table: &Node, findings: &mut Findings) {
        let names = &<Damage as strum::VariantNames>::VARIANTS[1..];
        let Some(fields) = table.fields(names, findings) else { return };
        for (name, hit) in names.iter().zip(&mut self.hits[1..]) {
            *hit = fields.read(name, findings, |node| node.whole(1..=5000)).unwrap_or(*hit);
        }
        if !self.hits.is_sorted_by(|lighter, heavier| lighter < heavier) {
            let [_, light, medium, heavy] = self.hits;
            findings.error(
                table
                    .place
                    .problem(format!("`hits` must rise from light to heavy, and are {light}, {medium} and {heavy}")),
            );
        }
    }
}

impl Guideline {
    fn read(written: Node, owner: &str, findings: &mut Findings) -> Option<Self> {
        let errors = findings.error_count();
        let fields = written.fields(&KEYS, findings)?;
        let measure = findings.keep(fields.require("measure").and_then(Node::choice::<Measure>));
        let status = findings.keep(fields.require("status").and_then(|node| read_status(node, measure)));
        let source = fields.read("source", findings, Node::choice).unwrap_or(Infliction::Strong);
        let damage = fields.read("damage", findings, read_damage).unwrap_or(vec![Damage::None]);
        let about = fields.read("about", findings, Node::text).unwrap_or_default().to_owned();
        let (min, max) = findings.keep(read_range(fields))?;
        let (id, owner) = (written.key.clone(), owner.to_owned());
        let guideline =
            Self { id, about, owner, status: status?, source, measure: measure?, damage, min, max, written };
        (findings.error_count() == errors).then_some(guideline)
    }

    /// Puts the bounds in words, such as `3 to 4` or `at most 4`.
    pub fn range(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => min.to_string(),
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or(Ratio::ZERO)),
        }
    }
}

fn read_status(node: &Node, measure: Option<Measure>) -> Result<Condition, Problem> {
    let spelled = |statuses: Conditions| statuses.iter().map(|status| status.to_string()).collect::<Vec<_>>();
    let (text, measured) = (node.text()?, Measure::every().flat_map(Measure::statuses).collect::<Conditions>());
    let status = Condition::find(text).filter(|&status| measured.contains(status));
    let status = status
        .ok_or_else(|| names::unknown(&node.place, "status", text, spelled(measured).iter().map(String::as_str)))?;
    match measure.filter(|measure| !measure.statuses().contains(status)) {
        Some(measure) => {
            let problem = node.place.problem(format!("`{measure}` is not a measure of {status}"));
            Err(problem.help(format!("it measures {}", spelled(measure.statuses()).join(", "))))
        }
        None => Ok(status),
    }
}

fn read_damage(node: &Node) -> Result<Vec<Damage>, Problem> {
    let mut levels = node.list().iter().map(Node::choice).collect::<Result<Vec<Damage>, _>>()?;
    levels.sort();
    levels.dedup();
    if levels.is_empty() {
        return Err(node.place.problem("`damage` needs at least one of none, light, medium and heavy"));
    }
    Ok(levels)
}

fn read_range(fields: Fields<'_>) -> Result<(Option<Ratio>, Option<Ratio>), Problem> {
    let bound = |key| {
        let node = fields.get(key).filter(|node| !is_none(node));
        let read = |node: &Node| {
            node.number()
                .and_then(|number| if number < Ratio::ZERO { Err(node.must_be("0 or more")) } else { Ok(number) })
        };
        node.map(read).transpose()
    };
    match (bound("min")?, bound("max")?) {
        (None, None) => Err(fields.place().problem("a guideline needs `min`, `max` or both")),
        (Some(min), Some(max)) if min > max => {
            Err(fields.place().problem(format!("`min` is {min}, which is above `max`, {max}")))
        }
        range => Ok(range),
    }
}
