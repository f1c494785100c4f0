//! These tests run `asbsim run` through the real binary.

use crate::support::{DUEL, Sandbox};

const ROSTER: &str =
    "species,moves\nGengar,Hypnosis/Shadow Ball\nMachamp,Stone Edge/Bulk Up\nLapras,Surf/Sing\nMew,Psychic/Recover\n";

#[test]
fn the_csv_bytes_are_the_same_at_1_2_and_7_threads() {
    let sandbox = Sandbox::with(&[
        ("duel.toml", DUEL),
        ("roster.csv", ROSTER),
        ("league.toml", "rules = 'cap'\nroster = 'roster.csv'"),
    ]);
    for (input, battles) in [
        ("duel.toml", "20000"),
        ("duel.toml", "20000 --per-battle"),
        ("teams", "9000 --play quick"),
        ("league.toml", "500"),
    ] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            sandbox.output(&format!("run {input} --threads {threads} --out out{threads} --battles {battles}"));
            sandbox
                .files(&format!("out{threads}"))
                .into_iter()
                .filter(|(name, _)| name.ends_with(".csv"))
                .collect::<Vec<_>>()
        });
        assert!(one.len() >= 3 && one == two && one == seven, "{input}");
    }
}

#[test]
fn the_fixed_files_and_columns_are_written_and_agree_with_each_other() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    assert!(sandbox.output("run duel.toml --per-battle").contains("Gengar"));
    let fixed = [
        ("win_rates", "scenario,a,b,battles,a_wins,b_wins,draws,timeouts,a_win_rate,a_win_low,a_win_high,mean_actions"),
        ("damage", "scenario,pokemon,direction,scope,source,damage,count"),
        ("statuses", "scenario,pokemon,status,turns,turns_lost,ended_by,count"),
    ];
    for (file, columns) in fixed {
        let rows = sandbox.rows(&format!("results/duel/{file}.csv"));
        assert!(columns.split(',').all(|column| rows[0].contains_key(column)), "{file}");
    }
    let (rates, battles) = (&sandbox.rows("results/duel/win_rates.csv")[0], sandbox.rows("results/duel/battles.csv"));
    let number = |column: &str| rates[column].parse::<f64>().unwrap();
    assert_eq!(["a_wins", "b_wins", "draws", "timeouts"].map(number).iter().sum::<f64>(), 300.0);
    assert_eq!(battles.iter().filter(|row| row["winner"] == "Gengar").count() as f64, number("a_wins"));
    assert!((number("a_win_rate") - number("a_wins") / 300.0).abs() < 1e-6);
    assert!(number("a_win_low") < number("a_win_rate") && number("a_win_rate") < number("a_win_high"));
    let actions: f64 = battles.iter().map(|row| row["actions"].parse::<f64>().unwrap()).sum();
    assert!((number("mean_actions") - actions / 300.0).abs() < 1e-3);
}

#[test]
fn the_manifest_names_the_engine_and_counts_what_it_played() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'sleep'\nyes = { sleep.decay = 40 }";
    let sandbox = Sandbox::with(&[("duel.toml", DUEL), ("slate.toml", slate)]);
    for (command, matchups) in
        [("run duel.toml", 1), ("vote slate.toml", 2), ("sweep duel.toml --vary sleep.decay=0,10,20", 3)]
    {
        for (flags, path) in
            [("--battles 1500 --engine general", "general"), ("--battles 1500", "vector"), ("--battles 63", "general")]
        {
            sandbox.output(&format!("{command} {flags} --out out"));
            let mut counts = serde_json::json!({ "general": 0, "vector": 0 });
            counts[path] = matchups.into();
            let manifest = sandbox.json("out/manifest.json");
            assert_eq!(
                (&manifest["engine"], &manifest["matchups_by_engine"]),
                (&path.into(), &counts),
                "{command} {flags}"
            );
        }
    }
}

#[test]
fn both_engines_write_the_same_bytes() {
    let slate = "rules = 'cap'\nscenarios = ['duel.toml']\n[[item]]\nid = 'both'\nyes = { combinations.allowed = true, sleep.chance = 60 }";
    let sandbox = Sandbox::with(&[("duel.toml", DUEL), ("slate.toml", slate)]);
    for command in
        ["run duel.toml --battles 9000 --per-battle", "run duel.toml --battles 9000", "vote slate.toml --battles 3000"]
    {
        let [general, auto] = ["general", "auto"].map(|engine| {
            sandbox.output(&format!("{command} --engine {engine} --out {engine}"));
            // The manifest names the engine, and so is the one file that differs.
            let mut files = sandbox.files(engine);
            files.remove("manifest.json").expect("a manifest");
            files
        });
        assert_eq!(sandbox.json("auto/manifest.json")["engine"], "vector");
        crate::support::assert_same(&auto, &general, command);
    }
}

#[test]
fn the_manifests_command_repeats_every_file() {
    let slate = "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'sleep'\nyes = { sleep.decay = 40 }";
    let sandbox = Sandbox::with(&[("duel.toml", DUEL), ("slate.toml", slate)]);
    for command in ["vote slate.toml --battles 200", "vote slate.toml --battles 200 --seed 9"] {
        sandbox.output(&format!("{command} --out first"));
        let repeat = sandbox.json("first/manifest.json")["repeat"].as_str().unwrap().replacen("asbsim ", "", 1);
        sandbox.output(&format!("{repeat} --out again"));
        crate::support::assert_same(&sandbox.results("again"), &sandbox.results("first"), command);
    }
}

#[test]
fn a_rule_changed_by_flag_plays_as_one_changed_in_the_file() {
    let sandbox =
        Sandbox::with(&[("duel.toml", DUEL), ("set.toml", &format!("name = 'duel'\n{DUEL}[set]\nsleep.decay = 30"))]);
    let statuses = |arguments: &str| {
        sandbox.output(&format!("run {arguments} --out out"));
        sandbox.rows("out/statuses.csv")
    };
    assert_eq!(statuses("duel.toml --set sleep.decay=30"), statuses("set.toml"));
    assert_ne!(statuses("duel.toml"), statuses("set.toml"));
}

#[test]
fn counts_may_be_written_in_several_ways_and_a_quiet_run_prints_nothing() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    for count in ["2000", "2_000", "2e3", "0.002M"] {
        sandbox.run(&format!("run duel.toml --quiet --out out --battles {count}")).success().stdout("").stderr("");
        assert_eq!(sandbox.rows("out/win_rates.csv")[0]["battles"], "2000");
    }
}

#[test]
fn the_quick_player_beats_random_and_the_strongest_attack_in_every_league() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/rosters/forty.csv");
    let roster = std::fs::read_to_string(folder).unwrap();
    for rules in ["tcod", "refcalc", "cap", "d20"] {
        for (yardstick, least) in [("random", 0.85), ("strongest", 0.55)] {
            let mirrors =
                format!("rules = '{rules}'\nroster = 'forty.csv'\npairing = 'mirror'\nb.policy = '{yardstick}'");
            let sandbox = Sandbox::with(&[("forty.csv", &roster), ("mirrors.toml", &mirrors)]);
            sandbox.output("run mirrors.toml --battles 400 --play quick --out out");
            let rows = sandbox.rows("out/win_rates.csv");
            let total = |column: &str| rows.iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>();
            let score = (total("a_wins") + (total("draws") + total("timeouts")) / 2.0) / total("battles");
            assert!(rows.len() >= 40 && score >= least, "{score} against {yardstick} under {rules}");
        }
    }
}

#[test]
fn a_result_names_the_games_sizes_that_it_assumed_and_that_mattered() {
    let duel = "rules = 'cap'\nbattles = 200\n\
                [a]\nspecies = 'Pachirisu'\nmoves = ['Super Fang', 'Spark', 'Acrobatics']\nscript = ['Super Fang', 'Spark']\n\
                [b]\nspecies = 'Sharpedo'\nability = 'Rough Skin'\nmoves = ['Slash']\nscript = ['Slash']\n";
    let sandbox = Sandbox::with(&[("duel.toml", duel)]);
    let played = |flags: &str| {
        let said = sandbox.output(&format!("run duel.toml --out out{flags}"));
        let page = std::fs::read_to_string(sandbox.path("out/report.html")).unwrap();
        (said.split_whitespace().collect::<Vec<_>>().join(" "), page, sandbox.rows("out/lengths.csv"))
    };
    let (said, page, lengths) = played("");
    assert!(said.contains("Super Fang (fixed foe-health 0.5)"), "{said}");
    assert!(page.contains("moves.super_fang") && page.contains("abilities.rough_skin"));
    assert!(!page.contains("moves.acrobatics"));
    let (said, _, other_lengths) = played(" --set moves.super_fang=1/5");
    assert!(!said.contains("the games' sizes"), "{said}");
    assert_ne!(lengths, other_lengths);
}
