//! The CSV files of `exact` give probabilities where a run's give counts.

use std::io;

use super::{Cell, CsvWriter};
use crate::battle::{Ending, Verdict};
use crate::exact::Solution;
use crate::files::names::Named;
use crate::report::ReportFile;
use crate::scenario::Scenario;

pub const OUTCOMES: [(Verdict, &str); 4] =
    [(Verdict::Won(0), "a_win"), (Verdict::Won(1), "b_win"), (Verdict::Draw, "draw"), (Verdict::Timeout, "timeout")];

pub const FILES: [&str; 4] = ["win_rates.csv", "lengths.csv", "endings.csv", "winner_health.csv"];

pub struct ExactReport<'a> {
    pub scenario: &'a Scenario,
    pub labels: &'a [String],
    /// These sides played perfectly.
    pub perfect: Vec<&'a str>,
    pub solution: &'a Solution,
}

/// A probability is written with enough decimals to show what pruning can leave out.
struct Probability(f64);

impl Probability {
    const SCALE: f64 = 1e12;

    /// Rounds up, so that what is shown is still a bound.
    fn at_least(bound: f64) -> Self {
        Self((bound * Self::SCALE).ceil() / Self::SCALE)
    }

    fn shows(&self) -> bool {
        self.0 * Self::SCALE >= 0.5
    }
}

impl Cell for Probability {
    fn write(&self, out: &mut String) {
        out.push_str(&format!("{:.12}", self.0));
    }
}

impl ExactReport<'_> {
    pub fn files(&self) -> Vec<ReportFile<'_>> {
        let rates = "a_win_rate,b_win_rate,draw_rate,timeout_rate,a_score,error_bound,mean_actions,mean_actions_error";
        let [win_rates, lengths, endings, winner_health] = FILES;
        vec![
            self.file(win_rates, &format!("{rates},peak_states"), Self::win_rates),
            self.file(lengths, "actions,probability", Self::lengths),
            self.file(endings, "outcome,ended_by,probability", Self::endings),
            self.file(winner_health, "winner,health,probability", Self::winner_health),
        ]
    }

    fn file(&self, name: &str, columns: &str, rows: fn(&Self, &mut CsvWriter<'_>) -> io::Result<()>) -> ReportFile<'_> {
        ReportFile::csv(name, format!("scenario,a,b,{columns}"), move |out| rows(self, out))
    }

    fn row(&self, out: &mut CsvWriter<'_>, cells: &[&dyn Cell]) -> io::Result<()> {
        out.row(&[&[&self.scenario.name as &dyn Cell, &self.labels[0], &self.labels[1]], cells].concat())
    }

    /// Writes a row of a distribution, unless its probability would show as 0.
    fn share(&self, out: &mut CsvWriter<'_>, cells: &[&dyn Cell], probability: f64) -> io::Result<()> {
        let probability = Probability(probability);
        if probability.shows() { self.row(out, &[cells, &[&probability]].concat()) } else { Ok(()) }
    }

    fn win_rates(&self, out: &mut CsvWriter<'_>) -> io::Result<()> {
        let solution = self.solution;
        let [a, b, draw, timeout] = OUTCOMES.map(|(verdict, _)| Probability(solution.of(verdict)));
        let rates: [&dyn Cell; 6] =
            [&a, &b, &draw, &timeout, &Probability(solution.score()), &Probability::at_least(solution.pruned)];
        let rest: [&dyn Cell; 3] =
            [&solution.mean_actions(), &Probability::at_least(solution.mean_actions_error()), &solution.peak_states];
        self.row(out, &[&rates[..], &rest].concat())
    }

    fn lengths(&self, out: &mut CsvWriter<'_>) -> io::Result<()> {
        self.solution.lengths().into_iter().try_for_each(|(actions, share)| self.share(out, &[&actions], share))
    }

    fn endings(&self, out: &mut CsvWriter<'_>) -> io::Result<()> {
        for (verdict, name) in OUTCOMES {
            for ending in Ending::every() {
                let share =
                    self.solution.probability(|end| (end.outcome.verdict, end.outcome.ending) == (verdict, ending));
                self.share(out, &[&name, &ending], share)?;
            }
        }
        Ok(())
    }

    fn winner_health(&self, out: &mut CsvWriter<'_>) -> io::Result<()> {
        for (side, label) in (0..).zip(self.labels) {
            for (health, share) in self.solution.winner_health(side) {
                self.share(out, &[label, &health], share)?;
            }
        }
        Ok(())
    }
}
