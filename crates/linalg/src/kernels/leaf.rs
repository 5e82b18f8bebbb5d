//! LU of a panel that is one cache line wide.
//!
//! The panel is transposed into a buffer, so that a column is contiguous. Each column then takes one
//! pass, in Crout's order: it scales the column before, takes off all earlier columns, and finds the pivot.
//! A finished row moves to `top` and leaves zeros behind, so no pass needs a mask.

use super::rows::swap_two_rows;
use super::transpose::{MOST_LANES, move_square};
use crate::Real;
use crate::simd::{Lanes, kernel, prefetch};
use crate::view::Block;

kernel! {
    /// Factors the line of `panel` that starts at `first_column`, with a pivot for each of `pivots`.
    /// Whole rows of `panel` are swapped. `buffer` needs a line for each row and for 3 lines' worth more.
    pub fn factor_leaf<T, V>(panel: Block<'_, T>, first_column: usize, pivots: &mut [usize], buffer: &mut [T]) {
        let (rows, count) = (panel.rows, pivots.len());
        let stride = (rows.div_ceil(T::LINE) | 1) * T::LINE;
        assert!(first_column + T::LINE <= panel.columns && count <= rows.min(T::LINE) && buffer.len() >= T::LINE * stride);
        let (leaf, columns) = (panel.start.wrapping_add(first_column), buffer.as_mut_ptr());
        let mut state = State { columns, stride, rows, top: [[T::zero(); MOST_LANES]; MOST_LANES], scale: T::one() };
        // SAFETY: the leaf has a line in each row, and the buffer has `stride` numbers for each of its columns.
        unsafe {
            for row in (0..rows).step_by(V::COUNT) {
                for ahead in 0..V::COUNT {
                    prefetch(leaf.wrapping_add((row + 32 + ahead) * panel.stride));
                }
                for column in (0..T::LINE).step_by(V::COUNT) {
                    let from = (leaf.add(row * panel.stride + column).cast_const(), panel.stride, rows - row);
                    move_square::<T, V>(from, (columns.add(column * stride + row), stride, V::COUNT));
                }
            }
            macro_rules! each_column {
                ($($column:literal)*) => {$(
                    if $column < T::LINE && $column < count {
                        pivots[$column] = state.factor_column::<V, $column>();
                    }
                )*};
            }
            each_column!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            for (row, &pivot) in pivots.iter().enumerate() {
                swap_two_rows::<T, V>(&mut panel, row, pivot);
            }
            for row in (count - count % V::COUNT..rows).step_by(V::COUNT) {
                let last = columns.add((count - 1) * stride + row);
                V::load(last).mul(V::splat(state.scale)).store(last);
                for column in (0..T::LINE).step_by(V::COUNT) {
                    let to = (leaf.add(row * panel.stride + column), panel.stride, rows - row);
                    move_square::<T, V>((columns.add(column * stride + row).cast_const(), stride, V::COUNT), to);
                }
            }
            for (row, numbers) in state.top.iter().enumerate().take(count) {
                leaf.add(row * panel.stride).copy_from_nonoverlapping(numbers.as_ptr(), T::LINE);
            }
        }
    }
}

struct State<T> {
    columns: *mut T,
    stride: usize,
    rows: usize,
    top: [[T; MOST_LANES]; MOST_LANES],
    /// What the latest column is yet to be multiplied by.
    scale: T,
}

impl<T: Real> State<T> {
    /// Gives the row of the pivot: the first of the largest, as in LAPACK.
    ///
    /// # Safety
    ///
    /// The processor has `V`, the buffer is as [`factor_leaf`] makes it, and row `J` is in it.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "these loops must unroll, with no closure")]
    unsafe fn factor_column<V: Lanes<Number = T>, const J: usize>(&mut self) -> usize {
        let Self { columns, stride, rows, .. } = *self;
        // SAFETY: columns are read up to the vector of the last row, which the buffer has. The pivot's
        // row is one whose number was above zero, or else `J`.
        unsafe {
            let mut upper = [V::splat(T::zero()); J];
            for row in 0..J {
                upper[row] = V::splat(self.top[row][J]);
            }
            // Rows count downwards from zero, so that the largest is the first.
            let mut lanes = [T::zero(); MOST_LANES];
            for lane in 0..MOST_LANES {
                lanes[lane] = T::of(-(lane as f64));
            }
            let (mut here, step) = (V::load(lanes.as_ptr()), V::splat(T::of(-(V::COUNT as f64))));
            let (mut best, mut best_row) = (V::splat(T::zero()), V::splat(T::of(-(J as f64))));
            for row in (0..rows).step_by(V::COUNT) {
                let mut number = V::load(columns.add(J * stride + row));
                for column in 0..J {
                    let mut lower = V::load(columns.add(column * stride + row));
                    if column + 1 == J {
                        lower = lower.mul(V::splat(self.scale));
                        lower.store(columns.add(column * stride + row));
                    }
                    number = number.sub_product(lower, upper[column]);
                }
                number.store(columns.add(J * stride + row));
                best_row = number.abs().if_greater(best, here, best_row);
                (best, here) = (number.abs().max(best), here.add(step));
            }
            let first = V::splat(best.largest()).if_greater(best, V::splat(T::neg_infinity()), best_row).largest();
            let pivot_row = ((-first.as_()) as i32 as usize).min(rows - 1);

            let mut finished = [T::zero(); MOST_LANES];
            for column in 0..T::LINE {
                let numbers = columns.add(column * stride);
                finished[column] = numbers.add(pivot_row).replace(*numbers.add(J));
                *numbers.add(J) = T::zero();
            }
            for column in J + 1..T::LINE {
                for row in 0..J {
                    finished[column] -= finished[row] * self.top[row][column];
                }
            }
            self.top[J] = finished;
            self.scale = finished[J].recip();
            if finished[J].abs() < T::min_positive_value() {
                self.divide_by_tiny(J, finished[J]);
            }
            pivot_row
        }
    }

    /// For a pivot whose reciprocal overflows. Below a zero there are only zeros.
    ///
    /// # Safety
    ///
    /// The buffer has that column.
    #[cold]
    unsafe fn divide_by_tiny(&mut self, column: usize, pivot: T) {
        // SAFETY: passed on from the caller.
        let numbers = unsafe { std::slice::from_raw_parts_mut(self.columns.add(column * self.stride), self.rows) };
        numbers.iter_mut().filter(|_| !pivot.is_zero()).for_each(|number| *number /= pivot);
        self.scale = T::one();
    }
}
