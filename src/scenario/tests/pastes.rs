//! Showdown exports and roster sheets as people have them.

use super::*;
use crate::dex::{Gender, Type};
use crate::scenario::Build;

/// Reads a file as a roster, which takes both kinds.
fn read(name: &str, bytes: &[u8]) -> Result<(Vec<Build>, Vec<Problem>), String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let text = format!("rules = 'cap'\npairing = 'mirror'\nroster = '{}'", folder.path().join(name).display());
    let (scenario, warnings) = try_scenario(&text).map_err(|error| error.to_string())?;
    Ok((scenario.lineups.builds().into_iter().step_by(2).map(|build| Build::clone(build)).collect(), warnings))
}

fn paste(text: &str) -> Vec<Build> {
    read("team.txt", text.as_bytes()).unwrap().0
}

fn in_brief(builds: &[Build]) -> Vec<String> {
    let moves = |build: &Build| build.moves.iter().map(|choice| &*choice.label).collect::<Vec<_>>().join(", ");
    builds.iter().map(|build| format!("{}: {}", build.species.name, moves(build))).collect()
}

#[test]
fn a_full_export_gives_nickname_gender_item_ability_and_nature() {
    let text = "Tiny (no. 1) (Snorlax) (F) @ Life Orb  \r\nAbility: Sturdy  \r\nEVs: 252 HP / 4 Def  \r\nJolly Nature  \r\n- Crunch  \r\n";
    let (builds, warnings) = read("team.txt", text.as_bytes()).unwrap();
    let build = &builds[0];
    assert_eq!(in_brief(&builds), ["Snorlax: Crunch"]);
    assert!(
        build.label.as_str().starts_with("Tiny (no. 1)")
            && build.gender == Some(Gender::F)
            && build.nature.plus.is_some()
    );
    assert_eq!([&build.item, &build.ability].map(|perk| &*perk.as_ref().unwrap().name), ["Life Orb", "Sturdy"]);
    assert!(warnings[0].to_string().contains("team.txt:3: "));
}

#[test]
fn headers_marks_and_any_bullet_are_read() {
    let builds = paste(
        "\u{feff}=== [gen5] Box ===\n\nLapras\nTrait: Shell Armor\n~ Surf\n-ice beam\n– Hidden Power [Fire]\n• Faint Attack\n- Sing\n",
    );
    assert_eq!(in_brief(&builds), ["Lapras: Surf, Ice Beam, Hidden Power (Fire), Feint Attack, Sing"]);
    assert!(builds[0].moves[2].data.kind == Type::Fire && builds[0].ability.is_some());
}

#[test]
fn odd_names_are_species_and_a_missing_blank_line_still_parts_two_sets() {
    let builds = paste(
        "Type: Null\n- Pound\nNidoran♂\n- Peck\n\nNidoran (F)\n- Bite\n\nCalyrex-Ice\nAbility: As One (Glastrier)\n- Surf\n",
    );
    assert_eq!(in_brief(&builds), ["Type: Null: Pound", "Nidoran-M: Peck", "Nidoran-F: Bite", "Calyrex-Ice: Surf"]);
    assert!(builds.iter().all(|build| build.item.is_none()));
}

#[test]
fn of_slashed_moves_the_first_is_taken_with_a_warning() {
    let (builds, warnings) = read("team.txt", b"Lapras\n- Surf / Scald\n- Sing").unwrap();
    assert_eq!(in_brief(&builds), ["Lapras: Surf, Sing"]);
    assert!(warnings[0].to_string().contains("team.txt:2: "));
}

#[test]
fn a_fault_in_a_paste_names_its_line() {
    let error = read("team.txt", b"Lapras\n- Surf\n- Sign\n").unwrap_err();
    assert!(error.contains("team.txt:3: ") && error.contains("`Sing`"), "{error}");
}

#[test]
fn a_roster_reads_the_same_however_a_spreadsheet_saved_it() {
    let utf16: Vec<u8> =
        "\u{feff}Pokémon\tMoves\r\nFlabébé\tSurf, Sing\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [&[u8]; 4] = [
        "species,moves\nFlabébé,Surf / Sing\n".as_bytes(),
        b"Our roster;;\r\n;;\r\nMove 1;Pok\xe9mon;Move 2\r\nSurf;Flab\xe9b\xe9;Sing\r\n;;\r\n",
        b"\xef\xbb\xbfSPECIES , Moves\r flabebe ,\"Surf, Sing\"",
        &utf16,
    ];
    for bytes in saved {
        let (builds, _) = read("roster.csv", bytes).unwrap();
        assert!(
            builds.len() == 1
                && in_brief(&builds)[0].ends_with(": Surf, Sing")
                && builds[0].species.name.starts_with("Flab")
        );
    }
}
