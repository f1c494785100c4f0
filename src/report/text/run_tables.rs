//! The terminal, the page and the forum post share these tables of a run.

use std::collections::BTreeMap;

use super::{percent, percent_range};
use crate::battle::Ending;
use crate::dex::Condition;
use crate::files::names::Named;
use crate::report::document::Table;
use crate::run::{MatchupResult, RunResults};
use crate::sorting::SortOnce;
use crate::stats::{Interval, Summary};
use crate::tally::{Direction, Histogram, Merge, Outcomes, PokemonTally};

pub const WHOLE_EPISODES: &str = "Turns leave out the episodes cut short by a faint, a switch or the battle's end, \
                                  and are blank where that is most of them.";

/// The totals are one Pokémon's counts against all its opponents.
pub struct PokemonTotals {
    /// The label is empty where a table is about one Pokémon, or about all together.
    pub label: String,
    pub tally: PokemonTally,
}

impl PokemonTotals {
    /// Returns each Pokémon's totals, in the order of the scenario.
    pub fn of_each(results: &RunResults) -> Vec<Self> {
        let mut pooled: BTreeMap<&str, PokemonTally> = BTreeMap::new();
        results.pokemon.iter().for_each(|((label, _), tally)| pooled.entry(label).or_default().absorb(tally));
        let labels = results.scenario.lineups.builds().into_iter().map(|build| build.label.to_string());
        labels.filter_map(|label| Some(Self { tally: pooled.remove(label.as_str())?, label })).collect()
    }

    pub fn of_all(totals: &[Self]) -> Self {
        let mut tally = PokemonTally::default();
        totals.iter().for_each(|pokemon| tally.absorb(&pokemon.tally));
        Self { label: String::new(), tally }
    }

    pub fn per_battle(&self, direction: Direction) -> &Histogram {
        &self.tally.per_battle[direction as usize]
    }

    fn a_battle(&self, count: u64) -> String {
        match count as f64 / self.per_battle(Direction::Dealt).count() as f64 {
            rare if rare > 0.0 && rare < 0.005 => "<0.01".to_owned(),
            usual => format!("{usual:.2}"),
        }
    }
}

/// Pools every matchup's outcomes. Only shares and means hold, since a roster may have each battle from both sides.
pub fn pooled_outcomes(results: &RunResults) -> Outcomes {
    let mut pooled = Outcomes::default();
    results.outcomes.values().for_each(|outcomes| pooled.absorb(outcomes));
    pooled
}

pub fn mean(histogram: &Histogram, decimals: usize) -> String {
    Summary::of(histogram).map(|summary| format!("{:.decimals$}", summary.mean)).unwrap_or_default()
}

/// Like `percent`, this keeps 0% for never and 100% for always.
fn share(count: u64, of: u64) -> String {
    match format!("{:.1}%", 100.0 * count as f64 / of as f64) {
        text if text == "0.0%" && count > 0 => "<0.1%".to_owned(),
        text if text == "100.0%" && count < of => ">99.9%".to_owned(),
        text => text,
    }
}

pub fn length_sentence(outcomes: &Outcomes) -> String {
    let exhaustion = match outcomes.ended_by(Ending::Energy) + outcomes.ended_by(Ending::HealthAndEnergy) {
        0 => String::new(),
        exhausted => format!("; {} end in exhaustion", percent(exhausted as f64 / outcomes.battles() as f64)),
    };
    format!("Battles last {} actions on average{exhaustion}.", mean(&outcomes.lengths, 1))
}

pub fn sides(results: &RunResults, matchup: &MatchupResult) -> Table {
    let outcomes = pooled_outcomes(results);
    let side = |(side, (label, _)): (usize, &(String, u64))| {
        let rate = results.win_rate(matchup, side);
        vec![label.clone(), percent(rate.estimate), percent_range(rate), mean(&outcomes.winner_health[side], 1)]
    };
    let undecided =
        [("draw", matchup.draws), ("timeout", matchup.timeouts)].into_iter().filter(|&(_, count)| count > 0);
    let undecided =
        undecided.map(|(name, count)| vec![format!("({name})"), percent(count as f64 / matchup.battles as f64)]);
    let rows = matchup.sides.iter().enumerate().map(side).chain(undecided);
    Table::new(&["Side", ">Wins", ">95% interval", ">Health left on a win"], rows)
}

pub fn moves(totals: &[PokemonTotals]) -> Table {
    let rows = totals.iter().flat_map(|pokemon| {
        let used = pokemon.tally.moves.iter().filter(|(_, counts)| counts.uses() > 0);
        used.enumerate().map(move |(row, (name, counts))| {
            let landed = pokemon.tally.per_use.get(&(Direction::Dealt, name.clone()));
            vec![
                if row == 0 { pokemon.label.clone() } else { String::new() },
                name.to_string(),
                pokemon.a_battle(counts.uses()),
                share(counts.misses, counts.uses()),
                landed.map(|landed| share(counts.crits(), landed.count())).unwrap_or_default(),
                landed.map(|landed| mean(landed, 1)).unwrap_or_default(),
            ]
        })
    });
    Table::new(&["Pokémon", "Move", ">Uses a battle", ">Misses", ">Crits", ">Damage"], rows)
}

pub fn statuses(totals: &[PokemonTotals]) -> Table {
    let row = |pokemon: &PokemonTotals, condition: Condition| {
        let episodes: u64 = pokemon.tally.episodes_of(condition).map(|(.., count)| count).sum();
        let [turns, lost] = pokemon.tally.whole_episodes(condition);
        // The few burns that a berry cures at once would otherwise pass for how long a burn lasts.
        let typical = |turns: &Histogram| if 2 * turns.count() >= episodes { mean(turns, 2) } else { String::new() };
        let lost = if Condition::GATES.contains(condition) { typical(&lost) } else { String::new() };
        let (label, cut_short) = (pokemon.label.clone(), share(episodes - turns.count(), episodes));
        (episodes > 0)
            .then(|| vec![label, condition.to_string(), pokemon.a_battle(episodes), typical(&turns), lost, cut_short])
    };
    let rows =
        totals.iter().flat_map(|pokemon| Condition::every().filter_map(move |condition| row(pokemon, condition)));
    Table::new(&["Pokémon", "Status", ">Times a battle", ">Turns", ">Turns lost", ">Cut short"], rows)
}

pub fn orders(totals: &[PokemonTotals]) -> Table {
    let rows = totals.iter().flat_map(|pokemon| {
        pokemon.tally.lines.iter().enumerate().map(move |(row, (line, &fired))| {
            vec![
                if row == 0 { pokemon.label.clone() } else { String::new() },
                line.text.clone(),
                pokemon.a_battle(fired),
            ]
        })
    });
    Table::new(&["Pokémon", "Order", ">Times a battle"], rows)
}

/// Ranks the sides, keeping only the two ends of a ranking longer than `shown`.
pub fn ranking(results: &RunResults, shown: usize) -> Table {
    let standings = results.standings();
    let hidden = if standings.len() - 1 > shown { shown / 2..standings.len() - shown / 2 } else { 0..0 };
    let rows = standings.iter().enumerate().filter_map(|(rank, standing)| match hidden.contains(&rank) {
        false => Some(vec![
            (rank + 1).to_string(),
            standing.label.clone(),
            percent(standing.score.estimate),
            percent_range(standing.score),
        ]),
        true => (rank == hidden.start).then(|| vec![String::new(), format!("({} more in scores.csv)", hidden.len())]),
    });
    Table::new(&[">Rank", "Pokémon", ">Score", ">95% interval"], rows)
}

/// Returns side a's score in each mirror match, the worst first.
pub fn mirror_scores(results: &RunResults) -> Vec<(&str, Interval)> {
    let labels = results.scenario.lineups.builds().into_iter().step_by(2).map(|build| build.label.as_str());
    let mut scores: Vec<_> = labels
        .zip(results.matchups.iter())
        .map(|(label, matchup)| (label, results.mean_score([matchup.score(0)])))
        .collect();
    scores.order_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
    scores
}

pub fn scores(heading: &'static str, scores: &[(&str, Interval)]) -> Table {
    let row =
        |(label, score): &(&str, Interval)| vec![label.to_string(), percent(score.estimate), percent_range(*score)];
    Table::new(&[heading, ">Score", ">95% interval"], scores.iter().map(row))
}

pub fn mirror_sentence(results: &RunResults) -> String {
    let overall = results.mean_score(results.matchups.iter().map(|matchup| matchup.score(0)));
    format!(
        "Side a scores {} (95% interval {}) over the mirror matches.",
        percent(overall.estimate),
        percent_range(overall)
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::EndedBy;
    use crate::tally::Episode;

    fn burns(cured: u64, cut_short: u64) -> String {
        let mut tally = PokemonTally::default();
        tally.per_battle[0].add(0, 100);
        for (ended_by, turns, count) in [(EndedBy::Cured, 1, cured), (EndedBy::Faint, 9, cut_short)] {
            tally
                .episodes
                .entry((Condition::Burn, ended_by))
                .or_default()
                .add(Episode { turns, turns_lost: 0 }.code(), count);
        }
        let table = statuses(&[PokemonTotals { label: "Jynx".into(), tally }]).for_terminal();
        table.lines().last().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_few_burns_cured_at_once_do_not_pass_for_how_long_a_burn_lasts() {
        assert_eq!(burns(3, 47), "Jynx burn 0.50 94.0%");
        assert_eq!(burns(47, 3), "Jynx burn 0.50 1.00 6.0%");
    }
}
