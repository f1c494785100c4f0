//! A signature tells two builds of asbsim apart by what they play, whatever their versions say.
//!
//! It is a checksum of how some battles of the job's own matchups end. Shards and partials store it, so the choice of those
//! battles and what is summed must stay as they are. Another method needs a field of its own.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::files::Cancel;
use crate::matchup::Matchup;
use crate::player;
use crate::run::RunControl;
use crate::scenario::{PlayLevel, Scenario};
use crate::search::{Searcher, Subject};
use crate::tally::Tally;

const SEED: u64 = u64::from_be_bytes(*b"signings");
/// So many battles are shared among at most so many matchups. Ctrl-C has to wait for them.
const BATTLES: u64 = 2048;
const MOST_MATCHUPS: usize = 32;
/// A battle of teams takes this many times as long as a duel, or more.
const TEAM_COST: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// This is of matchups from all over the job, under quick play.
    quick: u32,
    /// This is of the first matchup that needs a search, if one does and there was time for it.
    searched: Option<u32>,
}

impl Signature {
    pub fn of(scenarios: &[&Scenario], searcher: &Searcher, cancel: Cancel<'_>) -> Self {
        let sample = sample(scenarios);
        let of_pairing = |&(scenario, pairing): &(&Scenario, usize)| {
            let matchup = player::prepare(&scenario.league, &scenario.lineups.pairing(pairing));
            checksum(&matchup, BATTLES / sample.len() as u64).to_le_bytes()
        };
        let sums: Vec<[u8; 4]> = sample.par_iter().map(of_pairing).collect();
        Self { quick: crc32fast::hash(sums.as_flattened()), searched: searched(scenarios, searcher, cancel) }
    }

    pub fn has_search(self) -> bool {
        self.searched.is_some()
    }

    /// Says whether the builds that gave the two play some battle differently.
    pub fn contradicts(self, other: Self) -> bool {
        self.quick != other.quick || self.searched.zip(other.searched).is_some_and(|(own, other)| own != other)
    }
}

/// Picks pairings at even steps through all the scenarios.
fn sample<'a>(scenarios: &[&'a Scenario]) -> Vec<(&'a Scenario, usize)> {
    let count: usize = scenarios.iter().map(|scenario| scenario.lineups.count()).sum();
    let pairings = scenarios.iter().flat_map(|&it| (0..it.lineups.count()).map(move |pairing| (it, pairing)));
    pairings.step_by(count.div_ceil(MOST_MATCHUPS).max(1)).collect()
}

/// Where the scenario comes again under other rules, as in a vote, the search is adapted to those.
fn searched(scenarios: &[&Scenario], searcher: &Searcher, cancel: Cancel<'_>) -> Option<u32> {
    let searches =
        |it: &&&Scenario| searcher.level != PlayLevel::Quick && it.has_own_player() && it.lineups.count() > 0;
    let anchor = scenarios.iter().find(searches)?;
    let scenario = scenarios.iter().filter(searches).rfind(|it| it.name == anchor.name)?;
    let control = RunControl { cancel, ..RunControl::uninterrupted(&()) };
    let prepared = control.prepare(searcher, Subject { scenario, pairing: 0, anchor: Some(anchor) })?;
    Some(checksum(&prepared.matchup, BATTLES / MOST_MATCHUPS as u64))
}

fn checksum(matchup: &Matchup, duels: u64) -> u32 {
    let battles = if matchup.fighters.len() > 2 { duels / TEAM_COST } else { duels };
    let (mut rows, mut sum) = (Vec::new(), crc32fast::Hasher::new());
    Engine::Auto.count(matchup, SEED, 1..battles + 1, &mut Tally::new(matchup), Some(&mut rows));
    for row in rows {
        let ending = [row.winner().map_or(-1, |team| team as i32), row.outcome.actions.into()];
        ending.iter().chain(&row.health).chain(&row.energy).for_each(|number| sum.update(&number.to_le_bytes()));
    }
    sum.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::tests::{scenario, text_of};

    #[test]
    fn a_small_change_in_how_battles_go_changes_the_signature() {
        let signature = |rules: &str| {
            let text = text_of(rules, "singles", &["Jynx: Lovely Kiss, Psybeam", "Rapidash: Flame Wheel"]);
            Signature::of(&[&scenario(&text)], &Searcher::new(PlayLevel::Quick), Cancel::NEVER)
        };
        assert!(!signature("tcod").contradicts(signature("tcod; paralysis.recovery = 9")));
        assert!(signature("tcod").contradicts(signature("tcod; crit.bonus_cap = 2")));
    }
}
