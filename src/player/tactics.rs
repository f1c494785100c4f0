//! Tactics are the lines that end a fight or answer the foe's orders: knockouts, combinations, guards, counters and
//! substitutions.

use super::race::Estimate;
use super::strategy::{Strategy, command, gauge};
use crate::dex::{Condition, Conditions, Effect, FixedDamage, Guard, MoveModifier, Weather};
use crate::files::names::Named;
use crate::matchup::Move;
use crate::matchup::formula::{DamageRolls, Grade};
use crate::rules::{Mechanism, OrderTiming};
use crate::scenario::policy::{
    Band, Command, Fact, Gauge, Line, OrderPattern, Position, Subject, Substitution, Test, Trigger, can_combine,
};
use crate::sorting::SortOnce;

const MOST_FINISHERS: usize = 3;

impl<'m> Strategy<'m> {
    /// Returns the tests of a line that knocks out with `parts`, which is one move or a combination's two.
    fn finishing_tests(&self, parts: &[&'m Move]) -> Vec<Test> {
        // This first test changes no order. It spares most readings the dearer ones after it.
        let reach = parts.iter().map(|part| self.most_damage(part)).sum::<Option<i32>>();
        let in_reach =
            reach.map(|damage| gauge(Subject::Foe, Gauge::Health, Band::under(damage.min(i16::MAX.into()) + 1)));
        let affordable = self.rules().uses_energy().then(|| Fact::Affordable.is_so());
        let works = parts.iter().any(|part| self.can_fail(part)).then(|| Fact::Works.is_so());
        in_reach.into_iter().chain([Fact::KnocksOut.is_so()]).chain(affordable).chain(works).collect()
    }

    /// Returns an attack's damage with every stage, status and weather that can come about in its favour, where that is
    /// easily known.
    fn most_damage(&self, compiled: &'m Move) -> Option<i32> {
        let matchup = self.race().matchup;
        let mut now = self.race().use_of(compiled, &self.evaluator.scene);
        let (attack, defence) = matchup.reach.most_favourable(compiled.stats);
        (now.user.stages[compiled.stats.0], now.target.stages[compiled.stats.1]) = (attack, defence);
        let weathers =
            [None].into_iter().chain(Weather::every().map(Some).filter(|_| matchup.reach.has(Mechanism::Weather)));
        let damages = weathers.flat_map(|weather| {
            [[Conditions::empty(); 2], compiled.unsettled_by].map(|conditions| {
                ([now.user.conditions, now.target.conditions], now.around.weather) = (conditions, weather);
                now.damage(DamageRolls::plain(*compiled.hits.range().start())).into()
            })
        });
        let has_unknowns = matchup.reach.has(Mechanism::Rooms) || self.types_or_items_can_change();
        damages
            .max()
            .filter(|&damage| compiled.is_steady && !has_unknowns && damage < self.race().foe.profile.full_health)
    }

    /// Lists sure and quick knockouts first, and then only the attacks that reach further or cost less.
    pub fn finishers(&self) -> Vec<Line> {
        let scene = &self.evaluator.scene;
        let is_prompt = |estimate: &Estimate| {
            !self.move_at(estimate.index).terms.spends_action
                || self.move_at(estimate.index).data.has(MoveModifier::Recharge)
        };
        let mut attacks: Vec<Estimate> = self.race().attacks(scene).into_iter().filter(is_prompt).collect();
        let rank = |estimate: &Estimate| {
            let priority = self.move_at(estimate.index).priority;
            let outruns = if scene.me.speed > scene.foe.speed { priority.min(0) } else { priority };
            (
                std::cmp::Reverse((outruns, (estimate.accuracy * 100.0) as u8, estimate.sure_damage)),
                estimate.most_energy,
            )
        };
        attacks.order_by_key(rank);
        let mut kept: Vec<Estimate> = Vec::new();
        for estimate in attacks {
            if kept
                .iter()
                .all(|earlier| estimate.sure_damage > earlier.sure_damage || estimate.most_energy < earlier.most_energy)
            {
                kept.push(estimate);
            }
        }
        while kept.len() > MOST_FINISHERS {
            let weakest = (1..kept.len()).min_by_key(|&index| kept[index].sure_damage).unwrap_or_default();
            kept.remove(weakest);
        }
        let line = |estimate: &Estimate| {
            Line::new(command(self.move_at(estimate.index)), self.finishing_tests(&[self.move_at(estimate.index)]))
        };
        kept.iter().map(line).chain(self.combination()).collect()
    }

    /// Writes a combination as a finisher.
    /// Two turns' damage in one, and then a turn lost, pays when there is no next turn.
    fn combination(&self) -> Option<Line> {
        let rules = self.rules();
        if !rules.combinations.allowed || rules.battle.actions_per_round < 2 {
            return None;
        }
        let mut attacks = self.race().attacks(&self.evaluator.scene);
        attacks.retain(|estimate| {
            can_combine(&self.move_at(estimate.index).data) && !self.can_fail(self.move_at(estimate.index))
        });
        attacks.order_by(|a, b| b.damage.total_cmp(&a.damage));
        let (first, second) = (self.move_at(attacks.first()?.index), self.move_at(attacks.get(1)?.index));
        let in_time = Fact::Action(Band::under(rules.battle.actions_per_round.into())).is_so();
        let tests = [in_time].into_iter().chain(self.finishing_tests(&[first, second])).collect();
        Some(Line::new(Command::Combination(Box::new([first.choice(), second.choice()]), None), tests))
    }

    fn guard(&self) -> Option<&'m Move> {
        let is_full_guard =
            |effect| matches!(effect, Effect::Guard(Guard::Protect | Guard::SpikyShield | Guard::KingsShield));
        self.race().listed().map(|(_, compiled)| compiled).find(|compiled| compiled.data.does(is_full_guard))
    }

    fn guard_cost(&self, guard: &Move, turns_of_damage: f64) -> u16 {
        // Half again the foe's mean damage allows for its accuracy and its boosts.
        guard.costs[1]
            + (self.rules().costs.protect_share.to_f64() * self.evaluator.foe_pace * turns_of_damage * 1.5)
                .ceil()
                .min(9999.0) as u16
    }

    fn guard_line(&self, guard: &Move, fact: Fact, turns_of_damage: f64) -> Line {
        let not_again = Fact::LastMove(Subject::Me, guard.name.clone()).is_not_so();
        Line::new(
            command(guard),
            [fact.is_so(), not_again]
                .into_iter()
                .chain(self.affords(self.guard_cost(guard, turns_of_damage)))
                .collect(),
        )
    }

    /// Finds a move that returns the foe's best attack for more than the user's own would deal, and that attack.
    fn counter(&self) -> Option<(&'m Move, &'m Move, u16)> {
        let (race, mut scene) = (self.race(), self.evaluator.scene);
        let threat = race.flipped().strongest(&scene.flipped())?;
        let answered = &race.foe.moves[threat.index];
        scene.me.last_hit = Some((threat.sure_damage.into(), answered.data.category));
        let retaliations = race
            .listed()
            .filter(|(_, compiled)| matches!(compiled.data.fixed_damage(), Some(FixedDamage::Retaliation(..))));
        let pays = |estimate: &Estimate| {
            estimate.damage * threat.accuracy / self.evaluator.my_pace > 1.0 + self.turns_for_energy(estimate.energy)
        };
        let estimate = retaliations
            .filter(|(_, compiled)| compiled.priority < 0)
            .filter_map(|(index, _)| race.estimate(index, &scene))
            .find(pays)?;
        Some((self.move_at(estimate.index), answered, estimate.most_energy.saturating_mul(2)))
    }

    /// Writes the lines that guard while residual damage does the work, and that answer orders which the rules reveal.
    pub fn answers(&self, setups: &[(usize, Line)]) -> Vec<Line> {
        let (mut lines, sees_orders) = (Vec::new(), self.rules().orders.timing == OrderTiming::Round);
        if let Some((counter, answered, cost)) = self.counter().filter(|_| sees_orders) {
            let tests = [Fact::FoeOrders(OrderPattern::Move(answered.name.clone())).is_so()]
                .into_iter()
                .chain(self.affords(cost));
            lines.push(Line::new(command(counter), tests.collect()));
        }
        let Some(guard) = self.guard() else { return lines };
        if sees_orders && self.rules().combinations.allowed {
            lines.push(self.guard_line(guard, Fact::FoeOrders(OrderPattern::Combination), 2.0));
        }
        for step in setups.iter().flat_map(|(index, _)| &self.move_at(*index).steps) {
            let Effect::Inflict(_, condition) = step.effect else { continue };
            let residual = self.evaluator.residual(condition, Grade::Moderate).0 / self.evaluator.my_pace;
            if residual > self.turns_for_energy(self.guard_cost(guard, 1.0).into()) && self.rules().battle.priority {
                let conditions = if condition == Condition::Poison {
                    Condition::Poison | Condition::Toxic
                } else {
                    condition.into()
                };
                lines.push(self.guard_line(guard, Fact::Under(Subject::Foe, conditions), 1.0));
            }
        }
        lines
    }

    /// Ordering first, the Pokémon answers the foe's best attack if it can.
    /// Otherwise it tries its opening move again on a miss.
    pub fn substitutions(&self, setups: &[(usize, Line)]) -> Vec<Substitution> {
        let substitution = |compiled: &Move, trigger, position| Substitution {
            orders: vec![command(compiled).into()],
            trigger,
            position,
            against: None,
        };
        let answer = self
            .counter()
            .map(|(counter, answered, _)| substitution(counter, Trigger::FoeOrders(answered.name.clone()), None));
        let can_miss =
            |compiled: &&Move| self.race().use_of(compiled, &self.evaluator.scene).odds().accuracy.foregone().is_none();
        let retry = setups
            .iter()
            .map(|(index, _)| self.move_at(*index))
            .find(can_miss)
            .filter(|_| self.rules().battle.actions_per_round > 1);
        let position = answer.as_ref().map(|_| Position::Second);
        let retry = retry.map(|compiled| {
            substitution(
                compiled,
                Trigger::Result { of: compiled.name.clone(), effect: false, succeeds: false },
                position,
            )
        });
        answer.into_iter().chain(retry).collect()
    }
}
