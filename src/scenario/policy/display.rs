//! Orders, lines and substitutions are written in the form that is read back.

use std::fmt::{self, Display, Formatter};

use super::{Band, Command, Fact, Gauge, Line, Order, OrderPattern, Position, Subject, Substitution, Test, Trigger};
use crate::dex::{Category, Condition};

fn joined<T: Display>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(choice) => f.write_str(&choice.label),
            Self::Combination(parts, None) => write!(f, "{} + {}", parts[0].label, parts[1].label),
            Self::Combination(parts, Some(kind)) => write!(f, "{} + {} as {kind}", parts[0].label, parts[1].label),
            Self::Switch(name) => write!(f, "switch to {name}"),
        }
    }
}

impl Display for Order {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.command)?;
        self.target.as_ref().map_or(Ok(()), |target| write!(f, " at {target}"))
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let alternatives: Vec<String> = self.alternatives.iter().map(|tests| joined(tests, " and ")).collect();
        match &self.written {
            Some(text) => f.write_str(text),
            None if self.is_unconditional() => write!(f, "else {}", self.order),
            None => write!(f, "{} if {}", self.order, alternatives.join(" or ")),
        }
    }
}

impl Display for Band {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (i32::MIN, high) => write!(f, "under {}", high + 1),
            (low, i32::MAX) => write!(f, "over {}", low - 1),
            (value, _) => write!(f, "{value}"),
        }
    }
}

impl Display for Gauge {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Health => f.write_str("health is"),
            Self::Energy => f.write_str("energy is"),
            Self::Stage(stat) => write!(f, "{} stage is", stat.full_name()),
            Self::Turns => f.write_str("turns are"),
            Self::Chills => f.write_str("Chills are"),
            Self::Recoveries => f.write_str("recoveries are"),
            Self::Switches => f.write_str("switches are"),
        }
    }
}

impl Display for OrderPattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(name) => write!(f, "{name}"),
            Self::Category(Category::Status) => f.write_str("a status move"),
            Self::Category(category) => write!(f, "a {category} attack"),
            Self::Attack => f.write_str("an attack"),
            Self::Combination => f.write_str("a combination"),
        }
    }
}

impl Subject {
    fn says(self, mine: &'static str, foes: &'static str) -> &'static str {
        if self == Self::Me { mine } else { foes }
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let either = |yes: &'static str, no: &'static str| if self.holds { yes } else { no };
        let (not, no) = (either("", " not"), either("", " no"));
        let is = |who: &Subject| format!("{}{not}", who.says("I am", "the foe is"));
        let has = |who: &Subject, thing: String| {
            format!("{}{no} {}", who.says("I have", "the foe has"), thing.replace('-', " "))
        };
        f.write_str(&match &self.fact {
            Fact::Gauge(who, gauge, band) => format!("{} {gauge}{not} {band}", who.says("my", "the foe's")),
            Fact::Under(who, Condition::MAJOR) => format!("{} statused", is(who)),
            Fact::Under(who, conditions) => {
                format!("{} {}", is(who), conditions.iter().next().map_or("", Condition::adjective))
            }
            Fact::Covered(who, cover) => has(who, cover.to_string()),
            Fact::Hazard(who, hazard) => has(who, hazard.to_string()),
            Fact::Is(who, name) => format!("{} {name}", is(who)),
            Fact::LastMove(who, name) => format!("{} last move is{not} {name}", who.says("my", "the foe's")),
            Fact::Faster(who) => format!("{} faster", is(who)),
            Fact::Weather(weather) => {
                format!("the weather is{not} {}", weather.map_or("clear".to_owned(), |kind| kind.to_string()))
            }
            Fact::Room(room) => format!("{} is{not} up", room.to_string().replace('-', " ")),
            Fact::Action(band) => format!("the action is{not} {band}"),
            Fact::Round(band) => format!("the round is{not} {band}"),
            Fact::OrdersFirst => format!("I order {}", either("first", "second")),
            Fact::FoeOrders(kind) => format!("the foe {} {kind}", either("orders", "does not order")),
            Fact::KnocksOut => either("it knocks out", "it does not knock out").to_owned(),
            Fact::Affordable => either("I can afford it", "I cannot afford it").to_owned(),
            Fact::Works => either("it works", "it does not work").to_owned(),
        })
    }
}

impl Display for Substitution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} if ", joined(&self.orders, " then "))?;
        match &self.trigger {
            Trigger::FoeOrders(name) => write!(f, "the foe orders {name}"),
            Trigger::Result { of, effect, succeeds } => {
                write!(
                    f,
                    "{}{of} {}",
                    if *effect { "the effect of " } else { "" },
                    if *succeeds { "succeeds" } else { "fails" }
                )
            }
            Trigger::Faints(name, None) => write!(f, "{name} faints"),
            Trigger::Faints(name, Some(action)) => write!(f, "{name} faints on action {action}"),
        }?;
        self.against.as_ref().map_or(Ok(()), |foe| write!(f, " against {foe}"))?;
        match self.position {
            Some(Position::First) => f.write_str(" when ordering first"),
            Some(Position::Second) => f.write_str(" when ordering second"),
            None => Ok(()),
        }
    }
}
