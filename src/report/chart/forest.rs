//! A forest plot has one row for each estimate, with its name, a dot in its interval, and the number.

use super::axis::{Axis, Scale, Unit, extent};
use super::canvas::{COLOURS, Canvas, GREY, INK, MARGIN, Svg, WIDTH, label_style, shortened, text_width};
use super::frame::{Frame, X_AXIS_HEIGHT};
use super::svg::{Anchor, Colour, Drawing};
use crate::stats::Interval;

const ROW_HEIGHT: i32 = 20;
const NAME_COLUMNS: usize = 24;
const TICK_SPACING: i32 = 42;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Up,
    Down,
    Neutral,
}

impl Tone {
    fn colour(self) -> Colour {
        match self {
            Self::Up => COLOURS[0],
            Self::Down => COLOURS[1],
            Self::Neutral => GREY,
        }
    }
}

pub struct Row {
    pub name: String,
    pub interval: Interval,
    /// The figure is the estimate as the tables have it.
    pub figure: String,
    pub tone: Tone,
}

impl Row {
    fn short_name(&self) -> String {
        shortened(&self.name, NAME_COLUMNS)
    }
}

pub struct Forest {
    pub title: String,
    /// Percentages run from 0 to 100 around an even half. Any other unit is drawn around zero.
    pub axis: Axis,
    pub rows: Vec<Row>,
    /// Rows were left out of the middle, where a line is drawn.
    pub has_gap: bool,
    /// The shading reaches this far on both sides of zero, and has this name in the key.
    pub margin: Option<(String, f64)>,
    /// The key says what the tones mean.
    pub key: Vec<(Tone, &'static str)>,
}

impl Forest {
    pub fn svg(&self) -> Svg {
        let used = self.key.iter().filter(|(tone, _)| self.rows.iter().any(|row| row.tone == *tone));
        let key = used.map(|(tone, meaning)| (meaning.to_string(), tone.colour()));
        let key = key.chain(self.margin.iter().map(|(name, _)| (name.clone(), GREY.faded(0.25)))).collect();
        let height = self.frame_height() + X_AXIS_HEIGHT + 2 * MARGIN;
        Canvas { title: &self.title, key, width: WIDTH }.draw(height, &|drawing| self.draw(drawing))
    }

    fn frame_height(&self) -> i32 {
        ROW_HEIGHT * (self.rows.len() as i32 + 1)
    }

    fn scale(&self, width: i32) -> (Scale, f64) {
        if self.axis.unit == Unit::Percent {
            return (
                Scale::with_ticks(
                    &self.axis.unit,
                    0.0..1.0,
                    if width >= 5 * TICK_SPACING { vec![0.0, 0.25, 0.5, 0.75, 1.0] } else { vec![0.0, 0.5, 1.0] },
                ),
                0.5,
            );
        }
        let margin = self.margin.as_ref().map_or(0.0, |(_, margin)| *margin);
        let bounds = self.rows.iter().flat_map(|row| [row.interval.low, row.interval.high]);
        let range = extent(bounds.chain([-margin, margin]));
        let room = (range.end - range.start) * 0.06;
        (Scale::new(&self.axis.unit, range.start - room..range.end + room, (width / TICK_SPACING).max(4) as usize), 0.0)
    }

    fn draw(&self, drawing: &mut Drawing) {
        let left = self.rows.iter().map(|row| text_width(&row.short_name())).max().unwrap_or_default() + 2 * MARGIN;
        let right = self.rows.iter().map(|row| text_width(&row.figure)).max().unwrap_or_default() + 2 * MARGIN + 4;
        let ((x, even), bottom) = (self.scale(WIDTH - left - right), -(self.rows.len() as f64));
        let y = Scale::with_ticks(&Unit::Number, bottom..1.0, Vec::new());
        let frame = Frame { x, y, columns: left..WIDTH - right, rows: MARGIN..MARGIN + self.frame_height() };
        frame.draw_x_title(drawing, &self.axis.label);
        frame.draw_x_grid(drawing);
        frame.draw_x_axis(drawing);
        if let Some((_, margin)) = self.margin {
            drawing.rectangle(frame.pixel((-margin, 1.0)), frame.pixel((margin, bottom)), GREY.faded(0.25));
        }
        drawing.polyline(&frame.pixels(&[(even, 1.0), (even, bottom)]), INK, 1);
        for (place, row) in self.rows.iter().enumerate() {
            self.draw_row(drawing, &frame, row, -(place as f64));
        }
        if self.has_gap {
            let (_, height) = frame.pixel((even, 0.5 + bottom / 2.0));
            drawing.polyline(&[(MARGIN, height), (WIDTH - MARGIN, height)], GREY, 1);
        }
    }

    fn draw_row(&self, drawing: &mut Drawing, frame: &Frame, row: &Row, y: f64) {
        let (colour, Interval { estimate, low, high }) = (row.tone.colour(), row.interval);
        // A share gets a bar, and any other estimate gets a guide from its name to its figure.
        if self.axis.unit == Unit::Percent {
            drawing.rectangle(frame.pixel((0.0, y + 0.35)), frame.pixel((estimate, y - 0.35)), colour.faded(0.3));
        } else {
            drawing.polyline(&frame.pixels(&[(frame.x.range.start, y), (frame.x.range.end, y)]), GREY.faded(0.2), 1);
        }
        drawing.polyline(&frame.pixels(&[(low, y), (high, y)]), colour, 3);
        let centre = frame.pixel((estimate, y));
        drawing.dot(centre, 4, colour);
        drawing.text(&row.short_name(), (frame.columns.start - MARGIN, centre.1), label_style(Anchor::End));
        drawing.text(&row.figure, (WIDTH - MARGIN, centre.1), label_style(Anchor::End));
    }
}
