//! These methods read an effect.

use super::Notation;
use crate::dex::mention::Mentioned;
use crate::dex::*;
use crate::error::Problem;
use crate::files::names::{self, Named};

type Read<T> = Result<Option<T>, Problem>;

impl Notation<'_> {
    /// Returns `None` for words that are no effect, and may yet be something else.
    pub(super) fn effect(&self, words: &[&str]) -> Read<Effect> {
        let readers = [Self::usual_effect, Self::field_effect, Self::stage_effect, Self::rare_effect];
        let readers = readers.into_iter().chain([Self::item_effect, Self::ability_effect, Self::shape_effect]);
        readers.map(|read| read(self, words)).find(|read| !matches!(read, Ok(None))).unwrap_or(Ok(None))
    }

    fn usual_effect(&self, words: &[&str]) -> Read<Effect> {
        Ok(Some(match *words {
            ["foe", "gained"] => Effect::InflictGained,
            [first, ref rest @ ..] if Recipient::find(first).is_some() && !first.ends_with(':') => {
                self.change(self.recipient(first)?, rest)?
            }
            ["drain", share] => Effect::Drain(self.share(share)?),
            ["recoil", share] => Effect::Recoil(self.share(share)?),
            ["chill"] => Effect::Chill,
            ["cure", recipient, conditions] => Effect::Cure(self.recipient(recipient)?, self.conditions(conditions)?),
            ["heal", recipient, "full"] => Effect::HealFully(self.recipient(recipient)?),
            ["heal", recipient, share] => Effect::Heal(self.recipient(recipient)?, self.share(share)?),
            ["hurt", recipient, share] => Effect::Hurt(self.recipient(recipient)?, self.share(share)?),
            ["lose-health", share] => Effect::LoseHealth(self.share(share)?),
            ["rest"] => Effect::Rest,
            ["pain-split"] => Effect::PainSplit,
            ["substitute"] => Effect::Substitute(None),
            ["guard", guard] => Effect::Guard(self.named(guard, "guard")?),
            ["switch-out"] => Effect::SwitchOut(Bequest::Nothing),
            ["switch-out", bequest] => Effect::SwitchOut(self.named(bequest, "way of leaving")?),
            ["force-out"] => Effect::ForceOut,
            _ => return Ok(None),
        }))
    }

    fn change(&self, recipient: Recipient, words: &[&str]) -> Result<Effect, Problem> {
        match words {
            [] => Err(self.place.problem(format!("`{recipient}` needs a condition or a stage change after it"))),
            [one_of] if recipient == Recipient::Foe && one_of.contains('|') => {
                Ok(Effect::InflictOneOf(self.inflictable(one_of)?))
            }
            [name] if !name.ends_with(|last: char| last.is_ascii_digit() || last == '}') => self.given(recipient, name),
            changes => Ok(Effect::Stages(recipient, self.stages(changes)?)),
        }
    }

    fn given(&self, recipient: Recipient, name: &str) -> Result<Effect, Problem> {
        match (Condition::find(name), MarkId::find(name)) {
            (Some(condition), _) => self.inflictable(name).map(|_| Effect::Inflict(recipient, condition)),
            (_, Some(mark)) if mark != MarkId::of_delayed_attack() => Ok(Effect::Mark(recipient, mark)),
            _ => {
                let statuses = <Condition as strum::VariantNames>::VARIANTS.iter().copied();
                let marks = MarkId::names().filter(|name| *name != MarkId::of_delayed_attack().name());
                Err(names::unknown(self.place, "condition", name, statuses.chain(marks)))
            }
        }
    }

    fn inflictable(&self, word: &str) -> Result<Conditions, Problem> {
        let conditions = self.conditions(word)?;
        if conditions.contains(Condition::Substitute) {
            return Err(self.place.problem("a substitute is not inflicted").help("write `substitute` alone"));
        }
        Ok(conditions)
    }

    fn field_effect(&self, words: &[&str]) -> Read<Effect> {
        Ok(Some(match *words {
            ["cover", cover] => Effect::Cover(self.named(cover, "cover")?),
            ["hazard", hazard] => Effect::Hazard(self.named(hazard, "hazard")?),
            ["weather", weather] => Effect::Weather(self.named(weather, "weather")?),
            ["room", room] => Effect::Room(self.named(room, "room")?),
            ["clear-hazards", recipient] => Effect::ClearHazards(self.recipient(recipient)?),
            ["clear-covers"] => Effect::ClearCovers,
            ["clear-screens"] => Effect::ClearScreens,
            ["end-terrain"] => Effect::EndTerrain,
            ["swap-sides"] => Effect::SwapSides,
            ["end", recipient, mark] => Effect::Unmark(self.recipient(recipient)?, MarkId::read(mark, self.place)?),
            ["mark-best-stat", mark] => Effect::MarkBestStat(MarkId::read(mark, self.place)?),
            _ => return Ok(None),
        }))
    }

    fn stage_effect(&self, words: &[&str]) -> Read<Effect> {
        let by = |word| self.whole(word, 1..=6).map(|by| by as i8);
        Ok(Some(match *words {
            ["reset-stages", recipient] => Effect::ResetStages(self.recipient(recipient)?),
            ["copy-stages"] => Effect::CopyStages,
            ["copy-ally-stages"] => Effect::CopyAllyStages,
            ["invert-stages"] => Effect::InvertStages,
            ["clear-drops"] => Effect::ClearDrops,
            ["swap-stages", ref stats @ ..] => Effect::SwapStages(self.marked_stages(stats)?),
            ["shuffle-stages", ref stats @ ..] => Effect::ShuffleStages(self.marked_stages(stats)?),
            ["random-stage", "self", rise] => Effect::RandomStage(by(rise)?, Stages::default().map(|_| 1)),
            ["random-stage", "self", rise, ref stats @ ..] => {
                Effect::RandomStage(by(rise)?, self.marked_stages(stats)?)
            }
            ["best-stage", rise] => Effect::BestStage(by(rise)?),
            _ => return Ok(None),
        }))
    }

    fn rare_effect(&self, words: &[&str]) -> Read<Effect> {
        Ok(Some(match *words {
            ["add-type", kind] => Effect::AddType(self.named(kind, "type")?),
            ["set-type", kind] => Effect::SetType(self.named(kind, "type")?),
            ["call-move"] => Effect::Call(Pool::Own),
            ["call", pool] => Effect::Call(self.named(pool, "pool of moves")?),
            ["call-named", name] => Effect::CallNamed(self.mention(name, Mentioned::Move)?),
            [word @ ("mimic" | "sketch")] => Effect::Mimic { lasts: word == "sketch" },
            ["heal-as-foe", share] => Effect::HealAsFoe(self.share(share)?),
            ["absorb", share] => Effect::Absorb(self.share(share)?),
            ["return-hit"] => Effect::ReturnHit,
            ["pass-status"] => Effect::PassStatus,
            ["trap-back"] => Effect::TrapBack,
            ["spend"] => Effect::Spend,
            ["drain-pp", points] => Effect::DrainPp(self.whole(points, 1..=250)? as u8),
            ["move-next", recipient] => Effect::MoveNext(self.recipient(recipient)?),
            ["move-last", recipient] => Effect::MoveLast(self.recipient(recipient)?),
            ["bring-down", recipient] => Effect::BringDown(self.recipient(recipient)?),
            ["release-attack"] if self.keyed.is_some() => Effect::ReleaseAttack,
            _ => return Ok(None),
        }))
    }

    fn item_effect(&self, words: &[&str]) -> Read<Effect> {
        Ok(Some(Effect::Item(match *words {
            ["remove-item"] => ItemEffect::Remove(Recipient::Foe),
            ["remove-own-item"] => ItemEffect::Remove(Recipient::User),
            ["consume"] => ItemEffect::Consume,
            ["steal-item"] => ItemEffect::Steal,
            ["give-item"] => ItemEffect::Give,
            ["swap-items"] => ItemEffect::Swap,
            ["eat-berry", recipient] => ItemEffect::EatBerry(self.recipient(recipient)?),
            ["fling"] => ItemEffect::Fling,
            ["restore-item"] => ItemEffect::Restore,
            ["restore-berry"] => ItemEffect::RestoreBerry,
            _ => return Ok(None),
        })))
    }

    fn ability_effect(&self, words: &[&str]) -> Read<Effect> {
        Ok(Some(Effect::Ability(match *words {
            ["set-ability", name] => AbilityEffect::Set(self.mention(name, Mentioned::Ability)?),
            ["copy-ability", recipient] => AbilityEffect::Copy(self.recipient(recipient)?),
            ["trace"] => AbilityEffect::Trace,
            ["spread-ability"] => AbilityEffect::Spread,
            ["swap-abilities"] => AbilityEffect::Swap,
            _ => return Ok(None),
        })))
    }

    fn shape_effect(&self, words: &[&str]) -> Read<Effect> {
        let form = |name| self.mention(name, Mentioned::Species);
        Ok(Some(Effect::Shape(match *words {
            ["become", word] => match TypeSource::find(word) {
                Some(source) => ShapeEffect::BecomeLike(source),
                None => ShapeEffect::Become(self.named(word, "type")?),
            },
            ["lose-type", kind] => ShapeEffect::LoseType(self.named(kind, "type")?),
            ["form", name] => ShapeEffect::Form(form(name)?),
            ["swap-forms", one, other] => ShapeEffect::SwapForms([form(one)?, form(other)?]),
            ["transform"] => ShapeEffect::Transform,
            ["swap-stats", ref stats @ ..] => ShapeEffect::SwapStats(self.marked_stats(stats)?),
            ["split-stats", ref stats @ ..] => ShapeEffect::SplitStats(self.marked_stats(stats)?),
            ["swap-own-stats", one, other] if one != other => {
                ShapeEffect::SwapOwnStats(self.marked_stats(&[one, other])?)
            }
            _ => return Ok(None),
        })))
    }
}
