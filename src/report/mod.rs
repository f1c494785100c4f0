//! What users read: CSV files, manifests, terminal summaries and replays.

pub mod audit;
pub mod battle_rows;
pub mod calculation;
pub mod chart;
pub mod document;
pub mod exact;
mod folder;
mod histogram;
pub mod manifest;
pub mod narration;
pub mod pages;
mod run_csv;
mod run_summary;
mod run_tables;
mod sheet;
pub mod shell;
pub mod sweep_csv;
pub mod text;
pub mod vote_csv;
pub mod vote_summary;
pub mod vote_words;
pub mod worked_manifest;

pub use folder::{Folder, folder_name};
pub use run_csv::{run_files, write_run};
pub use run_summary::run_summary;
pub use sheet::{Cell, Sheet};
