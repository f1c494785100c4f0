//! These tests read tables that state nothing about themselves.

use super::*;

fn with_table(kind: TableKind, text: &str) -> Result<(Arc<Dex>, Vec<Problem>), String> {
    let rules = format!("generation = 6\ntables.{kind} = 'table.csv'");
    league(&rules, &[("table.csv", text.as_bytes())]).map(|(league, warnings)| (league.dex.clone(), warnings))
}

fn with_moves(text: &str) -> Result<(Arc<Dex>, Vec<Problem>), String> {
    with_table(TableKind::Moves, text)
}

#[test]
fn a_move_table_overrides_only_the_cells_that_it_fills() {
    let (dex, _) = with_moves("move,power,energy,accuracy\nbody slam,,9,\nThunder,120,,-\n").unwrap();
    let [slam, thunder] = ["Body Slam", "Thunder"].map(|name| dex.moves.get(name).unwrap());
    assert_eq!((slam.power, slam.energy, slam.accuracy, slam.secondary_chance()), (85, Some(9), Some(100), Some(30)));
    assert_eq!((thunder.power, thunder.energy, thunder.accuracy), (120, None, None));
}

#[test]
fn a_move_table_adds_moves_with_their_effects() {
    let rows = "Mud Pie,Ground,Special,55,40% foe accuracy-1\nFlex,Normal,Status,,self atk+1\n";
    let (dex, _) = with_moves(&format!("move,type,category,power,effects\n{rows}")).unwrap();
    assert_eq!(dex.moves.get("Mud Pie").unwrap().secondary_chance(), Some(40));
    assert_eq!(
        (dex.moves.get("Flex").unwrap().aim, dex.moves.get("Flex").unwrap().cost_class()),
        (Aim::User, CostClass::Stat)
    );
}

#[test]
fn a_move_table_reads_as_spreadsheets_save_it() {
    let saved = "Our league's moves\n\nAccuracy (%);Move Name;Notes;Base Power\n85%;Surf;\"wet; very\";95,0\n;;;\n";
    let (dex, warnings) = with_moves(saved).unwrap();
    assert_eq!((dex.moves.get("Surf").unwrap().power, dex.moves.get("Surf").unwrap().accuracy), (95, Some(85)));
    assert_eq!(warnings[0].to_string(), "table.csv:3: column `Notes` is not used");
}

#[test]
fn a_move_table_without_rows_is_warned_of() {
    assert!(with_moves("move,power\n").unwrap().1[0].to_string().starts_with("table.csv:1: this table has no move"));
}

#[test]
fn a_fault_in_a_move_table_names_its_line() {
    let faults = [
        ("Thunderblot,90,,", "`Thunderbolt`"),
        ("Thunder,9000,,", "from 0 to 999"),
        ("Thunder,,140,", "from 1 to 100"),
        ("Thunder,,70.5,", "whole number"),
        ("Thunder,,,30% foe paralisis", "`paralysis`"),
        ("Thunder,,,power x2 if power-at-most 60", "cannot depend on itself"),
        ("Thunder,,,power x2 unless power-at-most 60", "cannot depend on itself"),
        ("Surf,80,,", "already on line 2"),
        ("Thunder,1,2,3,4", "5 cells"),
    ];
    for (row, cause) in faults {
        let error = with_moves(&format!("move,power,accuracy,effects\nSurf,95,,\n{row}\n")).unwrap_err();
        assert!(error.starts_with("table.csv:3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_species_table_overrides_and_adds() {
    let text = "species,type1,type2,hp,atk,def,spa,spd,spe\nMew,,,,,,,,5\nMudlet,Ground,Fairy,1,2,3,4,5,6\n";
    let (dex, _) = with_table(TableKind::Species, text).unwrap();
    assert_eq!(dex.species.get("Mew").unwrap().base.0, [100, 100, 100, 100, 100, 5]);
    assert_eq!(dex.species.get("mudlet").unwrap().types, Type::Ground | Type::Fairy);
}

#[test]
fn a_cell_of_a_move_table_may_be_in_any_form_that_has_one_reading() {
    let (dex, _) =
        with_moves("move;power;accuracy;hits;flags\nBite;1.2E+02;5 %;'2-5;--\nSurf;--;85,00%;2,0;\n").unwrap();
    let [bite, surf] = ["Bite", "Surf"].map(|name| dex.moves.get(name).unwrap());
    assert_eq!((bite.power, bite.accuracy, bite.hits, bite.flags.len()), (120, Some(5), Hits::TwoToFive, 0));
    assert_eq!((surf.power, surf.accuracy, surf.hits), (90, Some(85), Hits::Fixed(2)));
}

#[test]
fn a_cell_with_two_readings_is_refused_with_both() {
    let faults = [
        ("accuracy", "Surf,1", "could mean 1% or 100%"),
        ("accuracy", "Surf,0.85", "could mean 0.85% or 85%"),
        ("percentage", "Surf,1.5", "could mean 1.5% or 150%"),
        ("power", "Surf,50%", "not a number"),
        ("power", "Surf,95.000", "thousands or decimals"),
        ("priority", "Quick Attack,--", "keep Quick Attack's own or take it away"),
        ("hits", "Fury Attack,05-Feb", "into a date"),
    ];
    for (column, row, cause) in faults {
        let error = with_moves(&format!("move,{column}\n{row}\n")).unwrap_err();
        assert!(error.starts_with("table.csv:2: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_new_move_one_slip_from_a_known_one_is_warned_of() {
    let (_, warnings) =
        with_moves("move,type,category,power\nThunderblot,Electric,Special,80\nMud Pie,Ground,Special,50").unwrap();
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("did you mean `Thunderbolt`?"));
}

#[test]
fn a_species_table_takes_two_types_in_a_cell_and_only_kilograms() {
    let with_species = |text| with_table(TableKind::Species, text);
    let (dex, _) = with_species("species,type,weight (kg)\nMew,Fire / Ice,4").unwrap();
    assert_eq!(dex.species.get("Mew").unwrap().types, Type::Fire | Type::Ice);
    for other_unit in ["species,weight (lbs)\nMew,9", "species,Weight [hg]\nMew,40"] {
        assert!(with_species(other_unit).unwrap_err().contains("not in kilograms"));
    }
    assert!(with_species("species,type1,type2\nGengar,,--").unwrap_err().contains("`type1`"));
}

#[test]
fn brackets_in_a_heading_are_warned_of_unless_they_hold_its_plain_unit() {
    assert!(with_moves("Move(s),Power (base),Accuracy (%)\nTackle,50,90").unwrap().1.is_empty());
    let (_, warnings) = with_moves("move,Power (Z-Move)\nTackle,100").unwrap();
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("`Power (Z-Move)` is read as `power`"));
}
