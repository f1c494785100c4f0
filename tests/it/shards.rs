//! These tests run `--shard` and `asbsim merge`, through the real binary.

use crate::support::{DUEL, ROSTER_FILES, Sandbox, assert_same, replace_in};

fn sandbox() -> Sandbox {
    Sandbox::with(&[&ROSTER_FILES[..], &[("duel.toml", DUEL)]].concat())
}

/// Writes the folders `s1`, `s2` and so on, and returns their names, the last first.
fn shard(sandbox: &Sandbox, command: &str, of: usize) -> String {
    let play = |number| {
        sandbox.output(&format!("{command} --shard {number}/{of} --out s{number}"));
        format!("s{number}")
    };
    (1..=of).rev().map(play).collect::<Vec<_>>().join(" ")
}

/// Merges where there is nothing but the shards, and returns the summary.
fn merge_elsewhere(sandbox: &Sandbox, shards: &str, command: &str) -> String {
    let elsewhere = Sandbox::with(&[]);
    shards.split(' ').for_each(|name| elsewhere.copy_in(&sandbox.path(name), name));
    let summary = elsewhere.output(&format!("merge {shards} --out out"));
    assert_same(&elsewhere.results("out"), &sandbox.results("out"), command);
    summary
}

/// Returns the shards' folders.
fn assert_merges_to_the_whole(sandbox: &Sandbox, command: &str, of: usize) -> String {
    let (summary, shards) = (sandbox.output(&format!("{command} --out out")), shard(sandbox, command, of));
    assert_eq!(merge_elsewhere(sandbox, &shards, command), summary, "{command}");
    shards
}

#[test]
fn the_shards_of_a_run_merge_to_its_bytes() {
    for (command, of) in [
        ("run duel.toml --battles 5000 --per-battle", 3),
        ("run duel.toml", 4),
        ("run duel.toml --seed 9 --set sleep.decay=10", 1),
        ("run league.toml --battles 2100 --per-battle", 4),
        ("run league.toml --battles 1100 --per-matchup", 2),
        ("run round-robin --battles 3 --play quick", 3),
        ("run combinations --battles 2049 --play quick", 3),
        ("run melee --battles 1030 --play quick", 2),
    ] {
        assert_merges_to_the_whole(&sandbox(), command, of);
    }
}

#[test]
fn the_shards_of_a_vote_or_a_sweep_merge_to_its_bytes() {
    let sandbox = sandbox();
    sandbox.write(
        "small.toml",
        "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'a'\nyes = { sleep.decay = 40 }",
    );
    for (command, of) in [
        ("vote slate.toml --battles 2100 --pair sleep,crits --seed 4", 3),
        ("vote slate.toml --battles 20 --adapt --item sleep", 2),
        ("vote slate.toml --battles 30 --sensitivity", 3),
        ("vote small.toml --battles 1100 --sensitivity", 2),
        ("vote small.toml --battles 10 --sensitivity", 2),
        ("sweep duel.toml --vary sleep.decay=0..30:10", 3),
        ("sweep league.toml --vary sleep.decay=0,30 --vary crit.multi_hit=once,per-hit --battles 1100", 2),
        ("sweep slate.toml --vary confusion.decay=5,20 --battles 1100", 3),
    ] {
        assert_merges_to_the_whole(&sandbox, command, of);
    }
}

#[test]
fn a_shard_carries_every_file_that_its_input_names_wherever_it_lay() {
    let setting = |sandbox: &Sandbox, inputs: &Sandbox| {
        let root = inputs.path("").display().to_string();
        let items = "[[item]]\nid = 'a'\nyes = { tables.moves = 'strong.csv' }\n\
                     [[item]]\nid = 'left-out'\nyes = { sleep.decay = 9 }\nscenarios = ['other.toml']";
        for place in [sandbox, inputs] {
            place.write("rules/ours.toml", "extends = 'tcod'\ntables.moves = 'overridden.csv'");
            place.write("rules/overridden.csv", "move,power\nSludge Bomb,10");
            place.write("slates/strong.csv", "move,power\nStone Edge,150");
            place.write("slates/other.toml", DUEL);
            place.write("duel.toml", DUEL.replace("\"tcod\"", "'cap'"));
            let head = format!("rules = '../rules/ours.toml'\nbattles = 50\nscenarios = ['{root}duel.toml']");
            place.write("slates/slate.toml", format!("{head}\n{items}"));
        }
        root
    };
    for command in [
        "vote slates/slate.toml --item a",
        "vote ROOT/slates/slate.toml --item a --set tables.moves=ROOT/rules/overridden.csv",
        "sweep ROOT/duel.toml --vary tables.moves=slates/strong.csv,rules/overridden.csv",
    ] {
        let (sandbox, inputs) = (Sandbox::with(&[]), Sandbox::with(&[]));
        let root = setting(&sandbox, &inputs);
        let shards = assert_merges_to_the_whole(&sandbox, &command.replace("ROOT/", &root), 2);
        drop(inputs);
        merge_elsewhere(&sandbox, &shards, command);
    }
}

#[test]
fn a_file_that_is_named_in_two_ways_is_still_one_file_in_a_merge() {
    let sandbox = sandbox();
    sandbox.write("sub/empty", "");
    let item = |id, path| format!("[[item]]\nid = '{id}'\nyes = {{ sleep.decay = {id} }}\nscenarios = ['{path}']\n");
    sandbox.write("two.toml", format!("rules = 'tcod'\n{}{}", item(9, "duel.toml"), item(20, "sub/../duel.toml")));
    assert_merges_to_the_whole(&sandbox, "vote two.toml --battles 50 --pair 9,20 --set burn.like=cap", 2);
}

#[test]
fn shards_have_folders_of_their_own_by_default_and_several_scenarios_merge_at_once() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml league.toml --battles 1500 --out whole");
    for number in 1..=2 {
        sandbox.output(&format!("run duel.toml league.toml --battles 1500 --shard {number}/2"));
    }
    assert!(sandbox.path("results/duel/shard-2-of-2/counts.json").exists());
    sandbox.output("merge results/duel results/league --out merged");
    sandbox.output("merge results --out all");
    assert_same(&sandbox.results("all/league"), &sandbox.results("whole/league"), "two folders deep");
    sandbox.output("merge results/duel");
    assert_same(&sandbox.results("merged/league"), &sandbox.results("whole/league"), "league");
    assert_same(&sandbox.results("merged/duel"), &sandbox.results("whole/duel"), "duel");
    assert_eq!(sandbox.rows("results/duel/win_rates.csv"), sandbox.rows("whole/duel/win_rates.csv"));
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, shards: &str, words: &str) {
    let refusal = sandbox.refusal(&format!("merge {shards} --out out"));
    assert!(refusal.contains(words), "{refusal}");
    assert!(!sandbox.path("out").exists() || sandbox.files("out").is_empty());
}

#[test]
fn missing_doubled_and_mismatched_shards_are_refused() {
    let sandbox = sandbox();
    shard(&sandbox, "run duel.toml", 3);
    assert_refused(&sandbox, "s1 s3", "missing shards: 2/3");
    assert_refused(&sandbox, "s1 s2 s3 s2", "shard 2/3 is given twice");
    assert_refused(&sandbox, "s1 s2 nowhere", "nowhere: cannot read this folder");
    sandbox.output("run duel.toml --out whole");
    assert_refused(&sandbox, "s1 s2 whole", "whole: this folder holds no shard");
    assert!(sandbox.refusal("merge s1 s2 s3 --out s1").contains("would replace the counts"));
    assert!(sandbox.refusal("run duel.toml --shard 2/3 --out s1").contains("shard 1/3 of this job is here"));
    sandbox.write("edited/duel.toml", DUEL.replace("Bullet Seed", "Pound"));
    for (command, words) in [
        ("run duel.toml --shard 3/3 --seed 2", "the seed: 2 against 1"),
        ("run duel.toml --shard 3/3 --battles 301", "--battles=301"),
        ("run duel.toml --shard 3/3 --per-battle", "--per-battle"),
        ("run duel.toml --shard 3/3 --set sleep.decay=9", "sleep.decay=9"),
        ("run duel.toml --shard 3/4", "the number of shards: 4 against 3"),
        ("run edited/duel.toml --shard 3/3", "the text of edited/duel.toml"),
        ("sweep duel.toml --shard 3/3 --vary sleep.decay=1,2", "the command"),
    ] {
        sandbox.output(&format!("{command} --out odd"));
        assert_refused(&sandbox, "s1 s2 odd", words);
    }
    sandbox.write("moved/duel.toml", DUEL);
    sandbox.output("run moved/duel.toml --shard 3/3 --out odd --threads 1 --engine general");
    sandbox.output("merge s1 s2 odd --out out");
    assert_eq!(sandbox.rows("out/win_rates.csv"), sandbox.rows("whole/win_rates.csv"));
}

#[test]
fn damaged_shards_and_those_of_other_formats_are_refused() {
    let sandbox = sandbox();
    shard(&sandbox, "run duel.toml --battles 2048 --per-battle", 2);
    type Damage = fn(&str) -> String;
    let damages: [(&str, Damage, &str); 7] = [
        ("counts.json", |text| text.replacen("\"turns\":", "\"turns\":1", 1), "counts.json: this file is damaged"),
        ("counts.json", |text| text[..text.len() / 2].to_owned(), "counts.json: this file is damaged"),
        ("job.json", |text| text.replace("2/2", "1/2"), "job.json: this file is damaged"),
        ("battles.part", |text| text.replacen("a_win", "b_win", 1), "battles.part: this file is damaged"),
        ("battles.part", |text| text[..text.len() - 1].to_owned(), "it is cut short"),
        ("manifest.json", |text| text[..100].to_owned(), "manifest.json is missing or damaged"),
        ("manifest.json", |text| text.replace("\"format\": 1", "\"format\": 99"), "saved in format 99"),
    ];
    for (name, damage, words) in damages {
        sandbox.copy_in(&sandbox.path("s2"), "bad");
        sandbox.write(&format!("bad/{name}"), damage(&std::fs::read_to_string(sandbox.path("s2").join(name)).unwrap()));
        assert_refused(&sandbox, "s1 bad", words);
    }
}

#[test]
fn whole_shards_whose_battles_or_rules_do_not_add_up_are_refused() {
    type Change = fn(&mut serde_json::Value);
    let changes: [(&str, Change, &str); 6] = [
        ("counts.json", |it| it["matchups"]["0"]["played"] = serde_json::json!([[2, 1025]]), "clash"),
        ("counts.json", |it| it["matchups"] = serde_json::json!({}), "lack some of the battles"),
        ("counts.json", |it| it["matchups"]["0"]["result"]["sides"][0][0] = "Mew".into(), "not of the matchups"),
        ("job.json", |it| it["played_by"]["version"] = "0.0.1".into(), "the version of asbsim: 0.0.1"),
        ("job.json", |it| it["played_by"]["dice_layout"] = 99.into(), "the dice layout: 99"),
        (
            "job.json",
            |it| replace_in(&mut it["plan"]["archive"]["built_in_rules"]["tcod"], "cap.stated = 7", "cap.stated = 3"),
            "the rule `crit.bonus_cap` of tcod: 3 against 7",
        ),
    ];
    for (name, change, words) in changes {
        let sandbox = sandbox();
        shard(&sandbox, "run duel.toml --battles 2048", 2);
        sandbox.rewrite("s2", name, change);
        assert_refused(&sandbox, "s1 s2", words);
    }
}

#[test]
fn a_shard_needs_a_number_from_1_and_a_fixed_count() {
    let sandbox = sandbox();
    for (shard, words) in [("0/3", "from 1 to 3"), ("4/3", "from 1 to 3"), ("1/0", "from 1 to 10000"), ("2", "2/8")] {
        assert!(sandbox.refusal(&format!("run duel.toml --shard {shard}")).contains(words), "{shard}");
    }
    for command in [
        "run duel.toml --precision 1",
        "run duel.toml league.toml",
        "vote slate.toml",
        "sweep league.toml --vary sleep.decay=1,2",
    ] {
        assert!(sandbox.refusal(&format!("{command} --shard 1/2")).contains("fixed count"), "{command}");
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_shard_with_a_later_releases_rule_key_names_that_release() {
    let sandbox = sandbox();
    shard(&sandbox, "run duel.toml", 1);
    sandbox.rewrite("s1", "job.json", |job| {
        job["played_by"]["version"] = "9.0.0".into();
        replace_in(&mut job["plan"]["archive"]["built_in_rules"]["tcod"], "sleep.decay.", "sleep.dreams.");
    });
    assert_refused(&sandbox, "s1", "which is 9.0.0");
}

#[test]
fn a_shard_and_results_never_replace_each_other() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml --out whole");
    sandbox.output("run duel.toml --shard 1/2 --out half");
    let before = sandbox.files(".");
    assert!(sandbox.refusal("run duel.toml --shard 1/2 --out whole").contains("would replace the results"));
    assert!(sandbox.refusal("run duel.toml --out half").contains("would replace the shard"));
    assert_same(&sandbox.files("."), &before, "refused");
}
