//! These functions put a vote's findings in plain sentences, which say what was measured and never how to vote.

use super::shell::name_flag;
use super::{counted, league_words, percent, play_words};
use crate::files::count::grouped;
use crate::scenario::PlayLevel;
use crate::sorting::SortOnce;
use crate::stats::Interval;
use crate::vote::{
    Change, ItemResult, JointResult, MatchupDelta, Measurement, MoveUse, SideDelta, Verdict, VoteResults, Zone,
};

/// Spells a change of score in points, with its sign.
pub fn points(delta: f64) -> String {
    let text = format!("{:+.2}", delta * 100.0);
    if text[1..] == *"0.00" { "0.00".to_owned() } else { text }
}

/// Rounds outward, so that what is shown covers the interval.
pub fn points_range(delta: Interval) -> String {
    format!("{} to {}", points((delta.low * 1e4).floor() / 1e4), points((delta.high * 1e4).ceil() / 1e4))
}

pub fn margin(margin: f64) -> String {
    let points = (margin * 1e6).round() / 1e4;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

pub fn gains(label: &str, delta: Interval) -> String {
    let (low, high) = if delta.estimate < 0.0 { (-delta.high, -delta.low) } else { (delta.low, delta.high) };
    let (low, high) = ((low * 1e4).floor() / 100.0, (high * 1e4).ceil() / 100.0);
    format!(
        "{label} {} {:.2} points ({low:.2} to {high:.2})",
        if delta.estimate < 0.0 { "loses" } else { "gains" },
        delta.estimate.abs() * 100.0
    )
}

fn in_matchup(matchup: &MatchupDelta) -> String {
    format!("{} against {}", gains(&matchup.a, matchup.delta), matchup.b)
}

fn shifts(measurement: &Measurement, margin: &str) -> String {
    if let ([only], false) = (&measurement.matchups[..], measurement.is_roster_changed) {
        return format!("Under YES, {}, which is beyond the margin of {margin}.", in_matchup(only));
    }
    if let Some(kinds) = measurement.league.as_ref().map(league_words::shifted).filter(|kinds| !kinds.is_empty()) {
        return format!("Under YES, {}, which is beyond the margin of {margin}.", kinds.join(", and "));
    }
    let shifted: Vec<&SideDelta> = measurement.sides.iter().filter(|side| side.zone == Zone::Shifted).collect();
    let ends = [
        shifted.first().filter(|side| side.delta.estimate > 0.0),
        shifted.last().filter(|side| side.delta.estimate < 0.0),
    ];
    let ends: Vec<String> = ends.into_iter().flatten().map(|side| gains(&side.label, side.delta)).collect();
    let (count, verb) = (
        format!("{} of {}", shifted.len(), measurement.sides.len()),
        if shifted.len() == 1 { "moves" } else { "move" },
    );
    format!("Under YES, {count} scores {verb} by more than {margin}: {}.", ends.join(", and "))
}

/// Puts the verdict on any comparison in a sentence.
pub fn sentence(verdict: Verdict, measurement: &Measurement, margin_size: f64) -> String {
    let (margin, matchups) = (margin(margin_size), measurement.matchups.len());
    match verdict {
        Verdict::Shifts => shifts(measurement, &margin),
        Verdict::Negligible if measurement.is_roster_changed => format!("Every other score stays within {margin}."),
        Verdict::Inconclusive if measurement.is_roster_changed => {
            format!("These battles cannot tell whether any other score moves by more than {margin}.")
        }
        Verdict::ShiftsSomeMatchups => {
            let shifted = measurement.matchups.iter().filter(|matchup| matchup.zone == Zone::Shifted);
            let largest = shifted
                .min_by(|a, b| b.delta.estimate.abs().total_cmp(&a.delta.estimate.abs()))
                .map(in_matchup)
                .unwrap_or_default();
            let count = measurement.matchups_in(Zone::Shifted);
            let verb = if count == 1 { "does" } else { "do" };
            let some = format!("{count} of {matchups} matchups {verb}");
            format!("No overall score is shown to move by more than {margin}, but {some}. In the largest, {largest}.")
        }
        Verdict::Negligible => {
            let subject =
                if matchups == 1 { "The score stays".to_owned() } else { format!("All {matchups} matchups stay") };
            format!("{subject} within {margin}, though {} of battles go differently.", percent(measurement.differed))
        }
        Verdict::Inconclusive => {
            let open = if matchups == 1 {
                "the score moves".to_owned()
            } else {
                format!("{} of {matchups} matchups move", measurement.matchups_in(Zone::Open))
            };
            let otherwise = match measurement.matchups.iter().any(|it| it.zone == Zone::Open && it.luck > Some(0.0)) {
                true => {
                    "More battles would not settle it, since the doubt is about the orders and not the dice. Thorough play may."
                }
                false => "The change may sit right on the margin.",
            };
            let remedy = measurement.pairs_needed.map_or(otherwise.to_owned(), |pairs| {
                format!("About {} battles a matchup should settle it.", grouped(two_figures(pairs)))
            });
            format!("These battles cannot tell whether {open} by more than {margin}. {remedy}")
        }
        Verdict::NotExercised => {
            let why = if measurement.untouched() == matchups {
                "Nothing in these matchups can meet the change"
            } else {
                "No battle went differently"
            };
            format!("{why}. That is not the same as harmless: other Pokémon or other orders may meet it.")
        }
        Verdict::NotWorthUsing => {
            "What it changes is available, and not worth using: an order could meet the change, and strong play never \
             gave that order under NO or under YES. Other Pokémon may have a use for it."
                .to_owned()
        }
        Verdict::OutsideBattle => {
            "It changes nothing inside a battle. Its changes are listed beside each Pokémon's score.".to_owned()
        }
    }
}

/// Rounds up to two significant figures, since the count is only an estimate.
fn two_figures(count: u64) -> u64 {
    count.next_multiple_of(10_u64.pow(count.max(10).ilog10() - 1))
}

pub fn item_sentence(item: &ItemResult, margin: f64) -> String {
    sentence(item.verdict, &item.measurement, margin)
}

/// Returns a row for each figure of the battles: its name, NO, YES, the change and its interval.
pub fn battle_figures(measurement: &Measurement) -> Vec<Vec<String>> {
    let figures = [
        ("Spread of scores, points", measurement.spread, 100.0),
        ("Moves in use, as if equally", measurement.league.as_ref().and_then(|it| it.moves_in_use), 1.0),
        ("Length, actions", Some(measurement.actions), 1.0),
        ("Upsets, %", Some(measurement.upsets), 100.0),
        ("Ended by exhaustion, %", Some(measurement.exhaustion), 100.0),
        ("Winner's health left, %", measurement.winner_health, 1.0),
    ];
    let row = |(label, change, scale): (&str, Option<Change>, f64)| {
        let Change { no, yes, delta } = change?;
        let delta = delta.scaled(scale / 100.0);
        Some(vec![
            label.to_owned(),
            format!("{:.2}", no * scale),
            format!("{:.2}", (yes * scale).max(0.0)),
            points(delta.estimate),
            points_range(delta),
        ])
    };
    figures.into_iter().filter_map(row).collect()
}

pub fn joint_title(joint: &JointResult) -> String {
    joint.pair.as_ref().map_or("The whole slate, all YES against all NO".to_owned(), |[first, second]| {
        format!("{first} and {second} together")
    })
}

/// Returns what a reader should know before trusting an item's verdict.
pub fn caveats(results: &VoteResults, index: usize) -> Vec<String> {
    let (item, mut caveats) = (&results.items[index], Vec::new());
    caveats.extend(league_words::findings(&item.measurement));
    caveats.extend(item.measurement.league.as_ref().and_then(league_words::sampling));
    if item.measurement.is_roster_changed {
        caveats.push("A score is against the roster as each side has it. The rest is of the matchups in both.".into());
    }
    if let Some(frozen) = item.measurement.frozen_verdict {
        let (changed, all) =
            (item.measurement.policies_changed(), counted(item.measurement.matchups.len() as u64, "matchup"));
        let verdict = if frozen == item.verdict {
            "the verdict is the same".to_owned()
        } else {
            format!("the verdict would be {frozen}")
        };
        caveats.push(format!("Orders change under YES in {changed} of {all}. With NO's orders kept, {verdict}."));
    }
    caveats.extend(play_words::gains_of_item(&item.measurement).filter(|_| item.verdict != Verdict::OutsideBattle));
    if let Some(plain) = item.unadapted_verdict.filter(|&plain| plain != item.verdict) {
        caveats.push(format!("Editing the lists of orders changed the verdict: without it, it is {plain}."));
    }
    if results.sensitivity.is_some() && item.verdict != Verdict::OutsideBattle {
        let moved: Vec<String> = results
            .decisive(index)
            .map(|moved| format!("{} at {} ({})", moved.key.key().name, moved.moved, moved.verdict))
            .collect();
        let tried = results.sensitivity.iter().flatten().filter(|moved| moved.item == index).count();
        caveats.push(match moved.is_empty() {
            true => format!("The verdict holds under all {tried} changes to assumed values that were tried."),
            false => format!("The verdict depends on assumed values. It is another with {}.", moved.join("; ")),
        });
    }
    caveats
}

/// Returns the command that tells a battle which went differently. `base` is what names the slate, its seed and its
/// flags.
pub fn replay_command(base: &str, item: &ItemResult) -> Option<String> {
    let (example, measurement) = (item.measurement.example?, &item.measurement);
    let matchup = &measurement.matchups[example.matchup];
    let mut command = format!("asbsim replay {base} {} --battle {}", name_flag("--item", &item.id), example.battle);
    if measurement.matchups.iter().any(|other| other.scenario != matchup.scenario) {
        command += &format!(" {}", name_flag("--scenario", &matchup.scenario));
    }
    if measurement.matchups.iter().filter(|other| other.scenario == matchup.scenario).count() > 1 {
        command += &format!(" {}", name_flag("--matchup", &format!("{} vs {}", matchup.a, matchup.b)));
    }
    Some(command)
}

/// Lists the moves whose use changes most: the Pokémon, the move, and its uses a battle under NO and under YES.
pub fn changed_moves(measurement: &Measurement, most: usize) -> Vec<Vec<String>> {
    let change = |it: &MoveUse| (it.means[1] - it.means[0]).abs();
    let mut moves: Vec<&MoveUse> = measurement.moves.iter().filter(|it| change(it) >= LEAST_CHANGE_OF_USE).collect();
    moves.order_by(|a, b| change(b).total_cmp(&change(a)));
    moves.into_iter().take(most).map(move_row).collect()
}

pub fn move_row(MoveUse { pokemon, label, means: [no, yes] }: &MoveUse) -> Vec<String> {
    vec![pokemon.clone(), label.clone(), format!("{no:.2}"), format!("{yes:.2}")]
}

pub const MOVE_HEADINGS: [&str; 4] = ["Uses a battle", "Move", ">NO", ">YES"];
const LEAST_CHANGE_OF_USE: f64 = 0.05;

pub fn coverage(level: Option<PlayLevel>) -> String {
    let holds =
        "A score is 100 points for winning every battle. The 95% intervals of an item's scores hold all at once.";
    let sentences =
        [Some(holds.to_owned()), Some(play_words::coverage_of_changes(level).to_owned()), play_words::level(level)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
