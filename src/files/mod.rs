//! Turns files into text, TOML trees and tables that remember their places, and matches names loosely.

mod archive;
mod cell;
pub mod count;
pub mod names;
mod namesake;
mod patience;
mod row;
mod source;
mod table;
mod tree;

pub use archive::{Archive, Contents};
pub use cell::Holds;
pub use row::{Column, Header, Row, says_none};
pub use source::{Location, Source};
pub use table::Table;
pub use tree::{Fields, Item, Node};
