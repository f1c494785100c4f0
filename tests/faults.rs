//! Signals, full disks, closed pipes and other people's files, through the real binary. Nothing here is timed.
#![cfg(unix)]

mod support;

use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use support::{DUEL, Desk, ROSTER_FILES, assert_same, replace_in};

const ENDLESS: &str = "run duel.toml --battles 1e12 --out out";
const SHARD: &str = "run duel.toml --shard 1/1";
const WRITERS: [&str; 5] = [
    "run duel.toml --per-battle",
    "vote slate.toml --battles 20",
    "sweep duel.toml --vary sleep.decay=0,30",
    "exact race.toml",
    "audit",
];

fn desk() -> Desk {
    let race = "rules = 'tcod'\n[a]\nspecies = 'Mew'\nmoves = ['Pound']\n[b]\nspecies = 'Muk'\nmoves = ['Pound']";
    Desk::with(&[&ROSTER_FILES[..], &[("duel.toml", DUEL), ("race.toml", race)]].concat())
}

/// A process that a failing test does not leave behind.
struct Running(Option<Child>);

impl Running {
    /// `preamble` is for the shell that then becomes asbsim.
    fn spawn(desk: &Desk, preamble: &str, arguments: &str, output: impl Fn() -> Stdio) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{preamble}\nexec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_asbsim")]);
        Self(Some(shell.current_dir(desk.path("")).stdout(output()).stderr(output()).spawn().unwrap()))
    }

    /// Returns once it has opened the folder `out`, or has ended.
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut running = Self::spawn(desk, "", arguments, Stdio::piped);
        let is_open = || std::fs::read_dir(desk.path("out/.asbsim-writing")).is_ok_and(|entries| entries.count() > 1);
        while !is_open() && running.0.as_mut().unwrap().try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        running
    }

    fn signal(mut self, name: &str) -> Output {
        let child = self.0.as_mut().unwrap();
        if child.try_wait().unwrap().is_none() {
            assert!(
                Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
            );
        }
        self.wait()
    }

    fn wait(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
    }
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Interrupts the command ever later, and resumes it, until it finishes. Says whether some partial held battles.
fn interrupt_until_done(desk: &Desk, command: &str) -> bool {
    let _ = std::fs::remove_dir_all(desk.path("out"));
    let (mut wait, mut has_saved_battles) = (Duration::from_millis(2), false);
    loop {
        let running = Running::start(desk, &format!("{command} --out out --resume"));
        sleep(wait);
        let output = running.signal("INT");
        assert!(matches!(output.status.code(), Some(0 | 130)), "{command}: {}", complaint(&output));
        if desk.path("out/manifest.json").exists() {
            return has_saved_battles;
        }
        assert!(desk.files("out").keys().all(|name| name.starts_with("partial/")), "{command}");
        let counts = std::fs::read_to_string(desk.path("out/partial/counts.json")).unwrap();
        has_saved_battles |= counts.contains("\"played\":[[") || counts.contains("\"heading\"");
        wait = wait.mul_f32(1.6);
    }
}

/// A busy machine may let a whole run slip by between two signals, so that is tried again.
fn assert_resumes_to_the_same_bytes(commands: &[&str]) {
    for command in commands {
        let desk = desk();
        desk.output(&format!("{command} --out whole"));
        assert!((0..10).any(|_| interrupt_until_done(&desk, &format!("{command} --engine general"))), "{command}");
        let [resumed, whole] = ["out", "whole"].map(|folder| {
            let mut files = desk.files(folder);
            files.remove("manifest.json");
            (files, desk.json(&format!("{folder}/manifest.json"))["battles"].clone())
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
        "run teams --battles 2000",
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
    let (desk, command) = (desk(), "run duel.toml --battles 40000 --per-battle --engine general");
    desk.output(&format!("{command} --out whole"));
    desk.output(&format!("{command} --shard 1/2 --out first"));
    assert!((0..10).any(|_| interrupt_until_done(&desk, &format!("{command} --shard 2/2"))));
    desk.output("merge first out --out merged");
    assert_same(&desk.results("merged"), &desk.results("whole"), command);
}

#[test]
fn a_shard_whose_rerun_was_interrupted_is_not_merged_as_if_that_had_finished() {
    let desk = desk();
    desk.output("run duel.toml --shard 1/1 --out out");
    Running::start(&desk, &format!("{ENDLESS} --shard 1/1")).signal("INT");
    assert!(desk.refusal("merge out --out merged").contains("finish it with --resume, or delete out/partial"));
    std::fs::remove_dir_all(desk.path("out/partial")).unwrap();
    desk.output("merge out --out merged");
}

#[test]
fn a_signal_stops_endless_work_and_saves_it_apart_from_the_previous_results() {
    let desk = desk();
    desk.output("run duel.toml --out out");
    let before = desk.files("out");
    for (command, signal) in [
        ("run duel.toml", "INT"),
        ("run league.toml --per-battle", "TERM"),
        ("vote slate.toml --adapt --sensitivity", "INT"),
        ("sweep league.toml --vary sleep.decay=0..30", "INT"),
    ] {
        let output = Running::start(&desk, &format!("{command} --battles 1e12 --out out")).signal(signal);
        assert_eq!(output.status.code(), Some(130), "{command}");
        assert!(complaint(&output).contains("--resume") && output.stdout.is_empty(), "{command}");
        assert_eq!(desk.json("out/partial/manifest.json")["request"]["command"], command.split(' ').next().unwrap());
        let mut after = desk.files("out");
        after.retain(|name, _| !name.starts_with("partial/"));
        assert_same(&after, &before, command);
    }
}

#[test]
fn resume_refuses_the_partial_of_another_job_and_leaves_it_alone() {
    let desk = desk();
    Running::start(&desk, ENDLESS).signal("INT");
    let (partial, resume) = (desk.files("out/partial"), format!("{ENDLESS} --resume"));
    let assert_refused = |command: &str, words: &str| {
        let output = Running::spawn(&desk, "ulimit -t 20", command, Stdio::piped).wait();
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
        let text = std::fs::read_to_string(desk.path(name)).unwrap();
        desk.write(name, text.replace(old, new));
        assert_refused(&resume, words);
        desk.write(name, text);
    }
    desk.output("run duel.toml --out out");
    assert_same(&desk.files("out/partial"), &partial, "another job's partial");
}

#[test]
fn resume_refuses_a_partial_that_another_release_played_otherwise_and_leaves_it_alone() {
    type Change = fn(&mut serde_json::Value);
    fn tcod(job: &mut serde_json::Value) -> &mut serde_json::Value {
        &mut job["plan"]["archive"]["built_in_rules"]["tcod"]
    }
    let changes: [(Change, &str); 5] = [
        (|it| replace_in(tcod(it), "cap.stated = 7", "cap.stated = 3"), "`crit.bonus_cap` of tcod: 3 against 7"),
        // A key that the earlier release lacked, and that this one's tcod does not leave at its default.
        (|it| replace_in(tcod(it), "\ndamage.exp_cap.", "\n# damage.exp_cap."), "`damage.exp_cap` of tcod"),
        (
            |it| replace_in(&mut it["plan"]["archive"]["inputs"][0]["text"], "Jynx", "Mew"),
            "text of built-in sleep-decay",
        ),
        (|it| it["played_by"]["version"] = "0.0.1".into(), "asbsim 0.0.1 can finish it"),
        (|it| it["played_by"]["dice_layout"] = 99.into(), "dice layout 99"),
    ];
    for (change, words) in changes {
        let (desk, command) = (desk(), "run sleep-decay --battles 1e12 --out out");
        Running::start(&desk, command).signal("INT");
        desk.rewrite("out/partial", "job.json", change);
        let before = desk.files("out");
        let output = Running::spawn(&desk, "ulimit -t 20", &format!("{command} --resume"), Stdio::piped).wait();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(words), "{}", complaint(&output));
        assert_same(&desk.files("out"), &before, words);
    }
}

#[test]
fn a_roster_that_is_edited_while_its_vote_runs_changes_nothing() {
    let (desk, command) = (desk(), "vote slate.toml --battles 200 --sensitivity --engine general");
    desk.output(&format!("{command} --out whole"));
    let running = Running::start(&desk, &format!("{command} --out out"));
    desk.write("sets.csv", ROSTER_FILES[0].1.replace("Shadow Ball", "Pound"));
    assert!(running.wait().status.success());
    assert_same(&desk.results("out"), &desk.results("whole"), command);
}

/// Whether the process has set its own handler for Ctrl-C, before which the signal would kill it without a code.
#[cfg(target_os = "linux")]
fn is_listening(child: &Child) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    let last_signal_set = 1 << (signal_hook::consts::SIGXFSZ - 1);
    status.contains("Name:\tasbsim") && u64::from_str_radix(caught.trim(), 16).unwrap() & last_signal_set != 0
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_stops_the_commands_that_have_nothing_to_save_and_leaves_no_files() {
    let desk = desk();
    let item = |decay| format!("[[item]]\nid = '{decay}'\nyes = {{ sleep.decay = 0.{decay:02} }}\n");
    desk.write("long.toml", format!("rules = 'tcod'\nroster = 'sets.csv'\n{}", String::from_iter((0..99).map(item))));
    let before = desk.files(".");
    for command in ["bench --rounds 1000", "exact duel.toml --max-error 0", "audit long.toml"] {
        let running = Running::spawn(&desk, "", command, Stdio::piped);
        while !is_listening(running.0.as_ref().unwrap()) {
            sleep(Duration::from_millis(1));
        }
        assert_eq!(running.signal("INT").status.code(), Some(130), "{command}");
        assert_same(&desk.files("."), &before, command);
    }
}

#[test]
fn ctrl_c_saves_over_nothing_but_a_partial() {
    let desk = desk();
    desk.output("run duel.toml --out out/partial");
    let before = desk.files("out");
    let output = Running::start(&desk, ENDLESS).signal("INT");
    assert!(output.status.code() == Some(130) && complaint(&output).contains("could not save"));
    assert_same(&desk.files("out"), &before, ENDLESS);
}

#[test]
fn resume_starts_what_has_not_begun_and_skips_what_is_finished() {
    let (desk, command) = (desk(), "run duel.toml league.toml --battles 50 --resume");
    assert!(complaint(desk.run(command).success().get_output()).contains("nothing to resume"));
    let before = desk.files("results");
    assert_eq!(desk.output(command).matches("finished already").count(), 2);
    assert_same(&desk.files("results"), &before, command);
    desk.write("duel.toml", DUEL.replace("Bullet Seed", "Pound"));
    assert_eq!(desk.output(command).matches("finished already").count(), 1);
    std::fs::remove_file(desk.path("results/league/moves.csv")).unwrap();
    assert_eq!(desk.output(command).matches("finished already").count(), 1);
    assert!(desk.path("results/league/moves.csv").exists());
}

#[test]
fn a_second_writer_is_refused_and_a_killed_one_leaves_nothing_that_lasts() {
    let desk = desk();
    desk.output("run duel.toml --out out");
    let (before, results) = (desk.files("out"), desk.results("out"));
    let first = Running::start(&desk, &format!("{ENDLESS} --per-battle"));
    assert!(complaint(desk.run("audit --out out").code(1).get_output()).contains("another asbsim is writing"));
    assert_eq!(first.signal("KILL").status.code(), None);
    let mut after = desk.files("out");
    after.retain(|name, _| !name.starts_with(".asbsim-writing/"));
    assert_same(&after, &before, "after the kill");
    desk.output("run duel.toml --out out");
    assert_same(&desk.results("out"), &results, "after the next run");
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_previous_results() {
    let desk = desk();
    desk.output(&format!("{SHARD} --seed 2 --out shard"));
    desk.output("run league.toml --battles 10 --out out");
    let over_results = WRITERS.into_iter().chain(["merge shard"]).map(|command| (command, "out"));
    for (command, folder) in over_results.chain([(SHARD, "shard")]) {
        let before = desk.files(folder);
        let output = Running::spawn(&desk, "ulimit -f 4", &format!("{command} --out {folder}"), Stdio::piped).wait();
        assert!(output.status.code() == Some(1) && complaint(&output).contains("cannot write"), "{command}");
        assert_same(&desk.files(folder), &before, command);
    }
}

#[test]
fn each_result_replaces_all_of_the_last_and_nothing_of_the_users() {
    for commands in [&WRITERS[..], &[&format!("{SHARD} --per-battle"), SHARD]] {
        let desk = desk();
        desk.write("partial/notes.txt", "mine");
        desk.write("chart-of-mine.svg", "mine");
        let own = desk.files(".");
        for command in commands {
            desk.output(&format!("{command} --out ."));
            let (mut rest, manifest) = (desk.files("."), desk.json("manifest.json"));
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
        ("exact race.toml", "win_rates.csv"),
        ("audit", "guidelines.csv"),
    ] {
        let desk = desk();
        desk.write(&format!("out/{name}"), r#"{ "files": ["mine"] }"#);
        let before = desk.files("out");
        let output = Running::spawn(&desk, "ulimit -t 20", &format!("{command} --out out"), Stdio::piped).wait();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(name.split('/').next().unwrap()));
        assert_same(&desk.files("out"), &before, command);
    }
}

#[test]
fn a_name_found_taken_only_after_the_battles_does_not_cost_them() {
    let (desk, command) = (desk(), "sweep duel.toml --vary sleep.decay=0,30 --out out");
    desk.write("out/chart-win-rate-curve.svg", "mine");
    assert!(desk.refusal(command).contains("saved in out/partial"));
    std::fs::rename(desk.path("out/chart-win-rate-curve.svg"), desk.path("mine.svg")).unwrap();
    desk.run(&format!("{command} --resume")).success().stderr("");
    assert!(desk.path("out/sweep.csv").exists() && !desk.path("out/partial").exists());
}

#[test]
fn the_shipped_results_can_be_made_again_in_place() {
    let (desk, shipped) = (desk(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("results/sleep-decay"));
    desk.copy_in(&shipped, "results/sleep-decay");
    desk.output("run sleep-decay --battles 10");
    assert_eq!(desk.rows("results/sleep-decay/win_rates.csv")[0]["battles"], "10");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let desk = desk();
    let closed = || std::io::pipe().unwrap().1.into();
    let readers = ["replay duel.toml --battle 1", "rules show tcod", "dex Pound", "run --help"];
    for command in WRITERS.into_iter().chain([SHARD]).chain(readers) {
        let output = Running::spawn(&desk, "", &format!("{command} 2>said.txt"), closed).wait();
        let said = std::fs::read_to_string(desk.path("said.txt")).unwrap();
        assert!(output.status.success() && said.is_empty(), "{command}: {said}");
    }
    assert!(Running::spawn(&desk, "", "run duel.toml --resume --out out", closed).wait().status.success());
    assert!(desk.path("out/win_rates.csv").exists());
}
