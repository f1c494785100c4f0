//! Small histograms for a terminal.

use super::chart::Bins;
use super::text::percent;
use crate::tally::Histogram;

const MOST_ROWS: usize = 8;
const BAR_COLUMNS: u64 = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// One bar a row under a heading, or nothing if nothing was counted.
pub fn histogram(heading: &str, histogram: &Histogram) -> String {
    let Some(((first, _), (last, _))) = histogram.iter().next().zip(histogram.iter().next_back()) else {
        return String::new();
    };
    let (bins, total) = (Bins::over(first..=last, MOST_ROWS).counts(histogram), histogram.count() as f64);
    let tallest = bins.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
    let row = |(bin, count): &(std::ops::RangeInclusive<usize>, u64)| {
        let (from, to) = (*bin.start(), last.min(*bin.end()));
        let values = if from == to { from.to_string() } else { format!("{from} to {to}") };
        let eighths = (*count as f64 / tallest * (BAR_COLUMNS * 8) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        format!("  {values:>14}  {:>7}  {bar}", percent(*count as f64 / total)).trim_end().to_owned() + "\n"
    };
    format!("\n{}", super::text::paragraph(heading, "  ")) + &bins.iter().map(row).collect::<String>()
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
