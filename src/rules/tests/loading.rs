//! These tests cover rule files, changes, and their faults.

use crate::error::{Findings, Place, Problem};
use crate::rules::{BUILT_IN, League, Origin, RuleSet, Schema};

/// Loads the first of some files in a folder of their own.
fn load(files: &[(&str, &str)]) -> Result<(League, Vec<Problem>), String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (mut findings, beside) =
        (Findings::default(), crate::system::disk().location(folder.path().join("scenario.toml")));
    let league = RuleSet::load(files[0].0, &beside, &Place::named("test"), &mut findings)
        .and_then(|set| set.finish(&mut findings));
    findings.conclude(league).map_err(|error| error.to_string())
}

fn built_in(id: &str) -> &'static RuleSet {
    RuleSet::built_in(id, &Place::named("test")).unwrap()
}

#[test]
fn the_built_in_rule_sets_load_without_a_warning_and_give_each_value_an_origin() {
    for (id, _) in BUILT_IN {
        let (league, warnings) = load(&[("own.toml", &format!("extends = '{id}'"))]).unwrap();
        assert_eq!(warnings, []);
        assert!(Schema::get().keys().all(|(key, _)| league.set.setting(key).origin != Origin::Custom), "{id}");
    }
}

#[test]
fn every_number_has_a_unit_and_every_prerequisite_names_a_key() {
    for (_, key) in Schema::get().keys() {
        assert!(key.range().is_none() || !key.unit.is_empty(), "{}", key.name);
        assert!(
            key.when.iter().chain(&key.or_when).all(|when| Schema::get().find(&when.key).is_some()),
            "{}",
            key.name
        );
    }
}

#[test]
fn what_refcalc_inherits_is_assumed_and_so_is_every_perks_size() {
    assert_eq!(
        ["tcod", "refcalc"].map(|id| built_in(id).named("sleep.decay").origin),
        [Origin::Stated, Origin::Assumed]
    );
    for (id, _) in BUILT_IN {
        let mut sizes = Schema::get().section("abilities").chain(Schema::get().section("items"));
        assert!(sizes.all(|key| built_in(id).setting(key).origin == Origin::Assumed));
    }
}

#[test]
fn a_file_changes_a_few_keys_through_a_chain_of_extends() {
    let files = [
        ("top.toml", "extends = 'base.toml'\nsleep.decay = { stated = 12.5 }"),
        ("base.toml", "extends = 'tcod'\nsleep.decay = 9\ncrit.bonus_cap = 'none'"),
    ];
    let (league, _) = load(&files).unwrap();
    let changed: Vec<_> = league
        .set
        .differences(built_in("tcod"))
        .map(|key| format!("{} {}", key.key().name, league.set.setting(key).value))
        .collect();
    assert_eq!(changed, ["crit.bonus_cap none", "sleep.decay 12.5"]);
    assert_eq!(
        ["sleep.decay", "crit.bonus_cap"].map(|key| league.set.named(key).origin),
        [Origin::Stated, Origin::Custom]
    );
}

#[test]
fn mechanisms_mix_by_borrowing_a_section() {
    let (league, _) = load(&[("own.toml", "extends = 'cap'\nsleep.decay = 10\nsleep.like = 'tcod'")]).unwrap();
    let values = ["sleep.model", "sleep.decay", "damage.stab_bonus"].map(|key| league.set.named(key).value.to_string());
    assert_eq!(values, ["meter", "10", "3"]);
}

#[test]
fn a_value_without_effect_under_the_other_rules_is_warned_of() {
    let (_, warnings) = load(&[("own.toml", "extends = 'cap'\nsleep.decay = 10")]).unwrap();
    assert!(
        warnings[0].to_string().ends_with("own.toml:2: `sleep.decay` has no effect while `sleep.model` is counted")
    );
}

#[test]
fn a_league_can_name_its_own_tables() {
    let own = "extends = 'tcod'\ntables = { moves = 'moves.csv', species = 'species.csv' }";
    let (league, _) =
        load(&[("own.toml", own), ("moves.csv", "move,energy\nSurf,9"), ("species.csv", "species,spe\nMew,7")])
            .unwrap();
    assert_eq!(
        (league.dex.moves.get("Surf").unwrap().energy, league.dex.species.get("Mew").unwrap().base.0[5]),
        (Some(9), 7)
    );
    assert_eq!(crate::dex::Dex::of_generation(6).moves.get("Surf").unwrap().energy, None);
}

#[test]
fn a_bad_value_names_its_place_and_what_is_allowed() {
    let faults = [
        ("sleep.start = 140", "from 0 to 100"),
        ("sleep.decay = -1", "from 0 to 100"),
        ("generation = 4", "from 5 to 9"),
        ("crit.bonus_cap = 7.5", "whole number"),
        ("sleep.decai = 5", "did you mean `sleep.decay`"),
        ("crit.multi_hit = 'per-hti'", "did you mean `per-hit`"),
        ("damage.type_factors = [1, 2]", "a list of 5"),
        ("relief.amounts = [1, 2]", "needs 4"),
        ("relief.cutoffs = [1, 2]", "needs 3"),
        ("relief.cutoffs = [5, 5, 9]", "above the one before"),
        ("multi_hit.weights = [0, 0, 0, 0]", "above 0"),
        ("arena.damage.watter = 2", "did you mean `Water`"),
        ("energy.discount_moves.fire = ['Serf']", "`Surf`"),
        ("tables.moves = 'missing.csv'", "no file"),
        ("sleep.decay = ", "not valid TOML"),
    ];
    for (line, cause) in faults {
        let error = load(&[("own.toml", &format!("extends = 'tcod'\n\n{line}"))]).unwrap_err();
        assert!(error.contains("own.toml:3: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_cycle_of_extends_is_traced() {
    let error = load(&[("one.toml", "extends = 'two.toml'"), ("two.toml", "\nextends = './one.toml'")]).unwrap_err();
    assert!(error.contains("two.toml:2: ") && error.ends_with("one → two → one"), "{error}");
    assert!(load(&[("one.toml", "sleep.decay = 1")]).unwrap_err().contains("needs `extends`"));
}

#[test]
fn a_key_that_several_mechanisms_read_is_in_force_under_any_of_them() {
    let mixes = ["battle.order = 'initiative'\nd20.modifier_step = 5", "health.basis = 'stat'\nd20.level = 9"];
    for mix in mixes {
        assert_eq!(load(&[("own.toml", &format!("extends = 'tcod'\n{mix}"))]).unwrap().1, []);
    }
}
