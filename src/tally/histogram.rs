//! A histogram has counts by value, which merge by addition.

use std::collections::BTreeMap;

/// Values from here on are rare, and kept in a map.
const DENSE_VALUES: usize = 2048;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    dense: Vec<u64>,
    sparse: BTreeMap<usize, u64>,
}

impl Histogram {
    #[inline(always)]
    pub fn record(&mut self, value: usize) {
        self.add(value, 1);
    }

    #[inline(always)]
    pub fn add(&mut self, value: usize, count: u64) {
        match self.dense.get_mut(value) {
            Some(known) => *known += count,
            None => self.add_beyond(value, count),
        }
    }

    #[cold]
    fn add_beyond(&mut self, value: usize, count: u64) {
        if value >= DENSE_VALUES {
            *self.sparse.entry(value).or_default() += count;
        } else {
            self.dense.resize(self.dense.len().max(value + 1), 0);
            self.dense[value] += count;
        }
    }

    /// Lists the values that occurred, in order, with their counts.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> + Clone {
        let dense = self.dense.iter().copied().enumerate();
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count))).filter(|&(_, count)| count > 0)
    }

    pub fn count(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    pub fn sum(&self) -> u128 {
        self.iter().map(|(value, count)| value as u128 * u128::from(count)).sum()
    }
}

impl super::Merge for Histogram {
    /// The highest value goes first, so that the room for all is made once.
    fn absorb(&mut self, other: &Self) {
        other.iter().rev().for_each(|(value, count)| self.add(value, count));
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Histogram {}
