//! A matchup can be compiled again with orders that were found elsewhere.

use std::sync::Arc;

use crate::matchup::{Id, Matchup};
use crate::network::Network;
use crate::rules::League;
use crate::scenario::policy::{Command, Order, Play, Policy};
use crate::scenario::{Build, MoveChoice, Pairing};

impl Matchup {
    /// Compiles the same Pokémon under another league's rules, keeping this matchup's policies as far as those rules
    /// allow.
    pub fn transplanted(&self, league: &Arc<League>, pairing: &Pairing) -> Self {
        let pairing = pairing.with_builds(|index, build| {
            let play = &self.fighters[index].play;
            let is_listed = matches!(play.policy, Policy::Listed(_));
            Build {
                play: if is_listed {
                    play.permitted_by(league, |order| renewed(order, build))
                } else {
                    build.play.clone()
                },
                ..build.clone()
            }
        });
        super::prepare_with(league, &self.shortlisted(&pairing), &self.networks())
    }

    /// Compiles the same matchup with one Pokémon played otherwise.
    pub fn with_play(&self, pairing: &Pairing, who: Id, play: Play) -> Self {
        let pairing = pairing.with_builds(|index, build| {
            let fighter = &self.fighters[index];
            let kept = if fighter.strategy().is_some() { &build.play } else { &fighter.play };
            Build { play: if index == who.index() { play.clone() } else { kept.clone() }, ..build.clone() }
        });
        super::prepare_with(&self.league, &self.shortlisted(&pairing), &self.networks())
    }

    /// Gives each set the shortlist that it has in this matchup.
    fn shortlisted(&self, pairing: &Pairing) -> Pairing {
        pairing.with_builds(|index, build| match &self.fighters[index].shortlist {
            Some(shortlist) => build.shortlisted(shortlist),
            None => build.clone(),
        })
    }

    /// Returns the network of each team that has one.
    pub fn networks(&self) -> Vec<Option<Arc<Network>>> {
        let of_team = |team: usize| {
            let mut members = self.fighters.iter().filter(|fighter| usize::from(fighter.team) == team);
            members.find_map(|fighter| Some(fighter.strategy()?.network.clone()))
        };
        (0..self.team_labels.len()).map(of_team).collect()
    }
}

/// Returns an order with its moves as another reading of the set has them.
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
