//! Some situations that can come about in a matchup might favour another attack.

use super::race::Scene;
use super::strategy::Strategy;
use crate::dex::{Condition, Conditions, Cover, Effect, Recipient, Stat};
use crate::matchup::formula::Grade;
use crate::scenario::policy::{Band, Fact, Gauge, Subject, Test};

/// A situation is a test, and the scene in which it holds.
type Situation<'m> = (Test, Scene<'m>);

impl<'m> Strategy<'m> {
    /// Boosts come first, since they change the most.
    pub fn situations(&self) -> Vec<Situation<'m>> {
        let mut situations: Vec<Situation<'m>> = Vec::new();
        for situation in self.of_stages().chain(self.of_statuses()).chain(self.of_the_field()) {
            if situations.iter().all(|(known, _)| *known != situation.0) {
                situations.push(situation);
            }
        }
        situations
    }

    fn situation(&self, fact: Fact, change: impl FnOnce(&mut Scene<'m>)) -> Situation<'m> {
        let mut scene = self.evaluator.scene;
        change(&mut scene);
        (fact.is_so(), scene)
    }

    /// Lists what the Pokémon's own moves surely do to its attack, or to the foe's defence.
    fn of_stages(&self) -> impl Iterator<Item = Situation<'m>> {
        let sure_steps =
            self.race().listed().flat_map(|(_, compiled)| &compiled.steps).filter(|step| step.chance.is_none());
        sure_steps.filter_map(|step| {
            let Effect::Stages(recipient, change) = step.effect else { return None };
            let (subject, stats) = if recipient == Recipient::User {
                (Subject::Me, [Stat::Atk, Stat::Spa])
            } else {
                (Subject::Foe, [Stat::Def, Stat::Spd])
            };
            let (stat, by) = change.changes().find(|(stat, _)| stats.contains(stat))?;
            let fact = Fact::Gauge(subject, Gauge::Stage(stat), if by > 0 { Band::over(0) } else { Band::under(0) });
            Some(self.situation(fact, |scene| {
                self.evaluator
                    .shift_stages(if recipient == Recipient::User { &mut scene.me } else { &mut scene.foe }, change)
            }))
        })
    }

    fn of_statuses(&self) -> Vec<Situation<'m>> {
        let has_modifiers = self.race().listed().any(|(_, compiled)| compiled.is_attack && !compiled.is_plain);
        let mut situations = Vec::new();
        for condition in (self.race().matchup.reach.all.conditions & Condition::MAJOR) - Condition::Toxic {
            let tested: Conditions =
                if condition == Condition::Poison { Condition::Poison | Condition::Toxic } else { condition.into() };
            if has_modifiers {
                situations.push(
                    self.situation(Fact::Under(Subject::Foe, tested), |scene| scene.foe.conditions = condition.into()),
                );
            }
            if (has_modifiers || condition == Condition::Burn) && self.can_suffer(condition) {
                let burn = (condition == Condition::Burn).then_some(Grade::Moderate);
                situations.push(self.situation(Fact::Under(Subject::Me, tested), |scene| {
                    (scene.me.conditions, scene.me.burn) = (condition.into(), burn)
                }));
            }
        }
        situations
    }

    fn of_the_field(&self) -> impl Iterator<Item = Situation<'m>> {
        let steps =
            self.race().matchup.fighters.iter().flat_map(|fighter| &fighter.moves).flat_map(|compiled| &compiled.steps);
        steps.filter_map(|step| match step.effect {
            Effect::Weather(weather) => {
                Some(self.situation(Fact::Weather(Some(weather)), |scene| scene.around.weather = Some(weather)))
            }
            Effect::Cover(cover @ (Cover::Reflect | Cover::LightScreen)) => {
                Some(self.situation(Fact::Covered(Subject::Foe, cover), |scene| {
                    scene.foe.screens[usize::from(cover == Cover::LightScreen)] = true
                }))
            }
            _ => None,
        })
    }
}
