//! A scout finds the few moves of a whole movepool that matter against one foe, by racing them all on shared dice.
//!
//! Each side follows a plan of a few lines. In turn, each tries every move as one more line, and keeps the best. The moves
//! that do well against the foe's plan so far make up its shortlist, and the search proper then learns how to use them.

use std::sync::Arc;

use super::Overseer;
use super::arena::{Arena, Reserves, with_arena};
use crate::battle::Stream;
use crate::dex::Condition;
use crate::matchup::{Combatant, Id, Matchup, Move, MoveIndex, Order};
use crate::scenario::Shortlist;
use crate::scenario::policy::{Band, Fact, Gauge, Subject};
use crate::sorting::SortOnce;
use crate::trainer::searched::{Answer, Asking, Coach};

const SEED: u64 = u64::from_be_bytes(*b"scouting");
/// In each heat the lines that are left play so many more battles, and so many of them go on.
const HEATS: [(u64, usize); 3] = [(3, 36), (5, 14), (12, 8)];
/// Each pass after the first adds this many moves to the shortlist, if they gain anything.
const PICKS: [usize; 2] = [3, 3];
/// A line that gains less than this in a battle would only give the search more to learn.
const LEAST_GAIN: f32 = 0.015;
const SPARE_ATTACKS: usize = 3;
/// The moves that have gained, and after them spare attacks, make up a list of this length.
const USUAL_LENGTH: usize = 9;
/// Some moves pay only in a long battle or a guessing game, which no plan of a few lines plays. So a shortlist also has
/// the best move that heals, the best that wears the foe down, and the best that puts it to sleep.
const STAPLES: [fn(&Move) -> bool; 3] = [
    Move::is_recovery,
    |it| !it.sole_condition().is_disjoint(Condition::Toxic | Condition::Burn | Condition::LeechSeed),
    |it| it.sole_condition().contains(Condition::Sleep),
];
const STAPLE_HEATS: [(u64, usize); 1] = [(8, usize::MAX)];
/// Of the attacks that only deal damage, the best so many of the first pass are tried again.
const PLAIN_ATTACKS: usize = 5;
/// A battle that lasts longer is judged as it stands.
const MOST_ACTIONS: u16 = 40;

/// A cue says when a line fires, if its move would work and can be paid for. A plan has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cue {
    KnocksOut,
    FirstTurn,
    FirstTwoTurns,
    Hurt,
    EveryOtherTurn,
    Always,
    FoeIsHealthy,
    Otherwise,
}

#[derive(Clone, Copy, PartialEq)]
struct Line {
    index: MoveIndex,
    cue: Cue,
}

pub struct Report {
    pub shortlists: [Shortlist; 2],
    /// This is a hash of how all the battles went.
    pub print: u64,
}

struct Scout<'m> {
    matchup: &'m Matchup,
    plans: [Vec<Line>; 2],
    /// Each side has given this many orders in the battle.
    turns: [u8; 2],
    print: u64,
}

/// Scouts a duel whose every order comes from a coach, or returns `None` if the overseer stops it.
pub fn scout(matchup: &Matchup, overseer: Overseer<'_>) -> Option<Report> {
    let mut scout = Scout { matchup, plans: Default::default(), turns: [0; 2], print: 0 };
    with_arena(matchup, |arena| {
        let attacks = [0, 1].map(|side| scout.rank_attacks(arena, side));
        let mut picks = [0, 1].map(|side| Vec::from_iter(attacks[side].first().copied()));
        (0..2).for_each(|side| picks[side].iter().for_each(|&it| scout.adopt(side, Line::otherwise(it))));
        for (pass, most) in (1..).zip(PICKS) {
            for side in 0..2 {
                let (lines, battles) = scout.improve(arena, side, &attacks[side], pass);
                let length = picks[side].len() + most;
                for Line { index, .. } in lines {
                    if picks[side].len() < length && !picks[side].iter().any(|&it| scout.are_alike(side, [it, index])) {
                        picks[side].push(index);
                    }
                }
                (overseer.0)(battles).then_some(())?;
            }
        }
        let staples = [0, 1].map(|side| STAPLES.map(|is_of_kind| scout.best_of_kind(arena, side, is_of_kind)));
        let shortlist = |side: usize| scout.shortlist(side, &picks[side], &staples[side], &attacks[side]);
        Some(Report { shortlists: [0, 1].map(shortlist), print: scout.print })
    })
}

impl Line {
    fn otherwise(index: MoveIndex) -> Self {
        Self { index, cue: Cue::Otherwise }
    }
}

fn only_deals_damage(compiled: &Move) -> bool {
    compiled.is_attack
        && compiled.data.modifiers.is_empty()
        && !compiled.data.has_inherent_effect()
        && compiled.data.secondary_chance() < Some(50)
}

impl<'m> Scout<'m> {
    fn fighter(&self, side: usize) -> &'m Combatant {
        &self.matchup.fighters[side]
    }

    /// Two status moves with the same effects would take two places for one idea.
    fn are_alike(&self, side: usize, pair: [MoveIndex; 2]) -> bool {
        let [one, other] = pair.map(|index| &self.fighter(side).moves[usize::from(index)]);
        one.index == other.index || (!one.is_attack && !other.is_attack && one.data.effects == other.data.effects)
    }

    fn listed(&self, side: usize) -> impl Iterator<Item = (MoveIndex, &'m Move)> + use<'m> {
        let me = self.fighter(side);
        me.moves[..me.listed_moves].iter().enumerate().map(|(place, compiled)| (MoveIndex::at(place), compiled))
    }

    /// Ranks a side's attacks by how they fare against a foe that does nothing.
    fn rank_attacks(&mut self, arena: &mut dyn Arena, side: usize) -> Vec<MoveIndex> {
        let lines = self.listed(side).filter(|(_, it)| it.is_attack).map(|(index, _)| Line::otherwise(index));
        self.race(arena, side, lines.collect(), 0, &[(2, 16), (6, usize::MAX)]).0.iter().map(|it| it.0.index).collect()
    }

    /// Adopts the line that gains most. Returns all that gain, the best first, and the battles that this took.
    fn improve(&mut self, arena: &mut dyn Arena, side: usize, attacks: &[MoveIndex], pass: u64) -> (Vec<Line>, u64) {
        let (ranked, battles) = self.race(arena, side, self.candidates(side, attacks), pass, &HEATS);
        let played: u64 = HEATS.iter().map(|heat| heat.0).sum();
        let as_it_is: f32 = (0..played).map(|number| self.play(arena, side, [pass, number])).sum();
        let gaining: Vec<Line> =
            ranked.iter().filter(|it| it.1 > as_it_is + LEAST_GAIN * played as f32).map(|it| it.0).collect();
        gaining.first().into_iter().for_each(|&best| self.adopt(side, best));
        (gaining, battles)
    }

    fn best_of_kind(&mut self, arena: &mut dyn Arena, side: usize, is_of_kind: fn(&Move) -> bool) -> Option<MoveIndex> {
        let line =
            |(index, it): (_, &Move)| Line { index, cue: if it.is_recovery() { Cue::Hurt } else { Cue::Always } };
        let lines: Vec<Line> = self.listed(side).filter(|(_, it)| is_of_kind(it)).map(line).collect();
        let heats = if lines.len() > 1 { &STAPLE_HEATS[..] } else { &[] };
        self.race(arena, side, lines, 0, heats).0.first().map(|(line, _)| line.index)
    }

    fn candidates(&self, side: usize, attacks: &[MoveIndex]) -> Vec<Line> {
        use Cue::*;
        let is_plain = |index: &&MoveIndex| only_deals_damage(&self.fighter(side).moves[usize::from(**index)]);
        let best_plain: Vec<_> = attacks.iter().filter(is_plain).take(PLAIN_ATTACKS).collect();
        let lines = self.listed(side).flat_map(|(index, compiled)| {
            let cues: &[Cue] = match (only_deals_damage(compiled), compiled.is_attack) {
                (true, _) if best_plain.contains(&&index) => &[KnocksOut, EveryOtherTurn, Otherwise],
                (true, _) => &[],
                (false, true) => &[KnocksOut, FirstTurn, Hurt, FoeIsHealthy, Otherwise],
                (false, false) => &[FirstTurn, FirstTwoTurns, Hurt, EveryOtherTurn, Always],
            };
            cues.iter().map(move |&cue| Line { index, cue })
        });
        lines.filter(|line| !self.plans[side].contains(line)).collect()
    }

    /// Of two lines with one cue, the newer comes first.
    fn adopt(&mut self, side: usize, line: Line) {
        let plan = &mut self.plans[side];
        plan.insert(plan.partition_point(|it| it.cue < line.cue), line);
    }

    /// Returns the lines that last through the heats, the best first and each with its total worth, and the battles.
    fn race(
        &mut self,
        arena: &mut dyn Arena,
        side: usize,
        lines: Vec<Line>,
        pass: u64,
        heats: &[(u64, usize)],
    ) -> (Vec<(Line, f32)>, u64) {
        let mut ranked: Vec<(Line, f32)> = lines.into_iter().map(|line| (line, 0.0)).collect();
        let (plan, mut first, mut battles) = (self.plans[side].clone(), 0, 0);
        for &(more, kept) in heats {
            for (line, total) in &mut ranked {
                self.adopt(side, *line);
                *total += (first..first + more).map(|number| self.play(arena, side, [pass, number])).sum::<f32>();
                self.plans[side].clone_from(&plan);
            }
            (first, battles) = (first + more, battles + more * ranked.len() as u64);
            ranked.order_by(|a, b| b.1.total_cmp(&a.1));
            // One move's cues often fire alike, and would crowd out other moves.
            ranked.dedup_by(|a, b| a.0.index == b.0.index && a.1 == b.1);
            ranked.truncate(kept);
        }
        (ranked, battles)
    }

    /// Returns a battle's worth to a side. The lead in health and energy tells lines apart where the winner is settled.
    fn play(&mut self, arena: &mut dyn Arena, side: usize, [pass, number]: [u64; 2]) -> f32 {
        arena.begin(Stream::new(SEED, pass).dice(number), &mut Reserves::default);
        self.turns = [0; 2];
        let mut verdict = None;
        while verdict.is_none() && arena.actions() < MOST_ACTIONS {
            verdict = arena.play_stretch(self);
        }
        let (own, other) = (arena.reserves()[side], arena.reserves()[1 - side]);
        let lead = verdict.map_or(0.0, |verdict| verdict.score(side, 2) - 0.5);
        let worth = lead * (1.0 - 0.01 * f32::from(arena.actions()))
            + 0.5 * (own.health - other.health)
            + 0.1 * (own.energy - other.energy);
        self.print = (self.print ^ u64::from(worth.to_bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        worth
    }

    /// The plan's moves come first, and plain attacks fill what room is left.
    fn shortlist(
        &self,
        side: usize,
        picks: &[MoveIndex],
        staples: &[Option<MoveIndex>],
        attacks: &[MoveIndex],
    ) -> Shortlist {
        let moves = &self.fighter(side).moves;
        let label = |index: &MoveIndex| -> &Arc<str> { &moves[usize::from(*index)].label };
        let is_plain = |index: &&MoveIndex| only_deals_damage(&moves[usize::from(**index)]);
        let mut shortlist = Shortlist::default();
        let planned = self.plans[side].iter().map(|line| &line.index);
        let plain = attacks.iter().filter(is_plain);
        shortlist.fill(planned.chain(plain.clone().take(1)).chain(picks).map(label), USUAL_LENGTH);
        shortlist.fill(staples.iter().flatten().map(label), Shortlist::FIRST_LENGTH);
        shortlist.fill(plain.take(SPARE_ATTACKS).map(label), USUAL_LENGTH);
        shortlist
    }

    fn is_cued(&self, cue: Cue, order: Order, asking: &Asking<'_>) -> bool {
        let (side, meets) = (asking.user.index(), |fact: Fact| (asking.meets)(order, &fact.is_so()));
        let full = |side: usize| self.fighter(side).profile.full_health;
        let is_time = match cue {
            Cue::KnocksOut => meets(Fact::KnocksOut),
            Cue::FirstTurn => self.turns[side] < 1,
            Cue::FirstTwoTurns => self.turns[side] < 2,
            Cue::Hurt => meets(Fact::Gauge(Subject::Me, Gauge::Health, Band::under(full(side) / 2))),
            Cue::EveryOtherTurn => self.turns[side] % 2 == 1,
            Cue::FoeIsHealthy => meets(Fact::Gauge(Subject::Foe, Gauge::Health, Band::over(full(1 - side) / 3))),
            Cue::Always | Cue::Otherwise => true,
        };
        is_time && meets(Fact::Works) && meets(Fact::Affordable)
    }
}

impl Coach for Scout<'_> {
    fn answer(&mut self, asking: &Asking<'_>) -> Option<Answer> {
        let (side, foe) = (asking.user.index(), Id(asking.user.0 ^ 1));
        let fires = |line: &&Line| self.is_cued(line.cue, Order::of_move(line.index, foe), asking);
        let index = self.plans[side].iter().find(fires).map_or(self.fighter(side).chill, |line| line.index);
        self.turns[side] = self.turns[side].saturating_add(1);
        Some(Answer::Order(Order::of_move(index, foe)))
    }
}
