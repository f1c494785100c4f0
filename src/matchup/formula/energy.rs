//! These formulas give what a move costs when it is used.
//! Upkeep, repeats and the damage that a guard stops are paid as they arise.

use super::terms::Figures;
use super::trace::{Running, Working};
use super::{Reading, Side, Use};
use crate::dex::{CostClass, Effect, Hits, Hook, MarkId, MoveModifier, Recipient};
use crate::expression::{Formula, Term};
use crate::rules::StagesPriced;

impl<'a> Use<'a> {
    pub fn energy(&self, hits: u8) -> u16 {
        self.traced_energy(hits, None)
    }

    pub fn traced_energy(&self, hits: u8, working: Option<&mut Working>) -> u16 {
        let rules = self.rules();
        let is_listed = self.data.own_price.is_some() || self.data.energy.is_some_and(|listed| listed > 0);
        if !rules.uses_energy() || (!self.data.is_attack() && self.data.cost_class() == CostClass::Free && !is_listed) {
            return Running::new("no energy cost", 0, working).finish();
        }
        let mut energy = self.before_discounts(hits, working);
        if self.has_stab() {
            energy.subtract("STAB", if self.stab_counts() { rules.energy.stab_discount } else { 0 });
        } else {
            energy.subtract("the discount of the user's type", self.terms.discount);
        }
        if !self.terms.spends_action && (self.data.has(MoveModifier::Recharge) || self.must_charge()) {
            energy.add("done in one action", rules.two_actions.surcharge);
        }
        energy.add("arena", self.kind().and_then(|kind| rules.arena.energy.get(&kind).copied()).unwrap_or(0));
        energy.add("ability and item", self.sum(Side::User, Hook::Energy));
        energy.set("rounded up", energy.value.ceil());
        energy.set("the minimum", energy.value.max(rules.energy.minimum.into()));
        energy.finish()
    }

    fn before_discounts<'w>(&self, hits: u8, working: Option<&'w mut Working>) -> Running<'w> {
        match (self.price(), self.data.energy) {
            (Some(formula), _) => self.cost_by(formula, hits, working),
            (None, Some(listed)) => Running::new("listed cost", listed, working),
            (None, None) => self.class_cost(working),
        }
    }

    /// Returns the cost as a league's table would give it: a number, or else a formula.
    pub fn list_price(&self) -> String {
        let hits = self.rules().energy.multi_hit_priced_at.filter(|_| self.data.hits == Hits::TwoToFive);
        let hits = if let Hits::Fixed(hits) = self.data.hits { Some(hits) } else { hits };
        match self.price() {
            Some(formula) if hits.is_none() || !Term::OF_THE_MOVE.is_superset(formula.reads) => formula.to_string(),
            _ => self.before_discounts(hits.unwrap_or(1), None).finish().to_string(),
        }
    }

    /// Returns the formula that prices the move, unless its cost is one number.
    pub(super) fn price(&self) -> Option<&'a Formula> {
        let prices = self.league.formulas.prices.as_ref()?;
        if self.data.own_price.is_some() || self.data.energy.is_some() {
            return self.data.own_price.as_deref();
        }
        Some(match () {
            _ if self.data.fixed_damage().is_some() => &prices.fixed_energy,
            _ if self.data.is_attack() => &prices.energy,
            _ => match self.class() {
                CostClass::Stat => &prices.stat_energy,
                CostClass::Status => &prices.status_energy,
                CostClass::Healing => &prices.healing_energy,
                CostClass::Substitute => &prices.substitute_energy,
                CostClass::PainSplit => &prices.pain_split_energy,
                _ => return None,
            },
        })
    }

    fn stab_counts(&self) -> bool {
        let rules = self.rules();
        match () {
            _ if self.data.own_price.is_some() || self.data.energy.is_some() => rules.energy.stab_on_listed,
            _ if self.data.fixed_damage().is_some() => false,
            _ => self.data.is_attack() || rules.costs.stab_classes.contains(&self.class()),
        }
    }

    fn cost_by<'w>(&self, formula: &Formula, hits: u8, working: Option<&'w mut Working>) -> Running<'w> {
        let hits =
            self.rules().energy.multi_hit_priced_at.filter(|_| self.data.hits == Hits::TwoToFive).unwrap_or(hits);
        let mut figures = Figures::of_hits(hits);
        if self.data.is_attack() {
            figures.power = self.listed_power();
            figures.bap = self.base(figures.power, hits);
        }
        let mut energy = Running::by(formula, &|term| self.term(term, &figures), working);
        energy.set("rounded up", energy.value.ceil());
        energy
    }

    /// Gives the terms that only a price has. An attack is not priced by what a status move is.
    pub(super) fn term_of_price(&self, term: Term) -> i32 {
        match term {
            Term::Accuracy => self.data.accuracy.unwrap_or(100).into(),
            Term::EffectChance => self.data.secondary_chance().unwrap_or(0).into(),
            Term::InherentEffect => self.data.has_inherent_effect().into(),
            Term::FixedDamage => self.fixed_damage().unwrap_or(0).into(),
            _ if self.data.is_attack() => 0,
            Term::Stages => self.priced_stages(),
            Term::Healing => self.health_restored(),
            Term::Substitute => self.substitute_health(),
            Term::HealthGained => self.pain_split_gain(),
            _ => 0,
        }
    }

    fn class(&self) -> CostClass {
        match self.data.cost_class() {
            CostClass::Lingering => self.rules().costs.lingering,
            class => class,
        }
    }

    fn class_cost<'w>(&self, working: Option<&'w mut Working>) -> Running<'w> {
        let costs = &self.rules().costs;
        let (label, flat) = match self.class() {
            CostClass::Short => ("a short effect", costs.short),
            CostClass::Upkeep => ("an effect with upkeep", costs.upkeep),
            CostClass::Long | CostClass::Lingering => ("a long effect", costs.long),
            CostClass::Room => ("a room", costs.room),
            CostClass::Protect => ("a guard", costs.protect),
            CostClass::Endure => ("Endure", costs.endure),
            CostClass::Hazard => ("a hazard", costs.hazard),
            CostClass::Focus => ("Focus Energy", costs.focus),
            // The other classes have formulas.
            _ => ("no energy cost", 0),
        };
        Running::new(label, flat, working)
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
                let of = |side| Some((self.side(side).profile, self.health(side)));
                let ally = || self.around.ally.inspect(|_| self.note(Reading::Course));
                let healed = match recipient {
                    Recipient::Foe => [of(Side::Target), None],
                    Recipient::Allies => [ally(), None],
                    Recipient::Side | Recipient::Team => [of(Side::User), ally()],
                    _ => [of(Side::User), None],
                };
                let healed = healed.into_iter().flatten();
                healed.map(|(it, health)| it.healing(share, self.rules()).min(it.full_health - health)).sum()
            }
            Effect::Mark(_, mark) => self.promised_health(mark),
            Effect::Rest => self.user.profile.full_health - self.health(Side::User),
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
        (self.health(Side::User) + self.health(Side::Target)) / 2 - self.health(Side::User)
    }
}
