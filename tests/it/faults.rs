//! These tests give the real binary signals, full disks, closed pipes and other people's files. Nothing here is timed.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::process::{Running, complaint};
use crate::support::{DUEL, ROSTER_FILES, Sandbox, assert_same, replace_in};

const ENDLESS: &str = "run duel.toml --battles 1e12 --out out";
const SHARD: &str = "run duel.toml --shard 1/1";
const WRITERS: [&str; 5] = [
    "run duel.toml --per-battle",
    "vote slate.toml --battles 20",
    "sweep duel.toml --vary sleep.decay=0,30",
    "exact race.toml",
    "audit",
];

fn sandbox() -> Sandbox {
    let race = "rules = 'tcod'\nplay = 'quick'\n[a]\nspecies = 'Mew'\nmoves = ['Pound']\n[b]\nspecies = 'Muk'\nmoves = ['Pound']";
    Sandbox::with(&[&ROSTER_FILES[..], &[("duel.toml", DUEL), ("race.toml", race)]].concat())
}

/// Interrupts the command ever later, and resumes it, until it finishes. Says whether some partial held battles.
fn interrupt_until_done(sandbox: &Sandbox, command: &str) -> bool {
    let _ = std::fs::remove_dir_all(sandbox.path("out"));
    let (mut wait, mut has_saved_battles) = (Duration::from_millis(2), false);
    loop {
        let running = Running::start(sandbox, &format!("{command} --out out --resume"));
        sleep(wait);
        let output = running.signal("INT");
        assert!(matches!(output.status.code(), Some(0 | 130)), "{command}: {}", complaint(&output));
        if sandbox.path("out/manifest.json").exists() {
            return has_saved_battles;
        }
        assert!(sandbox.files("out").keys().all(|name| name.starts_with("partial/")), "{command}");
        let counts = std::fs::read_to_string(sandbox.path("out/partial/counts.json")).unwrap();
        has_saved_battles |= counts.contains("\"played\":[[") || counts.contains("\"heading\"");
        wait = wait.mul_f32(1.6);
    }
}

/// A busy machine may let a whole run slip by between two signals, so that is tried again.
fn assert_resumes_to_the_same_bytes(commands: &[&str]) {
    for command in commands {
        let sandbox = sandbox();
        sandbox.output(&format!("{command} --out whole"));
        assert!((0..10).any(|_| interrupt_until_done(&sandbox, &format!("{command} --engine general"))), "{command}");
        let [resumed, whole] = ["out", "whole"].map(|folder| {
            let mut files = sandbox.files(folder);
            files.remove("manifest.json");
            (files, sandbox.json(&format!("{folder}/manifest.json"))["battles"].clone())
        });
        assert_same(&resumed.0, &whole.0, command);
        assert_eq!(resumed.1, whole.1, "{command}");
    }
}

#[test]
fn an_interrupted_run_resumes_to_the_bytes_of_an_unbroken_one() {
    assert_resumes_to_the_same_bytes(&[
        "run duel.toml --battles 30000",
        "run duel.toml --precision 0.7",
        "run league.toml --precision 2 --per-matchup",
        "run league.toml --precision 2 --per-battle",
        "run teams --battles 2000 --play quick",
    ]);
}

#[test]
fn an_interrupted_vote_or_sweep_resumes_to_the_bytes_of_an_unbroken_one() {
    assert_resumes_to_the_same_bytes(&[
        "vote slate.toml --precision 3",
        "vote slate.toml --battles 50 --adapt --sensitivity",
        "sweep duel.toml --vary sleep.decay=0..30:10 --precision 1.5",
        "sweep slate.toml --vary confusion.decay=5,20 --battles 1100",
    ]);
}

#[test]
fn an_interrupted_shard_resumes_and_merges() {
    let (sandbox, command) = (sandbox(), "run duel.toml --battles 40000 --per-battle --engine general");
    sandbox.output(&format!("{command} --out whole"));
    sandbox.output(&format!("{command} --shard 1/2 --out first"));
    assert!((0..10).any(|_| interrupt_until_done(&sandbox, &format!("{command} --shard 2/2"))));
    sandbox.output("merge first out --out merged");
    assert_same(&sandbox.results("merged"), &sandbox.results("whole"), command);
}

#[test]
fn a_shard_whose_rerun_was_interrupted_is_not_merged_as_if_that_had_finished() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml --shard 1/1 --out out");
    Running::start(&sandbox, &format!("{ENDLESS} --shard 1/1")).signal("INT");
    assert!(sandbox.refusal("merge out --out merged").contains("finish it with --resume, or delete out/partial"));
    std::fs::remove_dir_all(sandbox.path("out/partial")).unwrap();
    sandbox.output("merge out --out merged");
}

#[test]
fn a_signal_stops_endless_work_and_saves_it_apart_from_the_previous_results() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml --out out");
    let before = sandbox.files("out");
    for (command, signal) in [
        ("run duel.toml", "INT"),
        ("run league.toml --per-battle", "TERM"),
        ("vote slate.toml --adapt --sensitivity", "INT"),
        ("sweep league.toml --vary sleep.decay=0..30", "HUP"),
    ] {
        let output = Running::start(&sandbox, &format!("{command} --battles 1e12 --out out")).signal(signal);
        assert_eq!(output.status.code(), Some(130), "{command}");
        assert!(complaint(&output).contains("--resume") && output.stdout.is_empty(), "{command}");
        assert_eq!(sandbox.json("out/partial/manifest.json")["request"]["command"], command.split(' ').next().unwrap());
        let mut after = sandbox.files("out");
        after.retain(|name, _| !name.starts_with("partial/"));
        assert_same(&after, &before, command);
    }
}

#[test]
fn resume_refuses_the_partial_of_another_job_and_leaves_it_alone() {
    let sandbox = sandbox();
    Running::start(&sandbox, ENDLESS).signal("INT");
    let (partial, resume) = (sandbox.files("out/partial"), format!("{ENDLESS} --resume"));
    let assert_refused = |command: &str, words: &str| {
        let output = Running::spawn(&sandbox, "ulimit -t 20", command, Stdio::piped).wait();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(words), "{}", complaint(&output));
    };
    for flag in ["--seed=2", "--set=sleep.decay=9", "--per-battle", "--shard=1/2"] {
        assert_refused(&format!("{resume} {flag}"), flag.rsplit('=').next().unwrap());
    }
    assert_refused(&resume.replace("1e12", "500"), "--battles=500");
    assert_refused("vote slate.toml --out out --resume", "the command");
    assert_refused("merge out", "finish it with --resume");
    for (name, old, new, words) in [
        ("duel.toml", "Bullet Seed", "Pound", "the text of duel.toml"),
        ("out/partial/manifest.json", "\"format\": 1", "\"format\": 99", "format 99"),
        ("out/partial/counts.json", "{", "{ ", "damaged"),
    ] {
        let text = std::fs::read_to_string(sandbox.path(name)).unwrap();
        sandbox.write(name, text.replace(old, new));
        assert_refused(&resume, words);
        sandbox.write(name, text);
    }
    sandbox.output("run duel.toml --out out");
    assert_same(&sandbox.files("out/partial"), &partial, "another job's partial");
}

#[test]
fn resume_refuses_a_partial_that_another_release_played_otherwise_and_leaves_it_alone() {
    type Change = fn(&mut serde_json::Value);
    fn tcod(job: &mut serde_json::Value) -> &mut serde_json::Value {
        &mut job["plan"]["archive"]["built_in_rules"]["tcod"]
    }
    let changes: [(Change, &str); 6] = [
        (|it| it["signature"]["quick"] = 7.into(), "this build plays some of them otherwise"),
        (|it| replace_in(tcod(it), "cap.stated = 7", "cap.stated = 3"), "`crit.bonus_cap` of tcod: 3 against 7"),
        // The earlier release lacked this key, and this one's tcod does not leave it at its default.
        (|it| replace_in(tcod(it), "\ndamage.exp_cap.", "\n# damage.exp_cap."), "`damage.exp_cap` of tcod"),
        (
            |it| replace_in(&mut it["plan"]["archive"]["inputs"][0]["text"], "Jynx", "Mew"),
            "text of built-in sleep-decay",
        ),
        (|it| it["played_by"]["version"] = "0.0.1".into(), "asbsim 0.0.1 can finish it"),
        (|it| it["played_by"]["dice_layout"] = 99.into(), "dice layout 99"),
    ];
    for (change, words) in changes {
        let (sandbox, command) = (sandbox(), "run sleep-decay --battles 1e12 --out out");
        Running::start(&sandbox, command).signal("INT");
        sandbox.rewrite("out/partial", "job.json", change);
        let before = sandbox.files("out");
        let output = Running::spawn(&sandbox, "ulimit -t 20", &format!("{command} --resume"), Stdio::piped).wait();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(words), "{}", complaint(&output));
        assert_same(&sandbox.files("out"), &before, words);
    }
}

#[test]
fn a_roster_that_is_edited_while_its_vote_runs_changes_nothing() {
    let (sandbox, command) = (sandbox(), "vote slate.toml --battles 200 --sensitivity --engine general");
    sandbox.output(&format!("{command} --out whole"));
    let running = Running::start(&sandbox, &format!("{command} --out out"));
    sandbox.write("sets.csv", ROSTER_FILES[0].1.replace("Shadow Ball", "Pound"));
    assert!(running.wait().status.success());
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

/// Says whether the process has set its own handler for Ctrl-C, before which the signal would kill it without a code.
#[cfg(target_os = "linux")]
fn is_listening(child: &std::process::Child) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    let last_signal_set = 1 << (signal_hook::consts::SIGXFSZ - 1);
    status.contains("Name:\tasbsim") && u64::from_str_radix(caught.trim(), 16).unwrap() & last_signal_set != 0
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_stops_the_commands_that_have_nothing_to_save_and_leaves_no_files() {
    let sandbox = sandbox();
    let item = |decay| format!("[[item]]\nid = '{decay}'\nyes = {{ sleep.decay = 0.{decay:02} }}\n");
    sandbox.write(
        "long.toml",
        format!("rules = 'tcod'\nplay = 'quick'\nroster = 'sets.csv'\n{}", String::from_iter((0..99).map(item))),
    );
    let before = sandbox.files(".");
    for command in ["bench --rounds 1000", "exact duel.toml --max-error 0", "audit long.toml"] {
        let running = Running::spawn(&sandbox, "", command, Stdio::piped);
        while !is_listening(running.0.as_ref().unwrap()) {
            sleep(Duration::from_millis(1));
        }
        assert_eq!(running.signal("INT").status.code(), Some(130), "{command}");
        assert_same(&sandbox.files("."), &before, command);
    }
}

#[test]
fn ctrl_c_saves_over_nothing_but_a_partial() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml --out out/partial");
    let before = sandbox.files("out");
    let running = Running::spawn(&sandbox, "export TMPDIR=$PWD", ENDLESS, Stdio::piped);
    let output = running.until(|| sandbox.path("out/.asbsim-writing").exists()).signal("INT");
    assert!(output.status.code() == Some(130) && complaint(&output).contains("asbsim-partial-"));
    assert_same(&sandbox.files("out"), &before, ENDLESS);
}

#[test]
fn resume_starts_what_has_not_begun_and_skips_what_is_finished() {
    let (sandbox, command) = (sandbox(), "run duel.toml league.toml --battles 50 --resume");
    assert!(complaint(sandbox.run(command).success().get_output()).contains("nothing to resume"));
    let before = sandbox.files("results");
    assert_eq!(sandbox.output(command).matches("finished already").count(), 2);
    assert_same(&sandbox.files("results"), &before, command);
    sandbox.write("duel.toml", DUEL.replace("Bullet Seed", "Pound"));
    assert_eq!(sandbox.output(command).matches("finished already").count(), 1);
    std::fs::remove_file(sandbox.path("results/league/moves.csv")).unwrap();
    assert_eq!(sandbox.output(command).matches("finished already").count(), 1);
    assert!(sandbox.path("results/league/moves.csv").exists());
}

#[test]
fn a_second_writer_is_refused_and_a_killed_one_leaves_nothing_that_lasts() {
    let sandbox = sandbox();
    sandbox.output("run duel.toml --out out");
    let (before, results) = (sandbox.files("out"), sandbox.results("out"));
    let first = Running::start(&sandbox, &format!("{ENDLESS} --per-battle"));
    assert!(complaint(sandbox.run("audit --out out").code(1).get_output()).contains("another asbsim is writing"));
    assert_eq!(first.signal("KILL").status.code(), None);
    let mut after = sandbox.files("out");
    after.retain(|name, _| !name.starts_with(".asbsim-writing/"));
    assert_same(&after, &before, "after the kill");
    sandbox.output("run duel.toml --out out");
    assert_same(&sandbox.results("out"), &results, "after the next run");
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_previous_results() {
    let sandbox = sandbox();
    sandbox.output(&format!("{SHARD} --seed 2 --out shard"));
    sandbox.output("run league.toml --battles 10 --out out");
    let over_results = WRITERS.into_iter().chain(["merge shard"]).map(|command| (command, "out"));
    for (command, folder) in over_results.chain([(SHARD, "shard")]) {
        let before = sandbox.files(folder);
        let output = Running::spawn(&sandbox, "ulimit -f 4", &format!("{command} --out {folder}"), Stdio::piped).wait();
        assert!(output.status.code() == Some(1) && complaint(&output).contains("cannot write"), "{command}");
        assert_same(&sandbox.files(folder), &before, command);
    }
}

#[test]
fn each_result_replaces_all_of_the_last_and_nothing_of_the_users() {
    for commands in [&WRITERS[..], &[&format!("{SHARD} --per-battle"), SHARD]] {
        let sandbox = sandbox();
        sandbox.write("partial/notes.txt", "mine");
        sandbox.write("chart-of-mine.svg", "mine");
        let own = sandbox.files(".");
        for command in commands {
            sandbox.output(&format!("{command} --out ."));
            let (mut rest, manifest) = (sandbox.files("."), sandbox.json("manifest.json"));
            let listed = manifest["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
            assert!(listed.chain(["manifest.json"]).all(|name| rest.remove(name).is_some()), "{command}");
            assert_same(&rest, &own, command);
        }
    }
}

#[test]
fn a_users_file_with_a_results_name_is_never_replaced() {
    for (command, name) in [
        ("run duel.toml --battles 1e12", "report.html"),
        ("run duel.toml --battles 1e12", "win_rates.csv/inside.txt"),
        ("vote slate.toml --battles 1e12", "manifest.json"),
        ("sweep duel.toml --vary sleep.decay=0,30 --battles 1e12", "sweep.csv"),
        ("exact duel.toml --max-error 0 --max-states 1e9", "win_rates.csv"),
        ("audit", "guidelines.csv"),
    ] {
        let sandbox = sandbox();
        sandbox.write(&format!("out/{name}"), r#"{ "files": ["mine"] }"#);
        let before = sandbox.files("out");
        let output = Running::spawn(&sandbox, "ulimit -t 20", &format!("{command} --out out"), Stdio::piped).wait();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(name.split('/').next().unwrap()));
        assert_same(&sandbox.files("out"), &before, command);
    }
}

#[test]
fn a_name_found_taken_only_after_the_battles_does_not_cost_them() {
    let (sandbox, command) = (sandbox(), "sweep duel.toml --vary sleep.decay=0,30 --out out");
    sandbox.write("out/chart-win-rate-curve.svg", "mine");
    assert!(sandbox.refusal(command).contains("saved in out/partial"));
    std::fs::rename(sandbox.path("out/chart-win-rate-curve.svg"), sandbox.path("mine.svg")).unwrap();
    sandbox.run(&format!("{command} --resume")).success().stderr("");
    assert!(sandbox.path("out/sweep.csv").exists() && !sandbox.path("out/partial").exists());
}

#[test]
fn the_shipped_results_can_be_made_again_in_place() {
    let (sandbox, shipped) = (sandbox(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("results/sleep-decay"));
    sandbox.copy_in(&shipped, "results/sleep-decay");
    sandbox.output("run sleep-decay --battles 10");
    assert_eq!(sandbox.rows("results/sleep-decay/win_rates.csv")[0]["battles"], "10");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = sandbox();
    let closed = || std::io::pipe().unwrap().1.into();
    let readers = ["replay duel.toml --battle 1", "rules show tcod", "dex Pound", "run --help"];
    for command in WRITERS.into_iter().chain([SHARD]).chain(readers) {
        let output = Running::spawn(&sandbox, "", &format!("{command} 2>said.txt"), closed).wait();
        let said = std::fs::read_to_string(sandbox.path("said.txt")).unwrap();
        assert!(output.status.success() && said.is_empty(), "{command}: {said}");
    }
    assert!(Running::spawn(&sandbox, "", "run duel.toml --resume --out out", closed).wait().status.success());
    assert!(sandbox.path("out/win_rates.csv").exists());
}
