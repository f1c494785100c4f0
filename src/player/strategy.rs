//! A strategy writes one Pokémon's lines against one foe, section by section.

use super::evaluator::{EffectValue, Evaluator};
use super::race::{Estimate, Race, Scene};
use crate::dex::{Condition, Effect, Hook, MoveModifier, Pool, Recipient, Stages};
use crate::matchup::{Id, Move};
use crate::rules::{OrderTiming, Rules};
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, Subject, Test};
use crate::sorting::SortOnce;

/// A move must gain this much beyond its own turn, since the race is only an estimate.
const MARGIN: f64 = 0.15;
const UPKEEP_TURNS: u16 = 6;
const MOST_BOOSTS: i8 = 3;
/// A Pokémon that can be confused keeps energy for this many self-hits.
const SELF_HITS: u16 = 3;

pub fn command(compiled: &Move) -> Command {
    Command::Move(compiled.choice())
}

pub fn gauge(subject: Subject, gauge: Gauge, band: Band) -> Test {
    Fact::Gauge(subject, gauge, band).is_so()
}

pub struct Strategy<'m> {
    pub id: Id,
    pub evaluator: Evaluator<'m>,
    /// The horizon is the turns until the quicker side would win.
    horizon: f64,
    /// Each move's side value is what its effects add to its damage.
    side_values: Vec<f64>,
    /// The Pokémon keeps to the first attack, and takes turns with the second where repeats cost extra.
    pub main: Option<(Estimate, Option<Estimate>)>,
}

impl<'m> Strategy<'m> {
    pub fn new(id: Id, race: Race<'m>) -> Self {
        let scene = race.mid_battle();
        let horizon = race.plain_turns(&scene).min(race.flipped().plain_turns(&scene.flipped())).min(30.0);
        let mut strategy = Self {
            id,
            evaluator: Evaluator::new(race, scene),
            horizon,
            side_values: vec![0.0; race.me.moves.len()],
            main: None,
        };
        for estimate in race.attacks(&scene) {
            strategy.side_values[estimate.index] = strategy.side_value(&strategy.evaluator, estimate);
        }
        strategy.main = strategy.best_attacks(&scene);
        strategy
    }

    pub fn race(&self) -> Race<'m> {
        self.evaluator.race
    }

    pub fn rules(&self) -> &'m Rules {
        &self.race().matchup.league.rules
    }

    pub fn move_at(&self, index: usize) -> &'m Move {
        &self.race().me.moves[index]
    }

    pub fn can_suffer(&self, condition: Condition) -> bool {
        self.race().matchup.reach.can_suffer(self.id, condition) && !self.race().me.immune.contains(condition)
    }

    fn side_value(&self, evaluator: &Evaluator<'m>, estimate: Estimate) -> f64 {
        let compiled = self.move_at(estimate.index);
        let steps = compiled.steps.iter().map(|step| {
            let is_by_damage = matches!(step.effect, Effect::Drain(_) | Effect::Recoil(_));
            // A status that is already held is not inflicted again.
            let novelty = if matches!(step.effect, Effect::Inflict(_, condition) if condition != Condition::Flinch) {
                0.5
            } else {
                1.0
            };
            let chance = step.chance.map_or(1.0, |chance| chance.to_f64())
                * if is_by_damage { 1.0 } else { estimate.accuracy * novelty };
            chance * evaluator.worth(step, estimate.damage).each_use(self.horizon)
        });
        let risks = compiled.data.modifiers.iter().map(|modifier| match modifier {
            MoveModifier::Crash(share) => {
                (1.0 - estimate.accuracy) * f64::from(evaluator.scene.me.profile.health_share(*share))
                    / evaluator.foe_pace
            }
            MoveModifier::Rampage => 0.3,
            _ => 0.0,
        });
        ((steps.sum::<f64>() - risks.sum::<f64>()) * evaluator.my_pace).clamp(-0.7 * estimate.damage, evaluator.my_pace)
    }

    /// Returns the attack, or the two in turns, that wins soonest once energy is counted.
    fn best_attacks(&self, scene: &Scene<'m>) -> Option<(Estimate, Option<Estimate>)> {
        let (race, attacks) = (self.race(), self.race().attacks(scene));
        let repeat_cost = f64::from(race.matchup.mechanics.repeat_cost);
        let value = |estimate: &Estimate| estimate.damage + self.side_values[estimate.index];
        let turns = |(first, second): &(Estimate, Option<Estimate>)| match second {
            None => race.turns_to_win(value(first), first.energy + repeat_cost),
            Some(second) => {
                race.turns_to_win((value(first) + value(second)) / 2.0, (first.energy + second.energy) / 2.0)
            }
        };
        let partners = |first: Estimate| {
            attacks.iter().filter(move |second| {
                repeat_cost > 0.0 && second.index != first.index && value(second) <= value(&first)
            })
        };
        let plans = attacks.iter().flat_map(|&first| {
            [(first, None)].into_iter().chain(partners(first).map(move |&second| (first, Some(second))))
        });
        plans.min_by(|a, b| turns(a).total_cmp(&turns(b)))
    }

    /// Returns the energy that the Pokémon keeps in hand for what the foe can force on it.
    pub fn spare_energy(&self) -> i32 {
        let (race, rules) = (self.race(), self.rules());
        let self_hits = if self.can_suffer(Condition::Confusion) { SELF_HITS * race.me.self_hit.costs[1] } else { 0 };
        // An order committed for a round may follow a Chill that a status then stops.
        let can_lose_turns =
            rules.orders.timing == OrderTiming::Round && Condition::GATES.iter().any(|gate| self.can_suffer(gate));
        let lost_chill = self.main.filter(|_| can_lose_turns).map_or(0, |(first, _)| first.most_energy);
        let has_upkeep = race.listed().any(|(_, compiled)| compiled.data.cost_class() == crate::dex::CostClass::Upkeep);
        i32::from(self_hits.max(lost_chill)) + if has_upkeep { 2 * i32::from(rules.screens.upkeep) } else { 0 }
    }

    /// Returns a test that `cost` can be paid and the spare energy kept, where the rules have energy.
    pub fn affords(&self, cost: u16) -> Option<Test> {
        let least = i32::from(cost) + self.race().matchup.mechanics.repeat_cost + self.spare_energy();
        self.rules().uses_energy().then(|| gauge(Subject::Me, Gauge::Energy, Band::over(least)))
    }

    /// Returns the turns of chilling that spending `energy` more than an attack would bring on.
    pub fn turns_for_energy(&self, energy: f64) -> f64 {
        let race = self.race();
        let needed = self.main.map_or(0.0, |(first, _)| race.uses_to_win(first.damage) * first.energy);
        race.chills_for(needed + energy) - race.chills_for(needed)
    }

    /// Lists the status moves that pay, the best first.
    pub fn setups(&self) -> Vec<(usize, Line)> {
        let status_moves = self.race().listed().filter(|(_, compiled)| !compiled.is_attack);
        let mut paying: Vec<(f64, usize, Line)> = status_moves
            .filter_map(|(index, compiled)| self.setup(compiled).map(|(gain, line)| (gain, index, line)))
            .collect();
        paying.order_by(|a, b| b.0.total_cmp(&a.0));
        paying.into_iter().map(|(_, index, line)| (index, line)).collect()
    }

    /// Returns a move's gain by the turns left, and the energy that it calls for.
    fn appraise(&self, compiled: &'m Move, evaluator: &Evaluator<'m>) -> (impl Fn(f64) -> f64, u16) {
        let now = self.race().use_of(compiled, &evaluator.scene);
        let (odds, cost) = (now.odds(), now.energy(1));
        let landing = if odds.immune || !now.is_possible() { 0.0 } else { odds.accuracy.to_f64() };
        let worths: Vec<EffectValue> =
            compiled.steps.iter().filter(|step| now.meets(&step.when)).map(|step| evaluator.worth(step, 0.0)).collect();
        // An effect that would lapse at once for want of upkeep is not worth setting up.
        let has_upkeep = worths.iter().any(|worth| worth.upkeep > 0.0);
        let in_hand = cost
            + if has_upkeep {
                self.rules().upkeep.reserve.unwrap_or(0) + UPKEEP_TURNS * self.rules().screens.upkeep
            } else {
                0
            };
        let own_turns = if compiled.terms.spends_action { 2.0 } else { 1.0 };
        let gain = move |turns: f64| {
            let upkeep: f64 = worths.iter().map(|worth| worth.upkeep * turns.min(worth.duration)).sum();
            landing * worths.iter().map(|worth| worth.over(turns)).sum::<f64>()
                - own_turns
                - self.turns_for_energy(f64::from(cost) + upkeep)
        };
        (gain, in_hand)
    }

    fn setup(&self, compiled: &'m Move) -> Option<(f64, Line)> {
        if compiled.data.does(|effect| matches!(effect, Effect::Heal(Recipient::User, _) | Effect::Rest)) {
            return self.recovery(compiled);
        }
        let evaluator = if compiled.data.does(|effect| effect == Effect::Inflict(Recipient::Foe, Condition::Nightmare))
        {
            self.evaluator_with(|scene| scene.foe.conditions |= Condition::Sleep)
        } else {
            self.evaluator
        };
        let (gain, cost) = self.appraise(compiled, &evaluator);
        let turns = (1..self.horizon.ceil() as u32).map(f64::from).find(|&turns| gain(turns) > MARGIN)?;
        let lasts = |subject, pace: f64| gauge(subject, Gauge::Health, Band::over((pace * turns) as i32));
        let mut tests = vec![lasts(Subject::Foe, evaluator.my_pace), lasts(Subject::Me, evaluator.foe_pace)];
        tests.extend(self.affords(cost).into_iter().chain(self.boost_limit(compiled)).chain([Fact::Works.is_so()]));
        Some((gain(self.horizon - 1.0), Line::new(command(compiled), tests)))
    }

    fn evaluator_with(&self, change: impl FnOnce(&mut Scene<'m>)) -> Evaluator<'m> {
        let mut scene = self.evaluator.scene;
        change(&mut scene);
        Evaluator::new(self.race(), scene)
    }

    /// Each further use of a stat move gains less, and has fewer turns to gain it in.
    fn boost_limit(&self, compiled: &'m Move) -> Option<Test> {
        let changes = |step: &crate::matchup::Step| {
            if let Effect::Stages(recipient, change) = step.effect { Some((recipient, change)) } else { None }
        };
        let (recipient, change): (Recipient, Stages) = compiled.steps.iter().find_map(changes)?;
        if let Some(condition) = compiled.steps.iter().find_map(|step| {
            if let Effect::Inflict(Recipient::Foe, condition) = step.effect { Some(condition) } else { None }
        }) {
            return Some(Fact::Under(Subject::Foe, condition.into()).is_not_so());
        }
        let (stat, by) = change.changes().find(|&(_, by)| (by > 0) == (recipient == Recipient::User))?;
        let pays_after = |uses: i8| {
            let evaluator = self.evaluator_with(|scene| {
                self.evaluator.shift_stages(
                    if recipient == Recipient::User { &mut scene.me } else { &mut scene.foe },
                    change.map(|by| by * uses),
                )
            });
            self.appraise(compiled, &evaluator).0(
                self.horizon * self.evaluator.my_pace / evaluator.my_pace - f64::from(uses) - 1.0,
            ) > MARGIN
        };
        let last_start = i32::from(by) * (1..MOST_BOOSTS).take_while(|&uses| pays_after(uses)).count() as i32;
        Some(match recipient {
            Recipient::User => gauge(Subject::Me, Gauge::Stage(stat), Band::under(last_start + 1)),
            _ => gauge(Subject::Foe, Gauge::Stage(stat), Band::over(last_start - 1)),
        })
    }

    /// Healing waits until nearly all of it would count, or until the foe is two turns from winning.
    fn recovery(&self, compiled: &'m Move) -> Option<(f64, Line)> {
        let full = self.race().me.profile.full_health;
        let at_one = self.evaluator_with(|scene| scene.me.health = 1);
        let most = self.race().use_of(compiled, &at_one.scene).health_restored();
        let threshold = (full - most).min(full / 2).max((2.0 * self.evaluator.foe_pace) as i32).min(full - 1);
        let gain =
            self.appraise(compiled, &self.evaluator_with(|scene| scene.me.health = threshold.max(1))).0(self.horizon);
        let mut tests = vec![gauge(Subject::Me, Gauge::Health, Band::under(threshold + 1))];
        tests.extend(
            self.affords(self.race().use_of(compiled, &at_one.scene).energy(1))
                .into_iter()
                .chain([Fact::Works.is_so()]),
        );
        (gain > MARGIN).then(|| (gain, Line::new(command(compiled), tests)))
    }

    fn attack_line(&self, estimate: Estimate, mut tests: Vec<Test>) -> Line {
        let compiled = self.move_at(estimate.index);
        let is_dearer = self.main.is_none_or(|(first, _)| estimate.most_energy > first.most_energy);
        if !compiled.is_steady && self.rules().uses_energy() {
            tests.push(Fact::Affordable.is_so());
        } else if is_dearer {
            tests.extend(self.affords(estimate.most_energy));
        }
        tests.extend(self.can_fail(compiled).then(|| Fact::Works.is_so()));
        Line::new(command(compiled), tests)
    }

    pub fn types_or_items_can_change(&self) -> bool {
        let reach = &self.race().matchup.reach;
        reach.types_can_change || reach.perks_can_change || !reach.marks.is_empty()
    }

    /// Returns whether something can come about that would waste an attack.
    pub fn can_fail(&self, compiled: &Move) -> bool {
        let hindrances = Condition::Torment | Condition::Disable | Condition::MagnetRise;
        let changes_types =
            |other: &Move| other.data.does(|effect| matches!(effect, Effect::AddType(_) | Effect::SetType(_)));
        self.rules().pp.enabled
            || compiled.has_predicate
            || self.race().matchup.reach.hooks.contains(Hook::Bars)
            || !self.race().matchup.reach.marks.is_empty()
            || !self.race().matchup.reach.all.conditions.is_disjoint(hindrances)
            || self.race().matchup.fighters.iter().flat_map(|fighter| &fighter.moves).any(changes_types)
    }

    /// Lists the attacks that are best only on the first turn, in sleep, or in some other situation.
    pub fn opportunities(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, compiled) in self.race().listed().filter(|(_, compiled)| !compiled.is_plain) {
            if compiled.data.does(|effect| effect == Effect::Call(Pool::Own)) && self.can_suffer(Condition::Sleep) {
                let tests = [Fact::Under(Subject::Me, Condition::Sleep.into()).is_so()]
                    .into_iter()
                    .chain(self.affords(2 * compiled.costs[1] + 10));
                lines.push(Line::new(command(compiled), tests.collect()));
            } else if compiled.is_attack && self.race().estimate(index, &self.evaluator.scene).is_none() {
                let opening = self.evaluator_with(|scene| scene.me.first_turn = true);
                let pays = |estimate: &Estimate| {
                    estimate.damage + self.side_value(&opening, *estimate) > self.evaluator.my_pace
                };
                lines.extend(
                    self.race()
                        .estimate(index, &opening.scene)
                        .filter(pays)
                        .map(|estimate| self.attack_line(estimate, Vec::new())),
                );
            }
        }
        lines
    }

    /// Lists the attacks for special situations, and then the usual ones.
    pub fn attacks(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (test, scene) in self.situations() {
            let differs = |(first, _): &(Estimate, _)| self.main.is_none_or(|(usual, _)| usual.index != first.index);
            if let Some((first, second)) = self.best_attacks(&scene).filter(differs) {
                let not_again =
                    second.map(|_| Fact::LastMove(Subject::Me, self.move_at(first.index).name.clone()).is_not_so());
                lines.push(self.attack_line(first, [test].into_iter().chain(not_again).collect()));
            }
        }
        let Some((first, second)) = self.main else { return lines };
        let after_first = Fact::LastMove(Subject::Me, self.move_at(first.index).name.clone()).is_so();
        lines.extend(second.map(|second| self.attack_line(second, vec![after_first])));
        let mut rest = self.race().attacks(&self.evaluator.scene);
        rest.order_by(|a, b| {
            (b.index == first.index).cmp(&(a.index == first.index)).then(b.damage.total_cmp(&a.damage))
        });
        for estimate in rest {
            lines.push(self.attack_line(estimate, Vec::new()));
        }
        lines
    }
}
