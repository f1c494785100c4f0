//! A ballot is a slate resolved into comparisons, each between the same scenarios under two rule sets.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::entry_changes::EntryChange;
use super::slate::{Item, Slate};
use crate::engine::Engine;
use crate::error::Findings;
use crate::rules::Changes;
use crate::run::Effort;
use crate::scenario::{Build, DEFAULT_SEED, Draw, Forbidden, Loss, Opponents, PlayLevel, Scenario};
use crate::search::Searcher;
use crate::stats::{Confidence, DEFAULT_CAP, Schedule};

/// Half the margin lets an interval fall clearly inside it, or clearly beyond. Over many matchups the verdict rests on
/// the Pokémon's scores, whose intervals are several times narrower than a matchup's, so the margin itself will do.
const FINE_PRECISION: f64 = 0.5;
const COARSE_PRECISION: f64 = 1.0;
const MANY_MATCHUPS: usize = 100;
/// At a margin of 1 point, a comparison usually gets at most this many pairs in all, but a matchup's cap is never under
/// `LEAST_CAP`.
const PAIRS_PER_COMPARISON: f64 = (1 << 21) as f64;
const LEAST_CAP: f64 = (1 << 12) as f64;

/// A scenario pair is one input under NO and under YES. Its sides are indices into that input's `Ballot::scenarios`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScenarioPair {
    pub input: usize,
    pub sides: [usize; 2],
    /// The search starts under this side, 0 for NO or 1 for YES, and the other side adapts what it found.
    pub anchor: usize,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub scenario_pairs: Vec<ScenarioPair>,
    pub schedule: Schedule,
}

/// A joint compares several items at once with each alone. Its numbers are indices of comparisons.
#[derive(Clone, Debug)]
pub struct Joint {
    /// The two items are given by their indices, and `None` is the whole slate.
    pub pair: Option<[usize; 2]>,
    pub together: usize,
    pub singles: Vec<usize>,
}

pub struct Ballot {
    pub seed: u64,
    pub engine: Engine,
    pub searcher: Arc<Searcher>,
    pub margin: f64,
    /// Each input has one scenario for each distinct rule set.
    pub scenarios: Vec<Vec<Arc<Scenario>>>,
    pub comparisons: Vec<Comparison>,
    /// Each item has the index of its comparison here.
    pub items: Vec<usize>,
    pub joints: Vec<Joint>,
}

struct Resolver<'a> {
    slate: &'a Slate,
    effort: Effort,
    ballot: Ballot,
    findings: &'a mut Findings,
}

impl Ballot {
    pub fn new(slate: &Slate, effort: Effort, pairs: &[[usize; 2]], findings: &mut Findings) -> Option<Self> {
        Self::resolve(slate, effort, findings, |resolver| {
            let in_battle: Vec<&Item> = slate.items.iter().filter(|item| item.outside.is_none()).collect();
            if in_battle.len() > 1 && !slate.common_inputs.is_empty() {
                resolver.warn_of_overlaps(&in_battle);
                resolver.whole_slate(&in_battle)?;
            }
            pairs.iter().try_for_each(|&pair| resolver.pair(pair))
        })
    }

    /// Resolves the items alone, with nothing measured jointly.
    pub fn of_items(slate: &Slate, effort: Effort, findings: &mut Findings) -> Option<Self> {
        Self::resolve(slate, effort, findings, |_| Some(()))
    }

    fn resolve(
        slate: &Slate,
        effort: Effort,
        findings: &mut Findings,
        add_joints: impl FnOnce(&mut Resolver<'_>) -> Option<()>,
    ) -> Option<Self> {
        if findings.error_count() > 0 {
            return None;
        }
        let seed = effort.seed.or(slate.seed).unwrap_or(DEFAULT_SEED);
        let ballot = Self {
            seed,
            engine: effort.engine,
            searcher: Arc::new(Searcher::new(effort.level(slate.play))),
            margin: slate.margin,
            scenarios: vec![Vec::new(); slate.inputs.len()],
            comparisons: Vec::new(),
            items: Vec::new(),
            joints: Vec::new(),
        };
        let mut resolver = Resolver { slate, effort, ballot, findings };
        let items: Vec<Option<usize>> = slate.items.iter().map(|item| resolver.item(item)).collect();
        resolver.ballot.items = items.into_iter().collect::<Option<_>>()?;
        add_joints(&mut resolver)?;
        resolver.leave_out_banned();
        let most = resolver.ballot.comparisons.iter().map(|comparison| comparison.schedule.most_battles()).max();
        Some(Self { engine: effort.engine.for_battles(most.unwrap_or_default()), ..resolver.ballot })
    }

    pub fn scenario(&self, pair: ScenarioPair, side: usize) -> &Arc<Scenario> {
        &self.scenarios[pair.input][pair.sides[side]]
    }

    /// Names all that decides how one side of a pair is compiled: its rules, and those that a search starts under.
    pub fn compilation(&self, pair: ScenarioPair, side: usize) -> [usize; 2] {
        let anchor = if self.searcher.level == PlayLevel::Quick { side } else { pair.anchor };
        [pair.sides[side], pair.sides[anchor]]
    }

    /// A line may give an entry the value that it has already.
    fn changes_nothing(&self, pair: ScenarioPair) -> bool {
        let [no, yes] = [0, 1].map(|side| &self.scenario(pair, side).league);
        no.set.differences(&yes.set).all(EntryChange::stands_for) && EntryChange::between([no, yes]).is_empty()
    }

    pub fn all_scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().flatten().map(|scenario| &**scenario)
    }

    pub fn most_battles(&self) -> u64 {
        let of_pair = |comparison: &Comparison, pair: &ScenarioPair| {
            comparison.schedule.most_battles().saturating_mul(self.scenario(*pair, 0).lineups.count() as u64)
        };
        self.comparisons
            .iter()
            .flat_map(|comparison| comparison.scenario_pairs.iter().map(|pair| of_pair(comparison, pair)))
            .fold(0, u64::saturating_add)
    }
}

impl Resolver<'_> {
    fn scenario(&mut self, input: usize, sides: &[&Changes]) -> Option<usize> {
        let (set, scenarios) = (self.slate.rule_set(Some(input), sides), &mut self.ballot.scenarios[input]);
        if let Some(known) =
            scenarios.iter().position(|scenario| scenario.league.set.differences(&set).next().is_none())
        {
            return Some(known);
        }
        let (input, seed) = (&self.slate.inputs[input], self.ballot.seed);
        let mut scenario = input.file.under(Arc::new(set.finish(self.findings)?), Forbidden::Skip, self.findings)?;
        let opponents = self.effort.opponents.or(self.slate.opponents);
        if let Some(opponents) = opponents.or(input.is_described.then_some(Opponents::USUAL)) {
            scenario.lineups = scenario.lineups.sampled(Draw { opponents, seed });
        }
        scenarios.push(Arc::new(scenario));
        Some(scenarios.len() - 1)
    }

    fn compare(&mut self, inputs: &[usize], no: &[&Changes], yes: &[&Changes]) -> Option<usize> {
        let mut pair = |&input: &usize| {
            let (no, yes) = (self.scenario(input, no), self.scenario(input, yes));
            let (sides, standing) = ([no?, yes?], self.slate.rule_set(Some(input), &[]));
            // The rules as they stand are searched first, so every item plays them alike, and as `run` does.
            let is_standing = self.ballot.scenarios[input][sides[1]].league.set.differences(&standing).next().is_none();
            Some(ScenarioPair { input, sides, anchor: is_standing.into() })
        };
        let scenario_pairs: Vec<ScenarioPair> =
            inputs.iter().map(&mut pair).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        if let Some(known) =
            self.ballot.comparisons.iter().position(|comparison| comparison.scenario_pairs == scenario_pairs)
        {
            return Some(known);
        }
        self.check_names(&scenario_pairs);
        scenario_pairs.iter().for_each(|&pair| self.check_bans(pair));
        self.warn_of_other_levels(&scenario_pairs);
        self.ballot.comparisons.push(Comparison { schedule: self.schedule(&scenario_pairs), scenario_pairs });
        Some(self.ballot.comparisons.len() - 1)
    }

    /// A species that every rule set bans needs no battles.
    fn leave_out_banned(&mut self) {
        for scenarios in self.ballot.scenarios.iter_mut().filter(|it| !it.is_empty()) {
            let labels = |it: &Arc<Scenario>| -> BTreeSet<String> {
                it.losses().into_iter().filter(|loss| loss.entry.is_none()).map(|loss| loss.who).collect()
            };
            let banned = scenarios.iter().map(labels).reduce(|all, own| &all & &own).unwrap_or_default();
            for scenario in scenarios.iter_mut().filter(|_| !banned.is_empty()) {
                Arc::make_mut(scenario).lineups = scenario.lineups.without(&|it| banned.contains(it.label.as_str()));
            }
        }
        for index in 0..self.ballot.comparisons.len() {
            self.ballot.comparisons[index].schedule = self.schedule(&self.ballot.comparisons[index].scenario_pairs);
        }
    }

    /// What only one side loses is the item's finding, and no warning.
    fn check_bans(&mut self, pair: ScenarioPair) {
        let [no, yes] = [0, 1].map(|side| self.ballot.scenario(pair, side));
        let (mut common, under_yes) = (no.losses(), yes.losses());
        let is_out = |it: &Build| {
            common.iter().chain(&under_yes).any(|loss| loss.entry.is_none() && loss.who == it.label.as_str())
        };
        if no.lineups.without(&is_out).count() == 0 {
            self.findings.error(no.files[0].place.problem("the bans on species leave NO and YES no matchup in common"));
        }
        let species = |losses: &[Loss]| losses.iter().filter(|loss| loss.entry.is_none()).cloned().collect::<Vec<_>>();
        if no.lineups.sample().is_some_and(|it| it.unplayed_share() > 0.0) && species(&common) != species(&under_yes) {
            let problem = no.files[0].place.problem("a ban on a species cannot be measured on a sample of opponents");
            self.findings
                .error(problem.help("give opponents = \"all\" on a smaller roster, or rank the league with the ban"));
        }
        common.retain(|loss| under_yes.contains(loss));
        no.warn_of_losses(common, self.findings);
    }

    fn check_names(&mut self, scenario_pairs: &[ScenarioPair]) {
        let mut names = BTreeSet::new();
        for scenario in scenario_pairs.iter().map(|&pair| self.ballot.scenario(pair, 0)) {
            if !names.insert(&scenario.name) {
                let problem = scenario.files[0]
                    .place
                    .problem(format!("two of the slate's scenarios are named `{}`", scenario.name));
                self.findings.error(problem.help("give one of them another `name`"));
            }
        }
    }

    fn warn_of_other_levels(&mut self, scenario_pairs: &[ScenarioPair]) {
        let level = self.ballot.searcher.level;
        for scenario in scenario_pairs.iter().map(|&pair| self.ballot.scenario(pair, 0)) {
            if let Some(own) = scenario.play.filter(|&own| own != level && self.effort.play.is_none()) {
                let problem =
                    scenario.files[0].place.problem(format!("this asks for {own} play, and the vote's is {level}"));
                self.findings.warn(problem.help("a vote takes its `play` from the slate"));
            }
        }
    }

    /// One error rate covers every matchup's interval and every side's, at every look.
    fn schedule(&self, scenario_pairs: &[ScenarioPair]) -> Schedule {
        let lineups = || scenario_pairs.iter().map(|&pair| &self.ballot.scenario(pair, 0).lineups);
        let matchups: usize = lineups().map(|lineups| lineups.count()).sum();
        let sides = if matchups > 1 { lineups().map(|lineups| lineups.most_sides()).sum() } else { 0 };
        let finer = (0.01 / self.slate.margin).powi(2);
        let usual_cap = (((PAIRS_PER_COMPARISON / matchups as f64).max(LEAST_CAP) * finer) as u64).next_power_of_two();
        let budget = self.effort.budget(
            self.slate.battles,
            self.slate.margin * if matchups > MANY_MATCHUPS { COARSE_PRECISION } else { FINE_PRECISION },
            usual_cap.clamp(LEAST_CAP as u64, DEFAULT_CAP),
        );
        Schedule::new(budget, Confidence::ninety_five().shared_among(matchups + sides), 1.0)
    }

    fn item(&mut self, item: &Item) -> Option<usize> {
        let comparison = self.compare(self.slate.inputs_of(item), &[&item.no], &[&item.yes])?;
        let scenario_pairs = &self.ballot.comparisons[comparison].scenario_pairs;
        let builds: Vec<_> =
            scenario_pairs.iter().flat_map(|&pair| self.ballot.scenario(pair, 0).lineups.builds()).collect();
        // Orders that NO leaves out would make their moves look unused, so the sets are judged under YES.
        scenario_pairs
            .iter()
            .for_each(|&pair| crate::run::before_playing(self.ballot.scenario(pair, 1), self.findings));
        let warnings = match &item.outside {
            Some(outside) => outside
                .unknown_names(&builds)
                .iter()
                .map(|name| format!("`{}` names {name}, which has no score here", item.id))
                .collect(),
            None if !self.slate.is_swept && scenario_pairs.iter().all(|&pair| self.ballot.changes_nothing(pair)) => {
                vec![format!("YES and NO of `{}` are the same rules", item.id)]
            }
            None => Vec::new(),
        };
        warnings.into_iter().for_each(|warning| self.findings.warn(item.place.problem(warning)));
        Some(comparison)
    }

    fn whole_slate(&mut self, items: &[&Item]) -> Option<()> {
        let inputs = &self.slate.common_inputs;
        let all = |side: fn(&Item) -> &Changes| items.iter().map(|item| side(item)).collect::<Vec<_>>();
        let together = self.compare(inputs, &all(|item| &item.no), &all(|item| &item.yes))?;
        let singles =
            items.iter().map(|item| self.compare(inputs, &[&item.no], &[&item.yes])).collect::<Option<_>>()?;
        self.ballot.joints.push(Joint { pair: None, together, singles });
        Some(())
    }

    /// Each of the two is taken alone with the other at NO, so that the difference is their interaction and nothing else.
    fn pair(&mut self, pair: [usize; 2]) -> Option<()> {
        let [first, second] = pair.map(|item| &self.slate.items[item]);
        let inputs: BTreeSet<usize> =
            [first, second].iter().flat_map(|item| self.slate.inputs_of(item)).copied().collect();
        let inputs: Vec<usize> = inputs.into_iter().collect();
        let mut against_no = |yes: [&Changes; 2]| self.compare(&inputs, &[&first.no, &second.no], &yes);
        let singles = vec![against_no([&second.no, &first.yes])?, against_no([&first.no, &second.yes])?];
        let together = against_no([&first.yes, &second.yes])?;
        self.ballot.joints.push(Joint { pair: Some(pair), together, singles });
        Some(())
    }

    fn warn_of_overlaps(&mut self, items: &[&Item]) {
        let targets = |item: &&Item| item.yes.targets().chain(item.no.targets()).filter(|it| !it.stacks()).collect();
        let targets: Vec<Vec<_>> = items.iter().map(targets).collect();
        for (later, item) in items.iter().enumerate() {
            for (earlier, key) in (0..later).filter_map(|earlier| {
                Some((items[earlier], targets[earlier].iter().find(|it| targets[later].contains(it))?))
            }) {
                let message = format!(
                    "`{}` and `{}` both set `{}`; in the slate as a whole the later one holds",
                    earlier.id,
                    item.id,
                    key.name()
                );
                self.findings.warn(item.place.problem(message));
            }
        }
    }
}
