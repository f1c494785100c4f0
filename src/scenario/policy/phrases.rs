//! This module reads one condition, such as `the foe is not asleep` or `my energy is under 15`.

use super::{Band, Context, Fact, Gauge, OrderPattern, Subject, Test};
use crate::dex::{Category, Condition, Conditions, Cover, Hazard, Room, Stat, Weather};
use crate::error::{Place, Problem};
use crate::files::names::{self, Name, Named};

const FILLERS: [&str; 15] =
    ["the", "a", "an", "is", "am", "are", "was", "has", "have", "does", "do", "did", "would", "can", "there"];
const NEGATIONS: [&str; 9] = ["not", "no", "isn't", "hasn't", "haven't", "doesn't", "don't", "wouldn't", "can't"];
const SUBJECTS: [&str; 7] = ["I", "my", "foe", "it", "weather", "action", "round"];

const GAUGES: [(&str, Gauge); 20] = [
    ("health", Gauge::Health),
    ("hp", Gauge::Health),
    ("energy", Gauge::Energy),
    ("turns", Gauge::Turns),
    ("chills", Gauge::Chills),
    ("recoveries", Gauge::Recoveries),
    ("switches", Gauge::Switches),
    ("attack", Gauge::Stage(Stat::Atk)),
    ("defence", Gauge::Stage(Stat::Def)),
    ("defense", Gauge::Stage(Stat::Def)),
    ("special attack", Gauge::Stage(Stat::Spa)),
    ("special defence", Gauge::Stage(Stat::Spd)),
    ("special defense", Gauge::Stage(Stat::Spd)),
    ("speed", Gauge::Stage(Stat::Spe)),
    ("accuracy", Gauge::Stage(Stat::Accuracy)),
    ("evasion", Gauge::Stage(Stat::Evasion)),
    ("atk", Gauge::Stage(Stat::Atk)),
    ("def", Gauge::Stage(Stat::Def)),
    ("spa", Gauge::Stage(Stat::Spa)),
    ("spd", Gauge::Stage(Stat::Spd)),
];

/// This cursor passes over a condition's words, and counts the negations among them.
pub struct Words<'a> {
    rest: &'a [&'a str],
    holds: bool,
    place: &'a Place,
}

/// Puts text in lower case, with its comparison signs set apart.
pub fn spaced(text: &str) -> String {
    let text = text.to_lowercase().replace('’', "'").replace("<=", " ≤ ").replace(">=", " ≥ ").replace("!=", " not = ");
    let text = text.replace("==", "=").replace("cannot", "can not").replace("i'm ", "i am ");
    text.replace('<', " < ").replace('>', " > ").replace('=', " = ")
}

impl<'a> Words<'a> {
    pub fn new(words: &'a [&'a str], place: &'a Place) -> Self {
        Self { rest: words, holds: true, place }
    }

    fn skip_fillers(&mut self) {
        while let Some((word, rest)) =
            self.rest.split_first().filter(|(word, _)| FILLERS.contains(word) || NEGATIONS.contains(word))
        {
            self.holds ^= NEGATIONS.contains(word);
            self.rest = rest;
        }
    }

    /// Passes the first of `phrases` that comes next.
    fn take(&mut self, phrases: &[&str]) -> bool {
        self.skip_fillers();
        let found = phrases
            .iter()
            .map(|phrase| phrase.split(' ').collect::<Vec<_>>())
            .find(|phrase| self.rest.starts_with(phrase));
        found.inspect(|phrase| self.rest = &self.rest[phrase.len()..]).is_some()
    }

    fn remainder(&mut self) -> String {
        self.skip_fillers();
        std::mem::take(&mut self.rest).join(" ")
    }

    pub fn test(mut self, context: &Context<'_>) -> Result<Test, Problem> {
        let fact = self.fact(context)?;
        match self.rest {
            [] => Ok(Test { fact, holds: self.holds }),
            extra => Err(self.place.problem(format!("cannot read `{}` at the end of a condition", extra.join(" ")))),
        }
    }

    fn fact(&mut self, context: &Context<'_>) -> Result<Fact, Problem> {
        if self.take(&["i", "my"]) {
            self.about(Subject::Me, context)
        } else if self.take(&["foe", "foe's", "opponent", "opponent's"]) {
            self.about(Subject::Foe, context)
        } else if self.take(&["it"]) {
            self.about_the_order()
        } else if self.take(&["weather"]) {
            let word = self.remainder();
            let unknown =
                || names::unknown(self.place, "weather", &word, ["rain", "sun", "sandstorm", "hail", "clear"]);
            Weather::find(&word).map(Some).or((word == "clear").then_some(None)).map(Fact::Weather).ok_or_else(unknown)
        } else if self.take(&["action number", "action"]) {
            self.band().map(Fact::Action)
        } else if self.take(&["round"]) {
            self.band().map(Fact::Round)
        } else if let Some(room) = Room::every().find(|room| self.take(&[&room.to_string().replace('-', " ")])) {
            self.take(&["up"]);
            Ok(Fact::Room(room))
        } else {
            let problem = names::unknown(self.place, "word", self.rest.first().unwrap_or(&""), SUBJECTS);
            Err(problem
                .help("a condition starts with I, my, the foe, it, the weather, the action, the round or a room"))
        }
    }

    fn about_the_order(&mut self) -> Result<Fact, Problem> {
        match self.remainder().as_str() {
            "knocks out" | "knock out" => Ok(Fact::KnocksOut),
            "works" | "work" => Ok(Fact::Works),
            other => Err(names::unknown(self.place, "words after `it`", other, ["knocks out", "works"])),
        }
    }

    fn about(&mut self, subject: Subject, context: &Context<'_>) -> Result<Fact, Problem> {
        if let Some(&(_, gauge)) = GAUGES.iter().find(|(name, _)| self.take(&[name])) {
            // A bare "speed is over 100" would be read as a stage, and never be met.
            if matches!(gauge, Gauge::Stage(_)) && !self.take(&["stage"]) {
                return Err(self
                    .place
                    .problem("a stat is tested by its stage")
                    .help("write, say, `my attack stage is under 2`"));
            }
            return Ok(Fact::Gauge(subject, gauge, self.band()?));
        }
        if self.take(&["last move"]) {
            return Ok(Fact::LastMove(subject, context.any_move(&self.remainder(), self.place)?));
        }
        match subject {
            Subject::Me if self.take(&["afford it"]) => Ok(Fact::Affordable),
            Subject::Me if self.take(&["order first"]) => Ok(Fact::OrdersFirst),
            Subject::Me if self.take(&["order second"]) => {
                self.holds ^= true;
                Ok(Fact::OrdersFirst)
            }
            Subject::Foe if self.take(&["orders", "order", "uses", "use"]) => {
                self.order_kind(context).map(Fact::FoeOrders)
            }
            _ => self.state(subject, context),
        }
    }

    fn order_kind(&mut self, context: &Context<'_>) -> Result<OrderPattern, Problem> {
        Ok(match self.remainder().as_str() {
            "attack" => OrderPattern::Attack,
            "combination" => OrderPattern::Combination,
            "physical attack" | "physical move" => OrderPattern::Category(Category::Physical),
            "special attack" | "special move" => OrderPattern::Category(Category::Special),
            "status move" => OrderPattern::Category(Category::Status),
            name => OrderPattern::Move(context.any_move(name, self.place)?),
        })
    }

    fn state(&mut self, subject: Subject, context: &Context<'_>) -> Result<Fact, Problem> {
        let words = self.remainder();
        let thing = words.strip_suffix(" up").unwrap_or(&words);
        let other = if subject == Subject::Me { Subject::Foe } else { Subject::Me };
        let fact = match thing {
            "faster" => Some(Fact::Faster(subject)),
            "slower" => Some(Fact::Faster(other)),
            _ => conditions(thing).map(|conditions| Fact::Under(subject, conditions)),
        };
        let fact = fact.or_else(|| Cover::find(thing).map(|cover| Fact::Covered(subject, cover)));
        let fact = fact.or_else(|| Hazard::find(thing).map(|hazard| Fact::Hazard(subject, hazard)));
        fact.or_else(|| context.pokemon(&words).map(|name: Name| Fact::Is(subject, name))).ok_or_else(|| {
            let adjectives = Condition::every().map(Condition::adjective).chain(GAUGES.map(|(name, _)| name));
            let labels = context.cast.iter().map(|(_, build)| build.label.as_str());
            let first = words.split(" is ").next().unwrap_or_default();
            let mut valid: Vec<&str> = adjectives.chain(["faster", "slower", "statused"]).collect();
            valid.extend(labels);
            names::unknown(self.place, "word", first, valid)
        })
    }

    fn band(&mut self) -> Result<Band, Problem> {
        let make: fn(i32) -> Band = if self.take(&["under", "below", "less than", "<"]) {
            Band::under
        } else if self.take(&["over", "above", "more than", ">"]) {
            Band::over
        } else if self.take(&["at least", "≥"]) {
            |value| Band::over(value - 1)
        } else if self.take(&["at most", "≤"]) {
            |value| Band::under(value + 1)
        } else {
            self.take(&["exactly", "="]);
            Band::exactly
        };
        let number = self.remainder();
        let unreadable = || {
            let help = "compare with under, over, at least, at most or a plain number, in points and with no % sign";
            self.place.problem(format!("cannot read `{number}` as a comparison with a whole number")).help(help)
        };
        number.parse::<i16>().map(|value| make(value.into())).map_err(|_| unreadable())
    }
}

fn conditions(words: &str) -> Option<Conditions> {
    match words {
        "poisoned" | "poison" => Some(Condition::Poison | Condition::Toxic),
        "statused" | "major status" => Some(Condition::MAJOR),
        "paralysed" => Some(Condition::Paralysis.into()),
        "burnt" => Some(Condition::Burn.into()),
        _ => Condition::every()
            .find(|condition| names::same(condition.adjective(), words))
            .or(Condition::find(words))
            .map(Into::into),
    }
}
