//! A banned move, ability or item leaves the sets, and a banned species leaves the roster.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Build, Lineups, MoveChoice, Scenario};
use crate::dex::Entry;
use crate::error::{Findings, Problem};
use crate::files::names::some_of;
use crate::rules::League;

/// A set that has lost every move is left with this one, as in the games.
const LAST_RESORT: &str = "Struggle";

/// A loss is what one set gives up to a ban. One without an entry is of the set itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loss {
    pub entry: Option<Arc<str>>,
    pub who: String,
}

impl Loss {
    /// Gathers the sets that lose each entry.
    pub fn by_entry(losses: impl IntoIterator<Item = Self>) -> BTreeMap<Option<Arc<str>>, Vec<String>> {
        let mut entries = BTreeMap::<_, Vec<String>>::new();
        for Self { entry, who } in losses {
            let losers = entries.entry(entry).or_default();
            losers.extend(Some(who).filter(|who| !losers.contains(who)));
        }
        entries
    }
}

impl MoveChoice {
    pub fn is_banned(&self) -> bool {
        self.data.entry.standing.is_banned
    }
}

impl Build {
    pub(super) fn under_bans(self, league: &League) -> Self {
        if self.banned_entries().next().is_none() {
            return self;
        }
        let (mut left, is_allowed) = (self.clone(), |entry: &Arc<Entry>| !entry.standing.is_banned);
        left.moves.retain(|choice| !choice.is_banned());
        left.moves.extend(league.dex.moves.get(LAST_RESORT).filter(|_| left.moves.is_empty()).map(MoveChoice::plain));
        left.abilities.retain(is_allowed);
        Self { item: left.item.filter(is_allowed), as_written: Some(Arc::new(self)), ..left }
    }

    pub fn written(&self) -> &Self {
        self.as_written.as_deref().unwrap_or(self)
    }

    pub fn is_banned(&self) -> bool {
        self.species.standing.is_banned
    }

    pub fn banned_entries(&self) -> impl Iterator<Item = &Entry> {
        let moves = self.moves.iter().map(|choice| &choice.data.entry);
        moves.chain(self.perks().map(|entry| &**entry)).filter(|entry| entry.standing.is_banned)
    }

    /// Only a roster can do without a Pokémon.
    pub(super) fn check_species(&self) -> Result<(), Problem> {
        let refusal = self.place.problem(format!("{} is banned, and this battle needs it", self.species.name));
        if self.is_banned() { Err(refusal.help("a ban on a species is measured on a `roster`")) } else { Ok(()) }
    }
}

impl Scenario {
    pub fn losses(&self) -> Vec<Loss> {
        let of_build = |build: &&Arc<Build>| -> Vec<Loss> {
            let loss = |entry| Loss { entry, who: build.label.to_string() };
            let entries = build.written().banned_entries().map(|entry| loss(Some(entry.name.clone())));
            if build.is_banned() { vec![loss(None)] } else { entries.collect() }
        };
        self.lineups.builds().iter().flat_map(of_build).collect()
    }

    pub fn warn_of_losses(&self, losses: Vec<Loss>, findings: &mut Findings) {
        for (entry, losers) in Loss::by_entry(losses) {
            let message = match entry {
                Some(entry) => format!("{entry} is banned, and is taken from {}", some_of(&losers)),
                None => format!("a ban takes {} out of the roster", some_of(&losers)),
            };
            findings.warn(self.files[0].place.problem(message));
        }
    }

    /// Returns the scenario as it is played on its own, and warns of what its sets have lost.
    pub fn without_banned(self, findings: &mut Findings) -> Self {
        self.warn_of_losses(self.losses(), findings);
        Self { lineups: self.lineups.without(&|build| build.is_banned()), ..self }
    }

    pub(super) fn check_bans_leave_a_matchup(&self) -> Result<(), Problem> {
        let is_left = self.lineups.without(&|build| build.is_banned()).count() > 0;
        if is_left {
            Ok(())
        } else {
            Err(self.files[0].place.problem("the bans on species leave this roster no matchup"))
        }
    }
}

impl Lineups {
    pub fn without(&self, is_out: &dyn Fn(&Build) -> bool) -> Self {
        match self {
            Self::One(_) => self.clone(),
            Self::RoundRobin(sets) => Self::RoundRobin(sets.iter().filter(|set| !is_out(set)).cloned().collect()),
            Self::Sampled(sample) => Self::RoundRobin(sample.sets.clone()).without(is_out).sampled(sample.draw),
            Self::Mirrors(pairs) => Self::Mirrors(pairs.iter().filter(|pair| !is_out(&pair[0])).cloned().collect()),
        }
    }
}
