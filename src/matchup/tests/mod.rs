//! These tests hold what compiling a matchup works out.

use super::Extent;
use crate::battle::tests::record::compile;
use crate::dex::Condition;
use crate::rules::Mechanism;
use crate::scenario::tests::{scenario, text_of};

pub fn matchup(rules: &str, sides: &[&str]) -> super::Matchup {
    compile(&scenario(&text_of(rules, "singles", sides)))
}

#[test]
fn the_key_of_the_dice_depends_on_who_fights_and_not_on_rules_or_orders() {
    let key = matchup("tcod", &["Mew: Pound", "Ditto: Surf"]).key;
    assert_eq!(matchup("cap; sleep.chance = 50", &["Mew: Spore | policy = 'random'", "Ditto: Surf"]).key, key);
    assert_ne!(matchup("tcod", &["Mewtwo: Pound", "Ditto: Surf"]).key, key);
}

#[test]
fn a_matchup_gets_the_smallest_engine_that_can_play_it() {
    let extent = |a| matchup("tcod", &[a, "Ditto: Body Slam"]).extent;
    assert_eq!(
        ["Mew: Hypnosis", "Mew: Protect", "Mew: Pound / Mewtwo: Pound"].map(extent),
        [Extent::CommonDuel, Extent::Duel, Extent::Teams]
    );
}

#[test]
fn reach_follows_a_move_to_what_comes_of_it() {
    let reach = |a| matchup("tcod", &[a, "Ditto: Pound"]).reach;
    assert!(reach("Mew: Yawn").all.conditions.contains(Condition::Sleep));
    assert!(reach("Mew: Outrage").has(Mechanism::Relief));
    assert!(reach("Mew: Bite").has(Mechanism::Priority) && !reach("Mew: Surf").has(Mechanism::Priority));
    assert!(!reach("Mew: Thunder Wave").has(Mechanism::Relief));
    // Without priority, a guard and a hit to be answered last until the holder's next turn.
    assert!(
        ["Mew: Mat Block", "Mew: Metal Burst", "Mew: Assurance"].into_iter().all(|a| reach(a).has(Mechanism::Priority))
    );
}

#[test]
fn a_move_that_a_league_prices_in_another_class_reaches_the_keys_of_that_class() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("moves.csv");
    std::fs::write(&table, "move,effects\nGrowl,foe taunt; class hazard\nLeer,foe taunt; class focus").unwrap();
    let reach = matchup(&format!("tcod; tables.moves = '{}'", table.display()), &["Mew: Growl", "Ditto: Leer"]).reach;
    assert!(reach.has(Mechanism::Hazards) && reach.all.conditions.contains(Condition::FocusEnergy));
}
