//! The main help lists the commands by who needs them.

use clap::Command;
use clap::builder::StyledStr;

use crate::report::text::WIDTH;

const GROUPS: [(&str, &[&str]); 5] = [
    ("For everyone", &["run", "new", "check", "export"]),
    ("For balance committees", &["vote", "rank", "tune", "sweep", "audit", "import"]),
    ("For referees", &["calc", "replay", "rules", "dex"]),
    ("For analysts", &["exact", "policy"]),
    ("For benchmarkers and clusters", &["bench", "merge", "completions"]),
];
const NAME_WIDTH: usize = "completions".len();
const ABOUT_WIDTH: usize = WIDTH - NAME_WIDTH - 4;

pub fn grouped(command: Command) -> Command {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for (name, about) in names.iter().filter_map(|&name| Some((name, command.find_subcommand(name)?.get_about()?)))
        {
            let about =
                textwrap::wrap(&about.to_string(), ABOUT_WIDTH).join(&format!("\n{}", " ".repeat(NAME_WIDTH + 4)));
            template += &format!("  {literal}{name:NAME_WIDTH$}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(StyledStr::from(template))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_a_group() {
        let command = crate::cli::Arguments::command();
        let grouped: BTreeSet<&str> = GROUPS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
        assert_eq!(grouped, command.get_subcommands().map(Command::get_name).collect());
    }
}
