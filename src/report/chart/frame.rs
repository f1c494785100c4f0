//! A frame is the rectangle in which a chart's data is drawn, with the axes along its edges.

use std::ops::Range;

use super::axis::Scale;
use super::canvas::{GREY, GRID, MARGIN, label_style};
use super::svg::{Anchor, Drawing, Level, Pixel, TextStyle};

/// The labels and the title of the x axis take this many pixels under the frame.
pub const X_AXIS_HEIGHT: i32 = 42;
const LONGEST_TICK: i32 = 5;

/// A point is a pair of values, in the units of the axes.
pub type Point = (f64, f64);

pub struct Frame {
    pub x: Scale,
    pub y: Scale,
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Frame {
    /// Finds where a point is drawn. One that is out of range is drawn on the edge.
    pub fn pixel(&self, (x, y): Point) -> Pixel {
        let inside = |pixel: i32, range: &Range<i32>| pixel.min(range.end).max(range.start);
        (inside(self.column(x), &self.columns), inside(self.row(y), &self.rows))
    }

    pub fn pixels(&self, points: &[Point]) -> Vec<Pixel> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    pub fn draw_x_title(&self, drawing: &mut Drawing, title: &str) {
        let style = TextStyle { level: Level::Bottom, ..label_style(Anchor::Middle) };
        drawing.text(title, (middle(&self.columns), self.rows.end + X_AXIS_HEIGHT), style);
    }

    pub fn draw_y_title(&self, drawing: &mut Drawing, title: &str) {
        let style = TextStyle { level: Level::Top, is_upright: true, ..label_style(Anchor::Middle) };
        drawing.text(title, (MARGIN, middle(&self.rows)), style);
    }

    pub fn draw_x_grid(&self, drawing: &mut Drawing) {
        for x in self.x.ticks.iter().map(|&tick| self.column(tick)) {
            drawing.line((x, self.rows.end - 1), (x, self.rows.start), GRID);
        }
    }

    pub fn draw_y_grid(&self, drawing: &mut Drawing) {
        for y in self.y.ticks.iter().map(|&tick| self.row(tick)) {
            drawing.line((self.columns.start, y), (self.columns.end - 1, y), GRID);
        }
    }

    pub fn draw_x_axis(&self, drawing: &mut Drawing) {
        let (y, length) = (self.rows.end, self.tick_length());
        let style = TextStyle { level: Level::Top, ..label_style(Anchor::Middle) };
        drawing.polyline(&[(self.columns.start, y), (self.columns.end - 1, y)], GREY, 1);
        for &tick in self.x.ticks.iter().filter(|&&tick| self.columns.contains(&self.column(tick))) {
            let x = self.column(tick);
            drawing.text(&self.x.label(tick), (x, y + 2 * length), style);
            drawing.polyline(&[(x, y), (x, y + length)], GREY, 1);
        }
    }

    pub fn draw_y_axis(&self, drawing: &mut Drawing) {
        let (x, length) = (self.columns.start - 1, self.tick_length());
        drawing.polyline(&[(x, self.rows.start), (x, self.rows.end - 1)], GREY, 1);
        for &tick in self.y.ticks.iter().filter(|&&tick| self.rows.contains(&self.row(tick))) {
            let y = self.row(tick);
            drawing.text(&self.y.label(tick), (self.columns.start - 2 * length, y), label_style(Anchor::End));
            drawing.polyline(&[(x - length, y), (x, y)], GREY, 1);
        }
    }

    fn column(&self, x: f64) -> i32 {
        self.x.pixel(x, self.columns.start, self.columns.end - 1)
    }

    fn row(&self, y: f64) -> i32 {
        self.y.pixel(y, self.rows.end - 1, self.rows.start)
    }

    /// A small frame has shorter ticks, of a twentieth of its shorter side.
    fn tick_length(&self) -> i32 {
        ((self.columns.len().min(self.rows.len()) as i32 + 10) / 20).min(LONGEST_TICK)
    }
}

fn middle(range: &Range<i32>) -> i32 {
    range.start + (range.end - range.start) / 2
}
