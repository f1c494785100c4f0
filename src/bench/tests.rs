//! These tests give comparisons and histories made-up figures, so none looks at a clock.

use super::checksum::Checksum;
use super::compare::Shift;
use super::record::{Outcome, Path, Speed};
use super::*;
use crate::engine::Engine;
use crate::error::Place;
use crate::files::names::Named;

/// The first release wrote this history. Every later one must read it, so it is never edited.
const FIRST_FORMAT: &str = "\
record,date,version,commit,build,processor,suite,size,rounds,case,threads,engine,path,battles,turns,battles_per_second,battles_per_second_low,battles_per_second_high,turns_per_second,turns_per_second_low,turns_per_second_high,checksum
1,2026-01-02T03:04:05Z,0.1.0,g0123456789,release,Some CPU,1,full,9,duel-tcod,1,auto,vector,32768,2031616,1250500,1200100,1300900,77531000,74406200,80655800,x0000000012e45678
1,2026-01-02T03:04:05Z,0.1.0,g0123456789,release,Some CPU,1,full,9,vote,2,general,general,81920,,900,800,950,,,,x00000000000000ff
";

fn speed(low: f64, median: f64, high: f64) -> Speed {
    Speed { median, low, high }
}

fn first_record() -> Record {
    let conditions = Conditions {
        version: "0.1.0".to_owned(),
        commit: Some("g0123456789".to_owned()),
        profile: Profile::Release,
        processor: "Some CPU".to_owned(),
        suite: 1,
        size: Size::Full,
        rounds: 9,
    };
    let duel = Measurement {
        outcome: Outcome { battles: 32_768, turns: Some(2_031_616), searched: None, checksum: Checksum(0x12e4_5678) },
        ..timing(Engine::Auto, Path::Vector, speed(1_200_100.0, 1_250_500.0, 1_300_900.0))
    };
    let vote = Measurement {
        case: "vote".to_owned(),
        threads: 2,
        outcome: Outcome { battles: 81_920, turns: None, searched: None, checksum: Checksum(255) },
        ..timing(Engine::General, Path::General, speed(800.0, 900.0, 950.0))
    };
    Record { conditions, measurements: vec![duel, vote] }
}

fn timing(engine: Engine, path: Path, speed: Speed) -> Measurement {
    let outcome = Outcome { battles: 10, turns: Some(620), searched: None, checksum: Checksum(1) };
    Measurement { case: "duel-tcod".to_owned(), threads: 1, engine, path, outcome, speed }
}

fn usual(speed: Speed) -> Measurement {
    timing(Engine::Auto, Path::General, speed)
}

fn compare(now: &[Measurement], before: &[Measurement]) -> Result<Comparison, String> {
    let [now, before] = [now, before].map(|rows| Record { measurements: rows.to_vec(), ..first_record() });
    Comparison::new(&now, &before, 0.05, &Place::named("record 1")).map_err(|problem| problem.to_string())
}

#[test]
fn one_stall_among_nine_rounds_moves_neither_the_median_nor_the_spread() {
    assert_eq!(Speed::of(vec![101.0, 3.0, 99.0, 100.0, 104.0, 98.0, 102.0, 97.0, 180.0]), speed(97.0, 100.0, 104.0));
    assert_eq!(Speed::of(vec![4.0, 1.0, 2.0, 9.0]), speed(1.0, 3.0, 9.0));
    assert_eq!(Speed::of(vec![7.0]), speed(7.0, 7.0, 7.0));
}

#[test]
fn a_record_joins_only_the_rounds_of_one_case_engine_and_thread_count() {
    let at = |rate, threads| Measurement { threads, ..usual(Speed::of(vec![rate])) };
    let record = Record::of(first_record().conditions, &[at(10.0, 1), at(19.0, 2), at(12.0, 1), at(21.0, 2)]);
    let speeds: Vec<_> = record.measurements.iter().map(|row| (row.threads, row.speed)).collect();
    assert_eq!(speeds, [(1, speed(10.0, 11.0, 12.0)), (2, speed(19.0, 20.0, 21.0))]);
    assert_eq!(record.measurements[0].turns_a_second(), Some(speed(620.0, 682.0, 744.0)));
}

#[test]
fn only_a_gap_between_the_spreads_beyond_the_tolerance_is_a_shift() {
    let shifts = [
        (speed(80.0, 90.0, 94.0), Shift::Slower),
        (speed(80.0, 90.0, 96.0), Shift::WithinNoise),
        (speed(30.0, 50.0, 105.0), Shift::WithinNoise),
        (speed(125.0, 200.0, 210.0), Shift::WithinNoise),
        (speed(127.0, 130.0, 131.0), Shift::Faster),
    ];
    for (now, shift) in shifts {
        let comparison = compare(&[usual(now)], &[usual(speed(100.0, 110.0, 120.0))]).unwrap();
        assert_eq!((comparison.differences[0].shift, comparison.regressions() == 1), (shift, shift == Shift::Slower));
    }
}

#[test]
fn a_case_that_falls_off_the_vector_kernel_is_a_regression_and_one_that_joins_it_is_not() {
    let (slow, fast) = (speed(99.0, 100.0, 101.0), speed(399.0, 400.0, 401.0));
    let both = [timing(Engine::Auto, Path::Vector, fast), timing(Engine::General, Path::General, slow)];
    let shifts = |comparison: Comparison| comparison.differences.iter().map(|it| it.shift).collect::<Vec<_>>();
    assert_eq!(shifts(compare(&[usual(slow)], &both).unwrap()), [Shift::Slower]);
    assert_eq!(shifts(compare(&both, &[usual(slow)]).unwrap()), [Shift::Faster, Shift::WithinNoise]);
}

#[test]
fn a_faster_engine_with_other_outcomes_is_flagged() {
    let before = usual(speed(99.0, 100.0, 101.0));
    let outcome = Outcome { checksum: Checksum(2), ..before.outcome };
    let wrong = Measurement { outcome, ..timing(Engine::Auto, Path::Vector, speed(500.0, 500.0, 500.0)) };
    let [same, other] = [&before, &wrong].map(|now| compare(std::slice::from_ref(now), std::slice::from_ref(&before)));
    assert_eq!((same.unwrap().changed_cases().len(), other.unwrap().changed_cases()), (0, vec!["duel-tcod"]));
    assert!(disagreements(&[before.clone(), before.clone()]).is_empty());
    assert_eq!(disagreements(&[before, wrong.clone(), wrong]), ["duel-tcod"]);
}

#[test]
fn records_with_nothing_in_common_do_not_pass_as_equal() {
    let one = usual(speed(1.0, 1.0, 1.0));
    let other = Measurement { threads: 8, ..one.clone() };
    assert_eq!(compare(&[one.clone(), other.clone()], std::slice::from_ref(&one)).unwrap().unmatched, 1);
    assert!(compare(&[one], &[other]).unwrap_err().contains("none of these cases"));
    let mut quick = first_record();
    quick.conditions.size = Size::Quick;
    assert!(Comparison::new(&first_record(), &quick, 0.05, &Place::named("")).is_err());
}

fn history_of(bytes: &[u8]) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("throughput.csv");
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn as_spreadsheets_save_it() -> Vec<Vec<u8>> {
    let each_line = |change: fn(&str) -> String| FIRST_FORMAT.lines().map(change).collect::<Vec<_>>().join("\r\n");
    let german = each_line(|line| line.replace(',', ";").replace("1250500", "1.250.500").replace("32768", "32.768"));
    let tabs = format!("\u{feff}{}", each_line(|line| line.replace(',', "\t").replace("1200100", "1.2001E+06")));
    vec![
        FIRST_FORMAT.into(),
        [b"Durchsatz f\xfcr 2026;;\r\n;;\r\n", german.as_bytes()].concat(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        tabs.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        each_line(|line| line.rsplit(',').chain(["notes"]).collect::<Vec<_>>().join(",")).into(),
        format!("\u{feff}{},a note\n", FIRST_FORMAT.replace("2026-01-02T03:04:05Z", "1/2/26 3:04")).into(),
    ]
}

#[test]
fn a_history_reads_and_grows_however_a_spreadsheet_saved_it_and_keeps_its_bytes() {
    for bytes in as_spreadsheets_save_it() {
        let (_folder, path) = history_of(&bytes);
        assert_eq!(History::append(&path, &first_record()).unwrap(), 2);
        assert!(std::fs::read(&path).unwrap().starts_with(&bytes));
        for number in [1, 2] {
            assert_eq!(History::open(&path).unwrap().find(Wanted::Number(number)), Ok((number, first_record())));
        }
    }
}

#[test]
fn a_new_history_has_the_first_formats_columns_before_any_others() {
    let (_folder, path) = history_of(b"");
    History::append(&path, &first_record()).unwrap();
    let undated = |text: &str| -> Vec<String> {
        text.lines()
            .map(|line| line.split(',').filter(|cell| !cell.ends_with('Z')).collect::<Vec<_>>().join(","))
            .collect()
    };
    let later = [",searched,searched_per_hour"].into_iter().chain(std::iter::repeat(",,"));
    let expected: Vec<String> =
        undated(FIRST_FORMAT).into_iter().zip(later).map(|(line, later)| line + later).collect();
    assert_eq!(undated(&std::fs::read_to_string(path).unwrap()), expected);
}

#[test]
fn a_file_that_cannot_safely_be_added_to_is_left_as_it_is() {
    let faults = [
        ("species,moves\nMew,Pound\n".to_owned(), "no header row"),
        (FIRST_FORMAT.replace(",checksum", ",sum"), "no `checksum` column"),
        (FIRST_FORMAT.replace("\n1,", "\none,"), ":2: `record`"),
        (format!("{FIRST_FORMAT},\"a note"), "quote"),
    ];
    for (text, cause) in faults {
        let (_folder, path) = history_of(text.as_bytes());
        let error = History::append(&path, &first_record()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_figure_that_a_spreadsheet_spoiled_is_not_guessed() {
    let faults = [
        (",900,", ",\"900,000\",", "thousands or decimals"),
        (",900,", ",9000,", "not between"),
        ("x00000000000000ff", "255", "`checksum`"),
        ("9,vote,2,general", "9,duel-tcod,1,auto", "two different runs"),
    ];
    for (good, bad, cause) in faults {
        let (_folder, path) = history_of(FIRST_FORMAT.replace(good, bad).as_bytes());
        let error = History::open(&path).unwrap().find(Wanted::Last).unwrap_err().to_string();
        assert!(error.contains(".csv:3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_last_record_is_the_last_of_the_same_size_build_and_processor() {
    let (_folder, path) = history_of(FIRST_FORMAT.as_bytes());
    let own = first_record().conditions;
    let others = [
        Conditions { version: "9.0.0".to_owned(), ..own.clone() },
        Conditions { size: Size::Quick, ..own.clone() },
        Conditions { profile: Profile::Debug, ..own.clone() },
        Conditions { processor: "Another CPU".to_owned(), ..own.clone() },
    ];
    for conditions in others {
        History::append(&path, &Record { conditions, ..first_record() }).unwrap();
    }
    let history = History::open(&path).unwrap();
    assert_eq!([Wanted::LastLike(&own), Wanted::Last].map(|wanted| history.find(wanted).unwrap().0), [2, 5]);
}

#[test]
fn every_case_has_outcomes_of_its_own_on_any_engine_and_threads() {
    let settings = BenchSettings { cases: Case::every().collect(), size: Size::Quick, threads: vec![1, 3], rounds: 1 };
    let timings = measure(&settings, &|| ()).unwrap();
    assert!(disagreements(&timings).is_empty());
    let checksums: std::collections::HashSet<u64> = timings.iter().map(|timing| timing.outcome.checksum.0).collect();
    assert_eq!(checksums.len(), settings.cases.len());
}

/// If only the hashing has changed, raise `SUITE` too. If the battles have, so has every user's result.
#[test]
fn the_checksums_are_those_that_histories_hold() {
    let settings =
        BenchSettings { cases: vec![Case::DuelTcod, Case::Vote], size: Size::Quick, threads: vec![1], rounds: 1 };
    let mut checksums: Vec<_> =
        measure(&settings, &|| ()).unwrap().iter().map(|it| it.outcome.checksum.to_string()).collect();
    checksums.dedup();
    assert_eq!(checksums, ["xc37f6af95b5dc028", "x8dcf2fd4acdec36e"]);
}
