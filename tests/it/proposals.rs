//! These tests vote on changes of single entries, on bans and on formulas, and sweep an item's own value.

use std::collections::BTreeMap;

use crate::support::{ROSTER_FILES, Sandbox};

fn with_item(sides: &str) -> Sandbox {
    let sandbox = Sandbox::with(&ROSTER_FILES);
    sandbox
        .write("one.toml", format!("rules = 'cap'\nplay = 'quick'\nroster = 'sets.csv'\n[[item]]\nid = 'a'\n{sides}"));
    sandbox
}

fn scores(sandbox: &Sandbox, file: &str, name: &str, column: &str) -> BTreeMap<String, f64> {
    sandbox.rows(file).iter().map(|row| (row[name].clone(), row[column].parse().unwrap())).collect()
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    std::fs::read_to_string(sandbox.path(file)).unwrap()
}

#[test]
fn the_shipped_proposals_are_told_in_words_and_each_changes_some_battle() {
    let sandbox = Sandbox::with(&[]);
    let said = String::from_utf8(
        sandbox
            .run("vote real-proposals --play quick --battles 100 --out out")
            .success()
            .stderr("")
            .get_output()
            .stdout
            .clone(),
    );
    let said = said.unwrap();
    for words in [
        "Draco Meteor: energy 10 → 12",
        "Gyarados: health 100 → 90",
        "Under YES, Lapras loses Sheer Cold.",
        "Every Water type",
    ] {
        assert!(said.contains(words) && text(&sandbox, "out/report.html").contains(words), "{words}: {said}");
    }
    // The quick player never wishes, and never combines a move with itself.
    let unmet: Vec<_> =
        sandbox.rows("out/vote_summary.csv").into_iter().filter(|row| row["verdict"] == "not-exercised").collect();
    assert!(
        unmet.iter().all(|row| ["wish-by-healing", "same-move-combinations"].contains(&&*row["item"])),
        "{unmet:?}"
    );
}

#[test]
fn a_proposed_table_adds_to_the_leagues_and_is_told_by_its_cells() {
    let sandbox = with_item("yes.tables.moves = 'proposed.csv'\n[set]\ntables.moves = 'own.csv'");
    sandbox.write("own.csv", "move,power\nStone Edge,60");
    sandbox.write("proposed.csv", "move,energy\nGiga Drain,12");
    let said = sandbox.output("vote one.toml --battles 100 --out out");
    assert!(
        said.contains("Giga Drain: energy 6 → 12") && said.contains("not-exercised") && !said.contains("proposed"),
        "{said}"
    );
}

#[test]
fn a_ban_plays_as_the_sets_would_without_the_move() {
    let sandbox = with_item("yes.ban.moves = ['Hypnosis', 'Surf']");
    sandbox.write("less/sets.csv", ROSTER_FILES[0].1.replace("Hypnosis/", "").replace("Surf/", ""));
    sandbox.write("less/league.toml", ROSTER_FILES[1].1);
    sandbox.output("run less/league.toml --battles 4000 --out less/out");
    let said = sandbox.output("vote one.toml --battles 4000 --out out");
    assert!(said.contains("Under YES, Gengar loses Hypnosis."), "{said}");
    let (voted, run) = (
        scores(&sandbox, "out/vote_pokemon.csv", "pokemon", "score_yes"),
        scores(&sandbox, "less/out/scores.csv", "side", "score"),
    );
    assert!(
        voted.len() == 4 && voted.iter().all(|(name, score)| (score - run[name]).abs() < 0.02),
        "{voted:?} {run:?}"
    );
}

#[test]
fn a_ban_on_a_species_scores_the_others_as_two_runs_would() {
    let sandbox = with_item("yes.ban.species = ['Gengar']");
    assert!(sandbox.output("vote one.toml --battles 500 --out out").contains("Under YES, Gengar leaves the roster."));
    for (column, flag) in [("score_no", ""), ("score_yes", " --set ban.species=Gengar")] {
        sandbox.output(&format!("run league.toml --battles 500 --out {column}{flag}"));
        let run = scores(&sandbox, &format!("{column}/scores.csv"), "side", "score");
        let voted = scores(&sandbox, "out/vote_pokemon.csv", "pokemon", column);
        assert!(
            voted.len() == 3 && voted.iter().all(|(name, score)| (score - run[name]).abs() < 1e-8),
            "{voted:?} {run:?}"
        );
    }
    assert!(sandbox.refusal("run sleep-decay --set ban.species=Jynx").contains("Jynx is banned"));
    assert!(sandbox.refusal("run league.toml --set ban.species=['Gengar','Mew','Lapras']").contains("no matchup"));
}

#[test]
fn a_script_is_refused_a_banned_move_and_a_set_without_moves_struggles() {
    let duel = "rules = 'cap'\nplay = 'quick'\n[a]\nspecies = 'Mew'\nmoves = ['Surf']\n\
                [b]\nspecies = 'Mew'\nmoves = ['Pound']\nscript = ['Pound']";
    let sandbox = Sandbox::with(&[("duel.toml", duel)]);
    assert!(sandbox.refusal("run duel.toml --set ban.moves=Pound").contains("duel.toml:9: Pound is banned"));
    assert!(sandbox.output("replay duel.toml --battle 1 --set ban.moves=Surf").contains("Struggle"));
}

#[test]
fn sweeping_an_items_own_value_gives_the_votes_at_each_value() {
    let sandbox = with_item("yes.move.Surf.power = 40");
    sandbox.run("sweep one.toml --vary move.surf.power=40,95,120 --battles 300 --out swept").success().stderr("");
    sandbox.output("vote one.toml --battles 300 --out voted");
    let swept = sandbox.rows("swept/sweep_matchups.csv");
    let at = |value: &str, column: &str| -> Vec<_> {
        swept.iter().filter(|row| row["move.surf.power"] == value).map(|row| row[column].clone()).collect()
    };
    assert_eq!(
        at("40", "delta"),
        sandbox.rows("voted/vote_matchups.csv").iter().map(|row| row["delta"].clone()).collect::<Vec<_>>()
    );
    assert_eq!((at("40", "score_no"), at("95", "score_yes")), (at("120", "score_no"), at("95", "score_no")));
    let replay = |input: &str| {
        sandbox
            .paste(&format!("asbsim replay {input} --battle 2 --matchup 'Lapras vs Machamp'"))
            .success()
            .get_output()
            .stdout
            .clone()
    };
    assert_eq!(replay("swept --set move.surf.power=40"), replay("one.toml"));
    sandbox.output("sweep one.toml --vary move.Surf.power=40,120 --keep-yes --battles 300 --out kept");
    assert_eq!(sandbox.rows("kept/sweep.csv")[0]["verdict"], "not-exercised");
}

#[test]
fn a_line_that_gives_the_present_value_is_warned_of() {
    let checked = with_item("yes.move.Surf.power = 95").run("check one.toml").success();
    assert!(String::from_utf8_lossy(&checked.get_output().stderr).contains("are the same rules"));
}

#[test]
fn a_formula_goes_by_each_stage_and_not_by_their_difference() {
    let sandbox =
        Sandbox::with(&[("own.toml", "extends = 'cap'\nformulas.stage_bonus = '3 * attack_stage - defence_stage'")]);
    let sides = ["a", "b"].map(|side| {
        format!("[{side}]\nspecies = 'Mew'\nmoves = ['Pound']\nscript = ['Pound']\nstages = {{ atk = 2, def = 2 }}\n")
    });
    sandbox.write("duel.toml", format!("rules = 'own.toml'\n[set]\ncrit.domains = [0]\n{}", sides.concat()));
    assert!(
        sandbox.output("calc Mew Pound Mew --rules own.toml --attack-stage 2 --defence-stage 2").contains("Damage: 8")
    );
    for engine in ["auto", "general"] {
        sandbox.output(&format!("run duel.toml --battles 5000 --engine {engine} --out {engine}"));
        let uses = sandbox.rows(&format!("{engine}/damage.csv"));
        assert!(uses.iter().any(|row| row["scope"] == "use" && row["damage"] == "8"), "{engine}");
    }
}
