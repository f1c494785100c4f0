//! This module reads the notation for move effects, such as `30% foe paralysis; power x2 if foe-under sleep`.
//! `docs/moves.md` lists every word.

use super::effect::*;
use super::{Condition, Conditions, CostClass, MoveData, Stages, Stat};
use crate::error::{Place, Problem};
use crate::files::names::{self, Named};
use crate::ratio::Ratio;

const MAX_CLAUSES: usize = 12;

#[rustfmt::skip]
const FIRST_WORDS: [&str; 57] = [
    "self", "foe", "team", "all", "drain", "recoil", "chill", "cure", "heal", "lose-health", "rest", "pain-split",
    "substitute", "guard", "cover", "hazard", "weather", "room", "clear-hazards", "clear-covers", "reset-stages",
    "copy-stages", "invert-stages", "swap-stages", "add-type", "set-type", "remove-item", "call-move", "switch-out",
    "force-out", "power", "power-by", "fixed", "rising", "only", "accuracy", "sure", "charge", "recharge", "rampage",
    "reaches", "hits-stat", "uses-foe-attack", "ignores-foe-stages", "always-crits", "spares", "crash", "explodes",
    "breaks-guard", "breaks-screens", "while-asleep", "strong-against", "also-type", "typeless", "weather-type",
    "chosen-type", "stackable",
];

#[rustfmt::skip]
const CIRCUMSTANCES: [&str; 21] = [
    "self-under", "foe-under", "self-is", "self-above-half", "foe-above-half", "self-has-item", "foe-has-item",
    "self-was-hit", "foe-was-hit", "foe-has-moved", "foe-about-to-attack", "foe-fainted", "first-turn",
    "opposite-gender", "weather", "foul-weather", "any-weather", "move-is", "move-of-type", "power-at-most",
    "has-secondary",
];

/// A notation reader takes the words of one clause, and blames `place` for any fault.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub place: &'a Place,
}

impl Notation<'_> {
    /// Adds what `text` describes to a move.
    pub fn apply(self, text: &str, data: &mut MoveData) -> Result<(), Problem> {
        for clause in text.split(';').map(str::trim).filter(|clause| !clause.is_empty()) {
            self.apply_clause(&clause.to_lowercase(), data)?;
            data.clauses.push(clause.to_owned());
            if data.effects.len() + data.modifiers.len() > MAX_CLAUSES {
                return Err(self.place.problem(format!("a move may have at most {MAX_CLAUSES} effects")));
            }
        }
        Ok(())
    }

    fn apply_clause(self, clause: &str, data: &mut MoveData) -> Result<(), Problem> {
        let words: Vec<&str> = clause.split_whitespace().collect();
        let (words, when) = self.split_predicate(&words)?;
        let (chance, words) = match words.split_first().and_then(|(first, rest)| Some((first.strip_suffix('%')?, rest)))
        {
            Some((percent, rest)) => (Some(self.whole(percent, 1..=100)? as u8), rest),
            None => (None, words),
        };
        if let Some(effect) = self.effect(words)? {
            data.effects.push(MoveEffect { effect, chance, when });
            return Ok(());
        }
        let takes_predicate = matches!(words.first(), Some(&("power" | "only" | "accuracy" | "sure" | "charge")));
        match words {
            _ if chance.is_some() || (when != Predicate::ALWAYS && !takes_predicate) => {
                return Err(self.unreadable(words));
            }
            ["class", class] => data.class = Some(self.named::<CostClass>(class, "cost class")?),
            ["base-power", power] => data.power = self.whole(power, 1..=999)?,
            _ => data.modifiers.push(self.modifier(words, when)?),
        }
        Ok(())
    }

    pub fn split_predicate<'w>(self, words: &'w [&'w str]) -> Result<(&'w [&'w str], Predicate), Problem> {
        let Some(split) = words.iter().position(|word| matches!(*word, "if" | "unless")) else {
            return Ok((words, Predicate::ALWAYS));
        };
        Ok((
            &words[..split],
            Predicate { circumstance: self.circumstance(&words[split + 1..])?, holds: words[split] == "if" },
        ))
    }

    fn effect(self, words: &[&str]) -> Result<Option<Effect>, Problem> {
        Ok(Some(match *words {
            [recipient @ ("self" | "foe" | "team" | "all"), ref rest @ ..] => {
                self.change(self.named(recipient, "target")?, rest)?
            }
            ["drain", share] => Effect::Drain(self.share(share)?),
            ["recoil", share] => Effect::Recoil(self.share(share)?),
            ["chill"] => Effect::Chill,
            ["cure", recipient, conditions] => {
                Effect::Cure(self.named(recipient, "target")?, self.conditions(conditions)?)
            }
            ["heal", recipient, share] => Effect::Heal(self.named(recipient, "target")?, self.share(share)?),
            ["lose-health", share] => Effect::LoseHealth(self.share(share)?),
            ["rest"] => Effect::Rest,
            ["pain-split"] => Effect::PainSplit,
            ["substitute"] => Effect::Substitute(None),
            ["guard", guard] => Effect::Guard(self.named(guard, "guard")?),
            ["cover", cover] => Effect::Cover(self.named(cover, "cover")?),
            ["hazard", hazard] => Effect::Hazard(self.named(hazard, "hazard")?),
            ["weather", weather] => Effect::Weather(self.named(weather, "weather")?),
            ["room", room] => Effect::Room(self.named(room, "room")?),
            ["clear-hazards", recipient] => Effect::ClearHazards(self.named(recipient, "target")?),
            ["clear-covers"] => Effect::ClearCovers,
            ["reset-stages", recipient] => Effect::ResetStages(self.named(recipient, "target")?),
            ["copy-stages"] => Effect::CopyStages,
            ["invert-stages"] => Effect::InvertStages,
            ["swap-stages", ref stats @ ..] if !stats.is_empty() => Effect::SwapStages(self.marked_stats(stats)?),
            ["add-type", kind] => Effect::AddType(self.named(kind, "type")?),
            ["set-type", kind] => Effect::SetType(self.named(kind, "type")?),
            ["remove-item"] => Effect::RemoveItem,
            ["call-move"] => Effect::CallMove,
            ["switch-out"] => Effect::SwitchOut,
            ["force-out"] => Effect::ForceOut,
            _ => return Ok(None),
        }))
    }

    fn change(self, recipient: Recipient, words: &[&str]) -> Result<Effect, Problem> {
        match words {
            [] => Err(self.place.problem(format!("`{recipient}` needs a condition or a stage change after it"))),
            [one_of] if recipient == Recipient::Foe && one_of.contains('|') => {
                Ok(Effect::InflictOneOf(self.inflictable(one_of)?))
            }
            [name] if !name.ends_with(|last: char| last.is_ascii_digit()) => {
                self.inflictable(name)?;
                Ok(Effect::Inflict(recipient, self.named(name, "condition")?))
            }
            changes => Ok(Effect::Stages(recipient, self.stages(changes)?)),
        }
    }

    fn inflictable(self, word: &str) -> Result<Conditions, Problem> {
        let conditions = self.conditions(word)?;
        if conditions.contains(Condition::Substitute) {
            return Err(self.place.problem("a substitute is not inflicted").help("write `substitute` alone"));
        }
        Ok(conditions)
    }

    fn modifier(self, words: &[&str], when: Predicate) -> Result<MoveModifier, Problem> {
        Ok(match *words {
            ["power", _] if matches!(when.circumstance, Circumstance::PowerAtMost(_)) => {
                return Err(self
                    .place
                    .problem("a move's power cannot depend on itself")
                    .help("give the power that it has"));
            }
            ["power", factor] if factor.starts_with('x') => {
                MoveModifier::PowerTimes(self.number(&factor[1..], 4)?, when)
            }
            ["power-by", scale] => MoveModifier::PowerBy(self.named(scale, "power scale")?),
            ["fixed", ref how @ ..] => MoveModifier::Fixed(self.fixed(how)?),
            ["rising"] => MoveModifier::Rising,
            ["only"] => MoveModifier::OnlyIf(when),
            ["accuracy", percent] => MoveModifier::Accuracy(Some(self.whole(percent, 1..=100)? as u8), when),
            ["sure"] => MoveModifier::Accuracy(None, when),
            ["charge"] => MoveModifier::Charge(None, when),
            ["charge", hideout] => MoveModifier::Charge(Some(self.named(hideout, "hideout")?), when),
            ["recharge"] => MoveModifier::Recharge,
            ["rampage"] => MoveModifier::Rampage,
            ["reaches", hideout] => MoveModifier::Reaches(self.named(hideout, "hideout")?),
            ["hits-stat", stat @ ("def" | "spd")] => MoveModifier::HitsStat(self.named(stat, "stat")?),
            ["uses-foe-attack"] => MoveModifier::UsesFoeAttack,
            ["ignores-foe-stages"] => MoveModifier::IgnoresFoeStages,
            ["always-crits"] => MoveModifier::AlwaysCrits,
            ["spares"] => MoveModifier::Spares,
            ["crash", share] => MoveModifier::Crash(self.share(share)?),
            ["explodes"] => MoveModifier::Explodes,
            ["breaks-guard"] => MoveModifier::BreaksGuard,
            ["breaks-screens"] => MoveModifier::BreaksScreens,
            ["while-asleep"] => MoveModifier::WhileAsleep,
            ["strong-against", kind] => MoveModifier::StrongAgainst(self.named(kind, "type")?),
            ["also-type", kind] => MoveModifier::AlsoType(self.named(kind, "type")?),
            ["typeless"] => MoveModifier::Typeless,
            ["weather-type"] => MoveModifier::WeatherType,
            ["chosen-type"] => MoveModifier::ChosenType,
            ["stackable"] => MoveModifier::Stackable,
            _ => return Err(self.unreadable(words)),
        })
    }

    fn fixed(self, words: &[&str]) -> Result<FixedDamage, Problem> {
        Ok(match *words {
            ["level"] => FixedDamage::Level,
            ["foe-health", share] => FixedDamage::FoeHealth(self.share(share)?),
            ["self-health"] => FixedDamage::UserHealth,
            ["health-gap"] => FixedDamage::HealthGap,
            ["retaliation", times] => FixedDamage::Retaliation(self.number(times, 4)?, None),
            ["retaliation", times, of] => {
                FixedDamage::Retaliation(self.number(times, 4)?, Some(self.named(of, "category")?))
            }
            [points] => FixedDamage::Points(self.whole(points, 1..=999)?),
            _ => return Err(self.unreadable(&[&["fixed"], words].concat())),
        })
    }

    fn circumstance(self, words: &[&str]) -> Result<Circumstance, Problem> {
        Ok(match *words {
            ["self-under", conditions] => Circumstance::UserUnder(self.conditions(conditions)?),
            ["foe-under", conditions] => Circumstance::FoeUnder(self.conditions(conditions)?),
            ["self-is", kind] => Circumstance::UserIs(self.named(kind, "type")?),
            ["self-above-half"] => Circumstance::UserAboveHalf,
            ["foe-above-half"] => Circumstance::FoeAboveHalf,
            ["self-has-item"] => Circumstance::UserHasItem,
            ["foe-has-item"] => Circumstance::FoeHasItem,
            ["self-was-hit"] => Circumstance::UserWasHit,
            ["foe-was-hit"] => Circumstance::FoeWasHit,
            ["foe-has-moved"] => Circumstance::FoeHasMoved,
            ["foe-about-to-attack"] => Circumstance::FoeAboutToAttack,
            ["foe-fainted"] => Circumstance::FoeFainted,
            ["first-turn"] => Circumstance::FirstTurn,
            ["opposite-gender"] => Circumstance::OppositeGender,
            ["weather", weather] => Circumstance::Weather(self.named(weather, "weather")?),
            ["foul-weather"] => Circumstance::FoulWeather,
            ["any-weather"] => Circumstance::AnyWeather,
            ["move-is", category] => Circumstance::MoveIs(self.named(category, "category")?),
            ["move-of-type", kind] => Circumstance::MoveOfType(self.named(kind, "type")?),
            ["power-at-most", power] => Circumstance::PowerAtMost(self.whole(power, 1..=999)?),
            ["has-secondary"] => Circumstance::HasSecondary,
            _ => return Err(names::unknown(self.place, "predicate", &words.join(" "), CIRCUMSTANCES)),
        })
    }

    pub fn unreadable(self, words: &[&str]) -> Problem {
        match words.first() {
            Some(first) if !FIRST_WORDS.contains(first) => names::unknown(self.place, "effect", first, FIRST_WORDS),
            _ => self.place.problem(format!("cannot read the effect `{}`", words.join(" "))).help("see docs/moves.md"),
        }
    }

    pub fn named<T: Named>(self, word: &str, kind: &str) -> Result<T, Problem> {
        T::read(word, kind, self.place)
    }

    pub fn conditions(self, word: &str) -> Result<Conditions, Problem> {
        let one = |name| {
            if name == "major" {
                Ok(Condition::MAJOR)
            } else {
                self.named::<Condition>(name, "condition").map(Into::into)
            }
        };
        word.split('|').try_fold(Conditions::empty(), |all, name| Ok(all | one(name)?))
    }

    pub fn stages(self, words: &[&str]) -> Result<Stages, Problem> {
        words.iter().try_fold(Stages::default(), |mut stages, word| {
            let (stat, by) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
            let by = by.parse().ok().filter(|by: &i8| (1..=12).contains(&by.unsigned_abs()));
            let by = by.ok_or_else(|| self.place.problem(format!("`{word}` is not a stage change such as `atk+1`")))?;
            stages[self.named::<Stat>(stat, "stat")?] = by;
            Ok(stages)
        })
    }

    fn marked_stats(self, words: &[&str]) -> Result<Stages, Problem> {
        words.iter().try_fold(Stages::default(), |mut marks, word| {
            marks[self.named::<Stat>(word, "stat")?] = 1;
            Ok(marks)
        })
    }

    fn share(self, word: &str) -> Result<Ratio, Problem> {
        self.number(word, 1)
    }

    fn number(self, word: &str, most: i32) -> Result<Ratio, Problem> {
        let number = word.parse().ok().filter(|number| Ratio::ZERO < *number && *number <= most.into());
        number.ok_or_else(|| self.place.problem(format!("`{word}` must be a number above 0 and at most {most}")))
    }

    fn whole(self, word: &str, allowed: std::ops::RangeInclusive<u16>) -> Result<u16, Problem> {
        let whole = word.parse().ok().filter(|whole| allowed.contains(whole));
        whole.ok_or_else(|| {
            self.place.problem(format!("`{word}` must be a whole number from {} to {}", allowed.start(), allowed.end()))
        })
    }
}
