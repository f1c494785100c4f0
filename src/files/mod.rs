//! Turns files into text, TOML trees and tables that remember their places, and matches names loosely.

pub mod count;
pub mod names;
mod source;
mod table;
mod tree;

pub use source::{Location, Source};
pub use table::{Column, Header, Row, Table};
pub use tree::{Fields, Item, Node};
