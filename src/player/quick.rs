//! The quick player writes one Pokémon's list from a strategy against each of its foes.

use super::race::{Memo, Race};
use super::strategy::{Strategy, command, gauge};
use crate::matchup::{Combatant, Id, Matchup};
use crate::rules::{OrderTiming, SwitchMethod};
use crate::scenario::Format;
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, Play, Policy, Subject, Substitution, Trigger};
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
        strategies.order_by(|a, b| {
            a.race().uses_to_win(a.evaluator.my_pace).total_cmp(&b.race().uses_to_win(b.evaluator.my_pace))
        });
        strategies
    }

    pub fn play(&self) -> Play {
        let (strategies, rules) = (self.strategies(), &self.matchup.league.rules);
        let mut lines: Vec<Line> =
            strategies.iter().flat_map(|strategy| self.against(strategy, strategy.finishers())).collect();
        let mut substitutions = Vec::new();
        for strategy in &strategies {
            let setups = strategy.setups();
            let foe = Some(strategy.race().foe.label.clone()).filter(|_| strategies.len() > 1);
            if rules.orders.substitutions && rules.orders.timing == OrderTiming::Round {
                substitutions.extend(
                    strategy
                        .substitutions(&setups)
                        .into_iter()
                        .map(|made| Substitution { against: foe.clone(), ..made }),
                );
                substitutions.extend(self.ko_substitution(strategy, &strategies));
            }
            let rest = self.chill_when_low(strategy, strategy.main.map_or(0, |(first, _)| first.most_energy));
            let section = self
                .switch(strategy)
                .into_iter()
                .chain(rest)
                .chain(strategy.opportunities())
                .chain(strategy.answers(&setups));
            let section: Vec<Line> =
                section.chain(setups.into_iter().map(|(_, line)| line)).chain(strategy.attacks()).collect();
            lines.extend(self.against(strategy, section));
        }
        Play { policy: Policy::Listed(self.closed(lines, &strategies[0])), substitutions }
    }

    /// Writes the baseline policy: always the attack with the highest expected damage, and a Chill when it cannot be
    /// paid for.
    pub fn strongest(&self) -> Play {
        let (strategies, mut lines) = (self.strategies(), Vec::new());
        for strategy in &strategies {
            let Some(best) = strategy.race().strongest(&strategy.evaluator.scene) else { continue };
            let attack = Line::new(command(strategy.move_at(best.index)), Vec::new());
            lines.extend(self.against(
                strategy,
                self.chill_when_low(strategy, best.most_energy).into_iter().chain([attack]).collect(),
            ));
        }
        Play { policy: Policy::Listed(self.closed(lines, &strategies[0])), substitutions: Vec::new() }
    }

    /// Drops what comes after a line that always fires, and names the foe where there are several.
    fn against(&self, strategy: &Strategy<'m>, mut lines: Vec<Line>) -> Vec<Line> {
        lines.truncate(lines.iter().position(Line::is_unconditional).map_or(lines.len(), |last| last + 1));
        if self.me().foes.len() > 1 {
            let is_the_foe = Fact::Is(Subject::Foe, strategy.race().foe.label.clone()).is_so();
            lines
                .iter_mut()
                .flat_map(|line| &mut line.alternatives)
                .for_each(|tests| tests.insert(0, is_the_foe.clone()));
        }
        lines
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
