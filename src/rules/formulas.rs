//! A rule set's formulas are bound here, with its other values as their named numbers.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{KeyId, Kind, Origin, RuleSet, Schema, Value};
use crate::error::{Findings, Problem};
use crate::expression::{Expression, Formula, Meaning, Names, Scope, Term, TermSet};
use crate::files::names::Named;
use crate::ratio::Ratio;

const SECTION: &str = "formulas";
/// The engine reads these keys too, so they count even where no formula names them.
const READ_BY_THE_ENGINE: [&str; 4] = ["damage.formula", "energy.formula", "crit.bonus_cap", "d20.modifier_step"];
/// A formula that reads one of these has a use for what the others stand for.
const ALIKE: [TermSet; 4] = [
    enumset::enum_set!(Term::Bap | Term::Power | Term::ListedPercentage),
    enumset::enum_set!(Term::Crit | Term::CritBonus),
    enumset::enum_set!(Term::StageDifference | Term::AttackStage | Term::DefenceStage),
    enumset::enum_set!(Term::RankBonus | Term::AttackRank | Term::DefenceRank),
];

/// Each field is the key of that name under `formulas`, with all that it names written into it.
#[derive(Debug)]
pub struct Formulas {
    pub final_damage: Formula,
    pub crit_bonus: Formula,
    pub combination_power: Formula,
    /// Rules without energy have no prices.
    pub prices: Option<Prices>,
}

#[derive(Debug)]
pub struct Prices {
    pub energy: Formula,
    pub fixed_energy: Formula,
    pub stat_energy: Formula,
    pub status_energy: Formula,
    pub healing_energy: Formula,
    pub substitute_energy: Formula,
    pub pain_split_energy: Formula,
    pub combination_energy: std::sync::Arc<Formula>,
}

/// A usage says how the user's own formulas change which keys count.
#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    /// The built-in formulas would read these keys, and the user's do not.
    pub dropped: BTreeSet<KeyId>,
    /// A user's formula names these keys itself, so they may count wherever it does.
    pub named: BTreeSet<KeyId>,
}

/// A vocabulary gives formulas a rule set's values, and notes which keys they read.
pub(super) struct Vocabulary<'a> {
    set: &'a RuleSet,
    /// The built-in formulas stand in for the user's.
    is_built_in: bool,
    read: RefCell<BTreeSet<KeyId>>,
    named: RefCell<BTreeSet<KeyId>>,
}

fn key_of(name: &str) -> Option<KeyId> {
    Schema::get().find(name).or_else(|| Schema::get().find(&format!("{SECTION}.{name}")))
}

impl<'a> Vocabulary<'a> {
    pub fn of(set: &'a RuleSet) -> Self {
        Self { set, is_built_in: false, read: RefCell::default(), named: RefCell::default() }
    }

    fn value(&self, id: KeyId) -> &'a Value {
        let key = id.key();
        if self.is_built_in && matches!(key.kind, Kind::Formula) { &key.default } else { &self.set.setting(id).value }
    }

    /// A term that the rules settle is folded away like a key's value.
    fn settled(&self, term: Term) -> Option<Meaning<'a>> {
        let is = |key: &str, value: Value| self.set.named(key).value == value;
        let is_empty = |key: &str| is(key, Value::ByType(Default::default()));
        Some(match term {
            Term::ExpBonus if is("damage.exp_cap", Value::Whole(0)) => Meaning::Number(Ratio::ZERO),
            Term::ArenaBonus if is_empty("arena.bonus") => Meaning::Number(Ratio::ZERO),
            Term::ArenaFactor if is_empty("arena.damage") => Meaning::Number(Ratio::ONE),
            Term::AttackRank | Term::DefenceRank if is("ranks.enabled", Value::Switch(false)) => {
                Meaning::Refused("needs `ranks.enabled = true`".to_owned())
            }
            Term::Die if !is("damage.formula", Value::Word("stats".to_owned())) => {
                Meaning::Refused("needs `damage.formula = \"stats\"`".to_owned())
            }
            _ => return None,
        })
    }

    pub fn bind(&self, name: &str, scope: Scope) -> Result<Formula, Problem> {
        let id = key_of(name).expect("the code names only keys that exist");
        self.read.borrow_mut().insert(id);
        let Value::Formula(expression) = self.value(id) else { unreachable!("{name} is a formula's key") };
        expression.bind(scope, self)
    }

    fn formulas(&self, findings: &mut Findings) -> Option<Formulas> {
        let mut bind = |name, scope| findings.keep(self.bind(name, scope));
        let (final_damage, crit_bonus) = (bind("final_damage", Scope::Damage), bind("crit_bonus", Scope::Crit));
        let combination_power = bind("combination_power", Scope::CombinationPower);
        let mut prices = || {
            Some(Prices {
                energy: bind("energy", Scope::Price)?,
                fixed_energy: bind("fixed_energy", Scope::Price)?,
                stat_energy: bind("stat_energy", Scope::Price)?,
                status_energy: bind("status_energy", Scope::Price)?,
                healing_energy: bind("healing_energy", Scope::Price)?,
                substitute_energy: bind("substitute_energy", Scope::Price)?,
                pain_split_energy: bind("pain_split_energy", Scope::Price)?,
                combination_energy: bind("combination_energy", Scope::CombinationPrice)?.into(),
            })
        };
        let uses_energy = self.set.named("energy.formula").value != Value::Word("none".to_owned());
        let prices = if uses_energy { Some(prices()?) } else { None };
        Some(Formulas {
            final_damage: final_damage?,
            crit_bonus: crit_bonus?,
            combination_power: combination_power?,
            prices,
        })
    }

    fn own_formulas(&self) -> impl Iterator<Item = &'a Expression> {
        let changed = Schema::get().section(SECTION).filter(|&id| *self.value(id) != id.key().default);
        changed.filter_map(|id| if let Value::Formula(own) = self.value(id) { Some(&**own) } else { None })
    }

    /// Binds every formula. The user's own are checked even where nothing leads to them.
    pub fn bind_all(&self, findings: &mut Findings) -> Option<Formulas> {
        self.own_formulas().for_each(|own| _ = findings.keep(own.check_names(self)));
        self.formulas(findings)
    }

    /// Compares what has been read with what the built-in formulas would read, and warns of what is lost.
    pub fn usage(&self, own: &Formulas, findings: &mut Findings) -> Usage {
        let (named, built_in) = (self.named.borrow().clone(), Self { is_built_in: true, ..Self::of(self.set) });
        let Some(first) = self.own_formulas().next() else { return Usage { named, ..Usage::default() } };
        if let Some(usual) = built_in.formulas(&mut Findings::default()) {
            let kept: TermSet = ALIKE.into_iter().filter(|it| !it.is_disjoint(own.final_damage.reads)).collect();
            warn_of_lost_terms(usual.final_damage.reads - own.final_damage.reads - kept, self.set, first, findings);
        }
        let mut dropped = &*built_in.read.borrow() - &self.read.borrow();
        dropped.retain(|id| !READ_BY_THE_ENGINE.contains(&id.key().name.as_str()));
        Usage { dropped, named }
    }
}

fn warn_of_lost_terms(lost: TermSet, set: &RuleSet, own: &Expression, findings: &mut Findings) {
    let is_idle = |term: &Term| *term == Term::RankBonus && set.named("ranks.enabled").value == Value::Switch(false);
    let lost: Vec<String> = lost.iter().filter(|term| !is_idle(term)).map(|term| format!("`{term}`")).collect();
    if !lost.is_empty() {
        let cause = format!("the damage formula leaves out {}, which then change no damage", lost.join(", "));
        findings.warn(own.place().problem(cause).help("`asbsim rules show ID formulas` has the parts that read them"));
    }
}

impl Names for Vocabulary<'_> {
    fn meaning(&self, name: &str, asker: &Expression) -> Option<Meaning<'_>> {
        if let Some(term) = Term::every().zip(<Term as strum::VariantNames>::VARIANTS).find(|it| *it.1 == name) {
            return self.settled(term.0);
        }
        let id = key_of(name)?;
        self.read.borrow_mut().insert(id);
        if self.is_users(asker) || !self.named.borrow().is_empty() {
            self.named.borrow_mut().insert(id);
        }
        let numbers = |items: &[Value]| items.iter().map(Value::number).collect::<Option<Vec<_>>>();
        Some(match (self.value(id), &id.key().kind) {
            (Value::Formula(expression), _) => Meaning::Formula(expression),
            (Value::Switch(switch), _) => Meaning::Truth(*switch),
            (Value::Word(word), Kind::Choice(words)) => Meaning::Choice(word, words),
            (Value::None, Kind::Whole(..) | Kind::Number(..)) if id.key().size().is_none() => Meaning::Nothing,
            (Value::List(items), Kind::Whole(..) | Kind::Number(..)) => Meaning::List(numbers(items)?),
            (value, _) => value.number().map_or(Meaning::Refused("is not a number".to_owned()), Meaning::Number),
        })
    }

    fn all(&self) -> Vec<String> {
        let names = || Schema::get().keys().map(|(_, key)| key.name.as_str());
        let short = names().filter_map(|name| name.strip_prefix(SECTION)?.strip_prefix('.'));
        short.chain(names()).map(str::to_owned).collect()
    }

    fn is_users(&self, expression: &Expression) -> bool {
        let is_it = |id: KeyId| matches!(&id.key().default, Value::Formula(own) if **own == *expression);
        !key_of(expression.name()).is_some_and(is_it)
    }
}

impl RuleSet {
    /// Returns a formula's key as these rules work it out, if it is one that can stand alone.
    pub fn worked_out(&self, id: KeyId) -> Option<Formula> {
        let scopes = [Scope::Damage, Scope::Price, Scope::CombinationPrice];
        let is_formula = matches!(id.key().kind, Kind::Formula);
        scopes
            .into_iter()
            .filter(|_| is_formula)
            .find_map(|scope| Vocabulary::of(self).bind(&id.key().name, scope).ok())
    }

    /// Says whether a key is a formula that stands as it is built in, and so is no value of the league's own.
    pub fn is_built_in_formula(&self, id: KeyId) -> bool {
        let setting = self.setting(id);
        matches!(id.key().kind, Kind::Formula) && setting.origin != Origin::Custom && setting.value == id.key().default
    }
}
