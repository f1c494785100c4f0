//! These methods read single words: names, sets of names, numbers and sizes.

use std::ops::RangeInclusive;

use enumset::{EnumSet, EnumSetType};
use strum::VariantNames;

use super::Notation;
use crate::dex::mention::Mentioned;
use crate::dex::{Condition, Conditions, Hook, Mention, Recipient, Role, Size, Stages, Stat, Stats, Unit};
use crate::error::Problem;
use crate::files::names::Named;
use crate::ratio::Ratio;

/// A clause starts with one of these, a recipient or a trait.
const FIRST_WORDS: &str = "on class base-power random-power drain recoil chill cure heal lose-health rest pain-split \
    substitute guard cover hazard weather room clear-hazards clear-covers reset-stages copy-stages invert-stages \
    swap-stages add-type set-type call-move call call-named switch-out force-out end mark-best-stat hurt heal-as-foe \
    absorb return-hit pass-status trap-back random-stage best-stage shuffle-stages copy-ally-stages clear-drops spend \
    mimic sketch drain-pp move-next move-last bring-down end-terrain clear-screens swap-sides release-attack \
    remove-item remove-own-item consume steal-item give-item swap-items eat-berry fling restore-item restore-berry \
    set-ability copy-ability trace spread-ability swap-abilities become lose-type form swap-forms transform swap-stats \
    split-stats swap-own-stats power-by power-by-mark fixed one-hit-ko rising only charge recharge rampage repeats \
    delayed pursues spreads reaches uses-stat higher-attack steals-stages hits-stat uses-foe-attack spares crash explodes \
    explosive reliable breaks-guard breaks-screens while-asleep strong-against also-type typeless weather-type \
    berry-type user-type chosen-type stackable";

pub fn first_words() -> impl Iterator<Item = &'static str> {
    let traits = Hook::every().zip(Hook::VARIANTS).filter(|(hook, _)| hook.role() != Role::Event).map(|it| it.1);
    FIRST_WORDS.split_whitespace().chain(Recipient::VARIANTS.iter().chain(traits).copied())
}

impl Notation<'_> {
    pub(super) fn named<T: Named>(&self, word: &str, kind: &str) -> Result<T, Problem> {
        T::read(word, kind, self.place)
    }

    pub(super) fn recipient(&self, word: &str) -> Result<Recipient, Problem> {
        self.named(word, "target")
    }

    /// Reads names that are parted by `|`.
    pub(super) fn any_of<T: Named + EnumSetType>(&self, word: &str, kind: &str) -> Result<EnumSet<T>, Problem> {
        word.split('|').map(|name| self.named::<T>(name, kind)).collect()
    }

    pub(super) fn conditions(&self, word: &str) -> Result<Conditions, Problem> {
        let one = |name| if name == "major" { Ok(Condition::MAJOR) } else { self.any_of(name, "condition") };
        word.split('|').try_fold(Conditions::empty(), |all, name| Ok(all | one(name)?))
    }

    pub(super) fn mention(&self, word: &str, kind: Mentioned) -> Result<Mention, Problem> {
        Mention::read(word, kind, self.place)
    }

    /// Reads one name, which is then given twice, or two.
    pub(super) fn mentions(&self, word: &str, kind: Mentioned) -> Result<[Mention; 2], Problem> {
        let (first, second) = word.split_once('|').unwrap_or((word, word));
        if second.contains('|') {
            return Err(self.refusal(format!("`{word}` has more than two names")));
        }
        Ok([self.mention(first, kind)?, self.mention(second, kind)?])
    }

    pub(super) fn stages(&self, words: &[&str]) -> Result<Stages, Problem> {
        words.iter().try_fold(Stages::default(), |mut stages, word| {
            let (stat, by) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
            let by = match by.strip_prefix('-').filter(|size| size.starts_with('{')) {
                Some(size) => Some(-self.size(size, Unit::Stages)?.floor() as i8),
                None => by.parse().ok().filter(|by: &i8| (1..=12).contains(&by.unsigned_abs())),
            };
            let by = by.ok_or_else(|| self.place.problem(format!("`{word}` is not a stage change such as `atk+1`")))?;
            stages[self.named::<Stat>(stat, "stat")?] = by;
            Ok(stages)
        })
    }

    pub(super) fn marked_stages(&self, words: &[&str]) -> Result<Stages, Problem> {
        if words.is_empty() {
            return Err(self.refusal("a stat is missing"));
        }
        words.iter().try_fold(Stages::default(), |mut marks, word| {
            marks[self.named::<Stat>(word, "stat")?] = 1;
            Ok(marks)
        })
    }

    pub(super) fn marked_stats(&self, words: &[&str]) -> Result<Stats, Problem> {
        self.marked_stages(words)?;
        words.iter().try_fold(Stats::default(), |mut marks, word| {
            marks.set(self.base_stat(word)?, 1);
            Ok(marks)
        })
    }

    pub(super) fn base_stat(&self, word: &str) -> Result<Stat, Problem> {
        let stat = self.named(word, "stat")?;
        if Stat::BASE.contains(&stat) { Ok(stat) } else { Err(self.refusal(format!("`{word}` has only stages"))) }
    }

    pub(super) fn share(&self, word: &str) -> Result<Ratio, Problem> {
        self.positive(word, Unit::Share)
    }

    /// Reads a number that only a rule set may turn off, by a size of 0.
    pub(super) fn positive(&self, word: &str, unit: Unit) -> Result<Ratio, Problem> {
        let most = unit.range().1;
        let number = self.size(word, unit).ok().filter(|number| *number > Ratio::ZERO || word.starts_with('{'));
        number.ok_or_else(|| self.place.problem(format!("`{word}` must be a number above 0 and at most {most}")))
    }

    /// Reads a number, or a size in braces, whose value the rule set may have changed.
    pub(super) fn size(&self, word: &str, unit: Unit) -> Result<Ratio, Problem> {
        let braced = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let Some((inside, (table, entry, overrides))) = braced.zip(self.keyed) else { return self.number(word, unit) };
        let own_name = || entry.to_lowercase().replace('\'', "").replace([' ', '-'], "_");
        let (name, default) = inside.split_once('=').map_or_else(|| (own_name(), inside), |it| (it.0.into(), it.1));
        let (key, default) = (format!("{table}.{name}"), self.number(default, unit)?);
        let value = overrides.get(&key).copied().unwrap_or(default);
        let size = Size { key, unit, default, clause: String::new() };
        self.sizes.borrow_mut().push((size, word.to_owned(), value.to_string()));
        Ok(value)
    }

    /// A sign is refused where no number is negative, since `+3` would look like a bonus and play as a factor.
    fn number(&self, word: &str, unit: Unit) -> Result<Ratio, Problem> {
        let ((least, most), kind) = (unit.range(), if unit.is_whole() { "a whole number" } else { "a number" });
        let fits = |it: &Ratio| (least.into()..=most.into()).contains(it) && (!unit.is_whole() || it.whole().is_some());
        let number =
            word.parse().ok().filter(|number| fits(number) && (unit.is_whole() || least < 0 || !word.starts_with('+')));
        let help = (unit == Unit::Factor && word.starts_with('+')).then(|| format!("a flat bonus is `bap {word}`"));
        number.ok_or_else(|| Problem {
            help,
            ..self.place.problem(format!("`{word}` must be {kind} from {least} to {most}"))
        })
    }

    pub(super) fn whole(&self, word: &str, allowed: RangeInclusive<u16>) -> Result<u16, Problem> {
        let whole = word.parse().ok().filter(|whole| allowed.contains(whole));
        whole.ok_or_else(|| {
            self.place.problem(format!("`{word}` must be a whole number from {} to {}", allowed.start(), allowed.end()))
        })
    }
}
