//! This is the engine's side of the committee's page, which is in `web/`. The page draws, and all else is done here.
//!
//! Each of the page's workers has an `Engine`, which answers requests in JSON.
//!
//! 1. A `setup` is all that the user has chosen. A `link` holds one, and `uploads` add files to one.
//! 2. A `draft` turns it into a command's files and flags, with `spelling` and `titles`. `text_form` turns a file back.
//! 3. `check` finds its mistakes, `topics` say what a `query` can change, and the `calculator` serves a referee.
//! 4. An `open_job` is played in pieces. `explore` walks its results, and `bundle` packs them.

#[cfg(feature = "page")]
mod bindings;
mod bundle;
mod calculator;
mod cells;
mod check;
mod draft;
mod explore;
mod link;
mod open_job;
mod query;
mod setup;
mod spelling;
#[cfg(test)]
mod tests;
mod text_form;
mod titles;
mod topics;
mod uploads;

use std::sync::Arc;

use calculator::Question;
use explore::BattleAddress;
use open_job::{OpenJob, Pass, PlayedPiece};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use setup::{Setup, Upload};
use uploads::Zone;

use crate::error::{Error, Findings, Place};
use crate::report::manifest::Timing;
use crate::rules::League;
use crate::saved::Release;

/// The page's `Replies` type has the reply to each of these.
#[derive(Deserialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(tag = "ask", rename_all = "snake_case")]
#[rustfmt::skip]
enum Request {
    Example,
    /// Opens a set-up that was stored, or saved as a file.
    Open { text: String },
    OpenLink { link: String },
    Link { setup: Setup },
    Adopt { setup: Setup, files: Vec<Upload>, zone: Zone },
    Edit { setup: Setup, text: String },
    ReadFile { file: Upload },
    Check { setup: Setup, workers: u32 },
    Names { setup: Setup },
    Species { setup: Setup, name: String },
    Find { setup: Setup, words: String },
    Calculate { setup: Setup, question: Box<Question> },
    Begin { setup: Setup },
    Due { pass: Pass },
    Play { pass: Pass, piece: String },
    Add { pieces: Vec<PlayedPiece> },
    Report,
    Explore { item: usize, side: Option<String> },
    Battle { address: BattleAddress, number: String },
    Bundle { seconds: f64, finished_unix: u64, workers: usize },
    Workbook,
    /// Asks whether pieces that this release stored can be added to today's.
    PlaysAlike { release: String },
}

/// A league comes from its name and the user's files.
type LeagueSource = (String, Vec<Upload>);

#[derive(Default)]
struct Engine {
    /// A workbook takes a while to read, so the last league is kept.
    league: Option<(LeagueSource, Arc<League>)>,
    job: Option<OpenJob>,
}

impl Engine {
    /// Returns `{"reply": …}`, or `{"refusal": "…"}` with words for the user.
    fn ask(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|error| refusal("the page", error.to_string()));
        match request.and_then(|request| self.answer(request)) {
            Ok(reply) => json!({ "reply": reply }).to_string(),
            Err(error) => json!({ "refusal": crate::report::text::printable(&error.to_string()) }).to_string(),
        }
    }

    fn answer(&mut self, request: Request) -> Result<Value, Error> {
        Ok(match request {
            Request::Example => reply(Setup::example()),
            Request::Open { text } => reply(Setup::open(&text)?),
            Request::OpenLink { link } => reply(link::open(&link)?),
            Request::Link { setup } => reply(link::of(&setup)),
            Request::Adopt { setup, files, zone } => reply(uploads::adopt(setup, files, zone)?),
            Request::Edit { setup, text } => reply(text_form::with_text(setup, text)),
            Request::ReadFile { file } => reply(uploads::source(&file)?.text),
            Request::Check { setup, workers } => reply(check::check(&setup, self.league(&setup), workers)),
            Request::Names { setup } => reply(topics::Names::of(&self.league(&setup)?)),
            Request::Species { setup, name } => reply(topics::Endowment::of(&name, &self.league(&setup)?)),
            Request::Find { setup, words } => reply(topics::find(&words, &self.league(&setup)?)),
            Request::Calculate { setup, question } => reply(question.answer(&setup)?),
            Request::Begin { setup } => reply(self.job.insert(OpenJob::new(setup)?).outline()),
            Request::Due { pass } => reply(self.job()?.due(pass)),
            Request::Play { pass, piece } => reply(self.job()?.play(pass, piece)?),
            Request::Add { pieces } => reply(pieces.into_iter().try_for_each(|piece| self.job()?.add(piece))?),
            Request::Report => reply(self.job()?.report()?),
            Request::Explore { item, side } => reply(self.job()?.explore(item, side.as_deref())),
            Request::Battle { address, number } => reply(self.job()?.battle(address, &number)?),
            Request::Bundle { seconds, finished_unix, workers } => {
                reply(self.job()?.bundle(Timing { seconds, finished_unix, threads: workers })?)
            }
            Request::Workbook => reply(self.job()?.workbook()?),
            Request::PlaysAlike { release } => {
                reply(serde_json::from_str(&release).is_ok_and(|release: Release| release.plays_like_this()))
            }
        })
    }

    fn league(&mut self, setup: &Setup) -> Result<Arc<League>, Error> {
        let key = (setup.league.clone(), setup.files.clone());
        if let Some((_, league)) = self.league.as_ref().filter(|(known, _)| *known == key) {
            return Ok(league.clone());
        }
        let files = setup.files()?;
        let context = crate::tools::Context { files: &files, changes: &[] };
        let (league, _) = Findings::gather(|findings| context.league(&setup.league, findings))?;
        Ok(self.league.insert((key, Arc::new(league))).1.clone())
    }

    fn job(&mut self) -> Result<&mut OpenJob, Error> {
        self.job.as_mut().ok_or_else(|| refusal("the page", "no job has begun"))
    }
}

fn reply(value: impl Serialize) -> Value {
    json!(value)
}

fn refusal(place: &str, cause: impl Into<String>) -> Error {
    Place::named(place).problem(cause).into()
}
