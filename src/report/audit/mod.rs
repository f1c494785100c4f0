//! This module makes the summary, CSV files and charts of `audit`. `docs/exact.md` explains each.

mod charts;
mod csv;
mod search;
mod summary;

use super::ReportFile;
use crate::audit::{Audit, Check, Figure, Proposal, Search};

pub struct AuditReport<'a> {
    pub audit: &'a Audit<'a>,
    /// The audit was made under these `--set` flags.
    pub changes: &'a [String],
    pub proposals: &'a [Proposal<'a>],
    pub search: Option<&'a Search<'a>>,
}

impl AuditReport<'_> {
    pub fn files(&self) -> Vec<ReportFile<'_>> {
        let charts =
            charts::of_statuses(self.audit).into_iter().chain(self.search.into_iter().flat_map(charts::of_search));
        let charts = charts.map(|(name, chart)| ReportFile::text(name, move || chart.as_str().to_owned()));
        csv::files(self).into_iter().chain(charts).collect()
    }

    pub fn summary(&self) -> String {
        let parts = [summary::statuses(self.audit, self.changes), summary::guidelines(self.audit)].into_iter();
        let parts = parts.chain(self.proposals.iter().map(summary::proposal));
        parts.chain(self.search.map(|found| search::summary(found, &self.audit.checks))).collect::<Vec<_>>().join("\n")
    }
}

fn shown(figure: Figure, decimals: usize) -> String {
    match figure {
        Figure::Is(value) => format!("{value:.decimals$}"),
        Figure::AtLeast(value) => format!("{}+", (value + 1e-6).floor()),
    }
}

/// Shows a figure with as many decimals as it takes for a figure that fails not to look as if it held.
fn shown_against_guideline(check: &Check<'_>) -> String {
    shown(
        check.figure,
        (2..6).find(|&decimals| check.holds() || check.miss() > 0.1_f64.powi(decimals as i32)).unwrap_or(6),
    )
}

/// Spells `too-low` as `too low`.
fn words(name: impl ToString) -> String {
    name.to_string().replace('-', " ")
}
