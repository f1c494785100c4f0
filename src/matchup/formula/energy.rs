//! These formulas give what a move costs when it is used.
//! Upkeep, repeats and the damage that a guard stops are paid as they arise.

use super::Use;
use super::trace::{Running, Step};
use crate::dex::{CostClass, Effect, Hits, MarkId, MoveModifier, Recipient};
use crate::ratio::Ratio;
use crate::rules::{EnergyFormula, StagesPriced, rung};

impl Use<'_> {
    pub fn energy(&self, hits: u8) -> u16 {
        self.traced_energy(hits, None)
    }

    pub fn traced_energy(&self, hits: u8, steps: Option<&mut Vec<Step>>) -> u16 {
        let rules = self.rules();
        if !rules.uses_energy() || (!self.data.is_attack() && self.data.cost_class() == CostClass::Free) {
            return Running::new("no energy cost", 0, steps).finish();
        }
        let (mut energy, stab_counts) = match (self.data.energy, self.fixed_damage()) {
            (Some(listed), _) => (Running::new("listed cost", listed, steps), rules.energy.stab_on_listed),
            (None, Some(damage)) => {
                (share_of("fixed damage", damage.into(), rules.costs.fixed_share, rules.costs.fixed, steps), false)
            }
            (None, None) if self.data.is_attack() => (self.attack_cost(hits, steps), true),
            (None, None) => (self.class_cost(steps), rules.costs.stab_classes.contains(&self.class())),
        };
        if self.has_stab() {
            energy.subtract("STAB", if stab_counts { rules.energy.stab_discount } else { 0 });
        } else {
            energy.subtract("the discount of the user's type", self.terms.discount);
        }
        if !self.terms.spends_action && (self.data.has(MoveModifier::Recharge) || self.must_charge()) {
            energy.add("done in one action", rules.two_actions.surcharge);
        }
        energy.add("arena", self.kind().and_then(|kind| rules.arena.energy.get(&kind).copied()).unwrap_or(0));
        energy.at_least(rules.energy.minimum);
        energy.finish()
    }

    fn attack_cost<'s>(&self, hits: u8, steps: Option<&'s mut Vec<Step>>) -> Running<'s> {
        let rules = &self.rules().energy;
        let hits = rules.multi_hit_priced_at.filter(|_| self.data.hits == Hits::TwoToFive).unwrap_or(hits);
        if rules.formula == EnergyFormula::Table {
            let base = self.base(self.listed_power().into(), hits).ceil();
            let mut energy = Running::new("base damage", base, steps);
            energy.set("its price in the table", rung(&rules.table_cutoffs, &rules.table_costs, base));
            return energy;
        }
        let power = self.listed_power() * i64::from(self.total_weight(hits));
        let mut energy = Running::new("power", power, steps);
        energy.add("a heavy move", if power >= rules.heavy_power.into() { rules.heavy_surcharge } else { 0 });
        energy.times("power to energy", Ratio::new(1, rules.divisor.into()));
        energy.add("every attack", rules.offset);
        let secondary = rung(&rules.effect_cutoffs, &rules.effect_costs, self.data.secondary_chance().unwrap_or(0));
        let is_charged = rules.charge_inherent_effects && self.data.has_inherent_effect();
        let effect = secondary.max(if is_charged { rules.inherent_effect_cost } else { Ratio::ZERO });
        // Rounding before a whole surcharge gives the same result, and is how the leagues with whole ones do it.
        if rules.effect_costs.iter().all(|cost| cost.whole().is_some()) && effect.whole().is_some() {
            energy.set("rounded up", energy.value.ceil());
        }
        energy.add("its effect", effect);
        energy.set("rounded up", energy.value.ceil());
        energy
    }

    fn class(&self) -> CostClass {
        match self.data.cost_class() {
            CostClass::Lingering => self.rules().costs.lingering,
            class => class,
        }
    }

    fn class_cost<'s>(&self, steps: Option<&'s mut Vec<Step>>) -> Running<'s> {
        let costs = &self.rules().costs;
        let (label, flat) = match self.class() {
            CostClass::Stat => {
                return share_of("stages", self.priced_stages(), costs.stat_per_stage.into(), costs.stat, steps);
            }
            CostClass::Substitute => {
                return share_of(
                    "the substitute's health",
                    self.substitute_health(),
                    costs.substitute_share,
                    costs.substitute,
                    steps,
                );
            }
            CostClass::Healing => {
                return share_of("health restored", self.health_restored(), costs.healing_share, costs.healing, steps);
            }
            CostClass::PainSplit if self.pain_split_gain() > 0 => {
                return share_of("health gained", self.pain_split_gain(), costs.pain_split_share, 0, steps);
            }
            CostClass::PainSplit => ("Pain Split without a gain", costs.pain_split),
            CostClass::Status => (
                "a status move of this accuracy",
                rung(&costs.status_cutoffs, &costs.status, self.data.accuracy.unwrap_or(100)),
            ),
            CostClass::Short => ("a short effect", costs.short),
            CostClass::Upkeep => ("an effect with upkeep", costs.upkeep),
            CostClass::Long | CostClass::Lingering => ("a long effect", costs.long),
            CostClass::Room => ("a room", costs.room),
            CostClass::Protect => ("a guard", costs.protect),
            CostClass::Endure => ("Endure", costs.endure),
            CostClass::Hazard => ("a hazard", costs.hazard),
            CostClass::Focus => ("Focus Energy", costs.focus),
            CostClass::Free => ("no energy cost", 0),
        };
        Running::new(label, flat, steps)
    }

    /// Lists the effects whose predicates hold now.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.data.effects.iter().filter(|entry| self.meets(&entry.when)).map(|entry| entry.effect)
    }

    fn priced_stages(&self) -> i32 {
        let changes = || {
            self.effects().filter_map(|effect| if let Effect::Stages(_, stages) = effect { Some(stages) } else { None })
        };
        let (raised, lowered): (u16, u16) =
            (changes().map(|stages| stages.raised()).sum(), changes().map(|stages| stages.lowered()).sum());
        i32::from(if raised > 0 && self.rules().costs.stat_counts == StagesPriced::Raised {
            raised
        } else {
            raised + lowered
        })
    }

    pub fn substitute_health(&self) -> i32 {
        let ordered = self.effects().find_map(|effect| if let Effect::Substitute(size) = effect { size } else { None });
        self.user.profile.health_percent(ordered.or(self.rules().substitute.sizes.last().copied()).unwrap_or(1))
    }

    /// Returns what the move would restore, were nothing to block it.
    pub fn health_restored(&self) -> i32 {
        let restored = self.effects().map(|effect| match effect {
            Effect::Heal(recipient, share) => {
                let [user, target] = [&self.user, &self.target].map(|it| Some((it.profile, it.health)));
                let healed = match recipient {
                    Recipient::Foe => [target, None],
                    Recipient::Allies => [self.around.ally, None],
                    Recipient::Side | Recipient::Team => [user, self.around.ally],
                    _ => [user, None],
                };
                let healed = healed.into_iter().flatten();
                healed.map(|(it, health)| it.healing(share, self.rules()).min(it.full_health - health)).sum()
            }
            Effect::Mark(_, mark) => self.promised_health(mark),
            Effect::Rest => self.user.profile.full_health - self.user.health,
            _ => 0,
        });
        restored.sum()
    }

    /// Returns what a mark such as Wish's will restore, which is paid for in full at once.
    fn promised_health(&self, mark: MarkId) -> i32 {
        let healing = |effect| {
            if let Effect::HealAsFoe(share) = effect { self.user.profile.healing(share, self.rules()) } else { 0 }
        };
        self.league.dex.mark(mark).entry.effects().map(healing).sum()
    }

    /// Returns what the user gains on its way to the two Pokémon's mean health, even past its own full health.
    fn pain_split_gain(&self) -> i32 {
        (self.user.health + self.target.health) / 2 - self.user.health
    }
}

fn share_of<'s>(
    label: &'static str,
    amount: i32,
    share: Ratio,
    base: u16,
    steps: Option<&'s mut Vec<Step>>,
) -> Running<'s> {
    let mut energy = Running::new(label, amount, steps);
    energy.times("the price of each", share);
    energy.set("rounded up", energy.value.ceil());
    energy.add("base cost", base);
    energy
}
