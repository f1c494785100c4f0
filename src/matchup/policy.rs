//! Policies and substitutions are compiled by resolving their names to moves and Pokémon.

use std::num::NonZero;
use std::sync::Arc;

use super::move_compiler::MoveCompiler;
use super::{Combatant, Id, Ids, Move, MoveIndex, Order, OrderKind};
use crate::dex::Conditions;
use crate::files::names::Name;
use crate::network::Network;
use crate::scenario::policy::{self, Band, Command, Fact, Gauge, Line, Policy, Position, Subject, Test, Trigger};

/// A choice is an order that is yet to be aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub order: Order,
    /// The order may be aimed at these Pokémon. Where the target is a foe, it is also "the foe" of a line's conditions.
    pub targets: Ids,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub choice: Choice,
    /// The line can hold for these foes.
    pub foes: Ids,
    /// The commonest tests, which most readings of a line fail, are set apart to be made first and cheaply.
    pub foe_health: Band,
    pub own_health: Band,
    pub own_energy: Band,
    /// The target must not have these conditions already, or "it works" among the tests would fail.
    pub target_lacks: Conditions,
    pub tests: Vec<Test>,
}

/// The tag is plain, and the two that need dice stand together, so that one comparison tells them from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum CompiledPolicy {
    Random,
    Searched(Strategy),
    Script(Vec<Choice>),
    Listed(Vec<Rule>),
}

/// A strategy is what a search has found for a Pokémon's team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub network: Arc<Network>,
    /// Where it declares substitutions, the Pokémon's come in runs of this many, each with one trigger.
    pub substitutes: Option<NonZero<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitution {
    pub choices: Vec<Choice>,
    pub trigger: Trigger,
    /// A KO substitution waits for one of these Pokémon to faint.
    pub watched: Ids,
    pub against: Ids,
    /// The flags say whether the substitution is in force when ordering first, and when ordering second.
    pub positions: [bool; 2],
}

impl Substitution {
    pub fn is_ko(&self) -> bool {
        matches!(self.trigger, Trigger::Faints(..))
    }

    /// Says whether the substitution is declared against this foe, or waits for it to faint.
    pub fn concerns(&self, foe: Id) -> bool {
        if self.is_ko() { self.watched } else { self.against }.contains(foe)
    }
}

/// The policy compiler resolves one Pokémon's orders, and adds the moves that they need.
pub struct PolicyCompiler<'a> {
    pub compiler: &'a MoveCompiler<'a>,
    pub fighters: &'a [Combatant],
    pub moves: Vec<Move>,
}

impl PolicyCompiler<'_> {
    fn me(&self) -> &Combatant {
        &self.fighters[self.compiler.user.index()]
    }

    fn called(&self, name: &Name) -> Ids {
        let matching = |by: fn(&Combatant) -> &Name| {
            (0..).zip(self.fighters).filter(move |(_, fighter)| by(fighter) == name).map(|(id, _)| Id(id))
        };
        let by_label: Ids = matching(|fighter| &fighter.label).collect();
        if by_label.is_empty() { matching(|fighter| &fighter.species).collect() } else { by_label }
    }

    pub fn move_index(&mut self, command: &Command) -> MoveIndex {
        let label = match command {
            Command::Move(choice) => choice.label.clone(),
            other => other.to_string().into(),
        };
        if let Some(index) = self.moves.iter().position(|known| known.label == label) {
            return MoveIndex::at(index);
        }
        let added = match command {
            Command::Combination(parts, kind) => {
                self.compiler.combination(&label, parts, *kind, MoveIndex::at(self.moves.len())).to_vec()
            }
            other => other.moves().iter().map(|choice| self.compiler.choice(choice)).collect(),
        };
        added.into_iter().for_each(|new| push_move(&mut self.moves, new));
        MoveIndex::at(self.moves.len() - 1)
    }

    fn choice(&mut self, order: &policy::Order, line: usize) -> Choice {
        let (me, line) = (self.compiler.user, line as u16);
        if let Command::Switch(name) = &order.command {
            let target = self.called(name).iter().next().unwrap_or(me);
            return Choice { order: Order { line, ..Order::switch_to(target) }, targets: self.me().foes };
        }
        let index = self.move_index(&order.command);
        let targets =
            order.target.as_ref().map_or(self.me().foes, |name| self.called(name).without([me].into_iter().collect()));
        Choice {
            order: Order { kind: OrderKind::Move, index, target: self.me().foes.iter().next().unwrap_or(me), line },
            targets,
        }
    }

    /// Settles the tests of who is who, which leaves each alternative the foes that it can hold for.
    fn rules(&mut self, line: &Line, number: usize) -> Vec<Rule> {
        let choice = self.choice(&line.order, number);
        let aimed_foes = Some(choice.targets.and(self.me().foes)).filter(|foes| !foes.is_empty());
        let rule = |alternative: &Vec<Test>| {
            let mut rule = Rule {
                choice,
                foes: aimed_foes.unwrap_or(self.me().foes),
                foe_health: Band::ANY,
                own_health: Band::ANY,
                own_energy: Band::ANY,
                target_lacks: Conditions::empty(),
                tests: Vec::new(),
            };
            for test in alternative {
                match &test.fact {
                    Fact::Is(Subject::Foe, name) if test.holds => rule.foes = rule.foes.and(self.called(name)),
                    Fact::Is(Subject::Foe, name) => rule.foes = rule.foes.without(self.called(name)),
                    Fact::Is(Subject::Me, name) if self.called(name).contains(self.compiler.user) != test.holds => {
                        return None;
                    }
                    Fact::Is(Subject::Me, _) => {}
                    Fact::Gauge(Subject::Foe, Gauge::Health, band) if test.holds => rule.foe_health.narrow_to(*band),
                    Fact::Gauge(Subject::Me, Gauge::Health, band) if test.holds => rule.own_health.narrow_to(*band),
                    Fact::Gauge(Subject::Me, Gauge::Energy, band) if test.holds => rule.own_energy.narrow_to(*band),
                    Fact::Works if test.holds && choice.order.kind == OrderKind::Move => {
                        rule.target_lacks = self.moves[usize::from(choice.order.index)].sole_condition();
                        rule.tests.push(test.clone());
                    }
                    _ => rule.tests.push(test.clone()),
                }
            }
            (!rule.foes.is_empty() && !choice.targets.is_empty()).then_some(rule)
        };
        line.alternatives.iter().filter_map(rule).collect()
    }

    pub fn policy(&mut self, policy: &Policy) -> CompiledPolicy {
        match policy {
            Policy::Script(orders) => {
                CompiledPolicy::Script(orders.iter().map(|order| self.choice(order, 0)).collect())
            }
            Policy::Listed(lines) => {
                CompiledPolicy::Listed((1..).zip(lines).flat_map(|(number, line)| self.rules(line, number)).collect())
            }
            // Derived policies have become lists or strategies by now.
            Policy::Random | Policy::BuiltIn | Policy::Quick | Policy::Strongest => CompiledPolicy::Random,
        }
    }

    pub fn substitution(&mut self, substitution: &policy::Substitution, line: usize) -> Substitution {
        Substitution {
            choices: substitution.orders.iter().map(|order| self.choice(order, line)).collect(),
            trigger: substitution.trigger.clone(),
            watched: if let Trigger::Faints(name, _) = &substitution.trigger {
                self.called(name).and(self.me().foes)
            } else {
                Ids::default()
            },
            against: substitution.against.as_ref().map_or(self.me().foes, |name| self.called(name)),
            positions: [Position::First, Position::Second].map(|position| substitution.applies_when(position)),
        }
    }
}

pub fn push_move(moves: &mut Vec<Move>, mut new: Move) {
    new.index = MoveIndex::at(moves.len());
    new.original = MoveIndex::at(moves.iter().position(|known| known.name == new.name).unwrap_or(moves.len()));
    assert!(moves.len() < u16::MAX.into(), "the limits on commands and on open sides keep a list of moves short");
    moves.push(new);
}
