//! A drawing writes shapes and text as SVG elements, in whole pixels.

use std::fmt;

pub type Pixel = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    rgb: u32,
    opacity: f64,
}

impl Colour {
    pub const fn new(rgb: u32) -> Self {
        Self { rgb, opacity: 1.0 }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub fn hex(self) -> String {
        format!("#{:06X}", self.rgb)
    }

    /// Gives the attributes that paint a `fill` or a `stroke` in this colour.
    fn paint(self, property: &str) -> String {
        let opacity = if self.opacity < 1.0 { format!("opacity=\"{}\" ", self.opacity) } else { String::new() };
        format!("{opacity}{property}=\"{}\"", self.hex())
    }
}

/// An anchor is the part of a text's length that stands at its position.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A level is the part of a text's height that stands at its position.
#[derive(Clone, Copy)]
pub enum Level {
    Top,
    Middle,
    Bottom,
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    pub level: Level,
    pub is_bold: bool,
    /// Upright text reads from bottom to top.
    pub is_upright: bool,
}

pub struct Drawing {
    text: String,
    /// Everything is drawn this many pixels lower, so that a chart's body need not know the height of its title.
    pub top: i32,
}

impl Drawing {
    /// Begins a chart with its style sheet, and with a name for screen readers.
    pub fn new(width: i32, height: i32, name: &str, style: &str) -> Self {
        let Ok(name) = askama::filters::escape(name, askama::filters::Html);
        let size = format!("width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\"");
        let role = format!("class=\"chart\" role=\"img\" aria-label=\"{name}\"");
        Self {
            text: format!("<svg {size} xmlns=\"http://www.w3.org/2000/svg\" {role}>\n<style>{style}</style>\n"),
            top: 0,
        }
    }

    pub fn finish(self) -> String {
        self.text + "</svg>\n"
    }

    /// Fills the rectangle between any two opposite corners.
    pub fn rectangle(&mut self, a: Pixel, b: Pixel, colour: Colour) {
        let ((x, y), fill) = (self.placed((a.0.min(b.0), a.1.min(b.1))), colour.paint("fill"));
        let (width, height) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        self.element(format_args!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}" {fill}"#));
    }

    /// Fills rectangles of one size, given by their upper left corners, as one path.
    pub fn tiles(&mut self, corners: &[Pixel], width: i32, height: i32, colour: Colour) {
        let corners = corners.iter().map(|&corner| self.placed(corner));
        let path: String = corners.map(|(x, y)| format!("M{x} {y}h{width}v{height}h-{width}z")).collect();
        self.element(format_args!(r#"path {} d="{path}""#, colour.paint("fill")));
    }

    pub fn line(&mut self, from: Pixel, to: Pixel, colour: Colour) {
        let ((x1, y1), (x2, y2), stroke) = (self.placed(from), self.placed(to), colour.paint("stroke"));
        self.element(format_args!(r#"line {stroke} stroke-width="1" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#));
    }

    pub fn polyline(&mut self, points: &[Pixel], colour: Colour, width: u8) {
        let (points, stroke) = (self.listed(points), colour.paint("stroke"));
        self.element(format_args!(r#"polyline fill="none" {stroke} stroke-width="{width}" points="{points}""#));
    }

    pub fn polygon(&mut self, points: &[Pixel], colour: Colour) {
        let points = self.listed(points);
        self.element(format_args!(r#"polygon {} points="{points}""#, colour.paint("fill")));
    }

    pub fn dot(&mut self, centre: Pixel, radius: u8, colour: Colour) {
        let ((x, y), fill) = (self.placed(centre), colour.paint("fill"));
        self.element(format_args!(r#"circle cx="{x}" cy="{y}" r="{radius}" {fill} stroke-width="1""#));
    }

    pub fn ring(&mut self, centre: Pixel, radius: u8, colour: Colour) {
        let ((x, y), stroke) = (self.placed(centre), colour.paint("stroke"));
        self.element(format_args!(r#"circle cx="{x}" cy="{y}" r="{radius}" fill="none" {stroke} stroke-width="2""#));
    }

    pub fn text(&mut self, text: &str, at: Pixel, style: TextStyle) {
        let ((x, y), TextStyle { size, anchor, .. }) = (self.placed(at), style);
        let dy = match style.level {
            Level::Top => "0.76em",
            Level::Middle => "0.5ex",
            Level::Bottom => "-0.5ex",
        };
        let place = format!(r#"x="{x}" y="{y}" dy="{dy}" text-anchor="{anchor}""#);
        let weight = if style.is_bold { r#" font-weight="bold""# } else { "" };
        let turn = if style.is_upright { format!(r#" transform="rotate(270, {x}, {y})""#) } else { String::new() };
        let (fill, text) = (style.colour.paint("fill"), escaped(text));
        self.text += &format!("<text {place} font-size=\"{size}\" {fill}{weight}{turn}>\n{text}\n</text>\n");
    }

    fn element(&mut self, contents: fmt::Arguments<'_>) {
        self.text += &format!("<{contents}/>\n");
    }

    fn placed(&self, (x, y): Pixel) -> Pixel {
        (x, y + self.top)
    }

    fn listed(&self, points: &[Pixel]) -> String {
        points.iter().map(|&point| self.placed(point)).map(|(x, y)| format!("{x},{y} ")).collect()
    }
}

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;")];
    entities.into_iter().fold(text.to_owned(), |text, (letter, entity)| text.replace(letter, entity))
}
