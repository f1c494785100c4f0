//! A fork tells one battle under NO and under YES, with the place where they part.

use super::{Line, Story, Style};

pub const MARK: &str = "Here the two battles part.";
pub const SAME: &str = "Under YES this battle goes just the same.";

fn line(style: Style, text: &str) -> Line {
    Line { style, text: text.to_owned(), after_events: 0 }
}

fn same_text(no: &Story, yes: &Story) -> usize {
    no.lines.iter().zip(&yes.lines).take_while(|(a, b)| a.text == b.text).count()
}

fn past_shared_events(story: &Story, no: &Story, yes: &Story) -> usize {
    let shared = no.events.iter().zip(&yes.events).take_while(|(a, b)| a == b).count();
    story.lines.iter().position(|line| line.after_events >= shared).unwrap_or(story.lines.len() - 1)
}

/// Returns the line of each story before which the two part, if they do. Odds and meters can differ before any event does.
pub fn parting(no: &Story, yes: &Story) -> Option<[usize; 2]> {
    let place = |story: &Story| past_shared_events(story, no, yes).max(same_text(no, yes)).min(story.lines.len() - 1);
    (no.events != yes.events || no.row.outcome != yes.row.outcome).then(|| [no, yes].map(place))
}

/// Tells once what reads the same, and then the rest of each battle.
pub fn both(no: &Story, yes: &Story) -> Vec<Line> {
    let Some(parts) = parting(no, yes) else {
        return no.lines.iter().cloned().chain([line(Style::Result, SAME)]).collect();
    };
    let is_heading = |line: &Line| matches!(line.style, Style::Round | Style::Action);
    let fork =
        no.lines[..=same_text(no, yes).min(past_shared_events(no, no, yes))].iter().rposition(is_heading).unwrap_or(1);
    let mut lines = no.lines[..fork].to_vec();
    for (heading, story, part) in [("Under NO", no, parts[0]), ("Under YES", yes, parts[1])] {
        lines.push(line(Style::Round, &format!("===== {heading} =====")));
        lines.extend(
            story.lines[fork..part]
                .iter()
                .cloned()
                .chain([line(Style::Action, &format!(">>> {MARK}"))])
                .chain(story.lines[part..].iter().cloned()),
        );
    }
    lines
}
