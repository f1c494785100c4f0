//! Charts as SVG text, which stands alone as a file or goes into a page as it is.

mod axis;
mod canvas;
mod distribution;
mod forest;
mod heat;
mod plot;

pub use axis::{Axis, Unit};
pub use canvas::Svg;
pub use distribution::{Bins, Distribution};
pub use forest::{Forest, Row, Tone};
pub use heat::{Edge, HeatMap, Shades};
pub use plot::{Mark, Plot, Series};
