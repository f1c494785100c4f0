//! These tests rank, tune and vote on whole leagues.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use asbsim::{Error, Input, Job, Options, Play};

use crate::support::{Sandbox, assert_same};

/// Two of these know Dragon Claw, which the planted rules give three times its power.
const TEN: &str = "species,moves
Charizard,Flamethrower/Air Slash/Dragon Claw\nSceptile,Leaf Blade/Earthquake/Dragon Claw\nBlastoise,Surf/Ice Beam
Machamp,Cross Chop/Stone Edge\nAlakazam,Psychic/Shadow Ball\nSnorlax,Body Slam/Crunch\nJolteon,Thunderbolt/Shadow Ball
Rhydon,Earthquake/Stone Edge\nGengar,Shadow Ball/Sludge Bomb\nTauros,Body Slam/Earthquake";
const PLANTED: &str = "rules = 'house/planted.toml'\nplay = 'quick'\nroster = 'ten.csv'";
const ICE: &str = "rank --rules cap --type ice --play quick --battles 20";

fn planted() -> Sandbox {
    let sandbox = Sandbox::with(&[("ten.csv", TEN), ("league.toml", PLANTED)]);
    sandbox.write("house/planted.toml", "extends = 'tcod'\nmove.'Dragon Claw'.power = 240");
    sandbox
}

fn figures(sandbox: &Sandbox, file: &str, name: &str, column: &str) -> BTreeMap<String, f64> {
    sandbox.rows(file).iter().map(|row| (row[name].clone(), row[column].parse().unwrap())).collect()
}

#[test]
fn a_planted_fault_is_found_by_rank_blamed_on_its_move_and_mended_by_tune() {
    let sandbox = planted();
    let said = sandbox.output("rank league.toml --out ranked");
    let mut best: Vec<String> =
        sandbox.rows("ranked/ranking.csv")[..2].iter().map(|row| row["pokemon"].clone()).collect();
    best.sort();
    assert_eq!(best, ["Charizard", "Sceptile"]);
    assert!(said.split("Without ").nth(1).is_some_and(|blamed| blamed.starts_with("Dragon Claw")), "{said}");
    assert!(said.lines().all(|line| line.chars().count() <= 80), "{said}");

    sandbox
        .paste("asbsim tune league.toml --vary 'move.Dragon Claw.power=60..240:10' --aim even --battles 200 --out a/b")
        .success();
    let power: u32 = sandbox.rows("a/b/tune.csv")[0]["move.Dragon Claw.power"].parse().unwrap();
    assert!((60..=120).contains(&power), "{power}");
    sandbox.run("vote a/b/tuned.toml --battles 200 --out voted").success().stderr("");
    let first = |row: &BTreeMap<String, String>| row["item"] == "tuned-1" && row["measure"] == "spread";
    assert!(sandbox.rows("voted/vote_measures.csv").into_iter().find(first).unwrap()["delta_high"].starts_with('-'));
}

#[test]
fn a_ranking_of_every_pair_has_the_scores_and_battles_of_a_run() {
    let sandbox = planted();
    sandbox.output("rank ten.csv --rules house/planted.toml --play quick --battles 300 --out ranked");
    sandbox.output("run league.toml --battles 300 --out ran");
    let run = figures(&sandbox, "ran/scores.csv", "side", "score");
    let ranked = figures(&sandbox, "ranked/ranking.csv", "pokemon", "score");
    assert!(ranked.len() == 10 && ranked.iter().all(|(name, score)| (score - run[name]).abs() < 1e-8));
    let replay = |input: &str| {
        let told = sandbox.paste(&format!("asbsim replay {input} --battle 7 --matchup 'Sceptile vs Gengar'")).success();
        told.get_output().stdout.clone()
    };
    assert_eq!(replay("ranked"), replay("ran"));
    let mix = figures(&sandbox, "ranked/ranking.csv", "pokemon", "mix_share");
    assert!((mix.values().sum::<f64>() - 1.0).abs() < 1e-6);
    for name in mix.keys() {
        let against_mix = |row: &BTreeMap<String, String>| {
            let lead = row["a_score"].parse::<f64>().unwrap() - 0.5;
            lead * (f64::from(row["a"] == *name) * mix[&row["b"]] - f64::from(row["b"] == *name) * mix[&row["a"]])
        };
        assert!(sandbox.rows("ranked/rank_matchups.csv").iter().map(against_mix).sum::<f64>() < 1e-6, "{name}");
    }
}

#[test]
fn the_shards_of_a_ranking_merge_to_its_bytes() {
    let sandbox = planted();
    let rank = "rank league.toml --opponents 4 --battles 50";
    sandbox.output(&format!("{rank} --out whole --threads 3"));
    (1..=3).for_each(|number| _ = sandbox.output(&format!("{rank} --shard {number}/3 --out shards/{number}")));
    sandbox.output("merge shards --out merged");
    assert_same(&sandbox.results("merged"), &sandbox.results("whole"), "three shards");
    assert!(sandbox.refusal("rank --shard 1/2").contains("--opponents"));
}

#[test]
fn a_ranking_and_a_tuning_that_are_stopped_go_on_to_the_same_tables() {
    let input = Input::text("league.toml", "rules = 'tcod'\nroster = 'ten.csv'").file("ten.csv", TEN);
    let options = Options::default().play(Play::Quick).battles(50);
    let jobs: [&dyn Fn() -> Job; 2] = [&|| Job::rank(&input, None, &options.clone().opponents(4)).unwrap(), &|| {
        Job::tune(&input, &["damage.stab_factor=1..2:0.25"], &["rounds=2"], &options).unwrap()
    }];
    for read in jobs {
        let (mut job, mut stops) = (read(), 0);
        let results = loop {
            match job.play_with(|progress| if progress.played > 500 && stops < 4 { Break(()) } else { Continue(()) }) {
                Err(Error::Interrupted) => stops += 1,
                finished => break finished.unwrap(),
            }
        };
        let unbroken = read().play().unwrap();
        assert!(stops > 0 && results.table_names().iter().all(|name| results.csv(name) == unbroken.csv(name)));
    }
}

#[test]
fn the_dex_is_filtered_and_has_its_own_abilities_and_a_page_to_search() {
    let sandbox = Sandbox::with(&[]);
    sandbox.output(&format!("{ICE} --no-legendaries --opponents 4 --out out --set species.Lapras.abilities=Guts"));
    let rows = sandbox.rows("out/ranking.csv");
    let ability = |name: &str| rows.iter().find(|row| row["pokemon"] == name).map(|row| &*row["abilities"]);
    assert!(rows.iter().all(|row| row["types"].contains("Ice")));
    assert_eq!([ability("Lapras"), ability("Weavile")], [Some("Guts"), Some("Pressure")]);
    assert_eq!(["Articuno", "Sneasel", "Avalugg"].map(ability), [None; 3], "legendary, unevolved, and of generation 6");
    let page = std::fs::read_to_string(sandbox.path("out/report.html")).unwrap();
    assert!(page.contains("class=\"searchable\"") && page.contains("script-src 'sha256-"));
}

#[test]
fn a_described_roster_has_what_it_says() {
    let sandbox = Sandbox::with(&[("own.csv", "species,speed\nMew,90\nMuk,60\nOnix,20")]);
    for (description, matchups) in [
        ("types = ['dragon'], legendaries = false", "78 matchups"),
        ("from = 'tables'", "1 matchup "),
        ("from = 'tables', fully_evolved = false, also = ['Mew', 'Syclant']", "6 matchups"),
    ] {
        sandbox
            .write("a.toml", format!("rules = 'tcod'\nroster = {{ {description} }}\nset.tables.species = 'own.csv'"));
        let said = sandbox.output("check a.toml");
        assert!(said.contains(matchups), "{description}: {said}");
    }
    sandbox.write("a.toml", "rules = 'tcod'\nroster = { type = 'fire', also = ['Mwe'] }");
    let refusal = sandbox.refusal("check a.toml");
    assert!(refusal.contains("a.toml:2") && refusal.contains("`types`") && refusal.contains("Mew"), "{refusal}");
}

#[test]
fn a_vote_on_a_sample_names_the_kind_that_gains() {
    let sets: Vec<String> =
        ["Charizard", "Arcanine", "Ninetales", "Rapidash", "Flareon", "Magmortar", "Typhlosion", "Blaziken"]
            .map(|name| format!("{name},Flamethrower/Body Slam"))
            .into_iter()
            .chain((0..24).map(|number| format!("{},Body Slam", ["Tauros", "Snorlax", "Dodrio"][number % 3])))
            .collect();
    let slate = "rules = 'tcod'\nplay = 'quick'\nroster = 'sets.csv'\nopponents = 16\n[[item]]\nid = 'a'\nyes.";
    let sandbox = Sandbox::with(&[("sets.csv", &format!("species,moves\n{}", sets.join("\n")))]);
    sandbox.write("slate.toml", format!("{slate}move.Flamethrower.power = 60"));
    let said = sandbox.output("vote slate.toml --battles 200 --out out").replace("\n  ", " ");
    assert!(said.contains("Verdict: shifts.") && said.contains("Each of the 32 Pokémon met 16 opponents"), "{said}");
    let zone = |kind: &str| sandbox.rows("out/vote_kinds.csv").into_iter().find(|row| row["kind"] == kind).unwrap();
    assert!(
        ["Fire", "Flamethrower"].map(zone).iter().all(|row| row["zone"] == "shifted" && row["delta"].starts_with('-'))
    );
    assert_eq!(sandbox.rows("out/vote_matchups.csv").len(), 32 * 16 / 2);
    sandbox.write("ban.toml", format!("{slate}ban.species = ['Flareon']"));
    assert!(sandbox.refusal("vote ban.toml").contains("cannot be measured on a sample"));
}

#[test]
fn a_tuning_says_when_nothing_is_needed_and_when_nothing_will_do() {
    let sandbox = Sandbox::with(&[]);
    let tune = |aim: &str| sandbox.output(&format!("tune sleep-decay --vary sleep.decay=0..30 --aim {aim} --out out"));
    assert!(tune("score:jynx=50").contains("The smallest change found that meets the aim is sleep.decay 5 →"));
    let found: f64 = sandbox.rows("out/tune.csv")[0]["value"].parse().unwrap();
    assert!((48.0..=52.0).contains(&found) && sandbox.path("out/tuned.toml").exists());
    assert!(
        tune("score:Jynx=55..70").contains("The rules meet the aim as they are")
            && !sandbox.path("out/tuned.toml").exists()
    );
    assert!(tune("score:Jynx=0..58").contains("meets the aim is sleep.decay 5 → 7."));
    assert!(tune("score:Jynx=99").contains("No value that was tried in range meets the aim"));
    assert!(tune("score:Jynx=50 --aim guideline:sleep-length").contains("The aims pull apart"));
}

#[test]
fn a_tuning_counts_whole_rounds_and_gives_a_banned_pokemon_no_score() {
    let league = "rules = 'tcod'\nplay = 'quick'\nroster = 'sets.csv'";
    let sets = "species,moves\nGengar,Night Shade\nHaunter,Night Shade\nGastly,Night Shade\nBanette,Night Shade";
    let sandbox = Sandbox::with(&[("league.toml", league), ("sets.csv", sets)]);
    sandbox.run("tune league.toml --vary battle.max_rounds=50..51 --aim rounds=2 --battles 20 --out a").success();
    let rounds: f64 = sandbox.rows("a/tune.csv")[0]["value"].parse().unwrap();
    sandbox.run("run league.toml --battles 20 --out b").success();
    let actions: f64 = sandbox.rows("b/lengths.csv")[0]["actions"].parse().unwrap();
    assert!(actions % 3.0 > 0.0 && rounds == (actions / 3.0).ceil(), "{rounds} rounds of {actions} actions");
    let said = sandbox.output("tune league.toml --vary ban.species=Gengar,Gastly --aim score:Gengar=0..5 --battles 20");
    assert!(said.contains("No value that was tried"), "{said}");
    let ranked = sandbox.run("rank league.toml --type ghost --set species.Gengar.abilities=Levitat").success();
    let [said, warned] =
        [&ranked.get_output().stdout, &ranked.get_output().stderr].map(|it| String::from_utf8_lossy(it));
    assert!(said.contains("(Ghost types only)") && warned.contains("did you mean `Levitate`"), "{said}{warned}");
}

#[test]
fn the_shipped_tuning_keeps_its_guidelines_and_is_what_the_command_writes() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("tune tcod-sleep").success().stderr("");
    for (name, bytes) in sandbox.files("results/tcod-sleep-tuning") {
        let shipped = std::fs::read(format!("{}/results/tcod-sleep-tuning/{name}", env!("CARGO_MANIFEST_DIR")));
        assert!(!["tune.csv", "tuned.toml"].contains(&&*name) || shipped.unwrap() == bytes, "{name}");
    }
    let audit = sandbox.output("audit results/tcod-sleep-tuning/tuned.toml --only sleep-length");
    assert!(
        audit.contains("mends") && audit.matches("breaks").count() == audit.matches("breaks none").count(),
        "{audit}"
    );
}

#[test]
fn bad_aims_rosters_and_counts_are_refused_with_their_cause() {
    let sandbox = planted();
    for (command, cause) in [
        ("tune league.toml --vary sleep.decay=1..9", "needs --aim 1 to 6 times"),
        ("tune league.toml --aim even", "needs --vary 1 to 4 times"),
        ("tune league.toml --vary sleep.decay=1..9 --aim fair", "is not an aim"),
        ("tune league.toml --vary sleep.decay=1..9 --aim score:Genga=50", "did you mean `Gengar`"),
        ("tune league.toml --vary sleep.decay=1..9 --aim score:Gengar=150", "from 0 to 100"),
        ("tune league.toml --vary sleep.decay=1..9 --aim use:Toxic=10", "nobody in league knows Toxic"),
        ("tune league.toml --vary sleep.decay=1..9 --aim guideline:sleep", "sleep-length"),
        ("tune league.toml --vary sleep.decay=1,2 --vary sleep.decay=3 --aim even", "varied twice"),
        ("tune league.toml --vary move.Surff.power=1..9 --aim even", "did you mean `Surf`"),
        ("tune league.toml --vary sleep.decay=1..9 --aim even --shard 1/2", "depends on the last"),
        ("rank sleep-decay", "a ranking needs a roster"),
        ("rank league.toml --type fairy", "at least 3"),
        ("rank --type firre", "did you mean `Fire`"),
        ("rank --opponents 7", "an even number"),
        ("rank league.toml --precision 1", "not for a ranking"),
    ] {
        let refusal = sandbox.refusal(command);
        assert!(refusal.contains(cause), "{command}: {refusal}");
    }
}
