//! This module reads a set's `script`, `policy` and `substitutions`.

use super::{Command, Line, Order, Play, Policy, Substitution};
use crate::error::{Findings, Place, Problem};
use crate::files::{Fields, Node, names};
use crate::rules::League;
use crate::scenario::{Build, Forbidden, Format};

pub const MAX_SCRIPT: usize = 3000;
const MAX_ENTRY_BYTES: usize = 2000;
const MAX_LINES: usize = 3000;
const MAX_SUBSTITUTIONS: usize = 40;
/// A script may name every move of a set.
const MAX_COMMANDS: usize = crate::scenario::MAX_MOVES;
const NAMED: [(&str, Policy); 4] = [
    ("random", Policy::Random),
    ("strongest", Policy::Strongest),
    ("quick", Policy::Quick),
    ("built-in", Policy::BuiltIn),
];

/// The context is what a Pokémon's orders may refer to.
pub struct Context<'a> {
    pub league: &'a League,
    pub format: Format,
    pub forbidden: Forbidden,
    pub user: &'a Build,
    pub trainer: usize,
    /// The cast is everyone in the scenario, with their trainers.
    pub cast: &'a [(usize, &'a Build)],
}

/// Returns the entries of a list, or of one text that parts them with semicolons or line breaks.
fn entries(node: &Node, most: usize, findings: &mut Findings) -> Vec<(String, Place)> {
    let mut entries = Vec::new();
    if findings.has_had_enough() {
        return entries;
    }
    for item in node.list().iter().take(most + 1) {
        let parts = findings.keep(item.text()).unwrap_or_default().split([';', '\n']);
        let tidy =
            parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|part| !part.is_empty());
        entries.extend(tidy.take(most + 1).map(|part| (part, item.place.clone())));
    }
    if !(1..=most).contains(&entries.len()) || node.list().len() > most {
        findings.error(node.place.problem(format!("`{}` must have 1 to {most} entries", node.key)));
        entries.clear();
    }
    if let Some((_, place)) = entries.iter().find(|(text, _)| text.len() > MAX_ENTRY_BYTES) {
        findings.error(place.problem(format!("an entry of `{}` has at most {MAX_ENTRY_BYTES} bytes", node.key)));
        entries.clear();
    }
    entries
}

impl Play {
    pub fn read(fields: Fields<'_>, context: &Context<'_>, findings: &mut Findings) -> Self {
        let policy = match (fields.get("script"), fields.get("policy")) {
            (Some(_), Some(policy)) => {
                findings.error(policy.place.problem("give `script` or `policy`, not both"));
                Policy::BuiltIn
            }
            (Some(script), None) => context.script(script, findings),
            (None, Some(policy)) => context.policy(policy, findings),
            (None, None) => Policy::BuiltIn,
        };
        let substitutions =
            fields.get("substitutions").map(|node| context.substitutions(node, findings)).unwrap_or_default();
        let play = Self { policy, substitutions };
        if play.distinct_commands() > MAX_COMMANDS {
            findings
                .error(fields.place().problem(format!("a Pokémon may have at most {MAX_COMMANDS} different commands")));
        }
        play
    }

    pub fn lines(&self) -> &[Line] {
        if let Policy::Listed(lines) = &self.policy { lines } else { &[] }
    }

    pub fn orders(&self) -> impl Iterator<Item = &Order> {
        let own: Vec<&Order> = match &self.policy {
            Policy::Script(orders) => orders.iter().collect(),
            Policy::Listed(lines) => lines.iter().map(|line| &line.order).collect(),
            _ => Vec::new(),
        };
        own.into_iter().chain(self.substitutions.iter().flat_map(|substitution| &substitution.orders))
    }

    fn distinct_commands(&self) -> usize {
        self.orders().map(|order| order.command.to_string()).collect::<std::collections::HashSet<_>>().len()
    }
}

impl Context<'_> {
    /// Returns whether the rules in force allow something, after recording why not.
    fn allows(&self, verdict: Result<(), Problem>, findings: &mut Findings) -> bool {
        let Err(mut problem) = verdict else { return true };
        match self.forbidden {
            Forbidden::Refuse => findings.error(problem),
            Forbidden::Skip => {
                problem.message.push_str(", so such orders are left out on that side of a vote");
                findings.warn(Problem { help: None, ..problem });
            }
        }
        false
    }

    fn script(&self, node: &Node, findings: &mut Findings) -> Policy {
        let entries = entries(node, MAX_SCRIPT, findings);
        let mut orders = Vec::new();
        for (index, (text, place)) in entries.iter().enumerate() {
            if findings.has_had_enough() {
                break;
            }
            let Some(order) = findings.keep(self.order(text, place)) else { continue };
            if self.allows(self.permit(&order, place).and(self.permit_in_script(&order, place)), findings) {
                findings.keep(self.check_script_step(&order, index, entries.len(), place));
                orders.push(order);
            } else if let Command::Combination(parts, _) = order.command {
                let half = parts.into_iter().find(|half| !half.is_banned());
                orders.extend(half.map(|half| Order { command: Command::Move(half), target: order.target }));
            }
        }
        if orders.is_empty() { Policy::BuiltIn } else { Policy::Script(orders) }
    }

    fn policy(&self, node: &Node, findings: &mut Findings) -> Policy {
        let entries = entries(node, MAX_LINES, findings);
        if let [(word, place)] = entries.as_slice() {
            if let Some((_, policy)) = NAMED.into_iter().find(|(name, _)| names::same(name, word)) {
                return policy;
            }
            if !word.contains(' ') && self.order(word, place).is_err() {
                findings.error(names::unknown(place, "policy", word, NAMED.map(|(name, _)| name)));
                return Policy::BuiltIn;
            }
        }
        let mut lines: Vec<Line> = Vec::new();
        for (index, (text, place)) in entries.iter().enumerate() {
            let Some(line) = findings.keep(self.line(text, place)) else { continue };
            if index + 1 == entries.len() && !line.is_unconditional() {
                findings.error(
                    place.problem("a policy's last line must have no condition").help("end it with `else MOVE`"),
                );
            }
            if self.allows(self.permit_line(&line, place), findings) {
                findings.keep(self.check_line(&line, place));
                lines.push(line);
            }
        }
        Policy::Listed(lines)
    }

    fn substitutions(&self, node: &Node, findings: &mut Findings) -> Vec<Substitution> {
        let mut kept: Vec<Substitution> = Vec::new();
        let are_unwanted = self.forbidden == Forbidden::Skip && self.league.set.is_turned_off("orders.substitutions");
        for (text, place) in entries(node, MAX_SUBSTITUTIONS, findings) {
            let Some(substitution) = findings.keep(self.substitution(&text, &place)) else { continue };
            if !are_unwanted && self.allows(self.permit_substitution(&substitution, &place), findings) {
                findings.keep(self.check_substitution(&substitution, &kept, &place));
                kept.push(substitution);
            }
        }
        kept
    }
}
