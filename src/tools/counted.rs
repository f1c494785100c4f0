//! A replay can tell a battle of any number, so it looks up how many were really counted.

use std::collections::HashMap;
use std::path::Path;

use crate::error::{Place, Problem};
use crate::files::Files;
use crate::files::count::grouped;
use crate::report::csv::Cell;
use crate::report::text::counted;
use crate::run::others;

/// These tables have a row for each matchup, whose battles are the sum of these columns. A slate's sweep has both of the last two.
const TABLES: [(&str, &[&str]); 5] = [
    ("win_rates.csv", &["battles"]),
    ("vote_matchups.csv", &["pairs"]),
    ("rank_matchups.csv", &["a_wins", "b_wins", "undecided"]),
    ("sweep_matchups.csv", &["pairs"]),
    ("sweep.csv", &["battles"]),
];

#[derive(Clone, Copy)]
pub enum Counted {
    /// The results have this many battles of the matchup, or at most this many at any point of a sweep.
    Played(u64),
    /// The scenario or slate asks for this many, which a flag may have changed.
    Asked(u64),
}

/// A row names one matchup of some results.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub item: Option<&'a str>,
    pub scenario: &'a str,
    pub sides: &'a [String],
}

impl Counted {
    /// Returns `None` where the table is gone or has been saved in another form.
    pub fn in_results(files: &Files, folder: &Path, row: Row<'_>) -> Option<Self> {
        let open = |&(name, columns): &(&str, _)| Some((files.open(&folder.join(name)).ok()?, columns));
        let (table, columns): (_, &[&str]) = TABLES.iter().find_map(open)?;
        let [a, b, scenario] = [&row.sides[0], &others(row.sides, 0), row.scenario].map(as_cell);
        let wanted = [("scenario", Some(scenario)), ("item", row.item.map(as_cell))];
        let mut most = 0;
        for cells in csv::Reader::from_reader(table).into_deserialize::<HashMap<String, String>>() {
            let cells = cells.ok()?;
            let sides = [cells.get("a")?, cells.get("b")?];
            let is_wanted =
                wanted.iter().all(|(column, cell)| cells.get(*column).is_none_or(|it| Some(it) == cell.as_ref()));
            if is_wanted && (sides == [&a, &b] || sides == [&b, &a]) {
                most = most.max(columns.iter().map(|&it| cells.get(it)?.parse::<u64>().ok()).sum::<Option<_>>()?);
            }
        }
        Some(Self::Played(most))
    }

    pub fn warning_of(self, battle: u64) -> Option<Problem> {
        let words = match self {
            Self::Played(count) | Self::Asked(count) if battle <= count => return None,
            Self::Played(0) => "these results did not play this matchup, so this battle is not in them".to_owned(),
            Self::Played(count) => {
                format!(
                    "these results have only {} of this matchup, so this is not one of them",
                    counted(count, "battle")
                )
            }
            Self::Asked(count) => {
                format!(
                    "the file asks for {}, so only a run with more --battles has this one",
                    counted(count, "battle")
                )
            }
        };
        Some(Place::named(format!("--battle {}", grouped(battle))).problem(words))
    }
}

fn as_cell(text: &str) -> String {
    let mut cell = String::new();
    text.write(&mut cell);
    cell
}
