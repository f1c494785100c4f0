//! This module draws small histograms for a terminal.

use crate::report::chart::Bins;
use crate::report::text::{paragraph, percent};
use crate::tally::Histogram;

const MOST_BINS: usize = 9;
const BAR_COLUMNS: u64 = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Draws one bar a row under a heading, or nothing if nothing was counted.
pub fn histogram(heading: &str, histogram: &Histogram) -> String {
    let Some(bins) = Bins::over(&[histogram], MOST_BINS) else { return String::new() };
    let named = |(bin, count): (std::ops::RangeInclusive<usize>, u64)| match bin.into_inner() {
        (from, to) if from == to => (from.to_string(), count),
        (from, to) => (format!("{from} to {to}"), count),
    };
    let tail = Some((format!("over {}", bins.last()), bins.beyond(histogram))).filter(|(_, count)| *count > 0);
    let rows: Vec<_> = bins.counts(histogram).into_iter().map(named).chain(tail).collect();
    let (tallest, total) = (rows.iter().map(|row| row.1).max().unwrap_or(1) as f64, histogram.count() as f64);
    let row = |(values, count): &(String, u64)| {
        let eighths = (*count as f64 / tallest * (BAR_COLUMNS * 8) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        format!("  {values:>14}  {:>7}  {bar}", percent(*count as f64 / total)).trim_end().to_owned() + "\n"
    };
    format!("\n{}", paragraph(heading, "  ")) + &rows.iter().map(row).collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_empty_bins_keep_their_row() {
        let mut counts = Histogram::default();
        [(3, 3), (5, 1)].into_iter().for_each(|(value, count)| counts.add(value, count));
        let rows: Vec<String> = histogram("Turns", &counts).lines().map(|line| line.trim().to_owned()).collect();
        assert_eq!(
            rows[2..],
            [
                format!("3   75.00%  {}", "█".repeat(40)),
                "4    0.00%".into(),
                format!("5   25.00%  {}▍", "█".repeat(13))
            ]
        );
    }
}
