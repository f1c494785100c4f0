//! These tests cover `check`, `new`, `completions`, `bench` and the limits on input. None depends on a speed.

use crate::support::{DUEL, Sandbox};

const QUICK_BENCH: &str = "bench duel-tcod --quick --rounds 5 --threads 1";

fn errors_at(message: &str) -> Vec<&str> {
    let places = message.lines().filter_map(|line| line.strip_prefix("error: ")?.split(": ").next());
    let mut places: Vec<&str> = places.filter(|place| *place != "check").collect();
    places.sort_unstable();
    places
}

#[test]
fn check_tells_each_kind_of_file_by_its_contents_and_writes_nothing() {
    let files = [
        ("duel.toml", DUEL, "a scenario of 1 matchup under tcod"),
        (
            "b.toml",
            "rules = 'tcod'\nscenarios = ['duel.toml']\n[[item]]\nid = 'x'\nyes.sleep.decay = 9",
            "a slate of 1 item",
        ),
        ("c.txt", "title = 'Ours'\nextends = 'cap'", "the rule set \"Ours\""),
        ("d.txt", "Pokemon\tMoves\nMew\tSurf\nDitto\tPound", "a roster of 2 sets"),
        ("e.csv", "name;power\nSurf;80", "a table of 1 move"),
        ("f.csv", "name,speed\nMew,80", "a table of 1 species"),
        ("g", "Mew\n- Surf", "a paste of 1 set"),
    ];
    let sandbox = Sandbox::with(&files.map(|(name, text, _)| (name, text)));
    for (name, _, description) in files {
        let report = sandbox.output(&format!("check {name}"));
        assert!(report.starts_with(&format!("{name}: {description}")) && report.contains("no problems"), "{report}");
    }
    assert_eq!(sandbox.output("check . d20 cap-2011").lines().count(), 4);
    assert_eq!(sandbox.files(".").len(), files.len());
}

#[test]
fn check_asks_what_a_file_is_when_its_header_fits_two_kinds() {
    let sandbox = Sandbox::with(&[("types.csv", "name,type\nMew,Fire")]);
    assert!(sandbox.refusal("check types.csv").contains("--as"));
    assert!(sandbox.output("check types.csv --as species").contains("1 species"));
}

#[test]
fn check_reports_all_of_a_files_faults_at_once_and_no_others() {
    let slips =
        [("tcod", "tcdo"), ("300", "0"), ("Gengar", "Gengra"), ("Stone Edge", "Stone Egde"), ("random", "randum")];
    let scenario = slips.iter().fold(DUEL.to_owned(), |text, (good, bad)| text.replace(good, bad));
    let sandbox = Sandbox::with(&[
        ("s.toml", &scenario),
        ("v.toml", "rules = 'tcod'\nmargin = 0\nscenarios = ['w.toml']\n[[item]]\nid = 'x'\nyes.sleep.decai = 9"),
        ("w.toml", &DUEL.replace("Machamp", "Machmap")),
        ("q.toml", "rules = “tcod”\nseed = 1\nroster = \"C:\\Users\\roster.csv\"\nbattles 5"),
        ("r.csv", "species,moves,policy\nQqqq,Surf,\nMew,Surf,Sing; Surf\nMew,Surf,,extra\nMew,Srf,"),
    ]);
    let wanted: [(&str, &[&str]); 4] = [
        ("s.toml", &["s.toml:1", "s.toml:11", "s.toml:12", "s.toml:2", "s.toml:5", "s.toml:7"]),
        ("v.toml", &["v.toml:2", "v.toml:6", "w.toml:10"]),
        ("q.toml", &["q.toml:1", "q.toml:3", "q.toml:4"]),
        ("r.csv", &["r.csv:2", "r.csv:3", "r.csv:4", "r.csv:5"]),
    ];
    for (file, places) in wanted {
        assert_eq!(errors_at(&sandbox.refusal(&format!("check {file}"))), places);
    }
    let message = sandbox.refusal("check q.toml missing.toml w.toml");
    assert!(
        ["curly quotes", "backslash", "errors in 3 of 3 files"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn input_beyond_a_limit_is_refused_with_that_limit() {
    let duel_with = |orders: String| DUEL.replacen("policy = \"random\"", &orders, 1);
    let numbered = |line: fn(usize) -> String, count| (0..count).map(line).collect::<String>();
    let files = [
        ("large.toml", "#".repeat((8 << 20) + 1), "8 MB"),
        ("deep.toml", format!("a = {}{}", "[".repeat(81), "]".repeat(81)), "80 deep"),
        ("script.toml", duel_with(format!("script = '{}'", "Hypnosis;".repeat(3001))), "1 to 3000"),
        ("line.toml", duel_with(format!("substitutions = '{}'", "Chill then ".repeat(200))), "2000 bytes"),
        ("keys.toml", numbered(|number| format!("k{number} = 1\n"), 1000), "after 200 errors"),
        (
            "audit.toml",
            format!("extends = 'cap'\n{}", numbered(|number| format!("guidelines.g{number} = 1\n"), 101)),
            "100",
        ),
        ("sets.csv", format!("species,moves\n{}", "Mew,Surf\n".repeat(1001)), "1000"),
        ("sets.txt", "Mew\n- Surf\n".repeat(1001), "1000"),
        ("moves.txt", format!("Mew\n{}", "- Surf\n".repeat(1001)), "1 to 1000"),
        ("wide.csv", format!("species,moves{}", ",x".repeat(999)), "1000 columns"),
        ("table.csv", format!("move,power\n{}", "Surf,5\n".repeat(5001)), "5000 rows"),
    ];
    let sandbox = Sandbox::with(&files.each_ref().map(|(name, text, _)| (*name, text.as_str())));
    for (name, _, limit) in &files {
        let message = sandbox.refusal(&format!("check {name}"));
        assert!(message.contains(limit), "{name}: {message}");
    }
}

#[test]
fn the_heaviest_hit_in_the_longest_battle_is_counted_without_wrapping() {
    let table =
        format!("move,type,category,power,hits,effects\nMaul,Normal,Physical,999,10,{}spares", "power x4;".repeat(11));
    let set = "{ species = 'Mew', moves = 'Maul', script = 'Maul', max_health = 5000, stages = { atk = 6 } }";
    let rules =
        "tables.moves = 'moves.csv'\nenergy.formula = 'none'\nbattle = { max_rounds = 1000, actions_per_round = 6 }";
    let scenario = format!("rules = 'tcod'\na = {set}\nb = {set}\n[set]\n{rules}\nformulas.modifier = '100'");
    let sandbox = Sandbox::with(&[("moves.csv", &table), ("long.toml", &scenario)]);
    sandbox.output("run long.toml --battles 1 --out out");
    let damage: Vec<u64> = sandbox.rows("out/damage.csv").iter().map(|row| row["damage"].parse().unwrap()).collect();
    assert!(damage.contains(&(65_535 * 6000)) && damage.iter().all(|each| [65_535, 65_535 * 6000].contains(each)));
}

#[test]
fn what_new_writes_runs_as_it_is_without_a_warning() {
    let sandbox = Sandbox::with(&[]);
    for (arguments, flags) in [("scenario", " --battles 200"), ("slate votes/march", " --battles 200"), ("rules", "")] {
        let advice = sandbox.output(&format!("new {arguments}"));
        let command = advice.split_once("  asbsim ").unwrap().1.trim();
        sandbox.run(&format!("{command}{flags}")).success().stderr("");
    }
    assert_eq!(sandbox.output("check . votes/march.toml").matches("no problems").count(), 3);
}

#[test]
fn every_value_that_a_new_file_offers_in_a_comment_is_valid() {
    let sandbox = Sandbox::with(&[]);
    for kind in ["scenario", "rules"] {
        sandbox.output(&format!("new {kind}"));
        let text = String::from_utf8(sandbox.files(".")[&format!("{kind}.toml")].clone()).unwrap();
        let is_setting =
            |line: &&str| line.starts_with("# ") && !line.contains('`') && line.split(' ').nth(2) == Some("=");
        assert!(text.lines().filter(is_setting).count() >= 2);
        for line in text.lines().filter(is_setting) {
            Sandbox::with(&[("edited.toml", &text.replace(line, &line[2..]))]).output("check edited.toml");
        }
    }
}

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::with(&[("scenario.toml", "mine")]);
    for arguments in ["new scenario", "new slate scenario", "new rules ./scenario.toml"] {
        assert!(sandbox.refusal(arguments).contains("exists"));
    }
    assert_eq!(sandbox.files(".")["scenario.toml"], b"mine");
}

#[test]
fn every_shell_gets_a_script_that_knows_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::with(&[]).output(&format!("completions {shell}"));
        assert!(script.contains("sweep") && script.contains("against") && !script.contains('\u{fffd}'), "{shell}");
    }
}

#[test]
fn bench_adds_a_record_for_each_run_unless_told_not_to() {
    let sandbox = Sandbox::with(&[("sleep-decay.toml", "not the built-in")]);
    assert_eq!(sandbox.output("bench sleep vote --quick --rounds 1 --threads 2,1 --quiet"), "");
    assert!(sandbox.output(QUICK_BENCH).contains("as record 2"));
    sandbox.output(&format!("{QUICK_BENCH} --no-record"));
    let rows = sandbox.rows("results/throughput.csv");
    let usual = rows.iter().filter(|row| row["engine"] == "auto");
    let labels: Vec<String> =
        usual.map(|row| format!("{} {} {}", row["record"], row["case"], row["threads"])).collect();
    assert_eq!(labels, ["1 sleep-decay 1", "1 sleep-decay 2", "1 vote 1", "1 vote 2", "2 duel-tcod 1"]);
    assert!(rows.iter().all(|row| row["version"] == env!("CARGO_PKG_VERSION") && !row["processor"].is_empty()));
}

#[test]
fn bench_fails_against_a_faster_record_or_another_checksum_and_passes_otherwise() {
    let first = Sandbox::with(&[]);
    first.output(QUICK_BENCH);
    let against = |speed: &str, checksum: Option<&str>| {
        let mut row = first.rows("results/throughput.csv").remove(0);
        row.iter_mut()
            .filter(|(name, _)| name.starts_with("battles_per"))
            .for_each(|(_, cell)| *cell = speed.to_owned());
        row.extend(checksum.map(|checksum| ("checksum".to_owned(), checksum.to_owned())));
        let (names, cells): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        let history = format!("{}\n{}\n", names.join("\t"), cells.join("\t"));
        let run =
            Sandbox::with(&[("old.csv", &history)]).run(&format!("{QUICK_BENCH} --history old.csv --against last"));
        (run.get_output().status.code(), String::from_utf8_lossy(&run.get_output().stderr).into_owned())
    };
    assert_eq!(against("1", None).0, Some(0));
    assert!(matches!(against("1E+14", None), (Some(1), message) if message.contains("slower than record 1")));
    assert!(
        matches!(against("1", Some("x0000000000000000")), (Some(1), message) if message.contains("checksum of duel-tcod"))
    );
}

#[test]
fn bench_draws_each_case_of_a_history_and_never_writes_over_it() {
    let sandbox = Sandbox::with(&[("old.csv", include_str!("../../results/throughput.csv"))]);
    sandbox.output("bench search --quick --rounds 1 --threads 1 --history old.csv");
    assert_eq!(sandbox.rows("old.csv").last().unwrap()["searched"], "1");
    assert!(sandbox.refusal("bench --history old.csv --chart old.csv").contains("must end in .html"));
    assert!(sandbox.refusal("bench --history none.csv --chart chart.html").contains("there is no record here"));
    sandbox.output("bench --history old.csv --chart chart.html");
    let page = std::fs::read_to_string(sandbox.path("chart.html")).unwrap();
    for text in ["duel-d20", "Millions of turns a second", "Searched matchups a second", "Xeon", "at quick size"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn bench_finds_the_same_outcomes_in_another_binary() {
    let binary = env!("CARGO_BIN_EXE_asbsim");
    let mut command = assert_cmd::Command::new(binary);
    let output = command.args(QUICK_BENCH.split(' ')).args(["--no-record", "--against", binary]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.split_once("Against").unwrap().1.contains("duel-tcod") && !report.contains("CHANGED"), "{report}");
}

#[test]
fn bench_refuses_what_it_cannot_compare_or_add_to_before_it_measures() {
    let sandbox = Sandbox::with(&[("notes.csv", "my,notes")]);
    let faults = [
        ("bench sleep-decai", "`sleep-decay`"),
        ("bench --against last", "no full record"),
        ("bench --against 7", "no record 7"),
        ("bench --against nothing", "no such file"),
        ("bench --against last --rounds 2", "5 rounds"),
        ("bench --history notes.csv", "no header row"),
    ];
    for (arguments, cause) in faults {
        assert!(sandbox.refusal(arguments).contains(cause), "{arguments}");
    }
    assert_eq!(sandbox.files(".").into_values().collect::<Vec<_>>(), [b"my,notes"]);
}
