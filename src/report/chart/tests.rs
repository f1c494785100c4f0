//! Charts are read back as a viewer would read them: by the ticks of their own axes.

use roxmltree::{Document, Node};

use super::canvas::{COLOURS, shortened};
use super::*;
use crate::stats::Interval;
use crate::tally::Histogram;

const HOSTILE: &str = "</text><script>\"&\u{1b}\u{ffff}";

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn text<'a>(svg: &'a Document<'_>, wanted: &str) -> Node<'a, 'a> {
    let found = svg.descendants().find(|node| node.has_tag_name("text") && node.text().unwrap().trim() == wanted);
    found.unwrap_or_else(|| panic!("the chart has no label {wanted}"))
}

/// Reads the value at a pixel, from two ticks and the values that they stand for.
fn reading(svg: &Document<'_>, along: &str, ticks: [(&str, f64); 2], pixel: f64) -> f64 {
    let [from, to] = ticks.map(|(label, _)| number(text(svg, label), along));
    ticks[0].1 + (pixel - from) / (to - from) * (ticks[1].1 - ticks[0].1)
}

fn histogram(counts: &[(usize, u64)]) -> Histogram {
    let mut histogram = Histogram::default();
    counts.iter().for_each(|&(value, count)| histogram.add(value, count));
    histogram
}

fn bars(name: &str, counts: &Histogram) -> Option<Svg> {
    Distribution { title: name.into(), value: "Turns", counted: "episodes", series: vec![(name.into(), counts)] }
        .overlaid()
}

fn forest(name: &str) -> Svg {
    let interval = Interval { estimate: 0.03, low: 0.02, high: 0.05 };
    let rows = vec![Row { name: name.into(), interval, figure: "+3.00".into(), tone: Tone::Up }];
    Forest {
        title: name.into(),
        axis: Axis::new("Change", Unit::Points),
        rows,
        has_gap: false,
        margin: Some(("margin".into(), 0.01)),
        key: Vec::new(),
    }
    .svg()
}

fn heat_map(name: &str) -> Svg {
    let edge = |names: [&str; 2]| Edge { title: name.into(), names: names.map(String::from).into() };
    let values = vec![vec![None, Some(0.95)], vec![Some(0.2), None]];
    HeatMap {
        title: name.into(),
        rows: edge(["top", name]),
        columns: edge(["left", "right"]),
        values,
        shades: Shades::of_scores(),
    }
    .svg()
}

#[test]
fn bars_stand_at_their_values_and_reach_their_shares() {
    let svg = bars("", &histogram(&[(2, 1), (5, 3)])).unwrap();
    let svg = Document::parse(svg.as_str()).unwrap();
    let read = |bar| {
        let value = reading(&svg, "x", [("2", 2.0), ("5", 5.0)], number(bar, "x") + number(bar, "width") / 2.0);
        (value.round(), reading(&svg, "y", [("0%", 0.0), ("70%", 70.0)], number(bar, "y")).round())
    };
    let drawn: Vec<_> =
        svg.descendants().filter(|node| node.attribute("fill") == Some(&COLOURS[0].hex())).map(read).collect();
    assert_eq!(drawn, [(2.0, 25.0), (5.0, 75.0)]);
}

#[test]
fn a_tail_that_is_left_off_is_owned_up_to() {
    assert!(bars("", &histogram(&[(2, 600), (9, 390), (300, 10)])).unwrap().as_str().contains("up to 1% are over 9"));
}

#[test]
fn nothing_counted_draws_nothing_and_one_value_draws_a_chart() {
    assert_eq!(bars("", &Histogram::default()), None);
    assert!(!bars("", &histogram(&[(0, 5)])).unwrap().as_str().contains("NaN"));
}

#[test]
fn a_forest_puts_the_dot_and_the_margin_where_its_axis_says() {
    let svg = forest("Jynx");
    let svg = Document::parse(svg.as_str()).unwrap();
    let points = |pixel| (reading(&svg, "x", [("0", 0.0), ("+4", 4.0)], pixel) * 10.0).round() / 10.0;
    let dot = svg.descendants().find(|node| node.has_tag_name("circle")).unwrap();
    let margin = svg.descendants().rfind(|node| node.has_tag_name("rect")).unwrap();
    let edges = [number(margin, "x"), number(margin, "x") + number(margin, "width")];
    assert_eq!((points(number(dot, "cx")), edges.map(points)), (3.0, [-1.0, 1.0]));
}

#[test]
fn a_heat_map_cell_lies_in_its_row_and_column_with_its_shade() {
    let svg = heat_map("bottom");
    let svg = Document::parse(svg.as_str()).unwrap();
    let (x, y) = (number(text(&svg, "95%"), "x"), number(text(&svg, "95%"), "y"));
    assert_eq!((x, y), (number(text(&svg, "right"), "x"), number(text(&svg, "top"), "y")));
    let shade = text(&svg, "from 90%").prev_sibling_element().unwrap().attribute("fill");
    let cell = svg.descendants().find(|node| node.has_tag_name("path") && node.attribute("fill") == shade).unwrap();
    let path: Vec<f64> =
        cell.attribute("d").unwrap().split(['M', ' ', 'h', 'v']).filter_map(|part| part.parse().ok()).collect();
    assert!((path[0]..path[0] + path[2]).contains(&x) && (path[1]..path[1] + path[3]).contains(&y), "{path:?}");
}

#[test]
fn hostile_names_stay_text_in_every_kind_of_chart() {
    for svg in [bars(HOSTILE, &histogram(&[(1, 1)])).unwrap(), forest(HOSTILE), heat_map(HOSTILE)] {
        let svg = Document::parse(svg.as_str()).unwrap();
        assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
        assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains("</text><script>\"&"))));
    }
}

#[test]
fn a_long_name_keeps_both_ends() {
    assert_eq!(shortened("Gengar with a Life Orb (2)", 15), "Gengar wi…b (2)");
}
