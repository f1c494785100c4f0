//! These tests drive the real command and the public library. They are one binary, so that they link once.

mod audit;
mod bad_input;
mod calc;
mod calibration;
#[cfg(unix)]
mod checkpoints;
mod exact;
mod examples;
mod export;
#[cfg(unix)]
mod faults;
mod import;
mod league;
mod library;
mod paths;
mod play;
#[cfg(unix)]
mod process;
mod promises;
mod proposals;
mod releases;
mod replay;
mod report;
mod rules;
mod run;
mod shards;
mod support;
mod tools;
mod vote;
