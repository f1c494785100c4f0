//! A matrix game has a payoff for each pair of choices. The row side wants it high, and the column side low.

/// Payoffs closer than this are a tie, which goes to the earlier choice.
const TIE: f64 = 1e-12;

/// Its payoffs are scores from 0 to 1, row by row.
#[derive(Clone, Copy)]
pub struct Matrix<'p> {
    pub payoffs: &'p [f64],
    pub columns: usize,
}

/// Neither side can gain by leaving an equilibrium.
#[derive(Debug, PartialEq)]
pub struct Equilibrium {
    pub value: f64,
    /// The rows' choices come first. Each has its probability, and those never made are left out.
    pub mixes: [Vec<(usize, f64)>; 2],
}

impl Equilibrium {
    fn pure(row: usize, column: usize, value: f64) -> Self {
        Self { value, mixes: [vec![(row, 1.0)], vec![(column, 1.0)]] }
    }
}

/// Returns the first choice with the highest merit, and that merit.
fn best(choices: usize, merit: impl Fn(usize) -> f64) -> (usize, f64) {
    let better =
        |best: (usize, f64), choice| Some((choice, merit(choice))).filter(|it| it.1 > best.1 + TIE).unwrap_or(best);
    (1..choices).fold((0, merit(0)), better)
}

impl Matrix<'_> {
    fn rows(self) -> usize {
        self.payoffs.len() / self.columns
    }

    fn at(self, row: usize, column: usize) -> f64 {
        self.payoffs[row * self.columns + column]
    }

    /// The row side chooses first, and the column side answers what it has seen.
    pub fn rows_first(self) -> Equilibrium {
        let answer = |row| best(self.columns, |column| -self.at(row, column)).0;
        let (row, value) = best(self.rows(), |row| self.at(row, answer(row)));
        Equilibrium::pure(row, answer(row), value)
    }

    pub fn columns_first(self) -> Equilibrium {
        let answer = |column| best(self.rows(), |row| self.at(row, column)).0;
        let (column, value) = best(self.columns, |column| -self.at(answer(column), column));
        Equilibrium::pure(answer(column), column, -value)
    }

    /// Both choose at once. Most such games in a battle have a saddle point, which needs no mixing.
    pub fn simultaneous(self) -> Equilibrium {
        let (floor, ceiling) = (self.rows_first(), self.columns_first());
        if ceiling.value - floor.value > TIE {
            return Tableau::of(self).solve();
        }
        Equilibrium::pure(floor.mixes[0][0].0, ceiling.mixes[1][0].0, floor.value)
    }
}

/// This is the simplex tableau of the column side's linear program, with 1 added to each payoff to make it positive.
///
/// A general solver takes hundreds of times as long on games this small, and a duel has them by the million.
struct Tableau {
    /// Each row has the columns, a slack for each row, and its bound. The objective is the last row.
    cells: Vec<Vec<f64>>,
    basis: Vec<usize>,
    columns: usize,
}

impl Tableau {
    fn of(matrix: Matrix<'_>) -> Self {
        let (rows, columns) = (matrix.rows(), matrix.columns);
        let mut cells = vec![vec![0.0; columns + rows + 1]; rows + 1];
        for (row, cells) in cells[..rows].iter_mut().enumerate() {
            (0..columns).for_each(|column| cells[column] = 1.0 + matrix.at(row, column));
            (cells[columns + row], cells[columns + rows]) = (1.0, 1.0);
        }
        cells[rows][..columns].fill(-1.0);
        Self { cells, basis: (columns..columns + rows).collect(), columns }
    }

    /// Bland's rule picks the pivots, so the many ties among a battle's orders cannot make it cycle.
    fn next_pivot(&self) -> Option<(usize, usize)> {
        let (rows, bound) = (self.basis.len(), self.columns + self.basis.len());
        let column = self.cells[rows][..bound].iter().position(|&cost| cost < -TIE)?;
        let ratio = |row: usize| self.cells[row][bound] / self.cells[row][column];
        let limiting = (0..rows).filter(|&row| self.cells[row][column] > TIE);
        let row = limiting.min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)).then(self.basis[a].cmp(&self.basis[b])))?;
        Some((row, column))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let scaled: Vec<f64> = self.cells[row].iter().map(|cell| cell / self.cells[row][column]).collect();
        for cells in &mut self.cells {
            let factor = cells[column];
            cells.iter_mut().zip(&scaled).for_each(|(cell, by)| *cell -= factor * by);
        }
        (self.cells[row], self.basis[row]) = (scaled, column);
    }

    fn solve(mut self) -> Equilibrium {
        while let Some((row, column)) = self.next_pivot() {
            self.pivot(row, column);
        }
        let (rows, bound) = (self.basis.len(), self.columns + self.basis.len());
        let of_rows = self.cells[rows][self.columns..bound].iter().copied().enumerate().collect();
        let in_basis = self.basis.iter().zip(&self.cells).filter(|&(&column, _)| column < self.columns);
        let of_columns = in_basis.map(|(&column, cells)| (column, cells[bound])).collect();
        Equilibrium { value: 1.0 / self.cells[rows][bound] - 1.0, mixes: [of_rows, of_columns].map(normalised) }
    }
}

fn normalised(mut weights: Vec<(usize, f64)>) -> Vec<(usize, f64)> {
    weights.retain(|&(_, weight)| weight > TIE);
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(choice, weight)| (choice, weight / total)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::battle::tests::arbitrary::check;

    #[test]
    fn whoever_shows_a_guess_first_loses_it_and_otherwise_both_mix() {
        let guess = Matrix { payoffs: &[1.0, 0.0, 0.0, 0.5], columns: 2 };
        assert_eq!([guess.rows_first().value, guess.columns_first().value], [0.0, 0.5]);
        assert!((guess.simultaneous().value - 1.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn no_choice_gains_against_an_equilibrium() {
        // Payoffs in quarters, some off by a hair, give the ties and near ties that battles do.
        let payoff =
            (0..5, 0..4).prop_map(|(quarters, hair)| f64::from(quarters) / 4.0 * (1.0 - f64::from(hair / 3) * 1e-7));
        let games = (1..8_usize, 1..8_usize).prop_flat_map(move |(rows, columns)| {
            (proptest::collection::vec(payoff.clone(), rows * columns), Just(columns))
        });
        check(2000, games, |(payoffs, columns)| {
            let game = Matrix { payoffs: &payoffs, columns };
            let Equilibrium { value, mixes: [of_rows, of_columns] } = game.simultaneous();
            for row in 0..game.rows() {
                prop_assert!(
                    of_columns.iter().map(|&(it, share)| share * game.at(row, it)).sum::<f64>() < value + 1e-7
                );
            }
            for column in 0..columns {
                prop_assert!(
                    of_rows.iter().map(|&(it, share)| share * game.at(it, column)).sum::<f64>() > value - 1e-7
                );
            }
            Ok(())
        });
    }
}
