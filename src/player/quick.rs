//! The quick player writes one Pokémon's list from a strategy against each of its foes.

use super::race::{Memo, Racer};
use super::strategy::{Strategy, command, gauge};
use crate::matchup::{Combatant, Id, Matchup};
use crate::rules::{OrderTiming, SwitchMethod};
use crate::scenario::Format;
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, Play, Policy, Subject, Substitution, Trigger};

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

    fn racer(&self, foe: Id) -> Racer<'m> {
        Racer { matchup: self.matchup, me: self.me(), foe: self.matchup.fighter(foe), memo: self.memo }
    }

    pub fn prospects(&self) -> Vec<u16> {
        let prospect = |foe: Id| {
            let (racer, scene) = (self.racer(foe), self.racer(foe).mid_battle());
            (100.0 * racer.flipped().plain_turns(&scene.flipped()) / racer.plain_turns(&scene)).min(1000.0) as u16
        };
        self.matchup.ids().map(|foe| if self.me().foes.contains(foe) { prospect(foe) } else { 0 }).collect()
    }

    /// Returns a strategy for each foe.
    /// The foe that it would beat soonest comes first, and is its target when it has the choice.
    fn plans(&self) -> Vec<Strategy<'m>> {
        let mut plans: Vec<Strategy<'m>> =
            self.me().foes.iter().map(|foe| Strategy::new(self.id, self.racer(foe))).collect();
        plans.sort_by(|a, b| a.racer().uses_to_win(a.judge.my_pace).total_cmp(&b.racer().uses_to_win(b.judge.my_pace)));
        plans
    }

    pub fn play(&self) -> Play {
        let (plans, rules) = (self.plans(), &self.matchup.league.rules);
        let mut lines: Vec<Line> = plans.iter().flat_map(|plan| self.against(plan, plan.finishers())).collect();
        let mut substitutions = Vec::new();
        for plan in &plans {
            let setups = plan.setups();
            let foe = Some(plan.racer().foe.label.clone()).filter(|_| plans.len() > 1);
            if rules.orders.substitutions && rules.orders.timing == OrderTiming::Round {
                substitutions.extend(
                    plan.substitutions(&setups).into_iter().map(|made| Substitution { against: foe.clone(), ..made }),
                );
                substitutions.extend(self.ko_substitution(plan, &plans));
            }
            let rest = self.chill_when_low(plan, plan.main.map_or(0, |(first, _)| first.most_energy));
            let section =
                self.switch(plan).into_iter().chain(rest).chain(plan.opportunities()).chain(plan.answers(&setups));
            let section: Vec<Line> =
                section.chain(setups.into_iter().map(|(_, line)| line)).chain(plan.attacks()).collect();
            lines.extend(self.against(plan, section));
        }
        Play { policy: Policy::Listed(self.closed(lines, &plans[0])), substitutions }
    }

    /// Writes the baseline policy: always the attack with the highest expected damage, and a Chill when it cannot be
    /// paid for.
    pub fn strongest(&self) -> Play {
        let (plans, mut lines) = (self.plans(), Vec::new());
        for plan in &plans {
            let Some(best) = plan.racer().strongest(&plan.judge.scene) else { continue };
            let attack = Line::new(command(plan.move_at(best.index)), Vec::new());
            lines.extend(
                self.against(plan, self.chill_when_low(plan, best.most_energy).into_iter().chain([attack]).collect()),
            );
        }
        Play { policy: Policy::Listed(self.closed(lines, &plans[0])), substitutions: Vec::new() }
    }

    /// Drops what comes after a line that always fires, and names the foe where there are several.
    fn against(&self, plan: &Strategy<'m>, mut lines: Vec<Line>) -> Vec<Line> {
        lines.truncate(lines.iter().position(Line::is_unconditional).map_or(lines.len(), |last| last + 1));
        if self.me().foes.len() > 1 {
            let is_the_foe = Fact::Is(Subject::Foe, plan.racer().foe.label.clone()).is_so();
            lines
                .iter_mut()
                .flat_map(|line| &mut line.alternatives)
                .for_each(|tests| tests.insert(0, is_the_foe.clone()));
        }
        lines
    }

    /// Ends a list with a line that always fires: a Chill, or without energy whatever attack it has.
    fn closed(&self, mut lines: Vec<Line>, plan: &Strategy<'m>) -> Vec<Line> {
        if lines.last().is_none_or(|line| !line.is_unconditional()) {
            let attack = plan.main.filter(|_| !plan.rules().uses_energy()).map(|(first, _)| first.index);
            lines.push(Line::new(command(plan.move_at(attack.unwrap_or(self.me().chill.into()))), Vec::new()));
        }
        lines
    }

    fn chill_when_low(&self, plan: &Strategy<'m>, cost: u16) -> Option<Line> {
        let rules = plan.rules();
        let low =
            (i32::from(cost) + self.matchup.mechanics.repeat_cost + plan.reserve() + 1).min(rules.energy.start.into());
        let tests = [gauge(Subject::Me, Gauge::Energy, Band::under(low))]
            .into_iter()
            .chain(rules.chill.limit.map(|_| Fact::Works.is_so()));
        (rules.uses_energy() && rules.chill.restores > 0)
            .then(|| Line::new(command(plan.move_at(self.me().chill.into())), tests.collect()))
    }

    /// Each Pokémon withdraws at most once, so that two sides cannot dodge each other for ever.
    fn switch(&self, plan: &Strategy<'m>) -> Option<Line> {
        let better = match plan.rules().switching.method {
            _ if self.matchup.format == Format::Dungeon && self.me().trainer > 0 => return None,
            SwitchMethod::None => return None,
            SwitchMethod::Phase => BETTER_IN_PHASE,
            SwitchMethod::Command => BETTER_ON_COMMAND,
        };
        let foe = self.matchup.ids().find(|&foe| self.matchup.fighter(foe).label == plan.racer().foe.label)?;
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
            gauge(Subject::Foe, Gauge::Health, Band::over(plan.racer().foe.profile.full_health / 2)),
        ];
        (u32::from(best.prospects[foe.index()]) * 100 >= u32::from(own.max(1)) * better)
            .then(|| Line::new(Command::Switch(best.label.clone()), tests))
    }

    /// If the Pokémon's first target falls, the rest of the round goes to its best attack against this other foe.
    fn ko_substitution(&self, plan: &Strategy<'m>, plans: &[Strategy<'m>]) -> Option<Substitution> {
        let (first_target, foe) = (&plans[0].racer().foe.label, &plan.racer().foe.label);
        let is_second = plans.get(1).is_some_and(|second| second.racer().foe.label == *foe);
        let (best, _) = plan
            .main
            .filter(|_| is_second && self.matchup.format.is_multiple() && plan.rules().battle.actions_per_round > 1)?;
        let order =
            crate::scenario::policy::Order { command: command(plan.move_at(best.index)), target: Some(foe.clone()) };
        Some(Substitution {
            orders: vec![order],
            trigger: Trigger::Faints(first_target.clone(), None),
            position: None,
            against: Some(foe.clone()),
        })
    }
}
