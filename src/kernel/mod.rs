//! The vector kernel plays 512 battles of one duel side by side, with the results of the general engine to the byte.
//!
//! It is the general engine's turn once more, over the closed list in `coverage`, with one change of grammar. Where the
//! general engine asks "if it is asleep", the kernel asks "where is it asleep", and goes on with that set of `Lanes`.
//! Where lanes differ in a number that a rule needs, they are split into groups that agree, so every rule is still
//! worked out on plain numbers, from the same tables and formulas, and told as the same `Event`s. Files and functions
//! are named as in `battle`.

mod action;
mod bit_planes;
mod cache_inputs;
mod chances;
mod column;
mod conditions;
mod counting;
mod coverage;
mod d20;
mod effects;
mod facts;
mod field;
mod gates;
mod generators;
mod groups;
mod guards;
mod health;
mod lanes;
mod moments;
mod observer;
mod orders;
mod parts;
mod perks;
mod rare_turn;
mod reactions;
mod recording;
mod residual;
mod rolls;
mod round;
mod rule_keys;
mod stages;
mod state;
mod strategies;
mod strike;
mod substitute;
#[cfg(test)]
mod tests;
mod turn;
mod turn_order;
mod volatiles;

use std::ops::Range;

use chances::address;
use column::Column;
pub use counting::Counter;
use coverage::BOTH;
pub use coverage::Coverage;
use fearless_simd::{ExtractToken, Level, Simd};
use fearless_simd_macros::simd;
use groups::Groups;
use lanes::{Lanes, WIDTH};
pub use observer::Observer;
pub use recording::Recording;
use rolls::Dice;
use state::{Side, State};

use crate::battle::{EndedBy, Event, Purpose, Roll, Roller, Stream};
use crate::dex::Condition;
use crate::matchup::{Chance, Combatant, Id, Matchup, Mechanics, Move, MoveIndex, Step};
use crate::rules::Rules;
use crate::tally::BattleRow;

/// A block is some battles of a matchup that the kernel covers.
pub struct Block<'m> {
    pub matchup: &'m Matchup,
    pub coverage: &'m Coverage,
    pub stream: Stream,
    pub battles: Range<u64>,
}

impl Block<'_> {
    /// Plays with the best instructions that the processor has.
    pub fn play<'o>(&'o self, observer: Observer<'o>) {
        self.play_on(Level::new(), observer)
    }

    /// Each instruction set costs a copy of the kernel to compile, so x86 gets three of its four.
    fn play_on<'o>(&'o self, level: Level, observer: Observer<'o>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = level.as_avx512() {
            Kernel::play(Lanes::all(avx512), self, observer)
        } else if let Some(avx2) = level.as_avx2() {
            Kernel::play(Lanes::all(avx2), self, observer)
        } else {
            Kernel::play(Lanes::all(level.as_sse2().expect("every x86-64 processor has SSE2")), self, observer)
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => Kernel::play(Lanes::all(simd), self, observer))
    }
}

struct Kernel<'m, S: Simd> {
    matchup: &'m Matchup,
    rules: &'m Rules,
    mechanics: &'m Mechanics,
    coverage: &'m Coverage,
    combatants: [&'m Combatant; 2],
    state: Box<State<S>>,
    /// New battles begin only with a round, so the action's place in its round is the same in every lane.
    place: u8,
    /// `live` has the lanes whose battle goes on, and `places` the place of each lane's battle among those asked for.
    live: Lanes<S>,
    places: [usize; WIDTH],
    /// Each battle has begun this many actions.
    actions: Column,
    /// Each move of each Pokémon has the lanes in which it is this action's order.
    orders: [Vec<Lanes<S>>; 2],
    round_orders: round::RoundOrders<S>,
    strategies: Option<Box<strategies::Strategies<'m>>>,
    /// While this is set, dice give what is likely, and the observer sees nothing.
    is_forecast: bool,
    memo: moments::Memo,
    /// This column has the health of the target or its substitute as a move is released, and once the move has struck,
    /// the health that it took. Drain, recoil and Counter read it.
    removed: Column,
    /// In these lanes the move that is being released meets a substitute.
    sheltered: Lanes<S>,
    /// So many calls have led to that move.
    depth: u8,
    /// This column has the damage of the move that has just struck.
    damage: Column,
    initiative: d20::Initiative<S>,
    dice: Box<Dice>,
    observer: Observer<'m>,
}

/// An attempt is a move on its way to its target.
#[derive(Clone, Copy)]
struct Attempt<'m> {
    user: Id,
    target: Id,
    compiled: &'m Move,
    index: MoveIndex,
    part: u32,
}

impl Attempt<'_> {
    #[inline(always)]
    fn roller(&self) -> Roller {
        Roller { part: self.part, ..Roller::of(self.user) }
    }

    /// Returns the Pokémon that one of the move's effects falls on.
    #[inline(always)]
    fn holder(&self, step: &Step) -> Id {
        if step.on_target { self.target } else { self.user }
    }
}

#[inline(always)]
fn foe_of(who: Id) -> Id {
    Id(who.0 ^ 1)
}

impl<'m, S: Simd> Kernel<'m, S> {
    fn new(
        none: Lanes<S>,
        &Block { matchup, coverage, stream, ref battles }: &Block<'m>,
        observer: Observer<'m>,
    ) -> Self {
        let combatants = BOTH.map(|who| matchup.fighter(who));
        Self {
            matchup,
            rules: &matchup.league.rules,
            mechanics: &matchup.mechanics,
            coverage,
            combatants,
            state: Box::new(State::empty(none)),
            place: 0,
            live: none,
            places: [0; WIDTH],
            actions: Column::ZERO,
            orders: combatants.map(|combatant| vec![none; combatant.moves.len()]),
            round_orders: round::RoundOrders::new(none),
            strategies: strategies::Strategies::new(matchup, battles.end - battles.start),
            is_forecast: false,
            memo: moments::Memo::default(),
            removed: Column::ZERO,
            sheltered: none,
            depth: 0,
            damage: Column::ZERO,
            initiative: d20::Initiative { higher: [none; 2], first_on_a_tie: none },
            dice: Dice::new(stream),
            observer,
        }
    }

    #[inline(always)]
    fn side(&self, who: Id) -> &Side<S> {
        &self.state.sides[who.index() % 2]
    }

    #[inline(always)]
    fn side_mut(&mut self, who: Id) -> &mut Side<S> {
        &mut self.state.sides[who.index() % 2]
    }

    #[inline(always)]
    fn volatiles(&self, who: Id) -> &volatiles::Volatiles<S> {
        &self.side(who).volatiles
    }

    #[inline(always)]
    fn volatiles_mut(&mut self, who: Id) -> &mut volatiles::Volatiles<S> {
        &mut self.side_mut(who).volatiles
    }

    #[inline(always)]
    fn combatant(&self, who: Id) -> &'m Combatant {
        self.combatants[who.index() % 2]
    }

    /// The only item that can go is a berry, which `eat_berry` looks after.
    #[inline(always)]
    fn perks(&self, who: Id) -> &'m perks::Perks {
        &self.coverage.perks[who.index() % 2]
    }

    #[inline(always)]
    fn move_of(&self, who: Id, index: MoveIndex) -> &'m Move {
        &self.combatant(who).moves[usize::from(index)]
    }

    #[inline(always)]
    fn attempt(&self, user: Id, index: MoveIndex) -> Attempt<'m> {
        Attempt { user, target: foe_of(user), compiled: self.move_of(user, index), index, part: 0 }
    }

    #[inline(always)]
    fn see(&mut self, lanes: Lanes<S>, event: Event) {
        if lanes.any() && !self.is_forecast {
            self.observer.see(lanes, event);
        }
    }
}
