//! The public library gives what the command gives, from memory.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use asbsim::{Error, Input, Job, Options, Results};

use crate::support::{DUEL, ROSTER_FILES, Sandbox, assert_same};

const COMPANIONS: [(&str, &str); 6] = [
    ("duel.toml", DUEL),
    ("cup/final.toml", "rules = '../house/rules.toml'\na.paste = 'mew.txt'\nb = { species = 'Muk', moves = 'Sludge' }"),
    ("cup/mew.txt", "Mew\r\n- Surf\r\n- Psychic\r\n"),
    ("house/rules.toml", "extends = 'tcod'\ntables.moves = 'moves.csv'\nsleep.decay = 10"),
    ("house/moves.csv", "move,power\nSurf,40"),
    ("moves.csv", "move,power\nSludge Bomb,20"),
];

fn input(main: &str) -> Input {
    let files = || COMPANIONS.into_iter().chain(ROSTER_FILES);
    let (_, text) = files().find(|(name, _)| *name == main).unwrap();
    files().fold(Input::text(main, text), |input, (name, text)| input.file(name, text))
}

fn files_of(results: &Results) -> BTreeMap<String, Vec<u8>> {
    let tables = results.table_names().into_iter().map(|name| (name.clone(), results.csv(&name).unwrap()));
    let reports =
        [("report.html", results.html()), ("forum.bbcode", results.bbcode()), ("forum.md", results.markdown())];
    let all = tables.chain(reports.map(|(name, text)| (name.to_owned(), text))).chain(results.charts());
    all.map(|(name, text)| (name, text.into())).collect()
}

fn refusal(job: Result<Job, Error>) -> String {
    let error = job.unwrap_err();
    assert!(matches!(error, Error::Input(_)), "{error}");
    error.to_string()
}

#[test]
fn tables_and_reports_have_the_bytes_of_the_commands_files() {
    let sandbox = Sandbox::with(&ROSTER_FILES);
    COMPANIONS.iter().for_each(|(name, text)| sandbox.write(name, text));
    let options = || Options::default().battles(100);
    for (command, job) in [
        ("run duel.toml --per-battle --seed 3", Job::run(&input("duel.toml"), &options().per_battle().seed(3))),
        (
            "run duel.toml --set tables.moves=moves.csv",
            Job::run(&input("duel.toml"), &options().set("tables.moves", "moves.csv")),
        ),
        ("run cup/final.toml", Job::run(&input("cup/final.toml"), &options())),
        ("run league.toml --per-matchup", Job::run(&input("league.toml"), &options().per_matchup())),
        ("run sleep-decay", Job::run(&Input::built_in("sleep-decay"), &options().threads(1))),
        (
            "vote slate.toml --pair sleep,crits --sensitivity",
            Job::vote(&input("slate.toml"), &options().pair("sleep", "crits").sensitivity()),
        ),
        ("sweep duel.toml --vary sleep.decay=0,30", Job::sweep(&input("duel.toml"), &["sleep.decay=0,30"], &options())),
        (
            "sweep slate.toml --vary paralysis.recovery=1,2",
            Job::sweep(&input("slate.toml"), &["paralysis.recovery=1,2"], &options()),
        ),
    ] {
        let (printed, results) =
            (sandbox.output(&format!("{command} --battles 100 --out out")), job.unwrap().play().unwrap());
        let mut written = sandbox.files("out");
        written.remove("manifest.json");
        assert_same(&files_of(&results), &written, command);
        assert!(printed.strip_prefix(&results.summary()).unwrap().trim_start().starts_with("Written to"), "{command}");
        let warnings: Vec<String> = results.warnings().iter().map(ToString::to_string).collect();
        assert_eq!(sandbox.json("out/manifest.json")["warnings"], serde_json::json!(warnings), "{command}");
    }
}

#[test]
fn a_table_has_the_cells_of_its_file() {
    let sandbox = Sandbox::with(&[("duel.toml", DUEL)]);
    sandbox.output("run duel.toml --out out");
    let results = Job::run(&Input::path(sandbox.path("duel.toml")), &Options::default()).unwrap().play().unwrap();
    let table = results.table("damage.csv").unwrap();
    let named = |row: &Vec<String>| table.columns.iter().cloned().zip(row.iter().cloned()).collect();
    assert_eq!(table.rows.iter().map(named).collect::<Vec<BTreeMap<_, _>>>(), sandbox.rows("out/damage.csv"));
    assert!(results.table("battles.csv").is_none() && results.table("vote_summary.csv").is_none());
    assert!(results.vote_report().is_none());
}

#[test]
fn text_never_reaches_the_disk_and_a_given_file_hides_the_disks() {
    let sandbox = Sandbox::with(&ROSTER_FILES);
    let (sets, options) = (sandbox.path("sets.csv").display().to_string(), Options::default().battles(1));
    let text = Input::text("league.toml", &format!("rules = 'cap'\nroster = '{sets}'"));
    assert!(refusal(Job::run(&text, &options)).starts_with("league.toml:2: there is no file"));

    let hidden = Input::path(sandbox.path("league.toml")).file(&sets, "species,moves\nMew,Pound\nMuk,Sludge");
    assert_eq!(Job::run(&hidden, &options).unwrap().play().unwrap().run_report().unwrap().matchups.len(), 1);
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let (options, roster) = (Options::default(), "species,moves\nMew,Pound\nMuk,Sludge");
    let league = |path: &str| Input::text("league.toml", &format!("rules = 'cap'\nroster = '{path}'"));
    let circle = Input::text("a.toml", &DUEL.replace("tcod", "x/b.toml")).file("x/b.toml", "extends = '../x/./b.toml'");
    for (job, words) in [
        (Job::run(&league("set.csv").file("sets.csv", roster), &options), "did you mean `sets.csv`?"),
        (Job::run(&league("../sets.csv").file("sets.csv", roster), &options), "there is no file `../sets.csv`"),
        (Job::run(&league("sets.csv").file("sets.csv", [0, 1, 2]), &options), "sets.csv: this is not a text file"),
        (Job::run(&circle, &options), "goes round in a circle"),
        (Job::run(&Input::text("", "rules = 1"), &options), ":1:"),
        (Job::run(&Input::built_in("sleep-decoy"), &options), "did you mean `sleep-decay`?"),
        (Job::run(&input("slate.toml"), &options), "this is a slate"),
        (Job::run(&input("duel.toml"), &options.clone().battles(0)), "Options::battles: it must be from 1"),
        (Job::run(&input("duel.toml"), &options.clone().adapt()), "Options::adapt: only `Job::vote` takes it"),
        (Job::vote(&input("slate.toml"), &options.clone().per_battle()), "Options::per_battle: only `Job::run`"),
        (Job::sweep(&input("duel.toml"), &[], &options), "a sweep varies one key"),
    ] {
        let said = refusal(job);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_job_that_is_cancelled_again_and_again_ends_with_the_bytes_of_an_unbroken_one() {
    let options = |battles| Options::default().battles(battles).threads(2);
    let jobs: [&dyn Fn() -> Result<Job, Error>; 3] = [
        &|| Job::run(&input("duel.toml"), &options(9000).per_battle()),
        &|| Job::vote(&input("slate.toml"), &options(3000)),
        &|| Job::sweep(&input("duel.toml"), &["sleep.decay=0,10,20"], &options(3000)),
    ];
    for read in jobs {
        let (mut job, mut stops) = (read().unwrap(), 0);
        let results = loop {
            match job.play_with(|progress| if progress.played > 2048 && stops < 20 { Break(()) } else { Continue(()) })
            {
                Err(Error::Interrupted) => stops += 1,
                finished => break finished.unwrap(),
            }
        };
        assert!(stops > 0, "{job:?}");
        assert_same(&files_of(&results), &files_of(&read().unwrap().play().unwrap()), &format!("{job:?}"));
    }
}

#[test]
fn progress_rises_to_the_number_of_battles() {
    let mut job = Job::run(&input("league.toml"), &Options::default().battles(2000).threads(1)).unwrap();
    let seen = Mutex::new(Vec::new());
    let watch = |progress: asbsim::Progress| {
        seen.lock().unwrap().push((progress.played, progress.total));
        Continue(())
    };
    job.play_with(watch).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted() && seen.iter().any(|&(played, total)| 0 < played && played < total));
    assert_eq!([seen[0], seen[seen.len() - 1]], [(0, 12_000), (12_000, 12_000)]);
}

#[test]
fn the_public_types_can_cross_threads_and_those_of_the_first_release_a_panic_too() {
    fn shared<T: Send + Sync>() {}
    fn released<T: Send + Sync + Clone + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    shared::<(Input, Job, Results)>();
    released::<(Options, asbsim::RunReport, asbsim::VoteReport, asbsim::Problem)>();
}
