//! A `Recorded` is the part of a manifest with which its battles can be told again.

use std::path::Path;

use serde::Deserialize;

use super::Release;
use crate::battle::DICE_LAYOUT;
use crate::error::{Place, Problem};
use crate::files::{Archive, Contents, Files};
use crate::report::manifest::{FORMAT, Request};

/// The manifests of all commands and formats have these keys.
#[derive(Deserialize)]
struct Versions {
    format: u32,
    dice_layout: u32,
}

#[derive(Deserialize)]
struct WithRequest {
    request: Request,
}

#[derive(Deserialize)]
struct WithArchive {
    played_by: String,
    #[serde(flatten)]
    archive: Contents,
}

pub struct Recorded {
    pub place: Place,
    pub request: Request,
    pub archive: Archive,
    pub release: Release,
}

impl Recorded {
    pub fn read(files: &Files, path: &Path) -> Result<Self, Problem> {
        let place = Place::of_path(path);
        let text = files
            .open(path)
            .and_then(std::io::read_to_string)
            .map_err(|error| place.problem(format!("cannot read this manifest: {error}")))?;
        let Versions { format, dice_layout } = parse(&text, &place)?;
        if format > FORMAT || dice_layout != DICE_LAYOUT {
            let own = format!("this asbsim has {FORMAT} and {DICE_LAYOUT}, and would tell another battle");
            return Err(
                place.problem(format!("these results have format {format} and dice layout {dice_layout}; {own}"))
            );
        }
        let WithRequest { request } = parse(&text, &place)?;
        if !["run", "vote", "sweep", "rank"].contains(&request.command.as_str()) {
            let problem = place
                .problem(format!("these are the results of `{}`, which has no battles to replay", request.command));
            return Err(problem.help("name the scenario or slate itself, with the rule values as --set flags"));
        }
        let WithArchive { played_by: version, archive } = parse(&text, &place)?;
        Ok(Self {
            place,
            request: request.with_level(),
            archive: Archive::sealed(archive),
            release: Release { version, dice_layout },
        })
    }

    pub fn warning(&self) -> Option<Problem> {
        (!self.release.plays_like_this()).then(|| self.place.problem(self.release.describe_difference()))
    }
}

fn parse<T: serde::de::DeserializeOwned>(text: &str, place: &Place) -> Result<T, Problem> {
    serde_json::from_str(text)
        .map_err(|error| place.at_line(error.line()).problem(format!("this is not an asbsim manifest: {error}")))
}
