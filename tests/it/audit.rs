//! These tests run `asbsim audit` as its user does.

use crate::support::Sandbox;

fn league(guidelines: &str) -> Sandbox {
    Sandbox::with(&[("ours.toml", &format!("extends = \"tcod\"\n{guidelines}\n"))])
}

#[test]
fn the_committed_audit_of_tcod_is_what_the_command_writes() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.output("audit").contains("tcod meets 9 of 12 guidelines"));
    let files = sandbox.files("results/tcod-audit");
    for name in ["durations.csv", "distributions.csv", "guidelines.csv"] {
        let committed = std::fs::read(format!("{}/results/tcod-audit/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(files[name] == committed, "{name} is stale: run `asbsim audit`");
    }
    assert!(files["sleep-turns-lost.svg"].starts_with(b"<svg"));
}

#[test]
fn every_summary_fits_80_columns() {
    let sandbox = Sandbox::with(&[]);
    for flags in [
        "tcod-proposals",
        "--rules cap --guidelines tcod",
        "--rules d20",
        "--set sleep.decay=0",
        "--search sleep.start",
    ] {
        let summary = sandbox.output(&format!("audit {flags}"));
        assert!(summary.lines().all(|line| line.chars().count() <= 80), "{summary}");
    }
}

#[test]
fn a_rule_file_can_change_drop_and_add_guidelines() {
    let sandbox = league(
        "[guidelines]\nsleep-length.min = 2.5\nconfusion-failures = \"none\"\n\
         thaw = { status = \"freeze\", measure = \"turns-lost\", max = 0.5 }",
    );
    sandbox.output("audit --rules ours.toml");
    let rows = sandbox.rows("results/ours-audit/guidelines.csv");
    let verdicts =
        |id: &str| rows.iter().filter(|row| row["guideline"] == id).map(|row| &*row["verdict"]).collect::<Vec<_>>();
    assert_eq!(verdicts("sleep-length"), ["holds", "holds"]);
    assert_eq!(verdicts("thaw"), ["too-high"]);
    assert!(verdicts("confusion-failures").is_empty());
    assert!(league("guidelines = \"none\"").output("audit --rules ours.toml").contains("ours has no guidelines"));
}

#[test]
fn a_bad_guideline_is_refused_with_its_line_and_cause() {
    for (written, cause) in [
        ("guidelines.sleep-lenght.min = 2", "did you mean `sleep-length`?"),
        ("guidelines.sleep-length.min = 5", "above `max`"),
        ("guidelines.sleep-length.min = -1", "0 or more"),
        ("guidelines.sleep-length.mesure = \"turns\"", "did you mean `measure`?"),
        ("guidelines.sleep-length.damage = []", "at least one"),
        ("guidelines.new = { status = \"burn\", measure = \"turns\", min = 1 }", "not a measure of burn"),
        ("guidelines.new = { status = \"sleep\", measure = \"turns\" }", "needs `min`, `max` or both"),
        ("guidelines.hits.light = 50", "must rise"),
        ("guidelines = 3", "a table of named guidelines"),
    ] {
        let refusal = league(written).refusal("audit --rules ours.toml");
        assert!(refusal.contains("ours.toml:2") && refusal.contains(cause), "{written}: {refusal}");
    }
}

#[test]
fn a_changed_value_is_compared_with_the_rules_as_written() {
    let summary = Sandbox::with(&[]).output("audit --set paralysis.recovery=3");
    assert!(summary.contains("It BREAKS a guideline.") && summary.contains("4.98  7.19"), "{summary}");
}

#[test]
fn each_item_of_a_slate_is_judged_yes_against_no() {
    let slate = r#"rules = "tcod"
scenarios = ["duel.toml"]
item = [
  { id = "slower", yes = { confusion.decay = 1 } },
  { id = "back", yes = { confusion.decay = 5 }, no = { confusion.decay = 1 } },
  { id = "crits", yes = { crit.bonus_cap = 5 } },
]"#;
    let sandbox = Sandbox::with(&[("slate.toml", slate), ("duel.toml", crate::support::DUEL)]);
    sandbox.output("audit slate.toml --only confusion-failures");
    let rows = sandbox.rows("results/slate-audit/proposals.csv");
    let effects: Vec<&str> = rows.iter().filter(|row| row["damage"] == "medium").map(|row| &*row["effect"]).collect();
    assert_eq!(effects, ["mends", "breaks", "untouched"]);
}

#[test]
fn a_search_gives_the_range_and_a_mend() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.output("audit --search confusion.decay --out out").contains("To mend: --set confusion.decay=1"));
    assert_eq!(sandbox.rows("out/search_ranges.csv").last().unwrap()["high"], "1.660000");
}

#[test]
fn what_cannot_be_searched_or_audited_is_refused_with_a_remedy() {
    let sandbox = Sandbox::with(&[]);
    for (flags, remedy) in [
        ("--search sleep.decai", "did you mean `sleep.decay`?"),
        ("--search sleep.model", "try each of its values with --set"),
        ("--search relief.amounts", "`relief.amounts[1]` to `relief.amounts[4]`"),
        ("--rules cap --search sleep.chance", "--guidelines tcod"),
        ("--only sleep-lenght", "did you mean `sleep-length`?"),
        ("tcod", "--rules tcod"),
    ] {
        let refusal = sandbox.refusal(&format!("audit {flags}"));
        assert!(refusal.contains(remedy), "{flags}: {refusal}");
    }
}
