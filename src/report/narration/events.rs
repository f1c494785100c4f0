//! The narrator puts each event into words.

use super::{Narrator, Style, standing};
use crate::battle::{Bar, Cause, EndedBy, Event, Expense, Failure, Feature, Fighter};
use crate::dex::{Aim, Condition};
use crate::matchup::{Id, MoveIndex, Order, OrderKind};

pub(super) fn words(name: impl ToString) -> String {
    name.to_string().replace('-', " ")
}

impl Narrator<'_> {
    pub(super) fn describe(&self, event: Event, fighters: &[Fighter]) -> Option<(Style, String)> {
        match event {
            Event::TurnsBegin(place) => (self.matchup.league.rules.battle.actions_per_round > 1)
                .then(|| (Style::Action, format!("Action {}", place + 1))),
            Event::FightBegins => Some((Style::Round, "The next fight begins".to_owned())),
            Event::Rolled { who, roll, chance, face, success } => {
                Some((Style::Roll, self.chance(who, roll, chance, face, success)?))
            }
            Event::Picked { who, roll, choices, picked } => Some((Style::Roll, self.pick(who, roll, choices, picked)?)),
            Event::Mixed { who, share, total } => {
                let (name, chance) = (self.name(who), (200 * share + total) / (2 * total));
                Some((
                    Style::Roll,
                    format!("[{name} mixes its choices here, and makes the one it drew {chance}% of the time]"),
                ))
            }
            _ => self
                .orders(event)
                .map(|text| (Style::Note, text))
                .or_else(|| Some((Style::Event, self.event(event, fighters)?))),
        }
    }

    fn order(&self, who: Id, order: Order) -> String {
        match order.kind {
            OrderKind::Switch => format!("switch to {}", self.name(order.target)),
            _ => self.aimed_move(who, order.index, order.target, "at"),
        }
    }

    fn aimed_move(&self, who: Id, index: MoveIndex, target: Id, preposition: &str) -> String {
        let compiled = &self.matchup.fighter(who).moves[usize::from(index)];
        let names_target = self.matchup.format.is_multiple() && compiled.data.aim == Aim::Foe;
        format!(
            "{}{}",
            compiled.label,
            if names_target { format!(" {preposition} {}", self.name(target)) } else { String::new() }
        )
    }

    fn orders(&self, event: Event) -> Option<String> {
        match event {
            Event::Ordering(teams) => {
                let labels = &self.matchup.team_labels;
                let in_order: Vec<&str> =
                    teams[..labels.len()].iter().map(|&team| labels[usize::from(team)].as_str()).collect();
                Some(format!("Orders come from {}.", in_order.join(", then ")))
            }
            Event::Committed { who, place, order } => {
                Some(format!("{}, action {}: {}", self.name(who), place + 1, self.order(who, order)))
            }
            Event::Substituted { who, line } => {
                let play = &self.matchup.fighter(who).play;
                Some(format!(
                    "{}'s substitution comes in: {}.",
                    self.name(who),
                    play.substitutions[usize::from(line) - play.lines().len() - 1]
                ))
            }
            _ => None,
        }
    }

    fn event(&self, event: Event, fighters: &[Fighter]) -> Option<String> {
        let of = |who: Id| (self.name(who), &fighters[who.index()]);
        Some(match event {
            Event::Used { user, index, target, hits, .. } => {
                let hits = if hits > 1 { format!(", {hits} hits") } else { String::new() };
                format!("{} uses {}{hits}.", self.name(user), self.aimed_move(user, index, target, "on"))
            }
            Event::Paid { energy: 0, .. }
            | Event::ActionBegins { .. }
            | Event::TurnBegins(_)
            | Event::Mixed { .. }
            | Event::LineFired { .. } => return None,
            Event::Paid { who, energy, expense } => self.payment(of(who), energy, expense),
            Event::Missed { target, .. } => format!("  It misses {}.", self.name(target)),
            Event::Failed { target, why, .. } => self.failure(target, why),
            Event::Struck { target, damage, crits, on_substitute, .. } => {
                self.strike(of(target), damage, crits, on_substitute)
            }
            Event::Hurt { who, cause, damage } => {
                format!("{} loses {damage} health {}, down to {}.", self.name(who), source(cause), of(who).1.health)
            }
            Event::Healed { who, health } => {
                format!("{} regains {health} health, up to {}.", self.name(who), of(who).1.health)
            }
            Event::Chilled { who, energy } => format!("  It regains {energy} energy, up to {}.", of(who).1.energy),
            Event::StageChanged { who, stat, by } => {
                let (way, stage) = (if by > 0 { "rises" } else { "falls" }, of(who).1.stages[stat]);
                format!(
                    "  {}'s {} {way} to {}{stage}.",
                    self.name(who),
                    stat.full_name(),
                    if stage > 0 { "+" } else { "" }
                )
            }
            Event::Gained(who, condition) => {
                format!("  {} is {}.", self.name(who), standing::state(self.matchup, of(who).1, condition))
            }
            Event::LevelChanged(who, condition) => {
                format!(
                    "  {}'s {}: {}.",
                    self.name(who),
                    words(condition),
                    standing::level(self.matchup, condition, of(who).1.level(condition))?
                )
            }
            Event::Ended(who, condition, why) => self.ending(who, condition, why)?,
            Event::TypesChanged(who, types) => {
                let types: Vec<String> = types.iter().map(|kind| kind.to_string()).collect();
                format!("  {} is now {}.", self.name(who), types.join("/"))
            }
            _ => self.plain_event(event)?,
        })
    }

    fn plain_event(&self, event: Event) -> Option<String> {
        Some(match event {
            Event::TurnLost(who, condition) => format!("{} {}.", self.name(who), lost_turn(condition)),
            Event::Barred(who, bar) => format!("{} cannot follow its order: {}.", self.name(who), self.barrier(bar)),
            Event::Recharges(who) => format!("{} spends its turn recovering.", self.name(who)),
            Event::Charges(_) => "  It spends this turn getting ready.".to_owned(),
            Event::OutOfPp(_) => "  The move has no PP left, so it is a plain blow.".to_owned(),
            Event::Endured(who) => format!("  {} hangs on.", self.name(who)),
            Event::Guards(who, _) => format!("  {} is on guard.", self.name(who)),
            Event::ItemGone(who) => format!("  {}'s item is gone.", self.name(who)),
            Event::FeatureBegins(feature) => format!("  On the field now: {}.", self.feature(feature)),
            Event::FeatureEnds(feature) => format!("Gone from the field: {}.", self.feature(feature)),
            Event::Withdrew(who) => format!("{} is withdrawn.", self.name(who)),
            Event::Entered(who) => format!("{} is sent out.", self.name(who)),
            Event::Fainted(who) => format!("{} faints.", self.name(who)),
            _ => self.entry_event(event)?,
        })
    }

    fn barrier(&self, bar: Bar) -> String {
        match bar {
            Bar::Condition(condition) => format!("it is {}", condition.adjective()),
            Bar::Entry(origin) => format!("{} does not allow it", self.origin(origin)),
            Bar::Limit => "it has reached the battle's limit for that move".to_owned(),
            Bar::Energy => "it lacks the energy".to_owned(),
            Bar::CannotSwitch => "that switch is not possible".to_owned(),
        }
    }

    fn payment(&self, (name, fighter): (&str, &Fighter), energy: i32, expense: Expense) -> String {
        let left = fighter.energy;
        match expense {
            Expense::Move | Expense::SelfHit => format!("  It pays {energy} energy, down to {left}."),
            Expense::Guarding => format!("  {name} pays {energy} energy for what it stopped, down to {left}."),
            Expense::Upkeep => format!("{name} pays {energy} energy in upkeep, down to {left}."),
        }
    }

    fn strike(&self, (name, fighter): (&str, &Fighter), damage: i32, crits: u8, on_substitute: bool) -> String {
        let crit = match crits {
            0 => String::new(),
            1 => "A critical hit! ".to_owned(),
            _ => format!("{crits} critical hits! "),
        };
        let (whom, left) = if on_substitute {
            (format!("{name}'s substitute"), fighter.level(Condition::Substitute).into())
        } else {
            (name.to_owned(), fighter.health)
        };
        format!("  {crit}{whom} takes {damage} damage, down to {left}.")
    }

    fn failure(&self, target: Id, why: Failure) -> String {
        let name = self.name(target);
        match why {
            Failure::Immune => format!("  {name} is immune."),
            Failure::Guarded => format!("  A guard keeps it from {name}."),
            Failure::OutOfReach => format!("  {name} is out of reach."),
            Failure::NoEffect => "  It has no effect.".to_owned(),
            Failure::NoTarget => "  There is no target.".to_owned(),
        }
    }

    fn ending(&self, who: Id, condition: Condition, why: EndedBy) -> Option<String> {
        let name = self.name(who);
        Some(match (condition, why) {
            (Condition::Flinch | Condition::Roost, _) => return None,
            (Condition::Sleep, EndedBy::Relief) => format!("  The blow wakes {name}."),
            (Condition::Sleep, _) => format!("{name} wakes up."),
            (Condition::Freeze, _) => format!("{name} thaws out."),
            (Condition::Substitute, EndedBy::Cured) => "  The substitute breaks.".to_owned(),
            _ => format!("  {name} is no longer {}.", condition.adjective()),
        })
    }

    fn feature(&self, feature: Feature) -> String {
        let side =
            |team: u8, thing: String| format!("{thing} on the side of {}", self.matchup.team_labels[usize::from(team)]);
        match feature {
            Feature::Weather(weather) => words(weather),
            Feature::Room(room) => words(room),
            Feature::Cover(team, cover) => side(team, words(cover)),
            Feature::Hazard(team, hazard) => side(team, words(hazard)),
        }
    }
}

fn lost_turn(condition: Condition) -> &'static str {
    match condition {
        Condition::Sleep => "is fast asleep",
        Condition::Freeze => "is frozen and cannot move",
        Condition::Flinch => "flinches",
        Condition::Confusion => "hits itself in its confusion",
        Condition::Paralysis => "is fully paralyzed",
        _ => "is lost in a daydream",
    }
}

fn source(cause: Cause) -> String {
    match cause {
        Cause::SelfHit => "to its own blow".to_owned(),
        Cause::OwnMove => "to its own move".to_owned(),
        Cause::Item => "to its item".to_owned(),
        Cause::FoeItem => "to another's item".to_owned(),
        Cause::Ability => "to an ability".to_owned(),
        Cause::Condition => "to a lingering effect".to_owned(),
        Cause::Crash => "in a crash".to_owned(),
        Cause::Burn => "to its burn".to_owned(),
        other => format!("to {}", words(other)),
    }
}
