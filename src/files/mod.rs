//! Turns files into text, TOML trees and tables that remember their places, and matches names loosely.

mod archive;
pub mod count;
mod error_limit;
mod name_clash;
pub mod names;
mod number;
mod row;
mod source;
mod table;
mod toml_hints;
mod tree;

pub use archive::{Archive, Contents};
pub use number::{NotANumber, NumberKind};
pub use row::{Column, Header, Row, says_none};
pub use source::{Location, Source};
pub use table::Table;
pub use tree::{Fields, Item, Node};
