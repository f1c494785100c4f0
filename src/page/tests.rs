//! These tests talk to the engine as the page does, in JSON. `web/tests` has those that need a browser.

use serde_json::{Value, json};

use super::cells::{Allowed, OF_MOVES, OF_SPECIES};
use super::draft::Draft;
use super::setup::{Setup, Upload};
use super::{Engine, link};
use crate::files::Cancel;
use crate::run::RunControl;

const THREE: &str =
    "species,moves\nJynx,Lovely Kiss/Ice Beam\nGyarados,Waterfall/Bounce\nMachamp,Cross Chop/Stone Edge";

fn ask(engine: &mut Engine, request: Value) -> Value {
    let mut answer: Value = serde_json::from_str(&engine.ask(&request.to_string())).unwrap();
    assert!(answer["refusal"].is_null(), "{answer}");
    answer["reply"].take()
}

fn desk(request: Value) -> Value {
    ask(&mut Engine::default(), request)
}

/// Returns the example on three pasted sets under quick play, with some fields changed.
fn example(changes: Value) -> Value {
    let mut setup = json!(Setup::example());
    (setup["roster"]["source"], setup["roster"]["paste"], setup["play"]) =
        (json!("paste"), json!(THREE), json!("quick"));
    changes.as_object().unwrap().iter().for_each(|(key, value)| setup[key] = value.clone());
    setup
}

fn proposing(changes: &[(&str, &str)]) -> Value {
    let changes: Value = changes.iter().map(|(key, value)| json!({ "key": key, "value": value })).collect();
    example(json!({ "proposals": [{ "id": "", "title": "", "changes": changes }] }))
}

fn check(setup: &Value) -> Value {
    desk(json!({ "ask": "check", "setup": setup, "workers": 2 }))
}

fn begun(setup: &Value) -> Engine {
    let mut engine = Engine::default();
    ask(&mut engine, json!({ "ask": "begin", "setup": setup }));
    engine
}

/// Plays a pass on two players, the last piece of each stage first, and no more than so many pieces.
fn play(keeper: &mut Engine, setup: &Value, pass: &str, most: usize) -> usize {
    let (mut players, mut played) = ([begun(setup), begun(setup)], 0);
    loop {
        let due = ask(keeper, json!({ "ask": "due", "pass": pass }));
        let Some(due) = due.as_array().filter(|due| !due.is_empty() && played < most) else { return played };
        for piece in due.iter().rev().take(most - played) {
            let piece = ask(&mut players[played % 2], json!({ "ask": "play", "pass": pass, "piece": piece["piece"] }));
            ask(keeper, json!({ "ask": "add", "pieces": [piece] }));
            played += 1;
        }
    }
}

fn report(keeper: &mut Engine) -> Value {
    ask(keeper, json!({ "ask": "report" }))
}

fn unbroken_page(setup: &Value) -> String {
    let setup: Setup = serde_json::from_value(setup.clone()).unwrap();
    let mut job = Draft::of(&setup).job().unwrap();
    assert!(job.advance(RunControl::uninterrupted(&()), None).unwrap());
    crate::report::document::fragment(&job.results(Cancel::NEVER).unwrap().document().page)
}

#[test]
fn every_task_gives_in_pieces_what_it_gives_unbroken() {
    let tasks = [("vote", ""), ("duel", ""), ("duel", "20000"), ("sweep", "9000"), ("rank", ""), ("tune", "300")];
    for (task, battles) in tasks {
        let setup = example(json!({ "task": task, "battles": battles }));
        let mut keeper = begun(&setup);
        assert!(play(&mut keeper, &setup, "full", usize::MAX) >= 3, "{task}");
        let report = report(&mut keeper);
        assert!(report["provisional"].is_null() && report["html"] == unbroken_page(&setup), "{task}");
    }
}

#[test]
fn a_provisional_answer_sharpens_and_leaves_no_trace_in_the_final_one() {
    let setup = example(json!({ "task": "duel", "battles": "20000000" }));
    let mut keeper = begun(&setup);
    assert!(report(&mut keeper).is_null());
    play(&mut keeper, &setup, "look", usize::MAX);
    assert!(report(&mut keeper)["facts"].as_str().unwrap().starts_with("1,024 battles"));
    play(&mut keeper, &setup, "full", 2);
    let second = report(&mut keeper);
    assert!(second["provisional"].is_string() && second["posts"].is_null(), "{}", second["facts"]);
    assert!(keeper.ask(r#"{"ask":"bundle","seconds":1,"finished_unix":1,"workers":1}"#).contains("not finished"));

    let mut setup = example(json!({ "play": "strong", "battles": "200", "margin": "5" }));
    setup["roster"]["paste"] = json!(format!("{THREE}\nOnix,Slam"));
    let mut keeper = begun(&setup);
    play(&mut keeper, &setup, "look", usize::MAX);
    play(&mut keeper, &setup, "full", 2);
    assert!(report(&mut keeper)["provisional"].as_str().unwrap().starts_with("4 of 6 matchups"));
    let due = ask(&mut keeper, json!({ "ask": "due", "pass": "full" }));
    assert_eq!(due.as_array().unwrap().len(), 4, "the stand-ins are not kept");
}

#[test]
fn a_piece_is_never_counted_twice() {
    let setup = example(json!({}));
    let mut keeper = begun(&setup);
    let due = ask(&mut keeper, json!({ "ask": "due", "pass": "full" }));
    let piece = ask(&mut keeper, json!({ "ask": "play", "pass": "full", "piece": due[0]["piece"] }));
    assert!(keeper.ask(&json!({ "ask": "add", "pieces": [piece, piece] }).to_string()).contains("refusal"));
}

#[test]
fn a_verdict_leads_to_a_battle_whose_winner_changes() {
    let setup = proposing(&[("species.Gyarados.max_health", "60")]);
    let mut keeper = begun(&setup);
    play(&mut keeper, &setup, "full", usize::MAX);
    report(&mut keeper);
    let sides = ask(&mut keeper, json!({ "ask": "explore", "item": 0 }));
    assert_eq!(sides["rows"][2][0], "Gyarados");
    let matchups = ask(&mut keeper, json!({ "ask": "explore", "item": 0, "side": "Gyarados" }));
    assert!(matchups["rows"][0][0].as_str().unwrap().starts_with("Gyarados vs"));
    let battle = &matchups["battles"][0];
    let told = ask(
        &mut keeper,
        json!({ "ask": "battle", "address": battle["address"], "number": battle["first"].to_string() }),
    );
    let result = |story: usize| {
        let lines = told["rows"].as_array().unwrap().iter().flat_map(|row| row[story].as_array().unwrap());
        lines.filter(|line| line["style"] == "result").map(|line| line["text"].to_string()).collect::<String>()
    };
    assert!(told["parting"].is_u64() && result(0).contains("Gyarados wins") && !result(1).contains("Gyarados wins"));
}

#[test]
fn a_mistake_is_put_beside_its_field() {
    let axis = |to: &str| json!([{ "key": "sleep.decay", "from": "5", "to": to, "step": "", "list": "" }]);
    let mut misspelt = example(json!({ "task": "duel" }));
    misspelt["duel"][1]["moves"][0] = json!("Body Slamm");
    let mut pasted = example(json!({}));
    pasted["roster"]["paste"] = json!(THREE.replace("Jynx", "Jinx"));
    let broken = [json!(Upload::new("ours.toml", b"extends = 'cap'\nsleep.decoy = 1"))];
    for (setup, field, words) in [
        (proposing(&[("crit.multi_hit", "per-hit"), ("move.Surf.power", "1000")]), json!({ "change": [0, 1] }), "999"),
        (proposing(&[("move.Surf.power", " ")]), json!({ "change": [0, 0] }), "Give the new value."),
        (proposing(&[("ban.moves", "Surf"), ("ban.moves", "Smurf")]), json!({ "change": [0, 1] }), "`Surf`?"),
        (proposing(&[("move.Surf.power", "1\nrules = 'tcod'")]), json!({ "change": [0, 0] }), ""),
        (proposing(&[("a = 1\n[[item]]\nid", "1")]), json!({ "change": [0, 0] }), "rule key"),
        (proposing(&[]), json!({ "proposal": 0 }), "Find something"),
        (example(json!({ "margin": "99" })), json!("margin"), "0.01 to 50"),
        (example(json!({ "task": "sweep", "league": "tcod", "sweep": axis("1") })), json!({ "axis": 0 }), "upward"),
        (example(json!({ "task": "rank", "opponents": "3" })), json!("opponents"), "even number"),
        (example(json!({ "task": "duel", "battles": "1e12" })), json!("job"), "too long for the page"),
        (example(json!({ "league": "ours.toml", "files": broken })), json!("league"), "ours.toml, line 2"),
        (example(json!({ "texts": { "vote": "rules = 'cap'\n[[item" } })), json!("text"), "Line 2"),
        (misspelt, json!({ "set": 1 }), "`Body Slam`?"),
        (pasted, json!("roster"), "Line 2"),
    ] {
        let checked = check(&setup);
        let mistake = &checked["mistakes"][0];
        assert!(mistake["field"] == field && mistake["text"].as_str().unwrap().contains(words), "{field}: {mistake}");
        assert!(checked["size"].is_null());
    }
}

#[test]
fn an_edited_slate_fills_in_the_form_unless_the_form_would_lose_some_of_it() {
    let setup = proposing(&[("move.\"Giga Drain\".energy", "3 + bap"), ("ban.moves", "Surf"), ("ban.moves", "Bounce")]);
    let text = check(&setup)["text"].as_str().unwrap().to_owned();
    let edited = |text: String| desk(json!({ "ask": "edit", "setup": example(json!({})), "text": text }));
    let same = edited(text.clone());
    assert_eq!((&same["proposals"], &same["texts"]), (&setup["proposals"], &json!({})));
    for richer in [format!("# A comment\n{text}"), format!("{text}no.crit.multi_hit = 'per-hit'\n")] {
        let kept = edited(richer.clone());
        assert!(kept["texts"]["vote"] == richer && check(&kept)["size"].is_object(), "{kept}");
    }
    let duel = example(json!({ "task": "duel" }));
    let text = check(&duel)["text"].as_str().unwrap().replace("Jynx", "Abra").replacen("ability = \"own\", ", "", 1);
    let read = desk(json!({ "ask": "edit", "setup": duel, "text": text }));
    assert_eq!(
        [&read["duel"][0]["species"], &read["duel"][0]["ability"], &read["duel"][1]["ability"]],
        ["Abra", "none", ""]
    );
}

#[test]
fn a_blank_title_follows_the_change_and_a_title_changes_no_battle() {
    let mut setup = proposing(&[("species.Gyarados.max_health", "60"), ("ban.moves", "Bounce")]);
    let mut keeper = begun(&setup);
    play(&mut keeper, &setup, "full", usize::MAX);
    assert_eq!(report(&mut keeper)["title"], "Gyarados: health 60 and Bounce banned");
    let before = check(&setup)["fingerprint"].take();
    setup["proposals"][0]["title"] = json!("Ours");
    let after = check(&setup)["fingerprint"].take();
    assert!(before["battles"] == after["battles"] && before["whole"] != after["whole"]);
}

#[test]
fn a_search_finds_plain_names_and_says_what_each_value_is() {
    let first = |words: &str| {
        desk(json!({ "ask": "find", "setup": example(json!({ "league": "tcod" })), "words": words }))[0].clone()
    };
    let decay = &first("sleep decay")["values"][0];
    assert_eq!([&decay["key"], &decay["present"], &decay["origin"]], ["sleep.decay", "5", "the league's text"]);
    let giga_drain = first("giga drain");
    assert_eq!((&giga_drain["ban"], &giga_drain["kind"]), (&json!("ban.moves"), &json!("move")));
    let power = giga_drain["values"].as_array().unwrap().iter().find(|it| it["aspect"] == "Power").unwrap();
    assert_eq!([&power["key"], &power["present"]], ["move.\"Giga Drain\".power", "75"]);
    for (words, name) in [("Critical hits", "Crit: "), ("paralyzed", "Paralysis: "), ("gyrados", "Gyarados")] {
        assert!(first(words)["name"].as_str().unwrap().starts_with(name), "{words}: {}", first(words));
    }
    assert!(first("zzzz").is_null());
}

#[test]
fn every_value_on_offer_takes_its_present_setting() {
    for league in ["tcod", "refcalc", "cap", "d20"] {
        let (mut engine, setup) = (Engine::default(), example(json!({ "league": league })));
        for words in ["Giga Drain", "Gyarados", "Life Orb", "Guts", "arena damage", "crit multi", "crit domains"] {
            let found = ask(&mut engine, json!({ "ask": "find", "setup": setup, "words": words }));
            for value in found[0]["values"].as_array().into_iter().flatten().filter(|it| it["present"] != "none") {
                let [key, present] = ["key", "present"].map(|it| value[it].as_str().unwrap());
                let mut setup = proposing(&[(key, present.trim_end_matches('%'))]);
                setup["league"] = json!(league);
                let checked = ask(&mut engine, json!({ "ask": "check", "setup": setup, "workers": 1 }));
                assert!(
                    checked["mistakes"] == json!([]) && checked["values"][key] == *value,
                    "{league} {key}: {}",
                    checked["mistakes"]
                );
            }
        }
    }
}

#[test]
fn the_stated_range_of_a_cell_is_the_one_that_is_read() {
    let cells =
        OF_MOVES.map(|cell| ("move.Surf", cell)).into_iter().chain(OF_SPECIES.map(|cell| ("species.Mew", cell)));
    for (entry, (_, column, allowed, _)) in cells {
        let Allowed::Whole(low, high) = allowed else { continue };
        // A bare 1 could be 100%, and is refused for that.
        let (key, sign) = (format!("{entry}.{column}"), if column == "accuracy" { "%" } else { "" });
        let is_read = |value: i32| check(&proposing(&[(&key, &format!("{value}{sign}"))]))["size"].is_object();
        assert_eq!([low - 1, low.max(1), high, high + 1].map(is_read), [false, true, true, false], "{column}");
    }
}

#[test]
fn a_link_holds_the_whole_set_up_and_a_bad_one_is_refused() {
    let mut setup = Setup { files: vec![Upload::new("ours.toml", b"extends = 'cap'")], ..Setup::example() };
    let packed = link::of(&setup).unwrap();
    assert_eq!(link::open(&packed).unwrap(), setup);
    assert!((0..packed.len()).step_by(7).all(|end| link::open(&packed[..end]).is_err()));
    let refusal = |setup: &Setup| link::open(&link::of(setup).unwrap()).unwrap_err().to_string();
    assert!(refusal(&Setup { format: 2, ..setup.clone() }).contains("later version"));
    assert!(refusal(&Setup { files: vec![Upload::new("../x", b"")], ..setup.clone() }).contains("name"));
    assert!(refusal(&Setup { proposals: vec![Default::default(); 5000], ..setup.clone() }).contains("over 1000"));
    let noise: Vec<u8> = (0..9000_u64).map(|it| crate::battle::mix(it) as u8).collect();
    setup.files.push(Upload::new("large.xlsx", &noise));
    assert_eq!(link::of(&setup), None);
}

/// The fixtures are never remade.
#[test]
fn a_link_and_stored_work_of_format_1_still_open() {
    let linked = link::open(include_str!("../../tests/fixtures/page-1/link.txt").trim()).unwrap();
    assert_eq!((&*linked.proposals[0].changes[0].value, &*linked.roster.file), ("90", "twelve.csv"));
    let stored: Value = serde_json::from_str(include_str!("../../tests/fixtures/page-1/job.json")).unwrap();
    let mut keeper = begun(&desk(json!({ "ask": "open", "text": stored["setup"] })));
    ask(&mut keeper, json!({ "ask": "add", "pieces": stored["pieces"] }));
    assert_eq!(ask(&mut keeper, json!({ "ask": "due", "pass": "full" })), json!([]));
    assert_eq!(report(&mut keeper)["answer"], stored["answer"]);
}

#[test]
fn a_dropped_file_becomes_what_it_is() {
    let dropped = |zone: &str, files: &[(&str, &str)]| {
        let files: Vec<Upload> = files.iter().map(|(name, text)| Upload::new(name, text.as_bytes())).collect();
        let adopted = desk(json!({ "ask": "adopt", "setup": example(json!({})), "files": files, "zone": zone }));
        assert_eq!(check(&adopted["setup"])["mistakes"], json!([]), "{zone}");
        adopted
    };
    let rules = [("base.toml", "extends = 'cap'"), ("ours.toml", "extends = 'base.toml'")];
    assert_eq!(dropped("league", &rules)["setup"]["league"], "ours.toml");
    assert_eq!(dropped("roster", &[("sets.csv", THREE)])["setup"]["roster"]["file"], "sets.csv");
    assert_eq!(dropped("league", &[("sets.csv", THREE)])["setup"]["roster"]["file"], "sets.csv");
    let slate = "rules = 'tcod'\nroster = 'forty.csv'\n[[item]]\nid = 'a'\nyes = { sleep.decay = 10 }";
    assert_eq!(
        dropped("league", &[("march.toml", slate)])["setup"]["proposals"][0]["changes"][0]["key"],
        "sleep.decay"
    );
    let imported = dropped("league", &[("moves.csv", "Move,BAP,Energy\nSurf,11,9\nCross Chop,12,8\nIce Beam,9,6")]);
    let surf = desk(json!({ "ask": "find", "setup": imported["setup"], "words": "surf" }));
    let bap = surf[0]["values"].as_array().unwrap().iter().find(|it| it["aspect"] == "BAP").unwrap();
    assert_eq!([&bap["present"], &bap["origin"]], ["11", "the league's tables"]);
}
