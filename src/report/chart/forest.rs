//! One row for each estimate: its name, a dot in its interval, and the number.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Scale, Unit, extent};
use super::canvas::{
    Area, COLOURS, Canvas, Drawn, FONT_SIZE, GREY, GRID, INK, MARGIN, Svg, WIDTH, font, label_font, shortened,
    text_width,
};
use crate::stats::Interval;

const ROW_HEIGHT: i32 = 20;
const AXIS_HEIGHT: i32 = 42;
const NAME_COLUMNS: usize = 24;
const TICK_SPACING: i32 = 42;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Up,
    Down,
    Neutral,
}

impl Tone {
    fn colour(self) -> RGBColor {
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
    /// The estimate as the tables have it.
    pub figure: String,
    pub tone: Tone,
}

pub struct Forest {
    pub title: String,
    /// Percentages run from 0 to 100 around an even half. Any other unit is drawn around zero.
    pub axis: Axis,
    pub rows: Vec<Row>,
    /// Rows were left out of the middle, where a line is drawn.
    pub has_gap: bool,
    /// How far the shading reaches on both sides of zero, with its name in the key.
    pub margin: Option<(String, f64)>,
    /// What the tones mean.
    pub key: Vec<(Tone, &'static str)>,
}

impl Forest {
    pub fn svg(&self) -> Svg {
        let used = self.key.iter().filter(|(tone, _)| self.rows.iter().any(|row| row.tone == *tone));
        let key = used.map(|(tone, meaning)| (meaning.to_string(), tone.colour().to_rgba()));
        let key = key.chain(self.margin.iter().map(|(name, _)| (name.clone(), GREY.mix(0.25)))).collect();
        let height = ROW_HEIGHT * (self.rows.len() as i32 + 1) + AXIS_HEIGHT + 2 * MARGIN;
        Canvas { title: &self.title, key, width: WIDTH }.draw(height, |area| self.draw(area))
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

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let names: Vec<String> = self.rows.iter().map(|row| shortened(&row.name, NAME_COLUMNS)).collect();
        let left = names.iter().map(|name| text_width(name)).max().unwrap_or_default() + 2 * MARGIN;
        let right = self.rows.iter().map(|row| text_width(&row.figure)).max().unwrap_or_default() + 2 * MARGIN + 4;
        let ((x, even), bottom) = (self.scale(WIDTH - left - right), -(self.rows.len() as f64));
        let mut chart = ChartBuilder::on(area)
            .margin(MARGIN)
            .margin_left(left)
            .margin_right(right)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(x, Scale::with_ticks(&Unit::Number, bottom..1.0, Vec::new()))?;
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(GRID).axis_style(GREY).label_style(font(FONT_SIZE)).x_desc(&self.axis.label).draw()?;
        let shaded =
            |(_, margin): &(String, f64)| Rectangle::new([(-margin, 1.0), (*margin, bottom)], GREY.mix(0.25).filled());
        chart.draw_series(self.margin.iter().map(shaded))?;
        chart.draw_series([PathElement::new([(even, 1.0), (even, bottom)], INK)])?;
        for (place, (row, name)) in self.rows.iter().zip(&names).enumerate() {
            let (y, colour, Interval { estimate, low, high }) = (-(place as f64), row.tone.colour(), row.interval);
            // A bar for a share, and otherwise a guide from the name to the figure.
            if self.axis.unit == Unit::Percent {
                chart
                    .draw_series([Rectangle::new([(0.0, y + 0.35), (estimate, y - 0.35)], colour.mix(0.3).filled())])?;
            } else {
                let x = chart.x_range();
                chart.draw_series([PathElement::new([(x.start, y), (x.end, y)], GREY.mix(0.2))])?;
            }
            chart.draw_series([PathElement::new([(low, y), (high, y)], colour.stroke_width(3))])?;
            chart.draw_series([Circle::new((estimate, y), 4, colour.filled())])?;
            let height = chart.backend_coord(&(estimate, y)).1 - area.get_base_pixel().1;
            area.draw_text(name, &label_font(HPos::Right), (left - MARGIN, height))?;
            area.draw_text(&row.figure, &label_font(HPos::Right), (WIDTH - MARGIN, height))?;
        }
        if self.has_gap {
            let height = chart.backend_coord(&(even, 0.5 + bottom / 2.0)).1 - area.get_base_pixel().1;
            area.draw(&PathElement::new([(MARGIN, height), (WIDTH - MARGIN, height)], GREY))?;
        }
        Ok(())
    }
}
