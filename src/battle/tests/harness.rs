//! The harness plays a battle an action at a time, on dice that a test scripts roll by roll.

use std::collections::VecDeque;

use super::record::{Log, compile};
use crate::battle::*;
use crate::dex::{Condition, Stat};
use crate::matchup::{Chance, Extent, Id, Matchup};
use crate::scenario::tests::{scenario, text_of};
use crate::trainer;

pub const A: Id = Id(0);
pub const B: Id = Id(1);

/// A scripted roll says what the roll must be for, at what odds, and how it falls.
#[derive(Clone, Copy, Debug)]
pub enum ScriptedRoll {
    Chance(Purpose, f64, bool),
    Pick(Purpose, u32, u32),
}

pub fn yes(purpose: Purpose, percent: impl Into<f64>) -> ScriptedRoll {
    ScriptedRoll::Chance(purpose, percent.into(), true)
}

pub fn no(purpose: Purpose, percent: impl Into<f64>) -> ScriptedRoll {
    ScriptedRoll::Chance(purpose, percent.into(), false)
}

/// Scripts the choice at `index`, from 0, among `choices`.
pub fn pick(purpose: Purpose, index: u32, choices: u32) -> ScriptedRoll {
    ScriptedRoll::Pick(purpose, index, choices)
}

pub fn die(purpose: Purpose, face: u32, faces: u32) -> ScriptedRoll {
    ScriptedRoll::Pick(purpose, face - 1, faces)
}

/// A foregone result needs no roll. Any other must be the next in the script.
struct Scripted(VecDeque<ScriptedRoll>);

impl Dice for Scripted {
    fn next_action(&mut self, _slots: usize) {}

    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        let percent = chance.to_f64() * 100.0;
        chance.foregone().unwrap_or_else(|| match self.0.pop_front() {
            Some(ScriptedRoll::Chance(purpose, odds, result))
                if purpose == roll.purpose && (odds - percent).abs() < 1e-6 =>
            {
                result
            }
            other => panic!("rolled {roll:?} at {percent}%, where the script has {other:?}"),
        })
    }

    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        // Every action with several targets rolls this lot, and its 0 picks the first of any tie.
        match (choices > 1 && roll.purpose != Purpose::TargetTie).then(|| self.0.pop_front()) {
            None => 0,
            Some(Some(ScriptedRoll::Pick(purpose, index, among))) if (purpose, among) == (roll.purpose, choices) => {
                index
            }
            Some(other) => panic!("picked {roll:?} among {choices}, where the script has {other:?}"),
        }
    }
}

pub struct TestBattle {
    matchup: Matchup,
    state: OwnedState,
    /// The harness keeps the last action's events, and the Pokémon as they were before it.
    pub events: Vec<Event>,
    before: Vec<Fighter>,
    pub outcome: Option<Outcome>,
}

/// Rules are an id and then changes, parted by `;`. Crits are off unless the changes name them, which spares most
/// scripts a roll for each attack.
fn without_crits(rules: &str) -> String {
    let keeps_crits = rules.contains("crit.") || rules.starts_with("d20");
    if keeps_crits { rules.to_owned() } else { format!("{rules}; crit.domains = [0]") }
}

/// Begins a duel that needs no roll to begin. `text_of` has the notation of a side.
pub fn duel(rules: &str, a: &str, b: &str) -> TestBattle {
    TestBattle::begin(rules, "singles", &[a, b], &[])
}

/// Pits Glalie against Castform.
/// Glalie is faster, both have 100 health and equal ranks, and few moves get STAB or a type factor.
pub fn spar(rules: &str, glalie: &str, castform: &str) -> TestBattle {
    duel(rules, &format!("Glalie: {glalie}"), &format!("Castform: {castform}"))
}

/// Plays from one stop at which nobody decides to the next, and returns the state there.
fn advance<L: Layout>(
    position: Position<'_, L, true>,
    dice: &mut dyn Dice,
    log: &mut dyn Observer,
) -> (OwnedState, Option<Outcome>) {
    let mut battle = Battle::new(position, dice, log);
    let outcome = trainer::play_action(&mut battle).break_value();
    let slots = std::array::from_fn(|slot| battle.slots()[slot.min(battle.slots().len() - 1)]);
    let counters = battle.state.counters.as_ref().to_vec();
    (battle.state.with_parts(slots, battle.fighters().to_vec(), counters), outcome)
}

impl TestBattle {
    #[track_caller]
    pub fn begin(rules: &str, format: &str, sides: &[&str], rolls: &[ScriptedRoll]) -> Self {
        let matchup = compile(&scenario(&text_of(&without_crits(rules), format, sides)));
        let state = OwnedState::start(&matchup);
        let mut battle = Self { matchup, state, events: Vec::new(), before: Vec::new(), outcome: None };
        battle.advance(rolls);
        battle
    }

    #[track_caller]
    fn advance(&mut self, rolls: &[ScriptedRoll]) {
        assert_eq!(self.outcome, None, "the battle is over");
        let (mut dice, mut log) = (Scripted(rolls.iter().copied().collect()), Log::default());
        self.before = self.matchup.ids().map(|who| *self.fighter(who)).collect();
        (self.state, self.outcome) = match self.matchup.extent {
            Extent::Teams => advance::<Teams<'_>>(Position::new(&self.matchup, self.state.lend()), &mut dice, &mut log),
            _ => advance::<Duel>(Position::new(&self.matchup, self.state.to_duel()), &mut dice, &mut log),
        };
        self.events = log.0;
        assert!(dice.0.is_empty(), "never rolled: {:?}", dice.0);
    }

    /// Plays one action, which must use exactly these rolls.
    #[track_caller]
    pub fn act(&mut self, rolls: &[ScriptedRoll]) -> &mut Self {
        self.advance(rolls);
        self
    }

    /// Plays actions that need no roll.
    #[track_caller]
    pub fn pass(&mut self, actions: usize) -> &mut Self {
        (0..actions).fold(self, |battle, _| battle.act(&[]))
    }

    /// Plays actions that need no roll, and takes a reading after each.
    #[track_caller]
    pub fn series<T, const ACTIONS: usize>(&mut self, read: impl Fn(&Self) -> T) -> [T; ACTIONS] {
        std::array::from_fn(|_| read(self.act(&[])))
    }

    pub fn fighter(&self, who: Id) -> &Fighter {
        &self.state.fighters[who.index()]
    }

    pub fn health(&self, who: Id) -> i32 {
        self.fighter(who).health
    }

    pub fn energy(&self, who: Id) -> i32 {
        self.fighter(who).energy
    }

    pub fn has(&self, who: Id, condition: Condition) -> bool {
        self.fighter(who).has(condition)
    }

    pub fn stage(&self, who: Id, stat: Stat) -> i8 {
        self.fighter(who).stages[stat]
    }

    /// Returns the health lost in the last action, less what was regained.
    pub fn lost(&self, who: Id) -> i32 {
        self.before[who.index()].health - self.health(who)
    }

    /// Returns the energy paid in the last action.
    pub fn paid(&self, payer: Id) -> i32 {
        self.seen(
            |event| if let Event::Paid { who, energy, .. } = event { (who == payer).then_some(energy) } else { None },
        )
        .iter()
        .sum()
    }

    pub fn saw(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    pub fn seen<T>(&self, read: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(read).collect()
    }

    pub fn turn_order(&self) -> Vec<Id> {
        self.seen(|event| if let Event::TurnBegins(who) = event { Some(who) } else { None })
    }

    /// Returns the teams in the order in which they gave the round's orders, if the last action opened one.
    pub fn ordering(&self) -> Vec<u8> {
        let given = self.seen(|event| if let Event::Ordering(teams) = event { Some(teams) } else { None });
        given.concat().into_iter().take(self.matchup.team_labels.len()).collect()
    }

    /// Returns the move that a Pokémon began in the last action, or "" for none.
    pub fn used(&self, who: Id) -> String {
        let indexes =
            self.seen(
                |event| if let Event::Used { user, index, .. } = event { (user == who).then_some(index) } else { None },
            );
        indexes
            .first()
            .map(|&index| self.matchup.fighter(who).moves[usize::from(index)].label.to_string())
            .unwrap_or_default()
    }

    pub fn failure(&self, who: Id) -> Option<Failure> {
        self.seen(|event| if let Event::Failed { user, why, .. } = event { (user == who).then_some(why) } else { None })
            .pop()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.map(|outcome| outcome.verdict)
    }
}
