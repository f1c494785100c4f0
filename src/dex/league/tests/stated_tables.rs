//! These tests read tables that state their columns and units, and several at once.

use super::*;

const RANKS: &[u8] = b"Name,HP,Atk,Def,SpA,SpD,Spe,Weight\nMachamp,100,5,3,3,3,55,5\nShuckle,80,1,9,1,9,5,2\n";
const IN_BAP: &[u8] = b"Name,Power\nThunderbolt,9\nFire Blast,11\n";

#[test]
fn tables_stack_and_a_later_cell_wins() {
    let beside: [(_, &[u8]); 2] =
        [("a.csv", b"move,power\nCross Chop,60\nSurf,70"), ("b.csv", b"move,power,energy\nSurf,80,12")];
    let (league, _) = league("move.Surf.energy = 3\ntables.moves = ['a.csv', 'b.csv']", &beside).unwrap();
    let [chop, surf] = ["Cross Chop", "Surf"].map(|name| league.dex.moves.get(name).unwrap());
    assert_eq!((chop.power, surf.power, surf.energy), (60, 80, Some(3)));
}

#[test]
fn numbers_in_another_unit_get_a_warning_that_names_it() {
    for (kind, table, units) in [("species", RANKS, "atk = \"rank\""), ("moves", IN_BAP, "power = \"bap\"")] {
        let warnings = messages(&league(&format!("tables.{kind} = 't.csv'"), &[("t.csv", table)]).unwrap().1);
        assert!(warnings.contains("implausible") && warnings.contains(units), "{warnings}");
    }
}

#[test]
fn stated_units_are_played_and_a_later_line_is_in_them() {
    let rules = "tables.species = { file = 'r.csv', units = { hp = 'points', stats = 'rank', weight = 'class' } }
        tables.moves = { file = 'm.csv', units.power = 'bap' }\nmove.Surf.power = 8";
    let (league, warnings) = league(rules, &[("r.csv", RANKS), ("m.csv", IN_BAP)]).unwrap();
    let (shuckle, rules) = (league.dex.species.get("Shuckle").unwrap(), &league.rules);
    assert_eq!(messages(&warnings), "");
    assert_eq!((rules.health_of(shuckle), rules.ranks.rank_of(shuckle.base.get(Stat::Def))), (Some(80), 9));
    assert_eq!(rules.weights.class_of(shuckle.weight), 2);
    assert_eq!(["Fire Blast", "Surf"].map(|name| league.dex.moves.get(name).unwrap().power), [110, 80]);
}

#[test]
fn a_lenient_table_assumes_the_built_in_value_for_words_and_never_guesses() {
    let table = b"Attack,Sort,Hurt,Notes\nSurf (M),Special,bap,\n,\"It is wet.\"\nToxic (M),Other,--,\nBite (M),Special,7,\nDodge,,,";
    let rules = "[tables.moves]\nfile = 't.csv'\nsuffix = '(M)'\nunreadable = 'assume'\nwords.category.Other = 'status'
        columns = { move = 'Attack', category = 'Sort', bap = 'Hurt' }";
    let (league, warnings) = league(rules, &[("t.csv", table)]).unwrap();
    let [surf, toxic, bite] = ["Surf", "Toxic", "Bite"].map(|name| league.dex.moves.get(name).unwrap());
    assert_eq!(messages(&warnings), "");
    assert_eq!((surf.power, &surf.own_power, &surf.entry.standing.assumed[..]), (95, &None, &["power"][..]));
    assert_eq!((bite.power, bite.category), (70, Category::Special));
    assert!(toxic.entry.standing.assumed.is_empty() && league.dex.moves.get("Dodge").is_none());
}

#[test]
fn prose_keeps_an_ability_as_it_is_or_is_refused() {
    let beside: [(_, &[u8]); 1] = [("t.csv", b"name,effects\nBlaze,Fire moves burn brighter.\nGuts,-")];
    assert!(league("tables.abilities = 't.csv'", &beside).map(drop).unwrap_err().starts_with("t.csv:2: "));
    let (league, _) = league("tables.abilities = { file = 't.csv', unreadable = 'assume' }", &beside).unwrap();
    for name in ["Blaze", "Guts"] {
        let (own, games) = (league.dex.abilities.get(name).unwrap(), Dex::of_generation(5));
        assert_eq!(
            (&own.clauses, &own.standing.assumed[..]),
            (&games.abilities.get(name).unwrap().clauses, &["effects"][..])
        );
    }
}

#[test]
fn a_movepool_comes_from_one_cell_or_from_many_rows() {
    let table = b"species,moves\nMew,surf / Hidden Power [Ice]\nDitto,Transform\nMew,Pound\nMew,Surf";
    let (league, _) = league("tables.movepools = 't.csv'", &[("t.csv", table)]).unwrap();
    assert_eq!(*league.dex.species.get("Mew").unwrap().own_movepool, ["Surf", "Hidden Power [Ice]", "Pound"]);
}

#[test]
fn a_fault_in_a_tables_keys_names_its_place() {
    for (keys, cause) in [
        ("columns = { move = 'Name', power = 'Pwer' }", "did you mean `Power`"),
        ("columns = { power = 'Power' }", "needs `move`"),
        ("units.power = 'rank'", "\"power\" or \"bap\""),
        ("units.energy = 'bap'", "no choice of unit"),
        ("sheet = 'Moves'", "has no sheets"),
    ] {
        let error = league(&format!("tables.moves = {{ file = 't.csv', {keys} }}"), &[("t.csv", IN_BAP)]).map(drop);
        assert!(error.as_ref().is_err_and(|error| error.contains(cause)), "{keys}: {error:?}");
    }
}
