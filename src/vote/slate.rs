//! A slate file lists proposals as rule changes, and the scenarios to measure them on.

use std::sync::Arc;

use super::outside::Outside;
use crate::error::{Findings, Place, Problem};
use crate::files::{Fields, Item as Value, Location, Node, Source, names};
use crate::ratio::Ratio;
use crate::rules::{Changes, RuleSet};
use crate::scenario::{self, Opponents, PlayLevel, ScenarioFile};

const KEYS: [&str; 12] =
    ["name", "title", "rules", "scenarios", "roster", "opponents", "margin", "battles", "seed", "play", "set", "item"];
const ITEM_KEYS: [&str; 9] = ["id", "title", "note", "yes", "no", "scenarios", "roster", "outside", "rarity_costs"];
const MAX_ITEMS: usize = 100;
const MAX_SCENARIOS: usize = 1000;
const USUAL_MARGIN: f64 = 0.01;
/// Results give this name to a roster that has no file.
const OWN_ROSTER: &str = "league";

#[derive(Clone, Debug)]
pub struct Item {
    pub id: String,
    pub title: String,
    pub note: Option<String>,
    pub place: Place,
    pub no: Changes,
    pub yes: Changes,
    /// The item's own scenarios are indices into the slate's inputs. With none, it takes the slate's.
    pub inputs: Vec<usize>,
    /// This is set for a proposal that has no effect inside a battle.
    pub(super) outside: Option<Outside>,
}

/// An input is a scenario file with its own `[set]`.
#[derive(Clone, Debug)]
pub struct Input {
    pub file: ScenarioFile,
    changes: Changes,
    /// A roster that stands in the slate itself has none.
    identity: Option<Location>,
    pub is_described: bool,
}

#[derive(Clone, Debug)]
pub struct Slate {
    pub name: String,
    pub title: Option<String>,
    pub source: Arc<Source>,
    base: RuleSet,
    /// These are laid over each scenario's `[set]`, in order: the slate's `[set]`, `--set`, and whatever a sweep
    /// varies.
    pub overrides: Vec<Changes>,
    /// The margin is a fraction of the score.
    pub margin: f64,
    pub battles: Option<u64>,
    pub seed: Option<u64>,
    pub play: Option<PlayLevel>,
    pub opponents: Option<Opponents>,
    pub inputs: Vec<Input>,
    /// These are the inputs of every item that names none.
    pub common_inputs: Vec<usize>,
    pub items: Vec<Item>,
    /// A sweep may well pass through the value that NO has.
    pub is_swept: bool,
}

/// This says what a sweep does to an item whose YES sets the varied key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnValue {
    /// The sweep's value takes its place, and NO stays.
    #[default]
    Replaced,
    Kept,
}

impl Slate {
    /// Returns whether a file's text is a slate's rather than a scenario's.
    pub fn is_one(source: &Source) -> bool {
        Node::parse(source)
            .is_ok_and(|root| root.entries().is_ok_and(|entries| entries.iter().any(|entry| entry.key == "item")))
    }

    pub fn read(source: Source, flags: &Changes, findings: &mut Findings) -> Option<Self> {
        let root = findings.keep(Node::parse(&source))?;
        if !Self::is_one(&source) {
            let help = "a slate lists proposals under [[item]]; a scenario is for `asbsim run`";
            findings.error(source.place.problem("this file has no `[[item]]`").help(help));
            return None;
        }
        let (fields, source) = (root.fields(&KEYS, findings)?, Arc::new(source));
        let rules = findings.keep(fields.require("rules"))?;
        let mut slate = Self {
            name: fields
                .read("name", findings, scenario::read_name)
                .map_or(source.location.stem(), |name| name.to_string()),
            title: fields.read("title", findings, Node::text).map(str::to_owned),
            base: RuleSet::load(findings.keep(rules.text())?, &source.location, &rules.place, findings)?,
            overrides: vec![Changes::from_table(fields.get("set"), &source.location, findings), flags.clone()],
            margin: fields.read("margin", findings, read_margin).unwrap_or(USUAL_MARGIN),
            battles: fields.read("battles", findings, |node| node.count(&scenario::BATTLES)),
            seed: fields.read("seed", findings, |node| node.count(&scenario::SEEDS)),
            play: fields.read("play", findings, Node::choice),
            opponents: fields.read("opponents", findings, read_opponents),
            source,
            inputs: Vec::new(),
            common_inputs: Vec::new(),
            items: Vec::new(),
            is_swept: false,
        };
        slate.common_inputs = slate.read_inputs(fields, findings);
        slate.read_items(fields.get("item")?, findings);
        Some(slate)
    }

    /// Returns the rules for one input, or for none, with some items' sides. A later change wins.
    pub fn rule_set(&self, input: Option<usize>, sides: &[&Changes]) -> RuleSet {
        let own = input.map(|input| &self.inputs[input].changes);
        own.into_iter()
            .chain(&self.overrides)
            .chain(sides.iter().copied())
            .fold(self.base.clone(), |set, changes| set.with(changes))
    }

    /// Takes a sweep's value. An item that has none of its own gets it under NO and YES alike.
    pub fn vary(&mut self, change: &Changes, own_value: OwnValue) {
        let replace = |item: &mut Item| own_value == OwnValue::Replaced && item.yes.replace(change);
        let are_replaced: Vec<bool> = self.items.iter_mut().map(replace).collect();
        self.is_swept = true;
        if !are_replaced.contains(&true) {
            return self.overrides.push(change.clone());
        }
        for (item, _) in self.items.iter_mut().zip(are_replaced).filter(|(_, is_replaced)| !is_replaced) {
            (item.no, item.yes) =
                (change.clone().followed_by(item.no.clone()), change.clone().followed_by(item.yes.clone()));
        }
    }

    /// Keeps the items with these ids, or all if there are none.
    pub fn keep_items(&mut self, ids: &[String], findings: &mut Findings) {
        ids.iter().for_each(|id| _ = findings.keep(self.find_item(id, &Place::named("--item"))));
        self.items.retain(|item| ids.is_empty() || ids.contains(&item.id));
    }

    pub fn inputs_of<'a>(&'a self, item: &'a Item) -> &'a [usize] {
        if item.inputs.is_empty() { &self.common_inputs } else { &item.inputs }
    }

    pub fn find_item(&self, id: &str, place: &Place) -> Result<usize, Problem> {
        let unknown = || names::unknown(place, "item", id, self.items.iter().map(|item| item.id.as_str()));
        self.items.iter().position(|item| item.id == id).ok_or_else(unknown)
    }

    fn read_items(&mut self, list: &Node, findings: &mut Findings) {
        if !(1..=MAX_ITEMS).contains(&list.list().len()) {
            return findings.error(list.place.problem(format!("a slate has 1 to {MAX_ITEMS} items")));
        }
        for node in list.list() {
            let Some(item) = node.fields(&ITEM_KEYS, findings).and_then(|fields| self.read_item(fields, findings))
            else {
                continue;
            };
            if self.items.iter().any(|other| names::same(&other.id, &item.id)) {
                findings.error(item.place.problem(format!("two items have the id `{}`", item.id)));
            }
            // After another error, the scenarios may be missing only because they could not be read.
            if self.inputs_of(&item).is_empty() && findings.error_count() == 0 {
                findings.error(
                    item.place
                        .problem("there is nothing to measure this item on")
                        .help("give the slate `scenarios` or a `roster`"),
                );
            }
            self.items.push(item);
        }
    }

    fn read_item(&mut self, fields: Fields<'_>, findings: &mut Findings) -> Option<Item> {
        let id = findings.keep(fields.require("id").and_then(scenario::read_name));
        let outside = Outside::read(fields, findings);
        match (&outside, fields.get("yes").or(fields.get("no"))) {
            (Some(_), Some(side)) => {
                findings.error(side.place.problem("an item changes rule values or things outside battle, not both"))
            }
            (None, _) => drop(findings.keep(fields.require("yes"))),
            (Some(_), None) => {}
        }
        let [no, yes] =
            ["no", "yes"].map(|side| Changes::from_table(fields.get(side), &self.source.location, findings));
        let [title, note] = ["title", "note"].map(|key| fields.read(key, findings, Node::text).map(str::to_owned));
        let (inputs, id) = (self.read_inputs(fields, findings), id?.to_string());
        Some(Item {
            title: title.unwrap_or(id.clone()),
            id,
            note,
            place: fields.place().clone(),
            no,
            yes,
            inputs,
            outside,
        })
    }

    fn read_inputs(&mut self, fields: Fields<'_>, findings: &mut Findings) -> Vec<usize> {
        let mut inputs = Vec::new();
        for node in fields
            .get("roster")
            .into_iter()
            .chain(fields.get("scenarios").map(Node::list).unwrap_or_default().iter().take(MAX_SCENARIOS + 1))
        {
            let input = self.add_input(node, findings);
            if input.is_some_and(|input| inputs.contains(&input)) {
                findings.error(node.place.problem("this scenario is listed twice"));
            }
            inputs.extend(input);
        }
        if let Some(list) = fields.get("scenarios").filter(|list| list.list().len() > MAX_SCENARIOS) {
            findings.error(list.place.problem(format!("`scenarios` may list at most {MAX_SCENARIOS} files")));
        }
        inputs
    }

    /// A file that several items name is read, and its baseline played, once.
    fn add_input(&mut self, node: &Node, findings: &mut Findings) -> Option<usize> {
        if node.key == "roster" && matches!(node.item, Value::Table(_) | Value::List(_)) {
            return Some(self.push_input(self.round_robin(OWN_ROSTER, node), None, findings));
        }
        let name = findings.keep(node.text())?;
        findings.keep(self.source.location.check_bare_name(name, &node.place))?;
        let location = self.source.location.beside(name);
        let identity = Some(location.identity());
        if let Some(known) = self.inputs.iter().position(|input| input.identity == identity) {
            return Some(known);
        }
        let file = if node.key == "roster" {
            self.round_robin(&location.stem(), node)
        } else {
            let file = findings.keep(ScenarioFile::read(location, &node.place))?;
            self.warn_of_other_rules(&file, findings);
            file
        };
        Some(self.push_input(file, identity, findings))
    }

    fn round_robin(&self, name: &str, roster: &Node) -> ScenarioFile {
        let entries = vec![Node::of_text("name", &roster.place, name), roster.clone()];
        ScenarioFile::within(self.source.clone(), Node::new("", &self.source.place, Value::Table(entries)))
    }

    /// A described roster has the species of the rules as they stand, under NO and YES alike.
    fn push_input(&mut self, file: ScenarioFile, identity: Option<Location>, findings: &mut Findings) -> usize {
        let (index, is_described) = (self.inputs.len(), file.has_described_roster());
        self.inputs.push(Input { changes: file.changes(findings), file, identity, is_described });
        if let Some(league) = is_described.then(|| self.rule_set(Some(index), &[]).finish(findings)).flatten() {
            self.inputs[index].file.fix_roster(&league, findings);
        }
        index
    }

    fn warn_of_other_rules(&self, file: &ScenarioFile, findings: &mut Findings) {
        if let Some(own) = file.rule_set(findings).filter(|own| own.differences(&self.base).next().is_some()) {
            let message =
                format!("{} was written for {}, and is played here under {}", file.place(), own.id, self.base.id);
            findings.warn(self.source.place.problem(message));
        }
    }
}

fn read_margin(node: &Node) -> Result<f64, Problem> {
    let points = node.number().ok().filter(|points| (Ratio::new(1, 100)..=50.into()).contains(points));
    points.map(|points| points.to_f64() / 100.0).ok_or_else(|| node.must_be("from 0.01 to 50 points of score"))
}

fn read_opponents(node: &Node) -> Result<Opponents, Problem> {
    let (Value::Number(text) | Value::Text(text)) = &node.item else { return Err(node.must_be("a number or \"all\"")) };
    text.parse().map_err(|cause| node.place.problem(format!("`opponents`: {cause}")))
}
