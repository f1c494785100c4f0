//! Bad input gets exit 2 and its place, before any file is touched.

use crate::support::{DUEL, Sandbox};

/// Runs beside a good scenario and earlier results, all of which must stay as they are.
fn refusal(files: &[(&str, &str)], arguments: &str) -> String {
    let sandbox = Sandbox::with(&[files, &[("good.toml", DUEL)]].concat());
    sandbox.output("run good.toml --battles 3");
    let before = sandbox.files(".");
    let message = sandbox.refusal(arguments);
    assert!(sandbox.files(".") == before, "{arguments} touched a file");
    message
}

#[test]
fn a_fault_in_a_scenario_names_its_line_and_the_nearest_valid_name() {
    let faults = [
        ("battles = 300", "batles = 300", 2, "`battles`"),
        ("battles = 300", "battles = 0", 2, "battles"),
        ("battles = 300", "set.sleep.start = 140", 2, "from 0 to 100"),
        ("battles = 300", "set.sleep.decai = 1", 2, "`sleep.decay`"),
        ("battles = 300", "set.crit.multi_hit = 'perhitt'", 2, "`per-hit`"),
        ("battles = 300", "battles = “300”", 2, "curly quotes"),
        ("tcod", "tcdo", 1, "`tcod`"),
        ("tcod", "god.toml", 1, "good.toml"),
        ("Gengar", "Gengra", 5, "`Gengar`"),
        ("Stone Edge", "Stone Egde", 11, "`Stone Edge`"),
        ("Stone Edge", "Ally Switch", 11, "does not model"),
        ("\"random\"", "'Hypnosis if the foe is awak; else Chill'", 7, "unknown word"),
        ("policy = \"random\"", "paste = 'team.txt'", 7, "no file"),
        ("policy = \"random\"", r#"paste = "our\team.txt""#, 7, "backslash"),
    ];
    for (good, bad, line, cause) in faults {
        let message = refusal(&[("bad.toml", &DUEL.replacen(good, bad, 1))], "run good.toml bad.toml");
        assert!(message.contains(&format!("bad.toml:{line}: ")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_fault_in_a_file_that_the_scenario_names_is_blamed_on_that_file() {
    let scenario = "rules = 'own.toml'\nroster = 'roster.csv'";
    let (rules, roster) = ("extends = 'cap'", "species,moves\nMew,Pound\nDitto,Pound");
    let faults = [
        ("extends = 'own.toml'", roster, "own.toml:1: "),
        ("extends = 'cap'\nranks.health = [90, 100]", roster, "own.toml:2: "),
        (rules, "species,moves\nMew,Pound\n\nDito,Pound", "roster.csv:4: "),
        (rules, "", "roster.csv: "),
    ];
    for (rules, roster, place) in faults {
        let message = refusal(&[("bad.toml", scenario), ("own.toml", rules), ("roster.csv", roster)], "run bad.toml");
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn a_fault_on_the_command_line_names_its_flag_or_argument() {
    let faults = [
        ("run god.toml", "good.toml"),
        ("run good.toml --battles 0", "--battles"),
        ("run good.toml --battles 1.5", "--battles"),
        ("run good.toml --threads 0", "--threads"),
        ("run good.toml --set sleep.decay=140", "--set sleep.decay=140"),
        ("run good.toml --set sleep", "KEY=VALUE"),
        ("replay good.toml --battle 0", "--battle"),
        ("calc Mew Serf Mew", "`Surf`"),
        ("calc Mew Surf Mew --hits 3", "--hits"),
        ("rules show cpa", "`cap`"),
    ];
    for (arguments, cause) in faults {
        let message = refusal(&[], arguments);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_that_is_empty_or_not_text_is_refused() {
    for text in ["", "\0\u{1}PK", "rules = 5", "rules = 'tcod'\na = 1\nb = []"] {
        assert!(refusal(&[("bad.toml", text)], "run bad.toml").contains("bad.toml"));
    }
}
