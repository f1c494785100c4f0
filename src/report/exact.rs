//! The summary and CSV files of `exact`. `docs/exact.md` explains each column.

use super::text::{counted, paragraph, percent, table};
use super::{Cell, Folder, Sheet};
use crate::battle::{Ending, Verdict};
use crate::error::Error;
use crate::exact::{Solution, mean};
use crate::files::names::Named;
use crate::scenario::Scenario;

const OUTCOMES: [(Verdict, &str); 4] =
    [(Verdict::Won(0), "a_win"), (Verdict::Won(1), "b_win"), (Verdict::Draw, "draw"), (Verdict::Timeout, "timeout")];
/// The terminal gives the lengths between these shares of battles.
const USUAL_LENGTHS: [f64; 3] = [0.05, 0.5, 0.95];

pub struct ExactReport<'a> {
    pub scenario: &'a Scenario,
    pub labels: &'a [String],
    pub solution: &'a Solution,
}

/// A probability with enough decimals to show what pruning can leave out.
struct Fine(f64);

impl Fine {
    const SCALE: f64 = 1e12;

    /// Rounded up, so that what is shown is still a bound.
    fn at_least(bound: f64) -> Self {
        Self((bound * Self::SCALE).ceil() / Self::SCALE)
    }

    fn shows(&self) -> bool {
        self.0 * Self::SCALE >= 0.5
    }
}

impl Cell for Fine {
    fn write(&self, out: &mut String) {
        out.push_str(&format!("{:.12}", self.0));
    }
}

impl ExactReport<'_> {
    pub fn write(&self, folder: &mut Folder) -> Result<(), Error> {
        let rates = "a_win_rate,b_win_rate,draw_rate,timeout_rate,a_score,error_bound,mean_actions,mean_actions_error";
        self.sheet(folder, "win_rates.csv", &format!("{rates},peak_states"), Self::win_rates)?;
        self.sheet(folder, "lengths.csv", "actions,probability", Self::lengths)?;
        self.sheet(folder, "endings.csv", "outcome,ended_by,probability", Self::endings)?;
        self.sheet(folder, "winner_health.csv", "winner,health,probability", Self::winner_health)
    }

    fn sheet(
        &self,
        folder: &mut Folder,
        name: &str,
        columns: &str,
        fill: fn(&Self, &mut Sheet) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Sheet::fill(folder, name, &format!("scenario,a,b,{columns}"), |sheet| fill(self, sheet))
    }

    fn row(&self, sheet: &mut Sheet, cells: &[&dyn Cell]) -> Result<(), Error> {
        sheet.row(&[&[&self.scenario.name as &dyn Cell, &self.labels[0], &self.labels[1]], cells].concat())
    }

    /// A row of a distribution, unless its probability would show as 0.
    fn share(&self, sheet: &mut Sheet, cells: &[&dyn Cell], probability: f64) -> Result<(), Error> {
        let probability = Fine(probability);
        if probability.shows() { self.row(sheet, &[cells, &[&probability]].concat()) } else { Ok(()) }
    }

    fn win_rates(&self, sheet: &mut Sheet) -> Result<(), Error> {
        let solution = self.solution;
        let [a, b, draw, timeout] = OUTCOMES.map(|(verdict, _)| Fine(solution.of(verdict)));
        let rates: [&dyn Cell; 6] =
            [&a, &b, &draw, &timeout, &Fine(solution.score()), &Fine::at_least(solution.pruned)];
        let rest: [&dyn Cell; 3] =
            [&solution.mean_actions(), &Fine::at_least(solution.mean_actions_error()), &solution.peak_states];
        self.row(sheet, &[&rates[..], &rest].concat())
    }

    fn lengths(&self, sheet: &mut Sheet) -> Result<(), Error> {
        self.solution.lengths().into_iter().try_for_each(|(actions, share)| self.share(sheet, &[&actions], share))
    }

    fn endings(&self, sheet: &mut Sheet) -> Result<(), Error> {
        for (verdict, name) in OUTCOMES {
            for ending in Ending::every() {
                let share =
                    self.solution.probability(|end| (end.outcome.verdict, end.outcome.ending) == (verdict, ending));
                self.share(sheet, &[&name, &ending], share)?;
            }
        }
        Ok(())
    }

    fn winner_health(&self, sheet: &mut Sheet) -> Result<(), Error> {
        for (side, label) in (0..).zip(self.labels) {
            for (health, share) in self.solution.winner_health(side) {
                self.share(sheet, &[label, &health], share)?;
            }
        }
        Ok(())
    }

    pub fn summary(&self) -> String {
        let (scenario, states) = (self.scenario, counted(self.solution.peak_states as u64, "live state"));
        let title = scenario.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
        [
            paragraph(&format!("{}{title}", scenario.name), ""),
            paragraph(&format!("Exact odds under {}, with {states} at most", scenario.league.set.id), ""),
            "\n".to_owned(),
            self.odds(),
            paragraph(&self.length(), "  "),
            paragraph(&self.error(), "  "),
        ]
        .concat()
    }

    fn odds(&self) -> String {
        let solution = self.solution;
        let sides = (0..).zip(self.labels).map(|(side, label)| {
            let health = mean(&solution.winner_health(side)).map(|health| format!("{health:.1}"));
            vec![label.clone(), self.rate(Verdict::Won(side)), health.unwrap_or_default()]
        });
        let undecided = OUTCOMES[2..].iter().filter(|(verdict, _)| solution.of(*verdict) > 0.0);
        let undecided = undecided.map(|(verdict, name)| vec![format!("({name})"), self.rate(*verdict)]);
        table(&["Side", ">Wins", ">Health left on a win"], sides.chain(undecided))
    }

    /// Only a duel that was followed in full can be called certain or impossible.
    fn rate(&self, verdict: Verdict) -> String {
        let solution = self.solution;
        let is_certain = solution.pruned == 0.0 && solution.ends.keys().all(|end| end.outcome.verdict == verdict);
        let least = if solution.pruned > 0.0 { f64::EPSILON } else { 0.0 };
        percent(if is_certain { 1.0 } else { solution.of(verdict).clamp(least, 1.0 - f64::EPSILON) })
    }

    fn length(&self) -> String {
        let lengths = self.solution.lengths();
        let [short, median, long] = USUAL_LENGTHS.map(|share| {
            let mut so_far = 0.0;
            let reaches = |(_, probability): &(&u16, &f64)| {
                so_far += **probability;
                so_far >= share
            };
            lengths.iter().find(reaches).map_or(0, |(actions, _)| *actions)
        });
        let mean = self.solution.mean_actions();
        format!(
            "Battles last {mean:.2} actions on average. The median is {median}, and at least 9 in 10 last {short} to {long}."
        )
    }

    fn error(&self) -> String {
        match self.solution.pruned * 100.0 {
            0.0 => "Every outcome of the dice was followed.".to_owned(),
            points => {
                let decimals = (1.0 - points.log10().floor()).clamp(2.0, 10.0);
                let (shown, decimals) =
                    ((points * 10_f64.powf(decimals)).ceil() / 10_f64.powf(decimals), decimals as usize);
                format!(
                    "The least likely states were dropped, so a rate may be too low by {shown:.decimals$} percentage points at most."
                )
            }
        }
    }
}
