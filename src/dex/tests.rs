//! These tests cover the embedded data, and a league's tables over it.

use super::*;
use crate::error::{Findings, Problem};
use crate::files::Source;
use crate::rules::Schema;

#[test]
fn every_generation_loads_with_all_species_moves_and_natures() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        assert_eq!(dex.moves.iter().filter(|data| data.is_up_to_generation_6()).count(), 621);
        assert_eq!(dex.natures.names().count(), 25);
        assert!(
            ["Bulbasaur", "Pecharunt", "Syclant", "Mega Charizard X"]
                .iter()
                .all(|name| dex.species.get(name).is_some())
        );
    }
}

/// Rows are read on demand, so only this finds a bad one before a user does.
#[test]
fn every_row_of_every_generation_reads_under_its_own_name() {
    fn holds<T: Send + 'static>(catalog: &Catalog<T>, name_of: fn(&T) -> &str) {
        assert!(catalog.names().eq(catalog.iter().map(|entry| name_of(entry))), "{}", catalog.kind());
    }
    for dex in GENERATIONS.map(Dex::of_generation) {
        holds(&dex.species, |species| &species.name);
        holds(&dex.moves, |data| &data.name);
        holds(&dex.abilities, |data| &data.name);
        holds(&dex.items, |data| &data.name);
        assert_eq!(dex.natures.iter().filter(|nature| nature.plus.is_some()).count(), 20);
    }
}

#[test]
fn every_row_of_effects_is_for_an_entry_and_every_ability_has_one() {
    let dex = Dex::of_generation(9);
    for line in moves::EFFECTS.lines() {
        assert!(dex.moves.names().any(|name| name == line.name), "{}", line.name);
    }
    assert!(perks::ITEMS.lines().all(|line| dex.items.names().any(|name| name == line.name)));
    let with_rows: Vec<_> = perks::ABILITIES.lines_in_force(9).iter().map(|line| line.name).collect();
    assert!(
        dex.abilities.names().all(|name| with_rows.contains(&name)) && with_rows.len() == dex.abilities.names().count()
    );
}

#[test]
fn no_embedded_table_has_a_quoted_cell() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "csv")) {
        assert!(!std::fs::read_to_string(&path).unwrap().contains('"'), "{}", path.display());
    }
}

#[test]
fn nearly_the_whole_game_is_modelled_in_every_generation() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        assert!(dex.moves.iter().filter(|data| !data.is_usable() || data.missing.is_some()).count() <= 25);
        assert!(dex.abilities.iter().filter(|entry| entry.missing.is_none()).count() >= 270);
        assert!(dex.items.iter().filter(|entry| !entry.clauses.is_empty()).count() >= 150);
    }
}

#[test]
fn a_generation_has_its_own_facts_and_borrows_what_is_newer() {
    let [five, six, nine] = [5, 6, 9].map(Dex::of_generation);
    assert_eq!([&five, &six].map(|dex| dex.moves.get("Thunderbolt").unwrap().power), [95, 90]);
    assert_eq!([&six, &nine].map(|dex| dex.moves.get("Thunder Wave").unwrap().accuracy), [Some(100), Some(90)]);
    assert_eq!(
        [&five, &six].map(|dex| dex.species.get("Clefable").unwrap().types),
        [Type::Normal, Type::Fairy].map(Types::from)
    );
    assert_eq!(
        [&five, &six].map(|dex| dex.chart.against(Type::Dark, Type::Steel.into())),
        [-1, 0].map(Effectiveness::Steps)
    );
    assert_eq!(five.moves.get("Moonblast").unwrap().power, 95);
    assert_eq!(five.chart.against(Type::Dragon, five.species.get("Sylveon").unwrap().types), Effectiveness::Immune);
}

#[test]
fn names_match_whatever_their_spelling() {
    let dex = Dex::of_generation(6);
    for (typed, name) in
        [("FLABEBE", "Flabébé"), ("mr mime", "Mr. Mime"), ("Nidoran♀", "Nidoran-F"), ("Alolan Raichu", "Raichu-Alola")]
    {
        assert!(crate::files::names::same(&dex.species.get(typed).unwrap().name, name));
    }
    for (typed, name) in [("willowisp", "Will-O-Wisp"), ("Hi Jump Kick", "High Jump Kick"), ("ViceGrip", "Vise Grip")] {
        assert_eq!(&*dex.moves.get(typed).unwrap().name, name);
    }
}

#[test]
fn every_size_is_a_rule_key_with_one_unit() {
    for dex in GENERATIONS.map(Dex::of_generation) {
        let marks = MarkId::names().filter_map(MarkId::find).map(|id| &dex.mark(id).entry);
        let entries = dex.abilities.iter().chain(dex.items.iter()).map(|entry| &**entry);
        for size in entries.chain(dex.moves.iter().map(|data| &data.entry)).chain(marks).flat_map(|it| &it.sizes) {
            let key = Schema::get().find(&size.key).and_then(|id| id.key().size()).expect(&size.key);
            assert!(key.size.unit == size.unit && (key.varies || key.size.default == size.default), "{}", size.key);
        }
    }
}

/// A key that two sizes of one entry share would set both to one value.
#[test]
fn no_entry_has_two_values_under_one_key() {
    let dex = Dex::of_generation(9);
    let marks = MarkId::names().filter_map(MarkId::find).map(|id| &dex.mark(id).entry);
    let entries = dex.abilities.iter().chain(dex.items.iter()).map(|entry| &**entry);
    for Entry { sizes, .. } in entries.chain(dex.moves.iter().map(|data| &data.entry)).chain(marks) {
        assert!(
            sizes.iter().all(|one| sizes.iter().all(|it| it.key != one.key || it.default == one.default)),
            "{sizes:?}"
        );
    }
}

fn with_table(apply: impl Fn(&mut Dex, &Source, &mut Findings), text: &str) -> Result<(Dex, Vec<Problem>), String> {
    let (mut dex, mut findings) = (Dex::clone(&Dex::of_generation(6)), Findings::default());
    apply(&mut dex, &Source::inline("table.csv", text), &mut findings);
    findings.conclude(Some(dex)).map_err(|error| error.to_string())
}

fn with_moves(text: &str) -> Result<(Dex, Vec<Problem>), String> {
    with_table(|dex, source, findings| _ = Arc::make_mut(&mut dex.moves).apply_table(source, findings), text)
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
    let (dex, _) =
        with_table(|dex, source, findings| _ = Arc::make_mut(&mut dex.species).apply_table(source, findings), text)
            .unwrap();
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
        with_moves("move,type,category,power\nThunderblot,Electric,Special,80\nMud Pie,Ground,Special,5").unwrap();
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("did you mean `Thunderbolt`?"));
}

#[test]
fn a_species_table_takes_two_types_in_a_cell_and_only_kilograms() {
    let with_species = |text| {
        with_table(|dex, source, findings| _ = Arc::make_mut(&mut dex.species).apply_table(source, findings), text)
    };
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
