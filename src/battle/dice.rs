//! Every roll of the dice has an address: seed, matchup, battle, action, slot, part and purpose.
//!
//! A battle has its own generator, seeded from a hash of the first three. In each action it gives one 64-bit word to
//! each slot, whatever happens. A roll is a multiply-add hash of that word, with multipliers fixed for its purpose. So
//! no roll shifts when another is skipped, and two rule sets can play the same battle with the same luck.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use strum::EnumCount;

use crate::matchup::{Chance, Id};
use crate::scenario::MAX_SLOTS;

/// The layout's number must rise with any change that gives an address another roll. Manifests record it.
pub const DICE_LAYOUT: u32 = 1;

/// New purposes go at the end, since a purpose's place picks its multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumCount, strum::VariantArray)]
pub enum Purpose {
    Command,
    Target,
    SpeedTie,
    /// A gate roll is indexed by the status.
    Gate,
    Hits,
    Accuracy,
    /// A crit roll is indexed by the hit.
    Crit,
    /// A secondary roll is indexed by the effect's place in its move, as are the next three.
    Secondary,
    WhichStatus,
    Duration,
    Charm,
    SelfHitDie,
    FloorDie,
    /// A residual die is indexed by the status.
    ResidualDie,
    Initiative,
    FirstOrders,
    GuardHolds,
    CalledMove,
    Rampage,
    Dragged,
    /// A strategy draws an order from its mix.
    Mix,
    TargetTie,
    /// An entry's clause rolls its odds.
    Trigger,
    /// An effect picks a stat or a type.
    WhichOne,
    Power,
    /// Two Pokémon of equal speed both answer an event.
    EventTie,
}

const INDEXES: usize = 16;

/// A `Roll` is a roll's address within its action. No address is used twice in one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub slot: u8,
    /// The part tells apart the halves of a combination, the targets of a spread move and the like.
    /// It is nearly always 0.
    pub part: u32,
    pub purpose: Purpose,
    pub index: u8,
}

impl Roll {
    #[inline(always)]
    pub fn multipliers(self) -> [u32; 2] {
        MULTIPLIERS[self.purpose as usize][usize::from(self.index) % INDEXES]
    }

    /// Returns what this address gives, from the low and high halves of its slot's word.
    #[inline(always)]
    pub fn face(self, mut low: u32, mut high: u32) -> u32 {
        if self.part != 0 {
            (low, high) = halves(mix((u64::from(high) << 32 | u64::from(low)) ^ mix(self.part.into())));
        }
        let [by_low, by_high] = self.multipliers();
        low.wrapping_mul(by_low).wrapping_add(high.wrapping_mul(by_high))
    }
}

#[inline(always)]
fn halves(word: u64) -> (u32, u32) {
    (word as u32, (word >> 32) as u32)
}

/// Each half of a combination, and a called move, has room for this many targets' rolls.
pub const PARTS_PER_MOVE: u32 = MAX_SLOTS as u32;

/// A roller says whose dice a roll comes from.
#[derive(Clone, Copy)]
pub struct Roller {
    pub who: Id,
    pub part: u32,
    pub index: u8,
}

impl Roller {
    #[inline(always)]
    pub fn of(who: Id) -> Self {
        Self { who, part: 0, index: 0 }
    }

    /// Returns the roller for what befalls a Pokémon outside any move. The parts below 128 belong to moves.
    pub fn apart(who: Id) -> Self {
        Self { who, part: 128 + u32::from(who.0), index: 0 }
    }

    /// Returns a roller of its own for something that comes about within this one's. Such parts have the top bit set.
    pub fn within(self, detail: u64) -> Self {
        Self { part: mix(detail << 32 | u64::from(self.part)) as u32 | 1 << 31, ..self }
    }

    #[inline(always)]
    pub fn at(self, index: u8) -> Self {
        Self { index, ..self }
    }
}

pub trait Dice {
    fn next_action(&mut self, slots: usize);

    fn chance(&mut self, roll: Roll, chance: Chance) -> bool;

    /// Picks one of `0..choices`, evenly.
    fn pick(&mut self, roll: Roll, choices: u32) -> u32;

    /// Picks a place in `shares`, in proportion to them.
    fn draw(&mut self, roll: Roll, shares: &[u32]) -> usize {
        let mut rest = self.pick(roll, shares.iter().sum());
        let is_drawn = |&share: &u32| rest.checked_sub(share).map(|less| rest = less).is_none();
        shares.iter().position(is_drawn).expect("the pick is less than the sum")
    }

    /// Returns the number behind a roll, for a referee to show.
    fn face(&self, _roll: Roll) -> Option<u32> {
        None
    }
}

impl<D: Dice + ?Sized> Dice for &mut D {
    #[inline(always)]
    fn next_action(&mut self, slots: usize) {
        (**self).next_action(slots);
    }

    #[inline(always)]
    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        (**self).chance(roll, chance)
    }

    #[inline(always)]
    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        (**self).pick(roll, choices)
    }

    fn draw(&mut self, roll: Roll, shares: &[u32]) -> usize {
        (**self).draw(roll, shares)
    }

    fn face(&self, roll: Roll) -> Option<u32> {
        (**self).face(roll)
    }
}

/// Applies SplitMix64's step and finaliser (Steele, Lea and Flood, 2014).
pub const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// Each purpose and index has one multiplier for each half of a slot's word.
/// The first is odd, which makes each roll exactly uniform.
const MULTIPLIERS: [[[u32; 2]; INDEXES]; Purpose::COUNT] = {
    let mut table = [[[0; 2]; INDEXES]; Purpose::COUNT];
    let mut entry = 0;
    while entry < INDEXES * Purpose::COUNT {
        let bits = mix(mix(entry as u64));
        table[entry / INDEXES][entry % INDEXES] = [bits as u32 | 1, (bits >> 32) as u32];
        entry += 1;
    }
    table
};

/// A stream is a run's seed and a matchup, hashed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream([u64; 2]);

impl Stream {
    pub fn new(seed: u64, matchup_key: u64) -> Self {
        let first = mix(mix(seed) ^ matchup_key);
        Self([first, mix(first ^ mix(matchup_key))])
    }

    #[inline(always)]
    pub fn generator(self, battle: u64) -> Pcg64Mcg {
        let number = mix(battle);
        let [high, low] = self.0.map(|half| mix(half ^ number));
        Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low))
    }

    #[inline(always)]
    pub fn dice(self, battle: u64) -> Seeded {
        Seeded { generator: self.generator(battle), low: [0; MAX_SLOTS], high: [0; MAX_SLOTS] }
    }
}

#[derive(Clone)]
pub struct Seeded {
    generator: Pcg64Mcg,
    /// The halves of each slot's word are kept apart so that a roll multiplies them where they lie.
    low: [u32; MAX_SLOTS],
    high: [u32; MAX_SLOTS],
}

impl Seeded {
    #[inline(always)]
    fn roll(&self, roll: Roll) -> u32 {
        let slot = usize::from(roll.slot) % MAX_SLOTS;
        roll.face(self.low[slot], self.high[slot])
    }
}

impl Dice for Seeded {
    #[inline(always)]
    fn next_action(&mut self, slots: usize) {
        for slot in 0..slots {
            (self.low[slot], self.high[slot]) = halves(self.generator.next_u64());
        }
    }

    #[inline(always)]
    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        chance.admits(self.roll(roll))
    }

    #[inline(always)]
    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        ((u64::from(self.roll(roll)) * u64::from(choices)) >> 32) as u32
    }

    fn face(&self, roll: Roll) -> Option<u32> {
        Some(self.roll(roll))
    }
}

/// On a forecast's dice every order hits, and nothing less likely than even happens.
pub struct Likely;

impl Dice for Likely {
    fn next_action(&mut self, _slots: usize) {}

    fn chance(&mut self, roll: Roll, chance: Chance) -> bool {
        match roll.purpose {
            Purpose::Accuracy => true,
            // A gate at even odds would keep the order from hitting.
            Purpose::Gate => chance > Chance::EVEN,
            _ => chance >= Chance::EVEN,
        }
    }

    fn pick(&mut self, roll: Roll, choices: u32) -> u32 {
        // The face below the top one hits without a crit.
        if roll.purpose == Purpose::Accuracy { choices.saturating_sub(2) } else { (choices - 1) / 2 }
    }
}
