//! Which file a name or a path means.

mod support;

use support::{DUEL, Desk, assert_same};

const HOUSE_RULES: &str = "extends = 'cap'\nsleep.like = 'tcod'";

fn slate(scenarios: &str) -> String {
    format!("rules = 'tcod'\nscenarios = [{scenarios}]\n[[item]]\nid = 'sleep'\nyes = {{ sleep.decay = 40 }}")
}

#[test]
fn a_bare_name_that_fits_a_built_in_and_a_file_is_refused() {
    let desk = Desk::with(&[("sleep-decay.toml", DUEL), ("cap.toml", HOUSE_RULES)]);
    desk.write("slate.toml", slate("'sleep-decay'"));
    desk.write("duel.toml", DUEL.replace("tcod", "cap"));
    for (command, file) in [
        ("run sleep-decay", "sleep-decay.toml"),
        ("vote slate.toml", "sleep-decay.toml"),
        ("run duel.toml", "cap.toml"),
        ("check cap", "cap.toml"),
    ] {
        assert!(desk.refusal(command).contains(&format!("write `{file}` for the file")), "{command}");
    }
    desk.output("check sleep-decay.toml cap.toml");
    assert!(desk.refusal("new rules tcod").contains("a built-in's name"));
}

#[test]
fn an_unedited_copy_or_a_file_of_another_kind_is_no_rival_to_a_built_in() {
    let copy = include_str!("../scenarios/sleep-decay.toml");
    let desk = Desk::with(&[("sleep-decay.toml", copy), ("tcod.toml", DUEL), ("duel.toml", DUEL)]);
    desk.output("check sleep-decay tcod.toml duel.toml");
}

#[test]
fn a_name_without_its_ending_gets_the_file_as_a_hint() {
    let desk = Desk::with(&[("x.toml", &DUEL.replace("tcod", "ours")), ("ours.toml", HOUSE_RULES)]);
    assert!(desk.refusal("run x").contains("did you mean `x.toml`?"));
    assert!(desk.refusal("run x.toml").contains("did you mean `ours.toml`?"));
}

#[test]
#[cfg(unix)]
fn each_link_to_a_scenario_plays_the_roster_beside_it() {
    let desk = Desk::with(&[("shared.toml", "rules = 'tcod'\nroster = 'sets.csv'")]);
    for (folder, species) in [("east", "Mew"), ("west", "Muk")] {
        desk.write(&format!("{folder}/sets.csv"), format!("species,moves\nGengar,Hypnosis/Lick\n{species},Bite"));
        std::os::unix::fs::symlink("../shared.toml", desk.path(&format!("{folder}/{folder}.toml"))).unwrap();
    }
    desk.write("slate.toml", slate("'east/east.toml', 'west/west.toml'"));
    desk.output("vote slate.toml --battles 20 --out out");
    let page = std::fs::read_to_string(desk.path("out/report.html")).unwrap();
    assert!(page.contains("Mew") && page.contains("Muk"));
}

#[test]
fn a_table_is_the_same_however_its_path_is_spelled() {
    let desk = Desk::with(&[("ours.toml", "extends = 'tcod'\ntables.moves = 'moves.csv'")]);
    desk.write("moves.csv", "move,power\nSludge Bomb,10");
    desk.write("in/duel.toml", DUEL.replace("tcod", "../ours.toml"));
    let rules = desk.path("ours.toml").display().to_string();
    desk.write("slate.toml", slate("'in/duel.toml'").replace("tcod", &rules));
    desk.run("check slate.toml").success().stderr("");

    desk.write("slate.toml", slate(&format!("'{}'", desk.path("in/duel.toml").display())).replace("tcod", "ours.toml"));
    let command = |slate: &str| format!("vote {slate} --battles 2000");
    desk.output(&format!("{} --out whole", command("slate.toml")));
    desk.output(&format!("{} --shard 1/2 --out s/1", command("slate.toml")));
    desk.output(&format!("{} --shard 2/2 --out s/2", command("in/../slate.toml")));
    desk.output("merge s --out merged");
    assert_same(&desk.results("merged"), &desk.results("whole"), "two spellings");
}
