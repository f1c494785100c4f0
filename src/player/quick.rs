//! The quick player writes one Pokémon's list from a strategy against each of its foes.

use super::race::{Memo, Race};
use super::strategy::{Strategy, command, gauge};
use crate::files::names::Name;
use crate::matchup::{Combatant, Id, Matchup};
use crate::rules::{OrderTiming, SwitchMethod};
use crate::scenario::Format;
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, Play, Policy, Subject, Substitution, Test, Trigger};
use crate::sorting::SortOnce;

/// With prospects under this many hundredths, a Pokémon looks for a teammate to take over.
const LOSING: u16 = 80;
/// The teammate must fare this much better, in hundredths, where a switch is free and where it costs a turn.
const BETTER_IN_PHASE: u32 = 130;
const BETTER_ON_COMMAND: u32 = 170;

pub struct Player<'m> {
    matchup: &'m Matchup,
    id: Id,
    memo: &'m Memo,
}

/// Foes that are equally good targets, and call for the same lines, share a section. The engine then picks among them.
struct Section {
    uses: f64,
    lines: Vec<Line>,
    foes: Vec<Name>,
}

fn uses_to_win(strategy: &Strategy<'_>) -> f64 {
    strategy.race().uses_to_win(strategy.evaluator.my_pace)
}

impl<'m> Player<'m> {
    pub fn new(matchup: &'m Matchup, id: Id, memo: &'m Memo) -> Self {
        Self { matchup, id, memo }
    }

    fn me(&self) -> &'m Combatant {
        self.matchup.fighter(self.id)
    }

    fn race(&self, foe: Id) -> Race<'m> {
        Race { matchup: self.matchup, me: self.me(), foe: self.matchup.fighter(foe), memo: self.memo }
    }

    pub fn prospects(&self) -> Vec<u16> {
        let prospect = |foe: Id| {
            let (race, scene) = (self.race(foe), self.race(foe).mid_battle());
            (100.0 * race.flipped().plain_turns(&scene.flipped()) / race.plain_turns(&scene)).min(1000.0) as u16
        };
        self.matchup.ids().map(|foe| if self.me().foes.contains(foe) { prospect(foe) } else { 0 }).collect()
    }

    /// Returns a strategy for each foe.
    /// The foe that it would beat soonest comes first, and is its target when it has the choice.
    fn strategies(&self) -> Vec<Strategy<'m>> {
        let mut strategies: Vec<Strategy<'m>> =
            self.me().foes.iter().map(|foe| Strategy::new(self.id, self.race(foe))).collect();
        strategies.order_by(|a, b| uses_to_win(a).total_cmp(&uses_to_win(b)));
        strategies
    }

    /// Writes a section of the list against each foe, and names the foe where there are several.
    fn sections(&self, strategies: &[Strategy<'m>], write: &dyn Fn(&Strategy<'m>) -> Vec<Line>) -> Vec<Line> {
        let mut sections: Vec<Section> = Vec::new();
        for strategy in strategies {
            let (mut lines, uses, foe) = (write(strategy), uses_to_win(strategy), strategy.race().foe.label.clone());
            lines.truncate(lines.iter().position(Line::is_unconditional).map_or(lines.len(), |last| last + 1));
            let has_choice = self.matchup.format.is_multiple();
            match sections.iter_mut().find(|it| has_choice && it.uses == uses && it.lines == lines) {
                Some(shared) => shared.foes.push(foe),
                None => sections.push(Section { uses, lines, foes: vec![foe] }),
            }
        }
        if self.matchup.format.is_multiple() {
            let words = |section: &Section| section.lines.iter().map(Line::to_string).collect::<Vec<_>>();
            sections.order_by(|a, b| a.uses.total_cmp(&b.uses).then_with(|| words(a).cmp(&words(b))));
        }
        sections.into_iter().flat_map(|section| self.against(section)).collect()
    }

    fn against(&self, Section { mut lines, foes, .. }: Section) -> Vec<Line> {
        let others = self.me().foes.iter().map(|foe| &self.matchup.fighter(foe).label).filter(|it| !foes.contains(it));
        let naming: Vec<Test> = match &foes[..] {
            [only] if self.me().foes.len() > 1 => vec![Fact::Is(Subject::Foe, only.clone()).is_so()],
            _ => others.map(|other| Fact::Is(Subject::Foe, other.clone()).is_not_so()).collect(),
        };
        lines
            .iter_mut()
            .flat_map(|line| &mut line.alternatives)
            .for_each(|tests| _ = tests.splice(..0, naming.clone()));
        lines
    }

    pub fn play(&self) -> Play {
        let strategies = self.strategies();
        let finishers = self.sections(&strategies, &|strategy| strategy.finishers());
        let rest = self.sections(&strategies, &|strategy| {
            let setups = strategy.setups();
            let rest = self.chill_when_low(strategy, strategy.main.map_or(0, |(first, _)| first.most_energy));
            let first = self.switch(strategy).into_iter().chain(rest).chain(strategy.opportunities());
            let first = first.chain(strategy.answers(&setups));
            first.chain(setups.into_iter().map(|(_, line)| line)).chain(strategy.attacks()).collect()
        });
        let lines = self.closed([finishers, rest].concat(), &strategies[0]);
        Play { policy: Policy::Listed(lines), substitutions: self.substitutions(&strategies) }
    }

    fn substitutions(&self, strategies: &[Strategy<'m>]) -> Vec<Substitution> {
        let orders = &self.matchup.league.rules.orders;
        // Between equal targets it does not know its first, so no substitution names one.
        let is_tie =
            self.matchup.format.is_multiple() && matches!(strategies, [a, b, ..] if uses_to_win(a) == uses_to_win(b));
        let against_one = |strategy: &Strategy<'m>| {
            let foe = Some(strategy.race().foe.label.clone()).filter(|_| strategies.len() > 1 && !is_tie);
            let made = strategy.substitutions(&strategy.setups()).into_iter();
            made.map(move |made| Substitution { against: foe.clone(), ..made })
                .chain(self.ko_substitution(strategy, strategies).filter(|_| !is_tie))
        };
        let are_allowed = orders.substitutions && orders.timing == OrderTiming::Round;
        let served = if is_tie { &strategies[..1] } else { strategies };
        served.iter().filter(|_| are_allowed).flat_map(against_one).collect()
    }

    /// Writes the baseline policy: always the attack with the highest expected damage, and a Chill when it cannot be
    /// paid for.
    pub fn strongest(&self) -> Play {
        let strategies = self.strategies();
        let lines = self.sections(&strategies, &|strategy| {
            let Some(best) = strategy.race().strongest(&strategy.evaluator.scene) else { return Vec::new() };
            let attack = Line::new(command(strategy.move_at(best.index)), Vec::new());
            self.chill_when_low(strategy, best.most_energy).into_iter().chain([attack]).collect()
        });
        Play { policy: Policy::Listed(self.closed(lines, &strategies[0])), substitutions: Vec::new() }
    }

    /// Ends a list with a line that always fires: a Chill, or without energy whatever attack it has.
    fn closed(&self, mut lines: Vec<Line>, strategy: &Strategy<'m>) -> Vec<Line> {
        if lines.last().is_none_or(|line| !line.is_unconditional()) {
            let attack = strategy.main.filter(|_| !strategy.rules().uses_energy()).map(|(first, _)| first.index);
            lines.push(Line::new(command(strategy.move_at(attack.unwrap_or(self.me().chill.into()))), Vec::new()));
        }
        lines
    }

    fn chill_when_low(&self, strategy: &Strategy<'m>, cost: u16) -> Option<Line> {
        let rules = strategy.rules();
        let low = (i32::from(cost) + self.matchup.mechanics.repeat_cost + strategy.spare_energy() + 1)
            .min(rules.energy.start.into());
        let tests = [gauge(Subject::Me, Gauge::Energy, Band::under(low))]
            .into_iter()
            .chain(rules.chill.limit.map(|_| Fact::Works.is_so()));
        (rules.uses_energy() && rules.chill.restores > 0)
            .then(|| Line::new(command(strategy.move_at(self.me().chill.into())), tests.collect()))
    }

    /// Each Pokémon withdraws at most once, so that two sides cannot dodge each other for ever.
    fn switch(&self, strategy: &Strategy<'m>) -> Option<Line> {
        let better = match strategy.rules().switching.method {
            _ if self.matchup.format == Format::Dungeon && self.me().trainer > 0 => return None,
            SwitchMethod::None => return None,
            SwitchMethod::Phase => BETTER_IN_PHASE,
            SwitchMethod::Command => BETTER_ON_COMMAND,
        };
        let foe = self.matchup.ids().find(|&foe| self.matchup.fighter(foe).label == strategy.race().foe.label)?;
        let own = *self.me().prospects.get(foe.index()).filter(|&&own| own < LOSING)?;
        let has_bench = self.me().party.len() > self.matchup.format.slots_per_trainer();
        let teammates = self
            .me()
            .party
            .iter()
            .filter(|&other| other != self.id && has_bench)
            .map(|other| self.matchup.fighter(other));
        let best = teammates.min_by_key(|teammate| std::cmp::Reverse(teammate.prospects[foe.index()]))?;
        let tests = vec![
            gauge(Subject::Me, Gauge::Switches, Band::under(1)),
            gauge(Subject::Me, Gauge::Health, Band::over(self.me().profile.full_health / 2)),
            gauge(Subject::Foe, Gauge::Health, Band::over(strategy.race().foe.profile.full_health / 2)),
        ];
        (u32::from(best.prospects[foe.index()]) * 100 >= u32::from(own.max(1)) * better)
            .then(|| Line::new(Command::Switch(best.label.clone()), tests))
    }

    /// If the Pokémon's first target falls, the rest of the round goes to its best attack against this other foe.
    fn ko_substitution(&self, strategy: &Strategy<'m>, strategies: &[Strategy<'m>]) -> Option<Substitution> {
        let (first_target, foe) = (&strategies[0].race().foe.label, &strategy.race().foe.label);
        let is_second = strategies.get(1).is_some_and(|second| second.race().foe.label == *foe);
        let (best, _) = strategy.main.filter(|_| {
            is_second && self.matchup.format.is_multiple() && strategy.rules().battle.actions_per_round > 1
        })?;
        let order = crate::scenario::policy::Order {
            command: command(strategy.move_at(best.index)),
            target: Some(foe.clone()),
        };
        Some(Substitution {
            orders: vec![order],
            trigger: Trigger::Faints(first_target.clone(), None),
            position: None,
            against: Some(foe.clone()),
        })
    }
}
