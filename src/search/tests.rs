//! The search is held to perfect play in small duels, and to its promises on what it depends on.

use std::cell::Cell;

use proptest::prelude::*;

use super::course::Budget;
use super::*;
use crate::battle::tests::arbitrary::{any_case, check};
use crate::engine::Engine;
use crate::exact::{self, Limits, PerfectPlay};
use crate::scenario::tests::{scenario, text_of};
use crate::tally::Records;

const LIMITS: Limits = Limits { states: 1_000_000, error: 0.0 };
const UNWATCHED: Overseer<'_> = Overseer(&|_| true);
const MACHAMP: &str = "Machamp: Cross Chop, Bullet Punch | health = 22 | policy = 'built-in'";
const LAPRAS: &str = "Lapras: Hydro Pump, Ice Shard | health = 30 | policy = 'built-in'";

fn duel(rules: &str, a: &str, b: &str) -> Scenario {
    scenario(&text_of(rules, "singles", &[a, b]))
}

fn prepare(searcher: &Searcher, scenario: &Scenario, anchor: Option<&Scenario>) -> Prepared {
    searcher.prepare(Subject { scenario, pairing: 0, anchor }, UNWATCHED).unwrap()
}

fn strong(scenario: &Scenario) -> Matchup {
    prepare(&Searcher::new(PlayLevel::Strong), scenario, None).matchup
}

fn records(matchup: &Matchup, battles: u64) -> Records {
    let mut records = Records::new(matchup);
    Engine::Auto.record(matchup, 1, 0..battles, &mut records);
    records
}

fn sampled_score(matchup: &Matchup, battles: u64) -> f64 {
    let scores = records(matchup, battles).battles.into_iter().map(|it| it.verdict.score(0, matchup.team_labels.len()));
    scores.map(f64::from).sum::<f64>() / battles as f64
}

#[test]
fn strong_play_scores_as_perfect_play_does_and_exact_follows_its_mixes() {
    let dancer = "Absol: Night Slash, Swords Dance | health = 25 | energy = 30 | policy = 'built-in'";
    for (rules, a, b) in
        [("tcod; battle.max_rounds = 2", MACHAMP, LAPRAS), ("cap; battle.max_rounds = 1", LAPRAS, dancer)]
    {
        let scenario = duel(rules, a, b);
        let (open, searched) = (player::leave_open(&scenario.league, &scenario.lineups.pairing(0)), strong(&scenario));
        let perfect = PerfectPlay::solve(&open, LIMITS.states, &|_| {}).unwrap();
        let perfect = exact::Solver::new(&open, LIMITS).unwrap().following(&perfect).solve(|_| {}).unwrap().score();
        let found = exact::Solver::new(&searched, LIMITS).unwrap().solve(|_| {}).unwrap().score();
        assert!((found - perfect).abs() < 0.015, "{rules}: {found}, and perfect play gives {perfect}");
        // Five standard errors are at most 0.018.
        assert!((sampled_score(&searched, 20_000) - found).abs() < 0.018, "{rules}");
    }
}

#[test]
fn the_search_finds_a_move_that_the_quick_player_has_no_use_for() {
    let (haunter, foe) =
        ("Haunter: Lick, Pain Split | health = 12", "Snorlax: Crunch | max_health = 300 | energy = 40");
    let scenario = duel("tcod", &format!("{haunter} | policy = 'built-in'"), &format!("{foe} | policy = 'built-in'"));
    let splits = |matchup: &Matchup| {
        let uses = records(matchup, 100).uses.named(matchup, 100);
        uses.means().find(|&(_, label, _)| label == "Pain Split").unwrap().2
    };
    assert_eq!(splits(&player::prepare(&scenario.league, &scenario.lineups.pairing(0))), 0.0);
    assert!(splits(&strong(&scenario)) > 0.9);
}

#[test]
fn the_same_sets_are_searched_once_whatever_their_seats_labels_and_written_orders() {
    let (searcher, searched) = (Searcher::new(PlayLevel::Strong), Cell::new(0));
    let networks = |a: &str, b: &str| {
        let count = |battles| {
            searched.set(searched.get() + battles);
            true
        };
        let subject = Subject { scenario: &duel("tcod", a, b), pairing: 0, anchor: None };
        (searcher.prepare(subject, Overseer(&count)).unwrap().matchup.networks(), searched.replace(0))
    };
    let (first, battles) = networks(MACHAMP, LAPRAS);
    assert!(battles > 1000);
    assert_eq!(
        networks(&format!("{LAPRAS} | name = 'Nessie'"), MACHAMP),
        (vec![first[1].clone(), first[0].clone()], 0)
    );
    assert_eq!(networks(&MACHAMP.replace("built-in", "random"), LAPRAS), (vec![None, first[1].clone()], 0));
}

#[test]
fn a_stored_search_is_not_made_again_and_keeps_its_own_rules() {
    let [anchor, changed, other] =
        [1, 2, 3].map(|rounds| duel(&format!("tcod; battle.max_rounds = {rounds}"), MACHAMP, LAPRAS));
    let ([first, second], leagues) = ([PlayLevel::Strong; 2].map(Searcher::new), [&changed.league, &anchor.league]);
    let found = [&anchor, &changed, &other].map(|it| prepare(&first, it, Some(&anchor)));
    for search in first.finished(&leagues) {
        second.restore(postcard::from_bytes(&postcard::to_allocvec(&search).unwrap()).unwrap(), &leagues);
    }
    let without_searching = |scenario| {
        let prepared = second.prepare(Subject { scenario, pairing: 0, anchor: Some(&anchor) }, Overseer(&|_| false));
        prepared.map(|it| (it.matchup.networks(), it.quality))
    };
    let [of_anchor, of_changed, _] = found.map(|it| Some((it.matchup.networks(), it.quality)));
    assert!([&anchor, &changed, &other].map(without_searching) == [of_anchor, of_changed, None]);
}

#[test]
fn a_stopped_search_leaves_nothing_behind() {
    let (searcher, scenario) = (Searcher::new(PlayLevel::Strong), duel("tcod; battle.max_rounds = 1", MACHAMP, LAPRAS));
    assert!(
        searcher.prepare(Subject { scenario: &scenario, pairing: 0, anchor: None }, Overseer(&|_| false)).is_none()
    );
    assert_eq!(prepare(&searcher, &scenario, None).matchup.networks(), strong(&scenario).networks());
}

#[test]
fn strategies_outlast_a_hair_and_give_way_to_a_change_that_calls_for_others() {
    let (searcher, sides) = (Searcher::new(PlayLevel::Strong), ["Jynx: Lovely Kiss, Psychic", "Tauros: Strength"]);
    let [jynx, tauros] = sides.map(|set| format!("{set} | health = 40 | policy = 'built-in'"));
    let under = |rules: &str| duel(&format!("tcod; {rules}"), &jynx, &tauros);
    let anchor = under("sleep.start = 0; crit.domains = [5]");
    let before = prepare(&searcher, &anchor, None).matchup;
    let after = |rules| prepare(&searcher, &under(rules), Some(&anchor)).matchup;
    assert_eq!(after("sleep.start = 0; crit.domains = [5.05]").networks(), before.networks());

    let sleepy = after("sleep.start = 100; sleep.decay = 0; crit.domains = [5]");
    let frozen = before.transplanted(&sleepy.league, &anchor.lineups.pairing(0));
    assert!(sampled_score(&sleepy, 1000) > sampled_score(&frozen, 1000) + 0.3);
}

/// The engine checks every reply in a debug build, in training as in play.
#[test]
fn any_battle_can_be_searched_and_played_with_legal_orders() {
    check(120, any_case(), |case| {
        let casting = Casting::of(&case.scenario.lineups.pairing(0));
        let matchup = open_matchup(&case.scenario.league, &casting, &Shortlists::default());
        let mut solver = Solver::new(&matchup, &casting, PlayLevel::Strong, UNWATCHED);
        let work = 1000;
        solver.budget = Budget {
            opening: work,
            settling: work,
            settling_lopsided: work,
            reply: 1,
            trial: 1,
            most: 0,
            ..solver.budget
        };
        let networks: Vec<_> = solver.solve().unwrap().networks.into_iter().map(Some).collect();
        let searched = player::prepare_with(&case.scenario.league, &casting.pairing, &networks);
        prop_assert_eq!(records(&searched, 5), records(&searched, 5));
        Ok(())
    });
}

#[test]
fn a_strategy_keeps_its_combinations_when_the_rules_take_another_away() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("moves.csv");
    std::fs::write(&table, "move,effects\nTackle,recharge").unwrap();
    let under = |more: &str| {
        let sets = ["Machamp: Thief, Rock Slide | health = 22", "Gengar: Tackle, Sludge Bomb | health = 18"];
        let [a, b] = sets.map(|set| format!("{set} | policy = 'built-in'"));
        duel(&format!("cap; combinations.allowed = true{more}"), &a, &b)
    };
    let (before, changed) = (strong(&under("")), under(&format!("; tables.moves = '{}'", table.display())));
    let kept = before.transplanted(&changed.league, &changed.lineups.pairing(0));
    assert!(kept.fighters[1].moves.len() < before.fighters[1].moves.len());
    let [then, now] = [&before, &kept].map(|matchup| {
        let uses = records(matchup, 300).uses.named(matchup, 300);
        uses.means().find(|&(_, label, _)| label == "Sludge Bomb + Sludge Bomb").map_or(0.0, |it| it.2)
    });
    assert!(then > 0.1 && (now - then).abs() < 0.02, "{then} became {now}");
}

#[test]
fn no_gain_is_claimed_for_a_side_that_follows_substitutions_of_its_own() {
    let written = format!("{MACHAMP} | substitutions = ['Chill if the foe orders Hydro Pump']");
    let searcher = Searcher::new(PlayLevel::Strong);
    let gains = |a: &str| {
        prepare(&searcher, &duel("cap; orders.substitutions = true; battle.max_rounds = 1", a, LAPRAS), None).gains()
    };
    assert_eq!((gains(MACHAMP).len(), gains(&written).len()), (2, 0));
}

fn against_gengar(rules: &str, moves: &str) -> Scenario {
    let machamp = format!("Machamp: Pound | policy = 'built-in' | moves = {moves}");
    duel(rules, &machamp, "Gengar: Shadow Ball, Sludge Bomb, Will-O-Wisp | policy = 'built-in'")
}

fn shortlist_of(matchup: &Matchup) -> Vec<&str> {
    matchup.fighters[0].shortlist.iter().flat_map(|it| it.labels()).map(|label| &**label).collect()
}

#[test]
fn a_whole_movepool_scores_no_worse_than_a_part_of_it() {
    for rules in ["tcod", "cap"] {
        let [whole, part] = ["'all'", "['Stone Edge', 'Knock Off', 'Earthquake', 'Bulk Up', 'Bullet Punch']"]
            .map(|moves| sampled_score(&strong(&against_gengar(rules, moves)), 1000));
        assert!(whole > part - 0.03, "{rules}: {whole} against {part}");
    }
}

#[test]
fn a_whole_movepool_keeps_the_moves_of_a_stall() {
    let foe = "Arghonaut: Waterfall, Drain Punch, Aqua Jet, Bulk Up, Recover, Yawn | policy = 'built-in'";
    let matchup = strong(&duel("cap", "Umbreon: Pound | moves = 'all' | policy = 'built-in'", foe));
    // Without Toxic and a move that heals, Umbreon scores 0.3.
    assert!(shortlist_of(&matchup).contains(&"Toxic") && sampled_score(&matchup, 500) > 0.8);
}

#[test]
fn a_change_of_rules_brings_a_move_into_a_shortlist_and_a_hair_changes_nothing() {
    // At full health Machamp wins nearly every battle as it is, and has nothing to gain.
    let frail = |rules: &str| against_gengar(rules, "'all' | max_health = 40");
    let (searcher, anchor) = (Searcher::new(PlayLevel::Strong), frail("tcod"));
    let under = |change: &str| prepare(&searcher, &frail(&format!("tcod; {change}")), Some(&anchor));
    let before = prepare(&searcher, &anchor, None).matchup;
    assert!(!shortlist_of(&before).contains(&"Bulldoze") && !shortlist_of(&before).contains(&"Sleep Talk"));
    let after = under("move.Bulldoze.power = 400; move.Bulldoze.energy = 1").matchup;
    assert!(shortlist_of(&after).starts_with(&shortlist_of(&before)) && shortlist_of(&after).contains(&"Bulldoze"));
    assert!(sampled_score(&after, 200) > 0.95);
    assert!(!under("crit.domains = [5.05, 10, 20, 30, 50]").matchup.differs_in_policy(&before));
}

#[test]
fn a_ban_on_an_unused_move_leaves_substitutions_as_they_were() {
    let scenario = |change: &str| {
        let rules = format!("cap; orders.substitutions = true{change}");
        duel(&rules, &MACHAMP.replace("Cross Chop", "Splash, Cross Chop"), LAPRAS)
    };
    let (before, banned) = (strong(&scenario("")), scenario("; ban.moves = ['Splash']"));
    let after = before.transplanted(&banned.league, &banned.lineups.pairing(0));
    assert!((sampled_score(&before, 2000) - sampled_score(&after, 2000)).abs() < 0.002);
}
