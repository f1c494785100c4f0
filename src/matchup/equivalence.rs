//! A matchup without what no battle of it can reach, for telling whether two rule sets can differ in it.

use std::sync::Arc;

use super::{Combatant, Matchup};
use crate::dex::Condition;
use crate::rules::{League, Mechanisms};
use crate::scenario::policy::{Command, Line, Order, Play, Policy};
use crate::scenario::{Build, MoveChoice, Pairing};

pub struct EquivalenceKey {
    league: Arc<League>,
    fighters: Vec<Combatant>,
    mechanisms: Mechanisms,
}

impl EquivalenceKey {
    pub fn of(matchup: &Matchup) -> Self {
        let mut fighters = matchup.fighters.clone();
        for fighter in &mut fighters {
            let (usable, blank) = (fighter.usable_moves(), fighter.moves[usize::from(fighter.chill)].clone());
            fighter
                .moves
                .iter_mut()
                .zip(usable)
                .filter(|(_, is_usable)| !is_usable)
                .for_each(|(unused, _)| *unused = blank.clone());
            (fighter.play, fighter.is_built_in) = (Play::default(), false);
        }
        let reach = &matchup.ordered_reach;
        for (who, fighter) in matchup.ids().zip(&mut fighters) {
            if !reach.can_suffer(who, Condition::Confusion) {
                fighter.self_hit = fighter.moves[usize::from(fighter.chill)].clone();
            }
        }
        Self { league: matchup.league.clone(), fighters, mechanisms: reach.all }
    }

    /// True only if every battle is the same under both. False may merely mean that this cannot be shown.
    pub fn plays_like(&self, other: &Self) -> bool {
        let (mine, theirs, mechanisms) = (&self.league.set, &other.league.set, self.mechanisms.and(other.mechanisms));
        let is_unread =
            |id: crate::rules::KeyId| id.key().compiled || id.key().needs.is_some_and(|need| !mechanisms.meets(need));
        mine.differences(theirs).all(is_unread) && self.fighters == other.fighters
    }
}

impl Matchup {
    /// Whether a derived or searched policy is another in `other`. What the user wrote is the user's own choice.
    pub fn differs_in_policy(&self, other: &Self) -> bool {
        let words = |fighter: &Combatant| {
            let lines = fighter.play.lines().iter().map(Line::to_string);
            lines.chain(fighter.play.substitutions.iter().map(ToString::to_string)).collect::<Vec<_>>()
        };
        self.fighters
            .iter()
            .zip(&other.fighters)
            .any(|(mine, theirs)| mine.play != theirs.play && words(mine) != words(theirs))
    }

    /// The same Pokémon under another league's rules, keeping this matchup's policies as far as those rules allow.
    pub fn transplanted(&self, league: &Arc<League>, pairing: &Pairing) -> Self {
        let pairing = pairing.with_builds(|index, build| {
            let play = &self.fighters[index].play;
            let is_listed = matches!(play.policy, Policy::Listed(_));
            Build {
                play: if is_listed {
                    play.permitted_by(&league.rules, |order| renewed(order, build))
                } else {
                    build.play.clone()
                },
                ..build.clone()
            }
        });
        Self::compile(league, &pairing)
    }

    /// The same matchup with one Pokémon played otherwise.
    pub fn with_play(&self, pairing: &Pairing, who: super::Id, play: Play) -> Self {
        let play_of = |index: usize| if index == who.index() { &play } else { &self.fighters[index].play };
        let pairing = pairing.with_builds(|index, build| Build { play: play_of(index).clone(), ..build.clone() });
        Self::compile(&self.league, &pairing)
    }
}

/// An order with its moves as another reading of the set has them.
fn renewed(order: &Order, build: &Build) -> Order {
    let renew =
        |choice: &MoveChoice| build.moves.iter().find(|own| own.label == choice.label).unwrap_or(choice).clone();
    let command = match &order.command {
        Command::Move(choice) => Command::Move(renew(choice)),
        Command::Combination(parts, kind) => Command::Combination(Box::new(parts.each_ref().map(renew)), *kind),
        switch => switch.clone(),
    };
    Order { command, target: order.target.clone() }
}
