//! A vote's summary gives the verdicts, and then each item in a few lines.

use crate::files::count::grouped;
use crate::report::text::vote_words::{self as words, points, points_range};
use crate::report::text::{change_words, counted, league_words, paragraph, percent, table};
use crate::vote::{ItemResult, JointResult, Measurement, Verdict, VoteResults};

/// This many of the greatest gainers, and of the greatest losers, are shown.
const ENDS_SHOWN: usize = 3;
const MOVES_SHOWN: usize = 4;
const OUTSIDE_ROWS_SHOWN: usize = 12;

/// `replay_base` names the slate with its seed and flags, for the command that tells an example.
pub fn of_vote(results: &VoteResults, replay_base: &str) -> String {
    let title = results.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let mut text = paragraph(&format!("{}{title}", results.name), "");
    let effort = format!(
        "{} under {}, seed {}, margin {}",
        counted(results.battles, "battle"),
        results.rules.id,
        results.seed,
        words::margin(results.margin)
    );
    text += &paragraph(&effort, "");
    if results.items.len() > 1 {
        text += &format!(
            "\n{}",
            table(&["Item", "Verdict", ">Differ", ">Winner changes"], results.items.iter().map(overview_row))
        );
    }
    for index in 0..results.items.len() {
        text += &format!("\n{}", item(results, index, replay_base));
    }
    text += &results.joints.iter().map(|joint| format!("\n{}", together(joint, results.margin))).collect::<String>();
    text + "\n" + &paragraph(&words::coverage(results.level), "")
}

fn overview_row(item: &ItemResult) -> Vec<String> {
    let shares = [item.measurement.differed, item.measurement.flipped].map(percent);
    [item.id.clone(), item.verdict.to_string()]
        .into_iter()
        .chain(shares.into_iter().filter(|_| item.verdict != Verdict::OutsideBattle))
        .collect()
}

fn item(results: &VoteResults, index: usize, replay_base: &str) -> String {
    let item = &results.items[index];
    let mut text =
        paragraph(&if item.title == item.id { item.id.clone() } else { format!("{}: {}", item.id, item.title) }, "");
    text += &change_words::in_brief(item).iter().map(|change| paragraph(change, "  ")).collect::<String>();
    text += &paragraph(&format!("Verdict: {}. {}", item.verdict, words::item_sentence(item, results.margin)), "  ");
    text +=
        &item.note.iter().chain(&words::caveats(results, index)).map(|note| paragraph(note, "  ")).collect::<String>();
    match item.verdict {
        Verdict::OutsideBattle => text + "\n" + &outside(item),
        Verdict::NotExercised | Verdict::NotWorthUsing => text,
        _ if item.measurement.example.is_none() => text + "\n" + &sides(&item.measurement),
        _ => {
            let example =
                words::replay_command(replay_base, item).map(|command| format!("  {command}\n")).unwrap_or_default();
            text + "\n"
                + &kinds(&item.measurement)
                + &sides(&item.measurement)
                + "\n"
                + &changed_moves(&item.measurement)
                + &battle_figures(&item.measurement)
                + &paragraph(&luck(&item.measurement), "  ")
                + &example
        }
    }
}

/// Returns the rows at both ends of a list that is sorted by gain.
fn ends<T>(sorted: &[T]) -> impl Iterator<Item = &T> {
    sorted
        .iter()
        .enumerate()
        .filter(move |&(rank, _)| rank < ENDS_SHOWN || rank + ENDS_SHOWN >= sorted.len())
        .map(|(_, row)| row)
}

fn heading(sides: usize) -> &'static str {
    if sides > 2 * ENDS_SHOWN { "Most moved" } else { "Score" }
}

fn sides(measurement: &Measurement) -> String {
    let row = |side: &crate::vote::SideDelta| {
        vec![
            side.label.clone(),
            percent(side.score_no.estimate),
            percent(side.score_yes.clamp(0.0, 1.0)),
            points(side.delta.estimate),
            points_range(side.delta),
        ]
    };
    table(
        &[heading(measurement.sides.len()), ">NO", ">YES", ">Change", ">95% interval"],
        ends(&measurement.sides).map(row),
    )
}

fn kinds(measurement: &Measurement) -> String {
    let moved = measurement.league.as_ref().map(league_words::moved).unwrap_or_default();
    if moved.is_empty() { String::new() } else { league_words::table(ends(&moved).copied()).for_terminal() + "\n" }
}

fn changed_moves(measurement: &Measurement) -> String {
    let rows = words::changed_moves(measurement, MOVES_SHOWN);
    if rows.is_empty() { String::new() } else { table(&words::MOVE_HEADINGS, rows) + "\n" }
}

fn battle_figures(measurement: &Measurement) -> String {
    table(&["The battles", ">NO", ">YES", ">Change", ">95% interval"], words::battle_figures(measurement))
}

fn luck(measurement: &Measurement) -> String {
    let shares = format!(
        "{} of battles go differently, and in {} the winner changes.",
        percent(measurement.differed),
        percent(measurement.flipped)
    );
    format!("{shares} Sharing the dice saved {} battles. To see one that differs:", grouped(measurement.battles_saved))
}

fn outside(item: &ItemResult) -> String {
    let row = |row: &crate::vote::OutsideRow| {
        let score = row.score.map(|score| percent(score.estimate));
        vec![
            row.what.clone(),
            row.pokemon.clone().unwrap_or_default(),
            score.unwrap_or_default(),
            row.before.clone().unwrap_or("not given".to_owned()),
            row.after.clone(),
        ]
    };
    let more = item
        .outside
        .len()
        .checked_sub(OUTSIDE_ROWS_SHOWN)
        .filter(|&more| more > 0)
        .map(|more| format!("  ({more} more in vote_outside.csv)\n"));
    table(&["What", "Pokémon", ">Score", ">Before", ">After"], item.outside.iter().take(OUTSIDE_ROWS_SHOWN).map(row))
        + &more.unwrap_or_default()
}

fn together(joint: &JointResult, margin: f64) -> String {
    let measurement = &joint.measurement;
    let row = |row: &crate::vote::JointRow| {
        vec![
            row.label.clone(),
            points(row.together.estimate),
            points(row.sum_of_singles.estimate),
            points(row.interaction.estimate),
            points_range(row.interaction),
        ]
    };
    paragraph(&words::joint_title(joint), "")
        + &paragraph(
            &format!("Verdict: {}. {}", measurement.verdict, words::sentence(measurement.verdict, measurement, margin)),
            "  ",
        )
        + "\n"
        + &table(
            &[heading(joint.rows.len()), ">Together", ">Sum of singles", ">Interaction", ">95% interval"],
            ends(&joint.rows).map(row),
        )
}
