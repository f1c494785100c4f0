//! These tests read Showdown exports and roster sheets as people have them.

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
    assert_eq!(
        [&build.item, &build.abilities.first().cloned()].map(|perk| perk.as_ref().unwrap().name.to_string()),
        ["Life Orb", "Sturdy"]
    );
    assert!(warnings[0].to_string().contains("team.txt:3: "));
}

#[test]
fn headers_marks_and_any_bullet_are_read() {
    let builds = paste(
        "\u{feff}=== [gen5] Box ===\n\nLapras\nTrait: Shell Armor\n~ Surf\n-ice beam\n– Hidden Power [Fire]\n• Faint Attack\n- Sing\n",
    );
    assert_eq!(in_brief(&builds), ["Lapras: Surf, Ice Beam, Hidden Power (Fire), Feint Attack, Sing"]);
    assert!(builds[0].moves[2].data.kind == Type::Fire && !builds[0].abilities.is_empty());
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

#[test]
fn a_nickname_may_look_like_any_other_line() {
    let names = ["Mother Nature", "~Boo~", "*Star*", "Level: 9000", "[Boss]", "me@home", "★", "Ability: Yes"];
    let builds = paste(&names.map(|name| format!("{name} (Mew) @ Leftovers\n- Surf\n")).concat());
    assert_eq!(
        builds.iter().map(|build| build.label.to_string()).collect::<Vec<_>>(),
        names.map(|name| format!("{name} (a)"))
    );
    assert!(builds.iter().all(|build| &*build.species.name == "Mew" && build.item.is_some()));
}

#[test]
fn every_way_of_giving_an_ability_an_item_and_a_nature_gives_the_same_set() {
    let forms = [
        "Mew @ Life Orb / Leftovers\nAbility: Guts / Sturdy\nJolly / Adamant Nature\n- Surf",
        "Mew\n[Guts] @ Life Orb\n- Surf\nEVs: 252 Atk / 252+ Spe (Jolly)",
        "```\nMew @ Life Orb\nTrait: Guts\nJolly nature (+Spe, -SpA)\nFriendship: 0\n- Surf\n```",
        "[CODE]\nMew\nItem: Life Orb\nAbility: Guts\nNature: Jolly\n- Surf\n-\n[/CODE]",
    ];
    for text in forms {
        let builds = read("team", text.as_bytes()).unwrap().0;
        assert_eq!(in_brief(&builds), ["Mew: Surf"]);
        assert_eq!(
            [&builds[0].item, &builds[0].abilities.first().cloned()].map(|perk| perk
                .as_ref()
                .unwrap()
                .name
                .to_string()),
            ["Life Orb", "Guts"]
        );
        assert_eq!(builds[0].nature.plus, Some(crate::dex::Stat::Spe), "{text}");
    }
}

#[test]
fn two_teams_are_a_roster_and_never_one_side() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "=== One ===\nMew\n- Surf\n\n=== Two ===\nDitto\n- Pound\n");
    assert_eq!(paste(text).len(), 2);
    let path = folder.path().join("teams.txt");
    std::fs::write(&path, text).unwrap();
    let scenario = format!("rules = 'cap'\na.paste = '{}'\nb = {{ species = 'Mew', moves = 'Surf' }}", path.display());
    assert!(try_scenario(&scenario).unwrap_err().to_string().contains("teams.txt:5: a second team"));
}

#[test]
fn a_number_in_a_roster_is_read_as_a_spreadsheet_shows_it_or_not_at_all() {
    let health = |cell: &str| read("roster.csv", format!("species;moves;max_health\nMew;Surf / --;{cell}").as_bytes());
    for cell in ["1200", "1.2E+03", "1.200", "1 200", "1200,0"] {
        assert_eq!(health(cell).unwrap().0[0].max_health, Some(1200), "{cell}");
    }
    for (cell, cause) in
        [("1.000", "thousands or decimals"), ("50%", "not a number"), ("1,5", "whole"), ("9000", "5000")]
    {
        assert!(health(cell).unwrap_err().contains(cause), "{cell}");
    }
}

#[test]
fn cells_under_no_heading_are_never_dropped_in_silence() {
    assert!(read("roster.csv", b"species,moves,,\nMew,Surf,Sing,Pound").unwrap_err().contains("may hold more moves"));
    let (_, warnings) = read("roster.csv", b",species,moves,\n1,Mew,Surf,").unwrap();
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("column 1 has no heading"));
}

#[test]
fn empty_rows_do_not_count_against_the_rows_above_a_header() {
    let text = format!("Our roster,\n{}species,moves\nMew,Surf", ",\n".repeat(50));
    assert_eq!(in_brief(&read("roster.csv", text.as_bytes()).unwrap().0), ["Mew: Surf"]);
}

#[test]
fn an_open_quote_cannot_swallow_a_set() {
    let text = b"species,moves,notes\nMew,Surf,\"fast\nDitto,Pound,slow\n";
    assert!(read("roster.csv", text).unwrap_err().contains("roster.csv:2: a quote opens"));
}

#[test]
fn empty_slots_and_invisible_lines_are_passed_over() {
    let builds =
        paste("Lapras @ (No Item)\n- Surf\n- (No Move)\n\u{200b}\nMew\u{200b}\nAbility: (None)\n- Pound\n- (none)");
    assert_eq!(in_brief(&builds), ["Lapras: Surf", "Mew: Pound"]);
    assert!(builds.iter().all(|build| build.item.is_none() && build.abilities.is_empty()));
    assert!(read("team.txt", b"Mew\n- (No Move)").unwrap_err().contains("team.txt:1: this set needs `moves`"));
}

#[test]
fn the_newer_export_may_have_empty_slots_switches_and_its_nature_twice() {
    let builds = paste(
        "Golem\n[Sturdy] @ Rocky Helmet\n- Rollout\n- \nEVs: 4 Def (Bold)\nBold Nature\nShiny\nGigantamax\n\n\
         Gastrodon-East\n[(select ability)] @ (no item)\n- Surf\n\nUnown-Question\n- Hidden Power Bug",
    );
    assert_eq!(in_brief(&builds), ["Golem: Rollout", "Gastrodon-East: Surf", "Unown: Hidden Power (Bug)"]);
    assert!(builds[0].nature.plus.is_some() && builds[1].abilities.is_empty() && builds[1].item.is_none());
    assert!(read("team.txt", b"Mew\nBold Nature\nCalm Nature\n- Surf").unwrap_err().contains("already has its nature"));
}

#[test]
fn a_packed_team_gives_the_same_sets_as_its_export() {
    let team = "Bolt|Raichu|ChoiceSpecs|Static|Thunderbolt,HiddenPowerIce|Timid|,,,252,4,252|F|,0,,,,|S|50|]\
                Snorlax||leftovers|thickfat|rest,hiddenpower|||||||255,Fire";
    for text in [team.to_owned(), format!("gen6ou]Box/My team|{team}\r\n")] {
        let builds = paste(&text);
        assert_eq!(
            in_brief(&builds),
            ["Raichu: Thunderbolt, Hidden Power (Ice)", "Snorlax: Rest, Hidden Power (Fire)"]
        );
        assert_eq!((builds[0].label.as_str(), builds[0].gender), ("Bolt (a)", Some(Gender::F)));
        assert_eq!(builds.iter().map(|it| &*it.abilities[0].name).collect::<Vec<_>>(), ["Static", "Thick Fat"]);
    }
    assert!(
        read("team.txt", b"Mew|||H|surf|||||||").unwrap_err().contains("set 1 of this packed team gives its ability")
    );
    assert!(
        read("team.txt", b"Mew||||surf|||||||]Ditto||||pound").unwrap_err().contains("set 2 of this packed team has 5")
    );
}
