//! These tests import a small workbook that has a real league's habits, and run the guide's commands.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook};

use crate::support::Sandbox;

const MOVES: &str = "Name|Type|Category|Target|BAP|Acc|Energy Cost|Notes
Cross Chop (Move)|Fighting|Physical|Adjacent Target|10|0.8|7
|The user chops.
Fire Blast (Move)|Fire|Special|Adjacent Target|11|0.85|8
Sheer Cold (Move)|Ice|Special|Adjacent Target|25|0.3|18
Bullet Seed (Move)|Grass|Physical|Adjacent Target|3 per hit|1|Formula
WC 1|2|3
Toxic (Move)|Poison|Other|Adjacent Target|--|0.9|7
Rest (Move)|Psychic|Other|User|--|--|7
Growl (Move)|Normal|Other|All Foes|--|1|5";
const SPECIES: &str = "ID|Name|Typing|HP|Atk|Def|SpA|SpD|Spe|Weight
68|Machamp|Fighting|100|5|3|3|3|55|5
143|Snorlax|Normal|130|4|3|3|4|30|9
6|Charizard|Fire/Flying|100|3|3|4|3|100|4
19|Rattata-A|Dark/Normal|90|3|2|1|2|72|1
213|Shuckle|Bug/Rock|80|1|10|1|10|5|2
Mega|Charizard X|Fire/Dragon|100|5|4|5|3|100|5
X1|Mudlet|Ground|90|2|2|2|2|40|1
---|Housekeeping";
const ABILITIES: &str = "NAME|DESCRIPTION\nBlaze|Fire moves get \"two\" more BAP.\nGuts|Cures nothing.";
const ROSTER: &str = "Our sets\nspecies|ability|moves\nMachamp|Guts|Cross Chop / Bullet Seed\nSnorlax||Body Slam";

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, text) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap().set_hidden(name.starts_with("Hidden"));
        for (row, line) in (0..).zip(text.lines()) {
            if let Some(description) = line.strip_prefix('|') {
                sheet.merge_range(row, 1, row, 6, description, &Format::new()).unwrap();
                continue;
            }
            for (column, cell) in (0..).zip(line.split('|')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    book.save_to_buffer().unwrap()
}

fn imported() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    let sheets = [("Notes", "Read me"), ("MOVES", MOVES), ("POKÉMON", SPECIES), ("Abilities", ABILITIES)];
    sandbox.write("sheets/league.xlsx", workbook(&sheets));
    sandbox.run("import sheets/league.xlsx --rules cap --out ours").success().stderr("");
    sandbox
}

fn damage_and_energy(sandbox: &Sandbox, question: &str) -> [u64; 2] {
    let text = sandbox.output(&format!("calc {question} --rules ours/league.toml --format json"));
    let answer: serde_json::Value = serde_json::from_str(&text).unwrap();
    ["damage", "energy"].map(|key| answer[key].as_u64().unwrap())
}

#[test]
fn an_imported_workbook_is_played_in_its_own_units() {
    let sandbox = imported();
    // (10 + 3 + 1.5 × (5 − 3)) × 1.5 is 24, and 25 + 3 + 1.5 × (3 − 4) rounds to 27.
    assert_eq!(damage_and_energy(&sandbox, "Machamp Cross_Chop Snorlax"), [24, 6]);
    assert_eq!(damage_and_energy(&sandbox, "Charizard Fire_Blast Snorlax"), [14, 7]);
    assert_eq!(damage_and_energy(&sandbox, "Lapras Sheer_Cold Snorlax"), [27, 17]);
    for (name, fact) in [
        ("Snorlax", "Health: 130"),
        ("Rattata-A", "Rattata-Alola"),
        ("Charizard", "Fire/Flying"),
        ("Charizard-Mega-X", "Weight class: 5"),
        ("Shuckle", "10"),
        ("Mudlet", "Health: 90"),
        ("Bullet_Seed", "not known for: power, energy"),
        ("Blaze", "not known for: effects"),
    ] {
        let entry = sandbox.output(&format!("dex {name} --rules ours/league.toml"));
        assert!(entry.contains(fact), "{entry}");
    }
}

#[test]
fn all_that_is_not_played_is_listed_and_a_line_stands_ready() {
    let sandbox = imported();
    let rows = sandbox.rows("ours/unused.csv");
    let listed: Vec<String> = rows.iter().map(|row| format!("{}{}", row["entry"], row["column"])).collect();
    let expected = "Bullet Seedpower|Bullet Seedenergy|Blazeeffects|Gutseffects|Housekeeping|WC 1||Target|Notes|";
    assert_eq!(listed.join("|"), expected);
    let text = std::fs::read_to_string(sandbox.path("ours/league.toml")).unwrap();
    sandbox.write("ours/league.toml", text.replace(r#"# "Bullet Seed".energy = """#, r#""Bullet Seed".energy = 9"#));
    assert_eq!(damage_and_energy(&sandbox, "Machamp Bullet_Seed Snorlax")[1], 9);
    assert!(sandbox.refusal("import sheets/league.xlsx --rules cap --out ours").contains("left as it is"));
}

#[test]
fn a_roster_in_a_workbook_is_voted_on_and_replayed_without_the_files() {
    let sandbox = imported();
    sandbox.write("sets.xlsx", workbook(&[("Old", ROSTER), ("New", ROSTER)]));
    let slate = "rules = 'ours/league.toml'\nplay = 'quick'\nroster = 'sets.xlsx#new'\n[[item]]\nid = 'a'\nyes.move.'Cross Chop'.power = 7";
    sandbox.write("slate.toml", slate);
    let vote = sandbox.run("vote slate.toml --battles 200 --out out").success();
    let [said, warned] = [&vote.get_output().stdout, &vote.get_output().stderr].map(|it| String::from_utf8_lossy(it));
    assert!(
        said.contains("Cross Chop: BAP 10 → 7") && warned.contains("Bullet Seed (power, energy) and Guts"),
        "{said}{warned}"
    );
    let replay = sandbox.output("replay slate.toml --battle 3");
    sandbox.write("vague.toml", slate.replace("#new", ""));
    assert!(sandbox.refusal("check vague.toml").contains("`Old`, `New`"));
    std::fs::remove_file(sandbox.path("sheets/league.xlsx")).unwrap();
    assert_eq!(sandbox.output("replay out --battle 3"), replay);
}

#[test]
fn a_file_that_is_no_workbook_or_has_no_table_is_refused() {
    let sandbox = Sandbox::with(&[("text.xlsx", "move,power"), ("text.ods", "PK")]);
    sandbox.write("cut.xlsx", &workbook(&[("MOVES", MOVES)])[..900]);
    sandbox.write("notes.xlsx", workbook(&[("Notes", "Read me")]));
    for (file, cause) in [
        ("text.xlsx", "cannot be read"),
        ("text.ods", "cannot be read"),
        ("cut.xlsx", "cannot be read"),
        ("notes.xlsx", "no table"),
    ] {
        assert!(sandbox.refusal(&format!("import {file} --rules cap")).contains(cause), "{file}");
    }
    assert!(!sandbox.path("league").exists());
}

#[test]
fn what_would_be_misread_is_left_out_or_refused() {
    let sandbox = Sandbox::with(&[("two.csv", "Move,Power,Energy\nSurf,95,6\n\nMove,Energy,Power\nThunder,8,120\n")]);
    assert!(sandbox.refusal("import two.csv --rules cap").contains("two.csv:4: this row heads a second table"));
    let species = "Name|Type|Atk|Weight (lbs)\nSnorlax|Normal|120|1014\nLapras||85\nGengar||65\nAegislash-S|Steel/Ghost|61\nAegislash-B||140
Gourgeist-A||90\nGourgeist-XL||100\nGourgeist-L||95\nAegislash|-|-\nGourgeist|-|-";
    let moves = |bap: u8| format!("Move|BAP\nCross Chop|{bap}\nSurf|9");
    let sheets = [("Species", species), ("A", &moves(9)), ("B", &moves(10)), ("Hidden", &moves(20))];
    sandbox.write("league.xlsx", workbook(&sheets));
    sandbox.run("import league.xlsx --rules cap --out ours").success();
    let text = std::fs::read_to_string(sandbox.path("ours/league.toml")).unwrap().replace("\n# ", " ");
    for said in
        ["not read: Weight (lbs)", r#""Aegislash-S" = "Aegislash""#, "numbers: Gourgeist.", "win: Cross Chop; Surf."]
    {
        assert!(text.contains(said) && !text.contains("Hidden"), "{said}: {text}");
    }
    let stated = "extends = 'cap'\n[tables.species]\nfile = 'league.xlsx#Species'\ncolumns = { species = 'Name', weight = 'Weight (lbs)' }";
    sandbox.write("stated.toml", stated);
    assert!(sandbox.refusal("dex Snorlax --rules stated.toml").contains("not in kilograms"));
}

#[test]
fn a_number_that_the_rules_overrule_gets_a_warning() {
    let sandbox = Sandbox::with(&[("low.toml", "extends = 'cap'\nmove.Tackle.bap = 2\nban.moves = ['Surf']")]);
    let calc = sandbox.run("calc Lapras Surf Snorlax --rules low.toml").success();
    let warned = String::from_utf8_lossy(&calc.get_output().stderr);
    assert!(warned.contains("raises the BAP of Tackle to 4") && warned.contains("Surf is banned"), "{warned}");
}

#[test]
fn a_banned_move_is_not_called_by_name() {
    let duel = "rules = 'tcod'\na = { species = 'Shiftry', moves = ['Nature Power'], script = ['Nature Power'] }
b = { species = 'Snorlax', moves = ['Tackle'] }";
    let sandbox = Sandbox::with(&[("duel.toml", duel)]);
    let replay = |flags: &str| sandbox.output(&format!("replay duel.toml --play quick --battle 1{flags}"));
    assert!(
        replay("").contains("Tri Attack") && !replay(" --set ban.moves=['Tri_Attack']").contains("uses Tri Attack")
    );
}

#[test]
#[cfg(unix)]
fn the_guides_commands_run_as_they_are_written() {
    let (sandbox, root) = (Sandbox::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")));
    sandbox.copy_in(&root.join("docs/examples"), "docs/examples");
    for guide in
        ["league", "formulas"].map(|name| std::fs::read_to_string(root.join(format!("docs/{name}.md"))).unwrap())
    {
        let blocks = guide.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        // The search is slow in a test's build, and other tests cover it.
        let quick = blocks.map(|block| block.replace("roster = ", "play = 'quick'\nroster = "));
        quick.for_each(|block| drop(sandbox.paste(&block).success()));
    }
    assert_eq!(sandbox.rows("results/slate-sweep/sweep.csv").len(), 4);
}
