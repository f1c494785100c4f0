//! `asbsim replay`, through the real binary.

mod support;

use support::{DUEL, Desk};

const WAYS_OF_PLAYING: [&str; 9] =
    ["combinations", "doubles", "dungeon", "melee", "round-orders", "substitutions", "tag", "teams", "written-policy"];

#[test]
fn a_replay_ends_as_its_row_of_battles_csv_says() {
    let desk = Desk::with(&[("duel.toml", DUEL)]);
    for input in WAYS_OF_PLAYING.into_iter().chain(["duel.toml"]) {
        desk.output(&format!("run {input} --battles 40 --seed 9 --set sleep.chance=90 --per-battle --out out"));
        for row in desk.rows("out/battles.csv").iter().filter(|row| !row["winner"].is_empty()).step_by(20) {
            let story = desk
                .output(&format!("replay out --battle {}", row["battle"]))
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            let health = if row["winner"] == row["a"] { &row["a_health"] } else { &row["b_health"] };
            assert!(story.contains(&format!("{} wins", row["winner"])), "{input}: {row:?}");
            assert!(
                story.contains(&format!("after {} actions, with {health} health", row["actions"])),
                "{input}: {row:?}"
            );
        }
    }
}

#[test]
fn a_replay_shows_each_roll_and_is_the_same_from_the_file_as_from_the_results() {
    let desk = Desk::with(&[("duel.toml", DUEL)]);
    desk.output("run duel.toml --seed 4 --out out");
    let story = desk.output("replay duel.toml --seed 4 --battle 250");
    assert!(
        ["Round 1", "random order", "crit, ", "rolled", "energy"].iter().all(|words| story.contains(words)),
        "{story}"
    );
    assert_eq!(story, desk.output("replay out --battle 250"));
    assert_ne!(story, desk.output("replay duel.toml --battle 250"));
}
