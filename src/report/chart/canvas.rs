//! Every chart has a title, a key, and colours for light and dark screens.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::svg::{Anchor, Colour, Drawing, Level, TextStyle};
use crate::report::text::one_line;

/// A chart is narrow enough that its labels can still be read when a phone shrinks it.
pub const WIDTH: i32 = 460;
pub const MARGIN: i32 = 10;
pub const LINE_HEIGHT: i32 = 18;
/// The last digit shows nowhere, and keeps a result's charts the same bytes in every release.
const LABEL_SIZE: f64 = 13.000_000_000_000_002;
const TITLE_SIZE: f64 = 14.0;
/// No font is at hand to measure with, so each column of text is taken to be this many pixels wide.
const COLUMN_WIDTH: f64 = 7.2;
const SWATCH: i32 = 12;

pub const PAPER: Colour = Colour::new(0xFFFFFF);
pub const INK: Colour = Colour::new(0x1F2328);
pub const GRID: Colour = Colour::new(0xE3E6EA);
pub const GREY: Colour = Colour::new(0x767E88);
/// These are Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
pub const COLOURS: [Colour; 6] = [
    Colour::new(0x0072B2),
    Colour::new(0xD55E00),
    Colour::new(0x009E73),
    Colour::new(0xCC79A7),
    Colour::new(0xE69F00),
    Colour::new(0x56B4E9),
];
const IN_THE_DARK: [(Colour, &str); 4] =
    [(PAPER, "#14181D"), (INK, "#E6EAEE"), (GRID, "#30363D"), (COLOURS[0], "#3D9FDB")];

/// This is a finished chart, in which any text has been escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Svg {
    text: String,
    width: i32,
}

impl Svg {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Returns whether shrinking the chart to a phone's width would make it unreadable.
    pub fn is_wide(&self) -> bool {
        self.width > WIDTH + 4 * MARGIN
    }
}

pub fn label_style(anchor: Anchor) -> TextStyle {
    TextStyle { size: LABEL_SIZE, colour: INK, anchor, level: Level::Middle, is_bold: false, is_upright: false }
}

pub fn text_width(text: &str) -> i32 {
    (text.width() as f64 * COLUMN_WIDTH).ceil() as i32
}

/// Cuts text to one line of at most this many columns. The middle goes, since sets of one species differ at the end.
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

/// The canvas draws the part of a chart above its axes.
pub struct Canvas<'a> {
    pub title: &'a str,
    pub key: Vec<(String, Colour)>,
    pub width: i32,
}

impl Canvas<'_> {
    /// Draws the chart, giving `body` the room under the title and the key.
    pub fn draw(&self, body_height: i32, body: &dyn Fn(&mut Drawing)) -> Svg {
        self.draw_over(&|_| (), body_height, body)
    }

    /// Draws the chart over whatever `underlay` puts on the background of the body.
    pub fn draw_over(&self, underlay: &dyn Fn(&mut Drawing), body_height: i32, body: &dyn Fn(&mut Drawing)) -> Svg {
        let head_height = self.head_height();
        let height = head_height + body_height;
        let mut drawing = Drawing::new(self.width, height, &one_line(self.title), &style_sheet());
        drawing.rectangle((0, 0), (self.width, height), PAPER);
        for (top, layer) in [(head_height, underlay), (0, &|drawing| self.draw_head(drawing)), (head_height, body)] {
            drawing.top = top;
            layer(&mut drawing);
        }
        Svg { text: drawing.finish(), width: self.width }
    }

    fn columns(&self) -> usize {
        (f64::from(self.width - 2 * MARGIN) / COLUMN_WIDTH) as usize
    }

    fn title_lines(&self) -> Vec<String> {
        let columns = self.columns() * 9 / 10;
        textwrap::wrap(&shortened(self.title, 3 * columns), columns).into_iter().map(String::from).collect()
    }

    /// Returns each entry's text, with its left edge and its row.
    fn key_places(&self) -> Vec<(String, i32, i32)> {
        let (mut left, mut row) = (MARGIN, 0);
        let place = |(name, _): &(String, Colour)| {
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

    fn head_height(&self) -> i32 {
        let key_rows = self.key_places().last().map_or(0, |&(.., row)| row + 1);
        MARGIN + 4 + LINE_HEIGHT * (self.title_lines().len() as i32 + key_rows)
    }

    fn draw_head(&self, drawing: &mut Drawing) {
        let (lines, middle) = (self.title_lines(), |row: i32| MARGIN + LINE_HEIGHT * row + LINE_HEIGHT / 2);
        let bold = TextStyle { size: TITLE_SIZE, is_bold: true, ..label_style(Anchor::Start) };
        for (row, line) in (0..).zip(&lines) {
            drawing.text(line, (MARGIN, middle(row)), bold);
        }
        for ((name, left, row), &(_, colour)) in self.key_places().into_iter().zip(&self.key) {
            let y = middle(lines.len() as i32 + row) + 3;
            drawing.rectangle((left, y - SWATCH / 2), (left + SWATCH, y + SWATCH / 2), colour);
            drawing.text(&name, (left + SWATCH + 5, y), label_style(Anchor::Start));
        }
    }
}

/// The style sheet sets the font, and swaps some colours on a dark screen.
fn style_sheet() -> String {
    let swap = |&(light, dark): &(Colour, &str)| {
        let light = light.hex();
        format!(".chart [fill=\"{light}\"]{{fill:{dark}}}.chart [stroke=\"{light}\"]{{stroke:{dark}}}")
    };
    let dark: String = IN_THE_DARK.iter().map(swap).collect();
    format!(".chart{{font-family:Helvetica,Arial,sans-serif}}@media screen and (prefers-color-scheme:dark){{{dark}}}")
}
