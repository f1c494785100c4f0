//! A histogram has counts by value, which merge by addition.

/// Values from here on are rare, and kept in a sorted list.
const DENSE_VALUES: usize = 2048;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    dense: Vec<u64>,
    /// Merged counts go here too, since a roster pools thousands of histograms with few values each.
    sparse: Vec<(usize, u64)>,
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
        // A value is in only one of the two lists, and the dense one has the lower values.
        if value < DENSE_VALUES && self.sparse.first().is_none_or(|&(least, _)| value < least) {
            self.dense.resize(value + 1, 0);
            self.dense[value] = count;
        } else {
            self.add_sparse(value, count);
        }
    }

    fn add_sparse(&mut self, value: usize, count: u64) {
        match self.sparse.binary_search_by_key(&value, |entry| entry.0) {
            Ok(place) => self.sparse[place].1 += count,
            Err(place) => {
                if self.sparse.len() == self.sparse.capacity() {
                    self.sparse.reserve_exact(1 + self.sparse.len() / 4);
                }
                self.sparse.insert(place, (value, count));
            }
        }
    }

    /// Lists the values that occurred, in order, with their counts.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> + Clone {
        let dense = self.dense.iter().copied().enumerate();
        dense.chain(self.sparse.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub fn count(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    pub fn sum(&self) -> u128 {
        self.iter().map(|(value, count)| value as u128 * u128::from(count)).sum()
    }
}

impl super::Merge for Histogram {
    fn absorb(&mut self, other: &Self) {
        for (value, count) in other.iter() {
            match self.dense.get_mut(value) {
                Some(known) => *known += count,
                None => self.add_sparse(value, count),
            }
        }
    }
}

impl FromIterator<(usize, u64)> for Histogram {
    /// Makes a histogram that takes room only for the values that occur.
    fn from_iter<I: IntoIterator<Item = (usize, u64)>>(counts: I) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(value, count)| histogram.add_sparse(value, count));
        histogram
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Histogram {}
