//! A casting's shortlists come from scouting a duel between each Pokémon that needs one and each of its foes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Overseer;
use super::scout::scout;
use crate::matchup::Id;
use crate::player::{self, Casting};
use crate::rules::League;
use crate::scenario::{Build, Pairing, Shortlist};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shortlists {
    /// Each Pokémon of the casting has its entry. Equal sets use the first one's.
    lists: Vec<Option<Shortlist>>,
    /// This is a hash of how the scouts' battles went.
    print: u64,
}

impl Shortlists {
    /// Returns `None` if the overseer stops the scouting.
    pub fn scout(league: &Arc<League>, casting: &Casting, overseer: Overseer<'_>) -> Option<Self> {
        let Pairing { format, sides } = &casting.pairing;
        let teams = sides.iter().enumerate().flat_map(|(trainer, side)| side.team.iter().map(move |_| trainer));
        let cast: Vec<_> = teams.map(|trainer| format.team_of(trainer)).zip(casting.pairing.builds()).collect();
        let (mut found, mut print) = (vec![Vec::new(); cast.len()], 0_u64);
        for (a, b) in (0..cast.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if cast[a].0 != cast[b].0 && (cast[a].1.needs_shortlist() || cast[b].1.needs_shortlist()) {
                let [first, second] = [a, b].map(|place| Arc::new(cast[place].1.for_shortlisting(&league.dex)));
                let report = scout(&player::for_coach(league, &Pairing::duel(&first, &second)), overseer)?;
                [a, b].into_iter().zip(report.shortlists).for_each(|(place, list)| found[place].push(list));
                print = print.rotate_left(1) ^ report.print;
            }
        }
        let list = |((_, build), lists): (&(_, &Arc<Build>), &Vec<_>)| build.needs_shortlist().then(|| merged(lists));
        Some(Self { lists: cast.iter().zip(&found).map(list).collect(), print })
    }

    /// Gives the sets their shortlists. The casting is that of this pairing.
    pub fn apply(&self, pairing: &Pairing, casting: &Casting) -> Pairing {
        if self.lists.iter().all(Option::is_none) {
            return pairing.clone();
        }
        pairing.with_builds(|index, build| match &self.lists[usize::from(casting.kind(Id(index as u8)).0)] {
            Some(shortlist) => build.shortlisted(shortlist),
            None => build.clone(),
        })
    }

    /// Adds the moves that scouting under other rules has found.
    pub fn extended(&self, other: &Self) -> Self {
        let extend = |(own, other): (&Option<Shortlist>, &Option<_>)| Some(own.as_ref()?.extended(other.as_ref()?));
        Self { lists: self.lists.iter().zip(&other.lists).map(extend).collect(), print: other.print }
    }

    pub fn has_other_moves_than(&self, other: &Self) -> bool {
        self.lists != other.lists
    }

    pub fn had_other_battles_than(&self, other: &Self) -> bool {
        self.print != other.print
    }
}

/// Takes each foe's best move, then each one's second best, and so on.
fn merged(lists: &[Shortlist]) -> Shortlist {
    let mut merged = Shortlist::default();
    let at = |place: usize| lists.iter().filter_map(move |list| list.labels().get(place));
    merged.fill((0..Shortlist::FIRST_LENGTH).flat_map(at), Shortlist::FIRST_LENGTH);
    merged
}
