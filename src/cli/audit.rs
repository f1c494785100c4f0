//! `asbsim audit`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::console;
use super::flags::{self, SetFlag};
use crate::audit::{Audit, Parameter, Proposal, Search};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Location, Node, Source, names};
use crate::report::audit::AuditReport;
use crate::report::manifest::Request;
use crate::report::shell::quoted;
use crate::report::worked_manifest::WorkedManifest;
use crate::report::{Folder, folder_name};
use crate::rules::{Guidelines, League, RuleSet};
use crate::vote::{Item, Slate};

const USUAL_RULES: &str = "tcod";

#[derive(clap::Args)]
pub struct Arguments {
    /// A slate, whose items are each held against the guidelines: a file, or the name of a built-in
    #[arg(conflicts_with = "rules")]
    slate: Option<PathBuf>,
    /// A built-in rule set, or a rule file [default: tcod]
    #[arg(long, value_name = "ID")]
    rules: Option<String>,
    #[command(flatten)]
    set: SetFlag,
    /// Use the guidelines of this rule set or rule file instead
    #[arg(long, value_name = "ID")]
    guidelines: Option<String>,
    /// Check only this guideline; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Find the values of this rule at which the guidelines hold: sleep.decay, or relief.amounts[2] for a list's second item
    #[arg(long, value_name = "KEY")]
    search: Option<String>,
    /// The folder for the results [default: results/<name>-audit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print no summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

/// A change of rules, as it stands before it is measured.
struct Motion {
    id: String,
    title: String,
    /// NO, then YES.
    sides: [Arc<League>; 2],
}

/// The rules under audit, and the changes proposed to them.
struct Subject {
    name: String,
    league: Arc<League>,
    motions: Vec<Motion>,
    files: Vec<Arc<Source>>,
}

struct Task {
    subject: Subject,
    guidelines: Guidelines,
    parameter: Option<Parameter>,
}

fn rule_set(reference: &str, findings: &mut Findings) -> Option<RuleSet> {
    RuleSet::load(reference, &Location::Disk(PathBuf::new()), &Place::named(reference), findings)
}

/// `asbsim audit tcod` is an easy slip, and deserves better than "no such file".
fn slate_source(argument: &Path) -> Result<Source, Problem> {
    let (name, place) = (argument.to_string_lossy(), Place::named(argument.display().to_string()));
    match crate::scenario::read_one(argument) {
        Ok(source) if Slate::is_one(&source) || Node::parse(&source).is_err() => Ok(source),
        Err(problem) if RuleSet::built_in(&name, &place).is_err() => Err(problem),
        _ => Err(place.problem("this is not a slate").help(format!("for a rule set, write --rules {}", quoted(&name)))),
    }
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let started = Instant::now();
        let (Task { subject, guidelines, parameter }, warnings) = flags::checked(|findings| self.read(findings))?;
        let rules = &subject.league.set;
        let audit = Audit::new(&subject.league, &guidelines);
        let motions = subject.motions.iter().filter(|_| !guidelines.list.is_empty());
        let proposals: Vec<_> = motions
            .map(|motion| Proposal::new(&motion.id, &motion.title, motion.sides.each_ref(), &guidelines))
            .collect();
        let search = parameter.map(|parameter| Search::new(parameter, rules, &guidelines));
        let report =
            AuditReport { audit: &audit, changes: &self.set.changes, proposals: &proposals, search: search.as_ref() };
        let usual = || Path::new("results").join(folder_name(&format!("{}-audit", subject.name)));
        let path = self.out.clone().unwrap_or_else(usual);
        let mut folder = Folder::open(&path)?;
        report.write(&mut folder)?;
        folder.commit(
            WorkedManifest { request: self.request(), files: &subject.files, warnings: &warnings, rules, started }
                .to_json(),
        )?;
        if self.quiet {
            Ok(())
        } else {
            console::print(&format!("{}\n  Written to {}\n", report.summary(), path.display()))
        }
    }

    fn read(&self, findings: &mut Findings) -> Option<Task> {
        let mut subject = match &self.slate {
            Some(slate) => self.read_slate(slate, findings)?,
            None => self.read_rules(findings)?,
        };
        let set = &subject.league.set;
        let lender = match &self.guidelines {
            Some(reference) => {
                rule_set(reference, findings).inspect(|lender| subject.files.extend(lender.sources()))?
            }
            None => set.clone(),
        };
        let guidelines = findings.keep(self.chosen(&lender))?;
        let parameter = self
            .search
            .as_ref()
            .and_then(|key| findings.keep(Parameter::read(key, set, &Place::named(format!("--search {key}")))));
        Some(Task { subject, guidelines, parameter })
    }

    /// `--set` is a proposal of its own, against the rules as they are written.
    fn read_rules(&self, findings: &mut Findings) -> Option<Subject> {
        let changes = self.set.read(findings);
        let written = rule_set(self.rules.as_deref().unwrap_or(USUAL_RULES), findings)?;
        let league = Arc::new(written.with(&changes).finish(findings)?);
        let mut motions = Vec::new();
        if !self.set.changes.is_empty() {
            let (title, no) = (format!("YES is {}", self.set.changes.join(", ")), Arc::new(written.finish(findings)?));
            motions.push(Motion { id: "set".to_owned(), title, sides: [no, league.clone()] });
        }
        Some(Subject { name: league.set.id.clone(), files: league.set.sources().collect(), league, motions })
    }

    /// As in a vote, `--set` lies under both sides. No scenario is played, so none of theirs does.
    fn read_slate(&self, argument: &Path, findings: &mut Findings) -> Option<Subject> {
        let changes = self.set.read(findings);
        let slate = Slate::read(findings.keep(slate_source(argument))?, &changes, findings)?;
        let league = Arc::new(slate.rule_set(None, &[]).finish(findings)?);
        let motion = |item: &Item| {
            let [no, yes] =
                [&item.no, &item.yes].map(|side| slate.rule_set(None, &[side]).finish(findings).map(Arc::new));
            Some(Motion { id: item.id.clone(), title: item.title.clone(), sides: [no?, yes?] })
        };
        let motions = slate.items.iter().filter_map(motion).collect();
        let files = [slate.source.clone()].into_iter().chain(league.set.sources()).collect();
        Some(Subject { name: slate.name, league, motions, files })
    }

    /// The guidelines that `--only` leaves.
    fn chosen(&self, lender: &RuleSet) -> Result<Guidelines, Problem> {
        let mut guidelines = Guidelines::clone(&lender.guidelines);
        if guidelines.list.is_empty() && (self.search.is_some() || self.guidelines.is_some() || !self.only.is_empty()) {
            let problem = Place::named(lender.id.as_str()).problem("this rule set has no guidelines");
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
            set: self.set.changes.clone(),
            flags: single.chain(self.only.iter().map(|name| format!("--only={name}"))).collect(),
            ..Request::default()
        }
    }
}
