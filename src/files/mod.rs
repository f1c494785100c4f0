//! This module turns files into text, TOML trees and tables that remember their places, and matches names loosely.

mod archive;
pub mod count;
mod error_limit;
mod file_system;
mod grid;
mod locate;
mod location;
mod name_clash;
pub mod names;
mod number;
mod output;
mod row;
mod source;
mod table;
mod toml_hints;
mod tree;
mod workbook;

pub use archive::{Archive, Contents};
pub use file_system::{EntryKind, FileSystem, Files, MemoryFiles, Overlay, SeekableRead};
pub use grid::{ROWS_ABOVE_HEADER, first_rows};
pub use location::Location;
pub use number::{NotANumber, NumberKind};
pub use output::{Cancel, Output, OutputFile};
pub use row::{Column, Header, Row, says_none};
pub use source::Source;
pub use table::{Layout, Table, is_in_pounds, split_unit};
pub use tree::{Fields, Item, Node};
pub use workbook::is_named_as_one as is_workbook;
