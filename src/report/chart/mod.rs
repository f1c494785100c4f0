//! Charts as SVG text, which stands alone as a file or goes into a page as it is.
//!
//! `Plot::new(title, Axis::new("Turns", Unit::Whole), Axis::new("Share", Unit::Percent), series).svg()`

mod axis;
mod canvas;
mod plot;

pub use axis::{Axis, Unit};
pub use canvas::Svg;
pub use plot::{Mark, Plot, Series};
