//! These tests hold the notation to its promise: a clause is honoured or refused, and never a panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::predicates::circumstance_words;
use super::{Notation, words};
use crate::battle::tests::arbitrary::check;
use crate::battle::tests::written::{built_in_clauses, clause};
use crate::dex::{Dex, Entry, Hook, MoveData, Role};
use crate::error::Place;
use crate::files::names::Named;

fn perk(text: &str) -> Result<Entry, String> {
    let mut entry = Entry::named("Test");
    Notation::of_league(&Place::named("table"))
        .apply(text, crate::dex::Table::Items, &mut entry)
        .map(|()| entry)
        .map_err(|it| it.to_string())
}

fn attack(text: &str) -> Result<MoveData, String> {
    let mut data = MoveData::clone(Dex::of_generation(9).moves.get("Pound").unwrap());
    Notation::of_league(&Place::named("table"))
        .apply_to_move(text, &mut data)
        .map(|()| data)
        .map_err(|it| it.to_string())
}

#[test]
fn what_could_not_be_played_as_written_is_refused_with_its_cause() {
    for (text, cause) in [
        ("hurt foe 1/8", "needs an event"),
        ("on hitt: self atk+1", "hit"),
        ("30% power 2", "takes no percentage"),
        ("speed 2 then self atk+1", "takes no `then`"),
        ("speed 2 if move-of-type fire", "no move is in the air"),
        ("on action-end: self atk+1 if foe-is fire", "there is no foe"),
        ("on action-end: foe burn", "cannot have that effect"),
        ("retypes ice if super-effective", "could depend on the clause itself"),
        ("power 2 if critical", "cannot be answered"),
        ("on action-end: self atk+1 if self-was-hit", "cannot be answered"),
        ("on hitting: drain 1/2", "`absorb`"),
        ("on expiring: self atk+1", "for a mark"),
        ("no-ability if weather rain", "takes no `if`"),
        ("power 2 unless stab and resisted", "`and` must follow an `if`"),
        ("power {2}", "must be a number from 0 to 4"),
        ("power +3", "must be a number from 0 to 4"),
        ("power 2 if stab and stab and stab and stab and stab", "at most 4 tests"),
        ("power 2 if self-species pikachuu", "Pikachu"),
    ] {
        assert!(perk(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", perk(text).err());
    }
    for (text, cause) in [
        ("recharge if stab", "takes no `if`"),
        ("speed 2", "not for a move"),
        ("consume", "not for a move"),
        ("power x2 if critical", "cannot be answered"),
        ("fixed 5; fixed 40", "only once"),
        ("fixed 20; power x2", "no power"),
    ] {
        assert!(attack(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", attack(text).err());
    }
}

#[test]
fn case_and_spacing_do_not_matter() {
    let clauses = |text| perk(text).unwrap().clauses;
    assert_eq!(clauses(" On Hit:30%  FOE Burn if Touches ;; "), clauses("on hit: 30% foe burn if touches"));
}

#[test]
fn a_clause_that_is_read_keeps_its_predicate_and_its_odds() {
    check(2000, clause(), |text| {
        let Ok(entry) = perk(&text) else { return Ok(()) };
        let tests = text.split(' ').filter(|word| ["if", "unless", "and"].contains(word)).count();
        prop_assert_eq!((entry.clauses.len(), entry.clauses[0].when.tests().count()), (1, tests));
        prop_assert_eq!(entry.clauses[0].chance.is_some(), text.contains('%'));
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused() {
    let odd = [
        "",
        ";",
        ":",
        "|",
        "%",
        "0%",
        "x",
        "x0",
        "-",
        "+",
        "{",
        "{}",
        "1/0",
        "-0",
        "1e9",
        "99999999999",
        "é+1",
        "atk-{",
        "ı",
    ];
    let known = built_in_clauses().iter().flat_map(|clause| clause.split(' '));
    let vocabulary: Vec<String> =
        known.chain(words::first_words()).map(str::to_owned).chain(circumstance_words()).collect();
    let word = prop_oneof![8 => select(vocabulary), 2 => select(odd.to_vec()).prop_map(str::to_owned), 1 => ".{0,6}"];
    let mangled = (clause(), any::<prop::sample::Index>(), word.clone()).prop_map(|(clause, place, word)| {
        let mut words: Vec<&str> = clause.split(' ').collect();
        *place.get_mut(&mut words) = &word;
        words.join(" ")
    });
    check(4000, prop_oneof![mangled, vec(word, 0..7).prop_map(|words| words.join(" "))], |text| {
        let errors = [perk(&text).err(), attack(&text).err()];
        prop_assert!(errors.iter().flatten().all(|error| error.contains("table")), "{errors:?} must name the place");
        Ok(())
    });
}

#[test]
fn the_manual_has_every_word() {
    let manual = include_str!("../../../docs/notation.md");
    let known: Vec<&str> = manual.split(|letter: char| !letter.is_alphanumeric() && letter != '-').collect();
    let events = Hook::every().filter(|hook| hook.role() == Role::Event).map(|hook| hook.to_string());
    let tests = circumstance_words().into_iter().filter(|word| !word.starts_with("foe-") && !word.starts_with("each-"));
    let tests = tests.map(|word| word.trim_start_matches("self-").to_owned());
    let all = words::first_words().map(str::to_owned).chain(events).chain(tests);
    assert_eq!(all.filter(|word| !known.contains(&word.as_str())).collect::<Vec<_>>(), [""; 0]);
}
