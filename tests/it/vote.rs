//! These tests run `asbsim vote`, `sweep` and the replay of a slate, through the real command.

use std::collections::HashMap;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

const MULTI_HIT_DUEL: &str = "rules = 'cap'
    a = { species = 'Breloom', moves = ['Bullet Seed'], script = ['Bullet Seed'] }
    b = { species = 'Mienshao', moves = ['Close Combat', 'Triple Kick'], script = ['Close Combat', 'Triple Kick'] }";
const ROSTER: &str = "species,rarity,moves
    Jynx,2,Lovely Kiss / Psybeam
    Rapidash,3,Flame Wheel
    Dodrio,,Drill Peck
    Ambipom,,Double Hit";

struct Workspace(tempfile::TempDir);

struct Printed {
    code: i32,
    out: String,
    err: String,
}

type Row = HashMap<String, String>;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

impl Workspace {
    fn with_slate(head: &str, items: &str) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("duel.toml", MULTI_HIT_DUEL);
        workspace.write("roster.csv", ROSTER);
        workspace.write("slate.toml", &format!("{head}\n{items}"));
        workspace
    }

    fn on_duel(items: &str) -> Self {
        Self::with_slate("rules = 'cap'\nscenarios = ['duel.toml']", items)
    }

    fn on_roster(items: &str) -> Self {
        Self::with_slate("rules = 'tcod'\nroster = 'roster.csv'\nplay = 'quick'\nmargin = 3", items)
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Printed {
        let output = cargo_bin_cmd!("asbsim").current_dir(self.path()).args(arguments).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Printed { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn succeed(&self, arguments: &[&str]) -> Printed {
        let printed = self.run(arguments);
        assert_eq!(printed.code, 0, "{}", printed.err);
        printed
    }

    fn vote(&self, flags: &[&str]) -> Printed {
        self.succeed(&[&["vote", "slate.toml", "--out", "out"], flags].concat())
    }

    fn rows(&self, file: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path().join("out").join(file)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn row(&self, file: &str, column: &str, value: &str) -> Row {
        self.rows(file).into_iter().find(|row| row[column] == value).unwrap()
    }
}

const PER_HIT: &str = "[[item]]\nid = 'per-hit'\nyes = { crit.multi_hit = 'per-hit' }\n";
const SLEEP: &str = "[[item]]\nid = 'sleep'\nyes = { sleep.decay = 20 }\n";

#[test]
fn the_multi_hit_vote_finds_the_reference_difference() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.vote(&["--battles", "100k"]);
    let row = &workspace.rows("vote_matchups.csv")[0];
    // Two separate implementations of the rules give 0.699531 and 0.671109, each over 14 million battles.
    assert!((number(row, "delta_low")..number(row, "delta_high")).contains(&(0.671_109 - 0.699_531)), "{row:?}");
    assert!((number(row, "score_yes") - number(row, "score_no") - number(row, "delta")).abs() < 1e-8);
    assert_eq!(
        (row["pairs"].as_str(), workspace.rows("vote_summary.csv")[0]["verdict"].as_str()),
        ("100000", "shifts")
    );
}

#[test]
fn only_battles_with_a_crit_on_a_multi_hit_move_go_differently() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.vote(&["--battles", "4096"]);
    let row = &workspace.rows("vote_summary.csv")[0];
    // Some 23 hits a battle, each at 1 in 16, leave about 23% of battles without any.
    assert!((0.7..0.85).contains(&number(row, "differed")), "{row:?}");
    assert!(number(row, "winner_changed") < 0.05 && number(row, "battles_saved") > 4096.0, "{row:?}");
}

#[test]
fn the_scores_of_a_vote_are_those_of_two_runs() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.vote(&["--battles", "3000", "--seed", "9"]);
    let voted = workspace.rows("vote_matchups.csv").remove(0);
    for (column, rule) in [("score_no", "crit.multi_hit=once"), ("score_yes", "crit.multi_hit=per-hit")] {
        workspace.succeed(&["run", "duel.toml", "--battles", "3000", "--seed", "9", "--set", rule, "--out", "out"]);
        assert_eq!(voted[column], workspace.rows("win_rates.csv")[0]["a_score"]);
    }
}

#[test]
fn yes_equal_to_no_gives_exactly_zero_and_a_warning() {
    let workspace = Workspace::on_duel("[[item]]\nid = 'same'\nyes = { crit.multi_hit = 'once' }");
    assert!(workspace.vote(&[]).err.contains("slate.toml:3: YES and NO of `same` are the same rules"));
    let row = &workspace.rows("vote_matchups.csv")[0];
    assert_eq!(["delta", "delta_low", "delta_high"].map(|column| number(row, column)), [0.0; 3]);
    assert_eq!(workspace.rows("vote_summary.csv")[0]["verdict"], "not-exercised");
}

#[test]
fn a_mistyped_key_is_refused_before_anything_is_written() {
    let workspace =
        Workspace::on_duel(&format!("{PER_HIT}[[item]]\nid = 'typo'\nyes = {{ crit.multihit = 'per-hit' }}"));
    let printed = workspace.run(&["vote", "slate.toml"]);
    assert_eq!(printed.code, 2);
    assert!(
        printed.err.contains("slate.toml:8: unknown rule key `crit.multihit`")
            && printed.err.contains("`crit.multi_hit`"),
        "{}",
        printed.err
    );
    assert!(!workspace.path().join("results").exists());
}

#[test]
fn other_faults_of_a_slate_name_their_cause() {
    for (items, flags, cause) in [
        ("[[item]]\nid = 'x'", &[][..], "needs `yes`"),
        (&format!("{PER_HIT}{PER_HIT}"), &[], "two items have the id"),
        (&format!("margin = 0\n{PER_HIT}"), &[], "`margin` must be from"),
        (&format!("{PER_HIT}scenarios = ['dual.toml']"), &[], "did you mean `duel.toml`"),
        (PER_HIT, &["--item", "per-hits"], "did you mean `per-hit`"),
        (PER_HIT, &["--pair", "per-hit,per-hit"], "two different items"),
        ("", &[], "no `[[item]]`"),
    ] {
        let printed = Workspace::on_duel(items).run(&[&["vote", "slate.toml"], flags].concat());
        assert!(printed.code == 2 && printed.err.contains(cause), "{cause}: {}", printed.err);
    }
}

#[test]
fn a_matchup_that_an_item_cannot_touch_has_a_delta_of_exactly_zero() {
    let workspace = Workspace::on_roster(SLEEP);
    workspace.vote(&[]);
    for row in workspace.rows("vote_matchups.csv") {
        let has_sleeper = row["a"] == "Jynx";
        assert_eq!(row["untouched"] == "true", !has_sleeper, "{row:?}");
        assert_eq!(number(&row, "delta_high") == number(&row, "delta_low"), !has_sleeper, "{row:?}");
    }
    assert!(number(&workspace.row("vote_pokemon.csv", "pokemon", "Jynx"), "delta_high") < -0.03);
    let total: f64 = workspace.rows("vote_pokemon.csv").iter().map(|row| number(row, "delta")).sum();
    assert!(total.abs() < 1e-8, "one side's gain is another's loss");
}

#[test]
fn each_verdict_is_reached() {
    let verdict = |head: &str, item: &str, flags: &[&str]| {
        let workspace = Workspace::with_slate(head, item);
        workspace.vote(flags);
        workspace.rows("vote_summary.csv").remove(0)
    };
    let duel = |margin: f64| format!("rules = 'cap'\nscenarios = ['duel.toml']\nmargin = {margin}");
    assert_eq!(verdict(&duel(6.0), PER_HIT, &[])["verdict"], "negligible");
    let open = verdict(&duel(2.0), PER_HIT, &["--battles", "300"]);
    assert!(open["verdict"] == "inconclusive" && number(&open, "battles_needed") > 300.0, "{open:?}");
    let some = verdict(
        "rules = 'tcod'\nroster = 'roster.csv'\nplay = 'quick'\nmargin = 12",
        "[[item]]\nid = 'x'\nyes = { arena.bonus.flying = 1 }",
        &["--battles", "4000"],
    );
    assert!(number(&some, "matchups_shifted") > 0.0, "{some:?}");
    assert_eq!(some["verdict"] == "shifts-some-matchups", number(&some, "pokemon_shifted") == 0.0, "{some:?}");
}

#[test]
fn an_item_outside_battle_stands_beside_each_score() {
    let costs = "[[item]]\nid = 'costs'\noutside = [{ what = 'Tokens', pokemon = 'Dodrio', before = 3, after = 2 }]
        rarity_costs = { what = 'Price', before = [2, 4, 6], after = [4, 5, 6] }";
    let workspace = Workspace::on_roster(costs);
    workspace.vote(&["--battles", "500"]);
    assert_eq!(workspace.rows("vote_summary.csv")[0]["verdict"], "outside-battle");
    let jynx = workspace.row("vote_outside.csv", "pokemon", "Jynx");
    assert_eq!([&jynx["what"], &jynx["before"], &jynx["after"]], ["Price, rarity 2", "4", "5"]);
    workspace.write("all.toml", "rules = 'tcod'\nroster = 'roster.csv'\nplay = 'quick'");
    workspace.succeed(&["run", "all.toml", "--battles", "500", "--out", "out"]);
    assert_eq!(jynx["score"], workspace.row("scores.csv", "side", "Jynx")["score"]);
}

#[test]
fn later_settings_win_and_other_rules_are_warned_of() {
    let workspace = Workspace::with_slate(
        "rules = 'tcod'\nscenarios = ['duel.toml']\nset.crit.bonus_cap = 2",
        "[[item]]\nid = 'x'\nyes.crit.bonus_cap = 4",
    );
    workspace.write("duel.toml", &format!("set.crit.bonus_cap = 1\n{MULTI_HIT_DUEL}"));
    let printed = workspace.vote(&["--battles", "10"]);
    assert!(
        printed.out.contains("2 under NO, 4 under YES") && printed.err.contains("was written for cap"),
        "{}",
        printed.out
    );
    assert!(workspace.vote(&["--battles", "10", "--set", "crit.bonus_cap=3"]).out.contains("3 under NO, 4 under YES"));
}

#[test]
fn a_changed_policy_is_marked_and_measured_frozen_too() {
    let workspace = Workspace::on_roster("[[item]]\nid = 'no-sleep'\nyes = { sleep.start = 0 }");
    workspace.vote(&["--battles", "2000"]);
    let row = workspace.row("vote_matchups.csv", "b", "Rapidash");
    assert_eq!(row["policy_changed"], "true");
    assert!(
        number(&row, "frozen_delta") <= number(&row, "delta"),
        "kissing to no effect is no better than attacking: {row:?}"
    );
    assert_eq!(workspace.row("vote_matchups.csv", "a", "Dodrio")["frozen_delta"], "");
}

#[test]
fn the_whole_slate_and_a_pair_stand_beside_the_sum_of_their_parts() {
    let workspace =
        Workspace::on_roster(&format!("{SLEEP}[[item]]\nid = 'stab'\nyes = {{ damage.stab_factor = 1.5 }}"));
    workspace.vote(&["--battles", "1000", "--pair", "sleep,stab"]);
    let singles: f64 = workspace
        .rows("vote_pokemon.csv")
        .iter()
        .filter(|row| row["pokemon"] == "Jynx")
        .map(|row| number(row, "delta"))
        .sum();
    let joint: Vec<Row> = workspace.rows("vote_joint.csv").into_iter().filter(|row| row["pokemon"] == "Jynx").collect();
    assert_eq!(joint.iter().map(|row| row["first_item"].as_str()).collect::<Vec<_>>(), ["", "sleep"]);
    for row in &joint {
        assert!((number(row, "sum_of_singles") - singles).abs() < 1e-8);
        assert!((number(row, "together") - singles - number(row, "interaction")).abs() < 1e-8);
    }
}

#[test]
fn the_files_are_the_same_at_any_thread_count() {
    let workspace = Workspace::on_roster(&format!("{SLEEP}{PER_HIT}"));
    let files = |threads| {
        workspace.vote(&["--threads", threads]);
        ["summary", "matchups", "pokemon", "measures", "distributions", "joint"]
            .map(|name| std::fs::read(workspace.path().join(format!("out/vote_{name}.csv"))).unwrap())
    };
    assert!(files("1") == files("2") && files("2") == files("7"));
}

#[test]
fn the_example_battle_changes_its_winner_in_the_replay() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.vote(&["--battles", "2000", "--seed", "5"]);
    let battle = &workspace.rows("vote_summary.csv")[0]["example_battle"];
    let told = workspace.succeed(&["replay", "out", "--battle", battle]).out;
    let winners: Vec<&str> = told.lines().filter_map(|line| Some(line.split_once(" wins after")?.0)).collect();
    assert!(winners.len() == 2 && winners[0] != winners[1], "{told}");
    assert_eq!(told.matches("Here the two battles part").count(), 2);
}

#[test]
fn a_search_mends_a_poor_policy_on_both_sides_of_the_vote() {
    let workspace = Workspace::with_slate("rules = 'tcod'\nscenarios = ['duel.toml']\nmargin = 5", SLEEP);
    let duel = "rules = 'tcod'
        a.species = 'Jynx'
        a.moves = ['Lovely Kiss', 'Psybeam']
        a.policy = 'Lovely Kiss if the foe is not asleep and my health is over 100; else Psybeam'
        b = { species = 'Rapidash', moves = ['Flame Wheel'], policy = 'random' }";
    workspace.write("duel.toml", duel);
    let printed = workspace.vote(&["--adapt"]);
    let row = &workspace.rows("vote_summary.csv")[0];
    assert_eq!([&row["unadapted_verdict"], &row["verdict"]], ["not-exercised", "shifts"]);
    assert!(printed.out.contains("changed the verdict"), "{}", printed.out);
}

#[test]
fn sensitivity_moves_the_assumed_values_in_play_and_names_the_decisive_ones() {
    let workspace = Workspace::on_duel(PER_HIT);
    let printed = workspace.vote(&["--sensitivity", "--battles", "3000"]);
    let rows = workspace.rows("vote_sensitivity.csv");
    let was_moved = |key: &str| rows.iter().any(|row| row["key"] == key);
    assert!(was_moved("multi_hit.weights") && was_moved("damage.rounding"));
    assert!(!was_moved("crit.bonus") && !was_moved("confusion.turns"), "one is stated, and nobody can be confused");
    let decisive =
        rows.iter().find(|row| row["verdict_changed"] == "true").expect("so close a fight depends on its rounding");
    assert!(printed.out.contains(&decisive["key"]), "{}", printed.out);
}

#[test]
fn a_sweep_has_a_column_for_each_key_and_agrees_with_a_run() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.succeed(&[
        "sweep",
        "duel.toml",
        "--vary",
        "crit.bonus=2..4",
        "--vary",
        "crit.multi_hit=once,per-hit",
        "--battles",
        "500",
        "--out",
        "out",
    ]);
    let rows = workspace.rows("sweep.csv");
    assert_eq!((rows.len(), rows[4]["crit.bonus"].as_str(), rows[4]["crit.multi_hit"].as_str()), (6, "4", "once"));
    workspace.succeed(&["run", "duel.toml", "--set", "crit.bonus=4", "--battles", "500", "--out", "out"]);
    assert_eq!(rows[4]["a_wins"], workspace.rows("win_rates.csv")[0]["a_wins"]);
}

#[test]
fn a_sweep_of_a_slate_gives_a_verdict_at_each_value() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.succeed(&["sweep", "slate.toml", "--vary", "crit.domains=[0],[6.25]", "--out", "out"]);
    assert_eq!(
        workspace.rows("sweep.csv").iter().map(|row| row["verdict"].as_str()).collect::<Vec<_>>(),
        ["not-exercised", "shifts"]
    );
}

#[test]
fn a_run_stops_at_the_first_doubling_count_that_is_precise_enough() {
    let workspace = Workspace::on_duel(PER_HIT);
    workspace.succeed(&["run", "duel.toml", "--precision", "1", "--out", "out"]);
    let row = &workspace.rows("win_rates.csv")[0];
    assert_eq!(row["battles"], "16384");
    assert!(number(row, "a_win_high") - number(row, "a_win_low") <= 0.02);
    assert!(
        workspace
            .succeed(&["run", "duel.toml", "--precision", "0.1", "--max-battles", "2000"])
            .err
            .contains("reached the cap")
    );
}
