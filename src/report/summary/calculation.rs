//! A calculation is one use of a move, worked step by step by the formulas that battles use.

use serde_json::{Value, json};

use crate::dex::CostClass;
use crate::expression::{Operation, Step};
use crate::matchup::formula::{Crits, DamageRolls, Use, Working};
use crate::ratio::Ratio;
use crate::report::document::{Block, Table};
use crate::report::text::paragraph;

const CRIT_HEADING: &str = "With a critical hit";

pub struct Calculation {
    /// The names are those of the attacker, the move and the defender.
    names: [String; 3],
    rules: String,
    hits: u8,
    /// This is `None` for a move that deals no damage.
    damage: Option<Traced>,
    crit_damage: Option<Traced>,
    /// Where a die gives the damage, this is its highest figure.
    most_damage: Option<u16>,
    energy: Option<Traced>,
    hit_chance: f64,
    crit_chance: f64,
    notes: Vec<String>,
}

struct Traced {
    result: u16,
    working: Working,
}

impl Traced {
    fn by(formula: impl FnOnce(&mut Working) -> u16) -> Self {
        let mut working = Working::default();
        Self { result: formula(&mut working), working }
    }

    /// Lists the formula and its terms. A line never breaks between a term and its value.
    fn formula(&self) -> impl Iterator<Item = String> {
        let Working { formula, terms, .. } = &self.working;
        let terms: Vec<String> = terms.iter().map(|(term, value)| format!("{term}\u{a0}{}", decimal(*value))).collect();
        let terms = (!terms.is_empty()).then(|| format!("where {}", terms.join(", ")));
        formula.clone().into_iter().chain(terms)
    }

    fn blocks(&self, heading: &str) -> Vec<Block> {
        let row = |step: &Step| vec![step.label.replace('_', " "), operation(step), decimal(step.value)];
        let steps = Table::new(&["Step", ">Change", ">So far"], self.working.steps.iter().map(row)).block();
        let formula: Vec<Block> = self.formula().filter(|_| heading != CRIT_HEADING).map(Block::Note).collect();
        let formula =
            (!formula.is_empty()).then(|| Block::Fold(format!("The formula for {}", heading.to_lowercase()), formula));
        [Block::Subheading(format!("{heading}: {}", self.result))].into_iter().chain(steps).chain(formula).collect()
    }

    /// A crit goes by the formula that has just been shown.
    fn text(&self, with_formula: bool) -> String {
        let heading = self.formula().filter(|_| with_formula).map(|line| paragraph(&line, "    "));
        let step = |step: &Step| format!("    {:<38}{:>10}{:>12}\n", step.label, operation(step), decimal(step.value));
        heading.map(|lines| lines.replace('\u{a0}', " ")).chain(self.working.steps.iter().map(step)).collect()
    }
}

impl Calculation {
    pub fn new(names: [String; 3], now: &Use<'_>, hits: u8, incoming: Option<u16>) -> Self {
        let (rules, odds, plain) = (&now.league.rules, now.odds(), DamageRolls::plain(hits));
        let damage = |blow| now.data.is_attack().then(|| Traced::by(|steps| now.traced_damage(blow, Some(steps))));
        let mut energy = rules.uses_energy().then(|| Traced::by(|steps| now.traced_energy(hits, Some(steps))));
        let is_guard = !now.data.is_attack() && matches!(now.data.cost_class(), CostClass::Protect | CostClass::Endure);
        if let (Some(energy), Some(stopped)) = (energy.as_mut().filter(|_| is_guard), incoming) {
            let extra = rules.costs.for_stopping(stopped.into());
            energy.result = energy.result.saturating_add(extra as u16);
            energy.working.steps.push(Step {
                label: "the damage stopped".to_owned(),
                operation: Operation::Add(extra.into()),
                value: energy.result.into(),
            });
        }
        Self {
            names,
            rules: now.league.set.id.clone(),
            hits,
            damage: damage(plain),
            crit_damage: damage(DamageRolls { crits: Crits::first(1), ..plain }),
            most_damage: (now.data.is_attack() && now.needs_floor_roll(plain))
                .then(|| now.damage(DamageRolls { floor_roll: rules.d20.floor_die, ..plain })),
            energy,
            hit_chance: odds.accuracy.to_f64(),
            crit_chance: now.crit_of(&odds).to_f64(),
            notes: notes(now, hits, is_guard && incoming.is_none()),
        }
    }

    fn shown_damage(&self) -> String {
        let least = self.damage.as_ref().map_or(0, |worked| worked.result);
        self.most_damage.map_or(least.to_string(), |most| format!("{least} to {most}"))
    }

    pub fn in_brief(&self) -> String {
        let damage = self.damage.as_ref().map(|_| format!("{} damage", self.shown_damage()));
        let crit = self.crit_damage.as_ref().map(|it| format!("{} with a crit", it.result));
        let energy = self.energy.as_ref().map(|it| format!("{} energy", it.result));
        [damage, crit, energy].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn title(&self) -> String {
        let [attacker, name, defender] = &self.names;
        format!("{attacker}'s {name} against {defender}")
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, &Traced)> {
        let sections = [("Damage", &self.damage), (CRIT_HEADING, &self.crit_damage), ("Energy", &self.energy)];
        sections.into_iter().filter_map(|(heading, worked)| Some((heading, worked.as_ref()?)))
    }

    fn worked_text(&self) -> String {
        let mut text = format!("\nUnder {}\n", self.rules);
        for (heading, worked) in self.sections() {
            text += &format!("  {heading}: {}\n", worked.result);
            text += &worked.text(heading != CRIT_HEADING);
        }
        text + &self.notes.iter().map(|note| paragraph(note, "  ")).collect::<String>()
    }

    fn json(&self) -> Value {
        let result = |worked: &Option<Traced>| worked.as_ref().map_or(0, |worked| worked.result);
        let step =
            |step: &Step| json!({ "step": step.label, "operation": operation(step), "value": step.value.to_f64() });
        let steps =
            |worked: &Option<Traced>| worked.iter().flat_map(|it| &it.working.steps).map(step).collect::<Value>();
        let formula = |worked: &Option<Traced>| worked.as_ref().and_then(|it| it.working.formula.clone());
        let terms = |worked: &Option<Traced>| {
            let terms = worked.iter().flat_map(|it| &it.working.terms);
            terms.map(|(term, value)| (term.to_string(), value.to_f64())).collect::<Value>()
        };
        json!({
            "rules": self.rules, "attacker": self.names[0], "move": self.names[1], "defender": self.names[2], "hits": self.hits,
            "damage": result(&self.damage), "damage_max": self.most_damage.unwrap_or(result(&self.damage)),
            "crit_damage": result(&self.crit_damage), "energy": result(&self.energy),
            "hit_chance": (self.hit_chance * 1e6).round() / 1e6, "crit_chance": (self.crit_chance * 1e6).round() / 1e6,
            "damage_steps": steps(&self.damage), "crit_steps": steps(&self.crit_damage), "energy_steps": steps(&self.energy),
            "damage_formula": formula(&self.damage), "damage_terms": terms(&self.damage),
            "energy_formula": formula(&self.energy), "energy_terms": terms(&self.energy), "notes": self.notes,
        })
    }
}

fn notes(now: &Use<'_>, hits: u8, is_idle_guard: bool) -> Vec<String> {
    let rules = &now.league.rules;
    let has_upkeep = !now.data.is_attack()
        && now.data.cost_class() == CostClass::Upkeep
        && rules.screens.upkeep > 0
        && rules.uses_energy();
    let notes = [
        (
            hits > 1,
            format!("This is for {hits} hits{}.", if now.crits_per_hit() { ", one of them critical" } else { "" }),
        ),
        (
            now.data.is_attack() && now.needs_floor_roll(DamageRolls::plain(hits)),
            format!("The steps take the d{} to show 1.", rules.d20.floor_die),
        ),
        (
            !now.is_possible(),
            "As things stand the move fails; see --incoming, --health and --defender-status.".to_owned(),
        ),
        (
            is_idle_guard && rules.uses_energy(),
            format!("It also costs {} of the damage stopped; see --incoming.", rules.costs.protect_share),
        ),
        (has_upkeep, format!("It also costs {} for each action that it lasts.", rules.screens.upkeep)),
        (now.terms.spends_action, "It takes two actions.".to_owned()),
        (rules.damage_cap.is_some(), "The damage cap is not applied here.".to_owned()),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}

/// Thirds are shown as decimals, as a referee would write them.
fn decimal(value: Ratio) -> String {
    Some(value.to_string())
        .filter(|exact| !exact.contains('/'))
        .unwrap_or_else(|| format!("{:.3}…", (value.to_f64() * 1e3).trunc() / 1e3))
}

fn operation(step: &Step) -> String {
    match step.operation {
        Operation::Set => String::new(),
        Operation::Add(amount) if amount < Ratio::ZERO => format!("- {}", -amount),
        Operation::Add(amount) => format!("+ {amount}"),
        Operation::Times(factor) => format!("× {factor}"),
    }
}

fn summary(calculations: &[Calculation]) -> Table {
    let row = |calculation: &Calculation| {
        let result =
            |worked: &Option<Traced>| worked.as_ref().map(|worked| worked.result.to_string()).unwrap_or_default();
        let chance = |chance: f64| format!("{}%", (chance * 1e4).round() / 100.0);
        let of_attack = |text: String| calculation.damage.as_ref().map(|_| text).unwrap_or_default();
        let (damage, crit_chance) = (of_attack(calculation.shown_damage()), of_attack(chance(calculation.crit_chance)));
        vec![
            calculation.rules.clone(),
            damage,
            result(&calculation.crit_damage),
            result(&calculation.energy),
            chance(calculation.hit_chance),
            crit_chance,
        ]
    };
    let headings = ["Rules", ">Damage", ">Crit damage", ">Energy", ">Hit chance", ">Crit chance"];
    Table::new(&headings, calculations.iter().map(row))
}

pub fn as_text(calculations: &[Calculation]) -> String {
    let worked: String = calculations.iter().map(Calculation::worked_text).collect();
    format!("{}\n\n{}{worked}", calculations[0].title(), summary(calculations).for_terminal())
}

pub fn as_blocks(calculation: &Calculation) -> Vec<Block> {
    let summary = summary(std::slice::from_ref(calculation)).block();
    let head = [Block::Subheading(calculation.title())].into_iter().chain(summary);
    // A note's pointer to a flag is of use only in a terminal.
    let note = |note: &String| note.split_once("; see --").map_or(note.clone(), |(head, _)| format!("{head}."));
    let notes = calculation.notes.iter().map(note).map(Block::Paragraph);
    head.chain(notes).chain(calculation.sections().flat_map(|(heading, worked)| worked.blocks(heading))).collect()
}

pub fn as_json(calculations: &[Calculation]) -> String {
    format!(
        "{:#}\n",
        if let [only] = calculations { only.json() } else { calculations.iter().map(Calculation::json).collect() }
    )
}
