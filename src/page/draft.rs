//! A draft is the file and the flags that a set-up stands for. The page plays those, so the command can repeat them.
//!
//! Each field of the form has a line or a flag of its own, which leads a reader's complaint back to the field.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use serde::Serialize;

use super::setup::{
    Aim, AimKind, Axis, Change, PASTE_FILE, PokemonSet, Proposal, RosterSource, Setup, Task, in_memory,
};
use super::spelling::{dotted, inline_set, list, listed, literal, quoted};
use super::titles;
use crate::error::{Error, Place, Problem};
use crate::files::{Archive, Files};
use crate::job::{Job, JobKind, Settings, parse_battles};
use crate::rules::Schema;
use crate::run::Effort;
use crate::sweep::SweepSettings;
use crate::tune::TuneSettings;

const BLANK: &str = "give the new value";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Field {
    /// This is the job as a whole.
    Job,
    League,
    Roster,
    Set(usize),
    Title,
    /// This is a title that was left blank, and follows from the rest.
    Derived,
    Proposal(usize),
    /// The numbers are of the proposal, and of the change in it.
    Change([usize; 2]),
    Axis(usize),
    Aim(usize),
    Margin,
    Battles,
    Opponents,
    Seed,
    Text,
}

/// Two drafts that differ only in their titles have the same battles, so one can take the other's pieces.
#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Fingerprint {
    whole: String,
    battles: String,
}

pub struct Draft<'s> {
    setup: &'s Setup,
    lines: Vec<(Field, String)>,
    /// Each is written as a problem's place has it, such as `--aim even`.
    flags: Vec<(Field, String)>,
    /// These fields are not filled in yet, which a reader of files would put in other words.
    pub gaps: Vec<(Field, &'static str)>,
    settings: Settings,
}

impl<'s> Draft<'s> {
    pub fn of(setup: &'s Setup) -> Self {
        let settings = Settings { kind: JobKind::Run(Default::default()), effort: Effort::default(), changes: vec![] };
        let mut draft = Self { setup, lines: Vec::new(), flags: Vec::new(), gaps: Vec::new(), settings };
        draft.write_file();
        draft.gaps.retain(|_| !setup.texts.contains_key(&setup.task));
        draft.write_flags();
        draft
    }

    pub fn file_name(&self) -> &'static str {
        match self.setup.task {
            Task::Vote => "slate.toml",
            Task::Duel => "duel.toml",
            Task::Sweep | Task::Rank | Task::Tune => "pokemon.toml",
        }
    }

    /// Returns the form as a text to edit. That has no derived titles, which an edit would make stale.
    pub fn form_text(&self) -> String {
        self.lines.iter().filter(|(field, _)| *field != Field::Derived).map(|(_, line)| format!("{line}\n")).collect()
    }

    fn text(&self) -> String {
        let of_form = || self.lines.iter().map(|(_, line)| format!("{line}\n")).collect();
        self.setup.texts.get(&self.setup.task).cloned().unwrap_or_else(of_form)
    }

    /// Lists the main file, the user's own, and those of the page's that it names.
    pub fn contents(&self) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let (mut files, text) = (self.setup.neighbours()?, self.text());
        files.retain(|name, _| text.contains(name) || self.setup.files.iter().any(|file| file.name == *name));
        if files.insert(self.file_name().to_owned(), text.into_bytes()).is_some() {
            return Err(super::refusal(self.file_name(), "the page gives this name to its own file, so rename yours"));
        }
        Ok(files)
    }

    pub fn files(&self) -> Result<Files, Error> {
        Ok(in_memory(&self.contents()?))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let mut untitled = Setup { title: String::new(), ..self.setup.clone() };
        untitled.proposals.iter_mut().for_each(|proposal| proposal.title.clear());
        Fingerprint { whole: self.hash(), battles: Draft::of(&untitled).hash() }
    }

    fn hash(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        (self.contents().ok(), format!("{:?}", self.settings)).hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }

    pub fn job(&self) -> Result<Job, Error> {
        Job::read(&self.settings, &Archive::new(self.files()?), &|files| files.locate_one(self.file_name().as_ref()))
    }

    /// Finds the field that a problem is about, and says whether the place must still be named beside it.
    pub fn field_of(&self, Problem { place, message, .. }: &Problem) -> (Field, Option<Place>) {
        let is_main = &*place.source == self.file_name();
        if is_main && self.setup.texts.contains_key(&self.setup.task) {
            return (Field::Text, Some(place.clone()));
        }
        let flag = self.flags.iter().find(|(_, flag)| **flag == *place.source);
        let line = place.line.filter(|_| is_main).and_then(|line| self.lines.get(line - 1));
        let is_in = |file: &str| place.source.split('#').next() == file.split('#').next();
        match flag.or(line) {
            Some((Field::Change(change), _)) => (Field::Change(self.ban_named(*change, message)), None),
            Some((Field::Derived, _)) => (Field::Job, None),
            Some((field, _)) => (*field, None),
            None if is_in(&self.setup.roster.file) || is_in(PASTE_FILE) => (Field::Roster, Some(place.clone())),
            None if self.setup.files.iter().any(|file| is_in(&file.name)) => (Field::League, Some(place.clone())),
            None => (Field::Job, None),
        }
    }

    /// A proposal's bans of one kind share a key, so only the message tells which of them is meant.
    fn ban_named(&self, [proposal, first]: [usize; 2], message: &str) -> [usize; 2] {
        let changes = &self.setup.proposals[proposal].changes;
        let is_named =
            |it: &Change| it.key == changes[first].key && message.contains(&format!("`{}`", it.value.trim()));
        [proposal, changes.iter().position(is_named).unwrap_or(first)]
    }

    fn line(&mut self, field: Field, line: impl Into<String>) {
        self.lines.push((field, line.into()));
    }

    /// Writes a key unless its field is blank.
    fn optional(&mut self, field: Field, key: &str, typed: &str, spelled: fn(&str) -> String) {
        self.lines.extend((!typed.trim().is_empty()).then(|| (field, format!("{key} = {}", spelled(typed)))));
    }

    fn title(&mut self, field: Field, typed: &str, derived: &str) {
        let (field, title) = if typed.trim().is_empty() { (Field::Derived, derived) } else { (field, typed) };
        self.optional(field, "title", title, quoted);
    }

    fn write_file(&mut self) {
        let setup = self.setup;
        let is_vote = setup.task == Task::Vote;
        self.title(Field::Title, if is_vote { &setup.title } else { "" }, &titles::of_job(setup));
        self.optional(Field::Margin, "margin", if is_vote { &setup.margin } else { "" }, literal);
        if is_vote && setup.roster.source == RosterSource::Dex {
            self.optional(Field::Opponents, "opponents", &setup.opponents, literal);
        }
        self.gaps.extend(setup.league.is_empty().then_some((Field::League, "choose the rules")));
        self.line(Field::League, format!("rules = {}", quoted(&setup.league)));
        self.line(Field::Job, format!("play = \"{}\"", setup.play));
        self.optional(Field::Battles, "battles", &setup.battles, literal);
        self.optional(Field::Seed, "seed", &setup.seed, literal);
        match (setup.task, setup.roster.source, &setup.roster.picked[..]) {
            (Task::Duel, ..) => self.write_duel(&setup.duel),
            (Task::Sweep | Task::Tune, RosterSource::Picked, two @ [_, _]) => self.write_duel(two),
            _ => self.write_roster(),
        }
        if is_vote {
            self.gaps.extend(setup.proposals.is_empty().then_some((Field::Job, "add a proposal")));
            setup.proposals.iter().enumerate().for_each(|(number, proposal)| self.write_proposal(number, proposal));
        }
    }

    fn write_duel(&mut self, sets: &[PokemonSet]) {
        for (number, (side, set)) in ["a", "b"].into_iter().zip(sets).enumerate() {
            self.gaps.extend(set.species.trim().is_empty().then_some((Field::Set(number), "choose a species")));
            self.line(Field::Set(number), format!("{side} = {}", inline_set(set)));
        }
    }

    fn write_roster(&mut self) {
        let roster = &self.setup.roster;
        let value = match roster.source {
            RosterSource::File => quoted(&roster.file),
            RosterSource::Paste => quoted(PASTE_FILE),
            RosterSource::Dex => {
                let types = (!roster.types.is_empty()).then(|| format!(", types = {}", list(&roster.types)));
                let legendaries = if roster.has_legendaries { "" } else { ", legendaries = false" };
                format!("{{ fully_evolved = true{legendaries}{} }}", types.unwrap_or_default())
            }
            RosterSource::Picked => "[".to_owned(),
        };
        self.line(Field::Roster, format!("roster = {value}"));
        if roster.source == RosterSource::Paste && roster.paste.trim().is_empty() {
            self.gaps.push((Field::Roster, "paste some sets"));
        }
        if roster.source == RosterSource::Picked {
            self.gaps.extend((roster.picked.len() < 2).then_some((Field::Roster, "add at least two Pokémon")));
            for (number, set) in roster.picked.iter().enumerate() {
                self.line(Field::Set(number), format!("  {},", inline_set(set)));
            }
            self.line(Field::Roster, "]");
        }
    }

    fn write_proposal(&mut self, number: usize, proposal: &Proposal) {
        let (field, changes) = (Field::Proposal(number), &proposal.changes);
        let id = if proposal.id.is_empty() { format!("proposal-{}", number + 1) } else { proposal.id.clone() };
        self.line(field, "");
        self.line(field, "[[item]]");
        self.line(field, format!("id = {}", quoted(&id)));
        self.title(field, &proposal.title, &titles::of_proposal(proposal));
        self.gaps.extend(changes.is_empty().then_some((field, "find something to change or to ban")));
        for (place, change @ Change { key, value }) in changes.iter().enumerate() {
            let field = Field::Change([number, place]);
            self.gaps.extend(value.trim().is_empty().then_some((field, BLANK)));
            if !change.is_ban() {
                let is_list = Schema::get().find(key).is_some_and(|id| id.key().length.is_some() && !id.key().by_type);
                let value = if is_list && value.trim() != "none" { listed(value) } else { literal(value) };
                self.line(field, format!("yes.{} = {value}", dotted(key)));
            } else if changes[..place].iter().all(|earlier| earlier.key != *key) {
                let names: Vec<String> =
                    changes.iter().filter(|it| it.key == *key).map(|it| it.value.clone()).collect();
                self.line(field, format!("yes.{} = {}", dotted(key), list(&names)));
            }
        }
    }

    fn write_flags(&mut self) {
        let setup = self.setup;
        self.settings.kind = match setup.task {
            Task::Vote => JobKind::Vote(Default::default()),
            Task::Duel => JobKind::Run(Default::default()),
            Task::Sweep => JobKind::Sweep(SweepSettings { axes: self.axes(&setup.sweep), ..Default::default() }),
            Task::Rank => {
                let opponents = (Field::Opponents, "give an even number from 4 up, or the word all");
                self.settings.effort.opponents = self.number(opponents, &setup.opponents, |it| it.parse().ok());
                JobKind::Rank(Default::default())
            }
            Task::Tune => {
                let battles = (Field::Battles, "give a whole number");
                self.settings.effort.battles = self.number(battles, &setup.battles, |it| parse_battles(it).ok());
                JobKind::Tune(TuneSettings { axes: self.axes(&setup.dials), aims: self.aims() })
            }
        };
    }

    fn number<T>(&mut self, gap: (Field, &'static str), typed: &str, read: fn(&str) -> Option<T>) -> Option<T> {
        let number = read(Some(typed.trim()).filter(|it| !it.is_empty())?);
        self.gaps.extend(number.is_none().then_some(gap));
        number
    }

    fn axes(&mut self, axes: &[Axis]) -> Vec<String> {
        self.gaps.extend(axes.is_empty().then_some((Field::Job, "find a value to vary")));
        let flag = |(number, axis): (usize, &Axis)| {
            let [from, to, step, list] = [&axis.from, &axis.to, &axis.step, &axis.list].map(|it| it.trim());
            let range = format!("{from}..{to}{}{step}", if step.is_empty() { "" } else { ":" });
            let is_blank = list.is_empty() && (from.is_empty() || to.is_empty());
            self.gaps.extend(is_blank.then_some((Field::Axis(number), "give the values to try")));
            let flag = format!("{}={}", axis.key, if list.is_empty() { &range } else { list });
            self.flags.push((Field::Axis(number), format!("--vary {flag}")));
            flag
        };
        axes.iter().enumerate().map(flag).collect()
    }

    fn aims(&mut self) -> Vec<String> {
        let aims = &self.setup.aims;
        self.gaps.extend(aims.is_empty().then_some((Field::Job, "add an aim")));
        let flag = |(number, Aim { kind, subject, target }): (usize, &Aim)| {
            let (flag, needed): (String, &[&String]) = match kind {
                AimKind::Even => ("even".to_owned(), &[]),
                AimKind::Score => (format!("score:{subject}={target}"), &[subject, target]),
                AimKind::Rounds => (format!("rounds={target}"), &[target]),
                AimKind::Use => (format!("use:{subject}={target}"), &[subject, target]),
                AimKind::Guideline => (format!("guideline:{subject}"), &[subject]),
            };
            let is_blank = needed.iter().any(|it| it.trim().is_empty());
            self.gaps.extend(is_blank.then_some((Field::Aim(number), "fill in this aim")));
            self.flags.push((Field::Aim(number), format!("--aim {flag}")));
            flag
        };
        aims.iter().enumerate().map(flag).collect()
    }
}
