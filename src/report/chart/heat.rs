//! A heat map shows a grid of values as shades, from orange through grey to blue.

use super::canvas::{Canvas, MARGIN, Svg, WIDTH, label_style, shortened, text_width};
use super::svg::{Anchor, Colour, Drawing, Pixel, TextStyle};

const FIGURE_SIZE: f64 = 12.0;
const NAME_COLUMNS: usize = 20;
const LEAST_CELL: i32 = 15;
const WIDEST_CELL: i32 = 64;
const TALLEST_CELL: i32 = 30;
const OVERVIEW: i32 = 600;
const AXIS_TITLE: i32 = 22;
/// These are ColorBrewer's colour-blind-safe oranges and blues, around a neutral grey.
const SHADES: [Colour; 7] = [
    Colour::new(0xB35806),
    Colour::new(0xF1A340),
    Colour::new(0xFEE0B6),
    Colour::new(0xDDDDDD),
    Colour::new(0xB4D8EC),
    Colour::new(0x67A9CF),
    Colour::new(0x2166AC),
];
/// Figures in cells keep their colour in the dark, as the cells do.
const ON_PALE: Colour = Colour::new(0x111111);
const ON_DEEP: Colour = Colour::new(0xFEFEFE);

/// Shades say where one shade gives way to the next, and how such a value is written.
pub struct Shades {
    pub bounds: [f64; SHADES.len() - 1],
    pub figure: fn(f64) -> String,
}

impl Shades {
    pub fn of_scores() -> Self {
        Self { bounds: [0.1, 0.3, 0.45, 0.55, 0.7, 0.9], figure: |score| format!("{:.0}%", score * 100.0) }
    }

    /// Takes even steps of a round size on both sides of `centre`, which reach the furthest value.
    pub fn around(centre: f64, values: impl Iterator<Item = f64>, figure: fn(f64) -> String) -> Self {
        let reach = values.map(|value| (value - centre).abs()).fold(0.0, f64::max);
        let step = [0.002, 0.004, 0.01, 0.02, 0.04, 0.06, 0.1, 0.14, 0.2]
            .into_iter()
            .find(|step| step * 3.5 >= reach)
            .unwrap_or(0.3);
        Self { bounds: [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5].map(|steps| centre + steps * step), figure }
    }

    fn of(&self, value: f64) -> usize {
        self.bounds.partition_point(|&bound| bound <= value)
    }

    fn key(&self) -> Vec<(String, Colour)> {
        let bounds = self.bounds.map(self.figure);
        let between = bounds.windows(2).map(|pair| format!("{} to {}", pair[0], pair[1]));
        let names = [format!("under {}", bounds[0])].into_iter().chain(between);
        names.chain([format!("from {}", bounds[bounds.len() - 1])]).zip(SHADES).collect()
    }
}

/// An edge names the rows or the columns.
pub struct Edge {
    pub title: String,
    pub names: Vec<String>,
}

pub struct HeatMap {
    pub title: String,
    pub rows: Edge,
    pub columns: Edge,
    /// The values are indexed by row and then by column.
    pub values: Vec<Vec<Option<f64>>>,
    pub shades: Shades,
}

/// The grid says where the cells are, in pixels.
struct Grid {
    rows: Vec<(usize, String)>,
    columns: Vec<(usize, String)>,
    left: i32,
    top: i32,
    cell_width: i32,
    cell_height: i32,
    has_upright_names: bool,
}

impl Edge {
    fn labels(&self) -> Vec<(usize, String)> {
        let step = if self.names.len() <= HeatMap::MOST_NAMED { 1 } else { 10 * self.names.len().div_ceil(150) };
        let named = self.names.iter().enumerate().filter(|(place, _)| *place == 0 || (place + 1) % step == 0);
        named.map(|(place, name)| (place, shortened(name, NAME_COLUMNS))).collect()
    }

    fn cell(&self, room: i32, most: i32) -> i32 {
        match self.names.len().max(1) {
            count @ ..=HeatMap::MOST_NAMED => (room / count as i32).clamp(LEAST_CELL, most),
            count => (OVERVIEW / count as i32).max(1),
        }
    }
}

impl Grid {
    fn new(map: &HeatMap) -> Self {
        let (rows, columns) = (map.rows.labels(), map.columns.labels());
        let widest = |labels: &[(usize, String)]| labels.iter().map(|(_, label)| text_width(label)).max().unwrap_or(0);
        let left = MARGIN + AXIS_TITLE + widest(&rows) + 6;
        let cell_width = map.columns.cell(WIDTH - left - MARGIN, WIDEST_CELL);
        let spacing = cell_width * columns.get(1).map_or(1, |(column, _)| *column as i32);
        let has_upright_names = widest(&columns) + 4 > spacing;
        let top = MARGIN + AXIS_TITLE + if has_upright_names { widest(&columns) + 6 } else { 18 };
        let cell_height = map.rows.cell(cell_width * map.rows.names.len() as i32, TALLEST_CELL);
        Self { rows, columns, left, top, cell_width, cell_height, has_upright_names }
    }

    fn corner(&self, row: usize, column: usize) -> Pixel {
        (self.left + self.cell_width * column as i32, self.top + self.cell_height * row as i32)
    }

    fn middle(&self, row: usize, column: usize) -> Pixel {
        let (x, y) = self.corner(row, column);
        (x + self.cell_width / 2, y + self.cell_height / 2)
    }
}

impl HeatMap {
    /// With more rows or columns than this, only some are named and the cells are small.
    pub const MOST_NAMED: usize = 48;

    pub fn svg(&self) -> Svg {
        let grid = Grid::new(self);
        let (right, bottom) = grid.corner(self.rows.names.len(), self.columns.names.len());
        let canvas = Canvas { title: &self.title, key: self.shades.key(), width: WIDTH.max(right + 2 * MARGIN) };
        canvas.draw_over(&|drawing| self.draw_cells(drawing, &grid), bottom + AXIS_TITLE + MARGIN, &|drawing| {
            self.draw_edges(drawing, &grid);
            self.draw_figures(drawing, &grid);
        })
    }

    fn filled(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let rows = self.values.iter().enumerate();
        rows.flat_map(|(row, values)| {
            values.iter().enumerate().filter_map(move |(column, value)| Some((row, column, (*value)?)))
        })
    }

    /// Each shade is one path. As rectangles, the cells of 200 Pokémon would take five times the bytes.
    fn draw_cells(&self, drawing: &mut Drawing, grid: &Grid) {
        let gap = i32::from(grid.cell_width.min(grid.cell_height) >= LEAST_CELL);
        let mut corners = SHADES.map(|_| Vec::new());
        for (row, column, value) in self.filled() {
            corners[self.shades.of(value)].push(grid.corner(row, column));
        }
        for (corners, shade) in corners.iter().zip(SHADES).filter(|(corners, _)| !corners.is_empty()) {
            drawing.tiles(corners, grid.cell_width - gap, grid.cell_height - gap, shade);
        }
    }

    fn draw_edges(&self, drawing: &mut Drawing, grid: &Grid) {
        let upright = |anchor| TextStyle { is_upright: true, ..label_style(anchor) };
        drawing.text(&shortened(&self.columns.title, 40), (grid.left, MARGIN + 8), label_style(Anchor::Start));
        let bottom = grid.corner(self.rows.names.len(), 0).1;
        let title = shortened(&self.rows.title, 40);
        if text_width(&title) < bottom - grid.top {
            drawing.text(&title, (MARGIN + 6, (grid.top + bottom) / 2), upright(Anchor::Middle));
        } else {
            drawing.text(&format!("Rows: {title}"), (MARGIN, bottom + AXIS_TITLE / 2 + 2), label_style(Anchor::Start));
        }
        for (row, name) in &grid.rows {
            drawing.text(name, (grid.left - 6, grid.middle(*row, 0).1), label_style(Anchor::End));
        }
        let (style, lift) =
            if grid.has_upright_names { (upright(Anchor::Start), 6) } else { (label_style(Anchor::Middle), 10) };
        for (column, name) in &grid.columns {
            drawing.text(name, (grid.middle(0, *column).0, grid.top - lift), style);
        }
    }

    fn draw_figures(&self, drawing: &mut Drawing, grid: &Grid) {
        let figure = self.shades.figure;
        if self.filled().any(|(.., value)| text_width(&figure(value)) > grid.cell_width) {
            return;
        }
        for (row, column, value) in self.filled() {
            let is_deep = [0, SHADES.len() - 1].contains(&self.shades.of(value));
            let colour = if is_deep { ON_DEEP } else { ON_PALE };
            let style = TextStyle { size: FIGURE_SIZE, colour, ..label_style(Anchor::Middle) };
            drawing.text(&figure(value), grid.middle(row, column), style);
        }
    }
}
