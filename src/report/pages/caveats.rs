//! Every report gives its warnings, its assumptions, the reach of its intervals, and how to repeat it.

use crate::error::Problem;
use crate::report::document::{Block, Table};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::{AssumedEffects, Uses};
use crate::report::text::counted;
use crate::rules::{KeyId, Mechanisms, Origin, RuleSet, Schema, Value};
use crate::stats::{Budget, Schedule};

/// More warnings than this are folded away, or they would bury the results.
const WARNINGS_SHOWN: usize = 4;
const RULES_SHOWN: usize = 20;

pub struct Caveats<'a> {
    pub warnings: &'a [Problem],
    pub rules: &'a RuleSet,
    /// These keys could touch the battles, under any rules that were played.
    pub in_play: Vec<KeyId>,
    pub uses: Uses<'a>,
    pub schedule: &'a Schedule,
    /// This sentence says what "95%" means in this kind of report.
    pub confidence: &'a str,
    /// These sentences say what the intervals cover, and how good the play was.
    pub covered: &'a str,
    pub play: Option<String>,
    pub request: &'a Request,
}

pub fn keys_in_play(rules: &RuleSet, mechanisms: Mechanisms) -> Vec<KeyId> {
    let keys = Schema::get().keys();
    keys.filter(|(id, _)| !rules.is_built_in_formula(*id))
        .filter(|(id, key)| rules.is_in_force(*id) && key.needs.is_none_or(|need| mechanisms.meets(need)))
        .map(|(id, _)| id)
        .collect()
}

pub fn with_unit(id: KeyId, value: &Value) -> String {
    let has_unit = !id.key().unit.is_empty() && (value.number().is_some() || !value.items().is_empty());
    if has_unit { format!("{value} ({})", id.key().unit) } else { value.to_string() }
}

fn is_absent(value: &Value) -> bool {
    match value {
        Value::None | Value::Switch(false) => true,
        Value::List(items) => items.is_empty(),
        Value::ByType(entries) => entries.is_empty(),
        _ => false,
    }
}

impl Caveats<'_> {
    /// The warnings go before the findings, and the rest after.
    pub fn around_page(&self, findings: Vec<Block>) -> Vec<Block> {
        let (shown, rest) = self.warning_texts();
        let folded = (!rest.is_empty())
            .then(|| Block::Fold(counted(rest.len() as u64, "more warning"), vec![Block::Warnings(rest)]));
        let warnings = (!shown.is_empty()).then_some(Block::Warnings(shown)).into_iter().chain(folded);
        warnings.chain(findings).chain(self.intervals()).chain(self.rules()).chain(self.repeat()).collect()
    }

    pub fn after_post(&self, findings: Vec<Block>) -> Vec<Block> {
        let (mut shown, rest) = self.warning_texts();
        shown.extend((!rest.is_empty()).then(|| format!("{} more are in the full report.", rest.len())));
        let assumed = counted(self.with_origin(Origin::Assumed).len() as u64, "rule value");
        let opening = self.play.iter().cloned().chain(self.effects().sentence()).map(|it| it + " ").collect::<String>()
            + self.covered;
        let note = format!("{opening} The full report lists {assumed} that had to be assumed. To repeat this:");
        let warnings = (!shown.is_empty()).then_some(Block::Warnings(shown));
        findings
            .into_iter()
            .chain(warnings)
            .chain([Block::Note(note), Block::Command(self.request.command_line())])
            .collect()
    }

    fn warning_texts(&self) -> (Vec<String>, Vec<String>) {
        let text = |problem: &Problem| {
            let help = problem.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            format!("{}{help} ({})", problem.message, problem.place)
        };
        let mut shown: Vec<String> = self.warnings.iter().map(text).collect();
        let rest = shown.split_off(shown.len().min(WARNINGS_SHOWN));
        (shown, rest)
    }

    fn intervals(&self) -> [Block; 2] {
        let heading = Block::Heading("How sure this is".into());
        let stopping = match self.schedule.budget {
            // Without battles there are no intervals to explain.
            Budget::Exactly(0) => return [heading, Block::List(vec![self.covered.to_owned()])],
            Budget::Exactly(battles) => {
                format!("Each matchup played {}, fixed in advance.", counted(battles, "battle"))
            }
            Budget::Until { .. } => "Each matchup played until its interval was narrow enough, or up to a cap. \
    The intervals are widened to allow for that."
                .to_owned(),
        };
        let beyond = "They do not cover other sets, cleverer play, a referee's discretion, or a rule that was assumed wrongly. \
                      More battles would narrow the intervals and mend none of those.";
        let points =
            self.play.clone().into_iter().chain([self.covered, beyond, self.confidence, &stopping].map(String::from));
        [heading, Block::List(points.collect())]
    }

    fn effects(&self) -> AssumedEffects {
        AssumedEffects::new(self.rules, &self.in_play, &self.uses)
    }

    /// The games' sizes come first, since a league's text is the least likely to have warned of them.
    fn effect_blocks(&self) -> Vec<Block> {
        let effects = self.effects();
        let lead = "The league's text gives no size for these effects, so wherever they apply they follow the games. A \
                    sixteenth of health a turn is taken as 3 percent a round, and a league's own amount for healing \
                    moves stands for a half. Each can be set by its rule.";
        let Some(table) = effects.table().block() else { return Vec::new() };
        let words = [lead.to_owned()].into_iter().chain(effects.sentence()).map(Block::Paragraph);
        [Block::Subheading("The games' effects".into())].into_iter().chain(words).chain([table]).collect()
    }

    fn with_origin(&self, origin: Origin) -> Vec<KeyId> {
        self.in_play.iter().copied().filter(|&id| self.rules.setting(id).origin == origin).collect()
    }

    fn rule_table(&self, keys: &[KeyId]) -> Option<Block> {
        let row = |&id: &KeyId| {
            vec![id.key().name.clone(), with_unit(id, &self.rules.setting(id).value), id.key().about.replace('`', "")]
        };
        Table::new(&["Rule", "Value", "Meaning"], keys.iter().map(row)).wordy().block()
    }

    fn rules(&self) -> Vec<Block> {
        let (assumed, custom) = (self.with_origin(Origin::Assumed), self.with_origin(Origin::Custom));
        let finding = match assumed.len() {
            0 => "No value that could touch these battles had to be assumed.".to_owned(),
            count => format!(
                "The league's text and tables leave open {} that could touch these battles. \
                 If your referees rule otherwise, the results may differ.",
                counted(count as u64, "value")
            ),
        };
        let mut blocks = vec![
            Block::Heading("Assumed rules".into()),
            Block::Paragraph(format!("The rules are {} ({}). {finding}", self.rules.title, self.rules.id)),
        ];
        let effects = self.effect_blocks();
        let others = (!effects.is_empty()).then(|| Block::Subheading("The other values".into()));
        blocks.extend(effects.into_iter().chain(others));
        let (absent, present): (Vec<KeyId>, Vec<KeyId>) = assumed
            .iter()
            .filter(|id| id.key().size().is_none())
            .partition(|&&id| is_absent(&self.rules.setting(id).value));
        let fold = |table| Block::Fold(format!("{} assumed values, with their meanings", present.len()), vec![table]);
        blocks.extend(
            self.rule_table(&present).map(|table| if present.len() > RULES_SHOWN { fold(table) } else { table }),
        );
        let summary = format!("{} assumed to be off or empty", absent.len());
        blocks.extend(self.rule_table(&absent).map(|table| Block::Fold(summary, vec![table])));
        blocks.extend(
            self.rule_table(&custom)
                .into_iter()
                .flat_map(|table| [Block::Subheading("Set for this run".into()), table]),
        );
        blocks
    }

    fn repeat(&self) -> [Block; 3] {
        let version = self.request.played_by.as_deref().unwrap_or(env!("CARGO_PKG_VERSION"));
        let note = format!(
            "With asbsim {version} and the same input files, this gives the same numbers. The CSV files beside this page have them all."
        );
        [Block::Heading("Repeat it".into()), Block::Command(self.request.command_line()), Block::Note(note)]
    }
}
