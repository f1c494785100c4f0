//! `Spans` are a set of battle numbers.

use std::ops::Range;

/// The ranges are in order, with a gap between each and the next. They are stored as `[first, last]` pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "Vec<[u64; 2]>", try_from = "Vec<[u64; 2]>")]
pub struct Spans(Vec<Range<u64>>);

impl Spans {
    pub fn add(&mut self, battles: Range<u64>) {
        if battles.is_empty() {
            return;
        }
        let first = self.0.partition_point(|span| span.end < battles.start);
        let touching = first..self.0.partition_point(|span| span.start <= battles.end);
        let whole =
            self.0[touching.clone()].iter().fold(battles, |all, span| all.start.min(span.start)..all.end.max(span.end));
        self.0.splice(touching, [whole]);
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|span| span.end - span.start).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_first_battle(&self) -> bool {
        self.0.first().is_some_and(|span| span.start == 1)
    }

    /// Returns the highest number, or 0.
    pub fn last(&self) -> u64 {
        self.0.last().map_or(0, |span| span.end - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        other.iter().any(|span| self.missing(&span, &span).count() < span.end - span.start)
    }

    /// Returns the numbers that are in both ranges, and not here.
    pub fn missing(&self, stretch: &Range<u64>, share: &Range<u64>) -> Self {
        let (mut next, end) = (stretch.start.max(share.start), stretch.end.min(share.end));
        let mut gaps = Self::default();
        for span in &self.0 {
            gaps.add(next..span.start.min(end));
            next = next.max(span.end);
        }
        gaps.add(next..end);
        gaps
    }
}

impl crate::tally::Merge for Spans {
    fn absorb(&mut self, other: &Self) {
        other.iter().for_each(|span| self.add(span));
    }
}

impl From<Spans> for Vec<[u64; 2]> {
    fn from(spans: Spans) -> Self {
        spans.iter().map(|span| [span.start, span.end - 1]).collect()
    }
}

impl TryFrom<Vec<[u64; 2]>> for Spans {
    type Error = &'static str;

    fn try_from(pairs: Vec<[u64; 2]>) -> Result<Self, Self::Error> {
        let mut spans = Self::default();
        for [first, last] in pairs {
            if first <= spans.last() || last < first || last == u64::MAX {
                return Err("battle numbers are out of order");
            }
            spans.add(first..last + 1);
        }
        Ok(spans)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn spans_act_as_a_set_of_numbers(ranges in prop::collection::vec((1..40u64, 1..40u64), 1..8)) {
            let (asked, mut spans, mut set) = (ranges[0].0..ranges[0].1, Spans::default(), BTreeSet::new());
            for &(start, end) in &ranges[1..] {
                spans.add(start..end);
                set.extend(start..end);
            }
            prop_assert!(spans.iter().flatten().eq(set.iter().copied()));
            let missing = spans.missing(&asked, &(1..30));
            prop_assert!(missing.iter().flatten().eq(asked.clone().filter(|it| *it < 30 && !set.contains(it))));
            let mut other = Spans::default();
            other.add(asked.clone());
            prop_assert_eq!(spans.overlaps(&other), asked.clone().any(|it| set.contains(&it)));
            prop_assert_eq!(Spans::try_from(Vec::from(spans.clone())), Ok(spans));
        }
    }
}
