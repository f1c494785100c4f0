//! These tests check which file a name or a path means.

use crate::support::{DUEL, Sandbox, assert_same};

const HOUSE_RULES: &str = "extends = 'cap'\nsleep.like = 'tcod'";

fn slate(scenarios: &str) -> String {
    format!("rules = 'tcod'\nscenarios = [{scenarios}]\n[[item]]\nid = 'sleep'\nyes = {{ sleep.decay = 40 }}")
}

#[test]
fn a_bare_name_that_fits_a_built_in_and_a_file_is_refused() {
    let sandbox = Sandbox::with(&[("sleep-decay.toml", DUEL), ("cap.toml", HOUSE_RULES)]);
    sandbox.write("slate.toml", slate("'sleep-decay'"));
    sandbox.write("duel.toml", DUEL.replace("tcod", "cap"));
    for (command, file) in [
        ("run sleep-decay", "sleep-decay.toml"),
        ("vote slate.toml", "sleep-decay.toml"),
        ("run duel.toml", "cap.toml"),
        ("check cap", "cap.toml"),
    ] {
        assert!(sandbox.refusal(command).contains(&format!("write `{file}` for the file")), "{command}");
    }
    sandbox.output("check sleep-decay.toml cap.toml");
    assert!(sandbox.refusal("new rules tcod").contains("a built-in's name"));
}

#[test]
fn an_unedited_copy_or_a_file_of_another_kind_is_no_rival_to_a_built_in() {
    let copy = include_str!("../../scenarios/sleep-decay.toml");
    let sandbox = Sandbox::with(&[("sleep-decay.toml", copy), ("tcod.toml", DUEL), ("duel.toml", DUEL)]);
    sandbox.output("check sleep-decay tcod.toml duel.toml");
}

#[test]
fn a_name_without_its_ending_gets_the_file_as_a_hint() {
    let sandbox = Sandbox::with(&[("x.toml", &DUEL.replace("tcod", "ours")), ("ours.toml", HOUSE_RULES)]);
    assert!(sandbox.refusal("run x").contains("did you mean `x.toml`?"));
    assert!(sandbox.refusal("run x.toml").contains("did you mean `ours.toml`?"));
}

#[test]
#[cfg(unix)]
fn each_link_to_a_scenario_plays_the_roster_beside_it() {
    let sandbox = Sandbox::with(&[("shared.toml", "rules = 'tcod'\nroster = 'sets.csv'")]);
    for (folder, species) in [("east", "Mew"), ("west", "Muk")] {
        sandbox.write(&format!("{folder}/sets.csv"), format!("species,moves\nGengar,Hypnosis/Lick\n{species},Bite"));
        std::os::unix::fs::symlink("../shared.toml", sandbox.path(&format!("{folder}/{folder}.toml"))).unwrap();
    }
    sandbox.write("slate.toml", slate("'east/east.toml', 'west/west.toml'"));
    sandbox.output("vote slate.toml --battles 20 --out out");
    let page = std::fs::read_to_string(sandbox.path("out/report.html")).unwrap();
    assert!(page.contains("Mew") && page.contains("Muk"));
}

#[test]
fn a_table_is_the_same_however_its_path_is_spelled() {
    let sandbox = Sandbox::with(&[("ours.toml", "extends = 'tcod'\ntables.moves = 'moves.csv'")]);
    sandbox.write("moves.csv", "move,power\nSludge Bomb,60");
    sandbox.write("in/duel.toml", DUEL.replace("tcod", "../ours.toml"));
    let rules = sandbox.path("ours.toml").display().to_string();
    sandbox.write("slate.toml", slate("'in/duel.toml'").replace("tcod", &rules));
    sandbox.run("check slate.toml").success().stderr("");

    sandbox.write(
        "slate.toml",
        slate(&format!("'{}'", sandbox.path("in/duel.toml").display())).replace("tcod", "ours.toml"),
    );
    let command = |slate: &str| format!("vote {slate} --battles 2000");
    sandbox.output(&format!("{} --out whole", command("slate.toml")));
    sandbox.output(&format!("{} --shard 1/2 --out s/1", command("slate.toml")));
    sandbox.output(&format!("{} --shard 2/2 --out s/2", command("in/../slate.toml")));
    sandbox.output("merge s --out merged");
    assert_same(&sandbox.results("merged"), &sandbox.results("whole"), "two spellings");
}
