//! These tests cover sides, sets and their faults.

use super::*;

fn with_side(side: &str) -> Result<(Scenario, Vec<Problem>), Error> {
    try_scenario(&format!("rules = 'tcod'\n[b]\nspecies = 'Mew'\nmoves = ['Pound']\n[a]\n{side}"))
}

#[test]
fn only_rules_species_and_moves_are_needed_and_nothing_else_is_assumed() {
    let (scenario, warnings) = with_side("species = 'magikarp'\nmoves = ['BLAST burn']").unwrap();
    let build = scenario.lineups.builds()[0];
    assert_eq!(
        (scenario.name.as_str(), build.label.as_str(), &*build.moves[0].label),
        ("test", "Magikarp", "Blast Burn")
    );
    assert!(build.abilities.is_empty() && build.item.is_none() && build.gender.is_none() && warnings.is_empty());
}

#[test]
fn labels_are_unique_in_a_mirror_match() {
    let scenario = scenario(&text_of("tcod", "singles", &["Mew: Pound / Mew: Pound", "Mew: Pound"]));
    let labels: std::collections::HashSet<_> = scenario.lineups.builds().iter().map(|build| build.label.id()).collect();
    assert_eq!(labels.len(), 3);
}

#[test]
fn what_will_have_no_effect_is_named_in_a_warning() {
    let idle = [
        ("moves = ['Round']", "Round runs as a plain attack, without its calling of an ally's Round"),
        ("moves = ['Pound']\nability = 'Dancer'", "`Dancer` has no effect"),
        ("moves = ['Pound']\nitem = 'Leftover'", "did you mean `Leftovers`"),
        ("moves = ['Pound']\nnature = 'Jolly'", "`nature` has no effect"),
        ("moves = ['Pound']\nlevel = 5", "has no effect"),
    ];
    for (keys, cause) in idle {
        let (_, warnings) = with_side(&format!("species = 'Ditto'\n{keys}")).unwrap();
        assert!(warnings[0].to_string().contains(cause), "{warnings:?}");
    }
}

#[test]
fn a_fault_in_a_set_names_its_line() {
    let faults = [
        ("moves = ['Instruct']", "does not model"),
        ("moves = []", "1 to 1000"),
        ("moves = ['Surf', 'surf']", "twice"),
        ("moves = ['Hidden Power']", "needs its type"),
        ("moves = ['Substitute (11)']", "`substitute.sizes`"),
        ("health = 101\nmoves = ['Surf']", "100 health at most"),
        ("status = 'burn'\nmoves = ['Surf']", "immune"),
        ("stages.atk = 7\nmoves = ['Surf']", "from -6 to 6"),
        ("nature = 'Joly'\nmoves = ['Surf']", "`Jolly`"),
        ("script = ['Pound']\nmoves = ['Surf']", "not among"),
    ];
    for (keys, cause) in faults {
        let error = with_side(&format!("species = 'Flareon'\n{keys}")).unwrap_err().to_string();
        assert!(error.starts_with("test.toml:7: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_format_takes_only_its_own_number_of_sides_and_pokemon() {
    let seven = ["Mew: Pound"; 7].join(" / ");
    for (format, sides) in [
        ("singles", &["Mew: Pound"; 3][..]),
        ("tag", &["Mew: Pound"; 3]),
        ("doubles", &["Mew: Pound"; 2]),
        ("singles", &[&seven, "Mew: Pound"]),
    ] {
        assert!(try_scenario(&text_of("tcod", format, sides)).is_err(), "{format}");
    }
}

#[test]
fn a_flag_wins_over_the_files_own_change() {
    let text = text_of("tcod; sleep.decay = 9", "singles", &["Mew: Pound"; 2]);
    let (scenario, _) = try_changed(&text, &["sleep.decay=11".to_owned()]).unwrap();
    assert_eq!(scenario.league.rules.sleep.decay, 11.into());
}

#[test]
fn a_round_robin_has_each_pair_once() {
    let sets = scenario(&text_of("tcod", "singles", &[&["Mew: Pound"; 6].join(" / "), "Mew: Pound"]))
        .lineups
        .builds()
        .into_iter()
        .cloned()
        .collect();
    let lineups = crate::scenario::Lineups::RoundRobin(sets);
    let pair = |index| {
        lineups.pairing(index).builds().map(|build| build.label.id()).collect::<std::collections::BTreeSet<_>>()
    };
    let pairs: std::collections::HashSet<_> = (0..lineups.count()).map(pair).filter(|pair| pair.len() == 2).collect();
    assert_eq!((lineups.count(), pairs.len()), (21, 21));
}
