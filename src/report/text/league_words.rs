//! These functions tell what a vote finds over a whole league.

use super::counted;
use super::vote_words::{gains, points, points_range};
use crate::report::document::Table;
use crate::stats::Interval;
use crate::vote::{Grouping, KindDelta, LeagueFindings, Measurement, Zone};

pub fn name(kind: &KindDelta) -> String {
    match kind.grouping {
        Grouping::Type => format!("{} types", kind.name),
        Grouping::Speed => format!("Base speed {}", kind.name),
        Grouping::Move => format!("Relying on {}", kind.name),
    }
}

fn member(kind: &KindDelta) -> String {
    match kind.grouping {
        Grouping::Type => format!("the average {} type", kind.name),
        Grouping::Speed => format!("the average Pokémon of base speed {}", kind.name),
        Grouping::Move => format!("the average Pokémon that relies on {}", kind.name),
    }
}

fn is_clear(delta: Interval) -> bool {
    delta.low > 0.0 || delta.high < 0.0
}

/// Lists the kinds whose change is clearly not zero, the greatest gain first.
pub fn moved(league: &LeagueFindings) -> Vec<&KindDelta> {
    league.kinds.iter().filter(|kind| is_clear(kind.delta)).collect()
}

/// Names the kinds that most surely gain and lose by more than the margin.
pub fn shifted(league: &LeagueFindings) -> Vec<String> {
    let shifted = league.kinds.iter().filter(|kind| kind.zone == Zone::Shifted);
    let gainer = shifted.clone().filter(|it| it.delta.low > 0.0).max_by(|a, b| a.delta.low.total_cmp(&b.delta.low));
    let loser = shifted.filter(|it| it.delta.high < 0.0).min_by(|a, b| a.delta.high.total_cmp(&b.delta.high));
    gainer.into_iter().chain(loser).map(|kind| gains(&member(kind), kind.delta)).collect()
}

pub fn table<'k>(kinds: impl IntoIterator<Item = &'k KindDelta>) -> Table {
    let row = |kind: &KindDelta| {
        vec![name(kind), kind.members.to_string(), points(kind.delta.estimate), points_range(kind.delta)]
    };
    Table::new(&["Kind", ">Pokémon", ">Change", ">95% interval"], kinds.into_iter().map(row))
}

pub fn sampling(league: &LeagueFindings) -> Option<String> {
    league.is_sampled().then(|| {
        format!(
            "Each of the {} Pokémon met {}, drawn by lot. The intervals cover that choice, and a matchup that was not \
             drawn may move more than any that was.",
            league.pokemon,
            counted(league.opponents as u64, "opponent")
        )
    })
}

pub fn findings(measurement: &Measurement) -> Option<String> {
    let league = measurement.league.as_ref().filter(|_| measurement.example.is_some())?;
    let kinds = match moved(league).len() {
        0 => "No kind of Pokémon, by type, speed or the move that it relies on, is shown to gain or lose.".to_owned(),
        moved => format!("Of {} kinds of Pokémon, {moved} clearly gain or lose.", league.kinds.len()),
    };
    let trend = |delta: Option<Interval>, [down, level, up]: [&'static str; 3]| match delta {
        Some(delta) if delta.high < 0.0 => down,
        Some(delta) if delta.low > 0.0 => up,
        _ => level,
    };
    let field = ["gets more even", "is not shown to get more or less even", "gets less even"];
    let moves = ["get less varied", "are not shown to get more or less varied", "get more varied"];
    let (field, moves) =
        (trend(measurement.spread.map(|it| it.delta), field), trend(league.moves_in_use.map(|it| it.delta), moves));
    Some(format!("{kinds} The field {field}, and the moves in use {moves}."))
}
