//! A network is the form in which a searched strategy is kept: features of a position in, and a merit for each order out.
//!
//! It has one hidden layer, which is the sum of the features' rows with its negative entries cut off. Its arithmetic is
//! only that which IEEE 754 fixes to the bit, in a fixed order, so every platform finds and plays the same strategy.

mod descent;
mod softmax;
#[cfg(test)]
mod tests;
mod vector;

pub use descent::Descent;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};
pub use softmax::{Merits, halved, logistic, softmax};
pub use vector::Row;
use vector::Vector;

/// A feature is one thing that can be true of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(pub u32);

/// A head is one output, such as the merit of a move at a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub feature: Feature,
    pub value: f32,
}

/// A table has a row only for the keys that training has met, which are few of those that could occur.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    /// Each key has its row's place. The row at place 0 is all zeros, and stands for every key without one.
    places: Vec<u16>,
    rows: Vec<Row>,
}

impl Default for Table {
    fn default() -> Self {
        Self { places: Vec::new(), rows: vec![Row::ZERO] }
    }
}

impl Table {
    #[inline(always)]
    fn place(&self, key: u32) -> usize {
        self.places.get(key as usize).map_or(0, |&place| place.into())
    }

    /// Returns the new row's place, or 0 if the table is full.
    #[cold]
    fn add(&mut self, key: u32, row: Row) -> usize {
        let Ok(place) = u16::try_from(self.rows.len()) else { return 0 };
        self.places.resize(self.places.len().max(key as usize + 1), 0);
        self.places[key as usize] = place;
        self.rows.push(row);
        place.into()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.rows[..])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Network {
    features: Table,
    heads: Table,
}

/// Training keeps every weight finite.
impl Eq for Network {}

impl Network {
    /// Returns the hidden layer, and adds each head's output to `outputs`.
    pub fn evaluate(&self, inputs: &[Input], heads: &[Head], outputs: &mut [f32]) -> Row {
        self.evaluate_on(Level::new(), inputs, heads, outputs)
    }

    #[inline(always)]
    fn evaluate_on(&self, level: Level, inputs: &[Input], heads: &[Head], outputs: &mut [f32]) -> Row {
        dispatch!(level, simd => {
            let mut sum = Vector::load(simd, &Row::ZERO);
            for input in inputs {
                let row = &self.features.rows[self.features.place(input.feature.0)];
                sum = sum.plus(Vector::load(simd, row).times(input.value));
            }
            let hidden = sum.activated();
            for (output, head) in outputs.iter_mut().zip(heads) {
                *output += hidden.dot(Vector::load(simd, &self.heads.rows[self.heads.place(head.0)]));
            }
            hidden.to_row()
        })
    }

    /// Says whether training has ever weighed this head.
    #[inline(always)]
    pub fn knows(&self, head: Head) -> bool {
        self.heads.place(head.0) != 0
    }

    /// Returns a network whose outputs are this one's times a factor.
    pub fn softened(&self, factor: f32) -> Self {
        let mut softer = self.clone();
        softer.heads.rows.iter_mut().flat_map(|row| row.0.as_flattened_mut()).for_each(|weight| *weight *= factor);
        softer
    }

    pub fn bytes(&self) -> usize {
        self.features.bytes() + self.heads.bytes()
    }
}
