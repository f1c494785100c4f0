//! A fork tells one battle under NO and under YES, with the place where they part.

use super::{Line, Story, Style};

const MARK: &str = ">>> Here the two battles part.";

fn line(style: Style, text: &str) -> Line {
    Line { style, text: text.to_owned(), after_events: 0 }
}

/// Tells once what reads the same, and then the rest of each battle. Odds and meters can differ before any event does.
pub fn both(no: &Story, yes: &Story) -> Vec<Line> {
    let shared_events = no.events.iter().zip(&yes.events).take_while(|(a, b)| a == b).count();
    if no.events == yes.events && no.row.outcome == yes.row.outcome {
        return no
            .lines
            .iter()
            .cloned()
            .chain([line(Style::Result, "Under YES this battle goes just the same.")])
            .collect();
    }
    let parting = |story: &Story| {
        story.lines.iter().position(|line| line.after_events >= shared_events).unwrap_or(story.lines.len() - 1)
    };
    let same_text = no.lines.iter().zip(&yes.lines).take_while(|(a, b)| a.text == b.text).count();
    let is_heading = |line: &Line| matches!(line.style, Style::Round | Style::Action);
    let fork = no.lines[..=same_text.min(parting(no))].iter().rposition(is_heading).unwrap_or(1);
    let mut lines = no.lines[..fork].to_vec();
    for (heading, story) in [("Under NO", no), ("Under YES", yes)] {
        let part = parting(story).max(same_text).min(story.lines.len() - 1);
        lines.push(line(Style::Round, &format!("===== {heading} =====")));
        lines.extend(
            story.lines[fork..part]
                .iter()
                .cloned()
                .chain([line(Style::Action, MARK)])
                .chain(story.lines[part..].iter().cloned()),
        );
    }
    lines
}
