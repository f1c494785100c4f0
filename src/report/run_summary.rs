//! A run in a few lines.

use super::text::{counted, paragraph, percent, percent_range, table};
use crate::battle::Ending;
use crate::dex::Condition;
use crate::files::names::Named;
use crate::run::{MatchupResult, RunResults};
use crate::scenario::Lineups;
use crate::stats::Summary;
use crate::tally::{Direction, Histogram, Outcomes, PokemonTally};

/// Of a longer ranking, only the two ends are shown.
const RANKS_SHOWN: usize = 20;

pub fn run_summary(results: &RunResults) -> String {
    let scenario = &results.scenario;
    let title = scenario.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let matchups = if results.matchups.len() > 1 {
        format!(" in {}", counted(results.matchups.len() as u64, "matchup"))
    } else {
        String::new()
    };
    let mut text = paragraph(&format!("{}{title}", scenario.name), "");
    text += &paragraph(
        &format!(
            "{}{matchups} under {}, seed {}",
            counted(results.battles(), "battle"),
            scenario.league.set.id,
            results.seed
        ),
        "",
    );
    text += "\n";
    text + &match &scenario.lineups {
        Lineups::One(_) => single(results, &results.matchups[0]),
        Lineups::RoundRobin(_) => ranking(results),
        Lineups::Mirrors(_) => mirrors(results),
    }
}

fn mean(histogram: &Histogram, decimals: usize) -> String {
    Summary::of(histogram).map(|summary| format!("{:.decimals$}", summary.mean)).unwrap_or_default()
}

fn single(results: &RunResults, matchup: &MatchupResult) -> String {
    let Some(outcomes) = results.outcomes.values().next() else { return String::new() };
    let side = |(side, (label, _)): (usize, &(String, u64))| {
        let rate = results.win_rate(matchup, side);
        vec![label.clone(), percent(rate.estimate), percent_range(rate), mean(&outcomes.winner_health[side], 1)]
    };
    let undecided =
        [("draw", matchup.draws), ("timeout", matchup.timeouts)].into_iter().filter(|&(_, count)| count > 0);
    let undecided =
        undecided.map(|(name, count)| vec![format!("({name})"), percent(count as f64 / matchup.battles as f64)]);
    let rows = matchup.sides.iter().enumerate().map(side).chain(undecided);
    let mut text = table(&["Side", ">Wins", ">95% interval", ">Health left on a win"], rows);
    text += &paragraph(
        &format!("Battles last {:.1} actions on average{}.", matchup.mean_actions(), exhaustion(outcomes)),
        "  ",
    );
    if results.pokemon.len() == 2 {
        let in_order: Vec<_> = matchup
            .sides
            .iter()
            .filter_map(|(label, _)| results.pokemon.iter().find(|((pokemon, _), _)| pokemon == label))
            .collect();
        let tallies = || in_order.iter().map(|((label, _), tally)| (label.as_str(), *tally));
        text += &(String::from("\n") + &moves(tallies(), matchup.battles) + &statuses(tallies(), matchup.battles));
    }
    text
}

fn exhaustion(outcomes: &Outcomes) -> String {
    match outcomes.ended_by(Ending::Energy) + outcomes.ended_by(Ending::HealthAndEnergy) {
        0 => String::new(),
        exhausted => format!("; {} end in exhaustion", percent(exhausted as f64 / outcomes.battles() as f64)),
    }
}

fn moves<'a>(tallies: impl Iterator<Item = (&'a str, &'a PokemonTally)>, battles: u64) -> String {
    let rows = tallies.flat_map(|(label, tally)| {
        tally.moves.iter().filter(|(_, counts)| counts.uses() > 0).enumerate().map(move |(row, (name, counts))| {
            let landed = tally.per_use.get(&(Direction::Dealt, name.clone()));
            let share = |count: u64, of: u64| format!("{:.1}%", 100.0 * count as f64 / of as f64);
            let crits = landed.map(|landed| share(counts.crits(), landed.count())).unwrap_or_default();
            let (uses, damage) = (
                format!("{:.2}", counts.uses() as f64 / battles as f64),
                landed.map(|landed| mean(landed, 1)).unwrap_or_default(),
            );
            vec![
                if row == 0 { label } else { "" }.to_owned(),
                name.to_string(),
                uses,
                share(counts.misses, counts.uses()),
                crits,
                damage,
            ]
        })
    });
    table(&["Pokémon", "Move", ">Uses a battle", ">Misses", ">Crits", ">Damage"], rows)
}

fn statuses<'a>(tallies: impl Iterator<Item = (&'a str, &'a PokemonTally)>, battles: u64) -> String {
    let mut rows = Vec::new();
    for (label, tally) in tallies {
        for condition in Condition::every() {
            let (episodes, [turns, lost]) =
                (tally.episodes_of(condition).map(|(.., count)| count).sum::<u64>(), tally.whole_episodes(condition));
            if episodes > 0 {
                let cut_short = format!("{:.1}%", 100.0 * (episodes - turns.count()) as f64 / episodes as f64);
                let lost = if Condition::GATES.contains(condition) { mean(&lost, 2) } else { String::new() };
                rows.push(vec![
                    label.to_owned(),
                    condition.to_string(),
                    format!("{:.2}", episodes as f64 / battles as f64),
                    mean(&turns, 2),
                    lost,
                    cut_short,
                ]);
            }
        }
    }
    if rows.is_empty() {
        return String::new();
    }
    let note = "Turns are means of the episodes that were not cut short by the battle's end.";
    String::from("\n")
        + &table(&["Pokémon", "Status", ">A battle", ">Turns", ">Turns lost", ">Cut short"], rows)
        + &paragraph(note, "  ")
}

fn ranking(results: &RunResults) -> String {
    let standings = results.standings();
    let hidden =
        if standings.len() > RANKS_SHOWN + 1 { RANKS_SHOWN / 2..standings.len() - RANKS_SHOWN / 2 } else { 0..0 };
    let rows = standings.iter().enumerate().filter_map(|(rank, standing)| match hidden.contains(&rank) {
        false => Some(vec![
            (rank + 1).to_string(),
            standing.label.clone(),
            percent(standing.score.estimate),
            percent_range(standing.score),
        ]),
        true => (rank == hidden.start).then(|| vec![String::new(), format!("({} more in scores.csv)", hidden.len())]),
    });
    table(&[">Rank", "Pokémon", ">Score", ">95% interval"], rows)
}

fn mirrors(results: &RunResults) -> String {
    let overall = results.mean_score(results.matchups.iter().map(|matchup| matchup.score(0)));
    let mut worst: Vec<&MatchupResult> = results.matchups.iter().collect();
    worst.sort_by(|a, b| a.score(0).value.total_cmp(&b.score(0).value));
    let rows = worst.iter().take(5).map(|matchup| vec![matchup.a().to_owned(), percent(matchup.score(0).value)]);
    let headline = format!(
        "Side a scores {} (95% interval {}) over the mirror matches. Its worst:",
        percent(overall.estimate),
        percent_range(overall)
    );
    paragraph(&headline, "  ") + &table(&["Pokémon", ">Score"], rows)
}
