//! The compiler builds a matchup from a pairing.

use std::sync::Arc;

use super::move_compiler::MoveCompiler;
use super::policy::{PolicyCompiler, push_move};
use super::{
    Choice, Combatant, CompiledPolicy, DUEL_COUNTERS, Extent, Id, Ids, Kind, Matchup, Mechanics, MoveIndex, OrderKind,
    Profile, Reach, Seat, Strategy,
};
use crate::dex::{Condition, MoveData};
use crate::files::names::stable_hash;
use crate::rules::*;
use crate::scenario::policy::{Command, Fact, Play};
use crate::scenario::{Build, MoveChoice, Pairing};

struct Compiler<'a> {
    league: &'a League,
    pairing: &'a Pairing,
    /// Each Pokémon has an entry for its trainer.
    trainers: Vec<usize>,
    profiles: Vec<Profile>,
    reach: Reach,
}

/// A draft is a matchup whose moves are compiled and whose orders can still be set, which is what a player works on.
pub struct Draft<'a> {
    compiler: Compiler<'a>,
    matchup: Matchup,
}

impl<'a> Draft<'a> {
    pub fn new(league: &'a Arc<League>, pairing: &'a Pairing) -> Self {
        let sides = pairing.sides.iter().enumerate();
        let trainers: Vec<usize> = sides.flat_map(|(trainer, side)| side.team.iter().map(move |_| trainer)).collect();
        let seat = |id: u8| {
            let trainer = trainers[usize::from(id)];
            Seat { id: Id(id), slot: trainer as u8, team: pairing.format.team_of(trainer) as u8 }
        };
        let profiles: Vec<_> = (0..).zip(pairing.builds()).map(|(id, it)| Profile::new(it, seat(id), league)).collect();
        let reach = Reach::new(pairing, &profiles, league);
        let compiler = Compiler { league, pairing, trainers, profiles, reach: reach.clone() };
        let dex = &league.dex;
        let matchup = Matchup {
            league: league.clone(),
            mechanics: Mechanics::new(&league.rules),
            format: pairing.format,
            fighters: (0..).zip(pairing.builds()).map(|(id, build)| compiler.combatant(Id(id), build)).collect(),
            team_labels: pairing.team_labels(),
            teams: std::array::from_fn(|team| compiler.ids_where(|trainer| pairing.format.team_of(trainer) == team)),
            trainers: pairing.sides.len() as u8,
            ordered_reach: Reach::default(),
            granted: reach.granted.iter().filter_map(|name| dex.abilities.get(name.name()).cloned()).collect(),
            forms: reach.forms.iter().filter_map(|name| dex.species.get(name.name()).cloned()).collect(),
            reach,
            extent: Extent::Teams,
            commits_rounds: false,
            has_priorities: true,
            recalls_moves: true,
            key: key(pairing),
        };
        Self { compiler, matchup }
    }

    /// Returns the matchup so far. Its damage tables are still empty, and no Pokémon follows its policy yet.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    pub fn set_play(&mut self, who: Id, play: Play) {
        self.matchup.fighters[who.index()].play = play;
    }

    pub fn set_prospects(&mut self, who: Id, prospects: Vec<u16>) {
        self.matchup.fighters[who.index()].prospects = prospects;
    }

    /// Readies a Pokémon for any legal order from outside, in place of those that its policy can give.
    pub fn leave_open(&mut self, who: Id) {
        self.add_commands(who, &self.matchup.fighter(who).combinations(&self.matchup.league.rules));
        self.matchup.fighters[who.index()].is_open = true;
    }

    pub fn set_kind(&mut self, who: Id, kind: Kind) {
        self.matchup.fighters[who.index()].kind = kind;
    }

    /// Has a Pokémon follow a strategy, which may order these combinations too.
    pub fn set_strategy(&mut self, who: Id, strategy: Strategy, combinations: &[Command]) {
        self.add_commands(who, combinations);
        self.matchup.fighters[who.index()].policy = CompiledPolicy::Searched(strategy);
    }

    fn add_commands(&mut self, who: Id, commands: &[Command]) {
        self.compiler.with_policy_compiler(who, &mut self.matchup.fighters, |compiler| {
            commands.iter().for_each(|command| _ = compiler.move_index(command));
        });
    }

    /// Compiles the orders, and the tables of the moves that they lead to.
    pub fn finish(self) -> Matchup {
        let Self { compiler: compiler @ Compiler { league, pairing, .. }, mut matchup } = self;
        for id in matchup.ids() {
            compiler.give_orders(id, &mut matchup.fighters);
        }
        matchup.ids().zip(&mut matchup.fighters).for_each(|(id, fighter)| compiler.lend_moves(id, fighter));
        matchup.ordered_reach = Reach::of_orders(pairing, &matchup.fighters, league);
        for (id, fighter) in matchup.ids().zip(&mut matchup.fighters) {
            compiler.fill_tables(id, fighter, &matchup.ordered_reach);
            if fighter.strategy().is_some() {
                fighter.options = fighter.orderable_moves().map(|index| fighter.option(index)).collect();
            }
        }
        matchup.note_needs();
        matchup
    }
}

impl Matchup {
    /// Finds which parts of the engine the orders call for.
    fn note_needs(&mut self) {
        let reacts = |it: &Combatant| it.reacts() || !it.substitutions.is_empty();
        self.commits_rounds = self.league.rules.orders.timing == OrderTiming::Round && self.fighters.iter().any(reacts);
        self.has_priorities = self.fighters.iter().any(|fighter| {
            let is_switch = |choice: &Choice| choice.order.kind == OrderKind::Switch;
            fighter.moves.iter().any(|compiled| compiled.priority != 0) || fighter.choices().any(is_switch)
        });
        self.recalls_moves = self.mechanics.repeat_cost > 0 || self.asks(|fact| matches!(fact, Fact::LastMove(..)));
        self.extent = self.needed_extent();
    }

    /// Returns whether the matchup is clear of the rule values that only the rare mechanisms serve.
    fn has_common_rules(&self) -> bool {
        let (rules, reach) = (&self.league.rules, &self.reach);
        rules.damage_cap.is_none()
            && rules.energy.at_zero == AtZeroEnergy::Faint
            && rules.damage.formula == DamageFormula::Power
            && rules.flinch.lasts == FlinchLasts::Action
            && rules.flinch.twice_running
            && !rules.pp.enabled
            && !reach.has(Mechanism::D20)
            && !reach.has(Mechanism::ResidualDice)
    }

    fn needed_extent(&self) -> Extent {
        if self.fighters.len() > 2 || self.counters() > DUEL_COUNTERS {
            Extent::Teams
        } else if !self.commits_rounds
            && self.has_common_rules()
            && self.league.rules.chill.limit.is_none()
            && !self.asks_for_counts()
            && self.fighters.iter().all(is_common)
            && self.reach.live.iter().flatten().all(super::Live::is_folded)
            && !self.reach.breaks_immunities()
        {
            Extent::CommonDuel
        } else {
            Extent::Duel
        }
    }
}

impl Compiler<'_> {
    fn ids_where(&self, trainer_fits: impl Fn(usize) -> bool) -> Ids {
        (0..).zip(&self.trainers).filter(|&(_, &trainer)| trainer_fits(trainer)).map(|(id, _)| Id(id)).collect()
    }

    fn move_compiler(&self, user: Id) -> MoveCompiler<'_> {
        let own = self.trainers[user.index()];
        let targets = self.ids_where(|trainer| trainer != own || self.pairing.format.is_multiple());
        let targets = targets.iter().filter(|&target| target != user).collect();
        MoveCompiler { league: self.league, profiles: &self.profiles, reach: &self.reach, user, targets }
    }

    fn combatant(&self, id: Id, build: &Build) -> Combatant {
        let (trainer, profile, format) = (self.trainers[id.index()], &self.profiles[id.index()], self.pairing.format);
        let compiler = self.move_compiler(id);
        let listed_chill = build.moves.iter().position(|choice| *choice.data.name == *MoveData::CHILL);
        let unlisted_chill =
            self.league.dex.moves.get(MoveData::CHILL).filter(|_| listed_chill.is_none()).map(MoveChoice::plain);
        let earlier_pp =
            self.pairing.builds().take(id.index()).map(|it| pp_counters(it.moves.len(), &self.league.rules));
        let mut moves = Vec::new();
        build.moves.iter().chain(&unlisted_chill).for_each(|choice| push_move(&mut moves, compiler.choice(choice)));
        Combatant {
            label: build.label.clone(),
            species: build.species_name.clone(),
            kind: Kind::default(),
            trainer: trainer as u8,
            team: format.team_of(trainer) as u8,
            party: self.ids_where(|other| other == trainer),
            allies: self.ids_where(|other| format.team_of(other) == format.team_of(trainer)),
            foes: self.ids_where(|other| format.team_of(other) != format.team_of(trainer)),
            profile: profile.clone(),
            start: build.start,
            immune: self.league.dex.chart.immunities(profile.types) | profile.immunities(),
            reaches: self.profiles.iter().map(|subject| profile.hooks_for(subject.seat)).collect(),
            regeneration: self.reach.fixed_regeneration(id),
            moves,
            listed_moves: build.moves.len(),
            options: Vec::new(),
            empty_places: build.empty_places(),
            shortlist: build.shortlist.clone(),
            chill: MoveIndex::at(listed_chill.unwrap_or(build.moves.len())),
            first_pp_counter: self.profiles.len().pow(2) + earlier_pp.sum::<usize>(),
            is_open: false,
            borrows: self.reach.shares_moves || !self.reach.lent_flags().is_empty(),
            self_hit: compiler.self_hit(),
            play: build.play.clone(),
            is_built_in: build.play.policy.is_derived(),
            policy: CompiledPolicy::Random,
            substitutions: Vec::new(),
            replacement: self.pairing.sides[trainer].replacement,
            prospects: Vec::new(),
        }
    }

    /// Compiles the moves that a Pokémon can come to use without having them.
    fn lend_moves(&self, id: Id, fighter: &mut Combatant) {
        let (reach, compiler, lent) = (&self.reach, self.move_compiler(id), self.reach.lent_flags());
        for (owner, moves) in reach.moves.iter().enumerate() {
            let is_lent = |data: &MoveData| owner == id.index() || reach.shares_moves || !data.flags.is_disjoint(lent);
            for data in moves.iter().filter(|data| is_lent(data)) {
                if !fighter.moves.iter().any(|known| known.data.name == data.name && known.terms.factor.is_none()) {
                    push_move(
                        &mut fighter.moves,
                        compiler.borrowed(&MoveChoice::borrowed(data, fighter.profile.types, self.league)),
                    );
                }
            }
        }
    }

    fn fill_tables(&self, id: Id, fighter: &mut Combatant, reach: &Reach) {
        let (compiler, usable) = (self.move_compiler(id), fighter.usable_moves());
        let self_hit = (&mut fighter.self_hit, reach.can_suffer(id, Condition::Confusion));
        for (compiled, _) in fighter.moves.iter_mut().zip(usable).chain([self_hit]).filter(|&(_, is_usable)| is_usable)
        {
            compiler.fill_tables(compiled, reach);
        }
    }

    fn give_orders(&self, id: Id, fighters: &mut [Combatant]) {
        let (policy, substitutions) = self.with_policy_compiler(id, fighters, |compiler| {
            let Combatant { play, policy: given, .. } = &compiler.fighters[id.index()];
            let is_searched = matches!(given, CompiledPolicy::Searched(_));
            let policy = if is_searched { given.clone() } else { compiler.policy(&play.policy) };
            let numbered = (play.lines().len() + 1..).zip(&play.substitutions);
            (policy, numbered.map(|(line, substitution)| compiler.substitution(substitution, line)).collect())
        });
        (fighters[id.index()].policy, fighters[id.index()].substitutions) = (policy, substitutions);
    }

    /// Lends out a Pokémon's moves, since compiling an order can add to them.
    fn with_policy_compiler<T>(
        &self,
        id: Id,
        fighters: &mut [Combatant],
        work: impl FnOnce(&mut PolicyCompiler<'_>) -> T,
    ) -> T {
        let moves = std::mem::take(&mut fighters[id.index()].moves);
        let mut compiler = PolicyCompiler { compiler: &self.move_compiler(id), fighters, moves };
        let result = work(&mut compiler);
        fighters[id.index()].moves = compiler.moves;
        result
    }
}

/// Each listed move has a counter, and so has the Chill that may follow them.
pub(super) fn pp_counters(listed_moves: usize, rules: &Rules) -> usize {
    if rules.pp.enabled { listed_moves + 1 } else { 0 }
}

fn key(pairing: &Pairing) -> u64 {
    let mut bytes = Vec::new();
    for side in &pairing.sides {
        for build in &side.team {
            bytes.extend([build.label.id(), build.species_name.id()].map(u64::to_le_bytes).as_flattened());
        }
        bytes.push(0);
    }
    stable_hash(&bytes)
}

fn is_common(fighter: &Combatant) -> bool {
    fighter.strategy().is_none() && fighter.moves.iter().all(|compiled| compiled.is_plain)
}
