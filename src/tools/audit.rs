//! This tool holds a rule set, and the changes proposed to it, against its guidelines.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::Context;
use crate::audit::{Audit, Parameter, Proposal, Search};
use crate::error::{Findings, Place, Problem};
use crate::files::{Files, Node, Source, names};
use crate::report::audit::AuditReport;
use crate::report::manifest::{Request, Timing, UnsampledManifest};
use crate::report::text::shell::quoted;
use crate::rules::{Guidelines, League, RuleSet};
use crate::vote::{Item, Slate};

const DEFAULT_RULES: &str = "tcod";

/// The fields are the flags of `asbsim audit`.
pub struct AuditQuery<'a> {
    pub context: Context<'a>,
    pub slate: Option<&'a Path>,
    pub rules: Option<&'a str>,
    pub guidelines: Option<&'a str>,
    pub only: &'a [String],
    pub search: Option<&'a str>,
}

/// This is a change of rules as it stands before it is measured.
struct ProposedChange {
    id: String,
    title: String,
    /// NO comes first, and then YES.
    sides: [Arc<League>; 2],
}

/// The subject is the rules under audit, and the changes proposed to them.
struct Subject {
    name: String,
    league: Arc<League>,
    proposed: Vec<ProposedChange>,
    files: Vec<Arc<Source>>,
}

/// This is all that an audit reads, checked.
pub struct AuditInput {
    subject: Subject,
    guidelines: Guidelines,
    parameter: Option<Parameter>,
}

impl AuditInput {
    pub fn name(&self) -> &str {
        &self.subject.name
    }
}

/// `asbsim audit tcod` is an easy slip, and deserves better than "no such file".
fn slate_source(files: &Files, argument: &Path) -> Result<Source, Problem> {
    let (name, place) = (argument.to_string_lossy(), Place::of_path(argument));
    match files.read_one(argument) {
        Ok(source) if Slate::is_one(&source) || Node::parse(&source).is_err() => Ok(source),
        Err(problem) if RuleSet::built_in(&name, &place).is_err() => Err(problem),
        _ => Err(place.problem("this is not a slate").help(format!("for a rule set, write --rules {}", quoted(&name)))),
    }
}

impl AuditQuery<'_> {
    /// Makes the audit and lends its report, which borrows from every stage of the work, to `finish`.
    pub fn with_report<T>(&self, input: &AuditInput, finish: impl FnOnce(&AuditReport<'_>) -> T) -> T {
        let AuditInput { subject, guidelines, parameter } = input;
        let audit = Audit::new(&subject.league, guidelines);
        let changes = subject.proposed.iter().filter(|_| !guidelines.list.is_empty());
        let proposals: Vec<_> = changes
            .map(|change| Proposal::new(&change.id, &change.title, change.sides.each_ref(), guidelines))
            .collect();
        let search = parameter.clone().map(|parameter| Search::new(parameter, &subject.league.set, guidelines));
        finish(&AuditReport {
            audit: &audit,
            changes: self.context.changes,
            proposals: &proposals,
            search: search.as_ref(),
        })
    }

    pub fn manifest(&self, input: &AuditInput, warnings: &[Problem], timing: Timing) -> Value {
        let Subject { files, league, .. } = &input.subject;
        UnsampledManifest { request: self.request(), files, warnings, rules: &league.set, timing }.to_json()
    }

    pub fn read(&self, findings: &mut Findings) -> Option<AuditInput> {
        let mut subject = match &self.slate {
            Some(slate) => self.read_slate(slate, findings)?,
            None => self.read_rules(findings)?,
        };
        let set = &subject.league.set;
        let owner = match &self.guidelines {
            Some(reference) => {
                self.context.rule_set(reference, findings).inspect(|owner| subject.files.extend(owner.sources()))?
            }
            None => set.clone(),
        };
        let guidelines = findings.keep(self.chosen(&owner))?;
        let parameter = self
            .search
            .as_ref()
            .and_then(|key| findings.keep(Parameter::read(key, set, &Place::named(format!("--search {key}")))));
        Some(AuditInput { subject, guidelines, parameter })
    }

    /// `--set` is a proposal of its own, against the rules as they are written.
    fn read_rules(&self, findings: &mut Findings) -> Option<Subject> {
        let changes = self.context.read_changes(findings);
        let written = self.context.rule_set(self.rules.unwrap_or(DEFAULT_RULES), findings)?;
        let league = Arc::new(written.with(&changes).finish(findings)?);
        let mut proposed = Vec::new();
        if !self.context.changes.is_empty() {
            let (title, no) =
                (format!("YES is {}", self.context.changes.join(", ")), Arc::new(written.finish(findings)?));
            proposed.push(ProposedChange { id: "set".to_owned(), title, sides: [no, league.clone()] });
        }
        Some(Subject { name: league.set.id.clone(), files: league.set.sources().collect(), league, proposed })
    }

    /// As in a vote, `--set` lies under both sides. No scenario is played, so none of theirs does.
    fn read_slate(&self, argument: &Path, findings: &mut Findings) -> Option<Subject> {
        let changes = self.context.read_changes(findings);
        let slate = Slate::read(findings.keep(slate_source(self.context.files, argument))?, &changes, findings)?;
        let league = Arc::new(slate.rule_set(None, &[]).finish(findings)?);
        let change_of = |item: &Item| {
            let [no, yes] =
                [&item.no, &item.yes].map(|side| slate.rule_set(None, &[side]).finish(findings).map(Arc::new));
            Some(ProposedChange { id: item.id.clone(), title: item.title.clone(), sides: [no?, yes?] })
        };
        let proposed = slate.items.iter().filter_map(change_of).collect();
        let files = [slate.source.clone()].into_iter().chain(league.set.sources()).collect();
        Some(Subject { name: slate.name, league, proposed, files })
    }

    /// Returns the guidelines that `--only` leaves.
    fn chosen(&self, owner: &RuleSet) -> Result<Guidelines, Problem> {
        let mut guidelines = Guidelines::clone(&owner.guidelines);
        if guidelines.list.is_empty() && (self.search.is_some() || self.guidelines.is_some() || !self.only.is_empty()) {
            let problem = Place::named(owner.id.as_str()).problem("this rule set has no guidelines");
            return Err(problem.help("add some in a rule file that extends it, or borrow with --guidelines tcod"));
        }
        if let Some(name) = self.only.iter().find(|name| !guidelines.ids().any(|id| names::same(id, name))) {
            return Err(names::unknown(&Place::named("--only"), "guideline", name, guidelines.ids()));
        }
        guidelines
            .list
            .retain(|guideline| self.only.is_empty() || self.only.iter().any(|name| names::same(&guideline.id, name)));
        Ok(guidelines)
    }

    fn request(&self) -> Request {
        let single = [("rules", &self.rules), ("guidelines", &self.guidelines), ("search", &self.search)];
        let single = single.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value.as_ref()?)));
        Request {
            command: "audit".to_owned(),
            input: self.slate.iter().map(|slate| slate.display().to_string()).collect(),
            set: self.context.changes.to_vec(),
            flags: single.chain(self.only.iter().map(|name| format!("--only={name}"))).collect(),
            ..Request::default()
        }
    }
}
