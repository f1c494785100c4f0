//! The charts of an audit, each with its file's name.

use std::collections::BTreeMap;

use crate::audit::{Audit, Check, Course, Search, StatusCourses};
use crate::report::chart::{Axis, Mark, Plot, Series, Svg, Unit};
use crate::report::folder_name;
use crate::rules::{Infliction, Measure};

/// A bar of less than this cannot be seen, and would only stretch the axis.
const LEAST_DRAWN: f64 = 0.001;

pub fn of_statuses(audit: &Audit<'_>) -> Vec<(String, Svg)> {
    let both = |courses| {
        let turns = distribution(audit, courses, Measure::Turns, |course| &course.turns);
        [turns, distribution(audit, courses, Measure::TurnsLost, |course| &course.turns_lost)]
    };
    audit.statuses.iter().flat_map(both).flatten().collect()
}

/// `None` is a status that next to never ends.
fn distribution(
    audit: &Audit<'_>,
    courses: &StatusCourses,
    measure: Measure,
    of: fn(&Course) -> &BTreeMap<u16, f64>,
) -> Option<(String, Svg)> {
    let bars = |course| {
        of(course).iter().filter(|(_, share)| **share >= LEAST_DRAWN).map(|(&value, &share)| (value.into(), share))
    };
    courses.by_damage.iter().flat_map(|(_, course)| bars(course)).next()?;
    let series: Vec<Series> = if courses.ignores_damage() {
        vec![Series::new("any damage", Mark::Bars, bars(&courses.by_damage[0].1))]
    } else {
        let name = |damage| match audit.guidelines.hit(damage) {
            0 => "no damage".to_owned(),
            hit => format!("{damage} ({hit})"),
        };
        courses.by_damage.iter().map(|(damage, course)| Series::new(name(*damage), Mark::Bars, bars(course))).collect()
    };
    let status = format!("{}{}", if courses.source == Infliction::Weak { "weak " } else { "" }, courses.status);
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

/// One guideline's figures against the rule value, near the guideline: a figure can run to hundreds elsewhere.
fn curve(search: &Search<'_>, places: &[usize], checks: &[Check<'_>]) -> Svg {
    let (dial, guideline) = (&search.dial, checks[places[0]].guideline);
    let [min, max] = [guideline.min, guideline.max].map(|bound| bound.map(|bound| bound.to_f64()));
    let figures = || search.tried().flat_map(|(_, checks)| places.iter().map(|&place| checks[place].figure.value()));
    let ceiling = 3.0 * figures().fold(f64::INFINITY, f64::min).max(max.or(min).unwrap_or_default()).max(1.0);
    let line = |&place: &usize| {
        let points = search.tried().map(|(notch, checks)| (dial.value(notch).to_f64(), checks[place].figure.value()));
        Series::new(
            format!("damage: {}", checks[place].damage),
            Mark::Line,
            points.filter(|(_, figure)| *figure <= ceiling),
        )
    };
    let (x, y) = (Axis::new(&dial.name, Unit::Number), Axis::new(guideline.measure.unit(), Unit::Number));
    let plot = Plot::new(format!("{} by {}", guideline.id, dial.name), x, y, places.iter().map(line));
    plot.with_zone(format!("guideline: {}", guideline.range()), min.unwrap_or(0.0)..max.unwrap_or(ceiling)).svg()
}
