//! These sentences and tables tell what a ranking found, for the terminal, the page and the forum alike.

use super::counted;
use crate::dex::MoveData;
use crate::files::count::grouped;
use crate::files::names::some_of;
use crate::rank::{Asset, MoveUsage, RankResults, Standing};
use crate::report::document::Table;
use crate::sorting::SortOnce;
use crate::stats::Interval;

const BLAMES_TOLD: usize = 3;
/// A smaller share of the mix would be shown as 0%.
const LEAST_SHARE: f64 = 0.005;

/// A ranking's figures are too rough for more decimals.
pub fn share(rate: f64) -> String {
    format!("{:.1}%", rate * 100.0)
}

/// Rounds outward, so that what is shown covers the interval.
pub fn range(interval: Interval) -> String {
    format!("{} to {}", (interval.low * 100.0).floor() + 0.0, (interval.high * 100.0).ceil() + 0.0)
}

pub fn types(standing: &Standing) -> String {
    let species = &standing.build.species;
    let others = species.types.iter().filter(|&kind| Some(kind) != species.first_type);
    species.first_type.into_iter().chain(others).map(|kind| kind.to_string()).collect::<Vec<_>>().join("/")
}

pub fn abilities(standing: &Standing) -> String {
    standing.build.abilities.iter().map(|entry| &*entry.name).collect::<Vec<_>>().join(" / ")
}

pub fn top_moves(standing: &Standing, most: usize) -> String {
    let moves = standing.moves.iter().filter(|(label, _)| label != MoveData::CHILL).take(most);
    moves.map(|(label, share)| format!("{label} {:.0}%", share * 100.0)).collect::<Vec<_>>().join(", ")
}

pub fn facts(results: &RankResults) -> String {
    let (played, all) = (results.matchups.len() as u64, results.scenario.lineups.count() as u64);
    let matchups = if results.is_sampled() { format!("{} of ", grouped(played)) } else { "all ".to_owned() };
    format!(
        "{} Pokémon, {matchups}{}, {}",
        results.standings.len(),
        counted(all, "matchup"),
        counted(results.battles, "battle")
    )
}

pub fn answer(results: &RankResults) -> String {
    let (first, near) = (&results.standings[0], results.standings.iter().filter(|it| it.tier == 1).count() - 1);
    let close = match near {
        0 => ", clear of all others".to_owned(),
        _ => format!(
            ", and {} too close to it to tell",
            if near == 1 { "1 other is".to_owned() } else { format!("{near} others are") }
        ),
    };
    let lead = format!(
        "{} leads with a score of {} ({}){close}.",
        first.label(),
        share(first.score.estimate),
        range(first.score)
    );
    [lead].into_iter().chain(blames(results).into_iter().take(1)).collect::<Vec<_>>().join(" ")
}

pub fn blames(results: &RankResults) -> Vec<String> {
    let told = results.blames().into_iter().take(BLAMES_TOLD).map(|blame| {
        let verb = if blame.pokemon.len() == 1 { "loses" } else { "lose on average" };
        let loss = format!("{:.0} points ({})", blame.loss.estimate * 100.0, range(blame.loss));
        format!("Without {}, {} {verb} {loss}.", blame.asset.name(), some_of(&blame.pokemon))
    });
    told.collect()
}

/// Names the move that most sets the strong apart from the rest.
pub fn signature(results: &RankResults) -> Option<String> {
    let excess = |it: &MoveUsage| it.share_among_strong - it.share;
    let it = results.moves.iter().max_by(|a, b| excess(a).total_cmp(&excess(b))).filter(|it| excess(it) > 0.05)?;
    let strong = &results.standings[..results.strong];
    let knowing = strong.iter().filter(|own| own.build.moves.iter().any(|choice| *choice.label == *it.label)).count();
    Some(format!(
        "{} is {} of the moves of the best {}, and {} of the league's. {knowing} of those know it, and {} in all.",
        it.label,
        share(it.share_among_strong),
        results.strong,
        share(it.share),
        it.known_by
    ))
}

pub fn mix(results: &RankResults) -> String {
    let mut members: Vec<&Standing> = results.standings.iter().filter(|it| it.mix_share >= LEAST_SHARE).collect();
    members.order_by(|a, b| b.mix_share.total_cmp(&a.mix_share));
    let shares: Vec<String> = members.iter().map(|it| format!("{} {:.0}%", it.label(), it.mix_share * 100.0)).collect();
    let rivals = results.standings.iter().filter(|it| it.is_contender && it.mix_share < LEAST_SHARE);
    let rivals: Vec<String> = rivals.map(|it| it.label().to_owned()).collect();
    let doubt = (!rivals.is_empty()).then(|| format!(" {} may do as well against it.", some_of(&rivals)));
    let mix =
        format!("If everyone picked only to win, the league would settle on about this mix: {}.", shares.join(", "));
    mix + &doubt.unwrap_or_default()
}

pub fn never_used(results: &RankResults) -> Vec<String> {
    results.moves.iter().filter(|it| it.used_by == 0 && !it.is_untried).map(|it| it.label.clone()).collect()
}

pub fn leaders(results: &RankResults, most: usize) -> Table {
    let row = |(rank, it): (usize, &Standing)| {
        let scores = [share(it.score.estimate), range(it.score), share(it.against_strong.estimate)];
        [rank.to_string(), it.tier.to_string(), it.label().to_owned()]
            .into_iter()
            .chain(scores)
            .chain([top_moves(it, 1)])
            .collect()
    };
    let headings = [">#", ">Tier", "Pokémon", ">Score", ">Interval", ">Vs strong", "Most used"];
    Table::new(&headings, (1..).zip(&results.standings).take(most).map(row))
}

pub fn moves(results: &RankResults, most: usize) -> Table {
    let row = |it: &MoveUsage| {
        vec![
            it.label.clone(),
            share(it.share),
            share(it.share_among_strong),
            it.used_by.to_string(),
            it.known_by.to_string(),
        ]
    };
    let used = results.moves.iter().filter(|it| it.used_by > 0 && it.known_by > 0);
    Table::new(&["Move", ">Of all uses", ">Of the strong's", ">Used by", ">Known by"], used.take(most).map(row))
}

pub fn reliances(results: &RankResults) -> Table {
    let row = |it: &crate::rank::Reliance| {
        let name =
            if let Asset::Ability(name) = &it.asset { format!("{name} (ability)") } else { it.asset.name().to_owned() };
        let loss = format!("{:.0}", (it.loss.value * 100.0).round() + 0.0);
        vec![it.pokemon.clone(), name, it.share.map(share).unwrap_or_default(), loss, range(it.interval())]
    };
    Table::new(
        &["Pokémon", "Without", ">Of its uses", ">Loses, points", ">95% interval"],
        results.reliances.iter().map(row),
    )
}

pub fn terms(results: &RankResults) -> String {
    format!(
        "A score is the share of battles won against the whole roster, with a draw as a half. The strong are the best {}. \
         A tier holds those who are not clearly worse than its first.",
        results.strong
    )
}

pub fn coverage(results: &RankResults) -> &'static str {
    match results.is_sampled() {
        true => {
            "The intervals cover the choice of opponents, the dice and the search's luck. \
             Matchups that were not played are estimated from those that were."
        }
        false => "The intervals cover the dice and the search's luck, for these Pokémon and moves.",
    }
}
