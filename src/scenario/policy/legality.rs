//! Orders are held to the rules here. `permit` asks whether a rule value allows a kind of order, and `check` asks
//! whether this one is legal.

use super::{Command, Context, Fact, Gauge, Line, Order, Position, Substitution, Test, Trigger};
use crate::dex::{MoveData, MoveModifier};
use crate::error::{Place, Problem};
use crate::files::names::Name;
use crate::rules::{OrderTiming, SwitchMethod};

/// Returns whether an attack is plain enough to be half of a combination.
pub fn can_combine(data: &MoveData) -> bool {
    let stands_alone = |modifier: &MoveModifier| {
        matches!(
            modifier,
            MoveModifier::Fixed(_)
                | MoveModifier::Charge(..)
                | MoveModifier::Recharge
                | MoveModifier::Rampage
                | MoveModifier::Repeats(_)
                | MoveModifier::Delayed
                | MoveModifier::WhileAsleep
        )
    };
    data.is_attack() && !data.modifiers.iter().any(stands_alone)
}

fn is_combination(order: &Order) -> bool {
    matches!(order.command, Command::Combination(..))
}

fn needs(allowed: bool, what: &str, setting: &str, place: &Place) -> Result<(), Problem> {
    let refusal = || {
        place.problem(format!("{what} needs the rule `{setting}`")).help("set it under `[set]`, or leave the order out")
    };
    if allowed { Ok(()) } else { Err(refusal()) }
}

impl Context<'_> {
    fn last_action(&self) -> usize {
        self.league.rules.battle.actions_per_round.into()
    }

    fn is_opponent(&self, name: &Name) -> bool {
        let mut opponents =
            self.cast.iter().filter(|(trainer, _)| self.format.team_of(*trainer) != self.format.team_of(self.trainer));
        opponents.any(|(_, build)| build.label == *name || build.species_name == *name)
    }

    pub(super) fn permit(&self, order: &Order, place: &Place) -> Result<(), Problem> {
        let rules = &self.league.rules;
        if let Some(banned) = order.command.moves().iter().find(|choice| choice.is_banned()) {
            return Err(place.problem(format!("{} is banned", banned.name)).help("leave the order out"));
        }
        match order.command {
            Command::Move(_) => Ok(()),
            Command::Combination(..) => {
                needs(rules.combinations.allowed, "a combination", "combinations.allowed = true", place)
            }
            Command::Switch(_) => {
                needs(rules.switching.method != SwitchMethod::None, "a switch", "switching.method = \"command\"", place)
            }
        }
    }

    pub(super) fn permit_in_script(&self, order: &Order, place: &Place) -> Result<(), Problem> {
        let allowed =
            !matches!(order.command, Command::Switch(_)) || self.league.rules.switching.method == SwitchMethod::Command;
        needs(allowed, "a switch in a script or a substitution", "switching.method = \"command\"", place)
    }

    pub(super) fn permit_line(&self, line: &Line, place: &Place) -> Result<(), Problem> {
        let rules = &self.league.rules;
        let asks = |about: fn(&Fact) -> bool| line.alternatives.iter().flatten().any(|test| about(&test.fact));
        let sees_orders = asks(|fact| matches!(fact, Fact::FoeOrders(_) | Fact::OrdersFirst));
        needs(
            !sees_orders || rules.orders.timing == OrderTiming::Round,
            "a condition on orders",
            "orders.timing = \"round\"",
            place,
        )?;
        let sees_energy = asks(|fact| matches!(fact, Fact::Gauge(_, Gauge::Energy, _)));
        needs(!sees_energy || rules.uses_energy(), "a condition on energy", "energy.formula = \"power\"", place)?;
        self.permit(&line.order, place)
    }

    pub(super) fn permit_substitution(&self, substitution: &Substitution, place: &Place) -> Result<(), Problem> {
        let orders = &self.league.rules.orders;
        needs(orders.timing == OrderTiming::Round, "a substitution", "orders.timing = \"round\"", place)?;
        needs(orders.substitutions, "a substitution", "orders.substitutions = true", place)?;
        substitution
            .orders
            .iter()
            .try_for_each(|order| self.permit(order, place).and(self.permit_in_script(order, place)))
    }

    fn check_parts(order: &Order, place: &Place) -> Result<(), Problem> {
        let Command::Combination(parts, _) = &order.command else { return Ok(()) };
        match parts.iter().find(|part| !can_combine(&part.data)) {
            Some(part) => Err(place.problem(format!(
                "a combination joins two one-action attacks with a power, and {} is not one",
                part.name
            ))),
            None => Ok(()),
        }
    }

    fn too_late(&self, place: &Place) -> Problem {
        let rule = "by the combination rule the next action is lost, so it must come before the round's last";
        place.problem(format!("a combination cannot be ordered on action {}: {rule}", self.last_action()))
    }

    /// A script starts over, so a step can fall on several actions of a round.
    pub(super) fn check_script_step(
        &self,
        order: &Order,
        index: usize,
        length: usize,
        place: &Place,
    ) -> Result<(), Problem> {
        let last = self.last_action();
        match (0..last).position(|pass| (index + pass * length) % last == last - 1).filter(|_| is_combination(order)) {
            Some(0) => Err(self.too_late(place)),
            Some(_) => Err(self
                .too_late(place)
                .help(format!("it falls there once the script starts over; make its length a multiple of {last}"))),
            None => Self::check_parts(order, place),
        }
    }

    pub(super) fn check_line(&self, line: &Line, place: &Place) -> Result<(), Problem> {
        let last = self.last_action() as i32;
        let rules_out =
            |test: &Test, action| matches!(test.fact, Fact::Action(band) if band.holds(action) != test.holds);
        if line.alternatives.iter().flatten().any(|test| (1..=last).all(|action| rules_out(test, action))) {
            return Err(place
                .problem(format!("`the action` is its place in the round, from 1 to {last}"))
                .help("test `the round` too"));
        }
        if is_combination(&line.order)
            && !line.alternatives.iter().all(|tests| tests.iter().any(|test| rules_out(test, last)))
        {
            return Err(self.too_late(place).help(format!("add the condition `the action is under {last}`")));
        }
        Self::check_parts(&line.order, place)
    }

    pub(super) fn check_substitution(
        &self,
        new: &Substitution,
        earlier: &[Substitution],
        place: &Place,
    ) -> Result<(), Problem> {
        let breach = |rule: &str| Err(place.problem(format!("by the substitution rule, {rule}")));
        let is_ko = |substitution: &Substitution| matches!(substitution.trigger, Trigger::Faints(..));
        let first_action = match new.trigger {
            Trigger::FoeOrders(_) if new.position == Some(Position::Second) => {
                return breach("only the side ordering first makes an attack substitution");
            }
            Trigger::Faints(..) if !self.format.is_multiple() => {
                return breach("a KO substitution needs doubles, tag or melee");
            }
            Trigger::Faints(ref name, _) if !self.is_opponent(name) => {
                return breach("a KO substitution waits for an opponent to faint");
            }
            Trigger::FoeOrders(_) => 1,
            Trigger::Faints(_, Some(action)) => usize::from(action) + 1,
            Trigger::Result { .. } | Trigger::Faints(_, None) => 2,
        };
        if first_action + new.orders.len() - 1 > self.last_action() {
            return breach("its orders must fit in what is left of the round");
        }
        if new.orders.get(self.last_action() - first_action).is_some_and(is_combination) {
            return Err(self.too_late(place));
        }
        let at_once = |other: &&Substitution| {
            let same_foe = other.against.is_none() || new.against.is_none() || other.against == new.against;
            same_foe
                && [Position::First, Position::Second]
                    .into_iter()
                    .any(|position| other.applies_when(position) && new.applies_when(position))
        };
        match earlier.iter().filter(at_once).find(|other| is_ko(other) == is_ko(new)) {
            Some(_) if is_ko(new) => breach("a Pokémon has one KO substitution a round"),
            Some(_) => breach("a Pokémon has one attack or chance substitution a round, not two").map_err(
                |problem: Problem| {
                    problem.help("end one with `when ordering second`, and the other with `when ordering first`")
                },
            ),
            None => new.orders.iter().try_for_each(|order| Self::check_parts(order, place)),
        }
    }
}
