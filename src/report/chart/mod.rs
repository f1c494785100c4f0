//! Charts are SVG text, which stands alone as a file or goes into a page as it is.

mod axis;
mod bins;
mod canvas;
mod distribution;
mod forest;
mod frame;
mod heat;
mod plot;
mod svg;
#[cfg(test)]
mod tests;
mod ticks;

pub use axis::{Axis, Unit};
pub use bins::Bins;
pub use canvas::Svg;
pub use distribution::Distribution;
pub use forest::{Forest, Row, Tone};
pub use heat::{Edge, HeatMap, Shades};
pub use plot::{Mark, Plot, Series};
