//! The help of every command.

use clap::{CommandFactory, Parser};

use super::Arguments;

/// As a shell parts them, up to any redirection.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split(" > ").next().unwrap().split('"').enumerate();
    pieces
        .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}

fn hold_examples(command: &clap::Command, invocation: &str) {
    let help = command.clone().render_long_help().to_string();
    let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let line = example.lines().find_map(|line| line.strip_prefix("Example: "));
    let line = line.unwrap_or_else(|| panic!("`{invocation}` has no example"));
    assert!(line.starts_with(invocation) && help.contains(line), "{line}");
    assert!(Arguments::try_parse_from(words(line)).is_ok(), "{line}");
    for inner in command.get_subcommands() {
        hold_examples(inner, &format!("{invocation} {}", inner.get_name()));
    }
}

#[test]
fn the_help_of_every_command_has_an_example_that_parses() {
    hold_examples(&Arguments::command(), "asbsim");
}
