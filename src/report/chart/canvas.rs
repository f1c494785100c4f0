//! What every chart has: a title, a key, and colours for light and dark screens.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::report::text::one_line;

/// Narrow enough that the labels can still be read when a phone shrinks the chart.
pub const WIDTH: i32 = 460;
pub const MARGIN: i32 = 10;
pub const LINE_HEIGHT: i32 = 18;
pub const FONT_SIZE: f64 = 13.0;
/// No font is at hand to measure with, so text is taken to be as wide as this a column.
const COLUMN_WIDTH: f64 = 7.2;
/// plotters divides font sizes by this on the way to SVG.
const FONT_SCALE: f64 = 1.24;
const SWATCH: i32 = 12;

pub const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub const INK: RGBColor = RGBColor(0x1F, 0x23, 0x28);
pub const GRID: RGBColor = RGBColor(0xE3, 0xE6, 0xEA);
pub const GREY: RGBColor = RGBColor(0x76, 0x7E, 0x88);
/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
pub const COLOURS: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
];
const IN_THE_DARK: [(RGBColor, &str); 4] =
    [(PAPER, "#14181D"), (INK, "#E6EAEE"), (GRID, "#30363D"), (COLOURS[0], "#3D9FDB")];

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A finished chart. Any text in it has been escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Svg {
    text: String,
    width: i32,
}

impl Svg {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether shrinking it to a phone's width would make it unreadable.
    pub fn is_wide(&self) -> bool {
        self.width > WIDTH + 4 * MARGIN
    }

    /// Puts shapes on the background, under all else.
    pub(super) fn over(mut self, shapes: &str) -> Self {
        let background_end = self.text.find("/>\n").map_or(0, |start| start + 3);
        self.text.insert_str(background_end, shapes);
        self
    }
}

pub fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

pub fn escaped(text: &str) -> String {
    let Ok(safe) = askama::filters::escape(one_line(text), askama::filters::Html);
    safe.to_string()
}

pub fn font(size: f64) -> TextStyle<'static> {
    ("sans-serif", size * FONT_SCALE).into_font().color(&INK)
}

pub fn label_font(side: HPos) -> TextStyle<'static> {
    font(FONT_SIZE).pos(Pos::new(side, VPos::Center))
}

pub fn text_width(text: &str) -> i32 {
    (text.width() as f64 * COLUMN_WIDTH).ceil() as i32
}

/// One line of at most this many columns. The middle goes, since sets of one species differ at the end.
pub fn shortened(text: &str, columns: usize) -> String {
    let text = one_line(text);
    if text.width() <= columns {
        return text;
    }
    let fitting = |letters: &mut dyn Iterator<Item = char>, room: usize| -> Vec<char> {
        let widths = letters.scan(0, |used, letter| {
            *used += letter.width().unwrap_or(1);
            (*used <= room).then_some(letter)
        });
        widths.collect()
    };
    let (head, tail) =
        (fitting(&mut text.chars(), columns - 1 - columns / 3), fitting(&mut text.chars().rev(), columns / 3));
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// The part of a chart above its axes.
pub struct Canvas<'a> {
    pub title: &'a str,
    pub key: Vec<(String, RGBAColor)>,
    pub width: i32,
}

impl Canvas<'_> {
    /// `body` gets the room under the title and the key.
    pub fn draw(&self, body_height: i32, body: impl FnOnce(&Area<'_>) -> Drawn) -> Svg {
        let (top, mut text) = (self.head_height(), String::new());
        let root =
            SVGBackend::with_string(&mut text, (self.width as u32, (top + body_height) as u32)).into_drawing_area();
        let drawn = self.draw_head(&root).and_then(|()| body(&root.margin(top, 0, 0, 0))).and_then(|()| root.present());
        drawn.expect("drawing into a string does no input or output");
        drop(root);
        Svg { text: self.dressed(&text), width: self.width }
    }

    fn columns(&self) -> usize {
        (f64::from(self.width - 2 * MARGIN) / COLUMN_WIDTH) as usize
    }

    fn title_lines(&self) -> Vec<String> {
        let columns = self.columns() * 9 / 10;
        textwrap::wrap(&shortened(self.title, 3 * columns), columns).into_iter().map(String::from).collect()
    }

    /// Each entry's text, with its left edge and its row.
    fn key_places(&self) -> Vec<(String, i32, i32)> {
        let (mut left, mut row) = (MARGIN, 0);
        let place = |(name, _): &(String, RGBAColor)| {
            let name = shortened(name, self.columns() - 3);
            let width = SWATCH + 5 + text_width(&name);
            if left > MARGIN && left + width > self.width - MARGIN {
                (left, row) = (MARGIN, row + 1);
            }
            let start = left;
            left += width + MARGIN;
            (name, start, row)
        };
        self.key.iter().map(place).collect()
    }

    pub fn head_height(&self) -> i32 {
        let key_rows = self.key_places().last().map_or(0, |&(.., row)| row + 1);
        MARGIN + 4 + LINE_HEIGHT * (self.title_lines().len() as i32 + key_rows)
    }

    fn draw_head(&self, root: &Area<'_>) -> Drawn {
        root.fill(&PAPER)?;
        let (lines, middle) = (self.title_lines(), |row: i32| MARGIN + LINE_HEIGHT * row + LINE_HEIGHT / 2);
        let bold = ("sans-serif", (FONT_SIZE + 1.0) * FONT_SCALE, FontStyle::Bold).into_font().color(&INK);
        for (row, line) in (0..).zip(&lines) {
            root.draw_text(line, &bold.pos(Pos::new(HPos::Left, VPos::Center)), (MARGIN, middle(row)))?;
        }
        for ((name, left, row), (_, colour)) in self.key_places().into_iter().zip(&self.key) {
            let y = middle(lines.len() as i32 + row) + 3;
            root.draw(&Rectangle::new([(left, y - SWATCH / 2), (left + SWATCH, y + SWATCH / 2)], colour.filled()))?;
            root.draw_text(&name, &label_font(HPos::Left), (left + SWATCH + 5, y))?;
        }
        Ok(())
    }

    /// Adds a name for screen readers and the dark colours, and drops attributes that say nothing.
    fn dressed(&self, svg: &str) -> String {
        let (root, body) = svg.split_once('>').unwrap_or_default();
        let swap = |&(light, dark): &(RGBColor, &str)| {
            let light = hex(light);
            format!(".chart [fill=\"{light}\"]{{fill:{dark}}}.chart [stroke=\"{light}\"]{{stroke:{dark}}}")
        };
        let dark: String = IN_THE_DARK.iter().map(swap).collect();
        let style = format!(
            ".chart{{font-family:Helvetica,Arial,sans-serif}}@media screen and (prefers-color-scheme:dark){{{dark}}}"
        );
        let body = [" opacity=\"1\"", " font-family=\"sans-serif\"", " stroke=\"none\""]
            .iter()
            .fold(body.to_owned(), |body, idle| body.replace(idle, ""));
        format!(
            "{root} class=\"chart\" role=\"img\" aria-label=\"{}\">\n<style>{style}</style>{body}",
            escaped(self.title)
        )
    }
}
