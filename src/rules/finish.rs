//! A rule set is finished into a league: its values are checked against each other, its formulas bound, and its tables
//! laid over the games' data.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::formulas::Vocabulary;
use super::*;
use crate::dex::{ColumnUnit, Hits, Layer, MoveData, Outcome, Scales, Species, Table, TableKind};
use crate::error::{Findings, Problem};
use crate::expression::Names;
use crate::files::names::{self, Named, some_of};
use crate::ratio::Ratio;

/// A value in percent is taken for a fraction if it is under 1, where the usual one is this or more.
const USUAL_PERCENT: i64 = 10;

impl RuleSet {
    pub fn finish(mut self, findings: &mut Findings) -> Option<League> {
        let errors = findings.error_count();
        self.check_values(findings);
        let (mut rules, vocabulary) = (Rules::new(&self.settings), Vocabulary::of(&self));
        // A ladder of the wrong length would only be reported again.
        let formulas = (findings.error_count() == errors).then(|| vocabulary.bind_all(findings)).flatten();
        let dex = self.dex(&rules, &vocabulary, findings);
        for name in rules.energy.discount_moves.values_mut().flatten() {
            let known = findings.keep(dex.moves.find(name, &self.named("energy.discount_moves").place));
            *name = known.map(|data| data.name.to_string()).unwrap_or_default();
        }
        self.usage = formulas.as_ref().map(|formulas| vocabulary.usage(formulas, findings)).unwrap_or_default();
        Schema::get().keys().for_each(|(id, _)| self.warn_if_idle(id, findings));
        let formulas = formulas.filter(|_| findings.error_count() == errors)?;
        Some(League { set: self, rules: Arc::new(rules), formulas, dex })
    }

    fn check_values(&self, findings: &mut Findings) {
        for (id, key) in Schema::get().keys() {
            if let Some(bounds) = &key.rungs_of {
                findings.keep(self.check_ladder(id, bounds));
            }
            self.warn_of_fraction(id, findings);
        }
        let weights = self.named("multi_hit.weights");
        if weights.value.items().iter().all(|weight| *weight == Value::Whole(0)) {
            findings.error(weights.place.problem("`multi_hit.weights` needs a weight above 0"));
        }
    }

    fn check_ladder(&self, id: KeyId, bounds_key: &str) -> Result<(), Problem> {
        let (rungs, bounds) = (self.setting(id), self.named(bounds_key));
        let (found, wanted) = (rungs.value.items().len(), bounds.value.items().len() + 1);
        if found == wanted || !self.is_in_force(id) {
            return Ok(());
        }
        let blamed = if rungs.origin != Origin::Custom && bounds.origin == Origin::Custom { bounds } else { rungs };
        let cause = format!("`{}` has {found} items, and needs {wanted}: one more than `{bounds_key}`", id.key().name);
        Err(blamed.place.problem(cause))
    }

    fn warn_of_fraction(&self, id: KeyId, findings: &mut Findings) {
        let (key, setting) = (id.key(), self.setting(id));
        if setting.origin != Origin::Custom || key.unit != "percent" {
            return;
        }
        let largest = |value: &Value| value.items().iter().chain([value]).filter_map(Value::number).max();
        let own = largest(&setting.value).filter(|&own| Ratio::ZERO < own && own < Ratio::ONE);
        if let Some(own) = own.filter(|_| largest(&key.default) >= Some(USUAL_PERCENT.into())) {
            let problem = setting.place.problem(format!("`{}` is in percent, so {own} is read as {own}%", key.name));
            findings.warn(problem.help(format!("for {0}%, write {0}", own * 100)));
        }
    }

    fn warn_if_idle(&self, id: KeyId, findings: &mut Findings) {
        let (setting, name) = (self.setting(id), &id.key().name);
        if setting.origin == Origin::Custom && !self.is_in_force(id) {
            let why = self.blocker(id).map_or("no formula names it".to_owned(), |other| self.in_words(other));
            findings.warn(setting.place.problem(format!("`{name}` has no effect while {why}")));
        }
    }

    fn in_words(&self, id: KeyId) -> String {
        format!("`{}` is {}", id.key().name, self.setting(id).value)
    }

    /// Returns the games' data with the set's own sizes, tables, cells and bans.
    fn dex(&self, rules: &Rules, names: &dyn Names, findings: &mut Findings) -> Arc<Dex> {
        let (mut dex, mut endowed) = (self.resized_dex(rules.generation), Vec::new());
        for kind in TableKind::every() {
            if let Value::Layers(layers) = &self.named(&format!("tables.{kind}")).value {
                let lay = |scales: &Scales<'_>| Arc::make_mut(&mut dex).lay(kind, layers, scales, findings);
                let outcomes = self.with_scales(rules, names, lay);
                self.warn_of_floor(&given(&["power", "bap"], layers, &outcomes), &dex, rules, findings);
                endowed
                    .extend(given(&["abilities", "hidden_ability"], layers, &outcomes).into_iter().map(str::to_owned));
            }
        }
        self.warn_of_misspelled_abilities(&endowed, &dex, findings);
        for (id, key) in Schema::get().keys() {
            let (setting, Kind::Bans(kind)) = (self.setting(id), &key.kind) else { continue };
            let names: Vec<String> = setting.value.items().iter().map(Value::to_string).collect();
            if !names.is_empty() {
                Arc::make_mut(&mut dex).ban(*kind, &names, &setting.place, findings);
            }
        }
        dex
    }

    fn warn_of_floor(&self, moves: &[&str], dex: &Dex, rules: &Rules, findings: &mut Findings) {
        let (floor, divisor) = (rules.damage.base_floor, rules.damage.divisor);
        let is_raised = |data: &&Arc<MoveData>| {
            let has_plain_power = data.hits == Hits::ONE && data.own_power.is_none() && !data.has_other_source();
            has_plain_power
                && !data.entry.standing.assumed.contains(&"power")
                && (1..floor).contains(&data.power.div_ceil(divisor))
        };
        let raised = moves.iter().filter_map(|name| dex.moves.get(name)).filter(is_raised);
        let names: Vec<String> = raised.map(|data| data.name.to_string()).collect();
        if !names.is_empty() {
            let message = format!("`damage.base_floor` raises the BAP of {} to {floor}", some_of(&names));
            let problem = self.named("tables.moves").place.problem(message);
            findings.warn(problem.help("to play a lower one, set `damage.base_floor = 0`"));
        }
    }

    /// A league may list abilities that it does not play, so only a name that is close to a known one is suspect.
    fn warn_of_misspelled_abilities(&self, species: &[String], dex: &Dex, findings: &mut Findings) {
        let species = species.iter().filter_map(|name| dex.species.get(name));
        let names: BTreeSet<&String> = species.flat_map(|it| it.abilities.iter().chain(&it.hidden_ability)).collect();
        for name in names.into_iter().filter(|name| dex.abilities.own_name(name).is_none()) {
            if let Some(meant) = names::close(name, dex.abilities.names()) {
                let problem = self.named("tables.species").place.problem(format!("the ability `{name}` is not known"));
                findings.warn(problem.help(format!("did you mean `{meant}`?")));
            }
        }
    }

    fn resized_dex(&self, generation: u8) -> Arc<Dex> {
        let mut dex = Dex::of_generation(generation);
        let changed =
            || Schema::get().keys().filter(|(id, key)| key.size().is_some() && self.setting(*id).value != key.default);
        let sizes = changed().filter_map(|(id, key)| Some((key.name.clone(), self.setting(id).value.number()?)));
        let overrides = Arc::new(sizes.collect());
        for table in
            Table::every().filter(|&it| changed().any(|(_, key)| key.size().is_some_and(|size| size.table == it)))
        {
            Arc::make_mut(&mut dex).resize(table, generation, &overrides);
        }
        dex
    }

    fn with_scales<T>(&self, rules: &Rules, names: &dyn Names, work: impl FnOnce(&Scales<'_>) -> T) -> T {
        let obstacle = |column: &str, unit| {
            let key = obstacle_to(column, unit, rules)?;
            Schema::get().find(key).map(|id| self.in_words(id))
        };
        work(&Scales {
            power_per_bap: rules.damage.divisor,
            ranks: rules.ranks.cutoffs.iter().map(|&bound| bound.into()).collect(),
            classes: rules.weights.tenths(),
            health: &|species: &Species| rules.health_of(species).unwrap_or(rules.health.start),
            obstacle: &obstacle,
            names,
        })
    }
}

impl League {
    /// Lends out what the rules say about the numbers of a table.
    pub fn with_scales<T>(&self, work: impl FnOnce(&Scales<'_>) -> T) -> T {
        self.set.with_scales(&self.rules, &Vocabulary::of(&self.set), work)
    }
}

/// Lists the entries for which a league's tables or lines give any of these columns.
fn given<'a>(columns: &[&str], layers: &'a [Layer], outcomes: &'a [Outcome]) -> Vec<&'a str> {
    let tabled =
        outcomes.iter().filter(|it| it.columns.iter().any(|own| columns.contains(own))).flat_map(|it| &it.named);
    let lines = layers.iter().filter_map(|layer| match layer {
        Layer::Cell(cell) if columns.contains(&cell.column) => Some(&*cell.name),
        _ => None,
    });
    Vec::from_iter(tabled.map(String::as_str).chain(lines).collect::<BTreeSet<_>>())
}

/// Returns the key whose value leaves a table's column without effect.
fn obstacle_to(column: &str, unit: Option<ColumnUnit>, rules: &Rules) -> Option<&'static str> {
    let (key, counts) = match column {
        "energy" => ("energy.formula", rules.uses_energy()),
        "pp" => ("pp.enabled", rules.pp.enabled),
        "percentage" => ("damage.formula", rules.damage.formula == DamageFormula::Stats),
        "to_hit" => ("accuracy.roll", rules.accuracy.roll == AccuracyRoll::D20),
        "hp" => ("health.basis", unit == Some(ColumnUnit::Points) || rules.health.basis == HealthBasis::Rank),
        "atk" | "def" | "spa" | "spd" => ("ranks.enabled", rules.ranks.enabled),
        "spe" => ("battle.order", rules.battle.order == TurnOrder::Speed),
        _ => return None,
    };
    (!counts).then_some(key)
}
