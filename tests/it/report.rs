//! These tests hold the pages, posts and documentation of results against the CSV files that the real binary writes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

const DOC: &str = include_str!("../../docs/results.md");
const DUEL: &str = r#"rules = "tcod"
battles = 600
[a]
species = "Jynx"
moves = ["Lovely Kiss", "Psybeam"]
policy = "random"
[b]
species = "Rapidash"
moves = ["Flame Wheel", "Tail Whip"]
policy = "random"
"#;
const ROSTER: &str = "species,moves,policy\nJynx,Lovely Kiss / Psybeam,random\n\
                      Rapidash,Flame Wheel / Agility,random\nPidgeot,Wing Attack / Agility,random\n";
const ROUND_ROBIN: &str = "rules = 'tcod'\nroster = 'roster.csv'\nplay = 'quick'\nbattles = 300\n";
const ITEMS: &str =
    "[[item]]\nid = 'sleep'\nyes = { sleep.decay = 40 }\n[[item]]\nid = 'crits'\nyes = { crit.bonus_cap = 0 }\n";
const COMMANDS: [&str; 8] = [
    "rank all.toml",
    "tune duel.toml --vary sleep.decay=0..30 --aim score:Rapidash=50 --battles 500",
    "run duel.toml --per-battle",
    "run all.toml",
    "vote slate.toml",
    "sweep duel.toml --vary sleep.decay=0,10,30",
    "sweep all.toml --vary sleep.decay=0,30 --vary crit.multi_hit=once,per-hit",
    "sweep slate.toml --vary confusion.decay=5,20",
];

type Row = BTreeMap<String, String>;

/// This holds one command's folder and what it printed.
struct Results {
    sandbox: tempfile::TempDir,
    printed: String,
}

impl Results {
    fn of(command: &str) -> Self {
        Self::with(command, &[], &[])
    }

    /// `files` go over the usual ones.
    fn with(command: &str, files: &[(&str, &str)], environment: &[(&str, &str)]) -> Self {
        let (sandbox, slate) = (tempfile::tempdir().unwrap(), format!("{ROUND_ROBIN}{ITEMS}"));
        let usual = [("duel.toml", DUEL), ("roster.csv", ROSTER), ("all.toml", ROUND_ROBIN), ("slate.toml", &slate)];
        usual.iter().chain(files).for_each(|(name, text)| std::fs::write(sandbox.path().join(name), text).unwrap());
        let mut asbsim = assert_cmd::Command::new(env!("CARGO_BIN_EXE_asbsim"));
        asbsim
            .current_dir(sandbox.path())
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(environment.iter().copied());
        let output = asbsim.args(command.split(' ')).assert().success().get_output().clone();
        Self { sandbox, printed: String::from_utf8([output.stdout, output.stderr].concat()).unwrap() }
    }

    fn folder(&self) -> PathBuf {
        std::fs::read_dir(self.sandbox.path().join("results")).unwrap().next().unwrap().unwrap().path()
    }

    fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder().join(file)).unwrap()
    }

    fn files(&self, ending: &str) -> BTreeMap<String, String> {
        let names =
            std::fs::read_dir(self.folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(ending)).map(|name| (name.clone(), self.text(&name))).collect()
    }

    fn rows(&self, file: &str) -> Vec<Row> {
        let rows: Vec<Row> =
            csv::Reader::from_path(self.folder().join(file)).unwrap().deserialize().map(Result::unwrap).collect();
        assert!(!rows.is_empty(), "{file} is empty");
        rows
    }

    fn page(&self) -> Page {
        let html = self.text("report.html");
        let page = roxmltree::Document::parse(html.trim_start_matches("<!DOCTYPE html>")).unwrap();
        let (mut rows, mut section) = (Vec::new(), String::new());
        let cells = |row: roxmltree::Node<'_, '_>| {
            row.children().map(|cell| cell.text().unwrap_or_default().to_owned()).collect()
        };
        for node in page.descendants() {
            match node.tag_name().name() {
                "h2" => section = node.text().unwrap().to_owned(),
                "tr" => rows.push((section.clone(), cells(node))),
                _ => {}
            }
        }
        let answer = page
            .descendants()
            .find(|node| node.attribute("class") == Some("answer"))
            .unwrap()
            .text()
            .unwrap()
            .to_owned();
        Page { answer, rows }
    }
}

struct Page {
    answer: String,
    /// Each table row comes with the heading that it is under.
    rows: Vec<(String, Vec<String>)>,
}

impl Page {
    /// Returns the numbers in the cells after these, in the first row that has them side by side.
    fn after(&self, section: &str, cells: &[&str]) -> Vec<f64> {
        let rest = |row: &Vec<String>| {
            Some(row[row.windows(cells.len()).position(|own| own == cells)? + cells.len()..].join(" "))
        };
        let found = self.rows.iter().filter(|(heading, _)| heading == section).find_map(|(_, row)| rest(row));
        numbers(&found.unwrap_or_else(|| panic!("no row under {section} has {cells:?}")))
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(' ').filter_map(|word| word.trim_matches(['%', '(', ')', '.', ';', '<', '>']).parse().ok()).collect()
}

fn values(row: &Row, columns: &str, scale: f64) -> Vec<f64> {
    columns.split(',').map(|column| row[column].parse::<f64>().unwrap() * scale).collect()
}

/// `step` is the last decimal place shown. Bounds are rounded outward, by up to a whole one.
#[track_caller]
fn assert_shown(shown: &[f64], actual: &[f64], step: f64) {
    let agrees = shown.len() >= actual.len()
        && shown.iter().zip(actual).all(|(shown, actual)| (shown - actual).abs() <= step * 1.001);
    assert!(agrees, "the page has {shown:?} and the file {actual:?}");
}

#[test]
fn a_duels_page_has_the_numbers_of_its_csv_files() {
    let results = Results::of("run duel.toml");
    let (page, rates) = (results.page(), &results.rows("win_rates.csv")[0]);
    assert_shown(&page.after("Who wins", &["Jynx"]), &values(rates, "a_win_rate,a_win_low,a_win_high", 100.0), 0.01);
    let wins = values(rates, "a_wins,b_wins", 100.0 / 600.0);
    assert!(page.answer.starts_with(if wins[0] >= wins[1] { "Jynx wins" } else { "Rapidash wins" }));
    assert_shown(&numbers(&page.answer), &[wins[0].max(wins[1])], 0.005);
    for row in results.rows("moves.csv") {
        let uses = values(&row, "uses", 1.0)[0];
        let shown = page.after("Moves", &[&row["move"]]);
        assert_shown(&shown, &[uses / 600.0], 0.005);
        assert_shown(&shown[1..], &values(&row, "misses", 100.0 / uses), 0.05);
    }
    for row in results.rows("summary.csv") {
        if let Some(direction) = row["measure"].strip_suffix("_per_battle") {
            let shown = page.after("Damage", &[&format!("{}, {direction}", row["pokemon"])]);
            assert_shown(&shown, &values(&row, "mean,median,p05,p95,min,max", 1.0), 0.05);
        } else if row["measure"] == "whole_episode_turns" {
            let shown = page.after("Statuses", &[&row["pokemon"], &row["source"]]);
            assert!(shown[shown.len() - 1] <= 50.0, "most episodes of {} are cut short", row["source"]);
            assert_shown(&shown[1..], &values(&row, "mean", 1.0), 0.005);
        }
    }
}

#[test]
fn a_rosters_ranking_and_matchups_are_those_of_its_csv_files() {
    let results = Results::of("run all.toml");
    let (page, scores) = (results.page(), results.rows("scores.csv"));
    assert!(page.answer.starts_with(&format!("{} leads", scores[0]["side"])));
    for (rank, row) in (1..).zip(&scores) {
        let shown = page.after("Ranking", &[&format!("{rank}"), &row["side"]]);
        assert_shown(&shown, &values(row, "score,score_low,score_high", 100.0), 0.01);
    }
    let rates = results.rows("win_rates.csv");
    let score = |own: &str, other: &str| {
        let row = rates.iter().find(|row| [(own, other), (other, own)].contains(&(&row["a"], &row["b"])))?;
        values(row, "a_score", 100.0).pop().map(|score| if row["a"] == own { score } else { 100.0 - score })
    };
    let by_row: Vec<f64> =
        scores.iter().flat_map(|own| scores.iter().filter_map(|other| score(&own["side"], &other["side"]))).collect();
    let map = results.text("chart-matchups.svg");
    let figures: Vec<f64> = map.lines().filter_map(|line| line.strip_suffix('%')?.parse().ok()).collect();
    assert_shown(&figures, &by_row, 0.5);
}

#[test]
fn a_votes_page_and_posts_have_the_verdicts_and_numbers_of_its_csv_files() {
    let results = Results::of("vote slate.toml");
    let page = results.page();
    for row in results.rows("vote_summary.csv") {
        assert!(
            page.rows
                .iter()
                .any(|(_, cells)| *cells == ["title", "verdict", "sentence"].map(|column| row[column].clone()))
        );
        for post in ["forum.bbcode", "forum.md"].map(|file| results.text(file)) {
            assert!(
                post.contains(&format!("{}: {}", row["title"], row["verdict"])) && post.contains(&row["sentence"]),
                "{post}"
            );
        }
    }
    for row in results.rows("vote_pokemon.csv") {
        let actual = values(&row, "score_no,score_yes,delta,delta_low,delta_high", 100.0);
        assert_shown(&page.after(&row["item"], &[&row["pokemon"]]), &actual, 0.01);
    }
    for row in results.rows("vote_measures.csv") {
        let (label, scale) = match row["measure"].as_str() {
            "spread" => ("Spread of scores, points", 100.0),
            "actions" => ("Length, actions", 1.0),
            "upsets" => ("Upsets, %", 100.0),
            "exhaustion" => ("Ended by exhaustion, %", 100.0),
            _ => ("Winner's health left, %", 100.0),
        };
        assert_shown(
            &page.after(&row["item"], &[label]),
            &values(&row, "no,yes,delta,delta_low,delta_high", scale),
            0.01,
        );
    }
}

#[test]
fn a_matchup_is_told_from_the_side_that_gains() {
    let results = Results::of("vote slate.toml");
    let (page, mut flipped) = (results.page(), 0);
    for row in results.rows("vote_matchups.csv").iter().filter(|row| row["untouched"] == "false") {
        let [no, yes, delta, low, high] = values(row, "score_no,score_yes,delta,delta_low,delta_high", 100.0)[..]
        else {
            unreachable!()
        };
        let (name, actual) = match delta < 0.0 {
            true => (format!("{} vs {}", row["b"], row["a"]), [100.0 - no, 100.0 - yes, -delta, -high, -low]),
            false => (format!("{} vs {}", row["a"], row["b"]), [no, yes, delta, low, high]),
        };
        flipped += usize::from(delta < 0.0);
        assert_shown(&page.after(&row["item"], &[&name]), &actual, 0.01);
    }
    assert!(flipped > 0);
}

#[test]
fn a_sweeps_page_has_the_numbers_of_its_csv_file() {
    let results = Results::of("sweep duel.toml --vary sleep.decay=0,10,30 --vary crit.multi_hit=once,per-hit");
    let (page, rows) = (results.page(), results.rows("sweep.csv"));
    for row in &rows {
        let shown = page.after("Win rate", &[&row["sleep.decay"], &row["crit.multi_hit"]]);
        assert_shown(&shown, &values(row, "a_win_rate,a_win_low,a_win_high", 100.0), 0.01);
    }
    let map = results.text("chart-win-rate-map-1.svg");
    let figures: Vec<f64> = map.lines().filter_map(|line| line.strip_suffix('%')?.parse().ok()).collect();
    assert_shown(&figures, &rows.iter().flat_map(|row| values(row, "a_win_rate", 100.0)).collect::<Vec<_>>(), 0.05);

    let results = Results::of("sweep slate.toml --vary confusion.decay=5,20");
    for row in results.rows("sweep.csv") {
        let shown = results.page().after(&row["item"], &[&row["confusion.decay"], &row["verdict"], &row["most_moved"]]);
        assert_shown(&shown, &values(&row, "delta,delta_low,delta_high", 100.0), 0.01);
    }
}

#[test]
fn every_page_stands_alone_with_its_caveats_and_is_the_same_on_any_threads() {
    for command in COMMANDS {
        let [one, three] = [1, 3].map(|threads| Results::of(&format!("{command} --threads {threads}")));
        let [files, again] =
            [&one, &three].map(|results| [".html", ".svg", ".md", ".bbcode"].map(|ending| results.files(ending)));
        assert!(files == again, "{command}");
        let (html, manifest) =
            (one.text("report.html"), serde_json::from_str::<serde_json::Value>(&one.text("manifest.json")).unwrap());
        for part in ["How sure this is", "Assumed rules", &manifest["repeat"].as_str().unwrap().replace('"', "&#34;")] {
            assert!(html.contains(part), "{command} lacks {part}");
        }
        assert!(!html.contains("src=") && !html.contains("url(") && !html.contains("NaN"), "{command}");
        assert_eq!(html.matches("href=").count(), html.matches("href=\"#").count());
        assert!(
            files[1].values().all(|svg| html.contains(svg)) && files[1].len() == html.matches("<svg").count(),
            "{command}"
        );
    }
}

#[test]
fn a_page_lists_warnings_and_only_the_assumptions_that_its_battles_could_meet() {
    let assumed = |results: &Results, key: &str| {
        results.page().rows.iter().any(|(heading, row)| heading == "Assumed rules" && row[0] == key)
    };
    let with_burns = Results::of("run duel.toml");
    let without = Results::with(
        "run duel.toml --set paralysis.recovery=9",
        &[("duel.toml", &DUEL.replace("Flame Wheel", "Tackle"))],
        &[],
    );
    assert!(assumed(&with_burns, "burn.factor") && !assumed(&without, "burn.factor"));
    assert!(
        ["report.html", "forum.md", "forum.bbcode"]
            .iter()
            .all(|file| without.text(file).contains("is set, but nothing in duel uses it"))
    );
}

#[test]
fn hostile_names_and_titles_stay_text_everywhere() {
    let (name, title) = ("=1+[img]<script>*x*|", r#""</title><script>\u001b[31m\u202e[url=x]\n# *x*""#);
    let head = format!("name = '../../up'\ntitle = {title}\n");
    let duel = format!("{head}{}", DUEL.replace("[a]", &format!("[a]\nname = '{name}'")));
    let roster =
        format!("name,species,moves\n{name},Jynx,Lovely Kiss / Psybeam\n,Rapidash,Flame Wheel\n,Pidgeot,Wing Attack\n");
    let (all, slate) =
        (format!("{head}{ROUND_ROBIN}"), format!("{head}{ROUND_ROBIN}{ITEMS}title = {title}\nnote = {title}\n"));
    let files = [("duel.toml", duel.as_str()), ("roster.csv", &roster), ("all.toml", &all), ("slate.toml", &slate)];
    for command in COMMANDS {
        let results = Results::with(command, &files, &[]);
        // A ranking's page has the one script that sorts its tables.
        let own_script = format!("<script>{}</script>", include_str!("../../src/report/document/table.js"));
        assert!(!results.text("report.html").replacen(&own_script, "", 1).contains("<script"), "{command}");
        for text in [".html", ".svg", ".md", ".bbcode"]
            .iter()
            .flat_map(|ending| results.files(ending).into_values())
            .chain([results.printed.clone()])
        {
            assert!(!text.contains(['\u{1b}', '\u{202e}']), "{command}: {text}");
        }
        for svg in results.files(".svg").values() {
            assert!(roxmltree::Document::parse(svg).unwrap().descendants().all(|node| !node.has_tag_name("script")));
        }
        let (bbcode, markdown) = (results.text("forum.bbcode"), results.text("forum.md"));
        assert!(bbcode.contains("url=x]") && !bbcode.contains("[url") && !bbcode.contains("[img"), "{bbcode}");
        assert!(
            markdown.contains(r"\<script\>") && !markdown.contains("<script>") && !markdown.contains("*x*"),
            "{markdown}"
        );
        let cells: Vec<String> =
            results.files(".csv").values().flat_map(|text| text.split([',', '\n', '"']).map(String::from)).collect();
        // A tuning's table names only the Pokémon of its aims.
        let has_name = cells.contains(&format!("'{name}")) || command.starts_with("tune");
        assert!(has_name && !cells.iter().any(|cell| cell.starts_with('=')), "{command}");
    }
    let replay = Results::with("replay duel.toml --battle 3 --format bbcode", &files, &[]).printed;
    assert!(
        replay.contains("[b]Round 1[/b]")
            && replay.contains("[i](")
            && replay.contains("［img]")
            && !replay.contains("[img"),
        "{replay}"
    );
}

#[test]
fn the_terminal_fits_eighty_columns_and_honours_no_color() {
    let printed = |environment| Results::with("run duel.toml", &[], environment).printed;
    let (piped, forced) = (printed(&[]), printed(&[("CLICOLOR_FORCE", "1")]));
    assert!(piped.contains('█') && piped.lines().all(|line| line.chars().count() <= 80), "{piped}");
    assert!(forced.contains("\u{1b}[36m█") && !piped.contains('\u{1b}'));
    assert_eq!(printed(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), piped);
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// Returns the names in the first cells of the tables under a heading, and those after "Shared:".
fn documented(heading: &str) -> [BTreeSet<&'static str>; 2] {
    let section = DOC.split_once(&format!("# {heading}\n")).unwrap_or_else(|| panic!("{heading} is not documented")).1;
    let lines = || section.lines().take_while(|line| !line.starts_with('#'));
    let own = lines().filter_map(|line| line.strip_prefix('|')?.split('|').next()).flat_map(quoted);
    [
        own.collect(),
        lines().filter_map(|line| line.split_once("Shared: ")).flat_map(|(_, names)| quoted(names)).collect(),
    ]
}

#[test]
fn the_documentation_has_every_file_column_and_manifest_key_and_no_others() {
    let (mut files, mut keys) = (BTreeSet::new(), BTreeSet::new());
    for command in COMMANDS {
        let results = Results::of(command);
        for (file, text) in results.files(".csv") {
            let columns: Vec<&str> = text.lines().next().unwrap().split(',').filter(|it| !it.contains('.')).collect();
            if command.starts_with("sweep") {
                let lists = |line: &str| {
                    line.starts_with(&format!("| `{file}`")) && line.ends_with(&format!("`{}` |", columns.join(",")))
                };
                assert!(DOC.lines().any(lists), "{file}");
            } else {
                let [own, shared] = documented(&format!("`{file}`"));
                assert!(shared.is_subset(&documented("Shared columns")[0]), "{file}");
                assert_eq!(&own | &shared, columns.into_iter().collect(), "{file}");
                files.insert(file);
            }
        }
        let manifest: BTreeMap<String, serde_json::Value> =
            serde_json::from_str(&results.text("manifest.json")).unwrap();
        assert!(DOC.contains(&format!("`format` is {}.", manifest["format"])));
        keys.extend(manifest.into_keys());
    }
    assert_eq!(DOC.matches("\n### `").count(), files.len());
    assert_eq!(documented("The manifest")[0], keys.iter().map(String::as_str).collect());
}
