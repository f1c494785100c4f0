//! A plot draws series of bars or lines over two labelled axes.

use super::axis::{Axis, Scale, extent};
use super::canvas::{COLOURS, Canvas, GREY, MARGIN, Svg, WIDTH, shortened};
use super::frame::{Frame, Point, X_AXIS_HEIGHT};
use super::svg::{Colour, Drawing};
use crate::sorting::SortOnce;
use crate::stats::Interval;

const HEIGHT: i32 = 250;
const MOST_TICKS: usize = 9;
/// A longer line is clearer without a dot at each point.
const MOST_DOTS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Bars stand side by side where several series have them.
    Bars,
    Line,
    /// Steps make a histogram that others can be seen through.
    Steps,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    name: String,
    mark: Mark,
    /// The points are in order of x.
    points: Vec<Point>,
    band: Vec<Point>,
}

impl Series {
    /// A series with an empty name stays out of the key.
    pub fn new(name: impl Into<String>, mark: Mark, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<_> = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        points.order_by(|a, b| a.0.total_cmp(&b.0));
        Self { name: name.into(), mark, points, band: Vec::new() }
    }

    /// Makes a line through the estimates, in a band from the lower bounds to the upper.
    pub fn banded(name: impl Into<String>, points: &[(f64, Interval)]) -> Self {
        let along =
            |bound: fn(&Interval) -> f64| Self::new("", Mark::Line, points.iter().map(|(x, y)| (*x, bound(y)))).points;
        let band = along(|y| y.low).into_iter().chain(along(|y| y.high).into_iter().rev()).collect();
        Self { name: name.into(), mark: Mark::Line, points: along(|y| y.estimate), band }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    bar_width: f64,
    /// The zone is a shaded range of y, with its name in the key.
    zone: Option<(String, std::ops::Range<f64>)>,
}

impl Plot {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis, series: impl IntoIterator<Item = Series>) -> Self {
        Self { title: title.into(), x, y, series: series.into_iter().collect(), bar_width: 1.0, zone: None }
    }

    /// Sets how much of the x axis each bar or step stands for. It is 1 otherwise.
    pub fn with_bar_width(self, bar_width: f64) -> Self {
        Self { bar_width, ..self }
    }

    pub fn with_zone(self, name: impl Into<String>, range: std::ops::Range<f64>) -> Self {
        Self { zone: Some((name.into(), range)), ..self }
    }

    pub fn svg(&self) -> Svg {
        let named = self.coloured().filter(|(series, _)| !series.name.is_empty() && !series.points.is_empty());
        let key = named.map(|(series, colour)| (series.name.clone(), colour));
        let key = key.chain(self.zone.iter().map(|(name, _)| (name.clone(), GREY.faded(0.25)))).collect();
        Canvas { title: &self.title, key, width: WIDTH }.draw(HEIGHT, &|drawing| self.draw(drawing))
    }

    fn coloured(&self) -> impl Iterator<Item = (&Series, Colour)> {
        self.series.iter().zip(COLOURS.into_iter().cycle())
    }

    /// Bars stand on zero, so that their heights can be compared.
    fn scales(&self) -> (Scale, Scale) {
        let points = || self.series.iter().flat_map(|series| series.points.iter().chain(&series.band));
        let has_bars = self.series.iter().any(|series| series.mark != Mark::Line);
        let zone = self.zone.iter().flat_map(|(_, range)| [range.start, range.end]);
        let x = extent(points().map(|point| point.0));
        let y = extent(points().map(|point| point.1).chain(zone).chain(has_bars.then_some(0.0)));
        let beside = match self.x.unit {
            super::Unit::Names(_) => 0.5,
            _ if has_bars => self.bar_width * 0.7,
            _ => (x.end - x.start) * 0.04,
        };
        let above = (y.end - y.start) * 0.06;
        let bottom = if y.start == 0.0 { 0.0 } else { y.start - above };
        (
            Scale::new(&self.x.unit, x.start - beside..x.end + beside, MOST_TICKS),
            Scale::new(&self.y.unit, bottom..y.end + above, MOST_TICKS),
        )
    }

    fn draw(&self, drawing: &mut Drawing) {
        let (x, y) = self.scales();
        let columns = MARGIN + y.widest_label() + 32..WIDTH - 2 * MARGIN;
        let frame = Frame { x, y, columns, rows: MARGIN..HEIGHT - MARGIN - X_AXIS_HEIGHT };
        frame.draw_y_title(drawing, &shortened(&self.y.label, 36));
        frame.draw_x_title(drawing, &shortened(&self.x.label, 58));
        frame.draw_y_grid(drawing);
        frame.draw_y_axis(drawing);
        frame.draw_x_axis(drawing);
        if let Some((_, zone)) = &self.zone {
            let x = &frame.x.range;
            drawing.rectangle(frame.pixel((x.start, zone.end)), frame.pixel((x.end, zone.start)), GREY.faded(0.25));
        }
        for (index, (series, colour)) in self.coloured().enumerate() {
            match series.mark {
                Mark::Bars => self.draw_bars(drawing, &frame, index, colour),
                Mark::Line => draw_line(drawing, &frame, series, colour),
                Mark::Steps => self.draw_steps(drawing, &frame, index, colour),
            }
        }
    }

    fn draw_bars(&self, drawing: &mut Drawing, frame: &Frame, index: usize, colour: Colour) {
        let has_bars = |series: &&Series| series.mark == Mark::Bars && !series.points.is_empty();
        let bars_among = |series: &[Series]| series.iter().filter(has_bars).count() as f64;
        let group = self.bar_width * 0.86;
        let width = group / bars_among(&self.series);
        let offset = width * bars_among(&self.series[..index]) - group / 2.0;
        for &(x, y) in self.series[index].points.iter().filter(|point| point.1 != 0.0) {
            drawing.rectangle(frame.pixel((x + offset, y)), frame.pixel((x + offset + width, 0.0)), colour);
        }
    }

    /// The first of two has the wider outline, so that it still shows where they coincide.
    fn draw_steps(&self, drawing: &mut Drawing, frame: &Frame, index: usize, colour: Colour) {
        let (half, mut outline) = (self.bar_width / 2.0, Vec::<Point>::new());
        for &(x, y) in &self.series[index].points {
            let adjoins = outline.pop_if(|&mut (edge, _)| x - half - edge < half).is_some();
            outline.extend((!adjoins).then_some((x - half, 0.0)));
            outline.extend([(x - half, y), (x + half, y), (x + half, 0.0)]);
        }
        let outline = frame.pixels(&outline);
        drawing.polygon(&outline, colour.faded(0.2));
        let width = if index == 0 && self.series.len() == 2 { 4 } else { 2 };
        drawing.polyline(&outline, colour, width);
    }
}

/// Every other line has hollow dots, so that colour is not all that tells neighbours apart.
fn draw_line(drawing: &mut Drawing, frame: &Frame, series: &Series, colour: Colour) {
    if !series.band.is_empty() {
        drawing.polygon(&frame.pixels(&series.band), colour.faded(0.22));
    }
    let points = frame.pixels(&series.points);
    drawing.polyline(&points, colour, 2);
    let is_hollow = COLOURS.iter().position(|&each| each == colour).is_some_and(|place| place % 2 == 1);
    let mark = if is_hollow { Drawing::ring } else { Drawing::dot };
    if points.len() <= MOST_DOTS {
        points.into_iter().for_each(|point| mark(drawing, point, 3, colour));
    }
}
