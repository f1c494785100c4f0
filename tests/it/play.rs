//! These tests run the levels of play through the real binary. Their duels are short, since each is searched.

use crate::support::{Sandbox, assert_same, replace_in};

const DUEL: &str = "rules = 'tcod'
battles = 300
a = { species = 'Jynx', moves = ['Lovely Kiss', 'Psychic'], health = 30 }
b = { species = 'Tauros', moves = ['Mega Kick', 'Quick Attack'], health = 30 }
";

fn sandbox(slate_items: &str) -> Sandbox {
    Sandbox::with(&[
        ("duel.toml", DUEL),
        ("slate.toml", &format!("rules = 'tcod'\nscenarios = ['duel.toml']\n{slate_items}")),
    ])
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn play_is_strong_unless_the_file_or_the_flag_says_otherwise() {
    let sandbox = sandbox("");
    sandbox.write("quick.toml", format!("play = 'quick'\n{DUEL}"));
    for (command, level) in [("duel.toml", "strong"), ("duel.toml --play quick", "quick"), ("quick.toml", "quick")] {
        let summary = on_one_line(&sandbox.output(&format!("run {command} --out out")));
        let (row, post) = (&sandbox.rows("out/win_rates.csv")[0], &sandbox.files("out")["forum.bbcode"]);
        assert_eq!(sandbox.json("out/manifest.json")["request"]["play"], level);
        assert_eq!(row["a_could_gain"].is_empty() && row["b_could_gain"].is_empty(), level == "quick");
        for text in [summary, String::from_utf8_lossy(post).into_owned()] {
            assert!(text.contains(&format!("Play is {level}")), "{text}");
            assert_eq!(text.contains("best reply gains"), level == "strong", "{text}");
        }
    }
    sandbox.write("bad.toml", format!("play = 'strnog'\n{DUEL}"));
    assert!(sandbox.refusal("run bad.toml").contains("`strong`"));
}

#[test]
fn a_replay_plays_the_orders_of_the_run() {
    let sandbox = sandbox("");
    sandbox.output("run duel.toml --per-battle --out out");
    for row in sandbox.rows("out/battles.csv").iter().step_by(150) {
        let story = on_one_line(&sandbox.output(&format!("replay out --battle {}", row["battle"])));
        let health = if row["winner"] == row["a"] { &row["a_health"] } else { &row["b_health"] };
        let ending = format!("{} wins after {} action", row["winner"], row["actions"]);
        assert!(story.contains(&ending) && story.contains(&format!("with {health} health left")), "{story}");
    }
}

#[test]
fn a_strong_vote_has_the_same_bytes_on_any_threads_and_shards_and_counts_the_moves() {
    let sandbox = sandbox("[[item]]\nid = 'a'\nyes = { sleep.start = 0 }");
    sandbox.output("vote slate.toml --battles 2048 --threads 1 --out whole");
    for shard in 1..=2 {
        sandbox.output(&format!("vote slate.toml --battles 2048 --threads 2 --shard {shard}/2 --out shards/{shard}"));
    }
    sandbox.output("merge shards --out merged");
    assert_same(&sandbox.results("merged"), &sandbox.results("whole"), "a strong vote");

    let number = |row: &std::collections::BTreeMap<String, String>, column: &str| row[column].parse::<f64>().unwrap();
    let (moves, matchup) = (sandbox.rows("whole/vote_moves.csv"), &sandbox.rows("whole/vote_matchups.csv")[0]);
    let kiss = moves.iter().find(|row| row["move"] == "Lovely Kiss").unwrap();
    assert!(number(kiss, "uses_no") > 0.8 && number(kiss, "uses_yes") < 0.2, "{kiss:?}");
    assert!(number(matchup, "delta_high") - number(matchup, "delta") > 1.9 * number(matchup, "search_luck"));
    assert!(number(matchup, "search_luck") > 0.005 && number(matchup, "a_could_gain_yes") < 0.1, "{matchup:?}");
}

#[test]
fn a_rule_that_only_an_unused_move_meets_is_told_from_one_that_nothing_meets() {
    let items = "[[item]]\nid = 'burn'\nyes = { tables.moves = 'moves.csv' }\n[[item]]\nid = 'sleep'\nyes = { sleep.decay = 9 }";
    let sandbox = sandbox(items);
    sandbox.write("moves.csv", "move,power\nPound,10");
    let sides = "a = { species = 'Mew', moves = ['Psychic', 'Pound'], health = 9 }\n\
                 b = { species = 'Machamp', moves = ['Vital Throw'], health = 12 }";
    sandbox.write("duel.toml", format!("rules = 'tcod'\n{sides}"));
    let summary = on_one_line(&sandbox.output("vote slate.toml --battles 500 --out out"));
    let verdicts: Vec<_> = sandbox.rows("out/vote_summary.csv").into_iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["not-worth-using", "not-exercised"]);
    assert!(summary.contains("available, and not worth using"), "{summary}");
}

#[test]
fn strong_play_is_told_as_a_list_that_a_scenario_takes() {
    let sandbox = sandbox("");
    assert!(sandbox.output("policy duel.toml").contains("# Jynx, derived for this matchup"));
    let told = sandbox.output("policy duel.toml --play strong");
    let of_jynx = told.split("\n\n").next().unwrap();
    assert!(["# Opens Lovely Kiss", "This list gives", "Lovely Kiss"].iter().all(|it| of_jynx.contains(it)), "{told}");
    let jynx = "[a]\nspecies = 'Jynx'\nmoves = ['Lovely Kiss', 'Psychic']";
    sandbox.write(
        "pasted.toml",
        format!("rules = 'tcod'\nb = {{ species = 'Tauros', moves = ['Slam'] }}\n{jynx}\n{of_jynx}"),
    );
    sandbox.output("check pasted.toml");
}

fn melee(sides: usize, more: &str) -> String {
    let side = |key| format!("{key} = {{ species = 'Snorlax', moves = ['Body Slam', 'Crunch'], {more} }}\n");
    "format = 'melee'\n".to_owned() + &["a", "b", "c", "d"][..sides].iter().map(side).collect::<String>()
}

#[test]
fn equal_pokemon_in_a_melee_win_equally_often() {
    let sandbox = Sandbox::with(&[]);
    for (rules, sides, more) in [
        ("tcod", 3, "health = 25"),
        ("tcod", 3, "policy = 'quick'"),
        ("cap", 4, "policy = 'quick'"),
        ("tcod", 4, "policy = 'strongest'"),
        ("cap", 4, "script = ['Body Slam', 'Crunch']"),
        ("d20", 4, "policy = 'Body Slam if my health is over 20; else Crunch'"),
    ] {
        sandbox.write("melee.toml", format!("rules = '{rules}'\n{}", melee(sides, more)));
        sandbox.output("run melee.toml --battles 4000 --out out");
        for row in sandbox.rows("out/scores.csv") {
            // Four standard errors are at most 0.03.
            assert!(
                (row["score"].parse::<f64>().unwrap() - 1.0 / sides as f64).abs() < 0.03,
                "{rules}, {more}: {row:?}"
            );
        }
    }
}

#[test]
fn a_timeout_in_a_melee_is_an_even_share_in_a_run_and_in_a_vote() {
    let sandbox = sandbox("[[item]]\nid = 'a'\nno = { battle.max_rounds = 1 }\nyes = { battle.max_rounds = 7 }");
    sandbox.write("duel.toml", format!("rules = 'tcod'\n{}", melee(4, "policy = 'random'")));
    sandbox.output("vote slate.toml --battles 500 --out vote");
    let row = &sandbox.rows("vote/vote_matchups.csv")[0];
    for (rounds, column) in [(1, "score_no"), (7, "score_yes")] {
        sandbox.output(&format!("run duel.toml --battles 500 --set battle.max_rounds={rounds} --out run"));
        assert_eq!(sandbox.rows("run/win_rates.csv")[0]["a_score"], row[column]);
    }
    let [no, yes, delta] = ["score_no", "score_yes", "delta"].map(|column| row[column].parse::<f64>().unwrap());
    assert!(no == 0.25 && yes != no && (yes - no - delta).abs() < 1e-8, "{row:?}");
}

#[test]
fn a_job_that_was_stored_without_a_level_means_quick() {
    let sandbox = sandbox("");
    sandbox.write("melee.toml", format!("rules = 'tcod'\nbattles = 300\n{}", melee(3, "health = 25")));
    for (input, is_corrected) in [("duel.toml", false), ("melee.toml", true)] {
        sandbox.output(&format!("run {input} --play quick --out whole"));
        sandbox.output(&format!("run {input} --play quick --shard 1/1 --out shard"));
        sandbox.rewrite("shard", "job.json", |job| {
            let request = job["plan"]["request"].as_object_mut().unwrap();
            (_, request["flags"]) = (request.remove("play"), serde_json::json!([]));
            replace_in(&mut job["played_by"]["version"], env!("CARGO_PKG_VERSION"), "0.1.0");
        });
        let merged = sandbox.run("merge shard --out out").success();
        assert_eq!(String::from_utf8_lossy(&merged.get_output().stderr).contains("ties between targets"), is_corrected);
        assert_eq!(sandbox.json("out/manifest.json")["repeat"], format!("asbsim run {input} --play=quick"));
        assert_eq!(sandbox.output("replay out --battle 3"), sandbox.output("replay whole --battle 3"));
    }
}
