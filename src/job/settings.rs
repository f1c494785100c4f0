//! `Settings` are all that a job is asked beyond its input. Manifests store them as the command's flags.

use crate::files::names::Named;
use crate::files::{Location, count};
use crate::rank::RankSettings;
use crate::report::manifest::Request;
use crate::run::{Detail, Effort};
use crate::scenario::{BATTLES, PlayLevel, SEEDS};
use crate::sweep::{KEEP_YES, SweepSettings};
use crate::tune::TuneSettings;
use crate::vote::OwnValue;

#[derive(Clone, Debug)]
pub struct Settings {
    pub kind: JobKind,
    pub effort: Effort,
    /// Each is written `KEY=VALUE`.
    pub changes: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum JobKind {
    Run(RunSettings),
    Vote(VoteSettings),
    /// This vote measures each item alone and not the whole slate, as the library's `vote` promises.
    VoteOnItems,
    Sweep(SweepSettings),
    Rank(RankSettings),
    Tune(TuneSettings),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RunSettings {
    pub detail: Detail,
    pub per_battle: bool,
}

#[derive(Clone, Debug, Default)]
pub struct VoteSettings {
    /// An empty list means every item.
    pub items: Vec<String>,
    /// Each is written `ID,ID`.
    pub pairs: Vec<String>,
    pub adapt: bool,
    pub sensitivity: bool,
}

pub fn parse_battles(text: &str) -> Result<u64, String> {
    count::parse(text, &BATTLES).map_err(|cause| format!("it {cause}"))
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    count::parse(text, &SEEDS).map_err(|cause| format!("it {cause}"))
}

/// Reads percentage points as a fraction.
pub fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.parse::<f64>().ok().filter(|points| (0.001..=50.0).contains(points));
    points.map(|points| points / 100.0).ok_or_else(|| "it must be from 0.001 to 50 percentage points".to_owned())
}

impl JobKind {
    fn command(&self) -> &'static str {
        match self {
            Self::Run(_) => "run",
            Self::Vote(_) | Self::VoteOnItems => "vote",
            Self::Sweep(_) => "sweep",
            Self::Rank(_) => "rank",
            Self::Tune(_) => "tune",
        }
    }

    /// Returns a job that is as large and quicker to read, if reading this one can take long.
    pub fn outline(&self) -> Option<Self> {
        let Self::Sweep(sweep) = self else { return None };
        Some(Self::Sweep(SweepSettings { is_outline: true, ..sweep.clone() }))
    }

    /// Lists the flags that only this kind of job takes, in their stored order.
    pub fn flags(&self) -> Vec<String> {
        let each = |flag: &str, values: &[String]| values.iter().map(|value| format!("{flag}={value}")).collect();
        let switch = |flag: &str, is_on: bool| Vec::from_iter(is_on.then(|| flag.to_owned()));
        match self {
            Self::Run(RunSettings { detail, per_battle }) => {
                [switch("--per-battle", *per_battle), switch("--per-matchup", *detail == Detail::PerMatchup)].concat()
            }
            Self::Vote(VoteSettings { items, pairs, adapt, sensitivity }) => [
                each("--item", items),
                each("--pair", pairs),
                switch("--adapt", *adapt),
                switch("--sensitivity", *sensitivity),
            ]
            .concat(),
            Self::VoteOnItems => Vec::new(),
            Self::Sweep(SweepSettings { axes, items, own_value, .. }) => {
                [each("--vary", axes), each("--item", items), switch(KEEP_YES, *own_value == OwnValue::Kept)].concat()
            }
            Self::Rank(RankSettings { rules, types, is_without_legendaries }) => [
                each("--rules", rules.as_slice()),
                each("--type", types),
                switch("--no-legendaries", *is_without_legendaries),
            ]
            .concat(),
            Self::Tune(TuneSettings { axes, aims }) => [each("--vary", axes), each("--aim", aims)].concat(),
        }
    }
}

impl Settings {
    /// What the effort leaves open comes from the input or the defaults, on a repeat as it does here.
    pub(super) fn request(&self, input: &Location, seed: u64, level: PlayLevel) -> Request {
        let points = self.effort.precision.map(|precision| (precision * 1e12).round() / 1e10);
        let effort = [
            self.effort.battles.map(|battles| format!("--battles={battles}")),
            points.map(|points| format!("--precision={points}")),
            self.effort.cap.map(|cap| format!("--max-battles={cap}")),
            self.effort.opponents.map(|opponents| format!("--opponents={opponents}")),
        ];
        let play = self.effort.play.map(|level| format!("--play={level}"));
        Request {
            command: self.kind.command().to_owned(),
            input: if input.is_built_in() { input.stem() } else { input.path().display().to_string() },
            seed,
            play: Some(level),
            is_seed_given: self.effort.seed.is_some(),
            set: self.changes.clone(),
            flags: effort.into_iter().flatten().chain(self.kind.flags()).chain(play).collect(),
            played_by: None,
        }
    }

    /// Reads a stored request back. The error is the word that this release does not know.
    pub fn of_request(request: &Request) -> Result<Self, &str> {
        let kind = match request.command.as_str() {
            "run" => JobKind::Run(RunSettings::default()),
            "vote" => JobKind::Vote(VoteSettings::default()),
            "sweep" => JobKind::Sweep(SweepSettings::default()),
            "rank" => JobKind::Rank(RankSettings::default()),
            "tune" => JobKind::Tune(TuneSettings::default()),
            unknown => return Err(unknown),
        };
        let effort = Effort { seed: Some(request.seed), play: request.play, ..Effort::default() };
        let mut settings = Self { kind, effort, changes: request.set.clone() };
        request.flags.iter().try_for_each(|flag| settings.apply(flag).ok_or(flag.as_str()))?;
        match &settings.kind {
            JobKind::Sweep(sweep) if sweep.axes.is_empty() => Err("sweep without --vary"),
            _ => Ok(settings),
        }
    }

    fn apply(&mut self, flag: &str) -> Option<()> {
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        match (&mut self.kind, name, value) {
            (_, "--battles", Some(count)) => self.effort.battles = Some(parse_battles(count).ok()?),
            (_, "--precision", Some(points)) => self.effort.precision = Some(parse_points(points).ok()?),
            (_, "--max-battles", Some(count)) => self.effort.cap = Some(parse_battles(count).ok()?),
            (_, "--opponents", Some(count)) => self.effort.opponents = Some(count.parse().ok()?),
            (_, "--play", Some(level)) => {
                self.effort.play = Some(PlayLevel::every().find(|it| it.to_string() == level)?)
            }
            (JobKind::Run(run), "--per-battle", None) => run.per_battle = true,
            (JobKind::Run(run), "--per-matchup", None) => run.detail = Detail::PerMatchup,
            (JobKind::Vote(vote), "--item", Some(id)) => vote.items.push(id.to_owned()),
            (JobKind::Vote(vote), "--pair", Some(ids)) => vote.pairs.push(ids.to_owned()),
            (JobKind::Vote(vote), "--adapt", None) => vote.adapt = true,
            (JobKind::Vote(vote), "--sensitivity", None) => vote.sensitivity = true,
            (JobKind::Sweep(sweep), "--vary", Some(axis)) => sweep.axes.push(axis.to_owned()),
            (JobKind::Sweep(sweep), "--item", Some(id)) => sweep.items.push(id.to_owned()),
            (JobKind::Sweep(sweep), KEEP_YES, None) => sweep.own_value = OwnValue::Kept,
            (JobKind::Rank(rank), "--rules", Some(rules)) => rank.rules = Some(rules.to_owned()),
            (JobKind::Rank(rank), "--type", Some(kind)) => rank.types.push(kind.to_owned()),
            (JobKind::Rank(rank), "--no-legendaries", None) => rank.is_without_legendaries = true,
            (JobKind::Tune(tune), "--vary", Some(axis)) => tune.axes.push(axis.to_owned()),
            (JobKind::Tune(tune), "--aim", Some(aim)) => tune.aims.push(aim.to_owned()),
            _ => return None,
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_flag_reads_back_and_an_unknown_one_is_named() {
        let request = |command: &str, flags: &str| Request {
            command: command.to_owned(),
            flags: flags.split(' ').map(str::to_owned).collect(),
            ..Request::default()
        };
        for stored in [
            request("run", "--battles=5 --per-battle --per-matchup --play=thorough"),
            request("vote", "--precision=0.3 --max-battles=9 --item=a --item=b=c --pair=a,b --adapt --sensitivity"),
            request("sweep", "--vary=sleep.decay=1,2 --item=a --keep-yes"),
            request("rank", "--opponents=all --rules=cap --type=fire --no-legendaries"),
            request("tune", "--vary=sleep.decay=1..9 --aim=score:Jynx=50"),
        ] {
            let again =
                Settings::of_request(&stored).unwrap().request(&Location::BuiltIn("a".into()), 0, PlayLevel::Quick);
            assert_eq!((again.command, again.flags), (stored.command, stored.flags));
        }
        for (command, flags) in [("run", "--adapt"), ("run", "--battles=0"), ("vote", "--play=perfect")] {
            assert_eq!(Settings::of_request(&request(command, flags)).unwrap_err(), flags);
        }
    }
}
