//! A roll that the rules ask for falls on the battles' dice, or in a forecast by what is likely.

use super::*;
use crate::battle::{Dice as _, Likely};

/// A plain pick takes its choices from the start of this table.
pub(super) const COUNTING: [u8; 256] = {
    let (mut numbers, mut number) = ([0; 256], 0);
    while number < 256 {
        numbers[number] = number as u8;
        number += 1;
    }
    numbers
};

#[inline(always)]
pub(super) fn address(Roller { who, part, index }: Roller, purpose: Purpose) -> Roll {
    Roll { slot: who.0, part, purpose, index }
}

impl<S: Simd> Kernel<'_, S> {
    #[inline(always)]
    pub(super) fn chance(&self, lanes: Lanes<S>, roller: Roller, purpose: Purpose, chance: Chance) -> Lanes<S> {
        if chance == Chance::ALWAYS || !lanes.any() {
            lanes
        } else if self.is_forecast {
            lanes.only_if(Likely.chance(address(roller, purpose), chance))
        } else {
            self.dice.chance(lanes, address(roller, purpose), chance)
        }
    }

    #[inline(always)]
    pub(super) fn meter_roll(&self, lanes: Lanes<S>, roller: Roller, levels: &Column) -> Lanes<S> {
        if self.is_forecast {
            levels.above(lanes, Chance::EVEN_METER.into())
        } else {
            self.dice.meter(lanes, address(roller, Purpose::Gate), levels)
        }
    }

    /// Picks one of `0..choices`, evenly.
    #[inline(always)]
    pub(super) fn pick(&self, lanes: Lanes<S>, roller: Roller, purpose: Purpose, choices: u8) -> Groups<u8, S> {
        self.pick_from(lanes, roller, purpose, &COUNTING[..choices.into()])
    }

    #[inline(always)]
    pub(super) fn where_heads(&self, lanes: Lanes<S>, roller: Roller, purpose: Purpose) -> Lanes<S> {
        self.pick(lanes, roller, purpose, 2)
            .iter()
            .find(|&(picked, _)| picked == 0)
            .map_or(lanes.none(), |heads| heads.1)
    }

    #[inline(always)]
    pub(super) fn pick_from(&self, lanes: Lanes<S>, roller: Roller, purpose: Purpose, choices: &[u8]) -> Groups<u8, S> {
        let mut picks = Groups::new();
        self.group_by_pick(lanes, roller, purpose, choices, &mut picks);
        picks
    }

    /// Sorts lanes by what they pick, and equal neighbours share a group.
    /// One pass over the dice tells three groups from the rest.
    #[simd]
    pub(super) fn group_by_pick(
        &self,
        lanes: Lanes<S>,
        roller: Roller,
        purpose: Purpose,
        choices: &[u8],
        picks: &mut Groups<u8, S>,
    ) {
        let (roll, mut rest, mut dealt) = (address(roller, purpose), lanes, 0);
        if self.is_forecast && lanes.any() {
            picks.add(choices[Likely.pick(roll, choices.len() as u32) as usize], rest.take(lanes));
        }
        while rest.any() {
            if choices[dealt..].iter().all(|&choice| choice == choices[dealt]) {
                picks.add(choices[dealt], rest.take(lanes));
                break;
            }
            let (mut values, mut limits) = ([0; 3], [Chance::NEVER; 3]);
            for (number, run) in choices[dealt..].chunk_by(u8::eq).take(3).enumerate() {
                dealt += run.len();
                (values[number], limits[number]) = (run[0], Chance::of_picks(dealt, choices.len()));
            }
            for (value, under) in values.into_iter().zip(self.dice.under(rest, roll, limits)) {
                picks.add(value, rest.take(under));
            }
        }
    }
}
