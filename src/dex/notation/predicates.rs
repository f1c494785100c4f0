//! These methods read a clause's predicate, such as `if move-of-type fire unless self-above-half`.

use strum::VariantNames;

use super::Notation;
use crate::dex::mention::Mentioned;
use crate::dex::{Circumstance, Fact, MarkId, Party, Predicate, Quality, Setting, Status, Test};
use crate::error::Problem;
use crate::files::names::{self, Named};

const JOINS: [&str; 3] = ["if", "unless", "and"];
const PARTIES: [(&str, Party); 3] = [("self-", Party::Own), ("foe-", Party::Foe), ("each-", Party::Each)];
const FACTS: &str = "under marked marked-by-foe is above-half health-above hiding species form has-ability streak \
    lowest dislikes with";
const OTHERS: &str = "weather field room gained move-is move-of-type move-has move-named after hits power-at-most";

/// Lists every word that can begin a test.
pub fn circumstance_words() -> Vec<String> {
    let facts = || FACTS.split_whitespace().chain(Status::VARIANTS.iter().copied());
    let of_parties = PARTIES.iter().flat_map(|(party, _)| facts().map(move |fact| format!("{party}{fact}")));
    let others = OTHERS.split_whitespace().chain(Setting::VARIANTS.iter().chain(Quality::VARIANTS).copied());
    of_parties.chain(others.map(str::to_owned)).collect()
}

impl Notation<'_> {
    pub(super) fn split_predicate<'w>(&self, words: &'w [&'w str]) -> Result<(&'w [&'w str], Predicate), Problem> {
        let (before, tests) = words.split_at(words.iter().take_while(|word| !JOINS.contains(word)).count());
        let tests: Vec<&[&str]> = tests.chunk_by(|_, next| !JOINS.contains(next)).collect();
        if tests.len() > Predicate::MAX_TESTS {
            return Err(self.refusal(format!("a clause may have at most {} tests", Predicate::MAX_TESTS)));
        }
        // After `unless`, an `and` could be read either way.
        if (0..tests.len()).any(|at| tests[at][0] == "and" && (at == 0 || tests[at - 1][0] == "unless")) {
            return Err(self.refusal("`and` must follow an `if`; write `if` or `unless` here"));
        }
        let test =
            |words: &[&str]| Ok(Test { circumstance: self.circumstance(&words[1..])?, holds: words[0] != "unless" });
        Ok((before, tests.into_iter().map(test).collect::<Result<_, _>>()?))
    }

    fn circumstance(&self, words: &[&str]) -> Result<Circumstance, Problem> {
        let of_party = |(prefix, party): (&str, Party)| Some((party, words.first()?.strip_prefix(prefix)?));
        Ok(match *words {
            [word] if Setting::VARIANTS.contains(&word) => Circumstance::Setting(self.named(word, "predicate")?),
            [word] if Quality::VARIANTS.contains(&word) => Circumstance::Move(self.named(word, "predicate")?),
            ["weather", weathers] => Circumstance::Weather(self.any_of(weathers, "weather")?),
            ["field", mark] => Circumstance::Field(MarkId::read(mark, self.place)?),
            ["room", room] => Circumstance::Room(self.named(room, "room")?),
            ["gained", conditions] => Circumstance::Gained(self.conditions(conditions)?),
            ["move-is", category] => Circumstance::MoveIs(self.named(category, "category")?),
            ["move-of-type", types] => Circumstance::MoveOfType(self.any_of(types, "type")?),
            ["move-has", flag] => Circumstance::MoveHas(self.named(flag, "flag")?),
            ["move-named", names] => Circumstance::MoveNamed(self.mentions(names, Mentioned::Move)?),
            ["after", name] => Circumstance::After(self.mention(name, Mentioned::Move)?),
            ["hits", stat @ ("def" | "spd")] => Circumstance::Hits(self.named(stat, "stat")?),
            ["power-at-most", power] => Circumstance::PowerAtMost(self.whole(power, 1..=999)?),
            _ => match PARTIES.into_iter().find_map(of_party) {
                Some((party, word)) => Circumstance::Of(party, self.fact(word, words)?),
                None => return Err(self.unknown_test(words)),
            },
        })
    }

    fn fact(&self, word: &str, words: &[&str]) -> Result<Fact, Problem> {
        let mark = |name| MarkId::read(name, self.place);
        Ok(match (word, &words[1..]) {
            ("under", [conditions]) => Fact::Under(self.conditions(conditions)?),
            ("marked", [name]) => Fact::Marked(mark(name)?, None),
            ("marked", [name, level]) => Fact::Marked(mark(name)?, Some(self.whole(level, 1..=99)? as u8)),
            ("marked-by-foe", [name]) => Fact::MarkedByFoe(mark(name)?),
            ("is", [types]) => Fact::Is(self.any_of(types, "type")?),
            ("above-half", []) => Fact::HealthAbove(1, 2),
            ("health-above", [share]) => {
                let (numerator, denominator) = self.share(share)?.lowest_terms();
                let denominator = denominator.try_into().map_err(|_| self.refusal(format!("`{share}` is too fine")))?;
                Fact::HealthAbove(numerator as u16, denominator)
            }
            ("hiding", []) => Fact::Hiding(None),
            ("hiding", [hideout]) => Fact::Hiding(Some(self.named(hideout, "hideout")?)),
            ("species", [names]) => Fact::Species(self.mentions(names, Mentioned::Species)?),
            ("form", [name]) => Fact::Form(self.mention(name, Mentioned::Species)?),
            ("has-ability", [names]) => Fact::HasAbility(self.mentions(names, Mentioned::Ability)?),
            ("streak", [times]) => Fact::Streak(self.whole(times, 1..=9)? as u8),
            ("lowest", [stat]) => Fact::Lowest(self.named(stat, "stat")?),
            ("dislikes", [stat]) => Fact::Dislikes(self.base_stat(stat)?),
            ("with", [hook]) => Fact::With(self.named(hook, "trait")?),
            (_, []) => Fact::Status(Status::find(word).ok_or_else(|| self.unknown_test(words))?),
            _ => return Err(self.unknown_test(words)),
        })
    }

    fn unknown_test(&self, words: &[&str]) -> Problem {
        let known = circumstance_words();
        match words.first() {
            Some(first) if !known.iter().any(|word| word == first) => {
                names::unknown(self.place, "predicate", &words.join(" "), known.iter().map(String::as_str))
            }
            _ => self.refusal(format!("cannot read the predicate `{}`", words.join(" "))),
        }
    }
}
