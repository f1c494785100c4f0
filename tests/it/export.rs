//! These tests take results to Excel and to a forum.

use std::io::Read;

use calamine::{Data, Reader, Xlsx};

use crate::support::{DUEL, ROSTER_FILES, Sandbox, assert_same};

#[test]
fn the_workbook_has_every_cell_with_its_type() {
    let duel = format!("name = '=Pokémon'\n{}", DUEL.replace("[a]", "[a]\nname = '007'"));
    let sandbox = Sandbox::with(&[("duel.toml", &duel)]);
    sandbox.output("run duel.toml --per-battle --out out");
    sandbox.output("export out");
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path("out/results.xlsx")).unwrap();
    for (name, bytes) in
        sandbox.files("out").iter().filter_map(|(name, bytes)| Some((name.strip_suffix(".csv")?, bytes)))
    {
        let sheet = workbook.worksheet_range(name).unwrap();
        let rows: Vec<_> =
            csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).into_records().collect();
        assert_eq!(sheet.height(), rows.len(), "{name}");
        for (cell, text) in sheet.cells().map(|(row, column, cell)| (cell, &rows[row].as_ref().unwrap()[column])) {
            let expected = match text.parse() {
                _ if text.is_empty() => Data::Empty,
                Ok(number) if text != "007" => Data::Float(number),
                _ => Data::String(text.replace("'=", "=")),
            };
            assert_eq!(*cell, expected, "{name}");
        }
    }
}

#[test]
fn no_number_of_an_audit_becomes_text() {
    let sandbox = Sandbox::with(&[]);
    sandbox.output("audit --out out");
    sandbox.output("export out");
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path("out/results.xlsx")).unwrap();
    let cells: Vec<Data> =
        workbook.worksheets().iter().flat_map(|(_, sheet)| sheet.cells().map(|it| it.2.clone())).collect();
    assert!(
        cells.len() > 1000
            && !cells.iter().any(|cell| matches!(cell, Data::String(text) if text.parse::<f64>().is_ok()))
    );
}

#[test]
fn the_zip_has_every_file_and_the_next_result_takes_the_export_away() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    let sweep = "sweep duel.toml --vary sleep.decay=0,30 --out out";
    sandbox.output(sweep);
    let plain = sandbox.results("out");
    sandbox.write("out/notes.txt", "mine");
    (0..2).for_each(|_| drop(sandbox.output("export out")));
    let mut files = sandbox.files("out");
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(files.remove("results.zip").unwrap())).unwrap();
    assert_eq!(zip.len(), files.len() - 1);
    for (name, bytes) in files.iter().filter(|(name, _)| !["notes.txt", "manifest.json"].contains(&name.as_str())) {
        let mut packed = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut packed).unwrap();
        assert!(packed == *bytes, "{name}");
    }
    let chart = resvg::tiny_skia::Pixmap::decode_png(&files["chart-win-rate-curve.png"]).unwrap();
    let title = &chart.pixels()[..60 * chart.width() as usize];
    assert!(title.iter().filter(|pixel| pixel.red() < 80 && pixel.alpha() == 255).count() > 500);
    std::fs::remove_file(sandbox.path("out/notes.txt")).unwrap();
    sandbox.output(sweep);
    assert_same(&sandbox.results("out"), &plain, "after the next result");
}

#[test]
fn what_cannot_be_exported_is_refused_and_left_alone() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    sandbox.output("run duel.toml --shard 1/1 --out shard");
    sandbox.output("run duel.toml --out out");
    sandbox.write("out/results.zip", "mine");
    let before = sandbox.files(".");
    for (folder, words) in [("shard", "no results"), ("nowhere", "no results"), ("out", "the results need this name")] {
        assert!(sandbox.refusal(&format!("export {folder}")).contains(words), "{folder}");
    }
    assert_same(&sandbox.files("."), &before, "after the refusals");
    std::fs::remove_file(sandbox.path("out/results.zip")).unwrap();
    sandbox.write("out/scores.csv", "scenario;side\nduel;Gengar\n");
    assert!(sandbox.warnings("export out").contains("scores.csv:1: this table is no longer"));
}

#[test]
fn a_long_slate_is_posted_in_parts_and_no_escape_reaches_its_tables() {
    let item =
        |decay| format!("[[item]]\nid = 'd{decay}'\ntitle = \"\\u001b[31mRed\"\nyes = {{ sleep.decay = {decay} }}\n");
    let slate =
        format!("rules = 'tcod'\nplay = 'quick'\nroster = 'sets.csv'\n{}", String::from_iter((10..45).map(item)));
    let sandbox = Sandbox::with(&[ROSTER_FILES[0], ("slate.toml", &slate)]);
    sandbox.output("vote slate.toml --battles 20 --out out");
    let files = sandbox.files("out");
    assert!(files.iter().all(|(name, bytes)| !bytes.contains(&0x1b) || panic!("{name}")));
    for ending in [".bbcode", ".md"] {
        let posts =
            files.iter().filter(|(name, _)| name.ends_with(ending)).map(|(_, bytes)| String::from_utf8_lossy(bytes));
        let lengths: Vec<usize> = posts.map(|post| post.chars().count()).collect();
        assert!(lengths.len() > 1 && lengths.iter().all(|&length| length <= 10_000), "{lengths:?}");
    }
    assert!(files["forum-2.bbcode"].starts_with(b"[i]Post 2 of "));
}

#[test]
fn a_roster_in_the_place_of_a_scenario_is_told_how_to_be_used() {
    let sandbox = Sandbox::with(&ROSTER_FILES);
    for command in ["run", "vote", "exact"] {
        let said = sandbox.refusal(&format!("{command} sets.csv"));
        assert!(
            said.contains("`asbsim rank sets.csv --rules tcod`") && said.contains("roster = \"sets.csv\""),
            "{said}"
        );
    }
    sandbox.output("rank sets.csv --rules tcod --play quick --battles 10");
}
