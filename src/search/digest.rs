//! A digest tells what a strategy does in the words of a written policy, so that a league member can follow it.
//!
//! It watches some battles, and covers the orders given with a short list of rules, each grown one test at a time.

use std::collections::BTreeMap;

use super::arena::{Reserves, with_arena};
use super::trial::{self, Lots};
use crate::battle::Stream;
use crate::dex::{Cover, Stat, Weather};
use crate::files::names::Named;
use crate::matchup::{Combatant, Id, Matchup, MoveIndex, Order, OrderKind};
use crate::scenario::policy::{Band, Command, Fact, Gauge, Line, OrderPattern, Subject, Test};
use crate::sorting::SortOnce;
use crate::trainer::searched::{Answer, Asking, Coach, Question, Scratch, Topic};

const BATTLES: u64 = 600;
const MOST_ORDERS: usize = 6000;
const MOST_LINES: usize = 12;
const MOST_TESTS: usize = 3;
/// A wrong order counts this much against a line, and a line must net one order in this many.
const COST_OF_A_MISS: i64 = 2;
const LEAST_SHARE: usize = 150;
const OPENING: usize = 3;
const OF_THE_ORDER: [Fact; 3] = [Fact::KnocksOut, Fact::Affordable, Fact::Works];

pub struct Digest {
    pub lines: Vec<Line>,
    /// The lines give this share of the strategy's moves.
    pub agreement: f64,
    /// These are its first moves in a battle, and its other choices, each with its count a battle. The commonest come
    /// first.
    pub openings: Vec<(String, f64)>,
    pub other_choices: Vec<(String, f64)>,
}

/// A sample is one move that was ordered, with the tests that held then.
struct Sample {
    given: MoveIndex,
    holds: Vec<bool>,
    /// Each move that was on offer has its answers to the facts of an order.
    of_moves: BTreeMap<usize, [bool; OF_THE_ORDER.len()]>,
}

/// A section has the samples against one foe.
struct Section {
    tests: Vec<Test>,
    samples: Vec<Sample>,
}

struct Watch<'m> {
    matchup: &'m Matchup,
    who: Id,
    question: Question,
    lots: Lots,
    sections: BTreeMap<usize, Section>,
    opening: Vec<String>,
    other_choices: BTreeMap<String, u64>,
}

impl Digest {
    /// The Pokémon must have a strategy.
    pub fn of(matchup: &Matchup, who: Id) -> Self {
        let (question, lots, sections, opening, other_choices) = Default::default();
        let mut watch = Watch { matchup, who, question, lots, sections, opening, other_choices };
        let mut openings = BTreeMap::new();
        with_arena(matchup, |arena| {
            for number in 0..BATTLES {
                arena.begin(Stream::new(0, 0).dice(number), &mut Reserves::default);
                watch.lots = Lots::of(number, 0);
                while arena.play_stretch(&mut watch).is_none() {}
                *openings.entry(std::mem::take(&mut watch.opening).join(", ")).or_default() += 1;
            }
        });
        openings.remove("");
        let (lines, agreement) = watch.lines();
        Self { lines, agreement, openings: commonest(openings), other_choices: commonest(watch.other_choices) }
    }
}

fn commonest(counts: BTreeMap<String, u64>) -> Vec<(String, f64)> {
    let mut each: Vec<_> = counts.into_iter().map(|(text, count)| (text, count as f64 / BATTLES as f64)).collect();
    each.order_by(|a, b| b.1.total_cmp(&a.1));
    each
}

impl Coach for Watch<'_> {
    fn answer(&mut self, asking: &Asking<'_>) -> Option<Answer> {
        asking.write(&mut self.question);
        let network = &self.matchup.fighter(asking.user).strategy()?.network;
        let answer =
            self.question.answers[trial::pick(&self.question, network, self.lots.draw(), &mut Scratch::default())];
        self.lots.asked += 1;
        match (asking.topic, answer) {
            (Topic::Replacement, Answer::Order(order)) if order.target == self.who => self.count("comes in".to_owned()),
            (Topic::Replacement, _) => {}
            _ if asking.user != self.who => {}
            (_, Answer::Order(order)) if order.kind == OrderKind::Move => self.note_move(asking, order),
            (_, Answer::Order(order)) if order.kind == OrderKind::Switch => {
                self.count(format!("switches to {}", self.matchup.fighter(order.target).label));
            }
            (Topic::Substitute, Answer::Substitution(index)) => {
                self.count(format!("declares \"{}\"", self.me().play.substitutions[usize::from(index)]));
            }
            _ => {}
        }
        Some(answer)
    }
}

impl<'m> Watch<'m> {
    fn me(&self) -> &'m Combatant {
        self.matchup.fighter(self.who)
    }

    fn count(&mut self, choice: String) {
        *self.other_choices.entry(choice).or_default() += 1;
    }

    fn note_move(&mut self, asking: &Asking<'_>, order: Order) {
        let (matchup, me) = (self.matchup, self.me());
        if self.opening.len() < OPENING {
            self.opening.push(me.moves[usize::from(order.index)].label.to_string());
        }
        if !me.foes.contains(order.target) {
            let (label, ally) = (&me.moves[usize::from(order.index)].label, &matchup.fighter(order.target).label);
            return self.count(format!("uses {label} on {ally}"));
        }
        let new = || Section { tests: tests(matchup, me, matchup.fighter(order.target)), samples: Vec::new() };
        let Section { tests, samples } = self.sections.entry(order.target.index()).or_insert_with(new);
        if samples.len() < MOST_ORDERS {
            let offered = self.question.answers.iter().map(|answer| answer.order());
            let offered = offered.filter(|it| it.kind == OrderKind::Move && it.target == order.target);
            let of_move = |it: Order| (it.index.into(), OF_THE_ORDER.map(|fact| (asking.meets)(it, &fact.is_so())));
            let holds = tests.iter().map(|test| (asking.meets)(order, test)).collect();
            samples.push(Sample { given: order.index, holds, of_moves: offered.map(of_move).collect() });
        }
    }

    /// The foe that is picked most comes first, since the first line that holds for any foe on the field is followed.
    fn lines(&self) -> (Vec<Line>, f64) {
        let mut sections: Vec<_> = self.sections.iter().collect();
        sections.order_by_key(|(_, section)| std::cmp::Reverse(section.samples.len()));
        let (mut lines, mut hits, mut all) = (Vec::new(), 0, 0);
        for (number, &(&foe, section)) in sections.iter().enumerate() {
            let (mut own, own_hits) = section.cover(self.matchup, self.me());
            let naming = Fact::Is(Subject::Foe, self.matchup.fighters[foe].label.clone()).is_so();
            if number + 1 < sections.len() {
                own.iter_mut().for_each(|line| line.alternatives[0].insert(0, naming.clone()));
            }
            lines.extend(own);
            (hits, all) = (hits + own_hits, all + section.samples.len());
        }
        (lines, hits as f64 / all.max(1) as f64)
    }
}

/// Lists the tests that a line may make, beside those of its own order.
fn tests(matchup: &Matchup, me: &Combatant, foe: &Combatant) -> Vec<Test> {
    let (rules, mut facts) = (&matchup.league.rules, Vec::new());
    for (subject, combatant) in [(Subject::Me, me), (Subject::Foe, foe)] {
        let mut gauge = |gauge, limits: &[i32]| {
            let bands = limits.iter().flat_map(|&limit| [Band::under(limit), Band::over(limit - 1)]);
            facts.extend(bands.map(|band| Fact::Gauge(subject, gauge, band).is_so()));
        };
        let twentieths = |full: i32| (1..20).map(|part| 1 + full * part / 20).collect::<Vec<_>>();
        gauge(Gauge::Health, &twentieths(combatant.profile.full_health));
        gauge(Gauge::Energy, &twentieths(combatant.profile.full_energy)[..if rules.uses_energy() { 19 } else { 0 }]);
        gauge(Gauge::Turns, &[1, 2, 3]);
        Stat::every().for_each(|stat| gauge(Gauge::Stage(stat), &[-3, -1, 0, 1, 2, 3, 4, 6]));
        let held = matchup.reach.all.conditions.iter().map(|condition| Fact::Under(subject, condition.into()));
        let last = combatant.moves[..combatant.listed_moves].iter().map(|it| Fact::LastMove(subject, it.name.clone()));
        let covered = Cover::every().map(|cover| Fact::Covered(subject, cover));
        facts.extend(held.chain(last).chain(covered).flat_map(|fact| [fact.clone().is_so(), fact.is_not_so()]));
    }
    let mut others = vec![Fact::Faster(Subject::Me)];
    others.extend(Weather::every().map(|weather| Fact::Weather(Some(weather))));
    if matchup.commits_rounds {
        let ordered = foe.moves[..foe.listed_moves].iter().map(|it| OrderPattern::Move(it.name.clone()));
        others.extend(ordered.chain([OrderPattern::Attack]).map(Fact::FoeOrders).chain([Fact::OrdersFirst]));
    }
    others.extend((1..=rules.battle.actions_per_round).map(|action| Fact::Action(Band::exactly(action.into()))));
    facts.into_iter().chain(others.into_iter().flat_map(|fact| [fact.clone().is_so(), fact.is_not_so()])).collect()
}

/// A rule is a line in the making. Its tests are numbers in a section's list, and then in `OF_THE_ORDER`.
#[derive(Clone)]
struct Rule {
    index: MoveIndex,
    tests: Vec<usize>,
    merit: i64,
}

impl Sample {
    fn meets(&self, index: MoveIndex, tests: &[usize]) -> bool {
        let Some(of_move) = self.of_moves.get(&index.into()) else { return false };
        tests.iter().all(|&test| self.holds.get(test).copied().unwrap_or_else(|| of_move[test - self.holds.len()]))
    }
}

impl Section {
    /// Returns a list for these samples, and the number of them that it gets right.
    fn cover(&self, matchup: &Matchup, me: &Combatant) -> (Vec<Line>, usize) {
        let (mut rest, mut rules, mut hits) = (self.samples.iter().collect::<Vec<_>>(), Vec::<Rule>::new(), 0);
        let least = (self.samples.len() / LEAST_SHARE).max(1) as i64;
        let is_given = |rest: &[&Sample], index| rest.iter().filter(|sample| sample.given == index).count();
        while rules.len() < MOST_LINES {
            let grown = me.orderable_moves().filter(|&index| is_given(&rest, index) > 0).map(|it| self.grow(it, &rest));
            let best = grown.max_by_key(|rule| rule.merit);
            let Some(rule) = best.filter(|rule| rule.merit >= least && !rule.tests.is_empty()) else { break };
            let (met, unmet): (Vec<_>, Vec<_>) = rest.iter().partition(|sample| sample.meets(rule.index, &rule.tests));
            (hits, rest) = (hits + is_given(&met, rule.index), unmet);
            rules.push(rule);
        }
        let singles = me.orderable_moves().filter(|&index| me.moves[usize::from(index)].parts.is_none());
        let otherwise = singles.max_by_key(|&index| is_given(&rest, index)).unwrap_or(me.chill);
        rules.truncate(rules.iter().rposition(|rule| rule.index != otherwise).map_or(0, |last| last + 1));
        rules.push(Rule { index: otherwise, tests: Vec::new(), merit: 0 });
        (rules.iter().map(|rule| self.line(rule, matchup, me)).collect(), hits + is_given(&rest, otherwise))
    }

    /// Adds the test that helps most, for as long as one does.
    fn grow(&self, index: MoveIndex, samples: &[&Sample]) -> Rule {
        let mut met: Vec<&Sample> = samples.iter().copied().filter(|sample| sample.meets(index, &[])).collect();
        let worth = |sample: &&Sample| if sample.given == index { 1 } else { -COST_OF_A_MISS };
        let mut rule = Rule { index, tests: Vec::new(), merit: met.iter().map(worth).sum() };
        while rule.tests.len() < MOST_TESTS {
            // Among equals the last wins, which prefers "it knocks out" to a number that says the same.
            let merit = |test| met.iter().filter(|sample| sample.meets(index, &[test])).map(worth).sum::<i64>();
            let keeps_one = |&test: &usize| met.iter().any(|it| it.given == index && it.meets(index, &[test]));
            let best =
                (0..self.tests.len() + OF_THE_ORDER.len()).filter(keeps_one).map(|test| (merit(test), test)).max();
            let Some((merit, test)) = best.filter(|&(merit, _)| merit > rule.merit) else { break };
            met.retain(|sample| sample.meets(index, &[test]));
            rule.merit = merit;
            rule.tests.push(test);
        }
        rule
    }

    fn line(&self, rule: &Rule, matchup: &Matchup, me: &Combatant) -> Line {
        let test = |&number: &usize| {
            self.tests.get(number).cloned().unwrap_or_else(|| OF_THE_ORDER[number - self.tests.len()].clone().is_so())
        };
        let (mut tests, choice) =
            (rule.tests.iter().map(test).collect::<Vec<_>>(), |it: MoveIndex| me.moves[usize::from(it)].choice());
        let Some(parts) = me.moves[usize::from(rule.index)].parts else {
            return Line::new(Command::Move(choice(rule.index)), tests);
        };
        tests.push(Fact::Action(Band::under(matchup.league.rules.battle.actions_per_round.into())).is_so());
        Line::new(Command::Combination(Box::new(parts.map(choice)), None), tests)
    }
}
