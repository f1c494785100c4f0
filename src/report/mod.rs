//! Results become what users read: CSV files, pages, forum posts, charts, summaries, manifests and replays.

pub mod audit;
pub mod chart;
pub mod csv;
pub mod document;
mod file;
pub mod manifest;
pub mod narration;
pub mod pages;
pub mod sheet;
pub mod summary;
pub mod text;

pub use file::{OpenFiles, ReportFile};
