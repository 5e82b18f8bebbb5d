//! Work on whole rows: swaps, substitution and sizes.

use super::Triangle;
use super::transpose::MOST_LANES;
use crate::simd::{Lanes, kernel, prefetch};
use crate::view::Block;
use crate::{Real, View};

/// # Safety
///
/// The processor has `V`.
#[inline(always)]
pub unsafe fn swap_two_rows<T: Real, V: Lanes<Number = T>>(block: &mut Block<'_, T>, a: usize, b: usize) {
    assert!(a.max(b) < block.rows);
    for column in (0..block.columns).step_by(V::COUNT) {
        // SAFETY: both rows are inside, and are whole vectors.
        unsafe {
            let (a, b) = (block.start.add(a * block.stride + column), block.start.add(b * block.stride + column));
            let kept = V::load(a);
            V::load(b).store(a);
            kept.store(b);
        }
    }
}

kernel! {
    /// Swaps each row in turn with that of its pivot.
    pub fn swap_rows<T, V>(block: Block<'_, T>, pivots: &[usize]) {
        for (row, &pivot) in pivots.iter().enumerate() {
            let later = block.start.wrapping_add(pivots.get(row + 3).unwrap_or(&pivot) * block.stride);
            for column in (0..block.columns.min(32 * T::LINE)).step_by(T::LINE) {
                prefetch(later.wrapping_add(column));
            }
            // SAFETY: a kernel has its instructions.
            unsafe { swap_two_rows::<T, V>(&mut block, row, pivot) }
        }
    }
}

kernel! {
    /// `B = inv(triangle) B`, for up to a line's worth of rows.
    #[allow(clippy::needless_range_loop, reason = "these loops must unroll, with no closure")]
    pub fn substitute<T, V>(b: Block<'_, T>, factors: View<'_, T>, triangle: Triangle) {
        let rows = b.rows;
        assert!(rows <= T::LINE && factors.is_by_rows() && factors.shape() == (rows, rows));
        // SAFETY: only the first `rows` of either are touched, and B's are whole vectors.
        unsafe {
            let factor = |row: usize, column: usize| *factors.start.add(row * factors.row_stride + column);
            for column in (0..b.columns).step_by(V::COUNT) {
                let place = |row: usize| b.start.add(row * b.stride + column);
                if triangle == Triangle::Lower {
                    let mut solved = [V::splat(T::zero()); MOST_LANES];
                    for row in 0..T::LINE {
                        if row < rows {
                            solved[row] = V::load(place(row));
                            for earlier in 0..T::LINE {
                                if earlier < row {
                                    solved[row] = solved[row].sub_product(V::splat(factor(row, earlier)), solved[earlier]);
                                }
                            }
                            solved[row].store(place(row));
                        }
                    }
                } else {
                    for row in (0..rows).rev() {
                        let mut sum = V::load(place(row));
                        for later in (row + 1..rows).rev() {
                            sum = sum.sub_product(V::splat(factor(row, later)), V::load(place(later)));
                        }
                        sum.store(place(row));
                        std::slice::from_raw_parts_mut(place(row), V::COUNT).iter_mut().for_each(|number| *number /= factor(row, row));
                    }
                }
            }
        }
    }
}

kernel! {
    /// The largest size on or above the diagonal, in some rows of a matrix of which the first is `first_row`.
    /// NaN is left out.
    pub fn largest<T, V>(rows: View<'_, T>, first_row: usize) -> T {
        assert!(rows.columns.is_multiple_of(T::LINE));
        let mut largest = T::zero();
        // SAFETY: each vector is inside its row.
        unsafe {
            let mut vector = V::splat(T::zero());
            for row in 0..rows.rows {
                let (numbers, diagonal) = (rows.row(row), first_row + row);
                let (mut of_row, whole) = (V::splat(T::zero()), diagonal.next_multiple_of(V::COUNT));
                largest = numbers[diagonal..whole].iter().fold(largest, |largest, it| if it.abs() > largest { it.abs() } else { largest });
                for column in (whole..rows.columns).step_by(V::COUNT) {
                    of_row = V::load(numbers.as_ptr().add(column)).abs().max(of_row);
                }
                vector = of_row.max(vector);
            }
            largest.max(vector.largest())
        }
    }
}

kernel! {
    /// Copies `from`, which is by rows, in the precision of `to`.
    pub fn convert<T, V, S>(to: Block<'_, T>, from: View<'_, S>) {
        for row in 0..to.rows {
            for (to, from) in to.row(row).iter_mut().zip(from.row(row)) {
                *to = T::of(from.as_());
            }
        }
    }
}

/// What [`measure`] has found of some rows.
pub struct Sizes<T> {
    /// The largest number's size.
    pub largest: f64,
    /// The largest sum of sizes in a row.
    pub row_sum: f64,
    /// The sum of sizes in each column. It is not finite if any number there is not.
    pub column_sums: Vec<T>,
}

kernel! {
    /// Measures `rows`, which are whole lines.
    pub fn measure<T, V>(rows: View<'_, T>) -> Sizes<T> {
        assert!(rows.columns.is_multiple_of(T::LINE));
        let (mut sums, mut row_sum) = (vec![T::zero(); rows.columns], T::zero());
        // SAFETY: each vector is inside its row, and `sums` is as long.
        unsafe {
            let mut largest = V::splat(T::zero());
            for row in 0..rows.rows {
                let (numbers, mut sum, mut of_row) = (rows.row(row).as_ptr(), V::splat(T::zero()), V::splat(T::zero()));
                for column in (0..rows.columns).step_by(V::COUNT) {
                    let (size, total) = (V::load(numbers.add(column)).abs(), sums.as_mut_ptr().add(column));
                    V::load(total).add(size).store(total);
                    (sum, of_row) = (sum.add(size), size.max(of_row));
                }
                (row_sum, largest) = (row_sum.max(sum.sum()), of_row.max(largest));
            }
            Sizes { largest: largest.largest().as_(), row_sum: row_sum.as_(), column_sums: sums }
        }
    }
}
