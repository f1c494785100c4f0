//! The narrator tells one battle as a referee would post it, with every roll.

mod entries;
mod events;
pub mod fork;
mod forum;
mod rolls;
mod spread;
mod standing;

pub use forum::bbcode;
use spread::Spread;

use crate::battle::{Event, Fighter, Observer, Stream};
use crate::matchup::{Id, Ids, Matchup, MoveIndex};
use crate::tally::BattleRow;
use crate::trainer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Title,
    Round,
    Action,
    /// An event is what a Pokémon does or suffers.
    Event,
    Roll,
    /// A note gives meters, orders and the state of play.
    Note,
    Result,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub style: Style,
    pub text: String,
    /// This line comes after this many of the events that count as a difference between two battles.
    pub after_events: usize,
}

pub struct Story {
    pub lines: Vec<Line>,
    /// Two battles are told apart by these events.
    pub events: Vec<Event>,
    pub row: BattleRow,
}

struct Narrator<'m> {
    matchup: &'m Matchup,
    lines: Vec<Line>,
    events: Vec<Event>,
    on_field: Ids,
    spread: Option<Spread>,
    /// Each Pokémon may be charging one of its moves.
    charging: Vec<Option<MoveIndex>>,
    last_used: MoveIndex,
}

impl Story {
    pub fn tell(matchup: &Matchup, seed: u64, number: u64) -> Self {
        let mut narrator = Narrator {
            matchup,
            lines: Vec::new(),
            events: Vec::new(),
            on_field: Ids::default(),
            spread: None,
            charging: vec![None; matchup.fighters.len()],
            last_used: MoveIndex::default(),
        };
        let sides = matchup.team_labels.join(" vs ");
        narrator.say(Style::Title, format!("{sides}: battle {number} of seed {seed}, under {}", matchup.league.set.id));
        let (outcome, fighters) =
            trainer::play_one(matchup, &mut Stream::new(seed, matchup.key).dice(number), &mut narrator);
        let row = BattleRow::new(matchup, outcome, &fighters);
        narrator.sum_up("End of the battle", &fighters, matchup.ids().collect());
        narrator.say(Style::Result, standing::result(matchup, &row));
        Self { lines: narrator.lines, events: narrator.events, row }
    }
}

pub fn plain_text(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        let (gap, indent) = match line.style {
            Style::Title => ("", ""),
            Style::Round | Style::Result => ("\n", ""),
            Style::Action => ("", "  "),
            Style::Event | Style::Note => ("", "    "),
            Style::Roll => ("", "      "),
        };
        let hanging = format!("{indent}  ");
        let options = textwrap::Options::new(super::text::WIDTH).initial_indent(indent).subsequent_indent(&hanging);
        text += &format!(
            "{gap}{}\n",
            textwrap::fill(&line.text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        );
    }
    text
}

impl Narrator<'_> {
    fn say(&mut self, style: Style, text: String) {
        self.lines.push(Line { style, text, after_events: self.events.len() });
    }

    fn name(&self, who: Id) -> &str {
        self.matchup.fighter(who).label.as_str()
    }

    fn sum_up(&mut self, heading: &str, fighters: &[Fighter], whom: Ids) {
        self.say(Style::Action, heading.to_owned());
        whom.iter().for_each(|who| self.say(Style::Note, standing::of(self.matchup, who, &fighters[who.index()])));
    }

    fn begin_action(&mut self, round: u16, place: u8, fighters: &[Fighter]) {
        let has_rounds = self.matchup.league.rules.battle.actions_per_round > 1;
        if place == 0 {
            if has_rounds || round == 0 {
                self.sum_up(if round == 0 { "At the start" } else { "End of the round" }, fighters, self.on_field);
            }
            self.say(Style::Round, format!("Round {}", round + 1));
        }
    }
}

impl Observer for Narrator<'_> {
    fn see(&mut self, event: Event, fighters: &[Fighter]) {
        match event {
            Event::ActionBegins { round, place } => self.begin_action(round, place, fighters),
            Event::Leads(who) | Event::Entered(who) => self.on_field.insert(who),
            Event::Withdrew(who) | Event::Fainted(who) => self.on_field.remove(who),
            // A move that was charged strikes without being announced again.
            Event::TurnBegins(who) => {
                self.spread = self.charging[who.index()].take().and_then(|index| self.spread_of(who, index, fighters));
            }
            Event::Charges(who) => self.charging[who.index()] = Some(self.last_used),
            Event::OutOfPp(_) => self.spread = None,
            Event::Used { user, index, .. } => {
                (self.spread, self.last_used) = (self.spread_of(user, index, fighters), index)
            }
            _ => {}
        }
        if let Some((style, text)) = self.describe(event, fighters) {
            self.say(style, text);
        }
        self.events.extend(event.as_compared());
    }
}
