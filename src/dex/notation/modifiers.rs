//! These methods read a move's modifier.

use super::{Notation, Parts};
use crate::dex::{FixedDamage, MarkId, MoveModifier, Predicate, Tier, Unit};
use crate::error::Problem;

type Read = Result<Option<MoveModifier>, Problem>;

impl Notation<'_> {
    /// Returns `None` for words that are no modifier, and may yet be a trait.
    pub(super) fn modifier(&self, Parts { words, when, .. }: Parts<'_>) -> Read {
        if let Some(modifier) = self.modifier_with_predicate(words, when)? {
            let is_on_power = matches!(modifier, MoveModifier::PowerTimes(..));
            if is_on_power && when.circumstances().any(|it| matches!(it, crate::dex::Circumstance::PowerAtMost(_))) {
                let problem = self.place.problem("a move's power cannot depend on itself");
                return Err(problem.help("give the power that it has"));
            }
            if when.circumstances().any(|it| !super::clauses::is_known_at(it, None)) {
                return Err(self.refusal(format!("`{}` comes when that test cannot be answered", words[0])));
            }
            // The traits that ask about a move's power come last, so its power may not ask about them.
            self.check_predicate(&when, crate::dex::Scene::Using, Some(Tier::Last).filter(|_| is_on_power))?;
            return Ok(Some(modifier));
        }
        let modifier = match words {
            [word] => Self::bare_modifier(word),
            _ => self.modifier_with_argument(words)?,
        };
        match modifier {
            // These two are traits as well, which can have a predicate.
            Some(MoveModifier::AlwaysCrits | MoveModifier::IgnoresFoeStages) if !when.is_always() => Ok(None),
            Some(_) if !when.is_always() => Err(self.refusal(format!("`{}` takes no `if` or `unless`", words[0]))),
            other => Ok(other),
        }
    }

    fn modifier_with_predicate(&self, words: &[&str], when: Predicate) -> Read {
        Ok(Some(match *words {
            ["power", factor] if factor.starts_with('x') => {
                MoveModifier::PowerTimes(self.positive(&factor[1..], Unit::Factor)?, when)
            }
            ["only"] => MoveModifier::OnlyIf(when),
            ["accuracy", percent] => MoveModifier::Accuracy(Some(self.whole(percent, 1..=100)? as u8), when),
            ["sure"] => MoveModifier::Accuracy(None, when),
            ["charge"] => MoveModifier::Charge(None, when),
            ["charge", hideout] => MoveModifier::Charge(Some(self.named(hideout, "hideout")?), when),
            ["spreads"] => MoveModifier::Spreads(when),
            _ => return Ok(None),
        }))
    }

    fn modifier_with_argument(&self, words: &[&str]) -> Read {
        Ok(Some(match *words {
            ["power-by", scale] => MoveModifier::PowerBy(self.named(scale, "power scale")?),
            ["power-by-mark", mark] => MoveModifier::PowerByMark(MarkId::read(mark, self.place)?),
            ["fixed", ref how @ ..] => MoveModifier::Fixed(self.fixed(how)?),
            ["repeats", turns] => MoveModifier::Repeats(self.whole(turns, 2..=9)? as u8),
            ["reaches", hideout] => MoveModifier::Reaches(self.named(hideout, "hideout")?),
            ["hits-stat", stat @ ("def" | "spd")] => MoveModifier::HitsStat(self.named(stat, "stat")?),
            ["uses-stat", stat @ ("atk" | "def" | "spa" | "spd")] => MoveModifier::UsesStat(self.named(stat, "stat")?),
            ["crash", share] => MoveModifier::Crash(self.share(share)?),
            ["strong-against", kind] => MoveModifier::StrongAgainst(self.named(kind, "type")?),
            ["also-type", kind] => MoveModifier::AlsoType(self.named(kind, "type")?),
            _ => return Ok(None),
        }))
    }

    fn bare_modifier(word: &str) -> Option<MoveModifier> {
        use MoveModifier::*;
        Some(match word {
            "rising" => Rising,
            "one-hit-ko" => OneHitKo,
            "recharge" => Recharge,
            "rampage" => Rampage,
            "delayed" => Delayed,
            "pursues" => Pursues,
            "higher-attack" => HigherAttack,
            "steals-stages" => StealsStages,
            "uses-foe-attack" => UsesFoeAttack,
            "ignores-foe-stages" => IgnoresFoeStages,
            "always-crits" => AlwaysCrits,
            "spares" => Spares,
            "explodes" => Explodes,
            "explosive" => Explosive,
            "reliable" => Reliable,
            "breaks-guard" => BreaksGuard,
            "breaks-screens" => BreaksScreens,
            "while-asleep" => WhileAsleep,
            "typeless" => Typeless,
            "weather-type" => WeatherType,
            "berry-type" => BerryType,
            "user-type" => UserType,
            "chosen-type" => ChosenType,
            "stackable" => Stackable,
            _ => return None,
        })
    }

    fn fixed(&self, words: &[&str]) -> Result<FixedDamage, Problem> {
        Ok(match *words {
            ["level"] => FixedDamage::Level,
            ["foe-health", share] => FixedDamage::FoeHealth(self.share(share)?),
            ["self-health"] => FixedDamage::UserHealth,
            ["health-gap"] => FixedDamage::HealthGap,
            ["retaliation", times] => FixedDamage::Retaliation(self.positive(times, Unit::Factor)?, None),
            ["retaliation", times, of] => {
                FixedDamage::Retaliation(self.positive(times, Unit::Factor)?, Some(self.named(of, "category")?))
            }
            [points] => FixedDamage::Points(self.whole(points, 1..=999)?),
            _ => return Err(self.unreadable(&[&["fixed"], words].concat())),
        })
    }
}
