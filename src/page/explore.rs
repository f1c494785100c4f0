//! A reader goes from a verdict to a Pokémon, from there to a matchup, and from there to one battle.

use serde::{Deserialize, Serialize};

use crate::job::StudyResults;
use crate::rank::{RankResults, Standing};
use crate::report::document::Table;
use crate::report::narration::{self, Line, Story, Style, fork};
use crate::report::pages::proposal;
use crate::report::text::rank_words::{range, share};
use crate::report::text::{percent, printable};
use crate::run::{MatchupResult, RunResults};
use crate::scenario::PlayLevel;
use crate::tools::replay::Replay;
use crate::vote::{ItemResult, MatchupDelta};

/// The first cell of each row leads on, to that side's matchups or to a battle.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Listing {
    /// A heading that starts with `>` heads a column of numbers.
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Only a list of matchups has these.
    battles: Vec<Lead>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Lead {
    address: BattleAddress,
    /// This battle is worth reading first, of so many that were counted.
    first: u64,
    counted: u64,
}

/// The fields are those flags of `asbsim replay`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct BattleAddress {
    pub item: Option<String>,
    pub scenario: Option<String>,
    pub matchup: Option<String>,
    pub play: Option<PlayLevel>,
}

/// A telling has a row for each action, and in it a column for each story: one, or NO's and YES's.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Telling {
    rows: Vec<Vec<Vec<ToldLine>>>,
    /// This is the row in which two battles part.
    parting: Option<usize>,
    remark: Option<&'static str>,
    posts: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
struct ToldLine {
    style: Style,
    text: String,
}

pub fn items(study: &StudyResults) -> Vec<String> {
    match study {
        StudyResults::Vote(vote) => vote.items.iter().map(|item| printable(&item.title)).collect(),
        StudyResults::Run(_) | StudyResults::Rank(_) => vec!["All Pokémon".to_owned()],
        StudyResults::Sweep(_) | StudyResults::Tune(_) => Vec::new(),
    }
}

pub fn listing(study: &StudyResults, item: usize, side: Option<&str>) -> Option<Listing> {
    let (table, battles) = match (study, side) {
        (StudyResults::Vote(vote), None) => {
            (proposal::scores("Pokémon", vote.items.get(item)?.measurement.sides.iter()), vec![])
        }
        (StudyResults::Vote(vote), Some(side)) => of_item(vote.items.get(item)?, side),
        (StudyResults::Run(run), None) => {
            let rows = run.standings().into_iter().map(|it| vec![it.label, percent(it.score.estimate)]);
            (Table::new(&["Pokémon", ">Score"], rows), vec![])
        }
        (StudyResults::Run(run), Some(side)) => of_run(run, side),
        (StudyResults::Rank(rank), None) => {
            let row = |it: &Standing| vec![it.build.label.to_string(), share(it.score.estimate), range(it.score)];
            (Table::new(&["Pokémon", ">Score", ">95% interval"], rank.standings.iter().map(row)), vec![])
        }
        (StudyResults::Rank(rank), Some(side)) => of_rank(rank, side)?,
        (StudyResults::Sweep(_) | StudyResults::Tune(_), _) => return None,
    };
    let (headings, rows) = table.into_headings_and_rows();
    Some(Listing { headings, rows, battles })
}

type Matchups = (Table, Vec<Lead>);

/// A matchup of a provisional answer is told by the play that its numbers came from.
fn address(matchup: Option<String>, is_searched: bool) -> BattleAddress {
    BattleAddress { matchup, play: (!is_searched).then_some(PlayLevel::Quick), ..BattleAddress::default() }
}

fn of_item(item: &ItemResult, side: &str) -> Matchups {
    let (table, matchups) = proposal::matchups_of(side, &item.measurement);
    let battle = |it: &MatchupDelta| {
        let is_alone = item.measurement.matchups.iter().filter(|other| other.scenario == it.scenario).count() == 1;
        let address = address((!is_alone).then(|| format!("{} vs {}", it.a, it.b)), it.luck.is_some());
        let address = BattleAddress { item: Some(item.id.clone()), scenario: Some(it.scenario.clone()), ..address };
        Lead { address, first: it.flipped.first.or(it.differed.first).unwrap_or(1), counted: it.pairs }
    };
    (table, matchups.into_iter().map(battle).collect())
}

fn of_run(run: &RunResults, side: &str) -> Matchups {
    let own = |matchup: &'_ MatchupResult| matchup.sides.iter().position(|(label, _)| label == side);
    let played = || run.matchups.iter().filter_map(|matchup| own(&matchup).map(|own| (matchup, own)));
    let title = |matchup: &MatchupResult| matchup.sides.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(" vs ");
    // A provisional run can have matchups of the first look among searched ones, and only those lack gains.
    let is_mixed = run.matchups.iter().any(|matchup| !matchup.gains.is_empty());
    let is_searched = |it: &MatchupResult| run.level != Some(PlayLevel::Quick) && !(is_mixed && it.gains.is_empty());
    let rows = played().map(|(matchup, own)| vec![title(&matchup), percent(matchup.score(own).value)]);
    let battles = played().map(|(matchup, _)| Lead {
        address: address(Some(title(&matchup)), is_searched(&matchup)),
        first: 1,
        counted: matchup.battles,
    });
    (Table::new(&["Matchup", &format!(">Score of {side}")], rows), battles.collect())
}

fn of_rank(rank: &RankResults, side: &str) -> Option<Matchups> {
    let own = &rank.standings.iter().find(|it| it.build.label.as_str() == side)?.matchups;
    let title = |other: usize| format!("{side} vs {}", rank.standings[other].build.label);
    let rows = own.iter().map(|&(other, score)| vec![title(other), percent(score)]);
    let is_searched = rank.level != Some(PlayLevel::Quick);
    let battles = own.iter().map(|&(other, _)| Lead {
        address: address(Some(title(other)), is_searched),
        first: 1,
        counted: rank.battles_each,
    });
    Some((Table::new(&["Matchup", ">Score"], rows), battles.collect()))
}

impl Telling {
    pub fn of(replay: &Replay, number: u64) -> Self {
        let stories = replay.stories(number);
        let columns: Vec<Vec<&[Line]>> = stories.iter().map(actions).collect();
        let cell = |column: &Vec<&[Line]>, row: usize| {
            column.get(row).copied().unwrap_or_default().iter().map(ToldLine::of).collect()
        };
        let row = |row: usize| columns.iter().map(|column| cell(column, row)).collect();
        let parting = if let [no, yes] = &stories[..] { Some(fork::parting(no, yes)) } else { None };
        let row_of_line = |line: usize| stories[0].lines[1..=line].iter().filter(|it| begins_a_row(it)).count();
        Self {
            rows: (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect(),
            parting: parting.flatten().map(|[line, _]| row_of_line(line)),
            remark: parting.map(|parting| if parting.is_some() { fork::MARK } else { fork::SAME }),
            posts: narration::bbcode(&replay.narrate(number)),
        }
    }
}

fn begins_a_row(line: &Line) -> bool {
    matches!(line.style, Style::Round | Style::Action)
}

fn actions(story: &Story) -> Vec<&[Line]> {
    story.lines.chunk_by(|_, next| !begins_a_row(next)).collect()
}

impl ToldLine {
    fn of(line: &Line) -> Self {
        Self { style: line.style, text: printable(line.text.trim()) }
    }
}
