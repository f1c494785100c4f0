//! The real binary opens what an earlier release stored.

use std::path::Path;

use serde_json::Value;

use crate::support::{DUEL, Sandbox, assert_same, replace_in};

/// These folders were written once, by the release that brought in their format. Never remake them.
fn fixtures() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saved-1"), ".");
    sandbox
}

#[test]
fn shards_of_format_1_still_merge() {
    let sandbox = fixtures();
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
        sandbox.output(&format!("merge {job}-shards --out out"));
        let (found, expected) = (sandbox.rows(&format!("out/{file}")), sandbox.rows(&format!("expected/{file}")));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            assert!(expected.iter().all(|(column, cell)| found[column] == *cell), "{found:?} is not {expected:?}");
        }
    }
}

#[test]
fn partials_of_format_1_still_resume() {
    let sandbox = fixtures();
    for (job, input, file) in [("run", "duel.toml", "lengths.csv"), ("vote", "slate.toml", "vote_matchups.csv")] {
        let command = format!("{job} {input} --battles 200000");
        assert!(!sandbox.warnings(&format!("{command} --resume --out {job}-stopped")).contains("nothing to resume"));
        sandbox.output(&format!("{command} --out out"));
        assert_eq!(sandbox.rows(&format!("{job}-stopped/{file}")), sandbox.rows(&format!("out/{file}")));
    }
}

#[test]
fn results_of_format_1_still_replay() {
    let sandbox = fixtures();
    for row in sandbox.rows("run-results/battles.csv") {
        let story = sandbox.output(&format!("replay run-results --battle {}", row["battle"]));
        let ending = story.rsplit("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(ending.contains(&format!("{} wins", row["winner"])), "{ending}");
        assert!(ending.contains(&format!("after {} actions", row["actions"])), "{ending}");
    }
}

/// Plays two shards with a changed value, and stores them as if that had been tcod's own in release 0.0.1.
fn shards_of_another_tcod(sandbox: &Sandbox, command: &str, change: impl Fn(&mut Value)) {
    for number in 1..=2 {
        sandbox.output(&format!("{command} --set crit.bonus_cap=2 --shard {number}/2 --out shards/{number}"));
        sandbox.rewrite(&format!("shards/{number}"), "job.json", |job| {
            job["plan"]["request"]["set"] = serde_json::json!([]);
            job["played_by"]["version"] = "0.0.1".into();
            let tcod = &mut job["plan"]["archive"]["built_in_rules"]["tcod"];
            replace_in(tcod, "crit.bonus_cap.stated = 7", "crit.bonus_cap.assumed = 2");
            change(job);
        });
    }
}

fn csv_files(sandbox: &Sandbox, folder: &str) -> std::collections::BTreeMap<String, Vec<u8>> {
    sandbox.files(folder).into_iter().filter(|(name, _)| name.ends_with(".csv")).collect()
}

#[test]
fn shards_merge_and_replay_under_the_built_in_rules_that_they_were_played_under() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'a'\nyes = { crit.bonus_cap = 7 }";
    let sandbox = Sandbox::with(&[("duel.toml", DUEL), ("slate.toml", slate)]);
    for (command, replay) in [
        ("run sleep-decay --battles 1500", ""),
        ("vote slate.toml --battles 1500", ""),
        ("sweep duel.toml --vary sleep.decay=0,30", " --set sleep.decay=30"),
    ] {
        shards_of_another_tcod(&sandbox, command, |_| ());
        let change = "`crit.bonus_cap` was 2 and is now 7";
        assert!(sandbox.warnings("merge shards --out out").contains(change), "{command}");
        sandbox.output(&format!("{command} --set crit.bonus_cap=2 --out whole"));
        assert_same(&csv_files(&sandbox, "out"), &csv_files(&sandbox, "whole"), command);

        let manifest = sandbox.json("out/manifest.json");
        assert_eq!(
            manifest["rules"]["values"]["crit.bonus_cap"],
            serde_json::json!({ "value": 2, "origin": "assumed" })
        );
        assert_eq!(manifest["played_by"], "0.0.1");
        let page = std::fs::read_to_string(sandbox.path("out/report.html")).unwrap();
        assert!(page.contains("was 2 and is now 7") && page.contains("With asbsim 0.0.1 and"), "{command}");

        let stories = |folder| [1, 2, 3, 4].map(|it| sandbox.output(&format!("replay {folder} --battle {it}{replay}")));
        assert_eq!(stories("out"), stories("whole"), "{command}");
        assert!(sandbox.warnings(&format!("replay out --battle 1{replay}")).contains("asbsim 0.0.1 played"));
    }
}

#[test]
fn shards_merge_with_the_built_in_files_that_they_were_played_with() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/rosters"), "rosters");
    sandbox.write("rosters/forty.csv", "species,moves\nMew,Pound\nMuk,Sludge\nOnix,Slam");
    std::fs::rename(sandbox.path("rosters/round-robin.toml"), sandbox.path("rosters/retired.toml")).unwrap();
    sandbox.output("run rosters/retired.toml --battles 30 --play quick --out whole");
    sandbox.output("run rosters/retired.toml --battles 30 --play quick --shard 1/1 --out shard");
    sandbox.rewrite("shard", "job.json", |job| {
        let text = job.to_string().replace("\"rosters/retired.toml\":", "\"built-in rosters/retired.toml\":");
        *job = text
            .replace("\"name\":\"rosters", "\"name\":\"built-in rosters")
            .replace("\"disk\"", "\"built_in\"")
            .parse()
            .unwrap();
        job["plan"]["request"]["input"] = "retired".into();
    });
    std::fs::remove_dir_all(sandbox.path("rosters")).unwrap();
    let said = sandbox.warnings("merge shard --out out");
    assert!(
        ["retired.toml", "forty.csv"]
            .iter()
            .all(|it| said.contains(&format!("{it}: these battles were played with another text"))),
        "{said}"
    );
    assert_same(&csv_files(&sandbox, "out"), &csv_files(&sandbox, "whole"), "a retired built-in");
    assert!(sandbox.output("replay out --battle 1 --matchup Mew_vs_Onix").contains("Onix uses Slam"));
}

#[test]
fn a_key_that_came_in_after_the_shards_takes_its_default_and_is_no_assumption_to_try() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'a'\nyes = { sleep.decay = 40 }";
    let (sandbox, key) = (Sandbox::with(&[("duel.toml", DUEL), ("slate.toml", slate)]), "battle.max_rounds");
    sandbox.output("vote slate.toml --battles 10 --sensitivity --out whole");
    sandbox.output("vote slate.toml --battles 10 --sensitivity --shard 1/1 --out shard");
    sandbox.rewrite("shard", "job.json", |job| {
        replace_in(&mut job["plan"]["archive"]["built_in_rules"]["tcod"], &format!("\n{key}."), "\n# ");
    });
    sandbox.rewrite("shard", "counts.json", |it| {
        it["trials"].as_object_mut().unwrap().retain(|name, _| !name.starts_with(key))
    });
    sandbox.run("merge shard --out out").success().stderr("");
    assert_eq!(sandbox.json("out/manifest.json")["rules"]["values"][key]["value"], 100);
    let (lost, kept): (Vec<_>, Vec<_>) =
        sandbox.rows("whole/vote_sensitivity.csv").into_iter().partition(|row| row["key"] == key);
    assert!(!lost.is_empty());
    assert_eq!(sandbox.rows("out/vote_sensitivity.csv"), kept);
}

#[test]
fn shards_of_other_dice_merge_but_do_not_replay() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    shards_of_another_tcod(&sandbox, "run duel.toml", |job| job["played_by"]["dice_layout"] = 0.into());
    assert!(sandbox.warnings("merge shards --out out").contains("dice layout 0"));
    assert!(sandbox.refusal("replay out --battle 1").contains("would tell another battle"));
}

#[test]
fn shards_with_a_rule_of_a_later_release_are_refused() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    shards_of_another_tcod(&sandbox, "run duel.toml", |job| {
        replace_in(
            &mut job["plan"]["archive"]["built_in_rules"]["tcod"],
            "\nsleep.decay",
            "\nsleep.snoring = 1\nsleep.decay",
        );
    });
    assert!(sandbox.refusal("merge shards --out out").contains("sleep.snoring"));
}

#[test]
fn merge_tells_builds_of_one_version_apart_by_what_they_play() {
    let race = "rules = 'tcod'\na = { species = 'Mew', moves = ['Pound'] }\nb = { species = 'Muk', moves = ['Pound'] }";
    let sandbox = Sandbox::with(&[("race.toml", race)]);
    for number in 1..=2 {
        sandbox.output(&format!("run race.toml --battles 10 --shard {number}/2 --out shards/{number}"));
    }
    assert_eq!(sandbox.warnings("merge shards --out out"), "");
    let search_otherwise = |shard| sandbox.rewrite(shard, "job.json", |job| job["signature"]["searched"] = 7.into());
    search_otherwise("shards/1");
    assert!(sandbox.refusal("merge shards --out out").contains("the build of asbsim"));
    search_otherwise("shards/2");
    assert!(sandbox.warnings("merge shards --out out").contains("this build plays some of them otherwise"));
}

#[test]
fn a_finished_shard_of_format_1_is_kept_and_merges_with_one_of_this_release() {
    let sandbox = fixtures();
    let manifest = sandbox.json("run-shards/1/manifest.json");
    for input in manifest["inputs"].as_array().unwrap() {
        sandbox.write(input["name"].as_str().unwrap(), input["text"].as_str().unwrap());
    }
    let command = manifest["repeat"].as_str().unwrap().replace("asbsim ", "");
    assert!(sandbox.output(&format!("{command} --shard 1/2 --out run-shards/1 --resume")).contains("finished already"));
    sandbox.output(&format!("{command} --shard 2/2 --out run-shards/2 --play quick"));
    sandbox.output("merge run-shards --out out");
    assert_eq!(sandbox.rows("out/win_rates.csv")[0]["a_wins"], sandbox.rows("expected/win_rates.csv")[0]["a_wins"]);
}
