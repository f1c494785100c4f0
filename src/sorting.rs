//! A stable sort for the short lists of reports and players, compiled once for all of them.
//!
//! The standard sort is compiled anew for each comparison, and some thirty copies would take a twentieth of a build.

use std::cmp::Ordering;

pub trait SortOnce<T> {
    /// Gives the same order as `sort_by`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Gives the same order as `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SortOnce<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, source) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, source);
        }
    }
}

/// Returns, for each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        // An item that stood before this place has been swapped away, so follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::battle::tests::arbitrary::check;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        check(300, proptest::collection::vec((0..5, 0..100), 0..40), |mut pairs| {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0);
            pairs.order_by_key(|pair| pair.0);
            prop_assert_eq!(pairs, expected);
            Ok(())
        });
    }
}
