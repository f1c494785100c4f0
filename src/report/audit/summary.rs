//! This module summarises an audit for a terminal.

use std::collections::BTreeSet;

use super::{shown, shown_against_guideline, words};
use crate::audit::{Audit, Check, EpisodeStats, MOST_TURNS, Proposal, Shift, StatusEpisodes, by_guideline};
use crate::report::text::{counted, paragraph, table};
use crate::rules::{Damage, Infliction, Measure};

/// The last column of turns lost holds this many and more.
const MANY_LOST: u16 = 5;
/// The range of lengths leaves out this share of episodes at each end, at most.
const TAIL: f64 = 0.05;

pub fn statuses(audit: &Audit<'_>, changes: &[String]) -> String {
    let set = &audit.league.set;
    let changed = if changes.is_empty() { String::new() } else { format!(", with {}", changes.join(", ")) };
    let headings = [
        "\nStatus",
        "\nDamage",
        ">Turns\nmean",
        ">\nusual",
        ">Lost\nmean",
        ">\n0",
        ">\n1",
        ">\n2",
        ">\n3",
        ">\n4",
        ">\n5+",
    ];
    let rows = table(&headings, audit.statuses.iter().flat_map(status_rows));
    paragraph(&format!("Audit of {} ({}){changed}", set.id, set.title), "")
        + "\n"
        + &rows
        + &paragraph(&legend(audit), "  ")
}

fn legend(audit: &Audit<'_>) -> String {
    let [light, medium, heavy] =
        [Damage::Light, Damage::Medium, Damage::Heavy].map(|damage| audit.guidelines.hit(damage));
    let mut text = format!(
        "Turns are those that the holder begins under the status, and at least 9 in 10 episodes are in the usual range. \
         The last columns are the percent of episodes that lose so many turns. \
         The holder takes one hit between turns: light {light}, medium {medium}, heavy {heavy}."
    );
    if audit.statuses.iter().any(|episodes| episodes.source == Infliction::Weak) {
        text += &format!(" A * is from a secondary effect under {}%.", audit.league.rules.status.strong_chance);
    }
    if audit.statuses.iter().flat_map(|episodes| &episodes.by_damage).any(|(_, stats)| stats.can_outlast()) {
        text += &format!(" A mean with + counts only the first {MOST_TURNS} turns of a status that can last longer.");
    }
    text
}

fn status_rows(episodes: &StatusEpisodes) -> Vec<Vec<String>> {
    let name = format!("{}{}", episodes.status, if episodes.source == Infliction::Weak { "*" } else { "" });
    if episodes.ignores_damage() {
        return vec![episode_row(&name, "any", &episodes.by_damage[0].1)];
    }
    let row = |(damage, stats): &(Damage, EpisodeStats)| {
        episode_row(if *damage == Damage::None { &name } else { "" }, &damage.to_string(), stats)
    };
    episodes.by_damage.iter().map(row).collect()
}

fn episode_row(name: &str, damage: &str, stats: &EpisodeStats) -> Vec<String> {
    let [turns, lost] = [Measure::Turns, Measure::TurnsLost].map(|measure| shown(stats.figure(measure), 2));
    let share = |column: u16| {
        let episodes = stats.turns_lost.iter().chain(&stats.unfinished);
        whole_percent(episodes.filter(|(lost, _)| MANY_LOST.min(**lost) == column).map(|(_, share)| share).sum())
    };
    [name.to_owned(), damage.to_owned(), turns, usual_turns(stats), lost]
        .into_iter()
        .chain((0..=MANY_LOST).map(share))
        .collect()
}

fn whole_percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "-".to_owned(),
        ..0.5 => "<1".to_owned(),
        99.5..99.999_999 => ">99".to_owned(),
        percent => format!("{percent:.0}"),
    }
}

fn usual_turns(stats: &EpisodeStats) -> String {
    let quantile = |share: f64| {
        let mut so_far = 0.0;
        let reaches = |(_, probability): &(&u16, &f64)| {
            so_far += **probability;
            so_far >= share
        };
        stats.turns.iter().find(reaches).map_or(format!("{MOST_TURNS}+"), |(turns, _)| turns.to_string())
    };
    let (short, long) = (quantile(TAIL), quantile(1.0 - TAIL));
    if short == long { short } else { format!("{short}-{long}") }
}

fn asked(check: &Check<'_>) -> String {
    format!("{} {}", check.guideline.range(), check.guideline.measure.unit())
}

pub fn guidelines(audit: &Audit<'_>) -> String {
    let id = &audit.league.set.id;
    if audit.checks.is_empty() {
        return paragraph(
            &format!(
                "{id} has no guidelines. Add some in a rule file that extends it, or borrow with --guidelines tcod."
            ),
            "",
        );
    }
    let held = by_guideline(&audit.checks).filter(|checks| checks.iter().all(Check::holds)).count();
    let owners: BTreeSet<&str> = audit.guidelines.list.iter().map(|guideline| guideline.owner.as_str()).collect();
    let owners = owners.into_iter().collect::<Vec<_>>().join(" and ");
    let heading =
        format!("{id} meets {held} of {} from {owners}", counted(audit.guidelines.list.len() as u64, "guideline"));
    let row = |(place, check): (usize, &Check<'_>)| {
        let [id, asked] =
            [check.guideline.id.clone(), asked(check)].map(|text| if place == 0 { text } else { String::new() });
        let verdict = if check.holds() { words(check.standing()) } else { words(check.standing()).to_uppercase() };
        vec![id, asked, check.damage.to_string(), shown_against_guideline(check), verdict]
    };
    let rows = by_guideline(&audit.checks).flat_map(|checks| checks.iter().enumerate().map(row));
    paragraph(&heading, "") + &table(&["Guideline", "Asks for", "Damage", ">Is", "Verdict"], rows)
}

pub fn proposal(proposal: &Proposal<'_>) -> String {
    let verdict = match proposal.shift() {
        Shift::Breaks => "It BREAKS a guideline.",
        Shift::StillFails => "It breaks nothing that held, but some of what it moves still fails.",
        Shift::Mends => "It mends a figure that failed, and breaks none.",
        Shift::Keeps => "It keeps every guideline that it touches.",
        Shift::Untouched => "It touches no guideline.",
    };
    let heading = paragraph(&format!("{}: {}", proposal.id, proposal.title), "") + &paragraph(verdict, "  ");
    if proposal.shift() == Shift::Untouched {
        return heading;
    }
    let moved = proposal.checks.iter().filter(|[no, yes]| Shift::of(no, yes) != Shift::Untouched);
    let rows = moved.map(|[no, yes]| {
        let [before, after] = [no, yes].map(shown_against_guideline);
        vec![
            no.guideline.id.clone(),
            no.guideline.range(),
            no.damage.to_string(),
            before,
            after,
            words(Shift::of(no, yes)),
        ]
    });
    heading + &table(&["Guideline", "Asks for", "Damage", ">NO", ">YES", "Effect"], rows)
}
