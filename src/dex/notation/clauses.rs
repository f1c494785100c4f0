//! These methods read a clause on a hook, and refuse one that its hook could not honour.

use super::{Notation, Parts};
use crate::dex::*;
use crate::error::Problem;
use crate::files::names::{self, Named};

const MAX_EFFECTS: usize = 4;

impl Notation<'_> {
    /// Reads `on EVENT: EFFECT then EFFECT`, or `SCOPE: TRAIT then EFFECT`, with its odds and its predicate.
    pub(super) fn clause(&self, words: &[&str]) -> Result<Clause, Problem> {
        let clause = match *words {
            ["on", event, ref rest @ ..] => self.event_clause(event, self.parts(rest)?)?,
            [scope, ref rest @ ..] if scope.ends_with(':') => {
                self.trait_clause(self.scope(scope)?, self.parts(rest)?)?
            }
            _ => self.trait_clause(Recipient::User, self.parts(words)?)?,
        };
        self.check(&clause)?;
        Ok(clause)
    }

    /// A move has a say only while it is being used, or as the guard that it raised.
    pub(super) fn clause_of_move(&self, words: &[&str]) -> Result<Clause, Problem> {
        let clause = self.clause(words)?;
        let is_heard = clause.hook.scene() == Scene::Using || clause.hook == Hook::Guarding;
        if !is_heard || clause.hook == Hook::Flung || clause.scope != Recipient::User {
            return Err(self.refusal(format!("`{}` is for an ability or an item, and not for a move", words.join(" "))));
        }
        Ok(clause)
    }

    fn scope(&self, word: &str) -> Result<Recipient, Problem> {
        match self.recipient(word)? {
            Recipient::Foe | Recipient::Team | Recipient::FoeAllies => {
                Err(self.refusal("a trait can be given to `allies`, `side`, `foes`, `others` or `all`"))
            }
            scope => Ok(scope),
        }
    }

    fn event_clause(&self, event: &str, Parts { chance, words, when }: Parts<'_>) -> Result<Clause, Problem> {
        let events = || Hook::every().filter(|hook| hook.role() == Role::Event);
        let hook = Hook::find(event).filter(|hook| hook.role() == Role::Event).ok_or_else(|| {
            let names: Vec<String> = events().map(|hook| hook.to_string()).collect();
            names::unknown(self.place, "event", event.trim_end_matches(':'), names.iter().map(String::as_str))
        })?;
        Ok(Clause { hook, value: Value::Nothing, scope: Recipient::User, when, chance, effects: self.effects(words)? })
    }

    fn trait_clause(&self, scope: Recipient, Parts { chance, words, when }: Parts<'_>) -> Result<Clause, Problem> {
        let (own, effects) = match words.iter().position(|word| *word == "then") {
            Some(at) => (&words[..at], self.effects(&words[at + 1..])?),
            None => (words, Vec::new()),
        };
        let hook = own.first().and_then(|word| Hook::find(word)).filter(|hook| hook.role() != Role::Event);
        let Some(hook) = hook else {
            let is_effect = matches!(self.effect(own), Ok(Some(_)));
            let needs_event = || self.refusal(format!("`{}` needs an event, as in `on hit: …`", own.join(" ")));
            return Err(if is_effect { needs_event() } else { self.unreadable(own) });
        };
        Ok(Clause { hook, value: self.value(hook, own)?, scope, when, chance, effects })
    }

    fn effects(&self, words: &[&str]) -> Result<Vec<Effect>, Problem> {
        let effects = words.split(|word| *word == "then");
        if effects.clone().count() > MAX_EFFECTS {
            return Err(self.refusal(format!("a clause may have at most {MAX_EFFECTS} effects")));
        }
        effects.map(|words| self.effect(words)?.ok_or_else(|| self.unreadable(words))).collect()
    }

    fn value(&self, hook: Hook, words: &[&str]) -> Result<Value, Problem> {
        Ok(match (hook.argument(), &words[1..]) {
            (Argument::Nothing, []) => Value::Nothing,
            (Argument::Number(unit), [number]) => Value::Number(self.size(number, unit)?),
            (Argument::Conditions, [conditions]) => Value::Conditions(self.conditions(conditions)?),
            (Argument::Types, [types]) => Value::Types(self.any_of(types, "type")?),
            (Argument::Stats, stats) => Value::Stats(self.marked_stages(stats)?),
            (Argument::Causes, ["indirect"]) => Value::Causes(Cause::INDIRECT),
            (Argument::Causes, [causes]) => Value::Causes(self.any_of(causes, "cause of damage")?),
            (Argument::Retyping, [to]) => Value::Retyping(Types::all(), self.named(to, "type")?),
            (Argument::Retyping, [to, "from", of]) => {
                Value::Retyping(self.any_of(of, "type")?, self.named(to, "type")?)
            }
            _ => return Err(self.unreadable(words)),
        })
    }

    fn check(&self, Clause { hook, when, chance, effects, scope, .. }: &Clause) -> Result<(), Problem> {
        let (is_event, scene) = (hook.role() == Role::Event, hook.scene());
        let has_hit = matches!(hook, Hook::Hit | Hook::AfterHit | Hook::Hitting);
        let is_out_of_place = |effect: &Effect| match effect {
            Effect::ReturnHit | Effect::Absorb(_) => !has_hit,
            Effect::InflictGained => *hook != Hook::Status,
            Effect::Shape(ShapeEffect::BecomeLike(TypeSource::Move)) => matches!(scene, Scene::Alone | Scene::Facing),
            other => other.needs_a_move() || (scene == Scene::Alone && other.subject() == Recipient::Foe),
        };
        let fault = match () {
            _ if !is_event && chance.is_some() && *hook != Hook::Survives => "takes no percentage",
            _ if !is_event && !effects.is_empty() && (!hook.reports() || *scope != Recipient::User) => {
                "takes no `then`"
            }
            _ if hook.tier() == Tier::Suppression && !when.is_always() => "takes no `if` or `unless`",
            _ if effects.iter().any(|it| matches!(it, Effect::Drain(_) | Effect::Recoil(_))) => {
                "cannot have `drain` or `recoil`, which are a move's; `absorb` and `backlash` are an entry's"
            }
            _ if effects.iter().any(is_out_of_place) => "cannot have that effect",
            _ if when.circumstances().any(|it| !is_known_at(it, Some(*hook))) => {
                "comes when that test cannot be answered"
            }
            _ if when.asks_of_each() && effects.is_empty() => "has no effect for `each-` to ask about",
            _ => return self.check_predicate(&without_each(when), scene, (!is_event).then_some(hook.tier())),
        };
        Err(self.refusal(format!("`{hook}` {fault}")))
    }

    /// Refuses a test of what the scene lacks, or of anything that is not worked out before `tier`.
    pub(super) fn check_predicate(&self, when: &Predicate, scene: Scene, tier: Option<Tier>) -> Result<(), Problem> {
        let fault = |it: Circumstance| match it {
            Circumstance::Of(Party::Each, _) => Some("`each-` is for an effect's recipients"),
            Circumstance::Of(_, Fact::With(hook)) if hook.role() == Role::Event => Some("`with` takes a trait"),
            _ if it.is_about_a_move() && matches!(scene, Scene::Alone | Scene::Facing) => Some("no move is in the air"),
            _ if it.is_about_a_foe() && scene == Scene::Alone => Some("there is no foe to ask about"),
            _ if tier.is_some_and(|tier| it.tier() >= tier) => Some("its test could depend on the clause itself"),
            _ => None,
        };
        when.circumstances()
            .find_map(fault)
            .map_or(Ok(()), |it| Err(self.refusal(format!("this clause cannot hold: {it}"))))
    }

    pub(super) fn check_effect_of_move(&self, effect: Effect, when: &Predicate) -> Result<(), Problem> {
        if effect.is_cost() || matches!(effect, Effect::ReturnHit | Effect::InflictGained | Effect::ReleaseAttack) {
            return Err(self.refusal("that effect is for an ability or an item, and not for a move"));
        }
        if when.circumstances().any(|it| !is_known_at(it, Some(Hook::Hitting))) {
            return Err(self.refusal("a move's effect comes when that test cannot be answered"));
        }
        self.check_predicate(&without_each(when), Scene::Using, None)
    }
}

/// Some tests are about what only certain events know. A move's modifier has no hook.
pub(super) fn is_known_at(circumstance: Circumstance, hook: Option<Hook>) -> bool {
    use Hook::*;
    match circumstance {
        Circumstance::Move(Quality::Critical | Quality::CrossedHalf) => {
            matches!(hook, Some(Hit | SubstituteHit | AfterHit | Hitting))
        }
        Circumstance::Gained(_) => hook == Some(Status),
        Circumstance::Setting(Setting::Daunted) => matches!(hook, Some(KeepsStages | Lowered)),
        // A Pokémon forgets its hits as its own turn ends.
        Circumstance::Of(_, Fact::Status(crate::dex::Status::WasHit)) => {
            !matches!(hook, Some(Residual | ActionEnd | Regenerates | Suffers | Update))
        }
        _ => true,
    }
}

fn without_each(when: &Predicate) -> Predicate {
    when.tests().filter(|test| !matches!(test.circumstance, Circumstance::Of(Party::Each, _))).collect()
}
