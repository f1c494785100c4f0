//! The evaluator finds what an effect is worth, in turns of the race.
//! A move that does nothing else pays if it is worth more than its turn.

use super::race::{Race, Scene};
use crate::dex::{Condition, Cover, Effect, Hazard, Recipient, Room, Stages, Stat, Weather};
use crate::matchup::formula::{Grade, Snapshot};
use crate::matchup::{Step, Strength};
use crate::rules::{FlinchLasts, ResidualTiming, ToxicTiming, TurnOrder, Wear};

/// No effect is followed further than this.
const LONGEST: f64 = 60.0;

#[derive(Clone, Copy, Debug)]
pub struct EffectValue {
    once: f64,
    per_turn: f64,
    /// The pair is the residual damage in the first turn and its growth a turn, as shares of the planner's own pace.
    residual: (f64, f64),
    /// The lead is the value of moving first, which counts only if it lasts to the end.
    lead: f64,
    pub duration: f64,
    /// The effect takes this much energy each turn.
    pub upkeep: f64,
}

impl EffectValue {
    const NONE: Self =
        Self { once: 0.0, per_turn: 0.0, residual: (0.0, 0.0), lead: 0.0, duration: LONGEST, upkeep: 0.0 };

    fn once(turns: f64) -> Self {
        Self { once: turns, ..Self::NONE }
    }

    fn lasting(self, duration: Option<u16>) -> Self {
        Self { duration: duration.map_or(LONGEST, |actions| f64::from(actions) - 1.0), ..self }
    }

    /// Returns the value of an effect of an attack that is used all through a battle of this length.
    /// Moving first is gained only once.
    pub fn each_use(&self, turns: f64) -> f64 {
        Self { lead: self.lead / turns.max(1.0), ..*self }.over(turns / 2.0)
    }

    /// Returns the value with this many turns of the battle to go.
    pub fn over(&self, turns: f64) -> f64 {
        let lasts = turns.min(self.duration);
        let residual = self.residual.0 + self.residual.1 * lasts / 2.0;
        self.once
            + lasts * (self.per_turn + residual / (1.0 + residual.abs()))
            + if lasts >= turns { self.lead } else { 0.0 }
    }
}

/// An evaluator judges effects against a race as it stands.
#[derive(Clone, Copy)]
pub struct Evaluator<'m> {
    pub race: Race<'m>,
    pub scene: Scene<'m>,
    pub my_pace: f64,
    pub foe_pace: f64,
}

impl<'m> Evaluator<'m> {
    pub fn new(race: Race<'m>, scene: Scene<'m>) -> Self {
        Self { race, scene, my_pace: race.pace(&scene), foe_pace: race.flipped().pace(&scene.flipped()) }
    }

    fn rules(&self) -> &'m crate::rules::Rules {
        &self.race.matchup.league.rules
    }

    fn per_round(&self, amount: impl Into<f64>) -> f64 {
        amount.into() / f64::from(self.rules().battle.actions_per_round)
    }

    /// Values one effect of a move. `damage` is what the move deals in a turn, for drain and recoil.
    pub fn worth(&self, step: &Step, damage: f64) -> EffectValue {
        let (rules, profile) = (self.rules(), self.scene.me.profile);
        let health = |amount: f64| EffectValue::once(amount / self.foe_pace);
        match step.effect {
            Effect::Inflict(Recipient::Foe, condition) => self.on_foe(condition, step.strength),
            Effect::Inflict(Recipient::User, Condition::FocusEnergy) => {
                self.change(|scene| scene.me.conditions |= Condition::FocusEnergy)
            }
            Effect::Inflict(Recipient::User, Condition::AquaRing) => {
                let per_turn = self.per_round(profile.health_percent(rules.residual.aqua_ring)) / self.foe_pace;
                EffectValue { per_turn, upkeep: rules.screens.upkeep.into(), ..EffectValue::NONE }
                    .lasting(rules.screens.actions)
            }
            Effect::Stages(recipient @ (Recipient::User | Recipient::Foe), change) => self.of_stages(recipient, change),
            Effect::Drain(share) => health(share.to_f64() * damage),
            Effect::Recoil(share) => health(-share.to_f64() * damage),
            Effect::Heal(Recipient::User, share) => {
                health(profile.healing(share, rules).min(profile.full_health - self.scene.me.health).into())
            }
            Effect::LoseHealth(share) => health((-profile.health_share(share)).into()),
            Effect::Rest => {
                let asleep = Evaluator::new(self.race.flipped(), self.scene.flipped())
                    .turns_lost(Condition::Sleep, Strength::Strong)
                    .0;
                EffectValue::once(
                    f64::from(profile.full_health - self.scene.me.health) / self.foe_pace
                        - asleep.max(rules.recovery.rest_turns.into()),
                )
            }
            Effect::Cover(cover @ (Cover::Reflect | Cover::LightScreen)) => {
                let worth = self.change(|scene| scene.me.screens[usize::from(cover == Cover::LightScreen)] = true);
                EffectValue { upkeep: rules.screens.upkeep.into(), ..worth }.lasting(rules.screens.actions)
            }
            Effect::Cover(Cover::Tailwind) => {
                self.change(|scene| scene.me.speed *= 2).lasting(Some(rules.durations.tailwind))
            }
            Effect::Room(Room::Trick) => self
                .change(|scene| std::mem::swap(&mut scene.me.speed, &mut scene.foe.speed))
                .lasting(Some(self.actions(rules.rooms.rounds))),
            Effect::Weather(weather) => self.of_weather(weather),
            Effect::Hazard(hazard) => self.of_hazard(hazard),
            _ => EffectValue::NONE,
        }
    }

    fn actions(&self, rounds: u16) -> u16 {
        rounds * u16::from(self.rules().battle.actions_per_round)
    }

    /// Any change that the formulas know of is judged by asking them again.
    fn change(&self, change: impl FnOnce(&mut Scene<'m>)) -> EffectValue {
        let mut scene = self.scene;
        change(&mut scene);
        let after = Self::new(self.race, scene);
        let lead = |scene: &Scene<'_>| f64::from(scene.me.speed.cmp(&scene.foe.speed) as i8) / 2.0;
        let lead = if self.rules().battle.order == TurnOrder::Speed { lead(&scene) - lead(&self.scene) } else { 0.0 };
        EffectValue {
            per_turn: (2.0 - self.my_pace / after.my_pace - after.foe_pace / self.foe_pace).max(-1.0),
            lead,
            ..EffectValue::NONE
        }
    }

    pub fn shift_stages(&self, snapshot: &mut Snapshot<'m>, change: Stages) {
        let limit = self.rules().stages.limit;
        let speed_factor = |stage| crate::matchup::formula::stage_factor(stage, 2);
        let before = speed_factor(snapshot.stages[Stat::Spe]);
        change
            .changes()
            .for_each(|(stat, by)| snapshot.stages[stat] = (snapshot.stages[stat] + by).clamp(-limit, limit));
        snapshot.speed = (speed_factor(snapshot.stages[Stat::Spe]) / before * snapshot.speed as i64).floor() as u64;
    }

    fn of_stages(&self, recipient: Recipient, change: Stages) -> EffectValue {
        let worth = self.change(|scene| {
            self.shift_stages(if recipient == Recipient::User { &mut scene.me } else { &mut scene.foe }, change)
        });
        let (rules, largest) =
            (&self.rules().stages, change.changes().map(|(_, by)| by.abs()).max().unwrap_or(1).min(Stages::LIMIT));
        let hold = if largest == 1 && change.changes().count() > 1 { rules.small_change_hold } else { rules.hold };
        // After its hold a stage waits half a round on average, and then fades by one stage a round.
        let fading = f64::from(self.rules().battle.actions_per_round) * f64::from(largest) / 2.0;
        EffectValue { duration: if rules.decay { f64::from(hold) + fading - 0.5 } else { LONGEST }, ..worth }
    }

    fn of_weather(&self, weather: Weather) -> EffectValue {
        let rules = self.rules();
        let battering = |snapshot: &Snapshot<'_>| match weather.harms(snapshot.types) {
            true => self.per_round(snapshot.profile.health_percent(rules.residual.weather)),
            false => 0.0,
        };
        let residual = (battering(&self.scene.foe) / self.my_pace - battering(&self.scene.me) / self.foe_pace, 0.0);
        EffectValue { residual, ..self.change(|scene| scene.around.weather = Some(weather)) }
            .lasting(rules.weather.rounds.map(|rounds| self.actions(rounds)))
    }

    fn of_hazard(&self, hazard: Hazard) -> EffectValue {
        let (rules, matchup) = (self.rules(), self.race.matchup);
        let to_come =
            self.race.foe.party.iter().filter(|&member| matchup.fighter(member).label != self.race.foe.label).count()
                as f64;
        let share = match hazard {
            Hazard::Spikes | Hazard::ToxicSpikes => rules.hazards.spikes[0].to_f64(),
            Hazard::StealthRock => rules.hazards.stealth_rock.to_f64(),
            Hazard::StickyWeb => 0.0,
        };
        EffectValue::once(to_come * share * f64::from(self.scene.foe.profile.full_health) / self.my_pace)
    }

    fn on_foe(&self, condition: Condition, strength: Strength) -> EffectValue {
        let (rules, foe) = (self.rules(), self.race.foe);
        let cannot_love = condition == Condition::Attraction && !foe.profile.is_opposite_gender(self.scene.me.profile);
        if foe.immune.contains(condition) || cannot_love {
            return EffectValue::NONE;
        }
        let grade = if strength == Strength::Strong { Grade::Moderate } else { Grade::Mild };
        let residual = self.residual(condition, grade);
        let worth = match condition {
            Condition::Flinch => EffectValue::once(f64::from(
                self.scene.me.speed > self.scene.foe.speed
                    || self.scene.me.first_turn
                    || rules.flinch.lasts == FlinchLasts::NextTurn,
            )),
            Condition::Drowsiness => self.on_foe(Condition::Sleep, strength),
            Condition::Burn => {
                self.change(|scene| (scene.foe.burn, scene.foe.conditions) = (Some(grade), condition.into()))
            }
            Condition::LeechSeed => EffectValue { per_turn: residual.0 / self.foe_pace, ..EffectValue::NONE },
            Condition::Binding => {
                EffectValue { upkeep: rules.binding.upkeep.into(), ..EffectValue::NONE }.lasting(rules.binding.actions)
            }
            Condition::Nightmare => EffectValue {
                duration: self.turns_lost(Condition::Sleep, Strength::Strong).0 - 1.0,
                ..EffectValue::NONE
            },
            _ if Condition::GATES.contains(condition) => self.of_gate(condition, strength),
            _ => EffectValue::NONE,
        };
        EffectValue { residual: (residual.0 / self.my_pace, residual.1 / self.my_pace), ..worth }
    }

    /// Returns the foe's damage from a condition in its first turn, and the growth a turn.
    pub fn residual(&self, condition: Condition, grade: Grade) -> (f64, f64) {
        let rules = self.rules();
        let rolled = f64::from(rules.residual.dice[1] + 1) / 2.0;
        let graded = |graded: &crate::rules::GradedRules| match graded.timing {
            ResidualTiming::PerRound => self.per_round(graded.damage[grade as usize]),
            ResidualTiming::PerAction => graded.damage[grade as usize].into(),
            ResidualTiming::Dice => rolled,
        };
        let percent = |percent: u8| self.per_round(self.scene.foe.profile.health_percent(percent));
        match (condition, rules.toxic.timing) {
            (Condition::Burn, _) => (graded(&rules.burn.graded), 0.0),
            (Condition::Poison, _) | (Condition::Toxic, ToxicTiming::AsPoison) => (graded(&rules.poison), 0.0),
            (Condition::Toxic, ToxicTiming::PerAction) => (rules.toxic.start.into(), self.per_round(rules.toxic.step)),
            (Condition::Toxic, ToxicTiming::PerRound) => {
                (self.per_round(rules.toxic.start), self.per_round(self.per_round(rules.toxic.step)))
            }
            (Condition::Curse, _) if rules.residual.curse_timing == ResidualTiming::Dice => (rolled, 0.0),
            (Condition::Curse, _) => (percent(rules.residual.curse), 0.0),
            (Condition::LeechSeed, _) => (percent(rules.residual.leech_seed), 0.0),
            (Condition::Nightmare, _) => (percent(rules.residual.nightmare), 0.0),
            (Condition::Binding, _) => (percent(rules.residual.binding), 0.0),
            _ => (0.0, 0.0),
        }
    }

    fn of_gate(&self, condition: Condition, strength: Strength) -> EffectValue {
        let (rules, (lost, duration)) = (self.rules(), self.turns_lost(condition, strength));
        let self_hit = || {
            let by_formula = || {
                self.race
                    .flipped()
                    .use_of(&self.race.foe.self_hit, &Scene { me: self.scene.foe, ..self.scene })
                    .damage(crate::matchup::formula::DamageRolls::plain(1))
            };
            rules.confusion.self_hit_die.map_or_else(|| f64::from(by_formula()), |faces| f64::from(faces + 1) / 2.0)
        };
        let each = 1.0 + if condition == Condition::Confusion { self_hit() / self.my_pace } else { 0.0 };
        let slowest = rules.paralysis.speed.iter().min().filter(|_| condition == Condition::Paralysis);
        let lead = slowest.map_or(0.0, |&factor| {
            self.change(|scene| scene.foe.speed = (factor * scene.foe.speed as i64).floor() as u64).lead
        });
        EffectValue { per_turn: lost * each / duration, duration, lead, ..EffectValue::NONE }
    }

    /// Returns the turns that the foe loses to a gate while it is being attacked, and the turns over which it loses
    /// them.
    fn turns_lost(&self, condition: Condition, strength: Strength) -> (f64, f64) {
        let mechanics = &self.race.matchup.mechanics;
        let gate = mechanics.gate(condition);
        let haste = if condition == Condition::Sleep { f64::from(self.scene.foe.profile.waking()) } else { 1.0 };
        if let (Some(chance), Some(rules)) = (gate.fixed_chance, self.rules().gate(condition)) {
            let turns = rules.turns.iter().map(|&turns| (f64::from(turns) / haste).ceil()).sum::<f64>()
                / rules.turns.len() as f64;
            return (turns * chance.to_f64(), turns.max(1.0));
        }
        let relief =
            if mechanics.relieved.contains(condition) { mechanics.relief(self.my_pace as i32).into() } else { 0.0 };
        let wear = |after| f64::from(gate.wear(after)) * haste;
        let (mut level, mut holding, mut lost, mut duration) =
            (f64::from(gate.start[strength as usize]), 1.0, 0.0, 0.0);
        while level > 0.0 && duration < LONGEST && holding > 0.01 {
            let chance = gate.chance(level as i16).to_f64();
            (lost, duration) = (lost + holding * chance, duration + holding);
            let stays = if gate.ends_on_pass { 1.0 } else { chance };
            level -= stays * wear(Wear::LostTurn)
                + (1.0 - stays) * wear(Wear::PassedRoll)
                + wear(Wear::Turn)
                + self.per_round(wear(Wear::Round))
                + relief;
            holding *= if gate.ends_on_pass { chance } else { 1.0 };
        }
        (lost, duration.max(1.0))
    }
}
