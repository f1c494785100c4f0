//! These functions draw the charts of an audit, each with its file's name.

use std::collections::BTreeMap;

use crate::audit::{Audit, Check, EpisodeStats, Search, StatusEpisodes};
use crate::report::chart::{Axis, Mark, Plot, Series, Svg, Unit};
use crate::report::text::folder_name;
use crate::rules::{Infliction, Measure};

/// A bar of less than this cannot be seen, and would only stretch the axis.
const LEAST_DRAWN: f64 = 0.001;

pub fn of_statuses(audit: &Audit<'_>) -> Vec<(String, Svg)> {
    let both = |episodes| {
        let turns = distribution(audit, episodes, Measure::Turns, |stats| &stats.turns);
        [turns, distribution(audit, episodes, Measure::TurnsLost, |stats| &stats.turns_lost)]
    };
    audit.statuses.iter().flat_map(both).flatten().collect()
}

/// Returns `None` for a status that next to never ends.
fn distribution(
    audit: &Audit<'_>,
    episodes: &StatusEpisodes,
    measure: Measure,
    of: fn(&EpisodeStats) -> &BTreeMap<u16, f64>,
) -> Option<(String, Svg)> {
    let bars = |stats| {
        of(stats).iter().filter(|(_, share)| **share >= LEAST_DRAWN).map(|(&value, &share)| (value.into(), share))
    };
    episodes.by_damage.iter().flat_map(|(_, stats)| bars(stats)).next()?;
    let series: Vec<Series> = if episodes.ignores_damage() {
        vec![Series::new("any damage", Mark::Bars, bars(&episodes.by_damage[0].1))]
    } else {
        let name = |damage| match audit.guidelines.hit(damage) {
            0 => "no damage".to_owned(),
            hit => format!("{damage} ({hit})"),
        };
        episodes.by_damage.iter().map(|(damage, stats)| Series::new(name(*damage), Mark::Bars, bars(stats))).collect()
    };
    let status = format!("{}{}", if episodes.source == Infliction::Weak { "weak " } else { "" }, episodes.status);
    let (what, axis) =
        if measure == Measure::Turns { ("Length of", "Turns begun under it") } else { ("Turns lost to", "Turns lost") };
    let title = format!("{what} {status} under {}", audit.league.set.id);
    let plot = Plot::new(title, Axis::new(axis, Unit::Whole), Axis::new("Share of episodes", Unit::Percent), series);
    Some((format!("{}-{measure}.svg", status.replace(' ', "-")), plot.svg()))
}

pub fn of_search(search: &Search<'_>) -> Vec<(String, Svg)> {
    let Some((_, checks)) = search.tried().next() else { return Vec::new() };
    let numbered = (1..).zip(search.moved());
    let name = |number: u32, places: &[usize]| {
        folder_name(&format!("search-{number}-{:.60}.svg", checks[places[0]].guideline.id))
    };
    numbered.map(|(number, places)| (name(number, &places), curve(search, &places, checks))).collect()
}

/// Draws one guideline's figures against the rule value, near the guideline: a figure can run to hundreds elsewhere.
fn curve(search: &Search<'_>, places: &[usize], checks: &[Check<'_>]) -> Svg {
    let (parameter, guideline) = (&search.parameter, checks[places[0]].guideline);
    let [min, max] = [guideline.min, guideline.max].map(|bound| bound.map(|bound| bound.to_f64()));
    let figures = || search.tried().flat_map(|(_, checks)| places.iter().map(|&place| checks[place].figure.value()));
    let ceiling = 3.0 * figures().fold(f64::INFINITY, f64::min).max(max.or(min).unwrap_or_default()).max(1.0);
    let line = |&place: &usize| {
        let points =
            search.tried().map(|(step, checks)| (parameter.value(step).to_f64(), checks[place].figure.value()));
        Series::new(
            format!("damage: {}", checks[place].damage),
            Mark::Line,
            points.filter(|(_, figure)| *figure <= ceiling),
        )
    };
    let (x, y) = (Axis::new(&parameter.name, Unit::Number), Axis::new(guideline.measure.unit(), Unit::Number));
    let plot = Plot::new(format!("{} by {}", guideline.id, parameter.name), x, y, places.iter().map(line));
    plot.with_zone(format!("guideline: {}", guideline.range()), min.unwrap_or(0.0)..max.unwrap_or(ceiling)).svg()
}
