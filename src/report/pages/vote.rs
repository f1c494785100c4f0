//! This module makes the page and the forum post of a vote.

use super::caveats::{Caveats, keys_in_play};
use super::{ends, proposal};
use crate::report::document::{Block, Document, Table};
use crate::report::manifest::Request;
use crate::report::text::assumed_effects::Uses;
use crate::report::text::vote_words::{self as words, points, points_range};
use crate::report::text::{change_words, counted, league_words, play_words};
use crate::rules::KeyId;
use crate::vote::{ItemResult, JointResult, JointRow, Verdict, VoteResults};

/// A forum post lists this many gainers and losers together for an item.
const SIDES_POSTED: usize = 6;
const MOVES_POSTED: usize = 3;
const OUTSIDE_ROWS_POSTED: usize = 20;
pub const CONFIDENCE: &str = "The intervals of one proposal's changes of score hold all at once, 19 times in 20. \
                              Every other interval holds that often on its own.";

/// Each verdict comes with what one proposal and several are said to do under it, and with what it means.
const VERDICTS: [(Verdict, [&str; 2], &str); 7] = [
    (
        Verdict::Shifts,
        ["shifts overall scores", "shift overall scores"],
        "someone's score over all their matchups moves by more than the margin",
    ),
    (
        Verdict::ShiftsSomeMatchups,
        ["shifts single matchups", "shift single matchups"],
        "only single matchups are shown to move that far",
    ),
    (Verdict::Negligible, ["is negligible", "are negligible"], "every matchup stays inside the margin"),
    (Verdict::Inconclusive, ["is inconclusive", "are inconclusive"], "the intervals are too wide to tell"),
    (
        Verdict::NotExercised,
        ["changed no battle here", "changed no battle here"],
        "no battle went differently, which is not the same as harmless",
    ),
    (
        Verdict::NotWorthUsing,
        ["is available, and not worth using", "are available, and not worth using"],
        "only an order that strong play never gives would meet the change",
    ),
    (
        Verdict::OutsideBattle,
        ["applies outside battle", "apply outside battle"],
        "it is about costs or pay, which no battle can measure",
    ),
];

pub fn of_vote(results: &VoteResults, request: &Request) -> Document {
    let (rules, schedule) = (&results.rules, &results.items[0].measurement.schedule);
    let caveats = Caveats {
        warnings: &results.warnings,
        rules,
        in_play: in_play(results),
        uses: Uses::default().with_vote(results),
        schedule,
        confidence: CONFIDENCE,
        covered: play_words::coverage_of_changes(results.level),
        play: play_words::level(results.level),
        request,
    };
    let (items, replay_base) = (0..results.items.len(), request.replay_base());
    let sections = items.clone().flat_map(|index| proposal::section(results, index, &replay_base));
    let joints = (1..).zip(&results.joints).flat_map(|(number, joint)| together(joint, results.margin, number));
    let posted_joints = results.joints.iter().flat_map(|joint| {
        [Block::Subheading(words::joint_title(joint)), Block::Paragraph(joint_verdict(joint, results.margin))]
    });
    let (battles, margin) = (counted(results.battles, "battle"), words::margin(results.margin));
    let post = items.flat_map(|index| posted(results, index)).chain(posted_joints).chain(notes(results));
    Document {
        title: results.title.clone().unwrap_or_else(|| results.name.clone()),
        answer: answer(results),
        facts: format!("{battles}, with seed {} and a margin of {margin}. Rules: {}.", results.seed, rules.title),
        page: caveats.around_page(verdicts(results).into_iter().chain(sections).chain(joints).collect()),
        post: caveats.after_post(post.collect()),
    }
}

/// A value that an item replaces on both its sides was never played.
pub fn in_play(results: &VoteResults) -> Vec<KeyId> {
    let sides =
        results.items.iter().flat_map(|item| item.rules.iter().map(|rules| (rules, item.measurement.mechanisms)));
    let keys = sides.flat_map(|(rules, mechanisms)| {
        keys_in_play(rules, mechanisms)
            .into_iter()
            .filter(|&key| rules.setting(key).origin == results.rules.setting(key).origin)
    });
    keys.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn answer(results: &VoteResults) -> String {
    if let [only] = &results.items[..] {
        return words::item_sentence(only, results.margin);
    }
    let tally = |(verdict, deeds, _): &(Verdict, [&str; 2], &str)| {
        let count = results.items.iter().filter(|item| item.verdict == *verdict).count();
        (count > 0).then(|| format!("{count} {}", deeds[usize::from(count > 1)]))
    };
    let mut parts: Vec<String> = VERDICTS.iter().filter_map(tally).collect();
    let last = parts.pop().unwrap_or_default();
    let rest = if parts.is_empty() { String::new() } else { format!("{} and ", parts.join(", ")) };
    format!("Of {} proposals, {rest}{last}.", results.items.len())
}

pub fn scale(margin: f64) -> String {
    format!(
        "A score runs from 0 points for losing every battle to 100 for winning them all. The margin, {}, is the change \
         below which nobody is taken to care. This report measures; it does not say how to vote.",
        words::margin(margin)
    )
}

pub fn glossary() -> Block {
    let meanings = VERDICTS.iter().map(|(verdict, _, meaning)| format!("{verdict}: {meaning}."));
    Block::Fold("What the verdicts mean".into(), vec![Block::List(meanings.collect())])
}

fn verdicts(results: &VoteResults) -> Vec<Block> {
    let row = |item: &ItemResult| {
        vec![item.title.clone(), item.verdict.to_string(), words::item_sentence(item, results.margin)]
    };
    let table = Table::new(&["Proposal", "Verdict", "Finding"], results.items.iter().map(row)).wordy();
    let head = [Block::Heading("Verdicts".into()), Block::Table(table)];
    head.into_iter().chain(notes(results)).chain([glossary()]).collect()
}

fn notes(results: &VoteResults) -> impl Iterator<Item = Block> {
    let adapted =
        "Each list of orders was improved by small edits, under NO and under YES, before these battles were played.";
    [scale(results.margin)].into_iter().chain(results.is_adapted.then(|| adapted.to_owned())).map(Block::Note)
}

fn posted(results: &VoteResults, index: usize) -> Vec<Block> {
    let item = &results.items[index];
    let details: Vec<String> = change_words::in_brief(item).into_iter().chain(words::caveats(results, index)).collect();
    let mut blocks = vec![
        Block::Subheading(format!("{}: {}", item.title, item.verdict)),
        Block::Paragraph(words::item_sentence(item, results.margin)),
    ];
    blocks.extend((!details.is_empty()).then_some(Block::List(details)));
    match item.verdict {
        Verdict::Shifts => {
            let kinds = item.measurement.league.as_ref().map(league_words::moved).unwrap_or_default();
            blocks.extend(league_words::table(ends(&kinds, SIDES_POSTED).copied()).block());
            let heading = if item.measurement.sides.len() > SIDES_POSTED { "Top and bottom" } else { "Score" };
            blocks.extend(proposal::scores(heading, ends(&item.measurement.sides, SIDES_POSTED)).block());
            blocks.extend(
                Table::new(&words::MOVE_HEADINGS, words::changed_moves(&item.measurement, MOVES_POSTED)).block(),
            );
        }
        Verdict::OutsideBattle => {
            let (shown, rest) = item.outside.split_at(item.outside.len().min(OUTSIDE_ROWS_POSTED));
            blocks.extend(proposal::outside(shown));
            blocks.extend(
                (!rest.is_empty()).then(|| Block::Note(format!("{} more are in the full report.", rest.len()))),
            );
        }
        _ => {}
    }
    blocks
}

fn joint_verdict(joint: &JointResult, margin: f64) -> String {
    let measurement = &joint.measurement;
    format!("Verdict: {}. {}", measurement.verdict, words::sentence(measurement.verdict, measurement, margin))
}

fn together(joint: &JointResult, margin: f64, number: usize) -> Vec<Block> {
    let row = |row: &JointRow| {
        let changes = [row.together, row.sum_of_singles, row.interaction].map(|change| points(change.estimate));
        [row.label.clone()].into_iter().chain(changes).chain([points_range(row.interaction)]).collect()
    };
    let table = Table::new(
        &["Change, points", ">Together", ">Sum of singles", ">Interaction", ">Its 95% interval"],
        joint.rows.iter().map(row),
    );
    let note = "The interaction is what the proposals do together beyond the sum of what each does alone.";
    let head = vec![Block::Heading(words::joint_title(joint)), Block::Answer(joint_verdict(joint, margin))];
    let sums = Block::Fold(
        "Together, beside the sum of the single effects".into(),
        vec![Block::Note(note.into()), Block::Table(table)],
    );
    [head, proposal::gains(&joint.measurement, margin, &format!("together-{number}")), vec![sums]].concat()
}
