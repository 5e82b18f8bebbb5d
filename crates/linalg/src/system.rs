//! A system that is made and solved in place, for one that fills the memory.

use crate::factor::{factor, flops};
use crate::kernels::Triangle;
use crate::matrix::Matrix;
use crate::triangular::solve_vector;
use crate::view::Block;
use crate::{Real, Result, Tuning};

/// `[A | b]`, with no second copy. Nothing is checked, since that would need one: this is for the Linpack
/// test, which makes its matrix again.
pub struct System<T> {
    /// b starts a line of its own.
    matrix: Matrix<T>,
    n: usize,
    tuning: Tuning,
}

impl<T: Real> System<T> {
    /// The memory that a system of this size takes.
    pub fn bytes(n: usize) -> f64 {
        n as f64 * (n as f64 + 3.0 * T::LINE as f64) * size_of::<T>() as f64
    }

    /// `fill` gets the number of a row, writes that row of A, and gives its b. Several threads call it.
    pub fn new(n: usize, tuning: &Tuning, fill: impl Fn(usize, &mut [T]) -> T + Sync) -> Result<Self> {
        let side = n.next_multiple_of(T::LINE);
        let fill = |first: usize, mut rows: Block<'_, T>| {
            for row in 0..rows.rows {
                rows.row(row)[side] = fill(first + row, &mut rows.row(row)[..n]);
            }
        };
        let (matrix, ()) = tuning.run(flops(n), |tuning| Matrix::build(tuning, (n, side + 1), &fill, &|(), ()| ()))?;
        Ok(Self { matrix, n, tuning: *tuning })
    }

    /// Gives x, and leaves the factors in place of the system.
    pub fn solve(&mut self) -> Vec<T> {
        let Self { matrix, n, tuning } = self;
        tuning.run(flops(*n), |tuning| {
            factor(tuning, matrix.block(), false);
            let _phase = tracing::info_span!("back substitution").entered();
            let mut x = Vec::from_iter(matrix.view().column_numbers(n.next_multiple_of(T::LINE)));
            solve_vector(tuning, matrix.view().split_columns(*n).0, Triangle::Upper, false, &mut x);
            x
        })
    }
}
