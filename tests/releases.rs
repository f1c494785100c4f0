//! What an earlier release stored, opened by the real binary.

mod support;

use std::path::Path;

use serde_json::Value;
use support::{DUEL, Desk, assert_same, replace_in};

/// These folders were written once, by the release that brought in their format. Never remake them.
fn fixtures() -> Desk {
    let desk = Desk::with(&[]);
    desk.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saved-1"), ".");
    desk
}

fn warnings(desk: &Desk, command: &str) -> String {
    String::from_utf8_lossy(&desk.run(command).success().get_output().stderr).into_owned()
}

#[test]
fn shards_of_format_1_still_merge() {
    let desk = fixtures();
    for (job, file) in [
        ("run", "win_rates.csv"),
        ("run", "statuses.csv"),
        ("vote", "vote_matchups.csv"),
        ("vote", "vote_measures.csv"),
        ("vote", "vote_sensitivity.csv"),
        ("settled", "vote_matchups.csv"),
        ("settled", "vote_measures.csv"),
        ("settled", "vote_sensitivity.csv"),
        ("sweep", "sweep.csv"),
    ] {
        desk.output(&format!("merge {job}-shards --out out"));
        let (found, expected) = (desk.rows(&format!("out/{file}")), desk.rows(&format!("expected/{file}")));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            assert!(expected.iter().all(|(column, cell)| found[column] == *cell), "{found:?} is not {expected:?}");
        }
    }
}

#[test]
fn partials_of_format_1_still_resume() {
    let desk = fixtures();
    for (job, input, file) in [("run", "duel.toml", "lengths.csv"), ("vote", "slate.toml", "vote_matchups.csv")] {
        let command = format!("{job} {input} --battles 200000");
        assert!(!warnings(&desk, &format!("{command} --resume --out {job}-stopped")).contains("nothing to resume"));
        desk.output(&format!("{command} --out out"));
        assert_eq!(desk.rows(&format!("{job}-stopped/{file}")), desk.rows(&format!("out/{file}")));
    }
}

#[test]
fn results_of_format_1_still_replay() {
    let desk = fixtures();
    for row in desk.rows("run-results/battles.csv") {
        let story = desk.output(&format!("replay run-results --battle {}", row["battle"]));
        let ending = story.rsplit("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(ending.contains(&format!("{} wins", row["winner"])), "{ending}");
        assert!(ending.contains(&format!("after {} actions", row["actions"])), "{ending}");
    }
}

/// Plays two shards with a changed value, and stores them as if that had been tcod's own in release 0.0.1.
fn shards_of_another_tcod(desk: &Desk, command: &str, change: impl Fn(&mut Value)) {
    for number in 1..=2 {
        desk.output(&format!("{command} --set crit.bonus_cap=2 --shard {number}/2 --out shards/{number}"));
        desk.rewrite(&format!("shards/{number}"), "job.json", |job| {
            job["plan"]["request"]["set"] = serde_json::json!([]);
            job["played_by"]["version"] = "0.0.1".into();
            let tcod = &mut job["plan"]["archive"]["built_in_rules"]["tcod"];
            replace_in(tcod, "crit.bonus_cap.stated = 7", "crit.bonus_cap.assumed = 2");
            change(job);
        });
    }
}

fn csv_files(desk: &Desk, folder: &str) -> std::collections::BTreeMap<String, Vec<u8>> {
    desk.files(folder).into_iter().filter(|(name, _)| name.ends_with(".csv")).collect()
}

#[test]
fn shards_merge_and_replay_under_the_built_in_rules_that_they_were_played_under() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'a'\nyes = { crit.bonus_cap = 7 }";
    let desk = Desk::with(&[("duel.toml", DUEL), ("slate.toml", slate)]);
    for (command, replay) in [
        ("run sleep-decay --battles 1500", ""),
        ("vote slate.toml --battles 1500", ""),
        ("sweep duel.toml --vary sleep.decay=0,30", " --set sleep.decay=30"),
    ] {
        shards_of_another_tcod(&desk, command, |_| ());
        let change = "`crit.bonus_cap` was 2 and is now 7";
        assert!(warnings(&desk, "merge shards --out out").contains(change), "{command}");
        desk.output(&format!("{command} --set crit.bonus_cap=2 --out whole"));
        assert_same(&csv_files(&desk, "out"), &csv_files(&desk, "whole"), command);

        let manifest = desk.json("out/manifest.json");
        assert_eq!(
            manifest["rules"]["values"]["crit.bonus_cap"],
            serde_json::json!({ "value": 2, "origin": "assumed" })
        );
        assert_eq!(manifest["played_by"], "0.0.1");
        let page = std::fs::read_to_string(desk.path("out/report.html")).unwrap();
        assert!(page.contains("was 2 and is now 7") && page.contains("With asbsim 0.0.1 and"), "{command}");

        let stories = |folder| [1, 2, 3, 4].map(|it| desk.output(&format!("replay {folder} --battle {it}{replay}")));
        assert_eq!(stories("out"), stories("whole"), "{command}");
        assert!(warnings(&desk, &format!("replay out --battle 1{replay}")).contains("asbsim 0.0.1 played"));
    }
}

#[test]
fn shards_merge_with_the_built_in_files_that_they_were_played_with() {
    let desk = Desk::with(&[]);
    desk.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/rosters"), "rosters");
    desk.write("rosters/forty.csv", "species,moves\nMew,Pound\nMuk,Sludge\nOnix,Slam");
    std::fs::rename(desk.path("rosters/round-robin.toml"), desk.path("rosters/retired.toml")).unwrap();
    desk.output("run rosters/retired.toml --battles 30 --out whole");
    desk.output("run rosters/retired.toml --battles 30 --shard 1/1 --out shard");
    desk.rewrite("shard", "job.json", |job| {
        let text = job.to_string().replace("\"rosters/retired.toml\":", "\"built-in rosters/retired.toml\":");
        *job = text
            .replace("\"name\":\"rosters", "\"name\":\"built-in rosters")
            .replace("\"disk\"", "\"built_in\"")
            .parse()
            .unwrap();
        job["plan"]["request"]["input"] = "retired".into();
    });
    std::fs::remove_dir_all(desk.path("rosters")).unwrap();
    let said = warnings(&desk, "merge shard --out out");
    assert!(
        ["retired.toml", "forty.csv"]
            .iter()
            .all(|it| said.contains(&format!("{it}: these battles were played with another text"))),
        "{said}"
    );
    assert_same(&csv_files(&desk, "out"), &csv_files(&desk, "whole"), "a retired built-in");
    assert!(desk.output("replay out --battle 1 --matchup Mew_vs_Onix").contains("Onix uses Slam"));
}

#[test]
fn a_key_that_came_in_after_the_shards_takes_its_default_and_is_no_assumption_to_try() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'a'\nyes = { sleep.decay = 40 }";
    let (desk, key) = (Desk::with(&[("duel.toml", DUEL), ("slate.toml", slate)]), "battle.max_rounds");
    desk.output("vote slate.toml --battles 10 --sensitivity --out whole");
    desk.output("vote slate.toml --battles 10 --sensitivity --shard 1/1 --out shard");
    desk.rewrite("shard", "job.json", |job| {
        replace_in(&mut job["plan"]["archive"]["built_in_rules"]["tcod"], &format!("\n{key}."), "\n# ");
    });
    desk.rewrite("shard", "counts.json", |it| {
        it["trials"].as_object_mut().unwrap().retain(|name, _| !name.starts_with(key))
    });
    desk.run("merge shard --out out").success().stderr("");
    assert_eq!(desk.json("out/manifest.json")["rules"]["values"][key]["value"], 100);
    let (lost, kept): (Vec<_>, Vec<_>) =
        desk.rows("whole/vote_sensitivity.csv").into_iter().partition(|row| row["key"] == key);
    assert!(!lost.is_empty());
    assert_eq!(desk.rows("out/vote_sensitivity.csv"), kept);
}

#[test]
fn shards_of_other_dice_merge_but_do_not_replay() {
    let desk = Desk::with(&[("duel.toml", DUEL)]);
    shards_of_another_tcod(&desk, "run duel.toml", |job| job["played_by"]["dice_layout"] = 0.into());
    assert!(warnings(&desk, "merge shards --out out").contains("dice layout 0"));
    assert!(desk.refusal("replay out --battle 1").contains("would tell another battle"));
}

#[test]
fn shards_with_a_rule_of_a_later_release_are_refused() {
    let desk = Desk::with(&[("duel.toml", DUEL)]);
    shards_of_another_tcod(&desk, "run duel.toml", |job| {
        replace_in(
            &mut job["plan"]["archive"]["built_in_rules"]["tcod"],
            "\nsleep.decay",
            "\nsleep.snoring = 1\nsleep.decay",
        );
    });
    assert!(desk.refusal("merge shards --out out").contains("sleep.snoring"));
}
