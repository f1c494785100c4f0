//! The summary of `exact` gives the odds, the lengths and the bound on the error.

use crate::battle::Verdict;
use crate::exact::mean;
use crate::report::csv::exact::{ExactReport, OUTCOMES};
use crate::report::text::{counted, paragraph, percent, table};

/// The summary gives the lengths between these shares of battles.
const USUAL_LENGTHS: [f64; 3] = [0.05, 0.5, 0.95];

impl ExactReport<'_> {
    pub fn summary(&self) -> String {
        let (scenario, states) = (self.scenario, counted(self.solution.peak_states as u64, "live state"));
        let title = scenario.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
        [
            paragraph(&format!("{}{title}", scenario.name), ""),
            paragraph(&format!("Exact odds under {}, with {states} at most", scenario.league.set.id), ""),
            "\n".to_owned(),
            self.odds(),
            self.perfect_play().map(|text| paragraph(&text, "  ")).unwrap_or_default(),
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

    /// Other perfect orders can give other lengths, and trade wins and losses for draws.
    fn perfect_play(&self) -> Option<String> {
        let (who, first, score) =
            (self.perfect.join(" and "), &self.labels[0], percent(self.solution.score().min(1.0)));
        let caveat = "The other figures are those of one way to play perfectly, and there may be others.";
        (!who.is_empty()).then(|| format!("With perfect play by {who}, {first} scores {score}. {caveat}"))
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
