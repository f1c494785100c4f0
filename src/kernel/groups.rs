//! Groups sort lanes by a number that they have.

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::lanes::Lanes;

/// `Groups` pairs each value that occurs with the lanes that have it. None of the sets is empty.
pub struct Groups<T, S: Simd>(SmallVec<[(T, Lanes<S>); 8]>);

impl<T: Copy + PartialEq, S: Simd> Groups<T, S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    #[inline(always)]
    pub fn add(&mut self, value: T, lanes: Lanes<S>) {
        match self.0.iter_mut().find(|(known, _)| *known == value) {
            Some((_, group)) => *group |= lanes,
            None if lanes.any() => self.0.push((value, lanes)),
            None => {}
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (T, Lanes<S>)> {
        self.0.iter().copied()
    }

    /// Returns the groups as far as they lie in some lanes.
    #[inline(always)]
    pub fn within(&self, lanes: Lanes<S>) -> Within<'_, T, S> {
        Within { groups: self.0.iter(), lanes }
    }
}

/// This iterator is spelled out, since a `filter` may be left as a call, and would then be compiled without the vector
/// instructions.
pub struct Within<'g, T, S: Simd> {
    groups: std::slice::Iter<'g, (T, Lanes<S>)>,
    lanes: Lanes<S>,
}

impl<T: Copy, S: Simd> Iterator for Within<'_, T, S> {
    type Item = (T, Lanes<S>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        for &(value, group) in &mut self.groups {
            if (group & self.lanes).any() {
                return Some((value, group & self.lanes));
            }
        }
        None
    }
}
