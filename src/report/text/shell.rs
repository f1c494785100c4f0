//! These functions quote the words of a command, so that it can be pasted into sh, PowerShell and cmd alike.

/// One of the three shells acts on each of these even between double quotes.
const ACTIVE_IN_QUOTES: [char; 9] = ['"', '$', '`', '!', '%', '\\', '“', '”', '„'];

/// Leaves a word bare or puts it in double quotes. A word that neither keeps whole in sh and PowerShell is quoted for
/// sh.
pub fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=:+".contains(letter);
    // A lone backslash, as in a Windows path, stays what it is, and so does a percent sign but for cmd's variables.
    let is_safe = !word.contains(|letter| ACTIVE_IN_QUOTES.contains(&letter) && !"\\%".contains(letter))
        && !word.contains("\\\\")
        && !word.ends_with('\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if is_safe {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Quotes a flag or an argument that may hold TOML, whose strings mean the same in single quotes.
pub fn quoted_setting(word: &str) -> String {
    let value = word.split_once('=').map_or("", |(_, value)| value);
    let has_strings = ["=\"", "[\"", " \"", ",\""].iter().any(|opening| word.contains(opening));
    if has_strings && !value.contains(['\'', '\\']) { quoted(&word.replace('"', "'")) } else { quoted(word) }
}

/// Spells a flag whose value is a name. Names are matched without their punctuation, so what a shell would act on is
/// left out.
pub fn name_flag(flag: &str, name: &str) -> String {
    let tame = name.replace(ACTIVE_IN_QUOTES, "");
    let name = if tame.contains(char::is_alphanumeric) { &tame } else { name };
    if name.starts_with('-') { quoted(&format!("{flag}={name}")) } else { format!("{flag} {}", quoted(name)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_bare_or_in_double_quotes_wherever_that_can_be() {
        for (word, expected) in [
            ("--set=sleep.decay=10", "--set=sleep.decay=10"),
            ("--vary=sleep.decay=1,2", r#""--vary=sleep.decay=1,2""#),
            ("--set=sleep.decay=10%", r#""--set=sleep.decay=10%""#),
            (r#"--set=crit.multi_hit="per-hit""#, r#""--set=crit.multi_hit='per-hit'""#),
            (r"My Files\Ann's duel.toml", r#""My Files\Ann's duel.toml""#),
            ("$HOME's.toml", r"'$HOME'\''s.toml'"),
        ] {
            assert_eq!(quoted_setting(word), expected);
        }
        assert_eq!(name_flag("--matchup", "Ca$h! vs Farfetch'd"), r#"--matchup "Cah vs Farfetch'd""#);
        assert_eq!(name_flag("--item", "-1 damage"), r#""--item=-1 damage""#);
    }
}
