//! A file that is dropped on the page joins the set-up as what its contents show it to be.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::setup::{RosterSource, Setup, Task, Upload};
use super::text_form;
use crate::error::{Error, Findings, Place};
use crate::files::{Files, Source};
use crate::report::text::printable;
use crate::tools::check::{Kind, kind_of};
use crate::tools::import::{Import, UNUSED_FILE};

/// A spreadsheet could be a league's tables or a roster, so the place where it is dropped decides.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Zone {
    League,
    Roster,
    /// These files are named by a text, which says what they are.
    Text,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Adopted {
    setup: Setup,
    /// An import says what it read, and lists what it could not use.
    import: Option<(String, Upload)>,
}

pub fn source(file: &Upload) -> Result<Source, Error> {
    Ok(Source::decode(Files::default().location(&file.name), &file.bytes()?)?)
}

pub fn adopt(mut setup: Setup, files: Vec<Upload>, zone: Zone) -> Result<Adopted, Error> {
    let (mut sheets, mut rule_files, is_alone) = (Vec::new(), Vec::new(), files.len() == 1);
    for file in files {
        let (source, ending) =
            (source(&file)?, Path::new(&file.name).extension().unwrap_or_default().to_ascii_lowercase());
        if ending == "json" {
            return Ok(Adopted { setup: Setup::open(&source.text)?, import: None });
        }
        match kind_of(&source).ok() {
            _ if zone == Zone::Text => drop(keep(&mut setup, file)),
            Some(Kind::Slate) => setup = text_form::with_text(Setup { task: Task::Vote, ..setup }, source.text),
            Some(Kind::Scenario) => {
                let task = if setup.task == Task::Vote { Task::Duel } else { setup.task };
                setup = text_form::with_text(Setup { task, ..setup }, source.text);
            }
            Some(Kind::Roster) if is_alone && zone == Zone::League && source.workbook.is_none() => {
                return adopt(setup, vec![file], Zone::Roster);
            }
            Some(Kind::Rules) => rule_files.push((keep(&mut setup, file), source.text)),
            _ => sheets.push(keep(&mut setup, file)),
        }
    }
    // Of several rule files, the one that no other extends is the league.
    let is_extended = |name: &String| rule_files.iter().any(|(other, text)| other != name && text.contains(name));
    if let Some((name, _)) = rule_files.iter().find(|(name, _)| !is_extended(name)) {
        setup.league = name.clone();
    }
    // A spreadsheet that the league already reads is only brought up to date.
    let league = setup.files.iter().find(|file| file.name == setup.league).map(source).transpose()?;
    let texts: Vec<String> = rule_files.into_iter().map(|it| it.1).chain(league.map(|it| it.text)).collect();
    match (zone, &sheets[..]) {
        (Zone::Roster, [.., last]) => (setup.roster.source, setup.roster.file) = (RosterSource::File, last.clone()),
        (Zone::League, [_, ..]) if !sheets.iter().any(|name| texts.iter().any(|text| text.contains(name))) => {
            return import(setup, &sheets);
        }
        _ => {}
    }
    Ok(Adopted { setup, import: None })
}

fn keep(setup: &mut Setup, file: Upload) -> String {
    let name = file.name.clone();
    setup.files.retain(|known| known.name != name);
    setup.files.push(file);
    name
}

/// Writes a rule file that lays these spreadsheets over the league that was chosen before.
fn import(mut setup: Setup, sheets: &[String]) -> Result<Adopted, Error> {
    let (files, paths) = (setup.files()?, sheets.iter().map(PathBuf::from).collect());
    let place = Place::named(sheets.join(", "));
    if setup.league.is_empty() {
        return Err(place.problem("first choose the rules that its tables are laid over").into());
    }
    let (import, _) = Findings::gather(|findings| Import::of_files(&files, (paths, place), &setup.league, findings))?;
    let stem = Path::new(&sheets[0]).file_stem().unwrap_or_default().to_string_lossy();
    let names = (1..)
        .map(|number| if number == 1 { format!("{stem}-rules.toml") } else { format!("{stem}-rules-{number}.toml") });
    let name = names.into_iter().find(|name| !files.exists(name.as_ref())).unwrap_or_default();
    let text = import.rule_file(&setup.league, &|path| path.display().to_string());
    setup.league = keep(&mut setup, Upload::new(&name, text.as_bytes()));
    let unused = Upload::new(UNUSED_FILE, import.unused_file().as_bytes());
    Ok(Adopted { setup, import: Some((printable(&import.summary()), unused)) })
}
