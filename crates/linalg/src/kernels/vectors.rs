//! A matrix times a vector, in either of its orders. These run at the speed of memory.

use crate::simd::{Lanes, kernel};
use crate::{Real, View};

/// This many rows are read at a time.
const GROUP: usize = 8;

/// What stands for each of a matrix's numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    Signed,
    Sizes,
}

impl Entries {
    #[inline(always)]
    fn of<T: Real>(self, number: T) -> T {
        if self == Self::Sizes { number.abs() } else { number }
    }

    /// # Safety
    ///
    /// As for [`Lanes::load`].
    #[inline(always)]
    unsafe fn load<T, V: Lanes<Number = T>>(self, from: *const T) -> V {
        // SAFETY: passed on from the caller.
        unsafe { if self == Self::Sizes { V::load(from).abs() } else { V::load(from) } }
    }
}

kernel! {
    /// `y -= A x` for A by rows.
    #[allow(clippy::needless_range_loop, reason = "these loops must unroll, with no closure")]
    pub fn subtract_dots<T, V>(y: &mut [T], a: View<'_, T>, entries: Entries, x: &[T]) {
        assert!(a.is_by_rows() && a.shape() == (y.len(), x.len()));
        let whole = x.len() - x.len() % V::COUNT;
        for first in (0..a.rows).step_by(GROUP) {
            let rows: [&[T]; GROUP] = std::array::from_fn(|row| a.row((first + row).min(a.rows - 1)));
            // SAFETY: each row is as long as `x`, and only their whole vectors are loaded.
            unsafe {
                let mut sums = [V::splat(T::zero()); GROUP];
                for column in (0..whole).step_by(V::COUNT) {
                    let x = V::load(x.as_ptr().add(column));
                    for row in 0..GROUP {
                        sums[row] = sums[row].sub_product(entries.load::<T, V>(rows[row].as_ptr().add(column)), x);
                    }
                }
                for row in 0..GROUP {
                    if let Some(y) = y.get_mut(first + row) {
                        *y += rows[row][whole..].iter().zip(&x[whole..]).fold(sums[row].sum(), |sum, (&a, &x)| sum - entries.of(a) * x);
                    }
                }
            }
        }
    }
}

kernel! {
    /// `y -= A x` for A by columns.
    #[allow(clippy::needless_range_loop, reason = "these loops must unroll, with no closure")]
    pub fn subtract_combination<T, V>(y: &mut [T], a: View<'_, T>, entries: Entries, x: &[T]) {
        assert!(a.shape() == (y.len(), x.len()));
        let whole = y.len() - y.len() % V::COUNT;
        for first in (0..a.columns).step_by(GROUP) {
            let columns: [&[T]; GROUP] = std::array::from_fn(|column| a.transposed().row((first + column).min(a.columns - 1)));
            let factors: [T; GROUP] = std::array::from_fn(|column| x.get(first + column).copied().unwrap_or_default());
            // SAFETY: each column is as long as `y`, and only their whole vectors are loaded.
            unsafe {
                for row in (0..whole).step_by(V::COUNT) {
                    let mut sum = V::splat(T::zero());
                    for column in 0..GROUP {
                        sum = sum.sub_product(entries.load::<T, V>(columns[column].as_ptr().add(row)), V::splat(factors[column]));
                    }
                    V::load(y.as_ptr().add(row)).add(sum).store(y.as_mut_ptr().add(row));
                }
            }
            for (row, y) in y.iter_mut().enumerate().skip(whole) {
                *y += columns.iter().zip(factors).fold(T::zero(), |sum, (column, x)| sum - entries.of(column[row]) * x);
            }
        }
    }
}
