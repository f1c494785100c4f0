//! These tests run `asbsim replay` through the real binary.

use crate::support::{DUEL, ROSTER_FILES, Sandbox};

const WAYS_OF_PLAYING: [&str; 9] =
    ["combinations", "doubles", "dungeon", "melee", "round-orders", "substitutions", "tag", "teams", "written-policy"];

#[test]
fn a_replay_ends_as_its_row_of_battles_csv_says() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    for input in WAYS_OF_PLAYING.into_iter().chain(["duel.toml"]) {
        sandbox.output(&format!(
            "run {input} --battles 40 --play quick --seed 9 --set sleep.chance=90 --per-battle --out out"
        ));
        for row in sandbox.rows("out/battles.csv").iter().filter(|row| !row["winner"].is_empty()).step_by(20) {
            let story = sandbox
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
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    sandbox.output("run duel.toml --seed 4 --out out");
    let story = sandbox.output("replay duel.toml --seed 4 --battle 250");
    assert!(
        ["Round 1", "random order", "crit, ", "rolled", "energy"].iter().all(|words| story.contains(words)),
        "{story}"
    );
    assert_eq!(story, sandbox.output("replay out --battle 250"));
    assert_ne!(story, sandbox.output("replay duel.toml --battle 250"));
}

#[test]
fn a_results_folder_replays_anywhere_whatever_has_become_of_its_inputs() {
    for (command, choice) in [
        ("run in/duel.toml --set tables.species=species.csv", ""),
        ("run league.toml", " --matchup Gengar_vs_Lapras"),
        ("vote in/slate.toml --adapt", " --item strong"),
        ("sweep in/duel.toml --vary tables.moves=in/strong.csv,in/weak.csv", " --set tables.moves=in/strong.csv"),
    ] {
        let sandbox = Sandbox::with(&ROSTER_FILES);
        sandbox.write("ours.toml", "extends = 'tcod'\nsleep.like = 'cap'\ntables.moves = 'in/weak.csv'");
        sandbox.write("species.csv", "species,spe\nMachamp,200");
        sandbox.write("in/weak.csv", "move,power\nSludge Bomb,10");
        sandbox.write("in/strong.csv", "move,power\nStone Edge,150");
        sandbox.write("in/duel.toml", DUEL.replace("tcod", "../ours.toml"));
        let item = "[[item]]\nid = 'strong'\nyes = { tables.moves = 'strong.csv' }";
        sandbox.write("in/slate.toml", format!("rules = '../ours.toml'\nscenarios = ['duel.toml']\n{item}"));
        sandbox.output(&format!("{command} --battles 20 --seed 3 --out out"));
        let input = command.split_once(' ').unwrap().1.split(" --vary").next().unwrap();
        let story = sandbox.output(&format!("replay {input} --seed 3 --battle 7{choice}"));

        let elsewhere = Sandbox::with(&[]);
        elsewhere.copy_in(&sandbox.path("out"), "moved");
        assert_eq!(elsewhere.output(&format!("replay moved --battle 7{choice}")), story, "{command}");
        sandbox
            .files(".")
            .keys()
            .filter(|name| name.contains('.') && !name.starts_with("out/"))
            .for_each(|name| sandbox.write(name, "edited"));
        assert_eq!(sandbox.output(&format!("replay out --battle 7{choice}")), story, "{command}");
    }
}

#[test]
fn a_results_folder_says_what_it_lacks_for_a_replay() {
    let sandbox = Sandbox::with(&[&ROSTER_FILES[..], &[("duel.toml", DUEL)]].concat());
    sandbox.output("sweep duel.toml --vary sleep.decay=0,30 --out sweep");
    assert!(sandbox.refusal("replay sweep --battle 1").contains("--set sleep.decay=VALUE"));
    sandbox.output("exact crit-domains --out exact");
    assert!(sandbox.refusal("replay exact --battle 1").contains("has no battles"));
    let items = "[[item]]\nid = 'a'\nyes = { sleep.decay = 9 }\nscenarios = ['duel.toml']\n\
                 [[item]]\nid = 'b'\nyes = { sleep.decay = 8 }\nroster = 'sets.csv'";
    sandbox.write("two.toml", format!("rules = 'tcod'\n{items}"));
    sandbox.output("vote two.toml --item a --battles 5 --out vote");
    assert!(sandbox.refusal("replay vote --item b --battle 1").contains("did not read `sets.csv`"));
    assert_eq!(sandbox.output("replay vote --battle 1"), sandbox.output("replay two.toml --item a --battle 1"));
}

#[test]
#[cfg(unix)]
fn the_replay_commands_of_a_vote_need_no_quotes_but_double_ones() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write(
        "our sets.csv",
        "name,species,moves\n\"\"\"Ca$h\"\" 100%!\",Gengar,Hypnosis/Lick\nIt's `me`,Mew,Pound\nMuk,Muk,Sludge",
    );
    let item = "[[item]]\nid = '-$leep & co'\nyes = { sleep.decay = 40 }";
    sandbox.write("our vote.toml", format!("rules = 'tcod'\nroster = 'our sets.csv'\n{item}"));
    let vote =
        sandbox.paste("asbsim vote 'our vote.toml' --battles 100 --set 'sleep.turns=[1, 2]' --out out").success();
    let summary = String::from_utf8_lossy(&vote.get_output().stdout).into_owned();
    let command = summary.lines().map(str::trim).find(|line| line.starts_with("asbsim replay")).unwrap();
    assert!(!command.contains(['$', '%', '!', '`', '\\']) && !command.contains(" '"), "{command}");
    assert!(command.contains(r#"replay "our vote.toml" "--set=sleep.turns=[1, 2]" "--item=-leep & co""#), "{command}");
    let story = String::from_utf8_lossy(&sandbox.paste(command).success().get_output().stdout).into_owned();
    assert!(story.contains("Ca$h") && story.contains("Here the two battles part"), "{story}");
}

#[test]
fn each_roll_of_a_spread_move_names_the_target_that_it_then_hits_or_misses() {
    let pair = |first: &str, second: &str| {
        let set = |species| {
            format!(
                "{{ species = '{species}', moves = ['Rock Slide', 'Lava Plume', 'Razor Wind (two actions)', 'Slam'] }}"
            )
        };
        format!("policy = 'random'\nteam = [{}, {}]", set(first), set(second))
    };
    let sides = format!("[a]\n{}\n[b]\n{}", pair("Mew", "Muk"), pair("Onix", "Gengar"));
    let sandbox = Sandbox::with(&[("doubles.toml", &format!("rules = 'tcod'\nformat = 'doubles'\n{sides}"))]);
    let mut named = 0;
    for battle in 1..=12 {
        let story = sandbox.output(&format!("replay doubles.toml --play quick --battle {battle}"));
        let lines: Vec<&str> = story.lines().map(str::trim).collect();
        for (number, line) in lines.iter().enumerate() {
            let Some(rest) = ["[accuracy against ", "[crit against "].iter().find_map(|it| line.strip_prefix(it))
            else {
                continue;
            };
            let outcome = lines[number..].iter().find(|line| !line.starts_with('[')).unwrap();
            assert!(outcome.contains(rest.split(',').next().unwrap()), "{line} {outcome}");
            named += 1;
        }
        assert!(lines.windows(3).all(|it| !(it[0].contains("uses Slam") && it[2].contains("against"))), "{story}");
    }
    assert!(named > 100, "{named}");
}

#[test]
fn a_battle_beyond_those_that_were_counted_is_told_with_a_warning() {
    let sandbox = Sandbox::with(&[&ROSTER_FILES[..], &[("duel.toml", DUEL)]].concat());
    for (command, which) in [
        ("run league.toml", "--matchup Mew_vs_Gengar"),
        ("rank league.toml", "--matchup Mew_vs_Gengar"),
        ("vote slate.toml", "--matchup Gengar_vs_Mew --item sleep"),
        ("sweep duel.toml --vary sleep.decay=0,30", "--set sleep.decay=30"),
    ] {
        sandbox.output(&format!("{command} --battles 20 --out out"));
        assert_eq!(sandbox.warnings(&format!("replay out --battle 20 {which}")), "", "{command}");
        assert!(sandbox.warnings(&format!("replay out --battle 21 {which}")).contains("only 20 battles"), "{command}");
    }
    assert!(sandbox.warnings("replay duel.toml --battle 301").contains("asks for 300 battles"));
}

#[test]
fn a_long_battle_is_cut_into_posts_between_its_rounds() {
    let side = |species| format!("{{ species = '{species}', moves = ['Chill'], script = ['Chill'] }}");
    let sandbox = Sandbox::with(&[("idle.toml", &format!("rules = 'tcod'\na = {}\nb = {}", side("Mew"), side("Muk")))]);
    let story = sandbox.output("replay idle.toml --battle 1 --format bbcode");
    let posts: Vec<&str> = story.split("---------- cut here ----------").collect();
    assert!(posts.len() > 2 && posts.iter().all(|post| post.chars().count() <= 10_000));
    assert!(posts[1..].iter().all(|post| post.contains("[/i]\n\n[b]Round ")));
    assert_eq!(story.matches("[b]Round ").count(), 100);
}
