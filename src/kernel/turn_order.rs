//! Priority, speed and tie-breaks decide who moves first.

use std::cmp::Ordering;

use super::*;
use crate::dex::Stat;
use crate::matchup::Slowing;
use crate::rules::TurnOrder;

/// Speeds group lanes by the speed that a Pokémon has in them.
type Speeds<S> = Groups<u64, S>;

impl<S: Simd> Kernel<'_, S> {
    /// Three passes serve both orders of turns.
    #[simd]
    pub(super) fn turn_sequence(&self, lanes: Lanes<S>) -> [(Lanes<S>, Id); 3] {
        let leads = self.first_leads(lanes);
        [(leads, Id(0)), (lanes, Id(1)), (lanes - leads, Id(0))]
    }

    /// Returns where the first Pokémon moves first.
    #[inline(always)]
    fn first_leads(&self, lanes: Lanes<S>) -> Lanes<S> {
        let [mut leads, level] = self.by_priority(lanes);
        let [faster, tied] = self.by_speed(level, Id(0));
        if self.rules.battle.order == TurnOrder::Initiative {
            leads |= tied & self.initiative.first_on_a_tie;
        } else if tied.any() {
            leads |= self.where_heads(tied, Roller::of(Id(0)), Purpose::SpeedTie);
        }
        leads | faster
    }

    /// Returns where the first Pokémon's order has the higher priority, and where the two have the same.
    #[inline(always)]
    fn by_priority(&self, lanes: Lanes<S>) -> [Lanes<S>; 2] {
        if !self.matchup.has_priorities {
            return [lanes.none(), lanes];
        }
        let mut found = [lanes.none(); 2];
        for (own, &ordered) in self.combatants[0].moves.iter().zip(&self.orders[0]).filter(|(_, ordered)| ordered.any())
        {
            for (other, &also_ordered) in self.combatants[1].moves.iter().zip(&self.orders[1]) {
                sort_into(&mut found, lanes & ordered & also_ordered, own.priority.cmp(&other.priority));
            }
        }
        found
    }

    /// Returns where a Pokémon is faster than its foe, and where the two are as fast.
    #[simd]
    pub(super) fn by_speed(&self, lanes: Lanes<S>, who: Id) -> [Lanes<S>; 2] {
        if self.rules.battle.order == TurnOrder::Initiative {
            let higher = self.initiative.higher;
            return [lanes & higher[who.index() % 2], lanes - higher[0] - higher[1]];
        }
        let (mut found, mut own, mut foes) = ([lanes.none(); 2], Speeds::new(), Speeds::new());
        self.group_by_speed(lanes, who, &mut own);
        self.group_by_speed(lanes, foe_of(who), &mut foes);
        for (own, lanes) in own.iter() {
            for (other, group) in foes.iter() {
                sort_into(&mut found, lanes & group, own.cmp(&other));
            }
        }
        found
    }

    #[inline(always)]
    fn group_by_speed(&self, lanes: Lanes<S>, who: Id, speeds: &mut Speeds<S>) {
        let mut paralyzed = self.side(who).has(lanes, Condition::Paralysis);
        self.group_by_stage(lanes - paralyzed, who, self.mechanics.healthy.slowing, speeds);
        for severity in &self.mechanics.severities {
            if paralyzed.any() {
                let lanes =
                    paralyzed.take(self.side(who).level(Condition::Paralysis).at_most(paralyzed, severity.levels.high));
                self.group_by_stage(lanes, who, severity.slowing, speeds);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn group_by_stage(&self, mut rest: Lanes<S>, who: Id, slowing: Slowing, speeds: &mut Speeds<S>) {
        let (side, base) = (self.side(who), self.combatant(who).profile.speed);
        if !side.ever_staged[Stat::Spe as usize] {
            return speeds.add(slowing.speed(base, 0), rest);
        }
        while let Some((stage, lanes)) = side.stages[Stat::Spe as usize].next_group(&mut rest) {
            speeds.add(slowing.speed(base, stage as i8), lanes);
        }
    }
}

#[inline(always)]
fn sort_into<S: Simd>([ahead, level]: &mut [Lanes<S>; 2], lanes: Lanes<S>, ordering: Ordering) {
    *ahead |= lanes.only_if(ordering.is_gt());
    *level |= lanes.only_if(ordering.is_eq());
}
