//! This module summarises the search of a rule value for a terminal.

use super::shown_against_guideline;
use crate::audit::{Check, Search};
use crate::report::text::shell::quoted;
use crate::report::text::{paragraph, table};

/// `now` is the checks at the present value.
pub fn summary(search: &Search<'_>, now: &[Check<'_>]) -> String {
    let (parameter, moved) = (&search.parameter, search.moved());
    let steps: Vec<i64> = search.tried().map(|(step, _)| step).collect();
    let [first, last] = [steps.first(), steps.last()].map(|step| parameter.value(*step.unwrap_or(&0)));
    let heading =
        paragraph(&format!("Search of {}, now {}, from {first} to {last}", parameter.name, parameter.now()), "");
    if moved.is_empty() {
        return heading + &paragraph("It has no effect on these guidelines.", "  ");
    }
    let rows = moved.iter().flat_map(|places| rows(search, places, now));
    heading + &table(&["Guideline", "Damage", "Holds at"], rows) + &advice(search, &moved, now)
}

fn ranges(search: &Search<'_>, places: &[usize]) -> Option<String> {
    let spelled = |range: std::ops::RangeInclusive<i64>| match [*range.start(), *range.end()]
        .map(|step| search.parameter.value(step))
    {
        [low, high] if low == high => low.to_string(),
        [low, high] => format!("{low} to {high}"),
    };
    Some(search.ranges(places).into_iter().map(spelled).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

fn rows(search: &Search<'_>, places: &[usize], now: &[Check<'_>]) -> Vec<Vec<String>> {
    let closest = |place| match search.closest(place) {
        Some((step, check)) => {
            format!("no value; closest is {} at {}", shown_against_guideline(&check), search.parameter.value(step))
        }
        None => "no value".to_owned(),
    };
    let each = places.iter().map(|&place| {
        let id = if place == places[0] { now[place].guideline.id.clone() } else { String::new() };
        vec![id, now[place].damage.to_string(), ranges(search, &[place]).unwrap_or_else(|| closest(place))]
    });
    let together = || vec![String::new(), "all".to_owned(), ranges(search, places).unwrap_or("no value".to_owned())];
    each.chain((places.len() > 1).then(together)).collect()
}

fn advice(search: &Search<'_>, moved: &[Vec<usize>], now: &[Check<'_>]) -> String {
    let (all, name) = (moved.concat(), &search.parameter.name);
    let holds_now = |places: &[usize]| places.iter().all(|&place| now[place].holds());
    let (Some(mend), Some(ranges)) = (search.mend(&all), ranges(search, &all)) else {
        return paragraph(&format!("No value of {name} alone meets every guideline that it touches."), "  ");
    };
    let text = paragraph(&format!("Every guideline that {name} touches holds at {ranges}."), "  ");
    if holds_now(&all) {
        return text + &paragraph("It needs no change.", "  ");
    }
    text + &format!("  To mend: --set {}\n", quoted(&search.parameter.change(mend)))
}
