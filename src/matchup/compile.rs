//! Builds a matchup from a pairing.

use std::sync::Arc;

use super::move_compiler::MoveCompiler;
use super::player::{Memo, Player};
use super::tactics::{TacticsCompiler, push_move};
use super::{Choice, Combatant, Extent, Id, Ids, Matchup, Mechanics, OrderKind, Profile, Reach, Tactics};
use crate::dex::{Condition, MoveData};
use crate::files::names::stable_hash;
use crate::rules::*;
use crate::scenario::policy::{Fact, Play, Policy};
use crate::scenario::{Build, MoveChoice, Pairing};

struct Compiler<'a> {
    league: &'a League,
    pairing: &'a Pairing,
    /// By Pokémon.
    trainers: Vec<usize>,
    profiles: Vec<Profile>,
}

impl Matchup {
    pub fn compile(league: &Arc<League>, pairing: &Pairing) -> Self {
        let profiles: Vec<Profile> = pairing.builds().map(|build| Profile::new(build, league)).collect();
        let trainers = pairing
            .sides
            .iter()
            .enumerate()
            .flat_map(|(trainer, side)| side.team.iter().map(move |_| trainer))
            .collect();
        let reach = Reach::new(pairing, &profiles, &league.rules);
        let compiler = Compiler { league, pairing, trainers, profiles };
        let mut matchup = Self {
            league: league.clone(),
            mechanics: Mechanics::new(&league.rules),
            format: pairing.format,
            fighters: (0..).zip(pairing.builds()).map(|(id, build)| compiler.combatant(Id(id), build)).collect(),
            team_labels: pairing.team_labels(),
            trainers: pairing.sides.len() as u8,
            ordered_reach: Reach::default(),
            reach,
            extent: Extent::Teams,
            plans_rounds: false,
            has_priorities: true,
            recalls_moves: true,
            key: key(pairing),
        };
        matchup.derive_play();
        for id in matchup.ids() {
            compiler.give_orders(id, &mut matchup.fighters);
        }
        matchup.ordered_reach = Reach::of_orders(pairing, &matchup.fighters, &league.rules);
        for (id, fighter) in matchup.ids().zip(&mut matchup.fighters) {
            compiler.fill_tables(id, fighter, &matchup.ordered_reach);
        }
        let reacts =
            |fighter: &Combatant| matches!(fighter.tactics, Tactics::Listed(_)) || !fighter.reserves.is_empty();
        matchup.plans_rounds = league.rules.orders.timing == OrderTiming::Round && matchup.fighters.iter().any(reacts);
        matchup.has_priorities = matchup.fighters.iter().any(|fighter| {
            let is_switch = |choice: &Choice| choice.order.kind == OrderKind::Switch;
            fighter.moves.iter().any(|compiled| compiled.priority != 0) || fighter.choices().any(is_switch)
        });
        matchup.recalls_moves =
            matchup.mechanics.repeat_cost > 0 || matchup.asks(|fact| matches!(fact, Fact::LastMove(..)));
        matchup.extent = matchup.needed_extent();
        matchup
    }

    /// Turns the built-in player and the strongest attack into lists.
    fn derive_play(&mut self) {
        let memo = Memo::default();
        if self.fighters.len() > 2 {
            for id in self.ids() {
                self.fighters[id.index()].prospects = Player::new(self, id, &memo).prospects();
            }
        }
        for id in self.ids() {
            let (player, written) = (Player::new(self, id, &memo), &self.fighter(id).play);
            let derived = match written.policy {
                Policy::BuiltIn => player.play(),
                Policy::Strongest => player.strongest(),
                _ => continue,
            };
            let substitutions =
                if written.substitutions.is_empty() { derived.substitutions } else { written.substitutions.clone() };
            self.fighters[id.index()].play = Play { policy: derived.policy, substitutions };
        }
    }

    /// Whether it is clear of the rule values that only the rare mechanisms serve.
    pub fn has_common_rules(&self) -> bool {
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
        if self.fighters.len() > 2 {
            Extent::Teams
        } else if !self.plans_rounds
            && self.has_common_rules()
            && self.league.rules.chill.limit.is_none()
            && !self.asks_for_counts()
            && self.fighters.iter().all(is_common)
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
        MoveCompiler { league: self.league, profiles: &self.profiles, user, targets }
    }

    fn combatant(&self, id: Id, build: &Build) -> Combatant {
        let (trainer, profile, format) = (self.trainers[id.index()], &self.profiles[id.index()], self.pairing.format);
        let compiler = self.move_compiler(id);
        let listed_chill = build.moves.iter().position(|choice| *choice.data.name == *MoveData::CHILL);
        let unlisted_chill =
            self.league.dex.moves.get(MoveData::CHILL).filter(|_| listed_chill.is_none()).map(MoveChoice::plain);
        let mut moves = Vec::new();
        build.moves.iter().chain(&unlisted_chill).for_each(|choice| push_move(&mut moves, compiler.choice(choice)));
        Combatant {
            label: build.label.clone(),
            species: build.species_name.clone(),
            trainer: trainer as u8,
            team: format.team_of(trainer) as u8,
            party: self.ids_where(|other| other == trainer),
            allies: self.ids_where(|other| format.team_of(other) == format.team_of(trainer)),
            foes: self.ids_where(|other| format.team_of(other) != format.team_of(trainer)),
            profile: profile.clone(),
            start: build.start,
            immune: self.league.dex.chart.immunities(profile.types) | profile.perks(true).immune,
            moves,
            listed_moves: build.moves.len() as u8,
            chill: listed_chill.unwrap_or(build.moves.len()) as u8,
            self_hit: compiler.self_hit(),
            play: build.play.clone(),
            is_built_in: matches!(build.play.policy, Policy::BuiltIn | Policy::Strongest),
            tactics: Tactics::Random,
            reserves: Vec::new(),
            replacement: self.pairing.sides[trainer].replacement,
            prospects: Vec::new(),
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
        let moves = std::mem::take(&mut fighters[id.index()].moves);
        let mut compiler = TacticsCompiler { compiler: &self.move_compiler(id), fighters, moves };
        let play = &fighters[id.index()].play;
        let tactics = compiler.tactics(&play.policy);
        let numbered = (play.lines().len() + 1..).zip(&play.substitutions);
        let reserves = numbered.map(|(line, substitution)| compiler.reserve(substitution, line)).collect();
        let moves = compiler.moves;
        let fighter = &mut fighters[id.index()];
        (fighter.moves, fighter.tactics, fighter.reserves) = (moves, tactics, reserves);
    }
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
    let perks = fighter.profile.perks(true);
    let has_quiet_perks = perks.extra_waking == 0
        && perks.regeneration == 0
        && perks.backlash.is_none()
        && perks.daunts.is_zero()
        && perks.cures_once.is_empty()
        && !perks.stands_firm;
    has_quiet_perks && fighter.moves.iter().all(|compiled| compiled.is_plain)
}
