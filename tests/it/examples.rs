//! These tests run the examples that ship: those of `--help`, and the built-in scenarios and slates.

use std::path::Path;

use crate::support::Sandbox;

/// Returns the lines of a help page's section, without its heading.
#[cfg(unix)]
fn section<'a>(help: &'a str, heading: &str) -> &'a str {
    help.split_once(heading).map_or("", |(_, rest)| rest.split("\n\n").next().unwrap())
}

#[cfg(unix)]
fn run_examples(command: &str) {
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.output(format!("{command} --help").trim_start());
    let example = section(&help, "\nExample:");
    assert!(example.lines().last().is_some_and(|line| line.contains(&format!("asbsim{command}"))), "{command}: {help}");
    sandbox.paste(example).success();
    let lists = help.split("\n\n").filter(|part| part.starts_with("Commands:") || part.starts_with("For "));
    let names = lists.flat_map(str::lines).filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(!command.is_empty() || names.contains(&"vote"), "{help}");
    names.into_iter().for_each(|name| run_examples(&format!("{command} {name}")));
}

#[test]
#[cfg(unix)]
fn the_help_of_every_command_has_an_example_that_runs_in_an_empty_folder() {
    run_examples("");
}

#[test]
fn no_built_in_draws_a_warning_about_its_own_text() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios"), "scenarios");
    for name in sandbox.files("scenarios").keys().filter_map(|name| name.strip_suffix(".toml")) {
        for input in [name.rsplit('/').next().unwrap(), &format!("scenarios/{name}.toml")] {
            let checked = sandbox.run(&format!("check {input}")).success();
            // A whole dex is told what the games have and asbsim lacks.
            let is_of_data = |line: &&str| line.contains("species' own moves") || line.contains("without Unown");
            let warnings = String::from_utf8_lossy(&checked.get_output().stderr);
            assert!(warnings.lines().all(|line| input.contains("dex") && is_of_data(&line)), "{input}: {warnings}");
        }
    }
    sandbox.run("run player-vs-random --battles 20 --play quick").success().stderr("");
}

#[test]
fn natures_and_substitutions_that_nobody_turned_off_by_name_still_draw_a_warning() {
    let sandbox = Sandbox::with(&[]);
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios"), ".");
    sandbox.write("off.toml", "extends = 'cap'\nnatures.enabled = false");
    sandbox.write("league.toml", "rules = 'off.toml'\nroster = 'rosters/forty.csv'");
    let item = "[[item]]\nid = 'a'\nyes = { orders.timing = 'action' }";
    sandbox.write("slate.toml", format!("rules = 'cap'\nscenarios = ['substitutions']\n{item}"));
    for (input, words) in [("league.toml", "`nature` has no effect"), ("slate.toml", "such orders are left out")] {
        let checked = sandbox.run(&format!("check {input}")).success();
        assert!(String::from_utf8_lossy(&checked.get_output().stderr).contains(words), "{input}");
    }
}
