//! What a program could rely on in release 0.1.0, and what its users stored, still works.

use std::path::Path;

use asbsim::{Error, Interval, Options, Problem, Proposal, RunReport, Shift, Verdict, VoteReport, WinRate};

use crate::support::{Sandbox, assert_same};

/// Release 0.1.0 wrote these files, but for the inputs beside them. Never remake them.
fn fixtures() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1.0"), ".");
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn every_command_keeps_its_flags_and_their_choices() {
    let sandbox = fixtures();
    for (command, flags) in text(&sandbox, "flags.txt").lines().map(|line| line.split_once(':').unwrap()) {
        let help = sandbox.output(format!("{command} -h").trim_start_matches("asbsim "));
        let words: Vec<&str> = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-').collect();
        flags.split_whitespace().for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn every_table_keeps_its_columns_in_their_places() {
    let sandbox = fixtures();
    for (command, tables) in text(&sandbox, "columns.txt").split("\n\n").map(|part| part.split_once('\n').unwrap()) {
        let level = if command.contains("--battles") { " --play quick" } else { "" };
        sandbox.output(&format!("{command}{level} --out out"));
        for (name, columns) in tables.lines().map(|line| line.split_once(' ').unwrap()) {
            let header = text(&sandbox, &format!("out/{name}")).replace('\n', ",");
            assert!(header.starts_with(&format!("{columns},")), "{command}: {name}");
        }
    }
}

#[test]
fn the_library_keeps_its_calls_and_types() {
    fn is_plain<T: Clone + std::fmt::Debug + Send + Sync>(_: &T) {}
    let sandbox = fixtures();
    let options =
        Options::default().battles(50).seed(7).threads(1).set("sleep.decay", 10).set("crit.multi_hit", "once");
    let _: fn() -> std::process::ExitCode = asbsim::command_line;
    let run: RunReport = asbsim::run(sandbox.path("race.toml"), &options).unwrap();
    let (turns, _): (u64, &Vec<Problem>) = (run.turns, &run.warnings);
    let WinRate { a, b, battles, a_wins, b_wins, draws, timeouts, a_win_rate, mean_actions, .. } = &run.matchups[0];
    let Interval { estimate, low, high, .. } = *a_win_rate;
    assert_eq!(([a.as_str(), b.as_str()], *battles, a_wins + b_wins + draws + timeouts), (["Mew", "Muk"], 50_u64, 50));
    assert!(low <= estimate && estimate <= high && turns as f64 > *mean_actions);

    let slate = "rules = 'tcod'\nscenarios = ['race.toml']\n[[item]]\nid = 'crits'\nyes = { crit.bonus_cap = 0 }";
    sandbox.write("one.toml", slate);
    let vote: VoteReport = asbsim::vote(sandbox.path("one.toml"), &options).unwrap();
    let (battles, _): (u64, &Vec<Problem>) = (vote.battles, &vote.warnings);
    let Proposal { id, verdict, sentence, matchups, sides, .. } = &vote.items[0];
    let (Shift { side, against, scenario, delta, .. }, _): (_, &Vec<Shift>) = (&matchups[0], sides);
    assert_eq!([id, side].map(String::as_str), ["crits", "Mew"]);
    assert_eq!((against.as_deref(), scenario.as_deref(), battles), (Some("Muk"), Some("race"), 100));
    assert!(delta.low <= delta.high && !sentence.is_empty());
    use Verdict::{Inconclusive, Negligible, NotExercised, OutsideBattle, Shifts, ShiftsSomeMatchups};
    let verdicts = [Shifts, ShiftsSomeMatchups, Negligible, Inconclusive, NotExercised, OutsideBattle];
    assert!(verdicts.contains(verdict) && verdicts[1].to_string() == "shifts-some-matchups");
    is_plain(&(options.clone(), run.clone(), vote.clone()));

    match asbsim::run("no-such-scenario", &options).unwrap_err() {
        Error::Input(problems) => assert!(problems[0].to_string().contains("no-such-scenario")),
        other @ (Error::Write { path: _, source: _ } | Error::Threads(_)) => panic!("{other}"),
        other => panic!("a later kind: {other}"),
    }
}

#[test]
fn rule_files_and_the_files_of_new_still_open() {
    let sandbox = fixtures();
    let every_key = &sandbox.json("vote/partial/job.json")["plan"]["archive"]["built_in_rules"]["tcod"];
    sandbox.write("every-key.toml", format!("extends = 'tcod'\n{}", every_key.as_str().unwrap()));
    let values = |rules| {
        let keys: Vec<serde_json::Value> = sandbox
            .output(&format!("rules show {rules} --all --format json"))
            .parse::<serde_json::Value>()
            .unwrap()
            .as_array()
            .unwrap()
            .clone();
        keys.iter().map(|key| key["value"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(values("every-key.toml"), values("tcod"));
    for kind in ["scenario", "slate", "rules"] {
        assert_eq!(sandbox.warnings(&format!("check new-{kind}.toml")), "");
    }
}

#[test]
fn a_history_is_compared_with_and_added_to() {
    let sandbox = fixtures();
    let before = text(&sandbox, "history.csv");
    let said = sandbox
        .output("bench duel-tcod --quick --rounds 5 --tolerance 99 --threads 1 --history history.csv --against 1");
    assert!(said.contains("0.1.0"), "{said}");
    assert!(text(&sandbox, "history.csv").strip_prefix(&before).unwrap().starts_with("2,"));
}

/// Mew's Outrage has been corrected since. Each partial has all three of its matchups, and Muk against Onix.
#[test]
fn a_partial_plays_again_only_what_a_correction_can_reach_and_gives_todays_results() {
    let sandbox = fixtures();
    for (folder, command, stale, more) in [
        ("apart", "run league.toml --per-matchup", 3, "\n"),
        ("sweep", "sweep league.toml --vary sleep.decay=0,30 --keep-yes", 5, "\n"),
        ("pooled", "run league.toml", 3, ", and 1 more"),
        ("vote", "vote slate.toml", 3, ", and 1 more"),
    ] {
        let said =
            sandbox.warnings(&format!("{} --battles 4000 --out {folder} --resume", command.replace(" --keep-yes", "")));
        let words = format!("on Outrage; played again: {stale} matchups that a correction can reach{more}");
        assert!(said.contains(&words), "{said}");
        sandbox.output(&format!("{command} --battles 4000 --play quick --out whole"));
        let [resumed, whole] =
            [folder, "whole"].map(|it| sandbox.files(it).into_iter().filter(|it| it.0 != "manifest.json").collect());
        assert_same(&resumed, &whole, command);
    }
}
